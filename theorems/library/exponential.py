"""The exponential and the logarithm."""

from pacproof import REAL, Proof, between, for_all, iff, implies, lemma, nat, variables
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.library.powers import power, power_monotone, power_step

n = nat("n")
a, b, epsilon = variables("a b epsilon", REAL)


@lemma(exp(0) == 1)
def exp_of_zero(p: Proof) -> None:
    p.algebra(p.goal, p.have(exp(0) == exp(0) * exp(0), exp_of_sum(0, 0)), exp_above_tangent(0))


@lemma(for_all(a, exp(a) * exp(-a) == 1))
def exp_of_negative(p: Proof) -> None:
    p.intro()
    p.qed(exp_of_sum(a, -a), exp_of_zero)


@lemma(for_all(a, exp(a) > 0))
def exp_positive(p: Proof) -> None:
    p.intro()
    p.algebra(p.goal, exp_of_negative(a), exp_above_tangent(a), exp_above_tangent(-a))


@lemma(for_all((a, b), iff(a <= b, exp(a) <= exp(b))))
def exp_monotone(p: Proof) -> None:
    p.intro()
    parts = p.have(exp(b) == exp(a) * exp(b - a), exp_of_sum(a, b - a))
    back = p.have(exp(a) == exp(b) * exp(a - b), exp_of_sum(b, a - b))
    tangents = exp_above_tangent(b - a), exp_above_tangent(a - b)
    p.algebra(p.goal, parts, back, *tangents, exp_positive(a))


@lemma(for_all((n, a), power(exp(a), n) == exp(n * a)))
def power_of_exp(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power, exp_of_zero)
    step.fix()
    smaller = step.assume()
    step.intro()
    parts = step.have(exp((n + 1) * a) == exp(n * a) * exp(a), exp_of_sum(n * a, a), only=True)
    step.algebra(step.goal, parts, smaller(a), step.use(power_step(n, exp(a))))


@lemma(for_all((n, epsilon), implies(epsilon <= 1, power(1 - epsilon, n) <= exp(-n * epsilon))))
def power_below_exp(p: Proof) -> None:
    p.intro()
    p.use(power_monotone(n, 1 - epsilon, exp(-epsilon)), exp_above_tangent(-epsilon))
    p.qed(power_of_exp(n, -epsilon))


@lemma(for_all(a, log(exp(a)) == a))
def log_of_exp(p: Proof) -> None:
    p.intro()
    p.qed(
        exp_of_log(exp(a)),
        exp_positive(a),
        exp_monotone(a, log(exp(a))),
        exp_monotone(log(exp(a)), a),
    )


@lemma(log(1) == 0)
def log_of_one(p: Proof) -> None:
    p.qed(log_of_exp(0), exp_of_zero)


@lemma(for_all((a, b), implies(a > 0, b > 0, iff(a <= b, log(a) <= log(b)))))
def log_monotone(p: Proof) -> None:
    p.intro()
    p.qed(exp_monotone(log(a), log(b)), exp_of_log(a), exp_of_log(b))


@lemma(for_all(a, implies(a > 0, iff(a >= 1, log(a) >= 0) & iff(a > 1, log(a) > 0))))
def log_sign(p: Proof) -> None:
    p.intro()
    p.qed(log_monotone(1, a), log_monotone(a, 1), log_of_one)


@lemma(for_all((a, b), implies(a > 0, b > 0, log(a * b) == log(a) + log(b))))
def log_of_product(p: Proof) -> None:
    p.intro()
    inverses = [p.use(exp_of_log(each)) for each in (a, b)]
    p.algebra(exp(log(a) + log(b)) == a * b, exp_of_sum(log(a), log(b)), *inverses)
    p.qed(log_of_exp(log(a) + log(b)))


@lemma(for_all((a, b), implies(a > 0, b > 0, log(a / b) == log(a) - log(b))))
def log_of_quotient(p: Proof) -> None:
    p.intro()
    p.algebra((a / b > 0) & (a / b * b == a), a > 0, b > 0)
    p.qed(log_of_product(a / b, b))


@lemma(for_all((n, a), implies(a > 0, log(power(a, n)) == n * log(a))))
def log_of_power(p: Proof) -> None:
    p.intro()
    p.qed(power_of_exp(n, log(a)), exp_of_log(a), log_of_exp(n * log(a)))


@lemma(for_all(a, implies(a > 0, log(a) <= a - 1)))
def log_below_tangent(p: Proof) -> None:
    p.intro()
    p.qed(exp_above_tangent(log(a)), exp_of_log(a))


@lemma(for_all(a, implies(a > 0, exp(-log(a)) == 1 / a)))
def exp_of_minus_log(p: Proof) -> None:
    p.intro()
    p.algebra(p.goal, exp_of_negative(log(a)), p.use(exp_of_log(a)))


@lemma(for_all(a, implies(a <= 0, between(0, exp(a), 1))))
def exp_at_most_one(p: Proof) -> None:
    p.intro()
    p.qed(exp_monotone(a, 0), exp_of_zero, exp_positive(a))
