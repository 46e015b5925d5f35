"""How much of a paper some claims cover. A result is covered only if all its parts are."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pacproof.checks.claims.records import Entry, Result, Verdict
from pacproof.checks.core.errors import InputError
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.listing import Broken, is_claim
from pacproof.checks.runner.locations import is_built_in_name, locate, python_files

_UNSETTLED = (Verdict.UNKNOWN, Verdict.ERROR)


class Unselected(NamedTuple):
    """The other claims about the results that the selected ones are about."""

    entries: tuple[Entry, ...] = ()
    # False if a file that may hold one of them could not be read.
    is_complete: bool = True


def unselected(selection: Selection) -> Unselected:
    """They are looked for among the built-in claims, and beside a user's files."""
    catalog = selection.catalog
    placed = [each for each in map(catalog.entry, selection.claims) if each.paper_result]
    homes = {catalog.homes[each.id] for each in placed}
    if any(is_built_in_name(each.module) for each in placed):
        catalog.read_built_in()
    try:
        catalog.read(
            locate(file, also=home.folders)
            for home in homes
            if not home.name
            for file in _neighbours(home.file)
        )
    except (InputError, OSError):
        return Unselected(is_complete=False)
    results, selected = {(each.paper, each.paper_result) for each in placed}, set(selection.ids)
    others = (id for id, unit in catalog.units.items() if is_claim(unit) and id not in selected)
    entries = [
        each for each in map(catalog.entry, others) if (each.paper, each.paper_result) in results
    ]
    is_broken = any(isinstance(each, Broken) for each in catalog.modules.values())
    return Unselected(tuple(entries), not (placed and is_broken))


def _neighbours(file: Path) -> Iterable[Path]:
    """Only a file that gives a claim a place in a paper is run."""
    is_review = file.with_name("paper.py").is_file()
    files = python_files(file.parent) if is_review else sorted(file.parent.glob("[!._]*.py"))
    return [each for each in files if b".at(" in each.read_bytes()]


def covered_results(claims: Sequence[Result], others: Sequence[Entry]) -> set[str]:
    """Of one paper. A step of a proof is no part of what its result says."""
    said = [each for each in claims if each.entry.kind != "step"]
    lacking = {each.entry.paper_result for each in said if each.verdict in _UNSETTLED}
    lacking |= {each.paper_result for each in others if each.kind != "step"}
    parts: dict[tuple[str, int], set[str]] = {}
    for entry in (each.entry for each in said):
        parts.setdefault((entry.paper_result, entry.parts), set()).add(entry.part)
    return {
        result
        for (result, count), found in parts.items()
        # A claim with no part's name states the whole.
        if result and result not in lacking and ("" in found or 0 < count <= len(found))
    }
