"""Reads a function with its arguments, and a sum or a product with its limits."""

from dataclasses import replace

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import function_of, nat, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.cursor import (
    ATOM,
    POWER,
    PRODUCT,
    SUM,
    Phrase,
)
from pacproof.checks.language.phrases import BRACKETS, Phrases
from pacproof.checks.language.tokens import LOWERED, Token
from pacproof.checks.language.vocabulary import FUNCTIONS, RESERVED, is_natural

# The functions whose argument is often written without brackets.
_PREFIXES = ("log", "ln", "log2", "log10", "exp", "cosh", "sinh", "tanh")


class Calls(Phrases):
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
        self.close(opening, BRACKETS[opening.text][0])
        return args

    def require_count(self, function: Token, count: int) -> None:
        name, forms = function.text, FUNCTIONS[function.text].forms
        if count not in [form.count(",") + 1 for form in forms]:
            problem = f"{name} has the wrong number of arguments; write {' or '.join(forms)}"
            raise self.error(function, problem)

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
        self.close(opening, BRACKETS[opening.text][0])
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
