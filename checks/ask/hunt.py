"""Looks for a small counterexample: in order of size, at random, and where z3 points."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pacproof.checks.ask.models import Models
from pacproof.checks.ask.points import Point, size
from pacproof.checks.ask.shrinking import shrunk
from pacproof.checks.ask.trials import Counterexample, Trial
from pacproof.checks.logic.terms import TRUE
from pacproof.checks.tactics.auto.clock import Clock
from pacproof.checks.tactics.auto.solving import Guide
from pacproof.checks.tactics.auto.toolkit import Toolkit


@dataclass(frozen=True)
class Hunt:
    """Each method leaves what it finds in `trial`, and calls `report` before a slow step."""

    trial: Trial
    toolkit: Toolkit
    clock: Clock
    report: Callable[[], None]

    def in_order(self, most: int | None) -> None:
        self.trial.in_order(most, self.clock.share(0.15, 2))

    def whole_scope(self) -> None:
        self.trial.in_order(None, self.clock)

    def in_order_then_at_random(self, small: int, random: int) -> None:
        self.in_order(small)
        if not self.trial.counterexample:
            self.trial.allow_terms(random)
            self.trial.at(self.trial.sample(random), self.clock.share(0.15, 2))
            self._shrink()

    def among_models(self) -> None:
        clock = self.clock.share(0.3, 5)
        self.trial.at(self._proposals(clock), clock)
        self._shrink()

    def _proposals(self, clock: Clock, largest: int | None = None) -> Iterator[Point]:
        models = Models(self.trial.question, self.toolkit, Guide(clock))
        for needed in (self.trial.question.defined, self.trial.question.body):
            if needed is not TRUE:
                yield from models.of(~needed, largest)

    def _shrink(self) -> None:
        if found := self.trial.counterexample:
            self.report()
            self.trial.counterexample = shrunk(found, self.trial, self.clock.share(0.3, 3))
            self.report()
            self._lower_integers(self.clock.share(0.3, 3))

    def _lower_integers(self, clock: Clock) -> None:
        """Values that depend on one another can only shrink together."""
        trial, variables = self.trial, self.trial.question.kinds
        integers = [name for name, kind in variables.items() if kind != "real"]

        def largest(found: Counterexample) -> int:
            return int(max(size(found.point[name]) for name in integers))

        low = -1
        while integers and len(variables) > 1 and trial.counterexample:
            high = largest(trial.counterexample)
            if high - low <= 1:
                return
            middle = min((low + high) // 2, (low + 2) ** 2)
            found = filter(None, map(trial.refutes, self._proposals(clock, middle)))
            smaller = next((each for each in found if largest(each) < high), None)
            if smaller is None:
                low = middle
            else:
                trial.counterexample = shrunk(smaller, trial, clock)
