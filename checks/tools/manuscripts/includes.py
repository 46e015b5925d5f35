"""Follows the commands that read another file."""

from collections.abc import Callable
from pathlib import Path

from pacproof.checks.tools.manuscripts.sources import Folder, Outside, Token, TooLarge, written
from pacproof.checks.tools.manuscripts.stream import Stream, Tokens

MAX_FILES = 1_000

_INPUTS = ("\\input", "\\include", "\\subfile", "\\InputIfFileExists")
# These name a folder first, in which the file then looks for those that it includes.
_IMPORTS = ("\\import", "\\inputfrom", "\\includefrom")
_SUBIMPORTS = ("\\subimport", "\\subinputfrom", "\\subincludefrom")
INCLUDES = (*_INPUTS, *_IMPORTS, *_SUBIMPORTS)
_FIGURES = (".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".pstex_t", ".eps_tex")
# Found in every TeX installation, and in no manuscript's folder.
_INSTALLED = ("glyphtounicode", "xy", "xypic", "epsf", "amssym", "amssym.def", "pdfcolor")


class Includes:
    def __init__(self, stream: Stream, folder: Folder, text_of: Callable[[Tokens], str]) -> None:
        self._stream, self._folder, self._text_of = stream, folder, text_of
        self._imported_from: dict[Path, Path] = {}
        self._files = 0

    def find(self, token: Token, names: list[str]) -> Path | None:
        try:
            return self._folder.find(names)
        except Outside as root:
            raise token.where.error(
                f"{names[-1]} is outside the root folder, and was not read; "
                f"to read it, add --root {root}"
            ) from None

    def exists(self, name: str) -> bool | None:
        """What is not in the folder may be installed with TeX."""
        try:
            return True if self._folder.find([name, f"{name}.tex"]) else None
        except Outside:
            return None

    def follow(self, token: Token) -> None:
        within = [source.path for source in self._stream.open_files]
        here = self._imported_from.get(within[-1], Path())
        if token.text in _INPUTS:
            name = self._file_name(token)
            names = [str(here / name), name]
        else:
            self._stream.accept("*")
            here = (here if token.text in _SUBIMPORTS else Path()) / self._file_name(token)
            names = [name := str(here / self._file_name(token))]
        if name.endswith(_FIGURES):
            return
        path = self.find(token, [each + suffix for each in names for suffix in (".tex", "")])
        is_optional = token.text == "\\InputIfFileExists"
        if is_optional:
            if_found, otherwise = self._stream.argument(token), self._stream.argument(token)
            self._stream.push([] if path else otherwise)
            self._text_of(if_found if path else [])
        if path is None and (is_optional or name.removesuffix(".tex") in _INSTALLED):
            return
        if path is None:
            raise token.where.error(f"{token.text} names {name}, and there is no such file")
        if path in within:
            cycle = " → ".join(each.name for each in (*within[within.index(path) :], path))
            raise token.where.error(f"the files include one another in a cycle: {cycle}")
        self._files += 1
        if self._files > MAX_FILES:
            raise TooLarge(f"{token.where}: more than {MAX_FILES:,} files are included")
        self._imported_from[path] = here
        self._stream.enter(self._folder.open(path))

    def _file_name(self, token: Token) -> str:
        if opening := self._stream.accept("{"):
            return self._text_of(self._stream.until("}", opening)).strip('"')
        name: Tokens = []
        while each := self._stream.take():
            if each.kind == "character" and each.text != "}":
                name.append(each)
            elif name or each.kind != "space":
                self._stream.push([each])
                break
        return written(name)
