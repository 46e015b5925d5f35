"""Reads a line of mathematics into a term. Nothing in the line is ever run as code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial, reduce

from pacproof.checks.errors import InputError
from pacproof.checks.exact.numbers import parse_exact, simplest
from pacproof.checks.logic.coercion import lift
from pacproof.checks.logic.formulas import function_of, nat, variable
from pacproof.checks.logic.sorts import BOOL, INT, REAL
from pacproof.checks.logic.terms import Term
from pacproof.checks.parsing.cursor import (
    ATOM,
    COMPARISON,
    NOT,
    POWER,
    PRODUCT,
    SIGNED,
    SUM,
    Phrase,
)
from pacproof.checks.parsing.places import Place
from pacproof.checks.parsing.rows import ROW
from pacproof.checks.parsing.scope import Scope
from pacproof.checks.parsing.tokens import LOWERED, RELATIONS, Token
from pacproof.checks.parsing.vocabulary import FUNCTIONS, RESERVED, build, is_natural

MAX_NESTING = 60
MAX_LEVELS = 500
MAX_PARTS = 10_000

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
_CONNECTIVES = ("not", "and", "or", "implies", "iff")
_BRACKETS = {
    "(": (")", None),
    "[": ("]", None),
    "{": ("}", None),
    "\\{": ("\\}", None),
    "|": ("|", "abs"),
    "\\lvert": ("\\rvert", "abs"),
    "⌊": ("⌋", "floor"),
    "⌈": ("⌉", "ceil"),
}
_STACKED = {"\\frac": "div", "\\binom": "binomial", "\\over": "div", "\\choose": "binomial"}
_FACTORS = (*_BRACKETS, "√", "\\sqrt", "\\frac", "\\binom", "\\e")
# The functions whose argument is often written without brackets.
_PREFIXES = ("log", "ln", "log2", "log10", "exp", "cosh", "sinh", "tanh")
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


class Parser(Scope):
    def __init__(
        self,
        text: str,
        variables: Mapping[str, Term],
        what: str,
        advice: str | None,
        start: int = 0,
    ) -> None:
        super().__init__(text, variables, what, advice, start)
        self.nesting = 0
        self.places: dict[Term, list[Place]] = {}
        self.chains: dict[Term, tuple[Term, ...]] = {}
        # Whether a `|` after an operand closes, and what followed each that did on this side.
        self.is_within_bars = False
        self.after_bars: list[bool] = []
        # Where the last numeral ended, and where the last factor without a sign began.
        self.numeral_end = self.factor_start = -1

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
        """An operand and the operators after it that bind at least as tightly as `weakest`."""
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
                    right = self.right_operand(sign)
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

    @property
    def is_word_in(self) -> bool:
        return self.next.text == "in" and not ("in" in self.scope or {*"in"} <= self.scope.keys())

    @property
    def has_factor(self) -> bool:
        """Whether an operand starts here, right after another."""
        token = self.next
        if token.text == "|" or self.is_word_in:
            return not (self.is_within_bars or self.is_word_in)
        return token.kind in ("name", "number") or token.text in _FACTORS

    def right_operand(self, sign: str) -> Phrase:
        op, strength = _BINARY[sign]
        if not self.accept(sign):
            self.require_clear_factor()
        if strength <= COMPARISON:
            self.after_bars, self.unshadowed = [], set()
        right = self.binary(strength if op == "implies" and not self.is_latex else strength + 1)
        # In a derivation A ⇒ B ⇒ C is two steps, and in logic it is one statement.
        if op in ("iff", "implies") and self.next.text == sign:
            raise self.unclear(self.next, "a chain of these")
        if op == "div" and self.has_factor:
            raise self.unclear(self.next, "a factor after a division", "write a/(b*c) or a/b*c")
        return right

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

    def compared(self, op: str, left: Phrase, right: Phrase) -> Phrase:
        return self.joined(op, min(left.start, right.start), left, right)

    def connected(self, op: str, parts: Sequence[Phrase]) -> Phrase:
        return reduce(partial(self.compared, op), parts)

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
            is_clear = not (second.kind == "number" and third.text == ")")
        else:  # Two statements, as in `a > 0 b > 0`.
            is_clear = not (after_numeral and self.last.text in ("0", "1") and gap)
        if not is_clear or ("\n" in gap and not self.is_latex):
            raise self.error(token, "an operator is missing before this; write * to multiply")
        is_signed = second.text in ("+", "-") and bool(self.after_bars)
        if token.text == "|" and (any(self.after_bars) or is_signed):
            raise self.unclear(token, "this bar", "write abs(x) or \\lvert x \\rvert")

    def membership(self) -> Callable[[Phrase], Phrase]:
        """Reads an interval or a finite set, and gives what it says of a number."""
        opening = self.next
        if opening.text not in ("(", "[", "{", "\\{"):
            advice = "declare its kind with --nat, --int or --real"
            raise self.error(opening, f"write a range such as (0, 1] or {{1, …, n}}, or {advice}")
        self.take()
        if opening.text in ("{", "\\{"):
            return self.finite_set(opening)
        low = self.end_of_interval(("-", "∞"))
        self.expect(",", "an interval has two ends, as in (0, 1]")
        high = self.end_of_interval(("+", "∞"), ("∞",))
        if self.next.text not in (")", "]") or not (low or high):
            raise self.error(self.next, "an interval has a finite end, and closes with ) or ]")
        above, below = ("le" if each.text in "[]" else "lt" for each in (opening, self.take()))

        def said(member: Phrase) -> Phrase:
            ends = (above, low, member), (below, member, high)
            return self.connected(
                "and", [self.joined(op, member.start, a, b) for op, a, b in ends if a and b]
            )

        return said

    def end_of_interval(self, *infinities: tuple[str, ...]) -> Phrase | None:
        for signs in infinities:
            if all(self.peek(ahead).text == sign for ahead, sign in enumerate(signs)):
                self.at += len(signs)
                return None
        return self.binary(SUM)

    def finite_set(self, opening: Token) -> Callable[[Phrase], Phrase]:
        listed, last = [self.binary(SUM)], None
        while last is None and self.accept(","):
            if self.accept("…"):
                self.expect(",", "write {1, …, n}")
                last = self.binary(SUM)
            else:
                listed.append(self.binary(SUM))
        self.close(opening, _BRACKETS[opening.text][0])

        def said(member: Phrase) -> Phrase:
            if last is None:
                return self.connected("or", [self.compared("eq", member, one) for one in listed])
            first, *others = (each.term for each in listed)
            counts_up = all(
                first.op == other.op == "number" and other.data == first.data + step
                for step, other in enumerate(others, 1)
            )
            if not (counts_up and member.term.sort is first.sort is last.term.sort is INT):
                raise self.error(opening, "dots count integers in steps of 1; use --nat or --int")
            ends = self.compared("le", listed[0], member), self.compared("le", member, last)
            return self.connected("and", ends)

        return said

    def raised(self, start: int, base: Phrase) -> Phrase:
        self.take()
        if self.is_latex:
            exponent = self.script()
            if self.next.text in ("^", "!"):
                raise self.error(self.next, "it is unclear what is raised; add brackets")
        else:
            is_bracketed, exponent = self.next.text in _BRACKETS, self.binary(POWER)
            is_apart = exponent.strength == ATOM and (is_bracketed or not self.is_attached)
            if self.has_factor and not is_apart:
                advice = "write x^2 y or x^(2y)"
                raise self.unclear(self.next, "a factor after an exponent", advice)
        self.numeral_end = -1
        if base.is_euler:
            return self.joined("exp", start, exponent)
        return self.joined("pow", start, base, exponent)

    def script(self) -> Phrase:
        """An exponent, a base or a limit."""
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
        if token.text not in _BRACKETS:
            raise self.unexpected("a number, a name or `(`", after_operand=False)
        if token.text == "{":
            return self.braced()
        phrase = self.group()
        # These may be the fractional part, and the integer part.
        is_whole_part = token.text == "[" and self.is_latex and phrase.name is not None
        if is_whole_part or (token.text == "\\{" and phrase.strength > SUM):
            raise self.unclear(phrase, "this bracket", "write ( ), or use \\lfloor x \\rfloor")
        return replace(phrase, strength=ATOM)

    @contextmanager
    def enclosed(self, *, by_bars: bool = False) -> Iterator[None]:
        outside, self.is_within_bars = self.is_within_bars, by_bars
        yield
        self.is_within_bars = outside

    def group(self) -> Phrase:
        """Brackets and what they hold. Its strength is that of the inside."""
        opening = self.take()
        closing, op = _BRACKETS[opening.text]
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

    def call(self, function: Token) -> Phrase:
        name, start = function.text, function.start
        if name in ("sum", "prod") and self.next.text in (LOWERED, "^"):
            return self.with_limits(function)
        base, power = self.scripts(function)
        has_brackets = self.next.text in ("(", "[", "\\{", "{")
        if has_brackets:
            opening = self.take()
            if (
                name in ("sum", "prod")
                and opening.text == "("
                and (comma := self.end_of_argument())
            ):
                return self.total(function, opening, comma)
            args = self.arguments(opening, has_bar=name == "kl")
            self.require_clear_call(function, opening, args)
        else:
            args = [self.bare_argument(function)]
        while name in ("min", "max") and len(args) > 2:
            pairs = [args[at : at + 2] for at in range(0, len(args), 2)]
            args = [self.joined(name, start, *two) if two[1:] else two[0] for two in pairs]
        self.require_count(function, len(args) + len(base))
        phrase = self.joined(name, start, *args, *base)
        phrase = self.joined("pow", start, phrase, *power) if power else phrase
        return replace(phrase, strength=ATOM if has_brackets and not power else PRODUCT)

    def scripts(self, function: Token) -> tuple[list[Phrase], list[Phrase]]:
        """The base and the power in log_2^3 x."""
        base: list[Phrase] = []
        power: list[Phrase] = []
        for _ in range(2):
            if function.text == "log" and not base and self.accept(LOWERED):
                base.append(self.script())
            if function.text in _PREFIXES and not power and self.accept("^"):
                power.append(self.script())
                if power[0].term.op != "number" or power[0].term.data < 1:
                    raise self.unclear(power[0], "this power of a function")
        if self.next.text == LOWERED:
            raise self.error(self.next, f"{function.text} over a range is not read")
        return base, power

    def require_clear_call(self, function: Token, opening: Token, args: list[Phrase]) -> None:
        if opening.text == "{" and self.is_latex and args[0].strength < PRODUCT:
            raise self.unclear(args[0], "this argument", "TeX does not print braces, so use ( )")
        if function.text in _PREFIXES:
            is_typeset = self.is_latex or opening.text != "("
            is_raised = is_typeset and self.next.text in ("^", "!")
            if is_raised or (function.text != "exp" and self.next.text in ("(", "[")):
                raise self.unclear(self.next, f"after the argument of {function.text}, this")

    def bare_argument(self, function: Token) -> Phrase:
        """One factor, as in `ln x^2`. Whether a second one belongs to it is anyone's guess."""
        name = function.text
        if name not in (*_PREFIXES, "sqrt") or not (self.has_factor or self.next.text == "|"):
            raise self.error(function, f"{name} needs brackets: write {FUNCTIONS[name].forms[0]}")
        argument = self.binary(POWER)
        goes_on = self.has_factor and not (self.next.text in _PREFIXES and self.next.text != "exp")
        is_cut = self.next.text == "/" or self.place(self.next).source == "*"
        if goes_on or is_cut or (name == "sqrt" and argument.strength < ATOM):
            raise self.unclear(self.next, f"the argument of {name}")
        return argument

    def arguments(self, opening: Token, *, has_bar: bool = False) -> list[Phrase]:
        with self.enclosed(by_bars=has_bar):
            args = [self.binary(0)]
            if has_bar and self.next.text == self.peek(1).text == "|":
                self.tokens[self.at : self.at + 2] = [self.next._replace(text="‖")]
            while self.accept(",") or (has_bar and self.accept("‖")):
                args.append(self.binary(0))
        self.close(opening, _BRACKETS[opening.text][0])
        return args

    def end_of_argument(self) -> int | None:
        """The position of the comma after the argument that starts here, if one follows."""
        depth = 0
        for at, token in enumerate(self.tokens[self.at :], self.at):
            depth += (token.text in ("(", "[", "{", "\\{")) - (token.text in (")", "]", "}", "\\}"))
            if depth < 0 or (depth == 0 and token.text == ","):
                return None if depth else at
        return None

    def total(self, function: Token, opening: Token, comma: int) -> Phrase:
        """The index and the limits are read first, because the summand's term depends on them."""
        beginning, self.at = self.at, comma + 1
        form = FUNCTIONS[function.text].forms[0]
        written = self.tokens[self.at : self.end_of_argument() or self.at + 1]
        index, *others = [each for each in written if each.text not in "()[]{}+"] or [self.next]
        if others or not self.may_be_index(index):
            raise self.error(index, f"the index must be a name: {form}")
        self.at += len(written)
        limits = self.arguments(opening) if self.accept(",") else []
        self.require_count(function, 2 + len(limits))
        # From the end, since a word of the summand may yet be cut into its letters.
        end, comma, self.at = self.at - len(self.tokens), comma - len(self.tokens), beginning
        with self.enclosed():
            summand = self.summand(index, limits[0].term, 0, function.text == "prod")
        if self.at != comma + len(self.tokens):
            raise self.unexpected("`)`")
        self.at = end + len(self.tokens)
        return self.joined(function.text, function.start, summand, *limits)

    def may_be_index(self, token: Token) -> bool:
        is_atom = token.text in self.scope and self.scope[token.text].sort is BOOL
        return token.kind == "name" and token.text not in RESERVED and not is_atom

    def with_limits(self, function: Token) -> Phrase:
        """Σ_{k=1}^n or Π_{k=1}^n, which covers the product that follows."""
        before = self.tokens[self.at - 2]
        form = f"write both limits, as in \\{function.text}_{{k=1}}^{{n}}"
        last = self.upper_limit() if self.accept("^") else None
        self.expect(LOWERED, form)
        opening, index = self.next, self.peek(1)
        if opening.text not in ("{", "(") or not self.may_be_index(index):
            raise self.error(opening, form)
        self.at += 2
        self.expect("=", form)
        with self.enclosed():
            first = self.binary(SUM)
        self.close(opening, _BRACKETS[opening.text][0])
        if last is None:
            self.expect("^", form)
            last = self.upper_limit()
        if self.next.text in ("+", "-") and self.last.text != "}":
            raise self.unclear(self.next, "a sign after the limit")
        summand = self.summand(index, first.term, PRODUCT, True)
        if summand.strength <= PRODUCT:
            is_operand = before.text in ("/", "^", "√") or self.is_function(before)
            if is_operand or (function.text == "prod" and summand.ends_apart):
                raise self.unclear(summand, f"how far this {function.text} reaches")
        if index.text in self.scope and self.next.text in ("+", "-"):
            self.unshadowed.add(self.scope[index.text].key)
        phrase = self.joined(function.text, function.start, summand, first, last)
        return replace(phrase, strength=SUM)

    def upper_limit(self) -> Phrase:
        if infinity := next((each for each in map(self.peek, range(3)) if each.text == "∞"), None):
            raise self.error(infinity, "a series is not read; bound its partial sums")
        return self.script()

    def summand(self, index: Token, first: Term, weakest: int, reaches_subscripts: bool) -> Phrase:
        """Reads the term of a sum or a product, as a function of its index."""
        # The index may have the name of a variable that the limits or an outer sum use.
        name = index.text
        while any(name == each.data for each in self.scope.values()):
            name += "'"
        counter = nat(name) if first.sort is INT and is_natural(first) else variable(name, INT)
        outside = self.scope, self.indices, self.lowered_indices
        self.scope = {**self.scope, index.text: counter}
        self.indices = {**self.indices, index.text: index}
        if reaches_subscripts or self.is_latex:
            self.lowered_indices |= {index.text}
        phrase = self.require(self.binary(weakest), is_formula=False)
        self.scope, self.indices, self.lowered_indices = outside
        last_factor = phrase.term.args[-1] if phrase.term.op in ("mul", "div") else counter
        body = lift(phrase.term, REAL)
        function = function_of(counter, body)
        self.carry_places(body, function.args[0])
        return replace(phrase, term=function, ends_apart=counter.key not in last_factor.free)

    def carry_places(self, free: Term, bound: Term) -> None:
        """Binding a variable replaces every part that mentions it."""
        if free is not bound:
            places = (*self.places.get(bound, ()), *self.places.get(free, ()))
            self.places[bound] = list(dict.fromkeys(places))
            for pair in zip(free.args, bound.args, strict=True):
                self.carry_places(*pair)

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
        if phrase.name is not None and self.is_unknown(phrase):
            raise self.unknown(phrase.name)
        raise self.error(phrase, "this is a number, where a statement is needed; compare it")

    def require_count(self, function: Token, count: int) -> None:
        name, forms = function.text, FUNCTIONS[function.text].forms
        if count not in [form.count(",") + 1 for form in forms]:
            problem = f"{name} has the wrong number of arguments; write {' or '.join(forms)}"
            raise self.error(function, problem)
