"""No mutant of a built-in statement is both accepted by the kernel and false in its scope."""

import json

import pytest


# All the classics would take a fifth of the suite's time. `pacproof mutate classics` tries them.
@pytest.mark.parametrize(("paper", "stride"), [("scenario", 1), ("notes", 1), ("classics", 4)])
def test_no_false_mutant_is_accepted(pacproof, paper, stride):
    listed = json.loads(pacproof("list", paper, "--json").stdout)["claims"]
    ids = sorted(claim["id"] for claim in listed)[::stride]
    done = pacproof("mutate", *(ids if stride > 1 else [paper]), "--json")
    found = json.loads(done.stdout)
    assert found["unfinished"] == {}
    assert [m for claim in found["claims"] for m in claim["survivors"] if m["witness"]] == []
    tried = sum(claim["mutants"] for claim in found["claims"])
    assert sum(len(claim["survivors"]) for claim in found["claims"]) < tried / 4
    assert done.returncode == 0
