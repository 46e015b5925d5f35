"""Where claim modules are: the built-in folder, and a user's files and folders."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pacproof.checks
import pacproof.theorems

BUILT_IN_PACKAGE = pacproof.theorems.__name__
BUILT_IN_FOLDER = Path(pacproof.theorems.__file__).resolve().parent
ENGINE_FOLDER = Path(pacproof.checks.__file__).resolve().parent

_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_FOREIGN_FOLDERS = ("node_modules", "site-packages")


@dataclass(frozen=True)
class Location:
    """One module. A built-in one has a name; a user's has the folders that it imports from."""

    file: Path
    name: str | None = field(default=None, compare=False)
    folders: tuple[Path, ...] = field(default=(), compare=False)

    @property
    def label(self) -> str:
        if self.name:
            return self.file.relative_to(BUILT_IN_FOLDER).as_posix()
        return short_path(self.file)


def locate(file: Path, *, top: Path | None = None, also: tuple[Path, ...] = ()) -> Location:
    """A user's file imports from its own folder and those above, up to `top` or the current one."""
    file = file.resolve()
    if file.is_relative_to(BUILT_IN_FOLDER):
        parts = file.relative_to(BUILT_IN_FOLDER).with_suffix("").parts
        return Location(file, ".".join((BUILT_IN_PACKAGE, *parts)).removesuffix(".__init__"))
    tops = [Path.cwd(), file.parent, *([top.resolve()] if top else [])]
    above = [folder for folder in file.parents if any(map(folder.is_relative_to, tops))]
    root = next((folder for folder in file.parents if not is_package(folder)), file.parent)
    return Location(file, None, tuple(dict.fromkeys((root, *above, *also))))


@cache
def built_in_location(name: str) -> Location:
    path = BUILT_IN_FOLDER.joinpath(*name.split(".")[BUILT_IN_PACKAGE.count(".") + 1 :])
    return Location(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"), name)


def is_built_in_name(name: str) -> bool:
    return name.startswith(f"{BUILT_IN_PACKAGE}.")


def has_built_in_prefix(identifier: str) -> bool:
    return _is_built_in_folder(identifier.partition(".")[0])


@cache
def _is_built_in_folder(name: str) -> bool:
    return name.isidentifier() and is_package(BUILT_IN_FOLDER / name)


def is_package(folder: Path) -> bool:
    return os.access(folder / "__init__.py", os.F_OK)


def short_path(file: str | Path) -> str:
    path, here = Path(file), Path.cwd()
    if path.is_relative_to(BUILT_IN_FOLDER):
        here = BUILT_IN_FOLDER.parent
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def python_files(folder: Path) -> Iterator[Path]:
    """Walk a folder, leaving out hidden and private names and virtual environments."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_source_folder(Path(parent, name)))
        for name in sorted(files):
            public = name == "__init__.py" or not name.startswith((".", "_"))
            path = Path(parent, name)
            if public and path.suffix.lower() == ".py" and name != "conftest.py" and path.is_file():
                yield path


def _is_source_folder(folder: Path) -> bool:
    return not (
        folder.name.startswith((".", "_"))
        or folder.name in _FOREIGN_FOLDERS
        or folder.resolve() == ENGINE_FOLDER
        or any(os.access(folder / mark, os.F_OK) for mark in _ENVIRONMENT_MARKS)
    )
