"""Truth values for a formula whose quantifiers could not all be exhausted."""

from __future__ import annotations

from enum import Enum
from typing import NoReturn, TypeAlias, TypeVar

from pacproof.checks.core.errors import Undecided

T = TypeVar("T")


class Leaning(Enum):
    """Not an answer. `SEEMS_TRUE` means that nothing in the scope contradicts the formula."""

    SEEMS_FALSE = 1
    UNDECIDED = 2
    SEEMS_TRUE = 3

    def __bool__(self) -> NoReturn:
        raise Undecided("a value depends on a quantifier that the scope does not exhaust")


SEEMS_FALSE, UNDECIDED, SEEMS_TRUE = Leaning
Truth: TypeAlias = bool | Leaning

# Conjunction takes the lowest rank and disjunction the highest, so True and False stay exact.
BY_RANK: tuple[Truth, ...] = (False, SEEMS_FALSE, UNDECIDED, SEEMS_TRUE, True)
_RANKS = {truth: position for position, truth in enumerate(BY_RANK)}


def certain(value: T) -> T:
    """A value that is to be stored or passed on. Compared with `==`, a leaning would be false."""
    if type(value) is Leaning:
        bool(value)
    return value


def rank(truth: Truth) -> int:
    return _RANKS[truth]


def negation(truth: Truth) -> Truth:
    return BY_RANK[4 - _RANKS[truth]]


def equivalence(left: Truth, right: Truth) -> Truth:
    a, b = _RANKS[left], _RANKS[right]
    return BY_RANK[min(max(4 - a, b), max(a, 4 - b))]
