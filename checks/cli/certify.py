"""`pacproof certify`, and `certify` in Python."""

from __future__ import annotations

import argparse
import sys
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pacproof.checks.cli.options import (
    add_json,
    add_program_options,
    add_timeout,
    allow_leading_minus,
    require_limits,
)
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.certified import Certified, claims_behind
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.status import status_line
from pacproof.checks.tools.algorithms.analysis.analyzing import naming
from pacproof.checks.tools.algorithms.options import require_tolerance
from pacproof.checks.tools.bounds.answers import Exact
from pacproof.checks.tools.bounds.claim_verdicts import checked_meanwhile
from pacproof.checks.tools.bounds.questions import probability
from pacproof.checks.tools.certify.certifying import Limits, certify_rows
from pacproof.checks.tools.certify.rows import rows_of
from pacproof.checks.tools.certify.table import read_table


def certify(
    file: str | Path | None = None,
    data: str | Path | Iterable[Any] | None = None,
    *,
    beta: Exact,
    decide: Callable[[Any], Any] | None = None,
    satisfies: Callable[[Any, Any], object] | None = None,
    same_decision: Callable[[Any, Any], object] | None = None,
    tolerance: float = Limits.tolerance,
    timeout: float = Limits.timeout,
    call_timeout: float = Limits.call_timeout,
) -> Certified:
    """Bound the risk of a program's decision on some scenarios.

    Give a file, or the functions that it would define. `data` is a table's path, an array, a data
    frame or a list of rows.
    """
    names = {"decide": decide, "satisfies": satisfies, "same_decision": same_decision}
    is_file = isinstance(file, str | Path) and all(each is None for each in names.values())
    is_functions = file is None and decide is not None and satisfies is not None
    if data is None or not (is_file or is_functions):
        raise InputError("give a file's path and the data, or data=, decide= and satisfies=")
    failure = probability("beta", beta, "--beta")
    require_limits(timeout=timeout, call_timeout=call_timeout)
    require_tolerance(tolerance)
    if isinstance(data, str | Path):
        with naming(data, "{}: "):
            scenarios = read_table(Path(data))
    else:
        scenarios = rows_of(data)
    source, limits = names if file is None else Path(file), Limits(timeout, call_timeout, tolerance)
    with status_line() as report:
        found = certify_rows(source, scenarios.rows, limits, report)
    result = Certified(found, scenarios, failure)
    for warning in result.warnings:
        warnings.warn(warning, stacklevel=2)
    return result


def configure(parser: argparse.ArgumentParser) -> None:
    allow_leading_minus(parser)
    defines = "defines decide(sample) and satisfies(decision, constraint)"
    parser.add_argument("file", metavar="FILE.py", help=defines)
    parser.add_argument(
        "data", metavar="DATA.csv", help="a scenario to a row, which becomes a tuple of floats"
    )
    parser.add_argument(
        "--beta",
        "--delta",
        required=True,
        metavar="B",
        help="the probability of failure; the confidence is 1 - B",
    )
    add_timeout(parser, Limits.timeout, "the search, and again for its confirmation")
    add_program_options(parser, Limits.call_timeout, Limits.tolerance)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    options = dict(vars(arguments))
    del options["json"]
    with status_line() as report, checked_meanwhile(claims_behind()):
        with warnings.catch_warnings(action="ignore"):
            result = certify(**options)
        for warning in result.warnings:
            Console(sys.stderr).line("pacproof: ", ("warning: ", "yellow"), warning)
        report("checking the claims behind the bounds")
    if arguments.json:
        Console().json(result.as_json())
    else:
        result.write(Console())
    return int(not result.usable)
