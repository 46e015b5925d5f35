"""Tests an algorithm against every definition, and gives the findings as plain data and words."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pacproof.checks.tools.algorithms.definitions import properties
from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Indices
from pacproof.checks.tools.algorithms.definitions.closeness import ROUNDING, close, contrast
from pacproof.checks.tools.algorithms.definitions.compression import strong_compression_violation
from pacproof.checks.tools.algorithms.definitions.dimensions import (
    dvc_witness,
    outcomes,
    vc_witness,
)
from pacproof.checks.tools.algorithms.definitions.labels import label, sample_text, set_text
from pacproof.checks.tools.algorithms.definitions.properties import Violation

PROPERTIES = ("consistent", "stable", "stable_from_empty", "monotone")
DIMENSIONS = ("vc", "dvc", "strong_compression")
TITLES = {name: name.replace("_", " ") for name in (*PROPERTIES, *DIMENSIONS, "outputs")}
TITLES |= {"vc": "VC dimension", "dvc": "dVC dimension"}
_LONGEST_NAME = 16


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
    # For each witness that has two decisions which should be equal, where they differ.
    contrasts: dict[str, str]
    # Whether some such pair differs only by rounding.
    has_rounding: bool

    @property
    def at_scope(self) -> list[str]:
        """The dimensions that the scope may have stopped."""
        return [name for name in ("dvc", "strong_compression") if self.values[name] == self.longest]

    def labels(self, sample: Indices) -> list[str]:
        return [self.constraints[i] for i in sample]

    @cached_property
    def legend(self) -> dict[str, str]:
        """The constraints of the witnesses by their numbers, unless all have short names."""
        if all(len(text) <= _LONGEST_NAME and "," not in text for text in self.constraints):
            return {}
        named = {i for sample in (*self.decisions, *self.shattered.values()) for i in sample}
        named |= {v.constraint for v in self.violations.values() if v.constraint is not None}
        return {f"#{i + 1}": self.constraints[i] for i in sorted(named)}

    def _names(self, sample: Indices) -> list[str]:
        return [f"#{i + 1}" for i in sample] if self.legend else self.labels(sample)

    def explain(self, name: str) -> str:
        """The witness for one of the values, in words."""
        if name in self.violations:
            parts = self._violated(self.violations[name]), self.contrasts.get(name)
            return "; ".join(filter(None, parts))
        if name in PROPERTIES:
            return ""
        if name == "outputs":
            return "distinct decisions"
        if name in self.shattered:
            members = self._names(self.shattered[name])
            what = set_text(members) if members else "only the empty set"
            text = f"the {'range' if name == 'vc' else 'algorithm'} shatters {what}"
        elif self.incompressible:
            run, size = self._run(self.incompressible[-1]), len(self.incompressible) - 1
            text = f"{run}, and no subsample of length {size} does"
        else:
            text = "the decision never changes"
        return text + ("; the scope may be what stopped it" if name in self.at_scope else "")

    def _run(self, sample: Indices) -> str:
        return f"{sample_text(self._names(sample))} gives {self.decisions[sample]}"

    def _violated(self, violation: Violation[int]) -> str:
        first, last = self._run(violation.samples[0]), self._run(violation.samples[-1])
        if violation.constraint is None:
            return f"{first}, but {last}"
        (z,) = self._names((violation.constraint,))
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
    pairs = {
        name: [algorithm.decisions[algorithm.outcomes[sample]] for sample in violation.samples]
        for name, violation in violations.items()
        if violation.fault in ("order", "changed")
    }
    return Findings(
        constraints=tuple(map(label, algorithm.constraints)),
        longest=longest,
        values=dict(zip(TITLES, values, strict=True)),
        violations=violations,
        shattered={"vc": vc, "dvc": dvc},
        incompressible=incompressible,
        decisions={s: label(algorithm.decisions[algorithm.outcomes[s]]) for s in runs},
        contrasts={name: contrast(*pair) for name, pair in pairs.items()},
        has_rounding=any(close(first, last, ROUNDING) for first, last in pairs.values()),
    )
