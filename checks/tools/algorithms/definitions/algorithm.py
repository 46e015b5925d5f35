"""A scenario algorithm (Definition 1) on finitely many constraints."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, product
from typing import Any, Generic, TypeVar

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.equality import Numbering

Z = TypeVar("Z")
X = TypeVar("X")

# A sample, as places in `constraints`.
Indices = tuple[int, ...]


class _Outcomes(dict[Indices, int]):
    def __init__(self, run: Callable[[Indices], int]) -> None:
        self._run = run

    def __missing__(self, indices: Indices) -> int:
        outcome = self[indices] = self._run(indices)
        return outcome


class FiniteAlgorithm(Generic[Z, X]):
    """Calls `decide` once for each sample, and `satisfies` once for each decision and constraint.

    `outcomes[indices]` numbers the sample's decision, with one number for equal decisions.
    `decisions[outcome]` is that decision, and bit i of `masks[outcome]` is set when it satisfies
    `constraints[i]`.
    """

    def __init__(
        self,
        constraints: Iterable[Z],
        decide: Callable[[tuple[Z, ...]], X],
        satisfies: Callable[[X, Z], object],
    ) -> None:
        self.constraints = tuple(constraints)
        self.decide = decide
        self.satisfies = satisfies
        self._places = Numbering()
        for constraint in self.constraints:
            if self._places.find(constraint) is not None:
                raise InputError(
                    f"`constraints` holds {constraint!r} twice; list it once, "
                    "and give it a larger weight if it is more likely"
                )
            self._places.add(constraint)
        self._numbering = Numbering()
        self.decisions: list[X] = self._numbering.values
        self.masks: list[int] = []
        self.outcomes: dict[Indices, int] = _Outcomes(self.run)

    def run(self, indices: Indices) -> int:
        """Calls `decide` afresh, without remembering the sample."""
        return self.number(self.decide(self.sample(indices)))

    def number(self, decision: X) -> int:
        outcome = self._numbering.find(decision)
        if outcome is None:
            self.masks.append(self.mask_of(decision))
            outcome = self._numbering.add(decision)
        return outcome

    def mask_of(self, decision: X) -> int:
        return sum(1 << i for i, z in enumerate(self.constraints) if self.satisfies(decision, z))

    def samples(self, length: int, among: Sequence[int] | None = None) -> Iterator[Indices]:
        return product(range(len(self.constraints)) if among is None else among, repeat=length)

    def samples_up_to(self, longest: int, among: Sequence[int] | None = None) -> Iterator[Indices]:
        """Shortest first, which makes the first witness found a smallest one."""
        return chain.from_iterable(self.samples(length, among) for length in range(longest + 1))

    def sample(self, indices: Iterable[int]) -> tuple[Z, ...]:
        constraints = self.constraints
        return tuple([constraints[i] for i in indices])

    def indices(self, sample: Iterable[Z]) -> Indices:
        return tuple(map(self._place, sample))

    def _place(self, constraint: Any) -> int:
        place = self._places.find(constraint)
        if place is None:
            raise InputError(f"{constraint!r} is not one of the algorithm's constraints")
        return place

    def members(self, mask: int) -> tuple[Z, ...]:
        return tuple(z for i, z in enumerate(self.constraints) if mask >> i & 1)

    def decision(self, sample: Iterable[Z]) -> X:
        return self.decisions[self.outcomes[self.indices(sample)]]

    def satisfied(self, sample: Iterable[Z]) -> tuple[Z, ...]:
        """The constraints that the sample's decision satisfies: its classifier."""
        return self.members(self.masks[self.outcomes[self.indices(sample)]])


class SetAlgorithm(FiniteAlgorithm[Z, X]):
    """For a `decide` that sees only which constraints were sampled: one sample for each set."""

    def samples(self, length: int, among: Sequence[int] | None = None) -> Iterator[Indices]:
        return combinations(range(len(self.constraints)) if among is None else among, length)
