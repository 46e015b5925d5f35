"""The failure probability at one sample size, as a function of the distribution and of ε."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import log, prod
from typing import Any

import numpy as np

from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.refuter.floats import TIE, Weighted
from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Indices
from pacproof.checks.tools.algorithms.definitions.probability import (
    Dependence,
    orderings,
    outcome_lookup,
    tail,
    violated_weight,
    whole_weights,
)

# So many monomials are evaluated together, in all the lanes.
_BLOCK = 2_048


class FailurePolynomial:
    """The algorithm runs once on each sample. Outcomes are places in its list of constraints."""

    def __init__(
        self, algorithm: FiniteAlgorithm[Any, Any], samples: int, depends_on: Dependence
    ) -> None:
        self._samples, self._places = samples, range(len(algorithm.constraints))
        tally = _tally(algorithm, samples, depends_on)
        self._terms = [(Counter(sample), mask, ways) for (sample, mask), ways in tally.items()]
        self.monomials, self.trials = len(tally), 0
        self._risks, self._arrays = cache(self._risks_under), cache(self._arrays_on)

    def exactly(self, P: Distribution[int], epsilon: Fraction) -> Fraction:
        return tail(self._risks(P), epsilon)

    def _within(self, support: Indices) -> list[tuple[Counter[int], int, int]]:
        members = set(support)
        return [term for term in self._terms if term[0].keys() <= members]

    def _risks_under(self, P: Distribution[int]) -> dict[Fraction, Fraction]:
        self.trials += 1
        shares = whole_weights([P.weight(z) for z in self._places], len(self._places))
        by_mask: Counter[int] = Counter()
        for counts, mask, ways in self._within(tuple(P.support)):
            by_mask[mask] += ways * prod(shares[z] ** times for z, times in counts.items())
        by_risk: Counter[int] = Counter()
        for mask, weight in by_mask.items():
            by_risk[violated_weight(mask, shares)] += weight
        total = sum(shares)
        return {Fraction(v, total): Fraction(by_risk[v], total**self._samples) for v in by_risk}

    def _arrays_on(self, support: Indices) -> tuple[Any, Any, Any]:
        """For each monomial: its exponents, its coefficient's logarithm, and what it violates."""
        terms = self._within(support)
        return (
            np.array([[counts[z] for z in support] for counts, _, _ in terms], np.int32),
            np.array([[log(ways)] for _, _, ways in terms]),
            np.array([[not mask >> z & 1 for z in support] for _, mask, _ in terms]),
        )

    def in_lanes(self, P: Weighted, epsilon: Any) -> Any:
        order = np.argsort(P.outcomes)
        weights = np.array(P.weights)[order]
        self.trials += weights.shape[1]
        exponents, coefficients, violated = self._arrays(tuple(sorted(P.outcomes)))
        logarithms, total = np.log(np.maximum(weights, 1e-300)), 0.0
        for start in range(0, len(exponents), _BLOCK):
            block = slice(start, start + _BLOCK)
            chances = np.exp(exponents[block] @ logarithms + coefficients[block])
            total += np.sum(chances, axis=0, where=violated[block] @ weights > epsilon + TIE)
        return total


def _tally(
    algorithm: FiniteAlgorithm[Any, Any], samples: int, depends_on: Dependence
) -> Counter[tuple[Indices, int]]:
    """How many orderings of each sorted sample give each classifier."""
    outcome_of, masks = outcome_lookup(algorithm), algorithm.masks
    if depends_on == "order":
        return Counter((tuple(sorted(s)), masks[outcome_of(s)]) for s in algorithm.samples(samples))
    tally: Counter[tuple[Indices, int]] = Counter()
    for s in combinations_with_replacement(range(len(algorithm.constraints)), samples):
        outcome = (
            algorithm.outcomes[tuple(sorted(set(s)))] if depends_on == "set" else outcome_of(s)
        )
        tally[s, masks[outcome]] = orderings(s)
    return tally
