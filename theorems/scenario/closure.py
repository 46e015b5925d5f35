"""Consistent, stable, monotone algorithms.

Their decision on a nonempty sample satisfies all of it, satisfies more as it grows, and is not
changed by what it already satisfies. So the entries that the decision on the other entries
violates form a shattered set.
"""

import pacproof as pp
from pacproof.theorems.library.splicing import (
    join,
    join_appended,
    join_entries,
    join_nothing,
    join_reordered,
    others_remain,
    without,
    without_entries,
)
from pacproof.theorems.library.tuples import (
    append_entries,
    distinct,
    entry_occurs,
    is_selection,
    nonempty_is_appended,
    occurs,
    pick,
    pick_entries,
)
from pacproof.theorems.scenario.definitions import (
    A,
    consistent,
    d,
    dvc_at_most,
    i,
    kept,
    monotone,
    s,
    satisfies,
    shatters,
    stable,
    w,
    z,
)
from pacproof.theorems.scenario.small_algorithms import always, constant

n, j, t = pp.nat("n"), pp.variable("j", pp.INT), pp.variable("t", s.sort)

_CLOSURE = consistent(A, satisfies), stable(A, satisfies), monotone(A, satisfies)
HYPOTHESES = *_CLOSURE, dvc_at_most(A, satisfies, d)


covers = pp.define(
    "covers",
    (A, satisfies, s, t),
    pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), satisfies(A(s), t[i]))),
    words="the decision on s satisfies every entry of t",
)

essential = pp.define(
    "essential",
    (A, satisfies, s, j),
    ~satisfies(A(without(s, j)), s[j]),
    words="the decision on the other entries of s violates the one at position j",
)


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, z), pp.implies(consistent(A, satisfies), occurs(z, s), satisfies(A(s), z))
    )
)
def sampled_is_satisfied(p: pp.Proof) -> None:
    p.qed(occurs, consistent)


@pp.lemma(
    pp.for_all(
        (n, A, satisfies, s, t),
        pp.implies(
            stable(A, satisfies),
            pp.length(t) == n,
            pp.length(s) >= 1,
            covers(A, satisfies, s, t),
            A(join(s, t)) == A(s),
        ),
    )
)
def satisfied_entries_change_nothing(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(join_nothing)

    shorter, is_stable, *_ = step.intro()
    start, appended = step.obtain("u", nonempty_is_appended(t))
    last, _ = step.obtain("z", appended)
    step.have(
        (pp.length(start) == n) & covers(A, satisfies, s, start) & satisfies(A(s), last),
        covers,
        append_entries(start, last),
    )
    step.qed(join_appended, join_entries, stable, shorter, is_stable)


@pp.lemma(
    pp.for_all(
        (n, A, satisfies, s, t, w),
        pp.implies(
            monotone(A, satisfies),
            pp.length(t) == n,
            satisfies(A(s), w),
            satisfies(A(join(s, t)), w),
        ),
    )
)
def more_entries_satisfy_more(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(join_nothing)

    step.qed(nonempty_is_appended, join_appended, append_entries, monotone)


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, t, w),
        pp.implies(
            stable(A, satisfies),
            monotone(A, satisfies),
            pp.length(s) >= 1,
            covers(A, satisfies, s, t),
            satisfies(A(t), w),
            satisfies(A(s), w),
        ),
    )
)
def closed(p: pp.Proof) -> None:
    """A decision that satisfies a sample satisfies all that the sample's own decision does."""
    p.qed(join_reordered, more_entries_satisfy_more, satisfied_entries_change_nothing, stable)


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, t, j),
        pp.implies(
            *_CLOSURE,
            pp.length(s) >= 2,
            pp.below(j, pp.length(s)),
            essential(A, satisfies, s, j),
            pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), occurs(t[i], s))),
            satisfies(A(t), s[j]),
            occurs(s[j], t),
        ),
    )
)
def essential_only_if_sampled(p: pp.Proof) -> None:
    """On a sample from s, an essential entry is satisfied only if it is sampled."""
    p.intro()
    p.contradiction()
    others = without(s, j)
    with p.show(covers(A, satisfies, others, t), note="t has only the other entries") as q:
        q.qed(entry_occurs, others_remain, sampled_is_satisfied, covers, occurs)
    p.qed(without_entries, closed, essential)


@pp.lemma(
    pp.for_all(
        (A, satisfies, d, s, kept),
        pp.implies(
            *HYPOTHESES,
            pp.length(s) >= 2,
            is_selection(kept, pp.length(s)),
            pp.for_all(
                i, pp.implies(pp.below(i, pp.length(kept)), essential(A, satisfies, s, kept[i]))
            ),
            pp.length(kept) <= d,
        ),
    )
)
def few_are_essential(p: pp.Proof) -> None:
    """The essential entries form a shattered set, so there are at most d of them."""
    *_, dimension, _, selects, are_essential = p.intro()
    in_range, increasing = selects.unfolded(is_selection).parts()
    chosen = pick(s, kept)
    size, entry = pick_entries(s, kept).parts()

    with p.show(distinct(chosen), note="a repeated entry is satisfied without one copy") as q:
        q.unfold(distinct)
        q.intro()
        q.qed(
            [size, entry(i), entry(j), in_range(i), in_range(j), increasing(i, j)],
            are_essential(j).unfolded(essential),
            others_remain,
            sampled_is_satisfied,
        )

    with p.show(shatters(A, satisfies, chosen)) as q:
        q.unfold(shatters)
        _, is_chosen = q.intro(s="t")
        with q.show(
            pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), occurs(t[i], s)))
        ) as from_s:
            from_s.qed(entry_occurs, occurs, size, entry, in_range)
        at, _ = q.obtain("k", is_chosen.unfolded(occurs))
        q.qed(
            [size, entry(at), in_range(at), are_essential(at), from_s],
            essential_only_if_sampled(A, satisfies, s, t, kept[at]),
            sampled_is_satisfied(A, satisfies, t, z),
        )
    p.qed(dimension.unfolded(dvc_at_most)(chosen), size)


@pp.lemma(
    consistent(constant, always)
    & stable(constant, always)
    & monotone(constant, always)
    & dvc_at_most(constant, always, 0)
)
def constant_is_monotone(p: pp.Proof) -> None:
    """The hypotheses can hold: one decision may satisfy everything."""
    *plain, dimension = p.split()
    for part in plain:
        part.unfold(consistent, stable, monotone)
    dimension.unfold(dvc_at_most)
    sample = dimension.fix()
    _, shattered = dimension.intro()
    dimension.qed(shattered.unfolded(shatters)(pp.tuple_of(0, i, pp.TRUE), sample[0]), occurs)
