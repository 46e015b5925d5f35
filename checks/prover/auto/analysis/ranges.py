"""The range of one variable, and where to cut it."""

import math
from fractions import Fraction
from itertools import count
from typing import TypeAlias

from pacproof.checks.prover.auto.analysis.field import Atom, fraction
from pacproof.checks.prover.auto.analysis.regions import Region

# An end of a range. None is infinite.
End: TypeAlias = Fraction | None


def range_of(region: Region, x: Atom) -> tuple[End, End]:
    """The bounds that the constraints state outright."""
    lows: list[Fraction] = []
    highs: list[Fraction] = []
    for each in region.constraints:
        line = region.field.line(each.poly, x)
        if line and all(part.is_constant() for part in line):
            offset, slope = (fraction(part.leading_coefficient()) for part in line)
            (lows if slope > 0 else highs).append(-offset / slope)
    return max(lows, default=None), min(highs, default=None)


def simplest_cut(low: End, high: End) -> Fraction:
    """A simple fraction well inside the range."""
    if (low is None or low < 0) and (high is None or high > 0):
        return Fraction(0)
    if low is None or high is None:
        end = low if high is None else high
        assert end is not None
        return Fraction(max(1, 2 * math.floor(abs(end))) * (1 if high is None else -1))
    margin = (high - low) / 4
    simplest = (Fraction(math.ceil((low + margin) * q), q) for q in count(1))
    return next(each for each in simplest if each <= high - margin)
