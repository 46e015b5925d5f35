"""The theorem environments that a manuscript declares, and the counters that number them."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pacproof.checks.tools.manuscripts.macros import Macro, Macros, tokens_of
from pacproof.checks.tools.manuscripts.sources import Token, Where, written
from pacproof.checks.tools.manuscripts.stream import Stream, Tokens

_ROMAN = {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_LIKE_NEWTHEOREM = (
    *("\\newtheorem", "\\spnewtheorem", "\\newtheoremrep", "\\newmdtheoremenv", "\\mdtheorem"),
    *("\\newshadetheorem", "\\newframedtheorem", "\\newshadedtheorem", "\\newsiamthm"),
)
_NOWHERE = Where("", 0)


class Theorem(NamedTuple):
    heading: Tokens
    # None if it is not numbered.
    counter: str | None
    # Whether its note and its label are two arguments in braces.
    is_box: bool = False


def _styled(style: str, value: int) -> str:
    if style == "\\arabic" or not 0 < value < 27:
        return str(value)
    text = chr(ord("A") + value - 1) if style.lower() == "\\alph" else ""
    for sign, worth in _ROMAN.items() if not text else ():
        times, value = divmod(value, worth)
        text += sign * times
    return text if style[1].isupper() else text.lower()


class Numbering:
    def __init__(self, stream: Stream, macros: Macros, text_of: Callable[[Tokens], str]) -> None:
        self._stream, self._macros, self._text_of = stream, macros, text_of
        self.theorems: dict[str, Theorem] = {}
        # The class and the packages, which may declare theorems out of sight.
        self.styles: list[str] = []
        self._values: Counter[str] = Counter()
        self._parents: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        for name in ("chapter", "section"):
            self._within(name, None)
        self._within("subsection", "section")
        self._within("subsubsection", "subsection")
        self.declarations: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(_LIKE_NEWTHEOREM, self._new_theorem),
            "\\newtcbtheorem": self._new_box,
            "\\@addtoreset": self._add_to_reset,
            **dict.fromkeys(("\\numberwithin", "\\counterwithin"), self._number_within),
            "\\counterwithout": self._number_without,
            "\\declaretheorem": self._declare_theorem,
            "\\newaliascnt": self._alias,
            "\\newcounter": lambda token: self._within(stream.word(token), self._optional()),
        }
        self.actions: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(("\\arabic", "\\alph", "\\Alph", "\\roman", "\\Roman"), self._show),
            **dict.fromkeys(("\\setcounter", "\\addtocounter"), self._set),
            **dict.fromkeys(("\\stepcounter", "\\refstepcounter"), self._step),
            "\\value": lambda token: self._show(token._replace(text="\\arabic")),
        }

    def declare(self, name: str, heading: Tokens, shared: str | None, within: str | None) -> None:
        self.theorems[name] = Theorem(heading, shared or name)
        if not shared:
            self._within(name, within)
        elif shared != name:
            self._print_as(name, f"\\the{shared}")

    def next_number(self, counter: str, where: Where, name: str | None = None) -> str:
        """Steps the counter. An environment that shares it may print it in its own way."""
        if counter == "chapter" and "section" not in self._parents:
            self._within("section", "chapter")
        self._advance(counter)
        shown = self._text_of([Token("command", f"\\the{name or counter}", where)])
        is_known = not shown.startswith("\\the")
        return shown if is_known else str(self._values[self._aliases.get(counter, counter)])

    def start_appendix(self) -> None:
        top = "chapter" if self._values["chapter"] else "section"
        self._values[top] = 0
        self._print_as(top, f"\\Alph{{{top}}}")

    def _advance(self, counter: str) -> None:
        counter = self._aliases.get(counter, counter)
        self._values[counter] += 1
        reset = {counter}
        while more := {name for name, parent in self._parents.items() if parent in reset} - reset:
            reset |= more
        for name in reset - {counter}:
            self._values[name] = 0

    def _print_as(self, counter: str, text: str) -> None:
        self._macros.table.maps[-1][f"\\the{counter}"] = Macro(tokens_of(text, _NOWHERE))

    def _within(self, counter: str, parent: str | None) -> None:
        self._parents |= {counter: parent} if parent else {}
        self._print_as(counter, f"\\the{parent}." * bool(parent) + f"\\arabic{{{counter}}}")

    def _optional(self) -> str | None:
        return written(self._stream.optional() or []).strip() or None

    def _new_theorem(self, token: Token) -> None:
        is_starred, _ = self._stream.accept("*"), self._optional()
        name, shared = self._stream.word(token), self._optional()
        shared = "theorem" if token.text == "\\newsiamthm" else shared
        heading = self._stream.argument(token)
        self.declare(name, heading, shared, self._optional())
        if token.text == "\\newtheoremrep":
            self.declare(f"{name}rep", heading, shared or name, None)
        if is_starred:
            self.theorems[name] = self.theorems[name]._replace(counter=None)

    def _new_box(self, token: Token) -> None:
        options = dict(re.findall(r"([a-z][a-z ]*?)\s*=\s*(\w+)", self._optional() or ""))
        name, heading = self._stream.word(token), self._stream.argument(token)
        shared = options.get("use counter from") or options.get("use counter")
        self.declare(name, heading, shared, options.get("number within"))
        self.theorems[name] = self.theorems[name]._replace(is_box=True)

    def _declare_theorem(self, token: Token) -> None:
        before, names, after = self._optional(), self._stream.word(token), self._optional()
        options = dict(re.findall(r"(\w+)\s*=\s*\{?([^,{}]*)", f"{before},{after}"))

        def option(*keys: str) -> str | None:
            return next((options[key].strip() for key in keys if key in options), None)

        for name in map(str.strip, names.split(",")):
            heading = tokens_of(option("name", "title", "heading") or name.title(), token.where)
            shared = option("sibling", "numberlike", "sharenumber", "sharecounter")
            self.declare(name, heading, shared, option("numberwithin", "parent", "within"))
            if option("numbered") == "no":
                self.theorems[name] = Theorem(heading, None)

    def _number_within(self, token: Token) -> None:
        is_starred = self._stream.accept("*")
        self._optional()
        counter, parent = self._stream.word(token), self._stream.word(token)
        self._parents[counter] = parent
        if not is_starred:
            self._within(counter, parent)

    def _number_without(self, token: Token) -> None:
        is_starred = self._stream.accept("*")
        counter, _ = self._stream.word(token), self._stream.word(token)
        self._parents.pop(counter, None)
        if not is_starred:
            self._within(counter, None)

    def _add_to_reset(self, token: Token) -> None:
        counter, parent = self._stream.word(token), self._stream.word(token)
        self._parents[counter] = parent

    def is_followed(self, counter: str) -> bool:
        """Displays and floats are not counted, nor is a counter that was made another by \\let."""
        counter = self._aliases.get(counter, counter)
        return counter not in ("equation", "figure") and f"\\c@{counter}" not in self._macros.table

    def _alias(self, token: Token) -> None:
        alias, counter = self._stream.word(token), self._stream.word(token)
        self._aliases[alias] = counter
        self._print_as(alias, f"\\the{counter}")

    def _counter(self, token: Token) -> str:
        name = self._stream.word(token)
        return self._aliases.get(name, name)

    def _show(self, token: Token) -> None:
        shown = _styled(token.text, self._values[self._counter(token)])
        self._stream.push(tokens_of(shown, token.where))

    def _step(self, token: Token) -> None:
        self._advance(self._counter(token))

    def _set(self, token: Token) -> None:
        counter, value = self._counter(token), self._text_of(self._stream.argument(token))
        if re.fullmatch(r"-?[0-9]{1,9}", value):
            start = self._values[counter] if token.text == "\\addtocounter" else 0
            self._values[counter] = start + int(value)
