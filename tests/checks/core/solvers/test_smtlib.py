"""The solvers and exact evaluation must give a formula the same meaning."""

import random
from fractions import Fraction

import pytest

from pacproof import (
    INT,
    REAL,
    Proof,
    Rejected,
    below,
    define,
    evaluate,
    exists,
    floor,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    variable,
    variables,
)
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.solvers import backends, smtlib

f = variable("f", function_sort(INT, INT))
twice = define("twice", (f, i := variable("i", INT)), f(f(i)))


def integer(rng, names, depth):
    if depth == 0:
        return rng.choice([*names, lift(rng.randint(-3, 3))])
    left, right = (integer(rng, names, depth - 1) for _ in range(2))
    v = variable(rng.choice("uv"), INT)
    return rng.choice(
        [
            lambda: left + right,
            lambda: left - 2 * right,
            lambda: left // 2 + right % 3,
            lambda: floor(left / 3 - Fraction(1, 2)),
            lambda: if_else(left < right, -left, abs(right)),
            lambda: twice(function_of(v, integer(rng, [*names, v], depth - 1)), left),
        ]
    )()


def formula(rng, names, depth):
    if depth == 0:
        return integer(rng, names, 2) <= integer(rng, names, 1)
    v = variable(rng.choice("uv"), INT)
    body = formula(rng, [*names, v], depth - 1)
    return rng.choice(
        [
            for_all(v, implies(below(v, 2), body)),
            exists(v, below(v, 2) & body),
            ~formula(rng, names, depth - 1),
        ]
    )


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_no_solver_proves_what_evaluates_to_false(solver):
    rng, proved = random.Random(7), 0
    with backends.using(solver):
        for _ in range(60):
            candidate = formula(rng, [], rng.randint(0, 2))
            truth = candidate if evaluate(candidate) else ~candidate
            try:
                theorem = Proof(truth).qed(twice).theorem
            except Rejected as rejection:
                assert "undecided" in str(rejection)
            else:
                assert theorem.statement.same(truth)
                proved += 1
    assert proved > 50


def test_names_cannot_reach_the_solver_as_syntax():
    odd = variables("assert exp ε x' _ é1", REAL)
    script = smtlib.obligation(sum(odd[1:], odd[0]) > 0, [])
    assert script.isascii()
    assert script.count("declare-fun") == len(odd)
    for solver in ("z3", "cvc5"):
        with backends.using(solver):
            assert backends.decide(script) == "sat"


def script_of(*commands):
    return "\n".join(["(set-logic AUFNIRA)", *commands, "(check-sat)\n"])


def test_an_obligation_leaves_nothing_for_the_next():
    backends.forget()
    whole, real = "(declare-fun x () Int)", "(declare-fun x () Real)"
    between = "(assert (< 0 x 1))"
    assert backends.decide(script_of(whole, between)) == "unsat"
    assert backends.decide(script_of()) == "sat"
    assert backends.decide(script_of(real, between)) == "sat"
    assert backends.decide(script_of(real, "(assert (> x 1))")) == "sat"
    with pytest.raises(Exception, match="unknown constant"):
        backends.decide(script_of("(assert false)", between))
    assert backends.decide(script_of()) == "sat"
    assert backends.decide(script_of(whole, between)) == "unsat"


def test_a_real_obligation_leaves_nothing_for_the_next():
    def about_x(claim):
        return f"{smtlib.PURE_REAL_LOGIC}\n(declare-fun x () Real)\n(assert {claim})\n(check-sat)\n"

    negative, two = about_x("(< (* x x) 0.0)"), about_x("(= (* x x) 2.0)")
    with backends.unforgetting():
        for _ in range(2):
            assert [backends.decide(each) for each in (negative, two)] == ["unsat", "sat"]
            backends.forget()


def test_an_interrupted_obligation_leaves_nothing_for_the_next(monkeypatch):
    backends.forget()
    with monkeypatch.context() as patch:
        patch.setattr("z3.Solver.check", lambda _: 1 // 0)
        with pytest.raises(ZeroDivisionError):
            backends.decide(script_of("(assert false)"))
    assert backends.decide(script_of()) == "sat"


def test_two_symbols_whose_short_names_collide_are_refused(monkeypatch):
    monkeypatch.setattr(smtlib, "_name", lambda label, *identity: ("same!0", repr(identity)))
    one, other = variables("colliding_one colliding_other", REAL)
    for goal, premises in ((one == other, []), (one > 0, [other > 0])):
        with pytest.raises(ValueError, match="two different symbols"):
            smtlib.obligation(goal, premises)
