"""Formulas in prose, and counterexamples, as a terminal shows them."""

import pytest

from pacproof import REAL, Erratum, InputError, variable
from pacproof.checks.claims.records import Trials
from pacproof.checks.output.views.counterexample import in_a_line, quantities, violation_in_words
from pacproof.checks.output.views.mathematics import plain


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"$\sqrt{\frac{2 \log|F| + 1}{n}}$", "√((2 log|F| + 1)/n)"),
        (r"$\frac{1}{2}n + a/\frac{b}{c} - \frac{1}{2n}$", "(1/2)n + a/(b/c) − 1/(2n)"),
        (r"\(\binom{k}{d} \le W^m\)", "C(k, d) ≤ Wᵐ"),
        (r"${a + b}^2 e^{-x}$", "(a + b)²e^(−x)"),
        (r"$\exp(-\frac{2 t^2}{n}) \le X_{n+1}$", "exp(−2t²/n) ≤ Xₙ₊₁"),
        (r"$\frac{\sqrt{a}}{b} + \frac{e^a}{b} - \frac{a}{b}c$", "(√a)/b + (e^a)/b − (a/b)c"),
        (r"$\frac{a}{b}^2$", "(a/b)²"),
        (r"$\log \frac{2}{x}$", "log(2/x)"),
        (r"It costs $5 or $6, \$x\$.", r"It costs $5 or $6, \$x\$."),
        (r"$\nosuch{x}$ and $\overbrace f$", r"$\nosuch{x}$ and $\overbrace f$"),
    ],
)
def test_a_formula_keeps_its_meaning_on_one_line(typed, read):
    assert plain(typed) == read


@pytest.mark.parametrize(
    ("violation", "words"),
    [
        ("0.59… ≤ 0.52… or 3 = 1", "about 0.59 would have to be at most about 0.52, or 3 would"),
        ("1/100001 ≤ 1/100002", "1/100001 (about 0.00001000) would have to be at most 1/100002"),
        ("true = false", "the conclusion would say true = false"),
    ],
)
def test_a_violation_in_words(violation, words):
    assert words in violation_in_words(Trials("", 1, {}, f"the conclusion would say {violation}"))


@pytest.mark.parametrize(
    ("value", "line"), [("1/2", "the risk, δ: even"), ("1", "the risk: δ = 1")]
)
def test_words_for_one_value_are_never_lent_to_another(value, line):
    words = {variable("delta", REAL): "the risk", "δ = 1/2": "even"}
    erratum = Erratum("mistake", "Lemma 1", "", "", words=words)
    assert list(map(in_a_line, quantities(Trials("", 1, {"delta": value}), erratum))) == [line]


def test_words_must_be_a_dictionary():
    with pytest.raises(InputError, match="Lemma 1 needs a dictionary as its counterexample"):
        Erratum("mistake", "Lemma 1", "", "", counterexample="n = 1")
