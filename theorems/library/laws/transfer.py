"""A bound that holds for every discrete distribution holds for every law."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.laws.definitions import (
    SAMPLE,
    M,
    Sigma,
    V,
    is_event,
    is_law,
    is_measurable,
    iterated,
    jointly_measurable,
    measure,
    n,
)
from pacproof.theorems.library.probability import chance
from pacproof.theorems.library.tuples import s

threshold = pp.variable("threshold", pp.function_sort(SAMPLE, pp.REAL))
beta = pp.variable("beta", pp.REAL)


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, threshold, beta),
        pp.implies(
            is_law(Sigma, M),
            jointly_measurable(Sigma, n, V),
            is_measurable(is_event(Sigma, n), threshold),
            pp.for_all(P, chance(iid(P, n), s, prob(P, V(s)) > threshold(s)) <= beta),
            measure(iterated(M, n), pp.set_of(s, measure(M, V(s)) > threshold(s))) <= beta,
        ),
    )
)
def transfer(p: pp.Proof) -> None:
    """V(s) is the set that the decision on s violates."""
    p.gap()
