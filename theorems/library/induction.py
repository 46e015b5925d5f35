"""A pattern of proof that the lemmas about recursive definitions share."""

import pacproof as pp
from pacproof.checks.prover.proof import Reason


def by_recursion(p: pp.Proof, *symbols: Reason) -> None:
    """Induction on the first variable alone. Each case cites the symbols, and any lemmas."""
    base, step = p.induction()
    base.intro()
    base.qed(*symbols)
    step.fix()
    smaller = step.assume()
    fixed = []
    while step.goal.op == "forall":
        fixed.append(step.fix())
    step.qed(smaller(*fixed), *symbols)
