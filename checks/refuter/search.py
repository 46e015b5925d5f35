"""Looks for a counterexample to any statement. Only exact evaluation counts as having found one."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product, takewhile
from random import Random
from typing import TYPE_CHECKING, Any

from pacproof.checks.core.logic.formulas import all_of
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.core.processes.progress import note_progress
from pacproof.checks.evaluation.instances import Survey, leading_names, survey
from pacproof.checks.evaluation.probes import Probes
from pacproof.checks.evaluation.scopes import Choices, Scope
from pacproof.checks.refuter import points
from pacproof.checks.refuter.endless import with_formulas
from pacproof.checks.refuter.problems import Problem, problems_of
from pacproof.checks.refuter.shrinking import shrink

if TYPE_CHECKING:
    from pacproof.checks.refuter.descent import Descent, Run

FIRST_STEPS = 200_000
MOST_STEPS = 2_000_000
_STEPS_FOR_A_PAIR = 70_000
_STEPS_FOR_A_STRUCTURE = 1_300_000
_MOST_STRUCTURES = 5
_SMALL_POINTS = 150
_POINTS_WITH_FORMULAS, _STEPS_FOR_FORMULAS = 400, 200_000
_SMALL_SIZES = 1, 2, 3, 4
_MOST_DOUBTFUL = 6
# Instances with chance, or with hypotheses on all points, are slow to evaluate exactly.
_MOST_WIDE = 12
_STEPS_TO_SHRINK = 400_000


@dataclass(frozen=True)
class Effort:
    """Steps make a search repeatable. With `seconds`, it goes on for that long instead."""

    # By default, as many as the statement calls for.
    steps: int | None = None
    seconds: float | None = None


class Search:
    """`choices` lists the values of some variables, and `readings` gives some executable readings
    a counterpart on floats. A lemma is searched without `with_domains`. A rehearsal only tells
    whether the statement seems false, and has no result.
    """

    def __init__(
        self,
        statement: Term,
        *,
        carriers: Mapping[Sort, Sequence[Any]] | None = None,
        choices: Mapping[str, Sequence[Any]] | None = None,
        readings: Mapping[Callable[..., Any], Callable[..., Any]] | None = None,
        with_domains: bool = True,
        seed: int = 0,
        is_a_rehearsal: bool = False,
    ) -> None:
        self._statement = statement
        self._carriers, self._choices = dict(carriers or {}), dict(choices or {})
        self._readings = readings or {}
        self.probes = Probes(statement, self._carriers, self._choices, with_domains=with_domains)
        self.probes = self.probes.rehearsal() if is_a_rehearsal else self.probes
        self._is_a_rehearsal = is_a_rehearsal
        self._problems = problems_of(statement, with_domains=with_domains)
        # Those that have yet to be tried with a formula for each sequence.
        self._without_formulas = [] if choices else [p for p in self._problems if not p.is_a_domain]
        self._random = Random(seed)
        self._descents: list[Descent] = []
        self._closest: tuple[Descent, Run] | None = None
        self._doubtful = self._misled = 0
        self._is_smallest = False

    @property
    def is_over(self) -> bool:
        return self.probes.found.witness is not None

    @property
    def has_structures(self) -> bool:
        return any(problem.structures for problem in self._problems)

    @property
    def steps(self) -> int:
        return self.probes.steps + sum(each.steps for each in self._descents)

    def for_a_while(self, effort: Effort) -> Survey:
        is_up = self._limit(effort) if effort.seconds else lambda: False
        self.among_small_points()
        self.at_first_sight(is_up)
        self.descend(effort, until=is_up)
        return self.result()

    def among_small_points(self) -> None:
        """In order of size, so that a witness among them is the smallest."""
        free = sorted(self._statement.sort_variables - self._carriers.keys(), key=repr)
        if free and not any(problem.variables for problem in self._problems):
            for sizes in islice(product(_SMALL_SIZES, repeat=len(free)), _SMALL_POINTS):
                if not self.is_over:
                    self.probes.at({}, dict(zip(free, map(range, sizes), strict=True)))
        numeric = {each.variables: each for each in self._problems if each.is_numeric}
        # Points that differ only in an inner variable, such as a sum's index, are one instance.
        seen = set()
        for problem in list(numeric.values())[:3] if not self._choices else ():
            for point in islice(points.in_order(problem), _SMALL_POINTS):
                if self.is_over:
                    return
                instance = frozenset(each for each in point.items() if each[0] in self.probes.names)
                if instance not in seen:
                    seen.add(instance)
                    self.probes.at(point)

    def at_first_sight(self, until: Callable[[], bool] = lambda: False) -> None:
        """What is worth trying before any time goes into a proof."""
        self.descend(Effort(min(FIRST_STEPS, self._usual_steps())), until)
        for problem in takewhile(lambda _: not until(), self._problems):
            self._among_models(problem, ~problem.conclusion)
        self.among_formulas(until)

    def among_formulas(self, until: Callable[[], bool] = lambda: False) -> None:
        """With a formula for each sequence. Only a witness, or a first example, is counted."""
        problems, self._without_formulas = self._without_formulas, []
        rehearsal = self.probes.rehearsal()
        for problem in problems:
            for point in islice(with_formulas(problem), _POINTS_WITH_FORMULAS):
                if self.is_over or until() or rehearsal.steps > _STEPS_FOR_FORMULAS:
                    break
                found = rehearsal.at(point)
                is_an_example = found.instances and not found.reached <= self.probes.found.reached
                if found.witness is not None or is_an_example:
                    self.probes.at(point, is_likely=True)
        self.probes.steps += rehearsal.steps

    def find_example(self) -> bool:
        """Look only for a point at which the hypotheses hold, and say whether one is known."""
        for problem in self._problems:
            if not self.probes.found.reached and not problem.is_a_domain:
                self._among_models(problem, TRUE)
        self.descend(Effort(FIRST_STEPS), until=lambda: bool(self.probes.found.reached))
        self.among_formulas(until=lambda: bool(self.probes.found.reached))
        return bool(self.probes.found.reached)

    def _among_models(self, problem: Problem, wanted: Term) -> None:
        is_plain = all(each.sort in (INT, REAL) for each in problem.variables)
        if self.is_over or self._choices or not is_plain or not problem.variables:
            return
        from pacproof.checks.refuter.models import Models

        for point in Models(problem).of(all_of(*problem.hypotheses, wanted)):
            if self.probes.at(point).witness is not None:
                return

    def descend(self, effort: Effort, until: Callable[[], bool] = lambda: False) -> None:
        is_up = self._limit(effort)
        while not (self.is_over or until() or is_up()) and self._prepared():
            # A statement is far more often false than undefined.
            domains = sum(each.steps for each in self._descents if each.problem.is_a_domain)
            is_their_turn = 10 * domains < self.steps
            descent = min(
                self._descents, key=lambda d: (d.problem.is_a_domain != is_their_turn, d.steps)
            )
            self._follow(descent, descent.run())
            note_progress(self._progress)

    def go_on(self, share: float, until: Callable[[], bool]) -> None:
        """Until it has had this share of the usual steps, beyond those of a first sight."""
        steps = FIRST_STEPS + round(share * self._usual_steps()) - self.steps
        self.descend(Effort(steps), until)

    def _limit(self, effort: Effort) -> Callable[[], bool]:
        if effort.seconds is None:
            last = self.steps + (self._usual_steps() if effort.steps is None else effort.steps)
            return lambda: self.steps >= last
        deadline = time.process_time() + effort.seconds
        return lambda: time.process_time() >= deadline

    def _usual_steps(self) -> int:
        if structures := max((problem.structures for problem in self._problems), default=0):
            return min(max(structures, 2), _MOST_STRUCTURES) * _STEPS_FOR_A_STRUCTURE
        numbers = max((len(problem.variables) for problem in self._problems), default=0)
        return min(_STEPS_FOR_A_PAIR * numbers**2, MOST_STEPS)

    def _prepared(self) -> bool:
        problems = [problem for problem in self._problems if problem.variables]
        if problems and not self._descents:
            # NumPy loads only now, so that an easy question stays quick.
            from pacproof.checks.refuter.descent import Descent
            from pacproof.checks.refuter.drafts import Given

            sorts = sorted(self._statement.sort_variables, key=repr)
            given = Given(self._carriers, self._choices)
            self._descents = [
                Descent(problem, sorts, given, self._readings, self._random) for problem in problems
            ]
        return bool(problems)

    def _follow(self, descent: Descent, run: Run) -> None:
        if run.is_clear and self._is_a_rehearsal:
            self._misled += not self._try(descent, run, simplest=False)
        elif run.is_clear:
            # A small point is also the cheaper to confirm. Floats that have misled get less time.
            steps = _STEPS_TO_SHRINK // 4**self._misled
            smaller = descent.smaller(run, self._limit(Effort(steps)))
            runs = [smaller] if smaller is run else [smaller, run]
            self._misled += not any(self._try(descent, each, simplest=True) for each in runs)
        elif run.score < 0 and not run.is_clear and self._doubtful < _MOST_DOUBTFUL:
            self._doubtful += 1
            self._try(descent, run, simplest=True)
        elif run.score < 2 and not descent.problem.is_a_domain:
            # Exact instances are what a verdict of `bounded` rests on.
            is_cheap = run.draft.scale.steps < 10_000 and self.probes.steps * 4 <= self.steps
            is_cheap &= not descent.problem.is_wide or self.probes.found.instances < _MOST_WIDE
            if is_cheap or self.probes.wants_an_instance:
                self._try(descent, run, simplest=False)
            if run.score > 1e-3 and (not self._closest or run.score < self._closest[1].score):
                self._closest = descent, run

    def _try(self, descent: Descent, run: Run, *, simplest: bool) -> bool:
        doubts: list[str | None] = []
        for carriers, values in descent.points_of(run, simplest=simplest):
            is_likely = run.is_clear and self._misled < 3
            if is_likely and simplest:
                found = self._confirm_simplest(values, carriers)
            else:
                found = self.probes.at(values, carriers, is_likely=is_likely)
            if found.witness is not None:
                return True
            doubts.append(found.undecided)
            if (
                not (simplest or run.is_clear)
                and found.instances
                and not self.probes.wants_an_instance
            ):
                break
        if run.is_clear and all(doubts) and descent.problem.can_seem_false:
            self.probes.note_unconfirmed(next(iter(doubts), None) or "it could not be made exact")
        return False

    def _confirm_simplest(self, values: Mapping[str, Any], carriers: Any) -> Survey:
        """Only the simplest form of a failure gets the audit, which takes most of the time."""
        rehearsal = self.probes.rehearsal()
        found = rehearsal.at(values, carriers, is_likely=True)
        if found.witness is None and not found.is_suspect:
            self.probes.steps += rehearsal.steps
            return found
        if found.witness is not None:
            shrink(rehearsal, fixed=self._choices)
            found = self.probes.at(rehearsal.found.values, carriers, is_likely=True)
        self._is_smallest = self.is_over
        return found if self.is_over else self.probes.at(values, carriers, is_likely=True)

    def result(self) -> Survey:
        if self._closest and not self.is_over:
            self._try(*self._closest, simplest=True)
            self._closest = None
        if self.is_over and not self._is_smallest:
            self._is_smallest = True
            self._confirm_simplest(self.probes.found.values, self.probes.carriers_of_witness)
        self.probes.origin = self._origin()
        return self.probes.survey_of(self._statement)

    def _progress(self) -> str:
        self.probes.origin = self._origin()
        return self.probes.description

    def _origin(self) -> str:
        looked = sum(each.points for each in self._descents)
        reach: dict[str, float] = {}
        for descent in self._descents:
            reach |= {k: max(v, reach.get(k, 0)) for k, v in descent.reach.items()}
        limits = ", ".join(f"{name} up to {size}" for name, size in reach.items())
        return f"chosen from {looked:,} in floats" + f" ({limits})" * bool(limits) if looked else ""


def search(
    statement: Term,
    effort: Effort | None = None,
    *,
    first: Mapping[str, Choices] | None = None,
    **given: Any,
) -> Survey:
    """`first` lists values for the variables that `choices` leaves free. All are tried, in order,
    before the search picks its own.
    """
    choices, carriers = given.get("choices") or {}, given.get("carriers") or {}
    if not first and not (choices and choices.keys() >= set(leading_names(statement))):
        return Search(statement, **given).for_a_while(effort or Effort())
    listed = survey(statement, Scope({**choices, **(first or {})}, carriers), measure=True)
    if not first:
        return listed
    if listed.witness is not None:
        probes = Probes(statement, carriers, choices, with_domains=False)
        if probes.at(listed.values, is_likely=True).witness is None:
            return listed
        shrink(probes, fixed=choices)
        return probes.found
    found = search(statement, effort, **given)
    if found.witness is not None:
        return found
    closest = found.closest.or_closer(listed.closest) if found.closest else listed.closest
    return replace(listed, closest=closest)
