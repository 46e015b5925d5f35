import json
import signal

from pacproof import INT, Claim, for_all, implies, nat, variable
from pacproof.checks.claims import mutation
from pacproof.checks.claims.mutation import mutants, mutate, mutate_bounded
from pacproof.checks.core.solvers import backends
from pacproof.theorems.scenario import prop_11_outputs_as_printed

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


def test_a_solver_that_never_answers_costs_only_its_mutant(monkeypatch):
    decide = backends.decide

    def stalls_where_a_step_fails(script):
        return "unsat" if decide(script) == "unsat" else signal.pause()

    monkeypatch.setattr(backends, "decide", stalls_where_a_step_fails)
    monkeypatch.setattr(mutation, "_SPARE_SECONDS", 1.0)
    report = mutate(proved(for_all(n, n < n + 1)))
    assert (report.mutants, report.stopped) == (4, 2)
    assert [each.change for each in report.survivors] == ["strictness changed", "constant moved"]


def test_a_mutant_whose_process_dies_is_not_called_rejected(tmp_path, pacproof, write_claims):
    source = """
import os
mine = Claim("mine", statement=for_all(n, n < n + 1)).over()
whole = mine.statement

@mine.proof
def _(p):
    if p.goal is not whole:
        os.abort()
    p.qed()
"""
    done = pacproof("mutate", write_claims(tmp_path / "m.py", source))
    assert "0 of 4 rejected, and 4 stopped without an answer" in done.stdout


def test_a_claim_that_the_prover_proved_is_mutated():
    report = mutate(Claim("c", statement=for_all(n, implies(n != 2, n + 1 > n))))
    assert report.unneeded_hypotheses == ["n ≠ 2"]


def test_a_claim_whose_proof_fails_supports_no_mutant(tmp_path, pacproof, write_claims):
    source = """
from pacproof import formula
wrong = Claim("wrong", statement=formula("log(log(n + 3)) <= 100", nat="n"), expect="proved")
wrong.proof(lambda p: p.qed())
right = Claim("right", statement=formula("log(log(n + 3)) <= 100", nat="n", given="n = 0"))
"""
    done = pacproof("mutate", write_claims(tmp_path / "m.py", source), "--json")
    (report,) = [each for each in json.loads(done.stdout)["claims"] if each["id"] == "right"]
    assert report["verdict"] == "proved"
    assert report["unneeded_hypotheses"] == []


def test_a_refuted_built_in_claim_supports_no_mutant(monkeypatch):
    false = prop_11_outputs_as_printed.claim
    claim = Claim("c", statement=for_all(n, implies(n >= 1, (n + n >= 2) | false.statement))).over()
    claim.proof(lambda p: p.auto(false))
    dropped = next(mutants(claim.statement))
    monkeypatch.setattr(mutation, "mutants", lambda _: [dropped])
    report = mutate(claim)
    assert (report.mutants, report.stopped, report.survivors) == (1, 0, ())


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
    done = pacproof("mutate", write_claims(tmp_path / "m.py", body), "--json")
    assert [claim["id"] for claim in json.loads(done.stdout)["claims"]] == ["wrong"]


def test_a_refuted_claim_has_nothing_to_mutate(tmp_path, pacproof, write_claims):
    body = 'fact("wrong", for_all(n, n < 1), by=None, expect="refuted")'
    done = pacproof("mutate", write_claims(tmp_path / "m.py", body))
    assert done.returncode == 1 and "nothing to mutate" in done.stdout


def surviving(sizes):
    claim = Claim("c", statement=for_all(n, implies(n <= 5, n * n <= 5 * n))).over(n=sizes)
    return {each.statement.removeprefix("∀ n ∈ ℕ. ") for each in mutate_bounded(claim).survivors}


def test_a_larger_scope_tells_more_mutants_from_a_bounded_claim():
    true = {"n < 5 ⇒ n·n ≤ 5·n", "n ≤ 4 ⇒ n·n ≤ 5·n", "n ≤ 5 ⇒ n·n ≤ 6·n"}
    false = {"true ⇒ n·n ≤ 5·n", "n ≤ 6 ⇒ n·n ≤ 5·n", "n ≤ 5 ⇒ n·n ≤ 4·n"}
    assert surviving(range(9)) == true
    # There `5 ≤ n` never holds, which would be an error and so is told apart.
    assert surviving(range(4)) == true | false


def test_without_a_scope_the_search_tells_the_false_mutants():
    claim = Claim("c", statement=for_all(n, n * n + 2500 >= 100 * n))
    assert [each.statement for each in mutate_bounded(claim).survivors] == [
        "∀ n ∈ ℕ. n·n + 2501 ≥ 100·n",
        "∀ n ∈ ℕ. n·n + 2500 ≥ 99·n",
    ][::-1]


def test_the_command_on_a_bounded_claim(tmp_path, pacproof, write_claims):
    body = 'fact("mine", for_all(n, implies(n != 2, n < 9)), by=None, expect="bounded")'
    module = write_claims(tmp_path / "m.py", body)
    done = pacproof("mutate", module, "--json")
    (claim,) = json.loads(done.stdout)["claims"]
    assert (done.returncode, claim["verdict"], claim["unneeded_hypotheses"]) == (0, "bounded", [])
    assert "∀ n ∈ ℕ. n ≠ 2 ⇒ n < 8" in [each["statement"] for each in claim["survivors"]]
    printed = pacproof("mutate", module).stdout
    assert "cannot tell from mine" in printed and "hypothesis dropped  ∀ n ∈ ℕ. true ⇒" in printed
