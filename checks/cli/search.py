"""`pacproof search`: try a conjecture about all algorithms on every small table."""

import argparse
import sys
from pathlib import Path

from pacproof.checks.algorithms.search.formula import read_conjecture
from pacproof.checks.algorithms.search.searching import MAX_COUNTED_SIZE, MAX_SIZE, count, search
from pacproof.checks.algorithms.search.tables import table_source
from pacproof.checks.claims.records import Verdict
from pacproof.checks.cli.analyze import whole_number
from pacproof.checks.cli.ask import allow_leading_minus
from pacproof.checks.cli.options import add_json, add_timeout
from pacproof.checks.errors import InputError, Undecided
from pacproof.checks.views.claim_json import SCHEMA
from pacproof.checks.views.console import Console
from pacproof.checks.views.search import search_json, show_count, show_search


def configure(parser: argparse.ArgumentParser) -> None:
    allow_leading_minus(parser)
    parser.add_argument(
        "formula",
        metavar="FORMULA",
        help="consistent, stable, stable_from_empty, monotone and comparisons of vc, dvc and "
        "strong_compression, joined by and, or, not and ->",
    )
    scope = parser.add_mutually_exclusive_group(required=True)
    scope.add_argument(
        "--up-to",
        type=whole_number(1, MAX_SIZE),
        metavar="N",
        help="look for a counterexample among all tables on 1 to N constraints",
    )
    scope.add_argument(
        "--count",
        type=whole_number(1, MAX_COUNTED_SIZE),
        metavar="N",
        help="count the tables on exactly N constraints that satisfy the formula",
    )
    parser.add_argument(
        "--witness",
        type=Path,
        metavar="FILE.py",
        help="write a counterexample to this new file, for `pacproof analyze`",
    )
    add_timeout(parser, 300, "each size")
    add_json(parser)


def _check_destination(path: Path) -> None:
    try:
        taken, has_folder = path.is_symlink() or path.exists(), path.parent.is_dir()
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}); choose another name") from None
    if taken:
        raise InputError(f"{path} exists, and --witness overwrites nothing; choose another name")
    if not has_folder:
        raise InputError(f"there is no folder {path.parent} for --witness; create it first")


def _write(path: Path, source: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}); choose another name") from None


def run(arguments: argparse.Namespace) -> int:
    conjecture = read_conjecture(arguments.formula)
    statement = " ".join(arguments.formula.split())
    console, errors = Console(), Console(sys.stderr)
    if arguments.count is not None:
        if arguments.witness:
            raise InputError("--count finds no counterexample to write; use --witness with --up-to")
        try:
            tables = count(conjecture, arguments.count, seconds=arguments.timeout)
        except Undecided as error:
            errors.line(f"pacproof: {error}")
            if arguments.json:
                console.json({"schema": SCHEMA, "count": None, "reason": str(error)})
            return 1
        if arguments.json:
            console.json({"schema": SCHEMA, "count": tables})
        else:
            show_count(console, statement, arguments.count, tables)
        return 0

    if arguments.witness:
        _check_destination(arguments.witness)
    answer = search(conjecture, statement, arguments.up_to, seconds=arguments.timeout)
    if arguments.witness and answer.table:
        _write(arguments.witness, table_source(answer.table, statement))
    if arguments.json:
        console.json(search_json(answer))
    else:
        show_search(console, answer)
    if arguments.witness:
        sys.stdout.flush()
        errors.line(
            f"Wrote {arguments.witness}; analyze it with --longest {answer.analysis.longest}."
            if answer.analysis
            else f"There is no counterexample to write to {arguments.witness}."
        )
    return 0 if answer.result.verdict is Verdict.BOUNDED else 1
