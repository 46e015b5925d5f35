"""Selections: positions in increasing order, and the entries that they pick."""

from pacproof import (
    INT,
    Proof,
    exists,
    extensionality,
    for_all,
    iff,
    implies,
    lemma,
    length,
    nat,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    is_selection,
    pick,
    pick_entries,
    s,
    z,
)

n, i = nat("n"), variable("i", INT)
kept, rest = variables("kept rest", tuple_sort(INT))


@lemma(for_all(kept, iff(is_selection(kept, 0), length(kept) == 0)))
def selection_of_nothing(p: Proof) -> None:
    p.intro()
    p.have(implies(is_selection(kept, 0), length(kept) > 0, kept[0] < 0), is_selection)
    p.qed(is_selection)


@lemma(
    for_all(
        (n, kept),
        implies(
            is_selection(kept, n),
            is_selection(kept, n + 1) & is_selection(append(kept, n), n + 1),
        ),
    )
)
def selection_extended(p: Proof) -> None:
    p.intro()
    p.qed(is_selection, append_entries(kept, n))


@lemma(
    for_all(
        (n, kept),
        implies(
            is_selection(kept, n + 1),
            ~is_selection(kept, n),
            exists(
                rest,
                is_selection(rest, n)
                & (kept == append(rest, n))
                & (length(kept) == length(rest) + 1),
            ),
        ),
    )
)
def selection_of_the_last(p: Proof) -> None:
    p.intro()
    size = length(kept) - 1
    p.have((size >= 0) & (kept[size] == n), is_selection)
    start = tuple_of(size, i, kept[i])
    p.witness(start)
    selects, same, _ = p.split()
    selects.qed(is_selection)
    same.use(extensionality(kept, append(start, n)), append_entries(start, n))


@lemma(
    for_all(
        (s, z, kept),
        implies(
            is_selection(kept, length(s)),
            (pick(append(s, z), kept) == pick(s, kept))
            & (pick(append(s, z), append(kept, length(s))) == append(pick(s, kept), z)),
        ),
    )
)
def pick_from_appended(p: Proof) -> None:
    (selects,) = p.intro()
    known = selects.unfolded(is_selection).parts()[0], append_entries(s, z), pick_entries(s, kept)
    without_last, with_last = p.split()
    without_last.use(
        extensionality(*without_last.goal.args), known, pick_entries(append(s, z), kept)
    )
    with_last.use(
        extensionality(*with_last.goal.args),
        known,
        pick_entries(append(s, z), append(kept, length(s))),
        append_entries(kept, length(s)),
        append_entries(pick(s, kept), z),
    )
