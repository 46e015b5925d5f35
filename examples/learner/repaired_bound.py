"""A minimiser over three classifiers is within √(2·log(6/δ)/n) of the best."""

from fractions import Fraction

from thresholds import INPUTS, THRESHOLDS, fewest_mistakes

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import log_of_product, log_of_quotient, log_sign
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes import finite_class
from pacproof.theorems.notes.bounds import finite_class_bound
from pacproof.theorems.notes.definitions import A, F, P, X, best_risk, delta, failure, is_erm, n

bound = sqrt(2 * log(6 / delta) / n)

claim = pp.Claim(
    "review.repaired-bound",
    statement=pp.for_all(
        (P, F, A, n, delta),
        pp.implies(
            n >= 1,
            pp.length(F) == 3,
            pp.between(0, delta, 1, "(]"),
            is_erm(A, F, n),
            failure(P, n, A, best_risk(P, F) + bound) <= delta,
        ),
    ),
)
claim.over(
    carriers={X: INPUTS}, F=[THRESHOLDS], A=[fewest_mistakes], n=[1, 2, 3], delta=[Fraction(1, 2)]
)


@claim.proof
def a_finite_class(p: pp.Proof) -> None:
    p.intro()
    p.use(finite_class.claim(P, F, A, n, delta))
    rules = log_of_quotient(2, delta), log_of_quotient(6, delta), log_of_product(3, 2)
    logs = p.have(log(pp.length(F)) + log(2 / delta) == log(6 / delta), rules)
    p.have(finite_class_bound(pp.length(F), delta, n) == bound, logs, finite_class_bound, only=True)


@claim.well_defined
def the_logarithm_is_not_negative(p: pp.Proof) -> None:
    p.intro()
    p.algebra(6 / delta >= 1, delta > 0, delta <= 1)
    p.use(log_sign(6 / delta))
    p.algebra(2 * log(6 / delta) / n >= 0, log(6 / delta) >= 0, n >= 1)
