"""Convex functions on an interval, their derivatives and their tangents."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.calculus.continuity import within
from pacproof.theorems.library.calculus.derivatives import (
    derivative_of_negative,
    has_derivative,
    of_y,
)
from pacproof.theorems.library.calculus.monotonicity import mean_value_inequality, throughout
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent
from pacproof.theorems.library.functions.properties import convex_on as convex_on

S = pp.variable("S", pp.set_sort(pp.REAL))
f, g, h = pp.variables("f g h", pp.function_sort(pp.REAL, pp.REAL))
d, t, w, x, y, z = pp.variables("d t w x y z", pp.REAL)

is_interval = pp.define(
    "is_interval",
    (S,),
    pp.for_all((x, y, z), pp.implies(S(x), S(y), pp.between(x, z, y), S(z))),
    words="S has every point between two of its members",
)

_mixed = (1 - w) * x + w * y


def _on(condition: pp.Term) -> pp.Term:
    return pp.for_all(x, pp.implies(S(x), condition))


_derivative = _on(has_derivative(f, x, g(x)))
_rising = pp.for_all((x, y), pp.implies(S(x), S(y), x <= y, g(x) <= g(y)))
_above_tangents = pp.for_all((x, y), pp.implies(S(x), S(y), f(x) + g(x) * (y - x) <= f(y)))


@pp.lemma(pp.for_all((f, g, S), pp.implies(is_interval(S), _derivative, _rising, _above_tangents)))
def above_its_tangents(p: pp.Proof) -> None:
    """A function with a rising derivative lies above its tangents."""
    interval, derivative, rising, *_ = p.intro()
    filled = interval.unfolded(is_interval)
    with p.show(throughout(x, y, has_derivative(f, t, g(t)) & (g(t) >= g(x)))) as right:
        right.intro()
        right.qed(filled(x, y, t), derivative(t), rising(x, t))
    negated = of_y(-f(y))
    with p.show(throughout(y, x, has_derivative(negated, t, -g(t)) & (-g(t) >= -g(x)))) as left:
        left.intro()
        left.qed(filled(y, x, t), derivative(t), rising(t, x), derivative_of_negative(f, t, g(t)))
    sides = (
        (right, mean_value_inequality(f, g, g(x), x, y)),
        (left, mean_value_inequality(negated, of_y(-g(y)), -g(x), y, x)),
    )
    p.algebra(p.goal, *(fact for side in sides for fact in side))


@pp.lemma(pp.for_all((f, g, S), pp.implies(is_interval(S), _above_tangents, convex_on(f, S))))
def convex_by_tangents(p: pp.Proof) -> None:
    interval, tangents = p.intro()
    filled = interval.unfolded(is_interval)
    p.unfold(convex_on)
    *_, weight = p.intro()
    p.algebra(pp.between(x, _mixed, y) | pp.between(y, _mixed, x), weight)
    p.have(S(_mixed), filled(x, y, _mixed), filled(y, x, _mixed))
    p.algebra(p.goal, *(p.use(tangents(_mixed, end)) for end in (x, y)), weight)


@pp.lemma(pp.for_all((f, g, S), pp.implies(is_interval(S), _derivative, _rising, convex_on(f, S))))
def convex_by_derivative(p: pp.Proof) -> None:
    p.intro()
    p.use(convex_by_tangents(f, g, S), p.use(above_its_tangents(f, g, S)))


@pp.lemma(
    pp.for_all(
        (f, g, h, S),
        pp.implies(
            is_interval(S),
            _derivative,
            _on(has_derivative(g, x, h(x)) & (h(x) >= 0)),
            convex_on(f, S),
        ),
    )
)
def convex_by_second_derivative(p: pp.Proof) -> None:
    interval, _, second = p.intro()
    with p.show(_rising) as rising:
        rising.intro()
        with rising.show(throughout(x, y, has_derivative(g, t, h(t)) & (h(t) >= 0))) as steep:
            steep.intro()
            steep.qed(interval.unfolded(is_interval)(x, y, t), second(t))
        rising.use(mean_value_inequality(g, h, 0, x, y), steep)
    p.use(convex_by_derivative(f, g, S), rising)


@pp.lemma(
    pp.for_all(
        (f, S, x, y, d),
        pp.implies(
            convex_on(f, S), S(x), S(y), has_derivative(f, x, d), f(x) + d * (y - x) <= f(y)
        ),
    )
)
def convex_above_tangent(p: pp.Proof) -> None:
    """Were f(y) below the tangent, the chord would hold f below it near x too."""
    convex, _, _, derivative = p.intro()
    short = p.contradiction()
    apart = p.algebra(x != y, short, pp.implies(x == y, f(x) == f(y)))
    with p.show(pp.exists(z, (z > 0) & (z * abs(y - x) == f(x) + d * (y - x) - f(y)))) as gap:
        gap.witness((f(x) + d * (y - x) - f(y)) / abs(y - x))
        gap.algebra(gap.goal, short, apart)
    error, is_gap = p.obtain("error", gap)
    radius, close = within(p, "radius", derivative.unfolded(has_derivative), error)
    point = (1 - w) * x + w * y
    is_near = pp.all_of(w > 0, w <= 1, point != x, abs(point - x) < radius)
    with p.show(pp.exists(w, is_near)) as small:
        small.witness(radius / (radius + abs(y - x)))
        small.algebra(small.goal, radius > 0, apart)
    _, nearby = p.obtain("w", small)
    chord = p.use(convex.unfolded(convex_on)(x, y, w))
    quotient = (f(point) - f(x)) / (point - x)
    steep = p.algebra(quotient * (y - x) <= f(y) - f(x), chord, nearby.parts()[0], apart)
    with p.show(pp.for_all(z, pp.implies(z * (y - x) <= f(y) - f(x), abs(z - d) >= error))) as far:
        far.algebra(abs(z - d) >= error, *far.intro(), is_gap, apart)
    p.qed(p.use(far(quotient), steep), p.use(close(point)), only=True)


@pp.lemma(convex_on(of_y(exp(y)), pp.set_of(x, pp.TRUE)))
def exp_convex(p: pp.Proof) -> None:
    function, everywhere = p.goal.args
    with p.show(pp.for_all((x, y), exp(x) + exp(x) * (y - x) <= exp(y))) as tangents:
        tangents.intro()
        tangents.algebra(tangents.goal, exp_above_every_tangent(x, y))
    p.use(convex_by_tangents(function, function, everywhere), tangents, is_interval)
