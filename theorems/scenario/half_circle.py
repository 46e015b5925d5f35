"""The algorithm “half circle”: consistent and stable, of dVC dimension 1, and not PAC.

The constraint (n, i), for 0 ≤ i ≤ 2n, is point i of a circle with 2n + 1 equally spaced points.
It beats the n points in the half turn after it, and every point of a smaller circle. The same
rule orders the other pairs of integers, so of any two constraints exactly one beats the other.
A decision is the set of the constraints that it satisfies.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from pacproof import (
    INT,
    InputError,
    Proof,
    define,
    exists,
    first,
    for_all,
    iff,
    implies,
    lemma,
    nat,
    pair,
    pair_sort,
    second,
    set_of,
    set_sort,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library.tuples import occurs

_Point = tuple[int, int]

POINT = pair_sort(INT, INT)
DECISION = set_sort(POINT)
a, b, z = variables("a b z", POINT)
s, t = variables("s t", tuple_sort(POINT))
x, n, i = variable("x", DECISION), nat("n"), variable("i", INT)


def points(count: int) -> tuple[_Point, ...]:
    """The circle of `count` points."""
    if count < 1 or count % 2 == 0:
        raise InputError(f"a circle has an odd number of points, 1 or more, not {count}")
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


beats = define(
    "beats",
    (a, b),
    (first(a) > first(b))
    | (
        (first(a) == first(b))
        & (
            ((second(a) < second(b)) & (second(b) - second(a) <= first(a)))
            | ((second(b) < second(a)) & (second(a) - second(b) > first(a)))
        )
    ),
    words="b is on a smaller circle than a, or on the same one within the half turn after a",
    run=lambda a, b: is_beaten(b, by=a),
)

leads = define(
    "leads",
    (a, s),
    occurs(a, s) & for_all(b, implies(occurs(b, s), (b == a) | beats(a, b))),
    words="a is sampled, and beats every other sampled point",
    run=lambda a, s: decide(s) == Cone(a),
)

half_circle = define(
    "half_circle",
    (s,),
    set_of(z, occurs(z, s) | exists(a, leads(a, s) & beats(a, z))),
    words="the sampled points and, if one of them beats the others, all that it beats",
    run=decide,
)

contains = define(
    "contains",
    (x,),
    x,
    words="the decision x, a set of points, satisfies its members",
)

circle = define(
    "circle",
    (n,),
    tuple_of(2 * n + 1, i, pair(n, i)),
    domain=n >= 0,
    words="the 2n + 1 points of one circle",
    run=lambda n: points(2 * n + 1),
)


@lemma(for_all((a, b), ~(beats(a, b) & beats(b, a)) & ((a == b) | beats(a, b) | beats(b, a))))
def tournament(p: Proof) -> None:
    """Of two different points, exactly one beats the other."""
    p.intro()
    p.qed(beats)


@lemma(
    for_all(
        (s, z),
        iff(contains(half_circle(s), z), occurs(z, s) | exists(a, leads(a, s) & beats(a, z))),
    )
)
def satisfied_points(p: Proof) -> None:
    p.unfold(contains, half_circle)
    p.intro()


@lemma(
    for_all(
        (s, a, z), implies(leads(a, s), iff(contains(half_circle(s), z), (z == a) | beats(a, z)))
    )
)
def with_a_leader(p: Proof) -> None:
    """The decision satisfies just the leader and what it beats."""
    p.intro()
    p.qed(satisfied_points(s, z), leads, tournament)
