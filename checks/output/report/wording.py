"""The words and signs that the page and the Markdown share."""

import shlex

from pacproof.checks.claims.evidence import VACUOUS
from pacproof.checks.claims.records import Entry, Result, Verdict
from pacproof.checks.output.views.support import caveat
from pacproof.checks.runner.locations import is_built_in_name, short_path

SIGNS = {
    Verdict.PROVED: "✓",
    Verdict.CONDITIONAL: "⇒",
    Verdict.BOUNDED: "≤",
    Verdict.REFUTED: "✗",
    Verdict.UNDEFINED: "∅",
    Verdict.CITED: "†",
    Verdict.UNKNOWN: "?",
    Verdict.ERROR: "!",
}


def verdict_of(result: Result) -> str:
    if result.entry.pending:
        return "not checked yet"
    return f"{result.verdict}, with a caveat" if caveat(result) else result.verdict


def why_open(result: Result) -> str:
    """For the author, who has no use for a traceback or for advice on our modules."""
    evidence, reason = result.evidence, result.reason or ""
    if result.entry.pending:
        is_drafted = bool(result.entry.statement.text)
        return "Our restatement is only a draft." if is_drafted else "We have not restated it."
    if result.verdict is Verdict.ERROR:
        return "Our check failed, which says nothing about the statement."
    if evidence.timeout:
        return "Our check ran out of time."
    if reason == VACUOUS or reason.startswith("it uses "):
        return f"{reason[0].upper()}{reason[1:]}."
    if evidence.proof and evidence.proof.failure:
        return "Our proof is incomplete, and we found no counterexample."
    return "We found neither a complete proof nor a counterexample."


def command_for(entry: Entry) -> str:
    """What reproduces the verdict, from the folder in which the report was made."""
    built_in = is_built_in_name(entry.module)
    path = short_path(entry.file)
    path = f"./{path}" if path.startswith("-") else path
    if entry.kind == "module":
        return "pacproof check" if built_in else shlex.join(["pacproof", "check", path])
    return shlex.join(["pacproof", "show", entry.id, *([] if built_in else [path])])
