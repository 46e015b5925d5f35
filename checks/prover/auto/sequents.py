"""Takes a goal and its facts apart, by the steps of logic that lose nothing."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.formulas import unused_variable
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.checks.core.logic.symbols import Symbol, expand
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover import tautologies
from pacproof.checks.prover.schemas import split

Facts: TypeAlias = tuple[Theorem, ...]
# It proves a goal from the facts, or raises `Rejected`.
Tactic: TypeAlias = Callable[[Term, Facts], Theorem]


def introduced(goal: Term, facts: Facts, new: Sequence[Theorem], rest: Tactic) -> Theorem:
    """Fix the goal's variables, assume its hypotheses, and name what the new facts say exists."""
    parts = [part for theorem in new for part in split(theorem)]
    stated = {fact.statement.key for fact in facts}
    for at, fact in enumerate(parts):
        if fact.statement.op == "exists":
            named = unused_variable(fact.statement, _taken(goal, (*facts, *parts)))
            found = rules.assume(open_binder(fact.statement, named))
            inner = introduced(goal, facts, [found, *parts[at + 1 :]], rest)
            return rules.name_witness(fact, named, inner)
        if fact.statement.key not in stated:
            stated.add(fact.statement.key)
            facts = (*facts, fact)
    if goal.op == "forall":
        arbitrary = unused_variable(goal, _taken(goal, facts))
        inner = introduced(open_binder(goal, arbitrary), facts, (), rest)
        return rules.generalize(arbitrary, inner)
    if goal.op == "implies":
        hypothesis, conclusion = goal.args
        inner = introduced(conclusion, facts, [rules.assume(hypothesis)], rest)
        return rules.discharge(hypothesis, inner)
    if goal.op == "not" and goal.args[0].op in ("exists", "forall", "and"):
        absurd = introduced(Term("implies", (goal.args[0], FALSE)), facts, (), rest)
        return rules.detach(tautologies.denial(goal.args[0]), absurd)
    return rest(goal, facts)


def decomposed(goal: Term, facts: Facts, new: Sequence[Theorem], leaf: Tactic) -> Theorem:
    """The same, and prove each conjunct and each direction of an equivalence by itself."""

    def branch(goal: Term, facts: Facts) -> Theorem:
        if goal.op == "and":
            return rules.conjoin(tuple(decomposed(part, facts, (), leaf) for part in goal.args))
        if goal.op == "eq" and goal.args[0].sort is BOOL and goal.height:
            both = tautologies.equivalence(*goal.args)
            return rules.detach(both, branch(both.statement.args[0], facts))
        return leaf(goal, facts)

    return introduced(goal, facts, new, branch)


def unfolded(goal: Term, facts: Facts, symbols: tuple[Symbol, ...], leaf: Tactic) -> Theorem:
    """With these definitions opened in the goal and in the facts."""
    opened = [_opened(fact, symbols) for fact in facts]
    pairs = list(zip(facts, opened, strict=True))
    kept = tuple(old for old, new in pairs if old is new or not old.statement.height)
    inner = decomposed(expand(goal, symbols), kept, opened, leaf)
    return rules.restate(inner, goal, symbols)


@cache
def _opened(fact: Theorem, symbols: tuple[Symbol, ...]) -> Theorem:
    statement = expand(fact.statement, symbols)
    return fact if statement.same(fact.statement) else rules.restate(fact, statement, symbols)


def assumptions(fact: Theorem) -> list[Term]:
    return list(rules.derivation(fact).hypotheses.values())


def _taken(goal: Term, facts: Facts) -> frozenset[str]:
    formulas = (each for fact in facts for each in (fact.statement, *assumptions(fact)))
    return goal.free.union(*(formula.free for formula in formulas))
