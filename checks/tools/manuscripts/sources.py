"""The files of a manuscript, as tokens with their places. Nothing outside its root is read."""

import hashlib
import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from pacproof.checks.core.errors import InputError

MAX_BYTES = 2_000_000

_INTERNAL_NAME = re.compile(r"\\[a-zA-Z]*@[a-zA-Z][a-zA-Z@]*")


class TooLarge(InputError):
    """The manuscript is past a limit. Any other fault costs only the results that it touches."""


class Where(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"

    def error(self, problem: str) -> InputError:
        return InputError(f"{self}: {problem}")


class Token(NamedTuple):
    # A `fixed` token is a command that is not to be expanded.
    kind: Literal["command", "fixed", "character", "space", "begin", "end"]
    # A command has its backslash, and the two ends of an environment have its name.
    text: str
    where: Where
    # How many macros it came out of.
    depth: int = 0
    # Why what TeX prints here is not known.
    trouble: str = ""

    def unread(self, trouble: str) -> "Token":
        return self._replace(kind="fixed", trouble=trouble)


def _pieces(tokens: Iterable[Token]) -> Iterator[str]:
    is_after_word = False
    for token in tokens:
        is_environment = token.kind in ("begin", "end")
        piece = f"\\{token.kind}{{{token.text}}}" if is_environment else token.text
        yield " " + piece if is_after_word and piece[:1].isalpha() else piece
        is_after_word = piece.startswith("\\") and piece[1:].isalpha()


def written(tokens: Iterable[Token]) -> str:
    return "".join(_pieces(tokens))


class Trouble(NamedTuple):
    """A part of a passage of which we do not know what TeX prints."""

    start: int
    phrase: str
    why: str


class Passage:
    """A text that remembers where each part of it came from."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        pieces = list(_pieces(tokens))
        self.text = "".join(pieces)
        self._starts = list(accumulate(map(len, pieces), initial=0))
        self._places = [token.where for token in tokens]
        self.troubles = [
            Trouble(start, token.text.strip(), token.trouble)
            for start, token in zip(self._starts, tokens, strict=False)
            if token.trouble
        ]

    def by_lines(self, start: int, end: int) -> str:
        """A part of the text, with a line for each that it has in its file."""
        rows, at, line = [], start, self.where(start).line
        for row in self.text[start:end].split("\n"):
            first = self.where(at + len(row) - len(row.lstrip())).line if row.strip() else line
            rows += [""] * min(first - line, 20) + [row] if first >= line else []
            if first < line:
                rows[-1] += f" {row}"
            at, line = at + len(row) + 1, max(line, first + 1)
        return "\n".join(rows)

    def where(self, at: int) -> Where:
        return self._places[min(bisect_right(self._starts, at), len(self._places)) - 1]


class Source:
    """One file, read as far as it has been asked for, since verbatim text is not tokens."""

    def __init__(self, path: Path, name: str, text: str) -> None:
        self.path, self._name, self._text = path, name, text
        self._walker = LatexWalker(text, latex_context=LatexContextDb())
        self._state = self._walker.make_parsing_state()
        self._line_ends = [found.start() for found in re.finditer("\n", text)]
        self._at = 0

    def more(self) -> list[Token] | None:
        """The next token with the space around it, or None at the end."""
        try:
            found = self._walker.get_token(self._at, environments=False, parsing_state=self._state)
        except LatexWalkerEndOfStream as end:
            self._at = len(self._text)
            return [Token("space", " ", self._where(self._at))] if end.final_space else None
        self._at, where = found.pos + found.len, self._where(found.pos)
        tokens = [Token("space", found.pre_space, where)] if found.pre_space else []
        if found.tok == "macro" and (name := _INTERNAL_NAME.match(self._text, found.pos)):
            # The library ends a command at an @, where \makeatletter would not.
            self._at = name.end()
            tokens.append(Token("command", name[0], where))
        elif found.tok == "macro":
            tokens.append(Token("command", "\\" + found.arg, where))
            tokens += [Token("space", found.post_space, where)] if found.post_space else []
        elif found.tok != "comment" and found.arg.startswith("\\"):  # \( may be redefined.
            tokens.append(Token("command", found.arg, where))
        elif found.tok != "comment":
            tokens.append(Token("space" if found.arg.isspace() else "character", found.arg, where))
        return tokens

    def skip(self, pattern: str) -> str | None:
        """Goes past raw text that starts here, if it matches, and gives it."""
        found = re.compile(pattern, re.DOTALL).match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found[0] if found else None

    def _where(self, at: int) -> Where:
        return Where(self._name, bisect_left(self._line_ends, at) + 1)


class Outside(Exception):
    """Its text is the root that would hold the file."""


class Folder:
    def __init__(self, main: Path, root: Path | None = None) -> None:
        self._shown, self._home = main.parent, main.parent.resolve()
        self._root = root.resolve() if root else self._home
        if not self._home.is_relative_to(self._root):
            raise InputError(f"--root {root} does not hold {main}; give a folder above it")
        self._hash = hashlib.sha256()
        self._bytes = 0

    @property
    def digest(self) -> str:
        """Of the text of all the files that were read, however their lines end."""
        return self._hash.hexdigest()[:12]

    def find(self, names: Iterable[str]) -> Path | None:
        """The first of these that is a file. Raises `Outside` if one lies outside the root."""
        for name in names:
            try:
                path = (self._home / name).resolve()
                is_inside = path.is_relative_to(self._root)
                if is_inside and path.is_file():
                    return path
            except (OSError, ValueError, RuntimeError):  # Too long, a null, a loop of links.
                continue
            if not is_inside:
                above = os.path.commonpath([self._root, path.parent])
                raise Outside(os.path.relpath(above))
        return None

    def open(self, path: Path, shown_as: str | None = None) -> Source:
        name = os.path.normpath(self._shown / (shown_as or os.path.relpath(path, self._home)))
        try:
            self._bytes += path.stat().st_size
            if self._bytes > MAX_BYTES:
                raise TooLarge(f"{name}: the manuscript has more than {MAX_BYTES:,} bytes")
            # Old styles have such bytes in their comments. In the text, they get a warning.
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}") from None
        if "\0" in text:
            raise InputError(f"{name} holds null bytes; give LaTeX source, saved as UTF-8")
        self._hash.update(text.encode())
        return Source(path, name, text)
