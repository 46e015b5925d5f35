"""The files of a manuscript, as tokens with their places. Nothing outside its folder is read."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from pacproof.checks.core.errors import InputError

MAX_BYTES = 2_000_000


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


def written(tokens: Iterable[Token]) -> str:
    pieces: list[str] = []
    is_after_word = False
    for token in tokens:
        is_environment = token.kind in ("begin", "end")
        piece = f"\\{token.kind}{{{token.text}}}" if is_environment else token.text
        pieces.append(" " + piece if is_after_word and piece[:1].isalpha() else piece)
        is_after_word = piece.startswith("\\") and piece[1:].isalpha()
    return "".join(pieces)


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
        if found.tok == "macro":
            tokens.append(Token("command", "\\" + found.arg, where))
            tokens += [Token("space", found.post_space, where)] if found.post_space else []
        elif found.tok != "comment":
            tokens.append(Token("space" if found.arg.isspace() else "character", found.arg, where))
        return tokens

    def skip(self, pattern: str) -> bool:
        """Goes past raw text that starts here, if it matches."""
        found = re.compile(pattern, re.DOTALL).match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found is not None

    def _where(self, at: int) -> Where:
        return Where(self._name, bisect_left(self._line_ends, at) + 1)


class Folder:
    def __init__(self, main: Path) -> None:
        self._shown, self._root = main.parent, main.parent.resolve()
        self._hash = hashlib.sha256()
        self._bytes = 0

    @property
    def digest(self) -> str:
        """Of the text of all the files that were read, however their lines end."""
        return self._hash.hexdigest()[:12]

    def find(self, names: Iterable[str]) -> Path | None:
        """The first of these that is a file. Raises `PermissionError` if one lies outside."""
        for name in names:
            try:
                path = (self._root / name).resolve()
                is_inside = path.is_relative_to(self._root)
                if is_inside and path.is_file():
                    return path
            except (OSError, ValueError, RuntimeError):  # Too long, a null, a loop of links.
                continue
            if not is_inside:
                raise PermissionError(name)
        return None

    def open(self, path: Path, shown_as: str | None = None) -> Source:
        name = str(self._shown / (shown_as or path.relative_to(self._root)))
        try:
            self._bytes += path.stat().st_size
            if self._bytes > MAX_BYTES:
                raise InputError(f"{name}: the manuscript has more than {MAX_BYTES:,} bytes")
            # Old styles have such bytes in their comments. In the text, they get a warning.
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}") from None
        if "\0" in text:
            raise InputError(f"{name} holds null bytes; give LaTeX source, saved as UTF-8")
        self._hash.update(text.encode())
        return Source(path, name, text)
