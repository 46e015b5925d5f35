"""Unions of any number of events. A discrete distribution only ever needs finitely many."""

from pacproof import (
    INT,
    REAL,
    TRUE,
    Operand,
    Proof,
    Term,
    below,
    exists,
    for_all,
    function_of,
    function_sort,
    implies,
    lemma,
    length,
    nat,
    set_of,
    set_sort,
    some,
    sort_variable,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.foundations.probability import P, Z, prob, s, z
from pacproof.theorems.library.probability import prob_from_finite_parts, prob_monotone, union_bound
from pacproof.theorems.library.sums import sum_of, total_monotone
from pacproof.theorems.library.tuples import append, append_entries, distinct, occurs

T = sort_variable("T")
members, k, t = variable("members", set_sort(T)), variable("k", T), variable("t", tuple_sort(T))
events = variable("events", function_sort(T, set_sort(Z)))
weight, level = variables("weight level", function_sort(T, REAL))
value = variable("value", function_sort(Z, REAL))
n, c = nat("n"), variable("c", REAL)
i, j = variables("i j", INT)

_union = set_of(z, exists(k, members(k) & events(k, z)))


def _is_finite_part(part: Term) -> Term:
    return distinct(part) & for_all(i, implies(below(i, length(part)), members(part[i])))


def _covered_by(part: Term, point: Term) -> Term:
    return exists(i, below(i, length(part)) & events(part[i], point))


def _covers(part: Term, count: Operand) -> Term:
    return for_all(j, implies(below(j, count), _union(s[j]), _covered_by(part, s[j])))


@lemma(for_all((n, members, events, s), exists(t, _is_finite_part(t) & _covers(t, n))))
def finitely_many_events_cover(p: Proof) -> None:
    """Finitely many points of a union lie in finitely many of its events."""
    base, step = p.induction()
    base.intro()
    base.witness(tuple_of(0, i, some(k, TRUE)))
    base.qed(distinct)

    step.fix()
    fewer = step.assume()
    step.intro()
    step.obtain("t", fewer(members, events, s))
    is_new = _union(s[n]) & ~_covered_by(t, s[n])
    with step.show(implies(~is_new, step.goal)) as same:
        same.intro()
        same.witness(t)
    with step.show(implies(is_new, step.goal)) as longer:
        longer.obtain("k", longer.intro()[0])
        longer.witness(append(t, k))
        unrepeated, inside, covers = longer.split()
        unrepeated.qed(distinct, append_entries(t, k))
        inside.qed(append_entries(t, k))
        covers.intro()
        covers.qed(append_entries(t, k))
    step.qed(same, longer, only=True)


@lemma(
    for_all(
        (P, members, events, weight, c),
        implies(
            for_all(k, implies(members(k), prob(P, events(k)) <= weight(k))),
            for_all(t, implies(_is_finite_part(t), sum_of(length(t), i, weight(t[i])) <= c)),
            prob(P, _union) <= c,
        ),
    )
)
def weighted_union_bound(p: Proof) -> None:
    """The union bound for any family, where each finite part of the weights sums to at most c."""
    _, summable = p.intro()
    listed = set_of(z, _union(z) & occurs(z, s))
    with p.show(for_all(s, prob(P, listed) <= c)) as finite:
        finite.intro()
        finite.obtain("t", finitely_many_events_cover(length(s), members, events, s))
        finite.use(union_bound(length(t), P, listed, function_of(i, events(t[i]))), occurs)
        chances, weights = function_of(i, prob(P, events(t[i]))), function_of(i, weight(t[i]))
        finite.use(total_monotone(length(t), chances, weights))
        finite.use(summable(t))
    p.use(prob_from_finite_parts(P, _union, c), finite)


_above = set_of(z, value(z) > level(k))
_above_some = set_of(z, exists(k, members(k) & _above(z)))


def _is_lowest(count: Operand) -> Term:
    return members(k) & for_all(j, implies(below(j, count), _above_some(s[j]), _above(s[j])))


@lemma(
    for_all((n, members, level, value, s), implies(exists(k, members(k)), exists(k, _is_lowest(n))))
)
def one_level_serves_finitely_many(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    step.fix()
    fewer = step.assume()
    step.intro()
    old, _ = step.obtain("old", fewer(members, level, value, s))
    is_missed = _above_some(s[n]) & (value(s[n]) <= level(old))
    with step.show(implies(~is_missed, step.goal)) as same:
        same.intro()
        same.witness(old)
    with step.show(implies(is_missed, step.goal)) as lower:
        lower.witness(lower.obtain("new", lower.intro()[0])[0])
    step.qed(same, lower, only=True)


@lemma(
    for_all(
        (P, members, level, value, c),
        implies(
            exists(k, members(k)),
            for_all(k, implies(members(k), prob(P, _above) <= c)),
            prob(P, _above_some) <= c,
        ),
    )
)
def prob_above_some_level(p: Proof) -> None:
    """The events are nested, so their union costs nothing."""
    _, each = p.intro()
    listed = set_of(z, _above_some(z) & occurs(z, s))
    with p.show(for_all(s, prob(P, listed) <= c)) as finite:
        finite.intro()
        finite.obtain("k", one_level_serves_finitely_many(length(s), members, level, value, s))
        finite.use(prob_monotone(P, listed, _above), occurs)
        finite.use(each(k))
    p.use(prob_from_finite_parts(P, _above_some, c), finite)
