"""`pacproof verify`."""

import argparse
from pathlib import Path

from pacproof.checks.cli.options import add_json, add_limits
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.progress import watched
from pacproof.checks.output.views.verification import print_verification, verification_json
from pacproof.checks.tools.certificates.verify import verify


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder that `export` wrote")
    add_json(parser)
    add_limits(parser, of="each obligation")


def run(arguments: argparse.Namespace) -> int:
    with watched(arguments.jobs, arguments.timeout) as settings:
        found = verify(arguments.folder, settings)
    if arguments.json:
        Console().json(verification_json(found))
    else:
        print_verification(Console(), found)
    return 0 if found.passed else 1
