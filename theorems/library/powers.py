"""Powers with a natural exponent."""

from pacproof import (
    INT,
    REAL,
    Proof,
    all_of,
    between,
    define_recursive,
    exists,
    floor,
    for_all,
    iff,
    implies,
    lemma,
    nats,
    opening,
    variables,
)
from pacproof.checks.exact import reals
from pacproof.theorems.library.induction import by_recursion

n, m = nats("n m")
k, j = variables("k j", INT)
x, y = variables("x y", REAL)

power = define_recursive(
    "power",
    (x, n),
    REAL,
    on=n,
    base=1,
    step=lambda power: x * power(x, n - 1),
    domain=n >= 0,
    words="x multiplied by itself n times",
    notation="$(0)^$(1)",
    latex="{$(0)}^{$1}",
    run=reals.power,
)


@lemma(for_all((n, x), power(x, n + 1) == x * power(x, n)))
def power_step(p: Proof) -> None:
    p.intro()
    p.qed(power)


@lemma(for_all((n, x), implies(x > 0, power(x, n) > 0)))
def power_positive(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power)
    step.fix()
    smaller = step.assume()
    step.intro()
    step.algebra(power(x, n + 1) > 0, step.use(power_step(n, x)), step.use(smaller(x)), x > 0)


@lemma(for_all((n, x, y), implies(between(0, x, y), between(0, power(x, n), power(y, n)))))
def power_monotone(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power)
    step.fix()
    smaller = step.assume()
    ordered = step.intro()
    steps = [step.use(power_step(n, each)) for each in (x, y)]
    step.algebra(step.goal, *steps, *ordered, step.use(smaller(x, y)))


@lemma(for_all(x, (power(x, 0) == 1) & (power(x, 1) == x)))
def first_powers(p: Proof) -> None:
    p.intro()
    p.qed(opening(power(x, 0)), power_step(0, x))


@lemma(for_all(n, power(1, n) == 1))
def power_of_one(p: Proof) -> None:
    by_recursion(p, power)


@lemma(for_all((n, x), implies(between(0, x, 1), between(0, power(x, n), 1))))
def power_in_unit_interval(p: Proof) -> None:
    p.intro()
    p.qed(power_monotone(n, x, 1), power_of_one(n))


@lemma(for_all((n, m, x), power(x, m + n) == power(x, m) * power(x, n)))
def power_of_sum(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(first_powers(x))
    step.fix()
    smaller = step.assume()
    step.intro()
    longer = step.have(power(x, m + (n + 1)) == x * power(x, m + n), power_step(m + n, x))
    step.algebra(step.goal, longer, step.use(smaller(m, x)), step.use(power_step(n, x)))


@lemma(for_all((n, x, y), power(x * y, n) == power(x, n) * power(y, n)))
def power_of_product(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power)
    step.fix()
    smaller = step.assume()
    step.intro()
    step.algebra(
        step.goal, smaller(x, y), *(step.use(power_step(n, each)) for each in (x, y, x * y))
    )


@lemma(for_all((m, n, x), implies(between(0, x, 1), m <= n, power(x, n) <= power(x, m))))
def powers_shrink(p: Proof) -> None:
    p.intro()
    parts = p.have(power(x, n) == power(x, m) * power(x, n - m), power_of_sum(n - m, m, x))
    p.algebra(p.goal, parts, *(p.use(power_in_unit_interval(each, x)) for each in (m, n - m)))


@lemma(for_all((n, x), implies(x >= -1, power(1 + x, n) >= 1 + n * x)))
def bernoulli_inequality(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power)
    step.fix()
    smaller = step.assume()
    step.intro()
    step.algebra(step.goal, step.use(smaller(x)), step.use(power_step(n, 1 + x)), x >= -1, n >= 0)


@lemma(for_all((m, n, x), implies(x >= 1, m <= n, between(1, power(x, m), power(x, n)))))
def powers_grow(p: Proof) -> None:
    p.intro()
    parts = p.have(power(x, n) == power(x, m) * power(x, n - m), power_of_sum(n - m, m, x))
    large = [p.have(power(x, k) >= 1, power_monotone(k, 1, x), power_of_one(k)) for k in (m, n - m)]
    p.algebra(p.goal, parts, *large)


@lemma(
    for_all(
        (x, y),
        implies(
            between(0, x, 1, "[)"), y > 0, exists(m, for_all(n, implies(n >= m, power(x, n) <= y)))
        ),
    )
)
def powers_vanish(p: Proof) -> None:
    p.intro()
    gap = 1 - x
    enough = 1 / (gap * y)
    p.algebra(enough > 0, x < 1, y > 0)
    p.witness(floor(enough) + 1)
    p.intro()
    product = p.algebra(between(0, x * (1 + gap), 1), between(0, x, 1))
    p.algebra(
        p.goal,
        p.use(power_in_unit_interval(n, x * (1 + gap)), product),
        p.use(power_of_product(n, x, 1 + gap)),
        p.use(bernoulli_inequality(n, gap)),
        n > enough,
        x < 1,
        y > 0,
    )


@lemma(for_all((k, x), implies(k >= 1, power(x, k) == x * power(x, k - 1))))
def power_from_below(p: Proof) -> None:
    p.intro()
    p.qed(opening(power(x, k)))


@lemma(for_all((k, j, x, y), implies(x == y, k == j, power(x, k) == power(y, j))))
def equal_powers(p: Proof) -> None:
    p.intro()


@lemma(
    for_all(
        (n, x),
        all_of(
            implies((n == 0) | (x == 1), power(x, n) == 1),
            implies(n == 1, power(x, n) == x),
            iff((x == 0) & (n >= 1), power(x, n) == 0),
        ),
    )
)
def special_powers(p: Proof) -> None:
    with p.show(for_all((n, x), iff((x == 0) & (n >= 1), power(x, n) == 0))) as zeros:
        base, step = zeros.induction()
        base.intro()
        base.qed(power)
        step.fix()
        smaller = step.assume()
        step.intro()
        step.algebra(step.goal, smaller(x), step.use(power_step(n, x)), n >= 0)
    p.intro()
    p.qed(first_powers(x), power_of_one(n), zeros(n, x))


@lemma(for_all((n, x, y), implies(n >= 1, x >= 0, x < y, power(x, n) < power(y, n))))
def power_strictly_monotone(p: Proof) -> None:
    p.intro()
    steps = [p.use(power_from_below(n, each)) for each in (x, y)]
    smaller = p.use(power_monotone(n - 1, x, y)), p.use(power_positive(n - 1, y))
    p.algebra(p.goal, *steps, *smaller, x >= 0, x < y)


@lemma(
    for_all(
        (m, n, x),
        implies(
            m < n,
            x > 0,
            implies(x >= 1, x * power(x, m) <= power(x, n))
            & implies(x <= 1, x * power(x, m) >= power(x, n)),
        ),
    )
)
def later_powers(p: Proof) -> None:
    p.intro()
    next_one = p.use(power_step(m, x))
    p.qed(next_one, powers_grow(m + 1, n, x), powers_shrink(m + 1, n, x))


@lemma(for_all((m, n, x), power(power(x, n), m) == power(x, n * m)))
def power_of_power(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power)
    step.fix()
    smaller = step.assume()
    step.intro()
    parts = step.use(power_of_sum(n, n * m, x), step.algebra(n * m >= 0, n >= 0, m >= 0))
    same = step.have(power(x, n * (m + 1)) == power(x, n * m + n), only=True)
    step.algebra(
        step.goal, parts, same, step.use(smaller(n, x)), step.use(power_step(m, power(x, n)))
    )


@lemma(for_all((n, k), exists(j, power(k, n) == j)))
def power_of_integer_exists(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(1)
    base.qed(power)
    step.fix()
    smaller = step.assume()
    step.intro()
    value, equal = step.obtain("value", smaller(k))
    step.witness(k * value)
    step.algebra(step.goal, equal, step.use(power_step(n, k)))


@lemma(for_all((n, k, x), implies(x == k, power(x, n) == floor(power(x, n)))))
def power_of_integer(p: Proof) -> None:
    p.intro()
    p.obtain("value", power_of_integer_exists(n, k))
