"""A manuscript as one row of tokens: files included, macros replaced, hidden parts left out."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.manuscripts.macros import Macro, Macros, tokens_of
from pacproof.checks.tools.manuscripts.numbering import Numbering
from pacproof.checks.tools.manuscripts.sources import Folder, Token, written
from pacproof.checks.tools.manuscripts.stream import Stream, Tokens

MAX_FILES = 1_000
MAX_NESTING = 200

# They keep their meaning whatever a style makes of their looks.
SECTIONS = ("\\chapter", "\\section", "\\subsection", "\\subsubsection")
_KEPT = {*SECTIONS, "\\appendix", "\\label", "\\title", "\\author", "\\date"}
_KEPT |= {"\\ref", "\\cref", "\\Cref", "\\eqref", "\\cite"}
_KEPT |= {"\\appendices", "\\frontmatter", "\\mainmatter", "\\backmatter"}
_CONDITIONALS = r"\if \ifx \ifnum \ifdim \ifodd \ifmmode \ifvmode \ifhmode \ifcase \ifcat \ifpdf"
# Their branches are arguments.
_CHOICES = ("\\ifthenelse", "\\iftoggle", "\\ifbool", "\\ifdef", "\\ifboolexpr", "\\IfFileExists")
_INPUTS = ("\\input", "\\include", "\\subfile", "\\InputIfFileExists")
# These name a folder first, in which the file then looks for those that it includes.
_IMPORTS = ("\\import", "\\inputfrom", "\\includefrom")
_SUBIMPORTS = ("\\subimport", "\\subinputfrom", "\\subincludefrom")
_FIGURES = (".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".pstex_t", ".eps_tex")
# Found in every TeX installation, and in no manuscript's folder.
_INSTALLED = ("glyphtounicode", "xy", "xypic", "epsf", "amssym", "amssym.def", "pdfcolor")


class Expansion:
    def __init__(self, main: Path) -> None:
        self.stream, self.folder = Stream(), Folder(main)
        self.macros = Macros(self.stream)
        self.numbering = Numbering(self.stream, self.macros, self.text_of)
        self.warnings: dict[str, None] = {}
        self._environments: list[Token] = []
        # None for a condition that only TeX could decide.
        self._flags: dict[str, bool | None] = dict.fromkeys([*_CONDITIONALS.split(), "\\ifcsname"])
        self._flags |= {"\\iftrue": True, "\\iffalse": False, "\\ifdefined": None}
        self._conditions: list[tuple[Token, bool | None]] = []
        self._hidden = {"comment", "verbatim", "verbatim*", "Verbatim", "lstlisting", "minted"}
        self._hidden |= {"filecontents", "filecontents*"}
        self._styles: set[Path] = set()
        self._imported_from: dict[Path, Path] = {}
        self._garbled: set[str] = set()
        self._files = self._nesting = 0
        self._declarations: dict[str, Callable[[Token], object]] = {
            **self.macros.definers,
            **self.numbering.declarations,
            **dict.fromkeys(("\\usepackage", "\\RequirePackage", "\\documentclass"), self._use),
            "\\newif": lambda token: self._flags.update({self.stream.word(token): False}),
            "\\excludecomment": lambda token: self._hidden.add(self.stream.word(token)),
            "\\else": self._otherwise,
            "\\fi": lambda _: self._conditions and self._conditions.pop(),
            "\\endinput": lambda _: self.stream.skip_raw(".*"),
        }
        self._actions: dict[str, Callable[[Token], object]] = {
            **self.numbering.actions,
            **dict.fromkeys((*_INPUTS, *_IMPORTS, *_SUBIMPORTS), self._include),
            **dict.fromkeys(("\\verb", "\\lstinline"), self._skip_verbatim),
            **dict.fromkeys(("\\url", "\\href"), lambda _: self.stream.skip_raw(r"\{[^{}]*\}")),
            **dict.fromkeys(("\\xspace", "\\protect", "\\ensuremath", "\\relax"), lambda _: None),
            "\\begingroup": lambda _: self.macros.open_group(),
            "\\endgroup": lambda _: self.macros.close_group(),
            "\\begin": self._begin,
            "\\end": self._end,
        }
        if not main.is_file():
            raise InputError(f"{main} is not a file; give the manuscript's main .tex file")
        self.stream.enter(self.folder.open(main.resolve(), main.name))

    @property
    def doubt(self) -> Token | None:
        """A condition in force of which both branches are being read."""
        return next((token for token, value in self._conditions if value is None), None)

    def __iter__(self) -> Iterator[Token]:
        while (token := self.stream.take(may_leave=True)) is not None:
            if self._is_output(token):
                yield token
                if (token.kind, token.text) == ("end", "document") and not self._environments:
                    return
        for opening in self._environments[::-1]:
            raise opening.where.error(f"\\begin{{{opening.text}}} is never closed")

    def text_of(self, tokens: Tokens) -> str:
        """These tokens, expanded now."""
        if not tokens:
            return ""
        last, found = tokens[0]._replace(kind="fixed", text=""), []
        self._nesting += 1
        if self._nesting > MAX_NESTING // 4:
            raise last.where.error("this expands for ever; mend the definitions that it uses")
        self.stream.push([*tokens, last])
        while (token := self.stream.take()) is not None and token.text:
            found += [token] if self._is_output(token) else []
        self._nesting -= 1
        return written(found).strip()

    def _is_output(self, token: Token) -> bool:
        """Acts on the token, and says whether it is part of the text."""
        if token.kind == "command" and token.text not in _KEPT:
            is_built_in = token.text in self._declarations or token.text in self._actions
            if (macro := self.macros.table.get(token.text)) and not is_built_in:
                self.macros.expand(macro, token)
                return False
        if token.kind in ("command", "fixed"):
            self._note_unknown_condition(token)
            if action := self._actions.get(token.text):
                action(token)
            return not (action or self._declares(token))
        if token.text == "\ufffd" and token.where.file not in self._garbled:
            self._garbled.add(token.where.file)
            self.warnings[f"{token.where}: this is not UTF-8, so some letters are lost"] = None
        # In the preamble, a group is more often an argument such as that of \AtBeginDocument.
        is_brace = token.kind == "character" and token.text in "{}" and self._environments
        if token.kind == "begin" or (is_brace and token.text == "{"):
            if len(self.macros.table.maps) > MAX_NESTING:
                raise token.where.error(f"more than {MAX_NESTING} groups are open here")
            self.macros.open_group()
        elif token.kind == "end" or is_brace:
            self.macros.close_group()
        if token.kind == "begin":
            self._environments.append(token)
        elif token.kind == "end":
            self._require_open(token)
        return True

    def _note_unknown_condition(self, token: Token) -> None:
        if not self._environments:
            return
        is_unknown = token.text == "\\fi" and not self._conditions
        if token.text in _CHOICES:
            opening, closing = tokens_of("{}", token.where)
            arguments = [self.stream.argument(token) for _ in range(3)]
            tokens = [each for part in arguments for each in (opening, *part, closing)]
            self.stream.push(tokens)
            is_unknown = any(each.text in ("\\begin", *_INPUTS, *SECTIONS) for each in tokens)
        if is_unknown:
            problem = "both branches of this condition were read, so numbers may be off"
            self.warnings[f"{token.where}: {problem}"] = None

    def _declares(self, token: Token) -> bool:
        setting = re.fullmatch(r"\\(\w+)(true|false)", token.text)
        if declaration := self._declarations.get(token.text):
            declaration(token)
        elif token.text == "\\@" and self.stream.skip_raw("addtoreset"):
            self.numbering.add_to_reset(token)
        elif token.text in self._flags:
            self._branch(token)
        elif setting and (flag := f"\\if{setting[1]}") in self._flags:
            self._flags[flag] = setting[2] == "true"
        else:
            return False
        return True

    def _branch(self, token: Token) -> None:
        value = self._flags[token.text]
        if token.text == "\\ifdefined":
            value = self.stream.word(token) in self.macros.table
        elif token.text == "\\if" and (digit := self.stream.accept("0") or self.stream.accept("1")):
            # An old way to hide text, or a switch as in \if1\blind.
            other = self.stream.argument(token)
            macro = self.macros.table.get(written(other))
            compared = written(macro.body if macro else other)
            if compared.isdecimal():
                value = compared[0] == digit.text
            else:
                value = False if digit.text == "0" else None
                self.stream.push(other)
        if value is not False or self._skip_branch(token) == "\\else":
            self._conditions.append((token, value))

    def _otherwise(self, token: Token) -> None:
        if self._conditions and self._conditions[-1][1]:
            self._skip_branch(self._conditions.pop()[0])

    def _skip_branch(self, opening: Token) -> str:
        depth = 0
        while (token := self.stream.take()) is not None:
            if depth == 0 and token.text in ("\\else", "\\fi"):
                return token.text
            depth += (token.text in self._flags) - (token.text == "\\fi")
        raise opening.where.error(f"{opening.text} has no \\fi")

    def _begin(self, token: Token) -> None:
        name = self.text_of(self.stream.argument(token))
        if name in self._hidden:
            if self.stream.skip_raw(rf".*?\\end\s*\{{{re.escape(name)}\}}") is False:
                raise token.where.error(f"\\begin{{{name}}} is never closed")
            return
        macro, opening = self.macros.table.get("{" + name), token._replace(kind="begin", text=name)
        if macro and "proof" in name.lower():
            # Its arguments say what it proves, as those of amsthm's do.
            heading = [each for part in self.macros.arguments(macro, token) for each in part]
            left, right = tokens_of("[]", token.where)
            self.stream.push([left, *heading, right] if heading else [])
        elif macro and name not in self.numbering.theorems:
            self.macros.expand(macro, token._replace(text=f"\\begin{{{name}}}"))
        self.stream.push([opening])

    def _end(self, token: Token) -> None:
        name = self.text_of(self.stream.argument(token))
        if name not in self._hidden:
            self.stream.push([token._replace(kind="end", text=name)])
        macro = self.macros.table.get(name + "}")
        if macro and "proof" not in name.lower() and name not in self.numbering.theorems:
            self.macros.expand(Macro(macro.body), token._replace(text=f"\\end{{{name}}}"))

    def _require_open(self, end: Token) -> None:
        if all(each.text != end.text for each in self._environments):
            raise end.where.error(f"\\end{{{end.text}}} closes nothing")
        opening = self._environments.pop()
        if opening.text != end.text:
            problem = f"is not closed before \\end{{{end.text}}} ({end.where})"
            raise opening.where.error(f"\\begin{{{opening.text}}} {problem}")

    def _skip_verbatim(self, _: Token) -> None:
        self.stream.skip_raw(r"\*?(?:\{[^\n}]*\}|(\S)[^\n]*?\1)")

    def _include(self, token: Token) -> None:
        within = [source.path for source in self.stream.open_files]
        here = self._imported_from.get(within[-1], Path())
        if token.text in _INPUTS:
            name = self._file_name(token)
            names = [str(here / name), name]
        else:
            self.stream.accept("*")
            here = (here if token.text in _SUBIMPORTS else Path()) / self._file_name(token)
            names = [name := str(here / self._file_name(token))]
        if name.endswith(_FIGURES):
            return
        try:
            path = self.folder.find(each + suffix for each in names for suffix in (".tex", ""))
        except PermissionError:
            problem = f"{name} is outside the manuscript's folder, and is not read; copy it there"
            raise token.where.error(problem) from None
        is_optional = token.text == "\\InputIfFileExists"
        if is_optional:
            if_found, otherwise = self.stream.argument(token), self.stream.argument(token)
            self.stream.push([] if path else otherwise)
            self.text_of(if_found if path else [])
        if path is None and (is_optional or name.removesuffix(".tex") in _INSTALLED):
            return
        if path is None:
            raise token.where.error(f"{token.text} names {name}, and there is no such file")
        if path in within:
            cycle = " → ".join(each.name for each in (*within[within.index(path) :], path))
            raise token.where.error(f"the files include one another in a cycle: {cycle}")
        self._files += 1
        if self._files > MAX_FILES:
            raise token.where.error(f"more than {MAX_FILES:,} files are included")
        self._imported_from[path] = here
        self.stream.enter(self.folder.open(path))

    def _file_name(self, token: Token) -> str:
        if opening := self.stream.accept("{"):
            return self.text_of(self.stream.until("}", opening)).strip('"')
        name: Tokens = []
        while each := self.stream.take():
            if each.kind == "character" and each.text != "}":
                name.append(each)
            elif name or each.kind != "space":
                self.stream.push([each])
                break
        return written(name)

    def _use(self, token: Token) -> None:
        self.stream.optional()
        suffix = ".cls" if token.text == "\\documentclass" else ".sty"
        for name in map(str.strip, self.stream.word(token).split(",")):
            self.numbering.styles.append(name)
            try:
                path = self.folder.find([name + suffix])
            except PermissionError:
                self.warnings[f"{token.where}: {name} is outside the folder, and was not read"] = (
                    None
                )
                continue
            if path and path not in self._styles and len(self.stream.open_files) < MAX_NESTING // 4:
                self._styles.add(path)
                self._read_style(path)

    def _read_style(self, path: Path) -> None:
        """A style is a program, so only the declarations outside its groups are taken."""
        outside, self._conditions = self._conditions, []
        depth = len(self.stream.open_files)
        try:
            self.stream.enter(self.folder.open(path))
            while (token := self.stream.take()) is not None:
                if token.text == "{":
                    self.stream.until("}", token)
                elif token.kind == "command":
                    self._declares(token)
        except InputError as error:
            self.warnings[f"the rest of a style was not read: {error}"] = None
        self.stream.leave_all_but(depth)
        self._conditions = outside
