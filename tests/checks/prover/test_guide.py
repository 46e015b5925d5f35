"""z3 may raise when it is stopped. That is no answer, and no error."""

import z3

import pacproof as pp
from pacproof.checks.core.solvers import backends, smtlib
from pacproof.checks.prover.auto.solving import Guide


def test_a_cancelled_call_is_no_answer(monkeypatch):
    def cancelled(*_):
        raise z3.Z3Exception(b"canceled")

    monkeypatch.setattr(z3.Solver, "check", cancelled)
    x = pp.variable("x", pp.REAL)
    assert Guide().core(x > 0, [x > 1], 1000) is None
    assert Guide().solve([x > 1], [("smt", 1000)]) is None
    assert backends._ask_z3(smtlib.obligation(x > 0, [x > 1])) == "unknown"
