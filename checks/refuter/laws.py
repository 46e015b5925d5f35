"""Laws and random variables in floats. A mean lays all its outcomes side by side.

A space is a product of independent coordinates, and a random variable is a table over some of
them. Where there are too many outcomes to list, a sample of them stands in.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import numpy as np

from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.evaluation.approximate import Known
from pacproof.checks.evaluation.values import Closure, FiniteSet
from pacproof.checks.refuter.floats import Floats, NotInLanes, Unread, Weighted, as_margin, is_lanes

Function = Callable[..., Any]

_ALL_AT_ONCE = 64
_FEW_COORDINATES = 3
_MOST_LISTED = 1024
_SAMPLED = 512
_LEAST_EFFECTIVE = 100
_NOISE = 1e-13
_RATES = np.array([sign * 2.0**k for k in range(-3, 4) for sign in (1, -1)])


def _plain(value: Any) -> Any:
    """Without leading axes of length 1, which a mean inside another leaves behind."""
    while np.ndim(value) > 1 and len(value) == 1:
        value = value[0]
    return value


def _weighted(weights: Any, values: Any) -> Any:
    terms = np.where(weights == 0, 0, weights * values)
    total = terms.sum(axis=0)
    return _plain(np.where(np.abs(total) < _NOISE * np.abs(terms).sum(axis=0), 0, total))


class Law:
    """What the readings of chance ask of a law."""

    floats: Floats

    def over(self, *functions: Function) -> tuple[Any, list[Any]]:
        """The weights of the outcomes, and each function's values there, along the first axis."""
        raise NotImplementedError

    def __call__(self, function: Function) -> Any:
        return self.mean(function)

    def mean(self, function: Function) -> Any:
        weights, (values,) = self.over(function)
        return _weighted(weights, values)

    def probability(self, event: Function) -> Any:
        weights, (truth,) = self.over(event)
        margin = as_margin(truth)
        pressure = _weighted(weights, margin)
        self.floats.pressure = pressure if np.ndim(pressure) == 1 else 0.0
        return _weighted(weights, np.where(np.isnan(margin), np.nan, margin > 0))

    def surely(self, event: Function) -> Any:
        weights, (truth,) = self.over(event)
        return _plain(np.where(weights > 0, as_margin(truth), 1).min(axis=0))

    def covariance(self, left: Function, right: Function) -> Any:
        weights, values = self.over(*((left,) if left is right else (left, right)))
        x, y = (each - _weighted(weights, each) for each in (values[0], values[-1]))
        return _weighted(weights, np.where(np.abs(x) < _NOISE * np.abs(values[0]), 0, x) * y)

    def have_one_law(self, left: Function, right: Function) -> Any:
        """As far as three moments tell."""

        def moment(variable: Function, power: int) -> Any:
            return self.mean(lambda outcome: variable(outcome) ** power)

        same = (self.floats.equal(REAL, moment(left, k), moment(right, k)) for k in (1, 2, 3))
        return np.minimum.reduce(list(same))

    def is_sub_gaussian(self, variable: Function, proxy: Any) -> Any:
        weights, (values,) = self.over(variable)
        inside = np.where(weights > 0, values, np.nan)
        width = _plain(np.fmax.reduce(inside) - np.fmin.reduce(inside))
        centred = values - _weighted(weights, values)
        least = _weighted(weights, centred * centred)
        self.floats.spend(len(_RATES) * (5 + len(weights)))
        for rate in _RATES:
            scaled = 4 * rate / np.maximum(width, 1e-100)
            moment = _weighted(weights, np.expm1(scaled * centred))
            least = np.fmax(least, 2 * np.log1p(moment) / scaled**2)
        return self.floats.at_most(least, proxy * (1 + 1e-9))


class Listed(Weighted, Law):
    """A distribution on the elements of a set."""

    def __init__(self, floats: Floats, given: Weighted) -> None:
        super().__init__(given.outcomes, given.weights, given.shares)
        self.floats = floats

    def over(self, *functions: Function) -> tuple[Any, list[Any]]:
        with self.floats.side_by_side(len(self.outcomes)) as laid:
            points = laid(list(self.outcomes))

            def values(function: Function) -> Any:
                if type(function) is FiniteSet:
                    return np.where(np.isin(points, list(function)), 1.0, -1.0)
                return function(points)

            return laid(list(self.weights)), [values(each) for each in functions]

    def _paired(self, other: Listed) -> list[tuple[Any, Any]]:
        if len(self.outcomes) != len(other.outcomes):
            raise NotInLanes
        return list(zip(self.weights, other.weights, strict=True))

    def divergence(self, other: Listed) -> Any:
        # Each term is made positive, so that nothing cancels between two close laws.
        pairs = self._paired(other)
        return sum(np.where(p > 0, p * np.log1p((p - q) / q) - (p - q), q) for p, q in pairs)

    def variation(self, other: Listed) -> Any:
        return sum(np.maximum(p - q, 0) for p, q in self._paired(other))


@dataclass(eq=False)
class Coordinate:
    size: int
    # Gives what its weights are in proportion to. They may wait for a number such as p.
    find_shares: Callable[[], Sequence[Any]]
    # The values of a standard normal variable that its points stand for, if it is one.
    levels: Any = None

    @cached_property
    def shares(self) -> Sequence[Any]:
        return self.find_shares()


@dataclass(eq=False)
class Outcomes:
    """Many outcomes side by side: for some coordinates, the point of each."""

    points: dict[int, Any]
    # Those that a conditional mean holds fixed are taken from another.
    parent: Any = None
    fixed: frozenset[int] = frozenset()

    def __getitem__(self, coordinate: int) -> Any:
        if coordinate in self.fixed:
            return self.parent[coordinate]
        if coordinate not in self.points:
            raise Unread(self, coordinate)
        return self.points[coordinate]


@lru_cache(maxsize=32)
def _sample(count: int, size: int) -> tuple[Any, Any]:
    """Paths of so many draws, and the logarithm of how many paths each stands for.

    With two points, every number of successes is there, so a function of that number is exact.
    """
    random = np.random.default_rng(count)
    if size != 2:
        return random.integers(size, size=(count, _SAMPLED)), np.zeros((_SAMPLED, 1))
    successes = np.arange(count + 1).repeat(max(1, _SAMPLED // (count + 1)))
    ways = [-math.lgamma(k + 1) - math.lgamma(count - k + 1) for k in successes]
    paths = random.permuted(np.arange(count)[:, None] < successes, axis=0)
    return paths.astype(np.int8), np.array(ways)[:, None]


class Space(Law):
    def __init__(self, floats: Floats, lanes: int) -> None:
        self.floats, self._lanes = floats, lanes
        self.coordinates: list[Coordinate] = []
        self._weights: dict[tuple[int, ...], Any] = {}

    def size(self, coordinates: Iterable[int] | None = None) -> int:
        chosen = range(len(self.coordinates)) if coordinates is None else coordinates
        return math.prod(self.coordinates[at].size for at in chosen)

    def outcomes(self) -> list[tuple[int, ...]]:
        return list(product(*(range(each.size) for each in self.coordinates)))

    def weights(self, coordinate: int) -> Any:
        shares = self.coordinates[coordinate].shares
        if (key := tuple(map(id, shares))) not in self._weights:
            table = np.array([np.broadcast_to(each, self._lanes) for each in shares], float)
            self._weights[key] = np.where(table >= 0, table, np.nan) / table.sum(axis=0)
        return self._weights[key]

    def _laid_out(self, read: Sequence[int]) -> tuple[Any, Any]:
        """For each of these coordinates a row of points, and the weight of each column."""
        sizes = [self.coordinates[at].size for at in read]
        if (count := math.prod(sizes)) <= _MOST_LISTED:
            points = np.indices(sizes).reshape(len(sizes), count)
            factors = (self.weights(at)[row] for at, row in zip(read, points, strict=True))
            return points, math.prod(factors, start=np.ones((count, self._lanes)))
        if len(set(sizes)) > 1:
            raise NotInLanes
        self.floats.has_sampled = True
        points, logarithms = _sample(len(read), sizes[0])
        groups: dict[int, list[int]] = {}
        for row, at in enumerate(read):
            groups.setdefault(id(self.weights(at)), []).append(row)
        for rows in groups.values():
            counts = np.stack([(points[rows] == x).sum(axis=0) for x in range(sizes[0])], axis=1)
            logarithms = logarithms + counts @ np.log(
                np.maximum(self.weights(read[rows[0]]), 1e-300)
            )
        weights = np.exp(logarithms - logarithms.max(axis=0))
        weights /= weights.sum(axis=0)
        # Where a few of the sampled paths have all the weight, they stand for nothing.
        is_thin = (sizes[0] != 2) & ((weights * weights).sum(axis=0) > 1 / _LEAST_EFFECTIVE)
        return points, np.where(is_thin, np.nan, weights)

    def over(
        self, *functions: Function, parent: Any = None, fixed: frozenset[int] = frozenset()
    ) -> tuple[Any, list[Any]]:
        """Most means are about a few coordinates, which show themselves when they are read."""
        known = [each.scope if type(each) is Random else None for each in functions]
        is_small = len(self.coordinates) < 10 and self.size() <= _ALL_AT_ONCE
        read = [at for scope in known for at in scope or ()]
        read = list(range(len(self.coordinates))) if is_small and None in known else read
        while True:
            read = [at for at in dict.fromkeys(read) if at not in fixed]
            points, weights = self._laid_out(read)
            with self.floats.side_by_side(len(weights)) as laid:
                self.floats.spend(6 + len(read))
                weights = laid(weights)
                shape = (-1, *[1] * (weights.ndim - 1))
                rows = {at: row.reshape(shape) for at, row in zip(read, points, strict=True)}
                outcomes = Outcomes(rows, parent, fixed)
                try:
                    return weights, [each(outcomes) for each in functions]
                except Unread as unread:
                    if unread.outcomes is not outcomes:
                        raise
                    is_few = len(read) < _FEW_COORDINATES
                    read = (
                        [*read, unread.coordinate]
                        if is_few
                        else self._like(unread.coordinate, read)
                    )

    def _like(self, coordinate: int, read: list[int]) -> list[int]:
        """With every coordinate of its size, since a sum will go on to read them."""
        size = self.coordinates[coordinate].size
        return [*read, *(at for at, each in enumerate(self.coordinates) if each.size == size)]

    def given(self, algebra: Known, variable: Function) -> Function:
        def at(outcome: Any) -> Any:
            if algebra.scope is None:
                return variable(outcome)
            weights, (values,) = self.over(variable, parent=outcome, fixed=algebra.scope)
            return _weighted(weights, values)

        return Closure(at)

    def is_bounded_given(
        self, algebra: Known, variable: Function, bound: Function, sides: int
    ) -> Any:
        """Whether its conditional mean is at most the bound, and with two sides also at least."""
        mean = self.given(algebra, variable)

        def holds(outcome: Any) -> Any:
            pair = mean(outcome), bound(outcome)
            margins = [self.floats.at_most(*pair[::step]) for step in (1, -1)[:sides]]
            return np.minimum(margins[0], margins[-1])

        return self.surely(holds)


@dataclass(eq=False)
class Random:
    """A random variable. Points of its coordinates with the same label have the same value."""

    space: Space
    scope: tuple[int, ...]
    make: Callable[[Any, tuple[int, ...]], Any]
    label: Callable[[tuple[int, ...]], Hashable] = tuple
    cells: dict[Hashable, Any] = field(default_factory=dict)

    def points(self) -> list[tuple[int, ...]]:
        return list(product(*(range(self.space.coordinates[at].size) for at in self.scope)))

    def at(self, point: tuple[int, ...]) -> Any:
        if (label := self.label(point)) not in self.cells:
            outcome = [0] * len(self.space.coordinates)
            for coordinate, each in zip(self.scope, point, strict=True):
                outcome[coordinate] = each
            self.cells[label] = self.make(label, tuple(outcome))
        return self.cells[label]

    @cached_property
    def _table(self) -> Any:
        values = [as_margin(v) if type(v) is bool else v for v in map(self.at, self.points())]
        self.space.floats.spend(len(values))
        table = np.array(np.broadcast_arrays(*values), float)
        return table if any(map(is_lanes, values)) else table[:, None]

    def __call__(self, outcome: Any) -> Any:
        point = tuple([outcome[at] for at in self.scope])
        if all(type(each) is int for each in point):
            return self.at(point)
        flat: Any = 0
        for at, each in zip(self.scope, point, strict=True):
            flat = flat * self.space.coordinates[at].size + each if at != self.scope[0] else each
        return self._table[flat[..., 0]]
