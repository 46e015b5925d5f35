"""Tries a conjecture on every table up to a size, and gives the verdict that this earns."""

from __future__ import annotations

import hashlib
import time
from typing import NamedTuple

from pysat.solvers import Cadical195

from pacproof.checks.claims.records import Entry, Evidence, Formula, Result, Trials, Verdict
from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.processes.children import (
    Children,
    Died,
    Message,
    Send,
    TimedOut,
    run_limited,
)
from pacproof.checks.language.reader import Parsed
from pacproof.checks.tools.algorithms.definitions.findings import DIMENSIONS, PROPERTIES, Findings
from pacproof.checks.tools.algorithms.definitions.labels import set_text
from pacproof.checks.tools.algorithms.search.conjecture import Goal, goal, holds, hypotheses
from pacproof.checks.tools.algorithms.search.counting import count_tables
from pacproof.checks.tools.algorithms.search.encoding import Encoding, estimated_clauses
from pacproof.checks.tools.algorithms.search.tables import Table, analyze_table, rows, size_of

MAX_CLAUSES = 5_000_000
# A scope past the limit is still searched this far, since a small witness settles it.
ALWAYS_SEARCHED = 4


class Example(NamedTuple):
    table: Table
    findings: Findings


def find_table(wanted: Goal, size: int) -> Table | None:
    encoding = Encoding(wanted, size)
    with Cadical195() as solver:
        add = solver.add_clause
        for clause in encoding.clauses():
            add(clause)
        return encoding.table(solver.get_model()) if solver.solve() else None


def _confirmed(conjecture: Parsed, size: int, wanted: bool) -> Example | None:
    """A table on which the conjecture has the wanted value, according to `analyze` too."""
    table = find_table(goal(conjecture, size, wanted), size)
    if table is None:
        return None
    findings = analyze_table(table)
    if holds(conjecture, findings) != wanted:
        raise AssertionError(f"analyze does not confirm the solver's table {table}")
    return Example(table, findings)


def _explore(conjecture: Parsed, up_to: int, send: Send) -> None:
    """Sends for each size a counterexample, or else whether the hypotheses have held so far."""
    sizes = range(1, up_to + 1)
    too_large = [n for n in sizes if estimated_clauses(goal(conjecture, n, False), n) > MAX_CLAUSES]
    possible = False
    for size in sizes:
        if too_large and size > ALWAYS_SEARCHED:
            raise InputError(
                f"on {too_large[0]} constraints this formula needs more than {MAX_CLAUSES:,} "
                f"clauses, which is the limit; use --up-to {too_large[0] - 1}"
            )
        if found := _confirmed(conjecture, size, False):
            send(found)
            return
        possible = possible or _confirmed(hypotheses(conjecture), size, True) is not None
        send(possible)


def _witness(table: Table, findings: Findings) -> dict[str, str]:
    return {
        "constraints": str(size_of(table)),
        "table": "; ".join(" ↦ ".join(map(set_text, row)) for row in rows(table)),
        **{name: str(findings.values[name]).lower() for name in (*PROPERTIES, *DIMENSIONS)},
    }


def search_up_to(
    conjecture: Parsed, statement: str, up_to: int, *, seconds: float
) -> tuple[Result, Example | None]:
    """Sizes are tried in order, so a witness has the fewest constraints. `seconds` is for each."""
    started = time.monotonic()
    done, last = 0, None
    with Children() as children:
        children.start(lambda send: _explore(conjecture, up_to, send), seconds=seconds)
        while isinstance(event := children.next_event()[1], Message):
            done, last = done + 1, event.value
    if isinstance(event.failure, InputError):
        raise event.failure

    example = last if isinstance(last, Example) else None
    verdict, reason, noun = Verdict.BOUNDED, None, "constraint" + "s" * (done > 1)
    if example:
        verdict, reason = Verdict.REFUTED, f"false for a table on {done} {noun}"
    elif done < up_to:
        verdict = Verdict.UNKNOWN if isinstance(event.failure, TimedOut) else Verdict.ERROR
        reason = f"at size {done + 1}: {event.failure}; no smaller table is a counterexample"
    elif not last:
        verdict, reason = Verdict.UNKNOWN, "the hypotheses cannot all hold on any table in scope"
    entry = Entry(
        id="search",
        role="claim",
        statement=Formula(statement, ""),
        digest=hashlib.sha256(statement.encode()).hexdigest(),
        module="",
        file="",
        line=0,
        kind="conjecture",
        source="the command line",
        expected=Verdict.BOUNDED,
    )
    scope = f"every table on {'1 to ' * (done > 1)}{done} {noun}"
    trials = Trials(scope, done, _witness(*example) if example else None) if done else None
    evidence = Evidence(entry, trials=trials, seconds=time.monotonic() - started)
    return Result(evidence, verdict, reason), example


def count_at(conjecture: Parsed, size: int, *, seconds: float) -> int:
    """The tables on exactly `size` constraints that satisfy the formula."""

    def work() -> int:
        wanted = goal(conjecture, size)
        if estimated_clauses(wanted, size, counting=True) > MAX_CLAUSES:
            raise InputError(
                f"on {size} constraints this formula needs more than {MAX_CLAUSES:,} clauses, "
                "which is the limit; use fewer constraints"
            )
        return count_tables(wanted, size)

    try:
        return run_limited(work, seconds=seconds)
    except TimedOut as error:
        raise Undecided(f"counting was {error}; raise --timeout or use fewer constraints") from None
    except Died as error:
        raise Undecided(f"counting did not finish: {error}") from None
