"""`check` in Python, on claims that no file declares."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import pacproof as pp

n = pp.nat("n")

LEMMA = """
@pp.lemma(pp.for_all(n, {statement}))
def step(p):
    p.intro()
    p.qed()
"""
CLAIM = """
claim = pp.Claim("cells.claim", statement=pp.for_all(n, n + 2 > n)).over(n=range(3))
@claim.proof
def _(p):
    p.qed({cited})
"""
START = "import pacproof as pp\nn = pp.nat('n')\n"


def growing(id="mine.grows"):
    claim = pp.Claim(id, statement=pp.for_all(n, n + 1 > n)).over(n=range(4))
    claim.proof(lambda p: p.qed())
    return claim


def shrinking():
    return pp.Claim("mine.small", statement=pp.for_all(n, n < 2)).over(n=range(4))


def test_one_claim_has_a_verdict_and_several_have_one_each():
    false = pp.check(shrinking())
    assert (false.verdict, false.witness, false.as_expected) == ("refuted", {"n": "2"}, False)
    both = pp.check([growing(), shrinking()])
    assert {each.id: each.verdict for each in both} == {
        "mine.grows": "proved",
        "mine.small": "refuted",
    }
    assert (both["mine.grows"].instances, both["mine.grows"].as_expected) == (4, True)
    with pytest.raises(pp.InputError, match="2 claims were checked"):
        _ = both.verdict
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(false)


def test_the_result_reads_as_the_command_prints(tmp_path, pacproof, write_claims, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("LC_ALL", raising=False)
    file = write_claims(tmp_path / "mine.py", "fact('a'); fact('b', for_all(n, n < 2), by=None)")
    texts = f"{pp.check(file)}\n", pacproof("check", file).stdout
    assert len({re.sub(r"[\d.]+ s\.", "", text) for text in texts}) == 1


def test_a_built_in_claim_is_checked_as_an_object_and_by_its_id():
    from pacproof.theorems.scenario.prop_12 import claim

    assert pp.check(claim, "scenario.prop-12").verdict == "proved"
    with pytest.raises(pp.InputError, match="declared twice"):
        pp.check(growing("scenario.prop-12"))


@pytest.mark.parametrize(
    ("script", "verdict"),
    [(lambda p: time.sleep(600), "unknown"), (lambda p: os._exit(3), "error")],
)
def test_a_hang_or_a_crash_costs_one_claim(script, verdict):
    claim = pp.Claim("mine.bad", statement=pp.for_all(n, n >= 0)).over(n=range(2))
    claim.proof(script)
    assert [each.verdict for each in pp.check(claim, growing(), timeout=5)] == [verdict, "proved"]


def test_threads_may_check_at_once():
    with ThreadPoolExecutor() as pool:
        results = pool.map(pp.check, [growing(), shrinking()])
    assert [each.verdict for each in results] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("target", "options"),
    [(n > 0, {}), ([], {}), ("absent.py", {}), ("a", {"timeout": 0}), ("a", {"jobs": 0})],
)
def test_bad_arguments_are_refused(target, options):
    with pytest.raises(pp.InputError, match=r"needs a Claim|no such file|timeout:|jobs:"):
        pp.check(target, **options)


@pytest.mark.parametrize(("statement", "verdict"), [("n + 1 > n", "proved"), ("n < 0", "unknown")])
def test_the_verdict_is_the_same_with_a_file_and_without(tmp_path, statement, verdict):
    source = START + LEMMA.format(statement=statement) + CLAIM.format(cited="step")
    source += "print(pp.check(claim).verdict)"
    (tmp_path / "script.py").write_text(source)
    assert pp.check(tmp_path / "script.py").verdict == verdict
    assert subprocess.check_output([sys.executable, "-c", source], text=True).strip() == verdict


def test_a_file_that_checks_itself_is_refused(tmp_path):
    (tmp_path / "loop.py").write_text(f"{START}pp.check(__file__)")
    with pytest.raises(pp.InputError, match=r"line 3: check .* only under `if __name__"):
        pp.check(tmp_path / "loop.py")


def test_cells_of_a_notebook_may_be_run_again():
    from jupyter_client.manager import run_kernel

    with run_kernel() as kernel:

        def cell(source):
            said = []
            kernel.execute_interactive(source, output_hook=said.append, timeout=120)
            contents = [message["content"] for message in said]
            return "".join(
                c.get("evalue") or c.get("data", {}).get("text/plain", "") for c in contents
            )

        cell(START)
        cell(LEMMA.format(statement="n < 0"))
        cell(CLAIM.format(cited="step"))
        assert "cells.claim  unknown" in cell("pp.check(claim)")
        cell("older = step")
        cell(LEMMA.format(statement="n + 1 > n"))
        assert "cells.claim  proved" in cell("pp.check(claim)")
        cell(LEMMA.format(statement="n + 1 > n").replace("p.qed()", "p.have(n < 0)"))
        assert "cells.claim  unknown" in cell("pp.check(claim)")
        cell(CLAIM.format(cited="step, older"))
        assert "run again the cells" in cell("pp.check(claim)")
