"""As printed: a minimiser's excess risk is at most √((2 log|F| + log(2/δ))/n)."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.powers import first_powers
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes.definitions import A, F, P, best_risk, delta, failure, n
from pacproof.theorems.notes.finite_class import excess_is_within, search
from pacproof.theorems.notes.histogram_bound import majority_vote_is_erm
from pacproof.theorems.notes.histogram_class import (
    histogram_votes_by_majority,
    number_of_histograms,
)
from pacproof.theorems.notes.histograms import is_partition
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.tied_vote import (
    COIN,
    CONSTANTS,
    DELTA,
    ONE_CELL,
    SIZE,
    SORTS,
    VOTE,
    vote_fails_too_often,
)

printed_bound = sqrt((2 * log(pp.length(F)) + log(2 / delta)) / n)

COIN_WORDS = {
    P: "the distribution",
    "P = {(0, true): 1/6, (0, false): 5/6}": "one input, whose label is true with probability 1/6",
    n: "the number of examples",
    delta: "the probability of failure that is allowed",
}
EXCEEDS = "the probability that the excess risk is above the printed bound"

claim = pp.Claim(
    "notes.finite-class.as-printed",
    source=PAPER.at("Finite class"),
    kind="theorem",
    statement=excess_is_within(printed_bound),
    expect="refuted",
    remarks=(
        "The evaluated witness has two constant classifiers and an odd n. There is no tie, so "
        "every minimiser fails.",
        "The kernel's refutation uses another instance than the evaluated witness: n = 50 and "
        "δ = 10⁻⁶, where a tied vote picks the worse constant.",
    ),
    errata=[
        pp.Erratum(
            kind="mistake",
            grade="false",
            place="With a finite class, theorem",
            printed="With probability $1 - δ$ the excess risk is at most "
            r"$\sqrt{\frac{2 \log|F| + \log(2/δ)}{n}}$.",
            why=r"The factor 2 multiplies $\log|F|$ and not $\log(2/δ)$, so for a small $δ$ the "
            "bound is too small. "
            "Let the label be a biased coin, and choose between the two constant "
            "classifiers. When most of the sample shows the rarer label, the minimiser picks the "
            "worse one. Its excess risk is then above the bound, and that happens more often than "
            "$δ$ allows.",
            words={
                **COIN_WORDS,
                F: "the class",
                "F = ({}, {0})": "the two constant classifiers",
                A: "the learner",
                "A = the first minimiser in ({0}, {})": "it picks the one with fewer mistakes",
                failure(P, n, A, best_risk(P, F) + printed_bound): EXCEEDS,
            },
            repair="The factor 2 belongs to both logarithms: "
            r"$\sqrt{\frac{2(\log|F| + \log(2/δ))}{n}}$. "
            "A bracket was probably lost: the penalized minimiser's bound has it.",
            repaired_by="notes.finite-class",
        )
    ],
)
search(claim)


@claim.refutation(SORTS)
def by_a_tied_vote(p: pp.Proof) -> None:
    printed = p.assume()
    p.have(pp.length(CONSTANTS) == 2, number_of_histograms(1, ONE_CELL), first_powers(2))
    p.use(
        majority_vote_is_erm(VOTE, ONE_CELL, 1, SIZE),
        histogram_votes_by_majority(ONE_CELL, SIZE),
        is_partition,
    )
    p.use(printed(COIN, CONSTANTS, VOTE, SIZE, DELTA))
    p.qed(vote_fails_too_often, note="25 of 50 labels are true with a chance above δ = 10⁻⁶.")
