"""The positive decimals of twelve significant digits, numbered in order; 1 has the number 0."""

import decimal
from decimal import Decimal
from fractions import Fraction

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact.numbers import MAX_EXPONENT, Rational, format_exact, simplest

DIGITS = 12
_FIRST: int = 10 ** (DIGITS - 1)
PER_DECADE = 9 * _FIRST


def _context(rounding: str, digits: int = DIGITS) -> decimal.Context:
    return decimal.Context(digits, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=[])


_UP, _DOWN = _context(decimal.ROUND_CEILING), _context(decimal.ROUND_FLOOR)


def numbered(index: int) -> Decimal:
    decade, offset = divmod(index, PER_DECADE)
    return Decimal(_FIRST + offset).scaleb(decade - DIGITS + 1, _UP).normalize(_UP)


def index_above(value: Rational) -> int:
    """The number of the least decimal that is at least `value`."""
    return _index(_UP.divide(value.numerator, value.denominator))


def index_below(value: Rational) -> int:
    """The number of the greatest decimal that is at most `value`."""
    return _index(_DOWN.divide(value.numerator, value.denominator))


def _index(value: Decimal) -> int:
    decade = value.adjusted()
    return decade * PER_DECADE + int(value.scaleb(DIGITS - 1 - decade, _UP)) - _FIRST


def _terminating(value: Rational) -> Decimal | None:
    places = value.denominator.bit_length()
    if pow(10, places, value.denominator):
        return None
    context = _context(decimal.ROUND_CEILING, places + value.numerator.bit_length())
    return context.divide(value.numerator, value.denominator).normalize(context)


def to_decimal(value: Rational) -> Decimal:
    """A positive `value` itself if its expansion ends, and otherwise the next decimal above."""
    return _terminating(value) or numbered(index_above(value))


def to_rational(value: Rational | Decimal) -> Rational:
    if isinstance(value, Decimal) and abs(value.adjusted()) > 10 * MAX_EXPONENT:
        raise Undecided(f"{written(value)} is too small to write as a fraction")
    return simplest(Fraction(value))


def times(value: Decimal, factor: int) -> Decimal:
    """Rounded up."""
    return _UP.multiply(value, factor).normalize(_UP)


def written(value: Decimal) -> str:
    return f"{value:e}" if value.adjusted() < -4 else str(value).lower()


def brief(value: Rational) -> str:
    """A number for a message or a table: as a decimal if that is exact, else as a fraction."""
    if value.denominator == 1 and abs(value.numerator) < 10**30:
        return str(value)
    expansion = _terminating(value)
    return format_exact(value) if expansion is None else written(expansion)
