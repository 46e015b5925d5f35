"""Finds few rows that give the program's decision on all the rows, or failing that, a good one.

It grows a subsample by rows that its decision violates, and then drops ever smaller blocks. So the
program is mostly solved on a few dozen rows, however many there are.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.algorithms.definitions.models import is_model
from pacproof.checks.tools.certify.comparison import Comparison
from pacproof.checks.tools.certify.probes import refuse_swallowing_slack
from pacproof.checks.tools.certify.program import Failed, Program, Solved

_FIRST_BATCH = 2
# Up to this size, a support is shrunk until no row can go.
FULLY_SHRUNK = 50
# A larger one is given up after so many blocks in a row that cannot go, or so many single rows.
_FAILED_BLOCKS, _FAILED_ROWS = 4, 24
# The rows that `decide` may be given while large supports shrink, which keeps the search linear.
_EFFORT, _EFFORT_PER_ROW = 500_000, 40
_FRUITLESS_SCANS = 3
_SCORED_ROWS = 2_000
_TRIES_PER_SIZE = 3
_LAST_DIGITS = 1e-12


@dataclass(frozen=True)
class Found:
    places: list[int]
    # The rows that their decision violates.
    violated: list[int]


def solve_all(program: Program) -> tuple[Solved, list[int]]:
    """The decision on all the rows, which has to exist, and the rows that it violates."""
    solved = program.solve(range(program.size))
    try:
        return solved, program.violated(solved, solved.places)
    except Failed as failure:
        raise InputError(f"{failure}; that decision is {label(solved.decision)}") from None


def find_support(program: Program, tolerance: float | None, beta: float) -> Found:
    return _Search(program, tolerance, beta).best()


class _Search:
    def __init__(self, program: Program, tolerance: float | None, beta: float) -> None:
        self._program, self._beta = program, beta
        self._whole, self._violated = solve_all(program)
        self._comparison = Comparison(program, self._whole, tolerance)
        excused = set(self._violated)
        # The rows that a decision must satisfy, to pass for the one on all rows.
        self._satisfied = [place for place in program.order if place not in excused]

    def best(self) -> Found:
        """The user's own decision, unless it needs most of the rows and another does better."""
        program, half = self._program, self._program.size / 2
        own, others = [], []
        most = FULLY_SHRUNK if self._violated else program.size
        if grown := self._grown(program.order[:1], self._is_as_safe, most):
            passes = self._is_own if self._violated else self._is_as_safe
            is_passed = not self._violated or self._gives(grown, passes, ())
            safe = self._shrunk(grown, passes) if is_passed else grown
            with contextlib.suppress(Failed):
                solved = program.solve(safe)
                if self._comparison.same(solved, self._whole):
                    own.append(safe)
                else:
                    others.append(safe)
                    if not self._violated:
                        refuse_swallowing_slack(program, solved, self._whole, self._comparison)
        if not own or (self._violated and len(own[0]) > 1):
            start = [*self._violated, *self._hinted()] or program.order[:1]
            everything = list(range(program.size))
            own.append(self._shrunk(self._grown(start, self._is_own) or everything, self._is_own))
        best = min(map(self._found, own), key=self._risk)
        if len(best.places) <= half:
            return best
        if self._violated or not any(len(places) <= half for places in others):
            others += self._best_at_random()
        return min([best, *map(self._found, others)], key=self._risk)

    def _hinted(self) -> list[int]:
        """A support vector machine lists the rows that it rests on."""
        model = self._whole.decision
        listed = getattr(model, "support_", ()) if is_model(model) else ()
        return [int(place) for place in listed if 0 <= place < self._program.size]

    def _is_as_safe(self, solved: Solved) -> bool:
        """Any decision will do that satisfies the rows which the one on all rows does."""
        return True

    def _is_own(self, solved: Solved) -> bool:
        return self._comparison.same(solved, self._whole)

    def _is_own_to_the_last_digits(self, solved: Solved) -> bool:
        is_measured = not self._program.has_own_comparison
        return is_measured and self._comparison.gap(solved, self._whole) <= _LAST_DIGITS

    def _outside(self, kept: Iterable[int], first: Iterable[int] = ()) -> Iterable[int]:
        """The rows to check. Noise may put a kept row on either side, and those do not count."""
        inside = set(kept)
        return (place for place in chain(first, self._satisfied) if place not in inside)

    def _grown(
        self, start: Iterable[int], passes: Callable[[Solved], bool], most: float = math.inf
    ) -> list[int] | None:
        program, kept, fruitless = self._program, set(start), 0
        while len(kept) < program.size:
            if len(kept) > most:
                return None
            batch, added = max(_FIRST_BATCH, len(kept) // 2), set[int]()
            try:
                solved = program.solve(sorted(kept))
                if (is_passed := passes(solved)) or fruitless < _FRUITLESS_SCANS:
                    added = set(program.violated(solved, self._outside(kept), batch))
                if is_passed and not added:
                    break
                fruitless += not added
            except Failed:  # An unbounded program, for one, needs more rows.
                batch *= 2
            # Few violated rows would mean slow growth, so after a while others make up the batch.
            if not added or len(kept) > len(self._violated) * 2 + 4 * program.size.bit_length():
                others = (p for p in program.order if p not in kept and p not in added)
                added |= set(islice(others, batch - len(added)))
            kept |= added
        else:
            return list(range(program.size))
        return sorted(kept)

    def _shrunk(self, places: list[int], passes: Callable[[Solved], bool]) -> list[int]:
        """Single rows are tried until none can go, since one's going may free another."""
        program, excused, chosen = self._program, set(self._violated), set(places)
        limit = program.effort + _EFFORT + _EFFORT_PER_ROW * program.size
        # The rows that are likeliest to go come first.
        kept = sorted((p for p in program.order if p in chosen), key=excused.__contains__)
        block = max(len(kept) // 2, 1)
        while kept:
            before, start, failures = len(kept), 0, 0
            while start < len(kept):
                patience = _FAILED_BLOCKS if block > 1 else _FAILED_ROWS
                is_hopeless = failures >= patience and len(kept) == before
                if len(kept) > FULLY_SHRUNK and (is_hopeless or program.effort > limit):
                    break
                rest, dropped = kept[:start] + kept[start + block :], kept[start : start + block]
                first = [place for place in dropped if place not in excused]
                # What a program does with no rows is often a mere default, so that is tried last.
                if (rest or len(kept) == 1) and self._gives(rest, passes, first):
                    kept = rest
                else:
                    start, failures = start + block, failures + 1
            if block == 1 and len(kept) == before:
                break
            block = max(min(block, len(kept)) // 2, 1)
        return sorted(kept)

    def _gives(
        self, places: list[int], passes: Callable[[Solved], bool], first: Sequence[int]
    ) -> bool:
        program = self._program
        try:
            solved = program.solve(sorted(places))
            if not passes(solved):
                return False
            rows = self._outside(places, first)
            # The decision on all rows has been tried on them, and the last one found will be again.
            if program.size > _SCORED_ROWS and self._is_own_to_the_last_digits(solved):
                rows = islice(rows, len(first) + _SCORED_ROWS)
            return not program.violated(solved, rows, 1)
        except Failed:
            return False

    def _found(self, places: list[int]) -> Found:
        if len(places) == self._program.size:
            return Found(places, self._violated)
        solved = self._program.solve(places)
        return Found(places, self._program.violated(solved, range(self._program.size)))

    def _risk(self, found: Found) -> float:
        errors = len(set(found.violated) - set(found.places))
        return _rough_risk(self._program.size, len(found.places), errors, self._beta)

    def _best_at_random(self) -> list[list[int]]:
        """For a program that rests on every row, as a regression does: a few subsamples by size."""
        program, scored = self._program, []
        rows, count = program.order[-_SCORED_ROWS:], 2
        while count <= program.size // 4:
            for turn in range(_TRIES_PER_SIZE):
                places = sorted(program.order[turn * count : (turn + 1) * count])
                with contextlib.suppress(Failed):
                    missed = set(program.violated(program.solve(places), rows)) - set(places)
                    errors = len(missed) * program.size // len(rows)
                    scored.append((_rough_risk(program.size, count, errors, self._beta), places))
            if scored and _rough_risk(program.size, count, 0, self._beta) > min(scored)[0]:
                break
            count *= 2
        return [min(scored)[1]] if scored else []


def _rough_risk(size: int, kept: int, errors: int, beta: float) -> float:
    """The bound by Chernoff's estimate, in floats. It only chooses among subsamples."""
    rest = size - kept
    if errors >= rest:
        return 1.0
    ways = math.lgamma(size + 1) - math.lgamma(kept + 1) - math.lgamma(rest + 1)
    allowed, rate = (ways + math.log(size / beta)) / rest, errors / rest
    low, high = rate, 1 - 1e-12
    for _ in range(40):
        risk = (low + high) / 2
        divergence = (1 - rate) * math.log((1 - rate) / (1 - risk))
        divergence += rate * math.log(rate / risk) if errors else 0
        low, high = (low, risk) if divergence > allowed else (risk, high)
    return high
