"""“Disc” is well defined: its program has exactly one maximiser."""

from itertools import combinations

import pacproof as pp
from pacproof.theorems.library.plane import POINT, RIGHT, common, maximises
from pacproof.theorems.library.regions import Point
from pacproof.theorems.library.rightmost import common_keeps_tame, keeps_tame, one_maximiser
from pacproof.theorems.scenario import disc_geometry as geometry
from pacproof.theorems.scenario.disc import (
    ENCODING,
    SOME_CONSTRAINTS,
    TOP,
    constraint_is_regular,
    disc,
    feasible,
    i,
    in_feasible,
    regions,
    regions_entries,
    s,
    top_in_disc,
)
from pacproof.theorems.scenario.paper import PAPER

x = pp.variable("x", POINT)

claim = pp.Claim(
    "scenario.disc-optimum",
    kind="remark",
    source=PAPER.at("§3.4"),
    statement=pp.for_all((s, x), pp.iff(maximises(x, RIGHT, feasible(s)), x == disc(s))),
    remarks=(
        "Read from right to left, a maximiser exists; from left to right, there is no other.",
        *ENCODING,
    ),
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="§3.4, the constraints",
            printed="The set Z of the constraints is announced, and never defined.",
            repair="Let Z hold both kinds that Proposition 14 uses: each hull σ(m, i), and each "
            "part of the disc from a height y ≤ 1 upwards, as in Figure 1.",
        ),
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="§3.4, the arc",
            printed="τ maps into the arc D of the angles 0 < α ≤ π/2, yet τ(∅) = (1, 0) has α = 0.",
            repair="Take 0 ≤ α < π/2 in D.",
        ),
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="§3.4, the hulls",
            printed="σ is said to be one-to-one on all the pairs (m, i) with i ≤ m.",
            repair="σ(m, 0) is the point (0, 1) for every m, so take i ≥ 1. Proposition 14 "
            "uses no other pairs.",
            repaired_by="scenario.prop-14",
        ),
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="§3.4, footnote 5",
            printed="The example of a function τ is written p(t).",
            repair="Read τ(t).",
        ),
    ],
)


def rivals(s: tuple[geometry.Code, ...]) -> list[Point]:
    parts = (part for size in range(len(s) + 1) for part in combinations(s, size))
    return [*map(geometry.decision, parts), *geometry.hull_corners(2, 2)]


claim.over(
    s=pp.Described(
        "up to three of six hulls and strips",
        lambda: (s for size in range(4) for s in combinations(SOME_CONSTRAINTS, size)),
    ),
    x=pp.Described("the decision on each part of s, and the corners of σ(2, 2)", rivals),
)


@claim.proof
def by_cutting_the_disc(p: pp.Proof) -> None:
    p.fix()
    cuts = regions(s)
    with p.show(
        pp.for_all(i, pp.implies(pp.below(i, pp.length(cuts)), keeps_tame(cuts[i])))
    ) as each:
        each.qed(regions_entries, constraint_is_regular)
    p.use(
        common_keeps_tame(cuts),
        each,
        note="The feasible set is the disc, cut by finitely many half-planes, none vertical.",
    )
    nonempty = p.have(
        feasible(s)(TOP),
        in_feasible(s, TOP),
        top_in_disc,
        constraint_is_regular,
        note="Every constraint contains (0, 1).",
    )
    best, unique = p.obtain("g", one_maximiser(common(cuts), TOP), nonempty.unfolded(feasible))
    chosen = pp.choice(pp.set_of(x, maximises(x, RIGHT, feasible(s))))(best)
    p.qed(unique, chosen, disc, feasible)
