"""`pacproof mutate`."""

import argparse

from pacproof.checks.cli.options import add_json, add_limits, add_targets
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.mutation import mutation_json, print_mutation
from pacproof.checks.output.views.progress import watched
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.mutation import mutate_selection


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add_json(parser)
    add_limits(parser, default=600, of="all the mutants of one claim")


def run(arguments: argparse.Namespace) -> int:
    with watched(arguments.jobs, arguments.timeout) as settings:
        found = mutate_selection(discover(arguments.targets, settings))
    if arguments.json:
        Console().json(mutation_json(found))
    else:
        print_mutation(Console(), found)
    return 0 if found.passed else 1
