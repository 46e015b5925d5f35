"""*Strictest*, *sum* and *mex*: their two readings, and the figures known about them."""

from fractions import Fraction
from itertools import count, product

import pytest

from pacproof import NAT, SEEMS_TRUE, Distribution, evaluate, finite
from pacproof.checks.claims.examine import examine
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.symbols import right_side
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.truth import rank
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.powers_of_two import two_to
from pacproof.theorems.scenario import (
    binary_sums,
    mex,
    prop_11_capacity_as_printed,
    prop_11_outputs_as_printed,
    readings,
    strictest,
)
from pacproof.theorems.scenario.bounds import heavy_atoms_bound
from pacproof.theorems.scenario.exclusions import avoids, differs
from pacproof.theorems.scenario.outputs import output_count, powers_of_two
from pacproof.theorems.scenario.prop_11_capacity_as_printed import first_two
from pacproof.theorems.scenario.sum import add_up, one_plus_sum

SETS = [*strictest.subsets(2), strictest.Naturals()]


def leans_true(truth):
    return rank(truth) >= rank(SEEMS_TRUE)


@pytest.mark.parametrize(
    "symbol",
    [avoids, one_plus_sum, first_two, powers_of_two, two_to, binomial, binary_sums.binary_sum],
    ids=lambda symbol: symbol.name,
)
def test_the_executable_reading_meets_the_defining_equation(symbol):
    choices = {each.data: range(6) for each in symbol.parameters if each.hint == "natural"}
    found = survey(rules.definition(symbol).statement, Scope(choices, largest=3))
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances >= 6


def test_mex_is_the_only_natural_that_its_body_can_pick():
    candidates = right_side(mex.mex).args[0]
    for sample in (s for size in range(5) for s in product(range(4), repeat=size)):
        members = evaluate(candidates, {mex.s: sample}, Universe({NAT: range(6)}))
        picked = [m for m in range(6) if leans_true(members(m))]
        assert picked == [evaluate(mex.mex(mex.s), {mex.s: sample})]


def test_inclusion_agrees_with_its_body():
    for x, a in product(SETS, repeat=2):
        given = {strictest.x: x, strictest.a: a}
        run = evaluate(strictest.includes(strictest.x, strictest.a), given)
        assert run is leans_true(evaluate(right_side(strictest.includes), given))


def test_strictest_agrees_with_its_body():
    for sample in (s for size in range(4) for s in product(SETS, repeat=size)):
        given = {strictest.s: sample}
        run = evaluate(strictest.strictest(strictest.s), given)
        body = evaluate(right_side(strictest.strictest), given)
        assert [run(n) for n in range(4)] == [body(n) for n in range(4)]


def test_strictest_takes_the_strictest_constraint_or_plays_safe():
    decide = strictest.on_subsets(2).decision
    zero, one, both = frozenset({0}), frozenset({1}), frozenset({0, 1})
    assert decide([zero, both, one]) == both
    assert decide([zero, one]) == decide([]) == strictest.Naturals()


def on_naturals(decide, size=5):
    return readings.deciding(decide, differs, range(size))


@pytest.mark.parametrize(
    ("algorithm", "longest", "stable", "vc", "dvc"),
    [
        (strictest.on_subsets(3), 3, False, 3, 0),
        (on_naturals(add_up), 4, False, 1, 1),
        (on_naturals(mex.least_missing), 4, True, 1, 1),
    ],
    ids=["strictest", "sum", "mex"],
)
def test_on_finitely_many_constraints(algorithm, longest, stable, vc, dvc):
    assert finite.consistency_violation(algorithm, longest) is None
    assert (finite.stability_violation(algorithm, longest) is None) == stable
    assert (finite.vc(algorithm, longest), finite.dvc(algorithm, longest)) == (vc, dvc)


@pytest.mark.parametrize(
    ("algorithm", "k", "m", "outputs", "printed"),
    [
        (one_plus_sum, 2, 2, 3, binomial(2, 2)),
        (one_plus_sum, 3, 2, 6, binomial(3, 2)),
        (first_two, 3, 3, 6, binomial(3, 2)),
    ],
    ids=["sum-2-2", "sum-3-2", "first-two"],
)
def test_there_are_more_outputs_than_printed(algorithm, k, m, outputs, printed):
    counted = output_count(algorithm, avoids, powers_of_two(k), m)
    assert evaluate(counted, universe=Universe({NAT: range(14)})) == outputs > evaluate(printed)


def test_the_witness_against_the_count_of_outputs():
    trials = examine(prop_11_outputs_as_printed.claim).trials
    assert trials.witness == {"k": "2", "m": "2"}
    assert trials.violation.endswith("3 = 1")


def test_the_printed_capacity_has_both_a_witness_and_a_disproof():
    evidence = examine(prop_11_capacity_as_printed.claim)
    assert evidence.trials.violation.endswith("6 ≤ 3")
    assert evidence.refutation.failure is None


def test_the_first_two_samples_are_a_scheme_with_one_message():
    algorithm = on_naturals(prop_11_capacity_as_printed.FIRST_TWO, 6)
    scheme = finite.best_scheme(algorithm, 2, 4)
    assert scheme.at_least == scheme.information == 1


def test_mex_has_a_scheme_with_one_sample_and_two_messages():
    scheme = finite.best_scheme(on_naturals(mex.least_missing), 1, 4)
    assert scheme.at_least == scheme.information == 2


def test_the_sample_size_of_proposition_12():
    epsilon, beta = Fraction(1, 10), Fraction(1, 100)
    assert next(N for N in count() if evaluate(heavy_atoms_bound(epsilon, N) <= beta)) == 66


def test_mex_fails_when_a_fair_coin_never_changes():
    coin = Distribution.uniform(range(2))
    assert readings.failure(mex.least_missing, differs, coin, Fraction(2, 5), 5) == Fraction(2, 32)
