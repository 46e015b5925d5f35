"""The command, on the example of the manual."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

from pacproof.checks.claims.records import Verdict
from pacproof.checks.cli.main import main
from pacproof.checks.tools.bounds import claim_verdicts

EXAMPLE = Path(__file__).parents[3] / "examples" / "certify"
LARGEST = """
def decide(sample): return max(sample)
def satisfies(decision, row): return row <= decision
"""


PEEKING = """
import contextlib, numpy
def decide(sample):
    with contextlib.suppress(BaseException):
        numpy.loadtxt("data.csv")
def satisfies(decision, row): return True
"""


def test_the_portfolio(pacproof):
    files = EXAMPLE / "portfolio.py", EXAMPLE / "returns.csv"
    done = pacproof("certify", *files, "--beta", "1e-6", "--json")
    found = json.loads(done.stdout)
    expected = {"schema": 1, "samples": 500, "beta": "1e-6", "epsilon": "0.0715117305207"}
    assert done.returncode == 0
    assert found.items() >= (expected | {"epsilon_if_stable": "0.0486426261551"}).items()
    assert [(b["verdict"], b["distributions"]) for b in found["bounds"]] == [("proved", "any")] * 2
    assert all(b["assumes"].startswith("the rows are independent") for b in found["bounds"])
    # The support is where the portfolio touches its floor.
    decision = json.loads(found["decision"].replace("'", '"'))
    gains = numpy.loadtxt(files[1], delimiter=",", skiprows=1) @ decision["shares"]
    assert found["support"] == list(numpy.flatnonzero(gains < decision["floor"] + 1e-9) + 1)


def test_the_table_is_what_its_script_prints():
    printed = subprocess.check_output([sys.executable, EXAMPLE / "simulate.py"], text=True)
    assert printed == (EXAMPLE / "returns.csv").read_text(encoding="utf-8")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    def invoke(table, program=LARGEST, beta="0.1", verdict=Verdict.CITED, options=""):
        found = claim_verdicts.ClaimVerdict(verdict)
        monkeypatch.setattr(claim_verdicts, "_checked", {})
        monkeypatch.setattr(claim_verdicts, "_check", lambda claims: dict.fromkeys(claims, found))
        monkeypatch.chdir(tmp_path)
        Path("plan.py").write_text(program, encoding="utf-8")
        Path("data.csv").write_text(table, encoding="utf-8")
        words = ["certify", "plan.py", "data.csv", "--beta", beta, *options.split()]
        return main(words), *capsys.readouterr()

    return invoke


def test_rows_are_numbered_without_title_header_and_blanks(run):
    status, out, err = run("Peak loads\n\nload\n1\n\n7\n2\n")
    assert (status, err) == (0, "")
    assert "1 row: 2\n" in out
    assert "3 rows of 1 column ('load')" in out


def test_status_one_without_a_usable_figure(run):
    assert run("1\n")[0] == run("1\n2\n3\n", verdict=Verdict.REFUTED)[0] == 1


def test_the_options_of_the_table(run):
    table = "2020;2021;site\n1.200;7;a\n950;8;b\n990;9;a\n"
    status, out, _ = run(table, options="--header --decimal , --columns 2020,site --json")
    assert (status, json.loads(out)["decision"]) == (0, "(1200.0, 'a')")


def test_standard_input_and_a_confidence(capsys, monkeypatch, run):
    expected = run("load\n1\n7\n2\n")[1]
    with Path("data.csv").open() as piped:
        monkeypatch.setattr(sys, "stdin", piped)
        assert main(["certify", "plan.py", "-", "--confidence", "90%"]) == 0
    assert capsys.readouterr().out == expected


def test_only_a_table_loads_pandas():
    script = "import sys, pacproof.checks.cli.certify; sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_claims_are_checked_while_the_program_runs(capsys, monkeypatch, tmp_path):
    def check(claims):
        Path("checking").touch()
        return dict.fromkeys(claims, claim_verdicts.ClaimVerdict(Verdict.CITED, os.getpid()))

    monkeypatch.setattr(claim_verdicts, "_checked", {})
    monkeypatch.setattr(claim_verdicts, "_check", check)
    monkeypatch.chdir(tmp_path)
    waiting = "import os, time\nwhile not os.path.exists('checking'): time.sleep(0.01)"
    Path("plan.py").write_text(waiting + LARGEST, encoding="utf-8")
    Path("data.csv").write_text("1\n2\n3\n", encoding="utf-8")
    assert main(["certify", "plan.py", "data.csv", "--beta", "0.1", "--json"]) == 0
    (checker,) = {b["verdict_reason"] for b in json.loads(capsys.readouterr().out)["bounds"]}
    assert checker != os.getpid()


def test_a_header_stays_text(run):
    assert "\x1b" not in run("\x1b[2J\n1\n2\n3\n")[1]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"table": "1\nNaN\n"}, "pacproof: data.csv: row 2 (line 2), column 1 is 'NaN'"),
        ({"program": "def decide(sample): pass"}, "plan.py: the file does not define `satisfies`"),
        ({"program": LARGEST.replace("max(", "mx(")}, "on all 3 rows, decide raised NameError"),
        ({"beta": "-0.1"}, "--beta is -0.1"),
        ({"beta": "0.95"}, "not the confidence; give 0.95 as --confidence"),
        ({"table": "\n".join(map(str, range(5, 99, 3)))}, "data.csv: the rows do not look like"),
        ({"program": "open('./data.csv')" + LARGEST}, "loading the file opened the table"),
        ({"program": PEEKING}, "decide opened the table that is being certified"),
    ],
)
def test_bad_input_gets_one_message(run, given, words):
    status, out, err = run(**{"table": "1\n2\n3\n"} | given)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
