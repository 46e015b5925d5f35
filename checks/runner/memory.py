"""Keeps on disk the evidence about built-in lemmas that a check only borrows.

A file is named for all that the evidence could depend on, so a stale one is never opened.
"""

from __future__ import annotations

import hashlib
import pickle
import sys
import tempfile
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

import pacproof
from pacproof.checks.claims.records import Evidence
from pacproof.checks.runner.locations import BUILT_IN_FOLDER, ENGINE_FOLDER

_DECIDING_LIBRARIES = ("z3-solver", "cvc5", "python-flint", "sympy", "numpy", "python-sat")
_FILES_KEPT = 8
_DIGEST_SIZE = hashlib.sha256().digest_size


@cache
def _installed() -> bytes:
    from importlib import metadata

    digest = hashlib.sha256(sys.version.encode())
    files = list(Path(pacproof.__file__).parent.glob("*.py"))
    for folder in (ENGINE_FOLDER, BUILT_IN_FOLDER):
        files += [*folder.rglob("*.py"), *folder.rglob("*.json")]
    for file in sorted(files):
        digest.update(bytes(file) + b"\0" + file.read_bytes())
    for name in _DECIDING_LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            digest.update(f"{name} {metadata.version(name)}".encode())
    return digest.digest()


def is_lasting(evidence: Evidence) -> bool:
    """A time-out or a crash may be the machine's doing."""
    return not (evidence.timeout or evidence.crash or evidence.interruption)


class Memory:
    """`options` is whatever else shapes the evidence, such as the solver."""

    def __init__(self, options: object) -> None:
        self._options = options

    @cached_property
    def _file(self) -> Path:
        from platformdirs import user_cache_path

        name = hashlib.sha256(_installed() + repr(self._options).encode()).hexdigest()[:32]
        return user_cache_path("pacproof") / f"{name}.evidence"

    @cached_property
    def _stored(self) -> dict[str, bytes]:
        """Each is unpickled only when it is wanted. A damaged file holds nothing."""
        with suppress(OSError):
            content = self._file.read_bytes()
            seal, body = content[:_DIGEST_SIZE], content[_DIGEST_SIZE:]
            if hashlib.sha256(body).digest() == seal:
                return dict(pickle.loads(body))
        return {}

    def recall(self, id: str) -> Evidence | None:
        stored = self._stored.get(id)
        return None if stored is None else pickle.loads(stored)

    def keep(self, found: list[Evidence]) -> None:
        """Where nothing can be written, the next run is only slower."""
        new = [each for each in found if is_lasting(each) and each.entry.id not in self._stored]
        if not new:
            return
        self._stored.update({each.entry.id: pickle.dumps(each) for each in new})
        body, folder = pickle.dumps(self._stored), self._file.parent
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=folder, suffix=".evidence", delete=False) as file:
                file.write(hashlib.sha256(body).digest() + body)
            Path(file.name).replace(self._file)
            files = sorted(folder.glob("*.evidence"), key=lambda each: each.stat().st_mtime)
            for old in files[:-_FILES_KEPT]:
                old.unlink()
