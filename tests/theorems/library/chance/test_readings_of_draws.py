"""Among independent draws, whose outcomes are not listed, a reading says no more than it knows."""

from contextlib import suppress

import pytest

import pacproof as pp
from pacproof.checks.evaluation.spaces import Draw, IndependentDraws, Normal, Unsplit
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.means import is_essentially_bounded
from pacproof.theorems.library.chance.shorthand import M, Sigma, X, Y, rv, x, y

VALUES = {
    Sigma: Unsplit(),
    M: IndependentDraws(),
    X: Draw("X", Normal(0, 1)),
    Y: Draw("Y", pp.Distribution.uniform([-1, 1])),
}


def certain(formula, values=VALUES):
    """Its truth, or None if that is not known for certain."""
    with suppress(pp.Undecided):
        if type(truth := pp.evaluate(formula, values)) is bool:
            return truth
    return None


@pytest.mark.parametrize(
    ("value", "truth"),
    [(x, False), (2 * x + 1, False), (exp(y), True), (pp.minimum(abs(x), 1), True)],
    ids=str,
)
def test_a_normal_variable_is_not_bounded(value, truth):
    assert certain(is_essentially_bounded(M, rv(value))) is truth


@pytest.mark.parametrize("value", [x**2, exp(x), x + y], ids=str)
def test_a_mean_does_not_make_a_variable_bounded(value):
    assert certain(is_essentially_bounded(M, rv(value))) is not True
