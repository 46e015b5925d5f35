"""Finds what `theorems` declares for the engine, which names none of its modules."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")

SHARED = ("pacproof.theorems.foundations", "pacproof.theorems.library")


def declared(kind: type[T]) -> T:
    """The library's one value of this class. Only its module is imported, to start quickly."""
    return cast("T", _find(cast("type", kind)))


@cache
def _find(kind: type) -> object:
    for package in SHARED:
        for file in sorted(Path(import_module(package).__path__[0]).glob("*.py")):
            if f"= {kind.__name__}(" in file.read_text(encoding="utf-8"):
                module = import_module(f"{package}.{file.stem}")
                return next(each for each in vars(module).values() if isinstance(each, kind))
    raise LookupError(f"the library declares no {kind.__name__}")


def declared_by_papers(module: str, kind: type[T]) -> Iterator[T]:
    """The values of this class, alone or in tuples, in each paper's module of this name."""
    theorems = import_module("pacproof.theorems")
    for file in sorted(Path(theorems.__path__[0]).glob(f"*/{module}.py")):
        name = f"{theorems.__name__}.{file.parent.name}.{module}"
        for value in vars(import_module(name)).values():
            members = value if type(value) is tuple else (value,)
            yield from (member for member in members if isinstance(member, kind))
