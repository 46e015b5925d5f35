"""Cuts the range of one variable into pieces, on each of which a function has an anchor.

Cuts fall on the simplest fractions, and so come to fall where the bound is tight. Away from there a
piece need not be monotone: a bound on the slope keeps the function above a line.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.algebraic import by_solver
from pacproof.checks.prover.auto.analysis.field import Atom, Poly, Ratio, constant
from pacproof.checks.prover.auto.analysis.isolation import Isolation, isolations
from pacproof.checks.prover.auto.analysis.ranges import End, range_of, simplest_cut
from pacproof.checks.prover.auto.analysis.regions import Region
from pacproof.checks.prover.auto.analysis.samples import ball
from pacproof.checks.prover.auto.derived_rules import (
    above,
    by_cases,
    by_schema,
    real,
)

_MAX_HALVINGS = 12
_MAX_PIECES = 40
_MAX_ISOLATIONS = 4
# Where a piece is sampled: at these shares of its width, or distances if it has no end.
_NEAR = [Fraction(0), *(Fraction(1, 10**digits) for digits in (12, 6, 3, 2))]
_SHARES = [*_NEAR, *(Fraction(k, 16) for k in range(1, 16)), *(1 - x for x in _NEAR[:0:-1])]
_DISTANCES = [*_NEAR, *(Fraction(3, 2) ** k for k in (*range(-8, 14), 17, 34, 68))]
_SPARE = 1.1
# A range's width has at least so many steps, and a bound is tried these steps beyond the samples.
_HEM, _MARGINS = 256, (0, 2, 6, 16, 64)


class Piece(NamedTuple):
    low: End
    high: End
    isolation: Isolation
    # 1 if the anchor is the low end, and −1 if it is the high one.
    side: int
    # How steeply the function may fall on the way from the anchor.
    fall: Fraction


class _Plan:
    def __init__(self, region: Region, poly: Poly, x: Atom) -> None:
        self._isolations = isolations(region, poly, x)[:_MAX_ISOLATIONS]
        self._ends = range_of(region, x)
        self._count = 0

    def pieces(self) -> list[Piece]:
        merged: list[Piece] = []
        for piece in self._bisected(*self._ends, 0):
            while merged and (both := self._piece(merged[-1].low, piece.high)):
                piece = both
                merged.pop()
            merged.append(piece)
        return merged

    def _bisected(self, low: End, high: End, halvings: int) -> list[Piece]:
        if piece := self._piece(low, high):
            self._count += 1
            return [piece]
        if halvings == _MAX_HALVINGS or self._count > _MAX_PIECES:
            raise Rejected("bisection does not end")
        cut = simplest_cut(low, high)
        return [*self._bisected(low, cut, halvings + 1), *self._bisected(cut, high, halvings + 1)]

    def _piece(self, low: End, high: End) -> Piece | None:
        for isolation in self._isolations:
            found = []
            for side, anchor, far in ((1, low, high), (-1, high, low)):
                if (
                    anchor is not None
                    and (fall := self._fall(isolation, side, anchor, far)) is not None
                ):
                    found.append(Piece(low, high, isolation, side, fall))
            if found:
                return min(found, key=lambda piece: piece.fall)
        return None

    def _fall(self, isolation: Isolation, side: int, anchor: Fraction, far: End) -> Fraction | None:
        """A bound on the downward slope, if the value at the anchor outlasts it."""
        if far is None:
            path = [anchor + side * distance for distance in _DISTANCES]
        else:
            path = [anchor + (far - anchor) * share for share in _SHARES]
            path += [] if far in self._ends else [far]
        course = isolation.course({}, list(map(ball, path)))
        if course is None or course.start < 0:
            return None
        falls = [-side * slope for slope in course.slopes if side * slope < 0]
        if not falls:
            return Fraction(0)
        if far is None:
            return None
        affordable = course.start / ball(abs(far - anchor))
        if not all(fall * _SPARE**2 < affordable for fall in falls) or not 1e-9 < affordable < 1e9:
            return None
        return Fraction(f"{float(affordable) / _SPARE:.1e}")


def by_pieces(region: Region, poly: Poly, x: Atom, *, strict: bool) -> Theorem:
    region = _hemmed_in(region, x)
    return _joined(region, _Plan(region, poly, x).pieces(), strict)


def _hemmed_in(region: Region, x: Atom) -> Region:
    """With rational bounds just beyond the samples, where only curves or constants bound x."""
    field = region.field
    bounding = [each.poly for each in region.constraints if x in field.reach(each.poly)]
    if all(each.total_degree() == 1 and field.reach(each) == {x} for each in bounding):
        return region
    values = sorted(float(point[x]) for point in region.points)
    if not values or not 0 < (width := values[-1] - values[0]) < math.inf:
        return region
    grid = Fraction(2) ** math.ceil(math.log2(_HEM / width))
    for side, extreme in ((1, values[-1]), (-1, values[0])):
        stated = range_of(region, x)[side > 0]
        for margin in _MARGINS:
            end = side * (math.ceil(side * extreme * grid) + margin) / grid
            if stated is not None and side * end >= side * stated:
                break
            with suppress(Rejected):
                bound = above(*(real(end), x.term)[::side], strict=False)
                region = region.where(by_solver(region, bound, frozenset([x])))
                break
    return region


def _joined(region: Region, pieces: Sequence[Piece], strict: bool) -> Theorem:
    first, *rest = pieces
    if not rest:
        return _on_piece(region, first, strict)
    assert first.high is not None
    parts = iter(([first], rest))
    return region.on_both_sides(
        first.isolation.x.term,
        real(first.high),
        above(region.field.term(first.isolation.poly), strict=strict),
        lambda half: _joined(half, next(parts), strict),
    )


def _on_piece(region: Region, piece: Piece, strict: bool) -> Theorem:
    isolation, side = piece.isolation, piece.side
    anchor, far = (piece.low, piece.high)[::side]
    assert anchor is not None

    def inside(part: Region) -> Theorem:
        tilt = (side * piece.fall, far) if piece.fall and far is not None else None
        return isolation.from_anchor(part, Ratio(constant(anchor)), side, strict=strict, tilt=tilt)

    if far is None or isolation.course({}, [ball(far)]):
        return inside(region)
    # The function is not smooth at the far end, which is a case of its own.
    x, goal = isolation.x.term, above(region.field.term(isolation.poly), strict=strict)
    return _with_end_apart(region, x, real(far), side, goal, inside)


def _with_end_apart(
    region: Region, x: Term, end: Term, side: int, goal: Term, inside: Callable[[Region], Theorem]
) -> Theorem:
    """The goal where x falls short of the end on that side of it, and where it is the end."""

    def short(x: Term, end: Term, *, strict: bool) -> Term:
        return above(*(end, x)[::side], strict=strict)

    try:
        region.prove(short(x, end, strict=True))
    except Rejected:
        either = by_schema(
            lambda a, b: implies(short(a, b, strict=False), short(a, b, strict=True) | (a == b)),
            (x, end),
            region.prove(short(x, end, strict=False)),
        )
        return by_cases(
            either,
            goal,
            lambda case: (
                region.rewritten(case).prove(goal)
                if case.statement.op == "eq"
                else inside(region.where(case))
            ),
        )
    return inside(region)
