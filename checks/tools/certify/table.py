"""Reads a table of numbers from a text file. What could be read in two ways is refused."""

from __future__ import annotations

import csv
import io
import json
import math
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, pairwise, takewhile
from pathlib import Path
from statistics import multimode
from typing import NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.rows import Row, Scenarios, check_size

MAX_BYTES = 256 << 20
# The layout is judged by this many lines at the top.
_TOP = 200
_MANY = 20
_SEPARATORS = "\t;|,"

_NUMBER = re.compile(r"[-+−]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+−]?[0-9]+)?")
# What stands in a row of data where a number should, so that the row is no title or header.
_FAILED_NUMBER = re.compile(
    r"(?i)[\W_]*\d[\W\d]*|[-+−]?\d*[.,]\d+\D*|[-+]?(?:nan|inf|infinity)|n/?a|null|none|[-?]"
    r"|#n/a|#\S+[!?]"
)
_THOUSANDS = {mark: re.compile(rf"[-+−]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}") for mark in ".,"}
_ONE_DECIMAL = re.compile(r"[-+−]?[0-9]+(?:,[0-9]+)?(?:[eE][-+−]?[0-9]+)?")
# A number as people print it, which a comma or a space as the separator would cut up.
_PRINTED = re.compile(
    r"""(?: [1-9]\d{0,2} (?:[. ]\d{3}){1,3} ,\d+        # 1.234,5
          | [1-9]\d{0,2} (?:[, ]\d{3}){1,3} (?:\.\d+)?  # 1,234.5
          | \d+,\d+ | [\d.]+
        ) (?:[eE][-+−]?\d+)? (?![\d.])""",
    re.VERBOSE,
)
_WITH_DIGIT = re.compile(r"[0-9].*")
_MARKS = {".": "point", ",": "comma"}


class _Line(NamedTuple):
    number: int
    # Without the empty cells at the end.
    cells: list[str]

    @property
    def has_numbers(self) -> bool:
        return any(map(_is_numeric, self.cells)) or self.cells == [""]

    @property
    def is_numbers(self) -> bool:
        return bool(self.cells) and all(map(_NUMBER.fullmatch, self.cells))


class _Layout(NamedTuple):
    names: list[str]
    width: int
    # The line at which the rows begin.
    start: int


def _is_numeric(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _FAILED_NUMBER.fullmatch(cell))


def _is_grouped(cell: str) -> bool:
    number = " ".join(cell.lstrip("-+−").split())
    return bool(_PRINTED.fullmatch(number)) and not _NUMBER.fullmatch(cell)


def read_table(path: Path) -> Scenarios:
    text = _text(path)
    separator = _separator(text)
    top = list(islice(_lines(text, separator), _TOP))
    names, width, start = _layout(top, separator)
    check_size(sum(1 for _ in _WITH_DIGIT.finditer(text)) - _TOP, width)
    cells = _Cells(separator, names, width)
    lines = dropwhile(lambda line: line.number < start, _lines(text, separator))
    rows = [cells.row(line, number) for number, line in enumerate(lines, 1)]
    if not rows:
        raise InputError("the file has no rows of numbers")
    check_size(len(rows), width)
    cells.check_marks()
    return Scenarios(rows, names)


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the file ({error.strerror}); check the path") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"the file is past the limit of {MAX_BYTES >> 20} MiB")
    # Only names can have letters that an older encoding spells differently.
    text = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content), "replace").read()
    if "\0" in text:
        raise InputError("the file is not text; from a spreadsheet, save it as CSV")
    return text


def _lines(text: str, separator: str) -> Iterator[_Line]:
    """The lines that are not blank."""
    source = (found[0] if found[0].strip() else "" for found in re.finditer(r".+\n?|\n", text))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            # A lone `""` is how a table of one column writes an empty cell.
            while cells and not cells[-1] and len(record) > 1:
                cells.pop()
            if cells:
                yield _Line(reader.line_num, cells)
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}; look for a lone quote") from None


def _separator(text: str) -> str:
    """The cells are numbers, so most lines show it. Failing any other, it is a run of spaces."""
    lines = [found[0].strip() for found in islice(re.finditer(r"(?m)^.*[0-9].*", text), _TOP)]
    lines = [line for line in lines if not line[0].isalpha()] or lines
    usual = (each for each in _SEPARATORS if 2 * sum(each in line for line in lines) > len(lines))
    separator = next(usual, " ")
    # No whole number is written as 05, so `1,05` is one number, unless a header names two.
    is_one = separator == "," and all(map(_ONE_DECIMAL.fullmatch, lines))
    if is_one and any(re.search(",0[0-9]|[eE]", line) for line in lines):
        return "," if _header(list(islice(_lines(text, ","), _TOP)), 2, ",") else " "
    return separator


def _layout(top: Sequence[_Line], separator: str) -> _Layout:
    """Titles and one header may come first. A line that could be a faulty row is neither."""
    width = max(multimode(len(line.cells) for line in top if line.is_numbers), default=0)
    width = width or max((len(line.cells) for line in top[-1:]), default=0)
    header = _header(top, width, separator)
    rows = (line.number for line in top if _starts_the_rows(line, header, width, separator))
    start = next(rows, top[-1].number + 1 if top else 1)
    if header is None:
        above = [line for line in top if line.number < start]
        _refuse_cut_numbers(top[len(above) :], above, separator)
        _refuse_numbers_as_names(top[len(above) :])
    elif not header.cells[0]:
        raise InputError(
            f"line {header.number}: column 1 has no name, so it may only number the rows; "
            "name it, or save the table without it (`index=False` in pandas)"
        )
    return _Layout(header.cells, len(header.cells), start) if header else _Layout([], width, start)


def _header(top: Sequence[_Line], width: int, separator: str) -> _Line | None:
    """The first line of text that fills the table, unless it is a comment or stands apart."""
    opening = takewhile(lambda line: not line.is_numbers, top)
    text = [line for line in opening if not line.has_numbers]
    full = [line for line in text if len(line.cells) == width]
    for line, following in pairwise(full):
        if following.number == line.number + 1 and not line.cells[0].startswith("#"):
            return line
    if full:
        return full[-1]
    # It may name a last column that is empty.
    is_wider = text and len(text[-1].cells) > width and separator != " "
    return text[-1] if is_wider else None


def _starts_the_rows(line: _Line, header: _Line | None, width: int, separator: str) -> bool:
    if header and line.number >= header.number:
        return line.number > header.number
    # A title may have a year in it.
    if header:
        return line.has_numbers and len(line.cells) == width and any(line.cells)
    if separator == " ":
        return line.has_numbers and (len(line.cells) == width or _is_numeric(line.cells[0]))
    return line.has_numbers


def _refuse_cut_numbers(lines: Sequence[_Line], above: Sequence[_Line], separator: str) -> None:
    """With no header, the rows may be one number each, or as many as the line above has names."""
    if separator not in ", " or not lines or not all(line.is_numbers for line in lines):
        return
    first = lines[0]
    fewest = max(len(_PRINTED.findall(separator.join(line.cells))) for line in lines)
    names = len(above[-1].cells) if above else 1
    if fewest <= names < len(first.cells) or fewest == 1 < len(first.cells):
        raise InputError(
            f"line {first.number}: {label(separator.join(first.cells), 40)} may be "
            f"{len(first.cells)} numbers, or {fewest} with a decimal comma or marks for thousands; "
            "write numbers like 1234.5, or put a header with a name for each column above the rows"
        )


def _refuse_numbers_as_names(lines: Sequence[_Line]) -> None:
    first, *rest = lines or [_Line(0, [])]
    names = first.cells[1:] if first.cells[:1] == [""] else first.cells
    if not names or not all(name.isdecimal() and len(name) < 9 for name in names):
        return
    counts_up = names == ["0"] or {int(b) - int(a) for a, b in pairwise(names)} == {1}
    whole = sum(not re.search("[.,]", "".join(line.cells)) for line in rest)
    # Of n independent rows, the first is the only whole one with a chance of at most 1/n.
    if (counts_up and 2 * whole < len(rest)) or (not whole and len(rest) >= _MANY):
        raise InputError(
            f"line {first.number} may be a header or a row, since it has whole numbers and the "
            "rows have decimals; give the table a header whose names are words"
        )


class _Cells:
    """Reads rows, and notes which decimal marks they use."""

    def __init__(self, separator: str, names: Sequence[str], width: int) -> None:
        self._separator, self._names, self._width = separator, names, width
        # The place and text of the first cell with each mark.
        self._first: dict[str, str] = {}
        self._is_decimal = False

    def row(self, line: _Line, number: int) -> Row:
        if len(line.cells) > self._width:
            quoted = "; decimal commas need another separator" * (self._separator == ",")
            raise InputError(
                f"row {number} (line {line.number}) has {len(line.cells)} cells, "
                f"and the table has {self._width}{quoted}"
            )
        cells = line.cells + [""] * (self._width - len(line.cells))
        return tuple([self._number(cell, line, number, i) for i, cell in enumerate(cells)])

    def _number(self, cell: str, line: _Line, row: int, column: int) -> float:
        value = math.nan
        if _NUMBER.fullmatch(cell):
            value = float(cell.replace(",", ".").replace("−", "-"))
        if not math.isfinite(value):
            may_be_header = row == 1 and not line.has_numbers
            raise InputError(
                f"{self._place(line, row, column)} is {label(cell, 40) if cell else 'empty'}; "
                "every cell must be a finite number, such as -1234.5 or 2e-3"
                + ", with no marks for thousands" * _is_grouped(cell)
                + ". If this line is a header, delete the one above it" * may_be_header
            )
        mark = "." if "." in cell else "," if "," in cell else None
        if mark and mark not in self._first:
            self._first[mark] = f"{self._place(line, row, column)} is {cell}"
        if mark and not self._is_decimal:
            self._is_decimal = not _THOUSANDS[mark].fullmatch(cell)
        return value

    def _place(self, line: _Line, row: int, column: int) -> str:
        name = f" ({label(self._names[column], 40)})" if self._names else ""
        return f"row {row} (line {line.number}), column {column + 1}{name}"

    def check_marks(self) -> None:
        if len(self._first) > 1:
            raise InputError(
                f"{self._first['.']}, but {self._first[',']}; "
                "use one decimal mark throughout, and none for thousands"
            )
        unusual = "." if self._separator == ";" else ","
        if unusual in self._first and not self._is_decimal:
            raise InputError(
                f"{self._first[unusual]}, and no cell shows whether the {_MARKS[unusual]} marks "
                "decimals or thousands; separate with commas and write numbers like 1234.5"
            )
