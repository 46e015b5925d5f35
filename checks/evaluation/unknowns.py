"""Evaluates a term as far as it can be while some of its values are unknown.

What is left is a graph of `Unknown` nodes, in which equal parts are one object. A solver, an
estimate of a tail or a sum over outcomes then answers for every value of the unknowns at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from inspect import isfunction
from typing import Any, NoReturn

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact import combinatorics, reals
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, right_side
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.calls import SUMS, about_parameters
from pacproof.checks.evaluation.evaluator import Evaluator, Stack
from pacproof.checks.evaluation.guards import span_of
from pacproof.checks.evaluation.spaces import Mean
from pacproof.checks.evaluation.spans import Span
from pacproof.checks.evaluation.truth import Leaning, certain
from pacproof.checks.evaluation.values import Closure, FiniteSet, Table

# The operations of the number system itself, which every user of a graph knows by name.
_NAMED: dict[Any, str] = {
    reals.exp: "exp", reals.log: "log", reals.sqrt: "sqrt", reals.power: "power",
}  # fmt: skip
_FOLDS: dict[Any, str] = {
    combinatorics.product: "mul", combinatorics.largest: "max", combinatorics.smallest: "min",
}  # fmt: skip
_MOST_NODES = 300_000
_LONGEST_UNROLLED = 20_000


class Symbolic:
    """A value that depends on an unknown. Nothing may take it for a plain one."""

    __slots__ = ()

    def _refuse(self, *_: object) -> NoReturn:
        raise Undecided("a value is needed that is not known")

    __bool__ = __eq__ = __ne__ = __hash__ = __index__ = _refuse


def _operator(op: str, *, is_swapped: bool = False) -> Callable[[Unknown, Any], Any]:
    if is_swapped:
        return lambda self, other: self.maker.node(op, other, self)
    return lambda self, other: self.maker.node(op, self, other)


class Unknown(Symbolic):
    """A number, a truth value or an element. `serial` is above that of each of its arguments."""

    __slots__ = ("args", "at_least", "data", "maker", "op", "serial")

    def __init__(self, maker: Residuals, op: str, args: Stack, data: Any, serial: int) -> None:
        self.maker, self.op, self.args, self.data, self.serial = maker, op, args, data, serial
        # For an index: a number that it is known not to be below.
        self.at_least: int | None = None

    __add__, __radd__ = _operator("add"), _operator("add", is_swapped=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", is_swapped=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", is_swapped=True)
    __le__, __ge__ = _operator("le"), _operator("le", is_swapped=True)
    __lt__, __gt__ = _operator("lt"), _operator("lt", is_swapped=True)

    def __neg__(self) -> Any:
        return self.maker.node("neg", self)

    def select(self, then: Any, otherwise: Any) -> Any:
        return self.maker.choose(self, then, otherwise)

    def as_shift(self) -> tuple[Unknown, int]:
        """As another node plus a whole number."""
        if self.op == "add" and type(self.args[1]) is int:
            return self.args[0], self.args[1]
        return self, 0


class Open(Symbolic):
    """A function whose values depend on an unknown."""

    __slots__ = ("call",)

    def __init__(self, call: Callable[[Any], Any]) -> None:
        self.call = call


def is_symbolic(value: Any) -> bool:
    return isinstance(value, Symbolic) or (type(value) is tuple and any(map(is_symbolic, value)))


def nodes_under(*roots: Any) -> list[Unknown]:
    """Each node after its arguments."""
    found: dict[int, Unknown] = {}
    waiting = list(roots)
    while waiting:
        if type(node := waiting.pop()) is Unknown and node.serial not in found:
            found[node.serial] = node
            waiting += node.args
    return [found[serial] for serial in sorted(found)]


def _identity(value: Any) -> Any:
    return (type(value), value) if type(value) in (int, bool, Fraction, str) else id(value)


@cache
def _places(term: Term) -> tuple[int, ...]:
    return tuple(sorted({-1 - index for index, _ in term.loose}))


@cache
def _can_be_opened(symbol: Symbol) -> bool:
    if symbol.body is None or symbol.itself is not None:
        return False
    return all(part.op != "choose" for part in subterms(symbol.body))


class AnyOutcome(Symbolic):
    """An outcome of independent draws, at which each draw is an unknown."""

    __slots__ = ("maker",)

    def __init__(self, maker: Residuals) -> None:
        self.maker = maker

    def value_of(self, draw: Any) -> Unknown:
        return self.maker.made("draw", (), draw)


class Residuals:
    """`sign` is 1 where a formula is to be shown, −1 where it is assumed, and otherwise 0."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self._nodes: dict[Any, Unknown] = {}
        self._plain: dict[Any, tuple[Stack, Any]] = {}

    def fresh(self, sort: Sort) -> Unknown:
        return self.made("var", (), (sort, len(self._nodes)))

    def made(self, op: str, args: Stack, data: Any = None) -> Unknown:
        key = (op, data, *map(_identity, args))
        if (node := self._nodes.get(key)) is None:
            if len(self._nodes) > _MOST_NODES:
                raise Undecided("a formula is too large to be kept unevaluated")
            node = self._nodes[key] = Unknown(self, op, args, data, len(self._nodes))
        return node

    def node(self, op: str, *args: Any) -> Any:
        if not any(type(each) is Unknown for each in args):
            if op in ("max", "min"):
                return (max if op == "max" else min)(args)
            return self.evaluator.arithmetic.operations[op](*args)
        left, right = args[0], args[-1]
        if op == "add" and type(left) is not Unknown:
            left, right = right, left
        if op in ("add", "sub") and type(right) is int:
            base, shift = left.as_shift()
            shift += right if op == "add" else -right
            node = self.made("add", (base, shift)) if shift else base
            node.at_least = None if base.at_least is None else base.at_least + shift
            return node
        if op == "mul" and type(left) is int and left == 1:
            return right
        if op == "eq" and left is right:
            return True
        return left.args[0] if op == "not" == left.op else self.made(op, args)

    def every(self, truths: Iterable[Any]) -> Any:
        """In order, since an earlier part guards a later one."""
        found: Any = True
        for truth in truths:
            if truth is False and found is True:
                return False
            if truth is not True:
                found = truth if found is True else self.made("and", (found, truth))
            if truth is False:
                break
        return found

    def some(self, truths: Iterable[Any]) -> Any:
        return self.node("not", self.every(self.node("not", truth) for truth in truths))

    def choose(self, condition: Any, then: Any, otherwise: Any) -> Any:
        if type(condition) is not Unknown:
            return then if condition else otherwise
        if type(then) is tuple:
            if len(then) != len(otherwise):
                raise Undecided("the length of a tuple is not known")
            return tuple(map(partial(self.choose, condition), then, otherwise))
        if callable(then) or type(then) is Open:
            return Open(lambda x: self.choose(condition, self.at(then, x), self.at(otherwise, x)))
        return self.made("ite", (condition, then, otherwise))

    def equal(self, left: Any, right: Any) -> Any:
        if type(left) is tuple:
            return len(left) == len(right) and self.every(map(self.equal, left, right))
        if any(callable(side) or type(side) is Open for side in (left, right)):
            raise Undecided("two functions cannot be compared")
        return self.node("eq", left, right)

    def at(self, function: Any, argument: Any) -> Any:
        if type(function) is Open:
            return function.call(argument)
        if not is_symbolic(argument):
            return certain(function(argument))
        if type(function) is Closure and function.source is not None:
            _, term, stack, within = function.source
            return self.of(term.args[0], (*stack, argument), within)
        if hasattr(function, "at_unknown"):
            return function.at_unknown(self, argument)
        if type(function) is FiniteSet:
            return self.some(self.equal(argument, member) for member in function)
        if isinstance(function, Table) and not function.view:
            return self.looked_up(function, argument)
        raise Undecided("a function is known only by calling it")

    def mean(self, cases: Sequence[tuple[Any, Any]]) -> Any:
        """Of values with their weights."""
        total: Any = 0
        for value, weight in cases:
            total = self.node("add", total, self.node("mul", weight, value))
        return total

    def looked_up(self, table: Table, key: Any) -> Any:
        if not table.has_default or not table.is_written_out:
            raise Undecided("a table does not say what it is everywhere")
        least = key.at_least if type(key) is Unknown else None
        found = table.default
        for given, value in table.entries.items():
            if least is None or given >= least:
                found = self.choose(self.equal(key, given), value, found)
        return found

    def of(self, term: Term, stack: Stack, within: Symbol | None = None, sign: int = 0) -> Any:
        if term.op == "bound":
            return stack[-1 - term.data]
        seen = [stack[at] for at in _places(term)]
        if not any(map(is_symbolic, seen)):
            try:
                if type(value := self._evaluated(term, stack, within, seen)) is not Leaning:
                    return value
            except Undecided:
                if term.sort is not BOOL:
                    raise
        self.evaluator.spend(1)
        special = getattr(self, f"_of_{term.op}", None)
        if special is not None:
            return special(term, stack, within, sign)
        values = [self.of(arg, stack, within) for arg in term.args]
        if term.op in ("real", "value"):
            return values[0]
        if term.op in ("length", "item", "first", "second", "pair"):
            return self.evaluator.arithmetic.operations[term.op](*values)
        if term.op in ("choose", "natural"):
            raise Undecided("a choice depends on what is not known")
        return self.node(term.op, *values, *([] if term.data is None else [term.data]))

    def _evaluated(self, term: Term, stack: Stack, within: Symbol | None, seen: list[Any]) -> Any:
        """Once only, so that one irrational number stays one object."""
        key = (term, *map(_identity, seen))
        if key not in self._plain:
            self._plain[key] = tuple(seen), self.evaluator.compile(term, within)(stack)
        return self._plain[key][1]

    def _of_not(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        return self.node("not", self.of(term.args[0], stack, within, -sign))

    def _of_and(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        join = self.every if term.op == "and" else self.some
        return join(self.of(part, stack, within, sign) for part in term.args)

    _of_or = _of_and

    def _of_implies(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        return self._of_and(Term("or", (~term.args[0], term.args[1])), stack, within, sign)

    def _of_eq(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        return self.equal(*(self.of(side, stack, within) for side in term.args))

    def _of_ite(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        condition = self.of(term.args[0], stack, within)
        if type(condition) is not Unknown:
            return self.of(term.args[1 if condition else 2], stack, within, sign)
        return self.choose(condition, *(self.of(arg, stack, within, sign) for arg in term.args[1:]))

    def _of_lambda(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        return Open(lambda argument: self.of(term.args[0], (*stack, argument), within))

    def _of_apply(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        function, argument = (self.of(arg, stack, within) for arg in term.args)
        if "Fun(" in term.args[1].sort.key and not isinstance(function, Open | Closure | Mean):
            raise Undecided("a function cannot be looked up in a table")
        return self.at(function, argument)

    def _of_tuple(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        count, entry = (self.of(arg, stack, within) for arg in term.args)
        return tuple(self.at(entry, position) for position in self._indices(0, count - 1))

    def _indices(self, first: Any, last: Any) -> range:
        indices = range(first, last + 1)
        if indices[_LONGEST_UNROLLED:]:
            raise Undecided("a range is too long to be written out")
        return indices

    def _of_forall(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        join = self.every if term.op == "forall" else self.some
        return join(self.instances(term, stack, within, sign))

    _of_exists = _of_forall

    def span(self, binder: Term, stack: Stack, within: Symbol | None) -> Span:
        def value(limit: Term) -> Any:
            if any(is_symbolic(stack[at]) for at in _places(limit)):
                raise Undecided("a limit is not known")
            return self.evaluator.compile(limit, within)(stack)

        return span_of(binder, value)

    def instances(
        self, binder: Term, stack: Stack, within: Symbol | None, sign: int
    ) -> Iterator[Any]:
        """The truths that a quantifier joins."""
        span = self.span(binder, stack, within)
        values, is_complete = self.evaluator.universe.within(binder.data, span)
        if not is_complete:
            raise Undecided("a quantifier ranges over infinitely many values")
        return (self.of(binder.args[0], (*stack, value), within, sign) for value in values)

    def _of_call(self, term: Term, stack: Stack, within: Symbol | None, sign: int) -> Any:
        values = tuple(self.of(arg, stack, within) for arg in term.args)
        if not any(map(is_symbolic, values)):
            with suppress(Undecided):
                if type(found := self.evaluator.call(term, within)(values, stack)) is not Leaning:
                    return found
        return self.within_domain(term, values, self.call(term, values, sign))

    def within_domain(self, call: Term, values: Stack, result: Any) -> Any:
        """The result, as a node that has no value beyond the symbol's domain."""
        symbol: Symbol = call.data
        if symbol.domain is None:
            return result
        holds = self.of(about_parameters(call, symbol.domain), values, symbol)
        if holds is True:
            return result
        if holds is False or type(result) in (tuple, Open) or callable(result):
            raise Undecided(f"{symbol.name} may be beyond its domain")
        return self.made("provided", (holds, result))

    def call(self, term: Term, values: Stack, sign: int) -> Any:
        symbol: Symbol = term.data
        run = symbol.reading.run if isfunction(symbol.reading.run) else None
        if hasattr(run, "on_unknowns"):
            return run.on_unknowns(self, *values)  # type: ignore[union-attr]
        if run in _NAMED:
            return self.made(_NAMED[run], values)
        if run in _FOLDS:
            return self.fold(_FOLDS[run], values[0], values[1], partial(self.at, values[2]))
        if run in SUMS:
            first, last, _ = SUMS[run](*values)
            summand: Callable[[Any], Any] = partial(self.at, values[-1])
            if run is combinatorics.count:
                return self.fold("add", first, last, lambda i: self.choose(summand(i), 1, 0))
            return self.fold("add", first, last, summand)
        if _can_be_opened(symbol):
            return self.of(about_parameters(term, right_side(symbol)), values, symbol, sign)
        if all(each.sort in (INT, NAT, REAL) for each in (term, *term.args)):
            return self.made("call", values, symbol)
        raise Undecided(f"{symbol.name} cannot be left unevaluated")

    def fold(self, op: str, first: Any, last: Any, part: Callable[[Any], Any]) -> Any:
        """From the left, so that a longer sum is made of the shorter ones."""
        found: Any = {"add": 0, "mul": 1}.get(op)
        for index in self._indices(first, last):
            found = part(index) if found is None else self.node(op, found, part(index))
        if found is None:
            raise Undecided("an empty range has no largest or smallest member")
        return found
