"""Whether a decision rests on the rows that it satisfies, so that the others were discarded."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from pacproof.checks.tools.certify.comparison import Comparison
from pacproof.checks.tools.certify.program import Failed, Program, Solved
from pacproof.checks.tools.certify.rows import Scenarios
from pacproof.checks.tools.certify.support import FULLY_SHRUNK
from pacproof.checks.tools.certify.violations import movable

_FARTHER = 10


def binding_rows(
    program: Program, support: Solved, violated: list[int], comparison: Comparison, enough: int
) -> int | None:
    """A program that discards needs rows to discard, and so its support may hold violated ones.

    Given only the satisfied rows, each too often to be discarded, it shows whether they suffice.
    """
    if not violated:
        return len(support.places)
    kept = sorted(set(support.places) - set(violated))

    def suffice(places: list[int], times: int) -> bool:
        try:
            return comparison.same(support, program.solve(places * times))
        except Failed:
            return False

    if len(kept) <= enough and suffice(kept, 1):
        return len(kept)
    times = len({*support.places, *violated}) + 1
    if len(kept) > max(FULLY_SHRUNK, enough) or not suffice(kept, times):
        return None
    if _is_pulled(program, support, set(violated), comparison):
        return None
    for gone in list(kept):
        if len(kept) > enough and suffice(rest := [p for p in kept if p != gone], times):
            kept = rest
    return len(kept)


def _is_pulled(
    program: Program, support: Solved, violated: Collection[int], comparison: Comparison
) -> bool:
    """Rows inside a soft margin move the decision if they lie farther out. Discarded ones don't."""
    columns = list(program.scenarios.columns)
    for place in movable(columns):
        middle, cells = float(np.median(columns[place].values)), list(columns[place].cells)
        for row in violated:
            cells[row] = middle + _FARTHER * (cells[row] - middle)
        columns[place] = replace(columns[place], cells=cells)
    try:
        return not comparison.same(support, program.on(Scenarios(columns)).solve(support.places))
    except Failed:
        return False  # Only a hard constraint can make a program infeasible.
