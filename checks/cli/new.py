"""`pacproof new`."""

import argparse
import keyword
import re
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from pacproof.checks.ask.template import module_text
from pacproof.checks.errors import InputError
from pacproof.checks.folders import write_new_file
from pacproof.checks.runner.locations import has_built_in_prefix
from pacproof.checks.views.console import Console

_NAME = re.compile(r"\w[\w-]*(\.\w[\w-]*)*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="the claim's id, such as my_bound, perhaps after a folder"
    )


def run(arguments: argparse.Namespace) -> int:
    identifier, file = _destination(arguments.name)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot make the folder {file.parent}: {error.strerror}; choose another"
        ) from None
    write_new_file(file, module_text(identifier, file.name))
    console = Console()
    console.line(f"Wrote {file}. Check it with")
    console.line(f"  pacproof check {shlex.quote(str(file))}")
    console.line("Its comments show the way from bounded to proved.")
    return 0


def _destination(name: str) -> tuple[str, Path]:
    """The id, and a file that other modules can import."""
    folder, slash, last = name.rpartition("/")
    identifier = last.removesuffix(".py")
    stem = re.sub(r"[.-]", "_", identifier)
    if not _NAME.fullmatch(identifier) or not stem.isidentifier():
        raise InputError(
            f"{last!r} cannot name a claim; start with a letter, and use letters, digits, "
            "hyphens and underscores, as in my_bound"
        )
    is_taken = stem in sys.stdlib_module_names or stem in ("pacproof", "conftest", "__init__")
    if is_taken or keyword.iskeyword(stem):
        raise InputError(f"Python has its own use for the name {stem}; try my_{stem.strip('_')}")
    if stem in sys.modules or find_spec(stem):
        raise InputError(f"{stem}.py would hide the installed module {stem}; try my_{stem}")
    if has_built_in_prefix(identifier):
        raise InputError(f"{identifier} is among the built-in ids; try my_{stem}")
    return identifier, Path(folder + slash, f"{stem}.py")
