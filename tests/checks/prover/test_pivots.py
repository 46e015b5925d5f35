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


def test_cvc5_confirms_that_a_half_plane_is_convex():
    theorem = derived(a * x + b * y <= c, *ON_A_SEGMENT, t <= 1, *ENDS)
    assert theorem.statement.same(a * x + b * y <= c)
    with backends.using("cvc5"):
        for step in map(rules.derivation, rules.history(theorem)):
            if step.rule == "solve":
                rules.solve(*step.inputs)


def test_a_ray_may_leave_the_half_plane():
    with pytest.raises(Rejected):
        derived(a * x + b * y <= c, *ON_A_SEGMENT, *ENDS)
