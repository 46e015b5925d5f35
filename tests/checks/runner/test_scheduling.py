"""One claim's failure costs that claim alone."""

import os
from pathlib import Path

import pytest

from pacproof.checks.core.solvers import backends
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.run import check_selection
from pacproof.checks.runner.scheduler import Stopped, visit
from pacproof.checks.runner.settings import Settings

# Nothing else in these modules takes a hundredth of this.
SHORT_LIMIT = 3

FAULTS = [
    ("1 // 0", "error", "ZeroDivisionError"),
    ("sys.exit(0)", "error", "xit"),
    ("os._exit(0)", "error", "exited with status 0"),
    ("os.kill(os.getpid(), 9)", "error", "SIGKILL"),
    ("len(bytes(1 << 34))", "error", "out of memory"),
    ("exec('raise KeyboardInterrupt')", "error", "KeyboardInterrupt"),
    ("sum(range(10**18))", "unknown", "time limit"),
]


def check(targets, **settings):
    return check_selection(discover(targets, Settings(**settings)))


@pytest.mark.parametrize(("fault", "verdict", "reason"), FAULTS)
def test_a_fault_in_a_proof_or_an_import(tmp_path, write_claims, fault, verdict, reason):
    write_claims(
        tmp_path / "claims.py",
        f"""
        fact("my.before")
        bad = fact("my.bad", by=None)
        bad.proof(lambda p: {fault})
        fact("my.after")
        fact("my.borrower", by=[bad])
        """,
    )
    write_claims(tmp_path / "module.py", fault)
    run = check([tmp_path], timeout=SHORT_LIMIT if verdict == "unknown" else 60)
    for result in (run.results["my.bad"], run.claims[-1]):
        assert result.verdict == verdict
        assert reason in result.reason
    assert run.claims[-1].entry.id.endswith("module.py")
    assert run.results["my.before"].verdict == run.results["my.after"].verdict == "proved"
    assert run.results["my.borrower"].verdict == "unknown"
    assert not run.bad_input


def test_a_module_that_fails_on_its_second_import(tmp_path, write_claims):
    body = f"os.mkdir({str(tmp_path / 'once')!r})\nfact('my.a')\nfact('my.b')"
    run = check([write_claims(tmp_path / "fickle.py", body)])
    assert [result.verdict for result in run.claims] == ["error", "error"]


def test_a_cycle_of_claims_is_named(tmp_path, write_claims):
    body = "later = []\na = fact('my.a', by=later)\nlater.append(fact('my.b', by=[a]))"
    first, second = check([write_claims(tmp_path / "circle.py", body)]).claims
    assert (first.verdict, second.verdict) == ("error", "error")
    assert "my.a → my.b → my.a" in first.reason


@pytest.fixture
def chain(tmp_path, write_claims):
    write_claims(tmp_path / "m0.py", "fact('my.unused')\nc = fact('my.c0', by=[fact('my.root')])")
    for index in range(1, 11):
        body = f"from m{index - 1} import c\nc = fact('my.c{index}', by=[c])"
        write_claims(tmp_path / f"m{index}.py", body)
    return tmp_path


def test_only_what_is_borrowed_is_examined(chain):
    assert set(check([chain / "m2.py"]).results) == {"my.root", "my.c0", "my.c1", "my.c2"}


def test_the_number_of_jobs_changes_nothing(chain):
    one, three = (
        [(r.entry.id, r.verdict, r.depends_on) for r in check([chain], jobs=jobs).claims]
        for jobs in (1, 3)
    )
    assert one == three
    assert [id for id, *_ in one[:11]] == [f"my.c{index}" for index in range(11)]


def test_progress_counts_up(chain):
    seen = []
    check([chain / "m1.py"], progress=lambda *state: seen.append(state))
    assert [state for state in seen if state[2].startswith("my.")] == [
        (0, 1, "my.c1"),
        (1, 2, "my.c0"),
        (2, 3, "my.root"),
    ]


def test_any_function_can_visit_the_units(tmp_path, write_claims):
    selection = discover([write_claims(tmp_path / "m.py", "for x in 'abcd': fact(f'my.{x}')")])
    found = visit(selection.catalog, selection.ids, lambda u: os.getpid() // (u.id != "my.c"))
    assert found["my.a"] == found["my.b"] != found["my.d"]
    assert isinstance(found["my.c"], Stopped)
    assert "ZeroDivisionError" in found["my.c"].reason


def visit_library(function, **settings):
    catalog = discover([], Settings(**settings)).catalog
    ids = [each for each in catalog.units if each.startswith("library.")][:60]
    return ids, visit(catalog, ids, lambda unit: function(ids.index(unit.id)))


def test_a_child_comes_back_for_more_built_in_units(monkeypatch):
    ids, found = visit_library(lambda _: os.getpid(), jobs=1)
    assert list(found) == ids
    assert len(set(found.values())) == 1
    monkeypatch.setattr("pacproof.checks.runner.scheduler._ENOUGH_UNITS", 20)
    assert len(set(visit_library(lambda _: os.getpid(), jobs=1)[1].values())) == 3


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_death_in_a_later_share_costs_one_unit(jobs):
    descriptors = len(list(Path("/dev/fd").iterdir()))
    ids, found = visit_library(lambda at: os._exit(3) if at == 45 else at, jobs=jobs)
    assert "status 3" in found.pop(ids[45]).reason
    assert found == {each: at for at, each in enumerate(ids) if at != 45}
    assert len(list(Path("/dev/fd").iterdir())) == descriptors


def test_a_child_that_is_lost_between_shares_costs_nothing(monkeypatch):
    monkeypatch.setattr("pickle.load", lambda _: os._exit(3))
    ids, found = visit_library(lambda at: at, jobs=2)
    assert found == {each: at for at, each in enumerate(ids)}


def test_a_lemma_that_fails_on_a_shared_solver_is_tried_alone(monkeypatch):
    decide = backends.decide
    monkeypatch.setattr(
        backends,
        "decide",
        lambda script: "unknown" if backends._keeps_the_bench else decide(script),
    )
    (lemma,) = check(["library.exponential.exp_of_negative"], remembers=False).lemmas
    assert lemma.verdict == "proved"
