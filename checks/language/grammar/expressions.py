"""Reads arithmetic, and refuses what people read in two ways."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import parse_exact, simplest
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.calls import Calls
from pacproof.checks.language.grammar.dots import general_term, skips
from pacproof.checks.language.grammar.operands import BRACKETS
from pacproof.checks.language.latex import GROWTH, SPACE
from pacproof.checks.language.places import Unread
from pacproof.checks.language.reach import indices_of, open_terms
from pacproof.checks.language.rows import ROW
from pacproof.checks.language.tokens import LOWERED, RELATIONS, Token
from pacproof.checks.language.tree import ATOM, POWER, PRODUCT, SIGNED, SUM, Node, family_key

_BINARY = {
    "+": ("add", SUM),
    "-": ("sub", SUM),
    "∪": ("union", SUM),
    "∖": ("without", SUM),
    "*": ("mul", PRODUCT),
    "/": ("div", PRODUCT),
    "∩": ("intersection", PRODUCT),
    "^": ("pow", POWER),
}
_REPEATED = {"add": "sum", "mul": "prod", "union": "bigcup", "intersection": "bigcap"}
_DOTS = "only subscripts may vary along dots, upwards in steps of 1; write it with an index"
_JOINTS = (ROW, "<->", "->", "or", "and", ",", ".")
_STACKED = {"\\frac": "div", "\\binom": "binomial", "\\over": "div", "\\choose": "binomial"}
_ENCLOSING = {"|": "abs", "\\lvert": "abs", "⌊": "floor", "⌈": "ceil"}
_GROWTH = ("O", "o", "Omega", "Theta", "O_cal", "O_tilde", "O_cal_tilde")
# Before a bracket these are orders of growth, or functions.
_NEVER_FACTORS = (*_GROWTH, "Gamma", "Phi")
_DERIVATIVE = re.compile(r"\\[dt]?frac\{d.*\}\{d[a-zA-Z](?:\^\d)?\}")
_OPERATORS = ("E", "P", "Pr", "Var", "Cov")
# Between these, braces that TeX does not print change nothing.
_BEFORE_GROUP = ("", "+", ",", "(", "[", "{", "|", "‖", "\\lvert", "\\lVert", "⟨", ROW, *RELATIONS)
_AFTER_GROUP = (*"+-,.)]}|‖⟩", "", "\\rvert", "\\rVert", ROW, *RELATIONS)


def _last_term(node: Node, op: str) -> Node:
    return node.args[1] if node.op == op and not node.is_bracketed else node


class Expressions(Calls):
    # Where two bars were found not to open a norm.
    no_norms: frozenset[int] = frozenset()

    def binary(self, weakest: int) -> Node:
        with self.deeper():
            start, left = self.next.start, self.prefixed(weakest)
            while (sign := self.operator()) is not None and _BINARY[sign][1] >= weakest:
                op, strength = _BINARY[sign]
                if op == "pow":
                    left = replace(self.raised(start, left), strength=POWER)
                    continue
                is_written = self.accept(sign)
                if self.next.text == "…" and op in _REPEATED:
                    left = self.repeated(op, sign, left, strength)
                    continue
                if not is_written:
                    self.require_clear_factor()
                right = self.binary(strength + 1)
                if op == "div" and self.has_factor:
                    advice = "write a/(b*c) or a/b*c"
                    raise self.unclear(self.next, "a factor after a division", advice)
                self.require_clear_operands(op, left, right)
                left = self.node(op, start, left, right, strength=strength, data=is_written)
            return left

    def require_clear_operands(self, op: str, left: Node, right: Node) -> None:
        bare = {op, *(each.op for each in (left, right) if not each.is_bracketed)}
        if len(bare & {"union", "intersection", "without"}) > 1:
            raise self.unclear(left, "this mixture of ∪, ∩ or ∖")
        if op == "div":
            self.require_clear_end(right)
        is_raised = left.op == "pow" and not left.is_bracketed and "^" in self.place(left).source
        is_root = is_raised and op == "div" and self.place(left.args[1]).source in ("1", "-1")
        if is_root and self.is_prose:
            raise self.unclear(right, "after an exponent this", "write x^(1/2), or (x^1)/2")
        # In sup_x xy - x^2 the second x would be another one, which is declared further out.
        ended = open_terms(left) if op in ("add", "sub") and self.is_prose else ()
        for large in ended:
            for name in sorted(
                indices_of(large) & right.free_names & {*self.known, *self.foreseen}
            ):
                advice = (
                    f"put brackets around all that the {large.data} covers, or rename its index"
                )
                raise self.unclear(right, f"with {name} in it, this term", advice)

    def repeated(self, op: str, sign: str, left: Node, strength: int) -> Node:
        """The rest of a_1 + … + a_n."""
        self.take()
        if not self.accept(sign) and op != "mul":
            raise self.error(
                self.last, f"write the last term after the dots, as in a_1 {sign} … {sign} a_n"
            )
        last = self.binary(strength + 1)
        terms: list[Node] = []
        before: Node | None = left
        while before is not None and (
            not terms or general_term([_last_term(before, op), *terms], last)
        ):
            terms.insert(0, _last_term(before, op))
            before = before.args[0] if before.op == op and not before.is_bracketed else None
        if before is not None and skips(_last_term(before, op), terms[0]):
            raise self.error(self.node(op, _last_term(before, op).start), _DOTS)
        found = self.dotted("large", terms, last, _REPEATED[op])
        found = replace(found, strength=strength)
        return (
            found
            if before is None
            else self.node(op, left.start, before, found, strength=strength, data=True)
        )

    def dotted(self, op: str, terms: list[Node], last: Node, name: str | None = None) -> Node:
        general = general_term(terms, last)
        if general is None:
            raise self.error(self.node(op, terms[0].start), _DOTS)
        return self.node(op, terms[0].start, general[0], data=name, items=(general[1],))

    def operator(self) -> str | None:
        sign = self.next.text
        if not self.goes_on or (sign == "-" and self.is_hyphen(0)):
            return None
        if sign == "…":
            return "*"
        return sign if sign in _BINARY else "*" if self.has_factor else None

    def is_hyphen(self, ahead: int) -> bool:
        """As in L-Lipschitz."""
        sign, after = self.peek(ahead), self.peek(ahead + 1)
        return sign.text == "-" and sign.end == after.start and self.is_word(after)

    def require_clear_factor(self) -> None:
        """A product may leave out its sign, unless the two could be something else."""
        token, self.factor_start = self.next, self.at
        ahead = self.tokens[self.at : self.at + 12]
        seen = [each for each in ahead if each.text not in "{}" or not each.text] or ahead
        first, second, third, fourth, *_ = (*seen, *[seen[-1]] * 3)
        after_numeral = self.numeral_end == self.at
        gap = self.text[self.last.end : token.start]
        is_foreign = self.is_prose and gap and self.is_wordlike(token) and self.is_unknown(token)
        if is_foreign and not (self.declared_as(token.text) or self.is_constant(token.text)):
            raise self.unread(phrases.JOINTS)
        if first.kind == "number":
            is_clear = not after_numeral and (self.is_latex or second.text == "^")
            is_clear = (is_clear and not first.text.startswith(".")) or self.is_at_indicator()
        elif first.text == "\\frac":  # A mixed number.
            is_clear = not (after_numeral and second.kind == "number") or (
                third.kind != "number" and len(second.text) == 1
            )
        elif first.text in ("(", "["):
            self.require_no_argument(token, second, third)
            # The number of an equation.
            is_last = fourth.text in ("", ".", ",", ROW) or fourth.span != third.span
            is_numeral = second.kind == "number" and third.text == ")"
            is_clear = not (is_numeral and (self.last.kind == "name" or (is_last and gap)))
        else:  # Two statements, as in `a > 0 b > 0`.
            is_clear = not (after_numeral and self.last.text in ("0", "1") and gap)
        if not is_clear or self.sets_apart(gap, first):
            raise self.error(token, "an operator is missing before this; write * to multiply")
        is_signed = second.text in ("+", "-") and bool(self.after_bars)
        is_double = second.text == "|" and self.is_prose
        if token.text == "|" and not is_double and (any(self.after_bars) or is_signed):
            raise self.unclear(token, "this bar", "write abs(x) or \\lvert x \\rvert")

    def require_no_argument(self, opening: Token, first: Token, second: Token) -> None:
        before = self.last
        if before.kind != "name" or (
            self.at > 1 and self.tokens[self.at - 2].text in (LOWERED, "^")
        ):
            return
        has_terms = any(each.text in ("+", "-") for _, each in self.outermost(self.at + 1))
        if before.text in _OPERATORS and (opening.text == "[" or not has_terms):
            problem = f"{before.text} is declared as a number, so this is no mean or probability"
            raise self.error(
                opening, f"{problem}; declare a random variable, or write * to multiply"
            )
        has_one_name = second.text == ")" and self.declared_as(first.text)
        if opening.text == "(" and (has_one_name or before.text in _NEVER_FACTORS):
            advice = f"write * if it is a factor, or declare {before.text} as a function"
            raise self.unclear(opening, "this bracket", advice)

    def sets_apart(self, gap: str, first: Token) -> bool:
        """Whether this space may stand before a condition or a label, and not before a factor."""
        if not self.is_latex and "\n" in gap and not self.is_prose:
            return True
        is_wide = SPACE.search(gap) if self.is_latex else len(gap.expandtabs()) > 1 or "\n" in gap
        is_bound = first.text in ("0", "1") and self.peek(1).text != "^" and gap
        if not (is_wide or is_bound) or self.is_at_indicator():
            return False
        rest = takewhile(
            lambda each: each.text not in _JOINTS and each.span == first.span,
            self.tokens[self.at :],
        )
        texts = [each.text for each in rest if each.text]
        is_label = texts[:1] + texts[2:] == ["(", ")"]
        outer = {t.text for at, t in self.outermost() if at < self.at + len(texts)}
        return is_label or (self.has_compared and not outer.isdisjoint((*RELATIONS, "∈")))

    def raised(self, start: int, base: Node) -> Node:
        self.take()
        if mark := self.marked("⊤", "+"):
            return self.node("transposed" if mark == "⊤" else "positive_part", start, base)
        is_euler = base.op == "e" and not base.is_bracketed
        if self.is_latex:
            exponent = self.script()
            if self.goes_on and self.next.text in ("^", "!"):
                raise self.error(self.next, "it is unclear what is raised; add brackets")
        else:
            is_bracketed, exponent = self.next.text in BRACKETS, self.binary(POWER)
            self.require_clear_end(exponent)
            is_apart = exponent.strength == ATOM and (is_bracketed or not self.is_attached)
            if self.has_factor and not is_apart:
                advice = "write x^2 y or x^(2y)"
                raise self.unclear(self.next, "a factor after an exponent", advice)
            is_long = not is_bracketed and exponent.strength < ATOM
            if is_euler and is_long and self.next.text == "/":
                advice = "write e^(-x/2) or e^(-x)/2"
                raise self.unclear(self.next, "a division after an exponent", advice)
        self.numeral_end = -1
        if base.op == "e":
            return self.node("call", start, exponent, data="exp")
        return self.node("pow", start, base, exponent)

    def marked(self, *marks: str) -> str | None:
        """Takes a script that is one of these signs alone."""
        if self.next.text == "{" and self.peek(1).text in marks and self.peek(2).text == "}":
            self.at += 3
            return self.tokens[self.at - 2].text
        is_sign = (
            self.next.text == "+" and not self.is_latex and self.next.end == self.peek(1).start
        )
        if is_sign and (self.peek(1).kind in ("name", "number") or self.peek(1).text == "("):
            return None
        return self.take().text if self.next.text in marks else None

    def script(self, *, is_lowered: bool = False) -> Node:
        token = self.next
        if token.kind == "number" and len(token.text) > 1 and self.is_latex:
            raise self.unclear(token, "this number", "TeX takes one digit, so put it in braces")
        if self.is_latex and [self.peek(at).text for at in (0, 1, 3, 4)] == [*"{()}"]:
            advice = 'write "the k-th smallest of", or drop its brackets'
            raise self.unclear(
                self.peek(1),
                "this script",
                advice if is_lowered else "drop its brackets if it is a power",
            )
        found = self.argument()
        runs_on = self.has_factor and self.is_attached and self.next.text not in BRACKETS
        if runs_on and not self.is_latex and token.kind != "sign":
            raise self.unclear(self.next, "a factor here")
        return found

    def argument(self) -> Node:
        """What TeX takes for an argument: a group, or else one character or command."""
        token, written = self.next, self.next.spelling or self.next.text
        if token.text == "{":
            return replace(self.group(), strength=ATOM)
        is_word = token.kind != "sign" and written[1:] and not written.startswith("\\")
        if self.is_latex and is_word:
            if token.kind == "name" and (
                self.declared_as(token.text) or self.is_function(token.text)
            ):
                raise self.unclear(token, "this name", "TeX takes one letter, so put it in braces")
            self.cut((written[0], written[1:]))
        if self.next.kind == "name" and not self.is_latex and self.next.text != "inf":
            self.settle()
        token = self.next
        is_lowered = self.is_latex and token.kind == "name" and "_" in token.spelling
        is_function = token.kind == "name" and self.is_function(token.text) and token.text != "inf"
        if is_function or is_lowered or token.text in ("-", "+", "|"):
            raise self.error(token, "put this argument in braces")
        with self.deeper():
            # In f_i(y) and in sum^n_{k=1} the script is the name alone.
            is_letter = token.kind == "name" and (
                self.is_latex or bool(self.declared_as(token.text))
            )
            found = self.plain_name(self.take()) if is_letter else self.primary()
        self.numeral_end = -1
        return found

    def prefixed(self, weakest: int) -> Node:
        start = self.next.start
        if self.accept("-"):
            # The value is the same, and −ab then prints as it was written.
            operand = self.binary(PRODUCT if self.is_latex and weakest <= PRODUCT else SIGNED)
            return self.node("neg", start, operand, strength=SUM)
        if self.accept("+"):
            operand = self.binary(SIGNED)
            is_infinite = operand.op == "infinity"
            return operand if is_infinite else self.node("plus", start, operand, strength=SUM)
        if self.accept("√"):
            operand = self.primary()
            self.require_clear_end(operand)
            is_open = self.last.kind != "sign" or operand.strength < ATOM
            if is_open and (self.next.text in ("^", "!") or self.has_factor):
                raise self.error(self.next, "it is unclear what the root covers; add brackets")
            operand = self.node("call", start, operand, data="sqrt")
        else:
            operand = self.primary()
        if self.goes_on and self.accept("!"):
            if self.next.text == "!":
                raise self.error(self.next, "there is no double factorial; write (n!)! if meant")
            return self.node("call", start, operand, data="factorial", strength=POWER)
        return operand

    def is_at_indicator(self) -> bool:
        """A plain 1 before a condition in brackets, or before a subscript."""
        one, after = self.next, self.peek(1)
        if one.text != "1" or one.end != after.start:
            return False
        if after.text in ("{", "\\{", "[", "("):
            return any(t.text in (*RELATIONS, "∈", "in") for _, t in self.outermost(self.at + 2))
        return after.text == LOWERED

    def primary(self) -> Node:
        if self.next.text == "{" and [self.peek(2).text, self.peek(3).text] == ["}", LOWERED]:
            self.tokens[self.at : self.at + 3] = [self.peek(1)]
        if self.says(phrases.THE):
            return self.in_words()
        if numeral := self.which(phrases.NUMERALS):
            return self.node("number", self.last.start, data=int(numeral))
        is_glued = self.at > 0 and self.is_attached and self.last.kind == "number"
        if self.next.kind == "name" and (
            is_glued or not self.is_word(self.next) or self.is_product()
        ):
            self.settle()
            if self.next.kind == "name":
                return self.named(self.take())
        if self.next.text == "𝟙" or self.is_at_indicator():
            return self.indicator()
        if self.next.kind == "number":
            return self.numeral(self.take())
        special = {"ℙ": self.probability, "𝔼": self.mean, "\\cases": self.cases}
        return special.get(self.next.text, self.signed)()

    def is_product(self) -> bool:
        """Where an operand must be, `an` in plain text is a times n."""
        letters = self.next.text
        return not self.has_fences and all(map(self.declared_as, letters))

    def numeral(self, token: Token) -> Node:
        try:
            value = simplest(parse_exact(token.text, "this number"))
        except InputError as error:
            raise self.error(token, str(error)) from None
        self.numeral_end = self.at
        return self.node("number", token.start, data=value)

    def signed(self) -> Node:
        """An operand that starts with a sign."""
        token = self.next
        if self.accept("\\e", "∞", "∅"):
            return self.node({"∞": "infinity", "∅": "empty"}.get(token.text, "e"), token.start)
        if self.peek(1).text == LOWERED and self.accept("∪", "∩"):
            return self.large(token._replace(text="bigcup" if token.text == "∪" else "bigcap"))
        if self.accept("𝕍"):
            return self.call(token._replace(text="Var"))
        if token.text in ("\\frac", "\\binom"):
            op = _STACKED[self.take().text]
            stacked = self.stacked(op, token.start, self.argument(), self.argument())
            is_product = self.is_prose and stacked.args[0].op not in ("add", "sub")
            if is_product and _DERIVATIVE.fullmatch(self.place(stacked).source):
                advice = "write d \\cdot x if it is a product"
                raise self.error(stacked, f"derivatives are not read yet; {advice}")
            if op == "div" and self.goes_on and self.next.text in ("^", "!"):
                raise self.unclear(self.next, "after a fraction this")
            return stacked
        if self.accept("\\sqrt"):
            degree = [self.group()] if self.next.text == "[" else []
            if degree:
                return self.node("root", token.start, self.argument(), *degree)
            return self.node("call", token.start, self.argument(), data="sqrt")
        if token.text == "⟨":
            pair = self.arguments(self.take())
            if len(pair) != 2:
                raise self.error(token, "an inner product has two vectors, as in ⟨x, y⟩")
            return self.node("inner", token.start, *pair)
        if token.text in ("‖", "\\lVert"):
            return self.norm(self.group(), is_doubled=False)
        if token.text not in BRACKETS:
            raise self.unexpected("a number, a name or `(`")
        return self.braced() if token.text == "{" else self.doubled_bars() or self.bracketed()

    def stacked(self, op: str, start: int, *args: Node) -> Node:
        return (
            self.node(op, start, *args) if op == "div" else self.node("call", start, *args, data=op)
        )

    def is_at_vector(self) -> bool:
        """At (x_1, …, x_n)."""
        if self.next.text != "(":
            return False
        inside = [token for _, token in self.outermost(self.at + 1)]
        has_dots = any((a.text, b.text) == (",", "…") for a, b in pairwise(inside))
        return has_dots and not any(self.is_word(e) or e.text in (*RELATIONS, "∈") for e in inside)

    def bracketed(self) -> Node:
        if self.is_at_vector():
            return self.node("vector", self.next.start, *self.arguments(self.take()))
        token, found = self.next, self.group()
        if self.goes_on and self.next.text == LOWERED and token.text in "([":
            self.take()
            if not self.marked("+"):
                raise self.error(self.last, "only a declared family or vector takes a subscript")
            return self.node("positive_part", token.start, found)
        # These may be the fractional part, and the integer part.
        is_needless = found.strength > SUM and self.next.text not in ("^", "!")
        is_whole_part = token.text == "[" and self.is_latex and (found.op == "name" or is_needless)
        if is_whole_part or (token.text == "\\{" and found.strength > SUM):
            raise self.unclear(found, "this bracket", "write ( ), or use \\lfloor x \\rfloor")
        return replace(found, strength=ATOM)

    def doubled_bars(self) -> Node | None:
        """||x||, unless the bars pair up otherwise, as in ||x| - 1|."""
        first, second = self.next, self.peek(1)
        if not first.text == second.text == "|" or first.end != second.start:
            return None
        if first.start in self.no_norms:
            return None
        mark, after_bars = self.mark(), [*self.after_bars]
        try:
            self.at += 2
            with self.enclosed("|"):
                inside = self.binary(SUM)
            if self.next.text == self.peek(1).text == "|" and self.next.end == self.peek(1).start:
                self.at += 2
                return self.norm(replace(inside, start=first.start), is_doubled=True)
        except Unread:
            pass
        self.rewind(mark)
        self.no_norms, self.after_bars = self.no_norms | {first.start}, after_bars
        return None

    def norm(self, inside: Node, *, is_doubled: bool) -> Node:
        if self.next.text == "^" and self.peek(1).kind != "end":
            # The square may be written first.
            rest = self.end_of_group(self.at + 1)
            if self.tokens[rest].text == LOWERED:
                end = self.end_of_group(rest + 1)
                self.tokens[self.at : end] = [*self.tokens[rest:end], *self.tokens[self.at : rest]]
        kind = "||" if is_doubled else "2"
        if self.goes_on and self.accept(LOWERED):
            which = self.script(is_lowered=True)
            kind = "∞" if which.op == "infinity" else str(which.data)
            if kind not in ("1", "2", "∞"):
                raise self.error(which, "the norms that are read are ‖x‖, ‖x‖_1, ‖x‖_2 and ‖x‖_∞")
        return self.node("norm", inside.start, inside, data=kind)

    def group(self) -> Node:
        """Brackets and what they hold. Its strength is that of the inside."""
        opening = self.take()
        closing, function = BRACKETS[opening.text], _ENCLOSING.get(opening.text)
        with self.enclosed(closing if closing in "|‖" else "", "list" if self.is_prose else "end"):
            inside = self.clause() if closing in ")]}\\}" else self.binary(SUM)
            if closing == "}" and self.next.text in ("\\over", "\\choose"):
                op = _STACKED[self.take().text]
                inside = self.stacked(op, opening.start, inside, self.binary(SUM))
        self.close(opening, closing)
        if closing == "|":
            self.after_bars.append(self.has_factor and self.next.text != "|")
        if function:
            return self.node("call", opening.start, inside, data=function)
        is_seen = inside.is_bracketed or closing != "}" or not self.is_latex
        return replace(inside, start=opening.start, end=self.last.end, is_bracketed=is_seen)

    def braced(self) -> Node:
        """TeX does not print braces, so they must not decide the meaning."""
        before = self.last.text if self.goes_on else ""
        is_factor, found = self.factor_start == self.at, self.group()
        after = self.next.text if self.goes_on else ""
        self.numeral_end += self.numeral_end == self.at - 1
        if found.strength >= POWER:
            is_clear = found.strength == ATOM or not self.is_latex or after not in ("^", "!")
        elif self.is_latex:
            allowed = (*_BEFORE_GROUP, "-") if found.strength == PRODUCT else _BEFORE_GROUP
            is_clear = before in allowed and after in _AFTER_GROUP
        else:
            is_clear = not (is_factor or self.has_factor)
        if not is_clear:
            raise self.unclear(found, "this group", "TeX does not print braces, so use ( )")
        return found if self.is_latex else replace(found, strength=ATOM)

    def named(self, token: Token) -> Node:
        is_lowered = self.goes_on and self.next.text == LOWERED
        if self.is_function(token.text) and not (is_lowered and self.is_family(token.text)):
            return self.call(token)
        if token.text == "sigma" and self.next.text == "(" and not self.declared_as("sigma"):
            return self.node("generated", token.start, *self.arguments(self.take()))
        key = family_key(token.text) if is_lowered and self.is_family(token.text) else token.text
        found = (
            self.plain_name(token)
            if key == token.text
            else self.node("name", token.start, data=key)
        )
        if is_lowered:
            self.take()
            for each in self.subscripts():
                found = self.node("index", token.start, found, each)
        key = self.declared_as(key) or ""
        is_called = self.goes_on and self.next.text == "("
        if is_called and not key and found.op != "e" and not self.is_constant(token.text):
            problem = f"{self.place(token).source} is not declared, and there is no such function"
            advice = "declare it, as in: Let $f : \\mathbb{R} \\to \\mathbb{R}$"
            whole = replace(found, end=self.tokens[self.end_of_group(self.at) - 1].end)
            if token.text in _GROWTH:
                raise self.error(whole, GROWTH)
            raise self.place(token).error(f"{problem}; {advice}", token.text)
        if is_called and self.takes_arguments(key):
            return self.node("apply", token.start, found, *self.arguments(self.take()))
        return found

    def subscripts(self) -> list[Node]:
        """One, or two as in g_{t,i}, which is a coordinate of the vector g_t."""
        if self.next.text == "{" and self.end_of_argument(1):
            opening = self.take()
            with self.enclosed():
                found = [self.binary(SUM)]
                while self.accept(","):
                    found.append(self.binary(SUM))
            self.close(opening, "}")
        else:
            found = [self.script(is_lowered=True)]
        for each in (part for node in found for part in node.walk()):
            if each.op == "mul" and not each.data and each.args[0].op == "name":
                advice = "a family has one index, so write \\cdot if this is a product"
                raise self.unclear(each, "this subscript", advice)
        return found

    def plain_name(self, token: Token) -> Node:
        name = self.declared_as(token.text)
        if name is None and token.text == "e":
            return self.node("e", token.start)
        if name is None and token.text[1:] and self.is_constant(token.text):
            return self.node("call", token.start, data=token.text)
        if name is not None:
            self.require_one_meaning(name, token)
        return Node("name", token.start, token.end, data=name or token.text)
