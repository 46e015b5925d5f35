"""For all classifiers at once, the risk is at most the empirical risk plus √((c + log(1/δ))/n)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import confidence_term
from pacproof.theorems.library.probability import chance
from pacproof.theorems.library.roots import sqrt_squared
from pacproof.theorems.notes.bounds import occam_bound
from pacproof.theorems.notes.costs import F, c, cost_is_not_negative, penalty, weighted_deviation
from pacproof.theorems.notes.definitions import P, delta, empirical_risk, f, meets_kraft, n, risk, s
from pacproof.theorems.notes.deviations import draws
from pacproof.theorems.notes.learners import Classifier, Counts, Example, empirical_risk_of, risk_of
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.scopes import COINS, CONSTANTS, COSTS, ONE_INPUT

_too_risky = risk(P, f) > empirical_risk(s, f) + occam_bound(c(f), delta, n)

claim = pp.Claim(
    "notes.occam",
    source=PAPER.at("Countable class, theorem"),
    kind="theorem",
    statement=pp.for_all(
        (P, F, c, n, delta),
        pp.implies(
            n >= 1,
            pp.between(0, delta, 1, "(]"),
            meets_kraft(F, c),
            chance(draws, s, pp.exists(f, F(f) & _too_risky)) <= delta,
        ),
    ),
    remarks="That F is countable, and that no cost is negative, follow from Σ exp(−c) ≤ 1.",
)
claim.over(carriers=ONE_INPUT, P=COINS, F=[set(CONSTANTS)], c=COSTS, n=[4], delta=[Fraction(1, 2)])


@claim.instances(P=COINS, c=COSTS, n=[30], delta=[Fraction(1, 20)])
def longer_samples_by_symmetry(
    P: pp.Distribution[Example], c: dict[Classifier, pp.reals.Number], n: int, delta: Fraction
) -> bool:
    floors = {f: risk_of(P, f) - penalty(cost, delta, n) for f, cost in c.items()}

    def fails(counts: Counts) -> bool:
        return any(empirical_risk_of(counts, f) < floor for f, floor in floors.items())

    return P.of_counts(n, fails).weight(True) <= delta


cost = pp.variable("cost", pp.REAL)
_bound = occam_bound(cost, delta, n)


@pp.lemma(
    pp.for_all(
        (cost, delta, n),
        pp.implies(
            cost >= 0,
            pp.between(0, delta, 1, "(]"),
            n >= 1,
            (_bound >= 0) & (cost + log(1 / delta) <= 2 * n * _bound * _bound),
        ),
    )
)
def penalty_is_wide_enough(p: pp.Proof) -> None:
    p.intro()
    exponent = cost + log(1 / delta)
    p.use(confidence_term(1, delta))
    p.algebra(exponent / n >= 0, exponent >= 0, n >= 1)
    p.algebra(p.goal, p.use(sqrt_squared(exponent / n)), pp.opening(_bound), n >= 1)


@claim.proof
def union_weighted_by_the_costs(p: pp.Proof) -> None:
    p.intro()
    margin, confidence = pp.function_of(f, occam_bound(c(f), delta, n)), log(1 / delta)
    is_wide = (margin(f) >= 0) & (c(f) + confidence <= 2 * n * margin(f) * margin(f))
    with p.show(pp.for_all(f, pp.implies(F(f), is_wide))) as wide:
        wide.intro()
        wide.use(penalty_is_wide_enough(c(f), delta, n), cost_is_not_negative(F, c, f))
    p.use(
        weighted_deviation(P, F, c, n, margin, confidence),
        wide,
        note="By the Chernoff bound, f fails with probability at most δ·exp(−c(f)).",
    )
    p.use(confidence_term(1, delta))


@claim.well_defined
def no_cost_is_negative(p: pp.Proof) -> None:
    p.qed(cost_is_not_negative)
