"""An algorithm can be PAC without a compression scheme."""

import pacproof as pp
from pacproof.theorems.scenario import prop_11, prop_12
from pacproof.theorems.scenario.definitions import admits_scheme, pac
from pacproof.theorems.scenario.exclusions import A, avoids, satisfies
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import seems_true_on_naturals
from pacproof.theorems.scenario.sum import one_plus_sum


def _separates(A: pp.Operand, satisfies: pp.Operand) -> pp.Term:
    return pac(A, satisfies) & ~admits_scheme(A, satisfies)


claim = pp.Claim(
    "scenario.thm-8.ii",
    kind="theorem",
    source=PAPER.at("Theorem 8 (ii)"),
    statement=pp.exists((A, satisfies), _separates(A, satisfies)),
)


@claim.instances(constraints=[4, 5])
def sum_is_such_an_algorithm(constraints: int) -> bool:
    return seems_true_on_naturals(_separates(one_plus_sum, avoids), constraints)


@claim.proof
def by_sum(p: pp.Proof) -> None:
    p.witness(one_plus_sum, avoids)
    p.qed(prop_11.claim, prop_12.claim.parts()[1])
