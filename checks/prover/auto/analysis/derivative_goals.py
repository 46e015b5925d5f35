"""Proves that a function has a stated derivative."""

from collections.abc import Sequence
from functools import partial

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import unused_variable
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.differentiation import differentiate, restated
from pacproof.checks.prover.auto.analysis.inequalities import by_signs_or_lemmas
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.auto.rulebook import roles


def by_differentiation(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    if goal.op != "call" or goal.data is not roles.has_derivative or goal.args[0].op != "lambda":
        raise Rejected(f"`{goal}` does not give the derivative of a term")
    function, point, claimed = goal.args
    x, prove = (
        unused_variable(function, goal.free),
        partial(by_signs_or_lemmas, facts=facts, search=search),
    )
    derivative = differentiate(search.rulebook, function(x), x, point, prove)
    return restated(derivative, function, x, prove(derivative.statement.args[2] == claimed))
