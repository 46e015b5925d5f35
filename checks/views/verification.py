"""What `verify` confirmed."""

from pacproof.checks.certificates.verify import Verification
from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.views.console import Console, counted
from pacproof.checks.views.verdicts import verdict_style


def verification_json(found: Verification) -> dict[str, object]:
    return {
        "schema": 1,
        "confirmed": found.confirmed,
        "unconfirmed": found.unconfirmed,
        "failed": found.failed,
        "claims": [
            {
                "id": result.entry.id,
                "statement": result.entry.statement.text,
                "verdict": result.verdict,
                "assumes": result.assumes,
                "foundations": result.foundations,
            }
            for result in found.claims
        ],
        "not_replayed": found.not_replayed,
    }


def print_verification(console: Console, found: Verification) -> None:
    for result in found.claims:
        _print_claim(console, result)
    axioms = sorted({id for result in found.claims for id in result.foundations})
    assumed = sorted({id for result in found.claims for id in result.assumes})
    for heading, ids in (("Axioms", axioms), ("Assumed without proof", assumed)):
        if ids:
            console.heading(heading)
        for id in ids:
            console.line("  ", id)
            console.formula(found.results[id].entry.statement.text, indent=4)
    _print_definitions(console, [*found.claims, *(found.results[id] for id in axioms + assumed)])
    if found.not_replayed:
        console.heading("Not replayed, since their verdicts rest on bounded checks")
        console.columns([[id, verdict] for id, verdict in found.not_replayed.items()])
    for heading, problems in (("Unconfirmed", found.unconfirmed), ("Failed", found.failed)):
        if problems:
            console.heading(heading)
        for problem in problems:
            console.paragraph(problem, indent=2, style="red")
    console.line()
    summary = f"cvc5 confirmed {counted(found.confirmed, 'obligation')}"
    if found.passed:
        console.paragraph(f"{summary}, which give {counted(len(found.claims), 'claim')}.")
    else:
        left = f"{len(found.unconfirmed)} unconfirmed, {len(found.failed)} failed"
        console.paragraph(f"The certificate is not confirmed: {left}. {summary}.", style="red")


def _print_claim(console: Console, result: Result) -> None:
    console.line((result.entry.id, "bold"), "  ", (result.verdict, verdict_style(result.verdict)))
    label = "false" if result.verdict is Verdict.REFUTED else "statement"
    console.field(label, result.entry.statement.text, formula=True)
    if result.assumes:
        console.field("assumes", ", ".join(result.assumes))
    axioms = [id.removeprefix("foundations.") for id in result.foundations]
    console.field("axioms", ", ".join(axioms) or "none")


def _print_definitions(console: Console, results: list[Result]) -> None:
    """A statement means nothing without them, and a certificate brings its own."""
    meanings = dict.fromkeys(each for result in results for each in result.evidence.meanings)
    defined = sorted((each.name, each.equation.text) for each in meanings if each.equation)
    if defined:
        console.heading("Definitions")
    for name, equation in defined:
        console.line("  ", name)
        console.formula(equation, indent=4)
