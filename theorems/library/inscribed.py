"""Polygons inscribed in the first quarter of the unit circle, as intersections of half-planes.

The corners are arc(u) for u in a set U ⊆ [0, 1] that holds 1. Going through them in order, each
adds one triangle to the fan around arc(1) = (0, 1), and one side to the boundary.
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library import regions
from pacproof.theorems.library.helly import centre_inside, in_cone, multiple_in_cone, sum_in_cone
from pacproof.theorems.library.plane import (
    COORDINATES,
    POINT,
    SHAPE,
    convex,
    convex_hull,
    disc_behind_tangent,
    dot,
    half_plane,
    hull_contains,
    hull_convex,
    hull_least,
    in_disc,
    in_half_plane,
    linear_sets_convex,
    on_segment,
    overlap,
    parts_of_pair,
    segment_inside,
    unit_disc,
)
from pacproof.theorems.library.rightmost import (
    half_plane_keeps_tame,
    keeps_tame,
    only_the_disc_matters,
    overlap_keeps_tame,
)

a, b, u, t, m = pp.variables("a b u t m", pp.REAL)
x = pp.variable("x", POINT)
C, Q = pp.variables("C Q", SHAPE)
U = pp.variable("U", pp.set_sort(pp.REAL))
_ONE = Fraction(1)

arc = pp.define(
    "arc",
    (u,),
    pp.pair((1 - u**2) / (1 + u**2), 2 * u / (1 + u**2)),
    words="the point of the unit circle at the angle 2·arctan(u)",
    run=regions.arc,
    well_defined=pp.Proof.qed,
)

inscribed = pp.define(
    "inscribed",
    (U,),
    convex_hull(pp.set_of(x, pp.exists(u, U(u) & (x == arc(u))))),
    words="the convex hull of the points arc(u), for u in U",
)

under = pp.define(
    "under",
    (a, b),
    half_plane(pp.pair(1 - a * b, a + b), 1 + a * b),
    words="the half-plane on and below the chord from arc(a) to arc(b)",
)

over = pp.define(
    "over",
    (a,),
    half_plane(pp.pair(a - 1, -a - 1), -a - 1),
    words="the half-plane on and above the chord from arc(a) to (0, 1)",
)

outlined = pp.define(
    "outlined",
    (U, a),
    pp.exists(
        Q,
        pp.all_of(
            keeps_tame(Q),
            pp.for_all(x, pp.implies(inscribed(U)(x), Q(x))),
            pp.for_all(x, pp.implies(unit_disc()(x), Q(x), under(a, 1)(x), inscribed(U)(x))),
        ),
    ),
    words="half-planes around the polygon cut it out exactly, below the diagonal from arc(a)",
)

traced = pp.define(
    "traced",
    (U, t),
    pp.for_all(u, pp.implies(U(u), u >= t))
    | pp.exists(
        a,
        pp.all_of(
            U(a), a < t, outlined(U, a), pp.for_all(u, pp.implies(U(u), (u <= a) | (u >= t)))
        ),
    ),
    words="the polygon is outlined up to its last corner before arc(t), if it has one",
)

in_quarter = pp.define(
    "in_quarter",
    (U,),
    U(1) & pp.for_all(u, pp.implies(U(u), pp.between(0, u, 1))),
    words="U holds 1 and lies in [0, 1]",
)


def _gap(a: pp.Term, b: pp.Operand, x: pp.Term) -> pp.Term:
    """Positive below the chord from arc(a) to arc(b), and zero on it."""
    return 1 + a * b - (1 - a * b) * pp.first(x) - (a + b) * pp.second(x)


@pp.lemma(
    pp.for_all(
        u, ((1 + u**2) * pp.first(arc(u)) == 1 - u**2) & ((1 + u**2) * pp.second(arc(u)) == 2 * u)
    )
)
def arc_coordinates(p: pp.Proof) -> None:
    p.qed(parts_of_pair, arc)


@pp.lemma(pp.for_all(u, pp.first(arc(u)) ** 2 + pp.second(arc(u)) ** 2 == 1))
def arc_on_circle(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, arc_coordinates(u))


@pp.lemma(pp.for_all((a, b), pp.implies(arc(a) == arc(b), a == b)))
def arc_one_to_one(p: pp.Proof) -> None:
    p.intro()
    same = p.have(pp.all_of(*(of(arc(a)) == of(arc(b)) for of in COORDINATES)))
    slopes = [
        p.algebra(
            (pp.first(arc(u)) > -1) & (u * (1 + pp.first(arc(u))) == pp.second(arc(u))),
            arc_coordinates(u),
        )
        for u in (a, b)
    ]
    p.algebra(p.goal, same, *slopes)


@pp.lemma(pp.for_all((a, b, x), pp.iff(under(a, b)(x), _gap(a, b, x) >= 0)))
def in_under(p: pp.Proof) -> None:
    p.qed(in_half_plane, under)


@pp.lemma(pp.for_all((a, x), pp.iff(over(a)(x), _gap(a, 1, x) <= 0)))
def in_over(p: pp.Proof) -> None:
    p.qed(in_half_plane, over)


@pp.lemma(pp.for_all((a, b, u), (1 + u**2) * _gap(a, b, arc(u)) == 2 * (u - a) * (u - b)))
def gap_on_arc(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, arc_coordinates(u))


@pp.lemma(pp.for_all((a, b, u), pp.implies(a <= b, (u <= a) | (u >= b), under(a, b)(arc(u)))))
def arc_under_chord(p: pp.Proof) -> None:
    order = p.intro()
    p.algebra(p.goal, *order, gap_on_arc(a, b, u), in_under(a, b, arc(u)))


@pp.lemma(pp.for_all((a, u), pp.implies(pp.between(a, u, 1), over(a)(arc(u)))))
def arc_over_chord(p: pp.Proof) -> None:
    order = p.intro()
    p.algebra(p.goal, *order, gap_on_arc(a, 1, u), in_over(a, arc(u)))


@pp.lemma(pp.for_all((a, b), pp.implies(a + b > 0, convex(under(a, b)) & keeps_tame(under(a, b)))))
def under_is_a_side(p: pp.Proof) -> None:
    p.intro()
    p.unfold(under)
    p.qed(parts_of_pair, half_plane_keeps_tame, linear_sets_convex)


@pp.lemma(pp.for_all(a, pp.implies(a >= 0, convex(over(a)) & keeps_tame(over(a)))))
def over_is_a_side(p: pp.Proof) -> None:
    p.intro()
    p.unfold(over)
    p.qed(parts_of_pair, half_plane_keeps_tame, linear_sets_convex)


@pp.lemma(pp.for_all((U, u), pp.implies(U(u), inscribed(U)(arc(u)))))
def corner_inside(p: pp.Proof) -> None:
    p.qed(hull_contains, inscribed)


@pp.lemma(pp.for_all(U, convex(inscribed(U))))
def inscribed_convex(p: pp.Proof) -> None:
    p.qed(hull_convex, inscribed)


@pp.lemma(
    pp.for_all(
        (U, C),
        pp.implies(
            convex(C),
            pp.for_all(u, pp.implies(U(u), C(arc(u)))),
            pp.for_all(x, pp.implies(inscribed(U)(x), C(x))),
        ),
    )
)
def inscribed_least(p: pp.Proof) -> None:
    p.qed(hull_least, inscribed)


@pp.lemma(pp.for_all((U, a), pp.implies(inscribed(U)(arc(a)), U(a))))
def corner_is_extreme(p: pp.Proof) -> None:
    """The only points of the circle in an inscribed polygon are its corners."""
    p.intro()
    p.contradiction()
    point = arc(a)
    behind = pp.set_of(x, dot(point, x) < dot(point, point))
    with p.show(pp.for_all(u, pp.implies(U(u), behind(arc(u))))) as corners:
        corners.qed(arc_on_circle, in_disc, disc_behind_tangent, arc_one_to_one)
    is_convex = linear_sets_convex(point, dot(point, point)).parts()[2]
    p.qed(p.use(inscribed_least(U, behind), is_convex, corners)(point))


@pp.lemma(
    pp.for_all(
        (a, x),
        pp.implies(
            pp.between(0, a, 1),
            unit_disc()(x),
            _gap(a, 1, x) == 0,
            pp.exists(
                t,
                pp.all_of(
                    pp.between(0, t, 1),
                    (1 + a**2) * pp.first(x) == t * (1 - a**2),
                    (1 + a**2) * (1 - pp.second(x)) == t * (1 - a) ** 2,
                ),
            ),
        ),
    )
)
def along_chord(p: pp.Proof) -> None:
    in_range, inside, on_line = p.intro()
    p.witness(pp.if_else(a == 1, 0, (1 + a**2) * pp.first(x) / (1 - a**2)))
    p.algebra(p.goal, in_range, inside.unfolded(unit_disc), on_line)


@pp.lemma(
    pp.for_all(
        (C, a, x),
        pp.implies(
            convex(C),
            pp.between(0, a, 1),
            C(arc(a)),
            C(arc(1)),
            unit_disc()(x),
            over(a)(x),
            under(a, 1)(x),
            C(x),
        ),
    )
)
def chord_inside(p: pp.Proof) -> None:
    """A line meets the disc in no more than its chord."""
    _, in_range, _, _, inside, above, beneath = p.intro()
    with p.show(on_segment(x, arc(1), arc(a))) as q:
        on_line = q.algebra(_gap(a, 1, x) == 0, above, beneath, in_over(a, x), in_under(a, 1, x))
        share, position = q.obtain("t", along_chord(a, x), in_range, inside, on_line)
        q.unfold(on_segment)
        q.witness(share)
        q.algebra(q.goal, position, arc_coordinates(a), arc_coordinates(1))
    p.use(segment_inside(C, arc(1), arc(a), x))


@pp.lemma(
    pp.for_all(
        (C, u, m),
        pp.implies(C(arc(u)), m >= 0, in_cone(C, m * (1 + u**2), m * (1 - u**2), m * (2 * u))),
    )
)
def corner_in_cone(p: pp.Proof) -> None:
    inside, weight = p.intro()
    scaled = multiple_in_cone(C, arc(u), *p.goal.args[1:])
    p.algebra(scaled.statement.args[0], inside, weight, arc_coordinates(u))
    p.use(scaled)


@pp.lemma(
    pp.for_all(
        (C, a, b, x),
        pp.implies(
            convex(C),
            pp.between(a, b, 1, "()"),
            C(arc(a)),
            C(arc(b)),
            C(arc(1)),
            under(b, 1)(x),
            over(a)(x),
            under(a, b)(x),
            C(x),
        ),
    )
)
def triangle_inside(p: pp.Proof) -> None:
    """A point within the three sides of a triangle is a weighted mean of its corners."""
    _, order, _, _, _, *sides = p.intro()
    signs = [in_under(b, 1, x), in_over(a, x), in_under(a, b, x)]
    weights = [(1 - b) * _gap(b, 1, x), (a - 1) * _gap(a, 1, x), (b - a) * _gap(a, b, x)]
    members = []
    corners: list[pp.Operand] = [a, b, _ONE]
    for corner, weight, side, sign in zip(corners, weights, sides, signs, strict=True):
        p.algebra(weight >= 0, order, side, sign)
        members.append(p.use(corner_in_cone(C, corner, weight)))
    _, mass, *moments = sum_in_cone(p, members).statement.args
    p.algebra(mass > 0, order)
    p.use(centre_inside(C, x, mass, *moments))


@pp.lemma(
    pp.for_all(
        (U, a),
        pp.implies(in_quarter(U), U(a), pp.for_all(u, pp.implies(U(u), u >= a)), outlined(U, a)),
    )
)
def first_corner(p: pp.Proof) -> None:
    quarter, _, least = p.intro()
    has_top, bounded = quarter.unfolded(in_quarter).parts()
    p.use(bounded(a))
    p.use(over_is_a_side(a))
    p.unfold(outlined)
    p.witness(over(a))
    _, around, exact = p.split()
    around.qed(arc_over_chord, inscribed_least, least, bounded)
    exact.intro()
    ends = [corner_inside(U, a), corner_inside(U, 1), has_top, inscribed_convex(U)]
    exact.qed(chord_inside(inscribed(U), a, x), ends)


@pp.lemma(
    pp.for_all(
        (U, a, b),
        pp.implies(
            in_quarter(U),
            U(a),
            U(b),
            a < b,
            pp.for_all(u, pp.implies(U(u), (u <= a) | (u >= b))),
            outlined(U, a),
            outlined(U, b),
        ),
    )
)
def next_corner(p: pp.Proof) -> None:
    quarter, _, _, _, adjacent, so_far = p.intro()
    has_top, bounded = quarter.unfolded(in_quarter).parts()
    p.use(bounded(a))
    p.use(bounded(b))
    p.use(under_is_a_side(a, b))
    _, was_around, was_exact = p.obtain("Q", so_far.unfolded(outlined))[1].parts()
    with p.show(pp.for_all(u, pp.implies(U(u), under(a, b)(arc(u))))) as corners:
        corners.qed(arc_under_chord, adjacent)
    p.unfold(outlined)
    p.witness(overlap(Q, under(a, b)))
    keeps, around, exact = p.split()
    keeps.use(overlap_keeps_tame(Q, under(a, b)))
    around.qed(overlap, was_around, inscribed_least(U, under(a, b)), corners)
    exact.unfold(overlap)
    exact.intro()
    sides = exact.algebra(over(a)(x) | under(a, 1)(x), in_over(a, x), in_under(a, 1, x))
    exact.qed(corner_inside, triangle_inside, inscribed_convex, sides, was_exact, has_top)


@pp.lemma(pp.for_all((U, b), pp.implies(in_quarter(U), traced(U, b), U(b), outlined(U, b))))
def traced_corner(p: pp.Proof) -> None:
    p.qed(next_corner, first_corner, traced)


@pp.lemma(
    pp.for_all(
        (U, b, t),
        pp.implies(
            in_quarter(U),
            traced(U, b),
            b < t,
            pp.for_all(u, pp.implies(U(u), (u <= b) | (u >= t))),
            traced(U, t),
        ),
    )
)
def trace_further(p: pp.Proof) -> None:
    p.qed(traced_corner, traced)


@pp.lemma(pp.for_all(U, pp.implies(in_quarter(U), traced(U, 1), keeps_tame(inscribed(U)))))
def traced_keeps_tame(p: pp.Proof) -> None:
    """A polygon that is traced to its end is the disc, cut by half-planes."""
    p.qed(traced_corner, in_under, only_the_disc_matters, in_quarter, outlined, unit_disc)
