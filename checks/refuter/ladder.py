"""Doubles the sizes of a problem, each alone and all together, whatever the margin does."""

from collections.abc import Sequence
from random import Random

from pacproof.checks.core.logic.sorts import INT, NAT, Sort
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.checks.refuter.chance import HORIZON
from pacproof.checks.refuter.drafts import CARRIERS, IS_SHAPED, SIZES, Given, Scale
from pacproof.checks.refuter.limits import Path
from pacproof.checks.refuter.problems import Problem

_RUNGS = 3, 8, 15, 30, 70, 150, 330, 500, 1000, 2000, 4000
_RUNGS_OF_DRAWS = 3, 8, 30, 100, 500, 1000
_STEPS_BEFORE = 60_000
_SHARE, _SHARE_WITH_A_FAMILY, _SHARE_WITH_DRAWS = 0.25, 0.45, 0.6
_STEPS_OF_AN_ENTRY = 250
_MOST_STEPS = 400_000
_SMALL = 0, 0, 1, 1, 2


class Ladder:
    def __init__(self, problem: Problem, sorts: Sequence[Sort], given: Given, random: Random):
        self._random = random
        integers = (each.data for each in problem.variables if each.sort in (INT, NAT))
        self._sizes: dict[Path, Sequence[int]] = {
            **{(name,): SIZES for name in integers if name not in given.choices},
            **{(sort.key,): CARRIERS for sort in sorts if sort not in given.carriers},
        }
        if problem.has_chance:
            self._sizes.pop((OUTCOMES.key,), None)
            self._sizes |= {HORIZON: SIZES} if problem.has_a_sequence else {}
        laws = (each for each in problem.variables if each.sort.name == "Dist")
        self._laws = [each.data for each in laws if each.sort.args[0].is_variable]
        self._share = _SHARE_WITH_A_FAMILY if problem.ranges else _SHARE
        self._spent = dict.fromkeys(_RUNGS, 0)
        if (problem.has_chance and problem.ranges) or self._laws:
            self._share, self._spent = _SHARE_WITH_DRAWS, dict.fromkeys(_RUNGS_OF_DRAWS, 0)
        self._rung = _RUNGS[0]

    def is_due(self, steps: int) -> bool:
        return bool(self._sizes) and sum(self._spent.values()) < self._share * (
            steps - _STEPS_BEFORE
        )

    def next_rung(self) -> tuple[dict[Path, int], Scale]:
        """Each rung gets a like share of the steps, and a high one waits until that is enough."""
        random, paths = self._random, list(self._sizes)
        size = self._rung = min(self._spent, key=lambda rung: self._spent[rung] + 50 * rung)
        count = random.choice((1, 1, 1, min(2, len(paths)), len(paths)))
        growing = random.sample(paths, count)
        made = {path: random.choice(_SMALL) for path in paths}
        for path in growing:
            made[path] = sum(each <= size for each in self._sizes[path]) - 1
        if self._laws and all(self._sizes[path] is SIZES for path in growing):
            # A long sample is cheap only from a coin, and that may be unfair.
            made |= {path: 1 for path in paths if self._sizes[path] is CARRIERS}
            made |= {(name, "is uniform"): 1 for name in self._laws}
            made["is spread",] = 1
        entries = size * (min(size, 30) if count > 1 else 4)
        return {**made, IS_SHAPED: 1}, Scale(
            0, min(8_000 + _STEPS_OF_AN_ENTRY * entries, _MOST_STEPS)
        )

    def note(self, steps: int) -> None:
        self._spent[self._rung] += steps + 1
