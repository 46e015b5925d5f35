"""Finitely many points of a convex set lie in a convex body inside it."""

import pacproof as pp
from pacproof.theorems.library.convexity.distances import (
    Combination,
    a,
    apart,
    d,
    distance_is_definite,
    entry_of,
    i,
    mix,
    mixture_entries,
    n,
    same_vector,
    square_is_nonnegative,
    u,
    v,
    w,
    x,
    y,
)
from pacproof.theorems.library.convexity.limits import body_is_compact, numbers_cluster, shrinks
from pacproof.theorems.library.convexity.sets import (
    C,
    D,
    E,
    Q,
    by_mixtures,
    eta,
    is_body,
    is_closed,
    is_convex,
    member_is_a_vector,
    mixture_is_a_member,
    only,
    part_of,
    parts_of_body,
    point_is_a_body,
    point_is_bounded,
    rho,
    within_box,
)

share, first, second = pp.variables("share first second", pp.REAL)
points = pp.variable("points", pp.function_sort(pp.INT, x.sort))

cone = pp.define(
    "cone",
    (d, Q, a),
    pp.set_of(
        x, pp.exists((share, u), pp.all_of(pp.between(0, share, 1), Q(u), x == mix(share, u, a)))
    ),
    words="the segments from the points of Q to the point a",
)
_cone = cone(d, Q, a)


@pp.lemma(
    pp.for_all(
        (d, Q, a, x),
        pp.iff(
            _cone(x),
            pp.exists((share, u), pp.all_of(pp.between(0, share, 1), Q(u), x == mix(share, u, a))),
        ),
    )
)
def members_of_cone(p: pp.Proof) -> None:
    p.intro()
    p.unfold(cone)


def _on_segment(p: pp.Proof, point: pp.Term, *names: str) -> tuple[pp.Term, pp.Term]:
    """Names the share of a in a point of the cone, and its end in Q."""
    member = members_of_cone(d, Q, a, point)
    part, rest = p.obtain(names[0], p.have(p.use(member).statement.args[1], member))
    return part, p.obtain(names[1], rest)[0]


def _is_in_cone(p: pp.Proof, point: pp.Term, part: pp.Operand, end: pp.Term) -> pp.Fact:
    member = p.use(members_of_cone(d, Q, a, point))
    with p.show(member.statement.args[1]) as found:
        found.witness(part, end)
    return p.have(_cone(point), member, found)


@pp.lemma(
    pp.for_all(
        (first, second),
        pp.implies(
            first >= 0,
            second >= 0,
            pp.exists(share, pp.between(0, share, 1) & (share * (first + second) == second)),
        ),
    )
)
def share_exists(p: pp.Proof) -> None:
    given = p.intro()
    p.witness(pp.if_else(first + second > 0, second / (first + second), 0))
    p.algebra(p.goal, *given)


_start, _end, _mixed = pp.variables("start end mixed", pp.REAL)


@pp.lemma(
    pp.for_all(
        (first, second, share, _start, _end, _mixed),
        pp.implies(
            share * (first + second) == second,
            _mixed == (1 - share) * _start + share * _end,
            (first + second) * _mixed == first * _start + second * _end,
        ),
    )
)
def shares_add_up(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


@pp.lemma(pp.for_all((d, Q, a), pp.implies(is_convex(d, Q), is_convex(d, _cone))))
def cone_is_convex(p: pp.Proof) -> None:
    p.intro()
    q = by_mixtures(p, members_of_cone(d, Q, a), mixture_entries(d))
    _on_segment(q, x, "first", "u")
    _on_segment(q, y, "second", "v")
    early, late = (1 - w) * (1 - first), w * (1 - second)
    ranges = [pp.between(0, each, 1) for each in (w, first, second)]
    q.algebra(pp.all_of(early >= 0, late >= 0, early + late <= 1), *ranges)
    q.obtain("share", share_exists(early, late))
    part, end = 1 - early - late, mix(share, u, v)
    q.use(mixture_is_a_member(d, Q, share, u, v))
    left, right = mix(first, u, a), mix(second, v, a)
    whole, same = mix(w, left, right), mix(part, end, a)
    with q.show(pp.for_all(i, pp.implies(pp.below(i, d), whole[i] == same[i]))) as each:
        each.intro()
        plain = early * u[i] + late * v[i] + part * a[i]
        each.algebra(whole[i] == plain, *(entry_of(each, it) for it in (whole, left, right)))
        ends = each.use(shares_add_up(early, late, share, u[i], v[i], end[i]), entry_of(each, end))
        each.algebra(same[i] == plain, entry_of(each, same), ends)
    q.use(
        pp.extensionality(whole, same),
        each,
        mixture_entries(*whole.args),
        mixture_entries(*same.args),
    )
    _is_in_cone(q, mix(w, x, y), part, end)


_whole, _slip, _drift, _slide = pp.variables("whole slip drift slide", pp.REAL)


@pp.lemma(
    pp.for_all(
        (_whole, _slip, _drift, _slide, share),
        pp.implies(
            pp.between(0, share, 1),
            _whole == _slip + share * _drift + _slide,
            _whole * _whole <= 3 * (_slip * _slip + _drift * _drift + _slide * _slide),
        ),
    )
)
def three_squares(p: pp.Proof) -> None:
    p.intro()
    part = share * _drift
    less = p.algebra(part * part <= _drift * _drift, pp.between(0, share, 1))
    gaps = _slip - part, part - _slide, _slide - _slip
    signs = [p.use(square_is_nonnegative(1, gap)) for gap in gaps]
    p.algebra(p.goal, less, *signs, _whole == _slip + part + _slide)


@pp.lemma(
    pp.for_all(
        (rho, share, first, second),
        pp.implies(
            pp.between(0, share, 1),
            pp.between(-rho, first, rho),
            pp.between(-rho, second, rho),
            pp.between(-rho, (1 - share) * first + share * second, rho),
        ),
    )
)
def stays_between(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


@pp.lemma(
    pp.for_all(
        (d, first, second, u, v, a, x),
        pp.implies(
            pp.between(0, first, 1),
            apart(mix(second, v, a), x)
            <= 3
            * (
                apart(mix(first, u, a), x)
                + apart(u, v)
                + (first - second) * (first - second) * apart(a, v)
            ),
        ),
    )
)
def mixture_is_continuous(p: pp.Proof) -> None:
    p.intro()
    near, far, gap = mix(first, u, a), mix(second, v, a), first - second
    parts = (3, apart(near, x)), (3, apart(u, v)), (3 * gap * gap, apart(a, v)), (-1, apart(far, x))
    slack = Combination(p, *parts)
    with slack.each_term() as each:
        slip, drift, slide = near[i] - x[i], (1 - first) * (v[i] - u[i]), gap * (v[i] - a[i])
        whole = each.algebra(
            far[i] - x[i] == slip + drift + slide, entry_of(each, near), entry_of(each, far)
        )
        bound = each.use(three_squares(far[i] - x[i], slip, v[i] - u[i], slide, 1 - first), whole)
        each.algebra(slack.terms(i) == bound.statement.args[1] - bound.statement.args[0])
    p.algebra(p.goal, slack.is_nonnegative(each))


@pp.lemma(pp.for_all((d, Q, a), pp.implies(is_body(d, Q), is_closed(d, _cone))))
def cone_is_closed(p: pp.Proof) -> None:
    """The shares and the ends of points near x cluster at those of x."""
    p.intro()
    p.unfold(is_closed)
    p.fix()
    near = p.assume().parts()[1]
    z = pp.variable("z", pp.pair_sort(pp.REAL, x.sort))
    part, end = pp.function_of(z, pp.first(z)), pp.function_of(z, pp.second(z))
    family = pp.function_of(
        (eta, z),
        pp.all_of(pp.between(0, part(z), 1), Q(end(z)), apart(mix(part(z), end(z), a), x) < eta),
    )
    with p.show(shrinks(family)) as q:
        q.unfold(shrinks)
        some = q.split()[0]
        some.intro()
        some.obtain("y", near(eta))
        some.witness(pp.pair(*_on_segment(some, y, "first", "u")))
    _, closer = p.obtain("share", numbers_cluster(family, part, 1))
    _, found = p.obtain("v", body_is_compact(d, closer.statement.args[0], end, Q))
    members = found.parts()[1].unfolded(shrinks).parts()[0]
    with p.show(pp.between(0, share, 1)) as q:
        q.contradiction()
        q.obtain("z", members(pp.maximum(-share, share - 1)))
    limit = mix(share, v, a)
    miss, reach = apart(limit, x), apart(a, v)
    with p.show(miss <= 0) as q:
        q.contradiction()
        sign = q.have(reach >= 0, distance_is_definite(d, a, v))
        with q.show(
            pp.exists(eta, pp.all_of(eta > 0, eta <= 1, eta * (6 + 3 * reach) <= miss))
        ) as small:
            small.witness(pp.minimum(1, miss / (6 + 3 * reach)))
            small.algebra(small.goal, sign, miss > 0)
        _, tiny = q.obtain("eta", small)
        q.obtain("z", members(eta))
        gap = part(z) - share
        square = q.algebra(gap * gap * reach <= eta * reach, abs(gap) < eta, eta <= 1, sign)
        bound = q.use(mixture_is_continuous(d, part(z), share, end(z), v, a, x))
        q.algebra(
            pp.FALSE,
            bound,
            square,
            tiny,
            apart(end(z), v) < eta,
            apart(mix(part(z), end(z), a), x) < eta,
        )
    p.have(x == limit, distance_is_definite(d, limit, x), mixture_entries(d, share, v, a))
    _is_in_cone(p, x, share, v)


def _between(small: pp.Term, body: pp.Term) -> pp.Term:
    return pp.all_of(is_body(d, body), part_of(small, body), part_of(body, C))


@pp.lemma(
    pp.for_all(
        (d, C, Q, a),
        pp.implies(
            is_convex(d, C),
            is_body(d, Q),
            part_of(Q, C),
            C(a),
            pp.exists(E, pp.all_of(_between(Q, E), E(a))),
        ),
    )
)
def body_takes_one_more_point(p: pp.Proof) -> None:
    _, body, _, _ = p.intro()
    p.use(member_is_a_vector(d, C, a))
    with p.show(pp.implies(pp.for_all(y, ~Q(y)), p.goal)) as empty:
        empty.intro()
        empty.witness(only(a))
        empty.use(point_is_a_body(d, a))
    with p.show(pp.implies(pp.exists(v, Q(v)), p.goal)) as q:
        q.obtain("v", q.assume())
        _, _, bounded = parts_of_body(q, body)
        same_vector(q, a, mix(1, v, a), [mix(1, v, a)])
        _is_in_cone(q, a, 1, v)
        with q.show(part_of(Q, _cone)) as larger:
            larger.intro(member="x")
            larger.use(member_is_a_vector(d, Q, x))
            same_vector(larger, x, mix(0, x, a), [mix(0, x, a)])
            _is_in_cone(larger, x, 0, x)
        with q.show(part_of(_cone, C)) as smaller:
            smaller.intro(member="x")
            _on_segment(smaller, x, "share", "u")
            smaller.use(mixture_is_a_member(d, C, share, u, a))
        _, boxed = q.obtain("first", bounded)
        q.obtain("second", point_is_bounded(d, a))
        size = pp.maximum(first, second)
        with q.show(pp.for_all(x, pp.implies(_cone(x), within_box(d, x, size)))) as small:
            small.intro()
            _on_segment(small, x, "share", "u")
            small.have(within_box(d, u, first), boxed(u))
            small.unfold(within_box)
            small.intro()
            ends = small.have(
                pp.between(-size, u[i], size) & pp.between(-size, a[i], size), within_box
            )
            small.use(stays_between(size, share, u[i], a[i]), ends)
            small.qed(entry_of(small, mix(share, u, a)))
        q.use(cone_is_convex(d, Q, a))
        q.use(cone_is_closed(d, Q, a))
        with q.show(is_body(d, _cone)) as whole:
            whole.unfold(is_body)
            last = whole.split()[2]
            last.witness(size)
        q.witness(_cone)
        q.qed(larger, smaller)
    p.qed(empty, q)


def holds_points(body: pp.Term, source: pp.Term, size: pp.Operand, points: pp.Term) -> pp.Term:
    """The body holds those of the points that the source does."""
    return pp.for_all(i, pp.implies(pp.below(i, size), source(points(i)), body(points(i))))


@pp.lemma(
    pp.for_all(
        (n, d, C, Q, points),
        pp.implies(
            is_convex(d, C),
            is_body(d, Q),
            part_of(Q, C),
            pp.exists(E, pp.all_of(_between(Q, E), holds_points(E, C, n, points))),
        ),
    )
)
def body_takes_the_points(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(Q)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.obtain("D", fewer(d, C, Q, points))
    with step.show(pp.implies(C(points(n)), step.goal)) as inside:
        inside.intro()
        inside.obtain("E", body_takes_one_more_point(d, C, D, points(n)))
        inside.witness(E)
    with step.show(pp.implies(~C(points(n)), step.goal)) as outside:
        outside.intro()
        outside.witness(D)
    step.qed(inside, outside)
