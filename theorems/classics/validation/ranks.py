"""The rank of the conformal threshold, and how few of n + 1 scores can exceed it."""

import pacproof as pp
from pacproof.theorems.classics.bounds import CONFORMAL_RANK
from pacproof.theorems.foundations.probability import s, z
from pacproof.theorems.library.counting import count, count_monotone, count_of_complement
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


@pp.lemma(
    pp.for_all(
        (n, alpha), pp.implies(LEVEL, pp.between(1, RANK, n) & ((n + 1) * (1 - alpha) <= RANK))
    )
)
def rank_is_in_range(p: pp.Proof) -> None:
    p.algebra(pp.between(0, (n + 1) * (1 - alpha), n, "(]"), *p.intro(), n >= 0)
    p.qed(ceiling)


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
