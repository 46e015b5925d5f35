"""Writes to a terminal or a pipe. Whatever text it is given stays text."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import Literal, TextIO

import rich.style
from rich.cells import cell_len

from pacproof.checks.views.ascii import to_ascii
from pacproof.checks.views.text import HIDDEN, visible
from pacproof.checks.views.wrapping import pad, wrap_formula, wrap_prose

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

    def formula(self, text: str, *, indent: int = 0, hanging: int = 2) -> None:
        for line in wrap_formula(self.safe(text), self.width - indent, hanging):
            self.line(" " * indent, line)

    def field(
        self,
        label: str,
        text: str,
        *,
        indent: int = 2,
        label_width: int = 12,
        style: Style = "",
        formula: bool = False,
    ) -> None:
        """A label, and beside it a wrapped text or formula."""
        label = pad(self.safe(label) + " ", label_width)
        margin = cell_len(label)
        wrap = wrap_formula if formula else wrap_prose
        for line in wrap(self.safe(text), max(self.width - indent - margin, _NARROWEST // 2)):
            self.line(" " * indent, (label, "dim"), (line, style))
            label = " " * margin

    def columns(self, rows: Sequence[Sequence[Piece]], *, indent: int = 2) -> None:
        """Rows of equal length, aligned. The last column wraps if it has to."""
        cells = [[(self.safe(text), style) for text, style in map(_styled, row)] for row in rows]
        widths = [max(cell_len(t) for t, _ in column) for column in zip(*cells, strict=True)]
        margin = sum(widths[:-1]) + 2 * len(widths[:-1])
        for *first, (last, last_style) in cells:
            lead: list[Piece] = [
                (pad(text, width + 2), style)
                for (text, style), width in zip(first, widths, strict=False)
            ]
            for line in wrap_prose(last, max(self.width - indent - margin, 12)):
                self.line(" " * indent, *lead, (line, last_style))
                lead = [" " * margin]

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
