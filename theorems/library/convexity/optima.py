"""The order in which a convex cost, and then the distance from a centre, ranks the points."""

import pacproof as pp
from pacproof.theorems.library.convexity.distances import (
    a,
    apart,
    d,
    distance_is_definite,
    distance_of_mixture,
    in_space,
    mix,
    mixture_is_a_sum,
    same_vector,
    u,
    w,
    x,
    y,
)
from pacproof.theorems.library.convexity.sets import (
    C,
    D,
    E,
    by_mixtures,
    is_convex,
    member_is_a_vector,
    mixture_is_a_member,
)
from pacproof.theorems.library.vectors.definitions import convex_in, zero

cost = pp.variable("cost", pp.function_sort(x.sort, pp.REAL))

is_preferred = pp.define(
    "is_preferred",
    (d, cost, a, x, y),
    (cost(x) < cost(y)) | ((cost(x) == cost(y)) & (apart(x, a) < apart(y, a))),
    words="x costs less than y, or as much and is nearer to a",
)

is_optimum = pp.define(
    "is_optimum",
    (d, cost, C, x),
    C(x) & pp.for_all(y, pp.implies(C(y), y != x, is_preferred(d, cost, zero(d), x, y))),
    words="x has the least cost in C; if several points have, it is the one nearest to the origin",
)


def rivals(members: pp.Term, point: pp.Term, cost: pp.Term = cost, centre: pp.Term = a) -> pp.Term:
    """The other members that the point does not beat."""
    rival = pp.variable("rival", x.sort)
    return pp.set_of(
        rival,
        pp.all_of(members(rival), rival != point, ~is_preferred(d, cost, centre, point, rival)),
    )


def with_point(members: pp.Term, point: pp.Term) -> pp.Term:
    member = pp.variable("member", x.sort)
    return pp.set_of(member, pp.any_of(member == point, members(member)))


@pp.lemma(
    pp.for_all(
        (d, cost, a, u, w, x, y),
        pp.implies(
            convex_in(d, cost),
            in_space(x),
            in_space(y),
            x != y,
            pp.between(0, w, 1, "()"),
            ~is_preferred(d, cost, a, u, x),
            ~is_preferred(d, cost, a, u, y),
            is_preferred(d, cost, a, mix(w, x, y), u),
        ),
    )
)
def mixture_beats(p: pp.Proof) -> None:
    """The distance is strictly convex, so a point between two that u does not beat beats u."""
    convex, *_, share, also, first, second = p.intro()
    middle = mix(w, x, y)
    chord = p.have(
        cost(middle) <= (1 - w) * cost(x) + w * cost(y),
        convex.unfolded(convex_in)(x, y, w),
        mixture_is_a_sum(d, w, x, y),
    )
    positive = p.have(apart(x, y) > 0, distance_is_definite(d, x, y))
    nearer = p.algebra(
        apart(middle, a) < (1 - w) * apart(x, a) + w * apart(y, a),
        p.use(distance_of_mixture(d, w, x, y, a)),
        positive,
        share,
        also,
    )
    p.unfold(is_preferred)
    p.algebra(
        p.goal,
        chord,
        nearer,
        share,
        also,
        first.unfolded(is_preferred),
        second.unfolded(is_preferred),
    )


@pp.lemma(
    pp.for_all(
        (d, w, x, y),
        pp.implies(
            in_space(x),
            in_space(y),
            pp.implies((w == 0) | (x == y), mix(w, x, y) == x)
            & pp.implies(w == 1, mix(w, x, y) == y),
        ),
    )
)
def mixture_at_the_ends(p: pp.Proof) -> None:
    p.intro()
    same_vector(p, mix(0, x, y), x, [mix(0, x, y)])
    same_vector(p, mix(1, x, y), y, [mix(1, x, y)])
    same_vector(p, mix(w, x, x), x, [mix(w, x, x)])


@pp.lemma(
    pp.for_all(
        (d, cost, a, D, u),
        pp.implies(
            convex_in(d, cost),
            is_convex(d, D),
            D(u),
            is_convex(d, rivals(D, u)) & is_convex(d, with_point(rivals(D, u), u)),
        ),
    )
)
def rivals_are_convex(p: pp.Proof) -> None:
    p.intro()
    for part in p.split():
        q = by_mixtures(part, member_is_a_vector(d, D))
        for point in x, y:
            q.use(member_is_a_vector(d, D, point))
        q.use(mixture_is_a_member(d, D, w, x, y))
        q.use(mixture_at_the_ends(d, w, x, y))
        q.qed(mixture_beats(d, cost, a, u, w, x, y), is_preferred)


@pp.lemma(
    pp.for_all(
        (d, E, x, w, y),
        pp.implies(
            is_convex(d, with_point(E, x)), E(y), ~E(x), pp.between(0, w, 1, "(]"), E(mix(w, x, y))
        ),
    )
)
def segment_stays_inside(p: pp.Proof) -> None:
    p.intro()
    whole, middle = with_point(E, x), mix(w, x, y)
    p.use(mixture_is_a_member(d, whole, w, x, y))
    for point in x, y:
        p.use(member_is_a_vector(d, whole, point))
    away = p.algebra(
        apart(middle, x) > 0,
        p.use(distance_of_mixture(d, w, x, y, x)),
        p.have((apart(x, y) > 0) & (apart(y, x) == apart(x, y)), distance_is_definite(d, x, y)),
        p.have(apart(x, x) == 0, distance_is_definite(d, x, x)),
        pp.between(0, w, 1, "(]"),
    )
    p.qed(away)
