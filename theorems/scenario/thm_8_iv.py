"""An algorithm can be stable and PAC without a strong compression map."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.scenario import mex_pac, mex_stable, prop_15
from pacproof.theorems.scenario.definitions import d, has_strong_compression, pac, stable
from pacproof.theorems.scenario.exclusions import A, avoids, satisfies
from pacproof.theorems.scenario.mex import mex
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import seems_true


def _separates(A: pp.Operand, satisfies: pp.Operand) -> pp.Term:
    return stable(A, satisfies) & pac(A, satisfies) & pp.for_all(d, ~has_strong_compression(A, d))


claim = pp.Claim(
    "scenario.thm-8.iv",
    kind="theorem",
    source=PAPER.at("Theorem 8 (iv)"),
    statement=pp.exists((A, satisfies), _separates(A, satisfies)),
)


@claim.instances(constraints=[2, 3])
def mex_is_such_an_algorithm(constraints: int) -> bool:
    scope = {pp.NAT: range(constraints), pp.REAL: [Fraction(1, 2)]}
    return seems_true(_separates(mex, avoids), scope, largest=constraints - 1, longest=constraints)


@claim.proof
def by_mex(p: pp.Proof) -> None:
    p.witness(mex, avoids)
    p.qed(mex_stable.claim, mex_pac.claim, prop_15.claim)
