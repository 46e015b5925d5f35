"""Adds to a statement what is understood without being said."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from pacproof.checks.core.logic.formulas import for_all, implies, variable
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.substitution import bind, bind_all
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.finiteness import Finiteness
from pacproof.checks.language.meaning.kinds import EVENTS, MEAN, OUTCOMES
from pacproof.checks.language.meaning.overloads import spelled
from pacproof.checks.language.meaning.scope import Scope


def completed(scope: Scope, conclusion: Term) -> tuple[list[Term], list[Term], Term]:
    """The variables that occur, the hypotheses and the conclusion."""
    finiteness = Finiteness()
    hypotheses = [part for each in _needed(scope, conclusion) for part in finiteness.asserted(each)]
    assumed, conclusion = finiteness.concluded(conclusion)
    hypotheses += assumed
    free = conclusion.free.union(*(each.free for each in hypotheses))
    variables = [each for each in scope.variables if each.key in free]
    if not free.isdisjoint((EVENTS.key, MEAN.key)):
        variables = [EVENTS, MEAN, *variables]
    return variables, [*understood(variables), *hypotheses], conclusion


def closed(variables: Sequence[Term], hypotheses: Sequence[Term], conclusion: Term) -> Term:
    return for_all(variables, implies(*hypotheses, conclusion) if hypotheses else conclusion)


def _needed(scope: Scope, conclusion: Term) -> list[Term]:
    """Of a setting's hypotheses, those that are linked to the claim by a name."""
    shared, own = scope.hypotheses[: scope.shared], scope.hypotheses[scope.shared :]
    linked = set().union(*map(_names, (conclusion, *own)))
    while more := set().union(*(names for names in map(_names, shared) if names & linked)) - linked:
        linked |= more
    return [*(each for each in shared if _names(each) & linked or not _names(each)), *own]


def _names(term: Term) -> set[str | Sort]:
    names: set[str | Sort] = {*term.free, *term.sort_variables}
    return names - {EVENTS.key, MEAN.key, OUTCOMES}


def understood(variables: Sequence[Term]) -> list[Term]:
    """That there is a probability space, and that the declared functions are measurable."""
    algebras = {each.sort.args[0].args[0]: each for each in variables if is_algebra(each)}
    if OUTCOMES not in algebras:
        found = []
    else:
        found, algebras[REAL] = [spelled(notations.LAW, MEAN, EVENTS)], spelled(notations.BOREL)
        del algebras[OUTCOMES]
    return [*found, *(need for each in variables for need in _measurable(each, algebras))]


def is_algebra(variable: Term) -> bool:
    """Whether it is the σ-algebra that the space, or a declared set, has unsaid."""
    sort = variable.sort
    is_of_sets = (
        sort.name == "Fun" and sort.args[0].name == "Fun" and sort.args[0].args[0].is_variable
    )
    return is_of_sets and sort.args[1].name == "Bool" and variable.data.startswith("Sigma")


def _measurable(function: Term, algebras: dict[Sort, Term]) -> Iterator[Term]:
    """In each argument by itself."""
    sort, points = function.sort, []
    names = (f"x{'_' * at}'" for at in count())
    while sort.name == "Fun":
        points.append(variable(next(names), sort.args[0]))
        sort = sort.args[1]
    if sort not in (INT, REAL) or OUTCOMES in function.sort.variables:
        return
    for point in points:
        if point.sort in algebras:
            section = bind("lambda", point, function(*points))
            found = spelled(notations.MEASURABLE, section, algebras[point.sort])
            yield _named(bind_all("forall", [each for each in points if each is not point], found))


def _named(term: Term) -> Term:
    if not term.args:
        return term
    args = tuple(map(_named, term.args))
    if term.op not in ("forall", "lambda"):
        return Term(term.op, args, term.data, term.sort if term.op == "call" else None, term.hint)
    name = term.data.name[0].lower() if term.data.is_variable else "i" if term.data is INT else "x"
    return Term(term.op, args, term.data, hint=name)
