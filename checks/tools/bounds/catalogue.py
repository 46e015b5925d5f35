"""Finds the kinds that any paper's `bounds.py` declares."""

import difflib
from functools import cache

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.library import declared_by_papers
from pacproof.checks.tools.bounds.kinds import Kind

COMPARE = "compare"


@cache
def all_kinds() -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for kind in declared_by_papers("bounds", Kind):  # type: ignore[type-abstract]
        if kinds.setdefault(kind.name, kind) is not kind:
            raise InputError(f"two kinds of bound are named {kind.name!r}; rename one")
    return kinds


def find_kind(name: str) -> Kind:
    if not isinstance(name, str):
        raise InputError(f"the kind of bound is {name!r}; give its name, such as 'convex'")
    if kind := all_kinds().get(name):
        return kind
    names = [*all_kinds(), COMPARE]
    # A slip of the finger only: a longer word, such as `nonconvex`, may mean the opposite.
    alike = [each for each in names if abs(len(each) - len(name)) <= 1]
    close = difflib.get_close_matches(name.lower(), alike, n=1, cutoff=0.8)
    hint = f"did you mean {close[0]}? " if close else ""
    raise InputError(f"there is no bound {name!r}; {hint}choose from {', '.join(names)}")
