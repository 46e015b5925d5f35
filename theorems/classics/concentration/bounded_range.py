"""Hoeffding's lemma: the exponential moments of a function whose values are close together."""

import pacproof as pp
from pacproof.theorems.classics.concentration.exponential_moments import (
    from_any_mean,
    log_moment_at_most,
)
from pacproof.theorems.classics.moments.discrete import mean_as_expectation
from pacproof.theorems.foundations.completeness import completeness
from pacproof.theorems.foundations.probability import P, Z, f, mean, z
from pacproof.theorems.library.chance.definitions.named import is_centred_sub_gaussian
from pacproof.theorems.library.chance.events.almost_sure import surely_of_always
from pacproof.theorems.library.chance.tails.sub_gaussian import bounded_is_light
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_scaled,
)

a, c, t, x = pp.variables("a c t x", pp.REAL)
w = pp.variable("w", Z)


@pp.lemma(
    pp.for_all(
        (f, c),
        pp.implies(
            pp.for_all((z, w), f(z) - f(w) <= c),
            pp.exists(a, pp.for_all(z, pp.between(a, f(z), a + c))),
        ),
    )
)
def close_values_share_an_interval(p: pp.Proof) -> None:
    p.intro()
    lowered, values = (pp.set_of(x, pp.exists(z, x == each)) for each in (f(z) - c, f(z)))
    cut = completeness(lowered, values)
    with p.show(cut.statement.args[0]) as is_cut:
        lower, upper, _ = is_cut.split()
        lower.witness(f(z) - c, z)
        upper.witness(f(z), z)
    _, separates = p.obtain("a", cut, is_cut)
    p.witness(a)
    p.intro()
    below, above = separates.parts()
    p.qed(below(f(z) - c), above(f(z)))


@pp.lemma(
    pp.for_all(
        (P, f, c, t),
        pp.implies(
            pp.for_all((z, w), f(z) - f(w) <= c),
            log_moment_at_most(P, pp.function_of(z, t * f(z)), t * mean(P, f) + t**2 * c**2 / 8),
        ),
    )
)
def log_moment_of_close_values(p: pp.Proof) -> None:
    """Hoeffding's lemma."""
    p.intro()
    _, inside = p.obtain("a", close_values_share_an_interval(f, c))
    p.use(bounded_between(f, a, a + c))
    p.use(bounded_scaled(t, f))
    _, _, same = p.use(mean_as_expectation(P, f)).parts()
    p.use(surely_of_always(mean(P), pp.set_of(z, pp.between(a, f(z), a + c))), inside)
    light = p.use(bounded_is_light(mean(P), f, a, a + c)).unfolded(is_centred_sub_gaussian)
    from_any_mean(p, light(t), t * mean(P, f), same)
