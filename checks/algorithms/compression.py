"""Strong compression (Definition 7): exactly d positions give an equal decision."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import Any

from pacproof.checks.algorithms.algorithm import FiniteAlgorithm, Z


def compressing_positions(
    algorithm: FiniteAlgorithm[Z, Any], sample: Iterable[Z], size: int
) -> tuple[int, ...] | None:
    """The first `size` positions of the sample, counted from 0, that give an equal decision."""
    indices, outcomes = algorithm.indices(sample), algorithm.outcomes
    for positions in combinations(range(len(indices)), size):
        if outcomes[tuple(indices[p] for p in positions)] == outcomes[indices]:
            return positions
    return None


def strong_compression_violation(
    algorithm: FiniteAlgorithm[Z, Any], size: int, longest: int
) -> tuple[Z, ...] | None:
    """A shortest sample of which no `size` positions give an equal decision."""
    outcome_of = algorithm.outcomes.__getitem__
    for length in range(size + 1, longest + 1):
        for sample in algorithm.samples(length):
            outcome = outcome_of(sample)
            # Every shorter sample compresses, so dropping one position is usually enough.
            if outcome in map(outcome_of, combinations(sample, length - 1)):
                continue
            if outcome not in map(outcome_of, combinations(sample, size)):
                return algorithm.sample(sample)
    return None


def has_strong_compression(algorithm: FiniteAlgorithm[Any, Any], size: int, longest: int) -> bool:
    """Always true when `size` is `longest` or more: the scope then tests nothing."""
    return strong_compression_violation(algorithm, size, longest) is None


def strong_compression(algorithm: FiniteAlgorithm[Any, Any], longest: int) -> int:
    """The least size that works. A larger size need not work too."""
    return next(d for d in range(longest + 1) if has_strong_compression(algorithm, d, longest))
