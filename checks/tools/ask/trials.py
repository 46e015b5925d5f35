"""Tries a statement at every point of a range, exactly and in order of size."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pacproof.checks.claims.bounded_checks import tightest
from pacproof.checks.claims.records import Trials
from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact.reals import MAX_EXACT_BITS
from pacproof.checks.core.exact.spelling import spell
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.arithmetic import exact
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.instances import Survey
from pacproof.checks.refuter import points
from pacproof.checks.refuter.points import LARGEST_FRACTION, Point
from pacproof.checks.tools.ask.question import Question
from pacproof.checks.tools.ask.wording import value_at, why_false, why_undefined

MAX_TERMS = 100_000
# Without `--up-to`, the search in order of size stops here, and skips longer sums than this.
_LARGEST = 1_000
_TERMS = 400
_BITS = 2**15


class Counterexample(NamedTuple):
    point: Point
    reason: str


def _limited(terms: int = MAX_TERMS, bits: int = MAX_EXACT_BITS) -> Evaluator:
    evaluator = Evaluator(arithmetic=exact(bits, terms))
    # A line has only the library's symbols, whose readings the tests compare with their bodies.
    evaluator.audit = None
    return evaluator


class Trial:
    """What the points tried so far have shown."""

    def __init__(self, question: Question, up_to: int | None = None) -> None:
        self.question = question
        self.counterexample: Counterexample | None = None
        # Whether the hypotheses certainly hold somewhere.
        self.has_example = False
        self._is_exhausted = False
        self._up_to = up_to
        is_search = up_to is None and bool(question.kinds)
        self._evaluator = _limited(_TERMS, _BITS) if is_search else _limited()
        self._instances = 0
        self._undecided: str | None = None
        # Every point up to this size has been tried, and so many others.
        self._covered = -1
        self._others = self._in_shell = 0
        self._in_order = self._shells()
        self._searched = Survey()

    @property
    def is_complete(self) -> bool:
        """Whether every point of the scope has been decided."""
        return self._is_exhausted and not self._undecided

    def record(self) -> Trials:
        found = self.counterexample
        return Trials(
            self._scope(),
            self._instances + self._searched.instances,
            witness=found and {name: spell(number) for name, number in found.point.items()},
            violation=found and found.reason,
            undecided=self._undecided,
            tightness=None if found else tightest([self._searched]),
            is_searched=bool(self._searched.description),
        )

    def _scope(self) -> str:
        variables = self.question.kinds
        if not variables:
            return "no variables"
        fractions = None if self._up_to is None else LARGEST_FRACTION
        parts = [points.describe_range(variables, self._covered, fractions)] * (self._covered >= 0)
        if others := self._others + self._in_shell:
            parts.append(f"{others:,} {'other ' * len(parts)}point{'s' * (others > 1)}")
        return "; ".join(filter(None, [*parts, self._searched.description])) or "no point"

    def _shells(self) -> Iterator[Point]:
        variables = self.question.kinds
        if not variables:
            yield {}
        fractions = None if self._up_to is None else LARGEST_FRACTION
        last = _LARGEST if self._up_to is None else self._up_to
        if fractions and all(kind == "real" for kind in variables.values()):
            last = min(last, fractions)
        for wanted in range(last + 1 if variables else 0):
            for point in points.shell(variables, wanted, fractions):
                self._in_shell += 1
                yield point
                if self._undecided and self._up_to is None:
                    self._others, self._in_shell = self._others + self._in_shell, 0
            if not self._undecided or self._up_to is not None:
                self._covered, self._in_shell = wanted, 0
        self._is_exhausted = True

    def in_order(self, most: int | None, is_up: Callable[[], bool]) -> None:
        """Go on through the small points. The first counterexample among them is the smallest."""
        for point in islice(self._in_order, most):
            try:
                self.counterexample = self._tally(point)
            except (Undecided, RecursionError) as error:
                place = ", ".join(f"{name} = {spell(number)}" for name, number in point.items())
                self._undecided = self._undecided or f"at {place}, " * bool(place) + str(error)
            if self.counterexample or (is_up() and self.question.kinds):
                return

    def take_in(self, searched: Survey) -> None:
        """A witness of the search is worded as one of the range is."""
        self.has_example |= bool(searched.reached)
        if self._up_to is not None:
            return  # The scope is the one that was asked for.
        self._searched = searched
        if searched.witness is not None:
            names = self.question.variables.items()
            point = {name: searched.values.get(each.data, 0) for name, each in names}
            self._evaluator, reason = _limited(), searched.violation
            with suppress(Undecided):
                reason = self._outcome(point)[1] or reason
            self.counterexample = Counterexample(point, reason or "")

    def _tally(self, point: Point) -> Counterexample | None:
        is_instance, reason = self._outcome(point)
        self._instances += is_instance
        self.has_example |= is_instance
        return None if reason is None else Counterexample(point, reason)

    def _holds(self, formula: Term, point: Point) -> bool:
        return bool(value_at(point, formula, self.question, self._evaluator))

    def _meets_hypotheses(self, point: Point) -> bool:
        return all(self._holds(each, point) for each in self.question.hypotheses)

    def _outcome(self, point: Point) -> tuple[bool, str | None]:
        """Whether the hypotheses hold, and why the statement fails, if it does."""
        try:
            if not self._meets_hypotheses(point):
                return False, None
        except Undefined as error:
            return False, f"a hypothesis has no value: {why_undefined(self.question, error)}"
        try:
            if self._holds(self.question.conclusion, point):
                return True, None
        except Undefined as error:
            return True, why_undefined(self.question, error)
        try:
            return True, why_false(self.question, point, self._evaluator)
        except Undecided:
            return True, "it is false there"
