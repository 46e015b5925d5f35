"""Unions of any number of events. A discrete distribution only ever needs finitely many."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, prob, s, z
from pacproof.theorems.library.probability import prob_from_finite_parts, prob_monotone, union_bound
from pacproof.theorems.library.sums import sum_of, total_monotone
from pacproof.theorems.library.tuples import append, append_entries, distinct, occurs

T = pp.sort_variable("T")
members, k, t = (
    pp.variable("members", pp.set_sort(T)),
    pp.variable("k", T),
    pp.variable("t", pp.tuple_sort(T)),
)
events = pp.variable("events", pp.function_sort(T, pp.set_sort(Z)))
weight, level = pp.variables("weight level", pp.function_sort(T, pp.REAL))
value = pp.variable("value", pp.function_sort(Z, pp.REAL))
n, c = pp.nat("n"), pp.variable("c", pp.REAL)
i, j = pp.variables("i j", pp.INT)

_union = pp.set_of(z, pp.exists(k, members(k) & events(k, z)))


def _is_finite_part(part: pp.Term) -> pp.Term:
    return distinct(part) & pp.for_all(
        i, pp.implies(pp.below(i, pp.length(part)), members(part[i]))
    )


def _covered_by(part: pp.Term, point: pp.Term) -> pp.Term:
    return pp.exists(i, pp.below(i, pp.length(part)) & events(part[i], point))


def _covers(part: pp.Term, count: pp.Operand) -> pp.Term:
    return pp.for_all(j, pp.implies(pp.below(j, count), _union(s[j]), _covered_by(part, s[j])))


@pp.lemma(pp.for_all((n, members, events, s), pp.exists(t, _is_finite_part(t) & _covers(t, n))))
def finitely_many_events_cover(p: pp.Proof) -> None:
    """Finitely many points of a union lie in finitely many of its events."""
    base, step = p.induction()
    base.intro()
    base.witness(pp.tuple_of(0, i, pp.some(k, pp.TRUE)))
    base.qed(distinct)

    (fewer,) = step.intro()
    step.obtain("t", fewer(members, events, s))
    is_new = _union(s[n]) & ~_covered_by(t, s[n])
    same = step.have(pp.implies(~is_new, step.goal))
    with step.show(pp.implies(is_new, step.goal)) as longer:
        longer.obtain("k", longer.intro()[0])
        longer.witness(append(t, k))
        longer.qed(distinct, append_entries(t, k))
    step.qed(same, longer, only=True)


@pp.lemma(
    pp.for_all(
        (P, members, events, weight, c),
        pp.implies(
            pp.for_all(k, pp.implies(members(k), prob(P, events(k)) <= weight(k))),
            pp.for_all(
                t, pp.implies(_is_finite_part(t), sum_of(pp.length(t), i, weight(t[i])) <= c)
            ),
            prob(P, _union) <= c,
        ),
    )
)
def weighted_union_bound(p: pp.Proof) -> None:
    """The union bound for any family, where each finite part of the weights sums to at most c."""
    _, summable = p.intro()
    listed = pp.set_of(z, _union(z) & occurs(z, s))
    with p.show(pp.for_all(s, prob(P, listed) <= c)) as finite:
        finite.intro()
        finite.obtain("t", finitely_many_events_cover(pp.length(s), members, events, s))
        finite.use(union_bound(pp.length(t), P, listed, pp.function_of(i, events(t[i]))), occurs)
        finite.qed(total_monotone, summable)
    p.use(prob_from_finite_parts(P, _union, c), finite)


_above = pp.set_of(z, value(z) > level(k))
_above_some = pp.set_of(z, pp.exists(k, members(k) & _above(z)))


def _is_lowest(count: pp.Operand) -> pp.Term:
    return members(k) & pp.for_all(
        j, pp.implies(pp.below(j, count), _above_some(s[j]), _above(s[j]))
    )


@pp.lemma(
    pp.for_all(
        (n, members, level, value, s),
        pp.implies(pp.exists(k, members(k)), pp.exists(k, _is_lowest(n))),
    )
)
def one_level_serves_finitely_many(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    fewer, *_ = step.intro()
    old, _ = step.obtain("old", fewer(members, level, value, s))
    is_missed = _above_some(s[n]) & (value(s[n]) <= level(old))
    with step.show(pp.implies(~is_missed, step.goal)) as same:
        same.intro()
        same.witness(old)
    with step.show(pp.implies(is_missed, step.goal)) as lower:
        lower.witness(lower.obtain("new", lower.intro()[0])[0])
    step.qed(same, lower, only=True)


@pp.lemma(
    pp.for_all(
        (P, members, level, value, c),
        pp.implies(
            pp.exists(k, members(k)),
            pp.for_all(k, pp.implies(members(k), prob(P, _above) <= c)),
            prob(P, _above_some) <= c,
        ),
    )
)
def prob_above_some_level(p: pp.Proof) -> None:
    """The events are nested, so their union costs nothing."""
    _, each = p.intro()
    listed = pp.set_of(z, _above_some(z) & occurs(z, s))
    with p.show(pp.for_all(s, prob(P, listed) <= c)) as finite:
        finite.intro()
        finite.obtain("k", one_level_serves_finitely_many(pp.length(s), members, level, value, s))
        finite.qed(prob_monotone, occurs, each)
    p.use(prob_from_finite_parts(P, _above_some, c), finite)
