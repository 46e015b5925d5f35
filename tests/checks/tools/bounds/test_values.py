"""Values that were computed apart from the product, and the extremes that must work."""

from decimal import Decimal
from fractions import Fraction

import pytest

from pacproof.checks.cli.bound import bound
from pacproof.checks.core.errors import Undecided


@pytest.mark.parametrize(
    ("kind", "parameters", "epsilon", "beta", "samples"),
    [
        ("heavy-atoms", {}, "0.1", "0.01", 66),
        ("compression", {"size": 10}, "0.05", "1e-6", 1396),
        ("vc", {"dimension": 10}, "0.05", "1e-6", 5451),
        ("convex", {"dimension": 1}, "0.1", "0.01", 44),
        ("convex", {"dimension": 10}, "0.05", "1e-6", 643),
        ("convex", {"dimension": 30}, "0.1", "1e-300", 7740),
        ("convex", {"dimension": 10**4}, "1e-9", "1e-300", 14175243014834),
        ("discard", {"dimension": 5, "removed": 10}, "0.05", "1e-6", 999),
        ("stable", {"size": 10}, "0.05", "1e-6", 724),
        # By hand: 10·log(10^5) = 115.13, 200·log(40000) = 2119.33, and so on.
        ("realizable", {"classifiers": 1000}, "0.1", "0.01", 116),
        ("finite-class", {"classifiers": 1000}, "0.1", "0.05", 2120),
        ("histogram", {"cells": 10}, "0.1", "0.05", 2125),
        ("occam", {"cost": "2.5"}, "0.1", "0.05", 550),
    ],
)
def test_sample_sizes(kind, parameters, epsilon, beta, samples):
    assert bound(kind, epsilon=epsilon, beta=beta, **parameters).samples == samples


@pytest.mark.parametrize(
    ("kind", "parameters", "samples", "beta", "epsilon"),
    [
        ("convex", {"dimension": 30}, 1500, "1e-6", "0.0418789945757"),
        ("hoeffding", {}, 1000, "0.05", "0.0387022756021"),
        ("test-set", {"errors": 13}, 1000, "0.05", "0.0205892865300"),
        ("test-set", {"errors": 0}, 300, "0.05", "0.00993608194446"),
        ("pac-bayes", {"empirical": "0.02", "kl": 5000}, 60000, "0.05", "0.134340191672"),
        ("pac-bayes", {"empirical": 0, "kl": 10}, 1000, "0.01", "0.0185774664830"),
        ("subsample", {"support": 3}, 500, "1e-6", "0.0715117305207"),
        ("observed", {"support": 3}, 500, "1e-6", "0.0486426261551"),
        ("observed", {"support": 1}, 100, "1e-6", "0.179540132930"),
    ],
)
def test_risks(kind, parameters, samples, beta, epsilon):
    assert bound(kind, samples=samples, beta=beta, **parameters).epsilon == Decimal(epsilon)


@pytest.mark.parametrize(
    ("k", "samples", "beta", "lower", "upper"),
    [
        (100, 10**5, "1e-6", "0.000531585041929", "0.00168666338799"),
        (0, 100, "1e-6", "0", "0.158632405886"),
        (100, 100, "1e-6", "0.818629915857", "1"),
        (10**4, 10**9, "1e-300", "6.71819580292e-6", "1.42069806879e-5"),
    ],
)
def test_support_intervals(k, samples, beta, lower, upper):
    found = bound("support", support=k, samples=samples, beta=beta)
    assert (found.epsilon_lower, found.epsilon) == (Decimal(lower), Decimal(upper))
    assert not found.empty


def test_support_where_subtracting_incomplete_betas_is_unsafe():
    found = bound("support", support=50, samples=1000, beta="1e-16")
    assert round(found.epsilon, 4) == Decimal("0.1353")


@pytest.mark.parametrize("k", [10**9 - 1, 10**9])
def test_support_at_the_sample_size_of_a_billion(k):
    found = bound("support", support=k, samples=10**9, beta="1e-300")
    assert Decimal("0.99999") < found.epsilon_lower < found.epsilon == 1


@pytest.mark.parametrize(
    ("kind", "parameters", "epsilon", "beta", "samples"),
    [
        ("convex", {"dimension": 1}, "0.9", "1e-6", 6),
        ("convex", {"dimension": 1}, "0.9", "1e-300", 300),
        ("convex", {"dimension": 10**6}, "0.5", "0.5", 2 * 10**6 - 1),
        ("discard", {"dimension": 2, "removed": 1}, "0.5", "0.109375", 10),
        ("test-set", {"errors": 1}, "0.5", "0.1875", 5),
        ("observed", {"support": 1}, "0.9", "0.075", 3),
        ("subsample", {"support": 1}, "0.9", "0.09", 3),
        ("stable", {"size": 1}, "0.8", "0.12", 3),
        ("heavy-atoms", {}, "0.8", "0.002", 4),
        ("compression", {"size": 2, "information": 3}, "0.9", "0.0045", 6),
    ],
)
def test_exact_ties_hold_whichever_is_solved_for(kind, parameters, epsilon, beta, samples):
    assert bound(kind, epsilon=epsilon, beta=beta, **parameters).samples == samples
    assert bound(kind, samples=samples, beta=beta, **parameters).epsilon == Decimal(epsilon)
    assert bound(kind, samples=samples, epsilon=epsilon, **parameters).beta == Decimal(beta)
    just_below = Fraction(beta) * (1 - Fraction(1, 10**200))
    assert bound(kind, epsilon=epsilon, beta=just_below, **parameters).samples == samples + 1


def test_an_exact_root_of_the_support_equation():
    # k = 0, N = 1: t = β/2 + β/6·(t² + t³ + t⁴) at t = 1/4.
    t = Fraction(1, 4)
    beta = t / (Fraction(1, 2) + (t**2 + t**3 + t**4) / 6)
    assert bound("support", support=0, samples=1, beta=beta).epsilon == Decimal("0.75")


@pytest.mark.parametrize(
    ("kind", "parameters"),
    [
        ("heavy-atoms", {}),
        ("compression", {"size": 10**4}),
        ("vc", {"dimension": 10**4}),
        ("convex", {"dimension": 10**4}),
        ("discard", {"dimension": 10**4, "removed": 10**4}),
        ("realizable", {"classifiers": 2**1000}),
        ("finite-class", {"classifiers": 2**1000}),
        ("histogram", {"cells": 10**4}),
        ("occam", {"cost": 10**4}),
        ("hoeffding", {}),
        ("test-set", {"errors": 10**4}),
        ("pac-bayes", {"empirical": 0, "kl": 10**4}),
        ("subsample", {"support": 10**4}),
        ("observed", {"support": 10**4}),
        ("stable", {"size": 10**4}),
    ],
)
@pytest.mark.parametrize(("epsilon", "beta"), [("1e-9", "1e-300"), ("1e-100", "1e-10000")])
def test_extremes(kind, parameters, epsilon, beta):
    n = bound(kind, epsilon=epsilon, beta=beta, **parameters).samples
    before, at = bound(kind, samples=[n - 1, n], beta=beta, **parameters)
    assert at.epsilon <= Decimal(epsilon) < before.epsilon
    before, at = bound(kind, samples=[n - 1, n], epsilon=epsilon, **parameters)
    assert at.beta <= Decimal(beta) < before.beta
    assert 0 < bound(kind, samples=10**9, epsilon="0.1", **parameters).beta < Decimal("1e-1000000")


def test_a_failure_probability_far_below_any_float():
    # mpmath gives 0.9^(10^9) = 2.7499504881643…e-45757491.
    found = bound("convex", dimension=1, samples=10**9, epsilon="0.1")
    assert found.beta == Decimal("2.74995048817e-45757491")


def test_a_tie_too_large_for_fractions_falls_to_the_safe_side():
    found = bound("convex", dimension=1, samples=10**9, epsilon="0.9")
    assert found.beta == Decimal("1.00000000001e-1000000000")


def test_no_answer_is_made_up_when_a_tail_is_too_long(monkeypatch):
    monkeypatch.setattr("pacproof.checks.tools.bounds.binomial._MAX_TERMS", 10)
    with pytest.raises(Undecided):
        bound("convex", dimension=10**6, epsilon="0.1", beta="0.01")
