"""`pacproof list`."""

import argparse
import sys

from pacproof.checks.cli.options import add_json, add_targets
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.claim_json import SCHEMA, entry_json
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.summary import print_list
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.order import reading_order


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add_json(parser)
    parser.add_argument(
        "--lemmas", action="store_true", help="list the lemmas too, with their statements"
    )


def run(arguments: argparse.Namespace) -> int:
    selection = discover(arguments.targets)
    if faults := [broken.reason for broken in selection.broken if broken.bad_input]:
        raise InputError("\n".join(dict.fromkeys(faults)))
    entries = sorted(map(selection.catalog.entry, selection.claims), key=reading_order)
    entries = [each for each in entries if not each.step] or entries
    others = map(selection.catalog.entry, selection.ids if arguments.lemmas or not entries else ())
    lemmas = [entry for entry in others if entry.role == "lemma"]
    if arguments.json:
        listed = {"claims": entries, "lemmas": lemmas}
        Console().json(
            {"schema": SCHEMA, **{k: list(map(entry_json, v)) for k, v in listed.items()}}
        )
    else:
        print_list(Console(), entries, lemmas)
    for broken in selection.broken:
        Console(sys.stderr).paragraph(f"pacproof: {broken.location.label}: {broken.reason}")
    return 1 if selection.broken else 0
