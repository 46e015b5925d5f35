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
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.comparison import Comparison
from pacproof.checks.tools.certify.discarding import binding_rows
from pacproof.checks.tools.certify.independence import ADVICE, Evidence, evidence_against
from pacproof.checks.tools.certify.probes import LEAK_ADVICE, refuse_leaks, uses_column
from pacproof.checks.tools.certify.program import Failed, Program, RowTrace, Solved
from pacproof.checks.tools.certify.rows import Scenarios
from pacproof.checks.tools.certify.stability import Stability, spot_check
from pacproof.checks.tools.certify.support import Found, find_support, solve_all
from pacproof.checks.tools.certify.violations import Ruler, Size

_LONGEST_DECISION = 1_000_000
MEASURED_VIOLATIONS = 200
_EVIDENCE_SHOWN = 3


@dataclass(frozen=True)
class Request:
    beta: float
    timeout: float = 600
    call_timeout: float = 60
    # None measures the solver's noise.
    tolerance: float | None = None
    independent: bool = False
    dimension: int | None = None


@dataclass(frozen=True)
class Support:
    """Places in the data, and the decision that they give."""

    places: list[int]
    decision: str
    # The decision itself, if it can leave the child.
    pickled: bytes | None
    violated: list[int]
    sizes: list[Size]
    # The decision on all the rows, if it is another. If not, how far apart noise puts the two.
    whole: str | None
    noise: float
    stability: Stability
    # Given a dimension: how many rows give the decision as hard constraints, if any do.
    binding: int | None
    # What the user has overruled.
    evidence: list[str]
    solves: int


def checked_evidence(scenarios: Scenarios, independent: bool) -> list[Evidence]:
    """Refuses rows that look dependent, unless the user vouches for them."""
    evidence = evidence_against(scenarios)
    against = [each for each in evidence if each.cause != "label"]
    if against and not independent:
        shown = "; ".join(each.text for each in against[:_EVIDENCE_SHOWN])
        more = len(against) - _EVIDENCE_SHOWN
        raise InputError(
            f"the rows do not look like independent draws: {shown}"
            f"{f'; and {more:,} more columns fail' * (more > 0)}. {ADVICE[against[0].cause]}"
        )
    return evidence


def certify_rows(
    given: Path | Mapping[str, object],
    scenarios: Scenarios,
    evidence: Sequence[Evidence],
    request: Request,
    report: Callable[[str], None] = lambda words: None,
) -> Support:
    """`given` is a file, or the names that a file would define."""
    trace = RowTrace(len(scenarios.rows), report)

    def program() -> Program:
        if scenarios.file:
            trace.stop_on_opening(scenarios.file)
        return Program(Source(given, trace, lists_constraints=False), scenarios, trace)

    run = partial(
        supervise, trace=trace, seconds=request.timeout, call_seconds=request.call_timeout
    )
    with naming(given if isinstance(given, Path) else None, "{}: "):
        try:
            found = run(lambda: find_support(program(), request.tolerance, request.beta))
            return run(lambda: _confirmed(program(), found, evidence, request, trace))
        except InputError:
            if trace.has_opened_table:
                opening = trace.describe("opened the table that is being certified")
                raise InputError(f"{opening}. {LEAK_ADVICE}") from None
            raise


def _confirmed(
    program: Program, found: Found, evidence: Sequence[Evidence], request: Request, trace: RowTrace
) -> Support:
    """The first call in a new process, so that the decision owes nothing to rows seen earlier."""
    places = found.places
    try:
        support = program.solve(places)
        violated = program.violated(support, range(program.size))
    except Failed as failure:
        raise _forgetful(program, places, str(failure)) from None
    # Now, since later calls may change the very object that was checked.
    text, pickled = recorded = _recorded(support.decision)
    ruler = Ruler(program, support, set(violated))
    sizes = list(filter(None, map(ruler.size, violated[:MEASURED_VIOLATIONS])))
    new = sorted(set(violated).difference(found.violated, places))
    strays = [(place, ruler.size(place)) for place in new[:MEASURED_VIOLATIONS]]
    whole = support if len(places) == program.size else solve_all(program)[0]
    comparison = Comparison(program, whole, request.tolerance)
    for place, size in strays:
        if not size or size.share > comparison.noise:
            raise _forgetful(program, places, f"it violates row {place + 1}")
    is_reused = whole is not support and whole.decision is support.decision
    if is_reused and _recorded(support.decision) != recorded:
        raise InputError(
            f"decide returns the same {type(support.decision).__name__} every time and changes it, "
            "so decisions cannot be compared; return its values, in a tuple or a dict"
        )
    for _ in range(2):
        again = program.solve(places)
        if not comparison.same(support, again):
            raise two_decisions(program.name(places), support.decision, again.decision)
    refuse_leaks(program, support, set(violated))
    overruled = _overruled(program, support, evidence, request.independent)
    is_own = comparison.same(support, whole)
    return Support(
        places,
        text,
        pickled,
        violated,
        sizes,
        whole=None if is_own else label(whole.decision),
        noise=comparison.gap(support, whole) if is_own and not program.has_own_comparison else 0,
        stability=spot_check(program, comparison, support, whole, violated),
        binding=request.dimension
        and binding_rows(program, support, violated, comparison, request.dimension),
        evidence=overruled,
        solves=trace.solves,
    )


def _overruled(
    program: Program,
    support: Solved,
    evidence: Sequence[Evidence],
    independent: bool,
) -> list[str]:
    """Nobody can vouch for a row's number, and dates count only if the program uses them."""
    doubts = []
    for each in evidence:
        is_idle = each.cause in ("counter", "label")
        if is_idle and uses_column(program, support, each.column or 0):
            if each.cause == "counter" or not independent:
                raise InputError(f"{each.text}, and the program uses it. {ADVICE[each.cause]}")
        elif each.cause == "label":
            continue
        doubts.append(each.text)
    return doubts


def _recorded(decision: object) -> tuple[str, bytes | None]:
    pickled = None
    with contextlib.suppress(Exception):
        pickled = pickle.dumps(decision)
    return label(decision, _LONGEST_DECISION), pickled


def _forgetful(program: Program, places: list[int], now: str) -> InputError:
    return InputError(
        f"the program is not deterministic: its decision on {program.name(places)} passed the "
        f"search, but in a new process {now}; a decision must depend on the sample alone, "
        "not on chance or on earlier calls"
    )
