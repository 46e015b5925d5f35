"""A distribution given by its density, and its divergence from the underlying one."""

import pacproof as pp
from pacproof.theorems.classics.concentration.exponential_moments import (
    log_moment_at_most,
)
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, z
from pacproof.theorems.library.boundedness import bounded_exponential
from pacproof.theorems.library.chance.definitions.means import expectation, has_mean
from pacproof.theorems.library.chance.expectation.linearity import (
    mean_is_expectation,
    mean_of_bounded,
)
from pacproof.theorems.library.divergences.definitions import x_log_x
from pacproof.theorems.library.divergences.variational import change_by_density
from pacproof.theorems.library.exp_bounds import log_between_curves
from pacproof.theorems.library.exponential import (
    exp_of_negative,
    exp_positive,
    log_below_tangent,
)
from pacproof.theorems.library.laws.definitions import is_mean
from pacproof.theorems.library.laws.discrete import discrete_is_mean
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_product,
    mean_of,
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


def _is_defined(p: pp.Proof) -> None:
    p.auto(entropy_bounded)


divergence = pp.define(
    "divergence",
    (rho, P),
    mean_of(P, z, pp.if_else(rho(z) > 0, rho(z) * log(rho(z)), 0)),
    domain=is_density(rho, P),
    words="the Kullback–Leibler divergence KL(ρ·P ‖ P), in nats, with 0·log 0 = 0",
    well_defined=_is_defined,
)

c = pp.variable("c", pp.REAL)
_entropy = pp.function_of(z, x_log_x(rho(z)))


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


_weighted = pp.function_of(z, rho(z) * f(z))
WEIGHTED = pp.function_of(f, expectation(mean(P), _weighted))


@pp.lemma(
    pp.for_all(
        (rho, P),
        pp.implies(
            is_density(rho, P),
            pp.all_of(
                is_mean(mean(P)),
                pp.for_all(z, rho(z) >= 0),
                has_mean(mean(P), rho, 1),
                has_mean(mean(P), _entropy, divergence(rho, P)),
            ),
        ),
    )
)
def density_gives_weights(p: pp.Proof) -> None:
    """What the lemmas about any mean ask of a density."""
    given = p.intro()[0].unfolded(is_density)
    p.use(discrete_is_mean(P))
    p.use(mean_of_bounded(mean(P), rho), given)
    p.use(mean_of_bounded(mean(P), _entropy), entropy_bounded(rho, P))
    p.qed(given, divergence)


@pp.lemma(
    pp.for_all(
        (rho, P, f),
        pp.implies(
            is_density(rho, P),
            bounded(f),
            has_mean(mean(P), _weighted, weighted_mean(rho, P, f))
            & (WEIGHTED(f) == weighted_mean(rho, P, f)),
        ),
    )
)
def weighted_mean_is_expectation(p: pp.Proof) -> None:
    given = p.intro()[0].unfolded(is_density)
    p.unfold(weighted_mean)
    p.use(discrete_is_mean(P))
    p.use(mean_of_bounded(mean(P), _weighted), bounded_product(rho, f), given)
    p.use(mean_is_expectation(mean(P), _weighted, mean(P, _weighted)))


@pp.lemma(
    pp.for_all(
        (rho, P, f, c),
        pp.implies(
            is_density(rho, P),
            bounded(f),
            weighted_mean(rho, P, f)
            <= divergence(rho, P) + c + exp(-c) * mean_of(P, z, exp(f(z))) - 1,
        ),
    )
)
def change_at_any_shift(p: pp.Proof) -> None:
    p.intro()
    weights, grown = p.use(density_gives_weights(rho, P)), pp.function_of(z, exp(f(z)))
    p.use(weighted_mean_is_expectation(rho, P, f))
    p.use(mean_of_bounded(mean(P), grown), bounded_exponential(f), weights)
    means = weighted_mean(rho, P, f), mean(P, grown)
    p.use(change_by_density(mean(P), rho, divergence(rho, P), f, *means, c), weights)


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
    small = p.use(p.intro()[1].unfolded(log_moment_at_most))
    changed = p.use(change_at_any_shift(rho, P, f, c))
    p.algebra(p.goal, changed, small, exp_of_negative(c), exp_positive(-c))
