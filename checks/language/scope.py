"""What the names of a line stand for."""

import difflib
import re
from collections.abc import Mapping

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.cursor import Cursor, Phrase
from pacproof.checks.language.names import canonical, splittings, variant
from pacproof.checks.language.tokens import LOWERED, Token
from pacproof.checks.language.vocabulary import FUNCTIONS

# These are never products of letters.
_UNREAD_FUNCTIONS = re.compile("(arc|a)?(sin|cos|tan|cot|sec|csc)h?|erf|mod|gcd|lim|sup|inf|lg|sgn")
_NUMBERED = re.compile(r"_(?=[0-9]+'*$)")


class Scope(Cursor):
    def __init__(
        self, text: str, variables: Mapping[str, Term], what: str, advice: str | None, start: int
    ) -> None:
        super().__init__(text, what, start)
        self.spellings = {canonical(name): name for name in variables}
        self.scope = {canonical(name): term for name, term in variables.items()}
        self.indices: dict[str, Token] = {}
        # The indices that would be expected to reach into a subscript.
        self.lowered_indices: frozenset[str] = frozenset()
        # What the index of a Σ just ended stands for again, though the Σ may seem to go on.
        self.unshadowed: set[str] = set()
        known = ", ".join(variables)
        self.advice = advice or (f"the names are {known}" if known else "write a number")
        # Reported last, since a slip in the syntax often explains them.
        self.unknown_names: list[Token] = []
        self._variants: dict[str, Token] = {}

    def declared_as(self, name: str) -> str | None:
        """x_{1} may have been declared as x_1 or as x1."""
        return next((n for n in (name, _NUMBERED.sub("", name)) if n in self.scope), None)

    def is_function(self, token: Token) -> bool:
        return token.text in FUNCTIONS and token.text not in self.scope

    def separate_letters(self) -> None:
        """Cuts the next name up if it is a row of known names, as `nx` may be."""
        token, name = self.next, self.next.text
        if self.declared_as(name) or token.spelling[0] in "\\{":
            return
        is_called = self.peek(1).text == "("
        ways = splittings(token.spelling, lambda piece: canonical(piece) in self.scope)
        if name == "pi" or (name in FUNCTIONS and (name != "kl" or is_called or not ways)):
            if ways and name != "kl" and (self.is_latex or not (is_called or name == "pi")):
                raise self.unclear(token, "this word", f"write \\{name}, or * between the letters")
        elif name.startswith("log_"):
            self.cut(("log", "_", token.spelling[4:]) if name[4:] else ("log", "_"))
            self.tokens[self.at + 1] = self.peek(1)._replace(kind="sign", text=LOWERED)
        elif not _UNREAD_FUNCTIONS.fullmatch(name):
            ways = ways if name == "kl" else splittings(token.spelling, self._is_factor)
            if ways[1:]:
                advice = f"write {' '.join(ways[0])} or {' '.join(ways[1])}"
                raise self.unclear(token, "this word", advice)
            if ways:
                self.cut(ways[0])

    def _is_factor(self, piece: str) -> bool:
        name = canonical(piece)
        if piece.isdecimal():
            # As in n2^n. Elsewhere x2 is likelier a name that was not declared.
            is_base = self.peek(1).text == "^" and self.next.spelling.endswith(piece)
            return self.is_latex and is_base and not self.next.spelling[-len(piece) - 1].isdecimal()
        is_function = name in FUNCTIONS and name.isalpha() and name != "kl"
        return bool(self.declared_as(name)) or name in ("e", "pi") or is_function

    def value_of(self, token: Token) -> Term:
        name = self.declared_as(token.text)
        if name is None:
            if self.next.text == "(":
                known = ", ".join(FUNCTIONS)
                problem = f"there is no function {token.text}; the functions are {known}"
                raise self.error(token, f"{problem}. If it is a factor, {self.advice}")
            self.unknown_names.append(token)
            return variable("unknown", REAL)
        self._require_one_meaning(name, token)
        return self.scope[name]

    def _require_one_meaning(self, name: str, token: Token) -> None:
        index = self.place(self.indices.get(name, token)).source
        if name in self.spellings and index != self.place(token).source:
            # Or the index ℓ would capture a variable l.
            raise self.error(token, f"this and {index} are one name; rename the index")
        if self.is_latex and variant(token.spelling):
            first = self._variants.setdefault(name, token)
            if variant(first.spelling) != variant(token.spelling):
                raise self.error(token, f"this and {first.spelling} are one name here; rename one")
        other = _NUMBERED.sub("", name)
        if other != name and other in self.scope and "{" in token.spelling:
            raise self.unclear(token, "this name", f"rename {name} or {other}")
        for label in token.text.split("_")[1:]:
            is_letters = len(label) <= 3 and label not in ("min", "max", "hat", "bar")
            if self.lowered_indices & {label, *(label if is_letters else ())}:
                raise self.error(token, "this is one number, and does not vary with the index")
        if self.scope[name].key in self.unshadowed:
            raise self.unclear(token, "after a sum with this index, this name")

    def unknown(self, name: Token) -> InputError:
        advice = self.advice
        if close := difflib.get_close_matches(name.text, self.spellings.values(), 1, 0.75):
            advice = f"did you mean {close[0]}? Otherwise {advice}"
        return self.error(name, f"{self.place(name).source} is not a known name; {advice}")

    def is_unknown(self, phrase: Phrase) -> bool:
        return phrase.name is not None and phrase.name in self.unknown_names
