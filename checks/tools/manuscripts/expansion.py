"""A manuscript as one row of tokens: files included, macros replaced, hidden parts left out.

Where we cannot tell what TeX would print, a token says why, and the reading goes on.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.manuscripts.conditions import Conditions
from pacproof.checks.tools.manuscripts.includes import INCLUDES, Includes
from pacproof.checks.tools.manuscripts.macros import Macro, Macros, tokens_of
from pacproof.checks.tools.manuscripts.numbering import Numbering
from pacproof.checks.tools.manuscripts.sources import Folder, Token, TooLarge, written
from pacproof.checks.tools.manuscripts.stream import Stream, Tokens

MAX_NESTING = 200
# Each may cost a search to the end of its file.
MAX_FAULTS = 100

# They keep their meaning whatever a style makes of their looks.
KINDS = ("theorem", "lemma", "proposition", "corollary", "conjecture")
CONTEXTS = ("definition", "remark", "assumption")
SECTIONS = ("\\chapter", "\\section", "\\subsection", "\\subsubsection")
_KEPT = {*SECTIONS, "\\appendix", "\\label", "\\title", "\\author", "\\date"}
_KEPT |= {"\\ref", "\\cref", "\\Cref", "\\eqref", "\\cite", "\\item", "\\\\", "\\[", "\\]"}
_KEPT |= {"\\appendices", "\\frontmatter", "\\mainmatter", "\\backmatter"}
_SILENT = ("\\xspace", "\\protect", "\\ensuremath", "\\relax")
_DELIMITED = r"(?:\{[^\n}]*\}|(\S)[^\n]*?\1)"
_VERBATIM = {
    "\\verb": rf"\*?{_DELIMITED}",
    **dict.fromkeys(("\\lstinline", "\\Verb"), rf"\*?(?:\[[^]\n]*\])?{_DELIMITED}"),
    "\\mintinline": rf"(?:\[[^]\n]*\])?\{{\w+\}}{_DELIMITED}",
    **dict.fromkeys(("\\url", "\\href"), r"\{[^{}]*\}"),
}
_LISTINGS = ("verbatim", "verbatim*", "Verbatim", "lstlisting", "minted")
# What is in their argument is carried out once, whatever else holds.
_HOOK = re.compile(r"\\(?:At|After)(?:Begin|End)?(?:Document|Preamble)")


class Expansion:
    def __init__(self, main: Path, root: Path | None = None) -> None:
        if not main.is_file():
            raise InputError(f"{main} is not a file; give the manuscript's main .tex file")
        self.stream, self.folder = Stream(), Folder(main, root)
        self.macros: Macros = Macros(self.stream, self._doubt_about_definitions)
        self.numbering = Numbering(self.stream, self.macros, self.text_of)
        self._includes = Includes(self.stream, self.folder, self.text_of)
        self.conditions = Conditions(self.stream, self.macros, self._includes.exists)
        self.warnings: dict[str, None] = {}
        self._environments: list[Token] = []
        self._hidden = {"comment", "filecontents", "filecontents*", *_LISTINGS}
        self._styles: set[Path] = set()
        self._garbled: set[str] = set()
        # For each open brace of the preamble, the command whose argument it may be.
        self._arguments: list[Token | None] = []
        self._last_command: Token | None = None
        self._nesting = self._faults = 0
        self._declarations: dict[str, Callable[[Token], object]] = {
            **self.macros.definers,
            **self.numbering.declarations,
            **dict.fromkeys(("\\usepackage", "\\RequirePackage", "\\documentclass"), self._use),
            "\\excludecomment": lambda token: self._hidden.add(self.stream.word(token)),
            "\\endinput": lambda _: self.conditions.doubt or self.stream.skip_raw(".*"),
        }
        self._actions: dict[str, Callable[[Token], object]] = {
            **self.numbering.actions,
            **dict.fromkeys(INCLUDES, self._includes.follow),
            **dict.fromkeys(_SILENT, lambda _: None),
            **dict.fromkeys(("\\begingroup", "\\bgroup"), lambda _: self.macros.open_group()),
            **dict.fromkeys(("\\endgroup", "\\egroup"), lambda _: self.macros.close_group()),
            "\\begin": self._begin,
            "\\end": self._end,
        }
        self.stream.enter(self.folder.open(main.resolve(), main.name))

    def __iter__(self) -> Iterator[Token]:
        while (token := self.stream.take(may_leave=True)) is not None:
            for each in self._printed(token):
                yield each
                if (each.kind, each.text) == ("end", "document") and not self._environments:
                    return
        while self._environments:
            yield from self._closed_unasked("is never closed")

    def text_of(self, tokens: Tokens) -> str:
        """These tokens, expanded now."""
        if not tokens:
            return ""
        last, found = tokens[0]._replace(kind="fixed", text="", depth=0), []
        if self._nesting > MAX_NESTING // 4:
            raise last.where.error("this expands for ever")
        self._nesting += 1
        self.stream.push([*tokens, last])
        while (token := self.stream.take()) is not None and token.text:
            found += self._printed(token)
        self._nesting -= 1
        return written(found).strip()

    def survive(self, token: Token, fault: InputError) -> Token:
        """Notes a fault, and gives what stands for it in the text."""
        self._faults += 1
        if isinstance(fault, TooLarge):
            raise fault
        if self._faults > MAX_FAULTS:
            raise TooLarge(f"{fault}; with more than {MAX_FAULTS} faults, this is not LaTeX")
        self.warnings[str(fault)] = None
        return token.unread(str(fault))

    def _printed(self, token: Token) -> Tokens:
        """Acts on the token, and gives what is left of it in the text."""
        if token.trouble:
            return [token]
        try:
            return self._command(token) if token.kind in ("command", "fixed") else self._mark(token)
        except InputError as fault:
            return [self.survive(token, fault)]

    def _command(self, token: Token) -> Tokens:
        name = token.text
        is_own = name in _KEPT or name in self._declarations or name in self._actions
        is_open_to_change = token.kind == "command" and not is_own
        if is_open_to_change and (macro := self.macros.macro(name)):
            self.macros.expand(macro, token)
            return []
        if action := self._actions.get(name):
            action(token)
            return []
        if (left := self._declared(token)) is not None:
            return left
        self._last_command = token
        if is_open_to_change and (why := self.macros.lacks_value(name)):
            return [token.unread(why)]
        if name in _VERBATIM:
            code = self.stream.skip_raw(_VERBATIM[name]) or ""
            return [token._replace(text=name + code).unread("it is verbatim text")]
        return [token]

    def _declared(self, token: Token) -> Tokens | None:
        if declaration := self._declarations.get(token.text):
            declaration(token)
            return []
        return self.conditions.follow(token)

    def _mark(self, token: Token) -> Tokens:
        """A character, or an end of an environment."""
        if token.kind == "end":
            return self._closed(token)
        if token.kind == "begin":
            self._open_group(token)
            self._environments.append(token)
        elif token.text == "\ufffd":
            if token.where.file not in self._garbled:
                self.warnings[f"{token.where}: this is not UTF-8, so some letters are lost"] = None
            self._garbled.add(token.where.file)
        # In the preamble, a group is more often an argument such as that of \AtBeginDocument.
        elif token.text == "{" and self._environments:
            self._open_group(token)
        elif token.text == "}" and self._environments:
            self.macros.close_group()
        elif token.text == "{":
            is_hook = self._last_command and _HOOK.fullmatch(self._last_command.text)
            self._arguments.append(None if is_hook else self._last_command or token)
        elif token.text == "}":
            del self._arguments[-1:]
        return [token]

    def _doubt_about_definitions(self) -> Token | None:
        """An unknown command may use its argument or not."""
        within = () if self._environments else self._arguments
        return self.conditions.doubt or next(filter(None, within), None)

    def _open_group(self, token: Token) -> None:
        if len(self.macros.table.maps) > MAX_NESTING:
            raise TooLarge(f"{token.where}: more than {MAX_NESTING} groups are open here")
        self.macros.open_group()

    def is_replaced(self, name: str) -> bool:
        """Whether an environment stands for its definition. That of a lemma is only its looks."""
        macro, theorems = self.macros.macro("{" + name), self.numbering.theorems
        if macro is None or "proof" in name.lower() or name in theorems:
            return False
        inner = re.findall(r"\\begin\s*\{([^{}]*)\}", written(macro.body))
        return name not in (*KINDS, *CONTEXTS) or any(each in theorems for each in inner)

    def _begin(self, token: Token) -> None:
        name = self.text_of(self.stream.argument(token))
        if name in self._hidden:
            self._skip_environment(token, name)
            return
        macro, opening = self.macros.macro("{" + name), token._replace(kind="begin", text=name)
        if macro and not self.is_replaced(name):
            # Its arguments are its heading, as those of amsthm's environments are.
            heading = [each for part in self.macros.arguments(macro, token) for each in part]
            left, right = tokens_of("[]", token.where)
            self.stream.push([left, *heading, right] if heading else [])
        elif macro:
            self.macros.expand(macro, token._replace(text=f"\\begin{{{name}}}"))
        self.stream.push([opening])

    def _skip_environment(self, token: Token, name: str) -> None:
        skipped = self.stream.skip_raw(rf".*?\\end\s*\{{{re.escape(name)}\}}")
        if skipped is None and not token.depth:
            raise token.where.error(f"\\begin{{{name}}} is never closed")
        if name in _LISTINGS:
            listing = token._replace(text=f"\\begin{{{name}}}{skipped or ''}")
            self.stream.push([listing.unread("it is verbatim text")])

    def _end(self, token: Token) -> None:
        name = self.text_of(self.stream.argument(token))
        if name not in self._hidden:
            self.stream.push([token._replace(kind="end", text=name)])
        macro = self.macros.macro(name + "}")
        if macro and self.is_replaced(name):
            self.macros.expand(Macro(macro.body), token._replace(text=f"\\end{{{name}}}"))

    def _closed(self, end: Token) -> Tokens:
        closing = f"\\end{{{end.text}}}"
        if all(each.text != end.text for each in self._environments):
            fault = end.where.error(f"{closing} closes nothing")
            return [self.survive(end._replace(text=closing), fault)]
        tokens: Tokens = []
        while self._environments[-1].text != end.text:
            tokens += self._closed_unasked(f"is not closed before {closing} ({end.where})")
        self._environments.pop()
        self.macros.close_group()
        return [*tokens, end]

    def _closed_unasked(self, problem: str) -> Tokens:
        opening = self._environments.pop()
        self.macros.close_group()
        fault = opening.where.error(f"\\begin{{{opening.text}}} {problem}")
        self.warnings[str(fault)] = None
        return [opening._replace(text=" …").unread(str(fault)), opening._replace(kind="end")]

    def _use(self, token: Token) -> None:
        self.stream.optional()
        suffix = ".cls" if token.text == "\\documentclass" else ".sty"
        for name in map(str.strip, self.stream.word(token).split(",")):
            self.numbering.styles.append(name)
            try:
                path = self._includes.find(token, [name + suffix])
            except InputError as fault:
                self.survive(token, fault)
                continue
            if path and path not in self._styles and len(self.stream.open_files) < MAX_NESTING // 4:
                self._styles.add(path)
                self._read_style(path)

    def _read_style(self, path: Path) -> None:
        """A style is a program, so only the declarations outside its groups are taken."""
        outside, depth = list(self.conditions.open), len(self.stream.open_files)
        try:
            self.stream.enter(self.folder.open(path))
            while (token := self.stream.take()) is not None:
                if token.text == "{":
                    self._forget_what_may_change(self.stream.until("}", token))
                elif token.kind in ("command", "fixed") and self._declared(token) is None:
                    self._last_command = token
        except InputError as error:
            self.warnings[f"the rest of a style was not read: {error}"] = None
        self.stream.leave_all_but(depth)
        self.conditions.open = outside

    def _forget_what_may_change(self, group: Tokens) -> None:
        commands = [each for each in group if each.kind == "command"]
        names = [
            then.text for each, then in pairwise(commands) if each.text in self.macros.definers
        ]
        names += filter(None, (self.conditions.switch_set_by(each.text) for each in commands))
        for name in names:
            if not name.startswith("\\the"):
                self.macros.assign(name, None, self._last_command)
