"""Spells out a certificate's formulas, so that its author cannot choose how they read.

A notation is free text: a symbol defined as `true` could be written `1 = 2`. Here every symbol is
called by its name, and no name passes for a word of the logic.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from pacproof.checks.certificates.objects import Reader, Stored
from pacproof.checks.kernel.rules import Rejected
from pacproof.checks.logic.operators import BINDERS
from pacproof.checks.logic.printing import as_text, show_sort
from pacproof.checks.logic.sorts import Sort, function_sort
from pacproof.checks.logic.symbols import Symbol, right_side, symbols_in
from pacproof.checks.logic.terms import Term
from pacproof.checks.logic.typesetting import TEXT

_WORDS_OF_THE_LOGIC = frozenset(re.findall(r"[^\W\d]+", " ".join(TEXT.signs.values())))
_OWN = "own_"


@dataclass(frozen=True, order=True)
class Definition:
    name: str
    # The defining equation, or the sort of a primitive.
    text: str
    # Where the symbol has a value, if not everywhere.
    domain: str


@dataclass(frozen=True)
class Spelling:
    statement: str
    definitions: tuple[Definition, ...]


class PlainReader(Reader):
    """Reads terms for printing only, since their symbols may be renamed."""

    def _build(self, op: str, data: Any, names: list[str], *rest: Any) -> Stored:
        if op == "symbol":
            data, rest = _unmistakable(data), (*rest[:-1], None)
        elif op == "var" or (op == "sort" and not names and Sort(data).is_variable):
            data = _unmistakable(data)
        elif op in BINDERS:
            rest = (rest[0], _unmistakable(str(rest[1])))
        return super()._build(op, data, names, *rest)

    def spell(self, name: str) -> Spelling:
        statement = self.get(Term, name)
        symbols = symbols_in(statement)
        printed = [TEXT.name(symbol.name) for symbol in symbols]
        if twice := [each for each in printed if printed.count(each) > 1]:
            raise Rejected(f"two of its symbols are both printed as {twice[0]}")
        return Spelling(as_text(statement), tuple(map(_definition, symbols)))


def _unmistakable(name: str) -> str:
    return _OWN + name if name in _WORDS_OF_THE_LOGIC or name.startswith(_OWN) else name


def _definition(symbol: Symbol) -> Definition:
    call = symbol(*symbol.parameters)
    if symbol.body is None:
        sort = function_sort(*symbol.parameter_sorts, symbol.result_sort)
        text = f"{as_text(call)} is primitive, of sort {show_sort(sort)}"
    else:
        text = as_text(call == right_side(symbol))
    domain = "" if symbol.domain is None else as_text(symbol.domain)
    return Definition(TEXT.name(symbol.name), text, domain)
