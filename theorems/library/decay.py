"""An exponential decay beats any polynomial, which turns a failure bound into a sample size."""

from pacproof import (
    REAL,
    Proof,
    between,
    exists,
    floor,
    for_all,
    implies,
    lemma,
    maximum,
    nats,
    variables,
)
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_edges,
    binomial_nonnegative,
    binomial_ratio,
)
from pacproof.theorems.library.exponential import exp_of_negative, exp_positive, power_of_exp
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_monotone,
    power_of_product,
    power_positive,
    power_step,
)

n, m, d = nats("n m d")
c, rate, beta = variables("c rate beta", REAL)


@lemma(for_all((d, n), binomial(n, d) <= power(n, d)))
def binomial_below_power(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(binomial_edges(n), first_powers(n))
    step.fix()
    smaller = step.assume()
    step.intro()
    step.algebra(
        step.goal,
        *map(step.use, (smaller(n), binomial_ratio(n, d), power_step(d, n))),
        *(step.use(binomial_nonnegative(n, each)) for each in (d, d + 1)),
        n >= 0,
        d >= 0,
    )


@lemma(
    for_all(
        (d, c, rate, beta),
        implies(
            rate > 0,
            beta > 0,
            exists(m, for_all(n, implies(n >= m, c * power(n, d) * exp(-n * rate) <= beta))),
        ),
    )
)
def decay_beats_powers(p: Proof) -> None:
    p.intro()
    slope = rate / (d + 1)
    shared = p.algebra((slope > 0) & ((d + 1) * slope == rate), rate > 0, d >= 0)
    factor = power(slope, d + 1)
    positive = p.use(power_positive(d + 1, slope))
    enough = c / (beta * factor)
    p.witness(maximum(floor(enough), 0) + 1)
    p.intro()
    large = p.algebra(c <= beta * factor * n, n >= enough, positive, beta > 0)
    part = slope * n
    ordered = p.algebra(between(0, part, exp(part)), exp_above_tangent(part), slope > 0, n >= 0)
    whole = p.algebra((d + 1) * part == n * rate, shared)
    grows = p.have(
        power(part, d + 1) <= exp(n * rate),
        p.use(power_monotone(d + 1, part, exp(part)), ordered),
        p.use(power_of_exp(d + 1, part)),
        whole,
        only=True,
        note="exp(n·rate) is a power with d + 1 factors, each of which grows like n",
    )
    opened = p.use(power_of_product(d + 1, slope, n)), p.use(power_step(d, n))
    lower = p.algebra(factor * n * power(n, d) <= exp(n * rate), grows, *opened)
    sign = p.use(power_monotone(d, n, n))
    upper = p.algebra(c * power(n, d) <= beta * exp(n * rate), lower, large, sign, beta > 0)
    inverse = p.have(exp(n * rate) * exp(-n * rate) == 1, exp_of_negative(n * rate), only=True)
    p.algebra(p.goal, upper, inverse, exp_positive(-n * rate))
