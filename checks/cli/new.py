"""`pacproof new`."""

import argparse
import keyword
import re
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.folders import replace_folder, update_files, write_new_file
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.runner.locations import has_built_in_prefix
from pacproof.checks.tools.ask.template import module_text

_NAME = re.compile(r"\w[\w-]*(\.\w[\w-]*)*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        help="the claim's id, such as my_bound or drafts/my_bound; with --from, a new folder",
    )
    parser.add_argument(
        "--from",
        dest="manuscript",
        type=Path,
        metavar="PAPER.tex",
        help="write the folder NAME, with a module for each result of this manuscript; "
        "if it has an earlier version, bring it up to date",
    )
    parser.add_argument(
        "--root",
        type=Path,
        metavar="DIR",
        help="with --from, read the files that it includes anywhere under DIR "
        "(default: the manuscript's own folder)",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.manuscript is not None:
        return _from_manuscript(Path(arguments.name), arguments.manuscript, arguments.root)
    if arguments.root is not None:
        raise InputError("--root says where a manuscript's files are; give it with --from")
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


def _from_manuscript(folder: Path, main: Path, root: Path | None) -> int:
    from pacproof.checks.tools.manuscripts.modules import Import
    from pacproof.checks.tools.manuscripts.results import read_manuscript
    from pacproof.checks.tools.manuscripts.revision import ASIDE, is_review, revise

    name = folder.name
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot start an id; use letters, digits, hyphens and underscores"
        )
    if has_built_in_prefix(f"{name}.lemma"):
        raise InputError(f"{name} starts the built-in ids; try my_{name}")
    if (is_taken := _is_taken(folder)) and not is_review(folder):
        raise InputError(f"{folder} already exists, and is left alone; choose another name")
    manuscript = read_manuscript(main, root)
    if not manuscript.results:
        raise InputError(
            f"{main} has no theorem, lemma, proposition, corollary or conjecture; "
            "give the main file, which has the \\newtheorem lines"
        )
    fresh, console = Import(name, manuscript), Console()
    if is_taken:
        revision = revise(folder, fresh)
        update_files(folder, revision.files)
        console.line(f"Updated {folder}{':' if revision.news else '. No result has changed.'}")
        _print_rows(console, revision.news)
        if any(each.startswith(ASIDE) for each in revision.files):
            console.paragraph(
                f"Your work on a changed result is kept, and its new draft is in {folder / ASIDE}. "
                "It is unknown until you take its name out of `changed` in paper.py."
            )
    else:
        replace_folder(folder, fresh.files, lambda _: set(), "new")
        console.line(f"Wrote {folder}, with {counted(len(fresh.modules), 'result')}:")
        _print_rows(console, [(f"{m.stem}.py", m.place, m.state) for m in fresh.modules])
    for note in (*manuscript.warnings, *manuscript.losses):
        console.line(f"Note: {note}")
    has_drafts = any(m.draft.whole or any(s.is_read for s in m.steps) for m in fresh.modules)
    first = "For a first look at the drafts" if has_drafts else "Reword the marked phrases. Then"
    console.line(f"{first}, run")
    console.line(f"  pacproof check --drafts {shlex.quote(str(folder))}")
    return 0


def _print_rows(console: Console, rows: list[tuple[str, str, str]]) -> None:
    width = max((len(file) for file, _, _ in rows), default=0)
    for file, place, state in rows:
        console.line(f"  {file:{width}}  {place}: {state}")


def _is_taken(folder: Path) -> bool:
    try:
        return folder.is_symlink() or (folder.exists() and any(folder.iterdir()))
    except NotADirectoryError:
        return True
    except OSError as error:
        raise InputError(f"cannot use {folder}: {error.strerror}; choose another name") from None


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
