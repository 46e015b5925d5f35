"""Gives the solver's reasoning about integers the powers that are integers."""

from collections.abc import Sequence

from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.library import declared
from pacproof.checks.logic.polynomials import constant
from pacproof.checks.logic.terms import Term, number
from pacproof.checks.tactics.auto.analysis.kit import Calculus
from pacproof.checks.tactics.auto.hints import Hints, calls_in
from pacproof.checks.tactics.auto.method import Search

_STEPS = 150_000
_STEPS_PER_HINT = 2_000


def _as_integer(term: Term) -> Term | None:
    if term.op == "real":
        return term.args[0]
    if term.op == "number":
        return number(int(term.data)) if term.data.denominator == 1 else None
    parts = [part for arg in term.args if (part := _as_integer(arg)) is not None]
    is_whole = term.op in ("add", "sub", "mul", "neg", "pow") and len(parts) == len(term.args)
    return Term(term.op, tuple(parts), term.data) if is_whole else None


def _is_linear(term: Term) -> bool:
    varying = [constant(arg) is None for arg in term.args] if term.op in ("mul", "div", "pow") else []
    if varying and varying[-1] and (term.op != "mul" or varying[0]):
        return False
    return not term.height and (term.op == "call" or all(map(_is_linear, term.args)))


def by_whole_powers(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    """The solver is exact on linear problems, so it gets only the linear instances of lemmas."""
    plain = [fact for fact in facts if not fact.statement.height]
    formulas, words = [goal, *(fact.statement for fact in plain)], search.toolkit.vocabulary
    powers = {
        call: base
        for formula in formulas
        for call in calls_in(formula)
        if call.data in (words.power, words.integer_power)
        and (base := _as_integer(call.args[0])) is not None
    }
    if not powers or goal.height:
        raise Rejected(f"`{goal}` has no power of an integer")
    law = declared(Calculus).power_of_integer
    known = [*plain, *(law(call.args[1], base, call.args[0]).theorem for call, base in powers.items())]
    hints = Hints(search.toolkit, formulas).round(0)
    search.spend(_STEPS_PER_HINT * len(hints))
    hints = [hint for hint in hints if _is_linear(hint.formula)]
    offered = [*(hint.formula for hint in hints), *(fact.statement for fact in known)]
    if (core := search.guide.core(goal, offered, _STEPS)) is None:
        raise Rejected(f"`{goal}` does not follow by linear arithmetic")
    used = [hints[at].derive() if at < len(hints) else known[at - len(hints)] for at in core]
    return rules.solve(goal, tuple(used))
