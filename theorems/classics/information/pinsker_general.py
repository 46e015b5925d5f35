"""Pinsker's inequality: TV(P, Q) ≤ √(KL(P ‖ Q)/2), for any two distributions."""

import pacproof as pp
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.library.chance.definitions.space import C, S, T
from pacproof.theorems.library.divergences.definitions import (
    P,
    Q,
    differ_by_at_most,
    has_finite_divergence,
    relative_entropy,
    total_variation,
)
from pacproof.theorems.library.divergences.variation import variation_is_least_bound
from pacproof.theorems.library.divergences.variational import (
    divergence_is_nonnegative,
    divergence_on_one_event,
    pinsker_for_coins,
)
from pacproof.theorems.library.laws.definitions import is_law, measure
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.roots import sqrt, sqrt_squared

KL = relative_entropy(T, P, Q)
FINITE = is_law(T, P), is_law(T, Q), has_finite_divergence(T, P, Q)
COINS = [MeanOf(each) for each in pp.values.grid(range(2), 5)]

claim = pp.Claim(
    "classics.pinsker.general",
    kind="theorem",
    source=PAPER.at("Information"),
    statement=pp.for_all((T, P, Q), pp.implies(*FINITE, total_variation(T, P, Q) <= sqrt(KL / 2))),
    remarks=ATTRIBUTION,
).over(carriers={S: range(2)}, T=[Unsplit()], P=COINS, Q=COINS)


@claim.well_defined
def the_root_exists(p: pp.Proof) -> None:
    p.qed(divergence_is_nonnegative)


@claim.proof
def event_by_event(p: pp.Proof) -> None:
    p.intro()
    p.use(divergence_is_nonnegative(T, P, Q))
    root = p.use(sqrt_squared(KL / 2))
    with p.show(differ_by_at_most(sqrt(KL / 2))) as each:
        each.intro()
        coins = each.use(divergence_on_one_event(T, P, Q, C))
        each.algebra(
            each.goal, each.use(pinsker_for_coins(measure(P, C), measure(Q, C), KL), coins), root
        )
    p.qed(p.use(variation_is_least_bound(T, P, Q)), each)
