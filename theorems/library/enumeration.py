"""Between counts and tuples: listing what is counted, and counting what is listed."""

from pacproof import (
    INT,
    Proof,
    below,
    exists,
    for_all,
    if_else,
    implies,
    lemma,
    length,
    nat,
    set_of,
    set_sort,
    tuple_of,
    variable,
)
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

n, i = nat("n"), variable("i", INT)
S = variable("S", set_sort(INT))


@lemma(
    for_all(
        (n, S),
        exists(
            positions,
            (length(positions) == count(n, S))
            & is_selection(positions, n)
            & for_all(i, implies(below(i, length(positions)), S(positions[i]))),
        ),
    )
)
def counted_are_listed(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(tuple_of(0, i, 0))
    base.qed(count, is_selection)

    step.fix()
    smaller = step.assume()
    step.intro()
    listed, _ = step.obtain("listed", smaller(S))
    longer = append(listed, n)
    step.have(is_selection(listed, n + 1), is_selection)
    step.have(is_selection(longer, n + 1), is_selection, append_entries(listed, n))
    step.witness(if_else(S(n), longer, listed))
    step.qed(count, append_entries(listed, n))


@lemma(for_all((s, t), implies(distinct(s), count_of(length(s), i, occurs(s[i], t)) <= length(t))))
def few_entries_are_shared(p: Proof) -> None:
    """At most |t| entries of a tuple without repeats occur in t."""
    p.intro()
    shared, _ = p.obtain("shared", counted_are_listed(length(s), set_of(i, occurs(s[i], t))))
    entries = pick_entries(s, shared)
    p.have(distinct(pick(s, shared)), entries, distinct, is_selection)
    p.qed(distinct_entries_need_room(pick(s, shared), t), entries)
