"""Reads a line of mathematics into a term. Nothing in the line is ever run as code."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pacproof.checks.errors import InputError
from pacproof.checks.exact.numbers import parse_exact, simplest
from pacproof.checks.logic.coercion import lift
from pacproof.checks.logic.formulas import function_of, nat, variable
from pacproof.checks.logic.sorts import BOOL, INT, REAL
from pacproof.checks.logic.terms import Term
from pacproof.checks.parsing.places import Place
from pacproof.checks.parsing.tokens import Token, canonical, tokenize
from pacproof.checks.parsing.vocabulary import FUNCTIONS, build, is_natural

MAX_LENGTH = 2_000
MAX_NESTING = 60
MAX_LEVELS = 500
MAX_PARTS = 10_000

RESERVED = frozenset({*FUNCTIONS, "pi", "and", "or", "not"})

_NOT, _COMPARISON, _SUM, _SIGNED, _POWER = 5, 6, 7, 9, 10
_BINARY = {
    "<->": ("iff", 1),
    "->": ("implies", 2),
    "or": ("or", 3),
    "and": ("and", 4),
    "<": ("lt", _COMPARISON),
    "<=": ("le", _COMPARISON),
    ">": ("gt", _COMPARISON),
    ">=": ("ge", _COMPARISON),
    "=": ("eq", _COMPARISON),
    "!=": ("ne", _COMPARISON),
    "+": ("add", _SUM),
    "-": ("sub", _SUM),
    "*": ("mul", 8),
    "/": ("div", 8),
    "^": ("pow", _POWER),
}
_CONNECTIVES = ("not", "and", "or", "implies", "iff")
_BRACKETS = {
    "(": (")", None),
    "[": ("]", None),
    "{": ("}", None),
    "|": ("|", "abs"),
    "⌊": ("⌋", "floor"),
    "⌈": ("⌉", "ceil"),
}


@dataclass(frozen=True)
class Parsed:
    term: Term
    # Where each formula, division and call in the term was written. Equal terms are one object, so
    # one may have several places. Inside a sum, the keys are the parts of its λ as they stand.
    places: Mapping[Term, Sequence[Place]]


def parse_formula(
    text: str,
    variables: Mapping[str, Term],
    *,
    what: str = "the statement",
    advice: str | None = None,
) -> Parsed:
    """Read a formula. `variables` gives the number or the truth value that each name stands for.

    An error calls the text `what`, and for any other name gives `advice`, which by default lists
    the known ones.
    """
    return Parser(text, variables, what, advice).whole(is_formula=True)


def parse_expression(
    text: str, variables: Mapping[str, Term], *, what: str = "the expression"
) -> Parsed:
    """Read a number."""
    return Parser(text, variables, what, None).whole(is_formula=False)


@dataclass(frozen=True, eq=False)
class Phrase:
    """A term, and the stretch of the text that it was just read from."""

    term: Term
    start: int
    end: int
    levels: int = 1
    parts: int = 1
    # Set if the phrase is only a name, perhaps in brackets.
    name: Token | None = None


class Parser:
    def __init__(
        self, text: str, variables: Mapping[str, Term], what: str, advice: str | None
    ) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(
                f"{what} has {len(text):,} characters; shorten it to at most {MAX_LENGTH:,}"
            )
        self.text, self.what = text, what
        self.spellings = {canonical(name): name for name in variables}
        self.scope = {canonical(name): term for name, term in variables.items()}
        self.indices: dict[str, Token] = {}
        known = ", ".join(variables)
        self.advice = advice or (f"the names are {known}" if known else "write a number")
        self.tokens = tokenize(text, what)
        self.at = self.nesting = 0
        self.places: dict[Term, list[Place]] = {}
        # Reported last, since a slip in the syntax often explains them.
        self.unknown_names: list[Token] = []

    def whole(self, *, is_formula: bool | None) -> Parsed:
        """With None, it may be a formula or not."""
        if self.next.kind == "end":
            example = "x > 0" if is_formula else "1/2"
            raise InputError(f"{self.what} is empty; write something like {example}")
        phrase = self.binary(0)
        if self.next.text:
            raise self.unexpected("an operator")
        if is_formula is not None:
            self.require(phrase, is_formula=is_formula)
        if self.unknown_names:
            raise self.unknown(min(self.unknown_names, key=lambda name: name.start))
        return Parsed(phrase.term, self.places)

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    @property
    def last(self) -> Token:
        return self.tokens[self.at - 1]

    def take(self) -> Token:
        self.at += 1
        return self.last

    def accept(self, sign: str) -> bool:
        found = self.next.text == sign
        self.at += found
        return found

    def binary(self, weakest: int) -> Phrase:
        """An operand and the operators after it that bind at least as tightly as `weakest`."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.error(self.next, f"it nests more than {MAX_NESTING} deep; simplify it")
        start = self.next.start
        left, compared = self.prefixed(), None
        while self.next.text in _BINARY and _BINARY[self.next.text][1] >= weakest:
            op, strength = _BINARY[self.take().text]
            right = self.binary(strength if op in ("pow", "implies") else strength + 1)
            if op == "iff" and self.next.text == "<->":
                raise self.error(self.next, "a chain of these has two readings; add brackets")
            if strength == _COMPARISON and compared is not None:
                link = self.joined(op, compared.start, compared, right)
                left = self.joined("and", start, left, link)
            else:
                left = self.joined(op, start, left, right)
            compared = right if strength == _COMPARISON else None
        self.nesting -= 1
        return left

    def prefixed(self) -> Phrase:
        start = self.next.start
        if self.accept("not"):
            return self.joined("not", start, self.binary(_NOT))
        if self.accept("-"):
            return self.joined("neg", start, self.binary(_SIGNED))
        if self.accept("+"):
            return self.require(self.binary(_SIGNED), is_formula=False)
        if self.accept("√"):
            operand = self.primary()
            if self.next.text in ("^", "!") and self.last.kind != "sign":
                raise self.error(self.next, "it is unclear what the root covers; add brackets")
            operand = self.joined("sqrt", start, operand)
        else:
            operand = self.primary()
        if self.accept("!"):
            if self.next.text == "!":
                raise self.error(self.next, "there is no double factorial; write (n!)! if meant")
            return self.joined("factorial", start, operand)
        return operand

    def primary(self) -> Phrase:
        token = self.next
        if token.kind == "number":
            try:
                value = simplest(parse_exact(self.take().text, "this number"))
            except InputError as error:
                raise self.error(token, str(error)) from None
            return Phrase(lift(value), token.start, token.end)
        if token.kind == "name":
            return self.named(self.take())
        if token.text not in _BRACKETS:
            raise self.unexpected("a number, a name or `(`", after_operand=False)
        closing, op = _BRACKETS[self.take().text]
        inside = self.binary(0 if op is None else _SUM)
        self.close(token, closing)
        if op is None:
            return replace(inside, start=token.start, end=self.last.end)
        return self.joined(op, token.start, inside)

    def named(self, token: Token) -> Phrase:
        name = token.text
        if name in FUNCTIONS:
            if self.next.text != "(":
                form = FUNCTIONS[name].forms[0]
                raise self.error(token, f"{name} needs brackets: write {form}")
            return self.call(token)
        if name == "pi":
            return self.joined("pi", token.start)
        if name not in self.scope:
            if self.next.text == "(":
                known = ", ".join(FUNCTIONS)
                raise self.error(token, f"there is no function {name}; the functions are {known}")
            self.unknown_names.append(token)
        index = self.place(self.indices.get(name, token)).source
        if name in self.spellings and index != self.place(token).source:
            # Or the index ℓ would capture a variable l.
            raise self.error(token, f"this and {index} are one name; rename the index")
        term = self.scope.get(name, variable("unknown", REAL))
        self.places.setdefault(term, []).append(self.place(token))
        return Phrase(term, token.start, token.end, name=token)

    def call(self, function: Token) -> Phrase:
        name, start, opening = function.text, function.start, self.take()
        if name == "sum" and (comma := self.end_of_argument()):
            return self.total(function, opening, comma)
        args = self.arguments(opening)
        while name in ("min", "max") and len(args) > 2:
            pairs = [args[at : at + 2] for at in range(0, len(args), 2)]
            args = [self.joined(name, start, *two) if two[1:] else two[0] for two in pairs]
        self.require_count(function, len(args))
        return self.joined(name, start, *args)

    def arguments(self, opening: Token) -> list[Phrase]:
        args = [self.binary(0)]
        while self.accept(","):
            args.append(self.binary(0))
        self.close(opening, ")")
        return args

    def end_of_argument(self) -> int | None:
        """The position of the comma after the argument that starts here, if one follows."""
        depth = 0
        for at, token in enumerate(self.tokens[self.at :], self.at):
            depth += (token.text == "(") - (token.text == ")")
            if depth < 0 or (depth == 0 and token.text == ","):
                return None if depth else at
        return None

    def total(self, function: Token, opening: Token, comma: int) -> Phrase:
        """The index and the limits are read first, because the summand's term depends on them."""
        beginning, self.at = self.at, comma + 1
        index, *limits = self.arguments(opening)
        self.require_count(function, 2 + len(limits))
        if index.name is None or index.term.sort is BOOL:
            raise self.error(index, "the index must be a name: sum(term, k, first, last)")
        self.unknown_names = [name for name in self.unknown_names if name is not index.name]
        end, self.at = self.at, beginning
        summand = self.summand(index.name, limits[0].term)
        if self.at != comma:
            raise self.unexpected("`)`")
        self.at = end
        return self.joined("sum", function.start, summand, *limits)

    def summand(self, index: Token, first: Term) -> Phrase:
        """Reads the term of a sum, as a function of its index."""
        # The index may have the name of a variable that the limits or an outer sum use.
        name = index.text
        while any(name == each.data for each in self.scope.values()):
            name += "'"
        counter = nat(name) if first.sort is INT and is_natural(first) else variable(name, INT)
        outside = self.scope, self.indices
        self.scope = {**self.scope, index.text: counter}
        self.indices = {**self.indices, index.text: index}
        phrase = self.require(self.binary(0), is_formula=False)
        self.scope, self.indices = outside
        body = lift(phrase.term, REAL)
        function = function_of(counter, body)
        self.carry_places(body, function.args[0])
        return replace(phrase, term=function)

    def carry_places(self, free: Term, bound: Term) -> None:
        """Binding a variable replaces every part that mentions it."""
        if free is not bound:
            places = (*self.places.get(bound, ()), *self.places.get(free, ()))
            self.places[bound] = list(dict.fromkeys(places))
            for pair in zip(free.args, bound.args, strict=True):
                self.carry_places(*pair)

    def close(self, opening: Token, closing: str) -> None:
        if self.next.kind == "end":
            raise self.error(opening, f"this `{opening.text}` is never closed; add `{closing}`")
        if not self.accept(closing):
            raise self.unexpected(f"`{closing}`")

    def joined(self, op: str, start: int, *args: Phrase) -> Phrase:
        """An operation on phrases, written from `start` to the last token taken."""
        args = tuple(self.require(arg, is_formula=op in _CONNECTIVES) for arg in args)
        levels = 1 + max((arg.levels for arg in args), default=0)
        if levels > MAX_LEVELS:
            raise self.error(self.last, f"it has more than {MAX_LEVELS} levels; simplify it")
        copies = FUNCTIONS[op].copies if op in FUNCTIONS else 1
        parts = 1 + copies * sum(arg.parts for arg in args)
        if parts > MAX_PARTS:
            raise InputError(
                f"with abs, min and max written out as cases, {self.what} has more than "
                f"{MAX_PARTS:,} parts; nest fewer of them"
            )
        operands = [arg.term for arg in args]
        term = build(op, *operands)
        phrase = Phrase(term, start, self.last.end, levels, parts)
        # An operation may add a call of its own, as `x!` does to make x an integer.
        for part in (term, *{each for each in term.args if each.op == "call"}.difference(operands)):
            self.places.setdefault(part, []).append(self.place(phrase))
        return phrase

    def require(self, phrase: Phrase, *, is_formula: bool) -> Phrase:
        if (phrase.term.sort is BOOL) == is_formula:
            return phrase
        if not is_formula:
            raise self.error(phrase, "this is true or false, where a number is needed")
        if phrase.name is not None and phrase.name in self.unknown_names:
            raise self.unknown(phrase.name)
        raise self.error(phrase, "this is a number, where a statement is needed; compare it")

    def require_count(self, function: Token, count: int) -> None:
        name, forms = function.text, FUNCTIONS[function.text].forms
        if count not in [form.count(",") + 1 for form in forms]:
            problem = f"{name} has the wrong number of arguments; write {' or '.join(forms)}"
            raise self.error(function, problem)

    def unknown(self, name: Token) -> InputError:
        advice = self.advice
        if name.text == "e":
            advice = f"Euler's number is exp(1); otherwise {advice}"
        elif close := difflib.get_close_matches(name.text, self.spellings.values(), 1, 0.75):
            advice = f"did you mean {close[0]}? Otherwise {advice}"
        return self.error(name, f"{self.place(name).source} is not a known name; {advice}")

    def unexpected(self, wanted: str, *, after_operand: bool = True) -> InputError:
        token = self.next
        if token.kind == "end":
            return self.error(token, f"it ends where {wanted} should follow")
        if after_operand and (token.kind != "sign" or token.text in ("(", "√", "⌊", "⌈")):
            return self.error(token, "an operator is missing before this; write * to multiply")
        found = self.text[token.start : token.end]
        if after_operand and found == ",":
            advice = "write decimals with a point, and join statements with `and`"
            return self.error(token, f"this comma separates no arguments; {advice}")
        return self.error(token, f"found `{found}` where {wanted} should be")

    def place(self, part: Token | Phrase) -> Place:
        return Place(self.what, self.text, part.start, part.end)

    def error(self, part: Token | Phrase, problem: str) -> InputError:
        return self.place(part).error(problem)
