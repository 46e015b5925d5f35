"""Tries a conjecture on every table up to a size, and gives the verdict that this earns."""

from __future__ import annotations

import hashlib
import time
from dataclasses import dataclass

from pysat.solvers import Cadical195

from pacproof.checks.algorithms.analysis import DIMENSIONS, PROPERTIES, Analysis
from pacproof.checks.algorithms.search.conjecture import Conjecture, Goal, goal, holds, hypotheses
from pacproof.checks.algorithms.search.counting import count_tables
from pacproof.checks.algorithms.search.encoding import Encoding, estimated_clauses
from pacproof.checks.algorithms.search.tables import Table, analyze_table, rows, set_text, size_of
from pacproof.checks.claims.records import Entry, Evidence, Formula, Result, Trials, Verdict
from pacproof.checks.errors import InputError, Undecided
from pacproof.checks.processes.children import Children, Died, Message, Send, TimedOut, run_limited

MAX_SIZE = 12
MAX_COUNTED_SIZE = 8
MAX_CLAUSES = 5_000_000
# A scope past the limit is still searched this far, since a small witness settles it.
ALWAYS_SEARCHED = 4


@dataclass(frozen=True)
class Search:
    result: Result
    table: Table | None = None
    analysis: Analysis | None = None


@dataclass(frozen=True)
class _Finding:
    """About one size. `possible`: the hypotheses have held at this size or a smaller one."""

    possible: bool
    table: Table | None = None
    analysis: Analysis | None = None


def find_table(wanted: Goal, size: int) -> Table | None:
    encoding = Encoding(wanted, size)
    with Cadical195() as solver:
        add = solver.add_clause
        for clause in encoding.clauses():
            add(clause)
        return encoding.table(solver.get_model()) if solver.solve() else None


def _confirmed(conjecture: Conjecture, size: int, wanted: bool) -> tuple[Table, Analysis] | None:
    """A table on which the conjecture has the wanted value, according to `analyze` too."""
    table = find_table(goal(conjecture, size, wanted), size)
    if table is None:
        return None
    analysis = analyze_table(table)
    if holds(conjecture, analysis) != wanted:
        raise AssertionError(f"analyze does not confirm the solver's table {table}")
    return table, analysis


def _explore(conjecture: Conjecture, up_to: int, send: Send) -> None:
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
            send(_Finding(True, *found))
            return
        possible = possible or _confirmed(hypotheses(conjecture), size, True) is not None
        send(_Finding(possible))


def _scope(size: int) -> str:
    return "every table on 1 constraint" if size == 1 else f"every table on 1 to {size} constraints"


def _witness(table: Table, analysis: Analysis) -> dict[str, str]:
    return {
        "constraints": str(size_of(table)),
        "table": "; ".join(
            f"{set_text(sampled)} ↦ {set_text(met)}" for sampled, met in rows(table)
        ),
        **{name: str(analysis.holds(name)).lower() for name in PROPERTIES},
        **{name: str(analysis.dimension(name)) for name in DIMENSIONS},
    }


def search(conjecture: Conjecture, statement: str, up_to: int, *, seconds: float) -> Search:
    """Sizes are tried in order, so a witness has the fewest constraints. `seconds` is for each."""
    started = time.monotonic()
    findings: list[_Finding] = []
    with Children() as children:
        children.start(lambda send: _explore(conjecture, up_to, send), seconds=seconds)
        while isinstance(event := children.next_event()[1], Message):
            findings.append(event.value)
    if isinstance(event.failure, InputError):
        raise event.failure

    done = len(findings)
    last = findings[-1] if findings else _Finding(False)
    verdict, reason, witness = Verdict.BOUNDED, None, None
    if last.table and last.analysis:
        verdict, witness = Verdict.REFUTED, _witness(last.table, last.analysis)
        reason = f"false for a table on {done} constraint{'s' * (done > 1)}"
    elif done < up_to:
        verdict = Verdict.UNKNOWN if isinstance(event.failure, TimedOut) else Verdict.ERROR
        reason = f"at size {done + 1}: {event.failure}; no smaller table is a counterexample"
    elif not last.possible:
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
    trials = Trials(_scope(done), done, witness) if done else None
    evidence = Evidence(entry, trials=trials, seconds=time.monotonic() - started)
    return Search(Result(evidence, verdict, reason), last.table, last.analysis)


def count(conjecture: Conjecture, size: int, *, seconds: float) -> int:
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
