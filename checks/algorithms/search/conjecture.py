"""What a conjecture says of one table, and the facts that it comes down to at one size."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from pacproof.checks.algorithms.analysis import Analysis


@dataclass(frozen=True)
class Property:
    name: str


@dataclass(frozen=True)
class Comparison:
    """Any test of the values of some dimensions, in the order of their names."""

    names: tuple[str, ...]
    test: Callable[[tuple[int, ...]], bool]


@dataclass(frozen=True)
class Connective:
    """`not` has one part and `implies` two."""

    kind: Literal["not", "and", "or", "implies"]
    parts: tuple[Conjecture, ...]


Conjecture = Property | Comparison | Connective


def holds(conjecture: Conjecture, analysis: Analysis) -> bool:
    match conjecture:
        case Property(name):
            return analysis.holds(name)
        case Comparison(names, test):
            return test(tuple(map(analysis.dimension, names)))
    values = [holds(part, analysis) for part in conjecture.parts]
    if conjecture.kind == "not":
        return not values[0]
    if conjecture.kind == "implies":
        return not values[0] or values[1]
    return all(values) if conjecture.kind == "and" else any(values)


def hypotheses(conjecture: Conjecture) -> Conjecture:
    """A and B, for `A -> B -> C`."""
    parts = []
    while isinstance(conjecture, Connective) and conjecture.kind == "implies":
        premise, conjecture = conjecture.parts
        parts.append(premise)
    return Connective("and", tuple(parts))


@dataclass(frozen=True)
class Fact:
    """A property, or a dimension with a `number`, or the negation of either.

    For vc and dvc: no set of that many constraints is shattered.
    For strong_compression: a map of exactly that size exists.
    Each is a statement about all sets, so its negation asks for one set to exist.
    """

    name: str
    number: int
    positive: bool


@dataclass(frozen=True)
class Junction:
    """With no parts, `and` is true and `or` is false."""

    kind: Literal["and", "or"]
    parts: tuple[Goal, ...]


Goal = Fact | Junction


def _join(every: bool, parts: Iterable[Goal]) -> Goal:
    kind: Literal["and", "or"] = "and" if every else "or"
    flat: list[Goal] = []
    for part in parts:
        if isinstance(part, Junction) and part.kind == kind:
            flat += part.parts
        elif isinstance(part, Junction) and not part.parts:
            return part
        else:
            flat.append(part)
    distinct = tuple(dict.fromkeys(flat))
    return distinct[0] if len(distinct) == 1 else Junction(kind, distinct)


def goal(conjecture: Conjecture, size: int, positive: bool = True) -> Goal:
    """The conjecture or its negation, on `size` constraints, with `not` pushed into the facts."""
    match conjecture:
        case Property(name):
            return Fact(name, 0, positive)
        case Comparison(names, test):
            return _cases(names, (), lambda values: test(values) == positive, size)
    kind, parts = conjecture.kind, conjecture.parts
    if kind == "not":
        return goal(parts[0], size, not positive)
    if kind == "implies":
        sides = goal(parts[0], size, not positive), goal(parts[1], size, positive)
        return _join(not positive, sides)
    return _join((kind == "and") == positive, (goal(part, size, positive) for part in parts))


def _cases(
    names: tuple[str, ...],
    values: tuple[int, ...],
    test: Callable[[tuple[int, ...]], bool],
    size: int,
) -> Goal:
    """Splits on each dimension in turn, over runs of values that leave the same goal."""
    if not names:
        return _join(test(values), ())
    name, cases = names[0], []
    remaining = [_cases(names[1:], (*values, v), test, size) for v in range(size + 1)]
    for rest, run in groupby(range(size + 1), key=remaining.__getitem__):
        span = list(run)
        bounds = _at_most(name, span[0] - 1, size, False), _at_most(name, span[-1], size, True)
        cases.append(_join(True, (*bounds, rest)))
    return _join(False, cases)


def _at_most(name: str, number: int, size: int, positive: bool) -> Goal:
    if not 0 <= number < size:
        return _join((number >= size) == positive, ())
    if name != "strong_compression":
        return Fact(name, number + 1, positive)
    # A map of one size gives none of the next, so the least size is a disjunction.
    return _join(not positive, (Fact(name, d, positive) for d in range(number + 1)))
