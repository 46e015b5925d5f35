"""A maximiser of a convex program in the plane stays one under some two of its constraints."""

from itertools import combinations, product

import pacproof as pp
from pacproof.theorems.library import regions
from pacproof.theorems.library.helly import helly
from pacproof.theorems.library.plane import (
    POINT,
    SHAPE,
    common,
    convex,
    dot,
    linear_sets_convex,
    maximises,
    overlap,
    overlap_convex,
)
from pacproof.theorems.scenario.paper import PAPER

X, F = pp.variable("X", SHAPE), pp.variable("F", pp.tuple_sort(SHAPE))
c, x, y = pp.variables("c x y", POINT)
i, j = pp.variables("i j", pp.INT)

claim = pp.Claim(
    "scenario.convex-support",
    kind="theorem",
    source=PAPER.at("§3.4"),
    statement=pp.for_all(
        (X, F, c, x),
        pp.implies(
            pp.length(F) >= 2,
            convex(X),
            pp.for_all(i, pp.implies(pp.below(i, pp.length(F)), convex(F[i]))),
            maximises(x, c, overlap(X, common(F))),
            pp.exists(
                (i, j),
                pp.all_of(
                    pp.below(i, j),
                    j < pp.length(F),
                    maximises(x, c, overlap(X, overlap(F[i], F[j]))),
                ),
            ),
        ),
    ),
    remarks=(
        "The domain X and the constraints are any convex sets, closed or not. The paper relies on "
        "this through the results on convex scenario programs that it cites.",
        "Where the program with the two constraints has only one maximiser, it is therefore x. "
        "That the whole program has only one is not enough: x₁ ≤ 0, x₂ ≤ 0 and x₂ ≥ 0 leave one "
        "maximiser of x₁, and no two of them do.",
    ),
)


def programs() -> list[tuple[regions.Region, ...]]:
    sides = [((1, 1), 1), ((1, -1), 1), ((1, 0), 1), ((0, 1), 0), ((-1, -2), -1)]
    constraints = [regions.half_plane(*side) for side in sides]
    return [each for size in (2, 3, 4) for each in combinations(constraints, size)]


claim.over(
    X=[regions.Region(), regions.Region(in_disc=True)],
    F=pp.Described("two to four of five half-planes", programs),
    c=[(1, 0), (1, 2)],
    x=pp.Described("{0, 1}²", lambda: product((0, 1), repeat=2)),
)


@claim.proof
def by_helly(p: pp.Proof) -> None:
    _, _, all_convex, optimal = p.intro()
    is_feasible, unbeaten = optimal.unfolded(maximises, overlap, common).parts()
    in_domain, in_all = is_feasible.parts()
    n, gains = pp.length(F), pp.set_of(y, dot(c, y) > dot(c, x))
    better = overlap(X, gains)
    no_pair = p.contradiction()
    p.use(overlap_convex(X, gains), linear_sets_convex(c, dot(c, x)).parts()[3])

    pairs_allow = pp.for_all(
        (i, j),
        pp.implies(
            pp.below(i, n), pp.below(j, n), pp.exists(y, pp.all_of(better(y), F[i](y), F[j](y)))
        ),
    )
    with p.show(pairs_allow, note="Otherwise any two constraints allow a better point.") as q:
        q.qed(overlap, maximises, no_pair, in_domain, in_all)

    instance = helly(n, pp.function_of(i, F[i]), better)
    triples = p.have(instance.statement.args[1].args[0].args[-1], in_all)
    _, found = p.obtain("y", instance, all_convex, q, triples)
    p.qed(
        found.unfolded(overlap),
        unbeaten,
        only=True,
        note="By Helly's theorem, one better point satisfies them all.",
    )
