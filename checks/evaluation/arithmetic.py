"""The numbers behind an evaluation, and what the built-in operators compute with them."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from pacproof.checks.core.errors import Undecided, Unspecified
from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.reals import Number, Real
from pacproof.checks.evaluation.truth import certain, negation
from pacproof.checks.evaluation.universe import MOST_VALUES

Function = Callable[..., Any]

# Less than a whole number may have, since each product of fractions takes a common divisor.
_FRACTION_BITS = 2**18


@dataclass(frozen=True)
class Arithmetic:
    """Integers are exact in every arithmetic. Real numbers need not be."""

    operations: Mapping[str, Function]
    # What to call in the place of an executable reading, if anything.
    readings: Callable[[Function], Function | None]
    # If not, a definition whose reading has no replacement is evaluated by its body.
    is_exact: bool = False
    # How many terms the sums of one evaluation may have in all.
    most_terms: int | None = None


def _item(items: tuple[Any, ...], position: int) -> Any:
    if not 0 <= position < len(items):
        raise Unspecified(f"a tuple of length {len(items)} has no specified entry {position}")
    return items[position]


def _built(count: int, entry: Callable[[int], Any]) -> tuple[Any, ...]:
    if not 0 <= count <= MOST_VALUES:
        raise Undecided(f"a tuple of length {count} cannot be built")
    return tuple(map(certain, map(entry, range(count))))


def _natural(integer: int) -> int:
    if integer < 0:
        raise Unspecified(f"no natural is specified for {integer}")
    return integer


def _power(base: Number, exponent: Number, most_bits: int, fraction_bits: int) -> Number:
    """Past its limit of bits a power is enclosed in a ball, which is quick but for a tie."""
    if isinstance(base, Real) or type(exponent) is not int or base in (0, 1, -1):
        return reals.power(base, exponent)
    bits = (max(abs(base.numerator), base.denominator) - 1).bit_length() * abs(exponent)
    is_whole = base.denominator == 1 and exponent > 0
    if bits <= (most_bits if is_whole else min(most_bits, fraction_bits)):
        return reals.power(base, exponent)
    if exponent.bit_length() > 1_000:
        raise Undecided(f"an exponent of {exponent.bit_length():,} bits is too large to evaluate")
    size = reals.exp(exponent * reals.log(base if base > 0 else -base))
    return -size if base < 0 and exponent % 2 else size


def _product(left: Number, right: Number, fraction_bits: int) -> Number:
    """A recursion that multiplies its terms doubles their digits at every step."""
    if type(left) is type(right) is Fraction:
        bits = min(left.denominator.bit_length(), right.denominator.bit_length())
        if bits > 4 * fraction_bits:
            return Real("mul", left, right)
    return left * right


OPERATIONS: dict[str, Function] = {
    "not": negation, "le": operator.le, "lt": operator.lt, "eq": operator.eq, "add": operator.add,
    "sub": operator.sub, "mul": operator.mul, "neg": operator.neg, "div": reals.divide,
    "pow": reals.power, "quotient": operator.floordiv, "remainder": operator.mod,
    "floor": reals.floor, "length": len, "item": _item, "tuple": _built,
    "pair": lambda left, right: (certain(left), certain(right)), "first": operator.itemgetter(0),
    "second": operator.itemgetter(1), "natural": _natural,
}  # fmt: skip


def exact(
    most_bits: int = reals.MAX_EXACT_BITS,
    most_terms: int | None = None,
    fraction_bits: int = _FRACTION_BITS,
) -> Arithmetic:
    """Fractions, and certified reals where a value is irrational or enormous."""
    power = partial(_power, most_bits=most_bits, fraction_bits=fraction_bits)
    # The literal power of an integer may be needed as an integer.
    literal: dict[str, Callable[..., Any]] = {
        "pow": lambda base, k: (reals.power if type(base) is int else power)(base, k),
        "mul": partial(_product, fraction_bits=fraction_bits),
    }
    return Arithmetic(OPERATIONS | literal, {reals.power: power}.get, True, most_terms)


EXACT = exact()
