"""Reads the text of a proof's step, in the names of the statement that it proves."""

from collections.abc import Sequence
from functools import cache

from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.meaning.kinds import (
    OUTCOMES,
    VECTOR,
    Domain,
    Kind,
    Mapped,
    Random,
    value_of,
)
from pacproof.checks.language.meaning.scope import Scope
from pacproof.checks.language.meaning.symbols import vectors
from pacproof.checks.language.names import canonical
from pacproof.checks.language.outline import declared_in
from pacproof.checks.language.reader import Statement, phrase, read
from pacproof.checks.language.writer import reading


def term_of(text: str, statement: Statement | Term, named: Sequence[Term]) -> Term:
    """`named` are the variables that the proof has fixed or obtained so far."""
    term = statement if isinstance(statement, Term) else statement.term
    scope = (_scope_of(term) if isinstance(statement, Term) else statement.scope).copy()
    declared = declared_in(term)
    known = {each.key for each in scope.variables} | {
        e.variable.key for e in declared if e.kind == "hidden"
    }
    dimension = next((each.dimension for each in declared if each.dimension is not None), None)
    for each in (*(d.variable for d in declared), *named):
        if each.key not in known:
            scope.names[canonical(each.data)] = value_of(each, _kind(each.sort, scope, dimension))
            scope.variables.append(each)
    return phrase(text, scope, "the step").term


@cache
def _scope_of(statement: Term) -> Scope:
    """A statement that was written as a term has the names of its reading."""
    text = reading(statement)
    if text is None:
        return Scope()
    found = read(text)
    is_alike = [each.key for each in found.bound] == [
        d.variable.key for d in declared_in(statement)
    ]
    return found.scope if is_alike else Scope()


def _kind(sort: Sort, scope: Scope, dimension: Term | None) -> Kind:
    if sort.name != "Fun":
        return _domain(sort, scope, dimension)
    point, value = sort.args
    if point is OUTCOMES:
        return Random(_domain(value, scope, dimension))
    return Mapped(_domain(point, scope, dimension), _kind(value, scope, dimension))


def _domain(sort: Sort, scope: Scope, dimension: Term | None) -> Domain:
    if sort is VECTOR and dimension is not None:
        return vectors(dimension)
    sets = (each for each in scope.names.values() if isinstance(each, Domain))
    return next((each for each in sets if each.sort is sort), Domain(sort))
