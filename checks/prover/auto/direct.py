"""Proves a goal by real arithmetic, from the instances that the library's rules offer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import opaque_parts
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.hints import Hints, calls_in
from pacproof.checks.prover.auto.pivots import by_simplest_arithmetic
from pacproof.checks.prover.auto.rulebook import Rulebook, roles
from pacproof.checks.prover.auto.selection import Selection
from pacproof.checks.prover.auto.solving import Guide

# Proves what a hint assumes beyond arithmetic, and gives the rest of it, or else None.
Discharge = Callable[[Hint], Hint | None]

_MAX_MIXED_HINTS = 40
# Most of the cost is in putting a hint to the solver.
_STEPS_PER_HINT, _STEPS_TO_FIND_A_HINT = 2_000, 300


def by_hints(
    goal: Term,
    facts: Sequence[Theorem],
    more: Sequence[Hint],
    *,
    rulebook: Rulebook,
    guide: Guide,
    rounds: int,
    discharge: Discharge,
) -> Theorem:
    """`rounds` says how far from the goal's own calls the instances may reach."""
    stated = [fact.statement for fact in facts]
    near = [hint.formula for hint in more if not hint.level]
    hints = Hints(rulebook, [goal, *stated, *near], _logarithms(goal))
    selection = Selection(guide, goal, stated)
    summands = _summands(goal, *stated)
    for level in range(max(rounds, 1)):
        found = hints.round(level) if rounds else []
        if _STEPS_PER_HINT * len(found) > guide.effort.left:
            guide.effort.spend(_STEPS_TO_FIND_A_HINT * len(found))
            break
        guide.effort.spend(_STEPS_PER_HINT * len(found))
        if level and not found:
            continue
        usable = [*(() if level else more), *(hint for hint in found if not _is_termwise(hint))]
        needed = selection.search(usable)
        termwise = _termwise(found, discharge, summands if level else set())
        while needed is None and (hint := next(termwise, None)):
            needed = selection.search([hint])
        if needed is not None:
            for chosen in (selection.pruned(needed), needed):
                with suppress(Rejected):
                    return by_simplest_arithmetic(
                        goal, [*facts, *(hint.derive() for hint in chosen)], guide
                    )
        if level == 0 and (whole := _for_integers(goal, stated, usable, guide)) is not None:
            with suppress(Rejected):
                return rules.solve(goal, (*facts, *(hint.derive() for hint in whole)))
    raise Rejected("the hints do not give the goal")


def _logarithms(goal: Term) -> list[Term]:
    """A comparison of products and powers may be easier between their logarithms."""
    growing = (roles.exp, roles.power, roles.integer_power, roles.real_power)
    if goal.op not in ("le", "lt", "eq") or goal.args[0].sort is not REAL:
        return []
    is_exponential = any(call.data in growing for call in calls_in(goal))
    return [roles.log(side) for side in goal.args if is_exponential]


def _for_integers(
    goal: Term, facts: list[Term], hints: list[Hint], guide: Guide
) -> list[Hint] | None:
    """The hints with which the solver's own reasoning about integers and floors closes the goal."""
    formulas = [*(hint.formula for hint in hints), *facts]
    if len(hints) > _MAX_MIXED_HINTS or any(formula.height for formula in (goal, *formulas)):
        return None
    if not any(part.sort is INT and part.op != "number" for part in subterms(goal, *formulas)):
        return None
    core = guide.core(goal, formulas, 60_000)
    return None if core is None else [hints[at] for at in core if at < len(hints)]


def _termwise(hints: Sequence[Hint], discharge: Discharge, skipped: set[str]) -> Iterator[Hint]:
    """Hints about sums, once what they assume of every term is proved.

    That is costly, so it is not tried again on the shorter sums that later rounds bring in.
    """
    for hint in hints:
        is_new = _is_termwise(hint) and not _summands(hint.formula) <= skipped
        if is_new and (ready := discharge(hint)):
            yield ready


def _summands(*formulas: Term) -> set[str]:
    calls = (call for formula in formulas for call in calls_in(formula))
    return {arg.key for call in calls for arg in call.args if arg.sort.name == "Fun"}


def _is_termwise(hint: Hint) -> bool:
    return any(part.op == "forall" for part in opaque_parts(hint.formula))
