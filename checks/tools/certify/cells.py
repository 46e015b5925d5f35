"""Turns a table's cells into numbers, dates or text. What could be read in two ways is refused."""

from __future__ import annotations

import contextlib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import pandas

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.rows import Column, column_text, plain_dates

_SIGN, _POWER = "[-+−]?", "(?:[eE][-+−]?[0-9]+)?"
NUMBER = re.compile(rf"{_SIGN}(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]+){_POWER}")
TWO_WAYS = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}[.,][0-9]{{3}}")
_OTHER = {".": ",", ",": "."}
_MARKS = {".": "point", ",": "comma"}
_GROUPED = {
    mark: re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}(?:[{other}'’\s][0-9]{{3}})+(?:[{mark}][0-9]*)?")
    for mark, other in _OTHER.items()
}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"""(?: \d{{4}}([-/])\d\d?\1\d\d? | \d\d?([-./])\d\d?\2\d\d(?:\d\d)?
           | \d\d?[- ]{_MONTH}[- ]\d{{4}} | {_MONTH}[ ]\d\d?,[ ]\d{{4}}
         ) (?:[ T]\d.*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_DAYS = ("%Y/%m/%d", "%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y")
_NAMED_DAYS = ("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y")
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
# A number with a unit or a stray sign, or what stands for a missing one. It is never a name.
_NEARLY_A_NUMBER = re.compile(
    r"(?i)[\W_]*\d[\W\d]*|\W*[\d.,\s]*[.,]\d+\D*|\d+\s+[^\W\d]{1,3}|[a-z]{3}\s[-−]?\d+[.,][\d.,]+"
    r"|[-+]?(?:nan|inf|infinity)|n/?a|null|none|[-?]|#n/a|#\S+[!?]"
)
_CLOCK_OR_SPAN = re.compile(r"\d+(?:[-:/]\d+)+")
_LONGEST_VALUE = 60
_TRUTH = {"true": 1.0, "false": 0.0}


@dataclass(frozen=True)
class Body:
    """The rows under the header, all of one length, and the line at which each stands."""

    rows: list[list[str]]
    lines: list[int]
    names: list[str]
    separator: str | None

    def name(self, place: int) -> str | None:
        return self.names[place] if self.names else None

    def is_blank(self, place: int) -> bool:
        return not (self.name(place) or any(row[place] for row in self.rows))

    def cell(self, row: int, place: int) -> str:
        """In words, with where it is."""
        text, column = self.rows[row][place], column_text(place + 1, self.name(place))
        shown = label(text, 40) if text else "empty"
        return f"row {row + 1} (line {self.lines[row]}), {column} is {shown}"


def is_value(cell: str) -> bool:
    """Whether it belongs in a row, and not in a header."""
    forms = (NUMBER, _DATE, _NEARLY_A_NUMBER) if len(cell) <= _LONGEST_VALUE else (NUMBER,)
    return any(form.fullmatch(cell) for form in forms)


def as_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


def decimal_mark(body: Body, places: Sequence[int]) -> str:
    """The mark that the chosen columns use, provided that some cell shows it to be decimal."""
    first: dict[str, tuple[int, int]] = {}
    for place in places:
        for mark in _MARKS.keys() - first.keys():
            marked = (i for i, row in enumerate(body.rows) if mark in row[place])
            row = next((i for i in marked if NUMBER.fullmatch(body.rows[i][place])), None)
            first |= {} if row is None else {mark: (row, place)}
    if len(first) > 1:
        raise InputError(
            f"{body.cell(*first['.'])}, but {body.cell(*first[','])}; use one decimal mark "
            "throughout, or name it with --decimal if the other marks thousands"
        )
    for mark, (row, place) in first.items():
        cells = (cell for cells in body.rows for cell in cells if mark in cell)
        if any(NUMBER.fullmatch(cell) and not TWO_WAYS.fullmatch(cell) for cell in cells):
            return mark
        # Commas separate only where points are decimal, but no format writes both 950 and 1.200.
        column = [cells[place] for cells in body.rows]
        is_padded = any(TWO_WAYS.fullmatch(cell) and cell.endswith("0") for cell in column)
        if (mark, body.separator) != (".", ",") or (is_padded and any(map(str.isdecimal, column))):
            raise InputError(
                f"{body.cell(row, place)}, and no cell shows whether the {_MARKS[mark]} marks "
                f"decimals or thousands; give --decimal {mark} for decimals, "
                f"or --decimal {_OTHER[mark]} for thousands"
            )
    return "."


def typed_column(body: Body, place: int, mark: str, has_groups: bool) -> Column:
    """With `has_groups`, a number may have marks for thousands."""
    cells, name = [row[place] for row in body.rows], body.name(place)
    numbers = [_number(cell, mark, has_groups) for cell in cells]
    if None not in numbers:
        return Column(place + 1, name, "number", numbers)
    filled = [cell for cell in cells if cell]
    if 2 * sum(bool(_DATE.fullmatch(cell)) for cell in filled) > len(filled):
        return Column(place + 1, name, "date", _dates(body, place, cells))
    if all(cell.lower() in _TRUTH for cell in cells):
        return Column(place + 1, name, "number", [_TRUTH[cell.lower()] for cell in cells])
    # Text is compared letter by letter, so spoilt numbers must not pass for it.
    numeric = [
        cell
        for cell in set(filled)
        if cell.lower() in _TRUTH
        or (re.search(r"\d", cell) and is_value(cell) and not _CLOCK_OR_SPAN.fullmatch(cell))
    ]
    if filled and 2 * len(numeric) < len(set(filled)):
        return Column(place + 1, name, "text", [cell.replace("\xa0", " ") for cell in cells])
    row = next(i for i, n in enumerate(numbers) if n is None and cells[i].lower() not in _TRUTH)
    marks = [each for each, grouped in _GROUPED.items() if grouped.fullmatch(cells[row])]
    if marks and not has_groups:
        advice = f"to read marks for thousands, name the decimal mark: --decimal {marks[0]}"
    elif row == 0 and cells[0] and not is_value(cells[0]):
        advice = "if this line is the header, delete what is above it and give --header"
    else:
        advice = "correct it, or leave the column out with --columns"
    raise InputError(
        f"{body.cell(row, place)}, where a finite number such as -1234{mark}5 should be; {advice}"
    )


def _number(cell: str, mark: str, has_groups: bool) -> float | None:
    if has_groups and _GROUPED[mark].fullmatch(cell):
        cell = re.sub(rf"[{_OTHER[mark]}'’\s]", "", cell)
    if _OTHER[mark] in cell or not NUMBER.fullmatch(cell):
        return None
    return value if math.isfinite(value := as_number(cell)) else None


def _dates(body: Body, place: int, cells: list[str]) -> list[Any]:
    column = column_text(place + 1, body.name(place))
    with contextlib.suppress(ValueError):
        return plain_dates(map(datetime.fromisoformat, cells), column)
    # Only the forms that fit the first cell are tried on the rest.
    forms = [day + time for day in (*_DAYS, *_NAMED_DAYS) for time in _TIMES]
    fitting = [f for f in forms if not pandas.to_datetime(cells[:1], "coerce", format=f).hasnans]
    tried = [pandas.to_datetime(cells, "coerce", format=form) for form in fitting or forms[:1]]
    whole = [dates for dates in tried if not dates.hasnans]
    if whole and whole[0].equals(whole[-1]):
        return plain_dates(whole[0], column)
    best = min(tried, key=lambda dates: dates.isna().sum())
    row = int((whole[0] != whole[-1] if whole else best.isna()).argmax())
    fault = "whose day and month cannot be told apart" if whole else "which is not read as a date"
    raise InputError(
        f"{body.cell(row, place)}, {fault}; write dates like 2024-01-31, "
        "or leave the column out with --columns"
    )
