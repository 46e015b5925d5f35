"""Powers of two: they count the subsets of n things, and outgrow every polynomial."""

import pacproof as pp
from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.coercion import lift
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_edges,
    binomial_nonnegative,
    pascal,
)
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.powers import (
    power,
    power_monotone,
    power_of_power,
    power_of_product,
    power_positive,
    power_step,
)

n, m, d, least = pp.nats("n m d least")
i, j, b = pp.variables("i j b", pp.INT)
c, subset = (
    pp.variable("c", pp.REAL),
    pp.variable("subset", pp.function_sort(pp.INT, pp.set_sort(pp.INT))),
)

two_to = pp.define_recursive(
    "two_to",
    (n,),
    pp.INT,
    on=n,
    base=1,
    step=lambda two_to: 2 * two_to(n - 1),
    domain=n >= 0,
    words="a power of two, as an integer",
    notation="2^$(0)",
    latex="2^{$0}",
    run=lambda n: reals.power(2, n),
)


@pp.lemma(pp.for_all(n, (two_to(n) == power(2, n)) & (two_to(n) >= n + 1)))
def two_to_value(p: pp.Proof) -> None:
    by_recursion(p, two_to, power)


@pp.lemma(pp.for_all(n, two_to(n) <= binomial(2 * n, n)))
def central_binomial_is_large(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(two_to, binomial_edges(0))
    step.intro()
    rows = pascal(2 * n + 1, n + 1), pascal(2 * n, n), pascal(2 * n, n + 1)
    step.qed(two_to, rows, binomial_nonnegative(2 * n, n - 1), binomial_nonnegative(2 * n, n + 1))


@pp.lemma(
    pp.for_all(
        (d, c, least),
        pp.implies(c >= 0, pp.exists(n, (n >= least) & (c * power(n + 1, d) < two_to(n)))),
    )
)
def exponential_outgrows(p: pp.Proof) -> None:
    """With n = m·(d + 1), 2^n is at least (m + 1)^(d + 1)."""
    p.intro()
    needed = c * power(d + 1, d)
    with p.show(pp.exists(n, (n >= least) & (n > needed))) as beyond:
        beyond.witness(pp.maximum(least, pp.floor(needed) + 1))
    m, _ = p.obtain("m", beyond)
    size = m * (d + 1)
    large = p.algebra((size >= least) & (size >= 0), m >= least, least >= 0, d >= 0)
    p.witness(size)
    above, product = lift(m + 1, pp.REAL), lift(d + 1, pp.REAL)
    polynomial = p.use(power_monotone(d, size + 1, product * above))
    exponential = p.have(
        power(above, d + 1) <= two_to(size),
        two_to_value,
        power_of_power,
        power_monotone(d + 1, above, power(2, m)),
    )
    factors = power_of_product(d, product, above), power_step(d, above), power_positive(d, above)
    beyond_c = c * power(product, d) < above
    p.algebra(p.goal, large, polynomial, exponential, *map(p.use, factors), beyond_c, c >= 0)


@pp.lemma(
    pp.for_all(
        n,
        pp.exists(
            subset,
            pp.for_all(
                (i, j),
                pp.implies(
                    pp.below(i, j),
                    j < two_to(n),
                    pp.exists(b, pp.below(b, n) & (subset(i, b) != subset(j, b))),
                ),
            ),
        ),
    )
)
def many_subsets(p: pp.Proof) -> None:
    """There are 2^n sets of which any two differ below n."""
    base, step = p.induction()
    base.qed(two_to)

    step.fix()
    smaller, differ = step.obtain("smaller", step.assume())
    half = two_to(n)
    low_i, low_j = (pp.if_else(each < half, each, each - half) for each in (i, j))
    step.witness(pp.function_of((i, b), pp.if_else(b == n, i >= half, smaller(low_i, b))))
    step.intro()
    step.qed(differ(low_i, low_j), two_to)
