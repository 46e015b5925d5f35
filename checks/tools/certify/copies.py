"""Tells rows that were copied from rows that are equal by chance, as rounded or discrete ones are.

Where chance makes values equal, it makes others differ by one unit of their last place, and about
twice as often. Copies have no such near misses.
"""

from __future__ import annotations

import math
from collections import Counter
from decimal import Decimal

import numpy as np

from pacproof.checks.tools.certify.rows import Column, Scenarios

# What counts as many digits: in one cell, or in several cells of a row together.
_IN_A_CELL, _IN_A_ROW = 6, 10
# A column with fewer values may be a list of levels, and adds no digits to a row.
_MANY_VALUES = 50
# The unit of the last place is judged among this many neighbours, since it may grow with the size.
_WINDOW = 256
_EQUAL_AMONG_NEAR = 0.4
_SAMPLED = 50


def digits(value: float) -> int:
    """Significant ones. The last that a float holds are left out, so 0.1 + 0.2 has one."""
    return len(Decimal(f"{value:.14g}").normalize().as_tuple().digits)


def copied_rows(scenarios: Scenarios, level: float) -> str | None:
    """The evidence in words, if chance would give it with less than the probability `level`."""
    rows = scenarios.rows
    numeric = [column for column in scenarios.columns if column.kind == "number"]
    if any(column.distinct == len(rows) for column in numeric):
        return None
    lengths = [_usual_digits(column) for column in numeric]
    long = [c for c, length in zip(numeric, lengths, strict=True) if length >= _IN_A_CELL]
    varied = {i: length for i, length in enumerate(lengths) if numeric[i].distinct >= _MANY_VALUES}
    if not long and sum(varied.values()) < _IN_A_ROW:
        return None
    # A date or a name that differs does not make a copy of the numbers a new draw.
    keys = list(zip(*(column.cells for column in numeric), strict=True))
    first: dict[tuple[float, ...], int] = {}
    copies = [place for place, key in enumerate(keys) if first.setdefault(key, place) != place]
    if not copies:
        return None
    if long:
        chance = min(_by_chance(column, copies, _IN_A_CELL) for column in long)
    else:
        chance = max(_by_chance(numeric[i], copies, 1) for i in varied)
    if chance >= level:
        return None
    key, times = Counter(keys[place] for place in copies).most_common(1)[0]
    again = keys.index(key, first[key] + 1)
    return (
        f"{len(copies):,} of the {len(rows):,} rows are copies of others, to more digits than "
        f"chance explains: row {first[key] + 1} occurs {times + 1:,} times, next as row {again + 1}"
    )


def _usual_digits(column: Column) -> int:
    values = column.tally[0]
    counts = sorted(map(digits, values[:: max(len(values) // _SAMPLED, 1)].tolist()))
    return counts[len(counts) // 2]


def _by_chance(column: Column, copies: list[int], fewest: int) -> float:
    """How likely so many equal values of `fewest` digits are beside so few near misses."""
    values = column.tally[0]
    if len(values) < 3:
        return 1.0
    gaps = np.diff(values)
    starts = np.arange(0, len(gaps), _WINDOW)
    is_unit = gaps <= 1.01 * np.repeat(np.minimum.reduceat(gaps, starts), _WINDOW)[: len(gaps)]
    near = int(is_unit.sum())
    is_explained = np.zeros(len(values), bool)
    if near > len(starts):  # The least gap recurs, so its values lie on a grid, as thirds do.
        is_explained[:-1] |= is_unit
        is_explained[1:] |= is_unit
    # A distribution may have a few atoms: the ends at which it is cut off, and a default.
    is_explained[[0, -1]] = True
    is_explained[column.tally[1].argmax()] |= len(values) >= _MANY_VALUES
    places = np.searchsorted(values, column.values[copies])
    suspects, times = np.unique(places[~is_explained[places]], return_counts=True)
    equal = int(times[[digits(value) >= fewest for value in values[suspects].tolist()]].sum())
    share, total = equal / (equal + near), equal + near
    if share <= _EQUAL_AMONG_NEAR:
        return 1.0
    # The Chernoff bound on a binomial tail.
    divergence = share * math.log(share / _EQUAL_AMONG_NEAR)
    divergence += (1 - share) * math.log((1 - share) / (1 - _EQUAL_AMONG_NEAR))
    return math.exp(-total * divergence)
