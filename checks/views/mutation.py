"""What became of the mutants."""

from dataclasses import asdict

from pacproof.checks.runner.mutation import Mutation
from pacproof.checks.views.console import Console, counted
from pacproof.checks.views.legend import assignment


def mutation_json(found: Mutation) -> dict[str, object]:
    claims = [
        {**asdict(report), "unneeded_hypotheses": report.unneeded_hypotheses}
        for report in found.reports
    ]
    return {"schema": 1, "claims": claims, "unfinished": found.unfinished}


def print_mutation(console: Console, found: Mutation) -> None:
    if not found.reports and not found.unfinished:
        console.paragraph("No selected claim is proved: nothing to mutate.")
        return
    console.columns(
        [
            [report.id, f"{report.mutants - len(report.survivors)} of {report.mutants} rejected"]
            for report in found.reports
        ],
        indent=0,
    )
    unneeded = [(each.id, part) for each in found.reports for part in each.unneeded_hypotheses]
    if unneeded:
        console.heading("Hypotheses that the proof does not need")
        console.columns(unneeded)
    unsound = [(report.id, mutant) for report in found.reports for mutant in report.unsound]
    for id, mutant in unsound:
        console.heading(f"Soundness bug: a false mutant of {id} is accepted")
        console.field("statement", mutant.statement)
        console.field("witness", assignment(mutant.witness or {}))
    for id, reason in found.unfinished.items():
        console.paragraph(f"{id} was not finished: {reason}", style="red")
    tried = counted(sum(report.mutants for report in found.reports), "mutant")
    accepted = sum(len(report.survivors) for report in found.reports)
    console.line()
    console.paragraph(
        f"{tried} of {counted(len(found.reports), 'proved claim')}: the kernel accepts "
        f"{accepted}, and the bounded checks refute {len(unsound)} of those."
    )
