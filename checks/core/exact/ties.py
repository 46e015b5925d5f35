"""Algebra that recognises exact ties, which balls of any precision leave undecided.

An expression is rewritten as a sum of rational multiples of monomials. A monomial is a product of
powers of atoms and one exponential, and roots of rationals are exponentials of logarithms of
primes. Every rewriting is an identity, so equal forms have equal values; unequal forms prove
nothing. Expressions are taken to be defined: `reals` checks each domain as it builds them.
"""

import math
from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pacproof.checks.core.exact.numbers import Rational, simplest
from pacproof.checks.core.exact.sparse import as_constant, powers_of_product, scaled, summed

MAX_PRODUCTS = 400
MAX_BITS = 2**16
_SMALL_PRIMES = [p for p in range(2, 1000) if all(p % q for q in range(2, math.isqrt(p) + 1))]


class _Atom(NamedTuple):
    operation: str
    argument: Hashable


class _Monomial(NamedTuple):
    powers: frozenset[tuple[_Atom, int]]
    exponent: "_Form"


_Form: TypeAlias = frozenset[tuple[_Monomial, Fraction]]
_ZERO: _Form = frozenset()
_UNIT = _Monomial(frozenset(), _ZERO)


class _TooLarge(Exception):
    """Expanding this would cost more than a tie is worth."""


class NormalForms:
    """The forms of the parts of one expression, each known by a number."""

    def __init__(self) -> None:
        self._forms: list[_Form] = []
        self._depths: list[int] = []
        self._numbers: dict[_Form, int] = {}

    def constant(self, value: Rational) -> int:
        return self._number(_constant(value), 0)

    def apply(self, operation: str, *operands: int) -> int:
        depth = max((self._depths[x] for x in operands), default=0)
        depth += operation not in ("add", "sub", "neg", "mul")
        try:
            if depth > 20 or len(operands) > 2:
                raise _TooLarge
            return self._number(_apply(operation, *(self._forms[x] for x in operands)), depth)
        except _TooLarge:
            # Left unexpanded, it still equals the same operation on equal operands.
            return self._number(_atom("unexpanded", (operation, operands)), 0)

    def rational(self, number: int) -> Rational | None:
        value = as_constant(self._forms[number], _UNIT)
        return None if value is None else simplest(value)

    def _number(self, form: _Form, depth: int) -> int:
        if form not in self._numbers:
            self._numbers[form] = len(self._forms)
            self._forms.append(form)
            self._depths.append(depth)
        return self._numbers[form]


def _apply(operation: str, x: _Form = _ZERO, y: _Form = _ZERO) -> _Form:
    if len(x) + len(y) > MAX_PRODUCTS:
        raise _TooLarge
    match operation:
        case "add":
            return summed([*x, *y])
        case "sub":
            return summed([*x, *scaled(y, -1)])
        case "neg":
            return scaled(x, -1)
        case "mul":
            return _multiply(x, y)
        case "div":
            return _divide(x, y)
        case "exp":
            return _exp(x)
        case "log":
            return _log(x)
        case "sqrt":
            return _sqrt(x)
        case "abs":
            return _abs(x)
    return _atom(operation, (x, y))


def _constant(value: Rational) -> _Form:
    return summed([(_UNIT, Fraction(value))])


def _atom(operation: str, argument: Hashable, power: int = 1) -> _Form:
    monomial = _Monomial(frozenset({(_Atom(operation, argument), power)}), _ZERO)
    return frozenset({(monomial, Fraction(1))})


def _content(x: _Form) -> Fraction:
    return max(abs(coefficient) for _, coefficient in x)


def _multiply(x: _Form, y: _Form) -> _Form:
    if len(x) * len(y) > MAX_PRODUCTS:
        raise _TooLarge
    terms: list[tuple[_Monomial, Fraction]] = []
    for left, a in x:
        for right, b in y:
            if min(_bits(a), _bits(b)) > MAX_BITS:
                raise _TooLarge
            powers = powers_of_product(left.powers, right.powers)
            terms += _term(a * b, powers, summed([*left.exponent, *right.exponent]))
    return summed(terms)


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _term(coefficient: Fraction, powers: dict[_Atom, int], exponent: _Form) -> _Form:
    """Reduce one term: squares of roots and whole multiples of logarithms come out."""
    factors: list[_Form] = []
    for atom, power in powers.items():
        if atom.operation == "sqrt" and power >= 2:
            assert isinstance(atom.argument, frozenset)
            factors += [atom.argument] * (power // 2)
            powers[atom] = power % 2
    rest = []
    for monomial, multiple in exponent:
        whole, argument = math.floor(multiple), _logarithm_argument(monomial)
        if whole and isinstance(argument, int):
            if abs(whole) * argument.bit_length() > MAX_BITS:
                raise _TooLarge
            coefficient *= Fraction(argument) ** whole
            multiple -= whole
        elif multiple == whole and 0 < whole <= 8 and isinstance(argument, frozenset):
            factors += [argument] * whole
            multiple -= whole
        rest.append((monomial, multiple))
    kept = frozenset(item for item in powers.items() if item[1])
    result = frozenset({(_Monomial(kept, summed(rest)), coefficient)})
    for factor in factors:
        result = _multiply(result, factor)
    return result


def _logarithm_argument(monomial: _Monomial) -> Hashable:
    if len(monomial.powers) == 1 and not monomial.exponent:
        [(atom, power)] = monomial.powers
        if atom.operation == "log" and power == 1:
            return atom.argument
    return None


def _divide(x: _Form, y: _Form) -> _Form:
    if len(y) == 1:
        [(monomial, coefficient)] = y
        inverted = {atom: -power for atom, power in monomial.powers}
        return _multiply(x, _term(1 / coefficient, inverted, scaled(monomial.exponent, -1)))
    if x:
        ratio = _content(x) / _content(y)
        for signed in (ratio, -ratio):
            if x == scaled(y, signed):
                return _constant(signed)
    return _multiply(x, _atom("sum", y, -1))


def _exp(x: _Form) -> _Form:
    return _term(Fraction(1), {}, x)


def _log(x: _Form) -> _Form:
    if len(x) == 1:
        [(monomial, coefficient)] = x
        if not monomial.powers:
            top, bottom = _log_whole(coefficient.numerator), _log_whole(coefficient.denominator)
            return summed([*monomial.exponent, *top, *scaled(bottom, -1)])
    content = _content(x)
    return summed([*_log(_constant(content)), *_atom("log", scaled(x, 1 / content))])


def _log_whole(n: int) -> _Form:
    if n.bit_length() > MAX_BITS:
        raise _TooLarge
    terms: list[tuple[_Monomial, Fraction]] = []
    for prime in _SMALL_PRIMES:
        if prime > n:
            break
        count = 0
        while n % prime == 0:
            n, count = n // prime, count + 1
        if count:
            terms += scaled(_atom("log", prime), count)
    count = 1
    while n > 1 and math.isqrt(n) ** 2 == n:
        n, count = math.isqrt(n), 2 * count
    return summed([*terms, *scaled(_atom("log", n), count if n > 1 else 0)])


def _is_exponential(x: _Form) -> bool:
    return len(x) == 1 and not next(iter(x))[0].powers


def _sqrt(x: _Form) -> _Form:
    if not x:
        return x
    if _is_exponential(x):
        return _exp(scaled(_log(x), Fraction(1, 2)))
    content = _content(x)
    return _multiply(_sqrt(_constant(content)), _atom("sqrt", scaled(x, 1 / content)))


def _abs(x: _Form) -> _Form:
    if not x or _is_exponential(x):
        return frozenset((monomial, abs(coefficient)) for monomial, coefficient in x)
    return _atom("abs", frozenset({x, scaled(x, -1)}))
