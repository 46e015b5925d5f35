"""Polynomial normal forms, by which the search sees that n + 1 − 1 is n.

They only guide the search. What a proof needs of them, the kernel derives again.
"""

from collections.abc import Hashable
from fractions import Fraction
from functools import cache

from pacproof.checks.core.exact.sparse import as_constant, powers_of_product, scaled, summed
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.terms import Term

Monomial = frozenset[tuple[Hashable, int]]
Polynomial = frozenset[tuple[Monomial, Fraction]]

_MAX_PRODUCTS = 300
_ONE: Monomial = frozenset()


@cache
def shape(term: Term) -> Hashable:
    """Terms with one shape are equal, by algebra inside their arguments."""
    if term.op in BINDERS or not term.args:
        return term.key
    head = term.data.key if term.op == "call" else (term.op, term.data)
    return head, *(polynomial(arg) if arg.sort in (INT, REAL) else shape(arg) for arg in term.args)


@cache
def polynomial(term: Term) -> Polynomial:
    match term.op:
        case "number":
            return summed([(_ONE, Fraction(term.data))])
        case "real":
            return polynomial(term.args[0])
        case "neg":
            return scaled(polynomial(term.args[0]), Fraction(-1))
        case "add":
            return summed([*polynomial(term.args[0]), *polynomial(term.args[1])])
        case "sub":
            return difference(*term.args)
        case "div" if divisor := constant(term.args[1]):
            return scaled(polynomial(term.args[0]), 1 / divisor)
        case "mul" | "pow":
            factors = term.args if term.op == "mul" else term.args * term.data
            if (product := _product([polynomial(factor) for factor in factors])) is not None:
                return product
    return frozenset({(frozenset({(shape(term), 1)}), Fraction(1))})


def difference(left: Term, right: Term) -> Polynomial:
    return summed([*polynomial(left), *scaled(polynomial(right), Fraction(-1))])


def constant(term: Term) -> Fraction | None:
    return as_constant(polynomial(term), _ONE)


@cache
def evident(formula: Term) -> bool | None:
    """The truth of a formula, if algebra alone settles it."""
    op = formula.op
    if op in ("le", "lt", "eq") and formula.args[0].sort is not BOOL:
        gap = as_constant(difference(*formula.args), _ONE)
        return None if gap is None else {"le": gap <= 0, "lt": gap < 0, "eq": gap == 0}[op]
    if op not in ("not", "and", "or", "implies"):
        return {"true": True, "false": False}.get(op)
    parts = [evident(arg) for arg in formula.args]
    if op in ("not", "implies") and parts[0] is not None:
        parts[0] = not parts[0]
    decisive = op != "and"
    return decisive if decisive in parts else None if None in parts else not decisive


def _product(factors: list[Polynomial]) -> Polynomial | None:
    result = factors[0]
    for factor in factors[1:]:
        if len(result) * len(factor) > _MAX_PRODUCTS:
            return None
        result = summed((_times(m, n), a * b) for m, a in result for n, b in factor)
    return result


def _times(left: Monomial, right: Monomial) -> Monomial:
    return frozenset(powers_of_product(left, right).items())
