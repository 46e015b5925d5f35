"""With variance v and values within b of the mean, the upper tail is ≤ exp(−nε²/(2v + 2bε/3))."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.concentration.exponential_moments import (
    chernoff_for_averages,
    log_moment_at_most,
    log_moment_shifted,
)
from pacproof.theorems.classics.moments.averages import average
from pacproof.theorems.classics.moments.linearity import mean_of_combination
from pacproof.theorems.classics.moments.variance import (
    deviation_moments,
    variance,
    variance_nonnegative,
)
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    f,
    mean,
    mean_monotone,
    prob,
    s,
    z,
)
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.boundedness import bounded_exponential
from pacproof.theorems.library.chance.tails.pointwise import exp_remainder
from pacproof.theorems.library.means import bounded_scaled, mean_of

n = pp.nat("n")
b, c, d, m, t, v, x, epsilon = pp.variables("b c d m t v x epsilon", pp.REAL)
_spread = 2 * v + 2 * b * epsilon / 3
_deviation, _curve = f(z) - mean(P, f), t**2 / (2 - 2 * t * b / 3)


@pp.lemma(
    pp.for_all(
        (P, f, b, v, t),
        pp.implies(
            bounded(f),
            pp.for_all(z, _deviation <= b),
            variance(P, f) <= v,
            t >= 0,
            t * b < 3,
            log_moment_at_most(P, pp.function_of(z, t * f(z)), t * mean(P, f) + _curve * v),
        ),
    )
)
def log_moment_by_variance(p: pp.Proof) -> None:
    _, limited, *_ = p.intro()
    centred = pp.function_of(z, t * _deviation)
    parabola = 1 + t * _deviation + _curve * _deviation**2
    with p.show(pp.for_all(z, exp(centred(z)) <= parabola)) as below:
        below.intro()
        below.algebra(
            below.goal,
            exp_remainder(centred(z)),
            exp_above_tangent(centred(z)),
            limited(z),
            t >= 0,
            t * b < 3,
        )
    line, squares = pp.function_of(z, _deviation), pp.function_of(z, _deviation**2)
    p.use(deviation_moments(P, f))
    p.use(bounded_scaled(t, line))
    moment = mean_of(P, z, exp(centred(z)))
    cover = pp.function_of(z, parabola)
    averaged = p.use(mean_of_combination(P, cover, t, line, _curve, squares, 1))
    small = p.use(mean_monotone(P, moment.args[1], cover), below, bounded_exponential(centred))
    p.algebra(
        moment <= exp(_curve * v),
        small,
        averaged,
        mean(P, line) == 0,
        pp.opening(variance(P, f)),
        exp_above_tangent(_curve * v),
        variance(P, f) <= v,
        t * b < 3,
    )
    scaled, limit = p.goal.args[1:]
    p.use(
        log_moment_shifted(P, centred, _curve * v, scaled, t * mean(P, f), limit),
        log_moment_at_most,
    )


@pp.lemma(
    pp.for_all(
        (b, v, epsilon),
        pp.implies(
            b > 0,
            v >= 0,
            epsilon > 0,
            pp.exists(
                t,
                pp.all_of(
                    t >= 0,
                    t * b < 3,
                    (t * epsilon - _curve * v) * _spread == epsilon**2,
                ),
            ),
        ),
    )
)
def best_rate(p: pp.Proof) -> None:
    given = p.intro()
    cases = []
    for case, rate in ((v > 0, epsilon / (v + b * epsilon / 3)), (v == 0, 3 / (2 * b))):
        with p.show(pp.implies(case, p.goal)) as found:
            holds = found.assume()
            found.witness(rate)
            found.algebra(found.goal, holds, *given)
        cases.append(found)
    p.qed(cases)


@pp.lemma(
    pp.for_all(
        (n, t, m, c, x, epsilon, d),
        pp.implies(
            t >= 0,
            x >= m + epsilon,
            d > 0,
            (t * epsilon - c) * d == epsilon**2,
            n * (t * m + c - t * x) <= -n * epsilon**2 / d,
        ),
    )
)
def exponent_at_a_rate(p: pp.Proof) -> None:
    rate, far, positive, chosen = p.intro()
    lower = p.algebra(n * (t * m + c - t * x) <= n * (c - t * epsilon), rate, far, n >= 0)
    p.qed(
        lower, p.algebra(n * (c - t * epsilon) == -n * epsilon**2 / d, positive, chosen), only=True
    )


_too_high = pp.set_of(s, average(s, f) >= mean(P, f) + epsilon)
_exponent = -n * epsilon**2 / _spread

claim = pp.Claim(
    "classics.bernstein",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=pp.for_all(
        (P, f, b, v, n, epsilon),
        pp.implies(
            bounded(f),
            b > 0,
            pp.for_all(z, _deviation <= b),
            variance(P, f) <= v,
            n >= 1,
            epsilon > 0,
            prob(iid(P, n), _too_high) <= exp(_exponent),
        ),
    ),
    remarks=(
        "f may lie further than b below its mean, and v may exceed the variance.",
        ATTRIBUTION,
    ),
).over(
    carriers={Z: range(2)},
    P=[pp.Distribution({0: Fraction(2, 3), 1: Fraction(1, 3)})],
    f=[{0: -1, 1: 2}],
    b=[2],
    v=[2],
    n=[1, 3],
    epsilon=[1, 2],
)


@claim.proof
def by_chernoffs_method(p: pp.Proof) -> None:
    p.intro()
    signs = p.have((v >= 0) & (b > 0) & (epsilon > 0) & (n >= 1), variance_nonnegative(P, f))
    p.algebra(_spread > 0, signs)
    p.obtain("t", best_rate(b, v, epsilon))
    p.use(log_moment_by_variance(P, f, b, v, t))
    limit = t * mean(P, f) + _curve * v
    with p.show(
        pp.for_all(s, pp.implies(_too_high(s), n * (limit - t * average(s, f)) <= _exponent))
    ) as rare:
        rare.intro()
        rare.use(exponent_at_a_rate(n, t, mean(P, f), _curve * v, average(s, f), epsilon, _spread))
    p.use(chernoff_for_averages(P, n, f, t, limit, _too_high, _exponent), rare)


@claim.well_defined
def the_variance_is_not_negative(p: pp.Proof) -> None:
    p.intro()
    p.algebra(pp.implies(b > 0, v >= 0, epsilon > 0, _spread > 0))
    p.qed(variance_nonnegative(P, f))
