"""Shapes that scale: ways to fill a long family, vector or table from a few numbers.

A shape puts each position in a class, whose members share one number, and may give it a factor.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple


class Position(NamedTuple):
    """Counted from 0. `outer` is that of the row, if this is an entry of one."""

    at: int
    size: int
    outer: int = 0


Shape = Callable[[Position], tuple[Hashable, float]]


def _by(group: Callable[[Position], Hashable]) -> Shape:
    return lambda position: (group(position), 1)


def _times(factor: Callable[[int, int], float]) -> Shape:
    return lambda position: (0, factor(position.at + 1, position.size))


EQUAL = _by(lambda p: 0)
_FIRST_APART = _by(lambda p: p.at == 0)
_LAST_APART = _by(lambda p: p.at == p.size - 1)
_ALTERNATING = _by(lambda p: p.at % 2)
_HALVES = _by(lambda p: 2 * p.at < p.size)

# The likelier ones are listed more than once, and the simpler ones first.
OF_A_LIST: tuple[Shape, ...] = (
    *[EQUAL] * 8,
    *[_FIRST_APART] * 3,
    *[_LAST_APART, _ALTERNATING, _HALVES] * 2,
    _by(lambda p: p.at and 1 + p.at % 2),
    _by(lambda p: min(p.at, 2)),
    _by(lambda p: (p.at == 0, p.at == p.size - 1)),
    _by(lambda p: p.at % 3),
    _times(lambda i, n: 1 / i),
    _times(lambda i, n: i),
    _times(lambda i, n: i / n),
    _times(lambda i, n: i**-0.5),
    _times(lambda i, n: i**-2.0),
    _times(lambda i, n: 2.0 ** min(i - 1, 500)),
    _times(lambda i, n: 2.0 ** max(1 - i, -500)),
    _times(lambda i, n: 2.0 ** max(i - n, -500)),
)
# Across the rows of a table: the identity, all subsets, and independent coordinates.
OF_A_CLASS: tuple[Shape, ...] = (
    *[_by(lambda p: p.at == p.outer % p.size)] * 5,
    *[_by(lambda p: p.outer >> p.at & 1), _by(lambda p: p.at >> p.outer & 1)] * 3,
    _by(lambda p: p.at <= p.outer),
    _by(lambda p: (p.at + p.outer) % 2),
    _by(lambda p: (min(p.outer, 1), p.at % 2)),
)
OF_A_ROW: tuple[Shape, ...] = (
    *OF_A_LIST[:14],
    *OF_A_CLASS[:-1],
    _times(lambda i, n: 1 / i),
    _times(lambda i, n: i**-0.5),
)
