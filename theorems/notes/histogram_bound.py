"""On m cells, a histogram's excess risk is at most √(2(m log 2 + log(2/δ))/n)."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import log_of_power
from pacproof.theorems.library.powers import power_positive
from pacproof.theorems.notes import finite_class, histogram_erm
from pacproof.theorems.notes.bounds import finite_class_bound, histogram_bound
from pacproof.theorems.notes.definitions import A, P, best_risk, delta, failure, is_erm, n, s
from pacproof.theorems.notes.histogram_class import number_of_histograms
from pacproof.theorems.notes.histograms import cell, histograms, is_partition, m, votes_by_majority
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.scopes import (
    COINS,
    NOISY,
    ONE_INPUT,
    SEARCHED_DELTAS,
    SEARCHED_SIZES,
    TWO_INPUTS,
    WORST_HISTOGRAM,
)

_every_histogram = histograms(cell, m)


def excess_is_within(bound: pp.Term) -> pp.Term:
    """With probability at least 1 − δ, a majority vote's excess risk is at most the bound."""
    return pp.for_all(
        (P, cell, m, A, n, delta),
        pp.implies(
            n >= 1,
            pp.between(0, delta, 1, "(]"),
            is_partition(cell, m),
            votes_by_majority(A, cell, n),
            failure(P, n, A, best_risk(P, _every_histogram) + bound) <= delta,
        ),
    )


def search(claim: pp.Claim) -> None:
    claim.over(
        carriers=ONE_INPUT,
        P=COINS,
        cell=[{0: 0}],
        m=[1],
        A=WORST_HISTOGRAM,
        n=SEARCHED_SIZES,
        delta=SEARCHED_DELTAS,
    )


claim = pp.Claim(
    "notes.histogram-bound",
    source=PAPER.at("Histogram bound, repaired"),
    kind="corollary",
    statement=excess_is_within(histogram_bound(m, delta, n)),
)
search(claim)
claim.over(
    carriers=TWO_INPUTS, P=NOISY, cell=[{0: 0, 1: 1}], m=[2], A=WORST_HISTOGRAM, n=[6], delta=[1]
)


@pp.lemma(
    pp.for_all(
        (A, cell, m, n),
        pp.implies(
            n >= 1,
            is_partition(cell, m),
            votes_by_majority(A, cell, n),
            is_erm(A, _every_histogram, n),
        ),
    )
)
def majority_vote_is_erm(p: pp.Proof) -> None:
    *_, learner = p.intro()
    p.unfold(is_erm)
    p.intro()
    p.use(histogram_erm.claim(cell, m, s, A(s)), learner.unfolded(votes_by_majority)(s))


@claim.proof
def a_finite_class_of_histograms(p: pp.Proof) -> None:
    p.intro()
    size = pp.length(_every_histogram)
    p.use(majority_vote_is_erm(A, cell, m, n))
    p.use(number_of_histograms(m, cell))
    p.use(finite_class.claim(P, _every_histogram, A, n, delta), power_positive(m, 2))
    logarithm = p.have(
        log(size) == m * log(2), log_of_power(m, 2), note="There are 2^m histograms."
    )
    p.have(
        finite_class_bound(size, delta, n) == histogram_bound(m, delta, n),
        logarithm,
        finite_class_bound,
        histogram_bound,
        only=True,
    )
