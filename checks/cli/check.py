"""`pacproof check`."""

import argparse
import time

from pacproof.checks.cli.options import add_jobs, add_json, add_targets, add_timeout
from pacproof.checks.errors import InputError
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.run import Run, check_selection
from pacproof.checks.runner.settings import Settings
from pacproof.checks.views.console import Console
from pacproof.checks.views.progress import live_progress
from pacproof.checks.views.summary import print_run, run_json


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add_json(parser)
    add_timeout(parser)
    add_jobs(parser)
    parser.add_argument(
        "--solver", choices=("z3", "cvc5"), default="z3", help="the kernel's solver (default: z3)"
    )
    parser.add_argument(
        "--echo", action="store_true", help="pass on what the claims print, to standard error"
    )


def run(arguments: argparse.Namespace) -> int:
    started = time.monotonic()
    with live_progress() as progress:
        settings = Settings(arguments.jobs, arguments.timeout, progress, arguments.echo)
        checked = check_selection(discover(arguments.targets, settings), solver=arguments.solver)
    if checked.results or not checked.bad_input:
        if arguments.json:
            Console().json(run_json(checked))
        else:
            print_run(Console(), checked, time.monotonic() - started)
    return exit_status(checked)


def exit_status(checked: Run) -> int:
    """A badly written file is bad input, even though the other files were checked."""
    if checked.bad_input:
        raise InputError("\n".join(checked.bad_input))
    return 1 if checked.unexpected else 0
