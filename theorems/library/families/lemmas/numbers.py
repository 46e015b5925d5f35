"""The laws by which the prover tidies, signs and undoes the functions of one number."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.library.exponential import (
    exp_against_log,
    exp_of_zero,
    exp_positive,
    log_below_tangent,
    log_of_exp,
    log_of_one,
    log_of_product,
    log_sign,
)
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_monotone,
    power_of_one,
    power_positive,
)
from pacproof.theorems.library.real_powers import (
    half_exponent,
    integer_power,
    natural_exponent,
    negative_exponent,
    real_power,
    real_power_as_exp,
)
from pacproof.theorems.library.roots import sqrt, sqrt_of_product, sqrt_squared

n = pp.nat("n")
k = pp.variable("k", pp.INT)
x, y = pp.variables("x y", pp.REAL)

for law in (exp_of_zero, log_of_one, exp_of_log, log_of_exp, natural_exponent, power_of_one):
    pp.rule.rewrite(law)
for law in (exp_positive, power_positive):
    pp.rule.shape(law)
for law in (exp_of_sum, log_of_product):
    pp.rule.separates(law)


@pp.rule.rewrite
@pp.lemma(pp.for_all(x, pp.implies(x >= 0, real_power(x, Fraction(1, 2)) == sqrt(x))))
def half_power(p: pp.Proof) -> None:
    p.qed(half_exponent)


pp.rule.rewrite(real_power_as_exp)


@pp.rule.rewrite
@pp.lemma(pp.for_all((k, x), pp.implies(k <= 0, x != 0, integer_power(x, k) == 1 / power(x, -k))))
def negative_power(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, p.use(negative_exponent(k, x)))


@pp.rule.rewrite
@pp.lemma(pp.for_all(x, power(x, 0) == 1))
def zeroth_power(p: pp.Proof) -> None:
    p.qed(first_powers)


@pp.rule.rewrite
@pp.lemma(sqrt(0) == 0)
def root_of_zero(p: pp.Proof) -> None:
    p.algebra(p.goal, sqrt_squared(0))


@pp.rule.rewrite
@pp.lemma(sqrt(1) == 1)
def root_of_one(p: pp.Proof) -> None:
    p.algebra(p.goal, sqrt_squared(1))


@pp.rule.separates
@pp.lemma(pp.for_all((x, y), pp.implies(x >= 0, y >= 0, sqrt(x * y) == sqrt(x) * sqrt(y))))
def root_separates(p: pp.Proof) -> None:
    p.intro()
    p.use(sqrt_of_product(x, y, x * y))


@pp.rule.role
@pp.lemma(pp.for_all((x, y), pp.implies(y >= 0, sqrt(x * x * y) == abs(x) * sqrt(y))))
def root_of_a_square(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given, sqrt_squared(y), sqrt_squared(x * x * y))


@pp.rule.separates
@pp.lemma(pp.for_all((x, y), abs(x * y) == abs(x) * abs(y)))
def size_separates(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal)


@pp.rule.shape
@pp.lemma(pp.for_all(x, pp.implies(x >= 0, sqrt(x) >= 0)))
def root_nonnegative(p: pp.Proof) -> None:
    p.intro()
    p.use(sqrt_squared(x))


@pp.rule.shape
@pp.lemma(pp.for_all(x, pp.implies(x > 0, sqrt(x) > 0)))
def root_positive(p: pp.Proof) -> None:
    p.algebra(sqrt(x) > 0, *p.intro(), sqrt_squared(x))


@pp.rule.shape
@pp.lemma(pp.for_all((n, x), pp.implies(x >= 0, power(x, n) >= 0)))
def power_nonnegative(p: pp.Proof) -> None:
    p.intro()
    p.use(power_monotone(n, x, x))


@pp.rule.shape
@pp.lemma(pp.for_all(x, pp.implies(x >= 1, log(x) >= 0)))
def log_nonnegative(p: pp.Proof) -> None:
    p.intro()
    p.use(log_sign(x))


@pp.rule.shape
@pp.lemma(pp.for_all(x, pp.implies(x > 1, log(x) > 0)))
def log_positive(p: pp.Proof) -> None:
    p.intro()
    p.use(log_sign(x))


@pp.rule.role
@pp.lemma(pp.for_all((x, y), pp.implies(x >= 0, sqrt(x) <= y, x <= y * y)))
def root_bound_squared(p: pp.Proof) -> None:
    p.algebra(x <= y * y, *p.intro(), sqrt_squared(x))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(x >= 0, y >= 0, x <= y * y, sqrt(x) <= y)))
def root_at_most(p: pp.Proof) -> None:
    p.algebra(sqrt(x) <= y, *p.intro(), sqrt_squared(x))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(y * y <= x, y <= sqrt(x))))
def root_at_least(p: pp.Proof) -> None:
    p.algebra(y <= sqrt(x), *p.intro(), sqrt_squared(x))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(x > 0, x - 1 <= y, log(x) <= y)))
def log_at_most_by_tangent(p: pp.Proof) -> None:
    p.intro()
    p.qed(log_below_tangent(x))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(x > 0, x <= exp(y), log(x) <= y)))
def log_at_most(p: pp.Proof) -> None:
    p.intro()
    p.qed(exp_against_log(y, x))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(exp(y) <= x, y <= log(x))))
def log_at_least(p: pp.Proof) -> None:
    p.intro()
    p.qed(exp_against_log(y, x), exp_positive(y))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(y > 0, x <= log(y), exp(x) <= y)))
def exp_at_most(p: pp.Proof) -> None:
    p.intro()
    p.qed(exp_against_log(x, y))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(y > 0, x < log(y), exp(x) < y)))
def exp_below(p: pp.Proof) -> None:
    p.intro()
    p.qed(exp_against_log(x, y))


@pp.rule.backward
@pp.lemma(pp.for_all((x, y), pp.implies(y > 0, log(y) <= x, y <= exp(x))))
def exp_at_least(p: pp.Proof) -> None:
    p.intro()
    p.qed(exp_against_log(x, y))
