"""With *sum* and *mex* changed to 1 + max, the claims about them must fall."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
CLAIMS = ["scenario.prop-11", "scenario.mex-stable", "scenario.prop-15"]

CHANGES = {
    "sum.py": [
        ("partial_sum(s, n - 1) + s[n - 1]", "pp.maximum(partial_sum(s, n - 1), s[n - 1])"),
        ("return 1 + sum(s)", "return 1 + max(s, default=0)"),
    ],
    "mex.py": [
        ("from itertools import count", "from pacproof.theorems.scenario.sum import one_plus_sum"),
        ("pp.some(m, is_first_gap(m, s)),", "one_plus_sum(s),"),
        ("return next(m for m in count() if m not in s)", "return 1 + max(s, default=0)"),
    ],
}

REPORT = """
import json, sys
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.core.kernel import rules
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.run import check_selection
from pacproof.checks.runner.settings import Settings
from pacproof.theorems.scenario.mex import mex
from pacproof.theorems.scenario.sum import one_plus_sum

run = check_selection(discover(sys.argv[1:], Settings(jobs=1)))
surveys = [survey(rules.definition(each).statement, Scope({})) for each in (mex, one_plus_sum)]
report = {"readings": [[found.instances, found.witness] for found in surveys]}
for claim in map(run.results.get, sys.argv[1:]):
    proofs = [run.results[id].evidence.proof for id in (claim.entry.id, *claim.lemmas)]
    report[claim.entry.id] = {
        "verdict": claim.verdict.value,
        "rejected": sum(proof.failure is not None for proof in proofs),
        "witness": claim.evidence.trials.witness,
    }
print(json.dumps(report))
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("changed")
    package = folder / "pacproof"
    shutil.copytree(ROOT / "pacproof", package)
    for name, changes in CHANGES.items():
        module = package / "theorems" / "scenario" / name
        text = module.read_text(encoding="utf-8")
        for old, new in changes:
            assert text.count(old) == 1
            text = text.replace(old, new)
        module.write_text(text, encoding="utf-8")
    finished = subprocess.run(
        [sys.executable, "-c", REPORT, *CLAIMS],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder)},
        capture_output=True,
        encoding="utf-8",
        timeout=900,
        check=False,
    )
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def test_both_readings_were_changed_alike(report):
    assert all(instances > 50 and witness is None for instances, witness in report["readings"])


@pytest.mark.parametrize("id", CLAIMS)
def test_the_proof_is_lost(report, id):
    assert report[id]["rejected"] >= 1
    assert report[id]["verdict"] in ("refuted", "error")


@pytest.mark.parametrize(
    ("id", "witness"),
    [
        ("scenario.prop-11", {"d": "1", "I": "1"}),
        ("scenario.mex-stable", {}),
        # The sample (0) now gives what the empty sample gives.
        ("scenario.prop-15", {"d": "0"}),
    ],
)
def test_a_bounded_check_fails(report, id, witness):
    assert report[id]["witness"] == witness
