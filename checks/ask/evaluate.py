"""Evaluates a parsed statement exactly, or with certified balls where a value is irrational.

It raises `Undefined` where the statement has no value, and `Undecided` where the answer is out of
reach. The left side of `and`, `or` and `->` guards the right.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from pacproof.checks.errors import Undecided, Undefined
from pacproof.checks.exact import reals
from pacproof.checks.exact.numbers import simplest
from pacproof.checks.exact.reals import Number, Real
from pacproof.checks.parsing.tree import Node

MAX_TERMS = 100_000
MAX_FACTORIAL = 50_000
# A larger power of a fraction is enclosed in a ball, since fractions take quadratic time.
MAX_POWER_BITS = 2**18

Values = Mapping[str, Number | bool]

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "eq": operator.eq,
    "ne": operator.ne,
}


def value(expression: Node, values: Values, *, terms: int = MAX_TERMS) -> Number:
    """The value of an expression. Its sums may have `terms` terms in all."""
    return _Evaluation(terms).number(expression, values)


def holds(
    formula: Node, values: Values, *, terms: int = MAX_TERMS, bits: int = reals.MAX_EXACT_BITS
) -> bool:
    """Whether a formula is true. `values` gives each name a number and each atom a bool.

    A power of more than `bits` bits is enclosed in a ball, which is quicker but decides no tie.
    """
    return _Evaluation(terms, bits).truth(formula, values)


class _Evaluation:
    def __init__(self, terms: int, bits: int = reals.MAX_EXACT_BITS) -> None:
        self.operations: dict[str, Callable[..., Number]] = {
            **_OPERATIONS,
            "pow": partial(_power, most_bits=bits),
        }
        self.limit = self.terms_left = terms

    def truth(self, node: Node, values: Values) -> bool:
        match node.op, node.args:
            case "atom", _:
                return bool(values[node.name])
            case "not", (operand,):
                return not self.truth(operand, values)
            case "and", (left, right):
                return self.truth(left, values) and self.truth(right, values)
            case "or", (left, right):
                return self.truth(left, values) or self.truth(right, values)
            case "implies", (left, right):
                return not self.truth(left, values) or self.truth(right, values)
            case "iff", (left, right):
                return self.truth(left, values) == self.truth(right, values)
        return bool(_COMPARISONS[node.op](*(self.number(side, values) for side in node.args)))

    def number(self, node: Node, values: Values) -> Number:
        if node.op == "number":
            return node.value
        if node.op == "name":
            return values[node.name]
        if node.op == "sum":
            return self.total(node, values)
        operands = [self.number(arg, values) for arg in node.args]
        try:
            result = self.operations[node.op](*operands)
        except Undefined as error:
            raise _undefined(node, error) from None
        return simplest(result) if isinstance(result, Fraction) else result

    def total(self, node: Node, values: Values) -> Number:
        term, *limits = node.args
        ends = [self.number(limit, values) for limit in limits]
        try:
            first, last = (_whole(end, "a limit of a sum") for end in ends)
        except Undefined as error:
            raise _undefined(node, error) from None
        self.terms_left -= max(0, last - first + 1)
        if self.terms_left < 0:
            raise Undecided(f"{node.source} is too long: the limit is {self.limit:,} terms")
        terms = (self.number(term, {**values, node.name: at}) for at in range(first, last + 1))
        result = _added_in_halves(terms, last - first + 1)
        return simplest(result) if isinstance(result, Fraction) else result


def _added_in_halves(terms: Iterator[Number], count: int) -> Number:
    """One by one, fractions would take quadratic time."""
    if count <= 1:
        return next(terms, 0)
    return _added_in_halves(terms, count // 2) + _added_in_halves(terms, count - count // 2)


def magnitude(number: Number) -> Number:
    """`abs`, with the type that mypy does not infer for a union."""
    return abs(number) if isinstance(number, Real) else simplest(abs(Fraction(number)))


def _undefined(node: Node, error: Undefined) -> Undefined:
    return Undefined(f"in {' '.join(node.source.split())}, {error}")


def _whole(number: Number, role: str) -> int:
    whole = reals.floor(number)
    if number != whole:
        raise Undefined(f"{role} is undefined at {reals.describe(number)}: it is not an integer")
    return whole


def _natural(number: Number, role: str) -> int:
    if number < 0:
        raise Undefined(f"{role} is undefined at {reals.describe(number)}: it is negative")
    return _whole(number, role)


def _power(base: Number, exponent: Number, most_bits: int) -> Number:
    if isinstance(base, Real) or not isinstance(exponent, int) or base in (0, 1, -1):
        return reals.power(base, exponent)
    bits = (max(abs(base.numerator), base.denominator) - 1).bit_length() * abs(exponent)
    is_whole = base.denominator == 1 and exponent > 0
    if bits <= (most_bits if is_whole else min(most_bits, MAX_POWER_BITS)):
        return reals.power(base, exponent)
    if exponent.bit_length() > 1_000:
        raise Undecided(f"an exponent of {exponent.bit_length():,} bits is too large to evaluate")
    size = reals.exp(exponent * reals.log(magnitude(base)))
    return -size if base < 0 and exponent % 2 else size


def _log(number: Number, base: Number | None = None) -> Number:
    if base is None:
        return reals.log(number)
    if base <= 0 or base == 1:
        raise Undefined(f"a logarithm to the base {reals.describe(base)} is undefined")
    return reals.divide(reals.log(number), reals.log(base))


def _factorial(number: Number) -> int:
    count = _natural(number, "the factorial")
    if count > MAX_FACTORIAL:
        raise Undecided(f"a factorial is too large to evaluate: the limit is {MAX_FACTORIAL:,}!")
    return math.factorial(count)


def _binomial(top: Number, bottom: Number) -> int:
    n, k = _natural(top, "the binomial coefficient"), _whole(bottom, "the binomial coefficient")
    if not 0 <= k <= n:
        return 0
    if min(n, min(k, n - k) * n.bit_length()) > MAX_POWER_BITS:
        raise Undecided(
            f"a binomial coefficient is too large: the limit is {MAX_POWER_BITS:,} bits"
        )
    return math.comb(n, k)


def _extreme(sign: int) -> Callable[[Number, Number], Number]:
    def choose(left: Number, right: Number) -> Number:
        return left if sign * left >= sign * right else right

    return choose


_OPERATIONS: dict[str, Callable[..., Number]] = {
    "pi": lambda: reals.PI,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
    "div": reals.divide,
    "exp": reals.exp,
    "log": _log,
    "sqrt": reals.sqrt,
    "abs": abs,
    "floor": reals.floor,
    "ceil": reals.ceil,
    "min": _extreme(-1),
    "max": _extreme(1),
    "factorial": _factorial,
    "binomial": _binomial,
}
