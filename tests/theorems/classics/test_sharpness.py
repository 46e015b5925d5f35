"""The theorems about joint laws, divergences and online learning fail when they are spoilt."""

from dataclasses import replace
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.core.logic.substitution import rebuild, transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.instances import survey
from pacproof.theorems.classics.complexity import rademacher_general
from pacproof.theorems.classics.concentration import efron_stein, mcdiarmid_independent
from pacproof.theorems.classics.information import (
    bretagnolle_huber,
    pac_bayes_general,
    pinsker_general,
)
from pacproof.theorems.classics.online import gradient_descent, hedge, perceptron
from pacproof.theorems.classics.validation import conformal_exchangeable
from pacproof.theorems.library.laws.finite import MeanOf

HALF = Fraction(1, 2)


def calls(name, change):
    def visit(part, _):
        return change(part) if part.op == "call" and part.data.name == name else None

    return lambda statement: transform(statement, visit)


def scaled(factor):
    return lambda term: Term("mul", (pp.lift(factor, pp.REAL), term))


def without(name):
    return calls(name, lambda _: pp.TRUE)


def larger_side(factor):
    """Scales the larger side of each inequality in the conclusion."""

    def spoil(formula):
        if formula.op == "and":
            return rebuild(formula, tuple(map(spoil, formula.args)))
        *others, last = formula.args
        return rebuild(formula, (*others, (scaled(factor) if formula.op == "le" else spoil)(last)))

    return spoil


def without_hypothesis(at):
    def spoil(formula):
        first, last = formula.args[0], formula.args[-1]
        if last.op in ("forall", "implies"):
            return rebuild(formula, (*formula.args[:-1], spoil(last)))
        return rebuild(formula, (rebuild(first, first.args[:at] + first.args[at:][1:]), last))

    return spoil


def without_margins(statement):
    """Every function on this space is measurable, so that hypothesis need not be sampled."""
    for spoil in (without_hypothesis(-1), calls("sqrt", scaled(0))):
        statement = spoil(statement)
    return calls("complexity_under", scaled(0))(statement)


def same_bit(i):
    return lambda omega: omega & 1


SPOILT = {
    "hedge, half the regret": (hedge, larger_side(HALF), {}),
    "hedge, unbounded losses": (
        hedge,
        without_hypothesis(2),
        {"loss": [lambda t: lambda i: 9 * i]},
    ),
    "gradient descent, on two points": (
        gradient_descent,
        without_hypothesis(3),
        {"K": [{(0,), (1,)}], "x": [lambda t: (1,)], "u": [(0,)]},
    ),
    "perceptron, half the mistakes": (perceptron, larger_side(HALF), {}),
    "perceptron, no margin": (perceptron, without_hypothesis(5), {"gamma": [5]}),
    "mcdiarmid, a third of the tail": (mcdiarmid_independent, larger_side(Fraction(1, 3)), {}),
    "mcdiarmid, dependent": (
        mcdiarmid_independent,
        without("independent_in"),
        {"U": [same_bit], "t": [Fraction(3, 2)]},
    ),
    "efron-stein, any smaller constant": (efron_stein, larger_side(Fraction(99, 100)), {}),
    "efron-stein, dependent copies": (efron_stein, without("independent_in"), {"U": [same_bit]}),
    "efron-stein, copies of another law": (
        efron_stein,
        without("same_law_in"),
        {"U": [lambda i: lambda omega: 0 if i else int(omega % 2 == 0)]},
    ),
    "pinsker, any smaller constant": (pinsker_general, larger_side(Fraction(9, 10)), {}),
    "bretagnolle-huber, thrice the error": (bretagnolle_huber, larger_side(Fraction(1, 3)), {}),
    "conformal, any more coverage": (conformal_exchangeable, larger_side(Fraction(99, 100)), {}),
    "conformal, a drift": (
        conformal_exchangeable,
        without("exchangeable"),
        {"X": [lambda i: lambda omega: i + omega]},
    ),
    "rademacher, no complexity or margin": (
        rademacher_general,
        without_margins,
        {"delta": [Fraction(1, 10)]},
    ),
    "pac-bayes, a hundredth of the bound": (
        pac_bayes_general,
        calls("pac_bayes_bound", scaled(Fraction(1, 100))),
        {},
    ),
}


def surveyed(module, spoil, changes):
    (scope,) = module.claim.scopes
    changed = replace(scope, choices={**scope.choices, **changes})
    assert not changes or survey(module.claim.statement, changed).witness is None
    return survey(spoil(module.claim.statement), changed)


@pytest.mark.parametrize("name", SPOILT)
def test_it_is_refuted_when_spoilt(name):
    found = surveyed(*SPOILT[name])
    assert found.witness, found.undecided


@pytest.mark.parametrize(
    "module", [mcdiarmid_independent, efron_stein, conformal_exchangeable], ids=lambda m: m.claim.id
)
def test_the_instance_varies_and_certainly_meets_the_hypotheses(module):
    (scope,) = module.claim.scopes
    (mean,), (family,) = scope.choices["M"], scope.choices.get("U") or scope.choices["X"]
    assert isinstance(mean, MeanOf)
    assert len(mean.distribution.map(family(1)).support) > 1
    assert survey(module.claim.statement, scope).reached
