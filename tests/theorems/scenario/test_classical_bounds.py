"""The bounds of Theorems 4 and 6, against failure probabilities that are computed exactly."""

from fractions import Fraction

import pytest

from pacproof import Distribution, finite
from pacproof.checks.core.exact.distribution import grid
from pacproof.checks.evaluation.evaluator import evaluate
from pacproof.theorems.scenario import readings
from pacproof.theorems.scenario.bounds import compression_bound, vc_bound
from pacproof.theorems.scenario.small_algorithms import (
    DIMENSION,
    between_extremes,
    exact_failure,
    membership,
    only_the_first,
    up_to_largest,
)


def members(x):
    return membership(x.__contains__)


@pytest.mark.parametrize("A", DIMENSION)
def test_the_shortcut_agrees_with_the_definition_of_failure(A):
    for P in grid(range(3), 3):
        for N in range(5):
            for epsilon in (Fraction(1, 4), Fraction(1, 3)):
                assert exact_failure(A, P, epsilon, N) == readings.failure(
                    A, members, P, epsilon, N
                )


@pytest.mark.parametrize(("A", "d"), DIMENSION.items())
def test_the_stated_dimensions_meet_the_hypotheses(A, d):
    algorithm = readings.classifying(A, members, range(4))
    assert finite.consistency_violation(algorithm, 4) is None
    assert finite.vc(algorithm, 4) == d
    assert finite.best_scheme(algorithm, d, 4).information == 1


def test_failure_probabilities_known_by_hand():
    P, epsilon = Distribution.uniform(range(3)), Fraction(1, 4)
    assert exact_failure(up_to_largest, P, epsilon, 30) == Fraction(2, 3) ** 30
    assert exact_failure(between_extremes, P, epsilon, 30) == Fraction(2**31 - 1, 3**30)


def test_an_inconsistent_algorithm_breaks_the_compression_bound():
    P, epsilon = Distribution.uniform(range(2)), Fraction(2, 5)
    assert readings.failure(only_the_first, members, P, epsilon, 5) == 1
    assert evaluate(compression_bound(1, 1, epsilon, 5)) == Fraction(81, 125)


@pytest.mark.parametrize(
    ("bound", "first"),
    [
        (lambda N: compression_bound(10, 1, Fraction(1, 20), N), 1396),
        (lambda N: vc_bound(10, Fraction(1, 20), N), 5451),
    ],
    ids=["compression", "vc"],
)
def test_the_first_sample_size_below_one_in_a_million(bound, first):
    assert evaluate(bound(first)) <= Fraction(1, 10**6) < evaluate(bound(first - 1))
