"""A pattern of proof that the lemmas about recursive definitions share."""

from pacproof import Proof, Symbol


def by_recursion(p: Proof, *symbols: Symbol) -> None:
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
