"""The chance that independent variables in [0, 1] are all 0."""

import pacproof as pp
from pacproof.theorems.library.chance.events.almost_sure import surely_each, surely_monotone
from pacproof.theorems.library.chance.events.covers import within_event
from pacproof.theorems.library.chance.independence.families import INDEPENDENT, mean_of_long_product
from pacproof.theorems.library.chance.ranges import term_within_sum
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
    integrable,
    j,
    last,
    n,
    omega,
    on,
    summed,
    surely,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import have, mean_as, qed, take_means, use
from pacproof.theorems.library.families.lemmas.products import product_monotone, product_nonnegative
from pacproof.theorems.library.powers import power, power_of_one
from pacproof.theorems.library.products import empty_product, last_factor, product_between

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
    whenever((n, Sigma, M, Xs, first, last, a), *_GIVEN, Pr(each(_term <= 0)) <= power(1 - a, n))
)
def all_vanish(p: pp.Proof) -> None:
    least = p.intro()[-1]
    rests = pp.function_of((i, omega), 1 - _term)
    factors, ones = pp.function_of(i, 1 - _term), pp.function_of(i, pp.lift(1, pp.REAL))
    whole, means = product_between(first, last, factors), pp.function_of(i, E(1 - _term))
    with p.show(each(integrable(1 - _term) & pp.between(0, means(i), 1 - a))) as members:
        members.intro()
        qed(
            members,
            mean_as(members, 1 - _term),
            take_means(members, _term <= 1),
            use(members, least(i)),
        )
    use(p, mean_of_long_product(Sigma, M, rests, first, last))
    inside = each(pp.between(0, _term, 1))
    sure = use(p, surely_each(M, pp.function_of((i, omega), pp.between(0, _term, 1)), first, last))
    with p.show(whenever((omega,), inside, on(each(_term <= 0), 1) <= whole)) as below:
        (given,) = below.intro()
        unit = use(below, product_of_constant(n, first, 1))
        below.qed(
            given,
            use(below, product_nonnegative(first, last, factors), given),
            product_monotone(first, last, ones, factors),
            unit,
            use(below, power_of_one(n)),
            have(below, last == first + n - 1),
            only=True,
        )
    smaller = take_means(p, on(each(_term <= 0), 1) <= whole, sure, below)
    largest = use(p, product_monotone(first, last, means, pp.function_of(i, 1 - a)), members)
    p.qed(
        smaller,
        largest,
        use(p, product_of_constant(n, first, 1 - a)),
        have(p, last == first + n - 1),
        only=True,
    )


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
