"""The range of “growing gap” shatters {k² + 1, …, k² + k}, which no scheme can keep up with."""

from collections.abc import Callable
from itertools import combinations

import pacproof as pp
from pacproof.theorems.library.counting import all_different
from pacproof.theorems.library.powers import power, power_monotone, power_of_product, power_of_sum
from pacproof.theorems.library.powers_of_two import (
    exponential_outgrows,
    many_subsets,
    two_to,
    two_to_value,
)
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.tuples import distinct, drawn_from, entry_occurs, occurs
from pacproof.theorems.scenario.capacity import scheme_capacity
from pacproof.theorems.scenario.definitions import (
    I,
    admits_scheme,
    d,
    finite_vc,
    has_scheme,
    range_shatters,
    vc_at_most,
)
from pacproof.theorems.scenario.growing_gap import (
    a,
    decide,
    growing_gap,
    i,
    omits,
    rank_starts_at_the_gap,
    satisfied_constraints,
    x,
)
from pacproof.theorems.scenario.mex import first_gap_is_mex

m, k = pp.nats("m k")
j, T = pp.variable("j", pp.INT), pp.variable("T", pp.set_sort(pp.INT))
y = pp.variable("y", x.sort)


def _choosing(m: int, k: int, T: Callable[[int], bool]) -> tuple[int, ...]:
    return (*range(m), 0, *(m + 1 + place if T(place) else 0 for place in range(k)))


choosing = pp.define(
    "choosing",
    (m, k, T),
    pp.tuple_of(m + 1 + k, i, pp.natural(pp.if_else((i < m) | ((i > m) & T(i - m - 1)), i, 0))),
    domain=(m >= 0) & (k >= 0),
    words="the naturals below m, and m + 1 + i for each i < k in T, padded with zeros",
    run=_choosing,
)


def block_decisions(k: int) -> set[frozenset[int]]:
    """The decisions on the naturals below k² together with each part of k² + 1, …, k² + k."""
    parts = (part for size in range(k + 1) for part in combinations(range(k), size))
    return {decide(set(_choosing(k * k, k, part.__contains__))) for part in parts}


def shatters_a_block(k: int) -> bool:
    block = range(k * k + 1, k * k + k + 1)
    return len({decision.intersection(block) for decision in block_decisions(k)}) == 1 << k


@pp.lemma(
    pp.for_all(
        (m, k, T),
        (pp.length(choosing(m, k, T)) == m + 1 + k)
        & pp.for_all(i, pp.implies(pp.below(i, m + 1 + k), choosing(m, k, T)[i] <= m + k)),
    )
)
def choosing_is_small(p: pp.Proof) -> None:
    p.qed(choosing)


@pp.lemma(
    pp.for_all(
        (m, k, T, j),
        pp.implies(
            pp.between(1, k, sqrt(m)),
            pp.below(j, k),
            pp.iff(omits(growing_gap(choosing(m, k, T)), pp.natural(m + 1 + j)), T(j)),
        ),
    )
)
def every_pattern_occurs(p: pp.Proof) -> None:
    """The first gap is m, so the decision holds whatever is not sampled up to m + √m."""
    p.intro()
    sample = choosing(m, k, T)
    p.algebra(m > 0, p.use(sqrt_squared(m)), sqrt(m) >= 1)
    chosen = (a < m) | (pp.between(m, a, m + k, "(]") & T(a - m - 1))
    with p.show(pp.for_all(a, pp.iff(occurs(a, sample), chosen))) as entries:
        entries.intro()
        forward, back = entries.split()
        forward.qed(occurs, choosing)
        back.qed(entry_occurs(sample, a), choosing)
    p.use(first_gap_is_mex(sample, pp.natural(m)), entries)
    p.qed(satisfied_constraints, rank_starts_at_the_gap, entries)


@pp.lemma(pp.for_all(k, pp.exists(m, (m == k * k) & (sqrt(m) >= k))))
def square_has_room(p: pp.Proof) -> None:
    p.intro()
    p.witness(k * k)
    p.algebra(sqrt(k * k) >= k, p.use(sqrt_squared(k * k)))


@pp.lemma(~finite_vc(growing_gap, omits))
def infinite_vc(p: pp.Proof) -> None:
    _, bound = p.obtain("d", p.assume().unfolded(finite_vc))
    size = d + 1
    p.obtain("m", square_has_room(size))
    block = pp.tuple_of(size, i, pp.natural(m + 1 + i))
    with p.show(range_shatters(growing_gap, omits, block)) as shattered:
        shattered.unfold(range_shatters)
        part = shattered.fix("part")
        places = pp.set_of(i, part(pp.natural(m + 1 + i)))
        shattered.witness(choosing(m, size, places))
        shattered.intro()
        shattered.qed(every_pattern_occurs(m, size, places, i))
    p.qed(distinct, vc_at_most, bound)


@pp.lemma(
    pp.for_all(
        (d, I, m, k),
        pp.implies(
            has_scheme(growing_gap, omits, d, I),
            pp.between(1, k, sqrt(m)),
            k >= d,
            two_to(k) <= power(m + 1 + k, d) * I,
        ),
    )
)
def a_scheme_must_keep_up(p: pp.Proof) -> None:
    """The constraints up to m + k give 2^k classifiers, and a scheme rebuilds them all."""
    p.intro()
    subset, differ = p.obtain("subset", many_subsets(k))
    samples = pp.function_of(j, choosing(m, k, subset(j)))
    constraints = pp.tuple_of(m + 1 + k, i, pp.natural(i))
    fitting = p.have(
        pp.for_all(j, (pp.length(samples(j)) >= d) & drawn_from(samples(j), constraints)),
        choosing_is_small,
        entry_occurs,
    )
    classifiers = pp.function_of(j, omits(growing_gap(samples(j))))
    with p.show(all_different(two_to(k), classifiers)) as different:
        different.intro()
        place, _ = different.obtain("place", differ(i, j))
        point = pp.natural(m + 1 + place)
        different.have(classifiers(i, point) != classifiers(j, point), every_pattern_occurs)
        told_apart = different.have(
            pp.for_all((x, y, a), pp.implies(x(a) != y(a), x != y)), only=True
        )
        different.use(told_apart(classifiers(i), classifiers(j), point))
    capacity = scheme_capacity(growing_gap, omits, d, I, constraints, two_to(k), samples)
    within = p.use(capacity, fitting, different, two_to_value(k))
    p.algebra(p.goal, within, power(pp.length(constraints), d) == power(m + 1 + k, d))


@pp.lemma(~admits_scheme(growing_gap, omits))
def no_scheme(p: pp.Proof) -> None:
    _, sizes = p.obtain("d", p.assume().unfolded(admits_scheme))
    p.obtain("I", sizes)
    _, outgrown = p.obtain("k", exponential_outgrows(d + d, I, d + 1))
    p.obtain("m", square_has_room(k))
    needed = p.use(a_scheme_must_keep_up(d, I, m, k))
    polynomial = [
        p.use(power_monotone(d, m + 1 + k, (k + 1) * (k + 1))),
        p.use(power_of_product(d, k + 1, k + 1)),
        p.use(power_of_sum(d, d, k + 1)),
    ]
    p.algebra(p.goal, needed, outgrown, *polynomial, p.use(two_to_value(k)), I >= 0)
