"""Sums of rational multiples of monomials: the arithmetic under each algebraic normal form.

A sum is a set of pairs of a monomial and its coefficient, none of which is 0. So two sums are
equal just if their sets are.
"""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import TypeVar

M = TypeVar("M", bound=Hashable)


def summed(terms: Iterable[tuple[M, Fraction]]) -> frozenset[tuple[M, Fraction]]:
    totals: dict[M, Fraction] = {}
    for monomial, coefficient in terms:
        totals[monomial] = totals[monomial] + coefficient if monomial in totals else coefficient
    return frozenset(term for term in totals.items() if term[1])


def scaled(
    terms: Iterable[tuple[M, Fraction]], factor: int | Fraction
) -> frozenset[tuple[M, Fraction]]:
    return frozenset((monomial, coefficient * factor) for monomial, coefficient in terms if factor)


def as_constant(terms: Iterable[tuple[M, Fraction]], unit: M) -> Fraction | None:
    """Its value, if it has no monomial but the unit."""
    coefficients = dict(terms)
    return coefficients.get(unit, Fraction(0)) if coefficients.keys() <= {unit} else None


def powers_of_product(
    left: Iterable[tuple[M, int]], right: Iterable[tuple[M, int]]
) -> dict[M, int]:
    """Each factor lists its atoms with their powers."""
    powers = dict(left)
    for atom, power in right:
        powers[atom] = powers.get(atom, 0) + power
    return powers
