"""Two convex bodies have a closest pair of points, and disjoint ones can be separated."""

import pacproof as pp
from pacproof.theorems.library.calculus.suprema import inf, inf_between, inf_is_approached
from pacproof.theorems.library.convexity.distances import (
    Combination,
    a,
    apart,
    c,
    d,
    distance_is_continuous,
    distance_is_definite,
    distance_of_mixture,
    dot,
    i,
    in_space,
    mix,
    u,
    v,
    w,
    x,
    y,
)
from pacproof.theorems.library.convexity.limits import body_is_compact, shrinks
from pacproof.theorems.library.convexity.sets import (
    C,
    D,
    eta,
    is_body,
    is_convex,
    meet,
    member_is_a_vector,
    mixture_is_a_member,
    only,
    parts_of_body,
    point_is_a_body,
    rho,
    within_box,
)
from pacproof.theorems.library.sums import sum_of, total_of_constant
from pacproof.theorems.library.vectors.definitions import zero

least, gap, bound = pp.variables("least gap bound", pp.REAL)
_BODIES = is_body(d, C), is_body(d, D)


@pp.lemma(
    pp.for_all(
        (least, gap),
        pp.implies(
            least >= 0,
            gap > least,
            pp.exists(
                (w, eta),
                pp.all_of(pp.between(0, w, 1), eta > 0, w * least + 5 * eta <= w * (1 - w) * gap),
            ),
        ),
    )
)
def room_for_errors(p: pp.Proof) -> None:
    given = p.intro()
    with p.show(pp.exists(w, 2 * gap * w == gap - least)) as solved:
        solved.witness((gap - least) / (2 * gap))
        solved.algebra(solved.goal, *given)
    _, found = p.obtain("w", solved)
    p.witness(w, w * (gap - least) / 10)
    p.algebra(p.goal, found, *given)


def _closest(one: pp.Term, other: pp.Term) -> pp.Term:
    return pp.for_all((u, v), pp.implies(C(u), D(v), apart(one, other) <= apart(u, v)))


@pp.lemma(
    pp.for_all(
        (d, C, D, a, pp.variable("b", a.sort)),
        pp.implies(
            *_BODIES,
            C(a),
            D(pp.variable("b", a.sort)),
            pp.exists((x, y), pp.all_of(C(x), D(y), _closest(x, y))),
        ),
    )
)
def closest_pair_exists(p: pp.Proof) -> None:
    p.intro()
    b, z = pp.variable("b", a.sort), pp.variable("z", pp.pair_sort(a.sort, a.sort))
    one, other = pp.function_of(z, pp.first(z)), pp.function_of(z, pp.second(z))
    size = apart(one(z), other(z))
    sizes = pp.set_of(gap, pp.exists(z, pp.all_of(C(one(z)), D(other(z)), gap == size)))
    lowest = inf(sizes)
    signs = p.have(pp.for_all(gap, pp.implies(sizes(gap), 0 <= gap)), distance_is_definite(d))
    with p.show(pp.for_all((u, v), pp.implies(C(u), D(v), sizes(apart(u, v))))) as taken:
        taken.intro()
        taken.witness(pp.pair(u, v))
    some_size = p.use(taken(a, b))
    p.use(inf_between(sizes, apart(a, b), 0), signs, some_size)
    family = pp.function_of((eta, z), pp.all_of(C(one(z)), D(other(z)), size < lowest + eta))
    with p.show(shrinks(family)) as q:
        q.unfold(shrinks)
        some = q.split()[0]
        some.intro()
        _, found = some.obtain(
            "gap", inf_is_approached(sizes, apart(a, b), 0, lowest + eta), signs, some_size
        )
        some.obtain("z", found.parts()[0])
        some.witness(z)
    _, closer = p.obtain("x", body_is_compact(d, family, one, C))
    _, found = p.obtain("y", body_is_compact(d, closer.statement.args[1].args[0], other, D))
    with p.show(apart(x, y) <= lowest) as q:
        q.contradiction()
        _, rest = q.obtain("w", room_for_errors(lowest, apart(x, y)))
        _, room = q.obtain("eta", rest)
        q.obtain("z", found.parts()[1].unfolded(shrinks).parts()[0](eta))
        near = q.algebra(
            w * size <= w * lowest + eta, size < lowest + eta, pp.between(0, w, 1), eta > 0
        )
        errors = apart(one(z), x) < eta, apart(other(z), y) < eta
        q.algebra(
            pp.FALSE,
            near,
            room,
            *errors,
            q.use(distance_is_continuous(d, w, x, y, one(z), other(z))),
        )
    p.witness(x, y)
    closest = p.split()[2]
    closest.intro()
    closest.use(inf_between(sizes, apart(u, v), 0), signs, closest.use(taken(u, v)))


def is_nearest(point: pp.Term, members: pp.Term, centre: pp.Term) -> pp.Term:
    rival = pp.variable("rival", a.sort)
    return pp.all_of(
        members(point),
        pp.for_all(rival, pp.implies(members(rival), apart(point, centre) <= apart(rival, centre))),
    )


@pp.lemma(
    pp.for_all(
        (d, C, a, u),
        pp.implies(is_body(d, C), in_space(a), C(u), pp.exists(x, is_nearest(x, C, a))),
    )
)
def nearest_point_exists(p: pp.Proof) -> None:
    p.intro()
    p.use(point_is_a_body(d, a))
    _, rest = p.obtain("x", closest_pair_exists(d, C, only(a), u, a))
    p.obtain("y", rest)
    p.witness(x)


@pp.lemma(
    pp.for_all(
        (d, C, a, x, y),
        pp.implies(
            is_convex(d, C), is_nearest(x, C, a), C(y), apart(x, a) + apart(x, y) <= apart(y, a)
        ),
    )
)
def angle_is_obtuse(p: pp.Proof) -> None:
    """Otherwise a short step from x towards y comes nearer to a."""
    nearest = p.intro()[1].parts()[1]
    p.contradiction()
    step, excess = apart(x, y), apart(x, a) + apart(x, y) - apart(y, a)
    p.have(apart(x, a) <= apart(y, a), nearest(y))
    with p.show(pp.exists(w, 2 * step * w == excess)) as solved:
        solved.witness(excess / (2 * step))
        solved.algebra(solved.goal, step > 0)
    _, found = p.obtain("w", solved)
    share = p.algebra(pp.between(0, w, 1, "(]"), found, excess > 0, excess <= step)
    p.use(mixture_is_a_member(d, C, w, x, y))
    p.algebra(
        pp.FALSE,
        found,
        share,
        excess > 0,
        p.use(nearest(mix(w, x, y))),
        p.use(distance_of_mixture(d, w, x, y, a)),
    )


def _separates(normal: pp.Term, margin: pp.Operand) -> pp.Term:
    return pp.for_all((u, v), pp.implies(C(u), D(v), dot(normal, u) >= dot(normal, v) + margin))


@pp.lemma(
    pp.for_all(
        (d, C, D, gap),
        pp.implies(*_BODIES, ~meet(C, D), gap >= 0, pp.exists(a, _separates(a, gap))),
    )
)
def bodies_are_separated(p: pp.Proof) -> None:
    """The normal is a multiple of the difference of the closest pair."""
    *bodies, _, _ = p.intro()
    for body in bodies:
        parts_of_body(p, body)
    with p.show(pp.implies(pp.exists((u, v), C(u) & D(v)), p.goal)) as q:
        some, rest = q.obtain("some", q.assume())
        another, _ = q.obtain("another", rest)
        _, rest = q.obtain("x", closest_pair_exists(d, C, D, some, another))
        closest = q.obtain("y", rest)[1].parts()[2]
        vectors = member_is_a_vector(d, C, x), member_is_a_vector(d, D, y)
        q.have(
            (apart(x, y) > 0) & (apart(y, x) == apart(x, y)),
            distance_is_definite(d, x, y),
            *vectors,
            meet,
        )
        with q.show(pp.exists(c, (c >= 0) & (c * apart(x, y) == gap))) as solved:
            solved.witness(gap / apart(x, y))
            solved.algebra(solved.goal, apart(x, y) > 0, gap >= 0)
        _, scale = q.obtain("c", solved)
        difference = pp.tuple_of(d, i, c * (x[i] - y[i]))
        with q.show(
            pp.exists(a, pp.for_all(i, pp.implies(pp.below(i, d), a[i] == c * (x[i] - y[i]))))
        ) as built:
            built.witness(difference)
        _, normal = q.obtain("a", built)
        q.witness(a)
        q.intro()
        first = q.use(angle_is_obtuse(d, C, y, x, u), closest(v=y))
        second = q.use(angle_is_obtuse(d, D, x, y, v), closest(x), distance_is_definite(d, x))
        plus_c, minus_c = (apart(u, y), apart(v, x)), (apart(x, u), apart(y, v))
        parts = [(c, each) for each in plus_c] + [(-c, each) for each in minus_c]
        same = Combination(q, (-2, dot(a, u)), (2, dot(a, v)), *parts).is_zero(normal)
        q.algebra(q.goal, same, first, second, scale, apart(y, x) == apart(x, y))
    with p.show(pp.implies(~pp.exists((u, v), C(u) & D(v)), p.goal)) as empty:
        empty.intro()
        empty.witness(zero(d))
    p.qed(q, empty)


@pp.lemma(
    pp.for_all(
        (d, C, D),
        pp.implies(
            *_BODIES,
            ~meet(C, D),
            pp.exists(
                x,
                in_space(x) & pp.for_all((u, v), pp.implies(C(u), D(v), apart(v, x) < apart(u, x))),
            ),
        ),
    )
)
def ball_separates(p: pp.Proof) -> None:
    """From far enough away, all of D is nearer than any point of C."""
    _, body, _ = p.intro()
    _, boxed = p.obtain("rho", parts_of_body(p, body)[2])
    room = sum_of(d, i, rho * rho)
    p.algebra(room >= 0, p.use(total_of_constant(d, rho * rho)), d >= 0)
    _, separated = p.obtain("a", bodies_are_separated(d, C, D, room + 1))
    centre = pp.tuple_of(d, i, -a[i])
    p.witness(centre)
    q = p.split()[1]
    q.intro()
    parts = (1, apart(u, centre)), (-1, apart(v, centre)), (-2, dot(a, u)), (2, dot(a, v))
    slack = Combination(q, *parts, (1, room))
    with slack.each_term() as each:
        small = each.have(pp.between(-rho, v[i], rho), boxed(v), within_box)
        square = each.algebra(v[i] * v[i] <= rho * rho, small)
        same = each.algebra(
            slack.terms(i) == u[i] * u[i] - v[i] * v[i] + rho * rho, centre[i] == -a[i]
        )
        each.algebra(each.goal, same, square)
    q.algebra(q.goal, slack.is_nonnegative(each), q.use(separated(u, v)), room >= 0)
