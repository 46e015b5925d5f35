"""The notions behind the ε-net theorem mean what their names say."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from pacproof import Distribution
from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.evaluator import evaluate
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.library import coins, epsilon_nets, fubini, sauer_shelah
from pacproof.theorems.library.sauer_shelah import H, S, W, Z, listed, small_subsets
from pacproof.theorems.library.tuples import pick

POINTS = range(3)
UNIVERSE = Universe({Z: POINTS}, 3, 3)
INTERVALS = [frozenset(range(a, b)) for a, b in [(0, 0), *combinations(range(4), 2)]]


def is_interval(h):
    return frozenset(filter(h, POINTS)) in INTERVALS


def test_the_two_readings_of_small_subsets_agree():
    found = survey(rules.definition(small_subsets).statement, Scope({"n": range(6), "d": range(8)}))
    assert (found.witness, found.undecided, found.instances) == (None, None, 48)


@pytest.mark.parametrize(("points", "expected"), [((), True), ((0, 2), True), ((0, 1, 2), False)])
def test_intervals_shatter_two_points_and_not_three(points, expected):
    term = sauer_shelah.is_shattered(S, H)
    assert evaluate(term, {S: points, H: is_interval}, UNIVERSE) is expected


def test_intervals_attain_the_bound_of_sauer_and_shelah():
    assert evaluate(small_subsets(3, 3)) == len(INTERVALS) == 7
    values = {listed: lambda j: INTERVALS[j].__contains__, H: is_interval, W: set(POINTS)}
    found = [evaluate(sauer_shelah.lists_traces(listed, m, H, W), values, UNIVERSE) for m in (6, 7)]
    assert found == [False, True]


def test_a_true_toss_swaps_its_pair():
    assert evaluate(coins.swaps(3, coins.tosses), {coins.tosses: (True, False, True)}) == (
        3,
        1,
        5,
        0,
        4,
        2,
    )


def test_the_coin_is_fair():
    assert evaluate(coins.COIN) == Distribution.uniform([True, False])


def test_two_misses_leave_a_quarter_of_the_swaps_misleading():
    u, h = epsilon_nets.u, epsilon_nets.h
    term = epsilon_nets.misleads(pick(u, coins.swaps(3, coins.tosses)), 3, h, 2)
    misleading = [
        tosses
        for tosses in product([False, True], repeat=3)
        if evaluate(term, {u: (1, 0, 0, 0, 1, 0), h: {0}, coins.tosses: tosses})
    ]
    assert misleading == [(True, False, False), (True, False, True)]


def test_the_joint_probability_of_two_dice():
    die = Distribution.uniform(range(1, 7))
    values = {fubini.P: die, fubini.Q: die, fubini.F: lambda a: lambda b: a + b >= 10}
    assert evaluate(fubini.joint(*values), values) == Fraction(1, 6)
