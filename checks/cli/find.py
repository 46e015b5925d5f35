"""`pacproof find`."""

import argparse
import sys

from pacproof.checks.cli.options import add_json, allow_leading_minus, positive_integer
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.claim_json import SCHEMA
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.found import found_json, print_found
from pacproof.checks.runner.discovery import discover, is_path
from pacproof.checks.runner.listing import Broken
from pacproof.checks.tools.finding.index import cards_of
from pacproof.checks.tools.finding.patterns import (
    by_pattern,
    by_statement,
    is_paragraph,
    is_pattern,
)
from pacproof.checks.tools.finding.words import by_words, words_of

_USUAL_LIMIT = 10


def configure(parser: argparse.ArgumentParser) -> None:
    allow_leading_minus(parser)
    parser.add_argument(
        "query",
        metavar="QUERY",
        help="words or symbols, such as 'union bound' or 'mean exp', or a pattern in the notation "
        "of `ask`, such as 'exp(_) <= _', in which each name and each _ stands for any term, "
        "or a whole statement that starts with Let",
    )
    parser.add_argument(
        "within", nargs="*", metavar="PATH", help="your own files or folders, to search as well"
    )
    parser.add_argument(
        "--limit",
        type=positive_integer,
        default=_USUAL_LIMIT,
        metavar="N",
        help=f"the most matches to print (default: {_USUAL_LIMIT})",
    )
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    query, limit = arguments.query, arguments.limit
    if not (is_pattern(query) or words_of(query)):
        raise InputError("the query is empty; give words, or a pattern such as 'exp(_) <= _'")
    if strays := [each for each in arguments.within if not is_path(each) and each.isalpha()]:
        raise InputError(
            f"{strays[0]} is no file or folder; put a query of several words in quotes"
        )
    catalog = discover(within=arguments.within).catalog
    broken = [module for module in catalog.modules.values() if isinstance(module, Broken)]
    if faults := [module.reason for module in broken if module.bad_input]:
        raise InputError("\n".join(dict.fromkeys(faults)))
    cards = cards_of(catalog)
    if is_paragraph(query):
        found = by_statement(catalog, cards, query)
    else:
        found = by_pattern(catalog, cards, query) if is_pattern(query) else by_words(cards, query)
    shown = [(catalog.entry(card.id), card.home) for card in found[:limit]]
    console = Console()
    if arguments.json:
        matches = [found_json(*each) for each in shown]
        console.json({"schema": SCHEMA, "total": len(found), "matches": matches})
    else:
        for each in shown:
            print_found(console, *each)
            console.line()
        rest = f" `--limit {len(found)}` prints them all." if len(found) > limit else ""
        count = f"{len(shown)} of {len(found)} found.{rest} `pacproof show ID` checks one."
        console.paragraph(count if found else "Nothing was found.")
    for module in broken:
        Console(sys.stderr).paragraph(f"pacproof: {module.location.label}: {module.reason}")
    return 1 if broken else 0
