"""The algorithm “growing gap”: stable and PAC, with neither a finite VC dimension nor a scheme.

It picks finitely many naturals, and each sampled constraint forbids one. Starting from the first
gap m in the sample, it takes 1 + ⌊√m⌋ gaps in increasing order.
"""

from collections.abc import Collection
from itertools import count as naturals
from itertools import islice
from math import isqrt

import pacproof as pp
from pacproof.theorems.library.counting import count, count_grows_slowly, count_step, count_zero
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.scenario.mex import mex, mex_is_first_gap

_DECISION = pp.set_sort(pp.NAT)
a, b = pp.variables("a b", pp.NAT)
s, t = pp.variables("s t", pp.tuple_sort(pp.NAT))
x, i = pp.variable("x", _DECISION), pp.variable("i", pp.INT)
A = pp.variable("A", pp.function_sort(s.sort, _DECISION))
satisfies = pp.variable("satisfies", pp.function_sort(_DECISION, pp.set_sort(pp.NAT)))


def decide(sample: Collection[int]) -> frozenset[int]:
    missing = (number for number in naturals() if number not in sample)
    least = next(missing)
    return frozenset([least, *islice(missing, isqrt(least))])


def is_satisfied(decision: Collection[int], constraint: int) -> bool:
    return constraint not in decision


def gaps(sample: pp.Term) -> pp.Term:
    return pp.set_of(i, ~occurs(pp.natural(i), sample))


rank = pp.define(
    "rank",
    (s, a),
    count(a, gaps(s)),
    words="how many naturals below a are not sampled",
    run=lambda s, a: len(set(range(a)).difference(s)),
)

growing_gap = pp.define(
    "growing_gap",
    (s,),
    pp.set_of(a, ~occurs(a, s) & (rank(s, a) <= sqrt(mex(s)))),
    words="the first 1 + ⌊√m⌋ naturals that are not sampled, where m is the least of them",
    run=decide,
    well_defined=pp.Proof.auto,
)

omits = pp.define(
    "omits",
    (x, a),
    ~x(a),
    words="the decision x, a set of naturals, satisfies the constraint a if a is not in it",
    run=lambda x, a: not x(a),
)


@pp.lemma(
    pp.for_all((s, a), pp.iff(omits(growing_gap(s), a), occurs(a, s) | (rank(s, a) > sqrt(mex(s)))))
)
def satisfied_constraints(p: pp.Proof) -> None:
    p.qed(omits, growing_gap)


@pp.lemma(pp.for_all((s, a, b), pp.implies(~occurs(a, s), a < b, rank(s, a) < rank(s, b))))
def rank_increases(p: pp.Proof) -> None:
    p.intro()
    p.qed(rank, count_step(a, gaps(s)), count_grows_slowly(b - a - 1, a + 1, gaps(s)))


@pp.lemma(pp.for_all((s, a), pp.implies(a >= mex(s), pp.between(0, rank(s, a), a - mex(s)))))
def rank_starts_at_the_gap(p: pp.Proof) -> None:
    p.intro()
    p.have(count(mex(s), gaps(s)) == 0, count_zero(mex(s), gaps(s)), mex_is_first_gap(s))
    p.qed(rank, count_grows_slowly(a - mex(s), mex(s), gaps(s)))
