"""Where in a text a term was written, and errors that point there."""

import unicodedata
from typing import NamedTuple, Protocol

from pacproof.checks.core.errors import InputError

_SHOWN_WIDTH = 72


class Written(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Unread(InputError):
    """A phrase that is not read."""

    place: "Place"
    # The message without the place.
    problem: str
    # The name, if the fault is that it was not declared.
    unknown: str | None = None


class Place(NamedTuple):
    # What an error calls the text, such as "hypothesis 2".
    what: str
    text: str
    start: int
    end: int

    @property
    def source(self) -> str:
        return " ".join(self.text[self.start : self.end].split())

    def error(self, problem: str, unknown: str | None = None) -> Unread:
        """An error that shows the text, with carets under this place."""
        what, text, start, end = self
        first = max(0, min(start - _SHOWN_WIDTH // 2, len(text) - _SHOWN_WIDTH))
        last = first + _SHOWN_WIDTH
        shown = "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)
        before = ("…" if first else "") + shown[first:start]
        line = before + shown[start:last] + ("…" if last < len(text) else "")
        carets = " " * _width(before) + "^" * max(1, _width(shown[start : min(end, last)]))
        error = Unread(f"{what}, column {start + 1}: {problem}\n  {line}\n  {carets}")
        error.place, error.problem, error.unknown = self, problem, unknown
        return error


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )
