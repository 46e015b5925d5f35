"""The vocabulary in which statements are written."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from pacproof.checks.core.logic.coercion import Operand, lift, unify
from pacproof.checks.core.logic.sorts import INT, REAL, Sort, SortError
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.terms import FALSE, TRUE, Term, number

Variables: TypeAlias = Term | Sequence[Term]


def variable(name: str, sort: Sort) -> Term:
    """A name such as `epsilon` prints as its Greek letter."""
    return Term("var", (), name, sort)


def variables(names: str, sort: Sort) -> list[Term]:
    return [variable(name, sort) for name in names.replace(",", " ").split()]


def nat(name: str) -> Term:
    """An integer variable that `for_all`, `exists` and `set_of` restrict to 0, 1, 2, …"""
    return Term("var", (), name, INT, "natural")


def nats(names: str) -> list[Term]:
    return [nat(name) for name in names.replace(",", " ").split()]


def _bind(op: str, guard: str | None, bound: Variables, body: Operand) -> Term:
    result = lift(body)
    for each in reversed([bound] if isinstance(bound, Term) else bound):
        if guard and each.hint == "natural":
            result = Term(guard, (Term("le", (number(0), each), hint="reversed"), result))
        result = bind(op, each, result)
    return result


def for_all(bound: Variables, body: Operand) -> Term:
    return _bind("forall", "implies", bound, body)


def exists(bound: Variables, body: Operand) -> Term:
    return _bind("exists", "and", bound, body)


def function_of(bound: Variables, body: Operand) -> Term:
    return _bind("lambda", None, bound, body)


def set_of(element: Term, condition: Operand) -> Term:
    return _bind("lambda", "and", element, condition)


def is_over_naturals(binder: Term) -> bool:
    """Whether a quantifier or a set begins by restricting its variable to 0, 1, 2, …"""
    body = binder.args[0]
    guard = "implies" if binder.op == "forall" else "and"
    if binder.data is not INT or body.op != guard or len(body.args) != 2:
        return False
    return body.args[0].same(Term("le", (number(0), Term("bound", (), 0, INT))))


def variable_for(binder: Term, name: str) -> Term:
    return Term("var", (), name, binder.data, "natural" if is_over_naturals(binder) else "")


def unused_variable(binder: Term, taken: frozenset[str]) -> Term:
    candidate = variable_for(binder, binder.hint or "x")
    while candidate.key in taken:
        candidate = variable_for(binder, candidate.data + "'")
    return candidate


def all_of(*formulas: Operand) -> Term:
    return _connect("and", TRUE, formulas)


def any_of(*formulas: Operand) -> Term:
    return _connect("or", FALSE, formulas)


def _connect(op: str, empty: Term, formulas: Sequence[Operand]) -> Term:
    terms = tuple(map(lift, formulas))
    return Term(op, terms) if len(terms) > 1 else terms[0] if terms else empty


def conjuncts(formula: Term) -> list[Term]:
    """However the conjunction is bracketed."""
    if formula.op != "and":
        return [formula]
    return [part for arg in formula.args for part in conjuncts(arg)]


def implies(*formulas: Operand) -> Term:
    """The last formula follows from all those before it."""
    if len(formulas) < 2:
        raise SortError("implies takes one or more hypotheses, then a conclusion")
    return Term("implies", (all_of(*formulas[:-1]), lift(formulas[-1])))


def iff(left: Operand, right: Operand) -> Term:
    return Term("eq", (lift(left), lift(right)))


def between(
    low: Operand, middle: Operand, high: Operand, ends: Literal["[]", "[)", "(]", "()"] = "[]"
) -> Term:
    """`low ≤ middle ≤ high`, or with `<` at an end that `ends` marks by a round bracket."""
    if ends not in ("[]", "[)", "(]", "()"):
        raise SortError(f"the ends of an interval are '[]', '[)', '(]' or '()', not {ends!r}")
    lower = Term("le" if ends[0] == "[" else "lt", unify(low, middle, at_least=INT))
    upper = Term("le" if ends[1] == "]" else "lt", unify(middle, high, at_least=INT))
    return Term("and", (lower, upper))


def below(position: Operand, count: Operand) -> Term:
    """`0 ≤ position < count`."""
    return between(0, position, count, "[)")


def if_else(condition: Operand, then: Operand, otherwise: Operand) -> Term:
    return Term("ite", (lift(condition), *unify(then, otherwise)))


def minimum(left: Operand, right: Operand) -> Term:
    sides = unify(left, right, at_least=INT)
    return Term("ite", (Term("le", sides), *sides), hint="min")


def maximum(left: Operand, right: Operand) -> Term:
    sides = unify(left, right, at_least=INT)
    return Term("ite", (Term("le", sides), *sides[::-1]), hint="max")


def floor(value: Operand) -> Term:
    return Term("floor", (lift(value, REAL),))


def length(items: Term) -> Term:
    return Term("length", (items,))


def tuple_of(count: Operand, position: Term, entry: Operand) -> Term:
    """The tuple of `count` entries, each given in terms of its `position`."""
    return Term("tuple", (lift(count, INT), function_of(position, entry)))


def pair(left: Operand, right: Operand) -> Term:
    return Term("pair", (lift(left), lift(right)))


def first(both: Term) -> Term:
    return Term("first", (both,))


def second(both: Term) -> Term:
    return Term("second", (both,))


def natural(integer: Operand) -> Term:
    """An integer that is not negative, as an element of NAT. The way back is automatic."""
    return Term("natural", (lift(integer, INT),))


def some(element: Term, condition: Operand) -> Term:
    """A fixed choice among the elements that meet the condition, if any does."""
    return Term("choose", (set_of(element, condition),))
