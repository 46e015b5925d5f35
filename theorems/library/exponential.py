"""The laws of the exponential and the logarithm, and how they relate to powers."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.library.powers import bernoulli_inequality, power, power_monotone, power_step

n = pp.nat("n")
a, b, c, x, delta, epsilon = pp.variables("a b c x delta epsilon", pp.REAL)


@pp.rule.role
@pp.lemma(exp(0) == 1)
def exp_of_zero(p: pp.Proof) -> None:
    p.algebra(p.goal, p.have(exp(0) == exp(0) * exp(0), exp_of_sum(0, 0)), exp_above_tangent(0))


@pp.lemma(pp.for_all(a, exp(a) * exp(-a) == 1))
def exp_of_negative(p: pp.Proof) -> None:
    p.qed(exp_of_zero, exp_of_sum)


@pp.rule.about(exp(a))
@pp.rule.role
@pp.lemma(pp.for_all(a, exp(a) > 0))
def exp_positive(p: pp.Proof) -> None:
    p.qed(exp_of_negative, exp_above_tangent)


@pp.rule.about(exp(a), exp(b))
@pp.rule.role
@pp.lemma(pp.for_all((a, b), pp.iff(a <= b, exp(a) <= exp(b))))
def exp_monotone(p: pp.Proof) -> None:
    p.intro()
    p.qed(exp_above_tangent, exp_positive, exp_of_sum(b, a - b), exp_of_sum(a, b - a))


@pp.lemma(pp.for_all((n, a), power(exp(a), n) == exp(n * a)))
def power_of_exp(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(exp_of_zero, power)
    (smaller,) = step.intro()
    parts = step.have(exp((n + 1) * a) == exp(n * a) * exp(a), exp_of_sum(n * a, a), only=True)
    step.algebra(step.goal, parts, smaller(a), step.use(power_step(n, exp(a))))


@pp.lemma(
    pp.for_all((n, epsilon), pp.implies(epsilon <= 1, power(1 - epsilon, n) <= exp(-n * epsilon)))
)
def power_below_exp(p: pp.Proof) -> None:
    p.intro()
    p.use(power_monotone(n, 1 - epsilon, exp(-epsilon)), exp_above_tangent(-epsilon))
    p.qed(power_of_exp(n, -epsilon))


@pp.rule.about(log(exp(a)))
@pp.rule.role
@pp.lemma(pp.for_all(a, log(exp(a)) == a))
def log_of_exp(p: pp.Proof) -> None:
    p.qed(exp_of_log, exp_positive, exp_monotone)


@pp.rule.role
@pp.lemma(log(1) == 0)
def log_of_one(p: pp.Proof) -> None:
    p.qed(log_of_exp(0), exp_of_zero)


@pp.rule.about(log(a), log(b))
@pp.rule.role
@pp.lemma(pp.for_all((a, b), pp.implies(a > 0, b > 0, pp.iff(a <= b, log(a) <= log(b)))))
def log_monotone(p: pp.Proof) -> None:
    p.qed(exp_monotone, exp_of_log)


@pp.rule.about(log(a))
@pp.lemma(pp.for_all(a, pp.implies(a > 0, pp.iff(a >= 1, log(a) >= 0) & pp.iff(a > 1, log(a) > 0))))
def log_sign(p: pp.Proof) -> None:
    p.qed(log_of_one, log_monotone)


@pp.rule.about(log(a), log(b), log(c), when=a * b == c)
@pp.rule.about(log(a * b), restates=True)
@pp.rule.role
@pp.lemma(pp.for_all((a, b), pp.implies(a > 0, b > 0, log(a * b) == log(a) + log(b))))
def log_of_product(p: pp.Proof) -> None:
    p.intro()
    inverses = [p.use(exp_of_log(each)) for each in (a, b)]
    p.algebra(exp(log(a) + log(b)) == a * b, exp_of_sum(log(a), log(b)), *inverses)
    p.qed(log_of_exp(log(a) + log(b)))


@pp.rule.about(log(a / b), restates=True)
@pp.rule.about(log(a), log(b), delay=2, restates=True)
@pp.lemma(pp.for_all((a, b), pp.implies(a > 0, b > 0, log(a / b) == log(a) - log(b))))
def log_of_quotient(p: pp.Proof) -> None:
    p.intro()
    p.qed(log_of_product(a / b, b))


@pp.rule.about(log(power(a, n)), restates=True)
@pp.lemma(pp.for_all((n, a), pp.implies(a > 0, log(power(a, n)) == n * log(a))))
def log_of_power(p: pp.Proof) -> None:
    p.qed(power_of_exp, exp_of_log, log_of_exp)


@pp.rule.about(log(a))
@pp.rule.role
@pp.lemma(pp.for_all(a, pp.implies(a > 0, log(a) <= a - 1)))
def log_below_tangent(p: pp.Proof) -> None:
    p.qed(exp_above_tangent, exp_of_log)


@pp.lemma(pp.for_all(a, pp.implies(a > 0, exp(-log(a)) == 1 / a)))
def exp_of_minus_log(p: pp.Proof) -> None:
    p.qed(exp_of_negative, exp_of_log)


@pp.lemma(pp.for_all(a, pp.implies(a <= 0, pp.between(0, exp(a), 1))))
def exp_at_most_one(p: pp.Proof) -> None:
    p.qed(exp_of_zero, exp_monotone, exp_positive)


@pp.rule.about(power(x, n))
@pp.lemma(
    pp.for_all(
        (n, x), pp.implies(x >= 0, pp.between(1 + n * (x - 1), power(x, n), exp(n * (x - 1))))
    )
)
def power_between_line_and_exp(p: pp.Proof) -> None:
    p.intro()
    p.use(power_monotone(n, x, exp(x - 1)), exp_above_tangent(x - 1))
    p.have(power(x, n) >= 1 + n * (x - 1), bernoulli_inequality(n, x - 1))
    p.qed(power_of_exp(n, x - 1))


@pp.rule.about(power(x, n), delay=1, restates=True)
@pp.rule.role
@pp.lemma(pp.for_all((n, x), pp.implies(x > 0, power(x, n) == exp(n * log(x)))))
def power_as_exp(p: pp.Proof) -> None:
    p.qed(power_of_exp, exp_of_log)


@pp.rule.about(exp(a), exp(b), exp(c))
@pp.rule.role
@pp.lemma(pp.for_all((a, b, c), pp.implies(c == a + b, exp(c) == exp(a) * exp(b))))
def exp_of_equal_sum(p: pp.Proof) -> None:
    p.qed(exp_of_sum)


@pp.rule.about(exp(a), exp(b))
@pp.rule.role
@pp.lemma(pp.for_all((a, b), pp.implies(a + b == 0, exp(a) * exp(b) == 1)))
def opposite_exponents(p: pp.Proof) -> None:
    p.qed(exp_of_zero, exp_of_sum)


@pp.rule.about(exp(a), log(b))
@pp.lemma(
    pp.for_all(
        (a, b), pp.implies(b > 0, pp.iff(a <= log(b), exp(a) <= b) & pp.iff(a < log(b), exp(a) < b))
    )
)
def exp_against_log(p: pp.Proof) -> None:
    p.qed(exp_monotone, exp_of_log)


@pp.rule.about(exp(a), log(b))
@pp.lemma(
    pp.for_all(
        (a, b),
        pp.implies(
            b > 0, pp.iff(a + log(b) <= 0, exp(a) * b <= 1) & pp.iff(a + log(b) < 0, exp(a) * b < 1)
        ),
    )
)
def exp_against_minus_log(p: pp.Proof) -> None:
    p.intro()
    both = a + log(b)
    product = p.algebra(exp(both) == exp(a) * b, exp_of_sum(a, log(b)), p.use(exp_of_log(b)))
    p.algebra(p.goal, product, exp_monotone(both, 0), exp_monotone(0, both), exp_of_zero)


@pp.lemma(pp.for_all((n, a), pp.implies(a >= n * log(2), exp(-a) <= power(Fraction(1, 2), n))))
def a_bit_is_worth_log_two(p: pp.Proof) -> None:
    p.qed(exp_of_minus_log, power_of_exp, exp_monotone)


@pp.lemma(pp.for_all(a, pp.implies(a <= -Fraction(3, 4), exp(a) <= Fraction(1, 2))))
def exp_at_most_half(p: pp.Proof) -> None:
    p.intro()
    rate, lower = Fraction(3, 32), Fraction(35, 32)
    known = p.have(exp(rate) >= lower, exp_above_tangent(rate))
    for _ in range(3):
        doubled = p.have(exp(2 * rate) == exp(rate) * exp(rate), exp_of_sum(rate, rate), only=True)
        rate, lower = 2 * rate, lower**2
        known = p.algebra(exp(rate) >= lower, doubled, known)
    p.qed(exp_of_negative, exp_monotone)


@pp.lemma(
    pp.for_all(
        (c, delta),
        pp.implies(
            pp.between(0, delta, c, "(]"),
            (log(c / delta) >= 0) & (c * exp(-log(c / delta)) == delta),
        ),
    )
)
def confidence_term(p: pp.Proof) -> None:
    """A failure bound c·exp(−a) equals δ at a = log(c/δ)."""
    in_range = p.intro()
    p.algebra(c / delta >= 1, *in_range)
    p.algebra(p.goal, p.use(log_sign(c / delta)), p.use(exp_of_minus_log(c / delta)), *in_range)


pp.rule.about(exp(a))(exp_above_tangent)
pp.rule.about(exp(a), exp(b), exp(c), when=a + b == c)(exp_of_sum)
pp.rule.about(exp(a + b), delay=1, restates=True)(exp_of_sum)
pp.rule.about(exp(a - b), values={"a": a - b}, delay=1, restates=True)(exp_of_sum)
pp.rule.about(exp(a), exp(b), delay=2, restates=True)(exp_of_sum)
for q in (3, 4):
    pp.rule.about(exp(a), exp(b), values={"n": q}, when=b == q * a)(power_of_exp)
for q in range(2, 11):
    pp.rule.about(log(a**q), values={"n": q}, restates=True)(log_of_power)
pp.rule.about(log(a), delay=1, restates=True)(exp_of_log)
pp.rule.role(exp_above_tangent)
pp.rule.role(exp_of_log)
pp.rule.role(exp)
pp.rule.role(log)
