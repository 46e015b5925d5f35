"""Finds the kinds: those of the literature, and those that any paper's `bounds.py` declares."""

import difflib
import importlib
import importlib.util
import pkgutil
from functools import cache

from pacproof.checks.bounds.convex import CONVEX, DISCARD
from pacproof.checks.bounds.kinds import Kind
from pacproof.checks.bounds.support import SUPPORT
from pacproof.checks.errors import InputError

COMPARE = "compare"
_LITERATURE = {kind.name: kind for kind in (CONVEX, DISCARD, SUPPORT)}


@cache
def all_kinds() -> dict[str, Kind]:
    kinds: dict[str, Kind] = dict(_LITERATURE)
    theorems = importlib.import_module("pacproof.theorems")
    for folder in pkgutil.iter_modules(theorems.__path__, f"{theorems.__name__}."):
        if folder.ispkg and importlib.util.find_spec(f"{folder.name}.bounds"):
            for value in vars(importlib.import_module(f"{folder.name}.bounds")).values():
                if isinstance(value, Kind) and kinds.setdefault(value.name, value) is not value:
                    raise InputError(f"two kinds of bound are named {value.name!r}; rename one")
    return kinds


def find_kind(name: str) -> Kind:
    if not isinstance(name, str):
        raise InputError(f"the kind of bound is {name!r}; give its name, such as 'convex'")
    if kind := _LITERATURE.get(name) or all_kinds().get(name):
        return kind
    names = [*all_kinds(), COMPARE]
    close = difflib.get_close_matches(name.lower(), names, n=1)
    hint = f"did you mean {close[0]}? " if close else ""
    raise InputError(f"there is no bound {name!r}; {hint}choose from {', '.join(names)}")
