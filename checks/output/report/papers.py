"""What a report is about: each paper, its version, and how much of it is covered."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.output.views.console import counted

_UNSETTLED = (Verdict.UNKNOWN, Verdict.ERROR)
ON_TRUST = (Verdict.CITED, Verdict.CONDITIONAL, Verdict.BOUNDED)
# These settle a piece of a result, and not the result.
_PIECES = ("step", "part")


class Reviewed(NamedTuple):
    title: str
    claims: tuple[Result, ...]
    # Its version and coverage, as far as they are known.
    notes: tuple[str, ...]


def reviewed(claims: Sequence[Result]) -> list[Reviewed]:
    groups: dict[str, list[Result]] = {}
    for result in claims:
        groups.setdefault(result.entry.paper, []).append(result)
    return [
        Reviewed(paper or _by_files(group), tuple(group), _notes(group))
        for paper, group in groups.items()
    ]


def _by_files(claims: Sequence[Result]) -> str:
    """Claims that name no paper are known by their file or folder."""
    files = {result.entry.file for result in claims}
    names = sorted(Path(file).name for file in files)
    if len(files) <= 2:
        return f"The claims of {' and '.join(names)}"
    return f"The claims of {Path(os.path.commonpath(files)).name or 'several folders'}"


def _notes(claims: Sequence[Result]) -> tuple[str, ...]:
    versions = dict.fromkeys(filter(None, (result.entry.version for result in claims)))
    notes = [f"Version reviewed: {'; '.join(versions)}."] if versions else []
    if total := max(result.entry.paper_results for result in claims):
        whole = [result for result in claims if result.entry.kind not in _PIECES]
        settled = {r.entry.paper_result for r in whole if r.verdict not in _UNSETTLED}
        lacking = {r.entry.paper_result for r in whole if r.verdict in _UNSETTLED}
        covered = settled - lacking - {""}
        count = f"{min(len(covered), total)} of its {counted(total, 'result')}"
        if weak := covered & {r.entry.paper_result for r in whole if r.verdict in ON_TRUST}:
            count += f", {len(weak)} of them only cited, conditional or bounded"
        rest = " This report settles nothing about the rest." if len(covered) < total else ""
        notes.append(f"Covered: {count}.{rest}")
    return tuple(notes)
