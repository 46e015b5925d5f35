"""Over a finite class, a minimiser's excess risk is at most √(2(log|F| + log(2/δ))/n)."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.exponential import exp_of_minus_log, log_of_product, log_sign
from pacproof.theorems.library.roots import sqrt_squared
from pacproof.theorems.notes.bounds import finite_class_bound
from pacproof.theorems.notes.definitions import A, F, P, best_risk, delta, failure, is_erm, n
from pacproof.theorems.notes.deviations import minimiser_is_near_the_best
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.scopes import (
    ALL_FOUR,
    COINS,
    CONSTANTS,
    NOISY,
    ONE_INPUT,
    SEARCHED_DELTAS,
    SEARCHED_SIZES,
    TWO_INPUTS,
    WORST_MINIMISER,
)


def excess_is_within(bound: pp.Term) -> pp.Term:
    """With probability at least 1 − δ, a minimiser's excess risk is at most the bound."""
    return pp.for_all(
        (P, F, A, n, delta),
        pp.implies(
            n >= 1,
            pp.length(F) >= 1,
            pp.between(0, delta, 1, "(]"),
            is_erm(A, F, n),
            failure(P, n, A, best_risk(P, F) + bound) <= delta,
        ),
    )


def search(claim: pp.Claim) -> None:
    claim.over(
        carriers=ONE_INPUT,
        P=COINS,
        F=[CONSTANTS],
        A=WORST_MINIMISER,
        n=SEARCHED_SIZES,
        delta=SEARCHED_DELTAS,
    )


claim = pp.Claim(
    "notes.finite-class",
    source=PAPER.at("Finite class, repaired"),
    kind="theorem",
    statement=excess_is_within(finite_class_bound(pp.length(F), delta, n)),
    remarks="To compare the minimiser with every member of F is to compare it with the best.",
)
search(claim)
claim.over(carriers=TWO_INPUTS, P=NOISY, F=[ALL_FOUR], A=WORST_MINIMISER, n=[6], delta=[1])


@claim.proof
def union_of_two_tails_for_each_classifier(p: pp.Proof) -> None:
    p.intro()
    size, bound = pp.length(F), finite_class_bound(pp.length(F), delta, n)
    exponent = log(size) + log(2 / delta)
    p.algebra((2 / delta > 1) & (size * (2 / delta) > 0), delta > 0, delta <= 1, size >= 1)
    positive = p.have(exponent >= 0, log_sign(size), log_sign(2 / delta))
    p.algebra(2 * exponent / n >= 0, positive, n >= 1)
    root = p.use(sqrt_squared(2 * exponent / n))
    half = bound / 2
    p.algebra((half >= 0) & (exponent <= 2 * n * half * half), root, pp.opening(bound), n >= 1)
    p.use(
        minimiser_is_near_the_best(P, F, A, n, half, exponent),
        note="The minimiser fails only if some empirical risk strays by more than half the bound.",
    )
    p.use(log_of_product(size, 2 / delta))
    tail = p.have(exp(-exponent) == 1 / (size * (2 / delta)), exp_of_minus_log(size * (2 / delta)))
    p.algebra(2 * size * exp(-exponent) == delta, tail, delta > 0, size >= 1)
