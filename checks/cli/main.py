"""Parses the command line and turns a command's outcome into an exit status."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from pacproof.checks.errors import InputError

# A command is a module of this package with `configure(parser)` and `run(arguments) -> int`.
# Only the chosen one is imported, which keeps `--help` fast.
COMMANDS = {
    "check": "check claims and print their verdicts",
    "list": "list the built-in claims",
    "show": "show one claim: statement, proof, scope, witness",
    "errata": "list the papers' mistakes, with witnesses and repairs",
    "ask": "prove or refute a statement of one line",
    "new": "write a claim module to start from",
    "analyze": "test a scenario algorithm against every definition",
    "search": "try a conjecture on all small algorithms",
    "bound": "certified sample sizes, risks and confidences",
    "export": "write every proof as a certificate",
    "verify": "replay a certificate with cvc5",
    "report": "write a review as a web page and as Markdown",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="pacproof")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    try:
        for name, summary in COMMANDS.items():
            command = commands.add_parser(name, help=summary, description=summary)
            if words[:1] == [name]:
                module = importlib.import_module(f"{__package__}.{name}")
                module.configure(command)
                command.set_defaults(run=module.run)
        arguments = parser.parse_args(words)
        return int(arguments.run(arguments))
    except InputError as error:
        print(f"pacproof: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
