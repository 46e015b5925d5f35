"""Tries a statement at points, exactly, and makes a counterexample as small as it can."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from pacproof.checks.ask import points
from pacproof.checks.ask.evaluate import MAX_TERMS, holds, magnitude, value
from pacproof.checks.ask.points import LARGEST_FRACTION, Point, size, spell
from pacproof.checks.ask.question import Question
from pacproof.checks.ask.solving import Clock
from pacproof.checks.ask.tree import COMPARISONS, Node
from pacproof.checks.claims.records import Trials
from pacproof.checks.errors import Undecided, Undefined
from pacproof.checks.exact import reals
from pacproof.checks.exact.numbers import Rational, simplest
from pacproof.checks.exact.reals import Number, Real

# Without `--up-to`, the search in order of size stops here, and skips longer sums than this.
_LARGEST = 1_000
_TERMS = 400
_BITS = 2**15
_SIMPLE = 12


class Counterexample(NamedTuple):
    point: Point
    reason: str


class Trial:
    """What the points tried so far have shown."""

    def __init__(self, question: Question, up_to: int | None = None) -> None:
        self.question = question
        self.counterexample: Counterexample | None = None
        # Whether the hypotheses certainly hold somewhere.
        self.has_example = False
        self.is_exhausted = False
        self._up_to = up_to
        is_search = up_to is None and bool(question.variables)
        self._terms, self._bits = (
            (_TERMS, _BITS) if is_search else (MAX_TERMS, reals.MAX_EXACT_BITS)
        )
        self._instances = 0
        self._undecided: str | None = None
        # Every point up to this size has been tried, and so many others.
        self._covered = -1
        self._others = self._in_shell = 0
        self._in_order = self._shells()
        self._sampler = points.Sampler(question)

    def record(self) -> Trials:
        found = self.counterexample
        return Trials(
            self._scope(),
            self._instances,
            witness=found and {name: spell(number) for name, number in found.point.items()},
            violation=found and found.reason,
            undecided=self._undecided,
        )

    def _scope(self) -> str:
        variables = self.question.variables
        if not variables:
            return "no variables"
        fractions = None if self._up_to is None else LARGEST_FRACTION
        parts = [points.describe_range(variables, self._covered, fractions)] * (self._covered >= 0)
        if others := self._others + self._in_shell:
            parts.append(f"{others:,} {'other ' * len(parts)}point{'s' * (others > 1)}")
        return "; ".join(parts) or "no point"

    def _shells(self) -> Iterator[Point]:
        variables = self.question.variables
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
        self.is_exhausted = True

    def in_order(self, most: int | None, clock: Clock) -> None:
        """Go on through the small points. The first counterexample among them is the smallest."""
        for point in islice(self._in_order, most):
            try:
                self.counterexample = self._tally(point)
            except Undecided as error:
                place = ", ".join(f"{name} = {spell(number)}" for name, number in point.items())
                self._undecided = self._undecided or f"at {place}, " * bool(place) + str(error)
            if self.counterexample or (clock.left <= 0 and self.question.variables):
                return

    def at(self, candidates: Iterable[Point], clock: Clock) -> None:
        for point in candidates:
            if not self._is_covered(point):
                with suppress(Undecided):
                    self.counterexample = self._tally(point)
                    self._others += 1
            if self.counterexample or clock.left <= 0:
                return

    def find_example(self, candidates: Iterable[Point], clock: Clock) -> None:
        """Look only for a point at which the hypotheses hold, inside the scope or not."""
        for point in candidates:
            with suppress(Undefined, Undecided):
                self.has_example |= self._meets_hypotheses(point)
            if self.has_example or clock.left <= 0:
                return

    def allow_terms(self, most: int) -> None:
        self._terms = max(self._terms, most)

    def sample(self, most: int) -> Iterator[Point]:
        return (self._sampler.point() for _ in range(most))

    def _is_covered(self, point: Point) -> bool:
        return all(size(number) <= self._covered for number in point.values())

    def _tally(self, point: Point) -> Counterexample | None:
        is_instance, reason = self._outcome(point)
        self._instances += is_instance
        self.has_example |= is_instance
        return None if reason is None else Counterexample(point, reason)

    def _holds(self, formula: Node, point: Point) -> bool:
        return holds(formula, point, terms=self._terms, bits=self._bits)

    def _meets_hypotheses(self, point: Point) -> bool:
        for name, kind in self.question.variables.items():
            number = point[name]
            if kind != "real" and not (isinstance(number, int) and (kind == "int" or number >= 0)):
                return False
        return all(self._holds(each, point) for each in self.question.hypotheses)

    def _outcome(self, point: Point) -> tuple[bool, str | None]:
        """Whether the hypotheses hold, and why the statement fails, if it does."""
        try:
            if not self._meets_hypotheses(point):
                return False, None
        except Undefined as error:
            return False, f"a hypothesis has no value: {error}"
        try:
            if self._holds(self.question.conclusion, point):
                return True, None
        except Undefined as error:
            return True, str(error)
        try:
            return True, _why_false(self.question.conclusion, point)
        except Undecided:
            return True, "it is false there"

    def refutes(self, point: Point) -> Counterexample | None:
        try:
            reason = self._outcome(point)[1]
        except Undecided:
            return None
        return None if reason is None else Counterexample(point, reason)

    def shrink(self, clock: Clock) -> None:
        """Replace each value in turn by a simpler one, while the statement still fails."""
        assert self.counterexample is not None
        for name, number in self.counterexample.point.items():
            if isinstance(number, Real) and number.operation == "neg":
                self._move(name, number.operands[0])
        before = None
        while self.counterexample is not before and clock.left > 0:
            before = self.counterexample
            for name, kind in self.question.variables.items():
                assert self.counterexample is not None
                number = self.counterexample.point[name]
                simpler = [*points.values_up_to(kind, _SIMPLE), *_roundings(number)]
                for candidate in simpler:
                    if (
                        size(candidate) < size(number)
                        and clock.left > 0
                        and self._move(name, candidate)
                    ):
                        break
                self._bisect(name, clock)

    def _move(self, name: str, number: Number) -> bool:
        assert self.counterexample is not None
        found = self.refutes({**self.counterexample.point, name: number})
        self.counterexample = found or self.counterexample
        return found is not None

    def _bisect(self, name: str, clock: Clock) -> None:
        """Lower a whole number, or the denominator under a 1."""
        assert self.counterexample is not None
        number = self.counterexample.point[name]
        if isinstance(number, Real) or 1 not in (abs(number.numerator), number.denominator):
            return
        low, high = 0, int(size(number))
        while high - low > 1 and clock.left > 0:
            middle = (low + high) // 2
            moved = Fraction(middle) if number.denominator == 1 else Fraction(1, middle)
            if self._move(name, simplest(moved if number > 0 else -moved)):
                high = middle
            else:
                low = middle


def _roundings(number: Number) -> Iterator[Rational]:
    """Fractions near the number, the simplest first."""
    try:
        near = Fraction(reals.floor(number * 2**80), 2**80) if isinstance(number, Real) else number
    except Undecided:
        return
    yield from (math.floor(near), math.ceil(near))
    if near and -1 < near < 1:
        yield from (simplest(Fraction(1, way(1 / near))) for way in (math.floor, math.ceil))
    for digits in range(1, 60):
        yield simplest(Fraction(near).limit_denominator(2**digits))


def _why_false(formula: Node, point: Point) -> str:
    while formula.op in ("and", "implies"):
        left, right = formula.args
        formula = right if holds(left, point) else left
    source = " ".join(formula.source.split())
    if formula.op not in COMPARISONS:
        return f"{source} is false"
    left_side, right_side = (value(side, point) for side in formula.args)
    shown = _brief(left_side), _brief(right_side)
    if left_side == right_side:
        return f"{source} is false: both sides are {shown[isinstance(left_side, Real)]}"
    reason = f"{source} is false: the left side is {shown[0]} and the right {shown[1]}"
    if "≈" in shown[0] + shown[1] and _is_close(left_side, right_side):
        return f"{reason}; their difference is {_brief(left_side - right_side)}"
    return reason


def _is_close(left: Number, right: Number) -> bool:
    try:
        return magnitude(left - right) * 10_000 < magnitude(left)
    except Undecided:
        return False


def _brief(number: Number) -> str:
    is_long = not isinstance(number, Real) and size(number) > 10**24
    return reals.describe(Real("add", number, 0) if is_long else number)
