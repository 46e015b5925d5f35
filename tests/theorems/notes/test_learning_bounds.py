"""The notes' figures, and what happens to each bound when its constant is too small."""

from fractions import Fraction
from math import comb

import pytest

from pacproof import Proof, Rejected, evaluate
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.evaluation.instances import survey
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes import (
    bounds,
    finite_class,
    finite_class_as_printed,
    histogram_bound,
    histogram_bound_as_printed,
    occam,
    penalized_erm,
    realizable,
    realizable_expectation,
    realizable_sample_size,
)
from pacproof.theorems.notes.definitions import A, F, P, best_risk, delta, failure, n
from pacproof.theorems.notes.histograms import m
from pacproof.theorems.notes.learners import Minimiser, worst_first, worst_histogram
from pacproof.theorems.notes.scopes import CONSTANTS, coin


def failure_of(bound, p, size, confidence):
    """For both learners that choose between the two constant classifiers."""
    values = {P: coin(p), F: CONSTANTS, m: 1, n: size, delta: confidence}
    formula = failure(P, n, A, best_risk(P, F) + bound)
    learners = Minimiser(worst_first(coin(p), CONSTANTS)), worst_histogram(coin(p), lambda x: 0)
    (probability,) = {evaluate(formula, {**values, A: learner}) for learner in learners}
    return probability


PRINTED = [finite_class_as_printed.printed_bound, histogram_bound_as_printed.printed_bound]


@pytest.mark.parametrize("bound", PRINTED, ids=["finite class", "histogram"])
def test_the_printed_bound_fails_at_both_known_places(bound):
    at_31 = failure_of(bound, Fraction(1, 6), 31, Fraction(1, 120_000))
    assert at_31 == Fraction(38476186746388537, 4605706660848611622912)
    at_87 = failure_of(bound, Fraction(19, 56), 87, Fraction(1, 1000))
    assert round(at_87, 8) == Fraction("0.00100372")


def test_the_repaired_bound_holds_at_those_places():
    repaired = bounds.finite_class_bound(2, delta, n)
    assert failure_of(repaired, Fraction(1, 6), 31, Fraction(1, 120_000)) == 0
    assert failure_of(repaired, Fraction(19, 56), 87, Fraction(1, 1000)) == 0


def test_a_thousand_examples_give_the_binomial_tail():
    p = Fraction(9, 20)
    tail = sum(comb(1000, k) * 9**k * 11 ** (1000 - k) for k in range(500, 1001))
    assert failure_of(Fraction(1, 20), p, 1000, 1) == Fraction(tail, 20**1000)


@pytest.mark.parametrize(
    ("printed", "repaired"),
    [(finite_class_as_printed, finite_class), (histogram_bound_as_printed, histogram_bound)],
)
def test_the_repair_survives_the_search_that_refutes_the_printed_bound(printed, repaired):
    (scope,) = printed.claim.scopes
    assert survey(printed.claim.statement, scope).witness["n"] == "31"
    survived = survey(repaired.claim.statement, scope)
    assert (survived.witness, survived.undecided, survived.instances) == (None, None, 54)


def scaled(statement, symbol, factor):
    def visit(part, depth):
        return factor * part if part.op == "call" and part.data is symbol else None

    return transform(statement, visit)


# Each claim, the part of its bound that is scaled, and a factor small enough to make it false.
BOUNDS = [
    (realizable, bounds.realizable_bound, Fraction(1, 3)),
    (realizable_sample_size, log, Fraction(1, 4)),
    (realizable_expectation, log, Fraction(-1, 3)),
    (finite_class, bounds.finite_class_bound, Fraction(7, 10)),
    (histogram_bound, bounds.histogram_bound, Fraction(7, 10)),
    (occam, bounds.occam_bound, Fraction(1, 3)),
    (penalized_erm, sqrt, Fraction(1, 3)),
]
NAMES = [module.claim.id for module, *_ in BOUNDS]


def prove(statement, script):
    proof = Proof(statement)
    script(proof)
    return proof.fact.statement


@pytest.mark.parametrize(("module", "symbol"), [row[:2] for row in BOUNDS], ids=NAMES)
def test_a_slightly_smaller_constant_is_not_proved(module, symbol):
    claim = module.claim
    assert prove(claim.statement, claim.script).same(claim.statement)
    with pytest.raises(Rejected):
        prove(scaled(claim.statement, symbol, Fraction(99, 100)), claim.script)


@pytest.mark.parametrize(("module", "symbol", "factor"), BOUNDS, ids=NAMES)
def test_a_much_smaller_constant_is_refuted(module, symbol, factor):
    scope = module.claim.scopes[0]
    assert survey(module.claim.statement, scope).witness is None
    assert survey(scaled(module.claim.statement, symbol, factor), scope).witness is not None
