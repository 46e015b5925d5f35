"""What `auto` proves with no help, and what it must not prove."""

import pytest

import pacproof as pp
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.auto.prover import Prover
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.counting import count
from pacproof.theorems.library.factorials import binomial_by_factorials
from pacproof.theorems.library.hoeffding import frequency
from pacproof.theorems.library.plane import linear_sets_convex
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.sums import sum_of
from pacproof.theorems.library.tuples import append, occurs

f, g = pp.variables("f g", pp.function_sort(Z, pp.REAL))
a, b = pp.variables("a b", pp.function_sort(pp.INT, pp.REAL))
E, F = pp.variables("E F", pp.set_sort(Z))
S = pp.variable("S", pp.set_sort(pp.INT))
t, epsilon, delta = pp.variables("t epsilon delta", pp.REAL)
n, i, w = pp.nat("n"), pp.variable("i", pp.INT), pp.variable("w", Z)
doubled = pp.define_recursive("doubled", (n,), pp.INT, on=n, base=0, step=lambda d: d(n - 1) + 2)


def average(value):
    return mean(P, pp.function_of(z, value))


def chance(event):
    return prob(P, pp.set_of(z, event))


def of_bounded(formula):
    return pp.for_all((P, f, g, t), pp.implies(bounded(f), bounded(g), t > 0, formula))


def enough_samples(constant):
    too_often = pp.set_of(s, frequency(s, E) >= prob(P, E) + epsilon)
    enough = n >= log(1 / delta) / (constant * epsilon**2)
    given = (n >= 1, epsilon > 0, delta > 0, enough)
    return pp.for_all(
        (P, E, n, epsilon, delta), pp.implies(*given, prob(iid(P, n), too_often) <= delta)
    )


VARIANCE = average((f(z) - mean(P, f)) ** 2)
UNION, OVERLAP = chance(E(z) | F(z)), chance(E(z) & F(z))
TRUE = {
    "variance": of_bounded(VARIANCE == average(f(z) ** 2) - mean(P, f) ** 2),
    "union and overlap": pp.for_all((P, E, F), UNION + OVERLAP == prob(P, E) + prob(P, F)),
    "sample size": enough_samples(2),
    "Chebyshev": of_bounded(chance(abs(f(z) - mean(P, f)) >= t) <= VARIANCE / t**2),
    "covariance": of_bounded(
        average((f(z) - mean(P, f)) * (g(z) - mean(P, g)))
        == average(f(z) * g(z)) - mean(P, f) * mean(P, g)
    ),
    "Bonferroni": pp.for_all((P, E, F), OVERLAP >= prob(P, E) + prob(P, F) - 1),
    "boundedness": of_bounded(bounded(pp.function_of(z, exp(t * abs(f(z) - g(z) ** 3)) / t))),
    "a bounded sum": pp.for_all(
        (f, n), pp.implies(bounded(f), bounded(pp.function_of(z, sum_of(n, i, a(i) * f(z)))))
    ),
    "a bounded power": pp.for_all(
        (f, n), pp.implies(bounded(f), bounded(pp.function_of(z, power(sqrt(abs(f(z))), n))))
    ),
    "an absolute value": of_bounded(abs(mean(P, f)) <= average(abs(f(z)))),
    "termwise": pp.for_all(
        (n, a, b),
        2 * sum_of(n, i, a(i) * b(i)) <= sum_of(n, i, a(i) ** 2) + sum_of(n, i, b(i) ** 2),
    ),
    "counts": pp.for_all((n, S), count(n, pp.set_of(i, S(i) & (i > 3))) <= count(n, S)),
    "tuples": pp.for_all((s, z, w), occurs(z, append(append(s, z), w))),
    "induction": pp.for_all(n, doubled(n) == 2 * n),
    "witness": pp.exists((P, f), bounded(f)),
}
FALSE = {
    "variance": of_bounded(VARIANCE == average(f(z) ** 2) + mean(P, f) ** 2),
    "unbounded": pp.for_all((P, f, g), average(f(z) + g(z)) == mean(P, f) + mean(P, g)),
    "an absolute value": of_bounded(abs(mean(P, f)) <= mean(P, f)),
    "union": pp.for_all((P, E, F), UNION == prob(P, E) + prob(P, F)),
    "sample size": enough_samples(20),
    "induction": pp.for_all(n, doubled(n) <= n + 7),
}


@pytest.mark.parametrize("name", TRUE)
def test_a_routine_statement_is_proved_and_the_second_solver_agrees(name, proof_of):
    confirm(TRUE[name], proof_of(TRUE[name]).auto().theorem)


@pytest.mark.parametrize("lemma", [linear_sets_convex, binomial_by_factorials])
def test_a_nonlinear_proof_is_found_in_steps_that_the_second_solver_takes(lemma):
    confirm(lemma.statement, Prover(stock_for(lemma)).search(lemma.statement))


def confirm(goal, theorem):
    rules.require_proof_of(goal, theorem)
    pytest.importorskip("cvc5")
    with backends.using("cvc5"):
        for step in map(rules.derivation, rules.history(theorem)):
            if step.rule == "solve":
                rules.solve(*step.inputs)


@pytest.mark.parametrize("name", ["variance", "union and overlap", "sample size"])
def test_a_claim_that_is_only_a_statement_is_proved(name):
    claim = pp.Claim(f"bare.{name.replace(' ', '-')}", statement=TRUE[name])
    assert pp.check(claim)[claim.id].verdict == "proved"


def test_the_printed_step_proves_it_again(proof_of):
    first = proof_of(TRUE["sample size"])
    first.auto()
    pasted = first.lines[-1].note.partition("\n")[2]
    assert "p.auto(" in pasted
    again = proof_of(TRUE["sample size"])
    exec(pasted, {"p": again})
    assert again.fact.statement.same(TRUE["sample size"])
    assert set(again.lines[-1].by) <= set(first.lines[-1].by)


def test_linearity_and_boundedness_need_no_pasting(proof_of):
    proof = proof_of(TRUE["variance"])
    proof.auto()
    assert "library.means.mean_of_sum" in proof.lines[-1].by
    assert proof.lines[-1].note == ""


@pytest.mark.parametrize("name", FALSE)
def test_a_false_statement_is_not(name):
    with pytest.raises(Rejected, match="no proof"):
        Prover(stock_for(None), steps=2_000_000).search(FALSE[name])


def test_effort_is_counted_in_steps():
    def spent(steps):
        prover = Prover(stock_for(None), steps=steps)
        prover.search(TRUE["union and overlap"])
        return prover.effort.spent

    with pytest.raises(Rejected):
        spent(10_000)
    assert spent(5_000_000) == spent(5_000_000)


def test_a_proof_made_by_hand_has_only_its_hints():
    from pacproof.theorems.library.exponential import exp_positive

    goal = pp.for_all(t, exp(t * t) + exp(t) > 0)
    with pytest.raises(Rejected):
        pp.Proof(goal).auto()
    assert pp.Proof(goal).auto(exp_positive).statement.same(goal)
