"""The range of an algorithm, its VC dimension (Definition 3) and dVC dimension (Definition 16)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Indices, Z


def outcomes(algorithm: FiniteAlgorithm[Any, Any], longest: int) -> set[int]:
    """The decisions that occur, by number."""
    return set(map(algorithm.outcomes.__getitem__, algorithm.samples_up_to(longest)))


def range_shatters(algorithm: FiniteAlgorithm[Z, Any], subset: Iterable[Z], longest: int) -> bool:
    """Definition 3: the decisions that occur satisfy every pattern of `subset`."""
    window = sum(1 << i for i in set(algorithm.indices(subset)))
    patterns = {algorithm.masks[outcome] & window for outcome in outcomes(algorithm, longest)}
    return len(patterns) == 1 << window.bit_count()


def vc_witness(algorithm: FiniteAlgorithm[Z, Any], longest: int) -> tuple[Z, ...]:
    """The first of the largest sets that the range shatters."""
    masks = list({algorithm.masks[outcome] for outcome in outcomes(algorithm, longest)})
    # A set of classifiers is an integer with one bit for each.
    satisfying = [
        int("".join(["01"[mask >> i & 1] for mask in masks]), 2)
        for i in range(len(algorithm.constraints))
    ]
    best: Indices = ()

    def grow(chosen: Indices, cells: list[int], candidates: list[int]) -> None:
        """`cells` holds the classifiers of each pattern on `chosen`."""
        nonlocal best
        if len(chosen) > len(best):
            best = chosen
        capacity = min(cell.bit_count() for cell in cells).bit_length() - 1
        if len(chosen) + capacity <= len(best):
            return
        splitting = [i for i in candidates if all(0 != c & satisfying[i] != c for c in cells)]
        for place, i in enumerate(splitting):
            if len(chosen) + min(capacity, len(splitting) - place) <= len(best):
                return
            halves = [half for c in cells for half in (c & satisfying[i], c & ~satisfying[i])]
            grow((*chosen, i), halves, splitting[place + 1 :])

    grow((), [(1 << len(masks)) - 1], list(range(len(satisfying))))
    return algorithm.sample(best)


def vc(algorithm: FiniteAlgorithm[Any, Any], longest: int) -> int:
    return len(vc_witness(algorithm, longest))


def _unshattering(
    algorithm: FiniteAlgorithm[Any, Any], subset: Sequence[int], longest: int
) -> Indices | None:
    window = sum(1 << i for i in subset)
    for sample in algorithm.samples_up_to(longest, subset):
        sampled = 0
        for i in sample:
            sampled |= 1 << i
        if algorithm.masks[algorithm.outcomes[sample]] & window != sampled:
            return sample
    return None


def shattering_violation(
    algorithm: FiniteAlgorithm[Z, Any], subset: Iterable[Z], longest: int
) -> tuple[Z, ...] | None:
    """A shortest sample from `subset` that does not satisfy, within it, just what it holds."""
    sample = _unshattering(algorithm, sorted(set(algorithm.indices(subset))), longest)
    return None if sample is None else algorithm.sample(sample)


def dvc_witness(algorithm: FiniteAlgorithm[Z, Any], longest: int) -> tuple[Z, ...]:
    """The first of the largest sets, of at most `longest`, that the algorithm shatters."""
    best: Indices = ()

    # Every subset of a shattered set is shattered, so sets grow one element at a time.
    def grow(chosen: Indices, candidates: list[int]) -> None:
        nonlocal best
        if len(chosen) > len(best):
            best = chosen
        if len(chosen) == longest:
            return
        fitting = [i for i in candidates if _unshattering(algorithm, (*chosen, i), longest) is None]
        for place, i in enumerate(fitting):
            if min(longest, len(chosen) + len(fitting) - place) <= len(best):
                return
            grow((*chosen, i), fitting[place + 1 :])

    grow((), list(range(len(algorithm.constraints))))
    return algorithm.sample(best)


def dvc(algorithm: FiniteAlgorithm[Any, Any], longest: int) -> int:
    return len(dvc_witness(algorithm, longest))
