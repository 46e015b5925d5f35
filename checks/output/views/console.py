"""Writes to a terminal or a pipe. Whatever text it is given stays text."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import Literal, TextIO, cast

import rich.style
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from pacproof.checks.claims.records import Formula
from pacproof.checks.core.logic.ascii import to_ascii
from pacproof.checks.output.views.prose import side_by_side, wrap_prose
from pacproof.checks.output.views.text import HIDDEN, layout_of, visible
from pacproof.checks.output.views.wrapping import wrap_formula

Style = Literal["", "bold", "dim", "red", "green", "yellow", "cyan", "magenta"]
Piece = str | tuple[str, Style]

_NARROWEST = 40
_WIDEST = 120


class Console:
    """Standard output by default. Colour needs a terminal, and `NO_COLOR` turns it off."""

    def __init__(self, stream: TextIO | None = None, *, width: int | None = None) -> None:
        self.stream = stream or sys.stdout
        self.width = width or min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
        self.unicode = _has_unicode(self.stream)
        self.interactive = self.stream.isatty() and os.environ.get("TERM") != "dumb"
        self.colour = self.interactive and not os.environ.get("NO_COLOR")

    def safe(self, text: str) -> str:
        """The text as it will be shown: control codes spelled out, in ASCII if need be."""
        text = visible(text).replace("\t", "    ")
        return text if self.unicode else to_ascii(text)

    def line(self, *pieces: Piece) -> None:
        """One line, not wrapped. A piece is a text or a pair of a text and a style."""
        self.stream.write("".join(map(self._render, pieces)).rstrip(" ") + "\n")

    def heading(self, text: str) -> None:
        self.line()
        self.paragraph(text, style="bold")

    def paragraph(self, text: str, *, indent: int = 0, style: Style = "") -> None:
        for line in wrap_prose(self.safe(text), self.width - indent):
            self.line(" " * indent, (line, style))

    def formula(self, formula: Formula | str, *, indent: int = 0, hanging: int = 2) -> None:
        for line in wrap_formula(layout_of(formula), self.width - indent, hanging, self.safe):
            self.line(" " * indent, line)

    def field(
        self,
        label: str,
        text: Formula | str,
        *,
        indent: int = 2,
        label_width: int = 12,
        style: Style = "",
        is_wrapped: bool = True,
    ) -> None:
        """A label, and beside it a text or formula. What is to be pasted should not be wrapped."""
        margin = max(cell_len(self.safe(label)) + 1, label_width)
        label = set_cell_size(self.safe(label), margin)
        width = max(self.width - indent - margin, _NARROWEST // 2) if is_wrapped else sys.maxsize
        if isinstance(text, str):
            lines = list(wrap_prose(self.safe(text), width))
        else:
            lines = wrap_formula(layout_of(text), width, spell=self.safe)
        for line in lines:
            self.line(" " * indent, (label, "dim"), (line, style))
            label = " " * margin

    def columns(self, rows: Sequence[Sequence[Piece]], *, indent: int = 2) -> None:
        """Rows of equal length, aligned. The last column wraps if it has to."""
        cells = [[self.cell([piece]) for piece in row[:-1]] for row in rows]
        margin = sum(max(c.cell_len for c in column) + 2 for column in zip(*cells, strict=True))
        for first, row in zip(cells, rows, strict=True):
            first.append(self.cell(row[-1:], max(self.width - indent - margin, 12)))
        self.grid(cells, indent=indent)

    def cell(self, pieces: Sequence[Piece], width: int = sys.maxsize) -> Text:
        """For `grid`. Each piece starts a line."""
        return Text("\n").join(
            Text(line, style)
            for text, style in map(_styled, pieces)
            for line in wrap_prose(self.safe(text), width)
        )

    def grid(self, rows: Sequence[Sequence[Text]], *, indent: int = 2, ruled: bool = False) -> None:
        for line in side_by_side(rows, ruled=ruled):
            self.line(
                " " * indent, *((text, cast("Style", str(style or ""))) for text, style, _ in line)
            )

    def json(self, value: Mapping[str, object]) -> None:
        text = json.dumps(value, indent=2, ensure_ascii=not self.unicode)
        self.stream.write(HIDDEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n")

    def _render(self, piece: Piece) -> str:
        text, style = _styled(piece)
        text = self.safe(text).replace("\n", "\\n")
        coloured = style and self.colour and text.strip()
        return rich.style.Style.parse(style).render(text) if coloured else text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _styled(piece: Piece) -> tuple[str, Style]:
    return (piece, "") if isinstance(piece, str) else piece


def _has_unicode(stream: TextIO) -> bool:
    # Python writes UTF-8 even in the C locale, where the terminal may not read it.
    chosen = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")
    if os.environ.get("LC_ALL") in ("C", "POSIX") and not chosen:
        return False
    return (getattr(stream, "encoding", None) or "utf-8").lower().startswith("utf")
