"""Convex sets and convex bodies of R^d."""

import pacproof as pp
from pacproof.checks.prover.proof import Reason
from pacproof.theorems.library.convexity.distances import (
    apart,
    d,
    distance_is_definite,
    dot,
    dot_of_mixture,
    i,
    in_space,
    mix,
    mixture_entries,
    same_vector,
    u,
    w,
    x,
    y,
)
from pacproof.theorems.library.vectors.definitions import VECTOR

REGION = pp.set_sort(VECTOR)
C, D, E, Q = pp.variables("C D E Q", REGION)
eta, rho = pp.variables("eta rho", pp.REAL)

is_convex = pp.define(
    "is_convex",
    (d, C),
    pp.for_all(x, pp.implies(C(x), in_space(x)))
    & pp.for_all((w, x, y), pp.implies(C(x), C(y), pp.between(0, w, 1), C(mix(w, x, y)))),
    words="C is a convex subset of R^d",
)


def adheres(point: pp.Term, members: pp.Term) -> pp.Term:
    near = pp.variable("near", VECTOR)
    return pp.for_all(
        eta, pp.implies(eta > 0, pp.exists(near, members(near) & (apart(near, point) < eta)))
    )


is_closed = pp.define(
    "is_closed",
    (d, C),
    pp.for_all(x, pp.implies(in_space(x), adheres(x, C), C(x))),
    words="C holds every point of R^d to which it comes arbitrarily near",
)

within_box = pp.define(
    "within_box",
    (d, x, rho),
    pp.for_all(i, pp.implies(pp.below(i, d), pp.between(-rho, x[i], rho))),
    words="no coordinate of x is larger in size than ρ",
)

is_body = pp.define(
    "is_body",
    (d, C),
    pp.all_of(
        is_convex(d, C),
        is_closed(d, C),
        pp.exists(rho, pp.for_all(x, pp.implies(C(x), within_box(d, x, rho)))),
    ),
    words="C is convex, closed and bounded, and may be empty",
)

meet = pp.define(
    "meet", (C, D), pp.exists(x, C(x) & D(x)), words="the two sets have a common point"
)


def part_of(part: pp.Term, whole: pp.Term) -> pp.Term:
    member = pp.variable("member", VECTOR)
    return pp.for_all(member, pp.implies(part(member), whole(member)))


def both(one: pp.Term, other: pp.Term) -> pp.Term:
    member = pp.variable("member", VECTOR)
    return pp.set_of(member, pp.all_of(one(member), other(member)))


def only(point: pp.Term) -> pp.Term:
    member = pp.variable("member", VECTOR)
    return pp.set_of(member, member == point)


def parts_of_body(p: pp.Proof, body: pp.Fact) -> list[pp.Fact]:
    """That it is convex, closed and bounded. The first two are in force afterwards."""
    parts = body.unfolded(is_body).parts()
    for part in parts[:2]:
        p.have(part.statement, part)
    return parts


NOTHING = pp.set_of(x, pp.FALSE)


@pp.lemma(pp.for_all((d, C, x), pp.implies(is_convex(d, C), C(x), in_space(x))))
def member_is_a_vector(p: pp.Proof) -> None:
    p.intro()
    p.qed(is_convex)


@pp.lemma(
    pp.for_all(
        (d, C, w, x, y),
        pp.implies(is_convex(d, C), C(x), C(y), pp.between(0, w, 1), C(mix(w, x, y))),
    )
)
def mixture_is_a_member(p: pp.Proof) -> None:
    p.intro()
    p.qed(is_convex)


def by_mixtures(p: pp.Proof, *by: Reason) -> pp.Proof:
    """Opens the goal `is_convex`, and leaves the mixture w of two members x and y to the caller."""
    p.unfold(is_convex)
    vectors, mixtures = p.split()
    vectors.qed(*by)
    mixtures.intro()
    mixtures.have(in_space(mix(w, x, y)), mixture_entries(d, w, x, y))
    return mixtures


@pp.lemma(
    pp.for_all((d, C, D), pp.implies(is_convex(d, C), is_convex(d, D), is_convex(d, both(C, D))))
)
def overlap_is_convex(p: pp.Proof) -> None:
    p.intro()
    mixtures = by_mixtures(p, member_is_a_vector(d, C))
    mixtures.qed([mixture_is_a_member(d, each, w, x, y) for each in (C, D)])


@pp.lemma(
    pp.for_all(
        (d, C, D),
        pp.implies(is_body(d, C), is_convex(d, D), is_closed(d, D), is_body(d, both(C, D))),
    )
)
def overlap_is_a_body(p: pp.Proof) -> None:
    body, _, closed = p.intro()
    _, also_closed, bounded = parts_of_body(p, body)
    p.unfold(is_body)
    convex, shut, small = p.split()
    convex.use(overlap_is_convex(d, C, D))
    small.qed(bounded)
    shut.unfold(is_closed)
    shut.fix()
    shut.assume()
    shut.qed(closed.unfolded(is_closed)(x), also_closed.unfolded(is_closed)(x))


@pp.lemma(pp.for_all(d, is_body(d, NOTHING)))
def nothing_is_a_body(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_body)
    convex, shut, small = p.split()
    convex.qed(is_convex)
    small.witness(0)
    shut.unfold(is_closed)
    shut.fix()
    shut.qed(shut.assume().parts()[1](1))


@pp.lemma(pp.for_all((d, u), pp.exists(rho, within_box(d, u, rho))))
def point_is_bounded(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(0)
    base.qed(within_box)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.obtain("rho", fewer(u))
    step.witness(pp.maximum(rho, abs(u[d])))
    step.qed(within_box)


@pp.lemma(pp.for_all((d, u), pp.implies(in_space(u), is_body(d, only(u)))))
def point_is_a_body(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_body)
    convex, shut, small = p.split()
    small.obtain("rho", point_is_bounded(d, u))
    small.witness(rho)
    same_vector(by_mixtures(convex), mix(w, u, u), u, [mix(w, u, u)])
    shut.unfold(is_closed)
    shut.fix()
    near = shut.assume().parts()[1]
    shut.qed(near(apart(u, x)), distance_is_definite(d, u, x))


_level = pp.variable("level", pp.REAL)


@pp.lemma(
    pp.for_all(
        (d, C, u, _level),
        pp.implies(is_convex(d, C), is_convex(d, both(C, pp.set_of(y, dot(u, y) == _level)))),
    )
)
def slice_is_convex(p: pp.Proof) -> None:
    p.intro()
    q = by_mixtures(p, member_is_a_vector(d, C))
    q.use(mixture_is_a_member(d, C, w, x, y))
    levels = dot(u, x) == _level, dot(u, y) == _level
    q.algebra(dot(u, mix(w, x, y)) == _level, q.use(dot_of_mixture(d, w, x, y, u)), *levels)
