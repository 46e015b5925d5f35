"""The macros and environments that a manuscript defines. They only ever replace text by text."""

import re
from collections import ChainMap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pacproof.checks.tools.manuscripts.sources import Token, TooLarge, Where, written
from pacproof.checks.tools.manuscripts.stream import Stream, Tokens

MAX_DEPTH = 100
# Tokens that one use of a macro may give, and that all of them together may.
MAX_EXPANDED = 100_000
MAX_EXPANDED_IN_ALL = 3_000_000

# A macro that programs TeX has no value. One that asks a question is expanded, and then asks it.
_PROGRAMMING = re.compile(
    r"\\[a-zA-Z]*@|\\(?:expandafter|csname|futurelet|mathchoice|mathpalette|If[A-Z]\w*"
    r"|if(?:x|dim|mmode|cat|strempty|blank)?)(?![a-zA-Z])"
)


# They change the command that they name first, in ways that are not followed.
_OTHER_DEFINERS = (
    *("\\DeclarePairedDelimiterX", "\\DeclarePairedDelimiterXPP", "\\DeclareMathSymbol"),
    *("\\newcommandx", "\\renewcommandx", "\\patchcmd", "\\pretocmd", "\\apptocmd", "\\appto"),
    *("\\preto", "\\g@addto@macro", "\\mathchardef", "\\chardef", "\\pgfmathsetmacro"),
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
    """An environment `x` is the two macros `{x` and `x}`.

    The table also has the switches that conditions ask about. None is a name with no known value.
    """

    def __init__(self, stream: Stream, doubt: Callable[[], Token | None]) -> None:
        self._stream, self._doubt = stream, doubt
        self.table: ChainMap[str, Macro | bool | None] = ChainMap()
        # The names that were last defined under an open condition, and that condition.
        self.doubted: dict[str, Token] = {}
        self._is_global = False
        self._expanded = self._expanded_in_all = 0
        self.definers: dict[str, Callable[[Token], None]] = {
            **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), self._def),
            **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), self._environment),
            **dict.fromkeys(
                ("\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand"),
                self._command,
            ),
            **dict.fromkeys(("\\NewDocumentCommand", "\\RenewDocumentCommand"), self._document),
            **dict.fromkeys(("\\newrobustcmd", "\\renewrobustcmd"), self._command),
            **dict.fromkeys(
                ("\\DeclareDocumentCommand", "\\ProvideDocumentCommand"), self._document
            ),
            **dict.fromkeys(
                ("\\NewCommandCopy", "\\RenewCommandCopy", "\\LetLtxMacro"), self._copy
            ),
            **dict.fromkeys(_OTHER_DEFINERS, self._unknown),
            "\\global": self._global,
            "\\let": self._let,
            "\\DeclareMathOperator": self._operator,
            "\\DeclarePairedDelimiter": self._delimiter,
        }

    def macro(self, name: str) -> Macro | None:
        found = self.table.get(name)
        return found if isinstance(found, Macro) else None

    def lacks_value(self, name: str) -> str | None:
        """Why, if the manuscript defines the name and its value is not known."""
        if self.table.get(name, True) is not None:
            return None
        if doubt := self.doubted.get(name):
            return f"its value depends on {doubt.text} ({doubt.where}), which only TeX can decide"
        return "its definition is a program, which only TeX can run"

    def assign(self, name: str, value: Macro | bool | None, doubt: Token | None = None) -> None:
        self.doubted.pop(name, None)
        if doubt := doubt or self._doubt():
            self.doubted[name], value = doubt, None
        for scope in self.table.maps if self._is_global else self.table.maps[:1]:
            scope[name] = value
        self._is_global = False

    def text_now(self, text: str, depth: int = 0) -> str | None:
        """Plain characters, or what a macro without arguments gives if that is plain."""
        if "\\" not in text:
            return text
        macro = self.macro(text)
        if macro is None or macro.arguments or depth > MAX_DEPTH:
            return None
        return self.text_now(written(macro.body).strip(), depth + 1)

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
        self._expanded *= use.depth > 0
        for token in body:
            after = next(body, token) if token.text == "#" else token
            if token.text == "#" and after.text in map(str, range(1, len(arguments) + 1)):
                tokens += arguments[int(after.text) - 1]
            else:
                tokens.append(after._replace(where=use.where))
            if use.depth >= MAX_DEPTH or self._expanded + len(tokens) > MAX_EXPANDED:
                self._stream.drop_expansions()
                self.table.maps[-1][use.text] = None
                raise use.where.error(
                    f"{use.text} expands for ever, or past {MAX_DEPTH} levels or "
                    f"{MAX_EXPANDED:,} tokens"
                )
        self._expanded += len(tokens)
        self._expanded_in_all += len(tokens)
        if self._expanded_in_all > MAX_EXPANDED_IN_ALL:
            raise TooLarge(f"{use.where}: the macros give more than {MAX_EXPANDED_IN_ALL:,} tokens")
        self._stream.push([each._replace(depth=use.depth + 1) for each in tokens])

    def _define(self, name: str, macro: Macro) -> None:
        self.assign(name, None if _PROGRAMMING.search(written(macro.body)) else macro)

    def _global(self, _: Token) -> None:
        following = self._stream.take()
        while following and following.text.strip() in ("", "\\long", "\\protected"):
            following = self._stream.take()
        if following:
            is_switch = following.text.endswith(("true", "false"))
            self._is_global = following.text in self.definers or is_switch
            self._stream.push([following])

    def _unknown(self, definer: Token) -> None:
        self._stream.accept("*")
        self.assign(self._stream.word(definer), None)

    def _signature(self, definer: Token) -> tuple[str, int, Tokens | None]:
        self._stream.accept("*")
        name = self._stream.word(definer)
        count = written(self._stream.optional() or []).strip() or "0"
        if count not in list("0123456789"):
            raise definer.where.error(f"the number of arguments of {name} must be a digit")
        return name, int(count), self._stream.optional()

    def _command(self, definer: Token) -> None:
        name, count, default = self._signature(definer)
        macro = Macro(self._stream.argument(definer), count, default)
        if definer.text != "\\providecommand" or name not in self.table:
            self._define(name, macro)

    def _environment(self, definer: Token) -> None:
        name, count, default = self._signature(definer)
        begin, end = self._stream.argument(definer), self._stream.argument(definer)
        is_program = _PROGRAMMING.search(written(begin + end))
        self.assign("{" + name, Macro([] if is_program else begin, count, default))
        self.assign(name + "}", None if is_program else Macro(end))

    def _document(self, definer: Token) -> None:
        name, kinds = self._stream.word(definer), self._stream.word(definer).replace(" ", "")
        macro = Macro(self._stream.argument(definer), len(kinds))
        if kinds.strip("m"):
            self.assign(name, None)
        elif not (definer.text.startswith("\\Provide") and name in self.table):
            self._define(name, macro)

    def _def(self, definer: Token) -> None:
        name, pattern = (
            self._stream.word(definer),
            written(self._stream.until("{", definer)).strip(),
        )
        body = self._stream.until("}", definer)
        self._is_global |= definer.text[1] in "gx"
        fixed = self._as_of_now(body) if definer.text[1] in "ex" else body
        # Any other pattern has delimited parameters.
        if fixed is None or not "#1#2#3#4#5#6#7#8#9".startswith(pattern):
            self.assign(name, None)
        else:
            self._define(name, Macro(fixed, len(pattern) // 2))

    def _as_of_now(self, body: Sequence[Token], depth: int = 0) -> Tokens | None:
        r"""\edef keeps the values that macros have now. None if it takes more than looking up."""
        tokens: Tokens = []
        for token in body:
            if token.text.startswith("\\if") or len(tokens) > MAX_EXPANDED or depth > 5:
                return None
            if token.kind != "command" or token.text not in self.table:
                tokens.append(token)
                continue
            macro = self.macro(token.text)
            if not macro or macro.arguments:
                return None
            if (inner := self._as_of_now(macro.body, depth + 1)) is None:
                return None
            tokens += inner
        return tokens

    def _let(self, definer: Token) -> None:
        name = self._stream.word(definer)
        self._stream.accept("=")
        while (value := self._stream.take()) and value.kind == "space":
            pass
        if name != "\\expandafter":
            self._copy_to(name, value)

    def _copy(self, definer: Token) -> None:
        name, value = self._stream.word(definer), self._stream.argument(definer)
        self._copy_to(name, value[0] if len(value) == 1 else None)

    def _copy_to(self, name: str, value: Token | None) -> None:
        if value is None or value.kind != "command" or "@" in value.text:
            self.assign(name, None)
        elif value.text in ("\\iftrue", "\\iffalse"):
            self.assign(name, value.text == "\\iftrue")
        else:
            self.assign(name, self.table.get(value.text, Macro([value._replace(kind="fixed")])))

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
