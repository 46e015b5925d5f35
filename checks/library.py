"""Finds what the library declares for the engine, which names none of its modules."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")

_LIBRARY = "pacproof.theorems.library"


def declared(kind: type[T]) -> T:
    """The library's one value of this class. Only its module is imported, to start quickly."""
    return cast("T", _find(cast("type", kind)))


@cache
def _find(kind: type) -> object:
    for file in sorted(Path(import_module(_LIBRARY).__path__[0]).glob("*.py")):
        if f"= {kind.__name__}(" in file.read_text(encoding="utf-8"):
            module = import_module(f"{_LIBRARY}.{file.stem}")
            return next(each for each in vars(module).values() if isinstance(each, kind))
    raise LookupError(f"the library declares no {kind.__name__}")
