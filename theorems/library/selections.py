"""Selections: positions in increasing order, and the entries that they pick."""

import pacproof as pp
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    is_selection,
    pick,
    pick_entries,
    s,
    z,
)

n, i = pp.nat("n"), pp.variable("i", pp.INT)
kept, rest = pp.variables("kept rest", pp.tuple_sort(pp.INT))


@pp.lemma(pp.for_all(kept, pp.iff(is_selection(kept, 0), pp.length(kept) == 0)))
def selection_of_nothing(p: pp.Proof) -> None:
    p.qed(is_selection)


@pp.lemma(
    pp.for_all(
        (n, kept),
        pp.implies(
            is_selection(kept, n),
            is_selection(kept, n + 1) & is_selection(append(kept, n), n + 1),
        ),
    )
)
def selection_extended(p: pp.Proof) -> None:
    p.qed(append_entries, is_selection)


@pp.lemma(
    pp.for_all(
        (n, kept),
        pp.implies(
            is_selection(kept, n + 1),
            ~is_selection(kept, n),
            pp.exists(
                rest,
                is_selection(rest, n)
                & (kept == append(rest, n))
                & (pp.length(kept) == pp.length(rest) + 1),
            ),
        ),
    )
)
def selection_of_the_last(p: pp.Proof) -> None:
    p.intro()
    size = pp.length(kept) - 1
    p.have((size >= 0) & (kept[size] == n), is_selection)
    start = pp.tuple_of(size, i, kept[i])
    p.witness(start)
    selects, same, _ = p.split()
    selects.qed(is_selection)
    same.use(pp.extensionality(kept, append(start, n)), append_entries(start, n))


@pp.lemma(
    pp.for_all(
        (s, z, kept),
        pp.implies(
            is_selection(kept, pp.length(s)),
            (pick(append(s, z), kept) == pick(s, kept))
            & (pick(append(s, z), append(kept, pp.length(s))) == append(pick(s, kept), z)),
        ),
    )
)
def pick_from_appended(p: pp.Proof) -> None:
    (selects,) = p.intro()
    known = selects.unfolded(is_selection).parts()[0], append_entries(s, z), pick_entries(s, kept)
    without_last, with_last = p.split()
    without_last.use(pp.extensionality(*without_last.goal.args), known, pick_entries)
    with_last.use(pp.extensionality(*with_last.goal.args), known, pick_entries, append_entries)
