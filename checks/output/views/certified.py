"""The result of `certify`, as text and as JSON."""

from __future__ import annotations

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from pacproof.checks.output.views.bounds import bound_json, show_claim
from pacproof.checks.output.views.claim_json import SCHEMA
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.display import Displayed
from pacproof.checks.tools.algorithms.definitions.closeness import ROUNDING
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.bounds.answers import Bound
from pacproof.checks.tools.bounds.claim_verdicts import ClaimVerdict, verdicts_of
from pacproof.checks.tools.bounds.decimals import brief, written
from pacproof.checks.tools.certify.certifying import Support
from pacproof.checks.tools.certify.figures import ALWAYS_ASSUMED, figures, further_assumptions
from pacproof.checks.tools.certify.rows import Scenarios, column_text

_LONGEST_SHOWN = 2_000
_MOST_ROWS_SHOWN = 200


def _doubts(found: Support) -> Iterator[str]:
    """Signs that what every figure assumes is false."""
    for text in found.evidence:
        yield f"you vouch that the rows are independent, but {text}."
    if not found.places:
        yield (
            "the decision needs no rows at all. If the program was tuned on this table, "
            "the figure is void: decide must use its sample alone."
        )


def _rows_text(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:_MOST_ROWS_SHOWN]))
    more = ", … (see --json)" * (len(numbers) > _MOST_ROWS_SHOWN)
    return f"{counted(len(numbers), 'row')}: {listed}{more}" if numbers else "none"


class Certified(Displayed):
    """With probability at least 1 − `beta`, `decision` has a risk of at most `epsilon`."""

    def __init__(
        self, found: Support, scenarios: Scenarios, beta: Fraction, dimension: int | None
    ) -> None:
        self._found, self._beta, self.samples = found, beta, len(scenarios.rows)
        # Without their cells, which a result need not keep alive.
        self._columns = [replace(column, cells=[]) for column in scenarios.columns]
        self._figures = shown = figures(found, self.samples, beta, dimension)
        self.support = [place + 1 for place in found.places]
        self.violations = [place + 1 for place in found.violated]
        self.instability, self.solves = found.stability.fault, found.solves
        self.evidence, self.warnings = found.evidence, list(_doubts(found))
        self.beta, self.epsilon = shown.general.beta, shown.general.epsilon
        self.epsilon_if_stable: Decimal | None = shown.stable.epsilon if shown.stable else None
        self.epsilon_if_convex: Decimal | None = shown.convex.epsilon if shown.convex else None

    @cached_property
    def decision(self) -> Any:
        """What `decide` returned, or its text if it cannot be rebuilt in this process."""
        try:
            return pickle.loads(self._found.pickled or b"")
        except Exception:
            return self._found.decision

    @property
    def _verdicts(self) -> dict[str, ClaimVerdict]:
        return verdicts_of(row.claim for row in self._figures.bounds if row.claim)

    @property
    def usable(self) -> bool:
        """Whether `epsilon` is below 1 and its claim stands. Reading it checks the claims."""
        general = self._figures.general
        return not (general.empty or self._verdicts[str(general.claim)].broken)

    def as_json(self) -> dict[str, object]:
        found, shown = self._found, self._figures

        def described(row: Bound) -> dict[str, object]:
            assumes = "; ".join([*ALWAYS_ASSUMED, *further_assumptions(row)])
            return bound_json(row, self._verdicts) | {"assumes": assumes}

        return {
            "schema": SCHEMA,
            "samples": self.samples,
            "columns": len(self._columns),
            "column_names": [column.name for column in self._columns],
            "beta": written(self.beta),
            "support": self.support,
            "decision": found.decision,
            "violations": self.violations,
            "violation_sizes": [
                {
                    "row": size.place + 1,
                    "column": self._columns[size.column].number,
                    "by": float(f"{size.amount:.3g}"),
                }
                for size in found.sizes
            ],
            "epsilon": written(self.epsilon),
            "epsilon_if_stable": shown.stable and written(shown.stable.epsilon),
            "epsilon_if_convex": shown.convex and written(shown.convex.epsilon),
            "instability": self.instability,
            "not_convex": shown.not_convex,
            "decision_on_all": found.whole,
            "evidence": self.evidence,
            "solves": found.solves,
            "bounds": [described(row) for row in shown.bounds],
            "warnings": self.warnings,
        }

    def write(self, console: Console) -> None:
        shown, claims = self._figures, self._verdicts
        self._write_headline(console)
        console.line()
        self._write_findings(console)
        self._show(console, "For any program", shown.general, claims)
        if shown.stable:
            self._show(console, "If the program is stable", shown.stable, claims)
            passed = counted(self._found.stability.comparisons, "spot check")
            console.field("checked", f"{passed} passed, which does not prove stability")
        else:
            console.heading("No figure for a stable program")
            why = f"The program is not stable: {self.instability}."
            console.paragraph(why if self.instability else "The support is empty.", indent=2)
        if shown.convex:
            self._show(console, "If the program is convex", shown.convex, claims)
        elif shown.not_convex:
            console.heading("No figure for a convex program")
            console.paragraph(f"It does not behave as one: {shown.not_convex}.", indent=2)

    def _write_headline(self, console: Console) -> None:
        if self._figures.general.empty:
            why = "too few rows"
            if len(self.support) == self.samples:
                why = "every row is needed"
            elif self.violations:
                why = "the decision violates too many rows"
            console.paragraph(f"Nothing is certified: {why}, so the risk may be 1.", style="bold")
            return
        whose = ", for another decision than the one on all rows" * bool(self._found.whole)
        console.paragraph(f"risk ≤ {written(self.epsilon)}{whose}", style="bold")
        console.line()
        console.paragraph(
            f"With probability at least 1 − {brief(self._beta)} over the draw of the "
            f"{counted(self.samples, 'row')}, that bounds the chance that this decision violates "
            "a new row."
        )

    def _write_findings(self, console: Console) -> None:
        found = self._found
        is_cut = len(found.decision) > _LONGEST_SHOWN
        console.field("decision", found.decision[:_LONGEST_SHOWN] + "… (see --json)" * is_cut)
        console.field("support", _rows_text(self.support))
        if self.violations:
            console.field("violates", _rows_text(self.violations))
        if found.sizes:
            console.field("by", self._sizes_text())
        console.field("data", self._data_text())
        console.field("work", counted(found.solves, "solve"))
        if found.whole is not None:
            note = (
                f"all the rows give another decision, which is not certified: {found.whole}. No "
                "small subsample was found to give it. To certify that one, count its errors on "
                "fresh rows and use `pacproof bound test-set`"
            )
            console.field("note", note, style="yellow")
        elif found.noise > ROUNDING:
            noise = f"the decision on all the rows is the same up to noise of {found.noise:.0e}"
            console.field("note", f"{noise} of its scale")
        for text in self.evidence:
            console.field("evidence", f"against independence: {text}", style="yellow")

    def _sizes_text(self) -> str:
        sizes = self._found.sizes
        most = max(sizes, key=lambda size: size.share)
        column = self._columns[most.column]
        among = f", of the {len(sizes)} measured" * (len(sizes) < len(self.violations))
        text = (
            f"at most {most.amount:.3g} in {column_text(column.number, column.name)}, which is "
            f"{most.share:.2g} of its spread (row {most.place + 1}{among})"
        )
        if tiny := sum(size.share <= ROUNDING for size in sizes):
            text += (
                f". For {counted(tiny, 'row')} it is only rounding: allow for that in satisfies, "
                "with a slack that is small beside the data"
            )
        return text

    def _data_text(self) -> str:
        names = tuple(column.name for column in self._columns if column.name is not None)
        size = f"{counted(self.samples, 'row')} of {counted(len(self._columns), 'column')}"
        kinds = [f"{c} holds {c.kind}" for c in self._columns if c.kind == "text"]
        kinds += [f"{c} holds dates" for c in self._columns if c.kind == "date"]
        return "; ".join([f"{size} {label(names) if names else '(no header)'}", *kinds[:10]])

    def _show(
        self, console: Console, title: str, row: Bound, claims: dict[str, ClaimVerdict]
    ) -> None:
        console.heading(f"{title}: ε = {written(row.epsilon)}")
        shared = ALWAYS_ASSUMED if row is self._figures.general else ["what the first figure does"]
        for number, assumption in enumerate([*shared, *further_assumptions(row)], 1):
            console.field("assumes" if number == 1 else "and", assumption)
        console.field("bound", row.kind)
        console.field("source", row.source)
        show_claim(console, row.claim, claims)
