"""The numbers that vary from lane to lane, and how a generation of them follows from the last.

The lanes form islands. Each keeps its best lane and tries changes of many sizes around it, so one
run descends from many starts.
"""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Lanes = NDArray[Any]

ISLANDS = 16
# A position this far out is at the end of its range.
FAR = 60.0
_HELD_FOR = 5
_MERGED = 4
_SIMPLE = np.log([1, 1, 1, 2, 1 / 2, 3, 1 / 3, 4, 1 / 4, 9, 1 / 9])


class Genes:
    """A position is the logarithm of a distance, or of the odds within a range. A signed gene is
    the inverse hyperbolic sine of a number. So a step of one size is linear near 1, and
    logarithmic far from it.
    """

    def __init__(self, seed: int, lanes: int, *, holds: bool) -> None:
        self.lanes = lanes
        self._random = np.random.default_rng(seed)
        self.values: dict[tuple[bool, Hashable], Lanes] = {}
        # At first an island holds some genes fixed, or all would slide to the same trivial tie.
        self._held: dict[tuple[bool, Hashable], Lanes] = {}
        self._holding = self._random.choice([0, 0.3, 0.4] if holds else [0, 0, 0.1])
        self._generation = 0
        # Within this, numbers are of an everyday size.
        self.widest = np.inf
        self._fences: dict[tuple[bool, Hashable], tuple[float, float]] = {}
        # How much of each lane is at an end or at a simple value: often all, or next to nothing.
        self._plainness = self._random.choice([0, 0.15, 0.3, 0.6, 1], lanes)

    def gene(self, name: Hashable, *, is_signed: bool) -> Lanes:
        if (is_signed, name) not in self.values:
            drawn, size = self._drawn(is_signed), self.lanes // ISLANDS
            is_held = np.repeat(self._random.random(ISLANDS) < self._holding, size)
            self._held[is_signed, name] = is_held
            self.values[is_signed, name] = np.where(is_held, np.repeat(drawn[::size], size), drawn)
        if fence := self._fences.get((is_signed, name)):
            self.values[is_signed, name] = np.clip(self.values[is_signed, name], *fence)
        gene = self.values[is_signed, name]
        is_at_an_end = (np.abs(gene) == FAR) & (not is_signed)
        return np.where(is_at_an_end, gene, np.clip(gene, -self.widest, self.widest))

    def avoid(self, point: Mapping[tuple[bool, Hashable], float]) -> None:
        """Keep some of the genes on the other side from where they are at this point."""
        for name, position in point.items():
            if self._random.random() < 0.5:
                edge = self._random.uniform(-1, 3.5)
                self._fences[name] = (-np.inf, -edge) if position > 0 else (edge, np.inf)

    def _drawn(self, is_signed: bool) -> Lanes:
        random, lanes = self._random, self.lanes
        spread = random.normal(size=lanes) * random.choice([1, 1, 1, 1.5, 3, 3, 6, 40, 150], lanes)
        if is_signed:
            spread *= np.where(random.random(lanes) < 0.15, 10 ** random.uniform(-5, 0, lanes), 1)
            plain = np.arcsinh(random.choice([0, 0, 1, 1, -1, -1, 2, 0.5], lanes))
        else:
            ends = random.choice([-FAR, FAR], lanes)
            plain = np.where(random.random(lanes) < 0.65, ends, random.choice(_SIMPLE, lanes))
        return np.asarray(np.where(random.random(lanes) < self._plainness, plain, spread))

    def keep(self, lane: int, lanes: int) -> None:
        """Make this lane the only one, in so many copies."""
        self._held, self._fences = {}, {}
        self.lanes, self._plainness = lanes, np.resize(self._plainness, lanes)
        self.values = {name: np.full(lanes, gene[lane]) for name, gene in self.values.items()}

    def advance(self, scores: Lanes) -> None:
        random, lanes = self._random, self.lanes
        size = lanes // ISLANDS
        starts = np.arange(0, lanes, size)
        ranked = np.argsort(scores.reshape(ISLANDS, size), axis=1, kind="stable")[:, :_MERGED]
        ranked, islands = ranked + starts[:, None], np.arange(ISLANDS)
        self._generation += 1
        if self._generation > _HELD_FOR:
            self._held = {}
        if self._generation > _HELD_FOR or not self._holding:
            # The worst islands start again from the best.
            order = np.argsort(scores[ranked[:, 0]], kind="stable")
            islands[order[-3:]] = order[:3]
        ranked, starts = ranked[islands], starts[islands]
        rate = random.choice([1, 1, 2, 0.3 * len(self.values), lanes], lanes) / max(
            len(self.values), 1
        )
        rate[::size] = rate[1::size] = 0
        step = 10 ** np.where(
            random.random(lanes) < 0.5, random.uniform(-1, 0.7, lanes), random.uniform(-4, 0, lanes)
        )
        kind = random.random(lanes)
        others, is_merged = random.choice(ranked[:, 0], lanes), np.arange(lanes) % 4 == 1
        before = {}
        for name, gene in self.values.items():
            # One child takes the changes of all the best lanes together.
            first_change = np.argmax(gene[ranked] != gene[starts, None], axis=1)
            merged = gene[ranked[np.arange(ISLANDS), first_change]]
            before[name] = np.where(is_merged, merged.repeat(size), gene[ranked[:, 0]].repeat(size))
        fresh = {is_signed: self._drawn(is_signed) for is_signed in sorted({n[0] for n in before})}
        for name, old in before.items():
            is_signed, noise = name[0], step * random.standard_normal(lanes)
            like = [gene for other, gene in before.items() if other[0] == is_signed]
            moves = [
                (0.3, np.roll(fresh[is_signed], random.integers(lanes))),
                (0.38, old + step * (self.values[name][others] - old)),
                # Bounds tend to be tight where two variables are close.
                (0.44, like[random.integers(len(like))] + noise),
                (0.55, old * np.exp(noise)),
            ]
            new = np.select(
                [kind < share for share, _ in moves], [m for _, m in moves], old + noise
            )
            is_changed = (random.random(lanes) < rate) & ~self._held.get(name, np.False_)
            self.values[name] = np.where(is_changed, new, old)
