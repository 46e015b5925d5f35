"""Proves that a function has a stated derivative."""

from collections.abc import Sequence
from functools import partial

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.library import declared
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.differentiation import differentiate, restated
from pacproof.checks.prover.auto.analysis.inequalities import by_signs_or_lemmas
from pacproof.checks.prover.auto.analysis.kit import Calculus
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.facts import unused_variable


def by_differentiation(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    lemmas = declared(Calculus)
    if goal.op != "call" or goal.data is not lemmas.has_derivative or goal.args[0].op != "lambda":
        raise Rejected(f"`{goal}` does not give the derivative of a term")
    function, point, claimed = goal.args
    x, prove = (
        unused_variable(function, goal.free),
        partial(by_signs_or_lemmas, facts=facts, search=search),
    )
    derivative = differentiate(lemmas, function(x), x, point, prove)
    return restated(lemmas, derivative, function, x, prove(derivative.statement.args[2] == claimed))
