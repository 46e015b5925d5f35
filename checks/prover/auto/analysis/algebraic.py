"""Signs that the solver decides, with each logarithm and exponential an unknown within bounds."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import between, implies
from pacproof.checks.core.logic.polynomials import constant as constant_value
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import Outline
from pacproof.checks.prover.auto.analysis.field import Atom, Poly, constant, in_order
from pacproof.checks.prover.auto.analysis.forms import identity
from pacproof.checks.prover.auto.analysis.ranges import range_of, simplest_cut
from pacproof.checks.prover.auto.analysis.regions import Region
from pacproof.checks.prover.auto.derived_rules import above, by_algebra, by_schema, real
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.hints import Hints
from pacproof.checks.prover.auto.rulebook import roles

_ENGINES = (("qfnra-nlsat", 250_000),)
_QUICK_ENGINES = (("qfnra-nlsat", 15_000),)
# The grid on which the argument of a constant is enclosed, for a constant with one atom inside.
_GRID = 2**18
_MAX_CUTS = 10


def by_solver(
    region: Region,
    goal: Term,
    atoms: frozenset[Atom],
    facts: Sequence[Theorem] = (),
    *,
    with_tangents: bool = False,
) -> Theorem:
    """Tries the constraints on these atoms alone, and then all that bear on them."""
    field, outline = region.field, Outline()
    reaches = [(each.theorem, field.reach(each.poly)) for each in region.constraints]
    linked = atoms
    for _ in reaches:
        linked = linked.union(*(reach for _, reach in reaches if reach & linked))
    for unknowns in dict.fromkeys((atoms, linked)):
        known = [*facts, *(theorem for theorem, reach in reaches if reach <= unknowns)]
        for atom in in_order(unknowns):
            known += _bounds(region, atom)
            known += _tangents(region, atom) if with_tangents else ()
        problem = [*(outline(fact.statement) for fact in known), outline(~goal)]
        engines = _QUICK_ENGINES if with_tangents else _ENGINES
        if region.work.search.guide.solve(problem, engines) is False:
            return by_algebra(goal, *known)
    raise Rejected(f"the solver did not find `{goal}`")


def _bounds(region: Region, atom: Atom) -> Iterator[Theorem]:
    if atom.kind == "pi":
        yield roles.pi_bounds.fact.theorem
    elif atom.kind == "sqrt":
        yield _root(region, atom)
    elif atom.kind == "smooth":
        hints = Hints(region.work.search.rulebook, [atom.term]).round(0)
        yield from (hint.derive() for hint in hints if not hint.formula.height)
    elif not atom.variables and (enclosure := _enclosure(region, atom)):
        yield enclosure
    elif atom.kind == "exp":
        yield roles.exp_positive(*atom.term.args).theorem


def _root(region: Region, atom: Atom) -> Theorem:
    """That a root is not negative, and what its square is."""
    assert atom.argument is not None
    law = roles.sqrt_squared(*atom.term.args).theorem
    return rules.detach(law, region.positive(atom.argument.top, strict=False))


def _tangents(region: Region, atom: Atom) -> list[Theorem]:
    laws = {
        "exp": (roles.exp_above_tangent, roles.exp_below_hyperbola),
        "log": (roles.log_below_tangent, roles.log_between_curves),
    }
    return [law(*atom.term.args).theorem for law in laws.get(atom.kind, ()) if atom.variables]


@cache
def _estimate(estimate: Callable[[Term, Fraction], Hint | None], call: Term) -> Theorem | None:
    value = constant_value(call.args[0])
    assert value is not None
    hint = estimate(call, value)
    return hint.derive() if hint else None


def _enclosure(region: Region, atom: Atom) -> Theorem | None:
    """Rational bounds on the exponential or the logarithm of a constant."""
    estimate = region.work.search.rulebook.estimate
    if not atom.inside:
        return _estimate(estimate, atom.term)
    assert atom.argument is not None
    value = region.work.sampler.quotient(atom.argument)({})
    if not abs(value) < _GRID:
        return None
    grid = _GRID >> 2 * min(len(atom.inside) - 1, 4)
    middle, reach = math.floor(float(value) * grid), 2 + math.ceil(abs(float(value)))
    low, high = (real(Fraction(middle + step, grid)) for step in (-reach, reach))
    below, beyond = (_estimate(estimate, atom.term.data(end)) for end in (low, high))
    if below is None or beyond is None:
        return None
    (inner,) = atom.term.args
    monotone = roles.exp_monotone if atom.kind == "exp" else roles.log_monotone
    return by_algebra(
        between(below.statement.args[0].args[0], atom.term, beyond.statement.args[1].args[1]),
        region.prove(between(low, inner, high)),
        monotone(low, inner).theorem,
        monotone(inner, high).theorem,
        below,
        beyond,
    )


def without_squares(region: Region, poly: Poly, root: Atom, *, strict: bool) -> Theorem:
    """The sign of a polynomial, from that of the one with c in the place of each (√c)²."""
    assert root.argument is not None
    field, excess = region.field, root.poly**2 - root.argument.top
    lower = sum(
        part * root.argument.top ** (power // 2) * root.poly ** (power % 2)
        for power, part in enumerate(field.coefficients(poly, root))
    )
    p, q, c, m = map(field.term, (poly, lower, root.argument.top, (poly - lower) / excess))
    return by_schema(
        lambda p, q, s, c, m: implies(
            s * s == c, p == q + m * (s * s - c), above(q, strict=strict), above(p, strict=strict)
        ),
        (p, q, root.term, c, m),
        rules.conjunct(_root(region, root), 1),
        identity(p, q + m * (root.term * root.term - c)),
        region.positive(lower, strict=strict),
    )


def by_squaring(region: Region, poly: Poly, root: Atom, *, strict: bool) -> Theorem:
    """The sign of a + b·√c, from those of a, b and a² − b²·c."""
    assert root.argument is not None
    field, square = region.field, root.argument.top
    a, b = field.coefficients(poly, root)
    gap = a * a - b * b * square
    if region.sign(a) > 0 and region.sign(b) > 0:
        signs = [(a, strict), (b, False)]
    elif region.sign(a) > 0 and region.sign(gap) > 0:
        signs = [(a, False), (gap, strict)]
    elif region.sign(b) > 0 and region.sign(-gap) > 0:
        signs = [(b, False), (-gap, strict)]
    elif len(variables := field.variables(poly)) == 1 and len(region.constraints) < _MAX_CUTS:
        # The cases overlap, so a fraction can part them, which keeps roots out of the constraints.
        cut = variables[0].poly - constant(simplest_cut(*range_of(region, *variables)))
        return region.split_on(cut, poly, strict=strict)
    elif changing := [part for part in (a, b) if not region.sign(part)]:
        return region.split_on(changing[0], poly, strict=strict)
    else:
        raise Rejected("squaring does not apply")
    p, x, y, c = (field.term(each) for each in (poly, a, b, square))
    s = root.term

    def written(part: Poly, x: Term, y: Term, c: Term) -> Term:
        if part is a or part is b:
            return x if part is a else y
        return x * x - y * y * c if part is gap else y * y * c - x * x

    return by_schema(
        lambda p, x, y, s, c: implies(
            (s >= 0) & (s * s == c),
            p == x + y * s,
            *(above(written(part, x, y, c), strict=is_strict) for part, is_strict in signs),
            above(p, strict=strict),
        ),
        (p, x, y, s, c),
        _root(region, root),
        identity(p, x + y * s),
        *(region.prove(above(written(part, x, y, c), strict=each)) for part, each in signs),
    )
