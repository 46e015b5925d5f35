"""On bounded functions, a distribution's mean and variance are those of any probability space.

Nothing here uses that it is discrete, so the corollaries that rest on it cover any distribution.
"""

import pacproof as pp
from pacproof.theorems.classics.moments.variance import bounded_square, deviation_moments, variance
from pacproof.theorems.foundations.probability import P, bounded, f, mean, z
from pacproof.theorems.library.chance.definitions.means import (
    expectation,
    is_integrable,
    is_square_integrable,
    variance_of,
)
from pacproof.theorems.library.chance.expectation.linearity import (
    mean_is_expectation,
    mean_of_bounded,
)
from pacproof.theorems.library.chance.expectation.variance import variance_as_mean
from pacproof.theorems.library.laws.definitions import is_mean
from pacproof.theorems.library.laws.discrete import discrete_is_mean

M = mean(P)


@pp.lemma(
    pp.for_all(
        (P, f),
        pp.implies(
            bounded(f), pp.all_of(is_mean(M), is_integrable(M, f), expectation(M, f) == mean(P, f))
        ),
    )
)
def mean_as_expectation(p: pp.Proof) -> None:
    p.intro()
    p.use(discrete_is_mean(P))
    p.use(mean_of_bounded(M, f))
    p.use(mean_is_expectation(M, f, mean(P, f)))


@pp.lemma(
    pp.for_all(
        (P, f),
        pp.implies(bounded(f), is_square_integrable(M, f) & (variance_of(M, f) == variance(P, f))),
    )
)
def variance_as_any(p: pp.Proof) -> None:
    p.intro()
    p.use(deviation_moments(P, f))
    p.use(bounded_square(f))
    for value in (f(z), f(z) ** 2, (f(z) - mean(P, f)) ** 2):
        p.use(mean_as_expectation(P, pp.function_of(z, value)))
    p.have(is_square_integrable(M, f), is_square_integrable)
    p.use(variance_as_mean(M, f))
    p.qed(variance)
