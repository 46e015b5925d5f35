"""What a report is about: each paper, its version, and how much of it is covered."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.output.views.console import counted
from pacproof.checks.runner.coverage import Unselected, covered_results

ON_TRUST = (Verdict.CITED, Verdict.CONDITIONAL, Verdict.BOUNDED)


class Reviewed(NamedTuple):
    title: str
    claims: tuple[Result, ...]
    # Its version and coverage, as far as they are known.
    notes: tuple[str, ...]


def reviewed(claims: Sequence[Result], others: Unselected) -> list[Reviewed]:
    groups: dict[str, list[Result]] = {}
    for result in claims:
        groups.setdefault(result.entry.paper, []).append(result)
    return [
        Reviewed(paper or _by_files(group), tuple(group), _notes(group, others))
        for paper, group in groups.items()
    ]


def _by_files(claims: Sequence[Result]) -> str:
    """Claims that name no paper are known by their file or folder."""
    files = {result.entry.file for result in claims}
    names = sorted(Path(file).name for file in files)
    if len(files) <= 2:
        return f"The claims of {' and '.join(names)}"
    return f"The claims of {Path(os.path.commonpath(files)).name or 'several folders'}"


def _notes(claims: Sequence[Result], others: Unselected) -> tuple[str, ...]:
    versions = dict.fromkeys(filter(None, (result.entry.version for result in claims)))
    notes = [f"Version reviewed: {'; '.join(versions)}."] if versions else []
    if total := max(result.entry.paper_results for result in claims):
        paper = claims[0].entry.paper
        covered = covered_results(claims, [each for each in others.entries if each.paper == paper])
        count = f"{min(len(covered), total)} of its {counted(total, 'result')}"
        count = count if others.is_complete or not covered else f"at most {count}"
        trusted = (r.entry for r in claims if r.verdict in ON_TRUST and r.entry.kind != "step")
        if weak := covered & {entry.paper_result for entry in trusted}:
            count += f", {len(weak)} of them only cited, conditional or bounded"
        rest = " The rest are settled in part, or not at all." if len(covered) < total else ""
        notes.append(f"Covered: {count}.{rest}")
    return tuple(notes)
