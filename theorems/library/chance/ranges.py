"""The facts about sums and maxima over a range that the proofs about chance need."""

import pacproof as pp
from pacproof.theorems.library.chance.shorthand import (
    c,
    each,
    first,
    i,
    j,
    k,
    last,
    n,
    summed,
    whenever,
)
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import qed, use
from pacproof.theorems.library.families.extremes import larger, largest_up_to, max_between
from pacproof.theorems.library.series import empty_sum, last_term, sum_between, sum_nonnegative
from pacproof.theorems.library.sums import total, total_congruent

f, g, h = pp.variables("f g h", pp.function_sort(pp.INT, pp.REAL))
a, b = pp.variables("a b", pp.REAL)


@pp.lemma(pp.for_all((n, f), total(n, f) == sum_between(0, n - 1, f)))
def total_as_sum(p: pp.Proof) -> None:
    p.intro()
    p.unfold(sum_between)
    p.qed(total_congruent(n, f, pp.function_of(i, f(0 + i))))


@pp.lemma(
    whenever(
        (first, last, f, a, g, b, h),
        each(f(i) == a * g(i) + b * h(i)),
        summed(f(i)) == a * summed(g(i)) + b * summed(h(i)),
    )
)
def sum_of_combination(p: pp.Proof) -> None:
    (terms,) = p.intro()

    def claim(high: pp.Term) -> pp.Term:
        return summed(f(i), high) == a * summed(g(i), high) + b * summed(h(i), high)

    with over_members(p, claim) as (base, step):
        base.algebra(base.goal, *(use(base, empty_sum(first, k, u)) for u in (f, g, h)))
        grown = (use(step, last_term(first, k, u)) for u in (f, g, h))
        step.algebra(step.goal, claim(k - 1), use(step, terms(k)), *grown)


@pp.lemma(
    whenever((first, last, f, a, g), each(f(i) == a * g(i)), summed(f(i)) == a * summed(g(i)))
)
def sum_of_multiples(p: pp.Proof) -> None:
    p.intro()
    qed(p, use(p, sum_of_combination(first, last, f, a, g, 0, g)))


@pp.lemma(whenever((first, last, c), first - 1 <= last, summed(c) == (last - first + 1) * c))
def sum_of_constant(p: pp.Proof) -> None:
    p.intro()

    def claim(high: pp.Term) -> pp.Term:
        return pp.implies(first - 1 <= high, summed(c, high) == (high - first + 1) * c)

    constant = pp.function_of(i, c)
    with over_members(p, claim) as (base, step):
        base.algebra(base.goal, use(base, empty_sum(first, k, constant)), k <= first - 1)
        step.algebra(step.goal, claim(k - 1), first <= k, use(step, last_term(first, k, constant)))


@pp.lemma(
    whenever((first, last, f, j), each(f(i) >= 0), pp.between(first, j, last), f(j) <= summed(f(i)))
)
def term_within_sum(p: pp.Proof) -> None:
    signs, *_ = p.intro()
    with over_members(p, lambda k: pp.implies(j <= k, f(j) <= summed(f(i), k))) as (base, step):
        qed(base)
        qed(step, use(step, sum_nonnegative(first, k - 1, f)), last_term(first, k, f), signs(k))


@pp.lemma(
    whenever((first, last, f, j), each(f(i) >= 0), j <= last, summed(f(i), j) <= summed(f(i)))
)
def sums_grow(p: pp.Proof) -> None:
    signs, _ = p.intro()
    with over_members(p, lambda k: pp.implies(j <= k, summed(f(i), j) <= summed(f(i), k))) as cases:
        base, step = cases
        qed(base, empty_sum(first, j, f), empty_sum(first, k, f))
        qed(step, last_term(first, k, f), signs(k))


_largest = max_between(first, last, f)


@pp.lemma(
    whenever(
        (first, last, f),
        first <= last,
        each(f(i) <= _largest) & pp.exists(i, pp.between(first, i, last) & (f(i) == _largest)),
    )
)
def maximum_is_attained(p: pp.Proof) -> None:
    p.intro()
    shifted = pp.function_of(i, f(first + i))
    top = largest_up_to(n, shifted)
    attained = pp.exists(i, pp.between(first, i, first + n) & (f(i) == top))
    with p.show(pp.for_all(n, each(f(i) <= top, high=first + n) & attained)) as all_lengths:
        base, step = all_lengths.induction()
        base.have(largest_up_to(0, shifted) == f(first), largest_up_to)
        _, witness = base.split()
        witness.witness(first)
        _, earlier = step.intro()
        step.obtain("j", earlier)
        step.have(
            largest_up_to(n + 1, shifted) == pp.maximum(top, f(first + n + 1)),
            largest_up_to,
            larger,
        )
        _, witness = step.split()
        witness.witness(pp.if_else(top <= f(first + n + 1), first + n + 1, j))
    p.unfold(max_between)
    bounds, reached = p.use(all_lengths(last - first)).parts()
    for part, fact in zip(p.split(), (bounds, reached), strict=True):
        part.qed(fact, only=True)


@pp.lemma(
    whenever(
        (first, last, f, c),
        first <= last,
        pp.iff(_largest > c, pp.exists(i, pp.all_of(pp.between(first, i, last), f(i) > c))),
    )
)
def maximum_exceeds(p: pp.Proof) -> None:
    p.intro()
    p.qed(p.use(maximum_is_attained(first, last, f)), only=True)
