"""`pacproof certify`, and `certify` in Python."""

from __future__ import annotations

import argparse
import csv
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
    positive_integer,
    require_limits,
)
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.certified import Certified
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.status import status_line
from pacproof.checks.tools.algorithms.analysis.analyzing import naming
from pacproof.checks.tools.algorithms.options import require_tolerance, require_whole
from pacproof.checks.tools.bounds.answers import Exact
from pacproof.checks.tools.bounds.claim_verdicts import checked_meanwhile
from pacproof.checks.tools.bounds.questions import failure_chance
from pacproof.checks.tools.certify.certifying import Request, certify_rows, checked_evidence
from pacproof.checks.tools.certify.figures import usual_claims
from pacproof.checks.tools.certify.rows import MAX_ROWS, Scenarios, columns_of


def certify(
    file: str | Path | None = None,
    data: str | Path | Iterable[Any] | None = None,
    *,
    beta: Exact | None = None,
    decide: Callable[[Any], Any] | None = None,
    satisfies: Callable[[Any, Any], object] | None = None,
    same_decision: Callable[[Any, Any], object] | None = None,
    tolerance: float | None = None,
    timeout: float = Request.timeout,
    call_timeout: float = Request.call_timeout,
    confidence: Exact | None = None,
    dimension: int | None = None,
    independent: bool = False,
    columns: str | Iterable[str | int] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
) -> Certified:
    """Bound the risk of a program's decision on some scenarios.

    Give a file, or the functions that it would define. `data` is a table's path, an array, a data
    frame or a list of rows. The other arguments are the options of the command.
    """
    names = {"decide": decide, "satisfies": satisfies, "same_decision": same_decision}
    is_file = isinstance(file, str | Path) and all(each is None for each in names.values())
    is_functions = file is None and decide is not None and satisfies is not None
    if data is None or not (is_file or is_functions):
        raise InputError("give a file's path and the data, or data=, decide= and satisfies=")
    chances = {"beta": beta, "confidence": confidence}
    failure = failure_chance({k: v for k, v in chances.items() if v is not None}, "--{}".format)
    require_limits(timeout=timeout, call_timeout=call_timeout)
    require_tolerance(tolerance or 0)
    require_whole(1, MAX_ROWS, dimension=1 if dimension is None else dimension)
    path, wanted = str(data) if isinstance(data, str | Path) else None, _listed(columns)
    with naming("standard input" if path == "-" else path, "{}: "):
        if isinstance(data, str | Path):
            # pandas loads only now.
            from pacproof.checks.tools.certify.table import Reading, read_table

            sign = "\t" if separator in ("tab", "\\t") else separator
            scenarios = read_table(data, Reading(wanted, header, decimal, encoding, sign, sheet))
        else:
            scenarios = Scenarios(columns_of(data, wanted))
        evidence = checked_evidence(scenarios, independent)
    rough = max(float(failure), 1e-300)
    request = Request(rough, timeout, call_timeout, tolerance, independent, dimension)
    with status_line() as report:
        source = names if file is None else Path(file)
        found = certify_rows(source, scenarios, evidence, request, report)
    result = Certified(found, scenarios, failure, dimension)
    for warning in result.warnings:
        warnings.warn(warning, stacklevel=2)
    return result


def _listed(columns: str | Iterable[str | int] | None) -> list[str | int] | None:
    if isinstance(columns, str | int):
        words = next(csv.reader([" ".join(str(columns).splitlines())], skipinitialspace=True))
        return [word.strip() for word in words]
    return None if columns is None else list(columns)


def configure(parser: argparse.ArgumentParser) -> None:
    allow_leading_minus(parser)
    add = parser.add_argument
    defines = "defines decide(sample) and satisfies(decision, constraint)"
    add("file", metavar="FILE.py", help=defines)
    formats = "CSV, xlsx, Parquet or .npy, or - for standard input"
    add("data", metavar="DATA", help=f"a table with a scenario in each row: {formats}")
    add("--confidence", metavar="C", help="how sure the bound must be, such as 99%%")
    add("--beta", "--delta", metavar="B", help="in its place: the probability of failure, 1 - C")
    add(
        "--dimension",
        type=positive_integer,
        metavar="d",
        help="the program is convex in d variables (with the extra one for a min-max program's "
        "worst cost), which gives a further figure",
    )
    add(
        "--independent",
        action="store_true",
        help="you vouch for rows that look dependent; the answer repeats the evidence",
    )
    add_timeout(parser, Request.timeout, "the search, and again for its confirmation")
    add_program_options(parser, Request.call_timeout, None)
    add_json(parser)
    add = parser.add_argument_group("the table").add_argument
    add("--columns", metavar="A,B", help="the columns to use, by name or by number from 1")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row has names")
    add("--decimal", metavar="MARK", help="the decimal mark, . or , (the other marks thousands)")
    add("--separator", metavar="SIGN", help="what separates cells, such as ; or tab")
    add("--encoding", metavar="NAME", help="such as cp1252 (default: UTF-8 or UTF-16)")
    add("--sheet", metavar="NAME", help="which sheet of a workbook")


def run(arguments: argparse.Namespace) -> int:
    options = dict(vars(arguments))
    del options["json"]
    with status_line() as report, checked_meanwhile(usual_claims()):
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
