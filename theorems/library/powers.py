"""Powers with a natural exponent."""

import pacproof as pp
from pacproof.checks.core.exact import reals
from pacproof.checks.evaluation import approximate
from pacproof.theorems.library.induction import by_recursion

n, m = pp.nats("n m")
k, j = pp.variables("k j", pp.INT)
x, y, z = pp.variables("x y z", pp.REAL)

power = pp.define_recursive(
    "power",
    (x, n),
    pp.REAL,
    on=n,
    base=1,
    step=lambda power: x * power(x, n - 1),
    domain=n >= 0,
    words="x multiplied by itself n times",
    notation="$(0)^$(1)",
    latex="{$(0)}^{$1}",
    run=reals.power,
    floats=approximate.power,
    spelled="$0^{$1}",
)


@pp.lemma(pp.for_all((n, x), power(x, n + 1) == x * power(x, n)))
def power_step(p: pp.Proof) -> None:
    p.qed(power)


@pp.rule.about(power(x, n))
@pp.lemma(pp.for_all((n, x), pp.implies(x > 0, power(x, n) > 0)))
def power_positive(p: pp.Proof) -> None:
    by_recursion(p, power, power_step)


@pp.lemma(
    pp.for_all((n, x, y), pp.implies(pp.between(0, x, y), pp.between(0, power(x, n), power(y, n))))
)
def power_monotone(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(power)
    smaller, *ordered = step.intro()
    steps = [step.use(power_step(n, each)) for each in (x, y)]
    step.algebra(step.goal, *steps, *ordered, step.use(smaller(x, y)))


@pp.lemma(pp.for_all(x, (power(x, 0) == 1) & (power(x, 1) == x)))
def first_powers(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.opening(power(x, 0)), power_step(0, x))


@pp.lemma(pp.for_all(n, power(1, n) == 1))
def power_of_one(p: pp.Proof) -> None:
    by_recursion(p, power)


@pp.rule.about(power(x, n))
@pp.lemma(pp.for_all((n, x), pp.implies(pp.between(0, x, 1), pp.between(0, power(x, n), 1))))
def power_in_unit_interval(p: pp.Proof) -> None:
    p.qed(power_monotone, power_of_one)


@pp.rule.about(power(x, m), power(x, n), power(x, k), when=m + n == k)
@pp.rule.about(power(x, m + n), delay=1, restates=True)
@pp.rule.about(power(x, 2 * n), values={"m": n}, restates=True)
@pp.lemma(pp.for_all((n, m, x), power(x, m + n) == power(x, m) * power(x, n)))
def power_of_sum(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(first_powers(x))
    (smaller,) = step.intro()
    longer = step.have(power(x, m + (n + 1)) == x * power(x, m + n), power_step(m + n, x))
    step.algebra(step.goal, longer, step.use(smaller(m, x)), step.use(power_step(n, x)))


@pp.rule.about(power(x, n), power(y, n), power(z, n), when=x * y == z)
@pp.rule.about(power(x * y, n), delay=1, restates=True)
@pp.rule.about(power(x / y, n), values={"x": x / y}, delay=1, restates=True)
@pp.rule.about(power(x, n), power(y, n), delay=1, restates=True)
@pp.lemma(pp.for_all((n, x, y), power(x * y, n) == power(x, n) * power(y, n)))
def power_of_product(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(power)
    (smaller,) = step.intro()
    step.algebra(
        step.goal, smaller(x, y), *(step.use(power_step(n, each)) for each in (x, y, x * y))
    )


@pp.lemma(
    pp.for_all((m, n, x), pp.implies(pp.between(0, x, 1), m <= n, power(x, n) <= power(x, m)))
)
def powers_shrink(p: pp.Proof) -> None:
    p.intro()
    parts = p.have(power(x, n) == power(x, m) * power(x, n - m), power_of_sum(n - m, m, x))
    p.algebra(p.goal, parts, *(p.use(power_in_unit_interval(each, x)) for each in (m, n - m)))


@pp.lemma(pp.for_all((n, x), pp.implies(x >= -1, power(1 + x, n) >= 1 + n * x)))
def bernoulli_inequality(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(power)
    smaller, *_ = step.intro()
    step.algebra(step.goal, step.use(smaller(x)), step.use(power_step(n, 1 + x)), x >= -1, n >= 0)


@pp.lemma(
    pp.for_all((m, n, x), pp.implies(x >= 1, m <= n, pp.between(1, power(x, m), power(x, n))))
)
def powers_grow(p: pp.Proof) -> None:
    p.intro()
    parts = p.have(power(x, n) == power(x, m) * power(x, n - m), power_of_sum(n - m, m, x))
    large = [p.have(power(x, k) >= 1, power_monotone(k, 1, x), power_of_one(k)) for k in (m, n - m)]
    p.algebra(p.goal, parts, *large)


@pp.lemma(
    pp.for_all(
        (x, y),
        pp.implies(
            pp.between(0, x, 1, "[)"),
            y > 0,
            pp.exists(m, pp.for_all(n, pp.implies(n >= m, power(x, n) <= y))),
        ),
    )
)
def powers_vanish(p: pp.Proof) -> None:
    p.intro()
    gap = 1 - x
    enough = 1 / (gap * y)
    p.algebra(enough > 0, x < 1, y > 0)
    p.witness(pp.floor(enough) + 1)
    p.intro()
    product = p.algebra(pp.between(0, x * (1 + gap), 1), pp.between(0, x, 1))
    small = p.use(power_in_unit_interval(n, x * (1 + gap)), product)
    factors = p.use(power_of_product(n, x, 1 + gap)), p.use(bernoulli_inequality(n, gap))
    p.algebra(p.goal, small, *factors, n > enough, x < 1, y > 0)


@pp.rule.about(power(x, k), unrolls=True)
@pp.lemma(pp.for_all((k, x), pp.implies(k >= 1, power(x, k) == x * power(x, k - 1))))
def power_from_below(p: pp.Proof) -> None:
    p.qed(power)


@pp.rule.about(power(x, k), power(y, j))
@pp.lemma(pp.for_all((k, j, x, y), pp.implies(x == y, k == j, power(x, k) == power(y, j))))
def equal_powers(p: pp.Proof) -> None:
    p.intro()


@pp.rule.about(power(x, n))
@pp.lemma(
    pp.for_all(
        (n, x),
        pp.all_of(
            pp.implies((n == 0) | (x == 1), power(x, n) == 1),
            pp.implies(n == 1, power(x, n) == x),
            pp.iff((x == 0) & (n >= 1), power(x, n) == 0),
        ),
    )
)
def special_powers(p: pp.Proof) -> None:
    with p.show(pp.for_all((n, x), pp.iff((x == 0) & (n >= 1), power(x, n) == 0))) as zeros:
        by_recursion(zeros, power, power_step)
    p.qed(first_powers, power_of_one, zeros)


@pp.rule.about(power(x, n), power(y, n))
@pp.lemma(pp.for_all((n, x, y), pp.implies(n >= 1, x >= 0, x < y, power(x, n) < power(y, n))))
def power_strictly_monotone(p: pp.Proof) -> None:
    p.qed(power_from_below, power_monotone, power_positive)


@pp.rule.about(power(x, m), power(x, n))
@pp.lemma(
    pp.for_all(
        (m, n, x),
        pp.implies(
            m < n,
            x > 0,
            pp.implies(x >= 1, x * power(x, m) <= power(x, n))
            & pp.implies(x <= 1, x * power(x, m) >= power(x, n)),
        ),
    )
)
def later_powers(p: pp.Proof) -> None:
    p.qed(power_step, powers_grow, powers_shrink)


@pp.rule.about(power(power(x, n), m), restates=True)
@pp.lemma(pp.for_all((m, n, x), power(power(x, n), m) == power(x, n * m)))
def power_of_power(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(power)
    (smaller,) = step.intro()
    parts = step.use(power_of_sum(n, n * m, x), step.algebra(n * m >= 0, n >= 0, m >= 0))
    step.algebra(step.goal, parts, step.use(smaller(n, x)), step.use(power_step(m, power(x, n))))


@pp.lemma(pp.for_all((n, k), pp.exists(j, power(k, n) == j)))
def power_of_integer_exists(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(power)
    (smaller,) = step.intro()
    value, equal = step.obtain("value", smaller(k))
    step.witness(k * value)
    step.algebra(step.goal, equal, step.use(power_step(n, k)))


@pp.rule.about(power(x, n), pp.floor(y), values={"k": pp.floor(x)}, restates=True)
@pp.rule.role
@pp.lemma(pp.for_all((n, k, x), pp.implies(x == k, power(x, n) == pp.floor(power(x, n)))))
def power_of_integer(p: pp.Proof) -> None:
    p.intro()
    p.obtain("value", power_of_integer_exists(n, k))


pp.rule.role(power)
