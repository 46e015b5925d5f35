"""Conformal prediction: a new score exceeds the calibrated threshold with probability at most α."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import CONFORMAL_RANK
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.foundations.probability import P, Z, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.boundedness import bounded_probability
from pacproof.theorems.library.counting import count, count_monotone, count_of_complement
from pacproof.theorems.library.leave_one_out import few_when_left_out
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.order_statistics import (
    kth_smallest,
    kth_smallest_at_most,
    kth_smallest_of_fewer,
    score,
)
from pacproof.theorems.library.rounding import ceiling
from pacproof.theorems.library.samples import hits
from pacproof.theorems.library.splicing import without
from pacproof.theorems.library.tuples import j

n, alpha = pp.nat("n"), pp.variable("alpha", pp.REAL)
LEVEL = pp.between(1 / (n + 1), alpha, 1, "[)")
RANK = CONFORMAL_RANK
_exceeding = pp.set_of(z, score(z) > kth_smallest(s, score, RANK))
EXCEEDING = pp.function_of(s, _exceeding)

claim = pp.Claim(
    "classics.conformal",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (P, score, n, alpha),
        pp.implies(LEVEL, mean_of(iid(P, n), s, prob(P, _exceeding)) <= alpha),
    ),
    remarks="The probability is over the n calibration draws and the new one. Scores may tie.",
)
claim.over(
    carriers={Z: range(3)},
    P=[pp.Distribution.uniform(range(3))],
    score=[{0: 0, 1: 1, 2: 2}, {0: 1, 1: 0, 2: 1}],
    n=range(1, 4),
    alpha=[Fraction(1, 4), Fraction(1, 2), Fraction(3, 4)],
)


@pp.lemma(
    pp.for_all(
        (n, alpha), pp.implies(LEVEL, pp.between(1, RANK, n) & ((n + 1) * (1 - alpha) <= RANK))
    )
)
def rank_is_in_range(p: pp.Proof) -> None:
    p.algebra(pp.between(0, (n + 1) * (1 - alpha), n, "(]"), *p.intro(), n >= 0)
    p.qed(ceiling)


@claim.well_defined
def the_threshold_exists(p: pp.Proof) -> None:
    p.intro()
    defined = p.split()[-1]
    defined.intro()
    rounded = defined.use(rank_is_in_range(n, alpha))
    _, ranked, bounded = defined.split()
    ranked.intro()
    ranked.qed(rounded, ranked.have(pp.length(s) == n), only=True)
    bounded.use(bounded_probability(pp.function_of(s, P), EXCEEDING))


_outliers = pp.set_of(j, EXCEEDING(without(s, j), s[j]))


@pp.lemma(
    pp.for_all(
        (score, n, alpha, s),
        pp.implies(LEVEL, pp.length(s) == n + 1, count(n + 1, _outliers) <= n + 1 - RANK),
    )
)
def few_scores_exceed(p: pp.Proof) -> None:
    p.intro()
    p.use(rank_is_in_range(n, alpha))
    threshold = kth_smallest(s, score, RANK)
    low = pp.set_of(j, score(s[j]) <= threshold)
    p.use(
        count_monotone(n + 1, _outliers, pp.set_of(j, ~low(j))),
        kth_smallest_of_fewer(s, score, RANK),
    )
    p.use(kth_smallest_at_most(s, score, RANK, threshold))
    p.qed(hits, count_of_complement(n + 1, low))


@claim.proof
def by_leaving_one_out(p: pp.Proof) -> None:
    p.intro()
    rounded = p.use(rank_is_in_range(n, alpha))
    few = few_scores_exceed(score, n, alpha)
    p.algebra(p.goal, p.use(few_when_left_out(P, n, EXCEEDING, n + 1 - RANK), few), rounded, n >= 0)
