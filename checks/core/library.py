"""Finds what `theorems` declares for the engine, which names none of its modules."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

SHARED = ("pacproof.theorems.foundations", "pacproof.theorems.library")


def declared_by_papers(module: str, kind: type[T]) -> Iterator[T]:
    """The values of this class, alone or in tuples, in each paper's module of this name."""
    theorems = import_module("pacproof.theorems")
    for file in sorted(Path(theorems.__path__[0]).glob(f"*/{module}.py")):
        name = f"{theorems.__name__}.{file.parent.name}.{module}"
        for value in vars(import_module(name)).values():
            members = value if type(value) is tuple else (value,)
            yield from (member for member in members if isinstance(member, kind))
