"""Parses statements and numeric expressions. Nothing in them is ever run as code."""

import difflib
from collections.abc import Collection
from dataclasses import replace

from pacproof.checks.errors import InputError
from pacproof.checks.exact.numbers import Rational, parse_exact, simplest
from pacproof.checks.parsing.tokens import Token, canonical, pointing, tokenize
from pacproof.checks.parsing.tree import COMPARISONS, CONNECTIVES, Node

MAX_LENGTH = 2_000
MAX_DEPTH = 60
MAX_SIZE = 500

# How each function is written. The commas give the numbers of arguments that it takes.
_FUNCTIONS = {
    "exp": ("exp(x)",),
    "log": ("log(x)", "log(x, base)"),
    "ln": ("ln(x)",),
    "log2": ("log2(x)",),
    "log10": ("log10(x)",),
    "sqrt": ("sqrt(x)",),
    "abs": ("abs(x)",),
    "floor": ("floor(x)",),
    "ceil": ("ceil(x)",),
    "min": ("min(a, b)",),
    "max": ("max(a, b)",),
    "factorial": ("factorial(n)",),
    "binomial": ("binomial(n, k)",),
    "sum": ("sum(term, k, first, last)",),
}
RESERVED = frozenset({*_FUNCTIONS, "pi", "and", "or", "not"})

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
_BRACKETS = {
    "(": (")", None),
    "[": ("]", None),
    "{": ("}", None),
    "|": ("|", "abs"),
    "⌊": ("⌋", "floor"),
    "⌈": ("⌉", "ceil"),
}


def parse_formula(
    text: str,
    names: Collection[str] = (),
    *,
    atoms: Collection[str] = (),
    what: str = "the statement",
    advice: str | None = None,
) -> Node:
    """Read a formula about the numbers `names` and the truth values `atoms`.

    The tree spells each name as it is given here. An error calls the text `what`, and for any
    other name gives `advice`, which by default lists the known ones.
    """
    return _Parser(text, names, atoms, what, advice).whole(is_formula=True)


def parse_expression(
    text: str,
    names: Collection[str] = (),
    *,
    what: str = "the expression",
    advice: str | None = None,
) -> Node:
    """Read a number that depends on `names`."""
    return _Parser(text, names, (), what, advice).whole(is_formula=False)


def _written(name: Node) -> str:
    return name.source.strip("()[]{} ")


class _Parser:
    def __init__(
        self,
        text: str,
        names: Collection[str],
        atoms: Collection[str],
        what: str,
        advice: str | None,
    ) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(
                f"{what} has {len(text):,} characters; shorten it to at most {MAX_LENGTH:,}"
            )
        self.text, self.what = text, what
        self.names = {canonical(name): name for name in names}
        self.atoms = {canonical(atom): atom for atom in atoms}
        known = ", ".join([*atoms, *names])
        self.advice = advice or (f"the names are {known}" if known else "write a number")
        self.tokens = tokenize(text, what)
        self.at = 0
        self.nesting = 0

    def whole(self, *, is_formula: bool) -> Node:
        if self.next.kind == "end":
            example = "x > 0" if is_formula else "1/2"
            raise InputError(f"{self.what} is empty; write something like {example}")
        node = self.binary(0)
        if self.next.text:
            raise self.unexpected("an operator")
        self.require(node, is_formula=is_formula)
        return self.resolved(node, {})

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, sign: str) -> bool:
        found = self.next.text == sign
        self.at += found
        return found

    def binary(self, weakest: int) -> Node:
        """An operand and the operators after it that bind at least as tightly as `weakest`."""
        self.nesting += 1
        if self.nesting > MAX_DEPTH:
            raise self.error(self.next, f"it nests more than {MAX_DEPTH} deep; simplify it")
        start = self.next.start
        left, compared = self.prefixed(), None
        while self.next.text in _BINARY and _BINARY[self.next.text][1] >= weakest:
            op, strength = _BINARY[self.take().text]
            right = self.binary(strength if op in ("pow", "implies") else strength + 1)
            if op == "iff" and self.next.text == "<->":
                raise self.error(self.next, "a chain of these has two readings; add brackets")
            if op in COMPARISONS and compared is not None:
                link = self.node(op, compared.start, compared, right)
                left = self.node("and", start, left, link)
            else:
                left = self.node(op, start, left, right)
            compared = right if op in COMPARISONS else None
        self.nesting -= 1
        return left

    def prefixed(self) -> Node:
        start = self.next.start
        if self.accept("not"):
            return self.node("not", start, self.binary(_NOT))
        if self.accept("-"):
            return self.node("neg", start, self.binary(_SIGNED))
        if self.accept("+"):
            return self.require(self.binary(_SIGNED), is_formula=False)
        if self.accept("√"):
            operand = self.primary()
            is_bracketed = self.tokens[self.at - 1].kind == "sign"
            if self.next.text in ("^", "!") and not is_bracketed:
                raise self.error(self.next, "it is unclear what the root covers; add brackets")
            operand = self.node("sqrt", start, operand)
        else:
            operand = self.primary()
        if self.accept("!"):
            if self.next.text == "!":
                raise self.error(self.next, "there is no double factorial; write (n!)! if meant")
            return self.node("factorial", start, operand)
        return operand

    def primary(self) -> Node:
        token = self.next
        if token.kind == "number":
            try:
                value = simplest(parse_exact(self.take().text, "this number"))
            except InputError as error:
                raise self.error(token, str(error)) from None
            return self.node("number", token.start, value=value)
        if token.kind == "name":
            return self.named(self.take())
        if token.text not in _BRACKETS:
            raise self.unexpected("a number, a name or `(`", after_operand=False)
        closing, op = _BRACKETS[self.take().text]
        inside = self.binary(0 if op is None else _SUM)
        self.close(token, closing)
        if op is None:
            return replace(inside, start=token.start, source=self.since(token.start))
        return self.node(op, token.start, inside)

    def named(self, token: Token) -> Node:
        name = token.text
        if name in _FUNCTIONS:
            if self.next.text != "(":
                raise self.error(token, f"{name} needs brackets: write {_FUNCTIONS[name][0]}")
            return self.call(token)
        if self.next.text == "(" and name not in self.names and name != "pi":
            functions = ", ".join(_FUNCTIONS)
            raise self.error(token, f"there is no function {name}; the functions are {functions}")
        if name in self.atoms:
            return self.node("atom", token.start, name=self.atoms[name])
        if name == "pi":
            return self.node("pi", token.start)
        return self.node("name", token.start, name=name)

    def call(self, function: Token) -> Node:
        name, start, opening = function.text, function.start, self.take()
        args = [self.binary(0)]
        while self.accept(","):
            args.append(self.binary(0))
        self.close(opening, ")")
        if name in ("min", "max") and len(args) > 1:
            while len(args) > 2:
                pairs = [args[at : at + 2] for at in range(0, len(args), 2)]
                args = [self.node(name, start, *two) if two[1:] else two[0] for two in pairs]
        if len(args) not in [form.count(",") + 1 for form in _FUNCTIONS[name]]:
            forms = " or ".join(_FUNCTIONS[name])
            raise self.error(function, f"{name} has the wrong number of arguments; write {forms}")
        if name == "sum":
            index = args.pop(1)
            if index.op != "name":
                raise self.error(index, "the index must be a name: sum(term, k, first, last)")
            self.require_one_spelling(index, args[0])
            return self.node("sum", start, *args, name=index.name)
        if name in ("log2", "log10"):
            args.append(Node("number", value=int(name[3:]), source=name[3:], start=start))
        return self.node("log" if name in ("ln", "log2", "log10") else name, start, *args)

    def require_one_spelling(self, index: Node, term: Node) -> None:
        """Or the index ℓ would capture a variable l."""
        for node in term.walk():
            is_index = node.op == "name" and node.name == index.name
            if is_index and node.name in self.names and _written(node) != _written(index):
                raise self.error(node, f"this and {index.source} are one name; rename the index")

    def close(self, opening: Token, closing: str) -> None:
        if self.next.kind == "end":
            raise self.error(opening, f"this `{opening.text}` is never closed; add `{closing}`")
        if not self.accept(closing):
            raise self.unexpected(f"`{closing}`")

    def node(self, op: str, start: int, *args: Node, name: str = "", value: Rational = 0) -> Node:
        for arg in args:
            self.require(arg, is_formula=op in CONNECTIVES)
        depth = 1 + max((arg.depth for arg in args), default=0)
        size = 1 + sum(arg.size for arg in args)
        if depth > MAX_DEPTH or size > MAX_SIZE:
            limit = f"{MAX_DEPTH} levels" if depth > MAX_DEPTH else f"{MAX_SIZE} parts"
            raise self.error(self.tokens[self.at - 1], f"it has more than {limit}; simplify it")
        return Node(op, args, name, value, self.since(start), start, depth, size)

    def since(self, start: int) -> str:
        return self.text[start : self.tokens[self.at - 1].end]

    def require(self, node: Node, *, is_formula: bool) -> Node:
        if node.is_formula == is_formula:
            return node
        if node.is_formula:
            raise self.error(node, "this is true or false, where a number is needed")
        if node.op == "name" and node.name not in self.names:
            raise self.unknown(node)
        raise self.error(node, "this is a number, where a statement is needed; compare it")

    def resolved(self, node: Node, indices: dict[str, str]) -> Node:
        """The tree with its names checked, which must wait until the index of a sum is read."""
        if node.op == "name":
            spelling = indices.get(node.name) or self.names.get(node.name)
            if spelling is None:
                raise self.unknown(node)
            return replace(node, name=spelling)
        if node.op == "sum":
            index = self.names.get(node.name, node.name)
            term = self.resolved(node.args[0], {**indices, node.name: index})
            limits = [self.resolved(limit, indices) for limit in node.args[1:]]
            return replace(node, args=(term, *limits), name=index)
        return replace(node, args=tuple(self.resolved(arg, indices) for arg in node.args))

    def unknown(self, node: Node) -> InputError:
        known = [*self.names.values(), *self.atoms.values()]
        advice = self.advice
        if node.name == "e":
            advice = f"Euler's number is exp(1); otherwise {advice}"
        elif close := difflib.get_close_matches(node.name, known, 1, 0.75):
            advice = f"did you mean {close[0]}? Otherwise {advice}"
        return self.error(node, f"{_written(node)} is not a known name; {advice}")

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

    def error(self, place: Token | Node, problem: str) -> InputError:
        end = place.end if isinstance(place, Token) else place.start + len(place.source)
        return pointing(self.what, self.text, place.start, end, problem)
