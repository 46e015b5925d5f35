"""Convex sets in the plane: segments, half-planes, intersections, hulls and maximisers."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import TypeAlias

import pacproof as pp
from pacproof.theorems.library import regions
from pacproof.theorems.library.regions import Point, Region

POINT = pp.pair_sort(pp.REAL, pp.REAL)
SHAPE = pp.set_sort(POINT)
COORDINATES = (pp.first, pp.second)
RIGHT = pp.pair(Fraction(1), Fraction(0))

x, y, w, n = pp.variables("x y w n", POINT)
C, D, V = pp.variables("C D V", SHAPE)
F = pp.variable("F", pp.tuple_sort(SHAPE))
a, b, c, t = pp.variables("a b c t", pp.REAL)
i = pp.variable("i", pp.INT)

_Shape: TypeAlias = Callable[[Point], pp.Truth]


def _is_convex(shape: _Shape, *, context: pp.Context) -> pp.Truth:
    if isinstance(shape, Region):
        return True
    points = context.domain(POINT).values
    inside = [point for point in points if shape(point) is True]
    outside = [point for point in points if shape(point) is False]
    has_dent = any(regions.on_segment(*three) for three in product(outside, inside, inside))
    return False if has_dent else pp.SEEMS_TRUE


def _overlap(*shapes: _Shape) -> _Shape:
    exact = [shape for shape in shapes if isinstance(shape, Region)]
    if len(exact) == len(shapes):
        return regions.overlap(exact)
    return lambda point: all(shape(point) for shape in shapes)


def _maximises(point: Point, objective: Point, shape: _Shape, *, context: pp.Context) -> pp.Truth:
    if isinstance(shape, Region):
        return shape.is_maximised_at(point, objective)
    value = regions.inner(objective, point)
    better = (y for y in context.domain(POINT).values if regions.inner(objective, y) > value)
    return pp.SEEMS_TRUE if shape(point) and not any(map(shape, better)) else False


dot = pp.define(
    "dot",
    (n, x),
    pp.first(n) * pp.first(x) + pp.second(n) * pp.second(x),
    words="the inner product",
    notation="⟨$0, $1⟩",
    latex=r"\langle $0, $1 \rangle",
)

on_segment = pp.define(
    "on_segment",
    (w, x, y),
    pp.exists(
        t, pp.all_of(pp.between(0, t, 1), *(k(w) == k(x) + t * (k(y) - k(x)) for k in COORDINATES))
    ),
    words="w lies on the segment from x to y",
    run=regions.on_segment,
)

convex = pp.define(
    "convex",
    (C,),
    pp.for_all((x, y, w), pp.implies(C(x), C(y), on_segment(w, x, y), C(w))),
    words="with any two points, C holds the segment between them",
    run=_is_convex,
)

half_plane = pp.define(
    "half_plane",
    (n, c),
    pp.set_of(x, dot(n, x) <= c),
    words="the closed half-plane ⟨n, x⟩ ≤ c",
    run=regions.half_plane,
)

line = pp.define(
    "line", (n, c), pp.set_of(x, dot(n, x) == c), words="the line ⟨n, x⟩ = c", run=regions.line
)

unit_disc = pp.define(
    "unit_disc",
    (),
    pp.set_of(x, pp.first(x) ** 2 + pp.second(x) ** 2 <= 1),
    words="the closed unit disc",
    run=lambda: Region(in_disc=True),
)

overlap = pp.define(
    "overlap",
    (C, D),
    pp.set_of(x, C(x) & D(x)),
    words="the intersection of two sets",
    notation="($0 ∩ $1)",
    latex=r"($0 \cap $1)",
    run=_overlap,
)

common = pp.define(
    "common",
    (F,),
    pp.set_of(x, pp.for_all(i, pp.implies(pp.below(i, pp.length(F)), F[i](x)))),
    words="the intersection of all the sets in F",
    notation="⋂$(0)",
    latex=r"\bigcap $(0)",
    run=lambda shapes: _overlap(*shapes),
)

convex_hull = pp.define(
    "convex_hull",
    (V,),
    pp.set_of(x, pp.for_all(C, pp.implies(convex(C), pp.for_all(y, pp.implies(V(y), C(y))), C(x)))),
    words="the intersection of all the convex sets that contain V",
)

maximises = pp.define(
    "maximises",
    (x, n, C),
    C(x) & pp.for_all(y, pp.implies(C(y), dot(n, y) <= dot(n, x))),
    words="x lies in C, and no point of C goes further in the direction n",
    run=_maximises,
)


@pp.lemma(pp.for_all((a, b), pp.implies(b != 0, pp.exists(t, b * t == a))))
def quotient_exists(p: pp.Proof) -> None:
    p.intro()
    p.witness(a / b)


@pp.lemma(pp.for_all((a, b), (pp.first(pp.pair(a, b)) == a) & (pp.second(pp.pair(a, b)) == b)))
def parts_of_pair(p: pp.Proof) -> None:
    p.intro()


@pp.lemma(pp.for_all((a, b), pp.exists(w, (pp.first(w) == a) & (pp.second(w) == b))))
def point_exists(p: pp.Proof) -> None:
    p.intro()
    p.witness(pp.pair(a, b))


@pp.lemma(pp.for_all((a, b, x), dot(pp.pair(a, b), x) == a * pp.first(x) + b * pp.second(x)))
def dot_of_pair(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, parts_of_pair(a, b), pp.opening(dot(pp.pair(a, b), x)))


@pp.lemma(pp.for_all(x, dot(RIGHT, x) == pp.first(x)))
def dot_right(p: pp.Proof) -> None:
    p.qed(dot_of_pair)


@pp.lemma(
    pp.for_all(
        (a, b, c, x),
        pp.iff(half_plane(pp.pair(a, b), c)(x), a * pp.first(x) + b * pp.second(x) <= c),
    )
)
def in_half_plane(p: pp.Proof) -> None:
    p.qed(dot_of_pair, half_plane)


@pp.lemma(pp.for_all(x, pp.iff(unit_disc()(x), pp.first(x) ** 2 + pp.second(x) ** 2 <= 1)))
def in_disc(p: pp.Proof) -> None:
    p.qed(unit_disc)


@pp.lemma(pp.for_all((C, x, y, w), pp.implies(convex(C), C(x), C(y), on_segment(w, x, y), C(w))))
def segment_inside(p: pp.Proof) -> None:
    p.qed(convex)


@pp.lemma(
    pp.for_all(
        (n, w, x, y),
        pp.implies(
            on_segment(w, x, y),
            pp.all_of(
                pp.between(dot(n, x), dot(n, w), dot(n, y))
                | pp.between(dot(n, y), dot(n, w), dot(n, x)),
                pp.implies(dot(n, w) == dot(n, x), (w == x) | (dot(n, y) == dot(n, x))),
            ),
        ),
    )
)
def values_on_segment(p: pp.Proof) -> None:
    """Along a segment, a linear function is constant or strictly monotone."""
    [inside] = p.intro()
    _, position = p.obtain("t", inside.unfolded(on_segment))
    _, *coordinates = position.parts()
    values = [pp.opening(dot(n, each)) for each in (w, x, y)]
    p.algebra(dot(n, w) == dot(n, x) + t * (dot(n, y) - dot(n, x)), *coordinates, *values)


@pp.lemma(
    pp.for_all(
        (n, c, x, y),
        pp.implies(
            dot(n, x) <= c, c < dot(n, y), pp.exists(w, on_segment(w, x, y) & (dot(n, w) == c))
        ),
    )
)
def segment_crosses(p: pp.Proof) -> None:
    sides = p.intro()
    _, share = p.obtain("t", quotient_exists(c - dot(n, x), dot(n, y) - dot(n, x)))
    _, position = p.obtain("w", point_exists(*(k(x) + t * (k(y) - k(x)) for k in COORDINATES)))
    p.witness(w)
    in_range = p.algebra(pp.between(0, t, 1), share, *sides)
    with p.show(on_segment(w, x, y)) as q:
        q.unfold(on_segment)
        q.witness(t)
        q.qed(in_range, position)
    values = [pp.opening(dot(n, each)) for each in (w, x, y)]
    linear = p.algebra(dot(n, w) == dot(n, x) + t * (dot(n, y) - dot(n, x)), position, *values)
    p.algebra(dot(n, w) == c, linear, share)


@pp.lemma(
    pp.for_all(
        (n, c),
        pp.all_of(
            convex(half_plane(n, c)),
            convex(line(n, c)),
            convex(pp.set_of(x, dot(n, x) < c)),
            convex(pp.set_of(x, dot(n, x) > c)),
        ),
    )
)
def linear_sets_convex(p: pp.Proof) -> None:
    """Half-planes, closed or open, and lines are convex."""
    p.qed(values_on_segment, convex, half_plane, line)


@pp.lemma(
    pp.for_all(
        (w, x),
        pp.implies(
            pp.first(w) ** 2 + pp.second(w) ** 2 >= 1,
            unit_disc()(x),
            (x == w) | (dot(w, x) < dot(w, w)),
        ),
    )
)
def disc_behind_tangent(p: pp.Proof) -> None:
    """A point that is not inside the circle is cut off from the rest of the disc by a line."""
    outside, inside = p.intro()
    equal = pp.all_of(*(k(x) == k(w) for k in COORDINATES))
    values = [pp.opening(dot(w, each)) for each in (x, w)]
    p.algebra(equal | (dot(w, x) < dot(w, w)), outside, inside.unfolded(unit_disc), *values)


@pp.lemma(convex(unit_disc()))
def disc_convex(p: pp.Proof) -> None:
    p.qed(disc_behind_tangent, in_disc, values_on_segment, convex)


@pp.lemma(pp.for_all((C, D), pp.implies(convex(C), convex(D), convex(overlap(C, D)))))
def overlap_convex(p: pp.Proof) -> None:
    p.qed(segment_inside, convex, overlap)


@pp.lemma(pp.for_all(V, convex(convex_hull(V))))
def hull_convex(p: pp.Proof) -> None:
    p.unfold(convex_hull)
    p.qed(convex)


@pp.lemma(pp.for_all((V, x), pp.implies(V(x), convex_hull(V)(x))))
def hull_contains(p: pp.Proof) -> None:
    p.qed(convex_hull)


@pp.lemma(
    pp.for_all(
        (V, C),
        pp.implies(
            convex(C),
            pp.for_all(y, pp.implies(V(y), C(y))),
            pp.for_all(x, pp.implies(convex_hull(V)(x), C(x))),
        ),
    )
)
def hull_least(p: pp.Proof) -> None:
    p.qed(convex_hull)
