"""The chance that some member of a finite or countable class has a property is at most the sum."""

from fractions import Fraction
from functools import partial
from itertools import product

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, empirical, mean, prob, z
from pacproof.theorems.library.chance.events.limits import countable_union_bound
from pacproof.theorems.library.chance.ranges import total_as_sum
from pacproof.theorems.library.laws.discrete import (
    EVERY_SET,
    discrete_is_law,
    every_set_is_algebra,
    measure_of_discrete,
)
from pacproof.theorems.library.probability import (
    chance,
    prob_of_nothing,
    union_bound,
)
from pacproof.theorems.library.series import termwise_at_most
from pacproof.theorems.library.sums import sum_of, total_at_most
from pacproof.theorems.notes.paper import PAPER

n = pp.nat("n")
f, j = pp.variables("f j", pp.INT)
c, holds = pp.variable("c", pp.REAL), pp.variable("holds", pp.function_sort(pp.INT, pp.set_sort(Z)))


def _among_the_first(count: pp.Operand, outcome: pp.Term) -> pp.Term:
    return pp.exists(f, pp.below(f, count) & holds(f, outcome))


_union = pp.set_of(z, pp.exists(f, (f >= 0) & holds(f, z)))
_partial_sum = sum_of(n, f, prob(P, holds(f)))
_finite_case = chance(P, z, _among_the_first(n, z)) <= _partial_sum

claim = pp.Claim(
    "notes.union-bound",
    source=PAPER.at("Union bound"),
    kind="lemma",
    statement=pp.for_all(
        (P, holds),
        pp.all_of(
            pp.for_all(n, _finite_case),
            pp.for_all(c, pp.implies(pp.for_all(n, _partial_sum <= c), prob(P, _union) <= c)),
        ),
    ),
    remarks=(
        "The members of the class are numbered from 0, and holds(f) is the event that member f "
        "has the property. The first part is for a class of n members and the second for a "
        "countable one, whose infinite sum is at most c when every partial sum is.",
        "For every distribution, see classics.union-bound and classics.countable-union.",
    ),
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="Chernoff bound, the union bound",
            printed="The union bound is stated for a class F, with nothing said of its size.",
            repair="Ask that F be finite or countable, as it is wherever the bound is used. Under "
            "the uniform distribution on [0, 1], each point has probability 0 and their union 1.",
            repaired_by="notes.union-bound",
        )
    ],
)

_EVENTS = [set(), {0}, {1, 2}, {0, 1}]


def two_events_then_the_rest(one: set[int], other: set[int], member: int) -> set[int]:
    """The third member has the outcomes that are left, so the union is known for certain."""
    return {0: one, 1: other, 2: {0, 1, 2} - one - other}.get(member, set())


claim.over(
    carriers={Z: range(3)},
    P=[pp.Distribution({0: "1/2", 1: "1/3", 2: "1/6"}), pp.Distribution({0: "1/10", 2: "9/10"})],
    holds=pp.Described(
        "any two of ∅, {0}, {1, 2} and {0, 1}, then the remaining outcomes, then ∅",
        lambda: [partial(two_events_then_the_rest, a, b) for a, b in product(_EVENTS, _EVENTS)],
    ),
    n=range(4),
    c=[Fraction(9, 10), 1, Fraction(3, 2)],
)


@claim.proof
def from_finite_unions(p: pp.Proof) -> None:
    p.intro()
    finite, countable = p.split()
    finite.intro()
    finite.use(union_bound(n, P, pp.set_of(z, _among_the_first(n, z)), holds))

    (sums,) = countable.intro()
    countable.use(discrete_is_law(EVERY_SET, P), every_set_is_algebra)
    bound = countable_union_bound(EVERY_SET, mean(P), holds, 0, c)
    with countable.show(bound.statement.args[0].args[-1]) as each:
        each.intro(last="j")
        chances = pp.function_of(f, prob(P, holds(f)))
        each.use(termwise_at_most(0, j, each.goal.args[0].args[2], chances), measure_of_discrete(P))
        each.qed(sums(j + 1), total_as_sum(j + 1, chances))
    countable.use(bound, each)
    countable.qed(measure_of_discrete(P, _union))


@claim.example({Z: pp.INT})
def properties_that_never_hold(p: pp.Proof) -> None:
    anywhere, never = empirical(pp.tuple_of(1, j, 0)), pp.set_of(j, pp.FALSE)
    p.witness(anywhere, pp.function_of(f, never), 0)
    p.intro()
    p.use(prob_of_nothing(anywhere, never))
    p.use(total_at_most(n, pp.function_of(f, prob(anywhere, never)), 0))
