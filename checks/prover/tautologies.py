"""The laws of logic by which a goal is taken apart."""

from functools import cache

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.formulas import for_all, implies, variables
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.terms import FALSE, Term

_a, _b = variables("a b", BOOL)


def denial(denied: Term) -> Theorem:
    return _at(for_all(_a, implies(implies(_a, FALSE), ~_a)), denied)


def absurdity(goal: Term) -> Theorem:
    return _at(for_all(_a, implies(implies(~_a, FALSE), _a)), goal)


def equivalence(left: Term, right: Term) -> Theorem:
    both = implies(_a, _b) & implies(_b, _a)
    return _at(for_all((_a, _b), implies(both, _a == _b)), left, right)


def _at(general: Term, *values: Term) -> Theorem:
    theorem = _solved(general)
    for value in values:
        theorem = rules.specialize(theorem, value)
    return theorem


@cache
def _solved(formula: Term) -> Theorem:
    return rules.solve(formula, ())
