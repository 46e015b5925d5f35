"""Factorials, and what they say about binomial coefficients."""

import pacproof as pp
from pacproof.checks.core.exact import combinatorics
from pacproof.checks.evaluation import approximate
from pacproof.checks.prover.algebra import arithmetic
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_edges,
    binomial_nonnegative,
    binomial_ratio,
)
from pacproof.theorems.library.exponential import log_of_product
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.powers import first_powers, power, power_step

n, m = pp.nats("n m")
x = pp.variable("x", pp.REAL)
k, j = pp.variables("k j", pp.INT)

factorial = pp.define_recursive(
    "factorial",
    (n,),
    pp.INT,
    on=n,
    base=1,
    step=lambda factorial: n * factorial(n - 1),
    domain=n >= 0,
    words="1·2·…·n",
    notation="$(0)!",
    latex="$(0)!",
    run=combinatorics.factorial,
    floats=approximate.factorial,
    spelled="factorial($0)",
)


@pp.rule.about(factorial(k), unrolls=True)
@pp.rule.role
@pp.lemma(pp.for_all(k, pp.implies(k >= 1, factorial(k) == k * factorial(k - 1))))
def factorial_from_below(p: pp.Proof) -> None:
    p.qed(factorial)


@pp.rule.about(factorial(n))
@pp.rule.role
@pp.lemma(
    pp.for_all(
        n, pp.all_of(factorial(n) >= 1, factorial(n) >= n, pp.implies(n <= 1, factorial(n) == 1))
    )
)
def factorial_at_least(p: pp.Proof) -> None:
    by_recursion(p, factorial, factorial_from_below)


@pp.rule.about(factorial(m), factorial(n))
@pp.lemma(pp.for_all((n, m), pp.implies(m < n, n * factorial(m) <= factorial(n))))
def later_factorials(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    step.intro()
    step.qed(factorial_at_least, factorial_from_below(n + 1))


@pp.rule.about(factorial(k), factorial(j))
@pp.lemma(pp.for_all((k, j), pp.implies(k == j, factorial(k) == factorial(j))))
def equal_factorials(p: pp.Proof) -> None:
    p.intro()


@pp.rule.about(binomial(n, m), factorial(k), restates=True)
@pp.rule.role
@pp.lemma(
    pp.for_all(
        (m, n), pp.implies(m <= n, binomial(n, m) * factorial(m) * factorial(n - m) == factorial(n))
    )
)
def binomial_by_factorials(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.have((binomial(n, 0) == 1) & (factorial(0) == 1), binomial_edges(n), factorial)
    smaller, *_ = step.intro()
    left = step.have(factorial(m + 1) == (m + 1) * factorial(m), factorial_from_below(m + 1))
    right = step.have(
        factorial(n - m) == (n - m) * factorial(n - (m + 1)), factorial_from_below(n - m)
    )
    facts = left, right, step.use(smaller(n)), step.use(binomial_ratio(n, m))
    step.qed(arithmetic(step.goal, *facts))


@pp.rule.about(binomial(n, m), power(x, k), restates=True)
@pp.lemma(
    pp.for_all((m, n), pp.between(binomial(n, m), binomial(n, m) * factorial(m), power(n, m)))
)
def binomial_at_most_power(p: pp.Proof) -> None:
    def counted(k: pp.Term) -> pp.Term:
        return binomial(n, k) * factorial(k)

    with p.show(pp.for_all((m, n), counted(m) <= power(n, m))) as upper:
        base, step = upper.induction()
        base.qed(binomial_edges, factorial_at_least, first_powers)
        (smaller,) = step.intro()
        ratio = step.use(binomial_ratio(n, m)), step.use(factorial_from_below(m + 1))
        signs = step.use(binomial_nonnegative(n, m)), step.use(factorial_at_least(m))
        longer = arithmetic(counted(m + 1) == (n - m) * counted(m), *ratio)
        known = step.use(smaller(n)), step.use(power_step(m, n)), step.have((n >= 0) & (m >= 0))
        step.qed(arithmetic(step.goal, longer, *signs, *known))
    p.intro()
    facts = upper(m, n), binomial_nonnegative(n, m), factorial_at_least(m)
    p.qed(arithmetic(p.goal, *map(p.use, facts)))


pp.rule.about(log(factorial(k)), values={"a": k, "b": factorial(k - 1)}, delay=1, restates=True)(
    log_of_product
)
pp.rule.role(factorial)
pp.rule.found_in(factorial, __name__)
