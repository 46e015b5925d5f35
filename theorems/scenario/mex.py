"""The algorithm “mex” of §3.5, which decides the least natural that is not sampled."""

from itertools import count

import pacproof as pp
from pacproof.theorems.library.counting import distinct_entries_need_room
from pacproof.theorems.library.limits import finitely_many_are_bounded
from pacproof.theorems.library.tuples import distinct, occurs

s, t = pp.variables("s t", pp.tuple_sort(pp.NAT))
a, m = pp.variables("a m", pp.NAT)
n, i = pp.nat("n"), pp.variable("i", pp.INT)


def is_first_gap(m: pp.Term, s: pp.Term) -> pp.Term:
    return ~occurs(m, s) & pp.for_all(a, pp.implies(a < m, occurs(a, s)))


def least_missing(s: tuple[int, ...]) -> int:
    return next(m for m in count() if m not in s)


mex = pp.define(
    "mex",
    (s,),
    pp.some(m, is_first_gap(m, s)),
    words="§3.5: the least natural that is not sampled",
    run=least_missing,
)


@pp.lemma(
    pp.for_all(
        (n, s), pp.for_all(a, pp.implies(a < n, occurs(a, s))) | pp.exists(m, is_first_gap(m, s))
    )
)
def full_or_gap(p: pp.Proof) -> None:
    """Either every natural below n is sampled, or there is a first gap."""
    base, step = p.induction()
    base.intro()
    step.intro()
    gap = pp.exists(m, is_first_gap(m, s))
    with step.show(pp.implies(is_first_gap(pp.natural(n), s), gap)) as found:
        found.assume()
        found.witness(pp.natural(n))


@pp.lemma(pp.for_all(s, is_first_gap(mex(s), s)))
def mex_is_first_gap(p: pp.Proof) -> None:
    p.intro()
    above, _ = p.obtain(
        "above", finitely_many_are_bounded(pp.length(s), pp.function_of(i, pp.lift(s[i], pp.INT)))
    )
    bound = pp.natural(above)
    some_gap = p.have(pp.exists(m, is_first_gap(m, s)), full_or_gap(bound + 1, s), occurs)
    gap, _ = p.obtain("gap", some_gap)
    p.qed(pp.choice(pp.set_of(m, is_first_gap(m, s)))(gap), mex)


mex_is_first_gap.over(carriers={pp.NAT: range(4)})


@pp.lemma(pp.for_all((s, m), pp.implies(is_first_gap(m, s), mex(s) == m)))
def first_gap_is_mex(p: pp.Proof) -> None:
    p.qed(mex_is_first_gap)


@pp.lemma(
    pp.for_all(
        (s, t), pp.implies(pp.for_all(a, pp.iff(occurs(a, s), occurs(a, t))), mex(s) == mex(t))
    )
)
def mex_of_same_members(p: pp.Proof) -> None:
    p.qed(first_gap_is_mex, mex_is_first_gap)


@pp.lemma(pp.for_all(s, mex(s) <= pp.length(s)))
def mex_at_most_length(p: pp.Proof) -> None:
    p.intro()
    _, full = mex_is_first_gap(s).parts()
    p.use(distinct_entries_need_room(pp.tuple_of(mex(s), i, pp.natural(i)), s), full, distinct)
