"""`pacproof ask`, from the command line."""

import json
import re
import shlex
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[3] / "docs" / "ask.md").read_text(encoding="utf-8")
FIELDS = {
    *("id", "kind", "source", "statement", "verdict", "expected", "reason", "scope", "instances"),
    *("witness", "depends_on", "assumes", "foundations", "obligations", "seconds"),
}


@pytest.mark.parametrize(
    ("command", "verdicts", "status"),
    [
        ("'(1 − ε)^n ≤ exp(−n·ε)' --real ε --nat n --given '0 ≤ ε ≤ 1'", ["proved"], 0),
        ("'-x^2<=y' --real x,y --given '-y<=0'", ["proved"], 0),
        ("--real=h '-h<=1' --given '-h<0' --given=-h>-2", ["proved"], 0),
        ("'n**2 <= 2**n' --nat n", ["refuted"], 1),
        ("'sum(binomial(n, k), k, 0, n) = 2**n' --nat n --up-to 30", ["bounded", "proved"], 0),
        ("'x**3 + y**3 + z**3 != 42' --int x,y,z --timeout 2", ["unknown"], 1),
    ],
)
def test_the_json_is_that_of_check(pacproof, command, verdicts, status):
    done = pacproof("ask", *shlex.split(command), "--json")
    document = json.loads(done.stdout)
    (claim,) = document["claims"]
    assert (done.returncode, document["schema"], done.stderr) == (status, 1, "")
    assert claim["verdict"] in verdicts
    assert claim.keys() >= FIELDS


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("'print(1) = 1'", "print is not declared"),
        ('\'open("made", "w") = 1\'', "no meaning"),
        ("'x > 0'", "declare it with"),
        ("'x > 0' --real x --given 'x >'", "hypothesis 1, column 4"),
        ("'n >= 0' --nat n --up-to 1000000000000", "the limit is"),
        ("'n >= 0' --nat n --up-to -1", "whole number"),
    ],
)
def test_bad_input_gets_one_message_and_runs_nothing(pacproof, tmp_path, command, message):
    done = pacproof("ask", *shlex.split(command), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"```console\n\$ pacproof (.*?)\n(.*?)```", PAGE, re.DOTALL)
)
def test_a_command_prints_what_the_manual_shows(pacproof, command, shown):
    done = pacproof(*shlex.split(command))
    pattern = ".*".join(map(re.escape, re.split(r"(?m)^…\n", shown)))
    assert re.fullmatch(pattern, done.stdout + done.stderr, re.DOTALL), done.stdout + done.stderr
