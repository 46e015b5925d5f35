"""Looks for a variable and a value of it, the anchor, from which a function only grows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.field import Atom, Poly, Ratio, factors
from pacproof.checks.prover.auto.analysis.isolation import Isolation, isolations
from pacproof.checks.prover.auto.analysis.regions import Region
from pacproof.checks.prover.auto.analysis.samples import sign
from pacproof.checks.prover.auto.derived_rules import ONE, ZERO, above
from pacproof.checks.prover.auto.rulebook import roles

_SHARES = (0, 0.001, 0.3, 0.7, 1)


def anchored(region: Region, poly: Poly, *, strict: bool) -> Iterator[Callable[[], Theorem]]:
    """The proofs that the samples bear out, with the simplest derivatives first."""
    variables = region.field.variables(poly)
    options = [each for x in variables for each in isolations(region, poly, x)]
    for isolation in sorted(options, key=lambda each: each.difficulty):
        for anchor in (
            _anchors(region, isolation, variables) if region.sign(isolation.divisor) else ()
        ):
            if sides := _sides(region, isolation, anchor):
                yield partial(_on_each_side, region, isolation, anchor, sides, strict)
                break


def _anchors(region: Region, isolation: Isolation, variables: list[Atom]) -> Iterator[Ratio]:
    """The ends of the variable's range, where the slope is 0, and the usual places of equality."""
    x, seen = isolation.x, set()
    zeros = [
        *(each.poly for each in region.constraints),
        *(factor for factor, _ in factors(isolation.slope.top)[1]),
    ]
    usual = [ZERO, ONE, *(each.term for each in variables if each is not x)]
    for term in (*(root for poly in zeros for root in _roots(region, poly, x, ZERO)), *usual):
        with suppress(Rejected):
            anchor = region.form(term).ratio.reduced()
            if str(anchor) not in seen:
                seen.add(str(anchor))
                yield anchor


def _roots(region: Region, poly: Poly, x: Atom, value: Term) -> Iterator[Term]:
    """Where the polynomial has the value, if x occurs in one atom, and that linearly."""
    field = region.field
    varying = [atom for atom in field.atoms_of(poly) if x in atom.variables]
    if len(varying) != 1 or len(parts := field.coefficients(poly, atom := varying[0])) != 2:
        return
    solved = (value - field.term(parts[0])) / field.term(parts[1])
    if atom.argument is None:
        yield solved
    elif atom.argument.bottom.is_one() and atom.kind != "smooth":
        inverse = {"exp": roles.log(solved), "log": roles.exp(solved), "sqrt": solved * solved}
        yield from _roots(region, atom.argument.top, x, inverse[atom.kind])


def _sides(region: Region, isolation: Isolation, anchor: Ratio) -> set[int]:
    """The sides of the anchor on which the samples lie, or none if one of them tells against it."""
    sampler, sides = region.work.sampler, set()
    starts, ends = sampler.quotient(anchor), sampler.function(isolation.x.poly)
    for point in region.points:
        start, end = starts(point), ends(point)
        side = sign(end - start)
        course = isolation.course(point, [start + (end - start) * share for share in _SHARES])
        if course is None or course.start < 0 or any(slope * side < 0 for slope in course.slopes):
            return set()
        sides.add(side)
    return sides - {0}


def _on_each_side(
    region: Region, isolation: Isolation, anchor: Ratio, sides: set[int], strict: bool
) -> Theorem:
    if len(sides) == 1:
        return isolation.from_anchor(region, anchor, min(sides), strict=strict)
    order = iter((1, -1))
    return region.on_both_sides(
        region.field.quotient(anchor),
        isolation.x.term,
        above(region.field.term(isolation.poly), strict=strict),
        lambda half: isolation.from_anchor(half, anchor, next(order), strict=strict),
    )
