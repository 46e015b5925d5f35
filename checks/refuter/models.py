"""Points that z3 proposes. Each counts only once it has been evaluated exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.core.exact.reals import Number
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import Outline
from pacproof.checks.prover.auto.hints import Hints
from pacproof.checks.prover.auto.rulebook import rulebook_for
from pacproof.checks.prover.auto.solving import Guide, fraction_of
from pacproof.checks.refuter.points import Point, magnitude
from pacproof.checks.refuter.problems import Problem

_STEPS = 150_000


class Models:
    """They reach what floats cannot: the few points at which several equations hold."""

    def __init__(self, problem: Problem) -> None:
        self._variables = {each.data: each for each in problem.variables}
        self._guide = Guide()

    def of(self, formula: Term) -> Iterator[Point]:
        """Points that may satisfy the formula."""
        integers = [each for each in self._variables.values() if each.sort is INT]
        hints = [hint.formula for hint in Hints(rulebook_for([formula]), [formula]).round(0)]
        outline = Outline()
        for known in (hints, []) if hints else ([],):
            whole = [formula, *known]
            if integers and not any(each.height for each in whole):
                yield from self._points(whole, [("smt", _STEPS)], None)
            engines = [("qfnra-nlsat", _STEPS), ("smt", _STEPS)]
            yield from self._points(list(map(outline, whole)), engines, outline)

    def _points(
        self, problem: Sequence[Term], engines: list[tuple[str, int]], outline: Outline | None
    ) -> Iterator[Point]:
        model = self._guide.solve(problem, engines)
        if model is None or model is False:
            return
        rounded: dict[str, Number] = {}
        exact: dict[str, Number] = {}
        for name, each in self._variables.items():
            unknown = outline(lift(each, REAL)) if outline else each
            near = self._guide.rational(model, unknown)
            exact[name] = rounded[name] = round(near) if each.sort is INT else simplest(near)
            found = self._guide.value(model, unknown)
            if each.sort is REAL and self._guide.z3.is_algebraic_value(found):
                exact[name] = _in_radicals(found, near)
        yield rounded
        if any(isinstance(number, reals.Real) for number in exact.values()):
            yield exact


def _least_polynomial(coefficients: Sequence[Fraction], near: Fraction) -> list[Fraction]:
    """The factor that has the root, since z3's polynomial need not be irreducible."""
    from flint import fmpq, fmpq_poly

    whole = fmpq_poly([fmpq(each.numerator, each.denominator) for each in coefficients])
    point = fmpq(near.numerator, near.denominator)
    factor = min((each for each, _ in whole.factor()[1]), key=lambda each: abs(each(point)))
    return [Fraction(int(each.p), int(each.q)) for each in factor.coeffs()]


def _in_radicals(root: Any, near: Fraction) -> Number:
    """An algebraic number as a root of a·x²ᵏ + b·xᵏ + c, or else the fraction that is near it."""
    coefficients = _least_polynomial([fraction_of(each) for each in root.poly()], near)
    degree = len(coefficients) - 1
    used = {at for at, coefficient in enumerate(coefficients) if coefficient}
    candidates: list[Number]
    if used == {0, degree}:
        index, candidates = degree, [-coefficients[0] / coefficients[degree]]
    elif degree % 2 == 0 and used == {0, degree // 2, degree}:
        index = degree // 2
        c, b, a = (coefficients[at] for at in sorted(used))
        middle, spread = simplest(-b / (2 * a)), reals.sqrt((b * b - 4 * a * c) / (4 * a * a))
        candidates = [middle + spread, middle - spread]
    else:
        return near
    power = min(candidates, key=lambda each: magnitude(each - near**index))
    if index == 1:
        return power
    positive = power if power > 0 else -power
    size = reals.sqrt(positive) if index == 2 else reals.power(positive, Fraction(1, index))
    return size if near > 0 else -size
