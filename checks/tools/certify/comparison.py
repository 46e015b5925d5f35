"""Compares decisions on the scale of the data, allowing for the noise of a solver."""

from __future__ import annotations

import contextlib
from functools import cached_property

import numpy as np

from pacproof.checks.tools.algorithms.definitions.closeness import (
    ROUNDING,
    Difference,
    contrast,
    gap,
)
from pacproof.checks.tools.certify.program import Failed, Program, Solved

# An iterative solver is allowed a multiple of the noise that it shows, within these ends.
_LEAST_NOISE, _MOST_NOISE = 1e-3, 3e-2
_NOISE_FACTOR = 10


class Comparison:
    """With no `tolerance`, it is measured by solving on the rows of `probe` in other orders."""

    def __init__(self, program: Program, probe: Solved, tolerance: float | None) -> None:
        self._program, self._probe, self._given = program, probe, tolerance
        columns = [c for c in program.scenarios.columns if c.kind == "number" and c.spread]
        self._spreads = np.array([column.spread for column in columns])
        self._middles = np.array([np.median(column.values) for column in columns])
        self._ends = np.array([column.tally[0][[0, -1]] for column in columns]).reshape(-1, 2)
        # A decision may be in the data's units, like a level, or in their inverse, like a weight.
        widest = max((column.spread for column in columns), default=1.0)
        self._unit = min(widest, 1 / widest)

    def _scale(self, found: Difference) -> float:
        value = float(found.left)
        size = max(abs(value), abs(float(found.right)), found.size)
        if found.is_in_model:
            return size
        # Where it could be a value of some column, that column's spread is what matters.
        low, high = self._ends.T
        near = (low - self._spreads <= value) & (value <= high + self._spreads)
        widths = np.maximum(self._spreads, np.abs(value - self._middles))[near]
        return float(widths.min(initial=max(size, self._unit)))

    def gap(self, first: Solved, second: Solved) -> float:
        with self._program.comparing():
            return gap(first.decision, second.decision, self._scale)

    def contrast(self, first: Solved, second: Solved) -> str:
        with self._program.comparing():
            return contrast(first.decision, second.decision, self._scale)

    @cached_property
    def noise(self) -> float:
        """The gap that the solver's noise may cause."""
        places, noise = list(self._probe.places), 0.0
        for reordered in (places[::-1], places[1::2] + places[::2]):
            with contextlib.suppress(Failed):
                noise = max(noise, self.gap(self._probe, self._program.solve(reordered)))
        # More than that is no noise: the program minds the order.
        if not 0 < noise <= _MOST_NOISE:
            return ROUNDING
        return min(max(_NOISE_FACTOR * noise, _LEAST_NOISE), _MOST_NOISE)

    @property
    def worst_noise(self) -> float:
        """On other samples, where a solver that is noisy at all may be far noisier."""
        return _MOST_NOISE if self.noise > ROUNDING else ROUNDING

    def same(self, first: Solved, second: Solved, *, on_any_sample: bool = False) -> bool:
        if self._program.has_own_comparison:
            return self._program.own_comparison(first, second)
        apart = self.gap(first, second)
        if self._given is not None:
            return apart <= self._given
        if not ROUNDING < apart <= _MOST_NOISE:
            return apart <= ROUNDING  # Nothing need be measured.
        return apart <= (self.worst_noise if on_any_sample else self.noise)
