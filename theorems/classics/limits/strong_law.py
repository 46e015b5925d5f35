"""Averages of pairwise independent, integrable copies almost surely tend to their mean."""

from collections import Counter
from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import SPACE, sequence, table
from pacproof.theorems.library.chance.independence.averages import averages_converge
from pacproof.theorems.library.chance.tactics.routine import qed

claim = pp.Claim(
    "classics.strong-law",
    kind="theorem",
    source=PAPER.at("Limits"),
    statement=averages_converge.statement,
    remarks="No finite space carries such a sequence with a positive variance, so the scope "
    "has a constant one, and fair signs are followed for a while. That endless ones exist is "
    "classics.models-exist.",
).over(**SPACE, X=[sequence(1, then=table(lambda a, b: 1 if abs(a) == 1 else 0))])
claim.well_defined(qed)


@claim.instances(n=[8, 16, 32])
def late_averages_of_fair_signs_stay_small(n: int) -> bool:
    """From time n to 4n, they ever reach 1/2 in size with a chance of at most 2·exp(−n/8)."""
    paths = Counter({0: 1})
    for k in range(1, 4 * n + 1):
        sums = (total for total in range(-k, k + 1) if k < n or 2 * abs(total) < k)
        paths = Counter({total: paths[total - 1] + paths[total + 1] for total in sums})
    return bool(1 - Fraction(paths.total(), 2 ** (4 * n)) <= 2 * pp.reals.exp(Fraction(-n, 8)))


@claim.proof
def by_etemadis_argument(p: pp.Proof) -> None:
    p.qed(averages_converge)
