"""`pacproof show`."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from pacproof.checks.cli.check import exit_status
from pacproof.checks.cli.options import add_fresh, add_limits
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.detail import print_detail
from pacproof.checks.output.views.found import print_helper, print_symbol
from pacproof.checks.output.views.foundations import print_foundations
from pacproof.checks.output.views.progress import watched
from pacproof.checks.output.views.summary import print_troubles
from pacproof.checks.output.views.tables import print_table
from pacproof.checks.runner.discovery import Selection, UnknownName, discover
from pacproof.checks.runner.listing import is_claim
from pacproof.checks.runner.run import Run, check_selection
from pacproof.checks.tools.finding.symbols import describe, helpers
from pacproof.checks.tools.finding.words import at_place

T = TypeVar("T")

FOUNDATIONS = "foundations"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID",
        help=f"a claim, lemma, axiom or table, a prefix, a Python file, `{FOUNDATIONS}`, "
        "a symbol such as mean, or a place in a paper such as 'Theorem 6'",
    )
    parser.add_argument(
        "within", nargs="*", metavar="PATH", help="your own files or folders, to look for ID in"
    )
    add_limits(parser)
    add_fresh(parser)


def run(arguments: argparse.Namespace) -> int:
    console = Console()
    with watched(arguments.jobs, arguments.timeout) as shown:
        settings = replace(shown, remembers=not arguments.fresh)
        if arguments.id == FOUNDATIONS:
            selection = discover(arguments.within, settings)
            checked = _check_axioms_and_claims(selection)
        else:
            try:
                selection = discover([arguments.id], settings, within=arguments.within)
            except UnknownName as unknown:
                catalog = unknown.catalog
                if symbols := describe(catalog, arguments.id):
                    for symbol in _ruled(console, symbols):
                        print_symbol(console, symbol, catalog)
                    return 0
                if written := helpers(arguments.id):
                    for helper in _ruled(console, written):
                        print_helper(console, helper)
                    return 0
                lemmas = [id for id in catalog.units if id.rpartition(".")[2] == arguments.id]
                claims = [id for id, unit in catalog.units.items() if is_claim(unit)]
                places = at_place(map(catalog.entry, claims), arguments.id)
                selection = Selection(catalog, lemmas or places)
                if not selection.ids:
                    raise InputError(f"{unknown}. `pacproof find` searches by words") from None
            checked = _check_in_detail(selection, arguments.id)
    if arguments.id == FOUNDATIONS:
        axioms = [result for result in checked.lemmas if result.entry.role == "axiom"]
        print_foundations(console, axioms, checked.claims)
        print_troubles(console, checked)
    elif table := selection.catalog.tables.get(arguments.id):
        print_table(console, table, checked.results)
        print_troubles(console, checked)
    elif checked.results or not checked.bad_input:
        for result in _ruled(console, checked.claims or checked.lemmas):
            print_detail(console, result, checked.results)
    return exit_status(checked)


def _ruled(console: Console, items: Sequence[T]) -> Iterator[T]:
    for index, item in enumerate(items):
        if index:
            console.line()
            console.line(("─" * console.width, "dim"))
        yield item


def _check_axioms_and_claims(selection: Selection) -> Run:
    catalog = selection.catalog
    catalog.read_built_in()
    axioms = [each for each, unit in catalog.units.items() if unit.role == "axiom"]
    selection.ids = [*axioms, *selection.claims]
    return check_selection(selection)


def _check_in_detail(selection: Selection, name: str) -> Run:
    if name in selection.catalog.tables:
        return check_selection(selection)
    selection.ids = [name] if name in selection.ids else selection.claims or selection.ids
    return check_selection(selection, details=selection.ids)
