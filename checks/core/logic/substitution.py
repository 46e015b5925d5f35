"""Binding, substitution and the normal form that they keep.

In normal form no λ is applied, no λ merely passes its argument on, and the inclusion of ℤ in ℝ
stands as far inside as it can. Each rewrite keeps a term's meaning.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from pacproof.checks.core.logic.operators import ARITHMETIC, BINDERS
from pacproof.checks.core.logic.sorts import INT, REAL, Sort, SortError, difference
from pacproof.checks.core.logic.terms import Term, number

# Given a subterm and the number of binders above it: its replacement, or None to look inside.
Visitor = Callable[[Term, int], Term | None]


def rebuild(term: Term, args: tuple[Term, ...]) -> Term:
    """`term` with other arguments, in normal form."""
    op = term.op
    if op == "apply":
        return apply(*args)
    if op == "real":
        return as_real(args[0])
    if op == "lambda":
        return _function(args[0], term.data, term.hint)
    return Term(op, args, term.data, term.sort if op == "call" else None, term.hint)


def transform(term: Term, visit: Visitor, depth: int = 0) -> Term:
    replacement = visit(term, depth)
    if replacement is not None:
        return replacement
    if not term.args:
        return term
    inner = depth + 1 if term.op in BINDERS else depth
    return rebuild(term, tuple([transform(arg, visit, inner) for arg in term.args]))


def apply(function: Term, argument: Term) -> Term:
    if function.op == "lambda":
        return open_binder(function, argument)
    return Term("apply", (function, argument))


def as_real(term: Term) -> Term:
    if term.sort is not INT:
        raise SortError(f"`{term}` is not an integer")
    if term.op == "number":
        return number(term.data, REAL)
    if term.op in ARITHMETIC:
        return Term(term.op, tuple(map(as_real, term.args)), term.data)
    if term.op == "ite":
        return Term("ite", (term.args[0], *map(as_real, term.args[1:])), hint=term.hint)
    return Term("real", (term,))


def _function(body: Term, sort: Sort, name: str) -> Term:
    if body.op == "apply":
        head, argument = body.args
        if argument.op == "bound" and argument.data == 0 and all(i for i, _ in head.loose):
            return shift(head, -1)
    return Term("lambda", (body,), sort, hint=name)


def shift(term: Term, by: int) -> Term:
    """`term` as seen from under `by` more binders."""

    def visit(part: Term, depth: int) -> Term | None:
        if part.reach <= depth:
            return part
        return Term("bound", (), part.data + by, part.sort) if part.op == "bound" else None

    return transform(term, visit) if by and term.reach else term


@cache
def open_binder(binder: Term, value: Term) -> Term:
    """The body of a quantifier or λ, with `value` for its variable."""
    if binder.op not in BINDERS or value.sort is not binder.data:
        part = difference(binder.data, value.sort) if binder.op in BINDERS else ""
        raise SortError(f"`{value}`, of sort {value.sort}, does not fit `{binder}`{part}")

    (body,) = binder.args
    return _opened(body, 0, value) if body.reach else body


def _opened(part: Term, depth: int, value: Term) -> Term:
    """For a part that reaches the binder, or beyond it."""
    if part.op == "bound":
        if part.data == depth:
            return shift(value, depth)
        return Term("bound", (), part.data - 1, part.sort)
    depth += part.op in BINDERS
    args = [_opened(arg, depth, value) if arg.reach > depth else arg for arg in part.args]
    return rebuild(part, tuple(args))


def bind(op: str, variable: Term, body: Term) -> Term:
    """The quantifier or λ that binds `variable` in `body`."""
    return _bind_all(op, (variable,), body)


def bind_all(op: str, variables: Sequence[Term], body: Term) -> Term:
    """The first variable is bound outermost."""
    return _bind_all(op, tuple(variables), body)


@cache
def _bind_all(op: str, variables: tuple[Term, ...], body: Term) -> Term:
    for variable in reversed(variables):
        if variable.op != "var" or body.loose:
            raise SortError(f"`{variable}` is not a variable that can be bound here")
    indices = {variable.key: len(variables) - at for at, variable in enumerate(variables, 1)}
    is_without = frozenset(indices).isdisjoint
    result = body if is_without(body.free) else _abstracted(body, 0, indices, is_without)
    for variable in reversed(variables):
        if op == "lambda":
            result = _function(result, variable.sort, variable.data)
        else:
            result = Term(op, (result,), variable.sort, hint=variable.data)
    return result


def _abstracted(
    part: Term, depth: int, indices: dict[str, int], is_without: Callable[[frozenset[str]], bool]
) -> Term:
    """For a part that has one of the variables."""
    if part.op == "var":
        return Term("bound", (), depth + indices[part.key], part.sort)
    depth += part.op in BINDERS
    args = [
        arg if is_without(arg.free) else _abstracted(arg, depth, indices, is_without)
        for arg in part.args
    ]
    return rebuild(part, tuple(args))


def substitute(term: Term, variables: Sequence[Term], values: Sequence[Term]) -> Term:
    """Replace free variables, all at once."""
    table = {variable.key: value for variable, value in zip(variables, values, strict=True)}

    def visit(part: Term, depth: int) -> Term | None:
        if part.free.isdisjoint(table):
            return part
        if part.op != "var":
            return None
        if table[part.key].sort is not part.sort:
            raise SortError(f"`{table[part.key]}` does not have the sort of {part}")
        return shift(table[part.key], depth)

    return transform(term, visit)


def substitute_sorts(term: Term, assignment: Mapping[Sort, Sort]) -> Term:
    changes = frozenset((old, new) for old, new in assignment.items() if old is not new)
    return _substitute_sorts(term, changes) if changes else term


@cache
def _substitute_sorts(term: Term, changes: frozenset[tuple[Sort, Sort]]) -> Term:
    assignment = dict(changes)
    if term.sort_variables.isdisjoint(assignment):
        return term
    args = tuple([_substitute_sorts(arg, changes) for arg in term.args])
    data = term.data.substitute(assignment) if term.op in BINDERS else term.data
    explicit = term.op in ("var", "bound", "call")
    return Term(
        term.op, args, data, term.sort.substitute(assignment) if explicit else None, term.hint
    )


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, outermost and leftmost first."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args))
