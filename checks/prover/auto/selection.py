"""Picks, from hundreds of hints, the few that a goal needs.

Nonlinear arithmetic is decided only for small problems. So the search starts with no hint, and
adds those that the solver's latest counter-model breaks, until no counter-model is left.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any

from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.prover.algebra import (
    Outline,
    compares_integers,
    gap,
    gap_theorem,
    opaque_parts,
)
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.solving import Guide

# Each engine with its steps. They are the kernel's, so that it can repeat what is found.
_ENGINES = (("qfnra-nlsat", 100_000), ("smt", 150_000))
_PATIENT_ENGINES = (("qfnra-nlsat", 300_000), ("smt", 600_000), ("qfnra-nlsat", 1_500_000))
_QUICK_ENGINES = (("qfnra-nlsat", 30_000), ("smt", 30_000))
_MAX_ROUNDS = 80
_MAX_BRANCHES = 4
_MAX_SETBACKS = 3
_MAX_PRUNED = 120


@cache
def degree_of(term: Term) -> int:
    degrees = [degree_of(arg) for arg in term.args]
    if term.op == "pow":
        return degrees[0] * int(term.data)
    if term.op in ("mul", "div"):
        return sum(degrees) + (term.op == "div" and degrees[1] > 0)
    return max(degrees, default=int(term.op == "var"))


def _gap(left: Term, right: Term) -> Hint:
    return Hint(gap(left, right), partial(gap_theorem, left, right))


class Selection:
    def __init__(self, guide: Guide, goal: Term, facts: Sequence[Term]) -> None:
        self._guide = guide
        self._outline = Outline()
        self._formulas = [*facts, ~goal]
        self._problem = [self._outline(formula) for formula in self._formulas]
        self._offered: list[Hint] = []
        self._chosen: list[Hint] = []
        self._branches = 0

    def search(self, hints: Sequence[Hint]) -> list[Hint] | None:
        """Hints that give the goal, among these and those of earlier calls."""
        self._offered += hints
        self._guide.read([self._outline(hint.formula) for hint in hints])
        latest = [hint for hint in hints if hint.unrolls and self._is_linear(hint)]
        self._chosen += latest
        setbacks = 0
        for _ in range(_MAX_ROUNDS):
            model = self._solve(self._chosen, _ENGINES if self._chosen else _PATIENT_ENGINES)
            if model is False:
                return self._chosen
            if model is None:
                # The last hints made the problem too hard; the proof may not need them.
                setbacks += 1
                if not latest or setbacks > _MAX_SETBACKS:
                    self._chosen = []
                    return None
                del self._chosen[-len(latest) :]
                self._offered = [hint for hint in self._offered if hint is not latest[-1]]
                latest = []
                continue
            latest = self._broken(model)
            if not latest:
                return None
            self._chosen += latest
        return None

    def pruned(self, hints: list[Hint]) -> list[Hint]:
        """Without the hints that the step turns out not to need."""
        kept = list(hints)
        for hint in reversed([hint for hint in hints if not hint.unrolls][-_MAX_PRUNED:]):
            fewer = [each for each in kept if each is not hint]
            if self._solve(fewer, _QUICK_ENGINES) is False:
                kept = fewer
        return kept

    def _is_linear(self, hint: Hint) -> bool:
        return degree_of(self._outline(hint.formula)) <= 1

    def _solve(self, hints: Sequence[Hint], engines: Sequence[tuple[str, int]]) -> Any:
        outlines = [self._outline(hint.formula) for hint in hints]
        return self._guide.solve([*self._problem, *outlines], engines)

    def _broken(self, model: Any) -> list[Hint]:
        """The cheapest hints that the model breaks: several if they are linear, or else one."""
        stated = [*self._problem, *(self._outline(hint.formula) for hint in self._chosen)]
        present = frozenset().union(*(formula.free for formula in stated))
        chosen = {hint.formula for hint in self._chosen}
        costs: dict[Hint, tuple[int, ...]] = {}
        for hint in (*self._offered, *self._gaps()):
            outline = self._outline(hint.formula)
            is_near = not outline.free.isdisjoint(present)
            if hint.formula not in chosen and self._guide.fails(model, outline):
                chosen.add(hint.formula)
                is_new = not outline.free <= present
                degree = degree_of(outline)
                costs[hint] = (not is_near, hint.level, degree > 1, is_new, degree)
        if not costs:
            return self._branch(model)
        least = min(costs.values())
        cheapest = [hint for hint in costs if costs[hint] == least]
        return cheapest if least[-1] <= 1 else cheapest[:1]

    def _parts(self) -> list[Term]:
        formulas = [*self._formulas, *(hint.formula for hint in self._chosen if not _is_gap(hint))]
        return list(dict.fromkeys(part for formula in formulas for part in opaque_parts(formula)))

    def _gaps(self) -> Iterator[Hint]:
        parts = self._parts()
        integers = [part.args[0] for part in parts if _is_rounded(part)]
        for left, right in combinations([*integers[:6], number(0)], 2):
            yield _gap(left, right)
        yield from (_gap(*part.args) for part in parts if compares_integers(part))

    def _branch(self, model: Any) -> list[Hint]:
        for part in self._parts():
            if _is_rounded(part) and self._branches < _MAX_BRANCHES:
                value = self._guide.rational(model, self._outline(part))
                if value.denominator != 1:
                    self._branches += 1
                    return [_gap(part.args[0], number(math.floor(value)))]
        return []


def _is_rounded(part: Term) -> bool:
    """Whether it is an integer variable or a floor, which only its being whole may pin down."""
    return part.op == "real" and part.args[0].op in ("var", "floor")


def _is_gap(hint: Hint) -> bool:
    return isinstance(hint.derive, partial) and hint.derive.func is gap_theorem
