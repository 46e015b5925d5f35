"""An algorithm with strong compression of size d has dVC dimension at most d."""

import witness

import pacproof as pp
from pacproof.theorems.library.counting import distinct_entries_need_room
from pacproof.theorems.library.tuples import entry_occurs, is_selection, occurs, pick, pick_entries
from pacproof.theorems.scenario.definitions import (
    A,
    S,
    X,
    Z,
    d,
    dvc_at_most,
    has_strong_compression,
    satisfies,
    shatters,
)

i, j = pp.variables("i j", pp.INT)
s = pp.variable("s", pp.tuple_sort(pp.INT))

claim = pp.Claim(
    "dvc_bound",
    statement=pp.for_all(
        (A, satisfies, d), pp.implies(has_strong_compression(A, d), dvc_at_most(A, satisfies, d))
    ),
    expect="proved",
)
claim.over(
    carriers={Z: witness.constraints},
    A=[witness.decide],
    satisfies=[lambda decision: decision],
    d=range(3),
)


@claim.proof
def the_kept_constraints_are_all_of_them(p: pp.Proof) -> None:
    (compresses,) = p.intro()
    p.unfold(dvc_at_most)
    _, shattered = p.intro()
    p.contradiction()
    kept, _ = p.obtain("kept", compresses.unfolded(has_strong_compression)(S))
    few = pick(S, kept)
    size, entries = pick_entries(S, kept).parts()
    with p.show(
        pp.for_all(i, pp.implies(pp.below(i, pp.length(few)), occurs(few[i], S)))
    ) as inside:
        inside.intro()
        inside.qed(size, entries(i), entry_occurs(S, kept[i]), is_selection)
    on_few = p.use(shattered.unfolded(shatters)(few), inside)
    on_all = p.use(shattered.unfolded(shatters)(S), entry_occurs(S))
    with p.show(
        pp.for_all(i, pp.implies(pp.below(i, pp.length(S)), occurs(S[i], few)))
    ) as nothing_dropped:
        nothing_dropped.intro()
        nothing_dropped.qed(on_few(S[i]), on_all(S[i]), entry_occurs(S, i))
    p.qed(distinct_entries_need_room(S, few), nothing_dropped, size)


@claim.example({Z: pp.INT, X: pp.INT})
def a_constant_algorithm(p: pp.Proof) -> None:
    constant = pp.function_of(s, 0)
    p.witness(constant, pp.function_of(i, pp.set_of(j, pp.TRUE)), 0)
    p.unfold(has_strong_compression)
    p.intro()
    p.witness(pp.tuple_of(0, i, i))
    p.qed(is_selection)
