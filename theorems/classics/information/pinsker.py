"""If Q has a bounded density with respect to P, then KL(Q ‖ P) ≥ 2(Q[E] − P[E])²."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.information.densities import (
    density_gives_weights,
    divergence,
    is_density,
    rho,
    weighted_mean,
    weighted_mean_is_expectation,
)
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.probability import E, P, Z, mean, prob, z
from pacproof.theorems.library.chance.definitions.means import on
from pacproof.theorems.library.divergences.variational import (
    one_event_shows_less,
    pinsker_for_coins,
)
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.library.laws.discrete import measure_of_discrete
from pacproof.theorems.library.probability import indicator_bounded, indicator_of, prob_in_range

_indicator = indicator_of(E)
_difference = weighted_mean(rho, P, _indicator) - prob(P, E)

claim = pp.Claim(
    "classics.pinsker",
    kind="theorem",
    source=PAPER.at("Information"),
    statement=pp.for_all(
        (P, rho, E), pp.implies(is_density(rho, P), divergence(rho, P) >= 2 * _difference**2)
    ),
    remarks=("Q is ρ·P, for a bounded density ρ.", ATTRIBUTION),
).over(
    carriers={Z: range(2)},
    P=[pp.Distribution.uniform(range(2))],
    rho=[{0: 1 - shift, 1: 1 + shift} for shift in (0, Fraction(1, 4), 1)],
    E=[{1}],
)


@claim.proof
def as_for_every_law(p: pp.Proof) -> None:
    p.intro()
    share, K = weighted_mean(rho, P, _indicator), divergence(rho, P)
    weights = p.use(density_gives_weights(rho, P))
    exists, _ = p.use(
        weighted_mean_is_expectation(rho, P, _indicator), indicator_bounded(E)
    ).parts()
    p.use(pp.extensionality(exists.statement.args[1], pp.function_of(z, on(E(z), rho(z)))))
    gains = p.use(one_event_shows_less(mean(P), rho, K, E, share), weights)
    same = p.use(measure_of_discrete(P, E))
    coins = p.use(pinsker_for_coins(share, measure(mean(P), E), K), gains, prob_in_range(P, E))
    p.algebra(p.goal, coins, same)


@claim.well_defined
def indicators_are_bounded(p: pp.Proof) -> None:
    p.intro()
    p.qed(indicator_bounded(E))
