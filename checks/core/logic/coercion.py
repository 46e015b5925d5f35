"""Turns Python values into terms, with ℕ ⊂ ℤ ⊂ ℝ applied where an operator needs it."""

from __future__ import annotations

from fractions import Fraction
from typing import Protocol, TypeAlias

from pacproof.checks.core.logic.operators import WITH_LITERAL
from pacproof.checks.core.logic.sorts import INT, NAT, REAL, Sort, SortError
from pacproof.checks.core.logic.substitution import apply, as_real, shift
from pacproof.checks.core.logic.terms import FALSE, TRUE, Term, number


class Denotes(Protocol):
    def as_term(self) -> Term: ...


Operand: TypeAlias = Term | int | Fraction | Denotes

_WIDTH = {NAT: 0, INT: 1, REAL: 2}


def lift(value: object, sort: Sort | None = None) -> Term:
    """`value` as a term, widened to `sort` if that is possible without changing it."""
    if type(value) is Term:
        term = value
    elif isinstance(value, bool):
        term = TRUE if value else FALSE
    elif isinstance(value, int):
        term = number(int(value))
    elif isinstance(value, Fraction):
        term = number(value, REAL)
    elif isinstance(value, float):
        raise SortError(f"the float {value!r} is not exact; write Fraction('{value!r}')")
    elif hasattr(value, "as_term"):
        term = value.as_term()
    else:
        raise SortError(f"{value!r} is not a term or an exact number")
    return term if sort is None or term.sort is sort else _widen(term, sort)


def _widen(term: Term, sort: Sort) -> Term:
    if sort is NAT and term.op == "number" and term.sort is INT and term.data >= 0:
        return Term("natural", (term,))
    if term.sort is NAT and sort in (INT, REAL):
        term = Term("value", (term,))
    if term.sort is INT and sort is REAL:
        return as_real(term)
    if term.sort.name == sort.name == "Fun" and term.sort.args[1] in (NAT, INT):
        domain = term.sort.args[0]
        result = apply(shift(term, 1), Term("bound", (), 0, domain))
        widened = _widen(result, sort.args[1])
        if widened is not result:
            return Term("lambda", (widened,), domain, hint=term.hint if term.op == "lambda" else "")
    return term


def unify(*operands: object, at_least: Sort = NAT) -> tuple[Term, ...]:
    """The operands as terms, with numbers widened to one sort."""
    terms = tuple(map(lift, operands))
    if not all(term.sort in _WIDTH for term in terms):
        return terms
    widest = max([at_least, *(term.sort for term in terms)], key=_WIDTH.__getitem__)
    return tuple([lift(term, widest) for term in terms])


def combine(op: str, *operands: object) -> Term:
    """What one of Python's operators means on terms."""
    if op in ("and", "or"):
        left, right = map(lift, operands)
        return Term(op, (*(left.args if left.op == op else (left,)), right))
    if op in ("ge", "gt"):
        sides = unify(*operands, at_least=INT)[::-1]
        return Term("le" if op == "ge" else "lt", sides, hint="reversed")
    if op == "apply":
        function = lift(operands[0])
        if function.sort.name != "Fun":
            raise SortError(f"`{function}`, of sort {function.sort}, takes no argument")
        return apply(function, lift(operands[1], function.sort.args[0]))
    if op == "item":
        return Term(op, (lift(operands[0]), lift(operands[1], INT)))
    if op in WITH_LITERAL:
        if type(operands[1]) is not int or operands[1] < 1:
            raise SortError(
                "`**`, `//` and `%` take a positive literal on the right; "
                "for a variable exponent write power(base, n) from the library"
            )
        return Term(op, unify(operands[0], at_least=INT), operands[1])
    if op == "abs":
        (term,) = unify(*operands, at_least=INT)
        return Term("ite", (term < 0, -term, term), hint="abs")
    least = {"div": REAL, "eq": NAT}.get(op, INT)
    return Term(op, unify(*operands, at_least=least))
