"""Matching finds the instance that a person would write."""

import pytest

import pacproof as pp
from pacproof.checks.prover.schemas import Schema
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, z
from pacproof.theorems.library import means, powers, sums
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.powers import power

x, y = pp.variables("x y", pp.REAL)
k, i = pp.variables("k i", pp.INT)
u, v = pp.variables("u v", pp.function_sort(Z, pp.REAL))
w = pp.variable("w", pp.function_sort(pp.REAL, pp.REAL))


def of_z(value):
    return pp.function_of(z, value)


@pytest.mark.parametrize(
    ("lemma", "goal", "values"),
    [
        (means.bounded_sum, bounded(of_z(2 * u(z) + x)), (of_z(2 * u(z)), of_z(x))),
        (means.bounded_scaled, bounded(of_z(u(z) * x)), (x, u)),
        (means.bounded_product, bounded(of_z(u(z) ** 3)), (of_z(u(z) ** 2), u)),
        (bounded_composition, bounded(of_z(w(u(z) + 1))), (w, of_z(u(z) + 1))),
        (powers.power_step, power(y, 3) == y * power(y, 2), (2, y)),
        (powers.power_step, y * power(y, k) == power(y, k + 1), (k, y)),
        (sums.total_of_constant, sums.sum_of(k + 2, i, x) == (k + 2) * x, (k + 2, x)),
    ],
)
def test_the_instance_is_the_one_written_by_hand(lemma, goal, values):
    instance = next(Schema(lemma.fact).concluding(goal, ()))
    assert instance.formula.same(lemma(*values).statement)
    assert instance.derive().statement.same(instance.formula)


def test_the_facts_settle_what_the_goal_leaves_open():
    within = pp.for_all(z, pp.between(0, u(z), y))
    (instance,) = Schema(means.bounded_between.fact).concluding(bounded(u), [x > 0, within])
    assert instance.formula.same(pp.implies(within, bounded(u)))


def test_a_constant_cannot_stand_for_what_varies():
    goal = mean(P, of_z(u(z) * v(z))) == x * mean(P, v)
    assert list(Schema(means.mean_scaled.fact).concluding(goal, ())) == []
    assert list(Schema(means.bounded_constant.fact).concluding(bounded(of_z(u(z) + 1)), ())) == []
