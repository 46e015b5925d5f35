"""Means along growing events and growing variables."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.means import mean_at_most
from pacproof.theorems.library.chance.events.almost_sure import surely_not
from pacproof.theorems.library.chance.events.limits import GROW, bound_of_limit
from pacproof.theorems.library.chance.expectation.linearity import (
    mean_is_bound,
    mean_of_bounded,
    mean_within_bound,
)
from pacproof.theorems.library.chance.expectation.truncation import (
    bound_of_smaller,
    bounds_add,
    capped,
    truncation_is_bounded,
)
from pacproof.theorems.library.chance.ranges import by_any_margin
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    A,
    As,
    E,
    M,
    Pr,
    Sigma,
    X,
    Xs,
    Y,
    a,
    at_most,
    c,
    cap,
    eta,
    event,
    everywhere,
    i,
    integrable,
    k,
    mean_is,
    measurable,
    n,
    omega,
    on,
    plus,
    rv,
    surely,
    t,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import algebra, qed, take_means, use
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome, let
from pacproof.theorems.library.laws.means import measure_is_continuous

L = pp.variable("L", pp.REAL)
_reached = pp.exists(n, As(n, omega))
_GROWING = LAW, pp.for_all(n, Sigma(As(n))), GROW


@pp.lemma(whenever((M, X, a, c), MEAN, mean_is(x, a), at_most(x, c), a <= c))
def mean_below_bound(p: pp.Proof) -> None:
    p.intro()
    use(p, bound_of_smaller(M, rv(plus(x)), X, c))
    use(p, mean_within_bound(M, rv(plus(x)), c))
    qed(p, take_means(p, x <= plus(x)))


@pp.lemma(
    whenever(
        (M, X, Y, a, c), MEAN, mean_is(y, a), surely(pp.between(0, x, y)), a <= c, at_most(x, c)
    )
)
def bound_by_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_is_bound(M, Y, a, c))
    use(p, bound_of_smaller(M, X, Y, c))


@pp.lemma(
    whenever(
        (M, X, A, t, c),
        MEAN,
        at_most(x, c),
        surely(pp.implies(A(omega), x >= t)),
        t * Pr(A(omega)) <= c,
    )
)
def markov_bound(p: pp.Proof) -> None:
    p.intro()
    use(p, bound_of_smaller(M, rv(on(A(omega), t)), X, c))
    use(p, mean_below_bound(M, rv(on(A(omega), t)), t * Pr(A(omega)), c))


@pp.lemma(
    whenever(
        (Sigma, M, As, X, c),
        *_GROWING,
        pp.for_all(n, at_most(on(As(n, omega), x), c)),
        everywhere(pp.implies(x > 0, _reached)),
        at_most(x, c),
    )
)
def bound_along_events(p: pp.Proof) -> None:
    """A truncation at L loses at most L times the probability that is not yet reached."""
    *_, parts, covers = p.intro()
    p.unfold(mean_at_most)
    p.fix()
    by_any_margin(p)
    whole, size = Pr(_reached), abs(L) + 1
    algebra(p, eta / size > 0, eta > 0)
    near = use(p, measure_is_continuous(Sigma, M, As, whole - eta / size))
    p.obtain("n", p.have(near.statement.args[1], near))
    part = capped(on(As(n, omega), x))
    for variable in (X, rv(on(As(n, omega), x))):
        use(p, truncation_is_bounded(M, variable, L))
        use(p, mean_of_bounded(M, capped(variable(omega))))
    missed = on(_reached, size) - on(As(n, omega), size)
    with p.show(everywhere(cap(x, L) <= part(omega) + missed)) as loss:
        loss.fix()
        loss.qed(covers(omega), loss.have(n >= 0), only=True)
    lost = take_means(p, cap(x, L) <= part(omega) + missed, loss)
    kept = use(p, parts(n)).unfolded(mean_at_most)(L)
    algebra(p, p.goal, lost, kept, Pr(As(n, omega)) > whole - eta / size)


@pp.lemma(
    whenever(
        (Sigma, M, As, X, c),
        *_GROWING,
        integrable(x),
        pp.for_all(n, E(on(As(n, omega), x)) <= c),
        everywhere(pp.implies(x != 0, _reached)),
        E(x) <= c,
    )
)
def mean_along_events(p: pp.Proof) -> None:
    *_, parts, covers = p.intro()
    limit = c + E(plus(-x))
    with p.show(pp.for_all(n, at_most(on(As(n, omega), plus(x)), limit))) as gains:
        gains.fix()
        larger = on(As(n, omega), x) + plus(-x)
        use(gains, parts(n))
        use(
            gains,
            bound_by_mean(
                M,
                rv(on(As(n, omega), plus(x))),
                rv(larger),
                E(on(As(n, omega), x)) + E(plus(-x)),
                limit,
            ),
        )
    use(p, bound_along_events(Sigma, M, As, rv(plus(x)), limit), covers)
    use(p, mean_within_bound(M, rv(plus(x)), limit))
    qed(p, take_means(p, x == plus(x) - plus(-x)))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, Y, c),
        LAW,
        pp.for_all(n, measurable(Xs(n, omega), Sigma)),
        measurable(y, Sigma),
        pp.for_all((n, omega), Xs(n, omega) <= Xs(n + 1, omega)),
        whenever((omega, a), a < y, pp.exists(n, a < Xs(n, omega))),
        pp.for_all(n, at_most(Xs(n, omega), c)),
        at_most(y, c),
    )
)
def monotone_convergence(p: pp.Proof) -> None:
    """The variables grow to Y or beyond, so each is within η of it on a growing event."""
    *_, approaches, bounds = p.intro()
    p.unfold(mean_at_most)
    p.fix()
    by_any_margin(p)
    near = pp.function_of((i, omega), y - eta < Xs(i, omega))
    with p.show(pp.for_all(n, at_most(on(near(n, omega), y - eta), c))) as parts:
        parts.fix()
        use(parts, bounds(n))
        use(parts, bound_of_smaller(M, rv(on(near(n, omega), y - eta)), Xs(n), c))
    reaches = at_each_outcome(approaches(omega, y - eta))
    use(p, bound_along_events(Sigma, M, near, rv(y - eta), c), reaches)
    use(p, mean_is_bound(M, rv(eta), eta, eta))
    qed(p, use(p, bounds_add(M, Y, rv(y - eta), rv(eta), c, eta)).unfolded(mean_at_most)(L))


@pp.lemma(whenever((Sigma, M, X), LAW, measurable(x, Sigma), at_most(x, 0), surely(x <= 0)))
def no_mean_is_null(p: pp.Proof) -> None:
    p.intro()
    above = pp.function_of((k, omega), (x > 0) & (k * x >= 1))
    with p.show(pp.for_all(n, Pr(above(n, omega)) <= 0)) as null:
        null.fix()
        algebra(null, everywhere(pp.implies(above(n, omega), x >= 1 / (n + 1))), n >= 0)
        algebra(null, null.goal, use(null, markov_bound(M, X, above(n), 1 / (n + 1), 0)), n >= 0)
    with p.show(everywhere(pp.implies(x > 0, pp.exists(n, above(n, omega))))) as covers:
        covers.intro()
        let(covers, k, pp.floor(1 / x) + 1)
        algebra(covers, (k >= 0) & (k * x >= 1), x > 0, k > 1 / x)
        covers.witness(k)
    with p.show(whenever((n, omega), above(n, omega), above(n + 1, omega))) as grows:
        grows.intro()
        algebra(grows, grows.goal, above(n, omega))
    use(p, bound_of_limit(Sigma, M, above, event(x > 0), 0))
    qed(p, use(p, surely_not(M, event(x > 0))))


@pp.lemma(
    whenever(
        (Sigma, M, X, a),
        LAW,
        measurable(x, Sigma),
        mean_is(x, a),
        surely(x >= 0),
        a <= 0,
        surely(x == 0),
    )
)
def vanishes_with_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_is_bound(M, X, a, 0))
    use(p, no_mean_is_null(Sigma, M, X))
    qed(p)
