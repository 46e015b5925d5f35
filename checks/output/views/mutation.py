"""What became of the mutants."""

from collections.abc import Sequence
from dataclasses import asdict

from pacproof.checks.claims.mutation import MutationReport
from pacproof.checks.claims.records import Verdict
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.legend import assignment
from pacproof.checks.runner.mutation import Mutation


def mutation_json(found: Mutation) -> dict[str, object]:
    claims = [
        {**asdict(report), "unneeded_hypotheses": report.unneeded_hypotheses}
        for report in found.reports
    ]
    return {"schema": 1, "claims": claims, "unfinished": found.unfinished}


def print_mutation(console: Console, found: Mutation) -> None:
    if not found.reports and not found.unfinished:
        console.paragraph("No selected claim is proved or bounded: nothing to mutate.")
        return
    console.columns([[report.id, _outcome(report)] for report in found.reports], indent=0)
    unneeded = [(each.id, part) for each in found.reports for part in each.unneeded_hypotheses]
    if unneeded:
        console.heading("Hypotheses that the proof does not need")
        console.columns(unneeded)
        if len({id for id, _ in unneeded}) < len(unneeded):
            console.paragraph("Each was dropped on its own, so one may stand in for another.")
    proved = [each for each in found.reports if each.verdict is Verdict.PROVED]
    bounded = [each for each in found.reports if each.verdict is Verdict.BOUNDED]
    for report in (each for each in bounded if each.survivors):
        console.heading(f"Mutants that the scope cannot tell from {report.id}")
        for mutant in report.survivors:
            console.field(mutant.change, mutant.statement, label_width=20)
    unsound = [(report.id, mutant) for report in found.reports for mutant in report.unsound]
    for id, mutant in unsound:
        console.heading(f"Soundness bug: a false mutant of {id} is accepted")
        console.field("statement", mutant.statement)
        console.field("witness", assignment(mutant.witness or {}))
    for id, reason in found.unfinished.items():
        console.paragraph(f"{id} was not finished: {reason}", style="red")
    console.line()
    if proved or not bounded:
        console.paragraph(
            f"{_tried(proved, 'proved')}: the kernel accepts {_surviving(proved)}, "
            f"and the bounded checks refute {len(unsound)} of those."
        )
    if stopped := sum(report.stopped for report in proved):
        console.paragraph(f"{counted(stopped, 'mutant')} got no answer: a proof overran or died.")
    if bounded:
        console.paragraph(
            f"{_tried(bounded, 'bounded')}: {_surviving(bounded)} would be bounded too. "
            "Each of those is true as well, or false only beyond the scope."
        )


def _outcome(report: MutationReport) -> str:
    rejected = report.mutants - len(report.survivors) - report.stopped
    stopped = f", and {report.stopped} stopped without an answer" if report.stopped else ""
    return f"{rejected} of {report.mutants} rejected{stopped}"


def _tried(reports: Sequence[MutationReport], verdict: str) -> str:
    mutants = counted(sum(report.mutants for report in reports), "mutant")
    return f"{mutants} of {counted(len(reports), f'{verdict} claim')}"


def _surviving(reports: Sequence[MutationReport]) -> int:
    return sum(len(report.survivors) for report in reports)
