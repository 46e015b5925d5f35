"""An exponential decay beats any polynomial, which turns a failure bound into a sample size."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, exp_of_sum
from pacproof.theorems.library.exponential import exp_of_negative, exp_positive, power_of_exp
from pacproof.theorems.library.powers import (
    power,
    power_monotone,
    power_of_product,
    power_positive,
    power_step,
)

n, m, d = pp.nats("n m d")
c, y, rate, beta = pp.variables("c y rate beta", pp.REAL)


@pp.lemma(
    pp.for_all(
        (d, c, rate, beta),
        pp.implies(
            rate > 0,
            beta > 0,
            pp.exists(
                m, pp.for_all(n, pp.implies(n >= m, c * power(n, d) * exp(-n * rate) <= beta))
            ),
        ),
    )
)
def decay_beats_powers(p: pp.Proof) -> None:
    """exp(n·rate) is a power with d + 1 factors, each of which grows like n."""
    p.intro()
    slope = rate / (d + 1)
    factor, part = power(slope, d + 1), slope * n
    positive = p.use(power_positive(d + 1, slope))
    enough = c / (beta * factor)
    p.witness(pp.maximum(pp.floor(enough), 0) + 1)
    p.intro()
    large = p.algebra(c <= beta * factor * n, n >= enough, positive, beta > 0)
    p.algebra(pp.between(0, part, exp(part)), exp_above_tangent(part), slope > 0, n >= 0)
    p.use(power_monotone(d + 1, part, exp(part)))
    grows = p.have(power(part, d + 1) <= exp(n * rate), power_of_exp(d + 1, part))
    opened = p.use(power_of_product(d + 1, slope, n)), p.use(power_step(d, n))
    lower = p.algebra(factor * n * power(n, d) <= exp(n * rate), grows, *opened)
    sign = p.use(power_monotone(d, n, n))
    upper = p.algebra(c * power(n, d) <= beta * exp(n * rate), lower, large, sign, beta > 0)
    p.algebra(p.goal, upper, exp_of_negative(n * rate), exp_positive(-n * rate))


@pp.lemma(pp.for_all(y, pp.implies(y > 0, exp(-y) * y * y <= 4)))
def exp_falls_quickly(p: pp.Proof) -> None:
    p.intro()
    p.qed(exp_above_tangent, exp_of_negative, exp_positive, exp_of_sum(y / 2, y / 2))
