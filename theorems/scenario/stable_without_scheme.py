"""Even under stability, PAC does not need a compression scheme, which completes Table 1."""

import pacproof as pp
from pacproof.theorems.scenario import growing_gap_pac, growing_gap_stable
from pacproof.theorems.scenario.definitions import admits_scheme, pac, stable
from pacproof.theorems.scenario.growing_gap import A, growing_gap, omits, satisfies
from pacproof.theorems.scenario.growing_gap_range import block_decisions, no_scheme
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import seems_true_on_naturals


def _separates(A: pp.Operand, satisfies: pp.Operand) -> pp.Term:
    return stable(A, satisfies) & pac(A, satisfies) & ~admits_scheme(A, satisfies)


claim = pp.Claim(
    "scenario.stable-without-scheme",
    statement=pp.exists((A, satisfies), _separates(A, satisfies)),
    source=PAPER.at("Table 1"),
    kind="theorem",
    remarks=[
        "The paper leaves this open. The witness is growing gap, whose constraints are naturals "
        "and whose decisions are sets of naturals. On the constraints up to k² + k it has 2^k "
        "classifiers or more, and a scheme rebuilds at most (k² + k + 1)^d·I.",
        "A later paper of the authors, The internal growth function, is reported to settle "
        "it as well, by another example. We have not opened it.",
    ],
)


@claim.instances(d=range(2), I=range(1, 3))
def growing_gap_outgrows_the_scheme(d: int, I: int) -> bool:
    return any(len(block_decisions(k)) > (k * k + k + 1) ** d * I for k in range(1, 8))


@claim.instances(constraints=[4])
def growing_gap_is_such_an_algorithm(constraints: int) -> bool:
    return seems_true_on_naturals(_separates(growing_gap, omits), constraints)


@claim.proof
def by_growing_gap(p: pp.Proof) -> None:
    p.witness(growing_gap, omits)
    p.qed(growing_gap_stable.claim.parts()[1], growing_gap_pac.claim.parts()[1], no_scheme)
