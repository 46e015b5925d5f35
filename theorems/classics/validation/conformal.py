"""Conformal prediction: a new score exceeds the calibrated threshold with probability at most α."""

from fractions import Fraction

import pacproof as pp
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
_LEVEL = pp.between(1 / (n + 1), alpha, 1, "[)")
_rank = ceiling((n + 1) * (1 - alpha))
_exceeding = pp.set_of(z, score(z) > kth_smallest(s, score, _rank))

claim = pp.Claim(
    "classics.conformal",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (P, score, n, alpha),
        pp.implies(_LEVEL, mean_of(iid(P, n), s, prob(P, _exceeding)) <= alpha),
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
        (n, alpha), pp.implies(_LEVEL, pp.between(1, _rank, n) & ((n + 1) * (1 - alpha) <= _rank))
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
    bounded.use(bounded_probability(pp.function_of(s, P), pp.function_of(s, _exceeding)))


@claim.proof
def by_leaving_one_out(p: pp.Proof) -> None:
    p.intro()
    rounded = p.use(rank_is_in_range(n, alpha))
    exceeding, threshold = pp.function_of(s, _exceeding), kth_smallest(s, score, _rank)
    outliers, low = (
        pp.set_of(j, exceeding(without(s, j), s[j])),
        pp.set_of(j, score(s[j]) <= threshold),
    )
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == n + 1, count(n + 1, outliers) <= n + 1 - _rank))
    ) as few:
        few.intro()
        few.use(
            count_monotone(n + 1, outliers, pp.set_of(j, ~low(j))),
            kth_smallest_of_fewer(s, score, _rank),
        )
        few.use(kth_smallest_at_most(s, score, _rank, threshold))
        few.qed(hits, count_of_complement(n + 1, low))
    p.algebra(
        p.goal, p.use(few_when_left_out(P, n, exceeding, n + 1 - _rank), few), rounded, n >= 0
    )
