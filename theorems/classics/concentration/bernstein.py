"""For an i.i.d. average of a bounded f, the upper tail is at most exp(−nε²/(2v + 2bε/3))."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.concentration.exponential_moments import (
    chernoff_for_averages,
    from_any_mean,
    log_moment_at_most,
)
from pacproof.theorems.classics.moments.averages import average
from pacproof.theorems.classics.moments.discrete import mean_as_expectation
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
    prob,
    s,
    z,
)
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.chance.definitions.means import is_square_integrable
from pacproof.theorems.library.chance.events.almost_sure import surely_of_always
from pacproof.theorems.library.chance.expectation.linearity import mean_of_bounded
from pacproof.theorems.library.chance.tails.moments import bennett_moment
from pacproof.theorems.library.chance.tails.pointwise import exp_remainder
from pacproof.theorems.library.means import bounded_scaled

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
            b > 0,
            t >= 0,
            t * b < 3,
            log_moment_at_most(P, pp.function_of(z, t * f(z)), t * mean(P, f) + _curve * v),
        ),
    )
)
def log_moment_by_variance(p: pp.Proof) -> None:
    _, limited, *_ = p.intro()
    line, squares = pp.function_of(z, _deviation), pp.function_of(z, _deviation**2)
    p.use(deviation_moments(P, f))
    p.use(bounded_scaled(t, f))
    _, _, second = p.use(mean_as_expectation(P, squares)).parts()
    p.use(mean_of_bounded(mean(P), line))
    p.use(surely_of_always(mean(P), pp.set_of(z, _deviation <= b)), limited)
    moment = p.use(bennett_moment(mean(P), line, b, t), is_square_integrable)
    curvature, spread = moment.statement.args[2].args[0].args
    rest = exp_remainder(t * b), exp_above_tangent(t * b)
    flatter = p.algebra(pp.between(0, curvature, _curve), *rest, b > 0, t * b < 3)
    narrower = p.have(pp.between(0, spread, v), second, variance, variance_nonnegative(P, f))
    from_any_mean(
        p, moment, t * mean(P, f), p.algebra(curvature * spread <= _curve * v, flatter, narrower)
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
        "b bounds how far f lies above its mean, and v bounds its variance.",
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
