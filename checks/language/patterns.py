"""Reads a pattern: a line in which each name and each `_` stands for any term."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.formulas import nat, variable
from pacproof.checks.core.logic.sorts import BOOL, REAL, Sort
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.grammar.sentences import Parser
from pacproof.checks.language.meaning.formulas import Formulas
from pacproof.checks.language.meaning.kinds import Value, plain
from pacproof.checks.language.meaning.scope import scope_of
from pacproof.checks.language.options import RESERVED
from pacproof.checks.language.tokens import LARGE, Token, tokenize
from pacproof.checks.language.tree import Node

MAX_UNKNOWNS = 8

_WHAT = "the pattern"


def symbols_called(text: str) -> list[str]:
    """The functions of the pattern, but for the commonest."""
    return [token.text for token, is_called in _names(tokenize(text, _WHAT)) if is_called]


def parse_pattern(text: str, symbols: Mapping[str, Symbol]) -> list[Term]:
    """A term for each way to read the unknowns as real or whole. The first has them all real."""
    names = _names(_numbered(tokenize(text, _WHAT)))
    unknowns = list(dict.fromkeys(token.text for token, is_called in names if not is_called))
    if len(unknowns) > MAX_UNKNOWNS:
        raise InputError(f"{_WHAT} has {len(unknowns)} unknowns; use at most {MAX_UNKNOWNS}")
    parser = Parser(text, _WHAT, dict.fromkeys(unknowns, False) | dict.fromkeys(symbols, True))
    parser.tokens, parser.is_prose = _numbered(parser.tokens), False
    tree = parser.whole("log(1 + _)")
    found: dict[Term, None] = {}
    for chosen in product(*((variable(name, REAL), nat(name)) for name in unknowns)):
        reading = _Pattern(scope_of(dict(zip(unknowns, chosen, strict=True))), text, _WHAT)
        reading.symbols = symbols
        found[reading.value(tree).term] = None
    return list(found)


def _names(tokens: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    for token, after in pairwise(tokens):
        if token.kind == "name" and token.text not in (*RESERVED, *LARGE):
            yield token, after.text == "("


def _numbered(tokens: Sequence[Token]) -> list[Token]:
    """Each `_` is an unknown of its own."""
    return [each._replace(text=f"_{each.start}") if each.text == "_" else each for each in tokens]


class _Pattern(Formulas):
    symbols: Mapping[str, Symbol]

    def of_apply(self, node: Node) -> Value:
        called, *given = node.args
        symbol = self.symbols[called.data]
        if len(given) < len(symbol.parameters):
            form = ", ".join(parameter.data for parameter in symbol.parameters)
            raise self.error(called, f"it needs all its arguments: {symbol.name}({form})")
        # An unknown takes the sort of its place, given what the other arguments settle.
        terms = [self.value(each).term for each in given]
        sorts: dict[Sort, Sort] = {}
        for parameter, each, term in zip(symbol.parameters, given, terms, strict=False):
            if each.op != "name":
                parameter.sort.match(term.sort, sorts)
        for at, parameter in enumerate(symbol.parameters):
            if given[at].op == "name":
                terms[at] = variable(given[at].data, parameter.sort.substitute(sorts))
        return plain(symbol(*terms))

    def truth(self, node: Node) -> Term:
        return variable(node.data, BOOL) if node.op == "name" else super().truth(node)
