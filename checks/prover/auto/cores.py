"""Lets z3 look among many facts, and gives the kernel only the few that it used."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.polynomials import constant
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import Outline
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.pivots import by_simplest_arithmetic
from pacproof.checks.prover.auto.selection import degree_of
from pacproof.checks.prover.auto.solving import Guide
from pacproof.checks.prover.premises import laws_about

_STEPS_TO_PRUNE = 20_000
_MOST_PRUNED = 12
_STEPS_OF_THE_KERNEL = 30_000


def as_hint(theorem: Theorem) -> Hint:
    return Hint(theorem.statement, partial(_itself, theorem))


def _itself(theorem: Theorem) -> Theorem:
    return theorem


def _is_plain_algebra(goal: Term, facts: Sequence[Term], guide: Guide) -> bool:
    """Whether it is not linear and holds of reals alone, where the second solver is surer."""
    outlines = list(map(Outline(), [*facts, ~goal]))
    is_linear = all(degree_of(formula) <= 1 for formula in outlines)
    return not is_linear and guide.solve(outlines, [("qfnra-nlsat", 100_000)]) is False


def is_fragile(theorem: Theorem, guide: Guide) -> bool:
    """Whether its last step multiplies unknowns under quantifiers, as the second solver may not."""
    step = rules.derivation(theorem)
    if step.rule != "solve":
        return False
    goal, premises = step.inputs[0], [premise.statement for premise in step.inputs[1]]
    quantified = (part for part in subterms(goal, *premises) if part.op in ("forall", "exists"))
    if not any(map(_multiplies_unknowns, subterms(*quantified))):
        return False
    return guide.core(goal, premises, _STEPS_OF_THE_KERNEL, **{"arith.nl": False}) is None


def _multiplies_unknowns(term: Term) -> bool:
    return term.op in ("mul", "pow") and all(constant(arg) is None for arg in term.args)


def by_solver(
    goal: Term,
    facts: Sequence[Theorem],
    hints: Sequence[Hint],
    guide: Guide,
    steps: int,
    **options: object,
) -> Theorem:
    given = [*map(as_hint, facts), *hints]
    laws = laws_about([goal, *(hint.formula for hint in given)])
    given += [as_hint(law.theorem) for law in laws]
    given = list({hint.formula.key: hint for hint in given}.values())

    def needed(among: list[Hint], steps: int) -> list[Hint] | None:
        core = guide.core(goal, [hint.formula for hint in among], steps, **options)
        return None if core is None else [among[at] for at in core]

    used = needed(given, steps)
    if used is None:
        raise Rejected("the solver found no proof")
    # A lemma that is not needed would still be cited, and would distract the second solver.
    offered = {hint.formula for hint in hints}
    for hint in [hint for hint in reversed(used) if hint.formula in offered][:_MOST_PRUNED]:
        if any(each is hint for each in used):
            fewer = needed([each for each in used if each is not hint], _STEPS_TO_PRUNE)
            used = used if fewer is None else fewer
    guide.effort.spend(_STEPS_OF_THE_KERNEL)
    if _is_plain_algebra(goal, [hint.formula for hint in used], guide):
        with suppress(Rejected):
            return by_simplest_arithmetic(goal, [hint.derive() for hint in used], guide)
    return rules.solve(goal, tuple(hint.derive() for hint in used))
