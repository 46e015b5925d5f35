"""Linear inequalities between monomials, by Fourier–Motzkin elimination. It only picks facts.

Most questions have a handful of rows, and a solver takes longer to start than this to answer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from pacproof.checks.prover.auto.structure.laurent import Monomial, Poly

_MOST_ROWS = 600


class Row(NamedTuple):
    """The polynomial is positive, or not negative. `sources` are the facts that say so."""

    terms: dict[Monomial, Fraction]
    is_strict: bool
    sources: frozenset[int]


def rows_of(poly: Poly, op: str, source: int | None = None) -> list[Row]:
    """For 0 `op` poly."""
    sources = frozenset(() if source is None else (source,))
    sides = (poly, -poly) if op == "eq" else (poly,)
    return [Row(side.terms, op == "lt", sources) for side in sides]


def _combined(upper: Row, lower: Row, unknown: Monomial) -> Row:
    ratio = -upper.terms[unknown] / lower.terms[unknown]
    terms = dict(upper.terms)
    for monomial, factor in lower.terms.items():
        if total := terms.get(monomial, 0) + ratio * factor:
            terms[monomial] = total
        else:
            terms.pop(monomial, None)
    return Row(terms, upper.is_strict or lower.is_strict, upper.sources | lower.sources)


def _strongest(rows: Iterable[Row]) -> list[Row]:
    """One row for each direction."""
    best: dict[object, tuple[tuple[Fraction, bool, int], Row]] = {}
    for row in rows:
        unknowns = sorted(monomial for monomial in row.terms if monomial)
        scale = abs(row.terms[unknowns[0]]) if unknowns else Fraction(1)
        direction = tuple((monomial, row.terms[monomial] / scale) for monomial in unknowns)
        weakness = row.terms.get((), 0) / scale, not row.is_strict, len(row.sources)
        if direction not in best or weakness < best[direction][0]:
            best[direction] = weakness, row
    return [row for _, row in best.values()]


def conflict(rows: Sequence[Row]) -> tuple[frozenset[int] | None, int]:
    """Facts that cannot hold together, if any are found, and how many rows that took."""
    work = len(rows)
    while True:
        for row in rows:
            value = row.terms.get((), 0)
            if row.terms.keys() <= {()} and (value < 0 or (value == 0 and row.is_strict)):
                return row.sources, work
        signs = Counter((m, factor > 0) for row in rows for m, factor in row.terms.items() if m)
        if not signs:
            return None, work
        # What has one sign throughout can be made as large as it takes.
        if free := {m for m, sign in signs if (m, not sign) not in signs}:
            rows = [row for row in rows if free.isdisjoint(row.terms)]
            continue

        def growth(monomial: Monomial, signs: Counter[tuple[Monomial, bool]] = signs) -> int:
            ups, downs = signs[monomial, True], signs[monomial, False]
            return ups * downs - ups - downs

        unknown = min((m for m, sign in signs if sign), key=growth)
        if len(rows) + growth(unknown) > _MOST_ROWS:
            return None, work
        uppers = [row for row in rows if row.terms.get(unknown, 0) > 0]
        lowers = [row for row in rows if row.terms.get(unknown, 0) < 0]
        work += len(uppers) * len(lowers) + len(rows) // 4
        joined = (_combined(upper, lower, unknown) for upper in uppers for lower in lowers)
        rows = _strongest([*(row for row in rows if unknown not in row.terms), *joined])
