"""Sequences that are given by a formula, their limits, and the witnesses that they make."""

from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.claims.examine import examine
from pacproof.checks.core.solvers import backends
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.refuter.search import Search
from pacproof.values import power_sequence

A = "Let (a_n)_{n >= 1} be a real sequence. "
LIMIT = "lim_{n -> inf}"
HALF = Fraction(1, 2)


def _at(text, **values):
    return survey(pp.formula(text), Scope({name: [value] for name, value in values.items()}))


def _searched(text):
    search = Search(pp.formula(text))
    search.among_formulas()
    return search.result()


@pytest.mark.parametrize(
    ("given", "shown", "terms"),
    [
        ({"factor": -1, "power": -1}, "-1/n", [-1, -HALF, Fraction(-1, 3)]),
        ({"constant": 1, "ratio": -2}, "1 + (-2)^n", [-1, 5, -7]),
        ({"factor": "1/2", "power": 2, "first": 0}, "(1/2)·(n + 1)^2", [2, Fraction(9, 2), 8]),
    ],
)
def test_a_formula_is_shown_as_it_is_computed(given, shown, terms):
    sequence = power_sequence(**given)
    assert (str(sequence), [sequence(n) for n in (1, 2, 3)]) == (f"n ↦ {shown}", terms)


@pytest.mark.parametrize("given", [{"power": "1/3"}, {"ratio": 0}, {"factor": 0.5}])
def test_a_formula_that_cannot_be_evaluated_exactly_is_refused(given):
    with pytest.raises(pp.InputError):
        power_sequence(**given)


@pytest.mark.parametrize(
    ("term", "has_a_limit"),
    [
        ("(-1)^n", False),
        ("(-1)^(n^2 + 1) n", False),
        ("n + (-1)^n n", False),
        ("(-1)^(2n + 1)", True),
        ("(-1)^(n^2 + n)", True),
        ("(-1)^n + (-1)^(n + 1)", True),
    ],
)
def test_a_limit_exists_if_the_even_and_the_odd_terms_share_it(term, has_a_limit):
    assert pp.evaluate(pp.formula(f"{LIMIT} ({term}) exists.")) is has_a_limit


@pytest.mark.parametrize(
    ("hypothesis", "given", "holds"),
    [
        ("a_n > 1/1000", {"power": -1}, False),
        ("a_n > 0", {"power": -1}, True),
        ("a_n >= 1/10^9", {"ratio": HALF}, False),
        ("a_{n+1} = a_n/2", {"ratio": HALF}, True),
        ("a_{n+1} < a_n", {"power": -1, "first": 1000}, False),
        ("a_n <= 30", {"power": HALF}, False),
        ("|a_n| = 1", {"ratio": -1}, True),
    ],
)
def test_a_hypothesis_counts_only_if_every_term_meets_it(hypothesis, given, holds):
    found = _at(f"{A}If {hypothesis} for all n >= 1, then a_1 = 7.", a=power_sequence(**given))
    assert (found.witness is not None) == holds


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"Let c be real. If {LIMIT} a_n = c and a_n > 0 for all n, then c > 0.", "1/n"),
        (f"If 0 < a_{{n+1}} < a_n for all n >= 1, then {LIMIT} a_n = 0.", "1 + 1/n"),
        (f"If |a_n| <= 1 for all n, then {LIMIT} a_n exists.", "(-1)^n"),
        (f"If {LIMIT} (a_{{n+1}} - a_n) = 0, then {LIMIT} a_n exists.", "√n"),
    ],
)
def test_a_witness_may_be_a_formula_and_its_line_replays_it(text, shown):
    found = _searched(A + text)
    assert found.witness["a"] == f"n ↦ {shown}"
    claim = pp.Claim("replayed", statement=pp.formula(A + text))
    eval(found.replay, {"claim": claim, "pp": pp, "Fraction": Fraction})
    assert survey(claim.statement, claim.scopes[0]).witness == found.witness


def test_a_formula_is_an_example_of_hypotheses_that_no_constant_tail_meets():
    found = _searched(f"{A}If 0 < a_{{n+1}} < a_n for all n >= 1, then {LIMIT} a_n >= 0.")
    assert (found.witness, found.undecided, bool(found.reached)) == (None, None, True)


def test_a_series_that_diverges_is_named_as_the_cause():
    assert "a series converges" in _at("sum_{k=1}^inf 1/k <= 9.").violation


def test_a_claim_settles_its_hypotheses_with_a_solver_that_no_other_has_used():
    statement = pp.formula(f"{A}If a_n > 0 for all n >= 1, then a_1 = 7.")
    claim = pp.Claim("positive", statement=statement).over(a=[power_sequence(power=-1)])
    benches = []
    for _ in range(2):
        examine(claim)
        benches += backends._idle_benches
    first, second = benches
    assert first is not second
