"""Spot checks of what the tighter bounds assume. They can refute it, never prove it.

`classics.observed-violations` assumes that the order of the rows does not matter, and that a row
which the decision satisfies does not change it, on every sample. `classics.observed-support` asks
that only of samples that are not empty, but also that a decision satisfies its own sample.
"""

from __future__ import annotations

import contextlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.closeness import ROUNDING, held_state
from pacproof.checks.tools.algorithms.definitions.equality import equal
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.comparison import Comparison
from pacproof.checks.tools.certify.program import Failed, Program, Solved
from pacproof.checks.tools.certify.violations import Ruler

_OTHER_SUBSAMPLES = 4
_ADDED = 20
_LEFT_OUT = 8
_COMPARED = 500
# A row this near the boundary, in spreads of the data, may be satisfied through the slack alone.
_NOISY_SLACK, _EXACT_SLACK = 1e-2, 1e-5


@dataclass(frozen=True)
class Stability:
    # The rows that give the decision, with all that it violates.
    count: int
    # Whether every decision that was seen satisfies its own sample.
    is_consistent: bool
    comparisons: int
    # What showed that the program is not stable.
    fault: str | None


def spot_check(
    program: Program, comparison: Comparison, support: Solved, whole: Solved, violated: list[int]
) -> Stability:
    checks = _Checks(program, comparison, support, whole, violated)
    made, fault = 0, None
    for fault in checks.all():
        made += 1
        if fault:
            break
    return Stability(len({*support.places, *violated}), checks.is_consistent, made, fault)


class _Checks:
    def __init__(
        self,
        program: Program,
        comparison: Comparison,
        support: Solved,
        whole: Solved,
        violated: list[int],
    ) -> None:
        self._program, self._comparison, self._support = program, comparison, support
        self._whole, self._violated, self._chance = whole, violated, random.Random(0)
        self._rows = program.order[:_COMPARED]
        self.is_consistent = not violated

    def all(self) -> Iterator[str | None]:
        program, support, whole = self._program, self._support, self._whole
        held = held_state(support.decision)
        yield self._differing(support, whole, f"{program.name(whole.places)} gave")
        places = sorted({*support.places, *self._violated})
        if len(places) > len(support.places):
            yield self._changed(support, places, "with the rows added that this violates they gave")
        yield from self._around(support if len(places) == len(support.places) else None, places)
        satisfied = sorted(set(places) - set(self._violated))
        for gone in self._chance.sample(satisfied, min(_LEFT_OUT, len(satisfied))):
            yield from self._without(gone, places)
        sizes = [step * (len(places) + 2) for step in range(1, _OTHER_SUBSAMPLES + 1)]
        for size in sorted({min(size, program.size) for size in (len(places) // 2 or 1, *sizes)}):
            # A failure on few rows is no decision, and so contradicts none.
            with contextlib.suppress(Failed):
                solved = program.solve(sorted(self._chance.sample(range(program.size), size)))
                self._refuse_changed(held, solved)
                self.is_consistent &= not program.violated(solved, solved.places, 1)
                yield from self._around(solved, solved.places)
        if not (self.is_consistent and places):
            yield from self._around(None, [])

    def _refuse_changed(self, held: list[object], later: Solved) -> None:
        """Decisions that share a solver's state are equal whatever it holds."""
        program, support = self._program, self._support
        now = set(program.violated(support, [*support.places, *self._rows]))
        if now.difference(self._violated) or not equal(held, held_state(support.decision)):
            raise InputError(
                f"the decision on {program.name(support.places)} changed once decide had run on "
                f"{program.name(later.places)}; a decision must not hold an object that decide "
                "changes, so return its values, in a tuple or a dict"
            )

    def _around(self, solved: Solved | None, places: Sequence[int]) -> Iterator[str | None]:
        """The order of the rows must not matter, and nor must rows that the decision satisfies."""
        program, places = self._program, list(places)
        others = self._chance.sample(range(program.size), min(_ADDED, program.size))
        try:
            solved = solved or program.solve(places)
            violated = program.violated(solved, others)
        except Failed:
            return
        if len(places) > 1:
            yield self._changed(solved, places[::-1], "in reverse order they gave")
        satisfied = [place for place in others if place not in violated]
        if added := [place for place in satisfied if not self._owes_to_slack(solved, place)]:
            change = "with rows added that this satisfies they gave"
            yield self._changed(solved, places + added, change)

    def _without(self, gone: int, places: list[int]) -> Iterator[str | None]:
        """A row that is needed must be violated when it is left out. Random rows rarely test it."""
        rest = [place for place in places if place != gone]
        with contextlib.suppress(Failed):
            if not rest or self._program.violated(solved := self._program.solve(rest), [gone]):
                return
            if not self._owes_to_slack(solved, gone):
                change = f"with row {gone + 1} added, which this satisfies, they gave"
                yield self._changed(solved, places, change)

    def _owes_to_slack(self, solved: Solved, place: int) -> bool:
        """Such a row is satisfied, and may still move the decision."""
        ruler = Ruler(self._program, solved, ())
        return ruler.is_on_boundary(place, _EXACT_SLACK) or (
            ruler.is_on_boundary(place, _NOISY_SLACK) and self._comparison.noise > ROUNDING
        )

    def _changed(self, solved: Solved, places: list[int], change: str) -> str | None:
        try:
            return self._differing(solved, self._program.solve(places), change)
        except Failed as failure:
            return f"{self._giving(solved)}, but {change} none: {failure}"

    def _giving(self, solved: Solved) -> str:
        return f"{self._program.name(solved.places)} gave {label(solved.decision)}"

    def _differing(self, first: Solved, second: Solved, change: str) -> str | None:
        program, comparison = self._program, self._comparison
        both = f"{self._giving(first)}, but {change} {label(second.decision)}"
        if not comparison.same(first, second, on_any_sample=second is not self._whole):
            where = comparison.contrast(first, second)
            return (
                f"{both}{where and '; '}{where}. If that is no real difference, raise --tolerance "
                "or define same_decision(first, second)"
            )
        # A coarse tolerance, or a lax same_decision, must not pass for stability.
        ours, theirs = (set(program.violated(each, self._rows)) for each in (first, second))
        for solved, violated, others in ((first, ours, theirs), (second, theirs, ours)):
            if disputed := sorted(violated - others):
                ruler = Ruler(program, solved, violated)
                for place in disputed[:_ADDED]:
                    size = ruler.size(place)
                    if not size or size.share > comparison.worst_noise:
                        return f"{both}, and only one satisfies row {place + 1}"
        return None
