"""A decision on a few samples that satisfies all the others has a small risk."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import subsample_bound
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp_of_log, log
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial, binomial_positive
from pacproof.theorems.library.exponential import exp_positive, power_of_exp
from pacproof.theorems.library.held_out import held_out_draws_fit, others_in
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import (
    chance,
    prob_of_complement,
    prob_of_nothing,
    uniform_union_bound,
)
from pacproof.theorems.library.samples import F, sample_prob_monotone
from pacproof.theorems.library.subsamples import (
    obeys_the_union_bound,
    some_selection,
    union_over_subsamples,
)
from pacproof.theorems.library.tuples import is_selection, pick, t
from pacproof.theorems.scenario.definitions import A, N, P, Z, beta, kept, risk, s, satisfies, z
from pacproof.theorems.scenario.small_algorithms import ALGORITHMS, membership

k = pp.nat("k")
DECISION = A(pick(s, kept))


def misleads(risk: pp.Term) -> pp.Term:
    """The decision on the kept samples satisfies the others, and yet its risk exceeds the bound."""
    return pp.all_of(
        pp.length(kept) < N,
        others_in(s, kept, satisfies(DECISION)),
        risk > subsample_bound(pp.length(kept), beta, N),
    )


_misleads = misleads(risk(satisfies, P, DECISION))

claim = pp.Claim(
    "classics.subsample",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (A, satisfies, P, N, beta),
        pp.implies(
            beta > 0, chance(iid(P, N), s, some_selection(N, pp.set_of(kept, _misleads))) <= beta
        ),
    ),
    remarks=(
        "Nothing is asked of the algorithm. The bound holds for all subsamples at once, so one"
        " may be chosen in any way after the data are seen.",
        "It is due to Campi, Garatti and Ramponi (2018).",
        ATTRIBUTION,
    ),
)
claim.over(
    carriers={Z: range(2)},
    A=ALGORITHMS,
    satisfies=[membership],
    P=[pp.Distribution.uniform(range(2))],
    N=range(4),
    beta=[Fraction(9, 10)],
)


@pp.lemma(
    pp.for_all(
        (k, beta, N),
        pp.implies(
            k < N,
            beta > 0,
            (subsample_bound(k, beta, N) < 1)
            & (power(1 - subsample_bound(k, beta, N), N - k) == beta / (N * binomial(N, k))),
        ),
    )
)
def bound_solves_its_equation(p: pp.Proof) -> None:
    given = p.intro()
    share = beta / (N * binomial(N, k))
    rate = log(share) / (N - k)
    p.algebra(
        (share > 0) & ((N - k) * rate == log(share)), *given, k >= 0, p.use(binomial_positive(N, k))
    )
    p.qed(subsample_bound, exp_positive(rate), power_of_exp(N - k, rate), exp_of_log(share))


@pp.lemma(
    pp.for_all(
        (A, satisfies, P, N, beta, kept),
        pp.implies(
            beta > 0,
            pp.length(kept) < N,
            is_selection(kept, N),
            chance(iid(P, N), s, _misleads) <= beta / (N * binomial(N, pp.length(kept))),
        ),
    )
)
def one_subsample_rarely_misleads(p: pp.Proof) -> None:
    p.intro()
    level = subsample_bound(pp.length(kept), beta, N)
    p.use(bound_solves_its_equation(pp.length(kept), beta, N))
    if_risky = pp.function_of(
        t, pp.set_of(z, (risk(satisfies, P, A(t)) > level) & satisfies(A(t), z))
    )
    with p.show(pp.for_all(t, prob(P, if_risky(t)) <= 1 - level)) as small:
        small.intro()
        violated = pp.set_of(z, ~satisfies(A(t), z))
        small.qed(
            risk, prob_of_nothing(P, if_risky(t)), prob_of_complement(P, violated, if_risky(t))
        )
    p.use(held_out_draws_fit(N, P, kept, if_risky, 1 - level), small)
    fits = pp.set_of(s, others_in(s, kept, if_risky(pick(s, kept))))
    p.use(sample_prob_monotone(N, P, pp.set_of(s, _misleads), fits), others_in)


@claim.proof
def by_a_union_over_the_subsamples(p: pp.Proof) -> None:
    p.intro()
    events = pp.function_of(kept, pp.set_of(s, _misleads))
    chances = pp.function_of(F, prob(iid(P, N), F))
    with p.show(obeys_the_union_bound(chances)) as q:
        q.unfold(obeys_the_union_bound)
        q.qed(uniform_union_bound(P=iid(P, N)))
    p.use(
        union_over_subsamples(
            N, chances, pp.set_of(s, some_selection(N, pp.set_of(kept, _misleads))), events, beta
        ),
        some_selection,
        one_subsample_rarely_misleads(A, satisfies, P, N, beta),
    )


claim.well_defined(pp.Proof.qed)
