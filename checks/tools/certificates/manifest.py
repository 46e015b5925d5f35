"""The layout of a certificate: its manifest, and where its obligations are."""

import json
import stat
from pathlib import Path
from typing import Any

from pacproof.checks.claims.statements import is_id
from pacproof.checks.core.errors import InputError

MANIFEST = "manifest.json"
FORMAT = "pacproof-certificate"
VERSION = 3
PURPOSES = ("proof", "refutation", "definedness", "example", "domains")


class Invalid(Exception):
    """A certificate is damaged. The message starts with the file."""


def obligation_file(id: str, purpose: str, number: int) -> str:
    return f"obligations/{id}/{purpose}-{number:03}.smt2"


def read_text(folder: Path, name: str) -> str:
    try:
        # Reading a named pipe or a device might never end.
        if not stat.S_ISREG((folder / name).stat().st_mode):
            raise Invalid(f"{name}: it is not an ordinary file")
        return (folder / name).read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise Invalid(f"{name}: the file is missing") from None
    except (OSError, UnicodeError) as error:
        raise Invalid(f"{name}: it cannot be read ({type(error).__name__})") from None


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads(read_text(folder, MANIFEST))
    except (ValueError, RecursionError) as error:
        raise Invalid(f"{MANIFEST}: it is not valid JSON ({error})") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise Invalid(f"{MANIFEST}: it is not the manifest of a pacproof certificate")
    if manifest.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"{folder / MANIFEST} has format version {manifest.get('version')!r}, and this release "
            f"reads up to version {VERSION}; use the release that wrote it, or a later one"
        )
    try:
        ids, claims = [unit["id"] for unit in manifest["units"]], manifest["claims"]
        is_sound = all(map(is_id, ids)) and len(set(ids)) == len(ids)
        is_sound &= isinstance(claims, list) and len(claims) == len(set(claims) & set(ids))
        is_sound &= all(isinstance(manifest[key], dict) for key in ("objects", "unfinished"))
        for unit in manifest["units"]:
            obligations_of(unit)
    except (KeyError, TypeError, AttributeError):
        is_sound = False
    if not is_sound:
        raise Invalid(f"{MANIFEST}: its list of claims, lemmas and axioms is damaged")
    return manifest


def obligations_of(unit: dict[str, Any]) -> list[str]:
    """The files that a unit's proofs need, in the order of their steps."""
    return [
        obligation_file(unit["id"], purpose, number + 1)
        for purpose in PURPOSES
        if purpose in unit["proofs"]
        for number in range(
            sum(step["rule"] == "solve" for step in unit["proofs"][purpose]["steps"])
        )
    ]


def files_of(folder: Path) -> set[Path]:
    """What `export` wrote in a folder, going by its manifest."""
    try:
        units = read_manifest(folder)["units"]
    except Invalid:
        return set()
    return {folder / MANIFEST, *(folder / name for unit in units for name in obligations_of(unit))}
