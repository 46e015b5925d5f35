"""Lines as people type them, whose truth is model-labelled, and chains link by link."""

import csv
import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import pacproof as pp
from pacproof.checks.claims.records import Evidence, Result, Verdict
from pacproof.checks.cli.main import main
from pacproof.checks.tools.ask.answers import Answer, blank_entry
from pacproof.checks.tools.ask.chains import link_by_link
from pacproof.checks.tools.ask.question import read_question
from pacproof.checks.tools.ask.supervision import answer_to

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
        (r"\prod_{k=0}^n \frac1k \ge 0", "refuted"),
        ("0 < x < 1 -> kl(x, x) = 0", "proved"),
        ("0 < x < 1 -> kl(x || 1/2) >= 3(x - 1/2)^2", "refuted"),
        ("kl(1/2, 0) >= 0", "refuted"),
        (r"\sqrt[3]{-8} = -2", "proved"),
    ],
)
def test_products_hyperbolic_functions_and_kl_have_their_meaning(text, verdict):
    assert pp.ask(text, nat="n", real="x", timeout=120).verdict == verdict


def claim_of(capsys, *arguments):
    main(["ask", *arguments, "--json", "--timeout", "120"])
    return json.loads(capsys.readouterr().out)["claims"][0]


def test_the_first_false_link_is_named_though_a_later_one_fails_sooner(capsys):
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
    assert (claim["verdict"], claim["witness"]) == ("refuted", {"n": "3", "x": "0"})
    assert claim["reason"].startswith("link 2 is the first false link")


def test_a_true_chain_has_proved_links_and_a_single_comparison_has_none(capsys):
    claim = claim_of(capsys, "0 <= x^2 = x*x < x^2 + 1", "--real", "x")
    assert [step["verdict"] for step in claim["steps"]] == ["proved"] * 3
    assert claim_of(capsys, "0 <= x^2", "--real", "x")["steps"] == []


def test_no_link_is_blamed_for_an_undefined_hypothesis(capsys):
    claim = claim_of(capsys, "0 <= n <= n^2", "--nat", "n", "--given", "1/n > 0")
    assert (claim["verdict"], claim["steps"]) == ("refuted", [])


def test_a_link_has_the_hypotheses_of_the_whole(capsys):
    claim = claim_of(capsys, "x > 1 -> 1 < x < x^2 < 4", "--real", "x")
    assert [step["verdict"] for step in claim["steps"]] == ["proved", "proved", "refuted"]


@pytest.mark.parametrize(
    ("text", "undecided", "verdict", "reason"),
    [
        ("n < n + 1 < n + 2", [], "proved", "each link was proved"),
        ("n < n + 1 < n + 2", [1], "unknown", "gave up"),
        ("n < n + 1 < 5", [0], "refuted", "link 2 is the first link found false"),
    ],
)
def test_the_links_settle_a_chain_that_is_too_hard_as_a_whole(text, undecided, verdict, reason):
    question = read_question(text, {"nat": "n"})
    hard = [question.conclusion, *(question.links[at] for at in undecided)]

    def answer(asked, seconds):
        if any(asked.conclusion is each for each in hard):
            return Answer(Result(Evidence(blank_entry(None)), Verdict.UNKNOWN, "gave up"))
        return answer_to(replace(asked, links=()), seconds=seconds)

    result = link_by_link(question, answer, 120, 0.5).result
    assert result.verdict == verdict
    assert result.reason.startswith(reason)


def test_a_long_chain_with_little_time_starts_at_its_first_link(monkeypatch):
    monkeypatch.setattr(
        "pacproof.checks.tools.ask.chains.time", SimpleNamespace(monotonic=lambda: 0)
    )
    text = " < ".join(f"n + {k}" for k in (0, 1, 0, *range(2, 17), 0))
    question = read_question(text, {"nat": "n"})

    def answer(asked, seconds):
        is_false = asked.conclusion in {question.links[1], question.links[-1]}
        verdict = Verdict.REFUTED if is_false else Verdict.PROVED
        verdict = Verdict.UNKNOWN if asked.links else verdict
        return Answer(Result(Evidence(blank_entry(None)), verdict, str(asked.conclusion)))

    reason = link_by_link(question, answer, 1, 0.5).result.reason
    assert reason == "link 2 is the first false link: n + 1 < n + 0"
