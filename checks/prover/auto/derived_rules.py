"""Small steps through the kernel. A general rule is solved once, and then only instantiated."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.formulas import all_of, implies, variable
from pacproof.checks.core.logic.sorts import REAL, Sort
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.prover.algebra import solve_in_outline

# Given a term for each of its parameters, a formula that holds whatever they are.
Schema: TypeAlias = Callable[..., Term]


def real(value: int | Fraction) -> Term:
    return number(value, REAL)


ZERO, ONE = real(0), real(1)


def above(high: Term, low: Term = ZERO, *, strict: bool) -> Term:
    return low < high if strict else low <= high


def closed_over(theorem: Theorem, variables: Sequence[Term]) -> Theorem:
    for each in reversed(variables):
        theorem = rules.generalize(each, theorem)
    return theorem


def at(theorem: Theorem, values: Sequence[Term]) -> Theorem:
    for value in values:
        theorem = rules.specialize(theorem, value)
    return theorem


def given(theorem: Theorem, *facts: Theorem) -> Theorem:
    """The conclusion of an implication whose hypotheses are exactly these facts."""
    if not facts:
        return theorem
    return rules.detach(theorem, rules.conjoin(facts) if facts[1:] else facts[0])


def parameters_of(sorts: Sequence[Sort]) -> list[Term]:
    return [variable(f"u{position}", sort) for position, sort in enumerate(sorts)]


@cache
def _general(formula: Term, sorts: tuple[Sort, ...]) -> Theorem:
    return closed_over(rules.solve(formula, ()), parameters_of(sorts))


def solved_at(formula: Term, values: Sequence[Term]) -> Theorem:
    """A formula that holds whatever its parameters are, at these values of them."""
    return at(_general(formula, tuple(value.sort for value in values)), values)


def by_schema(schema: Schema, values: Sequence[Term], *facts: Theorem) -> Theorem:
    formula = schema(*parameters_of([value.sort for value in values]))
    return given(solved_at(formula, values), *facts)


@cache
def _tautology(formula: Term) -> Theorem:
    return solve_in_outline(formula)


def by_algebra(goal: Term, *facts: Theorem) -> Theorem:
    """One solver call, in which whatever is not arithmetic is an unknown."""
    step = implies(all_of(*(fact.statement for fact in facts)), goal) if facts else goal
    return given(_tautology(step), *facts)


def by_cases(either: Theorem, goal: Term, prove: Callable[[Theorem], Theorem]) -> Theorem:
    """The goal, from a disjunction of two and a proof under each of them."""
    cases = either.statement.args
    both = [rules.discharge(case, prove(rules.assume(case))) for case in cases]
    return by_schema(
        lambda a, b, c: implies(a | b, implies(a, c), implies(b, c), c),
        (*cases, goal),
        either,
        *both,
    )
