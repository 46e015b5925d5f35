"""What was stored with release 2 keeps its verdicts, unless it hid that it is undefined."""

import json
from pathlib import Path

FROZEN = Path(__file__).parent


def test_the_claims_keep_their_verdicts(pacproof):
    claims = json.loads(pacproof("check", FROZEN / "_stored_claims.py", "--json").stdout)["claims"]
    assert {claim["id"].removeprefix("stored."): claim["verdict"] for claim in claims} == {
        **dict.fromkeys(("split", "hinted", "chance", "ratio"), "proved"),
        "small": "bounded",
        "edge": "undefined",
        "hidden": "undefined",
    }


def test_the_certificate_is_confirmed_with_a_caution_where_it_shows_less(pacproof):
    done = pacproof("verify", FROZEN / "certificate", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["failed"], found["unconfirmed"]) == (0, [], [])
    assert {claim["verdict"] for claim in found["claims"]} == {"proved"}
    is_defined = {claim["id"]: claim["defined"] for claim in found["claims"]}
    assert (is_defined["stored.ratio"], is_defined["stored.hidden"]) == (True, False)
    assert found["not_replayed"] == {"stored.edge": "refuted", "stored.small": "bounded"}
