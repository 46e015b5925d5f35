"""Among independent draws, whose outcomes are not listed, a reading says no more than it knows."""

from contextlib import suppress

import pytest

import pacproof as pp
from pacproof.checks.evaluation.spaces import Draw, IndependentDraws, Normal, Unsplit
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.independence import independent_pair
from pacproof.theorems.library.chance.definitions.means import is_essentially_bounded
from pacproof.theorems.library.chance.definitions.space import sigma_in, sigma_of
from pacproof.theorems.library.chance.shorthand import M, Omega, Sigma, X, Y, i, omega, rv, x, y
from pacproof.theorems.library.laws.definitions import is_measurable

VALUES = {
    Sigma: Unsplit(),
    M: IndependentDraws(),
    X: Draw("X", Normal(0, 1)),
    Y: Draw("Y", pp.Distribution.uniform([-1, 1])),
}


def certain(formula, values=VALUES):
    """Its truth, or None if that is not known for certain."""
    universe = pp.values.Universe()
    universe.unlisted.add(Omega)
    with suppress(pp.Undecided):
        if type(truth := pp.evaluate(formula, values, universe)) is bool:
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


def independent_of_x(value):
    variable = pp.function_of(omega, value)
    sets = pp.variable("T", pp.set_sort(pp.set_sort(value.sort)))
    formula = independent_pair(Sigma, M, sigma_in(sets, variable), sigma_of(X))
    return certain(formula, {**VALUES, sets: Unsplit()})


@pytest.mark.parametrize(
    "value", [x, pp.pair(y, x), pp.tuple_of(2, i, x), pp.function_of(i, x), omega], ids=str
)
def test_a_variable_that_holds_a_draw_is_not_independent_of_it(value):
    assert independent_of_x(value) is not True


def test_a_function_of_another_draw_is_independent():
    assert independent_of_x(exp(y)) is True


@pytest.mark.parametrize("change", [lambda value: value, exp])
def test_a_constant_does_not_determine_the_outcome(change):
    t = pp.variable("t", pp.REAL)
    nothing = sigma_of(pp.function_of(t, pp.lift(0, pp.REAL)))
    assert certain(is_measurable(nothing, pp.function_of(t, change(t))), {}) is not True
