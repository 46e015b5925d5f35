"""Tuples: membership, repeats, appending and rearranging."""

import pacproof as pp

Z = pp.sort_variable("Z")
s, t = pp.variables("s t", pp.tuple_sort(Z))
z, w = pp.variables("z w", Z)
i, j, n = pp.variables("i j n", pp.INT)
positions = pp.variable("positions", pp.tuple_sort(pp.INT))

occurs = pp.define(
    "occurs",
    (z, s),
    pp.exists(i, pp.below(i, pp.length(s)) & (s[i] == z)),
    words="z is an entry of s",
    notation="$0 ∈ $1",
    latex=r"$0 \in $1",
    run=lambda z, s: z in s,
)

distinct = pp.define(
    "distinct",
    (s,),
    pp.for_all((i, j), pp.implies(pp.below(i, j), j < pp.length(s), s[i] != s[j])),
    words="no entry repeats, so s lists a set with |s| elements",
    run=lambda s: not any(entry in s[:at] for at, entry in enumerate(s)),
)

append = pp.define(
    "append",
    (s, z),
    pp.tuple_of(pp.length(s) + 1, i, pp.if_else(i < pp.length(s), s[i], z)),
    words="s with z added at the end",
    run=lambda s, z: (*s, z),
)

pick = pp.define(
    "pick",
    (s, positions),
    pp.tuple_of(pp.length(positions), i, s[positions[i]]),
    words="the entries of s at the given positions",
)

is_permutation = pp.define(
    "is_permutation",
    (positions, n),
    (pp.length(positions) == n)
    & pp.for_all(i, pp.implies(pp.below(i, n), pp.below(positions[i], n)))
    & distinct(positions),
    words="each of 0, …, n − 1 once, in some order",
    run=lambda positions, n: n >= 0 and sorted(positions) == list(range(n)),
)

is_selection = pp.define(
    "is_selection",
    (positions, n),
    pp.for_all(i, pp.implies(pp.below(i, pp.length(positions)), pp.below(positions[i], n)))
    & pp.for_all(
        (i, j), pp.implies(pp.below(i, j), j < pp.length(positions), positions[i] < positions[j])
    ),
    words="some of 0, …, n − 1, in increasing order",
    run=lambda positions, n: list(positions) == [i for i in range(n) if i in positions],
)


def drawn_from(sample: pp.Term, source: pp.Term) -> pp.Term:
    """Every entry of the sample occurs in the source."""
    return pp.for_all(i, pp.implies(pp.below(i, pp.length(sample)), occurs(sample[i], source)))


@pp.lemma(
    pp.for_all(
        (s, z),
        (pp.length(append(s, z)) == pp.length(s) + 1)
        & (append(s, z)[pp.length(s)] == z)
        & pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), append(s, z)[i] == s[i])),
    )
)
def append_entries(p: pp.Proof) -> None:
    p.qed(append)


@pp.lemma(
    pp.for_all(
        (s, positions),
        (pp.length(pick(s, positions)) == pp.length(positions))
        & pp.for_all(
            i,
            pp.implies(pp.below(i, pp.length(positions)), pick(s, positions)[i] == s[positions[i]]),
        ),
    )
)
def pick_entries(p: pp.Proof) -> None:
    p.qed(pick)


@pp.lemma(pp.for_all((s, i), pp.implies(pp.below(i, pp.length(s)), occurs(s[i], s))))
def entry_occurs(p: pp.Proof) -> None:
    p.qed(occurs)


@pp.lemma(pp.for_all((s, z, w), pp.iff(occurs(w, append(s, z)), occurs(w, s) | (w == z))))
def occurs_in_append(p: pp.Proof) -> None:
    p.qed(append_entries, occurs)


@pp.lemma(pp.for_all(s, pp.implies(pp.length(s) >= 1, pp.exists((t, z), s == append(t, z)))))
def nonempty_is_appended(p: pp.Proof) -> None:
    p.intro()
    start, last = pp.tuple_of(pp.length(s) - 1, i, s[i]), s[pp.length(s) - 1]
    p.witness(start, last)
    p.qed(pp.extensionality(s, append(start, last)), append_entries(start, last))
