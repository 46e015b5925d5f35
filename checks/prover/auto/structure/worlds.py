"""Small families of floats that meet the facts. They only say which goals are not worth a try."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from inspect import signature
from random import Random
from typing import Any

from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort, function_sort
from pacproof.checks.core.logic.symbols import expand
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.symbols import is_explicit

Stack = tuple[Any, ...]
Code = Callable[["World", Stack], Any]

# The facts are met at these indices, so a sequence has no value beyond them.
_INDICES = range(-1, 10)
_FAMILY = function_sort(INT, REAL)
_LONGEST = 40
_SWEEPS = 8
_TOLERANCE = 1e-7
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv,
    "neg": operator.neg, "real": float, "floor": math.floor, "not": operator.not_,
    "pow": operator.pow, "quotient": operator.floordiv, "remainder": operator.mod,
    "apply": lambda function, argument: function(argument),
    "item": lambda entries, at: entries(at), "length": lambda entries: entries.length(),
}  # fmt: skip


class Unreadable(Exception):
    """No small world can say whether the formula holds."""


class _Entries:
    """A tuple, whose entries are looked at only when they are needed."""

    def __init__(self, length: Callable[[], int], entry: Callable[[int], Any]) -> None:
        self.length, self._entry = length, entry

    def __call__(self, at: int) -> Any:
        return self._entry(at)

    def listed(self) -> tuple[Any, ...]:
        return tuple(map(self._entry, _span(0, self.length() - 1)))


def _span(first: int, last: int) -> range:
    if last - first > _LONGEST:
        raise OverflowError
    return range(first, last + 1)


def _place(argument: Any) -> Hashable:
    if isinstance(argument, _Entries):
        return tuple(map(_place, argument.listed()))
    if callable(argument):
        raise Unreadable
    return round(argument, 7)  # type: ignore[no-any-return]


class World:
    """A cell is a variable, or its value at some arguments. It is drawn when it is first read."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._size = (3, 2, 3, 4, 2, 1)[seed % 6]
        self._cells: dict[Hashable, Any] = {}
        self._read: dict[Hashable, None] = {}
        self._uses: dict[Hashable, int] = {}
        # The values of the variables that a proof has introduced.
        self.fixed: dict[str, Any] = {}
        self.work = 0
        self._is_settled = False

    def unknown(self, cell: tuple[Hashable, ...], sort: Sort) -> Any:
        if sort is REAL or sort is INT:
            self.work += 1
            self._read[cell] = None
            if cell not in self._cells:
                self._cells[cell] = self.drawn(sort)
            return self._cells[cell]
        if sort.name == "Fun":
            return partial(self._applied, cell, sort.args[1])
        if sort.name != "Tuple":
            raise Unreadable
        return _Entries(
            partial(self.unknown, (*cell, "length"), INT),
            lambda at: self.unknown((*cell, at), sort.args[0]),
        )

    def _applied(self, cell: tuple[Hashable, ...], sort: Sort, argument: Any) -> Any:
        if self._is_settled and type(argument) is int and argument not in _INDICES:
            raise OverflowError
        return self.unknown((*cell, _place(argument)), sort)

    def drawn(self, sort: Sort) -> Any:
        if sort is INT:
            return self._size
        size = self._random.uniform(0.05, 1) * self._random.choice((0.2, 1, 1, 1, 3))
        return -size if self._random.random() < 0.25 else size

    def value(self, term: Term) -> Any:
        """None where it has none."""
        with suppress(ArithmeticError, ValueError):
            return _code(term)(self, ())
        return None

    def settle(self, facts: Sequence[Term]) -> bool:
        """Changes one cell for each comparison that fails, until all hold."""
        for _ in range(_SWEEPS):
            is_settled = True
            for fact in facts:
                for op, gap in self._demands(fact, ()):
                    self._read = {}
                    if not _meets(op, _tried(gap)):
                        is_settled = False
                        self._mend(op, gap)
                    for cell in self._read:
                        self._uses[cell] = self._uses.get(cell, 0) + 1
            if is_settled:
                self._is_settled = True
                return True
        return False

    def _demands(self, fact: Term, stack: Stack) -> Iterator[tuple[str, Callable[[], float]]]:
        """Each says how a number must compare with 0."""
        op, args = fact.op, fact.args
        if op == "and":
            for part in args:
                yield from self._demands(part, stack)
        elif op == "forall" and fact.data is INT:
            for at in _INDICES:
                yield from self._demands(args[0], (*stack, at))
        elif op == "implies":
            if _tried(partial(_code(args[0]), self, stack)):
                yield from self._demands(args[1], stack)
        elif op in ("le", "lt", "eq") and args[0].sort is not BOOL:
            low, high = (partial(_code(side), self, stack) for side in args)
            if args[0].sort in (INT, REAL):
                yield op, lambda: high() - low()
            elif args[0].sort.name == "Tuple" and args[0].sort.args[0] is REAL:
                yield op, lambda: high().length() - low().length()
                for at in range(min(low().length(), _LONGEST)):
                    yield op, partial(lambda at: high()(at) - low()(at), at)
            else:
                raise Unreadable
        else:
            yield "lt", lambda: float(_code(fact)(self, stack))

    def _mend(self, op: str, gap: Callable[[], float]) -> None:
        """The cells that the fewest other comparisons have read are changed first."""
        read, random = list(self._read), self._random
        reals = [cell for cell in read if type(self._cells[cell]) is float]
        before = _tried(gap)
        slack = 0 if op == "eq" else min(abs(before or 1), 1) * random.choice((0.02, 0.2, 0.7))
        order = sorted(
            reals or read, key=lambda c: (1 + self._uses.get(c, 0)) * random.uniform(1, 2)
        )
        for cell in order[:6]:
            old = self._cells[cell]
            if type(old) is int:
                values: Iterator[Any] = (old + step for step in (1, -1, 2, -2, 3, -3, 5))
            else:
                values = _secants(old, before, slack, partial(_tried, gap))
            for self._cells[cell] in values:
                if _meets(op, _tried(gap)):
                    return
            self._cells[cell] = old
        for cell in reals[:] if before is None else order[:2] if reals else ():
            self._cells[cell] = abs(self.drawn(REAL))


def _secants(x: float, y: float | None, aim: float, at: Callable[[], Any]) -> Iterator[float]:
    """Values that bring a gap nearer its aim. `at` gives the gap at the latest one."""
    following = abs(x) + 0.1 if y is None else x * 0.9
    for _ in range(9):
        yield following
        if y is None or (value := at()) is None or value == y:
            return
        x, y, following = (
            following,
            value,
            following + (aim - value) * (following - x) / (value - y),
        )
        if not abs(following) < 1e3:
            return


def _tried(work: Callable[[], Any]) -> Any:
    with suppress(ArithmeticError, ValueError):
        return work()
    return None


def _meets(op: str, gap: float | None) -> bool:
    return gap is not None and (abs(gap) < 1e-11 if op == "eq" else gap >= 1e-3 * (op == "lt"))


def _compared(op: str, left: Any, right: Any) -> bool:
    """What is too close to tell holds, unless it is an exact tie."""
    if isinstance(left, _Entries):
        mine, theirs = left.listed(), right.listed()
        return len(mine) == len(theirs) and all(map(partial(_compared, op), mine, theirs))
    if callable(left):
        raise Unreadable
    slack = _TOLERANCE * (1 + abs(left) + abs(right)) if type(left) is float else 0
    if op == "eq":
        return bool(abs(left - right) <= slack)
    return bool(left <= right + slack and (op == "le" or left != right))


@cache
def _code(term: Term) -> Code:
    op, data = term.op, term.data
    parts = list(map(_code, term.args))
    match op:
        case "number" | "true" | "false":
            constant = op == "true" if op != "number" else data if term.sort is INT else float(data)
            return lambda *_: constant
        case "var":
            key = term.key
            return lambda w, _: w.fixed[key] if key in w.fixed else w.unknown((key,), term.sort)
        case "bound":
            return lambda _, stack: stack[-1 - data]
        case "lambda":
            return lambda w, stack: lambda argument: parts[0](w, (*stack, argument))
        case "tuple":
            return lambda w, s: _Entries(partial(parts[0], w, s), parts[1](w, s))
        case "ite":
            return lambda w, s: parts[1 if parts[0](w, s) else 2](w, s)
        case "not" if term.args[0].op in ("le", "lt", "eq") and term.args[0].args[0].sort is REAL:
            left, right = map(_code, term.args[0].args)
            if term.args[0].op == "eq":
                return lambda w, s: left(w, s) != right(w, s)
            flipped = "lt" if term.args[0].op == "le" else "le"
            return lambda w, s: _compared(flipped, right(w, s), left(w, s))
        case "and" | "or":
            joined = all if op == "and" else any
            return lambda w, s: joined(part(w, s) for part in parts)
        case "implies":
            return lambda w, s: not parts[0](w, s) or parts[1](w, s)
        case "forall" if data is INT:
            return lambda w, s: all(parts[0](w, (*s, at)) for at in _INDICES[:-1])
    function = _function(term)
    if op in ("pow", "quotient", "remainder"):
        return lambda w, s: function(parts[0](w, s), data)
    if function is _unreadable:
        is_opened = op == "call" and is_explicit(data) and term.sort is not BOOL
        return _code(expand(term, [data])) if is_opened else _unreadable
    if len(parts) == 2:
        left, right = parts
        return lambda w, s: function(left(w, s), right(w, s))
    return lambda w, s: function(*[part(w, s) for part in parts])


def _unreadable(*_: object) -> None:
    raise Unreadable


def _function(term: Term) -> Callable[..., Any]:
    if term.op in ("le", "lt", "eq"):
        return partial(_compared, term.op)
    if term.op != "call":
        return _OPERATIONS.get(term.op, _unreadable)
    if term.data is roles.sum_between:
        return lambda first, last, each: math.fsum(map(each, _span(first, last)))
    plain = {roles.sqrt: math.sqrt, roles.exp: math.exp, roles.log: math.log}
    floats = term.data.reading.floats
    is_of_numbers = all(each.sort in (INT, REAL, _FAMILY) for each in (term, *term.args))
    if term.data in plain or not callable(floats) or not is_of_numbers:
        return plain.get(term.data, _unreadable)
    if "evaluator" in signature(floats).parameters:
        return _unreadable
    np = import_module("numpy")

    def read(*values: Any) -> Any:
        with np.errstate(all="ignore"):
            value = float(floats(np, *values))
        if not math.isfinite(value):
            raise OverflowError
        return round(value) if term.sort is INT else value

    return read
