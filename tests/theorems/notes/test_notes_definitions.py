"""The symbolic and the executable reading of each definition agree."""

from fractions import Fraction
from itertools import product

import pytest

from pacproof import SEEMS_TRUE, Described, Distribution, evaluate
from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.evaluation.values import FiniteSet
from pacproof.theorems.notes import costs, definitions, histograms
from pacproof.theorems.notes.definitions import A, F, P, T, X, is_erm, n
from pacproof.theorems.notes.learners import (
    Histogram,
    Minimiser,
    PenalizedMinimiser,
    risk_distribution,
    worst_first,
    worst_histogram,
)
from pacproof.theorems.notes.scopes import ALL_FOUR, CONSTANTS, COSTS, THIRDS, coin

HALF = Fraction(1, 2)
EXAMPLES = list(product(range(2), (False, True)))
SAMPLES = [s for size in (1, 2, 3) for s in product(EXAMPLES, repeat=size)]
CLASSES = [CONSTANTS[:1], CONSTANTS, ALL_FOUR[1:], ALL_FOUR]
CELLS = [{0: 0, 1: 0}, {0: 0, 1: 1}, {0: 2, 1: 0}]


def last_label(sample):
    return {0, 1} if sample[-1][1] else set()


LEARNERS = [
    Minimiser(CONSTANTS),
    Minimiser(ALL_FOUR),
    Histogram(lambda x: 0, {0}),
    Histogram(lambda x: x),
    last_label,
]
PENALIZED = Described(
    "with the right penalty, and with none",
    lambda c: [PenalizedMinimiser(c, lambda f: costs.penalty(c[f], HALF, 3)), Minimiser(c)],
)

READINGS = [
    (definitions.risk, {"P": THIRDS}),
    (definitions.empirical_risk, {"s": SAMPLES}),
    (definitions.best_risk, {"P": THIRDS, "F": [(), *CLASSES]}),
    (definitions.bayes_classifier, {"P": THIRDS}),
    (definitions.bayes_risk, {"P": THIRDS}),
    (definitions.minimises, {"F": CLASSES, "s": SAMPLES}),
    (definitions.is_erm, {"A": LEARNERS, "F": CLASSES, "n": [1, 2, 3]}),
    (definitions.failure, {"P": THIRDS, "n": [1, 3], "A": LEARNERS, "level": [0, Fraction(1, 3)]}),
    (definitions.expected_risk, {"P": THIRDS, "n": [1, 3], "A": LEARNERS}),
    (histograms.histograms, {"cell": CELLS, "m": range(4)}),
    (histograms.votes, {"cell": CELLS, "s": SAMPLES, "j": range(3)}),
    (histograms.is_majority, {"cell": CELLS, "s": SAMPLES}),
    (histograms.votes_by_majority, {"A": LEARNERS, "cell": CELLS, "n": [1, 2, 3]}),
    (histograms.histogram, {"cell": CELLS}),
]


def assert_readings_agree(symbol, choices, carriers):
    found = survey(rules.definition(symbol).statement, Scope(choices, carriers))
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances > 0


@pytest.mark.parametrize(("symbol", "choices"), READINGS, ids=[s.name for s, _ in READINGS])
def test_the_two_readings_agree(symbol, choices):
    assert_readings_agree(symbol, choices, {X: range(2)})


def test_the_two_readings_of_kraft_agree():
    prices = [dict(enumerate(row)) for row in product((-1, HALF, 1, 2), repeat=3)]
    assert_readings_agree(definitions.meets_kraft, {"c": prices}, {T: range(3)})


def test_the_two_readings_of_the_penalized_minimiser_agree():
    choices = {"F": [set(CONSTANTS), set(CONSTANTS[:1])], "c": COSTS, "delta": [HALF], "n": [1, 3]}
    for c in COSTS:
        assert_readings_agree(
            costs.is_penalized_erm, {**choices, "A": PENALIZED.choices(c)}, {X: range(1)}
        )


def test_a_penalty_changes_the_choice():
    penalized, plain = PENALIZED.choices(COSTS[1])
    sample = ((0, False), (0, False), (0, True))
    assert (plain(sample), penalized(sample)) == (set(), {0})


def test_a_minimiser_is_recognised_and_another_learner_is_not():
    def check(learner):
        return evaluate(is_erm(A, F, n), {A: learner, F: ALL_FOUR, n: 3}, Universe({X: range(2)}))

    assert check(Minimiser(ALL_FOUR)) is True
    assert check(Minimiser(CONSTANTS)) is False
    assert check(last_label) is False


def test_nothing_is_certain_about_inputs_that_are_only_sampled():
    from pacproof import INT
    from pacproof.checks.core.logic.substitution import substitute_sorts

    values = {A: Minimiser(CONSTANTS), F: CONSTANTS, n: 2}
    on_integers = {substitute_sorts(name, {X: INT}): value for name, value in values.items()}
    formula = substitute_sorts(is_erm(A, F, n), {X: INT})
    assert evaluate(formula, on_integers, Universe({INT: range(2)})) is SEEMS_TRUE


@pytest.mark.parametrize("learner", LEARNERS[:4], ids=str)
def test_summing_by_symmetry_changes_nothing(learner):
    weights = Distribution(dict(zip(EXAMPLES, ["1/10", "2/10", "4/10", "3/10"], strict=True)))
    assert risk_distribution(weights, 4, learner) == risk_distribution(
        weights, 4, lambda s: learner(s)
    )


def test_ties_are_broken_in_the_worst_way():
    biased, tie = coin(Fraction(1, 3)), ((0, True), (0, False))
    assert Minimiser(worst_first(biased, CONSTANTS))(tie) == FiniteSet({0})
    assert worst_histogram(biased, lambda x: 0)(tie)(0) is True
    assert worst_histogram(coin(Fraction(2, 3)), lambda x: 0)(tie)(0) is False


def test_the_bayes_risk_is_the_least_risk():
    for weights in THIRDS.choices():
        least = evaluate(definitions.best_risk(P, F), {P: weights, F: ALL_FOUR})
        assert evaluate(definitions.bayes_risk(P), {P: weights}) == least
