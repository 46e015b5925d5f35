"""No test tells P from Q well: P(C) + Q(not C) ≥ exp(−KL(P ‖ Q))/2, for any two distributions."""

import pacproof as pp
from pacproof.theorems.classics.information.pinsker_general import COINS, FINITE, KL
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.space import C, S, T
from pacproof.theorems.library.chance.events.almost_sure import (
    probability_in_range,
    probability_of_complement,
)
from pacproof.theorems.library.divergences.definitions import P, Q, x
from pacproof.theorems.library.divergences.variational import (
    bretagnolle_huber_for_coins,
    divergence_on_one_event,
)
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.library.laws.finite import Unsplit
from pacproof.theorems.library.laws.means import parts_of_law

claim = pp.Claim(
    "classics.bretagnolle-huber",
    kind="theorem",
    source=PAPER.at("Information"),
    statement=pp.for_all(
        (T, P, Q, C),
        pp.implies(*FINITE, T(C), measure(P, C) + measure(Q, pp.set_of(x, ~C(x))) >= exp(-KL) / 2),
    ),
    remarks=ATTRIBUTION,
).over(carriers={S: range(2)}, T=[Unsplit()], P=COINS, Q=COINS)


@claim.well_defined
def laws_are_means(p: pp.Proof) -> None:
    p.intro()
    p.qed(parts_of_law(T, P), parts_of_law(T, Q))


@claim.proof
def by_two_tilts(p: pp.Proof) -> None:
    p.intro()
    p.use(probability_in_range(P, C), parts_of_law(T, P))
    p.use(probability_of_complement(Q, C), parts_of_law(T, Q))
    coins = p.use(divergence_on_one_event(T, P, Q, C))
    p.use(bretagnolle_huber_for_coins(measure(P, C), measure(Q, C), KL), coins)
