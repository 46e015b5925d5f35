"""Sorts: the kinds of thing that a term can denote. Every sort is inhabited."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NoReturn

_ARITY = {"Bool": 0, "Int": 0, "Real": 0, "Nat": 0, "Tuple": 1, "Dist": 1, "Fun": 2, "Pair": 2}
_PARTS = {
    "Tuple": ("entries",),
    "Dist": ("outcomes",),
    "Fun": ("argument", "value"),
    "Pair": ("first part", "second part"),
}
_SORTS: dict[tuple[str, tuple[Sort, ...]], Sort] = {}


class SortError(TypeError):
    """A term is ill-formed."""


class Immutable:
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def _fill(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)


class Sort(Immutable):
    """Equal sorts are one object. A name that is not built in is a sort variable."""

    __slots__ = ("args", "key", "name", "variables")
    name: str
    args: tuple[Sort, ...]
    key: str
    variables: frozenset[Sort]

    def __new__(cls, name: str, *args: Sort) -> Sort:
        known = _SORTS.get((name, args))
        if known is not None:
            return known
        if not name.isidentifier() or len(args) != _ARITY.get(name, 0):
            raise SortError(f"{name!r} with {len(args)} arguments is not a sort")
        if not all(type(arg) is Sort for arg in args):
            raise SortError(f"the arguments of {name} must be sorts, such as INT")
        sort = object.__new__(Sort)
        key = f"{name}({', '.join(arg.key for arg in args)})" if args else name
        own = frozenset() if name in _ARITY else frozenset([sort])
        variables = own.union(*(arg.variables for arg in args))
        sort._fill(name=name, args=args, key=key, variables=variables)
        return _SORTS.setdefault((name, args), sort)

    def __repr__(self) -> str:
        return self.key

    @property
    def is_variable(self) -> bool:
        return self.name not in _ARITY

    def substitute(self, assignment: Mapping[Sort, Sort]) -> Sort:
        if not self.variables:
            return self
        if not self.args:
            return assignment.get(self, self)
        return Sort(self.name, *(arg.substitute(assignment) for arg in self.args))

    def match(self, actual: Sort, assignment: dict[Sort, Sort]) -> bool:
        """Extend `assignment` so that this sort becomes `actual`, if that is possible."""
        if not self.variables:
            return self is actual
        if not self.args:
            return assignment.setdefault(self, actual) is actual
        return self.name == actual.name and all(
            mine.match(theirs, assignment)
            for mine, theirs in zip(self.args, actual.args, strict=True)
        )


def difference(wanted: Sort, actual: Sort, assignment: Mapping[Sort, Sort] | None = None) -> str:
    """For a message: which part of a sort is not as wanted, unless that is plain to see.

    `assignment` has what the sort variables of `wanted` stand for, if they may vary.
    """
    known = {v: v for v in wanted.variables} if assignment is None else dict(assignment)
    place = ""
    while wanted.args and wanted.name == actual.name:
        parts = zip(_PARTS[wanted.name], wanted.args, actual.args, strict=True)
        unlike = next((part for part in parts if not part[1].match(part[2], known)), None)
        if unlike is None:
            return ""
        name, wanted, actual = unlike
        place = f"the {name} of {place}" if place else f"its {name}"
    return f": {place} should be {wanted.substitute(known)}, not {actual}" if place else ""


BOOL = Sort("Bool")
INT = Sort("Int")
REAL = Sort("Real")
# ℕ as a carrier, for sets, tuples and distributions of naturals. Counters are guarded integers.
NAT = Sort("Nat")


def sort_variable(name: str) -> Sort:
    """An arbitrary nonempty set. A statement that mentions it holds for every such set."""
    if name in _ARITY:
        raise SortError(f"{name} is a built-in sort; choose another name")
    return Sort(name)


def function_sort(*sorts: Sort) -> Sort:
    """Total functions, curried: `function_sort(A, B, C)` is A → B → C."""
    return sorts[0] if len(sorts) == 1 else Sort("Fun", sorts[0], function_sort(*sorts[1:]))


def set_sort(element: Sort) -> Sort:
    return Sort("Fun", element, BOOL)


def tuple_sort(element: Sort) -> Sort:
    """Finite tuples of any length, with order and repeats. Positions start at 0."""
    return Sort("Tuple", element)


def pair_sort(first: Sort, second: Sort) -> Sort:
    return Sort("Pair", first, second)


def distribution_sort(outcome: Sort) -> Sort:
    """Discrete (countably supported) probability distributions."""
    return Sort("Dist", outcome)
