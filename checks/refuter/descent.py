"""Minimises the margin of one problem in floats, over structures and numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

import numpy as np

from pacproof.checks.core.logic.sorts import INT, NAT, REAL, Sort
from pacproof.checks.core.logic.symbols import symbols_in
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.checks.refuter.chance import HORIZON, values_of
from pacproof.checks.refuter.drafts import (
    IS_SHAPED,
    SCALES,
    Choices,
    Derived,
    Draft,
    Given,
    Scale,
    is_a_class,
)
from pacproof.checks.refuter.exact_points import Point, exact_points
from pacproof.checks.refuter.floats import Floats, Function, NotInLanes, TooCostly
from pacproof.checks.refuter.genes import ISLANDS, Genes, Lanes
from pacproof.checks.refuter.ladder import Ladder
from pacproof.checks.refuter.limits import Path
from pacproof.checks.refuter.plans import Plan, plan
from pacproof.checks.refuter.problems import Problem
from pacproof.checks.refuter.rounding import pin

# The scores of lanes that miss a hypothesis start here, above every margin.
_MISSED = 2.0
_CLEAR = 1e-9
# The descent would otherwise stop at the luck of a sample.
_SAMPLING_ERROR = 0.06
_SHAKE = 1e-13
_TILT = 1e-9
_GENERATIONS = 30
_GENERATIONS_OF_A_RUNG = 10
_STEPS_TO_ROUND = 1_000_000
_PATIENCE = 3
_STEPS_OF_A_GENE = 60
# As positions in `CARRIERS`.
_SIZES_OF_A_CLASS = 3, 5, 6, 6, 6, 7
_EVERYDAY = 2.5
_STEPS_AT_MANY_POINTS = 15_000
_KEPT = 12
_SUPPLIES = 80
_TIE = 1e-4
_AVOIDS_A_TIE = 0.6
_REVISITS = 0.15, 0.5


@dataclass
class Run:
    """A draft, and the best of its lanes."""

    draft: Draft
    score: float = np.inf
    lane: int = 0
    genes: dict[Any, Lanes] = field(default_factory=dict)
    # Whether the score is negative by more than rounding can explain.
    is_clear: bool = False
    # The absolute value of each integer variable, in a run that is clear.
    sizes: dict[Term, int] = field(default_factory=dict)
    revisits: int = 0


class Descent:
    def __init__(
        self,
        problem: Problem,
        sorts: Sequence[Sort],
        given: Given,
        readings: Mapping[Function, Function],
        random: Random,
    ) -> None:
        self.problem, self._sorts, self._given, self._random = problem, sorts, given, random
        self._floats = Floats(readings)
        self._in_lanes = problem.is_numeric
        suppliers = (
            getattr(s.reading.run, "supplier", None) for s in symbols_in(*problem.hypotheses)
        )
        self._supplier = next(filter(None, suppliers), None)
        self._promising: list[Run] = []
        # Where the two sides were seen to meet. Left alone, every run would slide there again.
        self._ties: list[dict[Any, float]] = []
        self._spent = dict.fromkeys(SCALES, 0)
        self._ladder = Ladder(problem, sorts, given, random)
        # The sets of a class of functions. A union bound fails only if both are large.
        tables = (each.sort for each in problem.variables if is_a_class(each.sort))
        self._classes = [
            s for table in tables for s in sorts if s in table.variables and s not in given.carriers
        ]
        self.steps = self.points = 0
        # The largest size that was tried of each integer and each sort.
        self.reach: dict[str, float] = {}

    def run(self) -> Run:
        """From a fresh structure, or from a change to one that did well."""
        random = self._random
        if not self._in_lanes and self._ladder.is_due(self.steps):
            started = self.steps
            found = self._descended(self._draft(*self._ladder.next_rung()), _GENERATIONS_OF_A_RUNG)
            self._ladder.note(self.steps - started)
            return found
        made: dict[Path, int] = {}
        # Each scale gets a like share of the steps, so small cases are many and large ones occur.
        scale = min(SCALES, key=lambda each: self._spent[each] + 2 * each.steps)
        started = self.steps
        if (
            self._promising
            and not self._in_lanes
            and random.random() < _REVISITS[scale > SCALES[0]]
        ):
            self._promising.sort(key=_promise)
            parent = self._promising[min(int(random.expovariate(0.7)), len(self._promising) - 1)]
            made = _changed(parent.draft.choices.used, random)
            parent.revisits += 1
            if scale > parent.draft.scale:
                integers = {(e.data,) for e in self.problem.variables if e.sort in (INT, NAT)}
                made = {
                    path: at
                    for path, at in parent.draft.choices.used.items()
                    if path not in integers
                }
        elif self._classes and scale > SCALES[0] and random.random() < 0.6:
            size = random.choice(_SIZES_OF_A_CLASS)
            made = {
                IS_SHAPED: 1,
                **{(sort.key,): size - random.choice((0, 0, 1)) for sort in self._classes},
            }
            sizes = [e for e in self.problem.variables if e.sort in (INT, NAT)]
            made |= {(each.data,): random.choice((0, 0, 1, 2)) for each in sizes}
            if sizes and len(self._classes) == 1:
                # The functions are numbered.
                made[(random.choice(sizes).data,)] = size + 1
        elif random.random() < 0.6:
            # One sort seldom needs more elements than another has.
            size = random.choice((0, 1, 1, 2, 2, 2, 3) if scale <= SCALES[1] else (0, 0, 1))
            made = {(sort.key,): size for sort in self._sorts}
        if self.problem.ranges and scale > SCALES[0] and random.random() < 0.5:
            made.setdefault(IS_SHAPED, 1)
        draft = self._draft(made, scale)
        if self._ties and random.random() < _AVOIDS_A_TIE:
            draft.genes.avoid(random.choice(self._ties))
        found = self._descended(draft)
        if self._in_lanes and abs(found.score) < _TIE:
            self._ties.append({name: gene[found.lane] for name, gene in found.genes.items()})
        self._spent[scale] += self.steps - started + _STEPS_OF_A_GENE
        if found.score < 1 and not any(abs(found.score - r.score) < 2e-3 for r in self._promising):
            self._promising = sorted([*self._promising, found], key=_promise)[:_KEPT]
        return found

    def _draft(
        self, made: Mapping[Path, int] | None, scale: Scale, like: Plan | None = None
    ) -> Draft:
        problem, random = self.problem, self._random
        # Solving the conclusion as well finds the one point at which it fails.
        denied = [~problem.conclusion] * (random.random() < (0.6 if problem.is_a_domain else 0.15))
        chosen = like or plan(problem, [*problem.hypotheses, *denied], self._rank, random)
        genes = Genes(
            random.randrange(2**32),
            ISLANDS * (64 if self._in_lanes else 8 if problem.is_wide else 32),
            holds=self._in_lanes or scale > SCALES[1],
        )
        if problem.assumes_for_all_reals:
            # Numbers of an extreme size slip between the points at which that is looked at.
            genes.widest = random.choice((_EVERYDAY, np.inf))
            scale = scale._replace(steps=max(scale.steps, _STEPS_AT_MANY_POINTS))
        choices, supply = Choices(random, made), None
        if self._supplier and choices.pick(("is supplied",), (True, True, True, False)):
            wanted = [~problem.conclusion] * choices.pick(("is denied",), range(2))
            supply = partial(self._supplier, [*problem.hypotheses, *wanted])
        return Draft(
            self._floats, chosen, choices, genes, scale, self._given, self._in_lanes, supply
        )

    def _rank(self, each: Term) -> int:
        if self._in_lanes or each.sort is REAL:
            return 1
        is_the_space = OUTCOMES in each.sort.variables and values_of(each.sort) is None
        return -1 if each.sort in (INT, NAT) or is_the_space else self._random.choice((0, 0, 0, 1))

    def _scores(self, draft: Draft) -> Lanes:
        floats, lanes = self._floats, draft.genes.lanes
        overhead = _STEPS_OF_A_GENE * (2 + len(draft.genes.values))
        # The first generation also settles what is the same in all that follow.
        floats.work.steps, floats.work.most_steps = (
            0,
            draft.scale.steps * (1 if draft.genes.values else 3),
        )
        try:
            with np.errstate(all="ignore"):
                draft.lay_out(self._sorts)
                missed, is_hopeless = self._missed(draft, may_skip=draft.is_shaped)
                if is_hopeless:
                    return _MISSED + missed + len(self.problem.hypotheses)
                floats.pressure = 0.0
                margin = np.nan_to_num(self._margin(), nan=_MISSED)
                if floats.has_skipped and np.any((margin < -_CLEAR) & (missed == 0)):
                    floats.work.most_steps *= 3
                    floats.forget()
                    missed, _ = self._missed(draft, may_skip=False)
                for made in draft.origins.values():
                    missed = missed + ~np.isfinite(made.lanes) if type(made) is Derived else missed
                return np.where(missed > 0, _MISSED + missed, margin)
        finally:
            self.steps += (floats.work.steps + overhead) * (1 + lanes // 1000)

    def _margin(self) -> Lanes:
        margin = self._floats.margin(self.problem.conclusion)
        return margin + _SAMPLING_ERROR * self._floats.has_sampled  # type: ignore[no-any-return]

    def _missed(self, draft: Draft, *, may_skip: bool) -> tuple[Lanes, bool]:
        """By how much each lane misses the hypotheses, and whether the structure itself does."""
        floats, missed = self._floats, np.zeros(draft.genes.lanes)
        for number in list(draft.numbers.values()):
            missed += ~np.isfinite(number.lanes)
        floats.is_assuming, floats.may_skip, floats.has_skipped = True, may_skip, False
        try:
            for hypothesis in self.problem.hypotheses:
                margin = np.nan_to_num(floats.margin(hypothesis), nan=-1)
                missed += np.where(margin > 0, 0, 0.01 - margin)
                if np.ndim(margin) == 0 and margin <= 0:
                    return missed, True
        finally:
            floats.is_assuming = floats.may_skip = False
        return missed, False

    def _is_clear(self, scores: Lanes) -> Lanes:
        """Which lanes fail the conclusion however it is rounded. It follows `_scores`."""
        floats, is_clear = self._floats, scores < -_CLEAR
        floats.shake = lambda: 1 + self._random.uniform(-_SHAKE, _SHAKE)
        try:
            for tilt in (1 - _TILT, 1 + _TILT) if is_clear.any() else ():
                floats.tilt = tilt
                floats.forget()
                floats.work.steps = 0
                with np.errstate(all="ignore"):
                    again = self._margin()
                is_clear &= np.abs(again - scores) < -scores / 50
                self.steps += floats.work.steps
        except TooCostly:
            pass
        finally:
            floats.shake, floats.tilt = None, 1.0
            if np.any(scores < -_CLEAR):
                floats.forget()
        return is_clear

    def _descended(self, draft: Draft, generations: int = _GENERATIONS) -> Run:
        found, started, idle, best = Run(draft), self.steps, 0, np.inf
        pull = self._random.choice((0, 0, 0.3, 3, 10, 10, -1))
        try:
            for generation in range(generations):
                scores = self._scores(draft)
                self.points += len(scores)
                pressure = np.nan_to_num(self._floats.pressure)
                is_clear = self._is_clear(scores)
                # A long sum takes seconds to evaluate exactly, which only a clear failure is worth.
                offered = np.where(self._floats.has_long_sum & ~is_clear, np.inf, scores)
                lane = int(np.argmin(np.where(is_clear, offered - 2, offered)))
                if offered[lane] < found.score or is_clear[lane]:
                    found = Run(
                        draft,
                        offered[lane],
                        lane,
                        dict(draft.genes.values),
                        is_clear[lane],
                        self._sizes(lane) if is_clear[lane] else {},
                    )
                if found.is_clear or not draft.genes.values:
                    break
                # A tie leads nowhere, and its noise would draw every island to it.
                scores = np.where(scores < _CLEAR, 1, scores)
                scores = np.where(scores < _MISSED, scores - pull * (pressure + 1) / 2, scores + 1)
                # The median, since the best island may long have settled in a trivial place.
                reached = np.median(scores.reshape(ISLANDS, -1).min(axis=1))
                idle = 0 if reached < best - 0.01 * abs(best) or not generation else idle + 1
                best = min(best, reached)
                is_flat = np.ptp(scores) == 0
                if (
                    idle >= _PATIENCE
                    or is_flat
                    or self.steps - started > 3 * draft.scale.steps + 70_000
                ):
                    break
                draft.genes.advance(scores)
        except NotInLanes:
            self._in_lanes = False
        except Exception:  # Whatever goes wrong in floats, another draft may do better.
            pass
        if found.score < _MISSED:
            self._note_reach(draft)
        return found

    def _note_reach(self, draft: Draft) -> None:
        sizes = {sort.name: len(values) for sort, values in draft.carriers.items()}
        for each in self.problem.variables:
            if each.sort in (INT, NAT) and not self._in_lanes and each.key in self._floats.values:
                sizes[each.data] = abs(self._floats.values[each.key])
        for name, size in sizes.items():
            self.reach[name] = max(self.reach.get(name, 0), size)

    def points_of(self, run: Run, *, simplest: bool) -> Iterator[Point]:
        """The best lane of a run as exact points. `simplest` starts with a plainer one."""
        draft = copy(run.draft)
        draft.genes = copy(draft.genes)
        # Every entry gets a value now, also those that the descent never looked at.
        draft.scale = draft.scale._replace(steps=4 * draft.scale.steps)
        last = self.steps + _STEPS_TO_ROUND

        def is_kept() -> Lanes:
            scores = self._scores(draft)
            if run.is_clear:
                return self._is_clear(scores)
            return (
                scores < 0 if run.score < 0 else (scores > 0) & (scores < 1.2 * run.score + 0.002)
            )

        for is_pinned in (True, False) if simplest else (False,):
            with suppress(Exception):
                draft.genes.values, draft.pinned = dict(run.genes), {}
                if is_pinned:
                    chosen = pin(draft, run.lane, is_kept, lambda: self.steps > last)
                else:
                    chosen = {}
                    draft.genes.keep(run.lane, ISLANDS)
                    self._scores(draft)
                self._floats.work.steps = 0
                with np.errstate(all="ignore"):
                    points = exact_points(draft, chosen, 1e-10 if simplest else 1e-3)
                yield from points

    def smaller(self, run: Run, is_up: Callable[[], bool]) -> Run:
        """The failure with the least integers and the simplest structure that can be found."""

        def attempt(
            made: Mapping[Path, int],
            largest: Mapping[Term, int],
            tries: int,
            widest: float = np.inf,
        ) -> bool:
            nonlocal run
            for is_warm in (True, *[False] * tries):
                draft = self._draft(made, run.draft.scale, run.draft.plan)
                draft.largest = {**run.draft.largest, **largest}
                draft.genes.widest = min(widest, run.draft.genes.widest)
                if is_warm:
                    lanes = draft.genes.lanes
                    draft.genes.values = {
                        n: np.full(lanes, g[run.lane]) for n, g in run.genes.items()
                    }
                    draft.genes.advance(np.zeros(lanes))
                if not is_up() and (found := self._descended(draft, 12)).is_clear:
                    run = found
                    return True
            return False

        if supply := run.draft.supply:
            size = sum(map(len, run.draft.carriers.values()))
            offers = ((supply({}, Random(seed)), seed) for seed in range(_SUPPLIES))
            sizes = sorted(
                (sum(map(len, offer[0].values())), seed) for offer, seed in offers if offer
            )
            made = run.draft.choices.used
            any(attempt({**made, ("supply",): seed}, {}, 1) for each, seed in sizes if each < size)
        for each in self.problem.variables:
            low = -1
            while each.sort in (INT, NAT) and each.data not in self._given.choices and not is_up():
                high = run.draft.largest[each] = run.sizes[each]
                middle = min((low + high) // 2, (low + 2) ** 2)
                if high - low <= 1 + high // 10**6:
                    break
                is_lower = attempt(run.draft.choices.used, {each: middle}, 1)
                if not is_lower or run.sizes[each] > middle:
                    low = middle
        for path in sorted(run.draft.choices.used, key=len):
            index = run.draft.choices.used.get(path, 0)
            is_a_size = path == HORIZON or any(path == (sort.key,) for sort in self._sorts)
            for lower in (
                range(index if is_a_size else min(index, 3)) if path != ("supply",) else ()
            ):
                made = {**run.draft.choices.used, path: lower}
                if is_up() or attempt(made, {}, 2 * (len(path) == 1)):
                    break
        any(attempt(run.draft.choices.used, {}, 1, widest) for widest in (1.5, 3, 6))
        return run

    def _sizes(self, lane: int) -> dict[Term, int]:
        """Of the integers that were last laid out."""
        whole = (each for each in self.problem.variables if each.sort in (INT, NAT))
        values = {each: self._floats.values[each.key] for each in whole}
        return {each: int(abs(v[lane] if np.ndim(v) else v)) for each, v in values.items()}


def _promise(run: Run) -> float:
    """A tie is usually a trivial case, such as a sample of size 0."""
    return (run.score if run.score > 1e-6 else 0.9) + 0.05 * run.revisits


def _changed(made: Mapping[Path, int], random: Random) -> dict[Path, int]:
    changed = dict(made)
    outermost = [path for path in made if len(path) == 1]
    for _ in range(random.choice((1, 1, 2, 3)) if made else 0):
        path = random.choice(outermost if outermost and random.random() < 0.6 else list(made))
        if random.random() < 0.4:
            changed.pop(path, None)
        else:
            changed[path] = max(0, made[path] + random.choice((-1, 1, 1, 2, 4)))
    return changed
