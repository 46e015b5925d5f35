"""Lines as people type them, whose truth is model-labelled, and chains link by link."""

import csv
import json
from pathlib import Path

import pytest

import pacproof as pp
from pacproof.checks.claims.examination import Examination
from pacproof.checks.claims.variants import links_of
from pacproof.checks.cli.main import main

LINES = Path(__file__).with_name("pasted.tsv").read_text(encoding="utf-8").splitlines()
ROWS = list(csv.DictReader(LINES, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("row", ROWS, ids=[row["statement"] for row in ROWS])
def test_a_pasted_line_gets_its_verdict(row):
    given = [each for each in row["given"].split(" ; ") if each]
    answer = pp.ask(row["statement"], nat=row["nat"], real=row["real"], given=given, timeout=120)
    assert answer.verdict == {"true": "proved", "false": "refuted"}[row["truth"]]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"\cosh^2 x - \sinh^2 x = 1", "proved"),
        ("|tanh x| < 1", "proved"),
        ("cosh x <= 1 + x^2", "refuted"),
        (r"\prod_{k=1}^n k = n!", "proved"),
        (r"\prod_{k=0}^n k = n!", "refuted"),
        (r"\prod_{k=0}^n \frac1k \ge 0", "undefined"),
        ("0 < x < 1 -> kl(x, x) = 0", "proved"),
        ("0 < x < 1 -> kl(x || 1/2) >= 3(x - 1/2)^2", "refuted"),
        ("kl(1/2, 0) >= 0", "undefined"),
        (r"\sqrt[3]{-8} = -2", "proved"),
    ],
)
def test_products_hyperbolic_functions_and_kl_have_their_meaning(text, verdict):
    assert pp.ask(text, nat="n", real="x", timeout=120).verdict == verdict


def claim_of(capsys, *arguments):
    main(["ask", *arguments, "--json", "--timeout", "120"])
    return json.loads(capsys.readouterr().out)["claims"][0]


def test_each_false_link_is_named_though_a_later_one_fails_sooner(capsys):
    block = r"""\begin{align*}
        2n &\le n^2 + 1 \label{eq:a} \\  % by AM-GM
           &\overset{(b)}{\le} 2^n + 1 \nonumber \\[2pt]
           &< x^2.
    \end{align*}"""
    claim = claim_of(capsys, block, "--nat", "n", "--real", "x")
    assert [(step["statement"], step["verdict"], step["witness"]) for step in claim["steps"]] == [
        ("2·n ≤ n^2 + 1", "proved", None),
        ("n^2 + 1 ≤ 2^n + 1", "refuted", {"n": "3"}),
        ("2^n + 1 < x^2", "refuted", {"n": "0", "x": "0"}),
    ]
    assert (claim["verdict"], claim["witness"]) == ("refuted", {"n": "0", "x": "0"})


def test_a_true_chain_has_proved_links_and_a_single_comparison_has_none(capsys):
    claim = claim_of(capsys, "0 <= x^2 = x*x < x^2 + 1", "--real", "x")
    assert [step["verdict"] for step in claim["steps"]] == ["proved"] * 3
    assert claim_of(capsys, "0 <= x^2", "--real", "x")["steps"] == []


def test_no_link_is_blamed_for_an_undefined_hypothesis(capsys):
    claim = claim_of(capsys, "0 <= n <= n^2", "--nat", "n", "--given", "1/n > 0")
    assert (claim["verdict"], claim["steps"]) == ("undefined", [])


def test_a_link_has_the_hypotheses_of_the_whole(capsys):
    claim = claim_of(capsys, "x > 1 -> 1 < x < x^2 < 4", "--real", "x")
    assert [step["verdict"] for step in claim["steps"]] == ["proved", "proved", "refuted"]


@pytest.fixture
def too_hard_as_a_whole(monkeypatch):
    found = Examination.found

    def only_links(examination, goal, steps):
        return None if links_of(goal) else found(examination, goal, steps)

    monkeypatch.setattr(Examination, "found", only_links)


def test_the_links_prove_a_chain_that_is_too_hard_as_a_whole(too_hard_as_a_whole, capsys):
    claim = claim_of(capsys, "n < n + 1 < n + 2", "--nat", "n")
    assert (claim["verdict"], claim["method"]) == ("proved", "link by link")


def test_a_link_that_only_evaluation_proves_counts_too(too_hard_as_a_whole, capsys):
    claim = claim_of(capsys, "floor(exp(sqrt(7))) < 15 < n + 16", "--nat", "n")
    assert (claim["verdict"], claim["method"]) == ("proved", "link by link")


def test_a_claim_in_a_module_has_its_links_too():
    claim = pp.Claim("chain", statement=pp.formula("2n <= n^2 + 1 <= 2^n + 1", nat="n"))
    assert [step["verdict"] for step in pp.check(claim).steps] == ["proved", "refuted"]
