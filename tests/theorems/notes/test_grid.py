"""The usual grid on the unit cube, and why its cells must multiply."""

from fractions import Fraction
from itertools import product

import pytest

import pacproof as pp
from pacproof.theorems.notes.grid import grid, in_cube, x
from pacproof.theorems.notes.learners import Histogram, risk_distribution


def cell(k, point):
    return pp.evaluate(grid(k, len(point), x), {x: point})


@pytest.mark.parametrize(("k", "d"), [(1, 2), (3, 1), (3, 2), (2, 3)])
def test_the_centres_of_the_cubes_are_numbered_in_order(k, d):
    centres = product([Fraction(2 * at + 1, 2 * k) for at in range(k)], repeat=d)
    assert [cell(k, centre) for centre in centres] == list(range(k**d))


def test_a_cell_has_its_left_end_and_the_last_has_both():
    assert [cell(3, (Fraction(at, 3),)) for at in range(4)] == [0, 1, 2, 2]


@pytest.mark.parametrize(("point", "inside"), [((0, 1), True), ((0, 2), False), ((0,), False)])
def test_the_square_is_closed_and_has_two_coordinates(point, inside):
    assert pp.evaluate(in_cube(2, x), {x: point}) is inside


def test_with_too_few_cells_the_risk_stays_above_the_bayes_risk_of_zero():
    close = pp.Distribution.uniform([((Fraction(1, 8),), True), ((Fraction(3, 8),), False)])

    def mean_risk(k):
        learner = Histogram(lambda point: cell(k, point))
        return risk_distribution(close, 10, learner).mean(lambda risk: risk)

    assert mean_risk(2) == Fraction(1, 2)
    assert mean_risk(3) == Fraction(1, 2**11)
