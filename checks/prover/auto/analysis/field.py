"""Rational functions of variables, logarithms, exponentials and roots. Nothing here is proved."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import add, mul
from typing import Any, Literal, NamedTuple, TypeAlias

import flint

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.derived_rules import ZERO, real

# One of FLINT's polynomials over ℚ.
Poly: TypeAlias = Any
Kind: TypeAlias = Literal["variable", "pi", "exp", "log", "sqrt", "smooth"]
Monomial: TypeAlias = tuple[tuple["Atom", int], ...]

MAX_ATOMS = 96
MAX_MONOMIALS = 150

_RING: Any = flint.fmpq_mpoly_ctx.get(("a", MAX_ATOMS), "degrevlex")
UNIT: Poly = _RING.constant(1)


def constant(value: int | Fraction) -> Poly:
    return _RING.constant(flint.fmpq(value.numerator, value.denominator))


def fraction(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))


class Ratio(NamedTuple):
    top: Poly
    bottom: Poly = UNIT

    def reduced(self) -> Ratio:
        """In lowest terms, with a monic denominator."""
        common = self.top.gcd(self.bottom) * self.bottom.leading_coefficient()
        return Ratio(self.top / common, self.bottom / common)

    def plus(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def times(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.top, self.bottom * other.bottom)

    def negated(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def inverse(self) -> Ratio:
        return Ratio(self.bottom, self.top)


@dataclass(eq=False)
class Atom:
    """One unknown of the polynomials."""

    term: Term
    kind: Kind
    index: int
    argument: Ratio | None
    # The atoms in the argument, at any depth.
    inside: frozenset[Atom]
    # For a function that is known by its marked derivative: that, at the argument.
    slope: Callable[[], Ratio] | None = None

    def __hash__(self) -> int:
        return self.index

    @cached_property
    def poly(self) -> Poly:
        return _RING.gen(self.index)

    @cached_property
    def variables(self) -> frozenset[Atom]:
        return frozenset(each for each in (self, *self.inside) if each.kind == "variable")

    @property
    def is_transcendental(self) -> bool:
        """Whether it varies as no root of a polynomial does."""
        parts = (self, *self.inside)
        return any(each.kind in ("exp", "log", "smooth") and each.variables for each in parts)


def in_order(atoms: frozenset[Atom] | set[Atom]) -> list[Atom]:
    """An atom comes after those inside it."""
    return sorted(atoms, key=lambda atom: atom.index)


class Field:
    def __init__(self) -> None:
        self.atoms: dict[str, Atom] = {}
        self._indexed: list[Atom] = []
        self._monomials: dict[str, list[tuple[Any, Monomial]]] = {}

    def atom(self, term: Term, kind: Kind, argument: Ratio | None = None) -> Atom:
        if term.key not in self.atoms:
            if len(self.atoms) == MAX_ATOMS:
                raise Rejected("there are too many different terms")
            inside = self.reach(*argument or ())
            self._indexed.append(Atom(term, kind, len(self.atoms), argument, inside))
            self.atoms[term.key] = self._indexed[-1]
        return self.atoms[term.key]

    def monomials(self, poly: Poly) -> list[tuple[Any, Monomial]]:
        key = str(poly)
        if key not in self._monomials:
            if len(poly) > MAX_MONOMIALS:
                raise Rejected("a polynomial is too long")
            self._monomials[key] = [
                (
                    factor,
                    tuple((a, int(k)) for a, k in zip(self._indexed, powers, strict=False) if k),
                )
                for powers, factor in poly.terms()
            ]
        return self._monomials[key]

    def atoms_of(self, *polys: Poly) -> frozenset[Atom]:
        return frozenset(
            atom for poly in polys for _, powers in self.monomials(poly) for atom, _ in powers
        )

    def reach(self, *polys: Poly) -> frozenset[Atom]:
        """The atoms of the polynomials, and those inside them."""
        outer = self.atoms_of(*polys)
        return outer.union(*(atom.inside for atom in outer))

    def variables(self, poly: Poly) -> list[Atom]:
        return [atom for atom in in_order(self.reach(poly)) if atom.kind == "variable"]

    def is_transcendental(self, poly: Poly) -> bool:
        return any(atom.is_transcendental for atom in self.atoms_of(poly))

    def is_polynomial_in(self, poly: Poly, x: Atom) -> bool:
        return not any(x in atom.inside for atom in self.atoms_of(poly))

    def term(self, poly: Poly) -> Term:
        """Written with + and · alone, and the same for equal polynomials."""
        summands = []
        for factor, powers in self.monomials(poly):
            parts = [atom.term for atom, power in powers for _ in range(power)]
            scale = [] if parts and factor == 1 else [real(fraction(factor))]
            summands.append(reduce(mul, [*scale, *parts]))
        return reduce(add, summands) if summands else ZERO

    def quotient(self, ratio: Ratio) -> Term:
        top = self.term(ratio.top)
        return top if ratio.bottom.is_one() else top / self.term(ratio.bottom)

    def coefficients(self, poly: Poly, atom: Atom) -> list[Poly]:
        """Of the atom's powers, from the lowest."""
        found = []
        while not poly.is_zero():
            found.append(poly.subs({atom.index: 0}))
            poly = (poly - found[-1]) / atom.poly
        return found

    def line(self, poly: Poly, x: Atom) -> tuple[Poly, Poly] | None:
        """The constant term and the slope, if the polynomial is linear in x."""
        parts = self.coefficients(poly, x)
        return (parts[0], parts[1]) if len(parts) == 2 and self.is_polynomial_in(poly, x) else None

    def groups(self, poly: Poly, atoms: frozenset[Atom]) -> Iterator[tuple[Monomial, Poly]]:
        """Each product of the given atoms that occurs, with its coefficient."""
        found: dict[Monomial, Poly] = {}
        for factor, powers in self.monomials(poly):
            key = tuple(each for each in powers if each[0] in atoms)
            rest = product(tuple(each for each in powers if each[0] not in atoms))
            found[key] = found.get(key, 0) + factor * rest
        return iter(found.items())

    def derivative(self, ratio: Ratio, x: Atom) -> Ratio:
        top, bottom = (self._derivative(part, x) for part in ratio)
        cross = top.times(Ratio(ratio.bottom)).plus(bottom.times(Ratio(-ratio.top)))
        return cross.times(Ratio(UNIT, ratio.bottom**2)).reduced()

    def _derivative(self, poly: Poly, x: Atom) -> Ratio:
        total = Ratio(poly.derivative(x.index))
        for atom in self.atoms_of(poly):
            if atom.argument is not None and x in atom.inside:
                outer = (
                    atom.slope()
                    if atom.slope
                    else {
                        "exp": Ratio(atom.poly),
                        "log": atom.argument.inverse(),
                        "sqrt": Ratio(UNIT, 2 * atom.poly),
                    }[atom.kind]
                )
                chain = outer.times(self.derivative(atom.argument, x))
                total = total.plus(chain.times(Ratio(poly.derivative(atom.index)))).reduced()
        return total


def product(powers: Monomial) -> Poly:
    return reduce(mul, (atom.poly**power for atom, power in powers), UNIT)


def factors(poly: Poly) -> tuple[Fraction, list[tuple[Poly, int]]]:
    scale, found = poly.factor()
    return fraction(scale), sorted(
        ((each, int(power)) for each, power in found), key=lambda pair: (len(pair[0]), str(pair[0]))
    )
