"""The variance of a bounded function."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, bounded, f, mean, z
from pacproof.theorems.library.means import mean_of

variance = pp.define(
    "variance",
    (P, f),
    mean_of(P, z, (f(z) - mean(P, f)) ** 2),
    domain=bounded(f),
    words="the mean squared distance of f from its mean",
)


@pp.lemma(pp.for_all((P, f), pp.implies(bounded(f), variance(P, f) >= 0)))
def variance_nonnegative(p: pp.Proof) -> None:
    p.unfold(variance)
    p.auto()


@pp.lemma(
    pp.for_all(
        (P, f), pp.implies(bounded(f), variance(P, f) == mean_of(P, z, f(z) ** 2) - mean(P, f) ** 2)
    )
)
def variance_by_moments(p: pp.Proof) -> None:
    p.unfold(variance)
    p.auto()
