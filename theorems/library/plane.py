"""Convex sets in the plane: segments, half-planes, intersections, hulls and maximisers."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from pacproof import (
    INT,
    REAL,
    SEEMS_TRUE,
    Context,
    Proof,
    Truth,
    all_of,
    below,
    between,
    define,
    exists,
    first,
    for_all,
    iff,
    implies,
    lemma,
    length,
    opening,
    pair,
    pair_sort,
    second,
    set_of,
    set_sort,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library import regions
from pacproof.theorems.library.regions import Point, Region

POINT = pair_sort(REAL, REAL)
SHAPE = set_sort(POINT)
COORDINATES = (first, second)
RIGHT = pair(Fraction(1), Fraction(0))

x, y, w, n = variables("x y w n", POINT)
C, D, V = variables("C D V", SHAPE)
F = variable("F", tuple_sort(SHAPE))
a, b, c, t = variables("a b c t", REAL)
i = variable("i", INT)

_Shape: TypeAlias = Callable[[Point], Truth]


def _is_convex(shape: _Shape, *, context: Context) -> Truth:
    if isinstance(shape, Region):
        return True
    points = context.domain(POINT).values
    inside = [point for point in points if shape(point) is True]
    outside = [point for point in points if shape(point) is False]
    has_dent = any(regions.on_segment(*three) for three in product(outside, inside, inside))
    return False if has_dent else SEEMS_TRUE


def _overlap(*shapes: _Shape) -> _Shape:
    exact = [shape for shape in shapes if isinstance(shape, Region)]
    if len(exact) == len(shapes):
        return regions.overlap(exact)
    return lambda point: all(shape(point) for shape in shapes)


def _maximises(point: Point, objective: Point, shape: _Shape, *, context: Context) -> Truth:
    if isinstance(shape, Region):
        return shape.is_maximised_at(point, objective)
    value = regions.inner(objective, point)
    better = (y for y in context.domain(POINT).values if regions.inner(objective, y) > value)
    return SEEMS_TRUE if shape(point) and not any(map(shape, better)) else False


dot = define(
    "dot",
    (n, x),
    first(n) * first(x) + second(n) * second(x),
    words="the inner product",
    notation="⟨$0, $1⟩",
    latex=r"\langle $0, $1 \rangle",
)

on_segment = define(
    "on_segment",
    (w, x, y),
    exists(t, all_of(between(0, t, 1), *(k(w) == k(x) + t * (k(y) - k(x)) for k in COORDINATES))),
    words="w lies on the segment from x to y",
    run=regions.on_segment,
)

convex = define(
    "convex",
    (C,),
    for_all((x, y, w), implies(C(x), C(y), on_segment(w, x, y), C(w))),
    words="with any two points, C holds the segment between them",
    run=_is_convex,
)

half_plane = define(
    "half_plane",
    (n, c),
    set_of(x, dot(n, x) <= c),
    words="the closed half-plane ⟨n, x⟩ ≤ c",
    run=regions.half_plane,
)

line = define(
    "line", (n, c), set_of(x, dot(n, x) == c), words="the line ⟨n, x⟩ = c", run=regions.line
)

unit_disc = define(
    "unit_disc",
    (),
    set_of(x, first(x) ** 2 + second(x) ** 2 <= 1),
    words="the closed unit disc",
    run=lambda: Region(in_disc=True),
)

overlap = define(
    "overlap",
    (C, D),
    set_of(x, C(x) & D(x)),
    words="the intersection of two sets",
    notation="($0 ∩ $1)",
    latex=r"($0 \cap $1)",
    run=_overlap,
)

common = define(
    "common",
    (F,),
    set_of(x, for_all(i, implies(below(i, length(F)), F[i](x)))),
    words="the intersection of all the sets in F",
    notation="⋂$(0)",
    latex=r"\bigcap $(0)",
    run=lambda shapes: _overlap(*shapes),
)

convex_hull = define(
    "convex_hull",
    (V,),
    set_of(x, for_all(C, implies(convex(C), for_all(y, implies(V(y), C(y))), C(x)))),
    words="the intersection of all the convex sets that contain V",
)

maximises = define(
    "maximises",
    (x, n, C),
    C(x) & for_all(y, implies(C(y), dot(n, y) <= dot(n, x))),
    words="x lies in C, and no point of C goes further in the direction n",
    run=_maximises,
)


@lemma(for_all((a, b), implies(b != 0, exists(t, b * t == a))))
def quotient_exists(p: Proof) -> None:
    nonzero = p.intro()
    p.witness(a / b)
    p.algebra(p.goal, *nonzero)


@lemma(for_all((a, b), (first(pair(a, b)) == a) & (second(pair(a, b)) == b)))
def parts_of_pair(p: Proof) -> None:
    p.intro()


@lemma(for_all((a, b), exists(w, (first(w) == a) & (second(w) == b))))
def point_exists(p: Proof) -> None:
    p.intro()
    p.witness(pair(a, b))


@lemma(for_all((a, b, x), dot(pair(a, b), x) == a * first(x) + b * second(x)))
def dot_of_pair(p: Proof) -> None:
    p.intro()
    p.algebra(p.goal, parts_of_pair(a, b), opening(dot(pair(a, b), x)))


@lemma(for_all(x, dot(RIGHT, x) == first(x)))
def dot_right(p: Proof) -> None:
    p.intro()
    p.qed(dot_of_pair(1, 0, x))


@lemma(for_all((a, b, c, x), iff(half_plane(pair(a, b), c)(x), a * first(x) + b * second(x) <= c)))
def in_half_plane(p: Proof) -> None:
    p.intro()
    p.unfold(half_plane)
    p.algebra(p.goal, dot_of_pair(a, b, x))


@lemma(for_all(x, iff(unit_disc()(x), first(x) ** 2 + second(x) ** 2 <= 1)))
def in_disc(p: Proof) -> None:
    p.intro()
    p.unfold(unit_disc)


@lemma(for_all((C, x, y, w), implies(convex(C), C(x), C(y), on_segment(w, x, y), C(w))))
def segment_inside(p: Proof) -> None:
    p.intro()
    p.qed(convex)


@lemma(
    for_all(
        (n, w, x, y),
        implies(
            on_segment(w, x, y),
            all_of(
                between(dot(n, x), dot(n, w), dot(n, y)) | between(dot(n, y), dot(n, w), dot(n, x)),
                implies(dot(n, w) == dot(n, x), (w == x) | (dot(n, y) == dot(n, x))),
            ),
        ),
    )
)
def values_on_segment(p: Proof) -> None:
    """Along a segment, a linear function is constant or strictly monotone."""
    [inside] = p.intro()
    _, position = p.obtain("t", inside.unfolded(on_segment))
    in_range, *coordinates = position.parts()
    values = [opening(dot(n, each)) for each in (w, x, y)]
    linear = p.algebra(dot(n, w) == dot(n, x) + t * (dot(n, y) - dot(n, x)), *coordinates, *values)
    ordered = p.algebra(p.goal.args[0], linear, in_range)
    stays = all_of(*(k(w) == k(x) for k in COORDINATES))
    flat = p.algebra(implies(dot(n, w) == dot(n, x), (t == 0) | (dot(n, y) == dot(n, x))), linear)
    p.qed(ordered, flat, p.algebra(implies(t == 0, stays), *coordinates), only=True)


@lemma(
    for_all(
        (n, c, x, y),
        implies(dot(n, x) <= c, c < dot(n, y), exists(w, on_segment(w, x, y) & (dot(n, w) == c))),
    )
)
def segment_crosses(p: Proof) -> None:
    sides = p.intro()
    _, share = p.obtain("t", quotient_exists(c - dot(n, x), dot(n, y) - dot(n, x)))
    _, position = p.obtain("w", point_exists(*(k(x) + t * (k(y) - k(x)) for k in COORDINATES)))
    p.witness(w)
    in_range = p.algebra(between(0, t, 1), share, *sides)
    with p.show(on_segment(w, x, y)) as q:
        q.unfold(on_segment)
        q.witness(t)
        q.qed(in_range, position)
    values = [opening(dot(n, each)) for each in (w, x, y)]
    linear = p.algebra(dot(n, w) == dot(n, x) + t * (dot(n, y) - dot(n, x)), position, *values)
    p.algebra(dot(n, w) == c, linear, share)


@lemma(
    for_all(
        (n, c),
        all_of(
            convex(half_plane(n, c)),
            convex(line(n, c)),
            convex(set_of(x, dot(n, x) < c)),
            convex(set_of(x, dot(n, x) > c)),
        ),
    )
)
def linear_sets_convex(p: Proof) -> None:
    """Half-planes, closed or open, and lines are convex."""
    p.intro()
    for q in p.split():
        q.unfold(convex, half_plane, line)
        q.intro()
        q.qed(values_on_segment(n, w, x, y))


@lemma(
    for_all(
        (w, x),
        implies(
            first(w) ** 2 + second(w) ** 2 >= 1,
            unit_disc()(x),
            (x == w) | (dot(w, x) < dot(w, w)),
        ),
    )
)
def disc_behind_tangent(p: Proof) -> None:
    """A point that is not inside the circle is cut off from the rest of the disc by a line."""
    outside, inside = p.intro()
    equal = all_of(*(k(x) == k(w) for k in COORDINATES))
    values = [opening(dot(w, each)) for each in (x, w)]
    apart = p.algebra(equal | (dot(w, x) < dot(w, w)), outside, inside.unfolded(unit_disc), *values)
    p.qed(apart, only=True)


@lemma(convex(unit_disc()))
def disc_convex(p: Proof) -> None:
    p.unfold(convex)
    given = p.intro()
    behind = [
        p.algebra(
            unit_disc()(w) | (end == w) | (dot(w, end) < dot(w, w)),
            disc_behind_tangent(w, end),
            in_disc(w),
            inside,
        )
        for end, inside in zip((x, y), given[:2], strict=True)
    ]
    p.qed(given, behind, values_on_segment(w, w, x, y), only=True)


@lemma(for_all((C, D), implies(convex(C), convex(D), convex(overlap(C, D)))))
def overlap_convex(p: Proof) -> None:
    p.intro()
    p.unfold(convex, overlap)
    p.intro()
    p.qed(segment_inside(C, x, y, w), segment_inside(D, x, y, w))


@lemma(for_all(V, convex(convex_hull(V))))
def hull_convex(p: Proof) -> None:
    p.intro()
    p.suffices(
        for_all(
            (x, y, w),
            implies(convex_hull(V)(x), convex_hull(V)(y), on_segment(w, x, y), convex_hull(V)(w)),
        ),
        opening(convex(convex_hull(V))),
    )
    p.unfold(convex_hull)
    start, end, _, _, contains = p.intro()
    p.qed(p.use(start(C), contains), p.use(end(C), contains), segment_inside(C, x, y, w))


@lemma(for_all((V, x), implies(V(x), convex_hull(V)(x))))
def hull_contains(p: Proof) -> None:
    p.unfold(convex_hull)
    p.intro()


@lemma(
    for_all(
        (V, C),
        implies(
            convex(C),
            for_all(y, implies(V(y), C(y))),
            for_all(x, implies(convex_hull(V)(x), C(x))),
        ),
    )
)
def hull_least(p: Proof) -> None:
    p.unfold(convex_hull)
    *_, inside = p.intro()
    p.use(inside(C))
