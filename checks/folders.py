"""Replaces an output folder as a whole, or not at all."""

import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from pacproof.checks.errors import InputError

# Given a folder that is not empty: the files in it that an earlier run of the same command wrote.
Ownership = Callable[[Path], set[Path]]


def require_replaceable(folder: Path, owned: Ownership, command: str) -> None:
    try:
        if not folder.exists():
            return
        if not folder.is_dir():
            raise InputError(f"{folder} is a file; give `{command}` a new or empty folder")
        if not any(folder.iterdir()):
            return
        mine = owned(folder)
        known = mine.union(*(path.parents for path in mine))
        foreign = sorted(p for p in folder.rglob("*") if p not in known or p.is_symlink())
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None
    if foreign:
        raise InputError(
            f"{foreign[0]} was not written by `{command}`, so {folder} is left as it is; "
            "give a new or empty folder"
        )


def replace_folder(folder: Path, files: Mapping[str, str], owned: Ownership, command: str) -> None:
    """Write the files, by relative path, in the place of what the folder holds."""
    require_replaceable(folder, owned, command)
    try:
        # The folder itself stays, since it may be a mount point or someone's working directory.
        folder.mkdir(parents=True, exist_ok=True)
        earlier = list(folder.iterdir())
        with tempfile.TemporaryDirectory(prefix=".writing-", dir=folder) as staging:
            new, old = Path(staging, "new"), Path(staging, "old")
            for name, text in files.items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_text(text, encoding="utf-8", errors="replace", newline="\n")
            old.mkdir()
            _swap(folder, earlier, old, list(new.iterdir()))
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}") from None


def _swap(folder: Path, earlier: list[Path], attic: Path, fresh: list[Path]) -> None:
    moves = [(path, attic / path.name) for path in earlier]
    moves += [(path, folder / path.name) for path in fresh]
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                shutil.move(target, source)
        raise
