"""“Mex” has no strong compression map."""

import pacproof as pp
from pacproof.theorems.library.tuples import entry_occurs, pick, pick_entries
from pacproof.theorems.scenario.definitions import d, has_strong_compression, i
from pacproof.theorems.scenario.exclusions import differs
from pacproof.theorems.scenario.mex import least_missing, mex, mex_at_most_length, mex_is_first_gap
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import deciding

claim = pp.Claim(
    "scenario.prop-15",
    kind="proposition",
    source=PAPER.at("Proposition 15"),
    statement=pp.for_all(d, ~has_strong_compression(mex, d)),
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="Proposition 15, proof",
            printed="The decision on the kept samples is written $A(z_{i_1}, …, i_d)$.",
            repair="The last argument is a constraint like the others: read $z_{i_d}$.",
        )
    ],
)
claim.over(carriers={pp.NAT: range(4)}, d=range(4), longest=4)


@claim.instances(d=range(9))
def an_initial_segment_does_not_compress(d: int) -> bool:
    segment = range(d + 1)
    return (
        pp.finite.compressing_positions(deciding(least_missing, differs, segment), segment, d)
        is None
    )


@claim.proof
def by_an_initial_segment(p: pp.Proof) -> None:
    p.intro()
    compresses = p.assume().unfolded(has_strong_compression)
    segment = pp.tuple_of(d + 1, i, pp.natural(i))
    kept, _ = p.obtain("kept", compresses(segment))
    p.have(mex(segment) >= d + 1, mex_is_first_gap(segment).parts()[0], entry_occurs)
    p.have(
        mex(pick(segment, kept)) <= d,
        mex_at_most_length,
        pick_entries(segment, kept).parts()[0],
        note="d samples leave one of 0, …, d out",
    )
