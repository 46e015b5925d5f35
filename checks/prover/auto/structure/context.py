"""What is known at a point of a proof, and what has been worked out from it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.symbols import expand
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.laurent import index_variable
from pacproof.checks.prover.auto.structure.laws import Laws
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    assumed,
    carried,
    discharged,
    generalized,
    opened,
    parts_of,
    restated,
)

if TYPE_CHECKING:
    from pacproof.checks.prover.auto.prover import Prover

T = TypeVar("T")


@dataclass
class Shared:
    """What all the contexts of a search share. Normal forms and side conditions need each other."""

    prover: Prover
    laws: Laws
    normalise: Callable[[Context, Term], Step | None]
    check: Callable[[Context, Term], Step | None]
    by_shape: Callable[[Context, Term], Step | None]
    # The statement before the definitions that patterns name were opened.
    originals: list[Term] = field(default_factory=list)
    # How many side conditions have failed so far. What met no failure holds in every inner context.
    failures: int = 0
    # Whether the solver gets many steps for each goal, or few.
    is_patient: bool = False
    # The problems that the solver has failed at, which many contexts would put to it again.
    beyond_arithmetic: set[Hashable] = field(default_factory=set)
    integer_answers: dict[tuple[Term, ...], bool] = field(default_factory=dict)


class Context:
    def __init__(
        self,
        shared: Shared,
        facts: Sequence[Step] = (),
        parent: Context | None = None,
        *,
        depth: int = 0,
        counters: frozenset[str] = frozenset(),
    ) -> None:
        self.shared, self.laws, self.parent = shared, shared.laws, parent
        self.own = [part for fact in facts for part in parts_of(self.unfolded(fact))]
        self.facts: list[Step] = [*(parent.facts if parent else ()), *self.own]
        # How many variables have been introduced, and the keys of those that an induction counts.
        self.depth, self.counters = depth, counters
        self.assumes_more = True
        self._inner: dict[Hashable, Context] = {}
        self._results: dict[Hashable, tuple[Any, bool]] = {}

    def spend(self, steps: int) -> None:
        self.shared.prover.spend(steps)

    def unfolded(self, step: Step) -> Step:
        return opened(step, self.laws.abbreviations(step.statement))

    def unfolding(self, goal: Term, prove: Callable[[Term], Step | None]) -> Step | None:
        """The goal, from a proof of it with its abbreviations opened."""
        symbols = self.laws.abbreviations(goal)
        step = prove(expand(goal, symbols) if symbols else goal)
        return restated(step, goal, symbols) if step and symbols else step

    @cached_property
    def stated(self) -> dict[str, Step]:
        return {fact.statement.key: fact for fact in self.facts}

    def _child(self, identity: Hashable, facts: Sequence[Step], **changes: Any) -> Context:
        if identity not in self._inner:
            settings = {"depth": self.depth, "counters": self.counters, **changes}
            self._inner[identity] = Context(self.shared, facts, self, **settings)
        return self._inner[identity]

    def knowing(self, *facts: Step) -> Context:
        """For steps that rest on no new assumption."""
        inner = self._child(("known", *(fact.statement.key for fact in facts)), facts)
        inner.assumes_more = False
        return inner

    def assuming(self, formula: Term) -> Context:
        return self._child(formula.key, [assumed(formula)])

    def fixing(self, sort: Sort, *, counts: bool = False) -> tuple[Context, Term]:
        """A context with a new variable."""
        new = index_variable(self.depth, sort)
        if counts:
            new = Term("var", (), f"k{self.depth}_", sort)
        counters = self.counters | (new.free if counts else frozenset())
        return self._child(new, (), depth=self.depth + 1, counters=counters), new

    def within(self, goal: Term, prove: Callable[[Context, Term], Step | None]) -> Step | None:
        """The goal, from a proof of what is under its ∀s and ⇒s."""
        if known := self.stated.get(goal.key):
            return known
        if goal.op == "forall":
            inner, new = self.fixing(goal.data)
            step = inner.within(Term("lambda", goal.args, goal.data)(new), prove)
            return step and generalized(new, step)
        if goal.op == "implies":
            step = self.assuming(goal.args[0]).within(goal.args[1], prove)
            return step and discharged(goal.args[0], step)
        return prove(self, goal)

    def chain(self) -> Iterator[Context]:
        context: Context | None = self
        while context is not None:
            yield context
            context = context.parent

    def once(self, identity: Hashable, work: Callable[[], T], meanwhile: T) -> T:
        """Remembered here only. A circular question gets `meanwhile` for its answer."""
        if identity not in self._results:
            self._results[identity] = meanwhile, False
            failures = self.shared.failures
            try:
                self._results[identity] = work(), failures == self.shared.failures
            except BaseException:
                del self._results[identity]
                raise
        result, is_complete = self._results[identity]
        self.shared.failures += not is_complete
        return result  # type: ignore[no-any-return]

    def kept(self, identity: Hashable, work: Callable[[], T]) -> T:
        """For work that cannot ask for itself."""
        if identity not in self._results:
            self._results[identity] = work(), True
        return self._results[identity][0]  # type: ignore[no-any-return]

    def proved(self, identity: Hashable, work: Callable[[], Step | None]) -> Step | None:
        """A step, which the inner contexts may use too."""
        for context in self.chain():
            if step := context._results.get(identity, (None,))[0]:
                return step  # type: ignore[no-any-return]
        failures = self.shared.failures
        step = self.once(identity, work, None)
        self.shared.failures = failures + (step is None)
        return step

    def rewriting(self, term: Term) -> Step | None:
        """That the term equals its normal form, or None if it is in that form."""
        identity = "normal", term.key
        for context in self.chain():
            equation, is_complete = context._results.get(identity, (None, False))
            if is_complete:
                return equation  # type: ignore[no-any-return]
            if context.has_equations:
                break
        failures = self.shared.failures
        equation = self.once(identity, lambda: self.shared.normalise(self, term), None)
        if equation is not None:
            is_complete = failures == self.shared.failures
            self._results.setdefault(("normal", equation.right.key), (None, is_complete))
        return equation

    @cached_property
    def has_equations(self) -> bool:
        """Whether its own facts may rewrite what the outer contexts leave alone."""

        def equates(formula: Term) -> bool:
            if formula.op in ("forall", "implies"):
                return equates(formula.args[-1])
            return formula.op == "eq" or (formula.op == "and" and any(map(equates, formula.args)))

        return any(equates(fact.statement) for fact in self.own)

    def normal(self, term: Term) -> Term:
        equation = self.rewriting(term)
        return term if equation is None else equation.right

    def normalised(self, step: Step) -> Step:
        return carried(step, self.rewriting(step.statement))

    def check(self, formula: Term) -> Step | None:
        """A side condition, by the facts, the shape of its terms and a little arithmetic."""
        if known := self.stated.get(formula.key):
            return known
        return self.proved(("check", formula.key), lambda: self.shared.check(self, formula))

    def by_shape(self, formula: Term) -> Step | None:
        """The same, by the shape alone."""
        return self.proved(("shape", formula.key), lambda: self.shared.by_shape(self, formula))

    def attempt(self, share: float, work: Callable[[], Step | None]) -> Step | None:
        """With a part of the effort that is left."""
        with suppress(Rejected), self.shared.prover.effort.share(share):
            return work()
        return None

    def recalled(self, identity: Hashable) -> Step | None:
        return self._results.get(identity, (None,))[0]
