"""The scenarios as rows, from an array, a data frame or any iterable of rows."""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, ClassVar, Literal

import numpy as np

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.algorithms.frames import frame_rows

Row = tuple[Any, ...]
CellKind = Literal["number", "text", "date"]
# Columns by name, or by number from 1. None is all of them.
Wanted = Sequence[str | int] | None

MAX_ROWS = 1_000_000
MAX_COLUMNS = 100_000
MAX_CELLS = 10_000_000
_NUMERAL = re.compile(r"\s*[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?\s*")


class NamedRow(tuple[Any, ...]):
    """A tuple that also answers to the names of its columns."""

    __slots__ = ()
    names: ClassVar[tuple[str, ...]] = ()
    places: ClassVar[Mapping[str, int]] = {}

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return tuple.__getitem__(self, key)
        if key not in self.places:
            count = self.names.count(key) or "no"
            raise LookupError(f"{count} columns are named {key!r}; they are {label(self.names)}")
        return tuple.__getitem__(self, self.places[key])

    def __reduce__(self) -> tuple[Any, ...]:
        return _named_row, (self.names, tuple(self))


@cache
def _row_type(names: tuple[str, ...]) -> type[NamedRow]:
    places = {name: place for place, name in enumerate(names)}
    for place, name in enumerate(names):
        if places.get(name) != place:
            places.pop(name, None)
    return type("Row", (NamedRow,), {"__slots__": (), "names": names, "places": places})


def _named_row(names: tuple[str, ...], cells: Iterable[Any]) -> NamedRow:
    return _row_type(names)(cells)


@dataclass(frozen=True)
class Column:
    # Its place in the data as given, from 1, and its name if it has one.
    number: int
    name: str | None
    kind: CellKind
    cells: list[Any] = field(repr=False)

    def __str__(self) -> str:
        return column_text(self.number, self.name)

    @cached_property
    def values(self) -> np.ndarray:
        """Numbers in the order of the cells: text and dates are replaced by their ranks."""
        if self.kind == "number":
            return np.array(self.cells, float)
        ranks = {cell: rank for rank, cell in enumerate(sorted(set(self.cells)))}
        return np.array([ranks[cell] for cell in self.cells], float)

    @cached_property
    def tally(self) -> tuple[np.ndarray, np.ndarray]:
        """The distinct values in increasing order, and how often each occurs."""
        distinct, counts = np.unique(self.values, return_counts=True)
        return distinct, counts

    @property
    def distinct(self) -> int:
        return len(self.tally[0])

    @cached_property
    def spread(self) -> float:
        """The width of the middle nine tenths, or if those are all equal, of all."""
        distinct, counts = self.tally
        ends = np.searchsorted(counts.cumsum(), np.array([0.05, 0.95]) * len(self.cells))
        low, high = distinct[ends].tolist()
        return float(high - low or float(distinct[-1]) - float(distinct[0]))


def column_text(number: int, name: str | None) -> str:
    return f"column {number}" + (f" ({label(name, 40)})" if name else "")


class Scenarios:
    def __init__(self, columns: Sequence[Column], file: tuple[int, int] | None = None) -> None:
        """`file` is the device and inode that the table was read from."""
        self.columns, self.file = columns, file
        self.names = [column.name for column in columns if column.name is not None]
        self.row: Callable[[Iterable[Any]], Row] = (
            _row_type(tuple(self.names)) if self.names else tuple
        )
        self.rows = list(map(self.row, zip(*(column.cells for column in columns), strict=True)))

    def changed(self, row: Row, cells: Mapping[int, Any]) -> Row:
        return self.row(cells.get(place, cell) for place, cell in enumerate(row))


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"the data is past the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and "
            f"{MAX_CELLS:,} cells; certify on a part that you choose without looking at the values"
        )


def chosen(wanted: Wanted, names: Sequence[str], width: int) -> list[int]:
    """The places of the wanted columns. A name comes before a number."""
    if wanted is None:
        return list(range(width))
    places = []
    for word in map(str, wanted):
        if names.count(word) > 1:
            raise InputError(f"--columns: several columns are named {word!r}; give its number")
        if word in names:
            places.append(names.index(word))
        elif word.isdecimal() and 1 <= Decimal(word) <= width:
            places.append(int(word) - 1)
        else:
            known = f"one of {label(tuple(names), 400)}, or " if names else ""
            raise InputError(
                f"--columns: there is no column {label(word)}; "
                f"give {known}a number from 1 to {width}"
            )
    if not places or len(set(places)) < len(places):
        raise InputError("--columns must name at least one column, and none twice")
    return places


def columns_of(data: Any, wanted: Wanted = None) -> list[Column]:
    is_iterable = isinstance(data, Iterable) and getattr(data, "ndim", 1) > 0
    if not is_iterable or isinstance(data, Mapping | set | frozenset | bytes):
        raise InputError(
            f"the data is of type {type(data).__name__}; "
            "give a path, an array, a data frame or a list of rows"
        )
    if shape := getattr(data, "shape", None):
        check_size(shape[0], math.prod(shape[1:]))
    names = list(map(str, getattr(data, "columns", ())))
    if isinstance(data, np.ndarray):
        names, data = list(data.dtype.names or ()), data.astype(_with_python_times(data.dtype))
    rows: list[Row] = []
    given: Any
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
        rows.append(cells)
    if not rows:
        raise InputError("the data has no rows")
    return [
        _column(place + 1, names[place] if names else None, [row[place] for row in rows])
        for place in chosen(wanted, names, len(rows[0]))
    ]


def _with_python_times(kind: np.dtype[Any]) -> Any:
    """Python has no nanoseconds, so NumPy would hand such times over as integers."""
    if kind.names:
        return [(name, _with_python_times(kind[name])) for name in kind.names]
    return f"{kind.kind}8[us]" if kind.kind in "mM" else kind


def _column(number: int, name: str | None, cells: list[Any]) -> Column:
    kinds = list(map(_kind, cells))
    usual = next(filter(None, kinds), "number")
    for row, kind in enumerate(kinds):
        if kind != usual:
            raise InputError(
                f"row {row + 1}, {column_text(number, name)} of the data is {label(cells[row])}; "
                "a column must hold finite numbers, text or dates, and only one of these"
            )
    if usual == "number":
        return Column(number, name, "number", list(map(float, cells)))
    if usual == "date":
        return Column(number, name, "date", plain_dates(cells, column_text(number, name)))
    if all(map(_NUMERAL.fullmatch, cells)):
        raise InputError(
            f"row 1, {column_text(number, name)} of the data is {label(cells[0])}, a number "
            "written as text, which would be compared letter by letter; convert it to numbers"
        )
    return Column(number, name, "text", list(map(str, cells)))


def _kind(cell: Any) -> CellKind | None:
    if isinstance(cell, float | numbers.Real | Decimal | np.bool_):
        try:
            return "number" if math.isfinite(cell) else None
        except (OverflowError, ValueError, TypeError):
            return None
    # A missing date of pandas is unequal to itself.
    if isinstance(cell, date) and cell == cell:
        return "date"
    return "text" if isinstance(cell, str) else None


def plain_dates(cells: Iterable[date], column: str) -> list[Any]:
    """As `datetime`, or as `date` if none has a time of day."""
    moments = [
        datetime.combine(cell, cell.timetz() if isinstance(cell, datetime) else time())
        for cell in cells
    ]
    if len({moment.tzinfo is None for moment in moments}) > 1:
        raise InputError(f"{column} has times with a zone and times without; use one form")
    if any(moment.tzinfo or moment.time() != time() for moment in moments):
        return moments
    return [moment.date() for moment in moments]
