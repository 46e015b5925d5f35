"""Values that sampling would miss: those that an equation ties, and reals defined by rank."""

from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.refuter import descent
from pacproof.checks.refuter.floats import TooCostly
from pacproof.checks.refuter.search import Effort, search
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, z
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.sums import sum_of

i, n = pp.variable("i", pp.INT), pp.nat("n")
x, a, b, c = pp.variables("x a b c", pp.REAL)
w = pp.variable("w", pp.function_sort(pp.INT, pp.REAL))
j = pp.variable("j", pp.BOOL)
rows = pp.variable("rows", pp.function_sort(pp.BOOL, Z, pp.REAL))
LEVEL = Fraction(7, 13)


def second_moment(function):
    return mean_of(P, z, function(z) ** 2)


def test_a_positive_table_is_scaled_to_its_mean():
    given = bounded(f), pp.for_all(z, f(z) > 0), mean(P, f) == LEVEL
    found = search(pp.for_all((P, f), pp.implies(*given, second_moment(f) <= 1))).values
    assert sum(weight * found["f"](point) for point, weight in found["P"].items()) == LEVEL


def test_a_table_is_shifted_to_a_mean_of_zero():
    skew = mean_of(P, z, f(z) ** 3)
    given = bounded(f), mean(P, f) == 0
    found = search(pp.for_all((P, f), pp.implies(*given, skew <= 1))).values
    assert sum(weight * found["f"](point) for point, weight in found["P"].items()) == 0


def test_weights_are_scaled_to_their_sum():
    given = pp.for_all(i, w(i) > 0), sum_of(n, i, w(i)) == LEVEL, n >= 3
    found = search(pp.for_all((n, w), pp.implies(*given, w(0) <= 2 * w(1)))).values
    assert sum(map(found["w"], range(found["n"]))) == LEVEL


def test_each_row_is_scaled_by_itself():
    given = pp.for_all(j, bounded(rows(j)) & (mean(P, rows(j)) == LEVEL))
    alike = second_moment(rows(pp.TRUE)) <= 2 * second_moment(rows(pp.FALSE))
    found = search(pp.for_all((P, rows), pp.implies(given, alike))).values
    for row in map(found["rows"], (False, True)):
        assert sum(weight * row(point) for point, weight in found["P"].items()) == LEVEL


def test_a_true_consequence_of_the_equation_is_tried_and_not_refuted():
    given = bounded(f), mean(P, f) == LEVEL
    statement = pp.for_all((P, f), pp.implies(*given, second_moment(f) >= LEVEL**2))
    found = search(statement, Effort(200_000))
    assert found.witness is None
    assert found.instances > 0


def test_a_real_that_is_defined_by_its_rank_has_a_value():
    def among(holds):
        return sum(pp.if_else(holds(each), 1, 0) for each in (f(z), a, b))

    is_median = (among(lambda each: each < x) <= 1) & (among(lambda each: each <= x) >= 2)
    median = pp.define(
        "median",
        (f, z, a, b),
        pp.some(x, is_median),
        run=lambda f, z, a, b: sorted([f(z), a, b])[1],
    )
    found = search(pp.for_all((f, z, a, b), median(f, z, a, b) <= (f(z) + a + b) / 3 + 5)).values
    three = sorted([found["f"](found["z"]), found["a"], found["b"]])
    assert three[1] > Fraction(sum(three), 3) + 5


@pytest.mark.parametrize("error", [TooCostly, OverflowError])
def test_a_failure_in_floats_does_not_end_a_search_that_is_shrinking(monkeypatch, error):
    """Every evaluation fails from the moment that a counterexample is to be made smaller."""
    smaller = descent.Descent.smaller
    calls = []

    def failing(*_):
        raise error

    def smaller_without_floats(self, run, is_up):
        calls.append(run)
        with monkeypatch.context() as patch:
            patch.setattr(self, "_scores", failing)
            return smaller(self, run, is_up)

    monkeypatch.setattr(descent.Descent, "smaller", smaller_without_floats)
    assert search(pp.for_all((n, w), sum_of(n, i, w(i)) <= 5)).witness is not None
    assert calls


@pytest.mark.parametrize("sign", [1, -1])
def test_a_quadratic_is_solved_for_either_root(sign):
    """With a function among the variables, z3 is not asked."""
    given = x * x == 2 * x + 5, sign * x > 0
    root = search(pp.for_all((x, w), pp.implies(*given, w(0) <= x))).values["x"]
    assert root == 1 + sign * pp.reals.sqrt(6)
