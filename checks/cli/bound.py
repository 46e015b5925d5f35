"""`pacproof bound`: certified sample sizes, risks and confidences."""

import argparse
import re
import sys
from collections.abc import Iterable
from itertools import islice
from typing import Literal, overload

from pacproof.checks.cli.options import add_json
from pacproof.checks.core.errors import Undecided
from pacproof.checks.output.views.bounds import (
    ShownBound,
    ShownTable,
    bound_json,
    show_bound,
    show_table,
)
from pacproof.checks.output.views.claim_json import SCHEMA
from pacproof.checks.output.views.console import Console
from pacproof.checks.tools.bounds.answers import Bound, Exact, answer_all
from pacproof.checks.tools.bounds.catalogue import COMPARE, all_kinds
from pacproof.checks.tools.bounds.claim_verdicts import verdicts_of
from pacproof.checks.tools.bounds.kinds import Parameter
from pacproof.checks.tools.bounds.lists import MAX_ROWS, ambiguities, expand, is_single
from pacproof.checks.tools.bounds.questions import pose

_QUANTITIES = {
    "epsilon": ("E", "the risk to stay below"),
    "beta": ("B", "the probability of failure, at most 1/2"),
    "confidence": ("C", "in place of --beta: 1 - B, such as 99%%"),
    "delta": ("B", "another name for --beta"),
    "samples": ("N", "the number of independent samples"),
}

_NUMBERS = """\
Numbers are exact: 0.05, 5%, 1/20, 5e-2, 10_000. A list or a range gives a table:
  1,2,5   1..10   100..500:100   1e-3..1e-9:x10

examples:
  pacproof bound convex --dimension 10 --epsilon 5% --beta 1e-6
  pacproof bound observed --support 20 --samples 1000 --beta 1e-6
  pacproof bound test-set --samples 1000 --epsilon 2% --confidence 95%
  pacproof bound conformal --samples 500 --epsilon 10%
  pacproof bound compare --dimension 10 --size 10 --epsilon 5% --beta 1e-6"""


@overload
def bound(  # type: ignore[overload-overlap]
    kind: Literal["compare"], **given: Exact | Iterable[Exact] | None
) -> list[Bound]: ...
@overload
def bound(kind: str, **given: Exact | None) -> Bound: ...  # type: ignore[overload-overlap]
@overload
def bound(kind: str, **given: Exact | Iterable[Exact] | None) -> list[Bound]: ...
def bound(kind: str, **given: Exact | Iterable[Exact] | None) -> Bound | list[Bound]:
    """From two of `epsilon`, `beta` (or `delta`, or `confidence`) and `samples`, compute the third.

    >>> bound("convex", dimension=10, epsilon="5%", beta="1e-6").samples
    643

    With all three, it says whether they are `met`, or finds the `largest` number of `removed` or
    `errors`. A float is read as the decimal that it prints as. If a number is a list or a
    range, or `kind` is "compare", the result is a list. Bad input raises `InputError`.
    """
    lists = {
        key: list(islice(value, MAX_ROWS + 1))
        for key, value in given.items()
        if isinstance(value, Iterable) and not isinstance(value, str | bytes)
    }
    asked = {key: lists.get(key, [value]) for key, value in given.items() if value is not None}
    rows = ShownTable(ShownBound(**vars(row)) for row in answer_all(pose(kind, asked, str)))
    return rows if lists or kind == COMPARE else rows[0]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.usage = "%(prog)s KIND [--epsilon E] [--beta B] [--samples N] [parameters] [--json]"
    parser.epilog = f"{_kinds_help()}\n\n{_NUMBERS}"
    # Otherwise `--beta -1e-6` is reported as a missing value, not as a negative one.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument("kind", metavar="KIND", help="one of the kinds below")
    add_json(parser)
    quantities = parser.add_argument_group(
        "give two to compute the third, or all three to check them"
    )
    for name, (letter, meaning) in _QUANTITIES.items():
        quantities.add_argument(
            f"--{name}", metavar=letter, nargs="+", action="extend", help=meaning
        )
    group = parser.add_argument_group("parameters")
    for name, uses in _parameters().items():
        meanings = ", or ".join(dict.fromkeys(p.meaning for p in uses))
        default = "" if uses[0].default is None else f" (default: {uses[0].default})"
        default += "; leave it out to find the largest" * uses[0].solvable
        group.add_argument(
            f"--{name}", metavar=uses[0].letter, nargs="+", action="extend", help=meanings + default
        )


def run(arguments: argparse.Namespace) -> int:
    whole = {name: uses[0].whole for name, uses in _parameters().items()} | {"samples": True}
    typed = {key: words for key in (*whole, *_QUANTITIES) if (words := getattr(arguments, key))}
    asked = {
        key: expand(words, _option(key), probability=key not in whole)
        for key, words in typed.items()
    }
    groups = pose(arguments.kind, asked, _option)
    warnings = []
    for key, words in typed.items():
        warnings += ambiguities(words, _option(key), whole=whole.get(key, False))
    errors = Console(sys.stderr)
    for warning in warnings:
        errors.line("pacproof: ", ("warning: ", "yellow"), warning)
    try:
        rows = answer_all(groups)
    except Undecided as reason:
        errors.line(f"pacproof: no certified answer: {reason}")
        if arguments.json:
            Console().json({"schema": SCHEMA, "bound": arguments.kind, "reason": str(reason)})
        return 1
    claims = verdicts_of(row.claim for row in rows if row.claim)
    table = arguments.kind == COMPARE or not all(map(is_single, typed.values()))
    console = Console()
    if arguments.json:
        objects = [bound_json(row, claims) for row in rows]
        body = {"bound": arguments.kind, "rows": objects} if table else objects[0]
        console.json({"schema": SCHEMA, **body, "warnings": warnings})
    elif table:
        show_table(console, rows, claims)
    else:
        show_bound(console, rows[0], claims)
    usable = [
        row.reason is None and not (row.claim and claims[row.claim].broken)
        for row in rows
        if row.suggested
    ]
    return int(not (all(usable) if rows[0].solved is None else any(usable)))


def _option(name: str) -> str:
    return f"--{name}"


def _parameters() -> dict[str, list[Parameter]]:
    parameters: dict[str, list[Parameter]] = {}
    for kind in all_kinds().values():
        for parameter in kind.parameters:
            parameters.setdefault(parameter.name, []).append(parameter)
    return parameters


def _kinds_help() -> str:
    lines = ["kinds:"]
    for kind in all_kinds().values():
        options = (
            f"--{p.name} {p.letter}" if p.default is None else f"[--{p.name} {p.letter}]"
            for p in kind.parameters
        )
        lines.append(f"  {kind.name:<14}{kind.purpose or kind.assumes}")
        lines += [f"{'':<18}{' '.join(options)}"] * bool(kind.parameters)
    lines.append(f"  {COMPARE:<14}every kind whose parameters are given, the tightest first")
    return "\n".join(lines)
