"""What `ask` prints."""

from dataclasses import asdict

from pacproof.checks.claims.records import Verdict
from pacproof.checks.output.views.claim_json import SCHEMA, claim_json
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.legend import MEANINGS, assignment, verdict_style
from pacproof.checks.tools.ask.answers import Answer


def answer_json(answer: Answer) -> dict[str, object]:
    extra = {"method": answer.method, "tried": list(answer.tried), "lemmas": list(answer.cited)}
    claim = {**claim_json(answer.result), **extra, "script": answer.script}
    claim["steps"] = [asdict(step) for step in answer.steps]
    return {"schema": SCHEMA, "claims": [claim]}


def print_answer(console: Console, answer: Answer) -> None:
    result, trials = answer.result, answer.result.evidence.trials
    is_evaluated = result.verdict is Verdict.PROVED and result.evidence.proof is None
    meaning = result.reason if is_evaluated else MEANINGS[result.verdict]
    console.formula(result.entry.statement)
    console.line()
    console.field("verdict", f"{result.verdict}: {meaning}", style=verdict_style(result.verdict))
    if trials and trials.witness:
        console.field("witness", assignment(trials.witness))
    if result.reason and not is_evaluated:
        console.field("reason", result.reason)
    for number, step in enumerate(answer.steps, 1):
        at = f" at {assignment(step.witness)}" if step.witness else ""
        console.field(f"link {number}", f"{step.verdict}{at}: {step.statement}")
    is_derived = result.evidence.proof or result.evidence.refutation
    if is_derived and result.verdict in (Verdict.PROVED, Verdict.REFUTED):
        console.field("by", f"{answer.method} ({counted(result.obligations, 'solver obligation')})")
        lemmas = [each for each in answer.cited if each not in result.foundations]
        for label, ids in (("lemmas", lemmas), ("axioms", result.foundations)):
            if ids:
                console.field(label, ", ".join(ids))
        if answer.script and answer.cited:
            console.field("to paste", answer.script)
    if trials and (result.verdict is Verdict.BOUNDED or (is_evaluated and trials.instances > 1)):
        console.field("scope", trials.scope)
        console.field("instances", f"{trials.instances:,}")
