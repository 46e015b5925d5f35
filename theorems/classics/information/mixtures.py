"""The prior's mean of exp(n·gain) is rarely large, whatever tilts the sample chooses.

The best tilts of a given size are explicit, so they are measurable. What remains for a discrete
distribution, or for a law, is to exchange the means over the sample and over the prior.
"""

import pacproof as pp
from pacproof.theorems.classics.bounds import pac_bayes_bound
from pacproof.theorems.classics.information.tilts import (
    gain,
    gain_limit,
    gain_reaches_kl,
    gain_within,
    half_gain,
    moment_of_gain,
)
from pacproof.theorems.classics.moments.averages import average_between, average_of_first
from pacproof.theorems.classics.moments.linearity import within
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.foundations.probability import Z, bounded, f, s, z
from pacproof.theorems.library.chance.definitions.space import G, X, Y, omega
from pacproof.theorems.library.chance.tactics.measurability import have
from pacproof.theorems.library.divergence import kl, kl_is_finite
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent
from pacproof.theorems.library.exponential import exp_monotone, exp_of_negative, exp_positive
from pacproof.theorems.library.laws.definitions import (
    M,
    is_law,
    is_mean,
    is_measurable,
    is_sigma_algebra,
    iterated,
    k,
    measure,
)
from pacproof.theorems.library.laws.events import D
from pacproof.theorems.library.laws.iteration import DRAWS, iterated_is_mean
from pacproof.theorems.library.laws.means import (
    MEAN,
    keeps_affine,
    keeps_combinations,
    keeps_order,
    keeps_range,
    mean_at_most_combination,
    measure_in_range,
    measure_is_continuous,
    measure_subadditive,
    parts_of_law,
)
from pacproof.theorems.library.laws.replay import replayed
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.roots import sqrt, sqrt_squared

H = pp.sort_variable("H")
h, loss = pp.variable("h", H), pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
prior, Q = pp.variables("prior Q", pp.function_sort(pp.function_sort(H, pp.REAL), pp.REAL))
events = pp.variable("events", pp.set_sort(pp.set_sort(s.sort)))
n = pp.nat("n")
c, delta, q, r, u, v, K = pp.variables("c delta q r u v K", pp.REAL)

LOSSES = pp.for_all((h, z), pp.between(0, loss(h, z), 1))
level = 2 * sqrt(n) / delta
averages = pp.function_of(h, average_of_first(n, s, loss(h)))

best_tilt = pp.define(
    "best_tilt",
    (c, q, r),
    pp.if_else(q > 0, pp.if_else(r > 0, pp.maximum(-c, pp.minimum(c, log(q) - log(r))), c), -c),
    words="the u in [−c, c] at which q·u + r·(1 − exp(u)) is largest",
)


def _best(size: pp.Operand, left: pp.Term, right: pp.Term) -> tuple[pp.Term, pp.Term]:
    return best_tilt(size, left, right), best_tilt(size, 1 - left, 1 - right)


def envelope(size: pp.Operand, left: pp.Term, right: pp.Term) -> pp.Term:
    """The largest exp(n·gain) over the tilts of at most this size."""
    return exp(n * gain(*_best(size, left, right), left, right))


def risks(mean: pp.Term = M) -> pp.Term:
    return pp.function_of(h, mean(loss(h)))


def gains(mean: pp.Term = M) -> pp.Term:
    return pp.function_of(h, n * gain(u, v, averages(h), risks(mean)(h)))


def envelopes(size: pp.Operand, mean: pp.Term = M) -> pp.Term:
    """For each sample and each hypothesis."""
    return pp.function_of((s, h), envelope(size, averages(h), risks(mean)(h)))


def is_typical(over: pp.Term = prior, mean: pp.Term = M) -> pp.Term:
    return pp.for_all((u, v), over(pp.function_of(h, exp(gains(mean)(h)))) <= level)


def is_close(left: pp.Term, right: pp.Term, divergence: pp.Term) -> pp.Term:
    return kl_is_finite(left, right) & (kl(left, right) <= pac_bayes_bound(divergence, delta, n))


@pp.lemma(pp.for_all((c, q, r), pp.implies(c >= 0, within(c, best_tilt(c, q, r)))))
def best_tilt_is_allowed(p: pp.Proof) -> None:
    p.intro()
    p.unfold(best_tilt)


@pp.lemma(
    pp.for_all(
        (c, q, r, u),
        pp.implies(
            q >= 0, r >= 0, within(c, u), half_gain(u, q, r) <= half_gain(best_tilt(c, q, r), q, r)
        ),
    )
)
def best_tilt_is_best(p: pp.Proof) -> None:
    """The slope there points out of the interval, if it is not 0."""
    given = p.intro()
    best, free = best_tilt(c, q, r), log(q) - log(r)
    balanced = p.algebra(
        pp.implies(q > 0, r > 0, r * exp(free) == q),
        exp_of_log(q),
        exp_of_log(r),
        exp_of_sum(free, log(r)),
    )
    order = exp_monotone(best, free), exp_monotone(free, best)
    slope = q - r * exp(best)
    outward = p.algebra(
        pp.implies(slope > 0, best == c) & pp.implies(slope < 0, best == -c),
        balanced,
        *order,
        pp.opening(best),
        exp_positive(best),
        *given,
    )
    p.algebra(p.goal, outward, exp_above_every_tangent(best, u), *given)


_SHARES = pp.between(0, q, 1), pp.between(0, r, 1)
_most = exp(gain_limit(n, c))


@pp.lemma(
    pp.for_all(
        (n, c, q, r, u, v),
        pp.implies(
            *_SHARES,
            within(c, u),
            within(c, v),
            pp.between(0, exp(n * gain(u, v, q, r)), envelope(c, q, r))
            & (envelope(c, q, r) <= _most),
        ),
    )
)
def envelope_is_largest(p: pp.Proof) -> None:
    p.intro()
    best, plain = gain(*_best(c, q, r), q, r), gain(u, v, q, r)
    sides = (q, r), (1 - q, 1 - r)
    halves = [
        p.use(best_tilt_is_best(c, *side, tilt)) for side, tilt in zip(sides, (u, v), strict=True)
    ]
    larger = p.algebra(plain <= best, *halves, pp.opening(plain), pp.opening(best))
    p.algebra(n * plain <= n * best, larger, n >= 0)
    p.use(
        gain_within(n, *_best(c, q, r), q, r, c), [best_tilt_is_allowed(c, *side) for side in sides]
    )
    order = exp_monotone(n * plain, n * best), exp_monotone(n * best, _most.args[0])
    p.qed(order, exp_positive(n * plain))


_GIVEN = MEAN, LOSSES, n >= 1


@pp.lemma(
    pp.for_all(
        (M, loss, n, s, h),
        pp.implies(*_GIVEN, pp.between(0, averages(h), 1) & pp.between(0, risks()(h), 1)),
    )
)
def shares_in_range(p: pp.Proof) -> None:
    p.intro()
    p.qed(p.use(average_between(n, s, loss(h), 0, 1)), p.use(keeps_range(M, loss(h), 0, 1)))


@pp.lemma(
    pp.for_all(
        (M, loss, n, c),
        pp.implies(*_GIVEN, c >= 0, pp.for_all((s, h), pp.between(0, envelopes(c)(s, h), _most))),
    )
)
def envelopes_in_range(p: pp.Proof) -> None:
    p.intro()
    p.use(shares_in_range(M, loss, n, s, h))
    p.use(envelope_is_largest(n, c, averages(h), risks()(h), 0, 0))


@pp.lemma(
    pp.for_all(
        (G, n, c, X, Y),
        pp.implies(
            is_sigma_algebra(G),
            is_measurable(G, X),
            is_measurable(G, Y),
            is_measurable(G, pp.function_of(omega, envelope(c, X(omega), Y(omega)))),
        ),
    )
)
def envelope_is_measurable(p: pp.Proof) -> None:
    p.intro()
    have(p, p.goal)


_share, _risk = average_of_first(n, s, f), M(f)
_gained = pp.function_of(s, envelope(c, _share, _risk))


@pp.lemma(
    pp.for_all(
        (M, f, n, c),
        pp.implies(
            MEAN,
            pp.for_all(z, pp.between(0, f(z), 1)),
            n >= 1,
            c >= 0,
            DRAWS(_gained) <= 2 * sqrt(n),
        ),
    )
)
def moment_of_envelope(p: pp.Proof) -> None:
    p.intro()
    tilts = (pp.function_of(s, each) for each in _best(c, _share, _risk))
    p.use(replayed(p, moment_of_gain, M, f, n, *tilts, c), best_tilt_is_allowed(c))


def mixed(size: pp.Operand, over: pp.Term = prior, mean: pp.Term = M) -> pp.Term:
    return pp.function_of(s, over(envelopes(size, mean)(s)))


def exchanges(algebra: pp.Term, draws: pp.Term, over: pp.Term, mean: pp.Term) -> pp.Term:
    """The means over the sample and over the prior may be exchanged, for each envelope."""
    columns = pp.function_of(h, iterated(mean, n, pp.function_of(s, envelopes(k, mean)(s, h))))
    rows = mixed(k, over, mean)
    return pp.for_all(k, is_measurable(algebra, rows) & (draws(rows) == over(columns)))


@pp.lemma(
    pp.for_all(
        (prior, M, loss, n, s, u, v, c),
        pp.implies(
            is_mean(prior),
            *_GIVEN,
            within(c, u),
            within(c, v),
            prior(pp.function_of(h, exp(gains()(h)))) <= mixed(c)(s),
        ),
    )
)
def mixture_below_envelope(p: pp.Proof) -> None:
    p.intro()
    p.qed(_below(p, pp.function_of(h, exp(gains()(h))), c, u, v))


def _below(
    p: pp.Proof, smaller: pp.Term, size: pp.Operand, *tilts: pp.Term, by: pp.Reason = ()
) -> pp.Fact:
    larger, most = envelopes(size)(s), exp(gain_limit(n, pp.lift(size, pp.REAL)))
    with p.show(pp.for_all(h, pp.between(0, smaller(h), larger(h)) & (larger(h) <= most))) as each:
        each.fix()
        each.use(shares_in_range(M, loss, n, s, h))
        each.use(envelope_is_largest(n, size, averages(h), risks()(h), *tilts), by)
    for function in (smaller, larger):
        p.use(keeps_range(prior, function, 0, most), each)
    return p.use(keeps_order(prior, smaller, larger), each)


@pp.lemma(
    pp.for_all(
        (events, D, prior, M, loss, n, delta),
        pp.implies(
            is_law(events, D),
            is_mean(prior),
            *_GIVEN,
            delta > 0,
            exchanges(events, D, prior, M),
            measure(D, pp.set_of(s, is_typical())) >= 1 - delta,
        ),
    )
)
def most_samples_are_typical(p: pp.Proof) -> None:
    """Markov's inequality for each size of the tilts, and then continuity."""
    *_, exchanged = p.intro()
    p.use(parts_of_law(events, D))
    large = pp.function_of(k, pp.set_of(s, mixed(k)(s) > level))
    with p.show(pp.for_all(k, events(large(k)) & (measure(D, large(k)) <= delta))) as rare:
        rare.fix()
        measurable, swapped = rare.use(exchanged(k)).parts()
        rare.use(measurable.unfolded(is_measurable)(level))
        ranges, most = (
            rare.use(envelopes_in_range(M, loss, n, k)),
            exp(gain_limit(n, pp.lift(k, pp.REAL))),
        )
        columns = swapped.statement.args[1].args[1]
        with rare.show(pp.for_all(s, pp.between(0, mixed(k)(s), most))) as rows:
            rows.fix()
            rows.use(keeps_range(prior, envelopes(k)(s), 0, most), ranges)
        with rare.show(pp.for_all(h, pp.between(0, columns(h), 2 * sqrt(n)))) as moments:
            moments.fix()
            moments.use(
                keeps_range(DRAWS, columns(h).args[2], 0, most), ranges, iterated_is_mean(n, M)
            )
            moments.use(moment_of_envelope(M, loss(h), n, k))
        rare.use(keeps_range(D, mixed(k), 0, most), rows)
        rare.use(indicator_bounded(large(k)))
        root = rare.use(sqrt_squared(n))
        signs = rare.algebra((level > 0) & (sqrt(n) > 0), root, n >= 1, delta > 0)
        markov = mean_at_most_combination(
            rare,
            D,
            indicator_of(large(k)),
            (1 / level, mixed(k)),
            by=lambda _, at: (rows(at), signs),
        )
        small = rare.use(keeps_range(prior, columns, 0, 2 * sqrt(n)), moments)
        known = markov, swapped, small, signs, pp.opening(measure(D, large(k)))
        rare.algebra(rare.goal.args[1], *known, delta > 0)
    with p.show(pp.for_all((k, s), pp.implies(large(k, s), large(k + 1, s)))) as grows:
        grows.intro()
        tilts = _best(k, averages(h), risks()(h))
        _below(grows, envelopes(k)(s), k + 1, *tilts, by=best_tilt_is_allowed(k))
    union, typical = pp.set_of(s, pp.exists(k, large(k, s))), pp.set_of(s, is_typical())
    continuous = p.use(measure_is_continuous(events, D, large, delta), rare, grows)
    p.have(measure(D, union) <= delta, continuous, rare, only=True)
    with p.show(pp.for_all(s, pp.implies(~union(s), typical(s)))) as cases:
        (small,) = cases.intro()
        size = pp.floor(abs(u) + abs(v)) + 1
        cases.obtain("k", cases.have(pp.exists(k, k == size), only=True))
        cases.use(mixture_below_envelope(prior, M, loss, n, s, u, v, k))
    everything = pp.set_of(s, pp.TRUE)
    p.use(p.use(measure_in_range(D, everything)).parts()[1])
    p.use(measure_subadditive(D, everything, typical, union), cases)


_grown = prior(pp.function_of(h, exp(gains()(h))))


@pp.lemma(
    pp.for_all(
        (Q, M, loss, n, s, u, v),
        pp.implies(
            is_mean(Q),
            *_GIVEN,
            bounded(gains()) & (Q(gains()) == n * gain(u, v, Q(averages), Q(risks()))),
        ),
    )
)
def mean_of_gains(p: pp.Proof) -> None:
    p.intro()
    for shares in (averages, risks()):
        p.use(keeps_range(Q, shares, 0, 1), shares_in_range(M, loss, n, s))
    slope, constant = n * (exp(v) - exp(u)), n * (v + 1 - exp(v))
    rest = pp.function_of(h, slope * risks()(h) + constant)
    with p.show(pp.for_all(h, gains()(h) == n * (u - v) * averages(h) + rest(h))) as affine:
        affine.fix()
        affine.algebra(affine.goal, pp.opening(gains()(h).args[1]))
    inner = p.use(keeps_affine(Q, rest, slope, risks(), constant))
    outer = p.use(keeps_combinations(Q, gains(), n * (u - v), averages, rest), affine)
    p.algebra(p.goal, inner, outer, pp.opening(gain(u, v, Q(averages), Q(risks()))))


def changes_measure(
    posterior: pp.Term, divergence: pp.Term, over: pp.Term, mean: pp.Term
) -> pp.Term:
    """The inequality of Donsker and Varadhan holds for the gains."""
    moment = over(pp.function_of(h, exp(gains(mean)(h))))
    bound = divergence + log(level) + exp(-log(level)) * moment - 1
    return pp.for_all((u, v), pp.implies(bounded(gains(mean)), posterior(gains(mean)) <= bound))


@pp.lemma(
    pp.for_all(
        (Q, K, prior, M, loss, n, delta, s),
        pp.implies(
            is_mean(Q),
            *_GIVEN,
            delta > 0,
            is_typical(),
            changes_measure(Q, K, prior, M),
            is_close(Q(averages), Q(risks()), K),
        ),
    )
)
def typical_samples_are_close(p: pp.Proof) -> None:
    *_, typical, changed = p.intro()
    for shares in (averages, risks()):
        p.use(keeps_range(Q, shares, 0, 1), shares_in_range(M, loss, n, s))
    p.contradiction()
    bound = pac_bayes_bound(K, delta, n)
    _, reached = p.obtain("v", p.obtain("u", gain_reaches_kl(Q(averages), Q(risks()), bound))[1])
    positive = p.algebra(level > 0, p.use(sqrt_squared(n)), n >= 1, delta > 0)
    small = p.algebra(
        exp(-log(level)) * _grown <= 1,
        typical(u, v),
        p.use(exp_of_log(level)),
        exp_of_negative(log(level)),
        positive,
    )
    linear = p.use(mean_of_gains(Q, M, loss, n, s, u, v))
    p.algebra(p.goal, p.use(changed(u, v)), linear, small, reached, pp.opening(bound), n >= 1)
