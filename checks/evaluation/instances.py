"""Evaluates a statement on every instance of a scope."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact.reals import Number, Real, divide
from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.layout import leaf, written
from pacproof.checks.core.logic.names import variable_names
from pacproof.checks.core.logic.sorts import REAL, Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.core.logic.typesetting import built
from pacproof.checks.core.processes.progress import note_progress
from pacproof.checks.evaluation.arithmetic import EXACT, Arithmetic
from pacproof.checks.evaluation.calls import Audit
from pacproof.checks.evaluation.evaluator import MOST_STEPS, Evaluator, Stack
from pacproof.checks.evaluation.recurrences import continued_by
from pacproof.checks.evaluation.scopes import MOST_INSTANCES, Scope
from pacproof.checks.evaluation.spaces import is_normal
from pacproof.checks.evaluation.truth import SEEMS_FALSE, SEEMS_TRUE, UNDECIDED, Truth, rank
from pacproof.checks.evaluation.values import spelled
from pacproof.checks.evaluation.witnesses import (
    chance_of_failure,
    failed_comparisons,
    failing_part,
    in_own_names,
    named_sides,
    replay,
    sides_of,
    told_apart,
    with_tables,
)

if TYPE_CHECKING:
    from pacproof.checks.evaluation.accounts import Account

# Which conjunct was taken at each fork on the way to a conclusion.
Path = tuple[int, ...]

UNDEFINED = "the statement is undefined here"
_APPROXIMATE = re.compile(r"≈ ([-\d.]+)")
_MOST_QUESTIONS = 4
_STEPS_OF_A_QUESTION = 10_000


def forks(formula: Term) -> bool:
    """Whether a conjunction joins statements that have variables or hypotheses of their own."""
    return formula.op == "and" and any(
        part.op in ("forall", "implies") or forks(part) for part in formula.args
    )


def _leading_binders(formula: Term, outer: tuple[str, ...] = ()) -> Iterator[tuple[str, Term]]:
    if formula.op == "forall":
        outer = (*outer, distinct_name(formula.hint, outer))
        yield outer[-1], formula
    if forks(formula):
        for part in formula.args:
            yield from _leading_binders(part, outer)
    elif formula.op in ("forall", "implies"):
        yield from _leading_binders(formula.args[-1], outer)


def leading_names(formula: Term) -> list[str]:
    """The variables that a scope can give values to. One that shadows another gets a prime."""
    return list(dict.fromkeys(name for name, _ in _leading_binders(formula)))


class Closest(NamedTuple):
    ratio: Number
    value: Number
    bound: Number
    instance: dict[str, str]
    values: dict[str, Any]

    def or_closer(self, earlier: Closest | None) -> Closest:
        """A bound of 1 or more on a probability says nothing, so any other instance beats it."""
        if earlier is None:
            return self
        try:
            mine, theirs = (each.bound < 1 or each.value > 1 for each in (self, earlier))
            is_closer = _exceeds(self.ratio, earlier.ratio) if mine == theirs else mine
            return self if is_closer else earlier
        except Undecided:
            return earlier  # A tie.


def _exceeds(ratio: Number, other: Number) -> bool:
    """To tell the partial sums of a fast series apart would take thousands of digits."""
    gap = ratio - other
    return bool((gap.ball() if type(gap) is Real else gap) > 0)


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
    # Whether one was first reached with a normal variable, which no finite space carries.
    presumes_normals: bool = False
    # Those at which some instance was counted.
    counted: set[Path] = field(default_factory=set)
    closest: Closest | None = None
    # Of the witness: its exact values, each side of the failed comparison, and a line to replay it.
    values: dict[str, Any] = field(default_factory=dict)
    sides: tuple[tuple[str, str], ...] = ()
    replay: str | None = None
    account: Account | None = None
    # Whether `undecided` is about an instance that may well be a counterexample.
    is_suspect: bool = False
    steps: int = 0
    # The carriers and cut-offs that mattered, which the description ends with.
    remarks: tuple[str, ...] = ()

    def take_in(self, other: Survey) -> None:
        """Add a point of a search. One that is merely too hard to evaluate is left out."""
        if other.is_suspect or not other.undecided:
            self.instances += other.instances
            self.counted |= other.counted
            self.undecided = self.undecided or other.undecided
        self.presumes_normals |= other.presumes_normals and not other.reached <= self.reached
        self.reached |= other.reached
        self.closest = other.closest.or_closer(self.closest) if other.closest else self.closest


def survey(
    statement: Term,
    scope: Scope,
    *,
    measure: bool = False,
    arithmetic: Arithmetic = EXACT,
    most: int = MOST_STEPS,
    wants_example: bool = True,
    is_defined: bool = False,
    is_a_rehearsal: bool = False,
) -> Survey:
    """Stops at the first counterexample. With `measure`, finds where a bound is tightest.

    `most` limits the instances, and the steps of each. Without `wants_example`, the solver is
    asked about the hypotheses only where the conclusion fails. If the statement `is_defined`, as
    the kernel has derived, no time goes into looking for a part of it that is not. A rehearsal
    only says whether a point is worth confirming: it compares no reading with its definition.
    """
    names = leading_names(statement)
    for name in scope.choices:
        if name not in names:
            raise InputError(f"the scope names {name}, but the statement's variables are {names}")
    scope.require_feasible()
    walk = _Walk(statement, scope, measure, Evaluator(scope.universe(), arithmetic, most))
    walk.wants_example, walk.evaluator.is_defined = wants_example, is_defined
    if is_a_rehearsal:
        walk.evaluator.audit = None
    for name, binder in _leading_binders(statement):
        if name in scope.choices:
            walk.sorts[name].add(binder.data)
            walk.evaluator.universe.unlisted |= binder.data.variables - scope.carriers.keys()
    walk.visit(statement, _Instance())
    whole = "every value that the hypotheses allow" if names else "one instance"
    walk.found.description = scope.describe(walk.evaluator.universe, otherwise=whole)
    walk.found.remarks = tuple(walk.evaluator.universe.remarks)
    walk.found.steps = walk.visited + walk.evaluator.spent
    return walk.found


class _Instance(NamedTuple):
    """The values chosen so far, and the least truth among the hypotheses on the way."""

    stack: Stack = ()
    names: tuple[str, ...] = ()
    path: Path = ()
    hypotheses: Truth = True
    # Each of those hypotheses, with the values that it saw.
    assumed: tuple[tuple[Term, Stack], ...] = ()
    # Whether the solver has shown the hypotheses, which evaluation only found to seem true.
    is_settled: bool = False

    def values(self) -> dict[str, Any]:
        return dict(zip(self.names, self.stack, strict=True))


class _Walk:
    def __init__(self, statement: Term, scope: Scope, measure: bool, evaluator: Evaluator) -> None:
        self.statement = statement
        self.scope = scope
        self.measure = measure
        self.evaluator = evaluator
        self.found = Survey()
        self.visited = self.questions = 0
        self.wants_example = True
        # If not, it is one point of a search, which reports its own progress.
        self.is_whole = evaluator.work.most_steps == MOST_STEPS
        # The values as the scope gave them, for the choices that depend on them.
        self.given: dict[str, Any] = {}
        # Variables of several sorts may share a name. Each takes the values that fit it.
        self.sorts: defaultdict[str, set[Sort]] = defaultdict(set)

    def visit(self, formula: Term, at: _Instance) -> None:
        try:
            for part, inner in self.parts(formula, at):
                self.visit(part, inner)
                if self.found.witness is not None:
                    return
        except Undefined as error:
            self.fail(
                f"{UNDEFINED}: {error}", formula.args[0] if formula.op == "implies" else formula, at
            )
        except Undecided as error:
            self.give_up(str(error), at)

    def parts(self, formula: Term, at: _Instance) -> Iterator[tuple[Term, _Instance]]:
        stack, names, path, hypotheses, assumed, _ = at
        if formula.op == "forall":
            names = (*names, distinct_name(formula.hint, names))
            for value in self.values(formula, names[-1], stack):
                yield formula.args[0], _Instance((*stack, value), names, path, hypotheses, assumed)
        elif formula.op == "implies":
            stack = continued_by(formula.args[0], stack, self.evaluator)
            truth = self.evaluator.truth(formula.args[0], stack)
            if truth is UNDECIDED:
                raise Undecided(self.evaluator.obstacle)
            if truth is not False:
                truth, assumed = (
                    min(hypotheses, truth, key=rank),
                    (*assumed, (formula.args[0], stack)),
                )
                yield formula.args[1], _Instance(stack, names, path, truth, assumed)
        elif forks(formula):
            for position, part in enumerate(formula.args):
                yield part, at._replace(path=(*path, position))
        else:
            self.conclude(formula, at)

    def values(self, binder: Term, name: str, stack: Stack) -> Iterator[Any]:
        if is_listed := name in self.scope.choices:
            choices = self.scope.values(name, self.given)
        else:
            choices = self.evaluator.candidates(binder, stack).values
        for value in choices:
            self.visited += 1
            if self.visited > (most := min(MOST_INSTANCES, self.evaluator.work.most_steps)):
                raise InputError(f"the scope has more than {most} instances; narrow it")
            self.given[name] = value
            try:
                checked = self.evaluator.universe.admit(binder.data, value) if is_listed else value
            except InputError as error:
                if any(self.fits(sort, value) for sort in self.sorts[name] - {binder.data}):
                    continue
                raise InputError(f"in the scope of {name}: {error}") from None
            yield checked

    def fits(self, sort: Sort, value: Any) -> bool:
        with suppress(InputError):
            self.evaluator.universe.admit(sort, value)
            return True
        return False

    def conclude(self, formula: Term, at: _Instance) -> None:
        if at.hypotheses is SEEMS_TRUE and self.wants_example and at.path not in self.found.reached:
            at = self.settled(at)
        if at.hypotheses is True and at.path not in self.found.reached:
            self.found.reached.add(at.path)
            self.found.presumes_normals |= any(map(is_normal, at.stack))
        if self.is_whole:
            note_progress(lambda: f"{self.found.instances:,} instances")
        self.evaluator.obstacle, self.evaluator.universe.has_guessed = "", False
        self.evaluator.work.has_unspecified = False
        truth = self.evaluator.truth(formula, at.stack)
        if truth is SEEMS_FALSE and self.are_certain([(~formula, at.stack)]):
            self.fail("the conclusion is false", formula, at, leaning=truth)
        elif truth is False and self.evaluator.audit is None:
            self.fail("the conclusion is false", formula, at)
        elif truth is False:
            self.fail_inside(formula, at)
        elif rank(truth) < rank(SEEMS_TRUE):
            self.found.is_suspect |= truth is SEEMS_FALSE or self.evaluator.work.has_unspecified
            raise Undecided(self.evaluator.obstacle or "the scope holds nothing that confirms it")
        elif rank(at.hypotheses) >= rank(SEEMS_TRUE):
            self.found.instances += 1
            self.found.counted.add(at.path)
            if truth is not True and self.evaluator.universe.has_guessed:
                self.found.is_suspect = True
                self.give_up("no finite scope can bear out a conclusion about all sizes", at)
            for part in formula.args if formula.op == "and" else [formula]:
                if self.measure and part.op in ("le", "lt") and part.args[0].sort is REAL:
                    self.compare(part, at)

    def fail_inside(self, formula: Term, at: _Instance) -> None:
        """With the values at which a quantifier in the conclusion fails, and both sides there."""
        part, stack, names = formula, at.stack, at.names
        with suppress(Undecided):
            part, stack, inner = failing_part(formula, at.stack, self.evaluator)
            for name in inner:
                names = (*names, distinct_name(name, names))
        comparisons = failed_comparisons(part, stack, self.evaluator) or []
        own = len(at.names)
        values = zip(variable_names(names)[own:], map(spelled, stack[own:]), strict=True)
        sides = (*values, *named_sides(comparisons, names, stack, self.evaluator, self.written))
        why = self.explain(comparisons, stack)
        if why_not := part.op == "call" and getattr(part.data.reading.run, "why_not", None):
            why = why_not(*(self.evaluator.value(arg, stack) for arg in part.args)) or why
        self.fail(why, formula, at)
        if self.found.witness is not None:
            self.found.sides = sides

    def written(self, side: Term) -> str:
        from pacproof.checks.evaluation.accounts import in_notation, is_from_a_paper

        return in_notation(side, self.statement) if is_from_a_paper(self.statement) else str(side)

    def told(self, at: _Instance) -> Account | None:
        from pacproof.checks.evaluation.accounts import account_of, is_from_a_paper

        if not is_from_a_paper(self.statement):
            return None
        return account_of(self.statement, at.values(), self.evaluator.universe.carriers)

    def named(self, at: _Instance) -> dict[str, str]:
        return in_own_names(at.values(), self.evaluator.universe.carriers)

    def settled(self, at: _Instance) -> _Instance:
        if at.hypotheses is True:
            return at
        parts = ((part, stack) for whole, stack in at.assumed for part in conjuncts(whole))
        if not self.are_certain([each for each in parts if not self.holds(*each)]):
            return at
        return at._replace(hypotheses=True, is_settled=True)

    def holds(self, formula: Term, stack: Stack) -> bool:
        with suppress(Undefined):
            return self.evaluator.truth(formula, stack) is True
        return False

    def are_certain(self, formulas: Sequence[tuple[Term, Stack]]) -> bool:
        """Whether the solver shows what no list of values can. A walk asks it only so often."""
        from pacproof.checks.evaluation.settling import are_certain

        self.questions += 1
        if self.questions > _MOST_QUESTIONS:
            return False
        self.evaluator.spent += _STEPS_OF_A_QUESTION
        return are_certain(self.evaluator, formulas)

    def explain(self, comparisons: Sequence[Term], stack: Stack) -> str:
        figures = []
        for each in comparisons:
            values = [self.evaluator.value(side, stack) for side in sides_of(each)]
            sides = (leaf(_APPROXIMATE.sub(r"\1…", text), "") for text in told_apart(*values))
            figures.append(written(built("ne" if each.op == "not" else each.op, *sides)))
        said = " or ".join(figures)
        return f"the conclusion would say {said}" if figures else "the conclusion is false"

    def compare(self, formula: Term, at: _Instance) -> None:
        failure = chance_of_failure(formula)
        value, bound = (self.evaluator.value(side, at.stack) for side in failure or formula.args)
        value = 1 - value if failure else value
        with suppress(Undecided):
            if value > 0:
                found = Closest(divide(value, bound), value, bound, self.named(at), at.values())
                self.found.closest = found.or_closer(self.found.closest)

    def fail(self, why: str, formula: Term, at: _Instance, leaning: Truth = False) -> None:
        self.found.is_suspect = True
        if self.settled(at).hypotheses is not True:
            self.give_up(f"{why}, but the hypotheses were not confirmed or ruled out", at)
        elif self.evaluator.audit is None:
            self.found.witness, self.found.violation, self.found.values = {}, why, at.values()
        elif not self.survives_an_audit(formula, at, leaning):
            self.give_up(f"{why}, but {self.evaluator.obstacle}", at)
        else:
            found, evaluator = self.found, self.evaluator
            shown = with_tables(at.stack, [*at.assumed, (formula, at.stack)], evaluator)
            found.instances += 1
            found.witness, found.violation = self.named(at._replace(stack=shown)), why
            found.values, found.account = at.values(), self.told(at)
            found.replay = replay(found.values, evaluator.universe.carriers)

    def survives_an_audit(self, formula: Term, at: _Instance, leaning: Truth) -> bool:
        """Once more, with every executable reading compared with its definition."""
        evaluator, routine = self.evaluator, self.evaluator.audit
        evaluator.audit = Audit.of_a_witness()
        try:
            # A leaning is the solver's, and no reading that the audit would try could end it.
            least = rank(SEEMS_TRUE if at.is_settled else at.hypotheses)
            is_met = all(rank(evaluator.truth(*each)) >= least for each in at.assumed)
            return is_met and rank(evaluator.truth(formula, at.stack)) <= rank(leaning)
        except Undefined:
            return True
        finally:
            evaluator.audit = routine

    def give_up(self, why: str, at: _Instance) -> None:
        place = ", ".join(f"{name} = {value}" for name, value in self.named(at).items())
        self.found.undecided = self.found.undecided or (f"at {place}: {why}" if place else why)


def distinct_name(name: str, taken: tuple[str, ...]) -> str:
    return distinct_name(name + "'", taken) if name in taken else name
