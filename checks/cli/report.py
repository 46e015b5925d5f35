"""`pacproof report`."""

import argparse
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from pacproof.checks.cli.check import exit_status
from pacproof.checks.cli.options import add_fresh, add_limits, add_targets
from pacproof.checks.output.report.folder import FINDINGS, PAGE, require_free, write_report
from pacproof.checks.output.report.gallery import figures_for, illustrate
from pacproof.checks.output.report.markdown import as_markdown
from pacproof.checks.output.report.review import review
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.progress import watched
from pacproof.checks.output.views.summary import print_troubles
from pacproof.checks.runner.coverage import unselected
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.run import check_selection


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty or an earlier report")
    add_targets(parser)
    add_limits(parser, of="each claim and picture")
    add_fresh(parser)


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    require_free(folder)
    with watched(arguments.jobs, arguments.timeout) as settings:
        selection = discover(arguments.targets, replace(settings, remembers=not arguments.fresh))
        checked = check_selection(selection, details=True)
        if checked.bad_input and not checked.results:
            return exit_status(checked)
        others = unselected(selection)
        pictures = illustrate(figures_for(checked.claims, selection.catalog), settings)
        settings.report(0, 1, "writing the page")
        # Its libraries load only now, so that the children which checked the claims stayed small.
        from pacproof.checks.output.report.page import as_page

        findings = review(checked, others)
        write_report(folder, as_page(findings, checked, pictures), as_markdown(findings, checked))
    console = Console()
    console.paragraph(findings.summary)
    print_troubles(console, checked)
    failed = [picture for picture in pictures if picture.failure]
    for picture in failed:
        console.paragraph(f"No picture “{picture.figure.title}”: {picture.failure}", style="red")
    if find_spec("graphlay") is None:
        console.paragraph("The page lists what rests on what. To draw it, install graphlay.")
    console.line(f"Wrote {folder / PAGE} and {folder / FINDINGS}.")
    return max(exit_status(checked), 1 if failed else 0)
