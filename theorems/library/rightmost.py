"""The unit disc, cut by half-planes that are not vertical, has exactly one rightmost point.

No compactness is used. If a cut removes the rightmost point, the new one lies on the cutting
line, and on a line the disc's own is given by a square root.
"""

import pacproof as pp
from pacproof.theorems.library.plane import (
    COORDINATES,
    POINT,
    RIGHT,
    SHAPE,
    common,
    convex,
    disc_convex,
    dot,
    dot_right,
    half_plane,
    in_disc,
    line,
    linear_sets_convex,
    maximises,
    overlap,
    overlap_convex,
    point_exists,
    quotient_exists,
    segment_crosses,
    segment_inside,
    unit_disc,
    values_on_segment,
)
from pacproof.theorems.library.roots import sqrt, sqrt_squared

x, y, w, g, n, m = pp.variables("x y w g n m", POINT)
K, C, D = pp.variables("K C D", SHAPE)
F, i, j = pp.variable("F", pp.tuple_sort(SHAPE)), pp.variable("i", pp.INT), pp.nat("j")
a, b, c, d, e, k, h, r, t = pp.variables("a b c d e k h r t", pp.REAL)


is_peak = pp.define(
    "is_peak",
    (g, K),
    K(g) & pp.for_all(y, pp.implies(K(y), (y == g) | (pp.first(y) < pp.first(g)))),
    words="g lies in K, strictly to the right of all its other points",
)

peaked = pp.define(
    "peaked",
    (K,),
    pp.for_all(x, pp.implies(K(x), pp.exists(g, is_peak(g, K)))),
    words="K is empty or has exactly one rightmost point",
)

tame = pp.define(
    "tame",
    (K,),
    pp.all_of(
        convex(K),
        pp.for_all(x, pp.implies(K(x), unit_disc()(x))),
        peaked(K),
        pp.for_all((m, d), pp.implies(pp.second(m) != 0, peaked(overlap(K, line(m, d))))),
    ),
    words="K is a convex, peaked part of the disc, and is peaked on each line that is not vertical",
)

keeps_tame = pp.define(
    "keeps_tame",
    (C,),
    pp.for_all(K, pp.implies(tame(K), tame(overlap(K, C)))),
    words="cutting a tame set down to C leaves it tame",
)


def _same_sets(p: pp.Proof, left: pp.Term, right: pp.Term, *by: pp.Fact) -> pp.Fact:
    agree = p.have(pp.for_all(x, pp.iff(left(x), right(x))), overlap, *by, only=True)
    return p.use(pp.extensionality(left, right), agree)


@pp.lemma(
    pp.for_all(
        (K, g, x, n, c),
        pp.implies(
            convex(K),
            is_peak(g, K),
            K(x),
            dot(n, x) <= c,
            c < dot(n, g),
            pp.exists(w, overlap(K, line(n, c))(w) & ((x == w) | (pp.first(x) < pp.first(w)))),
        ),
    )
)
def towards_peak(p: pp.Proof) -> None:
    """On the way to the rightmost point, one moves right."""
    _, peak, *_ = p.intro()
    _, others = peak.unfolded(is_peak).parts()
    p.obtain("w", segment_crosses(n, c, x, g))
    p.witness(w)
    p.qed(segment_inside, values_on_segment, dot_right, is_peak, peak, others, overlap, line)


@pp.lemma(
    pp.for_all(
        (K, n, c),
        pp.implies(
            convex(K),
            peaked(K),
            peaked(overlap(K, line(n, c))),
            peaked(overlap(K, half_plane(n, c))),
        ),
    )
)
def cut_is_peaked(p: pp.Proof) -> None:
    """A cut keeps the rightmost point, or moves it to the cutting line."""
    _, whole, on_line = p.intro()
    cut = overlap(K, half_plane(n, c))
    p.unfold(peaked)
    [member] = p.intro()
    p.have(K(x) & (dot(n, x) <= c), member.unfolded(overlap, half_plane))
    _, peak = p.obtain("g", whole.unfolded(peaked)(x))
    kept = p.have(pp.implies(dot(n, g) <= c, is_peak(g, cut)), is_peak, overlap, half_plane, peak)
    with p.show(pp.implies(c < dot(n, g), p.goal)) as moved:
        moved.intro()
        crossing, _ = moved.obtain("v", towards_peak(K, g, x, n, c))
        top, best = moved.obtain("top", on_line.unfolded(peaked)(crossing))
        on_edge, beats = best.unfolded(is_peak).parts()
        moved.witness(top)
        moved.unfold(is_peak)
        moved.qed(towards_peak, overlap, half_plane, line, on_edge, beats)
    p.qed(kept, moved, only=True)


@pp.lemma(
    pp.for_all(
        (m, n, x, y, g),
        pp.implies(
            pp.second(m) != 0,
            dot(m, y) == dot(m, x),
            dot(m, g) == dot(m, x),
            dot(n, y) == dot(n, x),
            (y == x) | (dot(n, g) == dot(n, x)),
        ),
    )
)
def lines_meet_once(p: pp.Proof) -> None:
    """Two lines with two common points have all their points in common."""
    slanted, *level = p.intro()
    _, slope = p.obtain("k", quotient_exists(-pp.first(m), pp.second(m)))
    rises = [
        p.algebra(
            pp.second(end) == pp.second(x) + k * (pp.first(end) - pp.first(x)),
            slanted,
            slope,
            same.unfolded(dot),
        )
        for end, same in zip((y, g), level[:2], strict=True)
    ]
    equal = pp.all_of(*(of(y) == of(x) for of in COORDINATES))
    parallel = pp.first(n) + k * pp.second(n) == 0
    p.algebra(equal | parallel, rises[0], level[2].unfolded(dot))
    values = [pp.opening(dot(n, each)) for each in (g, x)]
    p.algebra(pp.implies(parallel, dot(n, g) == dot(n, x)), rises[1], *values)


@pp.lemma(
    pp.for_all(
        (K, m, d, n, c),
        pp.implies(
            pp.second(m) != 0,
            peaked(overlap(K, line(m, d))),
            peaked(overlap(overlap(K, line(m, d)), line(n, c))),
        ),
    )
)
def crossing_is_peaked(p: pp.Proof) -> None:
    _, on_line = p.intro()
    both = overlap(overlap(K, line(m, d)), line(n, c))
    p.unfold(peaked)
    [member] = p.intro()
    p.have(overlap(K, line(m, d))(x), member.unfolded(overlap), overlap)
    _, peak = p.obtain("g", on_line.unfolded(peaked)(x))
    _, beats = peak.unfolded(is_peak, overlap, line).parts()
    with p.show(is_peak(pp.if_else(dot(n, g) == c, g, x), both)) as q:
        q.qed(lines_meet_once, is_peak, overlap, line, beats)
    p.witness(pp.if_else(dot(n, g) == c, g, x))


@pp.lemma(pp.for_all((n, c), pp.implies(pp.second(n) != 0, keeps_tame(half_plane(n, c)))))
def half_plane_keeps_tame(p: pp.Proof) -> None:
    p.intro()
    p.unfold(keeps_tame)
    [given] = p.intro()
    is_convex, bounded, whole, on_lines = given.unfolded(tame).parts()
    side = half_plane(n, c)
    p.unfold(tame)
    stays_convex, stays_bounded, has_peak, has_peaks = p.split()
    stays_convex.use(overlap_convex(K, side), is_convex, linear_sets_convex(n, c).parts()[0])
    stays_bounded.qed(overlap, bounded)
    has_peak.use(cut_is_peaked(K, n, c), is_convex, whole, has_peak.use(on_lines(n, c)))

    q, chord = has_peaks, overlap(K, line(m, d))
    q.intro()
    q.use(overlap_convex(K, line(m, d)), is_convex, linear_sets_convex(m, d).parts()[1])
    q.use(cut_is_peaked(chord, n, c), crossing_is_peaked(K, m, d, n, c), on_lines(m, d))
    _same_sets(q, overlap(overlap(K, side), line(m, d)), overlap(chord, side))


@pp.lemma(pp.for_all((C, D), pp.implies(keeps_tame(C), keeps_tame(D), keeps_tame(overlap(C, D)))))
def overlap_keeps_tame(p: pp.Proof) -> None:
    p.unfold(keeps_tame)
    p.intro()
    _same_sets(p, overlap(K, overlap(C, D)), overlap(overlap(K, C), D))


@pp.lemma(
    pp.for_all(
        (C, D),
        pp.implies(
            keeps_tame(C),
            pp.for_all(x, pp.implies(unit_disc()(x), pp.iff(C(x), D(x)))),
            keeps_tame(D),
        ),
    )
)
def only_the_disc_matters(p: pp.Proof) -> None:
    p.unfold(keeps_tame)
    _, agree, given = p.intro()
    _same_sets(p, overlap(K, D), overlap(K, C), agree, given.unfolded(tame).parts()[1])


def _is_within(t: pp.Term) -> pp.Term:
    return (a * t + b) ** 2 <= e


@pp.lemma(
    pp.for_all(
        (a, b, e, c),
        pp.implies(
            a > 0,
            _is_within(c),
            pp.exists(r, _is_within(r) & pp.for_all(t, pp.implies(_is_within(t), t <= r))),
        ),
    )
)
def largest_solution(p: pp.Proof) -> None:
    """A quadratic inequality that has a solution has a largest one."""
    positive, solvable = p.intro()
    p.algebra(e >= 0, solvable)
    root = p.use(sqrt_squared(e))
    _, end = p.obtain("r", quotient_exists(sqrt(e) - b, a))
    p.witness(r)
    reached, furthest = p.split()
    reached.algebra(reached.goal, end, root)
    [inside] = furthest.intro()
    bounded = furthest.algebra(a * t + b <= sqrt(e), inside, root)
    furthest.algebra(furthest.goal, bounded, end, positive)


@pp.lemma(pp.for_all((a, b, c, e), pp.implies(a > 0, b - e == a * (c - 1), pp.iff(c <= 1, b <= e))))
def scaled_comparison(p: pp.Proof) -> None:
    p.qed()


@pp.lemma(
    pp.for_all(
        (k, h),
        pp.exists(
            (a, b, e), (a > 0) & pp.for_all(t, pp.iff(t**2 + (k * t + h) ** 2 <= 1, _is_within(t)))
        ),
    )
)
def completed_square(p: pp.Proof) -> None:
    p.intro()
    leading, room = 1 + k**2, 1 + k**2 - h**2
    p.witness(leading, k * h, room)
    p.auto(scaled_comparison)


@pp.lemma(
    pp.for_all((m, d), pp.implies(pp.second(m) != 0, peaked(overlap(unit_disc(), line(m, d)))))
)
def chord_is_peaked(p: pp.Proof) -> None:
    """A line that meets the disc leaves it at the larger root of a quadratic."""
    [slanted] = p.intro()
    chord = overlap(unit_disc(), line(m, d))
    _, slope = p.obtain("k", quotient_exists(-pp.first(m), pp.second(m)))
    _, height = p.obtain("h", quotient_exists(d, pp.second(m)))
    found = completed_square(k, h)
    for name in "abe":
        _, found = p.obtain(name, found)
    _, quadratic = found.parts()
    on_line = pp.second(y) == k * pp.first(y) + h
    with p.show(pp.for_all(y, pp.iff(chord(y), on_line & _is_within(pp.first(y))))) as members:
        members.intro()
        members.unfold(overlap, line, unit_disc)
        solved = members.algebra(
            pp.iff(dot(m, y) == d, on_line), pp.opening(dot(m, y)), slanted, slope, height
        )
        members.algebra(members.goal, solved, quadratic(pp.first(y)))
    p.unfold(peaked)
    [member] = p.intro()
    meets = p.algebra(_is_within(pp.first(x)), member, members(x))
    reached, furthest = p.obtain("r", largest_solution(a, b, e, pp.first(x)), meets)[1].parts()
    _, position = p.obtain("g", point_exists(r, k * r + h))
    p.witness(g)
    p.unfold(is_peak)
    inside, beats = p.split()
    inside.algebra(inside.goal, members(g), position, reached)
    [rival] = beats.intro()
    equal = pp.all_of(*(of(y) == of(g) for of in COORDINATES))
    beats.algebra(
        equal | (pp.first(y) < pp.first(g)), rival, members(y), furthest(pp.first(y)), position
    )


@pp.lemma(tame(unit_disc()))
def disc_is_tame(p: pp.Proof) -> None:
    p.unfold(tame)
    is_convex, _, has_peak, has_peaks = p.split()
    is_convex.qed(disc_convex)
    has_peaks.qed(chord_is_peaked)
    has_peak.unfold(peaked, is_peak)
    has_peak.intro()
    _, position = has_peak.obtain("g", point_exists(1, 0))
    has_peak.witness(g)
    inside, furthest = has_peak.split()
    inside.algebra(inside.goal, in_disc(g), position)
    furthest.qed(unit_disc)


@pp.lemma(pp.for_all(C, pp.implies(pp.for_all(x, pp.implies(unit_disc()(x), C(x))), keeps_tame(C))))
def no_cut_keeps_tame(p: pp.Proof) -> None:
    p.unfold(keeps_tame)
    covers, given = p.intro()
    _same_sets(p, overlap(K, C), K, covers, given.unfolded(tame).parts()[1])


@pp.lemma(
    pp.for_all(
        F,
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, pp.length(F)), keeps_tame(F[i]))),
            keeps_tame(common(F)),
        ),
    )
)
def common_keeps_tame(p: pp.Proof) -> None:
    [each] = p.intro()

    def start(count: pp.Operand) -> pp.Term:
        return pp.set_of(x, pp.for_all(i, pp.implies(pp.below(i, count), F[i](x))))

    with p.show(pp.for_all(j, pp.implies(j <= pp.length(F), keeps_tame(start(j))))) as up_to:
        base, step = up_to.induction()
        base.qed(no_cut_keeps_tame)
        step.intro()
        step.use(overlap_keeps_tame(start(j), F[j]), each(j))
        with step.show(pp.for_all(x, pp.iff(overlap(start(j), F[j])(x), start(j + 1)(x)))) as agree:
            agree.qed(overlap)
        step.use(pp.extensionality(overlap(start(j), F[j]), start(j + 1)), agree)
    p.qed(common, up_to)


@pp.lemma(
    pp.for_all(
        (C, x),
        pp.implies(
            keeps_tame(C),
            overlap(unit_disc(), C)(x),
            pp.exists(
                g, pp.for_all(y, pp.iff(maximises(y, RIGHT, overlap(unit_disc(), C)), y == g))
            ),
        ),
    )
)
def one_maximiser(p: pp.Proof) -> None:
    keeps, _ = p.intro()
    cut = p.use(keeps.unfolded(keeps_tame)(unit_disc()), disc_is_tame)
    _, peak = p.obtain("g", cut.unfolded(tame).parts()[2].unfolded(peaked)(x))
    p.witness(g)
    p.qed(dot_right, maximises, is_peak, peak)
