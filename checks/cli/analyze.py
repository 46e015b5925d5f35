"""`pacproof analyze`: test a scenario algorithm against every definition of the paper."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from pacproof.checks.algorithms.hunt import Bound
from pacproof.checks.algorithms.request import MAX_LONGEST, Request
from pacproof.checks.algorithms.study import study_file
from pacproof.checks.algorithms.supervision import LONGEST_SAMPLE
from pacproof.checks.cli.options import add_json, add_timeout, seconds
from pacproof.checks.errors import InputError
from pacproof.checks.exact.numbers import parse_exact, simplest
from pacproof.checks.views.analysis import growth_json, show_growth, show_study, study_json
from pacproof.checks.views.console import Console

MAX_SIZES = 64


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"give a whole number from {least} to the limit of {most:,}, not {text!r}"
            )
        return int(text)

    return parse


def _sizes(text: str) -> list[int]:
    sizes: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:\.\.\s*([0-9]{1,9})\s*)?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span:
            raise argparse.ArgumentTypeError(f"write sizes like 2..8 or 3,5,7, not {text!r}")
        sizes.update(span[: MAX_SIZES + 1])
        if len(sizes) > MAX_SIZES:
            raise argparse.ArgumentTypeError(f"the limit is {MAX_SIZES} sizes; give fewer")
    return sorted(sizes)


def configure(parser: argparse.ArgumentParser) -> None:
    default = Request()
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE.py",
        help="defines constraints, decide(sample) and satisfies(decision, constraint)",
    )
    parser.add_argument(
        "--longest",
        type=whole_number(0, MAX_LONGEST),
        default=default.longest,
        metavar="M",
        help="the length of the longest sample (default: %(default)s)",
    )
    sizes = parser.add_mutually_exclusive_group()
    sizes.add_argument(
        "--size", type=whole_number(0, 10**9), metavar="K", help="analyze constraints(K)"
    )
    sizes.add_argument(
        "--sizes", type=_sizes, metavar="A..B", help="tabulate constraints(A) to constraints(B)"
    )
    parser.add_argument(
        "--samples",
        type=whole_number(0, LONGEST_SAMPLE),
        metavar="N",
        help="the N of the failure probability P(V > E), and the largest N for --bound",
    )
    parser.add_argument("--epsilon", metavar="E", help="the tolerance, such as 0.1 or 1/2")
    parser.add_argument(
        "--bound",
        metavar="EXPR",
        help="hunt for a counterexample to P(V > epsilon) <= EXPR, in N and epsilon",
    )
    parser.add_argument(
        "--bound-from",
        type=whole_number(0, LONGEST_SAMPLE),
        metavar="N",
        help=f"the least N for which the bound is claimed (default: {default.bound_from})",
    )
    parser.add_argument(
        "--depends-on",
        choices=("order", "counts", "set"),
        default=default.depends_on,
        help="what of a sample decides; counts or set allow a far larger N (default: %(default)s)",
    )
    schemes = parser.add_mutually_exclusive_group()
    schemes.add_argument(
        "--schemes",
        type=whole_number(0, MAX_LONGEST),
        default=default.schemes,
        metavar="D",
        help="find the least information set at sizes up to D (default: %(default)s)",
    )
    schemes.add_argument("--no-schemes", action="store_true", help="leave Definition 5 out")
    parser.add_argument(
        "--recheck",
        type=whole_number(0, 10**9),
        default=default.recheck,
        metavar="K",
        help="decide up to K samples again, to test determinism (default: %(default)s)",
    )
    add_timeout(parser, 300, "the analysis of each size")
    parser.add_argument(
        "--call-timeout",
        type=seconds,
        default=10.0,
        metavar="SECONDS",
        help="time limit for one call of the file's functions (default: 10)",
    )
    add_json(parser)


def _epsilon(text: str) -> Fraction:
    value = parse_exact(text, "--epsilon")
    if not 0 <= value <= 1:
        raise InputError(f"--epsilon is {text}; it must lie between 0 and 1")
    return value


def _bound(text: str) -> Bound:
    from pacproof.checks.ask.evaluate import value
    from pacproof.checks.parsing.syntax import parse_expression

    expression = parse_expression(text, ("N", "epsilon"), what="--bound")
    return lambda samples, epsilon: value(expression, {"N": samples, "epsilon": simplest(epsilon)})


def _request(arguments: argparse.Namespace) -> Request:
    if arguments.bound is None:
        if arguments.bound_from is not None:
            raise InputError("--bound-from needs --bound; give the bound to hunt against")
        if (arguments.samples is None) != (arguments.epsilon is None):
            raise InputError("the failure probability needs both --samples and --epsilon")
    request = Request(
        longest=arguments.longest,
        samples=arguments.samples,
        epsilon=None if arguments.epsilon is None else _epsilon(arguments.epsilon),
        depends_on=arguments.depends_on,
        schemes=None if arguments.no_schemes else arguments.schemes,
        recheck=arguments.recheck,
        bound=None if arguments.bound is None else _bound(arguments.bound),
        bound_from=Request.bound_from if arguments.bound_from is None else arguments.bound_from,
    )
    if request.bound and not request.hunted_sizes:
        raise InputError(
            f"the hunt runs from N = {request.bound_from} to {request.samples}, which is no N at "
            "all; raise --samples or lower --bound-from"
        )
    return request


def run(arguments: argparse.Namespace) -> int:
    studies = study_file(
        arguments.file,
        arguments.sizes or [arguments.size],
        _request(arguments),
        seconds=arguments.timeout,
        call_seconds=arguments.call_timeout,
    )
    console, name = Console(), str(arguments.file)
    if arguments.json:
        console.json(growth_json(studies) if arguments.sizes else study_json(studies[0]))
    elif arguments.sizes:
        show_growth(console, name, studies, arguments.bound)
    else:
        show_study(console, name, studies[0], arguments.bound)
    return 0
