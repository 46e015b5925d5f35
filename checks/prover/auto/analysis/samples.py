"""Points that meet some constraints. They only choose what the kernel is asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, TypeAlias

import flint

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact import reals
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.evaluation.evaluator import evaluate
from pacproof.checks.prover.auto.analysis.field import Atom, Field, Poly, Ratio, in_order

# One of Arb's balls. One that holds 0 counts as 0, so an exact tie is seen as one.
Ball: TypeAlias = Any
Point: TypeAlias = dict[Atom, Ball]

BITS = 256
_LARGEST = 2**40
_SAMPLES = 48
_ATTEMPTS = 250
_SWEEPS = 3
_STEPS_PER_MONOMIAL = 5


class Constraint(NamedTuple):
    """The theorem says that the polynomial is positive, or not negative."""

    poly: Poly
    strict: bool
    theorem: Theorem


def ball(value: Fraction | float) -> Ball:
    return flint.arb(flint.fmpq(*value.as_integer_ratio()))


def sign(value: Ball) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0


def _through(symbol: Symbol, inner: Ball) -> Ball:
    """By the symbol's exact reading at the middle of the ball, with room for the rest of it."""
    if not inner.is_finite() or not abs(inner) < _LARGEST:
        return flint.arb.nan()
    mantissa, exponent = map(int, inner.mid().man_exp())
    try:
        value = evaluate(symbol(lift(mantissa * Fraction(2) ** exponent, REAL)))
    except (Undecided, Undefined):
        return flint.arb.nan()
    middle = value.ball(BITS) if isinstance(value, reals.Real) else ball(value)
    return middle + flint.arb(0, 1) * (inner.rad() * _LARGEST + flint.arb(2) ** (8 - BITS))


def moved(point: Point, x: Atom, value: Ball) -> Point:
    return {atom: v for atom, v in point.items() if x not in atom.inside} | {x: value}


class Sampler:
    def __init__(self, field: Field, spend: Callable[[int], None]) -> None:
        self._field = field
        self._spend = spend
        self._random = Random(0)

    def function(self, poly: Poly) -> Callable[[Point], Ball]:
        monomials = self._field.monomials(poly)

        def value(point: Point) -> Ball:
            self._spend(_STEPS_PER_MONOMIAL * len(monomials))
            total = flint.arb(0)
            for factor, powers in monomials:
                for atom, power in powers:
                    base = point[atom] if atom in point else self._atom(atom, point)
                    for _ in range(power):
                        factor = base * factor
                total += factor
            return total

        return value

    def quotient(self, ratio: Ratio) -> Callable[[Point], Ball]:
        top, bottom = map(self.function, ratio)
        return top if ratio.bottom.is_one() else lambda point: top(point) / bottom(point)

    def _atom(self, atom: Atom, point: Point) -> Ball:
        if atom.argument is not None:
            inner = self.quotient(atom.argument)(point)
            if atom.kind == "smooth":
                point[atom] = _through(atom.term.data, inner)
                return point[atom]
            is_zero = atom.kind == "sqrt" and inner.is_finite() and not sign(inner)
            point[atom] = flint.arb(0) if is_zero else getattr(inner, atom.kind)()
        else:
            point[atom] = flint.arb.pi() if atom.kind == "pi" else self._between(None, None)
        return point[atom]

    def points(self, constraints: Sequence[Constraint], earlier: Sequence[Point]) -> list[Point]:
        tests = [(self.function(each.poly), int(each.strict)) for each in constraints]

        def meets(point: Point) -> bool:
            return all((v := test(point)).is_finite() and sign(v) >= least for test, least in tests)

        found = list(filter(meets, earlier))
        lines = {
            x: [
                (self.function(line[0]), self.function(line[1]))
                for each in constraints
                if (line := self._field.line(each.poly, x))
            ]
            for x in in_order(self._field.reach(*(each.poly for each in constraints)))
            if x.kind == "variable"
        }
        for _ in range(_ATTEMPTS):
            if len(found) >= _SAMPLES:
                break
            point: Point = {}
            for _ in range(_SWEEPS):
                for x in self._random.sample(list(lines), len(lines)):
                    point = moved(point, x, self._within(lines[x], point))
                if meets(point):
                    found.append(point)
                    break
        return found

    def _within(self, lines: Sequence[tuple[Callable[[Point], Ball], ...]], point: Point) -> Ball:
        """A value of one variable that meets the constraints that are linear in it."""
        low = high = None
        for offset, slope in lines:
            steepness = slope(point)
            root = -offset(point) / steepness
            if root.is_finite() and steepness > 0 and (low is None or root > low):
                low = root
            if root.is_finite() and steepness < 0 and (high is None or root < high):
                high = root
        return self._between(low, high)

    def _between(self, low: Ball | None, high: Ball | None) -> Ball:
        random = self._random
        if low is not None and high is not None:
            small = 10 ** random.uniform(-5, 0)
            share = random.choice([random.random(), random.random(), small, 1 - small])
            return low + (high - low) * share
        size = flint.arb(random.choice([random.uniform(0, 3), 10 ** random.uniform(-4, 3)]))
        if low is not None:
            return low + size
        return size * random.choice([1, -1]) if high is None else high - size
