"""Rational bounds on π, and on the exponential and the logarithm of a rational."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import pacproof as pp
from pacproof.checks.core.exact import reals
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.prover.auto.hint import Hint
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, exp_of_sum, log
from pacproof.theorems.library.exp_bounds import exp_below_hyperbola
from pacproof.theorems.library.exponential import exp_against_log, exp_monotone
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.sums import sum_of

n, i = pp.nats("n i")
a, b, r, low, high = pp.variables("a b r low high", pp.REAL)

PI_BELOW = Fraction("3.141592653589793")
PI_ABOVE = Fraction("3.141592653589794")
_leibniz_error = abs(r - 4 * sum_of(n, i, power(-1, i) / (2 * i + 1))) <= Fraction(4) / (2 * n + 1)

# Clamping does not move π, as calculus.leibniz proves. It spares other proofs the theory of limits.
pi = pp.define(
    "pi",
    (),
    pp.maximum(PI_BELOW, pp.minimum(PI_ABOVE, pp.some(r, pp.for_all(n, _leibniz_error)))),
    words="the sum of Leibniz's series, held between its first 15 decimals and their successor",
    notation="π",
    latex=r"\pi",
    run=lambda: reals.PI,
    well_defined=pp.Proof.qed,
    spelled="pi",
)


@pp.rule.about(pi())
@pp.rule.role
@pp.lemma(pp.between(PI_BELOW, pi(), PI_ABOVE))
def pi_bounds(p: pp.Proof) -> None:
    p.qed(pi)


@pp.lemma(
    pp.for_all(
        (a, b, low, high),
        pp.implies(
            b == 2 * a,
            low >= 0,
            pp.between(low, exp(a), high),
            pp.between(low * low, exp(b), high * high),
        ),
    )
)
def exp_bounds_squared(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, p.have(exp(b) == exp(a) * exp(a), exp_of_sum(a, a)), *given[1:])


_LARGEST = 1000
_HALVINGS = 24
_KEPT_BITS = 64
_LOG_MARGIN = Fraction(1, 2**22)


def _rounded(value: Fraction, direction: Callable[[Fraction], int]) -> Fraction:
    size = value.numerator.bit_length() - value.denominator.bit_length()
    scale = Fraction(2) ** (_KEPT_BITS - size)
    return direction(value * scale) / scale


def _doublings(value: Fraction) -> list[tuple[Fraction, Fraction, Fraction]]:
    """Points that double up to `value`, each with bounds on its exponential."""
    halvings = _HALVINGS + 2 * math.ceil(abs(value)).bit_length()
    point = value / 2**halvings
    steps = [(point, 1 + point, 1 / (1 - point))]
    for _ in range(halvings):
        point, below, above = steps[-1]
        steps.append((2 * point, _rounded(below**2, math.floor), _rounded(above**2, math.ceil)))
    return steps


def _exp_enclosed(p: pp.Proof, value: Fraction) -> pp.Fact:
    (point, below, above), *later = _doublings(value)
    tangents = exp_above_tangent(point), exp_below_hyperbola(point)
    squarings = []
    for step in later:
        squarings.append(exp_bounds_squared(point, step[0], below, above))
        point, below, above = step
    return p.have(pp.between(below, exp(point), above), tangents, squarings, only=True)


def _derive_exp(formula: pp.Term, argument: pp.Term, value: Fraction) -> Theorem:
    p = pp.Proof(formula)
    enclosed = _exp_enclosed(p, value)
    same = exp_monotone(argument, value), exp_monotone(value, argument)
    p.algebra(formula, enclosed, *same)
    return p.qed().theorem


def _derive_log(formula: pp.Term, argument: pp.Term, ends: tuple[Fraction, Fraction]) -> Theorem:
    p = pp.Proof(formula)
    enclosed = [_exp_enclosed(p, end) for end in ends]
    p.algebra(formula, *enclosed, *(exp_against_log(end, argument) for end in ends))
    return p.qed().theorem


@pp.rule.estimate
def estimate(call: pp.Term, value: Fraction) -> Hint | None:
    """Bounds, good to about six digits, on a call of exp or log whose argument equals `value`."""
    if call.data is exp and 0 < abs(value) <= _LARGEST:
        _, below, above = _doublings(value)[-1]
        formula = pp.between(below, call, above)
        return Hint(formula, partial(_derive_exp, formula, call.args[0], value))
    if call.data is log and Fraction(1, 2**_LARGEST) <= value <= 2**_LARGEST and value != 1:
        steps = reals.floor(reals.log(value) * _LOG_MARGIN.denominator)
        ends = (steps - 1) * _LOG_MARGIN, (steps + 2) * _LOG_MARGIN
        formula = pp.between(ends[0], call, ends[1])
        return Hint(formula, partial(_derive_log, formula, call.args[0], ends))
    return None


pp.rule.role(pi)
