"""Parses the command line and turns a command's outcome into an exit status."""

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from pacproof.checks.core.errors import InputError

# As `typing.TYPE_CHECKING`, without the import that would slow `--help`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141

# A command is a module of this package with `configure(parser)` and `run(arguments) -> int`.
# Only the chosen one is imported, which keeps `--help` fast.
_BY_USE = {
    "check the papers": {
        "check": "check claims and print their verdicts",
        "list": "list claims and lemmas without checking them",
        "show": "show a claim with its proof or witness, or a symbol",
        "errata": "list the papers' mistakes, with witnesses and repairs",
        "export": "write the proofs as a certificate",
        "verify": "replay a certificate with a second solver, cvc5",
    },
    "review a paper": {
        "new": "write a claim module, or one for each result of a manuscript",
        "mutate": "find unneeded hypotheses and weak checks by changing statements",
        "report": "write a review as a web page and as Markdown",
    },
    "try a conjecture": {
        "ask": "prove or refute a statement of one line",
        "search": "try a conjecture on all small scenario algorithms",
        "analyze": "test a scenario algorithm for stability, dimensions and risk",
        "find": "find lemmas and claims by words, symbols or a pattern",
    },
    "get a guarantee": {
        "bound": "compute a certified sample size, risk or confidence",
        "certify": "bound the risk of a program's decision on a table of scenarios",
    },
}
COMMANDS = {name: summary for group in _BY_USE.values() for name, summary in group.items()}

_EXAMPLES = """examples:
  pacproof show 'Conjecture 18'
  pacproof new review --from paper.tex
  pacproof ask 'n^2 <= 2^n' --nat n
  pacproof bound vc --dimension 10 --epsilon 5% --beta 1e-6"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> "NoReturn":
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    _forget_current_folder()
    if argv is None:
        _spare_the_collector()
    if sys.stdout is None:
        print("pacproof: standard output is closed; send it to /dev/null", file=sys.stderr)
        return BAD_INPUT
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more at exit, and must not complain again then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return CLOSED_PIPE
        print(f"pacproof: {error.filename or 'the output'}: {error.strerror}", file=sys.stderr)
        return BAD_INPUT
    return status


def _run(words: list[str]) -> int:
    try:
        return _dispatch(words)
    except InputError as error:
        from pacproof.checks.output.views.console import Console

        sys.stdout.flush()
        print(Console(sys.stderr).safe(f"pacproof: {error}"), file=sys.stderr)
        return BAD_INPUT


def _dispatch(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        return _run_command(words[0], words[1:])
    if words and not words[0].startswith("-"):
        from difflib import get_close_matches

        nearest = get_close_matches(words[0], COMMANDS) or COMMANDS
        raise InputError(f"there is no command {words[0]!r}; try {', '.join(nearest)}")
    parser = _overview()
    if not parser.parse_args(words).version:
        parser.error("name a command, such as `pacproof check`")
    from importlib.metadata import version

    print(f"pacproof {version('pacproof')}")
    return 0


def _run_command(name: str, words: list[str]) -> int:
    command = importlib.import_module(f"{__package__}.{name}")
    parser = _Parser(prog=f"pacproof {name}", description=COMMANDS[name])
    command.configure(parser)
    # Options may stand between targets, except where the command has commands of its own.
    nested = any(action.nargs == argparse.PARSER for action in parser._actions)
    parse = parser.parse_args if nested or "--" in words else parser.parse_intermixed_args
    return int(command.run(parse(words)))


def _overview() -> argparse.ArgumentParser:
    commands = "".join(
        f"\n\n{use}:" + "".join(f"\n  {name:<9}{summary}" for name, summary in group.items())
        for use, group in _BY_USE.items()
    )
    parser = _Parser(
        prog="pacproof",
        usage="pacproof COMMAND [options]",
        description=f"A proof companion for PAC learning and scenario decision making.{commands}",
        epilog=f"{_EXAMPLES}\n\n`pacproof COMMAND --help` describes one command.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    return parser


def _spare_the_collector() -> None:
    """Terms live as long as the program, and to go through them at its exit would only delay it."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _forget_current_folder() -> None:
    """Under `python -m pacproof`, a `random.py` in this folder would replace the real one."""
    started = getattr(sys.modules["__main__"], "__package__", None)
    if started == "pacproof" and not sys.flags.safe_path:
        del sys.path[0]
