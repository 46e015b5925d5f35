"""What `ask` prints."""

from dataclasses import replace

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.output.views.claim_json import SCHEMA, claim_json
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.legend import meaning_of, verdict_style
from pacproof.checks.output.views.mathematics import plain
from pacproof.checks.output.views.scopes import print_closest, print_variants, print_witness


def answer_json(result: Result) -> dict[str, object]:
    return {"schema": SCHEMA, "claims": [{**claim_json(result), "lemmas": _cited(result)}]}


def _cited(result: Result) -> list[str]:
    derivation = result.evidence.refutation or result.evidence.proof
    return [use.id for use in derivation.uses] if derivation else []


def print_answer(console: Console, result: Result) -> None:
    evidence, trials = result.evidence, result.evidence.trials
    if result.entry.reading:
        console.paragraph(plain(result.entry.reading))
        console.line()
    if not result.entry.hides_its_formula:
        console.formula(result.entry.statement)
        console.line()
    verdict = f"{result.verdict}: {meaning_of(result)}"
    console.field("verdict", verdict, style=verdict_style(result.verdict))
    if trials and trials.witness is not None:
        print_witness(console, replace(trials, replay=None), with_violation=False)
    if result.reason and not result.is_evaluated:
        console.field("reason", result.reason)
    if trials and result.verdict is Verdict.UNKNOWN:
        print_closest(console, trials)
    if near := result.nearest:
        console.field(
            "nearest", near.theorem + (f", which gives {near.gives.text}" if near.gives else "")
        )
        console.field("not shown", near.lacks.text)
    print_variants(console, result)
    derivation = evidence.proof if result.verdict is Verdict.PROVED else evidence.refutation
    if derivation and result.verdict in (Verdict.PROVED, Verdict.REFUTED):
        obligations = counted(result.obligations, "solver obligation")
        console.field("by", f"{derivation.method} ({obligations})")
        lemmas = [each for each in _cited(result) if each not in result.foundations]
        for label, ids in (("lemmas", lemmas), ("axioms", result.foundations)):
            if ids:
                console.field(label, ", ".join(ids))
        if derivation is evidence.proof and derivation.pasted and derivation.uses:
            console.field("to paste", derivation.pasted)
    is_listed = result.is_evaluated and trials and trials.instances > 1
    if trials and (result.verdict is Verdict.BOUNDED or is_listed):
        console.field("scope", trials.scope)
        console.field("instances", f"{trials.instances:,}")
