"""Nothing is proved about a mean that need not exist, although every finite space has them all."""

import pytest

import pacproof as pp
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.definedness import definedness
from pacproof.theorems.classics.spaces import SIGN, SPACE
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.means import variance_of
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Sigma,
    X,
    c,
    integrable,
    measurable,
    surely,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.routine import qed

# What is concluded, and from what. A Cauchy variable, or its root, is against each.
KIN = {
    "mean": (integrable(x),),
    "second-moment": (squarable(x), integrable(x)),
    "exponential-moment": (integrable(exp(x)), squarable(x)),
    "mean-less-itself": (E(x) - E(x) == 0,),
    "some-value": (pp.exists(c, E(x**2) == c), integrable(x)),
    "variance-is-itself": (variance_of(M, X) == variance_of(M, X), integrable(x)),
}


def stated(conclusion, *hypotheses):
    return whenever((Sigma, M, X), LAW, measurable(x, Sigma), *hypotheses, conclusion)


def by_shape(statement):
    for goal in (definedness(statement), statement):
        p = pp.Proof(goal)
        p.intro()
        rules.require_proof_of(goal, qed(p).theorem)


@pytest.mark.parametrize("name", KIN)
def test_it_follows_for_a_bounded_variable_and_not_for_every_one(name):
    by_shape(stated(*KIN[name], surely(abs(x) <= 1)))
    with pytest.raises(rules.Rejected):
        by_shape(stated(*KIN[name]))


def checked(conclusion, script):
    claim = pp.Claim("mine.mean", statement=stated(conclusion)).over(**SPACE, X=[SIGN])
    claim.proof(script)
    return pp.check(claim, timeout=4, jobs=1)


def test_the_prover_does_not_give_every_variable_a_second_moment():
    assert checked(integrable(x**2), pp.Proof.auto).verdict in ("bounded", "unknown")


def test_a_proof_that_a_mean_cancels_does_not_make_it_exist():
    assert checked(E(x) - E(x) == 0, lambda p: p.qed()).verdict in ("bounded", "unknown")
