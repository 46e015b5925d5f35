"""What `check` and `ask` return to Python."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from pacproof.checks.claims.records import Result, Trials, Verdict
from pacproof.checks.errors import InputError
from pacproof.checks.runner.run import Run
from pacproof.checks.views.console import Console
from pacproof.checks.views.detail import print_detail
from pacproof.checks.views.display import Displayed


class Checked(Displayed):
    """The fields are those of `--json`, and need a single claim: iterate, or index by id."""

    def __init__(self, run: Run, write: Callable[[Console], None]) -> None:
        self._run, self._write = run, write
        self._results = {result.entry.id: result for result in run.claims or run.lemmas}

    def write(self, console: Console) -> None:
        self._write(console)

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

    @property
    def id(self) -> str:
        return self._only.entry.id

    @property
    def statement(self) -> str:
        return self._only.entry.statement.text

    @property
    def verdict(self) -> Verdict:
        return self._only.verdict

    @property
    def reason(self) -> str | None:
        return self._only.reason

    @property
    def assumes(self) -> tuple[str, ...]:
        return self._only.assumes

    @property
    def witness(self) -> dict[str, str] | None:
        return self._trials.witness

    @property
    def scope(self) -> str | None:
        return self._trials.scope or None

    @property
    def instances(self) -> int:
        return self._trials.instances

    @property
    def _trials(self) -> Trials:
        return self._only.evidence.trials or Trials("", 0)

    @property
    def _only(self) -> Result:
        first, *others = self._results.values()
        if others:
            raise InputError(f"{len(self)} claims were checked; pick one: [{first.entry.id!r}]")
        return first
