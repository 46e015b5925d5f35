"""The quantities in the standard inequalities have the values that one works out by hand."""

import math
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.theorems.classics.complexity.maxima import largest
from pacproof.theorems.classics.complexity.rademacher import rademacher_complexity
from pacproof.theorems.classics.complexity.symmetrization import H, loss
from pacproof.theorems.classics.concentration.mcdiarmid import has_differences
from pacproof.theorems.classics.information.densities import (
    divergence,
    is_density,
    rho,
    weighted_mean,
)
from pacproof.theorems.classics.moments.averages import average
from pacproof.theorems.classics.moments.variance import variance
from pacproof.theorems.foundations.probability import P, Z, f, i, s
from pacproof.theorems.library.divergence import kl

HALF = Fraction(1, 2)
DIE, COIN = pp.Distribution.uniform(range(1, 7)), pp.Distribution.uniform(range(2))
TWO_POINTS = pp.values.Universe({Z: range(2), H: range(2)})


def is_near(value, expected):
    return abs(value - Fraction(expected)) < Fraction(1, 10**12)


def test_the_variance_of_a_die():
    assert pp.evaluate(variance(P, f), {P: DIE, f: lambda z: z}) == Fraction(35, 12)


def test_an_average_counts_repeats():
    assert pp.evaluate(average(s, f), {s: (1, 1, 4), f: lambda z: z * z}) == 6


def test_the_largest_value_is_among_the_first_m():
    assert pp.evaluate(largest(3, pp.function_of(i, pp.lift(i * (i - 1) - 5, pp.REAL))), {}) == -3


@pytest.mark.parametrize(
    ("q", "r", "expected"),
    [
        (HALF, Fraction(1, 4), math.log(4 / 3) / 2),
        (0, Fraction(1, 4), math.log(4 / 3)),
        (1, Fraction(1, 4), math.log(4)),
        (0, 0, 0),
        (1, 1, 0),
    ],
)
def test_kl_takes_zero_log_zero_for_zero(q, r, expected):
    assert is_near(pp.evaluate(kl(q, r), {}), expected)


@pytest.mark.parametrize(("q", "r"), [(HALF, 0), (HALF, 1), (2, HALF)])
def test_an_infinite_kl_has_no_value(q, r):
    with pytest.raises(pp.Undefined):
        pp.evaluate(kl(q, r), {})


def test_a_density_that_is_zero_somewhere():
    values = {P: COIN, rho: lambda z: 2 * z, f: lambda z: 3 + z}
    assert pp.evaluate(is_density(rho, P), values, TWO_POINTS) is True
    assert pp.evaluate(weighted_mean(rho, P, f), values, TWO_POINTS) == 4
    assert is_near(pp.evaluate(divergence(rho, P), values, TWO_POINTS), math.log(2))


@pytest.mark.parametrize("weights", [(1, 2), (-1, 3)])
def test_what_is_no_density(weights):
    values = {P: COIN, rho: weights.__getitem__}
    assert pp.evaluate(is_density(rho, P), values, TWO_POINTS) is False


@pytest.mark.parametrize(("limits", "expected"), [((1, 2), True), ((2, 1), False)])
def test_each_position_has_its_own_difference(limits, expected):
    F, c = has_differences.parameters[0], has_differences.parameters[2]
    values = {F: lambda s: s[0] - 2 * s[1], c: limits.__getitem__}
    assert pp.evaluate(has_differences(F, 2, c), values, TWO_POINTS) is expected


@pytest.mark.parametrize(("n", "expected"), [(1, HALF), (2, Fraction(1, 4)), (3, Fraction(1, 4))])
def test_the_complexity_of_two_constants_is_the_mean_positive_part_of_a_walk(n, expected):
    values = {P: COIN, loss: lambda h: lambda _: h}
    assert pp.evaluate(rademacher_complexity(loss, P, n), values, TWO_POINTS) == expected
