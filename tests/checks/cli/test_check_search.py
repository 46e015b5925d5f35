"""`check --search`, and what a check shows of its witness or of its progress."""

import json
import re
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.theorems.scenario.definitions import A, monotone, satisfies, stable

n, m = pp.nats("n m")


def test_the_search_goes_beyond_a_scope(tmp_path, pacproof, write_claims):
    body = 'fact("mine", for_all(n, n * n <= 56 * n), by=None, expect="bounded")'
    module = write_claims(tmp_path / "m.py", body)
    assert pacproof("check", module).returncode == 0
    done = pacproof("check", module, "--search", "20", "--json")
    (claim,) = json.loads(done.stdout)["claims"]
    assert (done.returncode, claim["witness"], claim["searched"]) == (1, {"n": "57"}, True)
    assert claim["sides"] == [{"term": "n·n", "value": "3249"}, {"term": "56·n", "value": "3192"}]
    assert claim["replay"] == "claim.over(n=[57])"


def test_the_time_to_search_is_on_top_of_the_timeout():
    claim = pp.Claim("mine.true", statement=pp.for_all(n, n <= n * n), expect="bounded")
    result = pp.check(claim.over(n=range(3)), timeout=4, search=5)
    assert (result.verdict, result.searched) == ("bounded", True)


@pytest.mark.parametrize("seconds", [0, -1, "5", float("inf")])
def test_a_bad_time_to_search_is_refused(seconds):
    with pytest.raises(pp.InputError, match="search: give a positive number"):
        pp.check("scenario.prop-15", search=seconds)


def test_a_check_that_is_stopped_says_how_far_it_got():
    claim = pp.Claim("mine.slow", statement=pp.for_all((n, m), n + m >= n), expect="bounded")
    result = pp.check(claim.over(n=range(1400), m=range(1400)), timeout=1)
    assert result.verdict == "unknown"
    assert re.fullmatch(r"stopped at the time limit of 1 s, after [\d,]+ instances", result.reason)


def test_a_claim_about_all_algorithms_is_refuted_and_its_witness_replays():
    statement = pp.for_all((A, satisfies), pp.implies(stable(A, satisfies), monotone(A, satisfies)))
    found = pp.check(pp.Claim("mine.all", statement=statement, expect="refuted"))
    assert found.verdict == "refuted"
    assert "A = by the set sampled:" in str(found) and found.replay in str(found)
    claim = pp.Claim("mine.again", statement=statement, expect="refuted")
    again = pp.check(eval(found.replay, {"claim": claim, "pp": pp, "Fraction": Fraction}))
    assert (again.witness, again.searched) == (found.witness, False)
