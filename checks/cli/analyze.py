"""`pacproof analyze`, and `analyze` in Python."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any, get_args

from pacproof.checks.cli.options import (
    add_json,
    add_program_options,
    add_timeout,
    require_limits,
)
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import exact
from pacproof.checks.output.views.analysis import Analyzed
from pacproof.checks.output.views.console import Console
from pacproof.checks.tools.algorithms.analysis.analyzing import analyze_sizes
from pacproof.checks.tools.algorithms.analysis.request import Request, read_sizes
from pacproof.checks.tools.algorithms.definitions.probability import Dependence

# Each with its placeholder and its help.
_WHOLE_NUMBERS = {
    "longest": ("M", "the length of the longest sample (default: %(default)s)"),
    "size": ("K", "analyze constraints(K)"),
    "samples": ("N", "the N of the failure probability P(V > E), and the largest N for --bound"),
    "bound_from": ("N", "the least N for which the bound is claimed (default: 1)"),
    "recheck": ("K", "decide up to K samples again, to test determinism (default: %(default)s)"),
    "schemes": ("D", "find the least information set at sizes up to D (default: %(default)s)"),
}
_TEXTS = {
    "sizes": ("A..B", "tabulate constraints(A) to constraints(B)"),
    "epsilon": ("E", "the risk to stay below, such as 0.1 or 1/2"),
    "bound": (
        "EXPR",
        "hunt for a counterexample to P(V > epsilon) <= EXPR, which is in N and epsilon, "
        "or is a kind of `bound`, such as 'convex --dimension 2'",
    ),
}


def analyze(
    file: str | Path | None = None,
    *,
    constraints: Iterable[Any] | Callable[..., Iterable[Any]] | None = None,
    decide: Callable[[Any], Any] | None = None,
    satisfies: Callable[[Any, Any], object] | None = None,
    weights: Iterable[Any] | Callable[..., Iterable[Any]] | None = None,
    longest: int = Request.longest,
    size: int | None = None,
    sizes: Iterable[int] | str | None = None,
    samples: int | None = None,
    epsilon: Fraction | int | str | None = None,
    bound: str | None = None,
    bound_from: int | None = None,
    depends_on: Dependence = Request.depends_on,
    schemes: int | None = Request.schemes,
    recheck: int = Request.recheck,
    timeout: float = Request.timeout,
    call_timeout: float = Request.call_timeout,
    tolerance: float = Request.tolerance,
    same_decision: Callable[[Any, Any], object] | None = None,
) -> Analyzed:
    """Test an algorithm against every definition. Give a file, or what the file would define."""
    names = {"constraints": constraints, "decide": decide, "satisfies": satisfies}
    given = [value is not None for value in names.values()]
    is_file = isinstance(file, str | Path) and not any(given) and weights is None
    is_file = is_file and same_decision is None
    if not (is_file or (file is None and all(given))):
        raise InputError("give either a file's path, or constraints=, decide= and satisfies=")
    if size is not None and sizes is not None:
        raise InputError("--size is not allowed with --sizes; give one of them")
    require_limits(timeout=timeout, call_timeout=call_timeout)
    risk = None if epsilon is None else exact(epsilon, "--epsilon")
    request = Request(longest, samples, risk, bound, bound_from, depends_on, schemes, recheck,
                      timeout, call_timeout, tolerance)  # fmt: skip
    chosen = sizes if size is None else [size]
    wanted = [None] if chosen is None else read_sizes(chosen)
    optional = {"weights": weights, "same_decision": same_decision}
    source = names | optional if file is None else Path(file)
    name = getattr(decide, "__name__", "decide") if file is None else str(source)
    return Analyzed(name, analyze_sizes(source, wanted, request), request, grown=sizes is not None)


def configure(parser: argparse.ArgumentParser) -> None:
    defines = "defines constraints, decide(sample) and satisfies(decision, constraint)"
    parser.add_argument("file", metavar="FILE.py", help=defines)
    schemes = parser.add_mutually_exclusive_group()
    for name, (placeholder, text) in (_TEXTS | _WHOLE_NUMBERS).items():
        (schemes if name == "schemes" else parser).add_argument(
            f"--{name.replace('_', '-')}",
            type=str if name in _TEXTS else int,
            default=getattr(Request, name, None),
            metavar=placeholder,
            help=text,
        )
    schemes.add_argument("--no-schemes", action="store_true", help="leave compression schemes out")
    parser.add_argument(
        "--depends-on",
        choices=get_args(Dependence),
        default=Request.depends_on,
        help="what of a sample decides; counts or set allow a far larger N (default: %(default)s)",
    )
    add_timeout(parser, Request.timeout, "the analysis of each size")
    add_program_options(parser, Request.call_timeout, Request.tolerance)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    options = dict(vars(arguments))
    if options.pop("no_schemes"):
        options["schemes"] = None
    del options["json"]
    result = analyze(**options)
    if arguments.json:
        Console().json(result.as_json())
    else:
        result.write(Console())
    return 0
