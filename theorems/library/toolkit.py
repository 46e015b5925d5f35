"""When each lemma about numbers may help the prover."""

from fractions import Fraction

import pacproof as pp
from pacproof.checks.prover.auto.toolkit import Rule, Toolkit
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.library import (
    binomials,
    constants,
    exp_bounds,
    exponential,
    factorials,
    powers,
    products,
    real_powers,
    roots,
    rounding,
    series,
)
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.factorials import factorial
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.products import product_between
from pacproof.theorems.library.real_powers import integer_power, log_to_base, real_power
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.library.vocabulary import vocabulary

a, b, c, x, y, z = pp.variables("a b c x y z", pp.REAL)
i, j, k, m, n = pp.variables("i j k m n", pp.INT)
f, g = pp.variables("f g", pp.function_sort(pp.INT, pp.REAL))
index = pp.variable("index", pp.INT)

_DEFINITIONS = [
    Rule(constants.pi_bounds, [constants.pi()]),
    Rule(rounding.floor_bounds, [pp.floor(x)]),
    Rule(rounding.ceiling, [rounding.ceiling(x)], restates=True),
    Rule(rounding.whole, [rounding.whole(x)], restates=True),
    Rule(log_to_base, [log_to_base(x, y)], restates=True),
    Rule(roots.sqrt_squared, [sqrt(x)]),
    Rule(roots.sqrt_monotone, [sqrt(x), sqrt(y)]),
]

_EXPONENTIALS = [
    Rule(exponential.exp_positive, [exp(a)]),
    Rule(exp_above_tangent, [exp(a)]),
    Rule(exp_bounds.exp_strictly_above_tangent, [exp(a)]),
    Rule(exponential.exp_monotone, [exp(a), exp(b)]),
    Rule(exp_bounds.exp_below_hyperbola, [exp(a)]),
    Rule(exponential.opposite_exponents, [exp(a), exp(b)]),
    Rule(exponential.exp_of_equal_sum, [exp(a), exp(b), exp(c)]),
    Rule(exp_of_sum, [exp(a), exp(b), exp(c)], when=a + b == c),
    Rule(exp_of_sum, [exp(a + b)], delay=1, restates=True),
    Rule(exp_of_sum, [exp(a - b)], {"a": a - b}, delay=1, restates=True),
    Rule(exp_bounds.exp_above_every_tangent, [exp(a), exp(b)], delay=1),
    Rule(exp_bounds.exp_against_parabola, [exp(a)], delay=1),
    Rule(exp_bounds.cosh_bound, [exp(a), exp(b)], when=a + b == 0, delay=1, restates=True),
    Rule(exp_bounds.exp_against_pade, [exp(a)], delay=1),
    Rule(exp_bounds.exp_against_its_reciprocal, [exp(a)], delay=1),
    Rule(exp_of_sum, [exp(a), exp(b)], delay=2, restates=True),
    *(Rule(exponential.power_of_exp, [exp(a), exp(b)], {"n": q}, when=b == q * a) for q in (3, 4)),
]

_LOGARITHMS = [
    Rule(exponential.log_sign, [log(a)]),
    Rule(exponential.log_below_tangent, [log(a)]),
    Rule(exponential.log_monotone, [log(a), log(b)]),
    Rule(exp_bounds.log_between_curves, [log(a)]),
    Rule(exponential.exp_against_log, [exp(a), log(b)]),
    Rule(exponential.exp_against_minus_log, [exp(a), log(b)]),
    Rule(exponential.log_of_product, [log(a), log(b), log(c)], when=a * b == c),
    Rule(exponential.log_of_product, [log(a * b)], restates=True),
    Rule(exponential.log_of_quotient, [log(a / b)], restates=True),
    Rule(
        exponential.log_of_product,
        [log(factorial(k))],
        {"a": k, "b": factorial(k - 1)},
        delay=1,
        restates=True,
    ),
    Rule(exponential.log_of_exp, [log(exp(a))]),
    Rule(exponential.log_of_power, [log(power(a, n))], restates=True),
    Rule(exponential.log_of_product, [log(sqrt(x))], {"a": sqrt(x), "b": sqrt(x)}, restates=True),
    *(Rule(exponential.log_of_power, [log(a**q)], {"n": q}, restates=True) for q in range(2, 11)),
    Rule(exp_bounds.log_below_every_tangent, [log(a), log(b)], delay=1),
    Rule(exp_of_log, [log(a)], delay=1, restates=True),
    Rule(
        exponential.log_of_product,
        [log(x), sqrt(x)],
        {"a": sqrt(x), "b": sqrt(x)},
        delay=1,
        restates=True,
    ),
    Rule(exponential.log_of_quotient, [log(a), log(b)], delay=2, restates=True),
]

_POWERS = [
    Rule(powers.special_powers, [power(x, n)]),
    Rule(powers.power_positive, [power(x, n)]),
    Rule(powers.power_from_below, [power(x, k)], unrolls=True),
    Rule(powers.power_in_unit_interval, [power(x, n)]),
    Rule(exponential.power_between_line_and_exp, [power(x, n)]),
    Rule(powers.equal_powers, [power(x, k), power(y, j)]),
    Rule(powers.power_strictly_monotone, [power(x, n), power(y, n)]),
    Rule(powers.later_powers, [power(x, m), power(x, n)]),
    Rule(powers.power_of_sum, [power(x, m), power(x, n), power(x, k)], when=m + n == k),
    Rule(powers.power_of_product, [power(x, n), power(y, n), power(z, n)], when=x * y == z),
    Rule(powers.power_of_power, [power(power(x, n), m)], restates=True),
    Rule(powers.power_of_product, [power(x * y, n)], delay=1, restates=True),
    Rule(powers.power_of_product, [power(x / y, n)], {"x": x / y}, delay=1, restates=True),
    Rule(powers.power_of_product, [power(x, n), power(y, n)], delay=1, restates=True),
    Rule(powers.power_of_sum, [power(x, m + n)], delay=1, restates=True),
    Rule(powers.power_of_sum, [power(x, 2 * n)], {"m": n}, restates=True),
    Rule(exponential.power_as_exp, [power(x, n)], delay=1, restates=True),
    Rule(real_powers.natural_exponent, [integer_power(x, k)], restates=True),
    Rule(real_powers.negative_exponent, [integer_power(x, k)], delay=1, restates=True),
    Rule(real_powers.integer_power_from_below, [integer_power(x, k)], delay=1),
    Rule(real_powers.integer_power_as_exp, [integer_power(x, k)], delay=1, restates=True),
    Rule(real_powers.real_power_as_exp, [real_power(x, y)], restates=True),
    Rule(real_powers.real_power_of_zero, [real_power(x, y)]),
    Rule(real_powers.half_exponent, [real_power(x, y)], when=y == Fraction(1, 2), restates=True),
    *(
        Rule(
            real_powers.power_of_root, [real_power(x, y)], {"n": q}, when=q * y == 1, restates=True
        )
        for q in range(3, 11)
    ),
    Rule(
        real_powers.whole_exponent, [real_power(x, y)], {"k": pp.floor(y)}, delay=2, restates=True
    ),
    Rule(powers.power_of_integer, [power(x, n), pp.floor(y)], {"k": pp.floor(x)}, restates=True),
]

_COUNTING = [
    Rule(factorials.factorial_at_least, [factorial(n)]),
    Rule(factorials.factorial_from_below, [factorial(k)], unrolls=True),
    Rule(factorials.equal_factorials, [factorial(k), factorial(j)]),
    Rule(factorials.later_factorials, [factorial(m), factorial(n)]),
    Rule(binomials.special_binomials, [binomial(n, k)]),
    Rule(binomials.pascal, [binomial(n, k)], {"n": n - 1}, unrolls=True),
    Rule(binomials.equal_binomials, [binomial(n, k), binomial(m, j)], {"c": n, "d": m}),
    Rule(binomials.binomial_symmetric, [binomial(n, k), binomial(n, j)], when=k + j == n),
    Rule(binomials.binomial_ratio, [binomial(n, k)], {"k": k - 1}),
    Rule(binomials.absorption, [binomial(n, k)], {"n": n - 1, "k": k - 1}),
    Rule(factorials.binomial_at_most_power, [binomial(n, m), power(x, k)], restates=True),
    Rule(factorials.binomial_by_factorials, [binomial(n, m), factorial(k)], restates=True),
]


def _binomial_sums(left: pp.Operand, right: pp.Operand, *inside: pp.Term) -> list[Rule]:
    values = {"a": i, "b": j, "x": left, "y": right}
    return [
        Rule(
            lemma,
            [sum_between(i, j, f)],
            values,
            restates=True,
            inside=[binomial(n, index), *inside],
        )
        for lemma in (series.binomial_sum, series.partial_binomial_sum)
    ]


_LIMITS = {"a": i, "b": j}
_SUMS = [
    Rule(products.empty_product, [product_between(i, j, f)], _LIMITS),
    Rule(products.last_factor, [product_between(i, j, f)], _LIMITS, unrolls=True),
    Rule(
        products.equal_limits,
        [product_between(i, j, f), product_between(m, n, f)],
        {**_LIMITS, "c": m, "d": n},
    ),
    Rule(series.empty_sum, [sum_between(i, j, f)], _LIMITS),
    Rule(series.last_term, [sum_between(i, j, f)], _LIMITS, unrolls=True),
    Rule(
        series.equal_limits,
        [sum_between(i, j, f), sum_between(m, n, f)],
        {**_LIMITS, "c": m, "d": n},
    ),
    Rule(
        series.sum_in_two_parts,
        [sum_between(i, j, f), sum_between(i, k, f)],
        {**_LIMITS, "c": k},
        restates=True,
    ),
    Rule(
        series.sum_in_two_parts,
        [sum_between(i, j, f), sum_between(k, j, f)],
        {**_LIMITS, "c": k - 1},
        restates=True,
    ),
    # Each of these needs a proof about every term, so the likeliest come first.
    *_binomial_sums(x, y, integer_power(x, index), integer_power(y, n - index)),
    *_binomial_sums(x, y, power(x, index), integer_power(y, n - index)),
    *_binomial_sums(x, 1, power(x, index)),
    *_binomial_sums(1, 1),
    Rule(series.sum_nonnegative, [sum_between(i, j, f)], _LIMITS),
    Rule(series.termwise_at_most, [sum_between(i, j, f), sum_between(i, j, g)], _LIMITS),
    Rule(series.arithmetic_sum, [sum_between(i, j, f)], _LIMITS),
    *(
        Rule(
            series.geometric_sum,
            [sum_between(i, j, f)],
            {**_LIMITS, "x": ratio},
            restates=True,
            inside=[raised(x, k)],
        )
        for raised in (power, integer_power)
        for ratio in (x, 1 / x)
    ),
    Rule(
        series.geometric_sum,
        [sum_between(i, j, f)],
        {**_LIMITS, "x": f(1)},
        restates=True,
        inside=[exp(a)],
    ),
    Rule(
        series.sauer_bound,
        [sum_between(i, j, f)],
        {"a": i, "m": j},
        restates=True,
        inside=[binomial(n, index)],
    ),
]

toolkit = Toolkit(
    vocabulary,
    [*_DEFINITIONS, *_EXPONENTIALS, *_LOGARITHMS, *_POWERS, *_COUNTING, *_SUMS],
    constants.estimate,
)
