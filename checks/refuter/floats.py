"""The evaluator on floats, for many points at once. Nothing that it computes is believed.

A number may be an array, with one entry for each lane. So may a formula: its margin is positive
where it seems to hold, and says by how much. Every other value is shared by all the lanes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from inspect import getfullargspec, isfunction
from itertools import product
from typing import Any

import numpy as np

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact import combinatorics, reals
from pacproof.checks.core.exact.distribution import Distribution, splits
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, right_side, sorts_of_call
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation import bags
from pacproof.checks.evaluation.approximate import BuiltIn, Large
from pacproof.checks.evaluation.arithmetic import OPERATIONS, Arithmetic
from pacproof.checks.evaluation.bags import Bag, OrderMatters, is_opaque
from pacproof.checks.evaluation.calls import SUMS, about_parameters
from pacproof.checks.evaluation.evaluator import Code, Evaluator, Stack, is_same
from pacproof.checks.evaluation.guards import span_of
from pacproof.checks.evaluation.truth import Leaning, negation, rank
from pacproof.checks.evaluation.universe import Context, Domain, Universe
from pacproof.checks.evaluation.values import Closure, FiniteSet, Table, has_own_equality
from pacproof.checks.refuter.quadrature import NODES, estimated, nodes_among

Function = Callable[..., Any]

# Closer than this, two floats count as equal.
TIE = 1e-12
_EXACT = (bool, int, str, tuple, FiniteSet, Table, Distribution)
_STEPS_OF_A_READING = 5
_TERMS_OF_A_STEP = 2048
_ENTRIES_OF_A_STEP = 3072
_MOST_GATHERED = 300
_LONGEST_ESTIMATED = 200_000
# Of a longer range, a hypothesis is first looked at in a few places.
_FEW_INDICES, _FEW_ELEMENTS = 12, 4
_SOME_REALS = 0, 1, -1, 0.3, 0.65, -0.2, 4, -5, 100, -100
# Within another quantifier or a mean.
_FEWER_REALS = 0, 1, 0.4, -2.1, 90
# A drafted function treats all coordinates past these alike.
_MOST_AXES = 4
# What is assumed of all pairs of vectors is confirmed only in a few dimensions.
_LONGEST_PAIR = 6
_NEAR = 0.01
_NOISE = 1e-9
_LARGEST_LOGARITHM = 300


class NotInLanes(Exception):
    """An integer that decides the shape of something must be the same in every lane."""


class Circular(Exception):
    """A value was asked for while it was being made."""


class NeedsALoop(Exception):
    """A table cannot be looked up at many values in each lane at once."""


class Unread(Exception):
    """A random variable needs a coordinate that a mean had not laid out."""

    def __init__(self, outcomes: Any, coordinate: int) -> None:
        self.outcomes, self.coordinate = outcomes, coordinate


class TooCostly(Exception):
    """The draft needs more steps than it was given."""


@dataclass(eq=False)
class Weighted:
    outcomes: list[Any]
    weights: list[Any]
    # What the weights are in proportion to.
    shares: list[Any]


@dataclass(eq=False)
class Drawn:
    each: Any
    draws: int


@dataclass(eq=False)
class _Probe:
    """Stands for an unknown number, and notes what it is compared with."""

    rivals: list[Any]


def is_lanes(value: object) -> bool:
    return type(value) is np.ndarray


def as_float(value: Any) -> Any:
    if type(value) is Fraction:
        return np.float64(value.numerator / value.denominator)
    return np.float64(float(value.ball())) if type(value) is reals.Real else value


def as_margin(truth: Any) -> Any:
    return truth if is_lanes(truth) else (-1.0, -0.5, np.nan, 0.5, 1.0)[rank(truth)]


def merged(condition: Any, then: Any, otherwise: Any) -> Any:
    """One value or the other, from lane to lane."""
    if type(then) is tuple:
        if len(then) != len(otherwise):
            raise NotInLanes
        return tuple(map(partial(merged, condition), then, otherwise))
    if callable(then):
        return Closure(lambda x: merged(condition, then(x), otherwise(x)))
    sides = (as_margin(each) if type(each) is bool else each for each in (then, otherwise))
    return np.where(condition, *sides)


def gathered(function: Function, argument: Any) -> Any:
    """A function of an integer or an element, at an argument that varies from lane to lane."""
    distinct = np.unique(argument[np.isfinite(argument)]) if np.ndim(argument) else [argument]
    if not 0 < len(distinct) <= _MOST_GATHERED:
        raise NotInLanes
    found = function(int(distinct[0]))
    for each in distinct[1:]:
        found = merged(argument == each, function(int(each)), found)
    return found


def _gap(left: Any, right: Any) -> Any:
    """By the logarithm of their ratio, so that tiny probabilities stay apart. Within ±2."""
    left, right = left * 1.0, right * 1.0
    difference = np.subtract(right, left)
    distance, smaller = np.abs(difference), np.minimum(np.abs(left), np.abs(right))
    if (type(left) is float and not left) or (type(right) is float and not right):
        smaller = 1.0
    size = np.log1p(distance / np.maximum(smaller, 1e-300))
    # A side that overflowed says nothing.
    size = np.where(size < 600, size / (1 + size), 1) + 0 * distance
    return np.sign(difference) * np.where(left * right < 0, 1.5 - 0.5 / (1 + distance), size)


def _comparison(op: str, margin: Callable[[Any], Any]) -> Function:
    def compared(left: Any, right: Any) -> Any:
        if type(left) is _Probe or type(right) is _Probe:
            probe, other = (left, right) if type(left) is _Probe else (right, left)
            probe.rivals.append(other)
            return True
        if not any(type(side) is np.float64 or is_lanes(side) for side in (left, right)):
            return OPERATIONS[op](left, right)
        found = margin(_gap(left, right))
        return found if found.ndim else bool(found > 0)

    return compared


def _floor(value: Any) -> Any:
    whole = np.floor(value + TIE * np.abs(value))
    return whole if whole.ndim else int(whole)


def _factors(term: Term, power: int = 1) -> Iterator[tuple[Term, int, Function | None]]:
    if term.op in ("mul", "div", "real"):
        for at, arg in enumerate(term.args):
            yield from _factors(arg, -power if at and term.op == "div" else power)
    else:
        reading = term.data.reading.floats if term.op == "call" else None
        yield term, power, reading.logarithm if isinstance(reading, Large) else None


def _apart(value: Any) -> Any:
    return value + _NOISE * np.sign(value) if is_lanes(value) else value


def _count_large(term: Term) -> int:
    return sum(logarithm is not None for _, _, logarithm in _factors(term))


def _on_floats(function: Function) -> Function:
    return lambda *numbers: function(*[each * 1.0 for each in numbers])


_OPERATIONS: dict[str, Function] = OPERATIONS | {
    "not": lambda truth: -truth if is_lanes(truth) else negation(truth),
    "le": _comparison("le", lambda gap: gap + TIE),
    "lt": _comparison("lt", lambda gap: gap - TIE),
    "eq": _comparison("eq", lambda gap: 100 * TIE - np.abs(gap)),
    "div": _on_floats(np.divide),
    "pow": lambda base, exponent: base**exponent,
    "floor": _floor,
}


_COSTS = {
    "call": 3,
    "le": 8,
    "lt": 8,
    "eq": 4,
    "ite": 2,
    "number": 0,
    "real": 0,
    "var": 0,
    "bound": 0,
}


@cache
def _cost(term: Term) -> int:
    return sum(_COSTS.get(part.op, 1) for part in _own_parts(term))


@cache
def _own_parts(term: Term) -> frozenset[Term]:
    inside = () if term.op in ("lambda", "forall", "exists") else term.args
    return frozenset([term]).union(*map(_own_parts, inside))


class Floats(Evaluator):
    """A step is about one operation on all the lanes."""

    def __init__(self, readings: Mapping[Function, Function]) -> None:
        super().__init__(None, Arithmetic(_OPERATIONS, readings.get))
        self.audit = None
        # The mean margin of the latest event. It moves even while the probability stays at 0.
        self.pressure: Any = 0.0
        # If set, it disturbs each result in its last digits, to show which signs are only noise.
        self.shake: Callable[[], float] | None = None
        # Likewise a factor on what a table was scaled or shifted by, to meet an equation.
        self.tilt = 1.0
        # The lanes in which exact evaluation would have many terms to add.
        self.has_long_sum: Any = False
        # What one step counts for, while the terms of sums lie side by side.
        self._width = 1
        self._remembered: dict[object, tuple[Stack, Any]] = {}
        # While the hypotheses are evaluated, what is built in is taken to hold.
        self.is_assuming = False
        # Whether long ranges may be looked at in a few places only, and whether one was.
        self.may_skip = self.has_skipped = False
        # How many axes, beyond that of the lanes, are taken by how many values side by side.
        self._axes, self._abreast = 0, 1
        self.lanes = 1
        # Whether a sample of the outcomes stood in for all of them.
        self.has_sampled = False
        # No random sequence is drafted beyond this index.
        self.horizon = math.inf

    def start(self, carriers: Mapping[Sort, Iterable[Any]], values: dict[str, Any]) -> None:
        self.values, self.has_long_sum, self.has_sampled = values, False, False
        if self.universe.carriers != {sort: tuple(each) for sort, each in carriers.items()}:
            self.universe = Universe(carriers)
            self.forget()

    def assign(self, variable: Term, value: Any) -> None:
        self.values[variable.key] = value

    def forget(self) -> None:
        self._remembered.clear()

    def of(self, term: Term) -> Any:
        self.spend(_cost(term))
        return self.compile(term)(())

    def margin(self, formula: Term) -> Any:
        self.spend(_cost(formula))
        return as_margin(self._all([(self.compile(formula), ())]))

    def at_most(self, left: Any, right: Any) -> Any:
        return as_margin(_OPERATIONS["le"](left * 1.0, right * 1.0))

    def _compile_function(self, term: Term, within: Symbol | None) -> Code:
        code = super()._compile_function(term, within)
        if term.op in ("first", "second"):
            return lambda stack: as_float(code(stack))
        if term.sort is not REAL:
            return code
        return lambda stack: code(stack) * self.shake() if self.shake else code(stack)

    def _compile_mul(self, term: Term, within: Symbol | None) -> Code:
        if term.sort is not REAL or _count_large(term) < 2:
            return self._compile_function(term, within)
        parts = self._compile_factors(term, within)

        def code(stack: Stack) -> Any:
            result, size = parts(stack)
            return result * np.exp(size)

        return code

    def _compile_factors(self, term: Term, within: Symbol | None) -> Code:
        """A product as a number, and the logarithm of what that is still to be multiplied by."""
        factors = list(_factors(term))
        large = [(self._parts(part, within), power, log) for part, power, log in factors if log]
        small = [(self.compile(part, within), power) for part, power, log in factors if not log]

        def code(stack: Stack) -> Any:
            result, size = np.float64(self.shake() if self.shake else 1), 0.0
            for factor, power in small:
                result = result * np.float_power(factor(stack), power)
            for arguments, power, logarithm in large:
                sign, own = logarithm(np, *[argument(stack) for argument in arguments])
                result, size = result * sign, size + power * own
            return result, size * self.shake() if self.shake else size

        return code

    def _compile_le(self, term: Term, within: Symbol | None) -> Code:
        if term.args[0].sort is not REAL:
            return self._compile_function(term, within)
        compare, (left, right) = _OPERATIONS[term.op], self._parts(term, within)
        if any(side.op == "number" and not side.data for side in term.args) and not any(
            part.op in ("add", "sub") or (part.op == "call" and part.args)
            for part in subterms(term)
        ):
            # Nothing cancels here, so the sign of even a tiny number is no accident.
            return lambda stack: compare(*(_apart(side(stack)) for side in (left, right)))
        if all(map(_count_large, term.args)):
            sides = [self._compile_factors(side, within) for side in term.args]

            def scaled(stack: Stack) -> Any:
                """Both sides may overflow where their ratio does not."""
                (a, log_a), (b, log_b) = (side(stack) for side in sides)
                common = np.maximum(log_a, log_b)
                common = np.where(np.abs(common) > _LARGEST_LOGARITHM, np.nan_to_num(common), 0)[()]
                return compare(a * np.exp(log_a - common), b * np.exp(log_b - common))

            return scaled

        def code(stack: Stack) -> Any:
            a, b = left(stack), right(stack)
            if not (self.is_assuming and self._axes and term.op == "le"):
                return compare(a, b)
            margin = compare(a, b + _NOISE * (1 + np.abs(b)))
            # A bound that overflows at a far point is no reason to doubt a hypothesis.
            return np.where(np.isposinf(b * 1.0), 1, margin) if is_lanes(margin) else margin

        return code

    _compile_lt = _compile_le

    @contextmanager
    def side_by_side(self, size: int) -> Iterator[Callable[[Any], Any]]:
        """A new axis for so many values, and the function that lays them along it."""
        before, depth = (self._axes, self._abreast, self._width), self._axes + 2
        self._axes, self._abreast = self._axes + 1, self._abreast * size
        self._width = max(self._width, 1 + self._abreast * self.lanes // _ENTRIES_OF_A_STEP)

        def laid(values: Any) -> Any:
            stacked = np.array(
                np.broadcast_arrays(*values) if type(values) is list else values, float
            )
            return stacked.reshape(len(stacked), *[1] * (depth - stacked.ndim), *stacked.shape[1:])

        try:
            yield laid
        finally:
            self._axes, self._abreast, self._width = before

    def along(self, reduce: Function, values: Any) -> Any:
        """Takes away the axis that the latest `side_by_side`, now over, had made."""
        return reduce(values, axis=0) if np.ndim(values) == self._axes + 2 else values

    def candidates(self, binder: Term, stack: Stack, within: Symbol | None = None) -> Domain:
        found = super().candidates(binder, stack, within)
        values = found.values
        if self.may_skip and binder.data is INT and len(values) > _FEW_INDICES:
            self.has_skipped, middle = True, len(values) // 2
            return found._replace(values=(*values[:3], *values[middle : middle + 2], *values[-2:]))
        if self.may_skip and binder.data.is_variable and len(values) > _FEW_ELEMENTS:
            self.has_skipped = True
            return found._replace(values=(*values[:2], values[-1]))
        return found

    def _compile_forall(self, term: Term, within: Symbol | None) -> Code:
        in_turn = super()._compile_forall(term, within)
        if term.data.key not in ("Real", "Tuple(Real)"):
            return in_turn
        body, cost = self.compile(term.args[0], within), _cost(term.args[0])

        def code(stack: Stack) -> Any:
            span = span_of(term, partial(self._limit, stack, within))
            size = None if term.data is REAL else span.high
            if span.members is not None or (
                term.data is not REAL and (not size or span.low != size)
            ):
                return in_turn(stack)
            points = self._some_points(size, [self.values[name] for name in term.free])
            try:
                with self.side_by_side(len(points)) as laid:
                    self.spend(cost)
                    value = (
                        laid(points)
                        if size is None
                        else tuple(laid(list(c)) for c in zip(*points, strict=True))
                    )
                    margin = as_margin(self._all([(body, (*stack, value))]))
            except NeedsALoop:
                return in_turn(stack)
            margin = self.along(np.min if term.op == "forall" else np.max, margin)
            return margin if np.ndim(margin) else bool(margin > 0)

        return code

    _compile_exists = _compile_forall

    def _some_points(self, size: int | None, known: Sequence[Any]) -> list[Any]:
        """A few of every size, and some next to those that the formula speaks of."""
        usual = _FEWER_REALS if self._axes else _SOME_REALS
        if size is None:
            near = [each for each in known if is_lanes(each) and each.ndim == 1][:2]
            near += [] if self._axes else [0]
            return [*usual, *(each + step for each in near for step in (_NEAR, -_NEAR))]
        if self._axes and size > _LONGEST_PAIR:
            raise TooCostly
        count = len(usual)
        points = [
            tuple(usual[at * (1 + 2 * i) % count] for i in range(size)) for at in range(count)
        ]
        axes = range(min(size, _MOST_AXES) if size > 1 else 0)
        points += [tuple(int(i == axis) for i in range(size)) for axis in axes]
        vectors = [each for each in known if type(each) is tuple and len(each) == size][:2]
        vectors += [(0,) * size] * bool(self._axes)
        return points + [
            tuple(x + step for x in each) for each in vectors for step in (_NEAR, -_NEAR)
        ]

    _compile_div = _compile_mul

    def _compile_eq(self, term: Term, within: Symbol | None) -> Code:
        if term.args[0].sort.key != "Tuple(Real)":
            return super()._compile_eq(term, within)
        left, right = self._parts(term, within)
        return lambda stack: self.equal(term.args[0].sort, left(stack), right(stack))

    def _compile_item(self, term: Term, within: Symbol | None) -> Code:
        (items, position), item = self._parts(term, within), _OPERATIONS["item"]

        def code(stack: Stack) -> Any:
            values, at = items(stack), position(stack)
            if is_lanes(at):
                return gathered(lambda each: as_float(values[each % len(values)]), at)
            return as_float(item(values, at))

        return code

    def _compile_number(self, term: Term, within: Symbol | None) -> Code:
        constant = super()._compile_number(term, within)(())
        constant = as_float(Fraction(constant) if abs(constant) > 2**53 else constant)
        return lambda stack: constant

    def _compile_lambda(self, term: Term, within: Symbol | None) -> Code:
        body, cost = self.compile(term.args[0], within), 1 + _cost(term.args[0])

        def call(stack: Stack, argument: Any) -> Any:
            self.spend(cost)
            return body((*stack, argument))

        return lambda stack: Closure(partial(call, stack))

    def _limit(self, stack: Stack, within: Symbol | None, term: Term) -> Any:
        shake, self.shake = self.shake, None
        try:
            value = super()._limit(stack, within, term)
        finally:
            self.shake = shake
        if is_lanes(value):
            raise Undecided("a limit varies from lane to lane")
        return Fraction(value).limit_denominator() if isinstance(value, float) else value

    def _weight_of(self, binder: Term) -> int:
        return 1 + _cost(binder.args[0])

    def _compile_ite(self, term: Term, within: Symbol | None) -> Code:
        condition, then, otherwise = self._parts(term, within)
        form = as_margin if term.sort is BOOL else lambda number: number * 1.0

        def code(stack: Stack) -> Any:
            if not is_lanes(holds := condition(stack)):
                return then(stack) if holds else otherwise(stack)
            if term.sort.args:
                return merged(holds > 0, then(stack), otherwise(stack))
            return np.where(holds > 0, form(then(stack)), form(otherwise(stack)))

        return code

    def _compile_choose(self, term: Term, within: Symbol | None) -> Code:
        """A number that is defined by its order among others, such as a median, is one of them."""
        if term.sort is not REAL:
            return super()._compile_choose(term, within)
        (members,) = self._parts(term, within)

        def code(stack: Stack) -> Any:
            meets, probe = members(stack), _Probe([])
            chosen: Any = np.float64("nan")
            with suppress(TypeError, AttributeError):  # It is computed with, and not only compared.
                meets(probe)
            for rival in {id(each): each for each in probe.rivals if each is not probe}.values():
                chosen = np.where(as_margin(meets(rival)) > 0, rival, chosen)[()]
            return chosen

        return code

    def _compile_call(self, term: Term, within: Symbol | None) -> Code:
        arguments, call = self._parts(term, within), self._call(term)
        of_call = self.inputs_of(term)
        run, last = term.data.reading.run, term.args[-1] if term.args else term
        is_plain_sum = isfunction(run) and run in SUMS and _needs_only_numbers(last)

        grows = run is combinatorics.series and last.op == "lambda" and bool(term.args[1].loose)
        of_summand = self.inputs_of(last)

        def computed(stack: Stack) -> Any:
            values = tuple([argument(stack) for argument in arguments])
            if is_plain_sum and any(map(is_lanes, values)) and not self._axes:
                return self._spread_out(run, values, last, arguments[-1], stack)
            if grows and type(values[0]) is type(values[1]) is int:
                with suppress(OrderMatters):
                    return self._partial_sum(computed, (values[0], *of_summand(stack)), *values)
            return call(values)

        def code(stack: Stack) -> Any:
            # Much of an event does not depend on the sample, and is computed once.
            inputs = of_call(stack)
            before = self._remembered.get(code)
            if before is None or not all(map(is_same, before[0], inputs)):
                value = computed(stack)
                if self.shake and term.sort is REAL:
                    value = value * self.shake()
                before = self._remembered[code] = inputs, value
            return before[1]

        return code

    def _partial_sum(
        self, key: object, inputs: Stack, first: int, last: int, term: Function
    ) -> Any:
        """A sum inside a sum goes on from where it was."""
        before = self._remembered.get(key)
        if before is None or not all(map(is_same, before[0], inputs)):
            before = self._remembered[key] = inputs, [0]
        sums = before[1]
        self._require_few(last - first - len(sums))
        while len(sums) <= last - first + 1:
            at = len(sums)
            sums[at : at + 1] = [sums[at - 1] + term(first + at - 1)]
        return sums[max(last - first + 1, 0)]

    def _call(self, term: Term) -> Callable[[Stack], Any]:
        symbol = term.data
        run = symbol.reading.run
        if isfunction(run) and run in SUMS:
            return lambda values: self._sum(run, values)
        if isfunction(run) and (replacement := self.arithmetic.readings(run)):
            return lambda values: replacement(*values)
        built = own = symbol.reading.floats
        if isinstance(built, BuiltIn) and (own := built.reading) is None:
            opened = about_parameters(term, right_side(symbol))

            def holds(values: Stack) -> Any:
                is_drafted = not built.is_opened or type(values[built.subject]) is not Closure
                if self.is_assuming and is_drafted:
                    return True
                self.spend(_cost(opened))
                return self.compile(opened, symbol)(values)

            return holds
        if callable(own):
            offered = {"evaluator": self, "sorts": sorts_of_call(term)}
            extra = {name: offered[name] for name in getfullargspec(own).kwonlyargs}

            def by_reading(values: Stack) -> Any:
                self.spend(sum(len(each) for each in values if type(each) is tuple))
                return own(np, *values, **extra)

            return by_reading
        wants_context = isfunction(run) and "context" in getfullargspec(run).kwonlyargs

        # No list of real numbers would settle such a body.
        prefers_run = symbol.body is None or any(
            part.op in ("forall", "exists") and part.data is REAL for part in subterms(symbol.body)
        )

        is_numerical = run is not None and all(
            each.sort in (INT, REAL) for each in (term, *term.args)
        )

        def call(values: Stack) -> Any:
            nonlocal run
            is_exact = all(map(_is_exact, values))
            if run is not None and (is_exact or prefers_run) and not is_opaque(values):
                self.spend(_STEPS_OF_A_READING * (40 if wants_context and is_exact else 1))
                context = {"context": Context(self.universe, sorts_of_call(term))}
                try:
                    found = run(*values, **context) if wants_context else run(*values)
                    if found is not NotImplemented:
                        return as_float(found)
                except (TooCostly, NeedsALoop, Circular, Unread):
                    raise
                except (OrderMatters, Undecided):
                    if symbol.body is None:
                        raise
                except Exception:
                    run = run if symbol.body is None else None  # It cannot compute with lanes.
            if is_numerical and prefers_run and not is_opaque(values):
                return self._lane_by_lane(symbol.reading.run, values)
            if symbol.body is None:
                raise OrderMatters if is_opaque(values) else NotInLanes
            if symbol.itself is not None and any(
                is_lanes(value) and arg.sort is INT
                for value, arg in zip(values, term.args, strict=True)
            ):
                raise NotInLanes
            body = about_parameters(term, right_side(symbol))
            self.spend(_cost(body))
            return self.compile(body, symbol)(values)

        return call

    def _lane_by_lane(self, run: Function, values: Stack) -> Any:
        """A function of numbers that has no reading in floats is slow, but is searched."""

        def one(*numbers: float) -> float:
            with suppress(ArithmeticError, Undecided, ValueError, TypeError):
                return float(as_float(run(*[simplest(Fraction(each)) for each in numbers])))
            return math.nan

        self.spend(np.broadcast(*values, 0).size)
        return np.vectorize(one, otypes=[float])(*values)[()] if values else one()

    @property
    def _longest_short_sum(self) -> float:
        return self.work.most_steps / 100

    def _sum(self, run: Function, values: Stack) -> Any:
        """Term by term, which also suits a summand with tables: their lanes cannot be spread."""
        first, last, term = _as_series(run, values)
        if not is_lanes(first) and not is_lanes(last):
            self._require_few(last - first)
            return bags.added(first, last, term)
        count = np.nan_to_num(last - first + 1)
        # The few longest sums are left out, so that the others need not wait for them.
        longest = int(
            min(np.quantile(count, 0.95 if count.ndim == 1 else 1), self._longest_short_sum)
        )
        total = np.where(count <= longest, 0.0, np.nan)
        for step in range(longest):
            total = total + np.where(step < count, term(first + step), 0.0)
        return total

    def _spread_out(
        self, run: Function, values: Stack, summand: Term, code: Code, stack: Stack
    ) -> Any:
        """Each term of each lane's sum gets a lane of its own, so no sum waits for a longer one."""
        first, last, _ = _as_series(run, values)
        wanted = last - first + 1
        counts = _affordable(wanted, self.work.most_steps)
        is_estimated = np.isnan(counts) & (wanted > 2 * NODES) & (wanted <= _LONGEST_ESTIMATED)
        is_estimated &= self._width == 1
        sizes = np.where(is_estimated, NODES, np.nan_to_num(counts)).astype(np.intp)
        starts, total = np.cumsum(sizes) - sizes, int(sizes.sum())
        offsets = np.arange(float(total)) - starts.repeat(sizes)
        places = is_estimated.repeat(sizes)
        nodes = nodes_among(wanted[is_estimated])
        offsets[places] = nodes.ravel()

        def spread(value: Any) -> Any:
            return value.repeat(sizes) if is_lanes(value) else value

        def added_up(value: Any) -> Any:
            owners = spread(np.arange(len(sizes)))
            return np.bincount(owners, np.broadcast_to(value * 1.0, total), len(sizes))

        before = self.values, self._remembered, self._width, self.has_long_sum
        self.values = {name: spread(self.values[name]) for name in summand.free}
        self._remembered, self._width, self.has_long_sum = {}, 1 + total // _TERMS_OF_A_STEP, False
        try:
            term = _as_series(run, (*values[:-1], code(tuple(map(spread, stack)))))[2]
            terms = np.broadcast_to(term(spread(first) + offsets) * 1.0, total)
            sums = added_up(terms) + 0 * counts
            estimate, error = estimated(nodes, terms[places].reshape(nodes.shape))
            # A failure is clear only if it outlasts the error, in either direction.
            sums[is_estimated] = estimate + np.sign(self.tilt - 1) * error
            is_long = (counts > self._longest_short_sum) | is_estimated
            if is_lanes(self.has_long_sum):
                is_long |= added_up(self.has_long_sum) > 0
        finally:
            self.values, self._remembered, self._width, self.has_long_sum = before
        self.has_long_sum = self.has_long_sum | is_long
        return sums

    def independent(self, each: Any, draws: int) -> Drawn:
        return Drawn(each, draws)

    def mean(self, distribution: Any, function: Function) -> Any:
        return self._averaged(distribution, lambda outcome: (function(outcome),))[0]

    def probability(self, distribution: Any, event: Function) -> Any:
        def both(outcome: Any) -> tuple[Any, Any]:
            return _indicator(truth := event(outcome)), as_margin(truth)

        chance, self.pressure = self._averaged(distribution, both)
        return chance

    def _averaged(self, distribution: Any, function: Function) -> list[Any]:
        def over(outcomes: Iterable[tuple[Any, Any]]) -> list[Any]:
            rows = []
            for outcome, weight in outcomes:
                self.spend(4)
                rows.append([weight * as_float(each) for each in function(outcome)])
            return [sum(column) for column in zip(*rows, strict=True)]

        if type(distribution) is Drawn:
            try:
                return over(self._bags(distribution))
            except (OrderMatters, TypeError):
                pass
        return over(self._outcomes(distribution))

    def _bags(self, drawn: Drawn) -> Iterator[tuple[Bag, Any]]:
        outcomes, weights = zip(*self._outcomes(drawn.each), strict=True)
        if is_lanes(drawn.draws):
            raise NotInLanes
        self._require_few(math.comb(drawn.draws + len(outcomes) - 1, len(outcomes) - 1))
        logarithms = [np.log(np.maximum(weight, 1e-300)) for weight in weights]
        for counts in splits(drawn.draws, len(outcomes)):
            ways = math.lgamma(drawn.draws + 1) - sum(math.lgamma(count + 1) for count in counts)
            weight = np.exp(sum(map(np.multiply, counts, logarithms), ways))
            yield Bag(list(zip(outcomes, counts, strict=True))), weight

    def _outcomes(self, distribution: Any) -> list[tuple[Any, Any]]:
        if isinstance(distribution, Distribution):
            return [(as_float(outcome), as_float(p)) for outcome, p in distribution.items()]
        if type(distribution) is Weighted:
            return list(zip(distribution.outcomes, distribution.weights, strict=True))
        each = self._outcomes(distribution.each)
        self._require_few(max(len(each) ** min(distribution.draws, 64), distribution.draws))
        return [
            (tuple(outcome for outcome, _ in draws), math.prod(p for _, p in draws))
            for draws in product(each, repeat=distribution.draws)
        ]

    def _require_few(self, samples: int) -> None:
        if 5 * samples * self._width > self.work.most_steps - self.work.steps:
            raise TooCostly

    def spend(self, steps: int) -> None:
        self.work.steps += steps * self._width
        self._require_few(0)

    def equal(self, sort: Sort, left: Any, right: Any) -> Any:
        if sort is BOOL and (is_lanes(left) or is_lanes(right)):
            a, b = as_margin(left), as_margin(right)
            return np.minimum(np.maximum(-a, b), np.maximum(a, -b))
        if sort is REAL or sort is INT or is_lanes(left) or is_lanes(right):
            return _OPERATIONS["eq"](left, right)
        if sort.key == "Tuple(Real)":
            same = _OPERATIONS["eq"]
            pairs = zip(left, right, strict=False)
            return len(left) == len(right) and self._all(
                (lambda both: same(*both), pair) for pair in pairs
            )
        return super().equal(sort, left, right)

    def _at(self, sort: Sort, function: Any, point: Any) -> Any:
        if type(function) is FiniteSet and (is_lanes(point) or "Fun(" in sort.args[0].key):
            matches = [as_margin(self.equal(sort.args[0], point, as_float(m))) for m in function]
            found = np.max(np.broadcast_arrays(-1.0, *matches), axis=0)
            return found if found.ndim else bool(found > 0)
        return as_float(function(point))

    def _all(self, cases: Iterable[tuple[Code, Stack]], *, is_complete: bool = True) -> Any:
        least: Any = None

        def shared(code: Code, stack: Stack) -> bool | Leaning:
            nonlocal least
            if not is_lanes(truth := code(stack)):
                return truth  # type: ignore[no-any-return]
            # Where a guard has failed, it does not matter if what it guards has no value.
            both = truth if least is None else np.minimum(least, truth)
            least = both if least is None else np.where(least < 0, np.fmin(least, truth), both)
            return True

        truth = super()._all(((partial(shared, c), s) for c, s in cases), is_complete=is_complete)
        if least is None or truth is False:
            return truth
        return least if truth is True else np.minimum(least, as_margin(truth))


def _as_series(run: Function, values: Stack) -> tuple[Any, Any, Function]:
    first, last, term = SUMS[run](*values)
    is_a_count = run is combinatorics.count
    return first, last, (lambda index: _indicator(values[1](index))) if is_a_count else term


def _needs_only_numbers(function: Term) -> bool:
    names = (part for part in subterms(function) if part.op in ("var", "bound"))
    return function.op == "lambda" and all(name.sort in (INT, NAT, REAL) for name in names)


def _affordable(counts: Any, steps: int) -> Any:
    """The lengths of the sums. The longest are given up, until all fit into the steps."""
    counts = np.maximum(np.where(counts <= steps / 10, counts, np.nan), 0)
    order = np.argsort(counts, kind="stable")
    counts[order[np.cumsum(counts[order]) > 10 * steps]] = np.nan
    return counts


def _indicator(truth: Any) -> Any:
    return np.where(np.isnan(truth), np.nan, truth > 0) if is_lanes(truth) else int(bool(truth))


def _is_exact(value: Any) -> bool:
    if type(value) is tuple:
        return not any(map(is_lanes, value))
    return type(value) in _EXACT or _is_given(value)


def _is_given(value: Any) -> bool:
    # A function that the caller supplied knows nothing of lanes.
    return value.function is not None if type(value) is Closure else has_own_equality(value)
