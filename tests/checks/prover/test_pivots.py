import pytest

import pacproof as pp
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.auto.pivots import by_simplest_arithmetic
from pacproof.checks.prover.auto.solving import Guide

a, b, c, t, x, y, x0, y0, x1, y1 = pp.variables("a b c t x y x0 y0 x1 y1", pp.REAL)
ON_A_SEGMENT = x == x0 + t * (x1 - x0), y == y0 + t * (y1 - y0), t >= 0
ENDS = a * x0 + b * y0 <= c, a * x1 + b * y1 <= c


def derived(goal, *facts):
    return by_simplest_arithmetic(goal, list(map(rules.assume, facts)), Guide())


def assert_confirmed(goal, *facts):
    theorem = derived(goal, *facts)
    assert theorem.statement.same(goal)
    with backends.using("cvc5"):
        for step in map(rules.derivation, rules.history(theorem)):
            if step.rule == "solve":
                rules.solve(*step.inputs)


def test_cvc5_confirms_that_a_half_plane_is_convex():
    assert_confirmed(a * x + b * y <= c, *ON_A_SEGMENT, t <= 1, *ENDS)


def test_a_ray_may_leave_the_half_plane():
    with pytest.raises(Rejected):
        derived(a * x + b * y <= c, *ON_A_SEGMENT, *ENDS)


def test_cvc5_confirms_that_two_lines_with_two_common_points_are_one():
    p, q = pp.variables("p q", pp.REAL)
    on_a_line = [a * u + b * v == c for u, v in ((x, y), (x0, y0), (x1, y1))]
    goal = ((x0 == x1) & (y0 == y1)) | (p * x + q * y == t)
    assert_confirmed(goal, b != 0, *on_a_line, p * x0 + q * y0 == t, p * x1 + q * y1 == t)
