"""Sharper bounds on the exponential and the logarithm, from the tangent alone."""

from collections.abc import Callable
from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.library.exponential import (
    exp_monotone,
    exp_of_equal_sum,
    exp_of_negative,
    exp_of_zero,
    exp_positive,
    log_sign,
    opposite_exponents,
)
from pacproof.theorems.library.hoeffding import hoeffding_lemma
from pacproof.theorems.library.induction import by_recursion

n = pp.nat("n")
a, b, c, h, t, x, y = pp.variables("a b c h t x y", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.REAL, pp.REAL))


@pp.rule.about(exp(a), exp(b), delay=1)
@pp.lemma(pp.for_all((a, b), exp(a) * (1 + b - a) <= exp(b)))
def exp_above_every_tangent(p: pp.Proof) -> None:
    p.intro()
    parts = p.have(exp(b) == exp(a) * exp(b - a), exp_of_sum(a, b - a))
    p.algebra(p.goal, parts, exp_above_tangent(b - a), exp_positive(a))


@pp.rule.about(exp(a))
@pp.lemma(pp.for_all(a, pp.implies(a != 0, 1 + a < exp(a))))
def exp_strictly_above_tangent(p: pp.Proof) -> None:
    p.intro()
    square = p.have(exp(a) == exp(a / 2) * exp(a / 2), exp_of_sum(a / 2, a / 2))
    p.algebra(p.goal, square, exp_above_tangent(a / 2), exp_positive(a / 2), a != 0)


@pp.rule.about(exp(a))
@pp.rule.role
@pp.lemma(pp.for_all(a, exp(a) * (1 - a) <= 1))
def exp_below_hyperbola(p: pp.Proof) -> None:
    p.qed(exp_of_zero, exp_above_every_tangent)


@pp.rule.about(log(a))
@pp.rule.role
@pp.lemma(
    pp.for_all(a, pp.implies(a > 0, (a - 1 <= a * log(a)) & pp.implies(a != 1, log(a) < a - 1)))
)
def log_between_curves(p: pp.Proof) -> None:
    p.qed(exp_below_hyperbola, exp_strictly_above_tangent, log_sign, exp_of_log)


@pp.rule.about(log(a), log(b), delay=1)
@pp.lemma(pp.for_all((a, b), pp.implies(a > 0, b > 0, a * (log(b) - log(a)) <= b - a)))
def log_below_every_tangent(p: pp.Proof) -> None:
    p.qed(exp_of_log, exp_above_every_tangent)


def _nearly_rises(
    function: pp.Term, slack: pp.Operand, low: pp.Operand, high: pp.Operand
) -> pp.Term:
    falls_little = function(a) - slack * (b - a) ** 2 <= function(b)
    return pp.for_all((a, b), pp.implies(low <= a, a <= b, b <= high, falls_little))


@pp.lemma(
    pp.for_all((f, c, x, y), pp.implies(x <= y, c >= 0, _nearly_rises(f, c, x, y), f(x) <= f(y)))
)
def rising(p: pp.Proof) -> None:
    """A function that falls by at most a multiple of the square of each step does not fall."""
    p.intro()
    walked = f(x) - c * n * h**2 <= f(x + n * h)
    with p.show(pp.for_all((n, h), pp.implies(h >= 0, x + n * h <= y, walked))) as walk:
        by_recursion(walk)
    p.contradiction()
    enough = c * (y - x) ** 2 / (f(x) - f(y))
    positive = p.algebra(enough >= 0, c >= 0, f(x) > f(y))
    count = pp.floor(enough) + 1
    large = p.have(count > enough, only=True)
    size = (y - x) / count
    arrives = p.algebra((size >= 0) & (x + count * size == y), positive, large, x <= y)
    same = p.have(f(x + count * size) == f(y), arrives.parts()[1], only=True)
    p.algebra(p.goal, walk(count, size), arrives, same, large, positive, f(x) > f(y))


def _rises(
    p: pp.Proof, curve: Callable[[pp.Term], pp.Term], slack: pp.Operand, *by: pp.Fact
) -> pp.Fact:
    """The curve rises from x to y, because of facts about the ends a and b of a step."""
    function = pp.function_of(t, curve(t))
    with p.show(_nearly_rises(function, slack, x, y)) as steps:
        steps.intro()
        steps.algebra(steps.goal, *map(steps.use, by), a <= b)
    return p.use(rising(function, slack, x, y), steps, exp_positive(2))


def _taylor(at: pp.Term) -> pp.Term:
    return exp(at) - at - at * at / 2


@pp.lemma(pp.for_all((x, y), pp.implies(x <= y, _taylor(x) <= _taylor(y))))
def taylor_remainder_rises(p: pp.Proof) -> None:
    p.intro()
    _rises(p, _taylor, 1, exp_above_every_tangent(a, b), exp_above_tangent(a))


def _pade(at: pp.Term) -> pp.Term:
    return exp(at) * (at - 2) + at


@pp.lemma(
    pp.for_all((a, b), pp.implies(a <= b, b <= 2, _pade(a) - exp(2) * (b - a) ** 2 <= _pade(b)))
)
def pade_remainder_step(p: pp.Proof) -> None:
    p.intro()
    step, slope = b - a, exp(b)
    p.algebra(
        (exp(b) - exp(a)) * (2 - a) <= step * slope * (2 - a), exp_above_every_tangent(b, a), a <= 2
    )
    p.algebra(step * slope * (1 - b) <= step, exp_below_hyperbola(b), a <= b)
    p.algebra(slope * step**2 <= exp(2) * step**2, exp_monotone(b, 2), b <= 2)


@pp.lemma(pp.for_all((x, y), pp.implies(x <= y, y <= 2, _pade(x) <= _pade(y))))
def pade_remainder_rises(p: pp.Proof) -> None:
    p.intro()
    _rises(p, _pade, exp(2), pade_remainder_step(a, b))


def _odd_part(at: pp.Term) -> pp.Term:
    return exp(at) - exp(-at) - 2 * at


@pp.lemma(pp.for_all((x, y), pp.implies(x <= y, _odd_part(x) <= _odd_part(y))))
def odd_remainder_rises(p: pp.Proof) -> None:
    p.intro()
    tangents = exp_above_every_tangent(a, b), exp_above_every_tangent(-b, -a)
    _rises(p, _odd_part, 1, *tangents, exp_above_tangent(a), exp_above_tangent(-b))


def _has_sign_of_a(difference: pp.Term) -> pp.Term:
    return pp.all_of(pp.implies(a >= 0, difference >= 0), pp.implies(a <= 0, difference <= 0))


@pp.rule.about(exp(a), delay=1)
@pp.lemma(pp.for_all(a, _has_sign_of_a(exp(a) - (1 + a + a * a / 2))))
def exp_against_parabola(p: pp.Proof) -> None:
    p.qed(exp_of_zero, taylor_remainder_rises)


@pp.rule.about(exp(a), delay=1)
@pp.lemma(pp.for_all(a, _has_sign_of_a(2 + a - exp(a) * (2 - a))))
def exp_against_pade(p: pp.Proof) -> None:
    """The exponential crosses (2 + a)/(2 − a) at 0."""
    p.qed(pade_remainder_rises, exp_of_zero, exp_positive)


@pp.rule.about(exp(a), delay=1)
@pp.lemma(pp.for_all(a, _has_sign_of_a(exp(a) * exp(a) - 1 - 2 * a * exp(a))))
def exp_against_its_reciprocal(p: pp.Proof) -> None:
    """The hyperbolic sine crosses the diagonal at 0."""
    p.qed(odd_remainder_rises, exp_of_negative, exp_positive)


@pp.rule.about(exp(a), exp(b), when=a + b == 0, delay=1, restates=True)
@pp.lemma(pp.for_all((a, b), pp.implies(a + b == 0, exp(a) + exp(b) <= 2 * exp(a * a / 2))))
def cosh_bound(p: pp.Proof) -> None:
    """Hoeffding's lemma for a fair sign."""
    bound = exp(a) + exp(b) <= 2 * exp(a * a / 2)
    with p.show(pp.for_all((a, b), pp.implies(a >= 0, a + b == 0, bound))) as ordered:
        ordered.intro()
        fair = ordered.use(hoeffding_lemma(Fraction(1, 2), 2 * a))
        exponent = fair.statement.args[1].args[0]
        doubled = ordered.use(exp_of_equal_sum(a, a, 2 * a))
        parts = ordered.use(exp_of_equal_sum(a, a * a / 2, exponent))
        inverse = ordered.use(opposite_exponents(a, b))
        ordered.algebra(ordered.goal, fair, doubled, parts, inverse, exp_positive(a))
    p.intro()
    p.qed(ordered(a, b), ordered(b, a))
