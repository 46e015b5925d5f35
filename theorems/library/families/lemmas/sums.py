"""Sums over a range: linearity, signs, splitting, reindexing and telescoping."""

from collections.abc import Callable

import pacproof as pp
from pacproof.theorems.library.families.lemmas.ranges import a, along, b, c, k
from pacproof.theorems.library.series import (
    each,
    empty_sum,
    equal_limits,
    last_term,
    sum_between,
    sum_in_two_parts,
    sum_nonnegative,
    sum_scaled,
    termwise_at_most,
)

d, i, j = pp.variables("d i j", pp.INT)
u, v, x = pp.variables("u v x", pp.REAL)
f, g, h = pp.variables("f g h", pp.function_sort(pp.INT, pp.REAL))
table = pp.variable("table", pp.function_sort(pp.INT, pp.INT, pp.REAL))


def summed(term: pp.Operand, first: pp.Operand = a, last: pp.Operand = b) -> pp.Term:
    """The sum of a term in k."""
    return sum_between(first, last, pp.function_of(k, pp.lift(term, pp.REAL)))


def by_terms(
    p: pp.Proof,
    claim: Callable[[pp.Term], pp.Term],
    terms: list[pp.Operand],
    facts: Callable[[pp.Proof], list[pp.Fact]] = lambda _: [],
) -> pp.Fact:
    """A claim on the sums of these terms up to b, by adding one term at a time."""
    functions = [pp.function_of(k, pp.lift(term, pp.REAL)) for term in terms]

    def start(q: pp.Proof, last: pp.Term) -> None:
        q.algebra(q.goal, *(q.use(empty_sum(a, last, each)) for each in functions), last + 1 <= a)

    def step(q: pp.Proof, before: pp.Fact) -> None:
        longer = [q.use(last_term(a, k, each)) for each in functions]
        q.algebra(q.goal, before, *longer, *facts(q), a <= k)

    return along(p, claim, start, step)


pp.rule.linear(sum_scaled)
pp.rule.monotone(termwise_at_most)
pp.rule.shape(sum_nonnegative)
pp.rule.rewrite(empty_sum)


@pp.rule.linear
@pp.lemma(pp.for_all((a, b, f, g), summed(f(k) + g(k)) == summed(f(k)) + summed(g(k))))
def sum_of_sum(p: pp.Proof) -> None:
    p.intro()
    by_terms(
        p,
        lambda n: summed(f(k) + g(k), a, n) == summed(f(k), a, n) + summed(g(k), a, n),
        [f(k), g(k), f(k) + g(k)],
    )


@pp.rule.congruent
@pp.lemma(pp.for_all((a, b, f, g), pp.implies(each(f(k) == g(k)), summed(f(k)) == summed(g(k)))))
def sum_congruent(p: pp.Proof) -> None:
    p.intro()
    p.qed(termwise_at_most(a, b, f, g), termwise_at_most(a, b, g, f))


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (a, b, f, g),
        pp.implies(each(f(k) == g(k) - g(k - 1)), a <= b + 1, summed(f(k)) == g(b) - g(a - 1)),
    )
)
def telescoping(p: pp.Proof) -> None:
    differences, _ = p.intro()
    along(
        p,
        lambda n: pp.implies(a <= n + 1, summed(f(k), a, n) == g(n) - g(a - 1)),
        lambda q, n: q.qed(empty_sum(a, n, f)),
        lambda q, _: q.qed(last_term(a, k, f), differences(k)),
    )


@pp.rule.linear
@pp.lemma(pp.for_all((a, b, x), pp.implies(a <= b + 1, summed(x) == (b - a + 1) * x)))
def sum_of_constant(p: pp.Proof) -> None:
    p.intro()
    law = telescoping(a, b, pp.function_of(k, x), pp.function_of(k, k * x))
    with p.show(law.statement.args[0].args[0]) as steps:
        steps.intro()
        steps.algebra(steps.goal)
    p.algebra(p.goal, p.use(law, steps))


@pp.rule.monotone
@pp.lemma(
    pp.for_all((a, b, f, g), pp.implies(each(f(k) < g(k)), a <= b, summed(f(k)) < summed(g(k))))
)
def termwise_below(p: pp.Proof) -> None:
    p.intro()
    p.qed(p.use(termwise_at_most(a, b - 1, f, g)), last_term(a, b, f), last_term(a, b, g))


@pp.rule.shape
@pp.lemma(pp.for_all((a, b, f), pp.implies(a <= b, each(f(k) > 0), summed(f(k)) > 0)))
def sum_positive(p: pp.Proof) -> None:
    p.intro()
    p.qed(p.use(sum_nonnegative(a, b - 1, f)), last_term(a, b, f))


@pp.rule.about(summed(f(k)))
@pp.lemma(pp.for_all((a, b, f), pp.implies(each(f(k) >= 0), each(f(k) <= sum_between(a, b, f)))))
def term_at_most_sum(p: pp.Proof) -> None:
    p.intro(k="j")
    signs = p.use(sum_nonnegative(a, j - 1, f)), p.use(sum_nonnegative(j + 1, b, f))
    p.qed(signs, sum_in_two_parts(a, b, j, f), last_term(a, j, f))


@pp.rule.about(summed(f(k) * g(k)), summed(f(k)))
@pp.lemma(
    pp.for_all(
        (a, b, f, g),
        pp.implies(each(g(k) > 0), each(f(k) >= 0), summed(f(k)) > 0, summed(f(k) * g(k)) > 0),
    )
)
def weighted_sum_positive(p: pp.Proof) -> None:
    positive, weights, _ = p.intro()

    def claim(n: pp.Term) -> pp.Term:
        weighted = summed(f(k) * g(k), a, n)
        return (weighted >= 0) & pp.implies(summed(f(k), a, n) > 0, weighted > 0)

    by_terms(p, claim, [f(k), f(k) * g(k)], lambda q: [q.use(positive(k)), q.use(weights(k))])


@pp.lemma(
    pp.for_all(
        (a, b, u, v, f, g, h),
        pp.implies(
            each(u * f(k) + v * g(k) <= h(k)),
            u * summed(f(k)) + v * summed(g(k)) <= summed(h(k)),
        ),
    )
)
def combination_at_most(p: pp.Proof) -> None:
    (below,) = p.intro()
    by_terms(
        p,
        lambda n: u * summed(f(k), a, n) + v * summed(g(k), a, n) <= summed(h(k), a, n),
        [f(k), g(k), h(k)],
        lambda q: [q.use(below(k))],
    )


@pp.rule.about(summed(f(k)), summed(f(k), c, d), delay=1)
@pp.lemma(
    pp.for_all(
        (a, b, c, d, f),
        pp.implies(
            pp.all_of(a <= c, c <= d + 1, d <= b),
            summed(f(k)) == summed(f(k), a, c - 1) + summed(f(k), c, d) + summed(f(k), d + 1, b),
        ),
    )
)
def sum_in_three_parts(p: pp.Proof) -> None:
    p.intro()
    p.qed(sum_in_two_parts(a, b, d, f), sum_in_two_parts(a, d, c - 1, f))


@pp.rule.about(summed(f(k)), summed(f(k), c, d), delay=1)
@pp.lemma(
    pp.for_all(
        (a, b, c, d, f),
        pp.implies(
            pp.all_of(a < c, c <= d + 1, a <= b + 1, b < d),
            summed(f(k)) + summed(f(k), b + 1, d) == summed(f(k), a, c - 1) + summed(f(k), c, d),
        ),
    )
)
def overlapping_sums(p: pp.Proof) -> None:
    p.intro()
    p.qed(sum_in_two_parts(a, d, b, f), sum_in_two_parts(a, d, c - 1, f))


_shifted = summed(g(k), a + j, b + j)


@pp.rule.about(
    summed(f(k)), summed(g(k), c, d), values={"j": c - a}, when=f(k) == g(k + c - a), delay=1
)
@pp.lemma(
    pp.for_all((a, b, c, d, j, f, g), pp.implies(each(f(k) == g(k + j)), summed(f(k)) == _shifted))
)
def sum_reindexed(p: pp.Proof) -> None:
    (same,) = p.intro(c="m")
    along(
        p,
        lambda n: summed(f(k), a, n) == summed(g(k), a + j, n + j),
        lambda q, n: q.qed(empty_sum(a, n, f), empty_sum(a + j, n + j, g)),
        lambda q, _: q.qed(last_term(a, k, f), last_term(a + j, k + j, g), same(k)),
    )


@pp.rule.about(summed(f(k)), summed(g(k)), when=g(k) == f(k + 1), delay=1)
@pp.lemma(
    pp.for_all(
        (a, b, f, g),
        pp.implies(
            a <= b + 1,
            each(g(k) == f(k + 1)),
            summed(g(k)) == summed(f(k)) + f(b + 1) - f(a),
        ),
    )
)
def sum_one_further(p: pp.Proof) -> None:
    _, later = p.intro()
    along(
        p,
        lambda n: pp.implies(
            a <= n + 1, summed(g(k), a, n) == summed(f(k), a, n) + f(n + 1) - f(a)
        ),
        lambda q, n: q.qed(empty_sum(a, n, f), empty_sum(a, n, g)),
        lambda q, _: q.qed(last_term(a, k, f), last_term(a, k, g), later(k)),
    )


@pp.rule.about(
    summed(f(k)), summed(g(k), c, d), values={"j": a + d}, when=f(k) == g(a + d - k), delay=1
)
@pp.lemma(
    pp.for_all(
        (a, b, c, d, j, f, g),
        pp.implies(each(f(k) == g(j - k)), summed(f(k)) == summed(g(k), j - b, j - a)),
    )
)
def sum_reversed(p: pp.Proof) -> None:
    (same,) = p.intro(c="m")

    def step(q: pp.Proof, _: pp.Fact) -> None:
        first = j - k
        split = sum_in_two_parts(first, j - a, first, g)
        single = last_term(first, first, g), empty_sum(first, first - 1, g)
        moved = equal_limits(first + 1, j - a, j - (k - 1), j - a, g)
        q.qed(last_term(a, k, f), split, single, moved, same(k))

    along(
        p,
        lambda n: summed(f(k), a, n) == summed(g(k), j - n, j - a),
        lambda q, n: q.qed(empty_sum(a, n, f), empty_sum(j - n, j - a, g)),
        step,
    )


_rows = summed(f(k) * sum_between(i, d, table(k)))


def _columns(last: pp.Term) -> pp.Term:
    return pp.function_of(j, summed(f(k) * table(k, j), a, last))


@pp.rule.about(_rows, delay=1)
@pp.lemma(pp.for_all((a, b, i, d, f, table), _rows == sum_between(i, d, _columns(b))))
def sums_swapped(p: pp.Proof) -> None:
    p.intro()
    row, cell = _rows.args[2], pp.function_of(k, f(k) * table(k, j))
    scaled = pp.function_of(j, f(k) * table(k, j))

    def start(q: pp.Proof, last: pp.Term) -> None:
        nothing = pp.function_of(j, 0 * f(j))
        with q.show(pp.for_all(j, _columns(last)(j) == nothing(j))) as empty:
            empty.intro()
            empty.qed(empty_sum(a, last, cell))
        same = q.use(sum_congruent(i, d, _columns(last), nothing), empty)
        q.qed(same, sum_scaled(i, d, f, 0), empty_sum(a, last, row))

    def step(q: pp.Proof, before: pp.Fact) -> None:
        both = pp.function_of(j, _columns(k - 1)(j) + scaled(j))
        with q.show(pp.for_all(j, _columns(k)(j) == both(j))) as longer:
            longer.intro()
            longer.use(last_term(a, k, cell))
        same = q.use(sum_congruent(i, d, _columns(k), both), longer)
        parts = sum_of_sum(i, d, _columns(k - 1), scaled), sum_scaled(i, d, table(k), f(k))
        q.algebra(q.goal, before, same, *parts, q.use(last_term(a, k, row)))

    along(p, lambda n: sum_between(a, n, row) == sum_between(i, d, _columns(n)), start, step)


def _picks(is_picked: pp.Term) -> pp.Term:
    return pp.if_else(is_picked, pp.lift(1, pp.REAL), 0) * f(k)


@pp.rule.about(summed(_picks(k == j)), values={"g": pp.function_of(k, _picks(k == j))})
@pp.rule.about(summed(_picks(j == k)), values={"g": pp.function_of(k, _picks(j == k))})
@pp.lemma(
    pp.for_all(
        (a, b, j, f, g),
        pp.implies(
            each(g(k) == pp.if_else(k == j, f(k), 0)),
            summed(g(k)) == pp.if_else(pp.between(a, j, b), f(j), 0),
        ),
    )
)
def sum_of_one_term(p: pp.Proof) -> None:
    (single,) = p.intro()
    along(
        p,
        lambda n: summed(g(k), a, n) == pp.if_else(pp.between(a, j, n), f(j), 0),
        lambda q, n: q.qed(empty_sum(a, n, g)),
        lambda q, _: q.qed(last_term(a, k, g), single(k)),
    )
