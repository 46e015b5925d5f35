"""Helly's theorem: if every d + 1 of finitely many convex sets of R^d meet, they all do."""

from collections.abc import Callable
from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.library.convexity.dependence import S
from pacproof.theorems.library.convexity.distances import d, in_space, j, x
from pacproof.theorems.library.convexity.families import (
    CONVEX,
    K,
    each_set,
    members_in_common,
    sets,
)
from pacproof.theorems.library.convexity.helly import FEW_MEET, helly
from pacproof.theorems.library.convexity.sets import only, parts_of_body, point_is_a_body
from pacproof.theorems.library.counting import count_in_range
from pacproof.theorems.library.vectors.definitions import zero

claim = pp.Claim(
    "classics.helly",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (d, K, sets),
        pp.implies(CONVEX, FEW_MEET, pp.exists(x, in_space(x) & each_set(sets(j, x)))),
    ),
    remarks=(
        "The sets need be neither closed nor bounded.",
        "It is due to Helly (1923).",
        ATTRIBUTION,
    ),
)


def overlapping_intervals(j: int) -> Callable[[tuple[Fraction, ...]], bool]:
    return lambda x: len(x) == 1 and j <= x[0] <= j + 2


claim.over(
    carriers={pp.REAL: range(4), S.sort: [set(), {0}, {1, 2}, {0, 1, 2}]},
    longest=1,
    d=[1],
    K=[2, 3],
    sets=[overlapping_intervals],
)


@claim.proof
def by_radon(p: pp.Proof) -> None:
    p.intro()
    every = pp.set_of(j, pp.TRUE)
    p.obtain("x", helly(K, d, K, sets, every), count_in_range(K, every))
    p.witness(x)
    p.qed(members_in_common(d, K, sets, every, x))


@claim.example()
def sets_around_a_point(p: pp.Proof) -> None:
    origin = zero(2)
    points = pp.function_of(j, only(origin))
    p.have(pp.length(origin) == 2, zero)
    parts_of_body(p, p.use(point_is_a_body(2, origin)))
    p.witness(2, 5, points)
    few = p.split()[1]
    few.intro()
    few.witness(origin)
    few.qed(members_in_common(2, 5, points, S, origin))
