"""Intersections of some of K convex sets, and finitely many points that witness them all."""

import pacproof as pp
from pacproof.theorems.library.convexity.dependence import S, points
from pacproof.theorems.library.convexity.distances import d, i, in_space, j, mix, n, w, x, y
from pacproof.theorems.library.convexity.hulls import body_takes_the_points, holds_points
from pacproof.theorems.library.convexity.sets import (
    NOTHING,
    REGION,
    D,
    E,
    Q,
    adheres,
    both,
    by_mixtures,
    eta,
    is_body,
    is_closed,
    is_convex,
    meet,
    mixture_is_a_member,
    nothing_is_a_body,
    overlap_is_a_body,
    part_of,
    parts_of_body,
)

K = pp.nat("K")
sets, bodies = pp.variables("sets bodies", pp.function_sort(pp.INT, REGION))
listing = pp.variable("listing", pp.function_sort(pp.INT, S.sort))
T = pp.variable("T", S.sort)


def _in_all(point: pp.Term) -> pp.Term:
    return pp.all_of(
        in_space(point), pp.for_all(j, pp.implies(pp.below(j, K), S(j), sets(j, point)))
    )


intersection = pp.define(
    "intersection",
    (d, K, sets, S),
    pp.set_of(x, _in_all(x)),
    words="the points of R^d that are in each of the first K sets whose number is in S",
)


def common(chosen: pp.Term, sets: pp.Term = sets, size: pp.Operand = K) -> pp.Term:
    return intersection(d, size, sets, chosen)


def each_set(condition: pp.Term, size: pp.Operand = K) -> pp.Term:
    return pp.for_all(j, pp.implies(pp.below(j, size), condition))


CONVEX, BODIES = each_set(is_convex(d, sets(j))), each_set(is_body(d, sets(j)))


@pp.lemma(pp.for_all((d, K, sets, S, x), pp.iff(common(S)(x), _in_all(x))))
def members_in_common(p: pp.Proof) -> None:
    p.intro()
    p.unfold(intersection)


@pp.lemma(pp.for_all((d, K, sets, S), pp.implies(CONVEX, is_convex(d, common(S)))))
def intersection_is_convex(p: pp.Proof) -> None:
    (convex,) = p.intro()
    members = members_in_common(d, K, sets, S)
    q = by_mixtures(p, members)
    q.suffices(_in_all(mix(w, x, y)), members(mix(w, x, y)))
    each = q.split()[1]
    each.intro()
    each.use(mixture_is_a_member(d, sets(j), w, x, y), convex(j), members(x), members(y))


@pp.lemma(
    pp.for_all(
        (d, K, sets, S, Q), pp.implies(BODIES, is_body(d, Q), is_body(d, both(Q, common(S))))
    )
)
def intersection_is_a_body(p: pp.Proof) -> None:
    each_body, _ = p.intro()
    p.use(intersection_is_convex(d, K, sets, S), each_body.unfolded(is_body))
    members = members_in_common(d, K, sets, S)
    with p.show(is_closed(d, common(S))) as q:
        q.unfold(is_closed)
        q.fix()
        near = q.assume().parts()[1]
        q.suffices(_in_all(x), members(x))
        each = q.split()[1]
        each.intro()
        closed = parts_of_body(each, each.use(each_body(j)))[1]
        with each.show(adheres(x, sets(j))) as close:
            close.intro()
            close.obtain("y", near(eta))
            close.witness(y)
            close.qed(members(y))
        each.use(closed.unfolded(is_closed)(x), close)
    p.use(overlap_is_a_body(d, Q, common(S)))


def _agree(one: pp.Term, other: pp.Term) -> pp.Term:
    return each_set(pp.iff(one(j), other(j)))


@pp.lemma(
    pp.for_all(
        K,
        pp.exists(
            (n, listing),
            pp.for_all(S, pp.exists(i, pp.all_of(pp.below(i, n), _agree(listing(i), S)))),
        ),
    )
)
def subsets_are_listed(p: pp.Proof) -> None:
    base, step = p.induction()
    base.witness(1, pp.function_of(i, pp.set_of(j, pp.FALSE)))
    base.intro()
    base.witness(0)
    step.fix()
    _, rest = step.obtain("n", step.assume())
    _, listed = step.obtain("listing", rest)
    longer = pp.function_of(
        (i, j), pp.if_else(j < K, listing(pp.if_else(i < n, i, i - n), j), i < n)
    )
    step.witness(2 * n, longer)
    step.intro()
    _, found = step.obtain("i", listed(S))
    step.witness(pp.if_else(S(K), i, i + n))
    _, agrees = step.split()
    in_range = agrees.intro()
    agrees.qed(*in_range, found.parts()[0], found.parts()[1](j), only=True)


@pp.lemma(pp.for_all((d, K, sets, S, T), pp.implies(_agree(S, T), common(S) == common(T))))
def same_intersection(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(x, common(S)(x) == common(T)(x))) as same:
        same.intro()
        same.qed([members_in_common(d, K, sets, each, x) for each in (S, T)])
    p.use(pp.extensionality(common(S), common(T)), same)


LISTED = pp.for_all(S, pp.exists(i, pp.all_of(pp.below(i, n), common(listing(i)) == common(S))))


@pp.lemma(pp.for_all((d, K, sets), pp.exists((n, listing), LISTED)))
def intersections_are_listed(p: pp.Proof) -> None:
    p.intro()
    _, rest = p.obtain("n", subsets_are_listed(K))
    _, listed = p.obtain("listing", rest)
    p.witness(n, listing)
    p.intro()
    p.obtain("i", listed(S))
    p.witness(i)
    p.use(same_intersection(d, K, sets, listing(i), S))


def _witnessed(members: pp.Term, size: pp.Operand, points: pp.Term) -> pp.Term:
    found = pp.exists(i, pp.all_of(pp.below(i, size), common(S)(points(i)), members(points(i))))
    return pp.for_all(S, pp.implies(meet(common(S), members), found))


@pp.lemma(pp.for_all((d, K, sets, D), pp.exists((n, points), _witnessed(D, n, points))))
def witnesses_are_few(p: pp.Proof) -> None:
    p.intro()
    _, rest = p.obtain("n", intersections_are_listed(d, K, sets))
    _, listed = p.obtain("listing", rest)
    inside = both(common(listing(i)), D)
    p.witness(n, pp.function_of(i, pp.some(x, inside(x))))
    (met,) = p.intro()
    p.obtain("i", listed(S))
    p.obtain("y", met.unfolded(meet))
    p.witness(i)
    p.use(pp.choice(inside)(y))


def met_alike(one: pp.Term, other: pp.Term) -> pp.Term:
    return pp.for_all(S, pp.iff(meet(common(S), one), meet(common(S), other)))


@pp.lemma(
    pp.for_all(
        (d, K, sets, D, Q),
        pp.implies(
            is_convex(d, D),
            is_body(d, Q),
            part_of(Q, D),
            pp.exists(E, pp.all_of(is_body(d, E), part_of(Q, E), part_of(E, D), met_alike(E, D))),
        ),
    )
)
def body_is_met_alike(p: pp.Proof) -> None:
    """A convex set may be replaced by a body inside it, which the same intersections meet."""
    p.intro()
    _, rest = p.obtain("n", witnesses_are_few(d, K, sets, D))
    _, witnessed = p.obtain("points", rest)
    _, found = p.obtain("E", body_takes_the_points(n, d, D, Q, points))
    p.witness(E)
    alike = p.split()[3]
    alike.intro()
    there, back = alike.split()
    there.qed(meet)
    back.assume()
    back.obtain("i", witnessed(S))
    back.unfold(meet)
    back.witness(points(i))
    back.qed(found.parts()[1](i))


def _met_by_bodies(members: pp.Term) -> pp.Term:
    return pp.for_all(S, pp.iff(meet(common(S, bodies), members), meet(common(S), members)))


@pp.lemma(
    pp.for_all(
        (d, K, sets, D, E),
        pp.implies(
            CONVEX,
            pp.exists(
                bodies,
                pp.all_of(each_set(is_body(d, bodies(j))), _met_by_bodies(D), _met_by_bodies(E)),
            ),
        ),
    )
)
def bodies_meet_alike(p: pp.Proof) -> None:
    """The convex sets may be replaced by bodies, whose intersections meet D and E as theirs do."""
    (convex,) = p.intro()
    witnesses = []
    for members, names in (D, ("n", "points")), (E, ("m", "more")):
        size, rest = p.obtain(names[0], witnesses_are_few(d, K, sets, members))
        witnesses.append((size, *p.obtain(names[1], rest)))
    holds = [holds_points(Q, sets(j), size, listed) for size, listed, _ in witnesses]
    fits = pp.set_of(Q, pp.all_of(is_body(d, Q), part_of(Q, sets(j)), *holds))
    chosen = pp.function_of(j, pp.some(Q, fits(Q)))
    with p.show(pp.exists(bodies, each_set(fits(bodies(j))))) as built:
        built.witness(chosen)
        built.intro()
        built.use(convex(j))
        built.use(nothing_is_a_body(d))
        body = NOTHING
        for name, (size, listed, _) in zip(("smaller", "larger"), witnesses, strict=True):
            body, _ = built.obtain(name, body_takes_the_points(size, d, sets(j), body, listed))
        built.use(pp.choice(fits)(body))
    _, fit = p.obtain("bodies", built)
    p.witness(bodies)
    each, *alike = p.split()
    each.qed(fit)
    for q, (_, listed, witnessed) in zip(alike, witnesses, strict=True):
        q.intro()
        there, back = q.split()
        there.obtain("y", there.assume().unfolded(meet))
        back.assume()
        back.obtain("i", witnessed(S))
        for direction, point in (there, y), (back, listed(i)):
            direction.unfold(meet)
            direction.witness(point)
            direction.qed(fit, [members_in_common(d, K, it, S, point) for it in (sets, bodies)])
