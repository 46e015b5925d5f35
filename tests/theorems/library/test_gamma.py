"""The Gamma function's readings agree with its definition and with known values."""

import math
from fractions import Fraction

import numpy as np
import pytest

import pacproof as pp
from pacproof.theorems.library.gamma import gamma, gauss_term, x

POINTS = [Fraction(k, 6) for k in (-15, -8, -1, 2, 3, 6, 13, 24)]


@pytest.mark.parametrize("point", POINTS, ids=str)
def test_the_readings_agree_with_the_limit(point):
    exact = pp.evaluate(gamma(x), {x: point})
    expected = Fraction(math.gamma(point))
    assert abs(exact / expected - 1) < Fraction(1, 10**12)
    assert gamma.reading.floats(np, np.array([float(point)])) == pytest.approx(float(expected))
    # The n-th term is off by about x(x + 1)/2n of the value.
    assert abs(pp.evaluate(gauss_term(x, 500), {x: point}) / expected - 1) < Fraction(1, 40)


def test_identities_tie_exactly():
    assert pp.evaluate(gamma(x), {x: 5}) == 24
    assert pp.evaluate(gamma(x) * gamma(x), {x: Fraction(1, 2)}) == pp.reals.PI
    assert pp.evaluate(gamma(x + 1) == x * gamma(x), {x: Fraction(1, 3)}) is True


def test_it_has_no_value_at_its_poles():
    with pytest.raises(pp.Undefined):
        pp.evaluate(gamma(x), {x: -2})


def test_the_search_refutes_with_it():
    # Γ(1/2) = √π is above 1.
    found = pp.ask("Let 0 < x <= 2. Then Gamma(x) <= 1.")
    assert (found.verdict, found.witness) == ("refuted", {"x": "1/2"})
