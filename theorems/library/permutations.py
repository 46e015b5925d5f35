"""A permutation reaches every position, so it keeps the entries of a tuple."""

from pacproof import Proof, below, for_all, function_of, if_else, iff, implies, lemma, length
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


@lemma(
    for_all(
        (positions, n, j), implies(is_permutation(positions, n), below(j, n), occurs(j, positions))
    )
)
def permutation_is_onto(p: Proof) -> None:
    p.intro()
    p.contradiction()
    one_more = function_of(i, if_else(i < n, positions[i], j))
    p.use(pigeonhole(n, n + 1, one_more), is_permutation, distinct, occurs)


@lemma(
    for_all(
        (s, positions, z),
        implies(
            is_permutation(positions, length(s)), iff(occurs(z, pick(s, positions)), occurs(z, s))
        ),
    )
)
def permutation_keeps_entries(p: Proof) -> None:
    p.intro()
    forth, back = p.split()
    at, _ = forth.obtain("j", forth.assume().unfolded(occurs))
    forth.unfold(occurs)
    forth.witness(positions[at])
    forth.qed(pick_entries(s, positions), is_permutation)
    at, _ = back.obtain("j", back.assume().unfolded(occurs))
    source, _ = back.obtain("k", permutation_is_onto(positions, length(s), at).unfolded(occurs))
    back.unfold(occurs)
    back.witness(source)
    back.qed(pick_entries(s, positions))
