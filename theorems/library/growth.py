"""Powers of two, which outgrow every polynomial."""

from pacproof import (
    INT,
    REAL,
    Proof,
    between,
    define_recursive,
    exists,
    floor,
    for_all,
    implies,
    lemma,
    maximum,
    nats,
    variables,
)
from pacproof.checks.logic.coercion import lift
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_edges,
    binomial_nonnegative,
    pascal,
)
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_monotone,
    power_of_product,
    power_of_sum,
    power_positive,
    power_step,
)

n, m, d, least = nats("n m d least")
x, c = variables("x c", REAL)

two_to = define_recursive(
    "two_to",
    (n,),
    INT,
    on=n,
    base=1,
    step=lambda two_to: 2 * two_to(n - 1),
    domain=n >= 0,
    words="a power of two, as an integer",
    notation="2^$(0)",
    latex="2^{$0}",
    run=lambda n: 1 << n,
)


@lemma(for_all(n, (two_to(n) == power(2, n)) & (two_to(n) >= n + 1)))
def two_to_value(p: Proof) -> None:
    by_recursion(p, two_to, power)


@lemma(for_all(n, two_to(n) <= binomial(2 * n, n)))
def central_binomial_is_large(p: Proof) -> None:
    base, step = p.induction()
    base.qed(two_to, binomial_edges(0))
    step.intro()
    rows = pascal(2 * n + 1, n + 1), pascal(2 * n, n), pascal(2 * n, n + 1)
    step.qed(two_to, rows, binomial_nonnegative(2 * n, n - 1), binomial_nonnegative(2 * n, n + 1))


@lemma(for_all((d, m, x), power(x, m * d) == power(power(x, m), d)))
def power_of_power(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(first_powers(x), first_powers(power(x, m)))
    step.fix()
    smaller = step.assume()
    step.intro()
    step.algebra(m * d >= 0, m >= 0, d >= 0)
    step.algebra(
        step.goal,
        step.use(smaller(m, x)),
        step.use(power_of_sum(m, m * d, x)),
        step.use(power_step(d, power(x, m))),
        step.have(power(x, m * (d + 1)) == power(x, m * d + m), only=True),
    )


@lemma(
    for_all(
        (d, c, least),
        implies(c >= 0, exists(n, (n >= least) & (c * power(n + 1, d) < two_to(n)))),
    )
)
def exponential_outgrows(p: Proof) -> None:
    """With n = m·(d + 1), 2^n is at least (m + 1)^(d + 1)."""
    p.intro()
    needed = c * power(d + 1, d)
    with p.show(exists(n, (n >= least) & (n > needed))) as beyond:
        beyond.witness(maximum(least, floor(needed) + 1))
    m, _ = p.obtain("m", beyond)
    size = m * (d + 1)
    large = p.algebra((size >= least) & (size >= 0), m >= least, least >= 0, d >= 0)
    p.witness(size)
    above, product = lift(m + 1, REAL), lift(d + 1, REAL)
    p.algebra(between(0, size + 1, product * above), m >= 0, d >= 0)
    polynomial = p.use(power_monotone(d, size + 1, product * above))
    exponential = p.have(
        power(above, d + 1) <= two_to(size),
        two_to_value(m),
        two_to_value(size),
        power_of_power(d + 1, m, 2),
        power_monotone(d + 1, above, power(2, m)),
    )
    p.algebra(
        p.goal,
        large,
        polynomial,
        exponential,
        p.use(power_of_product(d, product, above)),
        p.use(power_step(d, above)),
        p.use(power_positive(d, above)),
        c * power(product, d) < above,
        c >= 0,
    )
