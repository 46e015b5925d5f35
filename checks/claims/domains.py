"""Derives that the domains of a statement's definitions are enough, where they say so."""

from functools import cache

from pacproof.checks.claims.scripts import run_script
from pacproof.checks.claims.visible_lemmas import library_stock
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.definedness import sufficiency, taken_at_their_word
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term


def domains_suffice(statement: Term) -> Theorem | None:
    """None if no definition behind the statement says so."""
    theorems = tuple(map(domain_suffices, taken_at_their_word(statement)))
    return rules.conjoin(theorems) if len(theorems) > 1 else next(iter(theorems), None)


@cache
def domain_suffices(symbol: Symbol) -> Theorem:
    """Its proof sees the library alone, so it is the same for every claim."""
    script = symbol.reading.well_defined
    assert script is not None
    theorem, failure, _ = run_script(script, sufficiency(symbol), library_stock(), explains=False)
    if theorem is None:
        raise InputError(f"the well_defined proof of the definition {symbol.name} fails: {failure}")
    return theorem
