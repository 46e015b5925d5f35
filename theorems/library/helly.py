"""Weighted means of points, Radon's lemma and Helly's theorem in the plane."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import add

from pacproof import (
    INT,
    REAL,
    Fact,
    Proof,
    Term,
    all_of,
    any_of,
    below,
    between,
    define,
    exists,
    first,
    for_all,
    function_sort,
    implies,
    lemma,
    maximum,
    nat,
    second,
    variable,
    variables,
)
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

x, y, w = variables("x y w", POINT)
B, C = variables("B C", SHAPE)
F = variable("F", function_sort(INT, SHAPE))
m, a, b, M, c, d, t = variables("m a b M c d t", REAL)
i, j, k = variables("i j k", INT)
n = nat("n")
points = variables("x1 x2 x3 x4", POINT)
weights = variables("c1 c2 c3 c4", REAL)
shapes = variables("C1 C2 C3 C4", SHAPE)


def _is_centre(point: Term, mass: Term, *moments: Term) -> Term:
    return all_of(
        *(mass * of(point) == each for of, each in zip(COORDINATES, moments, strict=True))
    )


def _totals(masses: Sequence[Term]) -> list[Term]:
    """The mass and the two moments of the four points."""
    moments = ([m * of(x) for m, x in zip(masses, points, strict=True)] for of in COORDINATES)
    return [reduce(add, terms) for terms in (masses, *moments)]


in_cone = define(
    "in_cone",
    (C, m, a, b),
    exists(x, all_of(m >= 0, implies(m > 0, C(x)), _is_centre(x, m, a, b))),
    words="(a, b) is m times a point of C, or m and (a, b) are zero",
)


@lemma(for_all((m, a, b), implies(m > 0, exists(w, _is_centre(w, m, a, b)))))
def centre_exists(p: Proof) -> None:
    p.intro()
    _, across = p.obtain("c", quotient_exists(a, m))
    _, up = p.obtain("d", quotient_exists(b, m))
    _, position = p.obtain("w", point_exists(c, d))
    p.witness(w)
    p.algebra(p.goal, across, up, position)


@lemma(
    for_all(
        (C, x, m, a, b),
        implies(m >= 0, implies(m > 0, C(x)), _is_centre(x, m, a, b), in_cone(C, m, a, b)),
    )
)
def multiple_in_cone(p: Proof) -> None:
    p.intro()
    p.unfold(in_cone)
    p.witness(x)


@lemma(for_all((C, w, m, a, b), implies(in_cone(C, m, a, b), m > 0, _is_centre(w, m, a, b), C(w))))
def centre_inside(p: Proof) -> None:
    inside, positive, centre = p.intro()
    _, found = p.obtain("x", inside.unfolded(in_cone))
    _, member, same = found.parts()
    equal = p.algebra(all_of(*(of(w) == of(x) for of in COORDINATES)), positive, centre, same)
    p.qed(member, positive, equal, only=True)


@lemma(
    for_all(
        (C, m, a, b, M, c, d),
        implies(
            convex(C), in_cone(C, m, a, b), in_cone(C, M, c, d), in_cone(C, m + M, a + c, b + d)
        ),
    )
)
def cone_adds(p: Proof) -> None:
    is_convex, one, other = p.intro()
    light, has_x, at_x = p.obtain("x", one.unfolded(in_cone))[1].parts()
    heavy, has_y, at_y = p.obtain("y", other.unfolded(in_cone))[1].parts()
    unchanged = [
        p.algebra(implies(m == 0, (a == 0) & (b == 0)), at_x),
        p.algebra(implies(M == 0, (c == 0) & (d == 0)), at_y),
    ]
    with p.show(implies(m > 0, M > 0, p.goal)) as q:
        positive = q.intro()
        _, share = q.obtain("t", quotient_exists(M, m + M))
        _, position = q.obtain("w", point_exists(*(f(x) + t * (f(y) - f(x)) for f in COORDINATES)))
        with q.show(on_segment(w, x, y)) as between_them:
            between_them.unfold(on_segment)
            between_them.witness(t)
            between_them.algebra(between(0, t, 1), share, *positive)
        inside = segment_inside(C, x, y, w)
        for of, mine, theirs, at in zip(
            COORDINATES, at_x.parts(), at_y.parts(), position.parts(), strict=True
        ):
            moved = q.algebra((m + M) * of(w) == (m + M) * of(x) + M * (of(y) - of(x)), share, at)
            total = mine.statement.args[1] + theirs.statement.args[1]
            q.algebra((m + M) * of(w) == total, moved, mine, theirs)
        q.have(
            (m + M >= 0) & implies(m + M > 0, C(w)),
            inside, is_convex, between_them, has_x, has_y, *positive,
            only=True,
        )  # fmt: skip
        q.use(multiple_in_cone(C, w, m + M, a + c, b + d))
    p.qed(q, one, other, light, heavy, *unchanged, only=True)


def sum_in_cone(p: Proof, members: Sequence[Fact]) -> Fact:
    """Adds up facts `in_cone(C, …)` about one convex set."""

    def added(left: Fact, right: Fact) -> Fact:
        return p.use(cone_adds(*left.statement.args, *right.statement.args[1:]), left, right)

    return reduce(added, members)


@lemma(
    for_all(
        (C, w, *weights, *points),
        implies(
            convex(C),
            all_of(*(m >= 0 for m in weights)),
            all_of(*(implies(m > 0, C(x)) for m, x in zip(weights, points, strict=True))),
            _totals(weights)[0] > 0,
            _is_centre(w, *_totals(weights)),
            C(w),
        ),
    )
)
def mean_inside(p: Proof) -> None:
    """A convex set holds each weighted mean of four of its points."""
    p.intro()
    members = [
        p.use(multiple_in_cone(C, x, m, m * first(x), m * second(x)))
        for m, x in zip(weights, points, strict=True)
    ]
    sum_in_cone(p, members)
    p.use(centre_inside(C, w, *_totals(weights)))


def _is_dependence(masses: Sequence[Term]) -> Term:
    return all_of(any_of(*(m != 0 for m in masses)), *(each == 0 for each in _totals(masses)))


def _area(x: Term, y: Term, w: Term) -> Term:
    """Twice the signed area of a triangle."""
    across, up = first(y) - first(x), second(y) - second(x)
    return across * (second(w) - second(x)) - up * (first(w) - first(x))


@lemma(for_all(points, exists(weights, _is_dependence(weights))))
def affinely_dependent(p: Proof) -> None:
    """Four points of the plane are affinely dependent."""
    p.intro()
    x1, x2, x3, x4 = points
    area, zero = _area(x1, x2, x3), 0 * first(x1)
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
        (all_of(*(of(x1) == of(x2) for of in COORDINATES)), [zero + 1, zero - 1, zero, zero]),
    ]
    settled = []
    for case, masses in cases:
        with p.show(implies(case, p.goal)) as q:
            assumed = q.assume()
            q.witness(*masses)
            q.algebra(q.goal, assumed)
        settled.append(q)
    p.qed(p.algebra(p.goal, *settled))


@lemma(
    for_all(
        (w, m, a, b, M, c, d),
        implies(_is_centre(w, m, a, b), M == m, c == a, d == b, _is_centre(w, M, c, d)),
    )
)
def same_centre(p: Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


def _holds_three(shape: Term) -> Term:
    return any_of(*(all_of(*map(shape, three)) for three in combinations(points, 3)))


@lemma(for_all(points, exists(w, for_all(C, implies(convex(C), _holds_three(C), C(w))))))
def radon(p: Proof) -> None:
    """Radon's lemma: some point lies in the hull of any three of four given points."""
    p.intro()
    found = affinely_dependent(*points)
    for weight in weights:
        _, found = p.obtain(weight.data, found)
    nonzero, balanced, *moments = found.parts()
    gains, losses = variables("p1 p2 p3 p4", REAL), []
    signs = []
    for gain, weight in zip(gains, weights, strict=True):
        signs.append(p.obtain(gain.data, quotient_exists(maximum(weight, 0), 1))[1])
        losses.append(gain - weight)
    positive = [
        p.have(_totals(masses)[0] > 0, nonzero, balanced, signs, only=True)
        for masses in (gains, losses)
    ]
    _, centre = p.obtain("w", centre_exists(*_totals(gains)))
    same_mass = p.have(_totals(losses)[0] == _totals(gains)[0], balanced, only=True)
    same_moments = [
        p.have(lost == gained, moment, only=True)
        for lost, gained, moment in zip(
            _totals(losses)[1:], _totals(gains)[1:], moments, strict=True
        )
    ]
    p.use(
        same_centre(w, *_totals(gains), *_totals(losses)),
        centre,
        same_mass,
        same_moments,
        note="The positive and the negative weights have the same centre.",
    )
    p.witness(w)
    hypotheses = p.intro()
    means = [mean_inside(C, w, *masses, *points) for masses in (gains, losses)]
    p.qed(*means, *hypotheses, *positive)


def _meet(*sets: Term) -> Term:
    return exists(x, all_of(*(each(x) for each in sets)))


@lemma(
    for_all(
        shapes,
        implies(
            *map(convex, shapes),
            *(_meet(*three) for three in combinations(shapes, 3)),
            _meet(*shapes),
        ),
    )
)
def helly_for_four(p: Proof) -> None:
    """Four convex sets meet if every three of them do."""
    triples = p.intro()[len(shapes) :]
    for point, triple in zip(points, triples, strict=True):
        p.obtain(point.data, triple)
    _, central = p.obtain("w", radon(*points))
    p.witness(w)
    p.qed([central(each) for each in shapes])


@lemma(
    for_all(
        (n, F, B),
        implies(
            convex(B),
            for_all(i, implies(below(i, n), convex(F(i)))),
            _meet(B),
            for_all((i, j), implies(below(i, n), below(j, n), _meet(B, F(i), F(j)))),
            for_all(
                (i, j, k), implies(below(i, n), below(j, n), below(k, n), _meet(F(i), F(j), F(k)))
            ),
            exists(x, B(x) & for_all(i, implies(below(i, n), F(i)(x)))),
        ),
    )
)
def helly(p: Proof) -> None:
    """Helly's theorem: the convex sets B, F(0), …, F(n − 1) meet if every three of them do."""
    base, step = p.induction()
    base.intro()

    step.fix()
    fewer = step.assume()
    _, all_convex, _, pairs, triples = step.intro()
    narrowed = overlap(B, F(n))
    step.use(all_convex(n))
    step.use(overlap_convex(B, F(n)))
    with step.show(_meet(narrowed)) as nonempty:
        point, found = nonempty.obtain("y", pairs(n, n))
        nonempty.witness(point)
        nonempty.qed(found, overlap, only=True)
    with step.show(
        for_all((i, j), implies(below(i, n), below(j, n), _meet(narrowed, F(i), F(j))))
    ) as still_meet:
        q = still_meet
        q.intro()
        three = [pairs(n, i), pairs(n, j), pairs(i, j), triples(n, i, j)]
        given = [q.use(each) for each in (all_convex(i), all_convex(j), *three)]
        point, found = q.obtain("y", helly_for_four(B, F(n), F(i), F(j)), given)
        q.witness(point)
        q.qed(found, overlap, only=True)
    smaller = fewer(F, narrowed)
    with step.show(smaller.statement.args[0].args[-1]) as others_meet:
        in_range = others_meet.intro()
        others_meet.qed(triples(i, j, k), in_range, only=True)
    convexity = step.have(for_all(i, implies(below(i, n), convex(F(i)))), all_convex, only=True)
    point, found = step.obtain("y", smaller, nonempty, still_meet, others_meet, convexity)
    in_narrowed, in_others = found.parts()
    step.witness(point)
    step.qed(in_narrowed.unfolded(overlap), in_others, only=True)
