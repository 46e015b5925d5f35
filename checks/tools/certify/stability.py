"""Spot checks of what the tighter bound assumes. They can refute it, never prove it."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Iterator

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.closeness import contrast, held_state
from pacproof.checks.tools.algorithms.definitions.equality import equal
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.program import Failed, Program, Solved
from pacproof.checks.tools.certify.support import SLACK_ADVICE

_OTHER_SUBSAMPLES = 4
_ADDED = 20
_COMPARED = 500


def spot_check(program: Program, support: Solved, whole: Solved) -> tuple[int, str | None]:
    """How many comparisons were made, and what the last showed if it failed."""
    made = 0
    for fault in _comparisons(program, support, whole):
        made += 1
        if fault:
            return made, fault
    return made, None


def _comparisons(program: Program, support: Solved, whole: Solved) -> Iterator[str | None]:
    yield _differing(program, support, whole, f"{program.name(whole.places)} gave")
    chance, held = random.Random(0), held_state(support.decision)
    yield from _around(program, support, chance)
    for step in range(1, _OTHER_SUBSAMPLES + 1):
        size = min(step * (len(support.places) + 2), program.size)
        # A failure on few rows is no decision, and so contradicts none.
        with contextlib.suppress(Failed):
            solved = program.solve(sorted(chance.sample(range(program.size), size)))
            _refuse_changed(program, support, held, solved)
            for place in program.violated(solved, solved.places):
                rows = program.name(solved.places)
                yield f"the decision on {rows} violates row {place + 1}. {SLACK_ADVICE}"
            yield from _around(program, solved, chance)


def _refuse_changed(program: Program, support: Solved, held: list[object], later: Solved) -> None:
    """Decisions that share a solver's state are equal whatever it holds."""
    rows = [*support.places, *range(min(program.size, _COMPARED))]
    if program.violated(support, rows) or not equal(held, held_state(support.decision)):
        raise InputError(
            f"the decision on {program.name(support.places)} changed once decide had run on "
            f"{program.name(later.places)}; a decision must not hold an object that decide "
            "changes, so return its values, in a tuple or a dict"
        )


def _around(program: Program, solved: Solved, chance: random.Random) -> Iterator[str | None]:
    """The order of the rows must not matter, and nor must rows that the decision satisfies."""
    places = list(solved.places)
    others = chance.sample(range(program.size), min(_ADDED, program.size))
    violated = program.violated(solved, others, len(others))
    satisfied = [place for place in others if place not in violated]
    changes = {
        "in reverse order they gave": places[::-1],
        "with rows added that this satisfies they gave": places + satisfied,
    }
    for change, changed in changes.items():
        if changed != places:
            try:
                other = program.solve(changed)
            except Failed as failure:
                yield f"{_giving(program, solved)}, but {change} none: {failure}"
            else:
                yield _differing(program, solved, other, change)


def _giving(program: Program, solved: Solved) -> str:
    return f"{program.name(solved.places)} gave {label(solved.decision)}"


def _differing(program: Program, first: Solved, second: Solved, change: str) -> str | None:
    both = f"{_giving(program, first)}, but {change} {label(second.decision)}"
    if not program.same(first, second):
        where = contrast(first.decision, second.decision)
        return (
            f"{both}{where and '; '}{where}. If that is no real difference, raise --tolerance or "
            "define same_decision(first, second)"
        )
    # A tolerance that is coarse for the problem's units must not pass for stability.
    rows = range(min(program.size, _COMPARED))
    ours, theirs = (set(program.violated(each, rows, len(rows))) for each in (first, second))
    return (
        f"{both}, and only one satisfies row {min(ours ^ theirs) + 1}" if ours != theirs else None
    )
