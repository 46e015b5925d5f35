"""Hoeffding's lemma: the exponential moments of a function whose values are close together."""

import pacproof as pp
from pacproof.theorems.classics.concentration.exponential_moments import (
    log_moment_at_most,
    log_moment_shifted,
)
from pacproof.theorems.classics.moments.linearity import bounded_affine
from pacproof.theorems.foundations.completeness import completeness
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import P, Z, f, mean, mean_monotone, z
from pacproof.theorems.library.boundedness import bounded_exponential
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent
from pacproof.theorems.library.exponential import exp_of_zero
from pacproof.theorems.library.hoeffding import hoeffding_lemma
from pacproof.theorems.library.means import (
    bounded_between,
    mean_affine,
    mean_between,
    mean_scaled,
)

a, b, c, q, t, x, y = pp.variables("a b c q t x y", pp.REAL)
w = pp.variable("w", Z)


@pp.lemma(pp.for_all((x, t), pp.implies(pp.between(0, x, 1), exp(x * t) <= 1 - x + x * exp(t))))
def exp_below_chord(p: pp.Proof) -> None:
    p.intro()
    ends = (exp_above_every_tangent(x * t, end) for end in (0, t))
    p.algebra(p.goal, *ends, exp_of_zero, pp.between(0, x, 1))


@pp.lemma(
    pp.for_all(
        (P, f, a, c),
        pp.implies(
            pp.for_all(z, pp.between(a, f(z), a + c)),
            log_moment_at_most(P, f, mean(P, f) + c**2 / 8),
        ),
    )
)
def log_moment_in_interval(p: pp.Proof) -> None:
    """exp lies below its chord, so a coin with the same mean is the worst case."""
    (inside,) = p.intro()
    p.use(bounded_between(f, a, a + c))
    lowered, scale = pp.function_of(z, f(z) - a), pp.if_else(c > 0, 1 / c, 0)
    share, slope = (mean(P, f) - a) * scale, (exp(c) - 1) * scale
    in_range = p.algebra(
        pp.between(0, share, 1) & (c >= 0) & (share * c == mean(P, f) - a),
        p.use(mean_between(P, f, a, a + c)),
    )
    chord = pp.function_of(z, slope * f(z) + (1 - slope * a))
    grown = pp.function_of(z, exp(lowered(z)))
    with p.show(pp.for_all(z, grown(z) <= chord(z))) as below:
        below.intro()
        part = lowered(z) * scale
        placed = below.algebra(pp.between(0, part, 1) & (part * c == lowered(z)), inside(z))
        below.algebra(below.goal, exp_below_chord(part, c), exp(part * c) == grown(z), placed)
    limit = share * c + c**2 / 8
    p.use(bounded_between(lowered, 0, c))
    p.use(bounded_affine(slope, f, 1 - slope * a))
    p.algebra(
        mean(P, grown) <= exp(limit),
        p.use(mean_monotone(P, grown, chord), below, bounded_exponential(lowered)),
        p.use(mean_affine(P, slope, f, 1 - slope * a)),
        hoeffding_lemma(share, c),
        in_range,
    )
    p.algebra(limit + a <= mean(P, f) + c**2 / 8, in_range)
    p.use(log_moment_shifted(P, lowered, limit, f, a, mean(P, f) + c**2 / 8), log_moment_at_most)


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
    scaled, low, width = pp.function_of(z, t * f(z)), pp.minimum(t * a, t * (a + c)), abs(t) * c
    with p.show(pp.for_all(z, pp.between(low, scaled(z), low + width))) as within:
        within.intro()
        within.algebra(within.goal, inside(z))
    p.use(log_moment_in_interval(P, scaled, low, width), within)
    p.algebra(mean(P, scaled) + width**2 / 8 == p.goal.args[2], p.use(mean_scaled(P, t, f)))
