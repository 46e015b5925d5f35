"""The multiplicative Chernoff bound: a sample rarely has under half of the expected hits."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, exp_of_sum
from pacproof.theorems.foundations.probability import P, mean, mean_monotone, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.exponential import (
    exp_at_most_half,
    exp_at_most_one,
    exp_monotone,
    exp_of_zero,
    exp_positive,
    power_of_exp,
)
from pacproof.theorems.library.means import bounded_between, mean_affine, mean_between
from pacproof.theorems.library.powers import power_monotone
from pacproof.theorems.library.probability import chance, indicator_bounded, indicator_of, markov
from pacproof.theorems.library.samples import (
    E,
    hits,
    hits_in_range,
    hits_of_append,
    mean_of_product,
)
from pacproof.theorems.library.tuples import append, s, z

n = pp.nat("n")
expected = pp.variable("expected", pp.REAL)

# Any number between log 2 and 3/4 would do.
_RATE, _HALF = Fraction(3, 4), Fraction(1, 2)


@pp.lemma(
    pp.for_all(
        (P, E, n, expected),
        pp.implies(
            expected <= n * prob(P, E),
            chance(iid(P, n), s, hits(s, E) < expected / 2) <= exp(-expected / 8),
        ),
    )
)
def fewer_than_half(p: pp.Proof) -> None:
    p.intro()
    share, draws = prob(P, E), iid(P, n)
    weight = pp.function_of(z, pp.if_else(E(z), exp(-_RATE), 1))
    exponent = -_RATE * hits(s, E)
    tilted = pp.function_of(s, exp(exponent))
    p.have(pp.between(0, exp(-_RATE), _HALF), exp_at_most_half(-_RATE), exp_positive(-_RATE))
    p.use(bounded_between(weight, 0, 1))
    with p.show(
        pp.for_all(s, pp.between(0, tilted(s), 1) & pp.implies(pp.length(s) == 0, tilted(s) == 1))
    ) as limited:
        limited.qed(exp_of_zero, hits_in_range, exp_at_most_one)
    p.use(bounded_between(tilted, 0, 1), limited)
    with p.show(pp.for_all((s, z), tilted(append(s, z)) == tilted(s) * weight(z))) as multiplies:
        multiplies.intro()
        multiplies.qed(hits_of_append(s, z, E), exp_of_sum(exponent, -_RATE))
    p.use(
        mean_of_product(n, P, tilted, weight), limited, multiplies, note="the draws are independent"
    )

    affine = pp.function_of(z, -_HALF * indicator_of(E)(z) + 1)
    p.use(mean_monotone(P, weight, affine), p.use(bounded_between(affine, 0, 1)))
    p.use(mean_between(P, weight, 0, 1))
    linear = mean_affine(P, -_HALF, indicator_of(E), 1)
    p.have(mean(P, weight) <= exp(-share / 2), linear, indicator_bounded, prob, exp_above_tangent)
    p.use(power_monotone(n, mean(P, weight), exp(-share / 2)))
    p.use(power_of_exp(n, -share / 2))
    p.have(exp(n * (-share / 2)) <= exp(-expected / 2), exp_monotone)

    event = pp.set_of(s, hits(s, E) < expected / 2)
    level, target = -_RATE * expected / 2, -expected / 8
    large = p.have(pp.for_all(s, pp.implies(event(s), tilted(s) >= exp(level))), exp_monotone)
    p.use(markov(draws, event, tilted, exp(level)), limited, large, note="Markov's inequality")
    p.qed(exp_of_sum(level, target), exp_positive(level))
