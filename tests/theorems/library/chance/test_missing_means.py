"""Nothing is proved about a mean that need not exist, although every finite space has them all."""

import pytest

import pacproof as pp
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


def by_shape(p):
    p.intro()
    qed(p)


def stated(id, conclusion, *hypotheses):
    statement = whenever((Sigma, M, X), LAW, measurable(x, Sigma), *hypotheses, conclusion)
    return pp.Claim(id, statement=statement).over(**SPACE, X=[SIGN])


@pytest.fixture(scope="module")
def checked():
    claims = []
    for name, parts in KIN.items():
        claims += (
            stated(f"any.{name}", *parts),
            stated(f"small.{name}", *parts, surely(abs(x) <= 1)),
        )
    for claim in claims:
        claim.proof(by_shape)
        claim.well_defined(by_shape)
    return pp.check(claims, jobs=1)


@pytest.mark.parametrize("name", KIN)
def test_it_is_proved_of_a_bounded_variable_and_not_of_every_one(checked, name):
    assert checked[f"small.{name}"].verdict == "proved"
    assert checked[f"any.{name}"].verdict == "unknown"


def test_the_prover_does_not_give_every_variable_a_second_moment():
    result = pp.check(stated("any.square", integrable(x**2)), timeout=4, jobs=1)
    assert result.verdict in ("bounded", "unknown")
