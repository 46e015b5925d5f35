"""The exact law of a formula about independent draws, without listing their outcomes.

The draws are made one at a time. Only what later draws still need is kept, such as the sum so far
and whether a bound has held so far, and paths that agree on that are merged.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.sorts import BOOL, INT
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation import normal
from pacproof.checks.evaluation.evaluator import Evaluator, Stack
from pacproof.checks.evaluation.spaces import Draw, Draws, JointLaw, Normal, require_distinct
from pacproof.checks.evaluation.unknowns import (
    AnyOutcome,
    Residuals,
    Unknown,
    is_symbolic,
    nodes_under,
)
from pacproof.checks.evaluation.values import Closure

Function = Callable[..., Any]

_NAMED: dict[str, Function] = {
    "exp": reals.exp, "log": reals.log, "sqrt": reals.sqrt, "max": max, "min": min,
}  # fmt: skip
# A truth that lies beyond the draws that were followed, and the lack of any value.
_OPEN, _NO_VALUE = object(), object()


class _Between(NamedTuple):
    low: Any
    high: Any


class _Paths(Residuals):
    def instances(
        self, binder: Term, stack: Stack, within: Symbol | None, sign: int
    ) -> Iterator[Any]:
        """Of an endless range, those that the draws are followed for, and the rest left open."""
        low, high, members = self.span(binder, stack, within)
        steps = max((each.steps for each in stack if type(each) is Draws), default=0)
        if binder.data is not INT or low is None or (high, members) != (None, None) or not steps:
            return super().instances(binder, stack, within, sign)
        from pacproof.checks.evaluation.settling import are_certain

        if not are_certain(self.evaluator, [(definedness(binder), stack)]):
            raise Undecided("an event was not shown to be defined at every index")
        some = [self.of(binder.args[0], (*stack, at), within) for at in range(low, low + steps)]
        return iter([*some, self.fresh(BOOL)])


def _graphs(variables: Sequence[Function]) -> tuple[Residuals, list[Any]]:
    sources = (each.source for each in variables if type(each) is Closure and each.source)
    maker = _Paths(next((source.evaluator for source in sources), None) or Evaluator())
    try:
        return maker, [maker.at(each, AnyOutcome(maker)) for each in variables]
    except Undefined as error:
        raise Undecided(str(error)) from None


def draws_in(variable: Function) -> frozenset[Draw]:
    if type(variable) is Draw:
        return frozenset([variable])
    (root,) = _graphs([variable])[1]
    nodes = nodes_under(root)
    # A tuple, a function or the outcome itself is no node, so its draws would be missed.
    parts = (root, *(arg for node in nodes for arg in node.args))
    if any(is_symbolic(part) and type(part) is not Unknown for part in parts):
        raise Undecided("it could not be told which draws a variable depends on")
    if any(node.op == "var" for node in nodes):
        raise Undecided("a variable depends on infinitely many draws")
    return frozenset(node.data for node in nodes if node.op == "draw")


def normal_law(variable: Function) -> Normal | None:
    """If it is a sum of multiples of normal draws."""
    with suppress(Undecided):
        return normal.law(_graphs([variable])[1][0])
    return None


def law(variables: Sequence[Function]) -> JointLaw | None:
    """None if the formulas have to be evaluated outcome by outcome."""
    if len(variables) == 1 and type(draw := variables[0]) is Draw and type(draw.law) is not Normal:
        return [((value,), weight) for value, weight in draw.law.items()]
    try:
        maker, roots = _graphs(variables)
    except Undecided:
        return None
    found = _Walk(maker.evaluator, roots).law()
    if any(type(value) is _Between or value is _OPEN for values, _ in found for value in values):
        raise Undecided("a variable depends on infinitely many draws")
    return found


def mean(variables: Sequence[Function], of: Function) -> Any:
    """Likewise. One that depends on infinitely many draws is known only within an interval."""
    try:
        maker, roots = _graphs(variables)
        root = of(*roots)
    except Undecided:
        return None
    if any(node.op == "draw" and type(node.data.law) is Normal for node in nodes_under(root)):
        return normal.mean(root)
    found = [(value, p) for (value,), p in _Walk(maker.evaluator, [root]).law()]
    if not any(type(value) is _Between for value, _ in found):
        return sum(p * value for value, p in found)
    ends = [(value if type(value) is _Between else (value, value), p) for value, p in found]
    low, high = (sum(p * value[side] for value, p in ends) for side in (0, 1))
    ball = reals.Real("add", low, 0).ball().union(reals.Real("add", high, 0).ball())
    return reals.enclosed("chance", ball)


class _Walk:
    """Values are known by number, so that a state is a tuple of small integers."""

    def __init__(self, evaluator: Evaluator, roots: Sequence[Any]) -> None:
        self._evaluator, self._roots, self._nodes = evaluator, roots, nodes_under(*roots)
        self._values: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._draws = [node for node in self._nodes if node.op == "draw"]
        require_distinct(node.data for node in self._draws)
        if any(type(node.data.law) is Normal for node in self._draws):
            raise Undecided("the values of a normal variable cannot be listed")

    def _number(self, value: Any) -> int:
        value = simplest(value) if type(value) is Fraction else value
        key = id(value) if type(value) in (reals.Real, _Between) else (type(value), value)
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self._values)
            self._values.append(value)
        return number

    def law(self) -> JointLaw:
        # When each node can be computed, and when it is needed for the last time.
        ready = {node.serial: at for at, node in enumerate(self._draws, 1)}
        needed: dict[int, int] = {}
        stages: list[list[Unknown]] = [[] for _ in range(len(self._draws) + 1)]
        for node in (each for each in self._nodes if each.op != "draw"):
            parts = [arg.serial for arg in node.args if type(arg) is Unknown]
            ready[node.serial] = stage = max(map(ready.__getitem__, parts), default=0)
            needed |= {part: max(needed.get(part, 0), stage) for part in parts}
            stages[stage].append(node)
        needed |= {root.serial: len(stages) for root in self._roots if type(root) is Unknown}
        states: dict[tuple[int, ...], int] = {(): 1}
        kept: list[int] = []
        whole = 1
        for stage, nodes in enumerate(stages):
            draw = self._draws[stage - 1] if stage else None
            chances = draw.data.law.items() if draw is not None else [(0, Fraction(1))]
            common = math.lcm(*(p.denominator for _, p in chances))
            cases = [(self._number(value), int(p * common)) for value, p in chances]
            known = [*kept, -1 if draw is None else draw.serial, *(node.serial for node in nodes)]
            kept = [serial for serial in known if needed.get(serial, 0) > stage]
            self._evaluator.spend(len(states) * len(cases) * (1 + len(nodes) // 3))
            states, whole = self._advanced(states, cases, nodes, known, kept), whole * common
        return [
            (self._result(kept, state), Fraction(share, whole)) for state, share in states.items()
        ]

    def _advanced(
        self,
        states: dict[tuple[int, ...], int],
        cases: Sequence[tuple[int, int]],
        nodes: Sequence[Unknown],
        known: Sequence[int],
        kept: Sequence[int],
    ) -> dict[tuple[int, ...], int]:
        place = {serial: at for at, serial in enumerate(known)}
        steps = [
            (node, [place[a.serial] for a in node.args if type(a) is Unknown], dict[Any, int]())
            for node in nodes
        ]
        places, after = [place[serial] for serial in kept], Counter[tuple[int, ...]]()
        for state, share in states.items():
            for value, chance in cases:
                row = [*state, value]
                for node, inputs, results in steps:
                    given = tuple([row[at] for at in inputs])
                    if (result := results.get(given)) is None:
                        result = results[given] = self._number(self._computed(node, given))
                    row.append(result)
                after[tuple([row[at] for at in places])] += share * chance
        return after

    def _computed(self, node: Unknown, given: Sequence[int]) -> Any:
        known = (self._values[number] for number in given)
        args = [next(known) if type(arg) is Unknown else arg for arg in node.args]
        first = args[0] if args else _OPEN
        if node.op == "var" or first is _NO_VALUE or (node.op == "not" and first is _OPEN):
            return first
        if node.op == "and":
            is_open = first is _OPEN and args[1] is True
            return first if first is False or is_open else args[1]
        if node.op == "ite" and first is not _OPEN:
            return args[1] if first else args[2]
        if node.op == "provided":
            return args[1] if first is True else _NO_VALUE
        if node.op == "ite" and all(type(each) in (int, Fraction) for each in args[1:]):
            return _Between(*sorted(args[1:]))
        if any(each is _OPEN or each is _NO_VALUE or type(each) is _Between for each in args):
            return _NO_VALUE
        arithmetic = self._evaluator.arithmetic
        if node.op == "power":
            operation = arithmetic.readings(reals.power) or reals.power
        elif node.op == "call":
            operation = node.data.reading.run
        else:
            operation = _NAMED.get(node.op) or arithmetic.operations[node.op]
        try:
            return operation(*args)
        except (Undefined, ValueError):
            return _NO_VALUE

    def _result(self, kept: Sequence[int], state: Sequence[int]) -> tuple[Any, ...]:
        values = {serial: self._values[number] for serial, number in zip(kept, state, strict=True)}
        found = tuple(
            values[root.serial] if type(root) is Unknown else root for root in self._roots
        )
        if any(value is _NO_VALUE for value in found):
            raise Undecided("a random variable has no known value at some outcome")
        return found
