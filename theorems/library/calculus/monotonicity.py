"""A function rises where its derivative is positive."""

import pacproof as pp
from pacproof.checks.prover.facts import Source
from pacproof.theorems.library.calculus.continuity import limit_stays_above, near, within
from pacproof.theorems.library.calculus.derivatives import (
    derivative_of_identity,
    derivative_of_negative,
    derivative_of_sum,
    derivative_scaled,
    differentiable_is_continuous,
    has_derivative,
    of_y,
)
from pacproof.theorems.library.calculus.suprema import (
    bounds_above,
    sup,
    sup_between,
    sup_is_approached,
)

f, g = pp.variables("f g", pp.function_sort(pp.REAL, pp.REAL))
a, b, c, d, r, t, x, y = pp.variables("a b c d r t x y", pp.REAL)


def throughout(low: pp.Term, high: pp.Term, condition: pp.Term) -> pp.Term:
    """The condition holds of every t from low to high."""
    return pp.for_all(t, pp.implies(pp.between(low, t, high), condition))


def inside(low: pp.Term, high: pp.Term, condition: pp.Term) -> pp.Term:
    """The condition holds of every t strictly between low and high."""
    return pp.for_all(t, pp.implies(pp.between(low, t, high, "()"), condition))


_derivative = has_derivative(f, t, g(t))
_same_side = pp.implies(x < y, f(x) < f(y)) & pp.implies(y < x, f(y) < f(x))


@pp.lemma(
    pp.for_all(
        (f, x, d),
        pp.implies(has_derivative(f, x, d), d > 0, pp.exists(r, (r > 0) & near(x, r, _same_side))),
    )
)
def rises_through_a_point(p: pp.Proof) -> None:
    limit = p.intro()[0].unfolded(has_derivative)
    radius, found = p.obtain("radius", limit_stays_above(*limit.statement.args, 0), limit)
    p.witness(radius)
    _, close = p.split()
    close.intro()
    close.algebra(close.goal, close.use(found.parts()[1](y)))


@pp.lemma(
    pp.for_all(
        (f, g, a, b), pp.implies(a <= b, throughout(a, b, _derivative & (g(t) > 0)), f(a) <= f(b))
    )
)
def rises_to_the_end(p: pp.Proof) -> None:
    """The points where f is at least f(a) have a last one, and it can only be b."""
    _, steep = p.intro()
    reached = pp.set_of(t, pp.between(a, t, b) & (f(a) <= f(t)))
    last = sup(reached)
    bounded = p.have(bounds_above(b, reached))
    p.use(sup_between(reached, a, b), bounded)
    radius, found = p.obtain("radius", rises_through_a_point(f, last, g(last)), steep(last))
    positive, close = found.parts()
    earlier = sup_is_approached(reached, a, b, last - radius)
    before, _ = p.obtain("before", earlier, bounded, positive)
    after = pp.minimum(b, last + radius / 2)
    members = [sup_between(reached, each, b) for each in (before, after)]
    p.qed(members, close(before), close(after), bounded, positive)


@pp.lemma(
    pp.for_all(
        (f, g, c, a, b),
        pp.implies(a <= b, throughout(a, b, _derivative & (g(t) >= c)), f(b) - f(a) >= c * (b - a)),
    )
)
def mean_value_inequality(p: pp.Proof) -> None:
    ordered, steep = p.intro()
    short = p.contradiction()
    with p.show(pp.exists(d, (d < c) & (f(b) - f(a) < d * (b - a)))) as between:
        between.witness((c + (f(b) - f(a)) / (b - a)) / 2)
        between.algebra(between.goal, ordered, short, pp.implies(a == b, f(a) == f(b)))
    slope, steeper = p.obtain("slope", between)
    line = of_y(-slope * y)
    tilted, derivative = of_y(f(y) + line(y)), of_y(g(y) + -slope * 1)
    with p.show(
        throughout(a, b, has_derivative(tilted, t, derivative(t)) & (derivative(t) > 0))
    ) as q:
        q.intro()
        q.use(derivative_scaled(of_y(y), -slope, t, 1), derivative_of_identity(t))
        q.use(derivative_of_sum(f, line, t, g(t), -slope * 1), steep(t))
        q.qed(steep(t))
    p.algebra(p.goal, p.use(rises_to_the_end(tilted, derivative, a, b), q), steeper)


def _monotone(sign: pp.Term, conclusion: pp.Term) -> pp.Term:
    given = a < b if sign.op == "lt" else a <= b, throughout(a, b, _derivative), inside(a, b, sign)
    return pp.for_all((f, g, a, b), pp.implies(*given, conclusion))


@pp.rule.role
@pp.lemma(_monotone(g(t) >= 0, f(a) <= f(b)))
def increasing(p: pp.Proof) -> None:
    _, derivative, sign = p.intro()
    p.contradiction()
    p.have(a < b)
    error = (f(a) - f(b)) / 2
    ends = [p.use(differentiable_is_continuous(f, end, g(end)), derivative(end)) for end in (a, b)]
    left, after_a = within(p, "left", ends[0], error)
    right, before_b = within(p, "right", ends[1], error)
    low, high = a + pp.minimum(left, b - a) / 2, b - pp.minimum(right, b - a) / 2
    with p.show(throughout(low, high, _derivative & (g(t) >= 0))) as steep:
        steep.intro()
        steep.qed(derivative(t), sign(t))
    p.use(mean_value_inequality(f, g, 0, low, high), steep)
    p.qed(after_a(low), before_b(high))


@pp.rule.role
@pp.lemma(_monotone(g(t) > 0, f(a) < f(b)))
def strictly_increasing(p: pp.Proof) -> None:
    _, derivative, sign = p.intro()
    middle = (a + b) / 2
    through = rises_through_a_point(f, middle, g(middle))
    radius, found = p.obtain("radius", through, derivative(middle), sign(middle))
    positive, close = found.parts()
    later = middle + pp.minimum(radius, b - middle) / 2
    for low, high in ((a, middle), (later, b)):
        p.use(increasing(f, g, low, high), derivative, sign, positive)
    p.qed(close(later), positive)


def _mirrored(p: pp.Proof, rising: Source) -> None:
    _, derivative, sign = p.intro()
    with p.show(throughout(a, b, has_derivative(of_y(-f(y)), t, -g(t)))) as negated:
        negated.intro()
        negated.use(derivative_of_negative(f, t, g(t)), derivative(t))
    p.use(rising(of_y(-f(y)), of_y(-g(y)), a, b), negated, sign)


@pp.rule.role
@pp.lemma(_monotone(g(t) <= 0, f(b) <= f(a)))
def decreasing(p: pp.Proof) -> None:
    _mirrored(p, increasing)


@pp.rule.role
@pp.lemma(_monotone(g(t) < 0, f(b) < f(a)))
def strictly_decreasing(p: pp.Proof) -> None:
    _mirrored(p, strictly_increasing)
