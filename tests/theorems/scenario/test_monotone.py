from fractions import Fraction
from itertools import combinations, product

import pytest

from pacproof import Distribution, evaluate, finite
from pacproof.theorems.scenario import half_circle
from pacproof.theorems.scenario.closure import essential, j
from pacproof.theorems.scenario.definitions import A, N, P, s, satisfies
from pacproof.theorems.scenario.monotone_risk import EXPECTED_RISK
from pacproof.theorems.scenario.small_algorithms import between_extremes


def closure_operators(size):
    """Every closure operator on a set of this size, from its family of closed sets."""
    everything = frozenset(range(size))
    proper = [frozenset(part) for k in range(size) for part in combinations(everything, k)]
    for chosen in product((False, True), repeat=len(proper)):
        closed = {part for part, is_closed in zip(proper, chosen, strict=True) if is_closed}
        if all(one & other in closed for one, other in combinations(closed, 2)):
            yield lambda s, closed=closed: everything.intersection(
                *(part for part in closed if part.issuperset(s))
            )


def on(size, decide):
    return finite.FiniteAlgorithm(range(size), decide, frozenset.__contains__)


def expected_risk(algorithm, samples, weights=None):
    risks = finite.risk_distribution(algorithm, samples, weights, depends_on="set")
    return sum(risk * chance for risk, chance in risks.items())


def test_every_closure_operator_on_three_points():
    algorithms = [on(3, decide) for decide in closure_operators(3)]
    # The number of Moore families on three points.
    assert len(algorithms) == 61
    for algorithm in algorithms:
        assert finite.consistency_violation(algorithm, 4) is None
        assert finite.stability_violation(algorithm, 4) is None
        assert finite.monotonicity_violation(algorithm, 4) is None
        d = finite.dvc(algorithm, 4)
        assert finite.strong_compression_violation(algorithm, max(1, d), 4) is None
        for samples, weights in product(range(1, 5), [None, [1, 2, 7]]):
            assert expected_risk(algorithm, samples, weights) <= Fraction(d, samples + 1)


@pytest.mark.parametrize("count", [2, 5, 30])
def test_the_bound_is_nearly_met(count):
    # One draw leaves all the other points outside its interval, and the bound is 2/2.
    values = {
        A: between_extremes,
        satisfies: lambda x: x,
        P: Distribution.uniform(range(count)),
        N: 1,
    }
    assert evaluate(EXPECTED_RISK, values) == 1 - Fraction(1, count)


def test_the_extremes_are_essential_unless_repeated():
    def essential_positions(sample):
        values = {A: between_extremes, satisfies: lambda x: x, s: sample}
        formula = essential(A, satisfies, s, j)
        return [at for at in range(len(sample)) if evaluate(formula, {**values, j: at})]

    assert essential_positions((3, 1, 7, 4)) == [1, 2]
    assert essential_positions((1, 1, 7, 4)) == [2]


def test_neither_result_holds_without_monotonicity():
    points = half_circle.points(7)
    algorithm = finite.FiniteAlgorithm(points, half_circle.decide, half_circle.is_satisfied)
    assert finite.dvc(algorithm, 3) == 1
    assert finite.strong_compression_violation(algorithm, 1, 3) is not None
    assert expected_risk(algorithm, 3) > Fraction(1, 4)


def test_the_size_cannot_be_zero():
    # Stability leaves the decision on the empty sample free to differ from all the others.
    algorithm = finite.FiniteAlgorithm(range(2), bool, lambda x, z: True)
    assert finite.stability_violation(algorithm, 3) is None
    assert finite.dvc(algorithm, 3) == 0
    assert finite.strong_compression_violation(algorithm, 0, 3) is not None
