"""Tells a table's separator, titles and header from its rows, or names the option that would."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import islice, pairwise, takewhile
from operator import not_
from statistics import multimode
from typing import NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.cells import NUMBER, Body, as_number, is_value
from pacproof.checks.tools.certify.rows import Column

# The layout is judged by this many lines at the top.
TOP = 200
QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')
# It occurs in no text, and so leaves one column.
_NO_SEPARATOR = "\x1f"
_DECIMAL_COMMA = re.compile(r"[-+−]?(?:[0-9]*,)?[0-9]+(?:[eE][-+−]?[0-9]+)?")
_TWO_NAMES = re.compile(r"[^,]*,[^,]+")
_COMMA_IN_A_NAME = re.compile(r", |\([^)]*,|\[[^\]]*,")
# A number as people print it, which a comma or a space as the separator would cut up.
_PRINTED = re.compile(
    r"""(?: [1-9]\d{0,2} (?:[. ]\d{3}){1,3} ,\d+        # 1.234,5
          | [1-9]\d{0,2} (?:[, ]\d{3}){1,3} (?:\.\d+)?  # 1,234.5
          | \d+,\d+ | [\d.]+
        ) (?:[eE][-+−]?\d+)? (?![\d.])""",
    re.VERBOSE,
)
_SUMMARY = re.compile(r"(?i)(?:grand )?totals?:?|sum|summe|gesamt|mean|average")
_NO_SCENARIO = "a line of totals is no scenario, so delete it"
_MANY = 20
_SUMMARIES = 8
_SETTLE = "give --header or --no-header"


class Grid(NamedTuple):
    """The cells of each line. A workbook has no separator."""

    lines: list[list[str]]
    separator: str | None


class _Line(NamedTuple):
    number: int
    # Without the empty cells at the end.
    cells: list[str]


def find_separator(text: str, decimal: str | None) -> str:
    """The sign that most lines have outside quotes."""
    filled = (found[0].strip(" ") for found in re.finditer(r"(?m)^.*\S.*", text))
    top = QUOTED.sub('"', "\n".join(islice(filled, TOP))).split("\n")
    lines = [line for line in top if re.search(r"(?<![^\s,;|])[-+−]?[.,]?\d", line)] or top
    lines = [line for line in lines if not line[:1].isalpha()] or lines
    found = next((s for s in "\t;|," if 2 * sum(s in line for line in lines) > len(lines)), None)
    is_spaced = 2 * sum(
        len(words) > 1 and any(map(NUMBER.fullmatch, words)) and not line.count(",") > len(words)
        for line, words in ((line, line.split()) for line in lines)
    ) > len(lines)
    single = " " if is_spaced else _NO_SEPARATOR
    if found != ",":
        return found or single
    if decimal == "," and not any('"' in line for line in lines):
        return single
    if decimal or not all(map(_DECIMAL_COMMA.fullmatch, lines)):
        return found
    above = top[top.index(lines[0]) - 1] if top[0] != lines[0] else ""
    if _TWO_NAMES.fullmatch(above) and not _COMMA_IN_A_NAME.search(above):
        return found
    # No whole number is written as 05.
    if any(re.search(",0[0-9]|[eE]", line) for line in lines):
        return single
    shown = next(line for line in lines if "," in line)
    raise InputError(
        f"{label(shown, 40)} may be 2 numbers, or 1 with a decimal comma; "
        "give --decimal . for two columns, or --decimal , for one"
    )


def split_header(grid: Grid, header: bool | None, decimal: str | None) -> Body:
    """Titles and one header may come first. A line that could be a faulty row is neither."""
    lines = _numbered(grid)
    top = lines[:TOP]
    valued = _valued(top)
    width = max(multimode(len(line.cells) for line in valued or top), default=0)
    first = next((line for line in valued if len(line.cells) == width), None)
    named = None if header is False else _names(top, first, width, grid.separator)
    if named is None:
        start = next((i for i, line in enumerate(top) if _is_row(line, width, grid)), 0)
        if header and lines:
            start = next(i for i, line in enumerate(top) if len(line.cells) >= width)
            named = top[start]
        elif lines:
            if not decimal:
                _refuse_cut_numbers(top[start:], top[:start], grid.separator)
            if header is None and (doubt := _like_a_header(lines[start:])):
                shown = label(", ".join(top[start].cells), 60)
                place = f"line {top[start].number}, {shown},"
                raise InputError(f"{place} may be a header or a row, since {doubt}; {_SETTLE}")
    elif first is None and header is None and named is not lines[-1]:
        raise InputError(f"line {named.number} may be a header or a row of text; {_SETTLE}")
    if named:
        start, width = top.index(named) + 1, len(named.cells)
    rows = lines[start:]
    if rows and width == 1 and grid.separator:
        # A lone `""` is how a table of one column writes an empty cell.
        after = enumerate(grid.lines[rows[0].number - 1 :], rows[0].number)
        rows = sorted([*rows, *(_Line(number, cells) for number, cells in after if cells == [""])])
    for row, line in enumerate(rows, 1):
        if len(line.cells) != width:
            _check_length(line, row, width, grid)
    names = named.cells if named else []
    cells = [line.cells + [""] * (width - len(line.cells)) for line in rows]
    return Body(cells, [line.number for line in rows], names, grid.separator)


def _numbered(grid: Grid) -> list[_Line]:
    """The lines that are not blank."""
    lines = []
    for number, cells in enumerate(grid.lines, 1):
        filled = cells
        while filled and not filled[-1]:
            filled = filled[:-1]
        if filled:
            lines.append(_Line(number, filled))
    return lines


def _valued(top: Sequence[_Line]) -> list[_Line]:
    """The lines that hold values. A stray `None` or `7` among rows of text does not count."""
    valued = [line for line in top if any(map(is_value, line.cells))]
    rows = {tuple(line.cells) for line in top[top.index(valued[0]) :]} if valued else set()
    words = rows - {tuple(line.cells) for line in valued}
    numbers = sum(any(re.search(r"\d", cell) for cell in row) for row in rows - words)
    return valued if numbers >= max(len(words), 1) else []


def _check_length(line: _Line, row: int, width: int, grid: Grid) -> None:
    """Empty cells at the end are faults of their columns. A missing separator shifts the row."""
    written = len(grid.lines[line.number - 1])
    if len(line.cells) > width or written < width:
        count = len(line.cells) if len(line.cells) > width else written
        hint = "; a number with a comma needs quotes" * (grid.separator == "," and count > width)
        raise InputError(
            f"row {row} (line {line.number}) has {count} cell{'s' * (count > 1)}, "
            f"and the table has {width}{hint}"
        )


def _names(
    top: Sequence[_Line], first: _Line | None, width: int, separator: str | None
) -> _Line | None:
    """The first line of words that fills the table, unless it is a comment or stands apart."""
    words = top
    if first:
        words = [line for line in top[: top.index(first)] if not any(map(is_value, line.cells))]
    full = [line for line in words if len(line.cells) == width]
    # In a column of text, a line of several words is as likely a row as a title.
    is_alone = width == 1 and first is not None
    for line, following in pairwise(full):
        is_title = line.cells[0].startswith("#") or (is_alone and " " in line.cells[0])
        if following.number == line.number + 1 and not is_title:
            return line
    if full:
        # Rows of text may all stand apart.
        return full[-1] if first else next((e for e in full if e.cells[0][:1] != "#"), full[-1])
    # It may name a last column that is mostly empty.
    return words[-1] if words and len(words[-1].cells) > width and separator != " " else None


def _is_row(line: _Line, width: int, grid: Grid) -> bool:
    if len(line.cells) == width:
        return True
    return any(map(is_value, line.cells[:1] if grid.separator == " " else line.cells))


def _refuse_cut_numbers(lines: Sequence[_Line], above: Sequence[_Line], sign: str | None) -> None:
    """With no header, the rows may be one number each, or as many as the line above has names."""
    margin = min(len(list(takewhile(not_, line.cells))) for line in (*above[-1:], *lines))
    lines, above = ([_Line(e.number, e.cells[margin:]) for e in part] for part in (lines, above))
    if sign not in (",", " ") or not all(NUMBER.fullmatch(c) for e in lines for c in e.cells):
        return
    first = lines[0]
    fewest = max(len(_PRINTED.findall(sign.join(line.cells))) for line in lines)
    names = len(above[-1].cells) if above else 1
    if fewest <= names < len(first.cells) or fewest == 1 < len(first.cells):
        raise InputError(
            f"line {first.number}: {label(sign.join(first.cells), 40)} may be "
            f"{len(first.cells)} numbers, or {fewest} with a decimal comma or marks for thousands; "
            f"write numbers like 1234.5, or give --decimal . if they are {len(first.cells)}"
        )


def _like_a_header(lines: Sequence[_Line]) -> str | None:
    """Why a first row with numbers in it may be names. Each sign is rare among true rows."""
    (_, first), *others = lines
    rest = [line.cells for line in others if len(line.cells) == len(first)]
    numeric = [i for i in range(len(first)) if all(NUMBER.fullmatch(r[i]) for r in rest[:TOP])]
    places = [i for i in numeric if NUMBER.fullmatch(first[i])]
    if not rest or not places:
        return None
    if any(first[i] and not is_value(first[i]) for i in numeric):
        return "it has a word where the rows have numbers"

    def is_whole(row: Sequence[str]) -> bool:
        return all(row[i].isdecimal() and len(row[i]) < 9 for i in places)

    def counts_up(row: Sequence[str]) -> bool:
        steps = {int(row[j]) - int(row[i]) for i, j in pairwise(places)} if is_whole(row) else {0}
        return steps == {1} or (not steps and row[places[0]] == "0")

    many = len(rest) >= _MANY
    if is_whole(first) and not any(map(is_whole, rest)) and (many or counts_up(first)):
        return "it has whole numbers and the rows have decimals"
    if many and counts_up(first) and not any(map(counts_up, rest)):
        return "it counts up"
    gaps = [_beyond(first[i], [row[i] for row in rest[: 10 * TOP]]) for i in places]
    is_far = min(gaps) > 0.5 and (is_whole(first) or len(places) > 1)
    return "it lies far from the rows" if many and (is_far or max(gaps) > 10) else None


def _beyond(cell: str, others: Sequence[str]) -> float:
    """How far it lies outside the range of the others, in widths of that range."""
    value, rest = as_number(cell), [as_number(each) for each in others if NUMBER.fullmatch(each)]
    low, high = min(rest), max(rest)
    return max(low - value, value - high, 0) / (high - low or math.inf)


def refuse_named_totals(body: Body) -> None:
    """They stand first, or among other summaries at the end."""
    size = len(body.rows)
    for row in sorted({0, *range(size)[-_SUMMARIES:]}) if size > 1 else ():
        for place, cell in enumerate(body.rows[row]):
            if _SUMMARY.fullmatch(cell) and sum(each[place] == cell for each in body.rows) == 1:
                raise InputError(f"{body.cell(row, place)}; {_NO_SCENARIO}")


def refuse_sums(body: Body, columns: Sequence[Column]) -> None:
    numeric, last = [column for column in columns if column.kind == "number"], len(body.rows) - 1
    for row, step, side in ((last, 1, "above"), (0, -1, "below")):
        if last >= _MANY and numeric and all(_ends_in_its_sum(c.cells[::step]) for c in numeric):
            cell = body.cell(row, numeric[0].number - 1)
            raise InputError(f"{cell}, the sum of the cells {side} it; {_NO_SCENARIO}")


def _ends_in_its_sum(cells: Sequence[float]) -> bool:
    *rest, last = cells
    return abs(last) > 3 * max(map(abs, rest)) and math.isclose(last, sum(rest), rel_tol=1e-4)
