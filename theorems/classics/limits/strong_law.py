"""Averages of pairwise independent copies of an integrable variable tend to its mean."""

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
    remarks="No finite space carries such a sequence with a positive variance, so the instance "
    "here is constant. That others exist is classics.models-exist.",
).over(**SPACE, X=[sequence(1, then=table(lambda a, b: 1 if abs(a) == 1 else 0))])
claim.well_defined(qed)


@claim.proof
def by_etemadis_argument(p: pp.Proof) -> None:
    p.qed(averages_converge)
