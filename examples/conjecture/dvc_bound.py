"""An algorithm with strong compression of size d has dVC dimension at most d."""

import pacproof as pp
from pacproof.theorems.library.counting import distinct_entries_need_room
from pacproof.theorems.library.tuples import occurs, pick
from pacproof.theorems.scenario import definitions as paper
from pacproof.theorems.scenario.definitions import A, S, d, satisfies

claim = pp.Claim(
    "dvc_bound",
    statement=pp.for_all(
        (A, satisfies, d),
        pp.implies(paper.has_strong_compression(A, d), paper.dvc_at_most(A, satisfies, d)),
    ),
    expect="proved",
)


@claim.proof
def nothing_is_dropped(p: pp.Proof) -> None:
    (compresses,) = p.intro()
    p.unfold(paper.dvc_at_most)
    _, shattered = p.intro()
    p.contradiction()
    kept, _ = p.obtain("kept", compresses.unfolded(paper.has_strong_compression)(S))
    few, i = pick(S, kept), pp.variable("i", pp.INT)
    on = shattered.unfolded(paper.shatters)
    p.show(pp.for_all(i, pp.implies(pp.below(i, pp.length(few)), occurs(few[i], S)))).auto()
    all_kept = pp.for_all(i, pp.implies(pp.below(i, pp.length(S)), occurs(S[i], few)))
    p.show(all_kept).auto(on(few), on(S))
    p.auto(distinct_entries_need_room(S, few))
