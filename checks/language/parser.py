"""Reads a line of mathematics into a term. Nothing in the line is ever run as code."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import parse_exact, simplest
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.calls import Calls
from pacproof.checks.language.cursor import (
    ATOM,
    COMPARISON,
    NOT,
    POWER,
    PRODUCT,
    SIGNED,
    SUM,
    Phrase,
)
from pacproof.checks.language.latex import SPACE
from pacproof.checks.language.phrases import BRACKETS
from pacproof.checks.language.places import Place
from pacproof.checks.language.ranges import Ranges
from pacproof.checks.language.rows import ROW
from pacproof.checks.language.tokens import RELATIONS, Token
from pacproof.checks.language.vocabulary import RESERVED

MAX_NESTING = 60

_BINARY = {
    ROW: ("and", 0),
    "<->": ("iff", 1),
    "->": ("implies", 2),
    "or": ("or", 3),
    "and": ("and", 4),
    "<": ("lt", COMPARISON),
    "<=": ("le", COMPARISON),
    ">": ("gt", COMPARISON),
    ">=": ("ge", COMPARISON),
    "=": ("eq", COMPARISON),
    "!=": ("ne", COMPARISON),
    "∈": ("in", COMPARISON),
    "+": ("add", SUM),
    "-": ("sub", SUM),
    "*": ("mul", PRODUCT),
    "/": ("div", PRODUCT),
    "^": ("pow", POWER),
}
_JOINTS = frozenset(sign for sign, (_, strength) in _BINARY.items() if strength < COMPARISON)
_STACKED = {"\\frac": "div", "\\binom": "binomial", "\\over": "div", "\\choose": "binomial"}
# Before a bracket these are orders of growth, or functions.
_NEVER_FACTORS = ("O", "o", "Omega", "Theta", "Gamma", "Phi")
# Between these, braces that TeX does not print change nothing.
_BEFORE_GROUP = ("", "+", ",", "(", "[", "{", ROW, *RELATIONS)
_AFTER_GROUP = ("", "+", "-", ",", ")", "]", "}", ROW, *RELATIONS)


@dataclass(frozen=True)
class Parsed:
    term: Term
    # Where each formula, division and call in the term was written. Equal terms are one object, so
    # one may have several places. Inside a sum, the keys are the parts of its λ as they stand.
    places: Mapping[Term, Sequence[Place]]
    # The links of each chain of comparisons in it.
    chains: Mapping[Term, tuple[Term, ...]] = field(default_factory=dict)


def parse_formula(
    text: str,
    variables: Mapping[str, Term],
    *,
    what: str = "the statement",
    advice: str | None = None,
    start: int = 0,
) -> Parsed:
    """Read a formula. `variables` gives the number or the truth value that each name stands for.

    An error calls the text `what`, and for any other name gives `advice`, which by default lists
    the known ones. The formula starts at the character `start`.
    """
    return Parser(text, variables, what, advice, start).whole(is_formula=True)


def parse_expression(
    text: str, variables: Mapping[str, Term], *, what: str = "the expression"
) -> Parsed:
    """Read a number."""
    return Parser(text, variables, what, None).whole(is_formula=False)


class Parser(Ranges, Calls):
    def whole(self, *, is_formula: bool | None) -> Parsed:
        """With None, it may be a formula or not."""
        if self.next.kind == "end":
            example = "x > 0" if is_formula else "1/2"
            raise InputError(f"{self.what} is empty; write something like {example}")
        phrase = self.about_several() or self.binary(0)
        if self.next.text:
            raise self.unexpected("an operator")
        if is_formula is not None:
            self.require(phrase, is_formula=is_formula)
        if self.unknown_names:
            raise self.unknown(min(self.unknown_names, key=lambda name: name.start))
        return Parsed(phrase.term, self.places, self.chains)

    def about_several(self) -> Phrase | None:
        """A whole line such as `a, b > 0` or `x, y ∈ (0, 1)`."""
        count = 0
        while self.peek(2 * count).kind == "name" and self.peek(2 * count + 1).text == ",":
            count += 1
        sign = self.peek(2 * count + 1).text
        if not count or sign not in (*RELATIONS, "∈"):
            return None
        names = []
        for _ in range(count + 1):
            names.append(self.named(self.take()))
            self.take()
        if sign == "∈":
            said = self.membership()
        else:
            said = partial(self.compared, _BINARY[sign][0], right=self.binary(SUM))
        return self.connected("and", list(map(said, names)))

    def binary(self, weakest: int) -> Phrase:
        with self.deeper():
            start = self.next.start
            left, compared = self.prefixed(weakest), None
            while (sign := self.operator()) is not None and _BINARY[sign][1] >= weakest:
                op, strength = _BINARY[sign]
                right = None
                if op == "in":
                    self.take()
                    left = self.membership()(left)
                elif op == "pow":
                    left = self.raised(start, left)
                else:
                    token, right = self.next, self.right_operand(sign)
                    self.require_clear_connective(token, left, right)
                    left = self.continued(sign, start, left, compared, right)
                left = replace(left, strength=strength)
                compared = right if strength == COMPARISON else None
            return left

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.error(self.next, f"it nests more than {MAX_NESTING} deep; simplify it")
        yield
        self.nesting -= 1

    def operator(self) -> str | None:
        sign = "∈" if self.is_word_in else self.next.text
        return sign if sign in _BINARY else "*" if self.has_factor else None

    def right_operand(self, sign: str) -> Phrase:
        op, strength = _BINARY[sign]
        if not self.accept(sign):
            self.require_clear_factor()
        if strength <= COMPARISON:
            self.after_bars, self.unshadowed = [], set()
            self.has_compared = strength == COMPARISON
        right = self.binary(strength if op == "implies" and not self.is_latex else strength + 1)
        # In a derivation A ⇒ B ⇒ C is two steps, and in logic it is one statement.
        if op in ("iff", "implies") and self.next.text == sign:
            raise self.unclear(self.next, "a chain of these")
        if op == "div" and self.has_factor:
            raise self.unclear(self.next, "a factor after a division", "write a/(b*c) or a/b*c")
        return right

    def require_clear_connective(self, token: Token, left: Phrase, right: Phrase) -> None:
        """In x ≤ 1 ∧ y ≤ 2 the sign may be a minimum, unless the line starts as logic does."""
        are_bare = all(each.links and each.strength == COMPARISON for each in (left, right))
        is_lattice = self.place(token).source in ("\\wedge", "\\vee") and not self.is_quantified
        if is_lattice and are_bare and left.term.free | right.term.free:
            raise self.unclear(token, "this sign", "write \\land or \\lor, or else \\min or \\max")

    def continued(
        self, sign: str, start: int, left: Phrase, compared: Phrase | None, right: Phrase
    ) -> Phrase:
        op, strength = _BINARY[sign]
        if strength == COMPARISON and compared is not None:
            link = self.compared(op, compared, right)
            whole, links = self.joined("and", start, left, link), (*left.links, link.term)
        else:
            whole = self.joined(op, start, left, right)
            links = (whole.term,) if strength == COMPARISON else ()
            if sign == ROW:
                links = (*(left.links or [left.term]), *(right.links or [right.term]))
        if links[1:]:
            self.chains[whole.term] = links
        return replace(whole, links=links)

    def require_clear_factor(self) -> None:
        """A product may leave out its sign, unless the two could be something else."""
        token, self.factor_start = self.next, self.at
        seen = [each for each in self.tokens[self.at :] if each.text not in "{}" or not each.text]
        first, second, third, *_ = (*seen, seen[-1], seen[-1])
        after_numeral = self.numeral_end == self.at
        gap = self.text[self.last.end : token.start]
        if first.kind == "number":
            is_clear = not after_numeral and (self.is_latex or second.text == "^")
            is_clear &= not first.text.startswith(".")
        elif first.text == "\\frac":  # A mixed number.
            is_clear = not (after_numeral and second.kind == "number") or (
                third.kind != "number" and len(second.text) == 1
            )
        elif first.text == "(":  # The number of an equation, or an argument.
            has_one_name = third.text == ")" and self.declared_as(second.text)
            if self.last.kind == "name" and (has_one_name or self.last.text in _NEVER_FACTORS):
                raise self.unclear(token, "this bracket", "write * if it is a factor")
            is_clear = not (second.kind == "number" and third.text == ")")
        else:  # Two statements, as in `a > 0 b > 0`.
            is_clear = not (after_numeral and self.last.text in ("0", "1") and gap)
        if not is_clear or self.sets_apart(gap, first):
            raise self.error(token, "an operator is missing before this; write * to multiply")
        is_signed = second.text in ("+", "-") and bool(self.after_bars)
        if token.text == "|" and (any(self.after_bars) or is_signed):
            raise self.unclear(token, "this bar", "write abs(x) or \\lvert x \\rvert")

    def sets_apart(self, gap: str, first: Token) -> bool:
        """Whether this space may stand before a condition or a label, and not before a factor."""
        if not self.is_latex and "\n" in gap:
            return True
        rest = takewhile(lambda each: each.text not in _JOINTS, self.tokens[self.at :])
        texts = [each.text for each in rest if each.text]
        is_label = texts[:1] + texts[2:] == ["(", ")"]
        is_statement = self.has_compared and not {*RELATIONS, "∈"}.isdisjoint(texts)
        is_wide = SPACE.search(gap) if self.is_latex else len(gap.expandtabs()) > 1
        is_bound = first.text in ("0", "1") and texts[1:2] != ["^"] and gap
        return bool((is_wide or is_bound) and (is_statement or is_label))

    def raised(self, start: int, base: Phrase) -> Phrase:
        self.take()
        if self.is_latex:
            exponent = self.script()
            if self.next.text in ("^", "!"):
                raise self.error(self.next, "it is unclear what is raised; add brackets")
        else:
            is_bracketed, exponent = self.next.text in BRACKETS, self.binary(POWER)
            is_apart = exponent.strength == ATOM and (is_bracketed or not self.is_attached)
            if self.has_factor and not is_apart:
                advice = "write x^2 y or x^(2y)"
                raise self.unclear(self.next, "a factor after an exponent", advice)
            is_long = not is_bracketed and exponent.strength < ATOM
            if base.is_euler and is_long and self.next.text == "/":
                advice = "write e^(-x/2) or e^(-x)/2"
                raise self.unclear(self.next, "a division after an exponent", advice)
        self.numeral_end = -1
        if base.is_euler:
            return self.joined("exp", start, exponent)
        return self.joined("pow", start, base, exponent)

    def script(self) -> Phrase:
        token = self.next
        if token.kind == "number" and len(token.text) > 1 and self.is_latex:
            raise self.unclear(token, "this number", "TeX takes one digit, so put it in braces")
        if self.is_latex and [self.peek(at).text for at in (0, 1, 3, 4)] == [*"{()}"]:
            raise self.unclear(self.peek(1), "this script", "drop its brackets if it is a power")
        phrase = self.argument()
        runs_on = self.has_factor and self.is_attached and self.next.text != "("
        if runs_on and not self.is_latex and token.kind != "sign":
            raise self.unclear(self.next, "a factor here")
        return phrase

    def argument(self) -> Phrase:
        """What TeX takes for an argument: a group, or else one character or command."""
        token, written = self.next, self.next.spelling or self.next.text
        if token.text == "{":
            return replace(self.group(), strength=ATOM)
        is_word = token.kind != "sign" and written[1:] and not written.startswith("\\")
        if self.is_latex and is_word:
            if token.kind == "name" and (self.declared_as(token.text) or token.text in RESERVED):
                raise self.unclear(token, "this name", "TeX takes one letter, so put it in braces")
            self.cut((written[0], written[1:]))
        if self.next.kind == "name" and not self.is_latex:
            self.separate_letters()
        is_lowered = self.is_latex and self.next.kind == "name" and "_" in self.next.spelling
        if self.is_function(self.next) or is_lowered or token.text in ("-", "+", "|"):
            raise self.error(token, "put this argument in braces")
        with self.deeper():
            phrase = self.primary()
        self.numeral_end = -1
        return phrase

    def prefixed(self, weakest: int) -> Phrase:
        start = self.next.start
        if self.accept("not"):
            return replace(self.joined("not", start, self.binary(NOT)), strength=NOT)
        if self.accept("-"):
            # The value is the same, and −ab then prints as it was written.
            operand = self.binary(PRODUCT if self.is_latex and weakest <= PRODUCT else SIGNED)
            return replace(self.joined("neg", start, operand), strength=SUM)
        if self.accept("+"):
            return replace(self.require(self.binary(SIGNED), is_formula=False), strength=SUM)
        if self.accept("√"):
            operand = self.primary()
            is_open = self.last.kind != "sign" or operand.strength < ATOM
            if is_open and (self.next.text in ("^", "!") or self.has_factor):
                raise self.error(self.next, "it is unclear what the root covers; add brackets")
            operand = self.joined("sqrt", start, operand)
        else:
            operand = self.primary()
        if self.accept("!"):
            if self.next.text == "!":
                raise self.error(self.next, "there is no double factorial; write (n!)! if meant")
            return replace(self.joined("factorial", start, operand), strength=POWER)
        return operand

    def primary(self) -> Phrase:
        token = self.next
        if token.kind == "number":
            try:
                value = simplest(parse_exact(self.take().text, "this number"))
            except InputError as error:
                raise self.error(token, str(error)) from None
            self.numeral_end = self.at
            return Phrase(lift(value), token.start, token.end)
        if token.kind == "name":
            self.separate_letters()
            return self.named(self.take())
        if self.accept("\\e"):
            return replace(self.joined("e", token.start), is_euler=True)
        if token.text in ("\\frac", "\\binom"):
            op = _STACKED[self.take().text]
            stacked = self.joined(op, token.start, self.argument(), self.argument())
            if op == "div" and self.next.text in ("^", "!"):
                raise self.unclear(self.next, "after a fraction this")
            return stacked
        if self.accept("\\sqrt"):
            degree = [self.group()] if self.next.text == "[" else []
            return self.joined("root" if degree else "sqrt", token.start, self.argument(), *degree)
        if token.text not in BRACKETS:
            raise self.unexpected("a number, a name or `(`", after_operand=False)
        if token.text == "{":
            return self.braced()
        phrase = self.group()
        # These may be the fractional part, and the integer part.
        is_needless = phrase.strength > SUM and self.next.text not in ("^", "!")
        is_whole_part = token.text == "[" and self.is_latex and (phrase.name or is_needless)
        if is_whole_part or (token.text == "\\{" and phrase.strength > SUM):
            raise self.unclear(phrase, "this bracket", "write ( ), or use \\lfloor x \\rfloor")
        return replace(phrase, strength=ATOM)

    def group(self) -> Phrase:
        """Brackets and what they hold. Its strength is that of the inside."""
        opening = self.take()
        closing, op = BRACKETS[opening.text]
        with self.enclosed(by_bars=closing == "|"):
            inside = self.binary(0 if op is None else SUM)
            if closing == "}" and self.next.text in ("\\over", "\\choose"):
                stacked = _STACKED[self.take().text]
                inside = self.joined(stacked, opening.start, inside, self.binary(SUM))
        self.close(opening, closing)
        if closing == "|":
            self.after_bars.append(self.has_factor and self.next.text != "|")
        if op is None:
            return replace(inside, start=opening.start, end=self.last.end)
        return self.joined(op, opening.start, inside)

    def braced(self) -> Phrase:
        """TeX does not print braces, so they must not decide the meaning."""
        before, is_factor = self.last.text, self.factor_start == self.at
        phrase = self.group()
        self.numeral_end += self.numeral_end == self.at - 1
        if phrase.strength >= POWER:
            is_clear = (
                phrase.strength == ATOM or not self.is_latex or self.next.text not in ("^", "!")
            )
        elif self.is_latex:
            allowed = (*_BEFORE_GROUP, "-") if phrase.strength == PRODUCT else _BEFORE_GROUP
            is_clear = before in allowed and self.next.text in _AFTER_GROUP
        else:
            is_clear = not (is_factor or self.has_factor)
        if not is_clear:
            raise self.unclear(phrase, "this group", "TeX does not print braces, so use ( )")
        return phrase if self.is_latex else replace(phrase, strength=ATOM)

    def named(self, token: Token) -> Phrase:
        if self.is_function(token):
            return self.call(token)
        if token.text == "pi":
            return self.joined("pi", token.start)
        if token.text == "e" and "e" not in self.scope:
            return replace(self.joined("e", token.start), is_euler=True)
        term = self.value_of(token)
        self.places.setdefault(term, []).append(self.place(token))
        return Phrase(term, token.start, token.end, name=token)
