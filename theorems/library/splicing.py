"""Tuples: joining two, and leaving out one entry."""

from pacproof import (
    INT,
    Proof,
    below,
    define,
    exists,
    extensionality,
    for_all,
    if_else,
    implies,
    lemma,
    length,
    nat,
    tuple_of,
    tuple_sort,
    variable,
)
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

n, kept = nat("n"), variable("kept", tuple_sort(INT))

join = define(
    "join",
    (s, t),
    tuple_of(length(s) + length(t), i, if_else(i < length(s), s[i], t[i - length(s)])),
    words="the entries of s, then those of t",
    run=lambda s, t: (*s, *t),
)

without = define(
    "without",
    (s, j),
    tuple_of(length(s) - 1, i, s[if_else(i < j, i, i + 1)]),
    domain=below(j, length(s)),
    words="s with the entry at position j left out",
    run=lambda s, j: (*s[:j], *s[j + 1 :]),
)


@lemma(
    for_all(
        (s, t),
        (length(join(s, t)) == length(s) + length(t))
        & for_all(
            i,
            implies(
                below(i, length(s) + length(t)),
                join(s, t)[i] == if_else(i < length(s), s[i], t[i - length(s)]),
            ),
        ),
    )
)
def join_entries(p: Proof) -> None:
    p.intro()
    p.qed(join)


@lemma(for_all((s, t), implies(length(t) == 0, join(s, t) == s)))
def join_nothing(p: Proof) -> None:
    p.intro()
    p.qed(extensionality(join(s, t), s), join_entries(s, t))


@lemma(for_all((s, t, z), join(s, append(t, z)) == append(join(s, t), z)))
def join_appended(p: Proof) -> None:
    p.intro()
    p.qed(
        extensionality(*p.goal.args),
        join_entries(s, t),
        join_entries(s, append(t, z)),
        append_entries(t, z),
        append_entries(join(s, t), z),
    )


@lemma(
    for_all(
        (s, t),
        exists(
            positions,
            is_permutation(positions, length(join(s, t)))
            & (pick(join(s, t), positions) == join(t, s)),
        ),
    )
)
def join_reordered(p: Proof) -> None:
    p.intro()
    rotation = tuple_of(
        length(s) + length(t), i, if_else(i < length(t), i + length(s), i - length(t))
    )
    p.witness(rotation)
    permutes, swaps = p.split()
    permutes.qed(is_permutation, distinct, join_entries(s, t).parts()[0])
    swaps.qed(
        extensionality(*swaps.goal.args),
        pick_entries(join(s, t), rotation),
        join_entries(s, t),
        join_entries(t, s),
    )


@lemma(
    for_all(
        (s, j),
        implies(
            length(s) >= 1,
            (length(without(s, j)) == length(s) - 1)
            & for_all(
                i,
                implies(below(i, length(s) - 1), without(s, j)[i] == s[if_else(i < j, i, i + 1)]),
            ),
        ),
    )
)
def without_entries(p: Proof) -> None:
    p.intro()
    p.qed(without)


@lemma(
    for_all(
        (s, j, i),
        implies(below(j, length(s)), below(i, length(s)), i != j, occurs(s[i], without(s, j))),
    )
)
def others_remain(p: Proof) -> None:
    p.intro()
    size, entries = p.use(without_entries(s, j)).parts()
    p.qed(occurs, size, entries(if_else(i < j, i, i - 1)))


@lemma(for_all((s, z), without(append(s, z), length(s)) == s))
def without_last(p: Proof) -> None:
    p.intro()
    p.qed(
        extensionality(*p.goal.args),
        without_entries(append(s, z), length(s)),
        append_entries(s, z),
    )


@lemma(
    for_all(
        (n, j),
        implies(
            below(j, n),
            exists(
                positions,
                is_permutation(positions, n)
                & for_all(
                    s, implies(length(s) == n, pick(s, positions) == append(without(s, j), s[j]))
                ),
            ),
        ),
    )
)
def moved_to_the_end(p: Proof) -> None:
    p.intro()
    cycle = tuple_of(n, i, if_else(i < j, i, if_else(i < n - 1, i + 1, j)))
    p.witness(cycle)
    permutes, moves = p.split()
    permutes.qed(is_permutation, distinct)
    moves.intro()
    moves.qed(
        extensionality(*moves.goal.args),
        pick_entries(s, cycle),
        moves.use(without_entries(s, j)),
        append_entries(without(s, j), s[j]),
    )


@lemma(
    for_all(
        (s, j, positions),
        implies(
            length(s) >= 1,
            is_selection(positions, length(s) - 1),
            exists(
                kept,
                (length(kept) == length(positions))
                & is_selection(kept, length(s))
                & (pick(s, kept) == pick(without(s, j), positions)),
            ),
        ),
    )
)
def selection_of_the_rest(p: Proof) -> None:
    _, selects = p.intro()
    shifted = tuple_of(
        length(positions), i, if_else(positions[i] < j, positions[i], positions[i] + 1)
    )
    p.witness(shifted)
    size, increasing, same = p.split()
    size.qed()
    increasing.qed(is_selection)
    same.qed(
        extensionality(*same.goal.args),
        pick_entries(s, shifted),
        pick_entries(without(s, j), positions),
        same.use(without_entries(s, j)),
        selects.unfolded(is_selection).parts()[0],
    )
