"""Loads a table with pandas or NumPy, once its size is known to be within the limits."""

from __future__ import annotations

import contextlib
import io
import json
import os
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path
from typing import Any

import numpy as np
import pandas

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import describe_exception
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.cells import TWO_WAYS, decimal_mark, typed_column
from pacproof.checks.tools.certify.layout import (
    QUOTED,
    Grid,
    find_separator,
    refuse_named_totals,
    refuse_sums,
    split_header,
)
from pacproof.checks.tools.certify.rows import (
    Column,
    Scenarios,
    Wanted,
    check_size,
    chosen,
    columns_of,
)

MAX_BYTES = 256 << 20
STANDARD_INPUT = "-"
_EMPTY = "the table has no rows"
_FILLED_LINE = re.compile(r"(?m)^[ \t;,|]*[^\s;,|].*")


@dataclass(frozen=True)
class Reading:
    """What the user has said about the file. None leaves it to the file to show."""

    columns: Wanted = None
    header: bool | None = None
    decimal: str | None = None
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f"--decimal is {label(self.decimal)}; give . or ,")
        if self.separator is not None and not re.fullmatch(r'[^\w"\r\n]', self.separator):
            raise InputError(f"--separator is {label(self.separator)}; give one sign, such as ;")


def read_table(path: str | Path, reading: Reading) -> Scenarios:
    try:
        is_piped = path == STANDARD_INPUT
        with (
            os.fdopen(os.dup(sys.stdin.fileno()), "rb") if is_piped else Path(path).open("rb") as f
        ):
            status = os.fstat(f.fileno())
            content = b"" if status.st_size > MAX_BYTES else f.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the file ({error.strerror}); check the path") from None
    _check_bytes(max(status.st_size, len(content)))
    if content.startswith(b"\x93NUMPY"):
        columns = _array(content, reading)
    elif content.startswith(b"PAR1") and content.endswith(b"PAR1"):
        columns = _parquet(content, reading)
    elif content.startswith(b"PK\3\4"):
        columns = _typed(_workbook(content, reading), reading)
    else:
        columns = _typed(_delimited(_decoded(content, reading.encoding), reading), reading)
    return Scenarios(columns, (status.st_dev, status.st_ino))


def _check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise InputError(f"the table is past the limit of {MAX_BYTES >> 20} MiB")


@contextlib.contextmanager
def _loading(kind: str) -> Iterator[None]:
    """A damaged file makes these libraries raise nearly anything."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        reason = describe_exception(error)[:200]
        raise InputError(f"cannot read the file as {kind} ({reason}); save it as CSV") from None


def _array(content: bytes, reading: Reading) -> list[Column]:
    with _loading("a NumPy array"):
        array = np.load(io.BytesIO(content), allow_pickle=False)
    return columns_of(array, reading.columns)


def _parquet(content: bytes, reading: Reading) -> list[Column]:
    import pyarrow.parquet

    with _loading("Parquet"):
        file = pyarrow.parquet.ParquetFile(io.BytesIO(content))
        # pandas stores an index that has no name as a further column.
        names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        places, about = chosen(reading.columns, names, len(names)), file.metadata
        check_size(about.num_rows, len(places))
        wanted = [names[place] for place in places]
        frame = file.read(wanted, use_threads=False).to_pandas(ignore_metadata=True)
    return [
        replace(c, number=p + 1) for c, p in zip(columns_of(frame[wanted]), places, strict=True)
    ]


def _workbook(content: bytes, reading: Reading) -> Grid:
    with _loading("an xlsx workbook"):
        _check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist))
        file = pandas.ExcelFile(io.BytesIO(content), engine="openpyxl")
        sheets = {sheet.title: sheet for sheet in file.book.worksheets}
        filled = [name for name, sheet in sheets.items() if any(map(any, sheet.values))]
        name = reading.sheet or (filled[0] if len(filled) == 1 else None)
        if name not in sheets:
            among = label(tuple(filled), 400)
            raise InputError(f"choose one of the sheets {among} with --sheet" if filled else _EMPTY)
        sheets[name].calculate_dimension(force=True)
        check_size(sheets[name].max_row - 1, sheets[name].max_column)
        cells = file.parse(name, header=None, dtype=object, na_filter=False)
    # A cell that is stored as a number is not ambiguous, and so is written to show its mark.
    mark = reading.decimal or "."

    def written(cell: Any) -> str:
        text = str(cell).strip()
        if isinstance(cell, float):
            return (text + "0" * bool(TWO_WAYS.fullmatch(text))).replace(".", mark)
        return text

    return Grid(cells.map(written).to_numpy(object).tolist(), None)


def _decoded(content: bytes, encoding: str | None) -> str:
    name = encoding or json.detect_encoding(content)
    try:
        text = content.decode(name)
    except LookupError:
        raise InputError(f"--encoding is {label(name)}; give one such as cp1252") from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        if b"\0" not in content:
            raise InputError(
                f"line {line} is not {name} text; give the file's --encoding, "
                "which is cp1252 for a spreadsheet saved on Western Windows"
            ) from None
        text = "\0"
    if "\0" in text:
        raise InputError("the file is not CSV, xlsx, Parquet or .npy; save it as CSV")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _delimited(text: str, reading: Reading) -> Grid:
    # Excel's own way to name the separator.
    if named := re.match(r"sep=(.)\n", text):
        text, reading = text[5:], replace(reading, separator=reading.separator or named[1])
    text = re.sub(r"(?m)^[^\S\n]+$", "", text)
    bare = QUOTED.sub("x", text) if '"' in text else text
    # Every other line may be blank.
    check_size(half := bare.count("\n") // 2 - 1, 1)
    separator = reading.separator or find_separator(text, reading.decimal)
    if separator == " ":
        text, bare = (
            re.sub(r"(?m)(?<! ) ++$", "", each.replace("\t", " ")) for each in (text, bare)
        )
        bare = re.sub(r"(?m)^ +|(?<= ) +", "", bare)
    widths = [line[0].count(separator) + 1 for line in _FILLED_LINE.finditer(bare)]
    if not widths:
        raise InputError(_EMPTY)
    check_size(len(widths) - 1, max(widths))
    check_size(max(half, 1), width := max(line.count(separator) + 1 for line in bare.split("\n")))
    stream = io.StringIO(text)
    try:
        # Only the Python engine refuses a stray quote: the others read `"0.1"9` as 0.19.
        frame = pandas.read_csv(
            stream,
            sep=separator,
            engine="python",
            header=None,
            names=range(width),
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    except ValueError as error:
        line = text.count("\n", 0, stream.tell() - 1) + 1
        reason = str(error).replace(f"'{separator}'", "a separator")
        raise InputError(f"line {line}: {reason}; look for a stray quote") from None
    rows = frame.to_numpy(object).tolist()
    return Grid([[cell.strip() for cell in row if cell is not None] for row in rows], separator)


def _typed(grid: Grid, reading: Reading) -> list[Column]:
    body = split_header(grid, reading.header, reading.decimal)
    if not body.rows:
        raise InputError(_EMPTY)
    width = len(body.rows[0])
    check_size(len(body.rows), width)
    refuse_named_totals(body)
    places = chosen(reading.columns, body.names, width)
    if reading.columns is None:
        # A spreadsheet's margin is no column.
        places = list(dropwhile(body.is_blank, places)) or places
    mark = reading.decimal or decimal_mark(body, places)
    columns = [typed_column(body, place, mark, bool(reading.decimal)) for place in places]
    refuse_sums(body, columns)
    return columns
