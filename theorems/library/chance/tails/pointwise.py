"""The two bounds on exp from which the tail inequalities come, and their best rates."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_of_log, log
from pacproof.theorems.library.calculus.derivatives import (
    derivative_of_constant,
    derivative_of_difference,
    derivative_of_identity,
    derivative_of_product,
    has_derivative,
)
from pacproof.theorems.library.calculus.elementary import derivative_of_exp, derivative_of_quotient
from pacproof.theorems.library.calculus.monotonicity import decreasing, increasing
from pacproof.theorems.library.chance.shorthand import a, b, c, d, rate, t, v, whenever
from pacproof.theorems.library.chance.tactics.steps import algebra, let, qed, use
from pacproof.theorems.library.exp_bounds import (
    exp_above_every_tangent,
    exp_against_pade,
    exp_against_parabola,
)
from pacproof.theorems.library.exponential import (
    exp_at_most_one,
    exp_monotone,
    exp_of_equal_sum,
    exp_of_negative,
    exp_of_zero,
    exp_positive,
    log_sign,
)
from pacproof.theorems.library.hoeffding import hoeffding_lemma

q, r, s, u = pp.variables("q r s u", pp.REAL)

bennett_function = pp.define(
    "bennett_function",
    (u,),
    (1 + u) * log(1 + u) - u,
    words="(1 + u)·log(1 + u) − u",
)


def _factored(
    p: pp.Proof, whole: pp.Term, one: pp.Term, other: pp.Term, *by: pp.Fact | pp.Term
) -> pp.Fact:
    """exp(whole) = exp(one)·exp(other), where the exponents add up by algebra."""
    return p.use(exp_of_equal_sum(one, other, whole), algebra(p, whole == one + other, *by))


@pp.lemma(whenever((q, s), pp.between(0, q, 1), 1 - q + q * exp(s) <= exp(q * s + s**2 / 8)))
def coin_moment(p: pp.Proof) -> None:
    """At a negative rate, turn the coin over."""
    limits = p.intro()
    turned = _factored(p, q * s + s**2 / 8, s, (1 - q) * -s + (-s) ** 2 / 8)
    both = hoeffding_lemma(q, s), hoeffding_lemma(1 - q, -s)
    p.algebra(p.goal, *limits, *both, turned, exp_of_negative(s), exp_positive(s))


@pp.lemma(whenever((r, s), pp.between(0, r, 1), exp(r * s) <= 1 - r + r * exp(s)))
def below_chord(p: pp.Proof) -> None:
    tangents = exp_above_every_tangent(r * s, 0), exp_above_every_tangent(r * s, s)
    given = p.intro()
    p.algebra(p.goal, *given, *tangents, exp_of_zero)


_IN_RANGE = pp.between(-c, a, 0), pp.between(a, u, a + c)


@pp.lemma(
    pp.for_all(
        (rate, c),
        pp.exists(
            d,
            whenever(
                (a, u), *_IN_RANGE, exp(rate * u - rate**2 * c**2 / 8) <= 1 + d * exp(rate * a) * u
            ),
        ),
    )
)
def hoeffding_line(p: pp.Proof) -> None:
    """On an interval of length c around 0, this exponential lies below a line through (0, 1)."""
    p.intro()
    cost = rate**2 * c**2 / 8
    slope = let(p, d, exp(-cost) * (exp(rate * c) - 1) / c)
    p.witness(d)
    limits = p.intro()
    with p.show(pp.implies(c > 0, p.goal)) as wide:
        wide.intro()
        let(wide, q, -a / c)
        let(wide, r, (u - a) / c)
        shares = algebra(
            wide,
            pp.between(0, q, 1) & pp.between(0, r, 1),
            *limits,
            c > 0,
            q == -a / c,
            r == (u - a) / c,
        )
        coin = use(wide, coin_moment(q, rate * c), shares)
        chord = use(wide, below_chord(r, rate * c), shares)
        start, growth = exp(rate * a), exp(rate * c)
        spent = _factored(
            wide, cost, rate * a, q * (rate * c) + (rate * c) ** 2 / 8, q == -a / c, c > 0
        )
        split = _factored(wide, rate * u, rate * a, r * (rate * c), r == (u - a) / c, c > 0)
        level = algebra(
            wide, start * (1 - q + q * growth) <= exp(cost), coin, spent, exp_positive(rate * a)
        )
        line = algebra(
            wide,
            exp(rate * u) <= start * (1 - r + r * growth),
            chord,
            split,
            exp_positive(rate * a),
        )
        gap = algebra(wide, u == (r - q) * c, q == -a / c, r == (u - a) / c, c > 0)
        rise = start * (growth - 1) * (r - q)
        both = algebra(wide, exp(rate * u) <= exp(cost) + rise, level, line)
        scaled = _factored(wide, rate * u - cost, rate * u, -cost)
        below = algebra(
            wide,
            exp(rate * u - cost) <= 1 + exp(-cost) * rise,
            both,
            scaled,
            exp_of_negative(cost),
            exp_positive(-cost),
        )
        steep = algebra(wide, d * c == exp(-cost) * (growth - 1), slope, c > 0)
        qed(wide, below, algebra(wide, d * start * u == exp(-cost) * rise, steep, gap))
    flat = algebra(p, pp.implies(c <= 0, (u == 0) & (rate * u - cost <= 0)), *limits)
    algebra(p, p.goal, wide, flat, exp_at_most_one(rate * u - cost))


def remainder(exponent: pp.Term) -> pp.Term:
    return exp(exponent) - 1 - exponent


@pp.lemma(whenever((u, s), u > 0, u <= s, remainder(u) / (u * u) <= remainder(s) / (s * s)))
def remainder_ratio_rises(p: pp.Proof) -> None:
    p.intro()
    ratio = pp.function_of(t, remainder(t) / (t * t))
    slope = pp.function_of(t, (2 + t - exp(t) * (2 - t)) / (t * t * t))
    with p.show(
        whenever((t,), pp.between(u, t, s), has_derivative(ratio, t, slope(t)))
    ) as derivative:
        derivative.intro()
        top, bottom = pp.function_of(r, remainder(r)), pp.function_of(r, r * r)
        same, one = pp.function_of(r, r), pp.function_of(r, pp.lift(1, pp.REAL))
        rise = derivative.use(
            derivative_of_difference(exp(), one, t, exp(t), 0),
            derivative_of_exp(t),
            derivative_of_constant(1, t),
        )
        linear = derivative_of_identity(t)
        above = derivative.use(
            derivative_of_difference(rise.statement.args[0], same, t, exp(t) - 0, 1), linear
        )
        below = derivative.use(derivative_of_product(same, same, t, 1, 1), linear)
        algebra(derivative, t * t != 0, t > 0)
        slopes = above.statement.args[2], below.statement.args[2]
        found = derivative.use(derivative_of_quotient(top, bottom, t, *slopes))
        derivative.qed(
            found, algebra(derivative, found.statement.args[2] == slope(t), t > 0), only=True
        )
    with p.show(whenever((t,), pp.between(u, t, s, "()"), slope(t) >= 0)) as signs:
        signs.intro()
        algebra(signs, signs.goal, exp_against_pade(t), t > 0)
    use(p, increasing(ratio, slope, u, s))


def curvature(rate: pp.Term) -> pp.Term:
    return remainder(rate * b) / b**2


@pp.lemma(whenever((rate, b), rate >= 0, b > 0, curvature(rate) >= rate**2 / 2))
def curvature_is_positive(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given, exp_against_parabola(rate * b))


@pp.lemma(
    whenever(
        (rate, b, u),
        rate >= 0,
        b > 0,
        u <= b,
        exp(rate * u) <= 1 + rate * u + curvature(rate) * u**2,
    )
)
def bennett_parabola(p: pp.Proof) -> None:
    """Up to b, the exponential lies below the parabola that touches it at 0 and meets it at b."""
    given = p.intro()
    low = algebra(
        p,
        pp.implies(rate * u <= 0, p.goal),
        exp_against_parabola(rate * u),
        p.use(curvature_is_positive(rate, b)),
    )
    with p.show(pp.implies(rate * u > 0, p.goal)) as high:
        high.intro()
        signs = algebra(high, (rate * u <= rate * b) & (rate > 0) & (u > 0), *given, rate * u > 0)
        algebra(high, high.goal, use(high, remainder_ratio_rises(rate * u, rate * b)), signs, b > 0)
    algebra(p, p.goal, low, high)


def bennett_exponent() -> pp.Term:
    return -(v / b**2) * bennett_function(b * t / v)


def _in_units(p: pp.Proof) -> tuple[pp.Fact, pp.Fact]:
    """Names v/b² as d and b·t/v as u, and says so without division."""
    scale = algebra(p, (d * b**2 == v) & (d > 0), let(p, d, v / b**2), b > 0, v > 0)
    return scale, algebra(
        p, (u * v == b * t) & (u >= 0), let(p, u, b * t / v), b > 0, v > 0, t >= 0
    )


@pp.lemma(
    whenever(
        (b, v, t),
        b > 0,
        v > 0,
        t >= 0,
        pp.exists(rate, (rate >= 0) & (curvature(rate) * v - rate * t == bennett_exponent())),
    )
)
def bennett_rate(p: pp.Proof) -> None:
    p.intro()
    scale, excess = _in_units(p)
    let(p, s, log(1 + u))
    best = algebra(
        p,
        (rate * b == s) & (rate >= 0),
        let(p, rate, s / b),
        p.have(s >= 0, log_sign(1 + u)),
        b > 0,
    )
    p.witness(rate)
    p.have(bennett_function(b * t / v) == (1 + u) * s - u, bennett_function)
    gain = p.have(remainder(rate * b) == u - s, exp_of_log(1 + u))
    cost = algebra(p, curvature(rate) * v == d * (u - s), gain, d == v / b**2, b > 0)
    reward = algebra(p, rate * t == d * u * s, best, scale, excess, b > 0)
    value = algebra(
        p,
        bennett_exponent() == -d * ((1 + u) * s - u),
        d == v / b**2,
        bennett_function(b * t / v) == (1 + u) * s - u,
    )
    algebra(p, p.goal, cost, reward, value, rate >= 0)


@pp.lemma(pp.for_all(u, remainder(u) * (1 - u / 3) <= u**2 / 2))
def exp_remainder(p: pp.Proof) -> None:
    """The difference falls until 0 and rises from there."""
    p.intro()
    room = pp.function_of(t, t * t / 2 - remainder(t) * (1 - t / 3))
    slope = pp.function_of(t, (2 + t - exp(t) * (2 - t)) / 3)
    with p.show(pp.for_all(t, has_derivative(room, t, slope(t)))) as derivative:
        derivative.auto()
    with p.show(
        pp.for_all(t, pp.implies(t > 0, slope(t) >= 0) & pp.implies(t < 0, slope(t) <= 0))
    ) as signs:
        signs.intro()
        signs.algebra(signs.goal, exp_against_pade(t))
    sides = increasing(room, slope, 0, u), decreasing(room, slope, u, 0)
    p.algebra(p.goal, p.have(room(0) <= room(u), sides, derivative, signs), exp_of_zero)


@pp.lemma(whenever((u,), u >= 0, bennett_function(u) >= u**2 / (2 + 2 * u / 3)))
def bennett_function_is_large(p: pp.Proof) -> None:
    """It is at least u·r − (exp(r) − 1 − r) for every r."""
    p.intro()
    p.unfold(bennett_function)
    let(p, r, u / (1 + u / 3))
    chosen = r == u / (1 + u / 3), u >= 0
    small = algebra(p, remainder(r) <= u * r / 2, exp_remainder(r), *chosen)
    tangent = exp_above_every_tangent(log(1 + u), r)
    algebra(p, p.goal, small, tangent, p.use(exp_of_log(1 + u)), *chosen)


def bernstein_exponent() -> pp.Term:
    return -(t**2) / (2 * v + 2 * b * t / 3)


@pp.lemma(
    whenever((b, v, t), b > 0, v > 0, t >= 0, exp(bennett_exponent()) <= exp(bernstein_exponent()))
)
def bennett_within_bernstein(p: pp.Proof) -> None:
    p.intro()
    scale, excess = _in_units(p)
    ratio = algebra(p, r * (2 + 2 * u / 3) == u**2, let(p, r, u**2 / (2 + 2 * u / 3)), u >= 0)
    large = p.have(bennett_function(b * t / v) >= r, bennett_function_is_large(u))
    unit = algebra(p, t == d * b * u, scale, excess, b > 0)
    product = algebra(p, d * r * (2 * v + 2 * b * t / 3) == t**2, d * b**2 == v, unit, ratio)
    algebra(p, 2 * v + 2 * b * t / 3 > 0, b > 0, v > 0, t >= 0)
    weak = algebra(p, bernstein_exponent() == -d * r, product, 2 * v + 2 * b * t / 3 > 0)
    strong = algebra(p, bennett_exponent() <= -d * r, large, d == v / b**2, d > 0)
    smaller = p.have(bennett_exponent() <= bernstein_exponent(), weak, strong, only=True)
    p.qed(exp_monotone(bennett_exponent(), bernstein_exponent()), smaller, only=True)
