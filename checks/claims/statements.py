"""What may stand as a statement or as its id, and how a statement is recorded."""

import re
from functools import cache

from pacproof.checks.claims.records import Formula
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.printing import Printer
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import symbols_in
from pacproof.checks.core.logic.terms import Term

_ID = re.compile(r"\w[\w-]*(\.\w[\w-]*)*")


def is_id(text: object) -> bool:
    return isinstance(text, str) and _ID.fullmatch(text) is not None


@cache
def typeset(term: Term) -> Formula:
    return Formula.of(Printer(term).show(term))


def require_statement(id: str, statement: Term) -> None:
    if type(statement) is not Term or statement.sort is not BOOL or statement.loose:
        raise InputError(f"the statement of {id} must be a formula, not {statement!r}")
    if statement.free:
        free = sorted({part.data for part in subterms(statement) if part.op == "var"})
        raise InputError(f"the statement of {id} does not bind {', '.join(free)}; use for_all")
    names = [symbol.name for symbol in symbols_in(statement)]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"the statement of {id} rests on two different symbols named {name}")
