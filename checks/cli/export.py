"""`pacproof export`."""

import argparse
from pathlib import Path

from pacproof.checks.claims.records import Verdict
from pacproof.checks.cli.check import exit_status
from pacproof.checks.cli.options import add_limits, add_targets
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.legend import tally
from pacproof.checks.output.views.progress import watched
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.run import Run
from pacproof.checks.tools.certificates.export import export, require_free


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty or an earlier export")
    add_targets(parser)
    add_limits(parser)


def run(arguments: argparse.Namespace) -> int:
    require_free(arguments.folder)
    with watched(arguments.jobs, arguments.timeout) as settings:
        checked, written = export(discover(arguments.targets, settings), arguments.folder)
    status = exit_status(checked)
    console = Console()
    for result in checked.unexpected:
        reason = result.reason or f"expected {result.entry.expected}"
        console.paragraph(f"{result.entry.id} is {result.verdict}: {reason}", style="red")
    if written is None:
        console.paragraph("Nothing could be checked, so nothing was written.")
    else:
        what = f"{counted(written, 'obligation')} ({tally(checked.claims or checked.lemmas)})"
        console.paragraph(f"Wrote {what} to {arguments.folder}. {_outlook(checked)}")
    return status


def _outlook(checked: Run) -> str:
    targeted = checked.claims or checked.lemmas
    everything = (*targeted, *checked.results.values())
    if any(result.verdict in (Verdict.UNKNOWN, Verdict.ERROR) for result in everything):
        return "`pacproof verify` will fail on what has no answer."
    if not any(result.evidence.proof or result.evidence.refutation for result in targeted):
        return "There is no proof among them, so `pacproof verify` has nothing to confirm."
    return "`pacproof verify` confirms them."
