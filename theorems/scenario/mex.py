"""The algorithm “mex” of §3.5, which decides the least natural that is not sampled."""

from itertools import count

from pacproof import (
    INT,
    NAT,
    Proof,
    Term,
    choice,
    define,
    exists,
    for_all,
    function_of,
    iff,
    implies,
    lemma,
    length,
    nat,
    natural,
    set_of,
    some,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.checks.logic.coercion import lift
from pacproof.theorems.library.counting import distinct_entries_need_room
from pacproof.theorems.library.limits import finitely_many_are_bounded
from pacproof.theorems.library.tuples import distinct, occurs

s, t = variables("s t", tuple_sort(NAT))
a, m = variables("a m", NAT)
n, i = nat("n"), variable("i", INT)


def is_first_gap(m: Term, s: Term) -> Term:
    return ~occurs(m, s) & for_all(a, implies(a < m, occurs(a, s)))


def least_missing(s: tuple[int, ...]) -> int:
    return next(m for m in count() if m not in s)


mex = define(
    "mex",
    (s,),
    some(m, is_first_gap(m, s)),
    words="§3.5: the least natural that is not sampled",
    run=least_missing,
)


@lemma(for_all((n, s), for_all(a, implies(a < n, occurs(a, s))) | exists(m, is_first_gap(m, s))))
def full_or_gap(p: Proof) -> None:
    """Either every natural below n is sampled, or there is a first gap."""
    base, step = p.induction()
    base.intro()
    step.fix()
    smaller = step.assume()
    step.intro()
    gap = exists(m, is_first_gap(m, s))
    with step.show(implies(is_first_gap(natural(n), s), gap)) as found:
        found.assume()
        found.witness(natural(n))
    step.qed(smaller(s), found)


@lemma(for_all(s, is_first_gap(mex(s), s)))
def mex_is_first_gap(p: Proof) -> None:
    p.intro()
    above, _ = p.obtain(
        "above", finitely_many_are_bounded(length(s), function_of(i, lift(s[i], INT)))
    )
    bound = natural(above)
    p.have(~occurs(bound, s), occurs)
    some_gap = p.have(exists(m, is_first_gap(m, s)), full_or_gap(bound + 1, s))
    gap, _ = p.obtain("gap", some_gap)
    picked = p.use(choice(set_of(m, is_first_gap(m, s)))(gap))
    p.qed(picked, mex)


mex_is_first_gap.over(carriers={NAT: range(4)})


@lemma(for_all((s, m), implies(is_first_gap(m, s), mex(s) == m)))
def first_gap_is_mex(p: Proof) -> None:
    p.intro()
    missing, full = mex_is_first_gap(s).parts()
    p.qed(missing, full(m))


@lemma(for_all((s, t), implies(for_all(a, iff(occurs(a, s), occurs(a, t))), mex(s) == mex(t))))
def mex_of_same_members(p: Proof) -> None:
    p.intro()
    p.use(first_gap_is_mex(s, mex(t)), mex_is_first_gap(t))


@lemma(for_all(s, mex(s) <= length(s)))
def mex_at_most_length(p: Proof) -> None:
    p.intro()
    _, full = mex_is_first_gap(s).parts()
    p.use(distinct_entries_need_room(tuple_of(mex(s), i, natural(i)), s), full, distinct)
