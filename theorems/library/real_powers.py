"""Powers with an integer or a real exponent, and logarithms to a base."""

from fractions import Fraction

import pacproof as pp
from pacproof.checks.core.exact import reals
from pacproof.checks.evaluation import approximate
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.library.exponential import (
    exp_of_negative,
    exp_positive,
    log_sign,
    power_as_exp,
    power_of_exp,
)
from pacproof.theorems.library.powers import power, power_from_below, power_step, special_powers
from pacproof.theorems.library.roots import sqrt, sqrt_squared

n = pp.nat("n")
k = pp.variable("k", pp.INT)
x, y = pp.variables("x y", pp.REAL)

integer_power = pp.define(
    "integer_power",
    (x, k),
    pp.if_else(k >= 0, power(x, k), 1 / power(x, -k)),
    domain=(x != 0) | (k >= 0),
    words="x to an integer power",
    notation="$(0)^$(1)",
    latex="{$(0)}^{$1}",
    run=reals.power,
    floats=approximate.power,
    well_defined=lambda p: p.qed(special_powers),
    spelled="$0^{$1}",
)

real_power = pp.define(
    "real_power",
    (x, y),
    pp.if_else(
        x > 0, exp(y * log(x)), pp.if_else(y == pp.floor(y), integer_power(x, pp.floor(y)), 0)
    ),
    domain=(x > 0) | ((x == 0) & (y >= 0)) | ((x < 0) & (y == pp.floor(y))),
    words="x to a real power, which must be whole if x is negative",
    notation="$(0)^$(1)",
    latex="{$(0)}^{$1}",
    run=reals.power,
    floats=approximate.power,
    well_defined=pp.Proof.qed,
    spelled="$0^{$1}",
)

log_to_base = pp.define(
    "log_to_base",
    (x, y),
    log(x) / log(y),
    domain=(x > 0) & (y > 0) & (y != 1),
    words="the logarithm of x to the base y",
    notation="log($0, $1)",
    latex=r"\log_{$1}($0)",
    run=lambda x, y: reals.divide(reals.log(x), reals.log(y)),
    well_defined=lambda p: p.qed(log_sign),
    spelled="log($0, $1)",
)


@pp.rule.about(integer_power(x, k), restates=True)
@pp.rule.role
@pp.lemma(pp.for_all((k, x), pp.implies(k >= 0, integer_power(x, k) == power(x, k))))
def natural_exponent(p: pp.Proof) -> None:
    p.qed(integer_power)


@pp.rule.about(integer_power(x, k), delay=1, restates=True)
@pp.lemma(pp.for_all((k, x), pp.implies(k <= 0, x != 0, integer_power(x, k) * power(x, -k) == 1)))
def negative_exponent(p: pp.Proof) -> None:
    p.qed(special_powers, integer_power)


@pp.rule.about(integer_power(x, k), delay=1)
@pp.lemma(
    pp.for_all((k, x), pp.implies(x != 0, integer_power(x, k) == x * integer_power(x, k - 1)))
)
def integer_power_from_below(p: pp.Proof) -> None:
    p.intro()
    above = natural_exponent(k, x), natural_exponent(k - 1, x), power_from_below(k, x)
    below = negative_exponent(k, x), negative_exponent(k - 1, x)
    step = p.have(pp.implies(k <= 0, power(x, -(k - 1)) == x * power(x, -k)), power_step(-k, x))
    with p.show(pp.implies(k <= 0, p.goal)) as negative:
        negative.assume()
        negative.algebra(negative.goal, *map(negative.use, (*below, step)))
    p.qed(above)


@pp.rule.about(integer_power(x, k), delay=1, restates=True)
@pp.rule.role
@pp.lemma(
    pp.for_all(
        (k, x),
        pp.implies(x > 0, (integer_power(x, k) == exp(k * log(x))) & (integer_power(x, k) > 0)),
    )
)
def integer_power_as_exp(p: pp.Proof) -> None:
    p.qed(natural_exponent, power_as_exp, negative_exponent, exp_of_negative, exp_positive)


@pp.rule.about(real_power(x, y), restates=True)
@pp.rule.role
@pp.lemma(pp.for_all((x, y), pp.implies(x > 0, real_power(x, y) == exp(y * log(x)))))
def real_power_as_exp(p: pp.Proof) -> None:
    p.qed(real_power)


@pp.rule.about(real_power(x, y), values={"k": pp.floor(y)}, delay=2, restates=True)
@pp.lemma(pp.for_all((k, x, y), pp.implies(y == k, real_power(x, y) == integer_power(x, k))))
def whole_exponent(p: pp.Proof) -> None:
    p.qed(integer_power_as_exp, real_power)


@pp.rule.about(real_power(x, y))
@pp.lemma(
    pp.for_all((x, y), pp.implies(x == 0, y >= 0, real_power(x, y) == pp.if_else(y == 0, 1, 0)))
)
def real_power_of_zero(p: pp.Proof) -> None:
    p.qed(natural_exponent, special_powers, real_power)


@pp.rule.about(real_power(x, y), when=y == Fraction(1, 2), restates=True)
@pp.lemma(pp.for_all((x, y), pp.implies(x >= 0, y == Fraction(1, 2), real_power(x, y) == sqrt(x))))
def half_exponent(p: pp.Proof) -> None:
    p.intro()
    t = y * log(x)
    square = p.have(pp.implies(x > 0, exp(t) * exp(t) == x), exp_of_sum(t, t), exp_of_log(x))
    cases = real_power_as_exp(x, y), real_power_of_zero(x, y)
    p.algebra(p.goal, *cases, square, exp_positive(t), sqrt_squared(x), x >= 0, y > 0)


@pp.lemma(
    pp.for_all(
        (n, x, y),
        pp.implies(x >= 0, n * y == 1, (real_power(x, y) >= 0) & (power(real_power(x, y), n) == x)),
    )
)
def power_of_root(p: pp.Proof) -> None:
    p.intro()
    cases = real_power_as_exp(x, y), real_power_of_zero(x, y), exp_positive(y * log(x))
    p.qed(cases, power_of_exp(n, y * log(x)), exp_of_log(x), special_powers(n, 0))


pp.rule.about(log_to_base(x, y), restates=True)(log_to_base)
for q in range(3, 11):
    pp.rule.about(real_power(x, y), values={"n": q}, when=q * y == 1, restates=True)(power_of_root)
pp.rule.role(log_to_base)
pp.rule.role(integer_power)
pp.rule.role(real_power)


pp.rule.found_in(real_power, f"{__package__}.young")
