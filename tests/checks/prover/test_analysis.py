"""Each method of analysis: what it proves, what it must not, and that cvc5 confirms it."""

from functools import partial

import pytest

import pacproof as pp
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.auto.analysis.derivative_goals import by_differentiation
from pacproof.checks.prover.auto.analysis.inequalities import by_signs
from pacproof.checks.prover.auto.analysis.whole_powers import by_whole_powers
from pacproof.checks.prover.auto.effort import Exhausted
from pacproof.checks.prover.auto.prover import Prover
from pacproof.checks.prover.auto.sequents import decomposed
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.calculus.derivatives import has_derivative
from pacproof.theorems.library.roots import sqrt

TRUE = {
    "three derivatives": (by_signs, "log(1+x) >= 2*x/(2+x)", "x >= 0"),
    "both sides of a tight point": (by_signs, "exp(x) + exp(-x) >= 2 + x^2"),
    "strictly, off the tight point": (by_signs, "x*log(x) > x - 1", "x > 0", "x != 1"),
    "an irrational tight point": (by_signs, "log(x) <= x/exp(1)", "x > 0"),
    "one of two variables": (by_signs, "x*log(x/y) >= x - y", "x > 0", "y > 0"),
    "two tight ends": (by_signs, "2^x <= 1 + x", "0 <= x <= 1"),
    "a range that a curve bounds": (by_signs, "exp(x) <= 1 + x + x^2", "x^2 <= 3"),
    "tight at infinity": (by_signs, "(1 + 1/n)^n <= exp(1)", "n >= 1"),
    "tight where a root is 0": (by_signs, "log(1 + sqrt(x)) >= sqrt(x) - x/2", "x >= 0"),
    "roots": (by_signs, "sqrt(1+x) + sqrt(1-x) <= 2 - x^2/4", "abs(x) <= 1"),
    "a base that may be 0": (by_signs, "x^(1/3) <= (x + 2)/3", "x >= 0"),
    "constants": (by_signs, "log(1 + sqrt(2)) < exp(1)/pi + 1/50"),
    "whole powers": (by_whole_powers, "3^m + 2 <= 3^n", "3^m < 3^n"),
}

FALSE = {
    "a wrong constant": (by_signs, "log(1+x) >= 2.001*x/(2+x)", "x >= 0"),
    "strict at the tight point": (by_signs, "x*log(x) > x - 1", "x > 0"),
    "false on a sliver": (by_signs, "exp(x) <= 1 + x + x^2", "x <= 1.7933"),
    "false beyond every sample": (by_signs, "log(log(x)) <= 5", "x > 1"),
    "a logarithm of a negative": (by_signs, "log(x^2) = 2*log(x)", "x < 0"),
    "the root of a square": (by_signs, "sqrt(x^2) = x"),
    "a divisor that may be 0": (by_signs, "x/x >= 1"),
    "a gap of 2": (by_whole_powers, "m + 2 <= 2^n", "m < 2^n"),
}


def attempt(method, text, *given, steps=9_000_000):
    goal = pp.formula(text, nat="m,n", real="x,y", given=given)
    prover = Prover(stock_for(None), steps=steps)
    theorem = decomposed(goal, (), (), lambda part, facts: method(part, facts, prover))
    rules.require_proof_of(goal, theorem)
    return theorem


@pytest.mark.parametrize("name", TRUE)
def test_it_proves_and_cvc5_confirms(name):
    steps = map(rules.derivation, rules.history(attempt(*TRUE[name])))
    with backends.using("cvc5"):
        for step in steps:
            if step.rule == "solve":
                rules.solve(*step.inputs)


@pytest.mark.parametrize("name", FALSE)
def test_it_does_not_prove(name):
    with pytest.raises(Rejected):
        attempt(*FALSE[name])


def test_it_stops_when_its_steps_are_used():
    with pytest.raises(Exhausted):
        attempt(*TRUE["two tight ends"], steps=100_000)


def test_auto_differentiates(proof_of, cited):
    x, y = pp.variables("x y", pp.REAL)
    curve = pp.function_of(y, y**2 * log(y) - sqrt(y) / exp(y))

    def claimed(value):
        return pp.for_all(x, pp.implies(x > 0, has_derivative(curve, x, value)))

    slope = 2 * x * log(x) + x + (2 * x - 1) / (2 * sqrt(x) * exp(x))
    proof = proof_of(claimed(slope))
    proof.auto()
    assert {"chain_rule", "derivative_of_quotient"} <= cited(proof, claimed(slope))
    with pytest.raises(Rejected):
        leaf = partial(by_differentiation, search=Prover(stock_for(None)))
        decomposed(claimed(slope + x), (), (), leaf)


@pytest.mark.parametrize(
    ("text", "given", "method"),
    [
        ("exp(x) >= 1 + x + x^2/2 + x^3/6 + x^4/24", "x >= 0", "calculus"),
        ("factorial(n) >= (n/exp(1))^n", "n >= 1", "induction on n"),
        ("floor((5^n + 3)/4) = (5^n + 3)/4", (), "induction on n"),
        ("(x^(1/5))^5 = x", "x >= 0", "z3 with the library's lemmas"),
    ],
)
def test_ask_uses_them(text, given, method):
    answer = pp.ask(text, nat="n", real="x", given=given, timeout=120)
    assert answer.verdict == "proved"
    assert method in str(answer)
