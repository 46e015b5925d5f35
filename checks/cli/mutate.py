"""`pacproof mutate`."""

import argparse

from pacproof.checks.cli.options import add_jobs, add_json, add_targets, add_timeout
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.mutation import mutate_selection
from pacproof.checks.runner.settings import Settings
from pacproof.checks.views.console import Console
from pacproof.checks.views.mutation import mutation_json, print_mutation
from pacproof.checks.views.progress import live_progress


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add_json(parser)
    add_timeout(parser, default=600, of="all the mutants of one claim")
    add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    with live_progress() as progress:
        settings = Settings(arguments.jobs, arguments.timeout, progress)
        found = mutate_selection(discover(arguments.targets, settings))
    if arguments.json:
        Console().json(mutation_json(found))
    else:
        print_mutation(Console(), found)
    return 0 if found.passed else 1
