"""What a run remembers changes its cost, and never a verdict."""

import json
import signal
import subprocess
import sys
from functools import partial

import pytest

from pacproof import ask, check
from pacproof.checks.core.solvers import backends
from pacproof.checks.runner.settings import Settings
from pacproof.checks.runner.watching import Watch

BORROWS = """
    from pacproof.theorems.library.sums import total_congruent
    fact("mine.a", by=[total_congruent])
"""
# Each import and each proof leaves a line in a log.
LOGGED = """
    def log(what):
        with open("log", "a") as file:
            print(what, file=file)
    log("import {name}")
    from shared import LIMIT
    claim = Claim("mine.{name}", statement=for_all(n, n + {gap} > n))
    claim.over(n=range(3)).proof(lambda p: (log("prove {name}"), p.qed())[1])
"""


def verdicts(run):
    return {each.entry.id: each.verdict.value for each in run.claims}


def claims_in(done):
    claims = json.loads(done.stdout)["claims"]
    return [{key: value for key, value in each.items() if key != "seconds"} for each in claims]


def test_borrowed_evidence_is_kept_and_changes_nothing(pacproof, write_claims, tmp_path):
    file, env = write_claims(tmp_path / "a.py", BORROWS), {"XDG_CACHE_HOME": str(tmp_path)}
    fresh = claims_in(pacproof("check", file, "--json", "--fresh", env=env))
    assert not (tmp_path / "pacproof").exists()
    assert claims_in(pacproof("check", file, "--json", env=env)) == fresh
    (kept,) = (tmp_path / "pacproof").iterdir()
    content = kept.read_bytes()
    assert b"library.sums.total_monotone" in content
    assert b"mine.a" not in content
    assert claims_in(pacproof("check", file, "--json", env=env)) == fresh
    kept.write_bytes(content[:-9])
    assert claims_in(pacproof("check", file, "--json", env=env)) == fresh
    assert fresh[0]["verdict"] == "proved"


@pytest.mark.parametrize("fresh", [False, True])
def test_python_remembers_as_the_commands_do(fresh, write_claims, tmp_path, monkeypatch):
    file = write_claims(tmp_path / "a.py", BORROWS)
    for name, run in (
        ("ask", partial(ask, "Let x > 0. Then log(x) < x.")),
        ("check", partial(check, file)),
    ):
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / name))
        assert run(fresh=fresh).verdict == "proved"
        assert (tmp_path / name).exists() != fresh


def test_a_cache_that_cannot_be_written_costs_no_verdict(pacproof, write_claims, tmp_path):
    file = write_claims(tmp_path / "a.py", BORROWS)
    assert pacproof("check", file, env={"XDG_CACHE_HOME": str(file)}).returncode == 0


@pytest.fixture
def review(write_claims, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "review"
    write_claims(folder / "a.py", LOGGED.format(name="a", gap="LIMIT"))
    write_claims(folder / "b.py", LOGGED.format(name="b", gap="int(open('gap').read())"))
    (folder / "shared.py").write_text("LIMIT = 1")
    (tmp_path / "gap").write_text("1")
    watch = Watch(["review/"], "z3")

    def again():
        (tmp_path / "log").write_text("")
        found = verdicts(watch.check(Settings(jobs=1)))
        return found, set((tmp_path / "log").read_text().splitlines())

    assert again()[0] == {"mine.a": "proved", "mine.b": "proved"}
    return folder, again


def test_watching_runs_only_what_an_edit_touches(review, write_claims):
    folder, again = review
    assert again()[1] == set()
    write_claims(folder / "a.py", LOGGED.format(name="a", gap="0"))
    assert again() == ({"mine.a": "refuted", "mine.b": "proved"}, {"import a", "prove a"})


def test_watching_follows_imports_and_data_files(review):
    folder, again = review
    (folder / "shared.py").write_text("LIMIT = 0")
    assert again()[0] == {"mine.a": "refuted", "mine.b": "proved"}
    (folder.parent / "gap").write_text("0")
    assert again() == ({"mine.a": "refuted", "mine.b": "refuted"}, {"import b", "prove b"})


def test_watching_follows_new_deleted_and_mended_files(review, write_claims):
    folder, again = review
    (folder / "b.py").unlink()
    write_claims(folder / "c.py", "fact('mine.c'")
    assert again()[0] == {"mine.a": "proved", "review/c.py": "error"}
    write_claims(folder / "c.py", "import a\nfact('mine.c', by=[a.claim])")
    assert again()[0] == {"mine.a": "proved", "mine.c": "proved"}
    write_claims(folder / "a.py", LOGGED.format(name="a", gap="0"))
    assert again()[0] == {"mine.a": "refuted", "mine.c": "unknown"}


def test_the_command_waits_for_an_edit_until_it_is_stopped(write_claims, tmp_path):
    file = write_claims(tmp_path / "a.py", "fact('mine.a')")
    command = [sys.executable, "-m", "pacproof", "check", "--watch", str(file)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        try:
            next(line for line in process.stderr if "Waiting" in line)
            write_claims(file, "fact('mine.a', for_all(n, n > 0))")
            next(line for line in process.stderr if "Waiting" in line)
            process.send_signal(signal.SIGINT)
            output = process.communicate(timeout=60)[0]
        finally:
            process.kill()
    assert output.index("1 claim: 1 proved") < output.index("1 claim: 1 refuted")


def test_there_is_nothing_to_watch_in_what_is_built_in(pacproof):
    done = pacproof("check", "--watch", "notes")
    assert (done.returncode, "your own files" in done.stderr) == (2, True)


@pytest.mark.parametrize("doubter", ["_ask_z3", "_ask_cvc5"])
def test_with_both_solvers_either_can_withhold_a_proof(
    write_claims, tmp_path, monkeypatch, doubter
):
    file = write_claims(tmp_path / "a.py", "fact('mine.a')")
    assert check(file, solver="both").verdict == "proved"
    monkeypatch.setattr(backends, doubter, lambda script: "unknown")
    assert check(file, solver="both").verdict == "unknown"
