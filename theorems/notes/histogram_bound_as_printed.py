"""As printed: on m cells, a histogram's excess risk is at most √((2m log 2 + log(2/δ))/n)."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes.definitions import A, P, best_risk, delta, failure, n
from pacproof.theorems.notes.finite_class_as_printed import COIN_WORDS, EXCEEDS
from pacproof.theorems.notes.histogram_bound import excess_is_within, search
from pacproof.theorems.notes.histogram_class import histogram_votes_by_majority
from pacproof.theorems.notes.histograms import cell, histograms, is_partition, m
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.tied_vote import (
    COIN,
    DELTA,
    ONE_CELL,
    SIZE,
    SORTS,
    VOTE,
    vote_fails_too_often,
)

printed_bound = sqrt((2 * m * log(2) + log(2 / delta)) / n)

claim = pp.Claim(
    "notes.histogram-bound.as-printed",
    source=PAPER.at("Histogram bound"),
    kind="corollary",
    statement=excess_is_within(printed_bound),
    expect="refuted",
    remarks=(
        "The evaluated witness has one cell and an odd n. There is no tie, so every majority "
        "vote fails.",
        "The kernel's refutation uses another instance than the evaluated witness: n = 50 and "
        "δ = 10⁻⁶, where a tied vote picks the worse constant.",
    ),
    errata=[
        pp.Erratum(
            kind="mistake",
            grade="false",
            place="Application to histograms, the bound",
            printed=r"The excess risk is at most $\sqrt{\frac{2m \log 2 + \log(2/δ)}{n}}$. We read "
            "this with probability $1 - δ$, as in the theorem that it applies.",
            why="It is the finite-class bound's lost bracket, carried over. On one cell the "
            "histograms are the two constant classifiers, so the same biased coin breaks it.",
            words={
                **COIN_WORDS,
                cell: "the partition",
                "cell = {0 ↦ 0}": "one cell, which holds the input",
                m: "the number of cells",
                A: "the learner",
                "A = the majority vote, with ties true in the cells {0}": "the majority vote",
                failure(P, n, A, best_risk(P, histograms(cell, m)) + printed_bound): EXCEEDS,
            },
            repair="The factor 2 belongs to both terms: "
            r"$\sqrt{\frac{2(m \log 2 + \log(2/δ))}{n}}$.",
            repaired_by="notes.histogram-bound",
        )
    ],
)
search(claim)


@claim.refutation(SORTS)
def by_a_tied_vote(p: pp.Proof) -> None:
    printed = p.assume()
    p.use(
        printed(COIN, ONE_CELL, 1, VOTE, SIZE, DELTA),
        histogram_votes_by_majority(ONE_CELL, SIZE),
        is_partition,
    )
    p.qed(vote_fails_too_often, note="25 of 50 labels are true with a chance above δ = 10⁻⁶.")
