"""How large a violation is. `satisfies` only says yes or no, so the row is moved until it holds."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pacproof.checks.tools.certify.program import Program, Solved
from pacproof.checks.tools.certify.rows import Column

# A column with no more values than this holds labels, which stay as they are.
_LABELS = 10
_TARGETS = 500
_PRECISION = 1e-4
_HALVINGS = 70
_DIRECTIONS = 4


@dataclass(frozen=True)
class Size:
    """The row would be satisfied if it moved by `amount` in one column, and less in the others."""

    place: int
    # The column's place in a row.
    column: int
    amount: float
    # The amount, in spreads of that column.
    share: float


def movable(columns: Sequence[Column]) -> list[int]:
    numeric = [i for i, c in enumerate(columns) if c.kind == "number" and c.spread]
    return [i for i in numeric if columns[i].distinct > _LABELS] or numeric


class Ruler:
    def __init__(self, program: Program, solved: Solved, violated: Collection[int]) -> None:
        self._program, self._solved = program, solved
        columns = program.scenarios.columns
        self._moved = movable(columns)
        self._spreads = np.array([columns[i].spread for i in self._moved])
        self._violated = violated

    @cached_property
    def _targets(self) -> np.ndarray:
        places = self._program.order[:_TARGETS]
        return np.array([self._cells(place) for place in places if place not in self._violated])

    def _cells(self, place: int) -> list[float]:
        return [self._program.scenarios.rows[place][i] for i in self._moved]

    def is_on_boundary(self, place: int, share: float) -> bool:
        """Whether a step of this share of the spread can make a satisfied row violated."""
        signs = np.random.default_rng(0).choice([-1, 1], (_DIRECTIONS, len(self._moved)))
        steps = np.vstack([signs, -signs]) * share * self._spreads
        return any(self._accepts(place, step) is False for step in steps)

    def _accepts(self, place: int, step: np.ndarray) -> bool | None:
        cells = dict(zip(self._moved, (self._cells(place) + step).tolist(), strict=True))
        return self._program.accepts(self._solved, place, cells)

    def size(self, place: int) -> Size | None:
        """Along a line to a near row that is satisfied, so a shorter way may exist."""
        if not self._targets.size:
            return None
        steps = self._targets - self._cells(place)
        nearest = np.argsort(np.square(steps / self._spreads).sum(axis=1))

        holds = partial(self._accepts, place)
        # The nearest rows may have another label, so ever farther ones are tried.
        tried = (steps[nearest[i * i]] for i in range(int((len(nearest) - 1) ** 0.5) + 1))
        step = next((each for each in tried if holds(each)), None)
        if step is None:
            return None
        low, high = 0.0, 1.0
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (low, middle) if holds(middle * step) else (middle, high)
            if high - low < _PRECISION * high:
                break
        shares = np.abs(high * step) / self._spreads
        most = int(shares.argmax())
        return Size(place, self._moved[most], float(abs(high * step[most])), float(shares[most]))
