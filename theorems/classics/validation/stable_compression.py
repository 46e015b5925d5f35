"""A stable algorithm with strong compression fails far more rarely than compression alone shows."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import stable_bound
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation.support import (
    UP_TO_LARGEST,
    has_support,
    more_draws_must_fit,
    supported_samples_thin,
)
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial, binomial_positive
from pacproof.theorems.library.powers import power_monotone
from pacproof.theorems.library.probability import prob_in_range
from pacproof.theorems.library.samples import sample_prob_monotone
from pacproof.theorems.library.tuples import entry_occurs, is_selection, pick, pick_entries
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    consistent,
    d,
    epsilon,
    failure,
    has_strong_compression,
    kept,
    m,
    risk,
    s,
    satisfies,
    stable,
)
from pacproof.theorems.scenario.small_algorithms import membership

HYPOTHESES = (
    consistent(A, satisfies),
    stable(A, satisfies),
    has_strong_compression(A, d),
    d >= 1,
    pp.between(d, m, N),
    epsilon <= 1,
)

claim = pp.Claim(
    "classics.stable-compression",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (A, satisfies, d, P, epsilon, N, m),
        pp.implies(
            *HYPOTHESES,
            failure(A, satisfies, P, epsilon, N) <= stable_bound(d, m, epsilon, N),
        ),
    ),
    remarks="At m = d this is the bound for a compression scheme. The best m is near d/ε, which"
    " `pacproof bound stable` takes.",
)
claim.over(
    carriers={Z: range(2)},
    A=[UP_TO_LARGEST],
    satisfies=[membership],
    d=[1],
    P=[pp.Distribution({0: Fraction(1, 4), 1: Fraction(3, 4)})],
    epsilon=[Fraction(7, 10)],
    N=[2, 4],
    m=[1, 2],
)


@pp.lemma(
    pp.for_all(
        (A, d, s), pp.implies(has_strong_compression(A, d), pp.length(s) >= d, has_support(A, s, d))
    )
)
def compression_is_a_support(p: pp.Proof) -> None:
    compresses, _ = p.intro()
    _, found = p.obtain("kept", compresses.unfolded(has_strong_compression)(s))
    p.unfold(has_support)
    p.witness(pick(s, kept))
    p.qed(found.unfolded(is_selection), pick_entries(s, kept), entry_occurs(s))


@claim.proof
def by_the_draws_that_must_fit(p: pp.Proof) -> None:
    p.intro()
    risky = pp.set_of(s, risk(satisfies, P, A(s)) > epsilon)
    supported = pp.set_of(s, risky(s) & has_support(A, s, d))
    p.use(supported_samples_thin(A, satisfies, P, supported, d, epsilon))
    facts = (
        more_draws_must_fit(N - m, m, P, supported, d, epsilon),
        prob_in_range(iid(P, m), supported),
        binomial_positive(m, d),
        binomial_positive(N, d),
        power_monotone(N - m, 0, 1 - epsilon),
    )
    whole = m + (N - m)
    p.algebra(
        p.goal,
        *map(p.use, facts),
        p.use(sample_prob_monotone(N, P, risky, supported), compression_is_a_support(A, d)),
        p.have(
            (prob(iid(P, whole), supported) == prob(iid(P, N), supported))
            & (binomial(whole, d) == binomial(N, d)),
            only=True,
        ),
        pp.opening(failure(A, satisfies, P, epsilon, N)),
        pp.opening(stable_bound(d, m, epsilon, N)),
    )
