"""TeX's conditions. Those that the source settles are followed, and the others are left open.

Both branches of an open condition are read, and what they define has no value.
"""

import operator
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from pylatexenc import latex2text

from pacproof.checks.tools.manuscripts.macros import Macro, Macros, tokens_of
from pacproof.checks.tools.manuscripts.sources import Token, written
from pacproof.checks.tools.manuscripts.stream import Stream, Tokens

# None if only TeX could tell.
Truth = bool | None

_PRIMITIVES = re.compile(
    r"\\if(x|num|dim|odd|case|cat|[mvh]mode|inner|void|[hv]box|eof|true|false|defined|csname)?"
)
# These take their branches as arguments, and have no \fi.
_CHOICES = re.compile(
    r"\\(?:@if\w+|If[A-Z]\w*|not(?:bool|toggle|blank)|if(?:thenelse|toggle|bool\w*|blank|inlist\w*"
    r"|(?:un)?def(?!ined)\w*|cs(?!name)\w+|str\w+|(?:num|dim)(?:comp|equal|greater|less|odd)))"
)
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_NEVER_DEFINED = re.compile(r"\\@?undefined\w*")
_OF_AN_ENGINE = re.compile(r"\\(?:pdf|XeTeX|lua|directlua|Umath|eTeX|chapter|hyper|the)|.*@")


class _Open(NamedTuple):
    opening: Token
    value: Truth


@cache
def _standard_commands() -> frozenset[str]:
    specs = latex2text.get_default_latex_context_db().iter_macro_specs()
    return frozenset("\\" + spec.macroname for spec in specs)


def _negated(value: Truth) -> Truth:
    return None if value is None else not value


class Conditions:
    def __init__(self, stream: Stream, macros: Macros, exists: Callable[[str], Truth]) -> None:
        self._stream, self._macros = stream, macros
        self.open: list[_Open] = []
        self._switches: set[str] = set()
        self._tests: dict[str, Callable[[Token], Truth]] = {
            "\\iftrue": lambda _: True,
            "\\iffalse": lambda _: False,
            "\\ifdefined": lambda token: self._is_defined(self._stream.word(token)),
            "\\ifx": self._have_one_meaning,
            "\\ifnum": lambda _: self._comparison(),
            "\\ifodd": lambda _: None if (value := self._number()) is None else value % 2 == 1,
            "\\if": self._same_character,
        }
        # Each is given its first argument.
        self._choices: dict[str, Callable[[str], Truth]] = {
            "\\ifthenelse": self._test_of_ifthen,
            "\\ifbool": lambda name: self._switch(f"\\if{name}"),
            "\\notbool": lambda name: _negated(self._switch(f"\\if{name}")),
            "\\iftoggle": lambda name: self._switch(f"toggle {name}"),
            "\\nottoggle": lambda name: _negated(self._switch(f"toggle {name}")),
            "\\ifdef": self._is_defined,
            "\\ifundef": lambda name: _negated(self._is_defined(name)),
            "\\@ifundefined": lambda name: _negated(self._is_defined(f"\\{name}")),
            "\\IfFileExists": exists,
        }
        self.setters: dict[str, Callable[[Token], None]] = {
            "\\newif": lambda token: self._set(self._stream.word(token), False),
            **dict.fromkeys(
                ("\\newboolean", "\\newbool", "\\boolfalse"), self._setter("\\if", False)
            ),
            **dict.fromkeys(("\\newtoggle", "\\togglefalse"), self._setter("toggle ", False)),
            **dict.fromkeys(("\\setboolean", "\\setbool"), self._setter("\\if", None)),
            **dict.fromkeys(("\\provideboolean", "\\providebool"), self._provide),
            "\\booltrue": self._setter("\\if", True),
            "\\toggletrue": self._setter("toggle ", True),
            "\\settoggle": self._setter("toggle ", None),
        }

    @property
    def doubt(self) -> Token | None:
        """An open condition in force."""
        return next((each.opening for each in self.open if each.value is None), None)

    def follow(self, token: Token) -> Tokens | None:
        """What is left of the token in the text, or None if it has no part in a condition."""
        name = token.text
        if name in self.setters:
            self.setters[name](token)
        elif switch := self.switch_set_by(name):
            self._set(switch, name.endswith("true"))
        elif name in ("\\else", "\\or", "\\fi"):
            return self._end_branch(token)
        elif name == "\\unless" and (test := self._stream.take()):
            return self._branch(test, _negated(self._value_of(test)))
        elif name == "\\ifcase":
            return self._case(token)
        elif _CHOICES.fullmatch(name) and name not in self._macros.table:
            return self._choose(token)
        elif self._opens(name):
            return self._branch(token, self._value_of(token))
        else:
            return None
        return []

    def switch_set_by(self, command: str) -> str | None:
        found = re.fullmatch(r"\\([\w@]+)(?:true|false)", command)
        return f"\\if{found[1]}" if found and f"\\if{found[1]}" in self._switches else None

    def _opens(self, name: str) -> bool:
        """A package may declare a switch out of sight."""
        if _PRIMITIVES.fullmatch(name) or name in self._switches or self._switch(name) is not None:
            return True
        is_other = name == "\\iff" or name in self._macros.table or _CHOICES.fullmatch(name)
        return name.startswith("\\if") and not is_other

    def _switch(self, name: str) -> Truth:
        value = self._macros.table.get(name)
        return value if isinstance(value, bool) else None

    def _set(self, name: str, value: Truth) -> None:
        self._switches.add(name)
        self._macros.assign(name, value)

    def _setter(self, prefix: str, value: Truth) -> Callable[[Token], None]:
        """Without a value, it is the second argument."""

        def set_switch(token: Token) -> None:
            name = prefix + self._stream.word(token)
            said = self._stream.word(token).lower() if value is None else ""
            self._set(name, {"true": True, "false": False}.get(said, value))

        return set_switch

    def _provide(self, token: Token) -> None:
        if (name := f"\\if{self._stream.word(token)}") not in self._switches:
            self._set(name, False)

    def _value_of(self, token: Token) -> Truth:
        test = self._tests.get(token.text)
        return test(token) if test else self._switch(token.text)

    def _branch(self, token: Token, value: Truth) -> Tokens:
        if value is not False or self._skip_branch(token) == "\\else":
            self.open.append(_Open(token, None if value is None else True))
        return self._left_open(token) if value is None else []

    def _case(self, token: Token) -> Tokens:
        if (number := self._number()) is None or number < 0:
            return self._branch(token, None)
        end = "\\or"
        while number and end == "\\or":
            end, number = self._skip_branch(token, ("\\or", "\\else", "\\fi")), number - 1
        return self._branch(token, True) if end != "\\fi" else []

    def _end_branch(self, token: Token) -> Tokens:
        if not self.open:
            return self._left_open(token)
        opening, value = self.open[-1]
        if token.text == "\\fi" or value:
            self.open.pop()
        if value and token.text != "\\fi":
            self._skip_branch(opening, ("\\fi",))
        return [] if value else self._left_open(token) * (token.kind != "fixed")

    def _skip_branch(self, opening: Token, ends: tuple[str, ...] = ("\\else", "\\fi")) -> str:
        skipped: Tokens = []
        depth = 0
        while (token := self._stream.take()) is not None:
            if depth == 0 and token.text in ends:
                return token.text
            is_named = bool(skipped) and skipped[-1].text == "\\newif"
            depth += (self._opens(token.text) and not is_named) - (token.text == "\\fi")
            skipped.append(token)
        self._stream.push(skipped)
        self.open.append(_Open(opening, None))
        raise opening.where.error(f"{opening.text} has no \\fi")

    def _choose(self, token: Token) -> Tokens:
        if test := self._choices.get(token.text):
            asked, *branches = (self._stream.argument(token) for _ in range(3))
            if (value := test(written(asked).strip())) is not None:
                self._stream.push(branches[not value])
                return []
        else:
            branches = []
            while opening := self._stream.accept("{"):
                branches.append(self._stream.until("}", opening))
        # Braces would undo what the branches define.
        (gap,), end = tokens_of("~", token.where), Token("fixed", "\\fi", token.where)
        self._stream.push([*(each for branch in branches for each in (gap, *branch)), end])
        return self._branch(token, None)

    @staticmethod
    def _left_open(token: Token) -> Tokens:
        return [token.unread("only TeX can tell which branch of this condition is printed")]

    def _is_defined(self, name: str) -> Truth:
        """A name that neither the manuscript nor LaTeX defines is an author's switch, left off."""
        table = self._macros.table
        if name in table:
            return None if name in self._macros.doubted else True
        if _NEVER_DEFINED.fullmatch(name):
            return False
        is_known = name in _standard_commands() or _OF_AN_ENGINE.match(name)
        return None if is_known or not re.fullmatch(r"\\[a-zA-Z]+", name) else False

    def _have_one_meaning(self, token: Token) -> Truth:
        names = [self._stream.word(token), self._stream.word(token)]
        if names[0] == names[1]:
            return True
        defined = [self._is_defined(name) for name in names]
        if False in defined:
            return None if None in defined else defined[0] == defined[1]
        first, second = (self._macros.table.get(name) for name in names)
        if isinstance(first, Macro) and isinstance(second, Macro):
            # Equal texts may still differ in a prefix such as \long.
            return None if written(first.body) == written(second.body) else False
        return None

    def _same_character(self, token: Token) -> Truth:
        r"""An old way to hide text, or a switch as in \if1\blind."""
        if not (digit := self._stream.accept("0") or self._stream.accept("1")):
            return None
        other = self._stream.argument(token)
        compared = self._macros.text_now(written(other))
        if compared is not None and compared.isdecimal():
            return compared[0] == digit.text
        self._stream.push(other)
        is_hidden = digit.text == "0" and not self._macros.lacks_value(written(other))
        return False if is_hidden else None

    def _number(self) -> int | None:
        """Digits, which may come out of macros."""
        text, is_after_digit = "", False
        while (token := self._stream.take()) is not None:
            if token.kind == "space" and not is_after_digit:
                continue
            part = self._macros.text_now(token.text)
            if part is None or not re.fullmatch(r"-?[0-9]{0,9}", text + part):
                self._stream.push([] if token.kind == "space" else [token])
                is_cut_short = part is None and token.text in self._macros.doubted
                text = "" if is_cut_short else text
                break
            text, is_after_digit = text + part, token.kind == "character"
        return int(text) if text.strip("-") else None

    def _comparison(self) -> Truth:
        left = self._number()
        sign = next((sign for sign in _COMPARISONS if self._stream.accept(sign)), None)
        right = self._number() if sign else None
        if left is None or sign is None or right is None:
            return None
        return bool(_COMPARISONS[sign](left, right))

    def _test_of_ifthen(self, test: str) -> Truth:
        if found := re.fullmatch(r"\\(?:NOT|not)\b\s*(.*)", test, re.DOTALL):
            return _negated(self._test_of_ifthen(found[1]))
        if found := re.fullmatch(r"\\boolean\s*\{([\w@]+)\}", test):
            return {"true": True, "false": False}.get(found[1], self._switch(f"\\if{found[1]}"))
        if found := re.fullmatch(r"\\isundefined\s*\{(\\\w+)\}", test):
            return _negated(self._is_defined(found[1]))
        if found := re.fullmatch(r"\\equal\s*\{([^{}]*)\}\s*\{([^{}]*)\}", test):
            left, right = map(self._macros.text_now, found.groups())
            return None if left is None or right is None else left == right
        if found := re.fullmatch(r"([\\\w-]+)\s*([<=>])\s*([\\\w-]+)", test):
            sides = [self._macros.text_now(found[at]) or "" for at in (1, 3)]
            if all(re.fullmatch(r"-?[0-9]{1,9}", side) for side in sides):
                return bool(_COMPARISONS[found[2]](*map(int, sides)))
        return None
