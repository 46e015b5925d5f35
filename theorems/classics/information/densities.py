"""A distribution given by its density, and its divergence from the underlying one."""

import pacproof as pp
from pacproof.theorems.classics.concentration.exponential_moments import (
    log_moment_at_most,
    log_moment_shifted,
)
from pacproof.theorems.classics.moments.linearity import mean_of_combination
from pacproof.theorems.foundations.exponential import exp, exp_of_log, log
from pacproof.theorems.foundations.probability import P, Z, bounded, f, g, mean, mean_monotone, z
from pacproof.theorems.library.boundedness import bounded_exponential
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent, log_between_curves
from pacproof.theorems.library.exponential import exp_of_zero, exp_positive, log_below_tangent
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_product,
    bounded_scaled,
    mean_of,
    mean_scaled,
)

rho = pp.variable("rho", pp.function_sort(Z, pp.REAL))

is_density = pp.define(
    "is_density",
    (rho, P),
    bounded(rho) & pp.for_all(z, rho(z) >= 0) & (mean(P, rho) == 1),
    words="ρ is the bounded density, with respect to P, of a distribution ρ·P",
    well_defined=pp.Proof.qed,
)

weighted_mean = pp.define(
    "weighted_mean",
    (rho, P, f),
    mean_of(P, z, rho(z) * f(z)),
    domain=is_density(rho, P) & bounded(f),
    words="the mean of f under the distribution ρ·P",
    well_defined=lambda p: p.auto(bounded_product, is_density),
)

divergence = pp.define(
    "divergence",
    (rho, P),
    mean_of(P, z, pp.if_else(rho(z) > 0, rho(z) * log(rho(z)), 0)),
    domain=is_density(rho, P),
    words="the Kullback–Leibler divergence KL(ρ·P ‖ P), in nats, with 0·log 0 = 0",
    well_defined=lambda p: p.auto(entropy_bounded),
)

a, b, c, x = pp.variables("a b c x", pp.REAL)
h = pp.variable("h", f.sort)


def _weighted(function: pp.Term) -> pp.Term:
    return pp.function_of(z, rho(z) * function(z))


@pp.lemma(
    pp.for_all(
        (rho, P, h, a, f, b, g, c),
        pp.implies(
            is_density(rho, P),
            bounded(f),
            bounded(g),
            pp.for_all(z, h(z) == a * f(z) + b * g(z) + c),
            weighted_mean(rho, P, h)
            == a * weighted_mean(rho, P, f) + b * weighted_mean(rho, P, g) + c,
        ),
    )
)
def weighted_mean_of_combination(p: pp.Proof) -> None:
    density, _, _, combined = p.intro()
    p.unfold(weighted_mean)
    limited, _, whole = density.unfolded(is_density).parts()
    rest = pp.function_of(z, b * _weighted(g)(z) + c * rho(z) + 0)
    inner = p.use(
        mean_of_combination(P, rest, b, _weighted(g), c, rho, 0), bounded_product(rho, g), limited
    )
    with p.show(pp.for_all(z, _weighted(h)(z) == a * _weighted(f)(z) + 1 * rest(z) + 0)) as same:
        same.intro()
        same.algebra(same.goal, combined(z))
    outer = p.use(
        mean_of_combination(P, _weighted(h), a, _weighted(f), 1, rest, 0),
        same,
        bounded_product(rho, f),
        limited,
    )
    p.algebra(p.goal, inner, outer, whole)


@pp.lemma(
    pp.for_all(
        (rho, P, f, a, b),
        pp.implies(
            is_density(rho, P),
            pp.for_all(z, pp.between(a, f(z), b)),
            pp.between(a, weighted_mean(rho, P, f), b),
        ),
    )
)
def weighted_mean_between(p: pp.Proof) -> None:
    density, inside = p.intro()
    p.unfold(weighted_mean)
    limited, positive, whole = density.unfolded(is_density).parts()
    low, high = (pp.function_of(z, end * rho(z)) for end in (a, b))
    with p.show(pp.for_all(z, pp.between(low(z), _weighted(f)(z), high(z)))) as each:
        each.intro()
        each.algebra(each.goal, inside(z), positive(z))
    p.use(bounded_product(rho, f), limited, bounded_between(f, a, b))
    p.algebra(
        p.goal,
        p.use(mean_monotone(P, low, _weighted(f)), each, bounded_scaled(a, rho), limited),
        p.use(mean_monotone(P, _weighted(f), high), each, bounded_scaled(b, rho), limited),
        mean_scaled(P, a, rho),
        mean_scaled(P, b, rho),
        limited,
        whole,
    )


def _x_log_x(value: pp.Term) -> pp.Term:
    return pp.if_else(value > 0, value * log(value), 0)


@pp.lemma(pp.for_all((x, a), pp.implies(x >= 0, x * a <= _x_log_x(x) - x + exp(a))))
def young_for_entropy(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, exp_above_every_tangent(log(x), a), exp_of_log(x), exp_positive(a), x >= 0)


_entropy = pp.function_of(z, _x_log_x(rho(z)))


@pp.lemma(pp.for_all((rho, P), pp.implies(is_density(rho, P), bounded(_entropy))))
def entropy_bounded(p: pp.Proof) -> None:
    (density,) = p.intro()
    limited, positive, _ = density.unfolded(is_density).parts()
    _, limit = p.obtain("c", limited.unfolded(bounded))
    with p.show(pp.for_all(z, pp.between(-1, _entropy(z), c * c))) as each:
        each.intro()
        each.algebra(
            each.goal, log_between_curves(rho(z)), log_below_tangent(rho(z)), positive(z), limit(z)
        )
    p.use(bounded_between(_entropy, -1, c * c), each)


@pp.lemma(
    pp.for_all(
        (rho, P, f, c),
        pp.implies(
            is_density(rho, P),
            log_moment_at_most(P, f, c),
            weighted_mean(rho, P, f) <= divergence(rho, P) + c,
        ),
    )
)
def change_of_measure(p: pp.Proof) -> None:
    """The inequality of Donsker and Varadhan."""
    density, _ = p.intro()
    p.unfold(weighted_mean, divergence)
    limited, positive, whole = density.unfolded(is_density).parts()
    lowered = pp.function_of(z, f(z) - c)
    grown = pp.function_of(z, exp(lowered(z)))
    _, small = (
        p.use(log_moment_shifted(P, f, c, lowered, -c, 0)).unfolded(log_moment_at_most).parts()
    )
    p.have(
        bounded(grown) & bounded(_weighted(f)) & bounded(rho),
        bounded_exponential(lowered),
        bounded_product(rho, f),
        limited,
        log_moment_at_most,
    )
    low = pp.function_of(z, 1 * _weighted(f)(z) + (1 - c) * rho(z) + 0)
    high = pp.function_of(z, _entropy(z) + grown(z))
    with p.show(pp.for_all(z, low(z) <= high(z))) as each:
        each.intro()
        each.algebra(each.goal, young_for_entropy(rho(z), lowered(z)), positive(z))
    p.algebra(
        p.goal,
        p.use(mean_of_combination(P, low, 1, _weighted(f), 1 - c, rho, 0)),
        p.use(mean_of_combination(P, high, 1, _entropy, 1, grown, 0), entropy_bounded(rho, P)),
        p.use(mean_monotone(P, low, high), each),
        small,
        whole,
        exp_of_zero,
    )
