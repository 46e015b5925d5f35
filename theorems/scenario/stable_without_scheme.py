"""The open cell of Table 1: some stable PAC algorithm has no compression scheme."""

from pacproof import Claim, Proof, exists
from pacproof.theorems.scenario import growing_gap_pac, growing_gap_stable
from pacproof.theorems.scenario.definitions import admits_scheme, pac, stable
from pacproof.theorems.scenario.growing_gap import A, growing_gap, omits, satisfies
from pacproof.theorems.scenario.growing_gap_range import block_decisions, no_scheme
from pacproof.theorems.scenario.paper import PAPER

claim = Claim(
    "scenario.stable-without-scheme",
    statement=exists(
        (A, satisfies), stable(A, satisfies) & pac(A, satisfies) & ~admits_scheme(A, satisfies)
    ),
    source=PAPER.at("Table 1"),
    kind="theorem",
    remarks=[
        "The paper leaves this open. The witness is growing gap, whose constraints are naturals "
        "and whose decisions are sets of naturals. On the constraints up to k² + k it has 2^k "
        "classifiers or more, and a scheme rebuilds at most (k² + k + 1)^d·I.",
        "A later paper of the authors, The internal growth function, is reported to have an "
        "example that implies the answer too. We have not opened it.",
    ],
)


@claim.instances(d=range(2), I=range(1, 3))
def growing_gap_outgrows_the_scheme(d: int, I: int) -> bool:
    return any(len(block_decisions(k)) > (k * k + k + 1) ** d * I for k in range(1, 8))


@claim.proof
def by_growing_gap(p: Proof) -> None:
    p.witness(growing_gap, omits)
    p.qed(growing_gap_stable.claim.parts()[1], growing_gap_pac.claim.parts()[1], no_scheme)
