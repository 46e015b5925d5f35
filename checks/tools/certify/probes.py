"""Signs in a program's answers that a figure would not mean what it says."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.closeness import ROUNDING, gap, leaves
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.comparison import Comparison
from pacproof.checks.tools.certify.copies import digits
from pacproof.checks.tools.certify.program import Failed, Program, Solved
from pacproof.checks.tools.certify.rows import Scenarios

LEAK_ADVICE = (
    "A program that has seen the rows can be fitted to them, so no bound holds: decide must use "
    "its sample alone, and satisfies its two arguments"
)
_NUDGED = 20
_TELLING_DIGITS = 9
_COMPARED = 500
# A gap of this share of the data's spread is no rounding.
_LARGE = 0.01


def refuse_leaks(program: Program, solved: Solved, violated: Collection[int]) -> None:
    """Finds a table that came by another way than its file, such as a copy or a variable."""
    columns, kept = program.scenarios.columns, set(solved.places)
    fine = {
        place: column
        for place, column in enumerate(columns)
        if column.kind == "number" and column.distinct > 0.9 * program.size
        if (column.values % 1).any()
    }
    unseen = [p for p in program.order[:_COMPARED] if p not in kept and p not in violated][:_NUDGED]

    def is_remembered(place: int) -> bool:
        return all(
            program.accepts(
                solved, place, {i: math.nextafter(c.cells[place], end) for i, c in fine.items()}
            )
            is False
            for end in (-math.inf, math.inf)
        )

    if fine and 2 * len(unseen) >= _NUDGED and all(map(is_remembered, unseen)):
        raise InputError(
            f"the program knows the table: its decision on {program.name(solved.places)} satisfies "
            f"row {unseen[0] + 1}, but not if that row's last digits change, and so for "
            f"{len(unseen) - 1} other rows. {LEAK_ADVICE}"
        )
    given = {cell for place in kept for cell in program.scenarios.rows[place]}
    held = [leaf for leaf in leaves(solved.decision) if isinstance(leaf, float)]
    telling = [x for x in held if x not in given and digits(x) >= _TELLING_DIGITS]
    for column in fine.values():
        if column.distinct == program.size and (hits := np.isin(column.values, telling)).any():
            place = int(hits.argmax())
            raise InputError(
                f"the program knows the table: its decision on {program.name(solved.places)} holds "
                f"{column.cells[place]!r}, which is in row {place + 1} alone. {LEAK_ADVICE}"
            )


def refuse_swallowing_slack(
    program: Program, few: Solved, whole: Solved, comparison: Comparison
) -> None:
    """Both decisions satisfy every row. In tiny units, the usual slack lets any decision do so."""
    apart = comparison.gap(few, whole)
    with program.comparing():
        if apart < _LARGE or gap(few.decision, whole.decision, lambda _: 1.0) > ROUNDING:
            return
    columns = program.scenarios.columns
    far = [
        {place: float(column.tally[0][end]) + sign * column.spread}
        for place, column in enumerate(columns)
        if column.kind == "number" and 0 < column.spread <= ROUNDING
        for end, sign in ((0, -1), (-1, 1))
    ]
    if far and all(program.accepts(whole, program.order[0], cells) for cells in far):
        raise InputError(
            f"the slack in satisfies swallows the data: the decision on {program.name(few.places)} "
            f"is {label(few.decision)}, and that on all rows differs, {label(whole.decision)}, by "
            f"{apart:.0%} of the data's spread; yet both satisfy every row, and rows far outside "
            "the data too. Make the slack small beside that spread, or rescale the data"
        )


def uses_column(program: Program, solved: Solved, place: int) -> bool:
    """Whether other rows are violated if decide, or satisfies, sees a constant in that column."""
    columns, rows = list(program.scenarios.columns), program.order[:_COMPARED]
    column, violated = columns[place], program.violated(solved, rows)
    for cell in (min(column.cells), max(column.cells)):
        columns[place] = replace(column, cells=[cell] * program.size)
        altered = program.on(Scenarios(columns))
        try:
            if program.violated(altered.solve(solved.places), rows) != violated:
                return True
            if altered.violated(solved, rows) != violated:
                return True
        except Failed:
            return True
    return False
