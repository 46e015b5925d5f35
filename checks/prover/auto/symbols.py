"""Which definitions the prover opens, and how readily."""

from collections.abc import Collection, Sequence

from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, is_explicit
from pacproof.checks.core.logic.terms import Term


def called(formulas: Sequence[Term]) -> list[Symbol]:
    return list(dict.fromkeys(part.data for part in subterms(*formulas) if part.op == "call"))


def abbreviations(formulas: Sequence[Term], basic: Collection[Symbol]) -> tuple[Symbol, ...]:
    """The explicit definitions in and under the formulas, down to the basic symbols."""
    found: dict[Symbol, None] = {}
    while new := [
        symbol
        for symbol in called(formulas)
        if is_explicit(symbol) and symbol not in basic and symbol not in found
    ]:
        found |= dict.fromkeys(new)
        formulas = [symbol.body for symbol in new if symbol.body is not None]
    return tuple(found)


def defined(formulas: Sequence[Term]) -> tuple[Symbol, ...]:
    return tuple(symbol for symbol in called(formulas) if symbol.body is not None)
