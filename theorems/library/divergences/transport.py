"""How far a change of law moves the mean of a variable with a light tail."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.means import expectation, is_integrable
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    E,
    M,
    Sigma,
    X,
    Y,
    a,
    integrable,
    omega,
    rv,
    surely,
    t,
    v,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, mean_as, qed, use
from pacproof.theorems.library.chance.tails.moments import moment_is_finite, moment_shifted
from pacproof.theorems.library.chance.tails.proxies import is_light_above, light_above
from pacproof.theorems.library.divergences.densities import FINITE, KL, LAWS, P
from pacproof.theorems.library.divergences.variational import (
    change_of_law_for_unbounded,
    divergence_is_nonnegative,
)
from pacproof.theorems.library.exponential import exp_of_negative, exp_positive
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.means import parts_of_law
from pacproof.theorems.library.roots import sqrt, sqrt_squared


@pp.lemma(whenever((M, X, t), MEAN, integrable(x), integrable(t * x) & (E(t * x) == t * E(x))))
def multiple_has_its_mean(p: pp.Proof) -> None:
    p.intro()
    qed(p, mean_as(p, t * x))


_EXISTS = is_measurable(Sigma, X), is_integrable(P, X)
_GIVEN = *LAWS, FINITE, *_EXISTS, light_above(y, v), surely(x <= y + a)
_gain = expectation(P, X) - a


@pp.lemma(whenever((Sigma, P, M, X, Y, a, v, t), *_GIVEN, t > 0, t * _gain <= KL + t**2 * v / 2))
def gain_at_each_rate(p: pp.Proof) -> None:
    *_, light, _, _ = p.intro()
    for mean in (P, M):
        p.use(parts_of_law(Sigma, mean))
    tilted, spread = rv(t * x), t**2 * v / 2
    cost = t * a + spread
    algebra(p, pp.for_all(omega, pp.implies(x <= y + a, t * x <= t * y + t * a)), t > 0)
    moment = use(p, light.unfolded(is_light_above)(t))
    use(p, moment_shifted(M, tilted, rv(t * y), spread, t * a, cost), moment)
    finite = use(p, moment_is_finite(M, tilted, cost))
    scaled = p.use(multiple_has_its_mean(P, X, t))
    changed = use(p, change_of_law_for_unbounded(Sigma, P, M, tilted, cost))
    p.algebra(p.goal, changed, scaled, finite, exp_of_negative(cost), exp_positive(-cost))


@pp.lemma(
    whenever((Sigma, P, M, X, Y, a, v), *_GIVEN, v > 0, expectation(P, X) <= a + sqrt(2 * v * KL))
)
def mean_moves_little(p: pp.Proof) -> None:
    """The transportation inequality: Donsker and Varadhan's at the best rate."""
    p.intro()
    sign = p.use(divergence_is_nonnegative(Sigma, P, M))
    root = p.use(sqrt_squared(2 * v * KL), p.algebra(2 * v * KL >= 0, sign, v > 0))
    with p.show(pp.implies(_gain > 0, _gain * _gain <= 2 * v * KL)) as gains:
        rate = gains.algebra(_gain / v > 0, gains.assume(), v > 0)
        best = gains.use(gain_at_each_rate(Sigma, P, M, X, Y, a, v, _gain / v), rate)
        gains.algebra(gains.goal, best, v > 0)
    p.algebra(p.goal, gains, root)
