"""Everything that `certify` does with a user's program."""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.analysis.analyzing import naming
from pacproof.checks.tools.algorithms.analysis.guarded import two_decisions
from pacproof.checks.tools.algorithms.analysis.source import Source
from pacproof.checks.tools.algorithms.analysis.supervision import supervise
from pacproof.checks.tools.algorithms.definitions.closeness import ROUNDING
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.program import Failed, Program, RowTrace
from pacproof.checks.tools.certify.rows import Row
from pacproof.checks.tools.certify.stability import spot_check
from pacproof.checks.tools.certify.support import find_support, solve_all

_LONGEST_DECISION = 1_000_000


@dataclass(frozen=True)
class Limits:
    timeout: float = 600
    call_timeout: float = 60
    tolerance: float = ROUNDING


@dataclass(frozen=True)
class Support:
    """Places in the data, whose decision satisfies every row."""

    places: list[int]
    decision: str
    # The decision itself, if it can leave the child.
    pickled: bytes | None
    # The decision on all the rows, if it is another.
    whole: str | None
    comparisons: int
    # What showed that the program is not stable.
    instability: str | None
    solves: int


def certify_rows(
    given: Path | Mapping[str, object],
    rows: Sequence[Row],
    limits: Limits,
    report: Callable[[str], None] = lambda words: None,
) -> Support:
    """`given` is a file, or the names that a file would define."""
    trace = RowTrace(len(rows), report)

    def program() -> Program:
        source = Source(given, trace, lists_constraints=False)
        return Program(source, rows, trace, limits.tolerance)

    run = partial(supervise, trace=trace, seconds=limits.timeout, call_seconds=limits.call_timeout)
    with naming(given if isinstance(given, Path) else None, "{}: "):
        places = run(lambda: find_support(program()))
        return run(lambda: _confirmed(program(), places, trace))


def _confirmed(program: Program, places: list[int], trace: RowTrace) -> Support:
    """The first call in a new process, so that the decision owes nothing to rows seen earlier."""
    try:
        support = program.solve(places)
        violated = program.violated(support, range(program.size))
    except Failed as failure:
        raise _forgetful(program, places, str(failure)) from None
    if violated:
        raise _forgetful(program, places, f"it violates row {violated[0] + 1}")
    # Now, since later calls may change the very object that was checked.
    text, pickled = recorded = _recorded(support.decision)
    whole = support if len(places) == program.size else solve_all(program)
    comparisons, instability = spot_check(program, support, whole) if places else (0, None)
    is_reused = whole is not support and whole.decision is support.decision
    if is_reused and _recorded(support.decision) != recorded:
        raise InputError(
            f"decide returns the same {type(support.decision).__name__} every time and changes it, "
            "so decisions cannot be compared; return its values, in a tuple or a dict"
        )
    for _ in range(2):
        again = program.solve(places)
        if not program.same(support, again):
            raise two_decisions(program.name(places), support.decision, again.decision)
    other = None if program.same(support, whole) else label(whole.decision)
    return Support(places, text, pickled, other, comparisons, instability, trace.solves)


def _recorded(decision: object) -> tuple[str, bytes | None]:
    pickled = None
    with contextlib.suppress(Exception):
        pickled = pickle.dumps(decision)
    return label(decision, _LONGEST_DECISION), pickled


def _forgetful(program: Program, places: list[int], now: str) -> InputError:
    return InputError(
        f"the program is not deterministic: its decision on {program.name(places)} satisfied every "
        f"row, but in a new process {now}; a decision must depend on the sample alone, "
        "not on chance or on earlier calls"
    )
