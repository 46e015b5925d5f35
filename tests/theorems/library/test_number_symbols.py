"""The symbols that `ask` writes: each definition agrees with its executable reading."""

from fractions import Fraction

import pytest

from pacproof import REAL
from pacproof.checks.core.exact import reals
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.formulas import for_all, implies
from pacproof.checks.core.logic.symbols import right_side
from pacproof.checks.core.logic.terms import TRUE, number
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.theorems.library.constants import PI_ABOVE, PI_BELOW, estimate
from pacproof.theorems.library.rounding import ceiling, whole

HALVES = [Fraction(k, 2) for k in range(-4, 5)]
INTEGERS = range(-2, 4)


@pytest.mark.parametrize(
    ("symbol", "values"),
    [
        (ceiling, {"x": HALVES}),
        (whole, {"x": HALVES}),
        (roles.log_to_base, {"x": HALVES, "y": HALVES}),
        (roles.integer_power, {"x": HALVES, "k": INTEGERS}),
        (roles.real_power, {"x": HALVES, "y": HALVES}),
        (roles.factorial, {"n": range(8)}),
        (roles.sum_between, {"a": INTEGERS, "b": INTEGERS, "f": [lambda k: k**3 + 1]}),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_the_two_readings_agree(symbol, values):
    equation = symbol(*symbol.parameters) == right_side(symbol)
    domain = TRUE if symbol.domain is None else symbol.domain
    found = survey(for_all(symbol.parameters, implies(domain, equation)), Scope(values))
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances >= 5


def test_clamping_does_not_move_pi():
    assert PI_BELOW < reals.PI < PI_ABOVE


@pytest.mark.parametrize(
    ("symbol", "value"),
    [(roles.exp, "1"), (roles.exp, "-45/2"), (roles.log, "2"), (roles.log, "1/1000000")],
)
def test_an_estimate_is_close_and_the_kernel_derives_it(symbol, value):
    value = Fraction(value)
    hint = estimate(symbol(number(value, REAL)), value)
    rules.require_proof_of(hint.formula, hint.derive())
    low, high = hint.formula.args[0].args[0].data, hint.formula.args[1].args[1].data
    assert low < symbol.reading.run(value) < high < low + abs(low) / 100_000
