"""Joins a context of the prover to the steps that settle side conditions by shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pacproof as pp
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import Operand
from pacproof.checks.core.logic.sorts import INT, SortError
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.lemma_stock import fact_of
from pacproof.checks.prover.auto.structure.comparisons import pointwise, range_of
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import literal
from pacproof.checks.prover.auto.structure.laws import all_checked, instance
from pacproof.checks.prover.auto.structure.parts import compares_numbers
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    discharged,
    done,
    generalized,
    parts_of,
)
from pacproof.checks.prover.facts import Source
from pacproof.theorems.library.chance.definitions.means import expectation
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.events.almost_sure import surely_monotone
from pacproof.theorems.library.chance.tactics.steps import Situation, Steps, head_of
from pacproof.theorems.library.laws.definitions import is_law, is_sigma_algebra, measure
from pacproof.theorems.library.series import sum_between

_STEPS_PER_CONDITION = 1_500
_MOST_NESTED = 4


class Unmet(Rejected):
    """A formula that a method needs was not shown."""

    def __init__(self, formula: Term) -> None:
        self.formula = formula


def calls(term: Term, symbol: Symbol) -> bool:
    return term.op == "call" and term.data is symbol


def needed(step: Step | None, formula: Term) -> Step:
    if step is None:
        raise Unmet(formula)
    return step


def shown(context: Context, formula: Term) -> Step | None:
    """A hypothesis of a theorem. Unlike other side conditions, it may compare means."""
    if step := context.check(formula):
        return step
    if formula.op in ("forall", "implies"):
        return context.within(formula, shown)
    if formula.op == "and":
        return all_checked(formula, partial(shown, context))
    if formula.op != "le":
        return None
    low, high = formula.args
    if (
        calls(low, sum_between)
        and calls(high, sum_between)
        and range_of(low) == range_of(high)
        and (each := pointwise(context, low, "le"))
        and (step := shown(each.inside, each.body <= high.args[-1](each.point)))
    ):
        return each.lifted(step)
    return context.proved(
        ("means", formula.key), partial(context.laws.by_a_method, "settle", context, formula)
    )


def first_of(attempts: Iterable[Callable[[], Step | None]]) -> Step | None:
    # A guess may make a term that is ill-sorted or too deep. Like a wrong one, it is given up.
    with suppress(InputError, SortError):
        for attempt in attempts:
            with suppress(Rejected, InputError, SortError):
                if step := attempt():
                    return step
    return None


def _at_each_index(sure: Theorem, stated: Situation) -> Theorem | None:
    """What almost surely holds throughout a range holds almost surely at each index."""
    if not calls(sure.statement, almost_surely):
        return None
    mean, event = sure.statement.args
    point, index = pp.variable("sure_outcome_", event.sort.args[0]), pp.variable("sure_index_", INT)
    whole = event(point)
    if whole.op != "forall" or whole.data is not INT:
        return None
    one = rules.specialize(rules.assume(whole), index)
    if one.statement.op != "implies" or point.key in (guard := one.statement.args[0]).free:
        return None
    inside = rules.detach(one, rules.assume(guard))
    law = surely_monotone(mean, event, bind("lambda", point, inside.statement)).theorem
    if (is_mean := stated.known.get(law.statement.args[0].args[0].key)) is None:
        return None
    given = rules.conjoin((is_mean, sure, rules.generalize(point, rules.discharge(whole, inside))))
    return rules.generalize(index, rules.discharge(guard, rules.detach(law, given)))


@dataclass(frozen=True)
class Scene(Situation):
    """The context proves all that is not a predicate with rules, and remembers every answer."""

    context: Context = field(kw_only=True)

    @staticmethod
    def of(context: Context, steps: Steps) -> Scene:
        def made() -> Scene:
            outer = Scene.of(context.parent, steps).known if context.parent else {}
            own = (fact.derive() for fact in context.own if not compares_numbers(fact.statement))
            stated = Situation(steps, outer).knowing(own)
            new = (theorem for key, theorem in stated.known.items() if key not in outer)
            spread = filter(None, (_at_each_index(each, stated) for each in new))
            return Scene(steps, stated.knowing(spread).known, context=context)

        return context.kept("scene", made)

    def within(self, context: Context) -> Scene:
        return Scene.of(context, self.steps)

    def knowing(self, theorems: Iterable[Theorem]) -> Scene:
        return self.within(self.context.knowing(*map(done, theorems)))

    def prove(self, goal: Term) -> Theorem:
        return self.known.get(goal.key) or needed(self.context.check(goal), goal).derive()

    @property
    def _about_indices(self) -> Situation:
        return self

    def indices_in(self, term: Term) -> Sequence[Term]:
        """Also the last index of a predicate, at which a fact about a sequence is taken."""
        if term.op == "call" and term.data is is_sigma_algebra and term.args[0].op == "var":
            # That a family is random in a set says so of the set's σ-algebra, at its first member.
            return literal(1, INT), literal(0, INT)
        own = term.args[-1] if term.op == "call" and term.args else term
        found = super().indices_in(term)
        return list({e.key: e for e in (*found, own)}.values()) if own.sort is INT else found

    def settled(self, goal: Term) -> Step | None:
        self.context.spend(_STEPS_PER_CONDITION)
        with suppress(Rejected, InputError, SortError):
            if theorem := self.known.get(goal.key) or self._in_range(goal):
                return done(theorem)
            if head_of(goal) in self.steps.rules:
                return done(self._by_rule(goal))
        return None

    def holding(self, symbol: Symbol, beside: Term) -> Iterator[Term]:
        """The facts with this head that hold, outright or at the indices that a term has."""
        return filter(self.holds, self.facts(symbol, beside))

    def said(self, beside: Term) -> Iterator[Term]:
        """All that is stated, outright or at those indices, whether or not they are in range."""
        yield from (fact.statement for fact in self.context.facts)
        yield from (
            theorem.statement for theorem in self.known.values() if theorem.statement.op == "eq"
        )
        yield from self.said_of(beside)

    def step(self, formula: Term) -> Step:
        """One of `said`, or any side condition."""
        theorem = self.known.get(formula.key) or self._in_range(formula)
        return done(theorem) if theorem else needed(self.context.check(formula), formula)

    def cite(self, source: Source, *values: Operand, given: Sequence[Step] = ()) -> Step:
        """The conclusion of a theorem. Its hypotheses are given, or are side conditions."""
        ready = {part.statement.key: part for step in given for part in (step, *parts_of(step))}

        def check(formula: Term) -> Step:
            return ready.get(formula.key) or needed(shown(self.context, formula), formula)

        general = done(fact_of(source)(*values).theorem)
        return needed(instance(general, (), check), general.statement)

    @contextmanager
    def once_at_a_time(self, goal: Term) -> Iterator[None]:
        """For work that enters new contexts, where nothing else would notice a circle."""
        *_, outermost = self.context.chain()
        pending: list[str] = outermost.kept("pending", list)
        if goal.key in pending or len(pending) >= _MOST_NESTED:
            raise Unmet(goal)
        pending.append(goal.key)
        try:
            yield
        finally:
            pending.pop()

    def at_typical(self, low: Term, high: Term) -> Typical:
        inner, index = self.context.fixing(INT)
        guard = pp.between(low, index, high)
        return Typical(self.within(inner.assuming(guard)), index, guard)

    def algebra_of(self, mean: Term) -> Term:
        """The σ-algebra of the law with this mean."""
        for formula in self.facts(is_law, mean):
            if formula.args[1].same(mean):
                return formula.args[0]
        raise Rejected("the mean belongs to no law")


class Typical(NamedTuple):
    """An arbitrary index of a range, and the scene in which it is in that range."""

    scene: Scene
    at: Term
    guard: Term

    def for_each(self, step: Step) -> Step:
        return generalized(self.at, discharged(self.guard, step))

    def family(self, value: Term) -> Term:
        return bind("lambda", self.at, value)


class Space(NamedTuple):
    """A scene with one of its means. Random variables are written by their values at `point`."""

    scene: Scene
    mean: Term
    point: Term

    @staticmethod
    def of(scene: Scene, call: Term) -> tuple[Space, Term]:
        """For a call whose first two arguments are a mean and a function: with its value."""
        mean, function = call.args[:2]
        point = scene.point(function)
        return Space(scene, mean, point), function(point)

    @property
    def context(self) -> Context:
        return self.scene.context

    @property
    def law(self) -> tuple[Term, Term]:
        return self.scene.algebra_of(self.mean), self.mean

    def at(self, scene: Scene) -> Space:
        return self._replace(scene=scene)

    def knowing(self, *steps: Step) -> Space:
        return self.at(self.scene.within(self.context.knowing(*steps)))

    def assuming(self, formula: Term) -> Space:
        return self.at(self.scene.within(self.context.assuming(formula)))

    def varies(self, term: Term) -> bool:
        return self.point.key in term.free

    def rv(self, value: Term) -> Term:
        return bind("lambda", self.point, value)

    def E(self, value: Term) -> Term:
        return expectation(self.mean, self.rv(value))

    def Pr(self, condition: Term) -> Term:
        return measure(self.mean, self.rv(condition))

    def surely(self, condition: Term) -> Term:
        return almost_surely(self.mean, self.rv(condition))

    def cite(self, source: Source, *values: Operand, given: Sequence[Step] = ()) -> Step:
        """For a theorem whose first variable is the mean."""
        return self.scene.cite(source, self.mean, *values, given=given)

    def cite_with_law(self, source: Source, *values: Operand, given: Sequence[Step] = ()) -> Step:
        return self.scene.cite(source, *self.law, *values, given=given)
