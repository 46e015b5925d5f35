"""The library against a naive enumeration that follows the paper word for word."""

import random
from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod

import pytest

from pacproof import finite
from pacproof.checks.tools.algorithms.definitions import covering
from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm
from pacproof.checks.tools.algorithms.definitions.findings import find_all


def tuples(points, longest):
    return [s for length in range(longest + 1) for s in product(points, repeat=length)]


def subsets(points):
    return [s for size in range(len(points) + 1) for s in combinations(points, size)]


class Naive:
    """A decision is (satisfied set, tag), so that unequal decisions can share a classifier."""

    def __init__(self, size, longest, decisions):
        self.points, self.longest, self.A = range(size), longest, decisions
        self.samples = tuples(self.points, longest)
        self.algorithm = FiniteAlgorithm(self.points, decisions.__getitem__, lambda x, z: z in x[0])

    def shortest(self, is_bad):
        return min((len(s) for s in self.samples if is_bad(s)), default=None)

    def inconsistent(self, s):
        return not set(s) <= self.A[s][0]

    def unstable(self, s, least=2):
        A = self.A
        if any(A[p] != A[s] for p in permutations(s)):
            return True
        return len(s) >= least and (A[s] == A[s[:-1]]) != (s[-1] in A[s[:-1]][0])

    def shrinks(self, s):
        return not self.A[s[:-1]][0] <= self.A[s][0]

    def range_shatters(self, subset):
        return len({self.A[s][0] & set(subset) for s in self.samples}) == 2 ** len(subset)

    def shatters(self, subset):
        return all(self.A[s][0] & set(subset) == set(s) for s in tuples(subset, self.longest))

    def incompressible(self, s, d):
        return len(s) >= d and all(self.A[kept] != self.A[s] for kept in combinations(s, d))

    def has_scheme(self, d, messages):
        held = {kept: [] for kept in product(self.points, repeat=d)}

        def complete():
            needs = [(self.A[s][0], set(combinations(s, d))) for s in self.samples if len(s) >= d]
            unmet = [(c, kept) for c, kept in needs if not any(c in held[t] for t in kept)]
            if not unmet:
                return True
            room = [(c, [t for t in kept if len(held[t]) < messages]) for c, kept in unmet]
            classifier, usable = min(room, key=lambda need: len(need[1]))
            for kept in usable:
                held[kept].append(classifier)
                if complete():
                    return True
                held[kept].pop()
            return False

        return complete()


def random_case(seed, size=None, longest=None):
    """Tables, algorithms that count or depend on order, and near misses of stable ones."""
    rng = random.Random(seed)
    size, longest = size or rng.randint(1, 4), longest or rng.randint(1, 4)
    samples, density = tuples(range(size), longest), rng.choice([0.05, 0.3, 0.7])
    view = rng.choice([frozenset, frozenset, lambda s: tuple(sorted(s)), tuple, lambda s: s[:2]])
    consistent, stable, tags = rng.random() < 0.7, rng.random() < 0.5, rng.choice([1, 1, 2])
    by_view = {}
    for s in samples:
        satisfied = {z for z in range(size) if rng.random() < density}
        fresh = frozenset(satisfied.union(s) if consistent else satisfied), rng.randrange(tags)
        before = (by_view[view(s[:i] + s[i + 1 :])] for i in range(len(s)))
        by_view.setdefault(view(s), next((x for x in before if stable and set(s) <= x[0]), fresh))
    decisions = {s: by_view[view(s)] for s in samples}
    if rng.random() < 0.2:
        decisions[rng.choice(samples)] = decisions[rng.choice(samples)]
    return Naive(size, longest, decisions)


def test_the_analysis_agrees_with_naive_enumeration_and_its_witnesses_are_smallest():
    seen = set()
    for seed in range(500):
        naive = random_case(seed)
        found = find_all(naive.algorithm, naive.longest)
        for name, is_bad in {
            "consistent": naive.inconsistent,
            "stable": naive.unstable,
            "stable_from_empty": lambda s, naive=naive: naive.unstable(s, 1),
            "monotone": naive.shrinks,
        }.items():
            seen.add((name, found.values[name]))
            assert found.values[name] == (naive.shortest(is_bad) is None), (seed, name)
            if not found.values[name]:
                witness = found.violations[name].samples[-1]
                assert is_bad(witness) and len(witness) == naive.shortest(is_bad), (seed, name)
        sets = subsets(naive.points)
        small = [s for s in sets if len(s) <= naive.longest]
        assert found.values["vc"] == max(len(s) for s in sets if naive.range_shatters(s))
        assert found.values["dvc"] == max(len(s) for s in small if naive.shatters(s))
        assert naive.range_shatters(found.shattered["vc"])
        assert naive.shatters(found.shattered["dvc"])
        for d, run in enumerate(found.incompressible):
            assert naive.incompressible(run, d)
            assert not any(naive.incompressible(s, d) for s in naive.samples if len(s) < len(run))
        least = found.values["strong_compression"]
        assert not any(naive.incompressible(s, least) for s in naive.samples)
        assert found.values["outputs"] == len(set(naive.A.values()))
    assert len(seen) == 8


@pytest.mark.parametrize("seed", range(30))
def test_each_set_and_each_size_agrees(seed):
    naive = random_case(seed)
    algorithm, longest = naive.algorithm, naive.longest
    for subset in subsets(naive.points):
        assert finite.range_shatters(algorithm, subset, longest) == naive.range_shatters(subset)
        violation = finite.shattering_violation(algorithm, subset, longest)
        assert (violation is None) == naive.shatters(subset)
    for d in range(longest + 1):
        expected = not any(naive.incompressible(s, d) for s in naive.samples)
        assert (finite.strong_compression_violation(algorithm, d, longest) is None) == expected
        last = naive.samples[-1]
        positions = finite.compressing_positions(algorithm, last, d)
        assert (positions is None) == naive.incompressible(last, d)


@pytest.mark.parametrize("seed", range(40))
def test_the_failure_probability_is_the_sum_over_samples(seed):
    naive, rng = random_case(seed), random.Random(seed)
    shares = [1, *(rng.randrange(4) for _ in naive.points[1:])]
    P = [Fraction(share, sum(shares)) for share in shares]
    n, epsilon = rng.randint(0, naive.longest), rng.choice([0, P[0], Fraction(1, 2)])

    def risk(s):
        return sum(P[z] for z in naive.points if z not in naive.A[s][0])

    failing = [s for s in product(naive.points, repeat=n) if risk(s) > epsilon]
    expected = sum(prod(P[z] for z in s) for s in failing)
    assert finite.risk_distribution(naive.algorithm, 0, P) == {risk(()): 1}
    for depends_on, view in {
        "order": tuple,
        "counts": sorted,
        "set": lambda s: sorted(set(s)),
    }.items():
        if all(naive.A[s] == naive.A[tuple(view(s))] for s in naive.samples):
            found = finite.failure_probability(
                naive.algorithm, n, epsilon, P, depends_on=depends_on
            )
            assert found == expected


@pytest.mark.parametrize("steps", [covering.SEARCH_STEPS // 200, 0], ids=["local search", "SAT"])
def test_the_least_information_set_agrees_with_backtracking(steps, monkeypatch):
    monkeypatch.setattr(covering, "SEARCH_STEPS", steps)
    for seed, d in product(range(40), range(3)):
        naive = random_case(seed, size=3, longest=3)
        scheme = finite.best_scheme(naive.algorithm, d, 3)
        assert (
            scheme.at_least == scheme.information == max(map(len, scheme.reconstruction.values()))
        )
        for s in naive.samples[len(tuples(naive.points, d - 1)) :]:
            mask = sum(1 << z for z in naive.A[s][0])
            assert any(mask in scheme.reconstruction[kept] for kept in combinations(s, d))
        assert not naive.has_scheme(d, scheme.information - 1), (seed, d)


def test_an_unsettled_information_set_is_a_range_and_never_a_number(monkeypatch):
    monkeypatch.setattr(covering, "SEARCH_STEPS", 0)
    monkeypatch.setattr(covering, "SAT_COUNTER_CELLS", 0)
    algorithm = FiniteAlgorithm(range(14), lambda s: 1 + sum(s), lambda x, z: x != z)
    schemes = [finite.best_scheme(algorithm, d, 4) for d in range(4)]
    assert any(scheme.at_least < scheme.information for scheme in schemes)


def test_a_scheme_rebuilds_the_classifier_and_strong_compression_the_decision():
    algorithm = FiniteAlgorithm(range(2), len, lambda x, z: True)
    assert finite.best_scheme(algorithm, 0, 3).information == 1
    assert find_all(algorithm, 3).values["strong_compression"] == 3


def test_decide_is_called_once_for_each_sample():
    calls = []
    algorithm = FiniteAlgorithm(range(3), lambda s: calls.append(s) or sum(s), lambda x, z: x != z)
    find_all(algorithm, 3)
    finite.best_scheme(algorithm, 1, 3)
    finite.failure_probability(algorithm, 4, Fraction(1, 4))
    assert calls == tuples(range(3), 4)
