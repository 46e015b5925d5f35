"""The scenarios as rows of floats, from an array, a data frame or any iterable of rows."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.algorithms.frames import frame_rows

Row = tuple[float, ...]

MAX_ROWS = 1_000_000
MAX_CELLS = 10_000_000
# Fewer rows may count up by chance.
_FEWEST_COUNTED = 10


class Scenarios(NamedTuple):
    rows: list[Row]
    # Of the columns, if they have names.
    names: list[str]


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise InputError(
            f"the data is past the limit of {MAX_ROWS:,} rows and {MAX_CELLS:,} cells; "
            "certify on a part of it that you choose without looking at the values"
        )


def counting_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that go up by 1 from each row to the next, as an index does."""
    return [
        column
        for column, first in enumerate(rows[0] if len(rows) >= _FEWEST_COUNTED else ())
        if all(row[column] - first == place for place, row in enumerate(rows))
    ]


def rows_of(data: Any) -> Scenarios:
    is_iterable = isinstance(data, Iterable) and getattr(data, "ndim", 1) > 0
    if not is_iterable or isinstance(data, Mapping | set | frozenset | bytes):
        raise InputError(
            f"the data is of type {type(data).__name__}; "
            "give a path, an array, a data frame or a list of rows"
        )
    if shape := getattr(data, "shape", None):
        check_size(shape[0], math.prod(shape[1:]))
    names = list(map(str, getattr(data, "columns", ())))
    rows: list[Row] = []
    for number, given in enumerate(
        data.tolist() if hasattr(data, "tolist") else frame_rows(data), 1
    ):
        is_row = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | set)
        cells = tuple(given) if is_row else (given,)
        if not cells or (rows and len(cells) != len(rows[0])):
            values = f"{len(cells)} value{'s' * (len(cells) != 1)}"
            usual = f", and row 1 has {len(rows[0])}" if rows else ""
            raise InputError(f"row {number} of the data has {values}{usual}")
        check_size(number, len(cells))
        for column, cell in enumerate(cells):
            if not _is_finite(cell):
                name = f" ({label(names[column], 40)})" if names else ""
                raise InputError(
                    f"row {number}, column {column + 1}{name} of the data is {label(cell)}; "
                    "every cell must be a finite number"
                )
        rows.append(tuple(map(float, cells)))
    if not rows:
        raise InputError("the data has no rows")
    return Scenarios(rows, names)


def _is_finite(cell: object) -> bool:
    try:
        return isinstance(cell, float | numbers.Real | Decimal) and math.isfinite(cell)
    except (OverflowError, ValueError):
        return False
