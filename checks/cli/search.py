"""`pacproof search`, and `search` in Python."""

import argparse
import os
import sys
from pathlib import Path
from typing import overload

from pacproof.checks.claims.records import Verdict
from pacproof.checks.cli.options import add_json, add_timeout, allow_leading_minus, require_limits
from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.folders import write_new_file
from pacproof.checks.output.views.claim_json import SCHEMA
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.searched import Counted, Searched
from pacproof.checks.tools.algorithms.options import require_whole
from pacproof.checks.tools.algorithms.search.conjecture import read_conjecture
from pacproof.checks.tools.algorithms.search.searching import count_at, search_up_to
from pacproof.checks.tools.algorithms.search.tables import table_source

MAX_SIZE = 12
MAX_COUNTED_SIZE = 8
TIMEOUT = 300


@overload
def search(formula: str, *, count: int, timeout: float = ...) -> Counted: ...
@overload
def search(
    formula: str, *, up_to: int, witness: str | Path | None = ..., timeout: float = ...
) -> Searched: ...
def search(
    formula: str,
    *,
    up_to: int | None = None,
    count: int | None = None,
    witness: str | Path | None = None,
    timeout: float = TIMEOUT,
) -> Searched | Counted:
    """Try a conjecture on all tables `up_to` a size, or `count` those of a size that satisfy it."""
    require_limits(timeout=timeout)
    if not isinstance(formula, str):
        raise InputError('give the formula as text, such as "stable -> vc <= 2"')
    conjecture, statement = read_conjecture(formula), " ".join(formula.split())
    if count is not None and up_to is None:
        require_whole(1, MAX_COUNTED_SIZE, count=count)
        if witness is not None:
            raise InputError("--count finds no counterexample to write; use --witness with --up-to")
        return Counted(statement, count, count_at(conjecture, count, seconds=timeout))
    if up_to is None or count is not None:
        raise InputError("give --up-to or --count; both at once are not allowed")
    require_whole(1, MAX_SIZE, up_to=up_to)
    # Refused now, since the search may be long.
    if witness is not None and os.path.lexists(witness):
        raise InputError(f"{witness} exists, and --witness overwrites nothing; choose another name")
    if witness is not None and not os.path.lexists(folder := Path(witness).parent):
        raise InputError(f"there is no folder {folder} for --witness; create it first")
    result, example = search_up_to(conjecture, statement, up_to, seconds=timeout)
    if witness is not None and example:
        write_new_file(Path(witness), table_source(example.table, statement))
    return Searched(result, example)


def configure(parser: argparse.ArgumentParser) -> None:
    allow_leading_minus(parser)
    parser.add_argument(
        "formula",
        metavar="FORMULA",
        help="consistent, stable, stable_from_empty, monotone and comparisons of vc, dvc and "
        "strong_compression, joined by and, or, not and ->",
    )
    for flag, text in {
        "--up-to": "look for a counterexample among all tables on 1 to N constraints",
        "--count": "instead, count the tables on exactly N constraints that satisfy the formula",
    }.items():
        parser.add_argument(flag, type=int, metavar="N", help=text)
    writes = "write a counterexample to this new file, for `pacproof analyze`"
    parser.add_argument("--witness", type=Path, metavar="FILE.py", help=writes)
    add_timeout(parser, TIMEOUT, "each size")
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    console, errors = Console(), Console(sys.stderr)
    options = {name: value for name, value in vars(arguments).items() if name != "json"}
    try:
        result: Searched | Counted = search(**options)
    except Undecided as error:
        errors.line(f"pacproof: {error}")
        if arguments.json:
            console.json({"schema": SCHEMA, "count": None, "reason": str(error)})
        return 1
    if arguments.json:
        console.json(result.as_json())
    else:
        result.write(console)
    if isinstance(result, Counted):
        return 0
    if path := arguments.witness:
        sys.stdout.flush()
        errors.line(
            f"Wrote {path}; analyze it with --longest {int(result.witness['constraints']) + 1}."
            if result.witness
            else f"There is no counterexample to write to {path}."
        )
    return 0 if result.verdict is Verdict.BOUNDED else 1
