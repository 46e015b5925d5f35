"""The bounds from test sets, calibration scores and subsamples: what they say, and their slack."""

import json
from fractions import Fraction
from itertools import combinations, product
from math import ceil, prod

import pytest

import pacproof as pp
from pacproof.checks.core.logic.substitution import bind_all, open_binder, transform
from pacproof.checks.core.logic.terms import Term
from pacproof.theorems.classics.validation import (
    binomial_tail_size,
    clopper_pearson,
    conformal,
    conformal_general,
    observed_support,
    stable_compression,
    subsample,
)
from pacproof.theorems.library.laws.finite import MeanOf
from pacproof.theorems.library.order_statistics import kth_smallest_at_most
from pacproof.theorems.scenario.definitions import N, Z, beta, epsilon
from pacproof.theorems.scenario.small_algorithms import between_extremes, membership

HALF = Fraction(1, 2)
WEIGHTS = {0: Fraction(1, 2), 1: Fraction(1, 3), 2: Fraction(1, 6)}

REACH = {
    "classics.test-set": "any",
    "classics.binomial-tail-size": None,
    **{
        f"classics.{name}{form}": reach
        for name in ("conformal", "subsample", "observed-support", "stable-compression")
        for form, reach in (("", "discrete"), (".general", "any"))
    },
}


def test_each_is_proved_for_the_distributions_that_it_should_cover(pacproof):
    claims = json.loads(pacproof("check", "--json", *REACH).stdout)["claims"]
    found = {each["id"]: (each["verdict"], each["distributions"]) for each in claims}
    assert found.items() >= {id: ("proved", reach) for id, reach in REACH.items()}.items()


def opened(module):
    """The variables, hypotheses and conclusion of the module's claim."""
    variables, given, rest = [], [], module.claim.statement
    while rest.op in ("forall", "implies"):
        if rest.op == "forall":
            variables.append(pp.variable(rest.hint, rest.data))
            rest = open_binder(rest, variables[-1])
        else:
            given.append(rest.args[0])
            rest = rest.args[1]
    return variables, given, rest


def bounded_quantity(module, **values):
    variables, _, conclusion = opened(module)
    known = {"P": pp.Distribution(WEIGHTS), "A": between_extremes, "satisfies": membership} | values
    at = {each: known[each.data] for each in variables if each.data in known}
    return pp.evaluate(conclusion.args[0], at, pp.values.Universe({Z: WEIGHTS}))


def chance(draws, event):
    samples = filter(event, product(WEIGHTS, repeat=draws))
    return sum(prod(map(WEIGHTS.get, sample)) for sample in samples)


def risk(sample):
    return sum(weight for z, weight in WEIGHTS.items() if z not in between_extremes(sample))


def test_the_test_set_bound_is_about_the_reported_risk_being_too_low():
    reported = [Fraction(1, 4), Fraction(1, 3), Fraction(1, 5), 1]
    found = bounded_quantity(clopper_pearson, E={1}, N=3, epsilon=dict(enumerate(reported)))
    assert found == chance(3, lambda s: reported[s.count(1)] < WEIGHTS[1]) > 0


@pytest.mark.parametrize("alpha", [Fraction(1, 4), Fraction(2, 5), Fraction(3, 4)])
@pytest.mark.parametrize("score", [{0: 5, 1: -1, 2: 2}, {0: 1, 1: 1, 2: 3}])
def test_conformal_coverage_is_about_one_more_draw(score, alpha):
    def is_missed(s):
        return score[s[3]] > sorted(map(score.get, s[:3]))[ceil(4 * (1 - alpha)) - 1]

    given = {"score": score, "n": 3, "alpha": alpha, "M": MeanOf(pp.Distribution(WEIGHTS))}
    for module in (conformal, conformal_general):
        assert bounded_quantity(module, **given) == chance(4, is_missed) > 0


def test_the_subsample_bound_is_about_every_subsample_at_once():
    # With β far above 1 the levels are low enough for the event to happen.
    def is_misled(s):
        return any(
            set(s) <= between_extremes(part) and (1 - risk(part)) ** (4 - k) < Fraction(4, ways * 4)
            for k, ways in ((1, 4), (2, 6), (3, 4))
            for part in combinations(s, k)
        )

    assert 0 < bounded_quantity(subsample, N=4, beta=4) == chance(4, is_misled) < 1


def test_the_observed_support_is_any_that_gives_the_decision():
    levels = {1: Fraction(3, 5), 2: Fraction(2, 5), 3: Fraction(1, 10)}

    def is_misled(s):
        return any(
            between_extremes(part) == between_extremes(s) and risk(s) > levels[k]
            for k in levels
            for part in combinations(s, k)
        )

    assert 0 < bounded_quantity(observed_support, N=4, epsilon=levels) == chance(4, is_misled) < 1


def test_the_kth_smallest_is_computed_as_it_is_defined():
    """Its body picks a real number, so no scope can compare the two by itself."""
    claim = pp.Claim("mine.ranks", statement=kth_smallest_at_most.statement, expect="bounded")
    claim.over(
        carriers={Z: range(3)},
        s=list(product(range(3), repeat=3)),
        score=[{0: 2, 1: 0, 2: 2}, {0: 1, 1: 2, 2: 0}],
        k=[1, 2, 3],
        y=[-1, 0, HALF, 1, 2],
    )
    result = pp.check(claim, jobs=1)
    assert (result.witness, result.instances) == (None, 27 * 2 * 3 * 5)


def divided(module, factor, *narrowed):
    """With its bound divided. `narrowed` keeps the witness away from trivial cases."""
    variables, given, conclusion = opened(module)
    left, right = conclusion.args
    return bind_all("forall", variables, pp.implies(*narrowed, *given, left <= right / factor))


def replaced(module, symbol, change):
    def visit(part, _):
        return change(part) if part.op == "call" and part.data.name == symbol else None

    return transform(module.claim.statement, visit)


SPOILT = {
    "test-set": divided(clopper_pearson, 2, N >= 2, beta < HALF),
    "subsample": replaced(subsample, "others_in", lambda _: pp.TRUE),
    "observed-support": divided(observed_support, 100, beta < 1),
    "stable-compression": divided(stable_compression, 10, epsilon > 0, N >= 2),
    "binomial-tail-size": replaced(
        binomial_tail_size, "log", lambda call: Term("mul", (pp.lift(HALF, pp.REAL), call))
    ),
    "conformal": divided(conformal, 2),
}


@pytest.mark.parametrize("name", SPOILT)
def test_the_search_refutes_it_when_spoilt(name):
    result = pp.check(pp.Claim(f"spoilt.{name}", statement=SPOILT[name]), jobs=1)
    assert result.verdict == "refuted"
    assert result.witness
