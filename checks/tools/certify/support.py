"""Finds a subsample whose decision satisfies every row, and from which no row can be dropped.

It grows a subsample by rows that its decision violates, and then drops ever smaller blocks. So the
program is mostly solved on a few dozen rows, however many there are.
"""

from __future__ import annotations

import random
from itertools import chain, islice

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.program import Failed, Program, Solved

SLACK_ADVICE = "If that is only rounding, allow for it in satisfies, as in `value <= limit + 1e-7`"
_FIRST_BATCH = 2


def find_support(program: Program) -> list[int]:
    # Shuffled, so that sorted data is no worst case. The bound holds however rows are chosen.
    order = list(range(program.size))
    random.Random(0).shuffle(order)
    return _shrunk(program, _grown(program, order), order)


def solve_all(program: Program) -> Solved:
    """The decision on all the rows, which has to exist and to satisfy them."""
    solved = program.solve(range(program.size))
    try:
        violated = program.violated(solved, solved.places)
    except Failed as failure:
        raise InputError(f"{failure}; that decision is {label(solved.decision)}") from None
    if violated:
        raise InputError(
            f"the decision on {program.name(solved.places)} violates row {violated[0] + 1}: "
            f"it is {label(solved.decision)}. {SLACK_ADVICE}"
        )
    return solved


def _grown(program: Program, order: list[int]) -> list[int]:
    kept = set(order[:1])
    while len(kept) < program.size:
        batch = max(_FIRST_BATCH, len(kept) // 2)
        try:
            solved = program.solve(sorted(kept))
            if not (violated := program.violated(solved, order, batch)):
                return sorted(kept)
        except Failed:  # An unbounded program, for one, needs more rows.
            violated, batch = [], 2 * batch
        # Few violated rows would mean slow growth, so after a while any others make up the batch.
        added = set(violated) - kept
        if not added or len(kept) > 4 * program.size.bit_length():
            others = (place for place in order if place not in kept and place not in added)
            added |= set(islice(others, batch - len(added)))
        kept |= added
    return list(solve_all(program).places)


def _shrunk(program: Program, kept: list[int], order: list[int]) -> list[int]:
    """Single rows are tried until none can go, since in general one's going may free another."""
    block = max(len(kept) // 2, 1)
    while kept:
        before, start = len(kept), 0
        while start < len(kept):
            rest, dropped = kept[:start] + kept[start + block :], kept[start : start + block]
            # What a program does with no rows is often a mere default, so that is tried last.
            if (rest or len(kept) == 1) and _suffices(program, rest, chain(dropped, order)):
                kept = rest
            else:
                start += block
        if block == 1 and len(kept) == before:
            break
        block = max(min(block, len(kept)) // 2, 1)
    return kept


def _suffices(program: Program, places: list[int], rows: chain[int]) -> bool:
    try:
        return not program.violated(program.solve(places), rows)
    except Failed:
        return False
