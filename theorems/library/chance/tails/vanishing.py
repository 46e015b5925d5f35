"""The chance that independent variables in [0, 1] are all 0."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent
from pacproof.theorems.library.chance.events.almost_sure import surely_each, surely_monotone
from pacproof.theorems.library.chance.events.covers import within_event
from pacproof.theorems.library.chance.independence.families import INDEPENDENT, mean_of_long_product
from pacproof.theorems.library.chance.ranges import (
    product_of_exponentials,
    sum_of_multiples,
    term_within_sum,
)
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Pr,
    Sigma,
    Xs,
    a,
    c,
    each,
    event,
    first,
    i,
    j,
    last,
    n,
    omega,
    on,
    summed,
    surely,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import have, mean_as, take_means, use
from pacproof.theorems.library.exponential import exp_of_zero
from pacproof.theorems.library.families.lemmas.products import product_monotone, product_nonnegative
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.products import empty_product, last_factor, product_between
from pacproof.theorems.library.series import sum_nonnegative

_term = Xs(i, omega)
_GIVEN = (
    LAW,
    INDEPENDENT,
    n == last - first + 1,
    each(surely(pp.between(0, _term, 1))),
    each(a <= E(_term)),
)


@pp.lemma(
    pp.for_all(
        (n, first, c), product_between(first, first + n - 1, pp.function_of(i, c)) == power(c, n)
    )
)
def product_of_constant(p: pp.Proof) -> None:
    same = pp.function_of(i, c)
    base, step = p.induction()
    base.intro()
    base.qed(empty_product(first, first + 0 - 1, same), power)
    (shorter,) = step.intro()
    step.qed(shorter(first, c), last_factor(first, first + (n + 1) - 1, same), power)


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last),
        LAW,
        INDEPENDENT,
        each(surely(pp.between(0, _term, 1))),
        Pr(each(_term <= 0)) <= product_between(first, last, pp.function_of(i, E(1 - _term))),
    )
)
def all_vanish_by_product(p: pp.Proof) -> None:
    p.intro()
    factors, ones = pp.function_of(i, 1 - _term), pp.function_of(i, exp(0))
    whole, inside = product_between(first, last, factors), pp.between(0, _term, 1)
    use(p, mean_of_long_product(Sigma, M, pp.function_of((i, omega), 1 - _term), first, last))
    sure = use(p, surely_each(M, pp.function_of((i, omega), inside), first, last))
    with p.show(whenever((omega,), each(inside), on(each(_term <= 0), 1) <= whole)) as below:
        (given,) = below.intro()
        zeros = pp.function_of(i, pp.lift(0, pp.REAL))
        unit = (
            product_of_exponentials(first, last, zeros),
            use(below, sum_nonnegative(first, last, zeros)),
            exp_above_tangent(summed(0)),
        )
        below.qed(
            given,
            use(below, product_nonnegative(first, last, factors), given),
            product_monotone(first, last, ones, factors),
            *unit,
            exp_of_zero,
            only=True,
        )
    p.qed(take_means(p, on(each(_term <= 0), 1) <= whole, sure, below), only=True)


@pp.lemma(
    whenever((n, Sigma, M, Xs, first, last, a), *_GIVEN, Pr(each(_term <= 0)) <= power(1 - a, n))
)
def all_vanish(p: pp.Proof) -> None:
    least = p.intro()[-1]
    means = pp.function_of(i, E(1 - _term))
    with p.show(each(pp.between(0, means(i), 1 - a))) as members:
        members.intro()
        members.qed(
            mean_as(members, 1 - _term),
            take_means(members, _term <= 1),
            use(members, least(i)),
            only=True,
        )
    largest = use(p, product_monotone(first, last, means, pp.function_of(i, 1 - a)), members)
    whole = use(p, product_of_constant(n, first, 1 - a)), have(p, last == first + n - 1)
    p.qed(use(p, all_vanish_by_product(Sigma, M, Xs, first, last)), largest, *whole, only=True)


@pp.lemma(
    whenever((n, Sigma, M, Xs, first, last, a), *_GIVEN, Pr(summed(_term) <= 0) <= power(1 - a, n))
)
def total_vanishes(p: pp.Proof) -> None:
    p.intro()
    bound = use(p, all_vanish(n, Sigma, M, Xs, first, last, a))
    sure = use(p, surely_each(M, pp.function_of((i, omega), _term >= 0), first, last))
    with p.show(
        whenever((omega,), each(_term >= 0), pp.implies(summed(_term) <= 0, each(_term <= 0)))
    ) as covered:
        covered.fix()
        signs = covered.assume()
        covered.assume()
        covered.fix("j")
        covered.assume()
        covered.qed(
            use(covered, term_within_sum(first, last, pp.function_of(i, _term), j), signs),
            have(covered, summed(_term) <= 0),
            only=True,
        )
    inclusion = pp.implies(summed(_term) <= 0, each(_term <= 0))
    inside = use(p, surely_monotone(M, sure.statement.args[1], event(inclusion)), sure, covered)
    use(
        p,
        within_event(M, event(summed(_term) <= 0), event(each(_term <= 0)), power(1 - a, n)),
        bound,
        inside,
    )


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last),
        LAW,
        INDEPENDENT,
        each(surely(pp.between(0, _term, 1))),
        Pr(each(_term <= 0)) <= exp(-summed(E(_term))),
    )
)
def all_vanish_by_means(p: pp.Proof) -> None:
    p.intro()
    means, powers = pp.function_of(i, E(1 - _term)), pp.function_of(i, exp(-E(_term)))
    with p.show(each(pp.between(0, means(i), powers(i)))) as members:
        members.intro()
        members.qed(
            mean_as(members, 1 - _term),
            take_means(members, _term <= 1),
            exp_above_tangent(-E(_term)),
            only=True,
        )
    larger = use(p, product_monotone(first, last, means, powers), members)
    whole = use(p, product_of_exponentials(first, last, pp.function_of(i, -E(_term))))
    sign = use(
        p,
        sum_of_multiples(
            first, last, pp.function_of(i, -E(_term)), -1, pp.function_of(i, E(_term))
        ),
    )
    p.qed(use(p, all_vanish_by_product(Sigma, M, Xs, first, last)), larger, whole, sign, only=True)
