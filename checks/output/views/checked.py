"""What `check` and `ask` return to Python."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pacproof.checks.claims.records import Verdict
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.claim_json import claim_json
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.detail import print_detail
from pacproof.checks.output.views.display import Displayed
from pacproof.checks.runner.run import Run


class Checked(Displayed):
    """The fields are those of `--json`, for a single claim or the one whose id was `asked`.

    Otherwise iterate, or index by id.
    """

    id: str
    source: str
    statement: str
    reading: str | None
    verdict: Verdict
    reason: str | None
    witness: dict[str, str] | None
    missing_condition: str | None
    where_defined: str | None
    repair: dict[str, object] | None
    steps: list[dict[str, object]]
    proof_steps: list[dict[str, object]]
    provisional: str | None
    provisional_witness: dict[str, str] | None
    question: str | None
    sides: list[dict[str, str]]
    told: list[str]
    outcomes: list[dict[str, str]]
    replay: str | None
    searched: bool
    closest: dict[str, object] | None
    scope: str | None
    instances: int
    assumes: list[str]

    def __init__(self, run: Run, write: Callable[[Console], None], asked: str = "") -> None:
        self._run, self._write, self._asked = run, write, asked
        self._results = {result.entry.id: result for result in run.claims or run.lemmas}

    def write(self, console: Console) -> None:
        self._write(console)

    def _repr_markdown_(self) -> str | None:
        """A notebook typesets the reading of a single claim, above what the command prints."""
        readings = [result.entry.reading for result in self._results.values()]
        if len(readings) != 1 or readings[0] is None:
            return None
        return f"{readings[0]}\n\n{textwrap.indent(repr(self), '    ')}"

    def __len__(self) -> int:
        return len(self._results)

    def __iter__(self) -> Iterator[Checked]:
        return (self[id] for id in self._results)

    def __getitem__(self, id: str) -> Checked:
        result = self._results.get(id) or self._run.results[id]
        alone = replace(self._run, claims=(result,), lemmas=())
        return Checked(alone, lambda console: print_detail(console, result, alone.results))

    @property
    def as_expected(self) -> bool:
        """Whether the command would exit with status 0."""
        return not self._run.unexpected

    if not TYPE_CHECKING:  # Which would then accept any name.

        def __getattr__(self, name):
            if name not in Checked.__annotations__:
                raise AttributeError(f"a result has no field {name!r}")
            first, *others = self._results.values()
            if self._asked in self._results:
                first = self._results[self._asked]
            elif others:
                raise InputError(f"{len(self)} claims were checked; pick one: [{first.entry.id!r}]")
            return first.verdict if name == "verdict" else claim_json(first)[name]
