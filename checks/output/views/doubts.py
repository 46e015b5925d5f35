"""What checking the drafts has turned up, for the referee."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacproof.checks.claims.evidence import VACUOUS
from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.scopes import print_variants, print_witness
from pacproof.checks.runner.locations import short_path

# The likeliest to be the paper's fault first.
_KINDS = {
    "false": "false as drafted",
    "false step": "a step of the proof is false as drafted",
    "vacuous": "its hypotheses cannot all hold",
    "undefined": "it lacks a condition to be defined",
    "question": "a question for you",
}


class Doubt(NamedTuple):
    kind: str
    # As if it were confirmed.
    result: Result


def _kind(result: Result) -> str | None:
    if result.question:
        return "question"
    if result.verdict is Verdict.REFUTED:
        return "false step" if result.entry.step else "false"
    if result.reason == VACUOUS and not result.entry.step:
        return "vacuous"
    return "undefined" if result.verdict is Verdict.UNDEFINED else None


def doubts(claims: Sequence[Result]) -> list[Doubt]:
    """Among drafts, and the questions about any step."""

    def found() -> Iterator[Doubt]:
        for claim in claims:
            for each in (claim, *claim.proof_steps):
                tried = each.provisional or (each if each.question else None)
                if tried and (kind := _kind(tried)):
                    yield Doubt(kind, tried)

    return sorted(found(), key=lambda doubt: list(_KINDS).index(doubt.kind))


def doubts_json(claims: Sequence[Result]) -> list[dict[str, str]]:
    return [{"id": each.result.entry.id, "kind": each.kind} for each in doubts(claims)]


def print_doubts(console: Console, claims: Sequence[Result], *, with_drafts: bool) -> None:
    found = doubts(claims)
    if not (found or with_drafts):
        return
    console.line()
    if not found:
        has_drafts = any(each.provisional for c in claims for each in (c, *c.proof_steps))
        said = "No doubts about the drafts." if has_drafts else "There is no draft to check."
        console.paragraph(said, style="bold")
        return
    console.paragraph(f"{counted(len(found), 'doubt')}, the likeliest first", style="bold")
    console.paragraph("None is a finding until you have compared it with the paper.", style="dim")
    for number, (kind, result) in enumerate(found, 1):
        entry, trials = result.entry, result.evidence.trials
        console.line()
        console.paragraph(f"{number}. {entry.place or entry.id}: {_KINDS[kind]}", style="yellow")
        console.field("declared", f"{short_path(entry.file)}, line {entry.line}")
        if entry.step and entry.step.at:
            console.field("in paper", entry.step.at)
        console.field("reading", entry.reading or entry.statement)
        if trials and trials.witness is not None:
            print_witness(console, trials, with_replay=False)
        print_variants(console, result)
        if result.question:
            console.field("question", result.question)
