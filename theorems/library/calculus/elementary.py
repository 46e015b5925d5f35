"""The derivatives of quotients, powers, the exponential, the logarithm and the square root."""

from fractions import Fraction

import pacproof as pp
from pacproof.checks.core.logic.coercion import lift
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.calculus.continuity import near, stays_nonzero
from pacproof.theorems.library.calculus.derivatives import (
    chain_rule,
    derivative_congruent,
    derivative_from_tangent,
    derivative_is_local,
    derivative_of_identity,
    derivative_of_product,
    differentiable_is_continuous,
    has_derivative,
    of_y,
)
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent, log_below_every_tangent
from pacproof.theorems.library.exponential import exp_positive
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.roots import sqrt, sqrt_squared

n = pp.nat("n")
f, g = pp.variables("f g", pp.function_sort(pp.REAL, pp.REAL))
d, e, x, y = pp.variables("d e x y", pp.REAL)


def _by_tangent(p: pp.Proof, radius: pp.Operand, factor: pp.Term, *by: pp.Fact) -> None:
    """The facts about x and y give that the tangent's error is at most factor·(y − x)²."""
    function, _, slope = p.goal.args
    error = function(y) - function(x) - slope * (y - x)
    with p.show(near(x, radius, abs(error) <= factor * (y - x) ** 2)) as close:
        given = close.intro()
        close.algebra(close.goal, *map(close.use, by), *given)
    p.use(derivative_from_tangent(function, x, slope, radius, factor), close)


@pp.rule.derivative
@pp.lemma(pp.for_all(x, has_derivative(of_y(exp(y)), x, exp(x))))
def derivative_of_exp(p: pp.Proof) -> None:
    p.intro()
    p.use(exp_positive(x))
    tangents = exp_above_every_tangent(x, y), exp_above_every_tangent(y, x)
    _by_tangent(p, Fraction(1, 2), 2 * exp(x), *tangents, exp_positive(x))


@pp.rule.derivative
@pp.lemma(pp.for_all(x, pp.implies(x > 0, has_derivative(of_y(log(y)), x, 1 / x))))
def derivative_of_log(p: pp.Proof) -> None:
    (positive,) = p.intro()
    p.algebra(2 / (x * x) >= 0, positive)
    tangents = log_below_every_tangent(x, y), log_below_every_tangent(y, x)
    _by_tangent(p, x / 2, 2 / (x * x), *tangents, positive)


@pp.rule.derivative
@pp.lemma(pp.for_all(x, pp.implies(x > 0, has_derivative(of_y(sqrt(y)), x, 1 / (2 * sqrt(x))))))
def derivative_of_sqrt(p: pp.Proof) -> None:
    (positive,) = p.intro()
    factor = 1 / (2 * x * sqrt(x))
    p.algebra(factor >= 0, positive, sqrt_squared(x))
    _by_tangent(p, x, factor, sqrt_squared(x), sqrt_squared(y), positive)


@pp.lemma(pp.for_all(x, pp.implies(x != 0, has_derivative(of_y(1 / y), x, -1 / (x * x)))))
def derivative_of_reciprocal(p: pp.Proof) -> None:
    (nonzero,) = p.intro()
    factor = 2 / (abs(x) * x * x)
    p.algebra(factor >= 0, nonzero)
    _by_tangent(p, abs(x) / 2, factor, nonzero)


def _rewritten(p: pp.Proof, derivative: pp.Fact, same: pp.Fact | pp.Proof, equal: pp.Fact) -> None:
    (known, point, value), (wanted, _, claimed) = derivative.statement.args, p.goal.args
    p.use(derivative_congruent(known, wanted, point, value, claimed), derivative, same, equal)


@pp.rule.derivative
@pp.lemma(
    pp.for_all(
        (f, g, x, d, e),
        pp.implies(
            has_derivative(f, x, d),
            has_derivative(g, x, e),
            g(x) != 0,
            has_derivative(of_y(f(y) / g(y)), x, (d * g(x) - f(x) * e) / (g(x) * g(x))),
        ),
    )
)
def derivative_of_quotient(p: pp.Proof) -> None:
    *_, nonzero = p.intro()
    slope = -1 / (g(x) * g(x))
    p.use(chain_rule(g, of_y(1 / y), x, e, slope), derivative_of_reciprocal(g(x)))
    product = p.use(derivative_of_product(f, of_y(1 / g(y)), x, d, slope * e))
    # Where g vanishes the two forms may differ, but it does not vanish near x.
    radius, apart = p.obtain("radius", stays_nonzero(g, x), differentiable_is_continuous(g, x, e))
    known, _, value = product.statement.args
    wanted, _, claimed = p.goal.args
    with p.show(near(x, radius, known(y) == wanted(y))) as same:
        same.intro()
        same.algebra(same.goal, same.use(apart.parts()[1](y)))
    with p.show(pp.for_all(y, y / (g(x) * g(x)) == y * (1 / g(x)) * (1 / g(x)))) as divided:
        divided.intro()
        divided.algebra(divided.goal, nonzero)
    cancels = p.algebra(d * g(x) * (1 / g(x)) * (1 / g(x)) == d * (1 / g(x)), nonzero)
    scaled = p.algebra(f(x) * (slope * e) == -f(x) * e * (1 / g(x)) * (1 / g(x)), divided(-1))
    equal = (
        p.algebra(known(x) == wanted(x), nonzero),
        p.algebra(value == claimed, divided(claimed.args[0]), cancels, scaled),
    )
    p.use(derivative_is_local(known, wanted, x, claimed, radius), same, equal, apart)


@pp.lemma(pp.for_all((n, x), has_derivative(of_y(power(y, n + 1)), x, (n + 1) * power(x, n))))
def derivative_of_power(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    same = base.have(pp.for_all(y, y == power(y, lift(0) + 1)), first_powers, only=True)
    equal = base.algebra(base.goal.args[2] == 1, first_powers(x))
    _rewritten(base, derivative_of_identity(x), same, equal)
    step.fix()
    smaller = step.assume()
    step.intro()
    rule = derivative_of_product(of_y(y), of_y(power(y, n + 1)), x, 1, (n + 1) * power(x, n))
    product = step.use(rule, derivative_of_identity(x), smaller(x))
    with step.show(pp.for_all(y, y * power(y, n + 1) == power(y, n + 1 + 1))) as longer:
        longer.intro()
        longer.algebra(longer.goal, longer.use(power_step(n + 1, y)))
    value = product.statement.args[2]
    equal = step.algebra(value == step.goal.args[2], step.use(power_step(n, x)))
    _rewritten(step, product, longer, equal)
