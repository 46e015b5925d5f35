"""A pattern of proof that the lemmas about recursive definitions share."""

import pacproof as pp


def by_recursion(p: pp.Proof, *symbols: pp.Symbol) -> None:
    """Induction on the first variable with the others fixed, opening the symbols in each case."""
    base, step = p.induction()
    base.intro()
    base.qed(*symbols)
    step.fix()
    smaller = step.assume()
    fixed = []
    while step.goal.op == "forall":
        fixed.append(step.fix())
    step.qed(smaller(*fixed), *symbols)
