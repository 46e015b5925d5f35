"""What `verify` confirmed."""

from collections import Counter, defaultdict

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.output.views.claim_json import SCHEMA
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.legend import verdict_style
from pacproof.checks.output.views.text import in_a_row
from pacproof.checks.tools.certificates.replay import Replayed
from pacproof.checks.tools.certificates.spelling import Definition
from pacproof.checks.tools.certificates.verify import Verification


def verification_json(found: Verification) -> dict[str, object]:
    return {
        "schema": SCHEMA,
        "confirmed": found.confirmed,
        "unconfirmed": found.unconfirmed,
        "failed": found.failed,
        "claims": [_claim_json(result, found.replayed[result.entry.id]) for result in found.claims],
        "not_replayed": found.not_replayed,
    }


def _claim_json(result: Result, replayed: Replayed) -> dict[str, object]:
    return {
        "id": result.entry.id,
        "statement": replayed.spelling.statement.text,
        "written": result.entry.statement.text,
        "verdict": result.verdict,
        "defined": replayed.is_defined,
        "assumes": result.assumes,
        "foundations": result.foundations,
        "definitions": [
            {
                "name": each.name,
                "text": each.text.text,
                "domain": each.domain.text if each.domain else "",
            }
            for each in replayed.spelling.definitions
        ],
    }


def print_verification(console: Console, found: Verification) -> None:
    for result in found.claims:
        _print_claim(console, result, found.replayed[result.entry.id])
    axioms = sorted({id for result in found.claims for id in result.foundations})
    assumed = sorted({id for result in found.claims for id in result.assumes})
    for heading, ids in (("Axioms", axioms), ("Assumed without proof", assumed)):
        if ids:
            console.heading(heading)
        for id in ids:
            console.line("  ", id)
            console.formula(found.replayed[id].spelling.statement, indent=4)
    _print_definitions(
        console, found, [*(result.entry.id for result in found.claims), *axioms, *assumed]
    )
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


def _print_claim(console: Console, result: Result, replayed: Replayed) -> None:
    console.line((result.entry.id, "bold"), "  ", (result.verdict, verdict_style(result.verdict)))
    label = "false" if result.verdict is Verdict.REFUTED else "statement"
    console.field(label, replayed.spelling.statement)
    if result.verdict is not Verdict.REFUTED and not replayed.is_defined:
        console.field("caution", "the certificate does not show that it is defined", style="yellow")
    if result.assumes:
        console.field("assumes", ", ".join(result.assumes))
    axioms = [id.removeprefix("foundations.") for id in result.foundations]
    console.field("axioms", ", ".join(axioms) or "none")


def _print_definitions(console: Console, found: Verification, ids: list[str]) -> None:
    """A statement means nothing without them, and a certificate brings its own."""
    users: dict[Definition, list[str]] = defaultdict(list)
    for id in dict.fromkeys(ids):
        for definition in found.replayed[id].spelling.definitions:
            users[definition].append(id)
    meanings = Counter(definition.name for definition in users)
    if users:
        console.heading("Definitions")
    for definition in sorted(users, key=lambda each: (each.name, each.text.text)):
        where = f", in {', '.join(users[definition])}" if meanings[definition.name] > 1 else ""
        console.paragraph(definition.name + where, indent=2)
        console.formula(definition.text, indent=4)
        if definition.domain:
            console.formula(in_a_row("defined where", definition.domain), indent=4)
