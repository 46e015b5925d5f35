"""A distribution given by its density, and its divergence from the underlying one."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, z
from pacproof.theorems.library.means import mean_of

rho = pp.variable("rho", pp.function_sort(Z, pp.REAL))

is_density = pp.define(
    "is_density",
    (rho, P),
    bounded(rho) & pp.for_all(z, rho(z) >= 0) & (mean(P, rho) == 1),
    words="ρ is the bounded density, with respect to P, of a distribution ρ·P",
)

weighted_mean = pp.define(
    "weighted_mean",
    (rho, P, f),
    mean_of(P, z, rho(z) * f(z)),
    domain=is_density(rho, P) & bounded(f),
    words="the mean of f under the distribution ρ·P",
)

divergence = pp.define(
    "divergence",
    (rho, P),
    mean_of(P, z, pp.if_else(rho(z) > 0, rho(z) * log(rho(z)), 0)),
    domain=is_density(rho, P),
    words="the Kullback–Leibler divergence KL(ρ·P ‖ P), in nats, with 0·log 0 = 0",
)
