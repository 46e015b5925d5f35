"""Stirling's formula, as bounds on the logarithm of n!·eⁿ/n^(n + ½)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp_of_log, log
from pacproof.theorems.library.calculus.derivatives import has_derivative
from pacproof.theorems.library.calculus.monotonicity import mean_value_inequality
from pacproof.theorems.library.exp_bounds import exp_against_pade
from pacproof.theorems.library.exponential import (
    log_of_one,
    log_of_product,
    log_of_quotient,
    log_sign,
)
from pacproof.theorems.library.factorials import (
    factorial,
    factorial_at_least,
    factorial_from_below,
)

n, m = pp.nats("n m")
c, t, x = pp.variables("c t x", pp.REAL)
_HALF = Fraction(1, 2)


def stirling_excess(count: pp.Term) -> pp.Term:
    """The logarithm of n!·eⁿ/n^(n + ½)."""
    return log(factorial(count)) + count - (count + _HALF) * log(count)


@pp.lemma(pp.for_all((c, t, x), pp.implies(c >= 0, t <= x, c * t <= c * x)))
def scaled_order(p: pp.Proof) -> None:
    p.algebra(c * t <= c * x, *p.intro())


def _fraction(point: pp.Term) -> pp.Term:
    return (point - 1) * (point * point + 10 * point + 1) / (6 * point * (point + 1))


@pp.lemma(pp.for_all(x, pp.implies(x >= 1, log(x) <= _fraction(x))))
def log_below_a_fraction(p: pp.Proof) -> None:
    p.intro()
    room = pp.function_of(t, _fraction(t) - log(t))
    slope = pp.function_of(t, (t - 1) ** 4 / (6 * t**2 * (t + 1) ** 2))
    with p.show(
        pp.for_all(t, pp.implies(t >= 1, has_derivative(room, t, slope(t)) & (slope(t) >= 0)))
    ) as rises:
        rises.intro()
        rises.show(has_derivative(room, t, slope(t))).auto()
        rises.algebra(slope(t) >= 0, t >= 1)
    p.algebra(p.goal, p.use(mean_value_inequality(room, slope, 0, 1, x), rises), log_of_one)


@pp.lemma(
    pp.for_all(
        (x, t),
        pp.implies(
            x >= 1,
            t * x == x + 1,
            (x + _HALF) * _fraction(t) == 1 + 1 / (12 * x) - 1 / (12 * (x + 1)),
        ),
    )
)
def fraction_of_a_ratio(p: pp.Proof) -> None:
    given = p.intro()
    middle = 1 + (t - 1) * (t - 1) / (12 * t)
    sides = [p.algebra(side == middle, *given) for side in p.goal.args]
    p.qed(sides, only=True)


@pp.lemma(
    pp.for_all(
        x,
        pp.implies(
            x >= 1,
            pp.between(
                1, (x + _HALF) * (log(x + 1) - log(x)), 1 + 1 / (12 * x) - 1 / (12 * (x + 1))
            ),
        ),
    )
)
def log_step(p: pp.Proof) -> None:
    p.intro()
    ratio = (x + 1) / x
    p.algebra((ratio >= 1) & (ratio * x == x + 1), x >= 1)
    logarithm = p.use(log_of_quotient(x + 1, x))
    above = p.algebra(
        (x + _HALF) * log(ratio) >= 1,
        exp_against_pade(log(ratio)),
        p.use(exp_of_log(ratio)),
        p.have(log(ratio) >= 0, log_sign(ratio)),
        x >= 1,
    )
    most = p.use(fraction_of_a_ratio(x, ratio))
    below = p.use(
        scaled_order(x + _HALF, log(ratio), _fraction(ratio)), log_below_a_fraction(ratio)
    )
    same = p.algebra((x + _HALF) * log(ratio) == (x + _HALF) * (log(x + 1) - log(x)), logarithm)
    p.qed(above, below, most, same, only=True)


@pp.lemma(
    pp.for_all(
        n,
        pp.implies(
            n >= 1,
            pp.between(
                0, stirling_excess(n) - stirling_excess(n + 1), 1 / (12 * n) - 1 / (12 * (n + 1))
            ),
        ),
    )
)
def excess_step(p: pp.Proof) -> None:
    p.intro()
    grown = p.have(
        log(factorial(n + 1)) == log(n + 1) + log(factorial(n)),
        factorial_from_below(n + 1),
        factorial_at_least(n),
        log_of_product(n + 1, factorial(n)),
    )
    p.algebra(p.goal, grown, p.use(log_step(n)))


@pp.lemma(
    pp.for_all(
        (n, m),
        pp.implies(
            1 <= m,
            m <= n,
            (Fraction(11, 12) + 1 / (12 * n) <= stirling_excess(n))
            & (stirling_excess(n) <= stirling_excess(m)),
        ),
    )
)
def stirling(p: pp.Proof) -> None:
    """n!·eⁿ/n^(n + ½) decreases, and stays above exp(11/12)."""
    _, step = p.induction()
    step.fix()
    fewer = step.assume()
    step.intro()
    first = step.have(
        pp.implies(n == 0, (log(factorial(n + 1)) == 0) & (log(n + 1) == 0)),
        factorial_at_least(n + 1),
        log_of_one,
    )
    last = pp.implies(
        m == n + 1, (log(factorial(m)) == log(factorial(n + 1))) & (log(m) == log(n + 1))
    )
    step.algebra(
        step.goal,
        first,
        last,
        fewer(m),
        fewer(n),
        excess_step(n),
        (m <= n) | (m == n + 1),
        (n == 0) | (n >= 1),
        m >= 1,
        n >= 0,
    )
