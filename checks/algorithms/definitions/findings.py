"""Tests an algorithm against every definition, and gives the findings as plain data and words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pacproof.checks.algorithms.definitions import properties
from pacproof.checks.algorithms.definitions.algorithm import FiniteAlgorithm, Indices
from pacproof.checks.algorithms.definitions.compression import strong_compression_violation
from pacproof.checks.algorithms.definitions.dimensions import dvc_witness, outcomes, vc_witness
from pacproof.checks.algorithms.definitions.labels import label, sample_text, set_text
from pacproof.checks.algorithms.definitions.properties import Violation

PROPERTIES = ("consistent", "stable", "stable_from_empty", "monotone")
DIMENSIONS = ("vc", "dvc", "strong_compression")
TITLES = {name: name.replace("_", " ") for name in (*PROPERTIES, *DIMENSIONS, "outputs")}
TITLES |= {"vc": "VC dimension", "dvc": "dVC dimension"}


@dataclass(frozen=True)
class Findings:
    """A constraint is its place in `constraints`, which holds the labels."""

    constraints: tuple[str, ...]
    longest: int
    # For each of `TITLES`.
    values: dict[str, int]
    # For each property that fails, a shortest witness.
    violations: dict[str, Violation[int]]
    shattered: dict[str, Indices]
    # For each size below the least strong compression, a shortest sample that has none.
    incompressible: list[Indices]
    # The label of the decision on each sample of a witness.
    decisions: dict[Indices, str]

    @property
    def at_scope(self) -> list[str]:
        """The dimensions that the scope may have stopped."""
        return [name for name in ("dvc", "strong_compression") if self.values[name] == self.longest]

    def labels(self, sample: Indices) -> list[str]:
        return [self.constraints[i] for i in sample]

    def explain(self, name: str) -> str:
        """The witness for one of the values, in words."""
        if name in PROPERTIES:
            return self._violated(self.violations[name]) if name in self.violations else ""
        if name == "outputs":
            return "distinct decisions"
        if name in self.shattered:
            members = self.labels(self.shattered[name])
            what = set_text(members) if members else "only the empty set"
            text = f"the {'range' if name == 'vc' else 'algorithm'} shatters {what}"
        elif self.incompressible:
            run, size = self._run(self.incompressible[-1]), len(self.incompressible) - 1
            text = f"{run}, and no subsample of length {size} does"
        else:
            text = "the decision never changes"
        return text + ("; the scope may be what stopped it" if name in self.at_scope else "")

    def _run(self, sample: Indices) -> str:
        return f"{sample_text(self.labels(sample))} gives {self.decisions[sample]}"

    def _violated(self, violation: Violation[int]) -> str:
        first, last = self._run(violation.samples[0]), self._run(violation.samples[-1])
        if violation.constraint is None:
            return f"{first}, but {last}"
        z = self.constraints[violation.constraint]
        return {
            "violates": f"{first}, which violates the sampled {z}",
            "changed": f"{first}, which satisfies {z}, yet {last}",
            "unchanged": f"{first}, which violates {z}, yet {last} too",
            "shrinks": f"{first}, which satisfies {z}, but {last}, which does not",
        }[violation.fault]


def find_all(algorithm: FiniteAlgorithm[Any, Any], longest: int) -> Findings:
    indices = algorithm.indices

    def placed(violation: Violation[Any]) -> Violation[int]:
        place = None if violation.fault == "order" else indices([violation.constraint])[0]
        return Violation(violation.fault, tuple(map(indices, violation.samples)), place)

    # First, so that samples are decided shortest first, and an error names a smallest one.
    outputs = len(outcomes(algorithm, longest))
    unstable = properties.stability_violation(algorithm, longest)
    found = (
        properties.consistency_violation(algorithm, longest),
        unstable,
        properties.extension_violation(algorithm, min(1, longest), from_empty=True) or unstable,
        properties.monotonicity_violation(algorithm, longest),
    )
    violations = {name: placed(v) for name, v in zip(PROPERTIES, found, strict=True) if v}
    incompressible: list[Indices] = []
    while sample := strong_compression_violation(algorithm, len(incompressible), longest):
        incompressible.append(indices(sample))
    vc, dvc = (indices(witness(algorithm, longest)) for witness in (vc_witness, dvc_witness))
    holding = (violation is None for violation in found)
    values = (*holding, len(vc), len(dvc), len(incompressible), outputs)
    runs = [*(s for violation in violations.values() for s in violation.samples), *incompressible]
    return Findings(
        constraints=tuple(map(label, algorithm.constraints)),
        longest=longest,
        values=dict(zip(TITLES, values, strict=True)),
        violations=violations,
        shattered={"vc": vc, "dvc": dvc},
        incompressible=incompressible,
        decisions={s: label(algorithm.decisions[algorithm.outcomes[s]]) for s in runs},
    )
