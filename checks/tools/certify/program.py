"""A user's program on subsamples of the rows. It runs their code, so it belongs in a child."""

from __future__ import annotations

import contextlib
import copy
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.analysis.guarded import (
    blame,
    check_comparable,
    check_unchanged,
    truth,
)
from pacproof.checks.tools.algorithms.analysis.source import Source
from pacproof.checks.tools.algorithms.analysis.supervision import (
    ACTIVITY,
    CALLS,
    CONSTRAINT,
    LENGTH,
    Activity,
    Trace,
)
from pacproof.checks.tools.algorithms.definitions.closeness import leaves
from pacproof.checks.tools.algorithms.definitions.equality import snapshot
from pacproof.checks.tools.algorithms.definitions.models import is_model
from pacproof.checks.tools.certify.rows import Scenarios

# In the shared page: whether the program opened the table, the calls of `decide` so far, and then
# the first rows of the subsample.
_OPENED, _SOLVES = LENGTH + 1, LENGTH + 2
_LISTED = 8


class Failed(InputError):
    """The program gave no usable answer on one subsample."""


def rows_text(places: Sequence[int], count: int, total: int) -> str:
    """`count` of the rows, in words. `places` has them all if they are few."""
    if count == total > 1:
        return f"all {total:,} rows"
    if not 0 < count <= _LISTED:
        return f"{count:,} of the rows" if count else "no rows"
    return f"row{'s' * (count > 1)} {', '.join(str(place + 1) for place in places[:count])}"


class RowTrace(Trace):
    remedy = "use fewer rows"

    def __init__(self, total: int, report: Callable[[str], None]) -> None:
        super().__init__()
        self._total, self._report = total, report

    @property
    def solves(self) -> int:
        return self.words[_SOLVES]

    @property
    def has_opened_table(self) -> bool:
        return bool(self.words[_OPENED])

    def stop_on_opening(self, file: tuple[int, int]) -> None:
        """For a child. It exits at once, since the program could catch an exception."""

        def opening(path: Any) -> None:
            with contextlib.suppress(OSError, TypeError, ValueError):
                status = Path(os.fsdecode(path)).stat()
                if (status.st_dev, status.st_ino) == file:
                    self.words[_OPENED] = 1
                    os._exit(1)

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "open":
                opening(arguments[0])

        def watched(start: Callable[..., None]) -> Callable[..., None]:
            @wraps(start)
            def starting(reader: object, *arguments: Any, **options: Any) -> None:
                for given in (*arguments, *options.values()):
                    opening(given)
                start(reader, *arguments, **options)

            return starting

        sys.addaudithook(audit)
        # It has been imported if the table is Parquet, and it opens files unseen by Python.
        if parquet := sys.modules.get("pyarrow.parquet"):
            for reader in (parquet.ParquetFile, parquet.ParquetDataset):
                reader.__init__ = watched(reader.__init__)

    def solving(self, places: Sequence[int]) -> None:
        self.words[_SOLVES] += 1
        self.name_rows(places)
        self.begin(Activity.DECIDE)

    def name_rows(self, places: Sequence[int]) -> None:
        self.words[LENGTH] = len(places)
        for word, place in enumerate(places[:_LISTED], _SOLVES + 1):
            self.words[word] = place

    def sample(self) -> str:
        return rows_text(self.words[_SOLVES + 1 :], self.words[LENGTH], self._total)

    def constraint(self) -> str:
        return f"row {self.words[CONSTRAINT] + 1}"

    def watch(self) -> None:
        if self.solves:
            self._report(
                f"solve {self.solves:,}, on {self.words[LENGTH]:,} of {self._total:,} rows"
            )


@dataclass(frozen=True)
class Solved:
    places: Sequence[int]
    decision: Any


class Program:
    """Rows go by their places in the data. Whatever goes wrong in a call is raised as `Failed`."""

    def __init__(self, source: Source, scenarios: Scenarios, trace: RowTrace) -> None:
        self._source, self._rows, self._trace = source, scenarios.rows, trace
        self.scenarios, self.size = scenarios, len(scenarios.rows)
        self.has_own_comparison = source.same_decision is not None
        # How many rows `decide` has been given in all.
        self.effort = 0
        # Shuffled, so that sorted data is no worst case. The bounds hold however rows are chosen.
        self.order = random.Random(0).sample(range(self.size), self.size)

    def on(self, scenarios: Scenarios) -> Program:
        return Program(self._source, scenarios, self._trace)

    def name(self, places: Sequence[int]) -> str:
        return rows_text(places, len(places), self.size)

    def solve(self, places: Sequence[int]) -> Solved:
        sample = tuple([self._rows[place] for place in places])
        self.effort += len(sample)
        with self._guarded():
            self._trace.solving(places)
            decision = self._source.decide(sample)
            self._trace.begin(Activity.COMPARING)
            check_comparable(decision, self._trace)
            # One model is often fitted again and again.
            has_model = any(map(is_model, leaves(decision)))
            return Solved(places, copy.deepcopy(decision) if has_model else snapshot(decision))

    def accepts(self, solved: Solved, place: int, cells: Mapping[int, Any]) -> bool | None:
        """Whether the decision satisfies a row with these cells changed, or None if that fails."""
        row = self.scenarios.changed(self._rows[place], cells)
        self._trace.name_rows(solved.places)
        self._trace.words[CONSTRAINT] = place
        with contextlib.suppress(Failed), self._guarded():
            self._trace.begin(Activity.SATISFIES)
            return truth(self._source.satisfies(solved.decision, row))
        return None

    def violated(self, solved: Solved, among: Iterable[int], most: int = 0) -> list[int]:
        """Those of these rows that the decision violates, or the first `most` of them."""
        words, satisfies, rows = self._trace.words, self._source.satisfies, self._rows
        found: list[int] = []
        self._trace.name_rows(solved.places)
        with self._guarded():
            self._trace.begin(Activity.COMPARING)
            decision = snapshot(solved.decision)
            words[ACTIVITY] = Activity.SATISFIES
            for place in among:
                words[CONSTRAINT] = place
                words[CALLS] += 1
                if not truth(satisfies(decision, rows[place])):
                    found.append(place)
                    if len(found) == most:
                        break
            self._trace.begin(Activity.COMPARING)
            check_unchanged(solved.decision, decision)
        return found

    def own_comparison(self, first: Solved, second: Solved) -> bool:
        assert self._source.same_decision
        with self.comparing():
            return truth(self._source.same_decision(first.decision, second.decision))

    @contextlib.contextmanager
    def comparing(self) -> Iterator[None]:
        self._trace.begin(Activity.COMPARING)
        try:
            yield
        except BaseException as error:
            # No subsample is to blame for this, so it is not `Failed`.
            raise blame(error, self._trace, self._source.file) from None
        finally:
            self._trace.begin(Activity.NONE)

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            raise Failed(str(blame(error, self._trace, self._source.file))) from None
        finally:
            self._trace.begin(Activity.NONE)
