"""Tuples: membership, repeats, appending and rearranging."""

from pacproof import (
    INT,
    Proof,
    Term,
    below,
    define,
    exists,
    extensionality,
    for_all,
    if_else,
    iff,
    implies,
    lemma,
    length,
    sort_variable,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)

Z = sort_variable("Z")
s, t = variables("s t", tuple_sort(Z))
z, w = variables("z w", Z)
i, j, n = variables("i j n", INT)
positions = variable("positions", tuple_sort(INT))

occurs = define(
    "occurs",
    (z, s),
    exists(i, below(i, length(s)) & (s[i] == z)),
    words="z is an entry of s",
    notation="$0 ∈ $1",
    latex=r"$0 \in $1",
    run=lambda z, s: z in s,
)

distinct = define(
    "distinct",
    (s,),
    for_all((i, j), implies(below(i, j), j < length(s), s[i] != s[j])),
    words="no entry repeats, so s lists a set with |s| elements",
    run=lambda s: not any(entry in s[:at] for at, entry in enumerate(s)),
)

append = define(
    "append",
    (s, z),
    tuple_of(length(s) + 1, i, if_else(i < length(s), s[i], z)),
    words="s with z added at the end",
    run=lambda s, z: (*s, z),
)

pick = define(
    "pick",
    (s, positions),
    tuple_of(length(positions), i, s[positions[i]]),
    words="the entries of s at the given positions",
)

is_permutation = define(
    "is_permutation",
    (positions, n),
    (length(positions) == n)
    & for_all(i, implies(below(i, n), below(positions[i], n)))
    & distinct(positions),
    words="each of 0, …, n − 1 once, in some order",
    run=lambda positions, n: n >= 0 and sorted(positions) == list(range(n)),
)

is_selection = define(
    "is_selection",
    (positions, n),
    for_all(i, implies(below(i, length(positions)), below(positions[i], n)))
    & for_all((i, j), implies(below(i, j), j < length(positions), positions[i] < positions[j])),
    words="some of 0, …, n − 1, in increasing order",
    run=lambda positions, n: list(positions) == [i for i in range(n) if i in positions],
)


def drawn_from(sample: Term, source: Term) -> Term:
    """Every entry of the sample occurs in the source."""
    return for_all(i, implies(below(i, length(sample)), occurs(sample[i], source)))


@lemma(
    for_all(
        (s, z),
        (length(append(s, z)) == length(s) + 1)
        & (append(s, z)[length(s)] == z)
        & for_all(i, implies(below(i, length(s)), append(s, z)[i] == s[i])),
    )
)
def append_entries(p: Proof) -> None:
    p.intro()
    p.qed(append)


@lemma(
    for_all(
        (s, positions),
        (length(pick(s, positions)) == length(positions))
        & for_all(
            i, implies(below(i, length(positions)), pick(s, positions)[i] == s[positions[i]])
        ),
    )
)
def pick_entries(p: Proof) -> None:
    p.intro()
    p.qed(pick)


@lemma(for_all((s, i), implies(below(i, length(s)), occurs(s[i], s))))
def entry_occurs(p: Proof) -> None:
    p.intro()
    p.qed(occurs)


@lemma(for_all((s, z, w), iff(occurs(w, append(s, z)), occurs(w, s) | (w == z))))
def occurs_in_append(p: Proof) -> None:
    p.intro()
    p.qed(occurs, append_entries(s, z))


@lemma(for_all(s, implies(length(s) >= 1, exists((t, z), s == append(t, z)))))
def nonempty_is_appended(p: Proof) -> None:
    p.intro()
    start, last = tuple_of(length(s) - 1, i, s[i]), s[length(s) - 1]
    p.witness(start, last)
    p.qed(extensionality(s, append(start, last)), append_entries(start, last))
