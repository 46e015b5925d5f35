"""Reads a pattern: a line in which each name and each `_` stands for any term."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.formulas import nat, variable
from pacproof.checks.core.logic.sorts import BOOL, REAL, Sort, SortError
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.cursor import Phrase
from pacproof.checks.language.parser import Parser
from pacproof.checks.language.tokens import Token, tokenize
from pacproof.checks.language.vocabulary import RESERVED

MAX_UNKNOWNS = 8

_WHAT = "the pattern"


def symbols_called(text: str) -> list[str]:
    """The functions of the pattern that `ask` does not have."""
    return [token.text for token, is_called in _names(tokenize(text, _WHAT)) if is_called]


def parse_pattern(text: str, symbols: Mapping[str, Symbol]) -> list[Term]:
    """A term for each way to read the unknowns as real or whole. The first has them all real."""
    names = _names(_numbered(tokenize(text, _WHAT)))
    unknowns = list(dict.fromkeys(token.text for token, is_called in names if not is_called))
    if len(unknowns) > MAX_UNKNOWNS:
        raise InputError(f"{_WHAT} has {len(unknowns)} unknowns; use at most {MAX_UNKNOWNS}")
    found: dict[Term, None] = {}
    for chosen in product(*((variable(name, REAL), nat(name)) for name in unknowns)):
        parser = _PatternParser(text, dict(zip(unknowns, chosen, strict=True)), symbols)
        found[parser.whole(is_formula=None).term] = None
    return list(found)


def _names(tokens: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    for token, after in pairwise(tokens):
        if token.kind == "name" and token.text not in RESERVED:
            yield token, after.text == "("


def _numbered(tokens: Sequence[Token]) -> list[Token]:
    """Each `_` is an unknown of its own."""
    return [each._replace(text=f"_{each.start}") if each.text == "_" else each for each in tokens]


class _PatternParser(Parser):
    def __init__(
        self, text: str, unknowns: Mapping[str, Term], symbols: Mapping[str, Symbol]
    ) -> None:
        super().__init__(text, unknowns, _WHAT, None)
        self.tokens, self.symbols = _numbered(self.tokens), symbols

    def separate_letters(self) -> None:
        """Every word is an unknown or a symbol."""

    def named(self, token: Token) -> Phrase:
        symbol = self.symbols.get(token.text)
        if symbol is None or self.next.text != "(":
            return super().named(token)
        given = self.arguments(self.take())
        if len(given) < len(symbol.parameters):
            form = ", ".join(parameter.data for parameter in symbol.parameters)
            raise self.error(token, f"it needs all its arguments: {symbol.name}({form})")
        # An unknown takes the sort of its place, given what the other arguments settle.
        sorts: dict[Sort, Sort] = {}
        for parameter, each in zip(symbol.parameters, given, strict=False):
            if each.name is None:
                parameter.sort.match(each.term.sort, sorts)
        terms = [each.term for each in given]
        for at, parameter in enumerate(symbol.parameters):
            if (name := given[at].name) is not None:
                terms[at] = variable(name.text, parameter.sort.substitute(sorts))
        try:
            term = symbol(*terms)
        except SortError as error:
            raise self.error(token, str(error)) from None
        return Phrase(term, token.start, self.last.end, parts=1 + sum(each.parts for each in given))

    def joined(self, op: str, start: int, *args: Phrase) -> Phrase:
        try:
            return super().joined(op, start, *args)
        except SortError as error:
            raise self.error(Phrase(args[0].term, start, self.last.end), str(error)) from None

    def require(self, phrase: Phrase, *, is_formula: bool) -> Phrase:
        if is_formula and phrase.name is not None:
            return replace(phrase, term=variable(phrase.name.text, BOOL))
        return super().require(phrase, is_formula=is_formula)
