"""The power u^n up to t, continued by the first d terms of its Taylor series there."""

import pacproof as pp
from pacproof.checks.prover.facts import Source
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.binomials import (
    absorption,
    binomial,
    binomial_edges,
    binomial_nonnegative,
)
from pacproof.theorems.library.calculus.continuity import tends_to
from pacproof.theorems.library.calculus.derivatives import (
    chain_rule,
    derivative_congruent,
    derivative_from_slope,
    derivative_is_local,
    derivative_of_constant,
    derivative_of_difference,
    derivative_of_identity,
    derivative_of_sum,
    derivative_scaled,
    has_derivative,
    slope_exists,
)
from pacproof.theorems.library.calculus.elementary import derivative_of_power
from pacproof.theorems.library.convexity.differences import (
    by_differences,
    c,
    d,
    f,
    g,
    i,
    integral_rises,
    n,
    restated,
    rises,
    step,
    t,
    top,
    u,
    up_to,
)
from pacproof.theorems.library.powers import first_powers, power, power_monotone, power_step
from pacproof.theorems.library.sums import sum_of, total, total_at_least, total_congruent

x, slope = pp.variables("x slope", pp.REAL)


def _term(degree: pp.Term, place: pp.Term | int, point: pp.Term) -> pp.Term:
    return binomial(degree, place) * power(point - t, place) * power(t, degree - place)


taylor = pp.define(
    "taylor",
    (n, d, t, u),
    sum_of(d, i, _term(n, i, u)),
    words="the first d terms of the expansion of u^n around t",
)

capped_power = pp.define(
    "capped_power",
    (n, d, t, u),
    pp.if_else(u <= t, power(u, n), taylor(n, d, t, u)),
    words="u^n up to t, and the first d terms of its expansion around t beyond",
)


def capped(degree: pp.Operand, terms: pp.Operand, junction: pp.Operand = t) -> pp.Term:
    return pp.function_of(x, capped_power(degree, terms, junction, x))


@pp.lemma(
    pp.for_all(
        (n, d, t, u),
        (taylor(n, 0, t, u) == 0) & (taylor(n, d + 1, t, u) == taylor(n, d, t, u) + _term(n, d, u)),
    )
)
def taylor_step(p: pp.Proof) -> None:
    p.intro()
    p.unfold(taylor)
    p.qed(total)


@pp.lemma(pp.for_all((n, t, u), taylor(n, 1, t, u) == power(t, n)))
def first_term(p: pp.Proof) -> None:
    p.intro()
    facts = taylor_step(n, 0, t, u), binomial_edges(n), first_powers(u - t)
    p.algebra(p.goal, *map(p.use, facts))


@pp.lemma(pp.for_all((d, n, t), taylor(n, d + 1, t, t) == power(t, n)))
def taylor_at_the_centre(p: pp.Proof) -> None:
    base, more = p.induction()
    base.intro()
    base.qed(first_term(n, t, t))
    more.fix()
    fewer = more.assume()
    more.intro()
    facts = fewer(n, t), taylor_step(n, d + 1, t, t), power_step(d, t - t)
    more.algebra(more.goal, *map(more.use, facts))


def _taylor(degree: pp.Operand, terms: pp.Operand) -> pp.Term:
    return pp.function_of(x, taylor(degree, terms, t, x))


def same_function(p: pp.Proof, found: pp.Fact, *by: Source) -> pp.Fact:
    """A derivative of the function in the goal, from one of a function with the same values."""
    (function, point, value), wanted = found.statement.args, p.goal.args[0]
    with p.show(pp.for_all(x, function(x) == wanted(x))) as same:
        same.intro()
        same.algebra(same.goal, *(same.use(each) for each in by))
    return p.use(derivative_congruent(function, wanted, point, value, value), same)


@pp.lemma(
    pp.for_all((d, n, t, u), has_derivative(_taylor(n + 1, d + 1), u, (n + 1) * taylor(n, d, t, u)))
)
def derivative_of_taylor(p: pp.Proof) -> None:
    base, more = p.induction()
    base.intro()
    constant = base.use(derivative_of_constant(power(t, n + 1), u))
    restated(
        base,
        same_function(base, constant, first_term(n + 1, t, x)),
        base.use(taylor_step(n, 0, t, u)),
    )
    more.fix()
    fewer = more.assume()
    more.intro()
    earlier = more.use(fewer(n, t, u)).statement
    moved = more.use(
        derivative_of_difference(pp.function_of(x, x), pp.function_of(x, t), u, 1, 0),
        derivative_of_identity(u),
        derivative_of_constant(t, u),
    ).statement
    outer = more.use(derivative_of_power(d, u - t)).statement
    inner = more.use(
        chain_rule(moved.args[0], outer.args[0], u, moved.args[2], outer.args[2])
    ).statement
    factor = binomial(n + 1, d + 1) * power(t, n - d)
    last = more.use(derivative_scaled(inner.args[0], factor, u, inner.args[2])).statement
    found = more.use(
        derivative_of_sum(earlier.args[0], last.args[0], u, earlier.args[2], last.args[2])
    )
    restated(
        more,
        same_function(more, found, taylor_step(n + 1, d + 1, t, x)),
        more.use(taylor_step(n, d, t, u)),
        more.use(absorption(n, d)),
    )


_glued = pp.function_of(x, pp.if_else(x <= t, f(x), g(x)))


@pp.lemma(
    pp.for_all(
        (f, g, t, u, slope),
        pp.implies(
            f(t) == g(t),
            pp.implies(u <= t, has_derivative(f, u, slope)),
            pp.implies(u >= t, has_derivative(g, u, slope)),
            has_derivative(_glued, u, slope),
        ),
    )
)
def derivative_of_glued(p: pp.Proof) -> None:
    p.intro()
    sides = []
    for side, function in (u < t, f), (u > t, g):
        with p.show(pp.implies(side, p.goal)) as q:
            q.intro()
            q.use(derivative_is_local(function, _glued, u, slope, abs(u - t)))
        sides.append(q)
    with p.show(pp.implies(u == t, p.goal)) as q:
        q.intro()
        slopes = [
            q.obtain(name, slope_exists(it, u, slope)) for name, it in (("left", f), ("right", g))
        ]
        (left, of_left), (right, of_right) = slopes
        either = pp.function_of(x, pp.if_else(x <= t, left(x), right(x)))
        with q.show(tends_to(either, u, slope)) as limit:
            limit.unfold(tends_to)
            tolerance = limit.fix("tolerance")
            limit.assume()
            radii = [
                limit.obtain(name, it.parts()[0].unfolded(tends_to)(tolerance))[0]
                for name, it in (("first", of_left), ("second", of_right))
            ]
            limit.witness(pp.minimum(*radii))
        with q.show(pp.for_all(x, _glued(x) - _glued(u) == either(x) * (x - u))) as same:
            same.intro()
            same.algebra(
                same.goal, of_left.parts()[2](x), of_right.parts()[2](x), u == t, f(u) == g(u)
            )
        q.use(derivative_from_slope(_glued, either, u, slope), same)
    p.qed(*sides, q)


@pp.lemma(
    pp.for_all(
        (d, n, t, u),
        has_derivative(capped(n + 1, d + 1 + 1), u, (n + 1) * capped_power(n, d + 1, t, u)),
    )
)
def derivative_of_capped(p: pp.Proof) -> None:
    p.intro()
    value, plain = capped_power(n, d + 1, t, u), pp.function_of(x, power(x, n + 1))
    p.have(
        pp.implies(u >= t, value == taylor(n, d + 1, t, u)),
        capped_power,
        taylor_at_the_centre(d, n, t),
    )
    p.have(pp.implies(u <= t, value == power(u, n)), capped_power)
    found = p.use(
        derivative_of_glued(plain, _taylor(n + 1, d + 1 + 1), t, u, (n + 1) * value),
        derivative_of_power(n, u),
        derivative_of_taylor(d + 1, n, t, u),
        taylor_at_the_centre(d + 1, n + 1, t),
    )
    same_function(p, found, pp.opening(capped_power(n + 1, d + 1 + 1, t, x)))


@pp.lemma(
    pp.for_all((d, n, t, u), pp.implies(d <= n, t >= 0, u >= 0, capped_power(n, d, t, u) >= 0))
)
def capped_is_nonnegative(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(i, pp.implies(u > t, pp.below(i, d), _term(n, i, u) >= 0))) as each:
        each.intro()
        signs = binomial_nonnegative(n, i), power_monotone(i, 0, u - t), power_monotone(n - i, 0, t)
        each.algebra(each.goal, *map(each.use, signs))
    terms = pp.function_of(i, _term(n, i, u))
    p.qed(capped_power, taylor, total_at_least(d, terms, 0), each, power_monotone(n, 0, u))


@pp.lemma(
    pp.for_all((d, n, t, top), pp.implies(d < n, t >= 0, rises(d + 1, capped(n, d + 1), top)))
)
def capped_rises(p: pp.Proof) -> None:
    base, more = p.induction()
    base.intro()
    q = by_differences(base, capped_is_nonnegative(1, n, t, u))
    q.suffices(
        up_to(top - step, capped_power(n, 1, t, u) <= capped_power(n, 1, t, u + step)),
        pp.opening(q.goal),
    )
    q.intro()
    q.qed(capped_power, first_term(n, t), power_monotone(n, u, u + step), power_monotone(n, u, t))
    more.fix()
    fewer = more.assume()
    more.intro()
    more.use(fewer(n - 1, t, top))
    more.use(
        integral_rises(d + 1, capped(n - 1, d + 1), capped(n, d + 1 + 1), top, n - 1 + 1),
        derivative_of_capped(d, n - 1, t),
        capped_is_nonnegative(d + 1 + 1, n, t),
    )


@pp.lemma(
    pp.for_all(
        (d, n, c),
        pp.implies(d >= 1, c >= 0, capped_power(n, d, 1 - c, 1) == binomial_tail(n, d, c)),
    )
)
def capped_at_one(p: pp.Proof) -> None:
    p.intro()
    series, tail = (pp.opening(it) for it in (taylor(n, d, 1 - c, 1), binomial_tail(n, d, c)))
    terms = [it.statement.args[1].args[1] for it in (series, tail)]
    with p.show(pp.for_all(i, terms[0](i) == terms[1](i))) as same:
        same.intro()
        same.algebra(same.goal)
    p.use(total_congruent(d, *terms), same)
    p.qed(series, tail, capped_power, taylor_at_the_centre(d - 1, n, 1 - c))
