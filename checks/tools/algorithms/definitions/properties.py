"""Consistency, stability (Definition 13) and monotonicity, on samples up to a length.

A sample extended by one constraint counts towards that length. Each `..._violation` gives a
shortest witness, or None when the property holds.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, Literal

from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Z

Fault = Literal["violates", "order", "changed", "unchanged", "shrinks"]


@dataclass(frozen=True)
class Violation(Generic[Z]):
    """How a property fails, by `fault`.

    violates: the decision on the one sample violates `constraint`, which was sampled.
    order: the two samples are permutations of each other with different decisions.
    changed: the second sample appends `constraint`, which was satisfied, and the decision changes.
    unchanged: it appends `constraint`, which was violated, and the decision stays.
    shrinks: it appends something, and `constraint` is no longer satisfied.
    """

    fault: Fault
    samples: tuple[tuple[Z, ...], ...]
    constraint: Z | None = None


def consistency_violation(algorithm: FiniteAlgorithm[Z, Any], longest: int) -> Violation[Z] | None:
    outcomes, masks = algorithm.outcomes, algorithm.masks
    for sample in algorithm.samples_up_to(longest):
        mask = masks[outcomes[sample]]
        for i in sample:
            if not mask >> i & 1:
                return Violation("violates", (algorithm.sample(sample),), algorithm.constraints[i])
    return None


def order_violation(
    algorithm: FiniteAlgorithm[Z, Any], longest: int, *, or_repeats: bool = False
) -> Violation[Z] | None:
    """Part (i) of Definition 13. With `or_repeats`, dropping them must change nothing either."""
    outcomes = algorithm.outcomes
    for sample in algorithm.samples_up_to(longest):
        ordered = tuple(sorted(set(sample) if or_repeats else sample))
        if outcomes[sample] != outcomes[ordered]:
            return Violation("order", (algorithm.sample(ordered), algorithm.sample(sample)))
    return None


def extension_violation(
    algorithm: FiniteAlgorithm[Z, Any], longest: int, *, from_empty: bool = False
) -> Violation[Z] | None:
    """Part (ii) of Definition 13. The added constraint may repeat a sampled one."""
    outcomes, masks = algorithm.outcomes, algorithm.masks
    for sample in algorithm.samples_up_to(longest - 1):
        if not sample and not from_empty:
            continue
        outcome = outcomes[sample]
        for i, added in enumerate(algorithm.constraints):
            stays = outcomes[(*sample, i)] == outcome
            if stays != masks[outcome] >> i & 1:
                before = algorithm.sample(sample)
                fault: Fault = "unchanged" if stays else "changed"
                return Violation(fault, (before, (*before, added)), added)
    return None


def stability_violation(
    algorithm: FiniteAlgorithm[Z, Any], longest: int, *, from_empty: bool = False
) -> Violation[Z] | None:
    extension = extension_violation(algorithm, longest, from_empty=from_empty)
    reach = longest if extension is None else len(extension.samples[-1])
    return order_violation(algorithm, reach) or extension


def monotonicity_violation(algorithm: FiniteAlgorithm[Z, Any], longest: int) -> Violation[Z] | None:
    outcomes, masks = algorithm.outcomes, algorithm.masks
    for sample in algorithm.samples_up_to(longest - 1):
        mask = masks[outcomes[sample]]
        for i, added in enumerate(algorithm.constraints):
            if lost := mask & ~masks[outcomes[(*sample, i)]]:
                before = algorithm.sample(sample)
                return Violation("shrinks", (before, (*before, added)), algorithm.members(lost)[0])
    return None
