"""`formula` and `ask`, from Python."""

import subprocess
import sys

import pytest

import pacproof as pp
from pacproof import InputError
from pacproof.checks.language.reader import read
from pacproof.theorems.foundations.exponential import log

n, (x, y) = pp.nat("n"), pp.variables("x y", pp.REAL)


@pytest.mark.parametrize("names", ["x,y", "x y", "x, y, unused", ["x", "y"], ("x y",)])
def test_a_formula_is_the_term_that_one_would_write(names):
    written = pp.for_all((n, x, y), pp.implies(x <= y, n * x <= n * y))
    for given in ("x <= y", ["x <= y"]):
        assert pp.formula("n*x <= n*y", nat="n", real=names, given=given) is written


def test_a_plain_hypothesis_guards_the_others():
    written = pp.for_all(x, pp.implies(x > 0, log(x) < 1, x != 2, x < 3))
    assert pp.formula("x != 2 -> x < 3", real="x", given=["log(x) < 1", "x > 0"]) is written


@pytest.mark.parametrize(
    ("text", "given", "shown"),
    [
        ("sum(k, k, 1, n) > 0", [], "∀ n ∈ ℕ. Σ[k = 1 … n] k > 0"),
        ("n > 0", ["1/n > 0", "n^500 > 0"], "∀ n ∈ ℕ. n^500 > 0 ∧ 1/n > 0 ⇒ n > 0"),
        ("n > 0", ["sum(1, k, 1, n) > 0", "n > 1"], "∀ n ∈ ℕ. n > 1 ∧ Σ[k = 1 … n] 1 > 0 ⇒ n > 0"),
    ],
)
def test_a_line_keeps_its_statement(text, given, shown):
    def plain(statement):
        return statement.replace("(", "").replace(")", "")

    assert plain(str(pp.formula(text, nat="n,k", given=given))) == shown


def test_a_claim_takes_a_formula():
    claim = pp.Claim("line.square", statement=pp.formula("n^2 <= 2^n", nat="n"))
    claim.over(n=range(5))
    assert pp.check(claim).witness == {"n": "3"}


def test_a_formula_loads_no_solver_and_no_search():
    program = (
        "import sys, pacproof as pp; pp.formula('exp(x) > pi^n/n!', real='x', nat='n');"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = {name.rpartition(".")[2] for name in done.stdout.split()}
    assert "exponential" in loaded
    assert not loaded & {"z3", "sympy", "hints", "supervision"}


def test_ask_returns_what_the_command_prints(pacproof):
    result = pp.ask("n^2 <= 2^n", nat="n")
    assert (result.verdict, result.witness, result.as_expected) == ("refuted", {"n": "3"}, False)
    assert f"{result}\n" == pacproof("ask", "n^2 <= 2^n", "--nat", "n", "--no-repair").stdout


def test_ask_takes_hypotheses_and_a_scope():
    assert pp.ask("x^2 <= x", real="x", given="0 <= x <= 1").verdict == "proved"
    result = pp.ask("k < 30", int="k", up_to=5)
    assert (result.verdict, result.scope, result.instances) == ("bounded", "−5 ≤ k ≤ 5", 11)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "declare it with nat=, int= or real="),
        ({"real": x}, "real= takes a string or a list of strings, not x"),
        ({"real": "x", "given": [x > 0]}, "given= takes a string"),
        ({"real": "x", "given": None}, "given= takes a string"),
        ({"real": "x", "given": ["x > 1", "x >"]}, "hypothesis 2, column 4"),
        ({"real": "x", "up_to": -1}, "up_to: give a whole number"),
        ({"real": "x", "timeout": 0}, "timeout: give a positive number"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        pp.ask("x > 0", **arguments)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"nat": ["x"], "real": ["x"]}, "both --nat and --real"),
        ({"nat": ["ε"], "real": ["epsilon"]}, "both --nat and --real"),
        ({"real": ["x,φ,ϕ"]}, "read as one name"),
        ({"nat": ["x,l", "ℓ"]}, "read as one name"),
        ({"real": ["xᵃ"]}, "not a name"),
        ({"real": ["pi"]}, "reserved"),
        ({"real": ["x>0"]}, "not a name"),
        ({"real": ["2"]}, "not a name"),
        ({"real": ["y"]}, "declare it with"),
    ],
)
def test_a_bad_declaration_is_refused(declared, message):
    with pytest.raises(InputError, match=message):
        read("x > 0", **declared)
