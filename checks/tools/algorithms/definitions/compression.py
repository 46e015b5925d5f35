"""Strong compression (Definition 7) and compression schemes (Definition 5)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Indices, Z
from pacproof.checks.tools.algorithms.definitions.covering import Demand, least_load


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


@dataclass(frozen=True)
class Scheme:
    """A scheme with `information` messages. None of this size has fewer than `at_least`."""

    size: int
    information: int
    at_least: int
    # For each kept tuple, the mask that each message rebuilds.
    reconstruction: dict[Indices, tuple[int, ...]]


def best_scheme(algorithm: FiniteAlgorithm[Any, Any], size: int, longest: int) -> Scheme:
    """The best scheme found with a fixed effort, and a lower bound that usually meets it.

    A scheme keeps d positions of a sample and one of I messages, from which it rebuilds the
    classifier (the satisfied set, not the decision). So each kept tuple can stand for I of those,
    and each sample of length d or more needs one of its subsamples to stand for its own.
    """
    outcomes, masks = algorithm.outcomes, algorithm.masks
    kept = list(algorithm.samples(size)) if size <= longest else []
    slots = {sample: slot for slot, sample in enumerate(kept)}
    # A sample of exactly `size` can keep only itself.
    forced = [masks[outcomes[sample]] for sample in kept]
    options: dict[int, set[frozenset[int]]] = defaultdict(set)
    for length in range(size + 1, longest + 1):
        for sample in algorithm.samples(length):
            mask = masks[outcomes[sample]]
            # What serves a subsample with the same classifier serves this sample too.
            if all(masks[outcomes[s]] != mask for s in combinations(sample, length - 1)):
                usable = frozenset(slots[s] for s in combinations(sample, size))
                if all(forced[slot] != mask for slot in usable):
                    options[mask].add(usable)
    demands = [Demand(mask, usable) for mask in options for usable in _minimal(options[mask])]
    at_least, held = least_load(len(kept), demands)
    reconstruction = {s: (forced[slot], *sorted(held[slot])) for s, slot in slots.items()}
    information = max(map(len, reconstruction.values()), default=1)
    return Scheme(size, information, at_least + 1, reconstruction)


def _minimal(sets: set[frozenset[int]]) -> list[frozenset[int]]:
    minimal: list[frozenset[int]] = []
    by_least: dict[int, list[frozenset[int]]] = defaultdict(list)
    for members in sorted(sets, key=lambda members: (len(members), sorted(members))):
        if not any(smaller <= members for slot in members for smaller in by_least[slot]):
            minimal.append(members)
            by_least[min(members)].append(members)
    return minimal
