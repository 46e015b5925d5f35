"""§3.4 in exact geometry: the points τ(t), the hulls, the strips and the decision of “disc”.

A constraint is a code ((m, i), y). It denotes the hull σ(m, i) if 0 ≤ i ≤ m, and otherwise the
strip of the disc from the height min(y, 1) up.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeAlias

import pacproof as pp
from pacproof.theorems.library import regions
from pacproof.theorems.library.regions import Point, Region

Code: TypeAlias = tuple[tuple[int, int], pp.reals.Number]

TOP = (0, 1)
DISC = Region(in_disc=True)
# σ(m, i) has 2^(m − 1) + 1 corners.
_LARGEST_HULL = 12


def number_of(t: Iterable[int]) -> int:
    """n(t) of footnote 5: its binary digits say which naturals are in t."""
    return sum(1 << i for i in set(t))


def tau_of_number(n: int) -> Point:
    return regions.arc(Fraction(n, 1 + n))


def tau(t: Iterable[int]) -> Point:
    """τ(t), for a finite set of naturals."""
    return tau_of_number(number_of(t))


def hull_corners(m: int, i: int) -> list[Point]:
    """The corners of σ(m, i), counterclockwise. The last is (0, 1)."""
    if m > _LARGEST_HULL:
        raise pp.Undecided(f"σ({m}, {i}) has too many corners; the limit is m = {_LARGEST_HULL}")
    return [*(tau_of_number(n) for n in range(0, 2 << m, 2) if n >> i & 1), TOP]


@cache
def hull_region(m: int, i: int) -> Region:
    return regions.polygon(hull_corners(m, i))


def strip_region(y: pp.reals.Number) -> Region:
    return DISC & regions.half_plane((0, -1), -y)


def hull(m: int, i: int) -> Code:
    """The constraint σ(m, i), for 0 ≤ i ≤ m."""
    return (m, i), 0


def strip(y: pp.reals.Number) -> Code:
    """The constraint X ∩ (ℝ × [y, 1]), for y ≤ 1."""
    return (0, 1), y


def hulls_up_to(largest: int) -> list[Code]:
    """Each hull once: σ(m, 0) is the point (0, 1) for every m."""
    return [hull(0, 0), *(hull(m, i) for m in range(largest + 1) for i in range(1, m + 1))]


def is_hull(z: Code) -> bool:
    (m, i), _ = z
    return 0 <= i <= m


def region(z: Code) -> Region:
    return hull_region(*z[0]) if is_hull(z) else strip_region(min(z[1], 1))


def meets(x: Point, z: Code) -> bool:
    return region(z)(x)


def decision(s: Sequence[Code]) -> Point:
    """The rightmost point of the disc that meets every constraint."""
    if any(map(is_hull, s)):
        # A hull lies in the disc, so the circle plays no part.
        return regions.rightmost(regions.overlap(map(region, s)).sides)
    y = min(max([0, *(height for _, height in s)]), 1)
    return pp.reals.sqrt(1 - y * y), y
