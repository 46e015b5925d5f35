"""The answer of `search`, as text and as JSON."""

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.output.views.analysis import show_findings
from pacproof.checks.output.views.claim_json import SCHEMA, claim_json
from pacproof.checks.output.views.console import Console, Piece, Style, counted
from pacproof.checks.output.views.display import Displayed
from pacproof.checks.tools.algorithms.definitions.labels import set_text
from pacproof.checks.tools.algorithms.search.searching import Example
from pacproof.checks.tools.algorithms.search.tables import rows

_STYLES: dict[Verdict, Style] = {Verdict.BOUNDED: "cyan", Verdict.UNKNOWN: "yellow"}
# Every row of a table on five constraints.
_ROWS_SHOWN = 32


class Searched(Displayed):
    """The fields are those of `--json`. `table` maps a counterexample's sampled sets to theirs."""

    def __init__(self, result: Result, example: Example | None) -> None:
        self._result, self._example, trials = result, example, result.evidence.trials
        self.verdict, self.reason = result.verdict, result.reason
        self.scope = trials.scope if trials else None
        self.witness: dict[str, str | int] | None = None
        self.table: dict[frozenset[int], frozenset[int]] | None = None
        if example and trials and trials.witness:
            self.witness = {**trials.witness, "constraints": len(example.findings.constraints)}
            self.table = {
                frozenset(sampled): frozenset(met) for sampled, met in rows(example.table)
            }

    def as_json(self) -> dict[str, object]:
        return {"schema": SCHEMA, "claims": [claim_json(self._result) | {"witness": self.witness}]}

    def write(self, console: Console) -> None:
        console.formula(self._result.entry.statement)
        console.field("verdict", self.verdict.value, style=_STYLES.get(self.verdict, "red"))
        if self.reason:
            console.field("reason", self.reason)
        if self.verdict is Verdict.BOUNDED:
            console.field("scope", f"it holds for {self.scope}; nothing is said beyond that")
        if self._example is None:
            return
        table, findings = self._example
        console.heading("A counterexample with the fewest constraints")
        lines: list[list[Piece]] = [[("sampled", "dim"), ("satisfied", "dim")]]
        lines += ([set_text(sampled), set_text(met)] for sampled, met in rows(table))
        console.columns(lines[: _ROWS_SHOWN + 1])
        if (hidden := len(table) - _ROWS_SHOWN) > 0:
            rest = f"and {counted(hidden, 'more row')}, which --witness writes"
            console.paragraph(rest, indent=2)
        console.heading("What analyze finds for it")
        show_findings(console, findings)


class Counted(Displayed):
    """`count` tables satisfy the formula."""

    def __init__(self, statement: str, size: int, count: int) -> None:
        self._statement, self._size, self.count = statement, size, count

    def as_json(self) -> dict[str, object]:
        return {"schema": SCHEMA, "count": self.count}

    def write(self, console: Console) -> None:
        console.formula(self._statement)
        scope = counted(self._size, "labelled constraint")
        console.field("holds for", f"{counted(self.count, 'table')} on exactly {scope}")
