"""Divides a polynomial so that its derivative loses a logarithm or an exponential."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import mul
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.substitution import substitute
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.differentiation import by_monotonicity
from pacproof.checks.prover.auto.analysis.field import (
    UNIT,
    Atom,
    Field,
    Poly,
    Ratio,
    factors,
    in_order,
    product,
)
from pacproof.checks.prover.auto.analysis.regions import Region
from pacproof.checks.prover.auto.analysis.samples import Ball, Point, moved, sign
from pacproof.checks.prover.auto.derived_rules import above, by_schema, real


class Course(NamedTuple):
    """A quotient at an anchor, and its slopes on the way from there."""

    start: Ball
    slopes: list[Ball]


class Isolation:
    """The quotient poly/divisor, as a function of x."""

    def __init__(self, region: Region, poly: Poly, divisor: Poly, x: Atom) -> None:
        self.poly, self.divisor, self.x = poly, divisor, x
        self.slope = region.field.derivative(Ratio(poly, divisor), x)
        self.difficulty = _difficulty(region.field, self.slope.top, x)
        sampler = region.work.sampler
        self._poly, self._divisor = sampler.function(poly), sampler.function(divisor)
        self._slope = sampler.quotient(self.slope)

    def course(self, point: Point, path: Sequence[Ball]) -> Course | None:
        """For the quotient by the divisor's size, if that is smooth at these values of x."""
        points = [moved(point, self.x, value) for value in path]
        divisors = [self._divisor(each) for each in points]
        if (directions := set(map(sign, divisors))) not in ({1}, {-1}):
            return None
        direction = directions.pop()
        start = self._poly(points[0]) / divisors[0] * direction
        slopes = [self._slope(each) * direction for each in points]
        return Course(start, slopes) if all(v.is_finite() for v in (start, *slopes)) else None

    def from_anchor(
        self,
        region: Region,
        anchor: Ratio,
        side: int,
        *,
        strict: bool,
        tilt: tuple[Fraction, Fraction] | None = None,
    ) -> Theorem:
        """The sign of the polynomial, as the quotient only grows from an anchor on that side of x.

        With `tilt`, a slope and a point, what grows is the quotient plus the line through that
        point, which is negative on the way there.
        """
        field, x = region.field, self.x
        divisor = self.divisor * region.sign(self.divisor)
        top, bottom = field.term(self.poly), field.term(divisor)
        positive = region.positive(divisor, strict=True)
        quotient = curve = top if divisor.is_one() else top / bottom
        if tilt is not None:
            curve = quotient + real(tilt[0]) * (x.term - real(tilt[1]))
        start = substitute(curve, [x.term], [field.quotient(anchor)])
        starts_above = strict and region.signs(region.form(start).ratio.top) in ({1}, {-1})
        must_grow = strict and not starts_above
        facts = [
            region.prove(above(start, strict=starts_above)),
            by_monotonicity(region, curve, x, anchor, side, strict=must_grow),
            region.prove(curve <= quotient) if tilt else by_schema(lambda a: a <= a, [curve]),
        ]
        theorem = by_schema(
            lambda s, c, q: implies(
                above(s, strict=starts_above),
                above(c, s, strict=must_grow),
                c <= q,
                above(q, strict=strict),
            ),
            (start, curve, quotient),
            *facts,
        )
        if divisor.is_one():
            return theorem

        def cleared(p: Term, d: Term) -> Term:
            return implies(above(p / d, strict=strict), d > 0, above(p, strict=strict))

        return by_schema(cleared, (top, bottom), theorem, positive)


def isolations(region: Region, poly: Poly, x: Atom) -> list[Isolation]:
    """Those with the simplest derivatives come first."""
    divisors = {str(each): each for each in _divisors(region.field, poly, x)}
    found = [Isolation(region, poly, divisor, x) for divisor in divisors.values()]
    return sorted(found, key=lambda each: each.difficulty)


def _divisors(field: Field, poly: Poly, x: Atom) -> Iterator[Poly]:
    def varying(coefficient: Poly) -> Poly:
        found = factors(coefficient)[1]
        return reduce(mul, (f**power for f, power in found if x in field.reach(f)), UNIT)

    yield UNIT
    atoms = [atom for atom in in_order(field.atoms_of(poly)) if x in atom.inside]
    for atom in atoms:
        if atom.kind == "log":
            yield varying(field.coefficients(poly, atom)[-1])
    if exponentials := frozenset(atom for atom in atoms if atom.kind == "exp"):
        for powers, coefficient in field.groups(poly, exponentials):
            yield product(powers)
            yield product(powers) * varying(coefficient)


def _difficulty(field: Field, poly: Poly, x: Atom) -> tuple[int, int]:
    """Roughly how many more derivatives make the polynomial's sign algebraic in x, and its size."""
    total = 0
    for factor, _ in factors(poly)[1]:
        hard = frozenset(a for a in field.atoms_of(factor) if x in a.inside and a.is_transcendental)
        if hard and len(factor) > 1:
            for powers, coefficient in field.groups(factor, hard):
                weight = sum(
                    k * (2 + sum(a.is_transcendental for a in atom.inside)) for atom, k in powers
                )
                total += 2 + weight + int(coefficient.degrees()[x.index])
    return total, len(poly)
