from fractions import Fraction
from itertools import permutations, product

import pytest

from pacproof import Distribution, InputError, evaluate, finite
from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.theorems.foundations.probability import empirical
from pacproof.theorems.scenario import half_circle as module
from pacproof.theorems.scenario.definitions import failure
from pacproof.theorems.scenario.half_circle import (
    POINT,
    circle,
    contains,
    decide,
    half_circle,
    is_beaten,
    is_satisfied,
    points,
)


def on_circle(count):
    return finite.FiniteAlgorithm(points(count), decide, is_satisfied)


@pytest.mark.parametrize("name", ["beats", "leads", "half_circle", "circle"])
def test_the_two_readings_agree(name):
    # Two circles, and pairs that lie on none.
    carrier = [*points(5), *points(3)[:2], (1, 4), (-1, 0), (-1, 1)]
    scope = Scope({"n": range(4)} if name == "circle" else {}, {POINT: carrier}, longest=2)
    found = survey(rules.definition(getattr(module, name)).statement, scope)
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances >= 4


def test_the_readings_agree_on_samples_without_a_leader():
    assert decide(points(3)) == set(points(3))
    found = survey(rules.definition(half_circle).statement, Scope({}, {POINT: points(5)}))
    assert (found.witness, found.undecided, found.instances) == (None, None, 156)


@pytest.mark.parametrize("count", [1, 3, 7, 9])
def test_a_point_beats_the_half_turn_after_it(count):
    for winner, loser in product(points(count), repeat=2):
        turn = Fraction(loser[1] - winner[1], count) % 1
        assert is_beaten(loser, by=winner) == (0 < turn < Fraction(1, 2))


@pytest.mark.parametrize(
    ("count", "samples", "epsilon", "expected"),
    [(7, 3, "1/2", "12/49"), (7, 4, "2/5", "1"), (7, 5, "1/2", "300/2401")],
)
def test_failure_probabilities(count, samples, epsilon, expected):
    epsilon, expected = Fraction(epsilon), Fraction(expected)
    assert finite.failure_probability(on_circle(count), samples, epsilon) == expected
    uniform = empirical(circle(count // 2))
    assert evaluate(uniform) == Distribution.uniform(points(count))
    assert evaluate(failure(half_circle, contains, uniform, epsilon, samples)) == expected


def test_certain_failure_needs_both_of_its_conditions():
    just_below = Fraction(3, 7) - Fraction(1, 1000)
    assert finite.failure_probability(on_circle(7), 4, just_below) == 1
    assert finite.failure_probability(on_circle(7), 5, just_below) < 1
    assert finite.failure_probability(on_circle(7), 4, Fraction(3, 7)) < 1


def test_on_five_points():
    algorithm = on_circle(5)
    assert finite.consistency_violation(algorithm, 4) is None
    assert finite.stability_violation(algorithm, 4) is None
    assert finite.monotonicity_violation(algorithm, 4) is not None
    assert (finite.vc(algorithm, 4), finite.dvc(algorithm, 4)) == (3, 1)


def test_one_sampled_point_already_keeps_a_pair_from_being_shattered():
    for one, other in permutations([*points(5), *points(3)], 2):
        assert is_satisfied(decide([one]), other) != is_satisfied(decide([other]), one)


@pytest.mark.parametrize("count", [-1, 0, 4])
def test_a_circle_has_an_odd_number_of_points(count):
    with pytest.raises(InputError, match="odd number"):
        points(count)
