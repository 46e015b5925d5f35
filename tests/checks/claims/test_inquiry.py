"""A verdict follows from the statement, and not from a neighbour, a scope's gaps or the load."""

import os
import signal
import time
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.claims.examination import Examination
from pacproof.checks.claims.inquiry import Inquiry
from pacproof.checks.core.processes.children import Children, TimedOut, run_limited
from pacproof.checks.refuter.search import Search

x, n = pp.variable("x", pp.REAL), pp.nat("n")


def test_a_conclusion_that_the_scope_never_reaches_is_searched():
    halves = pp.implies(n <= 5, n * n <= 25) & pp.implies(n >= 10, n * n < 0)
    claim = pp.Claim("halves", statement=pp.for_all(n, halves)).over(n=range(6))
    assert pp.check(claim).witness == {"n": "10"}


def test_a_conclusion_that_nothing_reaches_is_not_bounded(monkeypatch):
    for stage in ("among_small_points", "at_first_sight", "descend"):
        monkeypatch.setattr(Search, stage, lambda *_: None)
    halves = pp.implies(n <= 5, n * n <= 25) & pp.implies(n >= 10, n * n < 0)
    found = pp.check(pp.Claim("halves", statement=pp.for_all(n, halves)).over(n=range(6)))
    assert (found.verdict, "no instance reaches" in found.reason) == ("unknown", True)


@pytest.mark.parametrize("name", ["largest", "longest", "carriers", "self", "lambda", "by_name"])
def test_a_replay_line_runs_whatever_the_variables_are_called(name):
    other = pp.variable(name, pp.REAL)
    claim = pp.Claim("named", statement=pp.for_all((x, other), x <= other))
    found = pp.check(claim)
    exec(found.replay, {"claim": claim, "Fraction": Fraction, "pp": pp})
    again = pp.check(claim)
    assert (again.verdict, again.witness, again.searched) == ("refuted", found.witness, False)


def test_a_false_neighbour_misleads_no_search(pacproof, write_claims, tmp_path):
    module = write_claims(
        tmp_path / "mine.py",
        """
        false = Claim("false", statement=formula("exp(x) >= 1 + x + x^2/2", real="x"))
        false.proof(lambda p: p.gap())
        first = Claim("first", statement=formula("exp(x) >= x + x^2/2", real="x", given="x >= 0"))
        first.proof(lambda p: p.auto())
        Claim("second", statement=formula("exp(x) + 1 >= x + x^2/2", real="x", given="x >= 0"))
        """,
    )
    verdicts = {found.id: found.verdict for found in pp.check(module)}
    assert verdicts == {"false": "refuted", "first": "proved", "second": "proved"}


def spin(*_):
    while True:
        pass


@pytest.mark.parametrize("overrun", [spin, lambda *_: os.abort()])
def test_what_the_search_found_stands_when_the_prover_overruns(monkeypatch, overrun):
    monkeypatch.setattr(Examination, "found", overrun)
    found = pp.check(pp.Claim("square", statement=pp.for_all(x, x * x >= 0)), timeout=1.5)
    assert found.verdict == "bounded"
    assert "time limit" in found.reason or "SIGABRT" in found.reason


def test_waiting_for_a_processor_uses_none_of_a_limit(monkeypatch):
    """The child is held for longer than its limit, while it shows as ready to run."""
    import psutil

    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    assert run_limited(lambda: time.sleep(1) or "done", seconds=0.2) == "done"


@pytest.mark.parametrize("work", [spin, lambda _: time.sleep(600), lambda _: signal.pause()])
def test_a_child_that_works_or_sleeps_too_long_is_stopped(work):
    with Children() as children:
        children.start(work, seconds=0.2)
        assert isinstance(children.next_event()[1].failure, TimedOut)


def test_evaluation_proves_a_claim_and_a_proof_that_cites_it_says_so(monkeypatch):
    monkeypatch.setattr(Examination, "found", lambda *_: None)
    statement = pp.formula("2^n <= n^10", nat="n", given="2 <= n <= 50")
    listed, user = pp.Claim("listed", statement=statement), pp.Claim("user", statement=statement)
    user.proof(lambda p: listed)
    found = pp.check(listed, user)
    assert (found["listed"].verdict, found["listed"].instances) == ("proved", 49)
    assert (found["user"].verdict, found["user"].assumes) == ("conditional", ["listed"])


def test_a_reading_of_the_user_proves_nothing():
    even = pp.define("even", (n,), pp.some(pp.nat("k"), pp.nat("k") >= n), run=lambda n: 0)
    claim = pp.Claim("guessed", statement=pp.for_all(n, pp.implies(n <= 3, even(n) == 0)))
    assert pp.check(claim, timeout=4).verdict != "proved"


def test_a_claim_takes_a_size():
    found = pp.check(pp.Claim("small", statement=pp.formula("k < 30", int="k")).up_to(5))
    assert (found.verdict, found.scope, found.instances) == ("bounded", "−5 ≤ k ≤ 5", 11)


def test_a_chain_is_not_proved_by_the_links_that_came_before_a_crash(monkeypatch):
    """The second link fails at x = 12345 alone, and the process dies as it turns to that link."""
    run, prove = Inquiry.run, Inquiry._is_proved_within

    def until_the_second_link(inquiry):
        if inquiry._parent is not None and inquiry._parent._links[1:]:
            os.abort()
        run(inquiry)

    monkeypatch.setattr(Inquiry, "run", until_the_second_link)
    monkeypatch.setattr(Inquiry, "_look", lambda *_: None)
    monkeypatch.setattr(
        Inquiry, "_is_proved_within", lambda self, *limits: self._parent and prove(self, *limits)
    )
    square = (x - 12345) * (x - 12345)
    found = pp.check(pp.Claim("chain", statement=pp.for_all(x, (square > -1) & (square > 0))))
    assert found.verdict == "unknown"
    assert [link["verdict"] for link in found.steps] == ["proved", "unknown"]
