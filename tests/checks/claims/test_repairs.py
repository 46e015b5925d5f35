"""A repair is offered only if it is proved, and the verdict is the same with it and without."""

import json

import pytest

import pacproof as pp
from pacproof.checks.claims.repairs import repairs_of
from pacproof.checks.cli.main import main

MARKOV = "Let X be a random variable and t > 0. Then P(X >= t) <= E[X]/t."
HALVED = "Let x > 0. Then log(1 + x) <= x/2."


def advice(text):
    return [each.advice for each in repairs_of(pp.formula(text))]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (MARKOV, r"assume that $X \ge 0$"),
        (HALVED, r"write $x$ in place of $\frac{x}{2}$"),
        ("Let x be a real number. Then e^x <= 1 + x + x^2.", r"assume that $x \le 1$"),
    ],
)
def test_the_usual_repair_is_found(text, change):
    answer = pp.ask(text, repair=True)
    assert (answer.verdict, answer.repair["change"]) == ("refuted", change)
    assert pp.ask(answer.repair["reading"]).verdict == "proved"


def test_what_is_not_proved_is_not_offered():
    answer = pp.ask("Let x > 0. Then e^x <= x^2.", repair=True)
    assert (answer.verdict, answer.repair) == ("refuted", None)


def test_a_factor_under_the_logarithm_and_independence_are_tried():
    tried = advice(
        r"""Let $H$ be a finite set, $f : H \to [0, 1]$, $X_1, \dots, X_n$ random variables and
        $d \in (0, 1)$. Then with probability at least $1 - d$,
        $\max_{h \in H} (f(h) \sum_{i=1}^n X_i) \le \log(1/d)$."""
    )
    assert r"assume that $X_1, \dots, X_n$ are independent" in tried
    for factor in ("2", "n", r"\lvert H \rvert"):
        assert rf"write $\log(\frac{{{factor}}}{{d}})$ in place of $\log(\frac{{1}}{{d}})$" in tried


def test_no_hypothesis_is_tried_that_leaves_a_variable_nothing_but_zero():
    tried = advice("Let X be a random variable with values in [0, 1]. Then Var(X) <= 1/8.")
    assert tried
    assert not any("assume" in each for each in tried)


def test_the_terminal_has_it_after_the_verdict_and_json_on_request(capsys):
    assert main(["ask", HALVED]) == 1
    assert capsys.readouterr().out.splitlines()[-1].split(None, 1) == [
        "repair",
        "write x in place of x/2; it is then proved",
    ]
    for options, is_sought in ([], False), (["--repair"], True):
        assert main(["ask", "--json", *options, HALVED]) == 1
        assert (json.loads(capsys.readouterr().out)["claims"][0]["repair"] is not None) == is_sought


def test_a_claim_gets_one_unless_it_is_known_to_be_false():
    assert pp.check(pp.Claim("mine.log", statement=HALVED)).repair["verdict"] == "proved"
    assert pp.check(pp.Claim("mine.false", statement=HALVED, expect="refuted")).repair is None
