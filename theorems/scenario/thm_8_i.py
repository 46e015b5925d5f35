"""Some PAC algorithm has a range of infinite VC dimension."""

import pacproof as pp
from pacproof.theorems.scenario import growing_gap_pac
from pacproof.theorems.scenario.definitions import finite_vc, pac
from pacproof.theorems.scenario.growing_gap import A, growing_gap, omits, satisfies
from pacproof.theorems.scenario.growing_gap_range import infinite_vc, shatters_a_block
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import seems_true_on_naturals


def _separates(A: pp.Operand, satisfies: pp.Operand) -> pp.Term:
    return pac(A, satisfies) & ~finite_vc(A, satisfies)


claim = pp.Claim(
    "scenario.thm-8.i",
    statement=pp.exists((A, satisfies), _separates(A, satisfies)),
    source=PAPER.at("Theorem 8 (i)"),
    kind="theorem",
    remarks="The witness is growing gap, whose constraints are naturals and whose decisions are "
    "sets of naturals. The paper's is strictest (scenario.prop-9), which needs Theorem 6.",
)
claim.instances(k=range(1, 6))(shatters_a_block)


@claim.instances(constraints=[4])
def growing_gap_is_such_an_algorithm(constraints: int) -> bool:
    return seems_true_on_naturals(_separates(growing_gap, omits), constraints)


@claim.proof
def by_growing_gap(p: pp.Proof) -> None:
    p.witness(growing_gap, omits)
    p.qed(growing_gap_pac.claim.parts()[1], infinite_vc)
