"""`pacproof errata`."""

import argparse

from pacproof.checks.cli.check import exit_status
from pacproof.checks.cli.options import add_json, add_limits, add_targets
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.errata import errata_json, findings, print_errata
from pacproof.checks.output.views.progress import watched
from pacproof.checks.output.views.summary import print_troubles
from pacproof.checks.runner.discovery import Selection, discover
from pacproof.checks.runner.run import check_selection


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add_json(parser)
    add_limits(parser)


def run(arguments: argparse.Namespace) -> int:
    with watched(arguments.jobs, arguments.timeout) as settings:
        selection = discover(arguments.targets, settings)
        selection.ids = _claims_concerned(selection)
        checked = check_selection(selection)
    console = Console()
    if arguments.json:
        console.json(errata_json(findings(checked)))
    else:
        print_errata(console, findings(checked))
        print_troubles(console, checked)
    return exit_status(checked)


def _claims_concerned(selection: Selection) -> list[str]:
    """The claims that record an erratum, and those that repair one."""
    catalog = selection.catalog
    carriers = [entry for entry in map(catalog.entry, selection.claims) if entry.errata]
    errata = [erratum for entry in carriers for erratum in entry.errata]
    errata += [slip.erratum for slip in selection.slips]
    repairs = [erratum.repaired_by for erratum in errata if erratum.repaired_by]
    if not set(repairs).issubset(catalog.units):
        catalog.read_built_in()
    ids = [*(entry.id for entry in carriers), *(each for each in repairs if each in catalog.units)]
    return list(dict.fromkeys(ids))
