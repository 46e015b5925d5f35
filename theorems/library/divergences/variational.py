"""The inequality of Donsker and Varadhan, and what it says of one event."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.boundedness import bounded_exponential
from pacproof.theorems.library.chance.definitions.means import (
    expectation,
    has_mean,
    is_integrable,
    mean_at_most,
)
from pacproof.theorems.library.chance.expectation.linearity import (
    expectation_is_mean,
    mean_of_bounded,
)
from pacproof.theorems.library.chance.expectation.truncation import (
    truncation_is_bounded,
    upper_mean_is_bound,
    upper_mean_is_least,
)
from pacproof.theorems.library.chance.shorthand import (
    A,
    E,
    M,
    Sigma,
    X,
    a,
    b,
    c,
    cap,
    everywhere,
    integrable,
    mean_is,
    omega,
    on,
    rv,
    v,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.means import algebra, mean_as, take_means, use
from pacproof.theorems.library.divergences.definitions import has_density, x_log_x
from pacproof.theorems.library.divergences.densities import (
    FINITE,
    KL,
    LAWS,
    WEIGHTED,
    WEIGHTS,
    K,
    P,
    density_has_mean_one,
    divergence_has_density,
    mean_by_density,
    r,
    rho,
    weighted_mean_exists,
)
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent
from pacproof.theorems.library.exponential import (
    exp_at_most_half,
    exp_monotone,
    exp_of_negative,
    exp_of_zero,
    exp_positive,
)
from pacproof.theorems.library.hoeffding import hoeffding_lemma
from pacproof.theorems.library.laws.algebras import holds_all_and_nothing
from pacproof.theorems.library.laws.definitions import is_measurable, measure
from pacproof.theorems.library.laws.means import keeps_combinations, measure_in_range, parts_of_law

u, L, share, q = pp.variables("u L share q", pp.REAL)
_ENTROPY = mean_is(x_log_x(r), K)


@pp.lemma(whenever((a, b), a >= 0, a * b <= x_log_x(a) - a + exp(b)))
def young_for_entropy(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, exp_above_every_tangent(log(a), b), exp_of_log(a), exp_positive(b), a >= 0)


@pp.lemma(
    whenever(
        (M, rho, K, X, a, b, c),
        *WEIGHTS,
        _ENTROPY,
        mean_is(r * x, a),
        mean_is(exp(x), b),
        a <= K + c + exp(-c) * b - 1,
    )
)
def change_by_density(p: pp.Proof) -> None:
    """The mean of Young's inequality, at any shift c. It needs no σ-algebra."""
    positive = p.intro()[1]
    pointwise = r * x <= x_log_x(r) + (c - 1) * r + exp(-c) * exp(x)
    with p.show(everywhere(pointwise)) as each:
        each.fix()
        each.algebra(pointwise, young_for_entropy(r, -c + x), positive(omega), exp_of_sum(-c, x))
    p.algebra(p.goal, take_means(p, pointwise, each))


def tilts_gain_at_most(left: pp.Term, right: pp.Term, bound: pp.Term) -> pp.Term:
    """What a divergence of at most the bound says of the two probabilities of one event."""
    gain = left * u + (1 - left) * v + 1 - right * exp(u) - (1 - right) * exp(v)
    return pp.for_all((u, v), gain <= bound)


@pp.lemma(
    whenever(
        (M, rho, K, A, share),
        *WEIGHTS,
        _ENTROPY,
        mean_is(on(A(omega), r), share),
        tilts_gain_at_most(share, measure(M, A), K),
    )
)
def one_event_shows_less(p: pp.Proof) -> None:
    p.intro()
    tilt, inside = pp.if_else(A(omega), u, v), A(omega)
    means = []
    for value, parts in (
        (r * tilt, (u - v) * on(inside, r) + v * r),
        (exp(tilt), (exp(u) - exp(v)) * on(inside, 1) + exp(v)),
    ):
        same = algebra(
            p,
            everywhere(value == parts),
            everywhere(exp(tilt) == pp.if_else(inside, exp(u), exp(v))),
        )
        means.append(mean_as(p, value, parts, same))
        use(p, expectation_is_mean(M, rv(value)))
    changed = use(p, change_by_density(M, rho, K, rv(tilt), E(r * tilt), E(exp(tilt)), 0))
    p.algebra(p.goal, changed, *means, p.have(exp(-pp.lift(0, pp.REAL)) == 1, exp_of_zero))


_COINS = pp.between(0, q, 1), tilts_gain_at_most(share, q, K)


@pp.lemma(whenever((share, q, K), *_COINS, 2 * (share - q) ** 2 <= K))
def pinsker_for_coins(p: pp.Proof) -> None:
    """Hoeffding's lemma, for whichever face has become more likely."""
    _, gains = p.intro()
    cases = []
    for gap, chance, order in ((share - q, q, 1), (q - share, 1 - q, -1)):
        rate = 4 * gap
        cost = chance * rate + rate**2 / 8
        with p.show(pp.implies(gap >= 0, p.goal)) as case:
            sign = case.assume()
            moment = case.use(hoeffding_lemma(chance, rate))
            tilted = case.algebra(
                chance * exp(rate + -cost) + (1 - chance) * exp(-cost) <= 1,
                moment,
                exp_of_sum(rate, -cost),
                exp_of_negative(cost),
                exp_positive(-cost),
            )
            case.algebra(case.goal, gains(*(rate + -cost, -cost)[::order]), tilted, sign)
        cases.append(case)
    p.algebra(p.goal, *cases)


@pp.lemma(whenever((share, q, K), *_COINS, share >= 0, share + (1 - q) >= exp(-K) / 2))
def bretagnolle_huber_for_coins(p: pp.Proof) -> None:
    in_range, gains, positive = p.intro()
    minus_one = pp.lift(-1, pp.REAL)
    p.algebra(
        p.goal,
        gains(minus_one, K),
        p.use(exp_at_most_half(minus_one)),
        exp_above_tangent(K),
        exp_of_negative(K),
        exp_positive(K),
        in_range,
        positive,
    )


@pp.lemma(
    whenever(
        (Sigma, P, M, A),
        *LAWS,
        FINITE,
        Sigma(A),
        pp.between(0, measure(M, A), 1) & tilts_gain_at_most(measure(P, A), measure(M, A), KL),
    )
)
def divergence_on_one_event(p: pp.Proof) -> None:
    p.intro()
    density, _ = p.obtain("rho", divergence_has_density(Sigma, P, M))[1].parts()
    weights = p.use(density_has_mean_one(Sigma, P, M, rho))
    p.use(density.unfolded(has_density).parts()[-1](A))
    p.use(p.use(measure_in_range(M, A), weights).parts()[0])
    p.split()[-1].use(one_event_shows_less(M, rho, KL, A, measure(P, A)), weights)


@pp.lemma(whenever((Sigma, P, M), *LAWS, FINITE, KL >= 0))
def divergence_is_nonnegative(p: pp.Proof) -> None:
    p.intro()
    everything = pp.set_of(omega, pp.TRUE)
    p.use(holds_all_and_nothing(Sigma, pp.TRUE), parts_of_law(Sigma, M))
    gains = p.use(divergence_on_one_event(Sigma, P, M, everything)).parts()[-1]
    p.algebra(p.goal, gains(0, 0), exp_of_zero)


_MEASURABLE = *LAWS, FINITE, is_measurable(Sigma, X)


@pp.lemma(
    whenever(
        (Sigma, P, M, X, c), *_MEASURABLE, bounded(X), P(X) <= KL + c + exp(-c) * M(rv(exp(x))) - 1
    )
)
def change_of_law(p: pp.Proof) -> None:
    p.intro()
    p.obtain("rho", divergence_has_density(Sigma, P, M))
    weights = p.use(density_has_mean_one(Sigma, P, M, rho))
    p.use(mean_by_density(Sigma, P, M, rho, X))
    p.use(weighted_mean_exists(M, rho, X), weights)
    p.use(mean_of_bounded(M, rv(exp(x))), weights, bounded_exponential(X))
    p.use(change_by_density(M, rho, KL, X, WEIGHTED(X), M(rv(exp(x))), c), weights)


_EXIST = is_integrable(P, X), integrable(exp(x))


@pp.lemma(
    whenever(
        (Sigma, P, M, X, c),
        *_MEASURABLE,
        *_EXIST,
        expectation(P, X) <= KL + c + exp(-c) * E(exp(x)) - 1,
    )
)
def change_of_law_for_unbounded(p: pp.Proof) -> None:
    """Cut X off above at L, and below so far down that exp(X) gains next to nothing."""
    p.intro()
    for mean in (P, M):
        p.use(parts_of_law(Sigma, mean))
    whole = p.use(expectation_is_mean(P, X)).unfolded(has_mean)
    p.obtain("b", p.obtain("a", whole)[1])
    too_large = p.contradiction()
    bound = too_large.statement.args[0].args[1]
    gap = (a - b - bound) / 2
    depth, _ = p.obtain("depth", p.have(pp.exists(v, v == abs(log(gap * exp(c)))), only=True))
    p.algebra(gap * exp(c) > 0, gap > 0, exp_positive(c))
    slight = p.algebra(
        exp(-c) * exp(-depth) <= gap,
        p.have(exp(-depth) <= gap * exp(c), exp_monotone(-depth, log(gap * exp(c))), exp_of_log),
        exp_of_negative(c),
        exp_positive(c),
    )
    lower = p.use(upper_mean_is_bound(P, rv(-x), b)).unfolded(mean_at_most)(depth)
    with p.show(mean_at_most(P, X, a - gap)) as small:
        small.unfold(mean_at_most)
        small.fix()
        above, below = rv(cap(x, L)), rv(cap(-x, depth))
        cut = rv(above(omega) - below(omega))
        small.use(truncation_is_bounded(P, X, L))
        small.use(truncation_is_bounded(P, rv(-x), depth))
        parts = small.use(keeps_combinations(P, cut, -1, below, above))
        small.use(mean_of_bounded(M, rv(exp(cut(omega)))), bounded_exponential(cut))
        pointwise = exp(cut(omega)) <= exp(x) + exp(-depth)
        with small.show(everywhere(pointwise)) as each:
            each.fix()
            ends = [(exp_monotone(cut(omega), end), exp_positive(end)) for end in (x, -depth)]
            each.qed(ends, each.have(depth >= 0), only=True)
        small.algebra(
            small.goal,
            use(small, change_of_law(Sigma, P, M, cut, c)),
            take_means(small, pointwise, each),
            parts,
            lower,
            slight,
            exp_positive(-c),
        )
    p.use(upper_mean_is_least(P, X, a, a - gap))


@pp.lemma(
    whenever(
        (Sigma, P, M, X),
        *_MEASURABLE,
        *_EXIST,
        (E(exp(x)) > 0) & (expectation(P, X) <= KL + log(E(exp(x)))),
    )
)
def donsker_varadhan(p: pp.Proof) -> None:
    p.intro()
    moment, low = E(exp(x)), expectation(P, X) - KL
    positive = p.algebra(
        moment > 0, p.use(change_of_law_for_unbounded(Sigma, P, M, X, low)), exp_positive(-low)
    )
    p.algebra(
        p.goal,
        p.use(change_of_law_for_unbounded(Sigma, P, M, X, log(moment))),
        p.use(exp_of_log(moment)),
        exp_of_negative(log(moment)),
        positive,
    )
