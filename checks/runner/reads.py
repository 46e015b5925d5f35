"""The files that a user's module opens, so that `--watch` knows what an edit touches."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from pacproof.checks.runner.locations import BUILT_IN_FOLDER, ENGINE_FOLDER

# It changes whenever the file does, and is None if there is no such file.
Stamp = tuple[int, ...] | None
Reads = dict[str, Stamp]

_NOT_A_USERS = tuple(
    f"{folder}{os.sep}"
    for folder in (
        Path(os.__file__).parent,
        ENGINE_FOLDER,
        BUILT_IN_FOLDER,
        "/proc",
        "/dev",
        "/sys",
    )
)


def stamp(file: str | Path) -> Stamp:
    try:
        status = Path(file).stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def have_changed(reads: Mapping[str, Stamp]) -> bool:
    return any(stamp(file) != seen for file, seen in reads.items())


def record_reads() -> Reads:
    """Filled for the rest of this process, which must be a child: no hook can be removed."""
    reads: Reads = {}

    def hear(event: str, arguments: tuple[object, ...]) -> None:
        if event != "open" or not isinstance(name := arguments[0], str | os.PathLike):
            return
        file, flags = str(Path(os.fsdecode(name)).absolute()), arguments[2]
        is_written = isinstance(flags, int) and flags & (os.O_WRONLY | os.O_RDWR)
        is_installed = file.startswith(_NOT_A_USERS) or "site-packages" in file
        if not (is_written or is_installed or file.endswith(".pyc") or file in reads):
            reads[file] = stamp(file)

    sys.addaudithook(hear)
    return reads
