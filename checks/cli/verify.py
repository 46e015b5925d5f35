"""`pacproof verify`."""

import argparse
from pathlib import Path

from pacproof.checks.certificates.verify import verify
from pacproof.checks.cli.options import add_jobs, add_json, add_timeout
from pacproof.checks.runner.settings import Settings
from pacproof.checks.views.console import Console
from pacproof.checks.views.progress import live_progress
from pacproof.checks.views.verification import print_verification, verification_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder that `export` wrote")
    add_json(parser)
    add_timeout(parser, of="each obligation")
    add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    with live_progress() as progress:
        found = verify(arguments.folder, Settings(arguments.jobs, arguments.timeout, progress))
    if arguments.json:
        Console().json(verification_json(found))
    else:
        print_verification(Console(), found)
    return 0 if found.passed else 1
