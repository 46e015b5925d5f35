"""The words and signs that the page and the Markdown share."""

import shlex

from pacproof.checks.claims.records import Entry, Result, Verdict
from pacproof.checks.output.views.support import caveat
from pacproof.checks.runner.locations import is_built_in_name, short_path

SIGNS = {
    Verdict.PROVED: "✓",
    Verdict.CONDITIONAL: "⇒",
    Verdict.BOUNDED: "≤",
    Verdict.REFUTED: "✗",
    Verdict.CITED: "†",
    Verdict.UNKNOWN: "?",
    Verdict.ERROR: "!",
}


def verdict_of(result: Result) -> str:
    if result.entry.pending:
        return "not checked yet"
    return f"{result.verdict}, with a caveat" if caveat(result) else result.verdict


def command_for(entry: Entry) -> str:
    """What reproduces the verdict, from the folder in which the report was made."""
    built_in = is_built_in_name(entry.module)
    path = short_path(entry.file)
    path = f"./{path}" if path.startswith("-") else path
    if entry.kind == "module":
        return "pacproof check" if built_in else shlex.join(["pacproof", "check", path])
    return shlex.join(["pacproof", "show", entry.id, *([] if built_in else [path])])
