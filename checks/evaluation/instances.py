"""Evaluates a statement on every instance of a scope."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pacproof.checks.errors import InputError, Undecided, Undefined
from pacproof.checks.evaluation.evaluator import Evaluator, Stack
from pacproof.checks.evaluation.scopes import MOST_INSTANCES, Scope
from pacproof.checks.evaluation.truth import SEEMS_TRUE, UNDECIDED, rank
from pacproof.checks.evaluation.values import show
from pacproof.checks.exact.reals import Number, divide
from pacproof.checks.logic.sorts import REAL
from pacproof.checks.logic.terms import Term
from pacproof.checks.logic.typesetting import TEXT

# Which conjunct was taken at each fork on the way to a conclusion.
Path = tuple[int, ...]


def forks(formula: Term) -> bool:
    """Whether a conjunction joins statements that have variables or hypotheses of their own."""
    return formula.op == "and" and any(
        part.op in ("forall", "implies") or forks(part) for part in formula.args
    )


def _leading_binders(formula: Term) -> Iterator[Term]:
    if formula.op == "forall":
        yield formula
    if forks(formula):
        for part in formula.args:
            yield from _leading_binders(part)
    elif formula.op in ("forall", "implies"):
        yield from _leading_binders(formula.args[-1])


def leading_names(formula: Term) -> list[str]:
    """The variables that a scope can give values to."""
    return list(dict.fromkeys(binder.hint for binder in _leading_binders(formula)))


class Closest(NamedTuple):
    ratio: Number
    value: Number
    bound: Number
    instance: dict[str, str]


@dataclass
class Survey:
    """`instances` counts those at which the hypotheses hold and the conclusion was evaluated."""

    description: str = ""
    instances: int = 0
    witness: dict[str, str] | None = None
    violation: str | None = None
    undecided: str | None = None
    # The conclusions that some instance reached with hypotheses that certainly hold.
    reached: set[Path] = field(default_factory=set)
    closest: Closest | None = None


def survey(statement: Term, scope: Scope, *, measure: bool = False) -> Survey:
    """Stops at the first counterexample. With `measure`, finds where a bound is tightest."""
    names = leading_names(statement)
    for name in scope.choices:
        if name not in names:
            raise InputError(f"the scope names {name}, but the statement's variables are {names}")
    scope.require_feasible()
    walk = _Walk(scope, measure)
    for binder in _leading_binders(statement):
        if binder.hint in scope.choices:
            walk.evaluator.universe.unlisted |= binder.data.variables - scope.carriers.keys()
    walk.visit(statement, (), (), (), is_certain=True)
    walk.found.description = scope.describe(walk.evaluator.universe)
    return walk.found


class _Walk:
    def __init__(self, scope: Scope, measure: bool) -> None:
        self.scope = scope
        self.measure = measure
        self.evaluator = Evaluator(scope.universe())
        self.found = Survey()
        self.visited = 0
        # The values as the scope gave them, for the choices that depend on them.
        self.given: dict[str, Any] = {}

    def visit(
        self, formula: Term, stack: Stack, names: tuple[str, ...], path: Path, *, is_certain: bool
    ) -> None:
        try:
            for part in self.parts(formula, stack, names, path, is_certain):
                self.visit(*part[:-1], is_certain=part[-1])
                if self.found.witness is not None:
                    return
        except Undefined as error:
            self.fail(f"the statement is undefined here: {error}", stack, names, is_certain)
        except Undecided as error:
            self.give_up(str(error), stack, names)

    def parts(
        self, formula: Term, stack: Stack, names: tuple[str, ...], path: Path, is_certain: bool
    ) -> Iterator[tuple[Term, Stack, tuple[str, ...], Path, bool]]:
        if formula.op == "forall":
            inner = (*names, _distinct(formula.hint, names))
            for value in self.values(formula, stack):
                yield formula.args[0], (*stack, value), inner, path, is_certain
        elif formula.op == "implies":
            truth = self.evaluator.truth(formula.args[0], stack)
            if truth is UNDECIDED:
                raise Undecided(self.evaluator.obstacle)
            if rank(truth) >= rank(SEEMS_TRUE):
                yield formula.args[1], stack, names, path, is_certain and truth is True
        elif forks(formula):
            for position, part in enumerate(formula.args):
                yield part, stack, names, (*path, position), is_certain
        else:
            self.conclude(formula, stack, names, path, is_certain)

    def values(self, binder: Term, stack: Stack) -> Iterator[Any]:
        is_listed = binder.hint in self.scope.choices
        if is_listed:
            choices = self.scope.values(binder.hint, self.given)
        else:
            choices = self.evaluator.candidates(binder, stack).values
        for value in choices:
            self.visited += 1
            if self.visited > MOST_INSTANCES:
                raise InputError(f"the scope has more than {MOST_INSTANCES} instances; narrow it")
            self.given[binder.hint] = value
            try:
                checked = self.evaluator.universe.admit(binder.data, value) if is_listed else value
            except InputError as error:
                raise InputError(f"in the scope of {binder.hint}: {error}") from None
            yield checked

    def conclude(
        self, formula: Term, stack: Stack, names: tuple[str, ...], path: Path, is_certain: bool
    ) -> None:
        if is_certain:
            self.found.reached.add(path)
        self.evaluator.obstacle = ""
        truth = self.evaluator.truth(formula, stack)
        if truth is False:
            self.fail(self.explain(formula, stack), stack, names, is_certain)
        elif rank(truth) < rank(SEEMS_TRUE):
            raise Undecided(self.evaluator.obstacle or "the scope holds nothing that confirms it")
        else:
            self.found.instances += 1
            if self.measure and formula.op in ("le", "lt") and formula.args[0].sort is REAL:
                self.compare(formula, stack, names)

    def explain(self, formula: Term, stack: Stack) -> str:
        if formula.op not in ("le", "lt", "eq") or formula.args[0].sort.args:
            return "the conclusion is false"
        left, right = (show(self.evaluator.value(side, stack)) for side in formula.args)
        sign = TEXT.signs[formula.op]
        return f"the conclusion would say {left}{sign}{right}"

    def compare(self, formula: Term, stack: Stack, names: tuple[str, ...]) -> None:
        value, bound = (self.evaluator.value(side, stack) for side in formula.args)
        best = self.found.closest
        try:
            if value > 0 and (best is None or divide(value, bound) > best.ratio):
                self.found.closest = Closest(
                    divide(value, bound), value, bound, _named(stack, names)
                )
        except Undecided:
            return  # A tie: the earlier instance is as close.

    def fail(self, why: str, stack: Stack, names: tuple[str, ...], is_certain: bool) -> None:
        if is_certain:
            self.found.instances += 1
            self.found.witness, self.found.violation = _named(stack, names), why
        else:
            self.give_up(f"{why}, but the hypotheses were not confirmed", stack, names)

    def give_up(self, why: str, stack: Stack, names: tuple[str, ...]) -> None:
        place = ", ".join(f"{name} = {value}" for name, value in _named(stack, names).items())
        self.found.undecided = self.found.undecided or (f"at {place}: {why}" if place else why)


def _distinct(name: str, taken: tuple[str, ...]) -> str:
    return _distinct(name + "'", taken) if name in taken else name


def _named(stack: Stack, names: tuple[str, ...]) -> dict[str, str]:
    return dict(zip(names, map(show, stack), strict=True))
