"""What was written against release 1 still works. The files beside this one are never edited."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

FROZEN = Path(__file__).parent
EXAMPLES = FROZEN / "examples"
# Their statements were wrong, and their ids stay.
RESTATED = {"notes.code_cost_as_printed.claim", "notes.uniform_deviation.claim"}


def meanings(file):
    return dict(line.partition(" ")[::2] for line in file.read_text("utf-8").splitlines())


def test_every_name_has_an_upgrade_step_or_at_most_gained_parameters():
    today = meanings(FROZEN.parent / "public_api.txt")
    changelog = (FROZEN.parents[1] / "CHANGELOG.md").read_text("utf-8")
    for name, meaning in meanings(FROZEN / "public_api.txt").items():
        if name not in today:
            assert name.rpartition(".")[2] in changelog, name
        elif name in RESTATED:
            assert today[name].split()[0] == meaning.split()[0]
        else:
            assert today[name] == meaning or today[name].startswith(f"{meaning[:-1]}, "), name


def test_the_claims_are_proved(pacproof):
    done = pacproof("check", "conjecture", "referee/repaired_bound.py", "--json", cwd=EXAMPLES)
    verdicts = {claim["id"]: claim["verdict"] for claim in json.loads(done.stdout)["claims"]}
    assert verdicts == {"dvc_bound": "proved", "review.repaired-bound": "proved"}


@pytest.mark.parametrize(
    ("script", "verdicts"), [("first_doubt", ["refuted"]), ("second_doubt", ["refuted", "bounded"])]
)
def test_the_referee_finds_what_it_did(script, verdicts):
    command = [sys.executable, "-X", "utf8", EXAMPLES / "referee" / f"{script}.py"]
    lines = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert [line[:7] for line in lines if line.startswith(("refuted", "bounded"))] == verdicts


@pytest.mark.parametrize("name", sorted(file.stem for file in EXAMPLES.glob("algorithms/*.py")))
def test_an_algorithm_has_the_findings_that_it_had(pacproof, name):
    found = pacproof("analyze", EXAMPLES / "algorithms" / f"{name}.py", "--longest", 2, "--json")
    then = json.loads((FROZEN / "analyses.json").read_text("utf-8"))[name]
    assert {field: json.loads(found.stdout)[field] for field in then} == then
