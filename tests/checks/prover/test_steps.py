"""The steps `apply` and `calc`, and a proof's state."""

import pytest

import pacproof as pp
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, mean_monotone, prob, z
from pacproof.theorems.library.exponential import exp_monotone, exp_positive
from pacproof.theorems.library.probability import markov, prob_monotone

x, y = pp.variables("x y", pp.REAL)
f = pp.variable("f", pp.function_sort(Z, pp.REAL))


def above(level):
    return prob(P, pp.set_of(z, f(z) >= level))


def test_apply_finds_sets_and_proves_the_routine_hypotheses(proof_of, cited):
    goal = pp.for_all((P, f, x), above(x + 1) <= above(x))
    p = proof_of(goal)
    p.apply(prob_monotone)
    assert p.goal is pp.TRUE
    assert cited(p, goal) == {"prob_monotone"}


def test_apply_sees_that_functions_are_bounded(proof_of, cited):
    square = pp.function_of(z, f(z) ** 2)
    goal = pp.for_all((P, f), pp.implies(bounded(f), 4 * above(2) <= mean(P, square)))
    p = proof_of(goal)
    p.apply(markov)
    assert cited(p, goal) == {"markov", "bounded_product"}


def test_apply_uses_an_equivalence(proof_of, cited):
    goal = pp.for_all(x, exp(x) <= exp(x + 1))
    p = proof_of(goal)
    p.apply(exp_monotone)
    assert cited(p, goal) == {"exp_monotone"}


def test_what_apply_cannot_prove_becomes_the_goal(proof_of):
    p = proof_of(pp.for_all((P, f), pp.implies(bounded(f), mean(P, f) <= mean(P, lambda_of(1)))))
    p.apply(mean_monotone)
    assert p.goal.same(pp.for_all(z, f(z) <= 1))
    with pytest.raises(Rejected):
        p.qed()


def lambda_of(value):
    return pp.function_of(z, pp.lift(value, pp.REAL))


def test_apply_says_when_the_lemma_does_not_fit(proof_of):
    with pytest.raises(Rejected, match=r"no instance of .*exp_positive .* it says `∀ a"):
        proof_of(pp.for_all(x, exp(x) > 1)).apply(exp_positive)


def test_a_chain_gives_its_strongest_relation(proof_of):
    p = proof_of(pp.for_all(x, x < exp(x + 1)))
    p.intro()
    chain = p.calc(x, ("<", 1 + x), ("<=", exp(x), exp_above_tangent), ("≤", exp(x + 1)))
    assert chain.statement.same(x < exp(x + 1))
    assert p.calc(exp(x), (">=", x + 1), ("=", 1 + x)).statement.same(1 + x <= exp(x))
    p.qed()


@pytest.mark.parametrize(
    ("links", "problem"),
    [
        ([("<=", x + 1), (">=", x)], "point both ways"),
        ([x <= y], "a link of calc is such as"),
        ([("=<", y)], "a link of calc is such as"),
        ([], "needs a term, then links"),
        ([("<", x)], "no proof of `x < x`"),
    ],
)
def test_a_bad_chain_is_refused(links, problem):
    with pytest.raises(Rejected, match=problem):
        pp.Proof(pp.TRUE).calc(x, *links)


def test_a_proof_prints_as_its_state():
    p = pp.Proof(pp.for_all((x, y), pp.implies(x > y, x + 1 > y)))
    p.intro()
    p.have(x >= y)
    assert str(p) == "x > y\nx ≥ y\n⊢ x + 1 > y"
    p.qed()
    assert str(p).startswith("closed: ∀ x, y")


def test_a_quantified_fact_closes_the_same_goal_uncited():
    goal = pp.for_all(x, exp(x) > 0)
    p = pp.Proof(goal)
    p.have(goal, exp_positive)
    with pytest.raises(Rejected):
        p.have(exp(y) > 0)
    assert p.qed().statement.same(goal)


def test_a_sort_error_names_the_part_that_differs():
    event = pp.set_of(z, f(z) > 0)
    on_reals = pp.function_of(x, x)
    with pytest.raises(TypeError, match="its value should be Real, not Bool"):
        mean(P, event)
    with pytest.raises(Rejected, match="its argument should be Z, not Real"):
        mean_monotone(P, on_reals)
    with pytest.raises(TypeError, match="its argument should be Z, not Real"):
        _ = f == on_reals
