"""Σ exp(−c) ≤ 1 leaves only finitely many members below any cost."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.exponential import exp_monotone, exp_positive
from pacproof.theorems.library.rounding import floor_bounds
from pacproof.theorems.library.sums import total_at_least
from pacproof.theorems.library.tuples import append, append_entries, distinct
from pacproof.theorems.notes.definitions import T, i, meets_kraft, n

F, t = pp.variable("F", pp.set_sort(T)), pp.variable("t", pp.tuple_sort(T))
f, g = pp.variables("f g", T)
c, level = pp.variables("c level", pp.function_sort(T, pp.REAL))
most = pp.variable("most", pp.REAL)

_is_listed = pp.exists(i, pp.below(i, pp.length(t)) & (t[i] == f))


def _is_part(members: pp.Term) -> pp.Term:
    return distinct(t) & pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), members(t[i])))


def _lists(members: pp.Term) -> pp.Term:
    return pp.for_all(f, pp.implies(members(f), _is_listed))


@pp.lemma(pp.for_all((n, F), pp.exists(t, _is_part(F) & ((pp.length(t) == n) | _lists(F)))))
def list_all_or_many(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(pp.tuple_of(0, i, pp.some(f, pp.TRUE)))
    base.qed(distinct)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.obtain("t", fewer(F))
    with step.show(pp.implies(_lists(F), step.goal)) as same:
        same.intro()
        same.witness(t)
    with step.show(pp.implies(pp.exists(f, F(f) & ~_is_listed), step.goal)) as longer:
        longer.obtain("f", longer.assume())
        longer.witness(append(t, f))
        *part, size = longer.split()
        for each in part:
            each.qed(distinct, append_entries(t, f))
        size.suffices(pp.length(append(t, f)) == n + 1)
        size.qed(append_entries(t, f))
    step.qed(same, longer, only=True)


_cheap = pp.set_of(f, F(f) & (c(f) <= most))


@pp.lemma(
    pp.for_all(
        (F, c, most), pp.implies(meets_kraft(F, c), pp.exists(t, _is_part(F) & _lists(_cheap)))
    )
)
def finitely_many_are_cheap(p: pp.Proof) -> None:
    (kraft,) = p.intro()
    weight = exp(-most)
    many = pp.floor(1 / weight) + 1
    too_many = p.algebra(
        (many >= 0) & (many * weight > 1), floor_bounds(1 / weight), exp_positive(-most)
    )
    _, listed = p.obtain("t", list_all_or_many(many, _cheap))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), exp(-c(t[i])) >= weight))) as q:
        q.intro()
        q.qed(listed, exp_monotone(-most, -c(t[i])))
    low = p.use(total_at_least(pp.length(t), pp.function_of(i, exp(-c(t[i]))), weight), q)
    high = p.use(kraft.unfolded(meets_kraft)(t), listed)
    p.algebra(pp.length(t) != many, low, high, too_many)
    p.witness(t)
    p.qed(listed)


def _is_lowest(count: pp.Operand) -> pp.Term:
    return F(g) & pp.for_all(i, pp.implies(pp.below(i, count), F(t[i]), level(g) <= level(t[i])))


@pp.lemma(pp.for_all((n, F, level, t, f), pp.implies(F(f), pp.exists(g, _is_lowest(n)))))
def one_is_lowest(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(f)
    step.fix()
    fewer = step.assume()
    step.intro()
    _, lowest = step.obtain("g", fewer(F, level, t, f))
    step.witness(pp.if_else(F(t[n]) & (level(t[n]) < level(g)), t[n], g))
    step.qed(lowest)
