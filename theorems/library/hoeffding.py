"""Hoeffding's lemma for a coin, and the tail bound that follows from it.

The lemma needs no calculus: it holds for compound interest (1 + u)^k in the place of exp, by
induction on k, and passes to the limit.
"""

import pacproof as pp
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.foundations.probability import P, mean, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.exponential import (
    exp_monotone,
    exp_of_negative,
    exp_of_zero,
    exp_positive,
    power_of_exp,
)
from pacproof.theorems.library.means import bounded_between, mean_affine, mean_congruent
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_monotone,
    power_positive,
    power_step,
)
from pacproof.theorems.library.probability import (
    chance,
    indicator_bounded,
    indicator_of,
    markov,
    prob_in_range,
)
from pacproof.theorems.library.samples import (
    E,
    frequency,
    hits,
    hits_in_range,
    hits_of_append,
    mean_of_product,
    sample_prob_monotone,
)
from pacproof.theorems.library.tuples import append, s, z

n, k = pp.nats("n k")
a, b, c, q, t, u, eta, epsilon = pp.variables("a b c q t u eta epsilon", pp.REAL)


def _moment(growth: pp.Term) -> pp.Term:
    return 1 - q + q * growth


def _exponent(rate: pp.Term) -> pp.Term:
    return q * rate + rate**2 / 8


@pp.lemma(
    pp.for_all(
        (a, b, c, u),
        pp.implies(
            a >= 0,
            b >= 0,
            a + b > 0,
            u >= 0,
            b <= c * (a + b),
            b * (1 + u) <= (c + u / 4) * (a + b * (1 + u)),
        ),
    )
)
def share_grows_slowly(p: pp.Proof) -> None:
    """Raising b by the factor 1 + u raises its share of a + b by at most u/4."""
    given = p.intro()
    share = b / (a + b)
    known = p.algebra(pp.between(0, share, 1) & (share <= c) & (share * (a + b) == b), *given)
    scaled = p.algebra(
        share * (1 + u) <= (share + u / 4) * (1 + share * u), pp.between(0, share, 1), u >= 0
    )
    p.algebra(p.goal, known, scaled, a + b > 0, u >= 0)


@pp.lemma(pp.for_all((a, b, c, u), pp.implies(pp.between(0, a, c), b <= u, u >= 0, a * b <= c * u)))
def larger_factors(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


_compound = power(1 + u, k)


@pp.lemma(
    pp.for_all(
        (k, q, u),
        pp.implies(
            pp.between(0, q, 1),
            u >= 0,
            (q * _compound <= (q + k * u / 4) * _moment(_compound))
            & (_moment(_compound) <= exp(_exponent(k * u))),
        ),
    )
)
def compound_moment(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, first_powers(1 + u), exp_above_tangent(_exponent(0 * u)))
    fewer, *_ = step.intro()
    share, size = step.use(fewer(q, u)).parts()
    grown = step.use(power_step(k, 1 + u))
    before, after, rate = _moment(_compound), _moment(power(1 + u, k + 1)), q + k * u / 4
    signs = step.algebra(
        (q * _compound >= 0) & (before > 0), step.use(power_positive(k, 1 + u)), pp.between(0, q, 1)
    )
    slow = step.use(share_grows_slowly(1 - q, q * _compound, rate, u), signs, share)
    step.algebra(step.goal.args[0], slow, grown)
    step.algebra(after <= before * (1 + rate * u), share, grown, u >= 0)
    larger = larger_factors(before, 1 + rate * u, exp(_exponent(k * u)), exp(rate * u))
    step.use(larger, size, exp_above_tangent(rate * u), exp_positive(rate * u))
    so_far, wanted = _exponent(k * u) + rate * u, _exponent((k + 1) * u)
    step.use(exp_of_sum(_exponent(k * u), rate * u))
    step.algebra(exp(so_far) <= exp(wanted), exp_monotone(so_far, wanted))


@pp.lemma(
    pp.for_all(
        (t, eta),
        pp.implies(
            t >= 0,
            eta > 0,
            pp.exists((k, u), (u >= 0) & (power(1 + u, k) == exp(t)) & (k * u <= t + eta)),
        ),
    )
)
def compounding_reaches_exp(p: pp.Proof) -> None:
    """Interest paid often enough reaches exp(t) at a nominal rate barely above t."""
    given = p.intro()
    enough = t * (t + eta) / eta
    p.algebra(enough >= 0, *given)
    with p.show(pp.exists(k, k > enough)) as large:
        large.witness(pp.floor(enough) + 1)
    p.obtain("k", large)
    h = t / k
    small = p.algebra((h >= 0) & (k * h == t) & (h * (t + eta) <= eta), k > enough, *given)
    p.witness(k, exp(h) - 1)
    p.have(power(1 + (exp(h) - 1), k) == exp(t), power_of_exp(k, h))
    upper = p.algebra(
        exp(h) * (1 - h) <= 1, exp_of_negative(h), exp_above_tangent(-h), exp_positive(h)
    )
    p.algebra(k * (exp(h) - 1) <= t + eta, upper, small, exp_above_tangent(h), k >= 0, *given)
    p.qed(exp_above_tangent(h))


@pp.lemma(
    pp.for_all(
        (q, t), pp.implies(pp.between(0, q, 1), t >= 0, _moment(exp(t)) <= exp(_exponent(t)))
    )
)
def hoeffding_lemma(p: pp.Proof) -> None:
    p.intro()
    moment = _moment(exp(t))
    p.algebra(moment > 0, exp_positive(t), pp.between(0, q, 1))
    p.use(exp_of_log(moment))
    p.contradiction()
    gap = log(moment) - _exponent(t)
    p.have(gap > 0, exp_monotone(log(moment), _exponent(t)))
    slack = pp.minimum(1, gap / (2 + t))
    chosen = p.algebra((slack > 0) & (slack <= 1) & (slack * (2 + t) <= gap), gap > 0, t >= 0)
    _, rates = p.obtain("k", compounding_reaches_exp(t, slack))
    p.obtain("u", rates)
    p.use(compound_moment(k, q, u))
    close = p.have(log(moment) <= _exponent(k * u), exp_monotone(log(moment), _exponent(k * u)))
    nominal = p.algebra(pp.between(0, k * u, t + slack), k >= 0, u >= 0, k * u <= t + slack)
    p.algebra(p.goal, close, nominal, chosen, pp.between(0, q, 1), t >= 0)


@pp.lemma(
    pp.for_all(
        (P, E, n, epsilon),
        pp.implies(
            n >= 1,
            epsilon >= 0,
            chance(iid(P, n), s, frequency(s, E) >= prob(P, E) + epsilon)
            <= exp(-2 * n * epsilon**2),
        ),
    )
)
def upper_tail(p: pp.Proof) -> None:
    p.intro()
    rate, share, draws = 4 * epsilon, prob(P, E), iid(P, n)
    weight = pp.function_of(z, pp.if_else(E(z), exp(rate), 1))
    # The cap changes nothing on n draws, and keeps the function bounded on longer tuples.
    capped = pp.minimum(hits(s, E), n)
    tilted = pp.function_of(s, exp(rate * capped))
    positive = exp_positive(rate)
    p.use(bounded_between(weight, 0, exp(rate) + 1), positive)
    p.use(bounded_between(tilted, 0, exp(rate * n)), exp_positive, exp_monotone)
    starts = p.have(
        pp.for_all(s, pp.implies(pp.length(s) == 0, tilted(s) == 1)), hits_in_range, exp_of_zero
    )
    grows = pp.implies(pp.length(s) < n, tilted(append(s, z)) == tilted(s) * weight(z))
    with p.show(pp.for_all((s, z), grows)) as multiplies:
        multiplies.intro()
        longer = pp.minimum(hits(append(s, z), E), n)
        multiplies.have(longer == capped + pp.if_else(E(z), 1, 0), hits_of_append, hits_in_range)
        multiplies.qed(exp_of_sum(rate * capped, rate))
    p.use(
        mean_of_product(n, P, tilted, weight), starts, multiplies, note="the draws are independent"
    )

    p.use(mean_congruent(P, weight, pp.function_of(z, (exp(rate) - 1) * indicator_of(E)(z) + 1)))
    average, affine = mean(P, weight), mean_affine(P, exp(rate) - 1, indicator_of(E), 1)
    p.have(average == (exp(rate) - 1) * share + 1, affine, indicator_bounded, prob)
    exponent = share * rate + rate**2 / 8
    p.use(hoeffding_lemma(share, rate), prob_in_range(P, E))
    p.use(power_monotone(n, average, exp(exponent)), positive, prob_in_range(P, E))
    small_mean = p.have(mean(draws, tilted) <= exp(n * exponent), power_of_exp(n, exponent))

    high = frequency(s, E) >= share + epsilon
    event, level = pp.set_of(s, (pp.length(s) == n) & high), rate * n * (share + epsilon)
    with p.show(pp.for_all(s, pp.implies(event(s), tilted(s) >= exp(level)))) as large:
        large.intro()
        counted = large.have(capped == hits(s, E), hits_in_range(s, E))
        share_hit = pp.opening(frequency(s, E))
        large.algebra(level <= rate * capped, counted, share_hit, event(s), n >= 1, epsilon >= 0)
        large.qed(exp_monotone(level, rate * capped))
    tail = p.use(
        markov(draws, event, tilted, exp(level)), large, exp_positive, note="Markov's inequality"
    )
    target = -2 * n * epsilon**2
    split = exp_of_sum(level, target)
    p.algebra(prob(draws, event) <= exp(target), tail, small_mean, split, exp_positive(level))
    p.use(sample_prob_monotone(n, P, pp.set_of(s, high), event))
