"""Finds the names in a run of letters, and their subscripts, by what has been declared."""

import re
from collections.abc import Mapping
from itertools import islice, pairwise, takewhile

from pacproof.checks.language import spellings
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.cursor import Cursor
from pacproof.checks.language.names import (
    GREEK,
    canonical,
    is_label,
    splittings,
    subscripts,
    variant,
)
from pacproof.checks.language.tokens import LARGE, LOWERED, RELATIONS, Token, tokenize
from pacproof.checks.language.tree import family_key

# These are never products of letters.
_UNREAD_FUNCTIONS = re.compile("(arc|a)?(sin|cos|tan|cot|sec|csc)h?|erf|mod|gcd|lg|sgn")
_CALLED = re.compile(r"\s*(?:\\(?:left|[bB]igg?l?|!)\s*)*\(")
_NUMBERED = re.compile(r"_(?=[0-9]+'*$)")
_OPERATORS = {"E": "𝔼", "P": "ℙ", "Pr": "ℙ", "Prob": "ℙ", "I": "𝟙"}
_INFINITY = ("inf", "infty", "infinity", "oo")
# What may stand beside a name that a quantifier or a declaration introduces.
_BESIDE = (*RELATIONS, "∈", "in", ",", "and", ":", ":=", "∀", "∃", "∼", "⊆", "⊂", "…", ".", ";", "")
_INTRODUCES = (phrases.FOR, phrases.FOR_ALL, phrases.WHERE)


class Letters(Cursor):
    def __init__(self, text: str, what: str, known: Mapping[str, bool]) -> None:
        super().__init__(text, what, known)
        # What a later part of the sentence introduces, as in "… for all i": where that part
        # starts, or -1 if it only may introduce it, and whether the name takes arguments.
        self.foreseen: dict[str, tuple[int, bool]] = {}
        # The indices that would be expected to reach into a subscript.
        self.indices: frozenset[str] = frozenset()
        # How each index that hides another name is written.
        self.hiding: dict[str, str] = {}
        self._variants: dict[str, Token] = {}

    def declared_as(self, name: str) -> str | None:
        """x_{1} may have been declared as x_1 or as x1."""
        for each in (name, _NUMBERED.sub("", name)):
            # What was only guessed to be a name may turn out to be a member of a new family.
            is_member = family_key(each.rpartition("_")[0]) in self.known
            if each in self.known or self.foreseen.get(each, (-2,))[0] >= (0 if is_member else -1):
                return each
        return None

    def takes_arguments(self, key: str) -> bool:
        return self.known[key] if key in self.known else self.foreseen.get(key, (0, False))[1]

    def is_family(self, stem: str) -> bool:
        return self.declared_as(family_key(stem)) is not None

    def is_function(self, name: str) -> bool:
        return super().is_function(name) and name not in self.foreseen

    def is_word(self, token: Token) -> bool:
        return super().is_word(token) and token.text not in self.foreseen

    def foresee(self) -> None:
        """Looks through the sentence that starts here. This only helps to cut words up."""
        self.foreseen, introduced, is_direct = {}, None, False
        for at in range(self.at, len(self.tokens)):
            token, before, ahead = self.tokens[at], self.tokens[at - 1], at - self.at
            if token.text == "." or token.kind == "end":
                return
            is_listed = before.text == "," and self.is_at_range(at)
            is_keyword = any(self.sees(each, ahead) for each in _INTRODUCES)
            if token.text in ("∀", "∃") or is_listed or is_keyword:
                introduced, is_direct = token.start, True
            elif self.sees(phrases.LET, ahead) or self.sees(phrases.THEN, ahead):
                introduced = None
            elif token.text in (*RELATIONS, "∈", "in", ":"):
                is_direct &= before.kind == "number"
            if introduced is not None and self.may_be_name(token):
                self._foresee(at, introduced if is_direct else -1)

    def is_at_range(self, at: int) -> bool:
        """As in `i = 1, …, n`."""
        if self.tokens[at].kind != "name" or self.tokens[at + 1].text != "=":
            return False
        ahead = (token.text for _, token in islice(self.outermost(at + 2), 6))
        return (",", "…") in pairwise(ahead)

    def _foresee(self, at: int, introduced: int) -> None:
        token, before = self.tokens[at], self.tokens[at - 1]
        is_first = before.text in _BESIDE or before.span != token.span or self.is_word(before)
        if not is_first or not self.is_unknown(token) or self._is_compared_constant(at):
            return
        if token.text in ("e", "pi") and introduced < 0:
            return
        after = self.tokens[at + 1].text
        is_called = after == "("
        if self.tokens[self.end_of_group(at + 1) if is_called else at + 1].text in ("=", ":="):
            for stem, start, end in subscripts(token.spelling):
                index = token.spelling[start:end].strip("{} ")
                if self.declared_as(stem):
                    return
                if index.isalpha() and not index[1:] and index not in self.known:
                    self.foreseen.setdefault(family_key(stem), (introduced, is_called))
                    return
        elif introduced < 0 and any(self.declared_as(e[0]) for e in subscripts(token.spelling)):
            return
        elif self.stands_alone(at):
            arrows = (each.text in ("->", "\\to") for each in self.tokens[at + 2 : at + 9])
            is_called = after == ":" and any(arrows)
        else:
            return
        if self.foreseen.get(token.text, (-1,))[0] < 0:
            self.foreseen[token.text] = introduced, is_called

    def stands_alone(self, at: int) -> bool:
        token, after = self.tokens[at], self.tokens[at + 1]
        is_apart = after.span != token.span or self.is_word(after)
        is_article = after.text == "a" and self.is_word(self.tokens[at + 2])
        return after.text in (*_BESIDE, ")", "}", "]") or is_apart or is_article

    def may_be_name(self, token: Token) -> bool:
        return token.kind == "name" and not self.is_word(token)

    def is_unknown(self, token: Token) -> bool:
        """Whether nothing that is declared so far gives it a meaning."""
        if token.text in self.bound_at_start and token.text not in self.known:
            return True
        indices = {*self.indices, *(name for name, (at, _) in self.foreseen.items() if at >= 0)}
        with self.state(foreseen={}):
            # Γ is the library's function only before a bracket.
            is_letter = token.text in GREEK and not _CALLED.match(self.text, token.end)
            if self.declared_as(token.text) or (self.is_function(token.text) and not is_letter):
                return False
            for stem, start, end in subscripts(token.spelling):
                index = token.spelling[start:end]
                is_coordinate = self.declared_as(stem) and canonical(index) in indices
                if is_coordinate or (self.is_family(stem) and not is_label(index)):
                    return False
        with self.state(foreseen={k: v for k, v in self.foreseen.items() if k != token.text}):
            ways = [] if token.spelling[0] in "\\{" else self._ways(token)
        return not any(way[1:] for way in ways)

    def is_new(self, ahead: int = 0) -> bool:
        """Whether a declaration here would be the one that introduces this name."""
        token = self.peek(ahead)
        is_later = self.foreseen.get(token.text, (0,))[0] > token.start
        is_free = self.may_be_name(token) and self.is_unknown(token) and not is_later
        return is_free and not self._is_compared_constant(self.at + ahead)

    def _is_compared_constant(self, at: int) -> bool:
        """`0 < x < e` introduces x alone, while `e > 0` introduces e."""
        token = self.tokens[min(at, len(self.tokens) - 1)]
        if token.text not in ("e", "pi"):
            return False

        def is_in_chain(other: Token) -> bool:
            is_joint = other.text in (",", ".", ":", "and", "∀", "∃", "∈", "in")
            return other.span == token.span and not (is_joint or self.is_word(other))

        sides = (reversed(self.tokens[:at]), self.tokens[at + 1 :])
        chain = [other for side in sides for other in takewhile(is_in_chain, side)]
        is_compared = any(each.text in RELATIONS and each.text != "=" for each in chain)
        return is_compared and any(each.kind == "name" for each in chain)

    def settle(self) -> None:
        """Turns the next token, a name, into the names, signs and subscripts that it stands for."""
        self.lower_before_raising()
        token = self.next
        if not self.declared_as(token.text):
            self.separate_letters()
        if self.next.kind != "name" or self.declared_as(self.next.text):
            return
        self.separate_subscript()
        token, after = self.next, self.peek(1).text
        if self.declared_as(token.text) or self.is_family(token.text):
            return
        is_of_set = after in ("{", "\\{") and token.text == "inf" and self.last.text != "^"
        if token.text in _INFINITY and after != LOWERED and not is_of_set:
            self.tokens[self.at] = token._replace(kind="sign", text="∞")
        elif token.text in _OPERATORS and (
            token.text == "E" or after in ("(", "[", "{", "\\{", LOWERED)
        ):
            self.tokens[self.at] = token._replace(kind="sign", text=_OPERATORS[token.text])

    def lower_before_raising(self) -> None:
        """x^2_i is x_i^2, and {a}_k is a_k."""
        token, rest = self.next, self.at + 1
        if self.peek(1).text == "^" and not self.is_function(token.text):
            rest = self.end_of_group(self.at + 2) if self.peek(2).kind != "end" else rest
        if self.tokens[rest].text != LOWERED or self.is_function(token.text):
            return
        end = self.end_of_group(rest + 1)
        lowered, raised = self.tokens[rest:end], self.tokens[self.at + 1 : rest]
        spelling = token.spelling + self.text[lowered[0].start : lowered[-1].end]
        if self.declared_as(canonical(spelling)):
            whole = token._replace(text=canonical(spelling), spelling=spelling)
            self.tokens[self.at : end] = [
                whole if raised else whole._replace(end=lowered[-1].end),
                *raised,
            ]
        else:
            self.tokens[self.at + 1 : end] = [*lowered, *raised]

    def takes_subscript(self, stem: str) -> bool:
        is_operator = stem in (*LARGE, "log", "E", "I", "P", "F", "F_cal")
        return is_operator or self.is_family(stem) or self.declared_as(stem) is not None

    def separate_subscript(self, *, of_any: bool = False) -> None:
        token = self.next
        for stem, start, end in subscripts(token.spelling):
            if of_any or self.takes_subscript(stem):
                self.tokens[self.at : self.at + 1] = [
                    token._replace(text=stem, end=token.start + start - 1, spelling=stem),
                    token._replace(
                        kind="sign", text=LOWERED, start=token.start + start - 1, spelling=""
                    ),
                    *self._subscript(token, start, end),
                ]
                self.note_variant(stem, token)
                return

    def _subscript(self, token: Token, start: int, end: int) -> list[Token]:
        written = token.spelling[start:end]
        if token.spelling[start - 1] != "_":
            written = canonical(f"x{written}")[1:].lstrip("_")
        found = tokenize(written, self.what)[:-1]
        shift, is_exact = token.start + start, len(written) == end - start
        return [
            token._replace(
                kind=each.kind,
                text=each.text,
                spelling=each.spelling,
                start=shift + each.start * is_exact,
                end=token.end if each is found[-1] else shift + each.end * is_exact,
            )
            for each in found
        ]

    def separate_letters(self) -> None:
        """Cuts the next name up if it is a row of known names, as `nx` may be."""
        token, name = self.next, self.next.text
        is_command = token.spelling[0] in "\\{" or self.text[token.start] in "\\∑∏ΣΠ⋃⋂"
        if is_command or (self.is_family(name) and self.peek(1).text == LOWERED):
            return
        is_called = self.peek(1).text == "("
        ways = splittings(token.spelling, lambda piece, _: canonical(piece) in self.known)
        if name == "pi" or (self.is_function(name) and (name != "kl" or is_called or not ways)):
            is_plain_call = not self.is_latex and (is_called or name == "pi" or name in LARGE)
            if ways and name != "kl" and not is_plain_call:
                raise self.unclear(token, "this word", f"write \\{name}, or * between the letters")
        elif not _UNREAD_FUNCTIONS.fullmatch(name) and not name.startswith("log_"):
            ways = ways if name == "kl" else self._ways(token)
            if ways[1:]:
                advice = f"write {' '.join(ways[0])} or {' '.join(ways[1])}"
                raise self.unclear(token, "this word", advice)
            if ways and ways[0][1:]:
                self.cut(ways[0])
                self.lower_before_raising()

    def _ways(self, token: Token) -> list[tuple[str, ...]]:
        def is_factor(piece: str, is_last: bool) -> bool:
            name = canonical(piece)
            if piece.isdecimal():
                # As in n2^n. Elsewhere x2 is likelier a name that was not declared.
                is_base = self.peek(1).text == "^" and is_last and len(piece) < len(token.spelling)
                return self.is_latex and is_base and not token.spelling[-len(piece) - 1].isdecimal()
            if name.endswith("_") and not is_last:
                return False
            if self.declared_as(name) or name in ("e", "pi"):
                return True
            if is_last and (self.is_family(name) or name in ("E", "P")):
                return True
            is_function = name.isalpha() and name != "kl" and self.is_function(name)
            return is_function or self._has_index(piece, is_last)

        return splittings(token.spelling, is_factor)

    def _has_index(self, piece: str, is_last: bool) -> bool:
        for stem, start, end in subscripts(piece):
            index = piece[start:end]
            is_one = len(index) == 1 or index[:1] in [*"{\\"]
            is_whole = is_last and (
                not index or index.isdecimal() or self.declared_as(canonical(index))
            )
            if self.is_family(stem) or self.declared_as(stem):
                return bool(is_one if self.is_latex else is_whole)
        return False

    def is_constant(self, name: str) -> bool:
        return any(not form.slots for form in spellings.forms(name, "function"))

    def require_one_meaning(self, name: str, token: Token) -> None:
        written = self.place(token).source
        index = self.hiding.get(name, written)
        if index != written and not self.is_latex and len(index) == len(written) == 1:
            # Or the index ℓ would capture a variable l.
            raise self.error(token, f"this and {index} are one name; rename the index")
        self.note_variant(name, token)
        other = _NUMBERED.sub("", name)
        if other != name and other in self.known and "{" in token.spelling:
            raise self.unclear(token, "this name", f"rename {name} or {other}")
        for label in token.text.split("_")[1:]:
            is_letters = len(label) <= 3 and label not in (
                "min",
                "max",
                "hat",
                "bar",
                "cal",
                "bf",
                "vec",
            )
            if name not in self.indices and self.indices & {label, *(label if is_letters else ())}:
                raise self.error(token, "this is one number, and does not vary with the index")

    def note_variant(self, name: str, token: Token) -> None:
        if self.is_latex and variant(token.spelling):
            first = self._variants.setdefault(name, token)
            if variant(first.spelling) != variant(token.spelling):
                raise self.error(token, f"this and {first.spelling} are one name here; rename one")
