"""Samples without their order, so that a long one is summed over its counts.

Nothing is assumed to ignore order. A `Bag` answers only what all its orderings agree on, and
raises `OrderMatters` at any other question.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NoReturn

from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.exact import combinatorics
from pacproof.checks.core.exact.distribution import Distribution

# Up to this many ordered samples are simply listed.
FEW_SAMPLES = 256


class OrderMatters(Exception):
    """`bag` is the one whose entry was asked for, if that is what happened."""

    def __init__(self, bag: Bag | None = None) -> None:
        self.bag = bag


class _Opaque:
    def _refuse(self, *_: object) -> NoReturn:
        raise OrderMatters

    __eq__ = __ne__ = __hash__ = __iter__ = __index__ = __neg__ = __pow__ = __mod__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = _refuse


class Bag(_Opaque):
    def __init__(self, counts: Sequence[tuple[Any, int]]) -> None:
        self.counts = [(outcome, count) for outcome, count in counts if count]
        self._length = sum(count for _, count in counts)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, position: object) -> Any:
        if type(position) is not Position or position.bag is not self:
            raise OrderMatters(self)
        return position.outcome

    def positions(self) -> list[tuple[Position, int]]:
        return [(Position(self, outcome), count) for outcome, count in self.counts]


class Position(_Opaque):
    """Any one of the positions at which a bag has this outcome."""

    def __init__(self, bag: Bag, outcome: Any) -> None:
        self.bag, self.outcome = bag, outcome

    def __lt__(self, other: Any) -> bool:
        if type(other) is not int or 0 < other < len(self.bag):
            raise OrderMatters
        return other > 0

    def __le__(self, other: Any) -> bool:
        return self.__lt__(other + 1)

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __bool__(self) -> NoReturn:
        raise OrderMatters


_PLAIN = frozenset({bool, int, Fraction})


def is_opaque(value: Any) -> bool:
    """Code that is not the evaluator's may not be given such a value."""
    if type(value) is not tuple:
        return isinstance(value, _Opaque)
    return not _PLAIN.issuperset(map(type, value)) and any(map(is_opaque, value))


def positions_for(error: OrderMatters, indices: Sequence[int]) -> list[tuple[Position, int]]:
    """What stands for the indices, if they are just those of the bag that was asked for one."""
    if error.bag is None or tuple(indices) != tuple(range(len(error.bag))):
        raise error
    return error.bag.positions()


def added(
    first: int, last: int, term: Callable[[Any], Any], count: Callable[[int], object] = int
) -> Any:
    """`count` is told of the terms, and of those that a bag turns out to spare."""
    count(max(last - first + 1, 0))
    try:
        return combinatorics.series(first, last, term)
    except OrderMatters as error:
        positions = positions_for(error, range(first, last + 1))
        count(len(positions) - (last - first + 1))
        return sum(n * term(at) for at, n in positions)


def are_few(outcomes: int, length: int) -> bool:
    return length <= 16 and bool(outcomes**length <= FEW_SAMPLES)


class Samples(Distribution[Any]):
    """Independent draws, which are listed in order only if that turns out to be needed."""

    __slots__ = ("draws", "each")

    def __init__(self, each: Distribution[Any], draws: int) -> None:
        self.each, self.draws = each, draws

    def __getattr__(self, name: str) -> Any:
        if name not in Distribution.__slots__:
            raise AttributeError(name)
        self._set(self.each.samples(self.draws)._shares)
        return getattr(self, name)


def independent(each: Distribution[Any], draws: int) -> Distribution[Any]:
    return each.samples(draws) if are_few(len(each.support), draws) else Samples(each, draws)


def mean(distribution: Distribution[Any], function: Callable[[Any], Any]) -> Any:
    if type(distribution) is Samples:
        with suppress(OrderMatters, Undecided, InputError, TypeError):
            ways = distribution.each.multisets(distribution.draws)
            return sum(weight * function(Bag(list(counts.items()))) for counts, weight in ways)
    return distribution.mean(function)


def probability(distribution: Distribution[Any], event: Callable[[Any], Any]) -> Any:
    if type(distribution) is Samples:
        return mean(distribution, lambda sample: int(bool(event(sample))))
    return distribution.probability(event)
