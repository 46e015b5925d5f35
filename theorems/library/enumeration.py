"""Between counts and tuples: listing what is counted, and counting what is listed."""

import pacproof as pp
from pacproof.theorems.library.counting import count, count_of, distinct_entries_need_room
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    distinct,
    is_selection,
    occurs,
    pick,
    pick_entries,
    positions,
    s,
    t,
)

n, i = pp.nat("n"), pp.variable("i", pp.INT)
S = pp.variable("S", pp.set_sort(pp.INT))


@pp.lemma(
    pp.for_all(
        (n, S),
        pp.exists(
            positions,
            (pp.length(positions) == count(n, S))
            & is_selection(positions, n)
            & pp.for_all(i, pp.implies(pp.below(i, pp.length(positions)), S(positions[i]))),
        ),
    )
)
def counted_are_listed(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(pp.tuple_of(0, i, 0))
    base.qed(count, is_selection)

    (smaller,) = step.intro()
    listed, _ = step.obtain("listed", smaller(S))
    longer = append(listed, n)
    step.have(is_selection(listed, n + 1), is_selection)
    step.have(is_selection(longer, n + 1), is_selection, append_entries(listed, n))
    step.witness(pp.if_else(S(n), longer, listed))
    step.qed(count, append_entries(listed, n))


@pp.lemma(
    pp.for_all(
        (s, t), pp.implies(distinct(s), count_of(pp.length(s), i, occurs(s[i], t)) <= pp.length(t))
    )
)
def few_entries_are_shared(p: pp.Proof) -> None:
    """At most |t| entries of a tuple without repeats occur in t."""
    p.intro()
    shared, _ = p.obtain("shared", counted_are_listed(pp.length(s), pp.set_of(i, occurs(s[i], t))))
    entries = pick_entries(s, shared)
    p.have(distinct(pick(s, shared)), entries, distinct, is_selection)
    p.qed(distinct_entries_need_room(pick(s, shared), t), entries)
