"""The result of `certify`, as text and as JSON."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from pacproof.checks.output.views.bounds import bound_json, show_claim
from pacproof.checks.output.views.claim_json import SCHEMA
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.display import Displayed
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.bounds.answers import Bound, answer
from pacproof.checks.tools.bounds.catalogue import find_kind
from pacproof.checks.tools.bounds.claim_verdicts import Standing, standings
from pacproof.checks.tools.bounds.decimals import brief, written
from pacproof.checks.tools.bounds.kinds import Values
from pacproof.checks.tools.bounds.questions import Question
from pacproof.checks.tools.certify.certifying import Support
from pacproof.checks.tools.certify.rows import Scenarios, counting_columns

_LONGEST_SHOWN = 2_000
_MOST_ROWS_SHOWN = 200
_ALWAYS = (
    "the rows are independent draws from the distribution that the decision will face",
    "decide and satisfies are measurable, and were fixed without looking at these rows",
)
_STABLE = (
    "the program is consistent and stable: its decision satisfies the sampled rows, and changes "
    "neither with their order nor with a further row that it satisfies"
)
_ASSUMES = {"subsample": _ALWAYS, "observed": (*_ALWAYS, _STABLE)}


def claims_behind() -> list[str]:
    return [str(find_kind(kind).claim) for kind in _ASSUMES]


def _doubts(found: Support, scenarios: Scenarios) -> Iterator[str]:
    """Signs that what both figures assume is false."""
    for column in counting_columns(scenarios.rows):
        yield (
            f"column {column + 1} only counts the rows, but the program was given it as data. "
            "The figures hold only if the program ignores it."
        )
    if not found.places:
        yield (
            "the decision on no rows satisfies every row. If the program reads the table itself, "
            "or was tuned on it, the figure is void: decide must use its sample alone."
        )


class Certified(Displayed):
    """With probability at least 1 − `beta`, `decision` has a risk of at most `epsilon`."""

    def __init__(self, found: Support, scenarios: Scenarios, beta: Fraction) -> None:
        self._found, self._beta, samples = found, beta, len(scenarios.rows)
        self._columns, self._names = len(scenarios.rows[0]), scenarios.names
        self.samples, self.support = samples, [place + 1 for place in found.places]
        self.instability, self.solves = found.instability, found.solves
        given: Values = {"support": len(self.support), "samples": samples, "beta": beta}
        self.warnings = [*_doubts(found, scenarios)]
        self._general = answer(Question(find_kind("subsample"), given, "epsilon"))
        self._stable = None
        if self.support and not found.instability:
            self._stable = answer(Question(find_kind("observed"), given, "epsilon"))
        self.beta, self.epsilon = self._general.beta, self._general.epsilon
        self.epsilon_if_stable: Decimal | None = self._stable.epsilon if self._stable else None

    @cached_property
    def decision(self) -> Any:
        """What `decide` returned, or its text if it cannot be rebuilt in this process."""
        try:
            return pickle.loads(self._found.pickled or b"")
        except Exception:
            return self._found.decision

    @property
    def _standings(self) -> dict[str, Standing]:
        return standings(row.claim for row in (self._general, self._stable) if row and row.claim)

    @property
    def usable(self) -> bool:
        """Whether `epsilon` is below 1 and its claim stands. Reading it checks the claims."""
        return not (self._general.empty or self._standings[str(self._general.claim)].broken)

    def as_json(self) -> dict[str, object]:
        def described(row: Bound) -> dict[str, object]:
            return bound_json(row, self._standings) | {"assumes": "; ".join(_ASSUMES[row.kind])}

        return {
            "schema": SCHEMA,
            "samples": self.samples,
            "columns": self._columns,
            "beta": written(self.beta),
            "support": self.support,
            "decision": self._found.decision,
            "epsilon": written(self.epsilon),
            "epsilon_if_stable": self._stable and written(self._stable.epsilon),
            "instability": self.instability,
            "decision_on_all": self._found.whole,
            "solves": self._found.solves,
            "bounds": [described(row) for row in (self._general, self._stable) if row],
            "warnings": self.warnings,
        }

    def write(self, console: Console) -> None:
        found, claims = self._found, self._standings
        rows = counted(self.samples, "row")
        if self._general.empty:
            why = "every row is needed" if len(self.support) == self.samples else "too few rows"
            console.paragraph(f"Nothing is certified: {why}, so the risk may be 1.", style="bold")
        else:
            console.line((f"risk ≤ {written(self.epsilon)}", "bold"))
            console.line()
            console.paragraph(
                f"With probability at least 1 − {brief(self._beta)} over the draw of the {rows}, "
                "that bounds the chance that this decision violates a new row."
            )
        console.line()
        is_cut = len(found.decision) > _LONGEST_SHOWN
        console.field("decision", found.decision[:_LONGEST_SHOWN] + "… (see --json)" * is_cut)
        console.field("support", self._support_text())
        columns, solves = counted(self._columns, "column"), counted(found.solves, "solve")
        names = label(tuple(self._names)) if self._names else "(no header)"
        console.field("data", f"{rows} of {columns} {names}")
        console.field("work", solves)
        if found.whole is not None:
            note = f"all the rows give another decision, which is not certified: {found.whole}"
            console.field("note", note, style="yellow")
        console.heading(f"For any program: ε = {written(self.epsilon)}")
        self._show(console, self._general, claims)
        if self._stable:
            console.heading(f"If the program is stable: ε = {written(self._stable.epsilon)}")
            self._show(console, self._stable, claims)
            passed = counted(found.comparisons, "spot check")
            console.field("checked", f"{passed} passed, which does not prove stability")
        else:
            console.heading("No tighter figure")
            why = f"The program is not stable: {self.instability}."
            console.paragraph(why if self.support else "The support is empty.", indent=2)

    def _support_text(self) -> str:
        if not self.support:
            return "none: the decision on no rows satisfies them all"
        listed = ", ".join(map(str, self.support[:_MOST_ROWS_SHOWN]))
        more = ", … (see --json)" * (len(self.support) > _MOST_ROWS_SHOWN)
        return f"{counted(len(self.support), 'row')}: {listed}{more}"

    @staticmethod
    def _show(console: Console, row: Bound, claims: dict[str, Standing]) -> None:
        for number, assumption in enumerate(_ASSUMES[row.kind], 1):
            console.field("assumes" if number == 1 else "and", assumption)
        console.field("bound", f"{row.kind}, after {row.source}")
        show_claim(console, str(row.claim), claims)
