"""Writes an output file or folder as a whole, or not at all."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from pacproof.checks.core.errors import InputError

# Given a folder that is not empty: the files in it that an earlier run of the same command wrote.
Ownership = Callable[[Path], set[Path]]

_STAGING_PREFIX = ".writing-pacproof-"
# Fingerprints of all that a swap moves. If the run is killed halfway, the next knows them by this.
_JOURNAL = "journal"


def write_new_file(file: Path, text: str) -> None:
    """Overwrites nothing, and on failure leaves nothing that would block a second try."""
    try:
        stream = file.open("x", encoding="utf-8")
        try:
            with stream:
                stream.write(text)
        except BaseException:
            file.unlink()
            raise
    except FileExistsError:
        raise InputError(f"{file} already exists, and is left alone; choose another name") from None
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}; choose another place") from None


def update_files(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """None deletes a file. All are written in full before the first takes its place."""
    try:
        with _alone_in(folder), tempfile.TemporaryDirectory("", _STAGING_PREFIX, folder) as staging:
            written = {name: Path(staging, str(at)) for at, name in enumerate(files)}
            for name, content in files.items():
                written[name].write_bytes(content or b"")
                (folder / name).parent.mkdir(exist_ok=True)
            for name, content in files.items():
                if content is None:
                    (folder / name).unlink()
                else:
                    written[name].replace((folder / name).resolve())
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}") from None


def contents(folder: Path) -> list[Path]:
    """Everything below a folder, but for what a killed run was still preparing."""
    tops = [path for path in folder.iterdir() if not _is_staging(path)]
    return sorted([*tops, *(path for top in tops if top.is_dir() for path in top.rglob("*"))])


def require_replaceable(folder: Path, owned: Ownership, command: str) -> None:
    try:
        if not folder.exists():
            return
        if not folder.is_dir():
            raise InputError(f"{folder} is a file; give `{command}` a new or empty folder")
        if not (present := contents(folder)):
            return
        mine = owned(folder) | _half_swapped(folder, present)
        known = mine.union(*(path.parents for path in mine))
        foreign = [path for path in present if path not in known or path.is_symlink()]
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
        with _alone_in(folder), tempfile.TemporaryDirectory("", _STAGING_PREFIX, folder) as staging:
            new, old = Path(staging, "new"), Path(staging, "old")
            for name, text in files.items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_text(text, encoding="utf-8", errors="replace", newline="\n")
            old.mkdir()
            require_replaceable(folder, owned, command)
            moved = (_fingerprint(root, path) for root in (folder, new) for path in contents(root))
            Path(staging, _JOURNAL).write_text("\n".join(moved), encoding="ascii")
            earlier = [path for path in folder.iterdir() if path.name != Path(staging).name]
            _swap(folder, earlier, old, list(new.iterdir()))
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}") from None


def _is_staging(path: Path) -> bool:
    return path.name.startswith(_STAGING_PREFIX) and path.is_dir() and not path.is_symlink()


def _fingerprint(root: Path, path: Path) -> str:
    content = path.read_bytes() if path.is_file() else b""
    return hashlib.sha256(os.fsencode(path.relative_to(root)) + b"\0" + content).hexdigest()


def _half_swapped(folder: Path, present: list[Path]) -> set[Path]:
    journals = folder.glob(f"{_STAGING_PREFIX}*/{_JOURNAL}")
    listed = {line for journal in journals for line in journal.read_text("latin-1").split()}
    return {path for path in present if _fingerprint(folder, path) in listed} if listed else set()


@contextlib.contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Waits for another run on the folder, whose work would otherwise pass for a leftover."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # Some network file systems cannot lock a folder.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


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
