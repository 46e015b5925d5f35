"""The algorithm “half circle”: consistent and stable, of dVC dimension 1, and not PAC.

The constraint (n, i), for 0 ≤ i ≤ 2n, is point i of a circle with 2n + 1 equally spaced points.
It beats the n points in the half turn after it, and every point of a smaller circle. The same
rule orders the other pairs of integers, so of any two constraints exactly one beats the other.
A decision is the set of the constraints that it satisfies.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import pacproof as pp
from pacproof.theorems.library.tuples import occurs

_Point = tuple[int, int]

POINT = pp.pair_sort(pp.INT, pp.INT)
DECISION = pp.set_sort(POINT)
a, b, z = pp.variables("a b z", POINT)
s, t = pp.variables("s t", pp.tuple_sort(POINT))
x, n, i = pp.variable("x", DECISION), pp.nat("n"), pp.variable("i", pp.INT)


def points(count: int) -> tuple[_Point, ...]:
    """The circle of `count` points."""
    if count < 1 or count % 2 == 0:
        raise pp.InputError(f"a circle has an odd number of points, 1 or more, not {count}")
    return tuple((count // 2, place) for place in range(count))


def is_beaten(loser: _Point, by: _Point) -> bool:
    (size, place), (other_size, other_place) = by, loser
    if size != other_size:
        return size > other_size
    return place != other_place and (place < other_place) == (abs(place - other_place) <= size)


@dataclass(frozen=True)
class Cone:
    """A point and all that it beats."""

    leader: _Point

    def __call__(self, point: _Point) -> bool:
        return point == self.leader or is_beaten(point, by=self.leader)


def decide(sample: Iterable[_Point]) -> Cone | frozenset[_Point]:
    sampled = frozenset(sample)
    return next((cone for cone in map(Cone, sampled) if all(map(cone, sampled))), sampled)


def is_satisfied(decision: Cone | frozenset[_Point], point: _Point) -> bool:
    return decision(point) if isinstance(decision, Cone) else point in decision


beats = pp.define(
    "beats",
    (a, b),
    (pp.first(a) > pp.first(b))
    | (
        (pp.first(a) == pp.first(b))
        & (
            ((pp.second(a) < pp.second(b)) & (pp.second(b) - pp.second(a) <= pp.first(a)))
            | ((pp.second(b) < pp.second(a)) & (pp.second(a) - pp.second(b) > pp.first(a)))
        )
    ),
    words="b is on a smaller circle than a, or on the same one within the half turn after a",
    run=lambda a, b: is_beaten(b, by=a),
)

leads = pp.define(
    "leads",
    (a, s),
    occurs(a, s) & pp.for_all(b, pp.implies(occurs(b, s), (b == a) | beats(a, b))),
    words="a is sampled, and beats every other sampled point",
    run=lambda a, s: decide(s) == Cone(a),
)

half_circle = pp.define(
    "half_circle",
    (s,),
    pp.set_of(z, occurs(z, s) | pp.exists(a, leads(a, s) & beats(a, z))),
    words="the sampled points and, if one of them beats the others, all that it beats",
    run=decide,
)

contains = pp.define(
    "contains",
    (x,),
    x,
    words="the decision x, a set of points, satisfies its members",
)

circle = pp.define(
    "circle",
    (n,),
    pp.tuple_of(2 * n + 1, i, pp.pair(n, i)),
    domain=n >= 0,
    words="the 2n + 1 points of one circle",
    run=lambda n: points(2 * n + 1),
)


@pp.lemma(pp.for_all((a, b), ~(beats(a, b) & beats(b, a)) & ((a == b) | beats(a, b) | beats(b, a))))
def tournament(p: pp.Proof) -> None:
    """Of two different points, exactly one beats the other."""
    p.qed(beats)


@pp.lemma(
    pp.for_all(
        (s, z),
        pp.iff(contains(half_circle(s), z), occurs(z, s) | pp.exists(a, leads(a, s) & beats(a, z))),
    )
)
def satisfied_points(p: pp.Proof) -> None:
    p.unfold(contains, half_circle)
    p.intro()


@pp.lemma(
    pp.for_all(
        (s, a, z),
        pp.implies(leads(a, s), pp.iff(contains(half_circle(s), z), (z == a) | beats(a, z))),
    )
)
def with_a_leader(p: pp.Proof) -> None:
    """The decision satisfies just the leader and what it beats."""
    p.qed(tournament, satisfied_points, leads)
