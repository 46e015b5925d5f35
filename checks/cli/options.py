"""Options that several commands share."""

import argparse
import math
import re

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.limits import DEFAULT_TIMEOUT

_OPTION = re.compile(r"-[a-z]+|--[a-z][a-z-]*(=.*)?", re.DOTALL | re.IGNORECASE)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_targets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="a claim's id or its start up to a dot, such as scenario.thm-6 or notes, or your "
        "own Python file or folder (default: all that is built in)",
    )


def allow_leading_minus(parser: argparse.ArgumentParser) -> None:
    """argparse would take `-x<=0` for an unknown option, and `-h<=0` for `-h`."""
    as_option = parser._parse_optional

    def classify(word: str) -> object:
        return as_option(word) if _OPTION.fullmatch(word) else None

    vars(parser)["_parse_optional"] = classify


def add_timeout(
    parser: argparse.ArgumentParser, default: float = DEFAULT_TIMEOUT, of: str = "each claim"
) -> None:
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=default,
        metavar="SECONDS",
        help=f"time limit for {of} (default: {default:g})",
    )


def add_program_options(
    parser: argparse.ArgumentParser, call_timeout: float, tolerance: float | None
) -> None:
    """For a command that runs a user's `decide` and `satisfies`."""
    parser.add_argument(
        "--call-timeout",
        type=seconds,
        default=call_timeout,
        metavar="SECONDS",
        help="time limit for one call of the file's functions (default: %(default)s)",
    )
    parser.add_argument(
        "--tolerance",
        type=float,
        default=tolerance,
        metavar="T",
        help="floats in two decisions count as equal within T, unless the file defines "
        "same_decision(first, second) "
        f"(default: {'the measured noise' if tolerance is None else tolerance})",
    )


def add_limits(
    parser: argparse.ArgumentParser, default: float = DEFAULT_TIMEOUT, of: str = "each claim"
) -> None:
    add_timeout(parser, default, of)
    parser.add_argument(
        "--jobs",
        "-j",
        type=positive_integer,
        metavar="N",
        help="processes to run at once (default: one per core)",
    )


def add_fresh(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fresh",
        action="store_true",
        help="check the library's lemmas again, and use nothing that an earlier run remembered",
    )


def require_limits(*, jobs: int | None = None, **timeouts: float) -> None:
    """Holds a Python function's arguments to the rules of the options."""
    for name, timeout in timeouts.items():
        if not (isinstance(timeout, int | float) and 0 < timeout < math.inf):
            raise InputError(f"{name}: give a positive number of seconds, not {timeout!r}")
    if not (jobs is None or (isinstance(jobs, int) and jobs > 0)):
        raise InputError(f"jobs: give a whole number of at least 1, not {jobs!r}")


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"give a positive number of seconds, not {text!r}")
    return value


def positive_integer(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"give a whole number of at least 1, not {text!r}")
    return int(text)
