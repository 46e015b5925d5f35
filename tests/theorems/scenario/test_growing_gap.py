from functools import cache
from itertools import combinations, count
from math import comb, isqrt

import pytest

from pacproof import NAT, finite
from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.theorems.scenario import growing_gap_range
from pacproof.theorems.scenario.growing_gap import decide, growing_gap, is_satisfied, omits, rank


def subsets(items):
    return (part for size in range(len(items) + 1) for part in combinations(items, size))


@cache
def outputs(k):
    """How many decisions there are on the constraints below k."""
    return len({decide(sample) for sample in subsets(range(k))})


@pytest.mark.parametrize(
    ("symbol", "choices"),
    [
        (growing_gap, {"s": list(subsets(range(6)))}),
        (growing_gap, {"s": [(3, 0, 0, 1), tuple(range(9)), (*range(9), 10, 12)]}),
        (rank, {"s": list(subsets(range(4)))}),
        (omits, {"x": [set(), {0}, {1, 3}]}),
        (growing_gap_range.choosing, {"m": range(4), "k": range(4), "T": [set(), {0}, {1, 2}]}),
    ],
)
def test_the_two_readings_agree(symbol, choices):
    found = survey(rules.definition(symbol).statement, Scope(choices, {NAT: range(16)}))
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances >= 3


@pytest.mark.parametrize(
    ("sample", "decision"),
    [((), {0}), ((0,), {1, 2}), ((2, 0), {1, 3}), ((0, 1, 2, 3, 5), {4, 6, 7}), ((1, 2), {0})],
)
def test_decisions(sample, decision):
    assert decide(sample) == decision


def test_on_six_constraints():
    algorithm = finite.FiniteAlgorithm(range(6), decide, is_satisfied)
    assert finite.consistency_violation(algorithm, 4) is None
    assert finite.stability_violation(algorithm, 4) is None
    assert (finite.vc(algorithm, 4), finite.dvc(algorithm, 4)) == (2, 1)


def test_number_of_outputs():
    assert (outputs(6), outputs(10)) == (17, 67)


def reduced_samples(k):
    """A sample for each decision on the constraints below k: none need go past the decision."""
    for gap in range(k + 1):
        later = range(gap + 1, k + 1 + isqrt(gap))
        for kept in combinations(later, isqrt(gap)):
            yield {*range(min(k, max(kept, default=gap)))} - {gap, *kept}


@cache
def many_outputs(k):
    return len({decide(sample) for sample in reduced_samples(k)})


def test_reduced_samples_miss_no_decision():
    assert [many_outputs(k) for k in range(12)] == [outputs(k) for k in range(12)]


def guaranteed(k, d):
    return comb(k - (d + 1) ** 2 - 1, d + 1)


@pytest.mark.parametrize(("d", "I", "first"), [(0, 1, 4), (1, 1, 11), (1, 2, 13), (2, 1, 28)])
def test_where_the_guaranteed_outputs_outgrow_a_scheme(d, I, first):
    sizes = count((d + 1) ** 2 + 1)
    assert next(k for k in sizes if guaranteed(k, d) > k**d * I) == first
    for k in range((d + 1) ** 2 + 1, first + 1):
        assert many_outputs(k) >= guaranteed(k, d)


@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_a_block_is_shattered(k):
    block = range(k * k + 1, k * k + k + 1)
    for part in subsets(block):
        decision = decide((*range(k * k), *part))
        assert tuple(a for a in block if is_satisfied(decision, a)) == part
    assert len(growing_gap_range.block_decisions(k)) == 2**k


def test_few_constraints_are_violated():
    for sample in subsets(range(10)):
        assert (len(decide(sample)) - 1) ** 2 <= len(sample)
