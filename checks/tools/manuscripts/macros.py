"""The macros and environments that a manuscript defines. They only ever replace text by text."""

import re
from collections import ChainMap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pacproof.checks.tools.manuscripts.sources import Token, Where, written
from pacproof.checks.tools.manuscripts.stream import Stream, Tokens

MAX_DEPTH = 100
MAX_EXPANDED = 1_000_000

# A macro that programs TeX is left as it is written.
_PROGRAMMING = re.compile(
    r"\\[a-zA-Z]*@|\\(?:expandafter|csname|futurelet|mathchoice|mathpalette|If[A-Z]\w*"
    r"|if(?:x|num|dim|mmode|case|cat|thenelse|strempty|blank)?)(?![a-zA-Z])"
)


class Macro(NamedTuple):
    body: Sequence[Token]
    arguments: int = 0
    # If it is set, the first argument is optional.
    default: Tokens | None = None
    # It may have a star or a size before its argument, as \abs may.
    is_delimiter: bool = False


def tokens_of(text: str, where: Where) -> Tokens:
    """For the engine's own short texts."""
    pieces = re.findall(r"\\[a-zA-Z]+|.", text)
    return [Token("command" if each[1:] else "character", each, where) for each in pieces]


class Macros:
    r"""An environment `x` is the two macros `{x` and `x}`, and None is a macro left unexpanded."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.table: ChainMap[str, Macro | None] = ChainMap()
        self._expanded = 0
        self.definers: dict[str, Callable[[Token], None]] = {
            **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), self._def),
            **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), self._environment),
            **dict.fromkeys(
                ("\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand"),
                self._command,
            ),
            **dict.fromkeys(("\\NewDocumentCommand", "\\RenewDocumentCommand"), self._document),
            "\\let": self._let,
            "\\DeclareMathOperator": self._operator,
            "\\DeclarePairedDelimiter": self._delimiter,
        }

    def open_group(self) -> None:
        self.table.maps.insert(0, {})

    def close_group(self) -> None:
        del self.table.maps[: len(self.table.maps) > 1]

    def arguments(self, macro: Macro, use: Token) -> list[Tokens]:
        stream, found = self._stream, []
        if macro.is_delimiter and not stream.accept("*"):
            stream.optional()
        if macro.default is not None:
            given = stream.optional()
            found.append(macro.default if given is None else given)
        return [*found, *(stream.argument(use) for _ in range(macro.arguments - len(found)))]

    def expand(self, macro: Macro, use: Token) -> None:
        """Puts the replacement back into the stream."""
        arguments, body, tokens = self.arguments(macro, use), iter(macro.body), []
        for token in body:
            after = next(body, token) if token.text == "#" else token
            if token.text == "#" and after.text in map(str, range(1, len(arguments) + 1)):
                tokens += arguments[int(after.text) - 1]
            else:
                tokens.append(after._replace(where=use.where))
            if use.depth >= MAX_DEPTH or self._expanded + len(tokens) > MAX_EXPANDED:
                raise use.where.error(
                    f"{use.text} expands for ever, or past {MAX_DEPTH} levels or "
                    f"{MAX_EXPANDED:,} tokens; mend its definition"
                )
        self._expanded += len(tokens)
        self._stream.push([each._replace(depth=use.depth + 1) for each in tokens])

    def _define(self, name: str, macro: Macro) -> None:
        self.table[name] = None if _PROGRAMMING.search(written(macro.body)) else macro

    def _signature(self, definer: Token) -> tuple[str, int, Tokens | None]:
        self._stream.accept("*")
        name = self._stream.word(definer)
        name += self._rest_of_name()
        count = written(self._stream.optional() or []).strip() or "0"
        if count not in list("0123456789"):
            raise definer.where.error(f"the number of arguments of {name} must be a digit")
        return name, int(count), self._stream.optional()

    def _rest_of_name(self) -> str:
        r"""The library ends a command at an @, where \makeatletter would not."""
        rest: Tokens = []
        while (token := self._stream.take()) and re.fullmatch("[@a-zA-Z]", token.text):
            rest.append(token)
        self._stream.push([token] if token else [])
        return written(rest)

    def _command(self, definer: Token) -> None:
        name, count, default = self._signature(definer)
        macro = Macro(self._stream.argument(definer), count, default)
        if definer.text != "\\providecommand" or name not in self.table:
            self._define(name, macro)

    def _environment(self, definer: Token) -> None:
        name, count, default = self._signature(definer)
        begin, end = self._stream.argument(definer), self._stream.argument(definer)
        self.table["{" + name], self.table[name + "}"] = Macro(begin, count, default), Macro(end)
        if _PROGRAMMING.search(written(begin + end)):
            self.table["{" + name], self.table[name + "}"] = Macro([], count, default), None

    def _document(self, definer: Token) -> None:
        name, kinds = self._stream.word(definer), self._stream.word(definer).replace(" ", "")
        self._define(name, Macro(self._stream.argument(definer), len(kinds)))
        if kinds.strip("m"):
            self.table[name] = None

    def _def(self, definer: Token) -> None:
        name, pattern = (
            self._stream.word(definer),
            written(self._stream.until("{", definer)).strip(),
        )
        body = self._stream.until("}", definer)
        # \edef\x{\x} would name its earlier self, and other parameters are delimited.
        is_circular = definer.text[1] in "ex" and any(each.text == name for each in body)
        if "#1#2#3#4#5#6#7#8#9".startswith(pattern) and not is_circular:
            self._define(name, Macro(body, len(pattern) // 2))

    def _let(self, definer: Token) -> None:
        name = self._stream.word(definer) + self._rest_of_name()
        self._stream.accept("=")
        while (value := self._stream.take()) and value.kind == "space":
            pass
        if value is None or value.kind != "command" or self._rest_of_name():
            self.table[name] = None
        elif name != "\\expandafter":
            self.table[name] = self.table.get(value.text) or Macro([value._replace(kind="fixed")])

    def _operator(self, definer: Token) -> None:
        self._stream.accept("*")
        name, text = self._stream.word(definer), self._stream.argument(definer)
        around = tokens_of("\\operatorname{}", definer.where)
        self._define(name, Macro([*around[:2], *text, around[2]]))

    def _delimiter(self, definer: Token) -> None:
        name, left, right = (
            self._stream.word(definer),
            *(self._stream.argument(definer) for _ in "lr"),
        )
        first, *inside, last = tokens_of("\\left#1\\right", definer.where)
        self.table[name] = Macro([first, *left, *inside, last, *right], 1, is_delimiter=True)
