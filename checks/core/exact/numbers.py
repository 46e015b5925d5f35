"""Exact numbers, read from text and written back without passing through a float."""

import numbers
import re
from decimal import Decimal
from fractions import Fraction

from pacproof.checks.core.errors import InputError

Rational = int | Fraction

MAX_EXPONENT = 10_000
MAX_LENGTH = 4_000

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_DECIMAL = rf"(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][+-]?[0-9]+)?"
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?)(?P<top>{_DECIMAL})\s*(?:/\s*(?P<bottom>{_DECIMAL})|(?P<percent>%))?"
)


def exact(value: object, name: str) -> Fraction:
    """Return `value` as a fraction, or refuse it by `name` if it is not an exact number."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, bool):
        raise InputError(f"{name} is {value}, a truth value; give a number")
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal):
        return parse_exact(str(value), name)
    if isinstance(value, numbers.Real):
        raise InputError(
            f"{name} is the float {value}, which is not exact; "
            f'write it as text, "{value}", or as a Fraction'
        )
    raise InputError(
        f"{name} is of type {type(value).__name__}; give an int, a Fraction, a Decimal or text"
    )


def parse_exact(text: str, name: str) -> Fraction:
    """Read `0.05`, `5%`, `1/20`, `5e-2` or `10_000` exactly."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"{name} has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    match = _NUMBER.fullmatch(text.strip().replace("−", "-"))
    if match is None:
        if "," in text:
            raise InputError(
                f"{name} is {text!r}, which has a comma; "
                "write decimals with a point (0.05) and thousands as 10000 or 10_000"
            )
        raise InputError(
            f"{name} is {text!r}, which is not a number; write it like 0.05, 5%, 1/20 or 5e-2"
        )
    divisor = _decimal(match["bottom"] or ("100" if match["percent"] else "1"), name)
    if divisor == 0:
        raise InputError(f"{name} is {text!r}, which divides by zero")
    value = _decimal(match["top"], name) / divisor
    return -value if match["sign"] == "-" else value


def _decimal(text: str, name: str) -> Fraction:
    exponent = text.lower().partition("e")[2]
    if exponent and abs(int(exponent)) > MAX_EXPONENT:
        raise InputError(f"{name} has the exponent {exponent[:20]}; the limit is ±{MAX_EXPONENT:,}")
    return Fraction(text.replace("_", ""))


def unit_open(value: object, name: str) -> Fraction:
    """Return `value` as a fraction strictly between 0 and 1."""
    number = exact(value, name)
    if not 0 < number < 1:
        shown = value.strip() if isinstance(value, str) else format_exact(number)
        raise InputError(f"{name} is {shown}; it must lie strictly between 0 and 1")
    return number


def format_exact(value: Rational) -> str:
    """Write `12/49` or `3`, however many digits that takes."""
    # Decimal is free of the limit that `str` puts on the digits of an integer.
    top = str(Decimal(value.numerator))
    return top if value.denominator == 1 else f"{top}/{Decimal(value.denominator)}"


def simplest(value: Rational) -> Rational:
    """Return a whole number as an int."""
    return value.numerator if value.denominator == 1 else value
