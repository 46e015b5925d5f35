"""What `ask` answers, for statements that trip other tools and for a referee's usual lines."""

from pathlib import Path

import pytest

import pacproof as pp
from pacproof import InputError, evaluate
from pacproof.checks.claims.examination import Examination
from pacproof.checks.claims.ranges import Opened
from pacproof.checks.refuter.search import Search
from pacproof.checks.tools.ask.asking import answer_to
from pacproof.theorems.library.roots import sqrt_squared

TRUE = (Path(__file__).parent / "true_statements.txt").read_text(encoding="utf-8").splitlines()


def question(line):
    """A line is `statement | real x; nat n | hypothesis | ...`."""
    statement, *rest = line.split(" | ")
    kinds = [each.split() for each in rest[0].split(";")] if rest else []
    return pp.formula(statement, **dict(kinds), given=rest[1:])


def answer(line, up_to=None, seconds=60):
    return answer_to(question(line), seconds=seconds, up_to=up_to, remembers=True).claims[0]


@pytest.mark.parametrize("line", TRUE)
def test_a_true_statement_is_proved(line):
    result = answer(line)
    assert result.verdict == "proved", result.reason
    by_kernel = result.evidence.proof is not None and result.obligations > 0
    assert by_kernel or ("evaluation" in result.reason and question(line).op != "forall")


@pytest.mark.parametrize(
    ("line", "witness"),
    [
        ("0 <= x <= 1 | real x | x >= 0", {"x": "2"}),
        ("2**n >= 1 | int n", {"n": "-1"}),
        ("n - 1 >= 0 | nat n", {"n": "0"}),
        ("sqrt(x**2) = x | real x", {"x": "-1"}),
        ("exp(pi * sqrt(163)) = 262537412640768744", {}),
        ("n**2 <= 2**n | nat n", {"n": "3"}),
        ("n < 10**12 | nat n", {"n": "1000000000000"}),
        pytest.param("n != 1e5000 | nat n", {"n": "1" + "0" * 5000}, id="5,001 digits"),
        ("n != 123456789 | nat n", {"n": "123456789"}),
        ("(1 - e)**n <= exp(-n*e) | real e; nat n | e >= 0", {"e": "2", "n": "2"}),
        ("x^2 >= x | real x", {"x": "1/2"}),
        ("x^2 > x/10^9 | real x | x > 0", {"x": "1/1000000000"}),
        ("exp(x) <= 1 + x + 1000*x^2 | real x", {"x": "12"}),
        ("a + b < 20001 | nat a,b | b = a + 1", {"a": "10000", "b": "10001"}),
        ("x^2 != 2 | real x", {"x": "sqrt(2)"}),
        ("x^3 != 2 | real x", {"x": "2^(1/3)"}),
        ("exp(x) != 2 | real x | x = log(2)", {"x": "log(2)"}),
        ("sum(binomial(n, k), k, 1, n) = 2^n | nat n", {"n": "0"}),
    ],
)
def test_a_false_statement_gets_its_smallest_witness(line, witness):
    result = answer(line)
    assert (result.verdict, result.evidence.trials.witness) == ("refuted", witness)


@pytest.mark.parametrize(
    "line",
    [
        "x^2 - x != 1 | real x",
        "x^4 - 4*x^2 != -2 | real x",
        "2*exp(-N*e) <= d | real e,d; nat N | 0 < e < 0.1 | 0 < d < 0.1 | N >= log(1/d)/e",
    ],
)
def test_a_witness_can_be_pasted_back(line):
    asked, witness = Opened.of(question(line)), answer(line).evidence.trials.witness
    point = {v: evaluate(pp.formula(f"0 <= {witness[v.data]}").args[1]) for v in asked.variables}
    assert all(evaluate(each, point) is True for each in asked.hypotheses)
    assert evaluate(asked.conclusion, point) is False


@pytest.mark.parametrize(
    ("line", "witness", "cause"),
    [
        ("x/x = 1 | real x", {"x": "0"}, "division by zero"),
        ("log(x) <= x - 1 | real x", {"x": "0"}, "log(0)"),
        ("sqrt(x) >= 0 | real x", {"x": "-1"}, "sqrt(-1)"),
        ("0^n >= 0 | int n", {"n": "-1"}, "power(0, -1)"),
        ("0*(1/(x - 1234.5)) = 0 | real x", {"x": "2469/2"}, "division by zero"),
        ("log(x + 5000) = log(x + 5000) | real x", {"x": "-5000"}, "log(0)"),
        ("(n - 1)! >= 1 | nat n", {"n": "0"}, "factorial"),
        ("1/x > 0 or x <= 0 | real x", {"x": "0"}, "division by zero"),
        ("x > 1 | real x | log(x) > 0", {"x": "0"}, "log(0)"),
    ],
)
def test_an_undefined_statement_is_shown_where(line, witness, cause):
    result = answer(line)
    assert (result.verdict, result.evidence.trials.witness) == ("undefined", witness)
    assert cause in result.reason
    assert "undefined" in result.reason


@pytest.mark.parametrize(
    "line",
    [
        "x = 7 | real x | x > 1 | x < 0",
        "x > 1 and x < 0 -> x = 7 | real x",
        "n = 7 | nat n | n < 0",
        "n = 7 | int n | 2*n = 1",
        "x = 7 | real x | exp(x) < 0",
        "1 > 2 -> 3 = 4",
    ],
)
def test_nothing_is_proved_from_hypotheses_that_cannot_hold(line):
    result = answer(line)
    assert (result.verdict, result.reason) == ("unknown", "the hypotheses cannot all hold")


@pytest.mark.parametrize("line", ["2^2^2^2^2^2 < 0", "(10^9)! = 1", "1 + exp(-10^6) = 1"])
def test_what_cannot_be_evaluated_is_refuted_by_the_kernel(line):
    result = answer(line)
    assert result.verdict == "refuted"
    assert result.evidence.refutation.obligations > 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("n >= 0 and n > 2 | nat n", "the conclusion would say 2 < 0"),
        ("n >= 0 and (n = 0 -> n != 0) | nat n", "the conclusion would say 0 ≠ 0"),
    ],
)
def test_a_reason_quotes_the_part_that_fails(line, reason):
    assert answer(line).reason == reason


@pytest.mark.parametrize("line", ["(10^9)!/0 > 0 or 1 = 1", "not (sqrt(-(10^9)!) > 0 and 1 = 2)"])
def test_a_part_that_was_not_evaluated_is_not_taken_to_be_defined(line):
    assert answer(line).verdict != "proved"


def test_the_statement_shown_has_its_quantifiers_and_hypotheses():
    result = answer("x/2 < n + 1 | real x; nat n | 0 <= x <= 1")
    assert result.entry.statement.text == "∀ n ∈ ℕ, x ∈ ℝ. 0 ≤ x ≤ 1 ⇒ x/2 < n + 1"


def test_a_proof_names_its_foundations():
    assert answer("1 + x <= exp(x) | real x").foundations == ("foundations.exp-above-tangent",)
    assert answer("x^2 >= 0 | real x").foundations == ()


def test_a_proof_falls_with_a_lemma_that_it_borrows(monkeypatch):
    monkeypatch.setattr(sqrt_squared, "script", lambda p: p.gap())
    result = answer("sqrt(x) >= 0 | real x | x >= 0")
    assert result.verdict == "unknown"
    assert result.reason.startswith("it uses library.roots.")


def test_a_scope_is_bounded_only_when_it_was_asked_for():
    line = "x^3 + y^3 != 4 | int x,y"
    result = answer(line, up_to=5)
    trials = result.evidence.trials
    assert (result.verdict, trials.scope, trials.instances) == ("bounded", "−5 ≤ x, y ≤ 5", 121)
    assert result.as_expected
    result = answer(line)
    assert result.verdict == "unknown"
    assert "tried exact evaluation" in result.reason
    assert "no counterexample" in result.reason


def test_a_scope_reaches_its_last_value():
    assert answer("n < 30 | nat n", up_to=29).verdict == "bounded"
    assert answer("n < 30 | nat n", up_to=30).verdict == "refuted"
    assert answer("n > -30 | int n", up_to=30).verdict == "refuted"


@pytest.mark.parametrize(
    ("line", "instances"),
    [
        ("2^n <= n^10 | nat n | 2 <= n <= 50", 49),
        ("2^n <= n^10 | nat n | 2 <= n <= 58 and 1/n > 0", 57),
        ("n! > 100^n | nat n | 300 <= n < 1200", 900),
        ("2^a != 3^b | int a,b | abs(a) < 20 | 1 <= b <= 20", 39 * 20),
    ],
)
def test_a_finite_range_is_decided_point_by_point(line, instances):
    result = answer(line)
    assert (result.verdict, result.evidence.trials.instances) == ("proved", instances)
    assert "finite range" in result.reason


@pytest.mark.parametrize(
    ("line", "witness"),
    [
        ("2^n <= n^10 | nat n | 2 <= n <= 59", "59"),
        ("floor(exp(sqrt(n))/10^16) != 2 | nat n | n <= 1409", "1409"),
    ],
)
def test_a_finite_range_hides_no_bad_point(line, witness):
    result = answer(line)
    assert (result.verdict, result.evidence.trials.witness) == ("refuted", {"n": witness})


def test_a_finite_range_hides_no_undefined_point():
    result = answer("2^n <= n^10 | nat n | 1/(n - 54321) != 0 and 2 <= n <= 50")
    assert (result.verdict, result.evidence.trials.witness) == ("undefined", {"n": "54321"})


def test_an_empty_scope_is_not_bounded():
    assert answer("n != 20 | nat n | n > 10", up_to=5).verdict == "unknown"


def test_a_scope_too_large_to_finish_is_refused():
    with pytest.raises(InputError, match="the limit is 1,000,000"):
        answer("a + b = b + a | int a,b", up_to=500)


def spin(*_, **__):
    while True:
        pass


def test_a_stage_that_never_returns_is_killed(monkeypatch):
    monkeypatch.setattr(Search, "among_small_points", spin)
    result = answer("x >= x | real x", seconds=0.3)
    assert result.verdict == "unknown"
    assert "time limit of 0.3 s" in result.reason


def test_a_crash_is_an_error(monkeypatch):
    monkeypatch.setattr(Examination, "found", lambda *_: 1 / 0)
    result = answer("x >= x | real x")
    assert result.verdict == "error"
    assert "ZeroDivisionError" in result.reason
