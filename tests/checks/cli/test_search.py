import json
import resource
import subprocess
import sys

import pytest

import pacproof as pp
from pacproof.checks.cli.main import main
from pacproof.checks.tools.algorithms.search import counting

CONJECTURE = "consistent and stable and dvc <= 1 -> strong_compression <= 2"


@pytest.fixture
def run(capsys):
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


def claim(run, *words):
    status, out, _ = run("search", *words, "--json")
    (answer,) = json.loads(out)["claims"]
    return status, answer


def test_the_conjecture_is_refuted_on_three_constraints_by_a_file_that_analyze_reads(run, tmp_path):
    path = tmp_path / "un témoin.py"
    status, answer = claim(run, CONJECTURE, "--up-to", 6, "--witness", path)
    assert (status, answer["verdict"], answer["witness"]["constraints"]) == (1, "refuted", 3)
    found = json.loads(run("analyze", path, "--json")[1])
    assert found["consistent"] and found["stable"] and found["dvc"] <= 1
    assert (found["constraints"], found["strong_compression"]) == (3, 3)


def test_nothing_is_found_once_monotone_is_added(run, tmp_path):
    path = tmp_path / "witness.py"
    status, answer = claim(run, f"monotone and {CONJECTURE}", "--up-to", 7, "--witness", path)
    assert (status, answer["verdict"], answer["witness"]) == (0, "bounded", None)
    assert answer["scope"] == "every table on 1 to 7 constraints"
    assert not path.exists()


def test_dimensions_compare_with_each_other_in_the_signs_of_a_paper(run):
    formula = "stable ∧ monotone ⇒ strong_compression ≤ max(1, dvc)"
    assert claim(run, formula, "--up-to", 5)[1]["verdict"] == "bounded"
    assert claim(run, "stable ∧ monotone ⇒ strong_compression < dvc", "--up-to", 5)[0] == 1


def test_a_witness_too_large_to_run_in_every_order(run):
    status, out, _ = run("search", "dvc <= 5", "--up-to", 8)
    assert status == 1 and "on 6 constraints" in out and "32 more rows" in out


def test_hypotheses_that_cannot_hold_earn_no_verdict(run):
    status, answer = claim(run, "stable and not consistent -> vc <= 0", "--up-to", 3)
    assert (status, answer["verdict"]) == (1, "unknown") and "hypotheses" in answer["reason"]
    assert claim(run, "dvc >= 3 -> vc >= 3", "--up-to", 3)[1]["verdict"] == "bounded"


def test_running_out_of_time_is_no_answer(run):
    status, answer = claim(run, f"monotone and {CONJECTURE}", "--up-to", 12, "--timeout", 0.05)
    assert (status, answer["verdict"]) == (1, "unknown") and "time limit" in answer["reason"]
    status, _, err = run("search", "stable and monotone", "--count", 5, "--timeout", 0.05)
    assert status == 1 and "time limit" in err


def test_count(run):
    status, out, _ = run("search", "consistent and stable_from_empty", "--count", 3, "--json")
    assert (status, json.loads(out)) == (0, {"schema": 1, "count": 246})
    assert "61 tables" in run("search", "stable_from_empty and monotone", "--count", 3)[1]


def test_a_count_past_the_limit_says_so(run, monkeypatch):
    monkeypatch.setattr(counting, "FREE_EFFORT", 0)
    status, out, err = run("search", "consistent", "--count", 5, "--json")
    assert (status, out) == (2, "") and "more than 2,000,000" in err
    assert "160,000 tables" in run("search", "consistent and monotone", "--count", 4)[1]


def test_a_scope_past_the_limit_is_still_settled_by_a_small_witness(run):
    assert claim(run, "vc > 3", "--up-to", 12)[1]["witness"]["constraints"] == 1


def test_a_witness_overwrites_nothing(run, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("mine")
    status, _, err = run("search", CONJECTURE, "--up-to", 3, "--witness", path)
    assert (status, path.read_text()) == (2, "mine") and "exists" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["stable and and", "--up-to", 2], "\n  stable and and\n             ^^^"),
        (["stabel", "--up-to", 2], "did you mean stable?"),
        (["vc", "--up-to", 2], "compare it"),
        (["stable <= 1", "--up-to", 2], "where a number is needed"),
        (["print(1)", "--up-to", 2], "print is not declared"),
        (["(" * 200 + "stable" + ")" * 200, "--up-to", 2], "deep"),
        (["vc <= 9^9^9^9", "--up-to", 2], "cannot be evaluated"),
        (["vc / dvc >= 1", "--up-to", 2], "dvc = 0"),
        (["stable -> vc / dvc != 1", "--up-to", 2], "\n  stable -> vc / dvc != 1\n            ^^^"),
        (["vc / dvc >= 1 or dvc = 0", "--count", 2], "dvc = 0"),
        (["(" * 8 + "stable" + " <-> stable)" * 8, "--up-to", 2], "the limit"),
        (["stable"], "--up-to"),
        (["stable", "--up-to", 0], "from 1"),
        (["stable", "--up-to", 13], "limit of 12"),
        (["stable", "--count", 9], "limit of 8"),
        (["stable", "--count", 2, "--up-to", 2], "not allowed"),
        (["stable", "--count", 2, "--witness", "w.py"], "--up-to"),
        (["stable", "--up-to", 2, "--witness", "no/such/w.py"], "no folder"),
        (["vc <= 4 or vc > 4", "--up-to", 12], "clauses, which is the limit; use --up-to 9"),
    ],
)
def test_bad_input(run, words, message):
    status, out, err = run("search", *words)
    assert (status, out) == (2, "") and message in err


@pytest.mark.parametrize(
    ("formula", "same"),
    [
        ("monotone and dvc > 0 -> vc/dvc > 1", "monotone and dvc > 0 -> vc > dvc"),
        ("dvc = 0 or vc/dvc > 1", "dvc = 0 or vc > dvc"),
        ("not (dvc = 0 or monotone) and vc/dvc > 1", "dvc > 0 and not monotone and vc > dvc"),
        ("vc > 0 and dvc >= vc -> 1/dvc < 1", "vc > 0 and dvc >= vc -> dvc > 1"),
        ("-vc<-1", "vc > 1"),
    ],
)
def test_guards_and_a_leading_minus_read_as_in_ask(pacproof, formula, same):
    counts = [pacproof("search", each, "--count", "2", "--json").stdout for each in (formula, same)]
    assert counts[0] == counts[1]
    assert 0 < json.loads(counts[0])["count"] < 256


def test_the_function_gives_what_the_command_prints(run):
    found = pp.search(CONJECTURE, up_to=4)
    assert f"{found}\n" == run("search", CONJECTURE, "--up-to", 4)[1]
    assert found.verdict is pp.Verdict.REFUTED and found.witness["constraints"] == 3
    table = found.table
    again = pp.analyze(
        constraints=range(3), decide=lambda s: table[frozenset(s)], satisfies=frozenset.__contains__
    )
    assert again.stable and again.dvc <= 1 and again.strong_compression == 3
    assert pp.search("stable_from_empty and monotone", count=3).count == 61


@pytest.mark.parametrize(
    ("formula", "options"), [("stable", {}), ("stable", {"up_to": "3"}), (pp.TRUE, {"up_to": 3})]
)
def test_bad_arguments(formula, options):
    with pytest.raises(pp.InputError, match="give"):
        pp.search(formula, **options)


def test_a_witness_that_cannot_be_written_does_not_block_the_retry(run, tmp_path):
    path = tmp_path / "witness.py"
    words = ["search", "stable", "--up-to", "1", "--witness", str(path)]
    full = subprocess.run(
        [sys.executable, "-B", "-m", "pacproof", *words],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        capture_output=True,
        check=False,
    )
    assert full.returncode == 2 and b"cannot write" in full.stderr
    assert run(*words)[0] == 1 and "def decide" in path.read_text()
