"""The evaluator on single floats and short ranges, to guide the prover. Nothing here is believed.

The bottom of the stack gives the free variables their values, by its method `variable`. So a term
is compiled once for all the points at which it is tried.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial
from importlib import import_module
from inspect import isfunction, signature
from typing import Any, NoReturn

from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort, function_sort
from pacproof.checks.core.logic.symbols import Symbol, expand
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.arithmetic import OPERATIONS, Arithmetic, Function
from pacproof.checks.evaluation.calls import SUMS
from pacproof.checks.evaluation.evaluator import Code, Evaluator, Stack
from pacproof.checks.evaluation.truth import SEEMS_TRUE, UNDECIDED, Truth, rank

# A ∀ is looked at in these places, so a sequence has no value beyond them.
INDICES = range(-1, 10)
LONGEST = 40
_FAMILY = function_sort(INT, REAL)
_TOLERANCE = 1e-7


class Unreadable(Exception):
    """No small world can say whether the formula holds."""


class Entries:
    """A tuple, whose entries are looked at only when they are needed."""

    def __init__(self, length: Callable[[], int], entry: Callable[[int], Any]) -> None:
        self.length, self._entry = length, entry

    def __call__(self, at: int) -> Any:
        return self._entry(at)

    def listed(self) -> tuple[Any, ...]:
        return tuple(map(self._entry, _span(0, self.length() - 1)))


def _span(first: int, last: int) -> range:
    if last - first > LONGEST:
        raise OverflowError
    return range(first, last + 1)


def _unreadable(*_: object) -> NoReturn:
    raise Unreadable


def _compared(holds: Callable[[Any, Any], bool], left: Any, right: Any) -> Truth:
    """Floats that are close, but not the same, seem to compare in any way."""
    if type(left) is float:
        if 0 < abs(left - right) <= _TOLERANCE * (1 + abs(left) + abs(right)):
            return SEEMS_TRUE
    elif isinstance(left, Entries):
        mine, theirs = left.listed(), right.listed()
        each = map(partial(_compared, holds), mine, theirs)
        return len(mine) == len(theirs) and min(each, key=rank, default=True)
    return holds(left, right)


_FLOATS = Arithmetic(
    {
        **OPERATIONS,
        **{op: partial(_compared, getattr(operator, op)) for op in ("le", "lt", "eq")},
        "div": operator.truediv,
        "pow": operator.pow,
        "floor": math.floor,
        "real": float,
        "item": Entries.__call__,
        "length": lambda entries: entries.length(),
    },
    {reals.sqrt: math.sqrt, reals.exp: math.exp, reals.log: math.log}.get,
)


class Rough(Evaluator):
    def __init__(self) -> None:
        super().__init__(None, _FLOATS)

    _compile_real = Evaluator._compile_function

    def _compile_var(self, term: Term, within: Symbol | None) -> Code:
        return lambda stack: stack[0].variable(term)

    def _compile_number(self, term: Term, within: Symbol | None) -> Code:
        constant = term.data if term.sort is INT else float(term.data)
        return lambda stack: constant

    def _compile_tuple(self, term: Term, within: Symbol | None) -> Code:
        length, entry = self._parts(term, within)
        return lambda stack: Entries(partial(length, stack), entry(stack))

    def _at(self, sort: Sort, function: Any, point: Any) -> Any:
        return function(point)

    def _decided(self, formula: Term, stack: Stack, truth: Truth) -> Truth:
        return truth if truth is UNDECIDED else truth is SEEMS_TRUE

    def _compile_forall(self, term: Term, within: Symbol | None) -> Code:
        if term.op != "forall" or term.data is not INT:
            return _unreadable
        (body,) = self._parts(term, within)
        return lambda stack: self._all((body, (*stack, at)) for at in INDICES[:-1])

    _compile_exists = _compile_choose = _compile_forall

    def equal(self, sort: Sort, left: Any, right: Any) -> Truth:
        return super().equal(sort, left, right) if sort is BOOL else _unreadable()

    def _compile_call(self, term: Term, within: Symbol | None) -> Code:
        symbol = term.data
        if (function := self._reading(term)) is not None:
            parts = self._parts(term, within)
            return lambda stack: function(*[part(stack) for part in parts])
        if symbol.body is None or symbol.itself is not None or term.sort is BOOL:
            return _unreadable
        return self.compile(expand(term, [symbol]))

    def _reading(self, call: Term) -> Function | None:
        run, floats = call.data.reading.run, call.data.reading.floats
        if isfunction(run) and run in SUMS:
            zero = 0 if call.sort is INT else 0.0
            return lambda *values: _added(zero, *SUMS[run](*values))
        if isfunction(run) and (plain := self.arithmetic.readings(run)):
            return plain
        is_of_numbers = all(each.sort in (INT, REAL, _FAMILY) for each in (call, *call.args))
        if not callable(floats) or not is_of_numbers or "evaluator" in signature(floats).parameters:
            return None
        np = import_module("numpy")

        def read(*values: Any) -> Any:
            with np.errstate(all="ignore"):
                value = float(floats(np, *values))
            if not math.isfinite(value):
                raise OverflowError
            return round(value) if call.sort is INT else value

        return read


def _added(zero: float, first: int, last: int, term: Callable[[int], Any]) -> Any:
    return sum(map(term, _span(first, last)), zero)
