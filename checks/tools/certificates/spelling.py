"""Spells out a certificate's formulas, with every symbol called by its name."""

import re
from dataclasses import dataclass

from pacproof.checks.claims.records import Formula
from pacproof.checks.core.exact.numbers import format_exact
from pacproof.checks.core.logic.layout import written
from pacproof.checks.core.logic.printing import Printer
from pacproof.checks.core.logic.sorts import function_sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, right_side, symbols_in
from pacproof.checks.core.logic.terms import Term

# The operators behind these signs, in the text of format 1.
_SIGNS = {
    "forall": "∀", "exists": "∃", "not": "¬≠", "and": "∧", "or": "∨", "implies": "⇒", "eq": "=⇔",
    "le": "≤", "lt": "<", "lereversed": "≥", "ltreversed": ">", "tuple": "<", "add": "+",
}  # fmt: skip


@dataclass(frozen=True)
class Definition:
    name: str
    # The defining equation, or the sort of a primitive.
    text: Formula
    # Where the symbol has a value, if not everywhere.
    domain: Formula | None


@dataclass(frozen=True)
class Spelling:
    statement: Formula
    definitions: tuple[Definition, ...]


def spell(statement: Term) -> Spelling:
    printer = Printer(statement, is_plain=True)

    def shown(term: Term) -> Formula:
        return Formula.of(printer.show(term))

    def definition(symbol: Symbol) -> Definition:
        call = symbol(*symbol.parameters)
        if symbol.body is None:
            sort = printer.sort(function_sort(*symbol.parameter_sorts, symbol.result_sort))
            text = Formula(f"{shown(call).text} is primitive, of sort {written(sort)}", "")
        else:
            text = shown(call == right_side(symbol))
        domain = None if symbol.domain is None else shown(symbol.domain)
        return Definition(printer.name(symbol), text, domain)

    return Spelling(shown(statement), tuple(map(definition, symbols_in(statement))))


def could_be_printed_as(statement: Term, text: str) -> bool:
    """Whether each sign and digit of a text in format 1 comes from some part of the term."""
    found: set[str] = set()
    for part in subterms(statement):
        found.update(_SIGNS.get(part.op + part.hint, _SIGNS.get(part.op, "")), part.hint)
        data = format_exact(part.data) if part.op == "number" else str(part.data)
        found.update(data, part.sort.key, (part.op == "call" and part.data.reading.notation) or "")
    return found.issuperset(re.findall(f"[0-9{''.join(_SIGNS.values())}]", text))
