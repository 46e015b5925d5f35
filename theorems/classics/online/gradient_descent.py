"""Projected online gradient descent has a regret of at most DG√T on convex losses."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.online.inner_products import (
    d,
    expanded,
    norm_is_a_root,
    square,
    square_has_a_root,
    squared,
)
from pacproof.theorems.classics.online.rounds import paid_by_potential, summed, t, throughout
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.series import empty_sum
from pacproof.theorems.library.vectors.definitions import (
    VECTOR,
    inner,
    minus,
    norm,
    plus,
    scaled,
    zero,
)

T = pp.nat("T")
K = pp.variable("K", pp.set_sort(VECTOR))
u, v, y = pp.variables("u v y", VECTOR)
x, g = pp.variables("x g", pp.function_sort(pp.INT, VECTOR))
f = pp.variable("f", pp.function_sort(pp.INT, VECTOR, pp.REAL))
D, G, eta, w = pp.variables("D G eta w", pp.REAL)


def _mixture(weight: pp.Term, start: pp.Term, end: pp.Term) -> pp.Term:
    return plus(d, scaled(d, 1 - weight, start), scaled(d, weight, end))


def _distance(one: pp.Term, other: pp.Term) -> pp.Term:
    return norm(d, minus(d, one, other))


def _is_nearest(point: pp.Term, target: pp.Term) -> pp.Term:
    others = pp.for_all(y, pp.implies(K(y), _distance(target, point) <= _distance(target, y)))
    return K(point) & others


_CONVEX = pp.for_all((v, y, w), pp.implies(K(v), K(y), pp.between(0, w, 1), K(_mixture(w, v, y))))
_point, _target = pp.variables("point target", VECTOR)


@pp.lemma(
    pp.for_all(
        (d, K, _point, _target, u),
        pp.implies(
            _CONVEX,
            _is_nearest(_point, _target),
            K(u),
            square(minus(d, _point, u)) <= square(minus(d, _target, u)),
        ),
    )
)
def projection_comes_closer(p: pp.Proof) -> None:
    """Otherwise a small step towards u would come nearer to the target."""
    convex, nearest, _ = p.intro()
    gap, rest = minus(d, _target, _point), minus(d, _point, u)
    angle = inner(d, gap, rest)
    signs = [p.use(square_has_a_root(d, each)) for each in (gap, rest)]
    with p.show(angle >= 0) as obtuse:
        acute = obtuse.contradiction()
        step = angle / (angle - square(rest))
        _, named = obtuse.obtain("w", obtuse.have(pp.exists(w, w == step), only=True))
        small = obtuse.algebra(
            pp.between(0, w, 1) & (2 * w * angle + w * w * square(rest) < 0), named, acute, signs[1]
        )
        moved = minus(d, _target, _mixture(w, _point, u))
        obtuse.use(convex(_point, u, w))
        further = obtuse.algebra(
            square(gap) <= square(moved),
            obtuse.use(nearest.parts()[1](_mixture(w, _point, u))),
            obtuse.use(norm_is_a_root(d, moved)),
            obtuse.use(norm_is_a_root(d, gap)),
        )
        obtuse.algebra(pp.FALSE, further, small, squared(obtuse, moved, gap, w, rest))
    p.algebra(p.goal, squared(p, minus(d, _target, u), gap, 1, rest), obtuse, signs[0])


_stepped = minus(d, x(t), scaled(d, eta, g(t)))
_above_tangent = pp.for_all(
    y, pp.implies(K(y), f(t, y) >= f(t, x(t)) + inner(d, g(t), minus(d, y, x(t))))
)

claim = pp.Claim(
    "classics.gradient-descent",
    kind="theorem",
    source=PAPER.at("Online learning"),
    statement=pp.for_all(
        (d, T, K, D, G, eta, f, g, x, u),
        pp.implies(
            pp.all_of(T >= 1, D > 0, G > 0, eta == D / (G * sqrt(T))),
            pp.for_all(y, pp.implies(K(y), pp.length(y) == d)),
            throughout(T, (pp.length(x(t)) == d) & (pp.length(g(t)) == d)),
            _CONVEX,
            K(u),
            _distance(x(1), u) <= D,
            throughout(T, norm(d, g(t)) <= G),
            throughout(T, _above_tangent),
            throughout(T, _is_nearest(x(t + 1), _stepped)),
            summed(T, f(t, x(t)) - f(t, u)) <= D * G * sqrt(T),
        ),
    ),
    remarks=(
        "K is a convex set in R^d, g(t) is a subgradient of the loss f(t) at x(t), and x(t + 1) is "
        "the point of K that is nearest to x(t) − η·g(t).",
        ATTRIBUTION,
    ),
).over(
    carriers={VECTOR: [(Fraction(k, 2),) for k in range(-1, 4)], pp.REAL: [Fraction(1, 2)]},
    d=[1],
    T=[4],
    K=[lambda y: len(y) == 1 and 0 <= y[0] <= 1],
    D=[1],
    G=[1],
    eta=[Fraction(1, 2)],
    f=[lambda t: lambda y: y[0]],
    g=[lambda t: (1,)],
    x=[lambda t: (max(0, Fraction(3 - t, 2)),)],
    u=[(0,), (Fraction(1, 2),)],
)


@claim.proof
def by_the_distance_to_u(p: pp.Proof) -> None:
    tuned, _, _, _, _, near, short, tangents, steps = p.intro()
    root = p.use(sqrt_squared(T))
    rate = p.algebra((eta > 0) & (eta * G * sqrt(T) == D), tuned, root)
    potential = pp.function_of(t, square(minus(d, x(t), u)))
    regret, cost = pp.function_of(t, f(t, x(t)) - f(t, u)), eta * eta * G * G
    with p.show(throughout(T, 2 * eta * regret(t) <= potential(t) - potential(t + 1) + cost)) as q:
        q.intro()
        gap = minus(d, x(t), u)
        q.use(steps(t))
        slope = q.algebra(
            regret(t) <= inner(d, gap, g(t)),
            q.use(q.use(tangents(t))(u)),
            expanded(q, (g(t), minus(d, u, x(t))), (-1, (gap, g(t)))),
        )
        size = q.algebra(square(g(t)) <= G * G, q.use(short(t)), q.use(norm_is_a_root(d, g(t))))
        q.algebra(
            q.goal,
            q.use(projection_comes_closer(d, K, x(t + 1), _stepped, u), steps(t)),
            squared(q, minus(d, _stepped, u), gap, -eta, g(t)),
            slope,
            size,
            eta > 0,
        )
    start = p.use(norm_is_a_root(d, minus(d, x(1), u)))
    p.algebra(
        p.goal,
        p.use(paid_by_potential(T, 2 * eta, regret, potential, cost), q),
        p.algebra(potential(1) <= D * D, start, near),
        p.use(square_has_a_root(d, minus(d, x(T + 1), u))),
        p.algebra(T * cost == D * D, rate, root),
        rate,
    )


@claim.well_defined
def norms_and_rate_exist(p: pp.Proof) -> None:
    p.intro()
    p.algebra((T < 1) | (G <= 0) | (G * sqrt(T) != 0), p.use(sqrt_squared(T)))
    p.qed(square_has_a_root)


@claim.example()
def standing_still(p: pp.Proof) -> None:
    still = pp.function_of(t, zero(0))
    flat = pp.function_of((t, y), pp.lift(0, pp.REAL))
    p.witness(0, 1, pp.set_of(y, pp.length(y) == 0), 1, 1, 1 / (1 * sqrt(1)), flat, still, still)
    p.witness(zero(0))
    nothing = p.have(pp.for_all((v, y), inner(0, v, y) == 0), inner, empty_sum)
    with p.show(pp.for_all(v, norm(0, v) == 0)) as short:
        short.fix()
        short.algebra(short.goal, short.use(norm_is_a_root(0, v)), nothing(v, v))
    for part in p.split():
        part.qed(nothing, short, zero, plus)
