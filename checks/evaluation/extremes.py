"""Readings of a supremum and an infimum.

On a finite set it is the best value. On the reals, vectors or integers, the best value that can be
found is one bound, and the solver has to confirm the other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import all_of, for_all, implies, length, variable
from pacproof.checks.core.logic.sorts import INT, REAL, Sort, function_sort, set_sort
from pacproof.checks.core.logic.substitution import bind_all
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.guards import span_of
from pacproof.checks.evaluation.truth import UNDECIDED, Truth
from pacproof.checks.evaluation.universe import Context
from pacproof.checks.evaluation.unknowns import Open
from pacproof.checks.evaluation.values import Closure

_SIZES = [Fraction(2) ** k for k in sorted(range(-12, 13), key=abs)]
_REALS = [0, *(simplest(sign * size) for size in _SIZES for sign in (1, -1))]
_INTEGERS = [*range(40), *range(-1, -10, -1), 100, 1_000, 10**6]
_ROUNDS = 24
_SLACKS = 0, Fraction(1, 10**6), Fraction(1, 1000), Fraction(1, 20)
_LONGEST_VECTOR = 16


@dataclass(frozen=True)
class Extreme:
    """Over the symbol's sort variable `sort`. `sign` is 1 for a supremum, and −1 for an infimum."""

    sort: Sort
    sign: int

    def value(self, members: Any, function: Any, *, context: Context) -> reals.Number:
        sort = self.sort.substitute(context.sorts)
        if context.universe.is_listed(sort):
            values = [function(x) for x in context.universe.domain(sort).values if members(x)]
            if not values:
                raise Undecided("the set is empty")
            return (max if self.sign > 0 else min)(values)  # type: ignore[no-any-return]
        best = self._best(sort, members, lambda x: self.sign * function(x))
        low, high = reals.rational_bounds(best)
        for slack in _SLACKS:
            bound = best if not slack else high + slack * (abs(high) or 1)
            if self._is_a_bound(sort, members, function, bound):
                if not slack:
                    return self.sign * best  # type: ignore[no-any-return]
                ball = reals.rational_ball(low).union(reals.rational_ball(bound))
                return reals.enclosed("extreme", self.sign * ball)
        raise Undecided("a supremum or an infimum could not be bounded")

    def exists(self, members: Any, function: Any, *, context: Context) -> Truth:
        if context.universe.is_listed(sort := self.sort.substitute(context.sorts)):
            inside = [x for x in context.universe.domain(sort).values if members(x)]
            return bool([function(x) for x in inside])
        try:
            self.value(members, function, context=context)
        except Undecided:
            return UNDECIDED
        return True

    def _best(self, sort: Sort, members: Any, score: Callable[[Any], Any]) -> Any:
        def better(point: Any, others: Iterator[Any]) -> Any:
            for other in filter(members, others):
                with suppress(Undecided):
                    point = other if point is None or score(other) > score(point) else point
            return point

        point = better(None, _starts(sort, members))
        if point is None:
            raise Undecided("no member of a set was found")
        step = Fraction(max(map(abs, point if type(point) is tuple else [point])) or 1)
        for _ in range(_ROUNDS if sort is not INT else 0):
            step /= 2
            for _ in range(2):
                point = better(point, _neighbours(point, step))
        # An optimum at a simple fraction is often met exactly.
        for limit in (1000, 12) if sort is not INT else ():
            plain = _each(point, lambda x: simplest(Fraction(x).limit_denominator(limit)))  # noqa: B023
            point = better(point, iter([plain]))
        return score(point)

    def _is_a_bound(self, sort: Sort, members: Any, function: Any, bound: Any) -> bool:
        from pacproof.checks.evaluation.settling import are_certain

        if (source := getattr(members, "source", None)) is None:
            return False
        evaluator, binder = source.evaluator, Term("exists", source.term.args, sort)
        span = span_of(binder, lambda term: evaluator.compile(term, source.within)(source.stack))
        f, b = variable("f", function_sort(sort, REAL)), variable("b", REAL)
        x, inside, low = variable("x", sort), variable("S", set_sort(sort)), variable("low", INT)
        # What the set says of the size of its members, where the solver will look for it.
        shape = [] if sort is REAL else [x >= low if sort is INT else length(x) == low]
        if shape and (span.low is None or (sort is not INT and span.low != span.high)):
            return False
        # The solver gives every term some value, so it has to show that these have one.
        told, valued = (variable(name, set_sort(sort)) for name in ("told", "valued"))
        is_bounded = implies(inside(x), valued(x) & (self.sign * f(x) <= b))
        claim = for_all(x, implies(all_of(*shape), told(x) & is_bounded))
        given = members, function, _where_defined(members), _where_defined(function)
        claim = bind_all("forall", (inside, f, told, valued, b, low), claim)
        for _ in range(6):
            claim = claim.args[0]
        return are_certain(evaluator, [(claim, (*given, bound, span.low))])

    def in_floats(
        self, np: Any, members: Any, function: Any, *, evaluator: Any, sorts: Mapping[Sort, Sort]
    ) -> Any:
        def scores(x: Any) -> Any:
            found = np.where(members(x) > 0, self.sign * function(x), -np.inf)
            return np.nan_to_num(found, nan=-np.inf, neginf=-np.inf)

        sort = sorts[self.sort]
        if sort is not REAL:
            is_listed = evaluator.universe.is_listed(sort)
            points = (
                evaluator.universe.domain(sort).values if is_listed else _starts(sort, members, np)
            )
            if sort is INT:
                inside = (x for x in points if abs(x) <= evaluator.horizon)
                points = [x for x in inside if np.any(members(x) > 0)]
            return self.sign * reduce(np.maximum, map(scores, points), -np.inf)
        centre, offsets = 1.0, np.array(_REALS, float)
        for width in (0.75, 0.1, None):
            with evaluator.side_by_side(len(offsets)) as laid:
                points = laid(offsets) * centre
                points, values = np.broadcast_arrays(points, scores(points))
            centre = np.take_along_axis(points, values.argmax(axis=0)[None], axis=0)[0]
            offsets = 1 + (width or 0) * np.linspace(-1, 1, 17)
        return self.sign * values.max(axis=0)

    def exists_in_floats(
        self, np: Any, members: Any, function: Any, *, evaluator: Any, sorts: Mapping[Sort, Sort]
    ) -> Any:
        found = self.in_floats(np, members, function, evaluator=evaluator, sorts=sorts)
        is_found = np.abs(found) < (np.inf if sorts[self.sort].is_variable else 1e3)
        return np.where(is_found, 1.0, -1.0) if np.ndim(is_found) else bool(is_found)


def _where_defined(function: Any) -> Open | Closure:
    if (source := getattr(function, "source", None)) is None:
        return Open(lambda _: True)
    condition = Term("lambda", (definedness(source.term.args[0]),), source.term.data)
    found: Closure = source.evaluator.compile(condition, source.within)(source.stack)
    return found


def _each(point: Any, change: Callable[[Any], Any]) -> Any:
    return tuple(map(change, point)) if type(point) is tuple else change(point)


def _neighbours(point: Any, step: Fraction) -> Iterator[Any]:
    for move in (step, -step):
        if type(point) is not tuple:
            yield simplest(point + move)
        for at in range(len(point)) if type(point) is tuple else ():
            yield (*point[:at], simplest(point[at] + move), *point[at + 1 :])


def _starts(sort: Sort, members: Any, np: Any = None) -> Iterator[Any]:
    numbers = _REALS if np is None else list(map(float, _REALS))
    if sort is REAL or sort is INT:
        return iter(numbers if sort is REAL else _INTEGERS)
    if sort.key != "Tuple(Real)" or type(members) is not Closure:
        raise Undecided("a supremum or an infimum ranges over values that cannot be searched")

    def holds(size: int, x: Any) -> bool:
        with suppress(Undecided, ValueError):
            found = members((x,) * size)
            return bool(found if np is None else np.any(found > 0))
        return False

    sizes = (n for n in range(1, _LONGEST_VECTOR) if any(holds(n, x) for x in numbers[:7]))
    size = next(sizes, 1)
    return iter([(x,) * size for x in numbers[:15]])
