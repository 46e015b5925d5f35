"""Makes a counterexample smaller, one variable at a time."""

import math
from collections.abc import Iterator
from fractions import Fraction

from pacproof.checks.ask.points import size, values_up_to
from pacproof.checks.ask.trials import Counterexample, Trial
from pacproof.checks.errors import Undecided
from pacproof.checks.exact import reals
from pacproof.checks.exact.numbers import Rational, simplest
from pacproof.checks.exact.reals import Number, Real
from pacproof.checks.tactics.auto.clock import Clock

_SIMPLE = 12


def shrunk(found: Counterexample, trial: Trial, clock: Clock) -> Counterexample:
    """Replace each value in turn by a simpler one, while the statement still fails."""
    for name, number in found.point.items():
        if isinstance(number, Real) and number.operation == "neg":
            found = trial.refutes({**found.point, name: number.operands[0]}) or found
    before = None
    while found is not before and not clock.is_up:
        before = found
        for name in trial.question.kinds:
            found = _bisected(_simplified(found, name, trial, clock), name, trial, clock)
    return found


def _simplified(found: Counterexample, name: str, trial: Trial, clock: Clock) -> Counterexample:
    number = found.point[name]
    for candidate in (*values_up_to(trial.question.kinds[name], _SIMPLE), *_roundings(number)):
        is_worth_trying = size(candidate) < size(number) and not clock.is_up
        if is_worth_trying and (simpler := trial.refutes({**found.point, name: candidate})):
            return simpler
    return found


def _bisected(found: Counterexample, name: str, trial: Trial, clock: Clock) -> Counterexample:
    """Lower a whole number, or the denominator under a 1."""
    number = found.point[name]
    if isinstance(number, Real) or 1 not in (abs(number.numerator), number.denominator):
        return found
    low, high = 0, int(size(number))
    while high - low > 1 and not clock.is_up:
        middle = (low + high) // 2
        moved = Fraction(middle) if number.denominator == 1 else Fraction(1, middle)
        if lower := trial.refutes({**found.point, name: simplest(moved if number > 0 else -moved)}):
            found, high = lower, middle
        else:
            low = middle
    return found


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
