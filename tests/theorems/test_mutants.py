"""No mutant of a built-in statement is both accepted by the kernel and false in its scope."""

import json

import pytest


@pytest.mark.parametrize("paper", ["scenario", "notes", "classics"])
def test_no_false_mutant_is_accepted(pacproof, paper):
    done = pacproof("mutate", paper, "--json")
    found = json.loads(done.stdout)
    assert found["unfinished"] == {}
    assert [m for claim in found["claims"] for m in claim["survivors"] if m["witness"]] == []
    tried = sum(claim["mutants"] for claim in found["claims"])
    assert sum(len(claim["survivors"]) for claim in found["claims"]) < tried / 4
    assert done.returncode == 0
