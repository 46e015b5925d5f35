"""Polynomials whose unknowns are terms, written in one way whatever an index is called."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, reduce
from operator import add, mul

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.terms import Term, digest, number
from pacproof.checks.prover.auto.structure.steps import is_ring

# The keys of its unknowns, with repeats, in their order.
Monomial = tuple[str, ...]

_MOST_MONOMIALS = 250
_UNKNOWNS: dict[str, Term] = {}


def index_variable(depth: int, sort: Sort) -> Term:
    return Term("var", (), f"i{depth}_", sort)


@cache
def _rank(term: Term) -> tuple[str, tuple[int, ...]]:
    """Blind to which indices it has, except for their order."""
    if term.op == "var" and term.data[0] + term.data[-1] == "i_" and term.data[1:-1].isdigit():
        return "", (int(term.data[1:-1]),)
    if not term.free or not term.args:
        return term.key, ()
    ranks = list(map(_rank, term.args))
    label = term.data.key if term.op == "call" or term.op in BINDERS else str(term.data)
    return digest(term.op, label, *(r[0] for r in ranks)), tuple(i for r in ranks for i in r[1])


def _ordered(keys: Iterable[str]) -> Monomial:
    return tuple(sorted(keys, key=lambda key: _rank(_UNKNOWNS[key])))


def factors_of(monomial: Monomial) -> list[Term]:
    return [_UNKNOWNS[key] for key in monomial]


class Poly:
    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, Fraction]] = ()) -> None:
        total: dict[Monomial, Fraction] = {}
        for monomial, factor in terms:
            total[monomial] = total[monomial] + factor if monomial in total else factor
        self.terms = {monomial: factor for monomial, factor in total.items() if factor}

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __add__(self, other: Poly) -> Poly:
        return Poly([*self.terms.items(), *other.terms.items()])

    def __neg__(self) -> Poly:
        return self.scaled(Fraction(-1))

    def __sub__(self, other: Poly) -> Poly:
        return self + -other

    def __mul__(self, other: Poly) -> Poly:
        if len(self.terms) * len(other.terms) > 4 * _MOST_MONOMIALS:
            raise Rejected("a polynomial is too long")
        pairs = ((m, a, n, b) for m, a in self.terms.items() for n, b in other.terms.items())
        return Poly((_ordered(m + n) if m and n else m + n, a * b) for m, a, n, b in pairs)

    def scaled(self, factor: Fraction) -> Poly:
        return Poly((monomial, each * factor) for monomial, each in self.terms.items())

    @property
    def offset(self) -> Fraction:
        return self.terms.get((), Fraction(0))

    @property
    def constant(self) -> Fraction | None:
        return self.offset if self.terms.keys() <= {()} else None

    @property
    def unknowns(self) -> list[Term]:
        return factors_of(tuple(dict.fromkeys(key for each in self.in_order() for key in each)))

    def in_order(self) -> list[Monomial]:
        def rank(monomial: Monomial) -> tuple[object, ...]:
            ranks = list(map(_rank, factors_of(monomial)))
            return not monomial, [name for name, _ in ranks], [indices for _, indices in ranks]

        return sorted(self.terms, key=rank)

    def where(self, is_kept: Callable[[list[Term]], bool]) -> Poly:
        return Poly(each for each in self.terms.items() if is_kept(factors_of(each[0])))

    def divided(self, divisor: Monomial) -> tuple[Poly, Poly]:
        """The quotient of the monomials that the divisor divides, and the other monomials."""
        quotient, rest = [], []
        for monomial, factor in self.terms.items():
            left = list(monomial)
            if all(key in left and not left.remove(key) for key in divisor):  # type: ignore[func-returns-value]
                quotient.append((tuple(left), factor))
            else:
                rest.append((monomial, factor))
        return Poly(quotient), Poly(rest)

    def grouped(self, varies: Callable[[Term], bool]) -> dict[Monomial, Poly]:
        """Each product of the unknowns that vary, with its coefficient."""
        groups: dict[Monomial, Poly] = {}
        for monomial in self.in_order():
            inside = tuple(key for key in monomial if varies(_UNKNOWNS[key]))
            outside = tuple(key for key in monomial if key not in inside)
            groups[inside] = groups.get(inside, Poly()) + Poly([(outside, self.terms[monomial])])
        return groups

    def term(self, sort: Sort = REAL) -> Term:
        if len(self.terms) > _MOST_MONOMIALS:
            raise Rejected("a polynomial is too long")
        summands = []
        for monomial in self.in_order():
            factor = self.terms[monomial]
            scale = [] if monomial and factor == 1 else [literal(factor, sort)]
            summands.append(reduce(mul, [*scale, *([product_of(monomial)] if monomial else [])]))
        return reduce(add, summands) if summands else number(0, sort)


def literal(value: Fraction | int, sort: Sort = REAL) -> Term:
    return number(int(value) if sort is INT else value, sort)


ZERO, ONE = literal(0), literal(1)


def product_of(monomial: Monomial) -> Term:
    return reduce(mul, factors_of(monomial)) if monomial else ONE


@cache
def poly_of(term: Term) -> Poly:
    if term.op == "number":
        return Poly([((), Fraction(term.data))])
    if not is_ring(term):
        _UNKNOWNS.setdefault(term.key, term)
        return Poly([((term.key,), Fraction(1))])
    parts = list(map(poly_of, term.args))
    match term.op:
        case "add":
            return parts[0] + parts[1]
        case "sub":
            return parts[0] - parts[1]
        case "neg":
            return -parts[0]
        case "div":
            return parts[0].scaled(1 / term.args[1].data)
    return reduce(mul, parts * term.data if term.op == "pow" else parts)
