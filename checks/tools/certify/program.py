"""A user's program on subsamples of the rows. It runs their code, so it belongs in a child."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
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
from pacproof.checks.tools.algorithms.definitions.equality import equal, snapshot
from pacproof.checks.tools.certify.rows import Row

# In the shared page: the calls of `decide` so far, and then the first rows of the subsample.
_SOLVES = LENGTH + 1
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

    def __init__(
        self, source: Source, rows: Sequence[Row], trace: RowTrace, tolerance: float
    ) -> None:
        self._source, self._rows, self._trace = source, rows, trace
        self._same = source.comparison(tolerance) or equal
        self.size = len(rows)

    def name(self, places: Sequence[int]) -> str:
        return rows_text(places, len(places), self.size)

    def solve(self, places: Sequence[int]) -> Solved:
        sample = tuple([self._rows[place] for place in places])
        with self._guarded():
            self._trace.solving(places)
            decision = self._source.decide(sample)
            self._trace.begin(Activity.COMPARING)
            check_comparable(decision, self._trace)
            return Solved(places, snapshot(decision))

    def violated(self, solved: Solved, among: Iterable[int], most: int = 1) -> list[int]:
        """The first few of these rows that the decision violates."""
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

    def same(self, first: Solved, second: Solved) -> bool:
        self._trace.begin(Activity.COMPARING)
        try:
            return self._same(first.decision, second.decision)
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
