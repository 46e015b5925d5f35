"""The answer of `search`, for a terminal."""

from pacproof.checks.algorithms.search.searching import Search
from pacproof.checks.algorithms.search.tables import rows, set_text
from pacproof.checks.claims.records import Verdict
from pacproof.checks.views.analysis import show_findings
from pacproof.checks.views.claim_json import SCHEMA, claim_json
from pacproof.checks.views.console import Console, Piece, Style, counted

_STYLES: dict[Verdict, Style] = {Verdict.BOUNDED: "cyan", Verdict.UNKNOWN: "yellow"}
# Every row of a table on five constraints.
_ROWS_SHOWN = 32


def search_json(search: Search) -> dict[str, object]:
    claim, trials = claim_json(search.result), search.result.evidence.trials
    if trials and trials.witness:
        # A count is an integer in the JSON, and a witness's other values are text.
        claim["witness"] = {**trials.witness, "constraints": int(trials.witness["constraints"])}
    return {"schema": SCHEMA, "claims": [claim]}


def show_search(console: Console, search: Search) -> None:
    result, trials = search.result, search.result.evidence.trials
    console.formula(result.entry.statement.text)
    console.field("verdict", result.verdict.value, style=_STYLES.get(result.verdict, "red"))
    if result.reason:
        console.field("reason", result.reason)
    if result.verdict is Verdict.BOUNDED and trials:
        console.field("scope", f"it holds for {trials.scope}; nothing is said beyond that")
    if search.table is None or search.analysis is None:
        return
    console.heading("A counterexample with the fewest constraints")
    lines: list[list[Piece]] = [[("sampled", "dim"), ("satisfied", "dim")]]
    lines += ([set_text(sampled), set_text(met)] for sampled, met in rows(search.table))
    console.columns(lines[: _ROWS_SHOWN + 1])
    if (hidden := len(search.table) - _ROWS_SHOWN) > 0:
        console.paragraph(f"and {counted(hidden, 'more row')}, which --witness writes", indent=2)
    console.heading("What analyze finds for it")
    show_findings(console, search.analysis)


def show_count(console: Console, statement: str, size: int, count: int) -> None:
    console.formula(statement)
    tables = f"{counted(count, 'table')} on exactly {counted(size, 'labelled constraint')}"
    console.field("holds for", tables)
