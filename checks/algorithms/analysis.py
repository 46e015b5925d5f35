"""Tests an algorithm against every definition, and gives the findings as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pacproof.checks.algorithms.algorithm import FiniteAlgorithm, Indices
from pacproof.checks.algorithms.compression import strong_compression_violation
from pacproof.checks.algorithms.dimensions import dvc_witness, outputs, vc_witness
from pacproof.checks.algorithms.labels import label
from pacproof.checks.algorithms.properties import (
    Fault,
    Violation,
    consistency_violation,
    extension_violation,
    monotonicity_violation,
    stability_violation,
)


@dataclass(frozen=True)
class Decided:
    """A sample and its decision."""

    indices: Indices
    sample: tuple[str, ...]
    decision: str


@dataclass(frozen=True)
class Breach:
    """A `Violation`, as text."""

    fault: Fault
    runs: tuple[Decided, ...]
    constraint: str | None


@dataclass(frozen=True)
class Analysis:
    constraints: tuple[str, ...]
    longest: int
    # For each of `PROPERTIES` that fails, a shortest witness.
    breaches: dict[str, Breach]
    vc_set: tuple[str, ...]
    dvc_set: tuple[str, ...]
    # For each size below the least strong compression, a shortest sample that has none.
    incompressible: tuple[Decided, ...]
    outputs: int

    def holds(self, name: str) -> bool:
        return name not in self.breaches

    def dimension(self, name: str) -> int:
        witnesses = self.vc_set, self.dvc_set, self.incompressible
        return len(witnesses[DIMENSIONS.index(name)])

    @property
    def at_scope(self) -> list[str]:
        """The dimensions that the scope may have stopped."""
        return [n for n in ("dvc", "strong_compression") if self.dimension(n) == self.longest]

    def witness_samples(self) -> Iterator[Indices]:
        for runs in (*(breach.runs for breach in self.breaches.values()), self.incompressible):
            yield from (run.indices for run in runs)


PROPERTIES = ("consistent", "stable", "stable_from_empty", "monotone")
DIMENSIONS = ("vc", "dvc", "strong_compression")


def analyze(algorithm: FiniteAlgorithm[Any, Any], longest: int) -> Analysis:
    def labels(values: Iterable[object]) -> tuple[str, ...]:
        return tuple(map(label, values))

    def run(sample: tuple[Any, ...]) -> Decided:
        return Decided(algorithm.indices(sample), labels(sample), label(algorithm.decision(sample)))

    def breach(violation: Violation[Any]) -> Breach:
        constraint = None if violation.fault == "order" else label(violation.constraint)
        return Breach(violation.fault, tuple(map(run, violation.samples)), constraint)

    # First, so that samples are decided shortest first, and an error names a smallest one.
    distinct = len(outputs(algorithm, longest))
    unstable = stability_violation(algorithm, longest)
    violations = (
        consistency_violation(algorithm, longest),
        unstable,
        extension_violation(algorithm, min(1, longest), from_empty=True) or unstable,
        monotonicity_violation(algorithm, longest),
    )
    incompressible: list[Decided] = []
    while sample := strong_compression_violation(algorithm, len(incompressible), longest):
        incompressible.append(run(sample))
    return Analysis(
        constraints=labels(algorithm.constraints),
        longest=longest,
        breaches={name: breach(v) for name, v in zip(PROPERTIES, violations, strict=True) if v},
        vc_set=labels(vc_witness(algorithm, longest)),
        dvc_set=labels(dvc_witness(algorithm, longest)),
        incompressible=tuple(incompressible),
        outputs=distinct,
    )
