"""cvc5 confirms every verdict that has a derivation."""

import json


def test_everything_exports_and_verifies(pacproof, tmp_path):
    assert pacproof("export", tmp_path).returncode == 0
    done = pacproof("verify", tmp_path, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["unconfirmed"], found["failed"]) == (0, [], [])
    assert found["confirmed"] == len(list(tmp_path.rglob("*.smt2")))
    assert found["not_replayed"] == {
        "classics.models-exist": "cited",
        "scenario.prop-14.needs-strips": "bounded",
    }
