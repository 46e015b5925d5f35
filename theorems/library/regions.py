"""Exact convex regions of the plane: the executable reading of the sets in `plane`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple, TypeAlias

import pacproof as pp
from pacproof.checks.core.exact.reals import Number, Real, describe, divide

Point: TypeAlias = tuple[Number, Number]


def inner(left: Point, right: Point) -> Number:
    return left[0] * right[0] + left[1] * right[1]


def _cleared(*numbers: Number) -> tuple[Number, ...]:
    """A positive multiple of the numbers, in integers if they are rational, which is faster."""
    rationals = [each for each in numbers if not isinstance(each, Real)]
    if len(rationals) < len(numbers):
        return numbers
    scale = lcm(*(each.denominator for each in rationals))
    return tuple(each.numerator * (scale // each.denominator) for each in rationals)


class HalfPlane(NamedTuple):
    """The points with a·x₁ + b·x₂ ≤ c."""

    a: Number
    b: Number
    c: Number

    def __str__(self) -> str:
        return f"{describe(self.a)}·x₁ + {describe(self.b)}·x₂ ≤ {describe(self.c)}"


@dataclass(frozen=True, eq=False)
class Region:
    """The intersection of some closed half-planes, and of the unit disc if `in_disc`."""

    sides: tuple[HalfPlane, ...] = ()
    in_disc: bool = False

    def __call__(self, point: Point) -> bool:
        x, y, unit = _cleared(*point, 1)
        if self.in_disc and x * x + y * y > unit * unit:
            return False
        return all(a * x + b * y <= c * unit for a, b, c in self.sides)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Region) and (self.sides, self.in_disc) == (other.sides, other.in_disc):
            return True
        raise pp.Undecided("two regions that are written differently cannot be compared")

    def __and__(self, other: Region) -> Region:
        return Region(self.sides + other.sides, self.in_disc or other.in_disc)

    def __str__(self) -> str:
        conditions = [*map(str, self.sides), *(["x₁² + x₂² ≤ 1"] if self.in_disc else [])]
        return "{" + (", ".join(conditions) or "every point") + "}"

    def is_maximised_at(self, point: Point, objective: Point) -> bool:
        """A convex region has a better point only if it has one nearby, so directions decide."""
        if not self(point):
            return False
        x, y, unit = _cleared(*point, 1)
        touching = [(a, b) for a, b, c in self.sides if a * x + b * y == c * unit]
        # A step must go strictly against these: up the objective, and inside the circle.
        strict = [(-objective[0], -objective[1])]
        if self.in_disc and x * x + y * y == unit * unit:
            strict.append((x, y))
        normals = touching + strict
        # The directions that none of the normals forbids are the sums of these.
        steps = [
            step
            for a, b in normals
            for step in ((-b, a), (b, -a), (-a, -b))
            if all(inner(normal, step) <= 0 for normal in normals)
        ]
        return not all(any(inner(normal, step) < 0 for step in steps) for normal in strict)


def half_plane(normal: Point, level: Number) -> Region:
    return Region((HalfPlane(*_cleared(*normal, level)),))


def line(normal: Point, level: Number) -> Region:
    return half_plane(normal, level) & half_plane((-normal[0], -normal[1]), -level)


def overlap(regions: Iterable[Region]) -> Region:
    common = Region()
    for region in regions:
        common &= region
    return common


def polygon(corners: Sequence[Point]) -> Region:
    """The convex polygon with these corners, counterclockwise. One or two corners will do."""
    sides = []
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        outward = (end[1] - start[1], start[0] - end[0])
        sides.append(half_plane(outward, inner(outward, start)))
    if len(corners) < 3:
        # The sides alone leave a whole line, or the plane.
        for axis in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            sides.append(half_plane(axis, max(inner(axis, corner) for corner in corners)))
    return overlap(sides)


def on_segment(point: Point, start: Point, end: Point) -> bool:
    back = (start[0] - point[0], start[1] - point[1])
    ahead = (end[0] - point[0], end[1] - point[1])
    return back[0] * ahead[1] == back[1] * ahead[0] and inner(back, ahead) <= 0


def arc(u: Number) -> Point:
    """The point of the unit circle at the angle 2·arctan(u)."""
    return divide(1 - u * u, 1 + u * u), divide(2 * u, 1 + u * u)


def rightmost(sides: Sequence[HalfPlane]) -> Point:
    """The lowest of the rightmost points of a polygon that is bounded and not empty."""
    floors = [side for side in sides if side.b < 0]
    ceilings = [side for side in sides if side.b > 0]
    # Eliminate x₂: each floor must stay below each ceiling.
    limits = [(side.a, side.c) for side in sides if side.b == 0] + [
        (low.a * high.b - high.a * low.b, low.c * high.b - high.c * low.b)
        for low in floors
        for high in ceilings
    ]
    x = min(divide(level, slope) for slope, level in limits if slope > 0)
    return x, max(divide(c - a * x, b) for a, b, c in floors)
