"""Weighted means of points, Radon's lemma and Helly's theorem in the plane."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import add

import pacproof as pp
from pacproof.theorems.library.plane import (
    COORDINATES,
    POINT,
    SHAPE,
    convex,
    on_segment,
    overlap,
    overlap_convex,
    point_exists,
    quotient_exists,
    segment_inside,
)

x, y, w = pp.variables("x y w", POINT)
B, C = pp.variables("B C", SHAPE)
F = pp.variable("F", pp.function_sort(pp.INT, SHAPE))
m, a, b, M, c, d, t = pp.variables("m a b M c d t", pp.REAL)
i, j, k = pp.variables("i j k", pp.INT)
n = pp.nat("n")
points = pp.variables("x1 x2 x3 x4", POINT)
weights = pp.variables("c1 c2 c3 c4", pp.REAL)
shapes = pp.variables("C1 C2 C3 C4", SHAPE)


def _is_centre(point: pp.Term, mass: pp.Term, *moments: pp.Term) -> pp.Term:
    return pp.all_of(
        *(mass * of(point) == each for of, each in zip(COORDINATES, moments, strict=True))
    )


def _totals(masses: Sequence[pp.Term]) -> list[pp.Term]:
    """The mass and the two moments of the four points."""
    moments = ([m * of(x) for m, x in zip(masses, points, strict=True)] for of in COORDINATES)
    return [reduce(add, terms) for terms in (masses, *moments)]


in_cone = pp.define(
    "in_cone",
    (C, m, a, b),
    pp.exists(x, pp.all_of(m >= 0, pp.implies(m > 0, C(x)), _is_centre(x, m, a, b))),
    words="(a, b) is m times a point of C, or m and (a, b) are zero",
)


@pp.lemma(pp.for_all((m, a, b), pp.implies(m > 0, pp.exists(w, _is_centre(w, m, a, b)))))
def centre_exists(p: pp.Proof) -> None:
    p.intro()
    p.obtain("c", quotient_exists(a, m))
    p.obtain("d", quotient_exists(b, m))
    p.obtain("w", point_exists(c, d))
    p.witness(w)


@pp.lemma(
    pp.for_all(
        (C, x, m, a, b),
        pp.implies(m >= 0, pp.implies(m > 0, C(x)), _is_centre(x, m, a, b), in_cone(C, m, a, b)),
    )
)
def multiple_in_cone(p: pp.Proof) -> None:
    p.qed(in_cone)


@pp.lemma(
    pp.for_all(
        (C, w, m, a, b), pp.implies(in_cone(C, m, a, b), m > 0, _is_centre(w, m, a, b), C(w))
    )
)
def centre_inside(p: pp.Proof) -> None:
    p.qed(in_cone)


@pp.lemma(
    pp.for_all(
        (C, m, a, b, M, c, d),
        pp.implies(
            convex(C), in_cone(C, m, a, b), in_cone(C, M, c, d), in_cone(C, m + M, a + c, b + d)
        ),
    )
)
def cone_adds(p: pp.Proof) -> None:
    is_convex, one, other = p.intro()
    light, has_x, at_x = p.obtain("x", one.unfolded(in_cone))[1].parts()
    heavy, has_y, at_y = p.obtain("y", other.unfolded(in_cone))[1].parts()
    unchanged = [
        p.algebra(pp.implies(m == 0, (a == 0) & (b == 0)), at_x),
        p.algebra(pp.implies(M == 0, (c == 0) & (d == 0)), at_y),
    ]
    with p.show(pp.implies(m > 0, M > 0, p.goal)) as q:
        positive = q.intro()
        _, share = q.obtain("t", quotient_exists(M, m + M))
        _, position = q.obtain("w", point_exists(*(f(x) + t * (f(y) - f(x)) for f in COORDINATES)))
        with q.show(on_segment(w, x, y)) as between_them:
            between_them.unfold(on_segment)
            between_them.witness(t)
            between_them.algebra(pp.between(0, t, 1), share, *positive)
        inside = segment_inside(C, x, y, w)
        for of, mine, theirs, at in zip(
            COORDINATES, at_x.parts(), at_y.parts(), position.parts(), strict=True
        ):
            moved = q.algebra((m + M) * of(w) == (m + M) * of(x) + M * (of(y) - of(x)), share, at)
            total = mine.statement.args[1] + theirs.statement.args[1]
            q.algebra((m + M) * of(w) == total, moved, mine, theirs)
        q.have(
            (m + M >= 0) & pp.implies(m + M > 0, C(w)),
            inside, is_convex, between_them, has_x, has_y, *positive,
            only=True,
        )  # fmt: skip
        q.use(multiple_in_cone(C, w, m + M, a + c, b + d))
    p.qed(q, one, other, light, heavy, *unchanged, only=True)


def sum_in_cone(p: pp.Proof, members: Sequence[pp.Fact]) -> pp.Fact:
    """Adds up facts `in_cone(C, …)` about one convex set."""

    def added(left: pp.Fact, right: pp.Fact) -> pp.Fact:
        return p.use(cone_adds(*left.statement.args, *right.statement.args[1:]), left, right)

    return reduce(added, members)


@pp.lemma(
    pp.for_all(
        (C, w, *weights, *points),
        pp.implies(
            convex(C),
            pp.all_of(*(m >= 0 for m in weights)),
            pp.all_of(*(pp.implies(m > 0, C(x)) for m, x in zip(weights, points, strict=True))),
            _totals(weights)[0] > 0,
            _is_centre(w, *_totals(weights)),
            C(w),
        ),
    )
)
def mean_inside(p: pp.Proof) -> None:
    """A convex set holds each weighted mean of four of its points."""
    p.intro()
    members = [
        p.use(multiple_in_cone(C, x, m, m * pp.first(x), m * pp.second(x)))
        for m, x in zip(weights, points, strict=True)
    ]
    sum_in_cone(p, members)
    p.use(centre_inside(C, w, *_totals(weights)))


def _is_dependence(masses: Sequence[pp.Term]) -> pp.Term:
    return pp.all_of(pp.any_of(*(m != 0 for m in masses)), *(each == 0 for each in _totals(masses)))


def _area(x: pp.Term, y: pp.Term, w: pp.Term) -> pp.Term:
    """Twice the signed area of a triangle."""
    across, up = pp.first(y) - pp.first(x), pp.second(y) - pp.second(x)
    return across * (pp.second(w) - pp.second(x)) - up * (pp.first(w) - pp.first(x))


@pp.lemma(pp.for_all(points, pp.exists(weights, _is_dependence(weights))))
def affinely_dependent(p: pp.Proof) -> None:
    """Four points of the plane are affinely dependent."""
    p.intro()
    x1, x2, x3, x4 = points
    area, zero = _area(x1, x2, x3), 0 * pp.first(x1)
    in_a_row = [
        (
            (area == 0) & (of(x1) != of(x2)),
            [of(x2) - of(x3), of(x3) - of(x1), of(x1) - of(x2), zero],
        )
        for of in COORDINATES
    ]
    cases = [
        (area != 0, [_area(x2, x3, x4), -_area(x1, x3, x4), _area(x1, x2, x4), -area]),
        *in_a_row,
        (pp.all_of(*(of(x1) == of(x2) for of in COORDINATES)), [zero + 1, zero - 1, zero, zero]),
    ]
    settled = []
    for case, masses in cases:
        with p.show(pp.implies(case, p.goal)) as q:
            assumed = q.assume()
            q.witness(*masses)
            q.algebra(q.goal, assumed)
        settled.append(q)
    p.qed(p.algebra(p.goal, *settled))


@pp.lemma(
    pp.for_all(
        (w, m, a, b, M, c, d),
        pp.implies(_is_centre(w, m, a, b), M == m, c == a, d == b, _is_centre(w, M, c, d)),
    )
)
def same_centre(p: pp.Proof) -> None:
    p.qed()


def _holds_three(shape: pp.Term) -> pp.Term:
    return pp.any_of(*(pp.all_of(*map(shape, three)) for three in combinations(points, 3)))


@pp.lemma(
    pp.for_all(points, pp.exists(w, pp.for_all(C, pp.implies(convex(C), _holds_three(C), C(w)))))
)
def radon(p: pp.Proof) -> None:
    """Radon's lemma: some point lies in the hull of any three of four given points."""
    p.intro()
    found = affinely_dependent(*points)
    for weight in weights:
        _, found = p.obtain(weight.data, found)
    nonzero, balanced, *moments = found.parts()
    gains, losses = pp.variables("p1 p2 p3 p4", pp.REAL), []
    signs = []
    for gain, weight in zip(gains, weights, strict=True):
        signs.append(p.obtain(gain.data, quotient_exists(pp.maximum(weight, 0), 1))[1])
        losses.append(gain - weight)
    positive = [
        p.have(_totals(masses)[0] > 0, nonzero, balanced, signs, only=True)
        for masses in (gains, losses)
    ]
    p.obtain("w", centre_exists(*_totals(gains)))
    p.have(_totals(losses)[0] == _totals(gains)[0], balanced, only=True)
    same_moments = [
        p.have(lost == gained, moment, only=True)
        for lost, gained, moment in zip(
            _totals(losses)[1:], _totals(gains)[1:], moments, strict=True
        )
    ]
    p.use(
        same_centre(w, *_totals(gains), *_totals(losses)),
        same_moments,
        note="The positive and the negative weights have the same centre.",
    )
    p.witness(w)
    hypotheses = p.intro()
    means = [mean_inside(C, w, *masses, *points) for masses in (gains, losses)]
    p.qed(*means, *hypotheses, *positive)


def _meet(*sets: pp.Term) -> pp.Term:
    return pp.exists(x, pp.all_of(*(each(x) for each in sets)))


@pp.lemma(
    pp.for_all(
        shapes,
        pp.implies(
            *map(convex, shapes),
            *(_meet(*three) for three in combinations(shapes, 3)),
            _meet(*shapes),
        ),
    )
)
def helly_for_four(p: pp.Proof) -> None:
    """Four convex sets meet if every three of them do."""
    triples = p.intro()[len(shapes) :]
    for point, triple in zip(points, triples, strict=True):
        p.obtain(point.data, triple)
    p.obtain("w", radon(*points))


@pp.lemma(
    pp.for_all(
        (n, F, B),
        pp.implies(
            convex(B),
            pp.for_all(i, pp.implies(pp.below(i, n), convex(F(i)))),
            _meet(B),
            pp.for_all((i, j), pp.implies(pp.below(i, n), pp.below(j, n), _meet(B, F(i), F(j)))),
            pp.for_all(
                (i, j, k),
                pp.implies(pp.below(i, n), pp.below(j, n), pp.below(k, n), _meet(F(i), F(j), F(k))),
            ),
            pp.exists(x, B(x) & pp.for_all(i, pp.implies(pp.below(i, n), F(i)(x)))),
        ),
    )
)
def helly(p: pp.Proof) -> None:
    """Helly's theorem: the convex sets B, F(0), …, F(n − 1) meet if every three of them do."""
    base, step = p.induction()
    base.intro()

    fewer, _, all_convex, _, pairs, triples = step.intro()
    narrowed = overlap(B, F(n))
    step.use(all_convex(n))
    step.use(overlap_convex(B, F(n)))
    nonempty = step.have(_meet(narrowed), overlap)
    two_meet = pp.implies(pp.below(i, n), pp.below(j, n), _meet(narrowed, F(i), F(j)))
    with step.show(pp.for_all((i, j), two_meet)) as still_meet:
        still_meet.intro()
        three = [pairs(n, i), pairs(n, j), pairs(i, j), triples(n, i, j)]
        still_meet.obtain("y", helly_for_four(B, F(n), F(i), F(j)), all_convex, three)
        still_meet.qed(overlap)
    smaller = fewer(F, narrowed)
    others_meet = step.have(smaller.statement.args[0].args[-1], triples)
    point, found = step.obtain("y", smaller, nonempty, still_meet, others_meet)
    step.witness(point)
    step.qed(found.unfolded(overlap), only=True)
