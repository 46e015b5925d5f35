"""Relative entropy and total variation on finite sets, against values worked out by hand."""

from fractions import Fraction
from math import log

import pytest

import pacproof as pp
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.library.chance.definitions.space import S, T
from pacproof.theorems.library.divergences.definitions import (
    P,
    Q,
    differ_by_at_most,
    has_density,
    has_finite_divergence,
    relative_entropy,
    rho,
    total_variation,
)
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit

KL, TV = relative_entropy(T, P, Q), total_variation(T, P, Q)


def law(*weights):
    return MeanOf(
        pp.Distribution({at: Fraction(w, sum(weights)) for at, w in enumerate(weights) if w})
    )


def value(term, p, q, blocks=(), more=()):
    return pp.evaluate(
        term, {T: Unsplit(blocks), P: p, Q: q, **dict(more)}, Universe({S: range(3)})
    )


@pytest.mark.parametrize(
    ("p", "q", "divergence", "variation"),
    [
        (law(1, 1), law(1, 1), 0, 0),
        (law(3, 2), law(1, 1), 0.6 * log(1.2) + 0.4 * log(0.8), Fraction(1, 10)),
        (law(1), law(1, 1, 2), log(4), Fraction(3, 4)),
    ],
)
def test_the_values_with_zero_log_zero_as_zero(p, q, divergence, variation):
    assert abs(value(KL, p, q) - Fraction(divergence)) < Fraction(1, 10**12)
    assert value(TV, p, q) == variation
    assert value(differ_by_at_most(variation), p, q) is True
    assert value(differ_by_at_most(variation - Fraction(1, 100)), p, q) is False


def test_a_point_that_only_p_weighs_makes_the_divergence_infinite():
    assert value(has_finite_divergence(T, P, Q), law(1, 1), law(1)) is False
    assert value(has_finite_divergence(T, P, Q), law(1), law(1, 1)) is True
    assert value(TV, law(1), law(0, 1)) == 1


def test_points_that_the_algebra_does_not_tell_apart_are_one():
    coarse = ((0, 1),)
    assert value(KL, law(1, 0, 1), law(0, 1, 1), coarse) == 0
    assert value(TV, law(1, 0, 1), law(0, 1, 1), coarse) == 0


@pytest.mark.parametrize(("ratios", "holds"), [((2, 2, 0), True), ((2, 1, 0), False)])
def test_a_density_is_the_ratio_of_the_weights(ratios, holds):
    given = {rho: dict(enumerate(ratios))}
    assert value(has_density(T, P, Q, rho), law(1, 1), law(1, 1, 2), more=given) is holds
