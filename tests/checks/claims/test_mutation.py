import json

from pacproof import INT, Claim, for_all, implies, nat, variable
from pacproof.checks.claims.mutation import mutants, mutate
from pacproof.checks.solvers import backends

n, i = nat("n"), variable("i", INT)


def proved(statement):
    claim = Claim("c", statement=statement).over()
    claim.proof(lambda p: None)
    return claim


def test_every_kind_of_change_is_made():
    found = {str(mutant.statement) for mutant in mutants(for_all(n, implies(n != i, n < 5)))}
    assert found == {
        "∀ n ∈ ℕ. true ⇒ n < 5",
        "∀ n ∈ ℕ. n = i ⇒ n < 5",
        "∀ n ∈ ℕ. n ≠ i ⇒ n ≤ 5",
        "∀ n ∈ ℕ. n ≠ i ⇒ 5 < n",
        "∀ n ∈ ℕ. n ≠ i ⇒ n < 6",
        "∀ n ∈ ℕ. n ≠ i ⇒ n < 4",
    }


def test_a_hypothesis_that_is_not_needed_is_reported():
    report = mutate(proved(for_all(i, implies(i > 0, i != 9, i * i >= i + i - 1, i >= 1))))
    assert report.unneeded_hypotheses == ["i ≠ 9", "i·i ≥ i + i − 1"]
    assert not report.unsound


def test_a_guard_inside_a_hypothesis_is_no_hypothesis():
    statement = implies(for_all(i, implies(i > 0, i > n)), n == 0)
    dropped = [str(m.part) for m in mutants(statement) if m.change == "hypothesis dropped"]
    assert dropped == ["∀ i ∈ ℤ. i > 0 ⇒ i > n"]


def test_an_unsound_kernel_is_caught(monkeypatch):
    monkeypatch.setattr(backends, "decide", lambda script: "unsat")
    report = mutate(proved(for_all(n, n + 1 > n)))
    assert {each.statement for each in report.unsound} == {
        "∀ n ∈ ℕ. n > n + 1",
        "∀ n ∈ ℕ. n + 0 > n",
    }


def test_the_command(tmp_path, pacproof, write_claims):
    module = write_claims(tmp_path / "m.py", 'fact("mine", for_all(n, implies(n != 2, n + 1 > n)))')
    done = pacproof("mutate", module, "--json")
    (claim,) = json.loads(done.stdout)["claims"]
    assert (done.returncode, claim["mutants"], claim["unneeded_hypotheses"]) == (0, 8, ["n ≠ 2"])
    assert "mine  n ≠ 2" in pacproof("mutate", module).stdout


def test_a_false_assumption_is_no_soundness_bug(tmp_path, pacproof, write_claims):
    body = """
        wrong = fact("wrong", for_all(n, n < 9), by=None, expect="bounded")
        fact("mine", for_all(n, n < 10), by=[wrong], expect="conditional")
    """
    done = pacproof("mutate", write_claims(tmp_path / "m.py", body))
    assert "nothing to mutate" in done.stdout
