"""The report's folder. A later report replaces only files that are exactly as they were written."""

import hashlib
import re
from pathlib import Path

from pacproof.checks.core.folders import replace_folder, require_replaceable

PAGE, FINDINGS = "index.html", "findings.md"
# The page's last line holds the digests of both files, so that the Markdown stays clean.
_SEAL = re.compile(rb"<!-- pacproof report (\w{64}) (\w{64}) -->\n")


def require_free(folder: Path) -> None:
    require_replaceable(folder, _written_earlier, "report")


def write_report(folder: Path, page: str, findings: str) -> None:
    digests = (_digest(text.encode(errors="replace")) for text in (page, findings))
    files = {PAGE: f"{page}<!-- pacproof report {' '.join(digests)} -->\n", FINDINGS: findings}
    replace_folder(folder, files, _written_earlier, "report")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read(file: Path) -> bytes:
    """Git may have changed the line ends."""
    return file.read_bytes().replace(b"\r\n", b"\n") if file.is_file() else b""


def _written_earlier(folder: Path) -> set[Path]:
    page, start, rest = _read(folder / PAGE).rpartition(b"<!--")
    seal = _SEAL.fullmatch(start + rest)
    if seal is None:
        return set()
    contents = {PAGE: page, FINDINGS: _read(folder / FINDINGS)}
    return {
        folder / name
        for (name, content), digest in zip(contents.items(), seal.groups(), strict=True)
        if _digest(content) == digest.decode()
    }
