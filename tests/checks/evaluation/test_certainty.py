"""What evaluation may say of a limit, a supremum, a domain or a law that it cannot list."""

import pytest

import pacproof as pp
from pacproof.checks.claims.ranges import exhaustive_size
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope


def _at(text, **values):
    return survey(pp.formula(text), Scope({name: [value] for name, value in values.items()}))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (r"$\lim_{n \to \infty} 1/(n^2 - 5n + 6) = 0$.", {}),
        (r"$\lim_{n \to \infty} \sqrt{n^2 - 10n}/n = 1$.", {}),
        (r"Let $x$ be real. Then $\lim_{n \to \infty} n \log(1 + x/n) \le x + 1$.", {"x": -2}),
    ],
)
def test_an_early_term_does_not_make_a_limit_undefined(text, values):
    found = _at(text, **values)
    assert (found.witness, found.instances) == (None, 1)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (r"$\sum_{n=1}^\infty 1/(n^2 - 5n + 6) \le 9$.", {}),
        (r"Let $x$ be real. Then $\lim_{n \to \infty} \log(x)/n = 0$.", {"x": -2}),
    ],
)
def test_a_term_that_counts_must_have_a_value(text, values):
    assert "undefined" in _at(text, **values).violation


@pytest.mark.parametrize(
    ("term", "is_decided"),
    [
        (r"\min(1, 1/(7x - 1)^2)", False),
        (r"\min(1, \sqrt{|7x - 1| - 1/1000})", False),
        (r"\min(1, 1/(7x + 1)^2)", True),
        (r"\sqrt{x}", True),
    ],
)
def test_a_supremum_has_a_value_only_if_its_function_has_one_throughout(term, is_decided):
    found = _at(rf"$\sup_{{x \in [0, 1]}} {term} = 1$.")
    assert (found.witness, found.instances) == (None, int(is_decided))


def test_a_domain_that_is_only_sampled_proves_nothing():
    a, k = pp.variables("a k", pp.INT)
    never_met = pp.for_all(k, k * k * k * k % 1000 != a)  # 5⁴ is 625.
    twice = pp.define("twice", (a,), 2 * a, domain=never_met)
    half_open = pp.define("half_open", (a,), 2 * a, domain=a >= 0)
    assert exhaustive_size(twice(625) == 1250) is None
    assert exhaustive_size(half_open(625) == 1250) == 0


@pytest.mark.parametrize(
    ("variable", "is_refuted"),
    [("X Y", False), (r"X 1\{X \ne 0\}", False), ("-X", False), ("2 X", True), ("Y", True)],
)
def test_a_variable_whose_law_is_not_known_may_be_normal(variable, is_refuted):
    statement = pp.formula(
        "Let $X$ be standard normal and let $Y$ be Rademacher. "
        f"Assume that $X$ and $Y$ are independent. Then ${variable}$ is standard normal."
    )
    found = survey(
        statement,
        Scope(
            {
                "Sigma": [pp.values.Unsplit()],
                "M": [pp.values.IndependentDraws()],
                "X": [pp.values.Draw("X", pp.values.Normal(0, 1))],
                "Y": [pp.values.Draw("Y", pp.Distribution({-1: "1/2", 1: "1/2"}))],
            }
        ),
    )
    assert (found.witness is not None) == is_refuted
