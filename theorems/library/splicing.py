"""Tuples: joining two, and leaving out one entry."""

import pacproof as pp
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    distinct,
    i,
    is_permutation,
    is_selection,
    j,
    occurs,
    pick,
    pick_entries,
    positions,
    s,
    t,
    z,
)

n, kept = pp.nat("n"), pp.variable("kept", pp.tuple_sort(pp.INT))

join = pp.define(
    "join",
    (s, t),
    pp.tuple_of(
        pp.length(s) + pp.length(t), i, pp.if_else(i < pp.length(s), s[i], t[i - pp.length(s)])
    ),
    words="the entries of s, then those of t",
    run=lambda s, t: (*s, *t),
)

without = pp.define(
    "without",
    (s, j),
    pp.tuple_of(pp.length(s) - 1, i, s[pp.if_else(i < j, i, i + 1)]),
    domain=pp.below(j, pp.length(s)),
    words="s with the entry at position j left out",
    run=lambda s, j: (*s[:j], *s[j + 1 :]),
)


@pp.lemma(
    pp.for_all(
        (s, t),
        (pp.length(join(s, t)) == pp.length(s) + pp.length(t))
        & pp.for_all(
            i,
            pp.implies(
                pp.below(i, pp.length(s) + pp.length(t)),
                join(s, t)[i] == pp.if_else(i < pp.length(s), s[i], t[i - pp.length(s)]),
            ),
        ),
    )
)
def join_entries(p: pp.Proof) -> None:
    p.qed(join)


@pp.lemma(pp.for_all((s, t), pp.implies(pp.length(t) == 0, join(s, t) == s)))
def join_nothing(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.extensionality(join(s, t), s), join_entries(s, t))


@pp.lemma(pp.for_all((s, t, z), join(s, append(t, z)) == append(join(s, t), z)))
def join_appended(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.extensionality(*p.goal.args), join_entries, append_entries)


@pp.lemma(
    pp.for_all(
        (s, t),
        pp.exists(
            positions,
            is_permutation(positions, pp.length(join(s, t)))
            & (pick(join(s, t), positions) == join(t, s)),
        ),
    )
)
def join_reordered(p: pp.Proof) -> None:
    p.intro()
    rotation = pp.tuple_of(
        pp.length(s) + pp.length(t),
        i,
        pp.if_else(i < pp.length(t), i + pp.length(s), i - pp.length(t)),
    )
    p.witness(rotation)
    permutes, swaps = p.split()
    permutes.qed(is_permutation, distinct, join_entries(s, t).parts()[0])
    swaps.qed(pp.extensionality(*swaps.goal.args), pick_entries, join_entries)


@pp.lemma(
    pp.for_all(
        (s, j),
        pp.implies(
            pp.length(s) >= 1,
            (pp.length(without(s, j)) == pp.length(s) - 1)
            & pp.for_all(
                i,
                pp.implies(
                    pp.below(i, pp.length(s) - 1),
                    without(s, j)[i] == s[pp.if_else(i < j, i, i + 1)],
                ),
            ),
        ),
    )
)
def without_entries(p: pp.Proof) -> None:
    p.qed(without)


@pp.lemma(
    pp.for_all(
        (s, j, i),
        pp.implies(
            pp.below(j, pp.length(s)),
            pp.below(i, pp.length(s)),
            i != j,
            occurs(s[i], without(s, j)),
        ),
    )
)
def others_remain(p: pp.Proof) -> None:
    p.intro()
    size, entries = p.use(without_entries(s, j)).parts()
    p.qed(occurs, size, entries(pp.if_else(i < j, i, i - 1)))


@pp.lemma(pp.for_all((s, z), without(append(s, z), pp.length(s)) == s))
def without_last(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.extensionality(*p.goal.args), without_entries, append_entries)


@pp.lemma(
    pp.for_all(
        (n, j),
        pp.implies(
            pp.below(j, n),
            pp.exists(
                positions,
                is_permutation(positions, n)
                & pp.for_all(
                    s,
                    pp.implies(
                        pp.length(s) == n, pick(s, positions) == append(without(s, j), s[j])
                    ),
                ),
            ),
        ),
    )
)
def moved_to_the_end(p: pp.Proof) -> None:
    p.intro()
    cycle = pp.tuple_of(n, i, pp.if_else(i < j, i, pp.if_else(i < n - 1, i + 1, j)))
    p.witness(cycle)
    permutes, moves = p.split()
    permutes.qed(is_permutation, distinct)
    moves.intro()
    moves.qed(
        pp.extensionality(*moves.goal.args),
        pick_entries(s, cycle),
        moves.use(without_entries(s, j)),
        append_entries(without(s, j), s[j]),
    )


@pp.lemma(
    pp.for_all(
        (s, j, positions),
        pp.implies(
            pp.length(s) >= 1,
            is_selection(positions, pp.length(s) - 1),
            pp.exists(
                kept,
                (pp.length(kept) == pp.length(positions))
                & is_selection(kept, pp.length(s))
                & (pick(s, kept) == pick(without(s, j), positions)),
            ),
        ),
    )
)
def selection_of_the_rest(p: pp.Proof) -> None:
    _, selects = p.intro()
    shifted = pp.tuple_of(
        pp.length(positions), i, pp.if_else(positions[i] < j, positions[i], positions[i] + 1)
    )
    p.witness(shifted)
    _, increasing, same = p.split()
    increasing.qed(is_selection)
    same.qed(
        pp.extensionality(*same.goal.args),
        pick_entries,
        same.use(without_entries(s, j)),
        selects.unfolded(is_selection).parts()[0],
    )
