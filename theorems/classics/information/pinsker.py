"""If Q has a bounded density with respect to P, then KL(Q ‖ P) ≥ 2(Q[E] − P[E])²."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.concentration.bounded_range import log_moment_of_close_values
from pacproof.theorems.classics.information.densities import (
    change_of_measure,
    divergence,
    is_density,
    rho,
    weighted_mean,
    weighted_mean_of_combination,
)
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.probability import E, P, Z, prob
from pacproof.theorems.library.probability import indicator_bounded, indicator_of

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
def by_a_change_of_measure(p: pp.Proof) -> None:
    p.intro()
    t = 4 * _difference
    moment = p.use(log_moment_of_close_values(P, _indicator, 1, t), note="Hoeffding's lemma")
    scaled = moment.statement.args[1]
    p.algebra(
        p.goal,
        p.use(change_of_measure(rho, *moment.statement.args)),
        p.use(
            weighted_mean_of_combination(rho, P, scaled, t, _indicator, 0, _indicator, 0),
            indicator_bounded(E),
        ),
        pp.opening(prob(P, E)),
    )


@claim.well_defined
def indicators_are_bounded(p: pp.Proof) -> None:
    p.intro()
    p.qed(indicator_bounded(E))
