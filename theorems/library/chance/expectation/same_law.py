"""A mean depends on the distribution alone."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.independence import (
    identically_distributed,
    identically_distributed_in,
)
from pacproof.theorems.library.chance.definitions.means import has_mean, mean_at_most
from pacproof.theorems.library.chance.definitions.space import BOREL, C, S, T, U, V, same_law_in
from pacproof.theorems.library.chance.events.almost_sure import probability_in_range
from pacproof.theorems.library.chance.expectation.linearity import mean_of_bounded, parts_of
from pacproof.theorems.library.chance.expectation.truncation import (
    capped,
    least_bound_is_upper_mean,
    truncation_is_bounded,
    upper_mean_is,
    upper_mean_is_bound,
    upper_mean_is_least,
)
from pacproof.theorems.library.chance.ranges import by_any_margin
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    E,
    M,
    Pr,
    Us,
    X,
    Xs,
    Y,
    a,
    at_most,
    c,
    cap,
    eta,
    event,
    first,
    integrable,
    j,
    k,
    last,
    mean_is,
    n,
    omega,
    on,
    rv,
    t,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import algebra, take_means, use
from pacproof.theorems.library.chance.tactics.steps import let
from pacproof.theorems.library.laws.definitions import is_measurable, is_sigma_algebra

L = pp.variable("L", pp.REAL)
f, value = pp.variable("f", pp.function_sort(S, pp.REAL)), pp.variable("value", S)
_LIGHTER = pp.for_all(t, Pr(x > t) <= Pr(y > t))


@pp.lemma(whenever((M, X, Y, c), MEAN, _LIGHTER, at_most(y, c), at_most(x, c)))
def bound_by_tails(p: pp.Proof) -> None:
    """Each variable is within η of a staircase of indicators, with steps of η."""
    _, tails, bound = p.intro()
    p.unfold(mean_at_most)
    p.fix()
    by_any_margin(p)

    def cut(q: pp.Proof, variable: pp.Term, limit: pp.Term) -> pp.Term:
        use(q, truncation_is_bounded(M, variable, limit))
        use(q, mean_of_bounded(M, capped(variable(omega), limit)))
        return cap(variable(omega), limit)

    def gap(level: pp.Operand) -> pp.Term:
        return M(capped(x, level)) + eta * Pr(y > level) <= M(capped(y, level)) + eta

    with p.show(whenever((a,), a >= 0, gap(a), gap(a + eta))) as stair:
        stair.intro()
        rise = take_means(stair, cut(stair, X, a + eta) <= cut(stair, X, a) + on(x > a, eta))
        fall = take_means(stair, cut(stair, Y, a) + on(y > a + eta, eta) <= cut(stair, Y, a + eta))
        algebra(stair, stair.goal, rise, fall, tails(a), gap(a), eta > 0)
    with p.show(pp.for_all(n, pp.exists(a, (a == n * eta) & gap(a)))) as climbed:
        base, step = climbed.induction()
        base.witness(0)
        zero = take_means(
            base, cut(base, X, pp.lift(0, pp.REAL)) <= cut(base, Y, pp.lift(0, pp.REAL))
        )
        algebra(base, base.goal, zero, use(base, probability_in_range(M, event(y > 0))), eta > 0)
        step.fix()
        step.obtain("a", step.assume())
        algebra(step, a >= 0, a == n * eta, n >= 0, eta > 0)
        step.witness(a + eta)
        algebra(step, step.goal, use(step, stair(a)), a == n * eta)
    let(p, k, pp.floor(abs(L) / eta) + 1)
    algebra(p, (k >= 0) & (k * eta >= L), k > abs(L) / eta, eta > 0)
    p.obtain("a", climbed(k))
    wider = take_means(p, cut(p, X, L) <= cut(p, X, a))
    chance = use(p, probability_in_range(M, event(y > a)))
    algebra(p, p.goal, wider, chance, gap(a), bound.unfolded(mean_at_most)(a), eta > 0)


_SAME = MEAN, is_sigma_algebra(T), same_law_in(M, T, U, V), is_measurable(T, f)


@pp.lemma(whenever((M, T, U, V), same_law_in(M, T, U, V), same_law_in(M, T, V, U)))
def same_law_is_symmetric(p: pp.Proof) -> None:
    p.unfold(same_law_in)
    p.qed(p.intro()[0](C))


@pp.lemma(
    whenever(
        (M, T, U, V, f, a), *_SAME, upper_mean_is(f(V(omega)), a), upper_mean_is(f(U(omega)), a)
    )
)
def upper_mean_by_law(p: pp.Proof) -> None:
    _, _, same, levels, _ = p.intro()
    one, other = rv(f(U(omega))), rv(f(V(omega)))
    with p.show(pp.for_all(t, Pr(one(omega) > t) == Pr(other(omega) > t))) as tails:
        tails.fix()
        use(
            tails,
            same.unfolded(same_law_in)(pp.set_of(value, f(value) > t)),
            levels.unfolded(is_measurable)(t),
        )
    use(p, upper_mean_is_bound(M, other, a))
    use(p, bound_by_tails(M, one, other, a))
    with p.show(whenever((c,), at_most(one(omega), c), a <= c)) as least:
        least.intro()
        use(least, bound_by_tails(M, other, one, c))
        use(least, upper_mean_is_least(M, other, a, c))
    use(p, least_bound_is_upper_mean(M, one, a))


@pp.lemma(whenever((M, T, U, V, f, c), *_SAME, mean_is(f(V(omega)), c), mean_is(f(U(omega)), c)))
def mean_by_law(p: pp.Proof) -> None:
    above, below = parts_of(p, p.intro()[-1], "f")
    use(p, upper_mean_by_law(M, T, U, V, f, above))
    use(p, upper_mean_by_law(M, T, U, V, pp.function_of(value, -f(value)), below))
    p.unfold(has_mean)
    p.witness(above, below)


_member, _model = f(Us(j, omega)), f(Us(first, omega))


@pp.lemma(
    whenever(
        (M, T, Us, first, last, j, f),
        MEAN,
        is_sigma_algebra(T),
        identically_distributed_in(M, T, Us, first, last),
        pp.between(first, j, last),
        is_measurable(T, f),
        integrable(_model),
        mean_is(_member, E(_model)),
    )
)
def mean_of_copy_in(p: pp.Proof) -> None:
    use(p, p.intro()[2].unfolded(identically_distributed_in)(j))
    use(p, mean_by_law(M, T, Us(j), Us(first), f, E(_model)))


phi = pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL))


@pp.lemma(
    whenever(
        (M, Xs, first, last, j, phi),
        MEAN,
        identically_distributed(M, Xs, first, last),
        pp.between(first, j, last),
        is_measurable(BOREL, phi),
        integrable(phi(Xs(first, omega))),
        mean_is(phi(Xs(j, omega)), E(phi(Xs(first, omega)))),
    )
)
def mean_of_copy(p: pp.Proof) -> None:
    same = p.intro()[1].unfolded(identically_distributed)
    use(p, mean_of_copy_in(M, BOREL, Xs, first, last, j, phi), same)
