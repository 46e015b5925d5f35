"""`pacproof check`, and `check` in Python."""

import argparse
import sys
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pacproof.checks.claims.units import Unit
from pacproof.checks.cli.options import (
    add_fresh,
    add_json,
    add_limits,
    add_targets,
    require_limits,
    seconds,
)
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.core.processes.limits import DEFAULT_TIMEOUT
from pacproof.checks.output.views.checked import Checked
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.progress import watched
from pacproof.checks.output.views.summary import print_run, run_json
from pacproof.checks.runner.discovery import Target, discover
from pacproof.checks.runner.run import Run, check_selection
from pacproof.checks.runner.settings import Settings
from pacproof.checks.runner.watching import Watch

# The choice of solver belongs to the whole process.
_ONE_AT_A_TIME = threading.RLock()


def check(
    *targets: Target | Iterable[Target],
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    solver: str = "z3",
    echo: bool = False,
    search: float | None = None,
    drafts: bool = False,
    fresh: bool = False,
) -> Checked:
    """Check claims, given as objects, ids or paths, and all that their proofs use."""
    require_limits(timeout=timeout, jobs=jobs, **({} if search is None else {"search": search}))
    named: list[Any] = []
    for each in targets:
        named += each if isinstance(each, Iterable) and not isinstance(each, str | Term) else [each]
    if not all(isinstance(each, str | Path | Unit) for each in named) or (targets and not named):
        raise InputError("check needs a Claim, an id or a path; put a statement in a Claim")
    started = time.monotonic()
    with _ONE_AT_A_TIME:
        settings = Settings(
            jobs, timeout, echo=echo, search=search, drafts=drafts, remembers=not fresh
        )
        checked = check_selection(discover(named, settings), solver=solver)
    elapsed = time.monotonic() - started
    exit_status(checked)
    asked = named[0] if len(named) == 1 and isinstance(named[0], str) else ""
    return Checked(
        checked, lambda console: print_run(console, checked, elapsed, with_drafts=drafts), asked
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add_json(parser)
    add_limits(parser)
    parser.add_argument(
        "--search",
        type=seconds,
        metavar="SECONDS",
        help="also search this long for a counterexample to each selected claim and lemma",
    )
    parser.add_argument(
        "--solver",
        choices=("z3", "cvc5", "both"),
        default="z3",
        help="the kernel's solver; with both, a step needs the word of each (default: z3)",
    )
    parser.add_argument(
        "--drafts",
        action="store_true",
        help="also check the drafts of a review, and end with the doubts that they raise",
    )
    parser.add_argument(
        "--watch", action="store_true", help="after each edit, check again what it touches"
    )
    add_fresh(parser)
    parser.add_argument(
        "--echo", action="store_true", help="pass on what the claims print, to standard error"
    )


def run(arguments: argparse.Namespace) -> int:
    if not arguments.watch:
        return _check_once(
            arguments,
            lambda settings: check_selection(
                discover(arguments.targets, settings), solver=arguments.solver, is_brief=True
            ),
        )
    watch, aside = Watch(arguments.targets, arguments.solver), Console(sys.stderr)
    while True:
        try:
            _check_once(arguments, watch.check)
        except InputError as error:
            if not watch.has_files:
                raise
            aside.paragraph(f"pacproof: {error}", style="red")
        sys.stdout.flush()
        aside.paragraph("Waiting for an edit; Ctrl+C stops.", style="dim")
        try:
            watch.wait_for_an_edit()
        except KeyboardInterrupt:
            return 0
        aside.line()


def _check_once(arguments: argparse.Namespace, check_with: Callable[[Settings], Run]) -> int:
    started = time.monotonic()
    with watched(arguments.jobs, arguments.timeout, arguments.echo) as settings:
        checked = check_with(
            replace(
                settings,
                search=arguments.search,
                drafts=arguments.drafts,
                remembers=not arguments.fresh,
            )
        )
    if checked.results or not checked.bad_input:
        if arguments.json:
            Console().json(run_json(checked))
        else:
            print_run(Console(), checked, time.monotonic() - started, with_drafts=arguments.drafts)
    return exit_status(checked)


def exit_status(checked: Run) -> int:
    """A badly written file is bad input, even though the other files were checked."""
    if checked.bad_input:
        raise InputError("\n".join(checked.bad_input))
    return 1 if checked.unexpected else 0
