"""A permutation reaches every position, so it keeps the entries of a tuple."""

import pacproof as pp
from pacproof.theorems.library.counting import pigeonhole
from pacproof.theorems.library.tuples import (
    distinct,
    i,
    is_permutation,
    j,
    n,
    occurs,
    pick,
    pick_entries,
    positions,
    s,
    z,
)


@pp.lemma(
    pp.for_all(
        (positions, n, j),
        pp.implies(is_permutation(positions, n), pp.below(j, n), occurs(j, positions)),
    )
)
def permutation_is_onto(p: pp.Proof) -> None:
    p.intro()
    p.contradiction()
    one_more = pp.function_of(i, pp.if_else(i < n, positions[i], j))
    p.use(pigeonhole(n, n + 1, one_more), is_permutation, distinct, occurs)


@pp.lemma(
    pp.for_all(
        (s, positions, z),
        pp.implies(
            is_permutation(positions, pp.length(s)),
            pp.iff(occurs(z, pick(s, positions)), occurs(z, s)),
        ),
    )
)
def permutation_keeps_entries(p: pp.Proof) -> None:
    p.intro()
    forth, back = p.split()
    at, _ = forth.obtain("j", forth.assume().unfolded(occurs))
    forth.unfold(occurs)
    forth.witness(positions[at])
    forth.qed(pick_entries(s, positions), is_permutation)
    at, _ = back.obtain("j", back.assume().unfolded(occurs))
    back.obtain("k", permutation_is_onto(positions, pp.length(s), at).unfolded(occurs))
    back.qed(pick_entries, occurs)
