"""Real numbers whose comparisons are certain.

A `Real` is an expression together with an Arb ball that encloses its value. A comparison is
answered from the balls if they are apart, then by looking for an exact tie, then at rising
precision. Past `MAX_PRECISION` bits it raises `Undecided`.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact.numbers import Rational, exact, format_exact, simplest
from pacproof.checks.core.exact.ties import NormalForms

if TYPE_CHECKING:
    from flint import arb

FIRST_PRECISION = 64
MAX_PRECISION = 16_384
MAX_EXACT_BITS = 2**21

Number: TypeAlias = "int | Fraction | Real"
Reading = TypeVar("Reading", bound=Callable[..., Any])


@cache
def _flint() -> ModuleType:
    import flint

    return flint


# Any other operation is an `Operation`, or a method of Arb's balls.
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "abs": abs,
    # The argument is known not to be negative, though its ball may reach below zero.
    "sqrt": lambda x: x.nonnegative_part().sqrt(),
    "pi": lambda: _flint().arb.pi(),
}


class Operation(str):
    """The name of a function that brings its own reading on balls. It equals no other name."""

    on_balls: Callable[..., Any]

    def __new__(cls, name: str, on_balls: Callable[..., Any] | None = None) -> Operation:
        operation = super().__new__(cls, name)
        if on_balls is not None:
            operation.on_balls = on_balls
        return operation

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __hash__(self) -> int:
        return id(self)


def _on_balls(operation: str) -> Callable[..., Any]:
    if isinstance(operation, Operation):
        return operation.on_balls
    return _ARITHMETIC.get(operation) or getattr(_flint().arb, operation)


class Real:
    """A real number made by `exp`, `log`, `sqrt`, `PI`, `certified` functions and arithmetic.

    It has no hash, because equal values can be written in ways that no hash could match.
    """

    __slots__ = ("_ball", "_precision", "operands", "operation")
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, operation: str, *operands: Number) -> None:
        self.operation = operation
        self.operands = operands
        self._precision = 0
        self._ball: Any = None

    def __reduce__(self) -> tuple[type[Real], tuple[object, ...]]:
        return Real, (self.operation, *self.operands)

    def ball(self, precision: int = FIRST_PRECISION) -> arb:
        """Return a ball that encloses the value, computed with at least `precision` bits."""
        if self._precision < precision:
            context = _flint().ctx
            before, context.prec = context.prec, precision
            try:
                for node in self._bottom_up(lambda real: real._precision >= precision):
                    balls = [
                        x._ball if isinstance(x, Real) else rational_ball(x) for x in node.operands
                    ]
                    node._ball = _on_balls(node.operation)(*balls)
                    node._precision = precision
            finally:
                context.prec = before
        enclosure: arb = self._ball
        return enclosure

    def _bottom_up(self, done: Callable[[Real], bool]) -> Iterator[Real]:
        # No recursion: a sum of thousands of terms is a chain that deep.
        stack = [self]
        while stack:
            node = stack[-1]
            waiting = [x for x in node.operands if isinstance(x, Real) and not done(x)]
            if waiting:
                stack += waiting
            elif not done(stack.pop()):
                yield node

    def rational(self) -> Rational | None:
        """Return the value if algebra shows it to be rational. None proves nothing."""
        forms = NormalForms()
        seen: dict[int, int] = {}
        for node in self._bottom_up(lambda real: id(real) in seen):
            operands = [
                seen[id(x)] if isinstance(x, Real) else forms.constant(x) for x in node.operands
            ]
            seen[id(node)] = forms.apply(node.operation, *operands)
        return forms.rational(seen[id(self)])

    def __add__(self, other: Number) -> Number:
        return self if _is(_number(other), 0) else Real("add", self, other)

    def __radd__(self, other: Number) -> Number:
        return self + other

    def __sub__(self, other: Number) -> Number:
        return 0 if other is self else Real("sub", self, _number(other))

    def __rsub__(self, other: Number) -> Number:
        return Real("sub", _number(other), self)

    def __mul__(self, other: Number) -> Number:
        if not isinstance(_number(other), Real) and other in (0, 1):
            return self if other else 0
        if other is self and self.operation == "sqrt":
            return self.operands[0]
        return Real("mul", self, other)

    def __rmul__(self, other: Number) -> Number:
        return self * other

    def __truediv__(self, other: Number) -> Number:
        return divide(self, other)

    def __rtruediv__(self, other: Number) -> Number:
        return divide(other, self)

    def __pow__(self, other: Number) -> Number:
        return power(self, other)

    def __rpow__(self, other: Number) -> Number:
        return power(other, self)

    def __neg__(self) -> Real:
        return Real("neg", self)

    def __pos__(self) -> Real:
        return self

    def __abs__(self) -> Real:
        return Real("abs", self)

    def __lt__(self, other: Number) -> bool:
        return _compare(self, other) < 0

    def __le__(self, other: Number) -> bool:
        return _compare(self, other) <= 0

    def __gt__(self, other: Number) -> bool:
        return _compare(self, other) > 0

    def __ge__(self, other: Number) -> bool:
        return _compare(self, other) >= 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | Fraction | Real | float | Decimal):
            return NotImplemented
        return _compare(self, _number(other)) == 0

    def __bool__(self) -> bool:
        return _compare(self, 0) != 0

    def __floor__(self) -> int:
        return floor(self)

    def __ceil__(self) -> int:
        return ceil(self)

    def __repr__(self) -> str:
        return describe(self)


if not TYPE_CHECKING:
    Number = int | Fraction | Real  # a real union, so that `isinstance` accepts it

PI = Real("pi")


def rational_ball(value: Rational) -> arb:
    """Return a ball around `value`, at Arb's current precision."""
    ball: arb = _flint().arb(value.numerator)
    return ball if value.denominator == 1 else ball / value.denominator


def _number(value: object) -> Number:
    if isinstance(value, Real | Fraction) or type(value) is int:
        return value
    exact(value, "an operand")  # says what is wrong with a float or a bool
    raise InputError(f"an operand is of type {type(value).__name__}; give an int or a Fraction")


def _is(value: Number, rational: int) -> bool:
    return not isinstance(value, Real) and value == rational


def _precisions() -> Iterator[int]:
    precision = FIRST_PRECISION
    while precision <= MAX_PRECISION:
        yield precision
        precision *= 4


def _is_written_alike(left: Number, right: Number, depth: int = 6) -> bool:
    """Two runs of one computation, such as a step of a recursion, tie without any algebra."""
    if not isinstance(left, Real) or not isinstance(right, Real):
        return not isinstance(left, Real) and not isinstance(right, Real) and left == right
    if left is right or not depth or left.operation != right.operation:
        return left is right
    pairs = zip(left.operands, right.operands, strict=True)
    return all(_is_written_alike(mine, theirs, depth - 1) for mine, theirs in pairs)


def _compare(left: Real, right: Number) -> int:
    difference = left if _is(_number(right), 0) else Real("sub", left, right)
    for precision in _precisions():
        ball = difference.ball(precision)
        if ball > 0:
            return 1
        if ball < 0:
            return -1
        if ball.is_zero() or _is_written_alike(left, right):
            return 0
        if precision == FIRST_PRECISION and (value := difference.rational()) is not None:
            return (value > 0) - (value < 0)
    if _same_square(left, right):
        return 0
    raise Undecided(
        f"cannot tell {describe(left)} from {describe(right)} with {MAX_PRECISION:,} bits"
    )


def _same_square(left: Real, right: Number) -> bool:
    same_sign = Real("mul", left, right).ball(MAX_PRECISION) > 0
    squares = Real("sub", Real("mul", left, left), Real("mul", right, right))
    return bool(same_sign) and squares.rational() == 0


def divide(top: Number, bottom: Number) -> Number:
    """Exact division, of integers too."""
    top, bottom = _number(top), _number(bottom)
    if bottom == 0:
        raise Undefined("division by zero is undefined")
    if not isinstance(top, Real) and not isinstance(bottom, Real):
        return simplest(Fraction(top, bottom))
    if top is bottom:
        return 1
    return 0 if _is(top, 0) else Real("div", top, bottom)


def with_balls(run: Callable[..., Any], on_balls: Callable[..., Any]) -> Callable[..., Any]:
    """An exact reading with a quicker one on balls, which gets rationals as they are."""

    def both(*values: Any) -> Any:
        return run(*values)

    both.on_balls = on_balls  # type: ignore[attr-defined]
    return both


def _enclosed_by(operation: str | Callable[..., Any]) -> Callable[[Reading], Reading]:
    def on_balls(*values: Any) -> Any:
        function = _on_balls(operation) if isinstance(operation, str) else operation
        return function(*[rational_ball(x) if isinstance(x, Rational) else x for x in values])

    def marked(run: Reading) -> Reading:
        run.on_balls = on_balls  # type: ignore[attr-defined]
        return run

    return marked


def certified(name: str, on_balls: Callable[..., Any] | None = None) -> Callable[..., Number]:
    """The exact reading of a real function, from Arb's method of that name or from `on_balls`.

    That takes balls, and returns one that holds the function's value at every point of them.
    """
    operation = name if on_balls is None else Operation(name, on_balls)

    @_enclosed_by(operation)
    def run(*operands: Number) -> Number:
        value = Real(operation, *map(_number, operands))
        ball = value.ball()
        return simplest(_midpoint(ball)) if ball.is_exact() and abs(ball) < 2**60 else value

    return run


def enclosed(name: str, ball: arb) -> Real:
    """A number of which no more is known than that this ball holds it."""
    return Real(Operation(name, lambda: ball))


def rational_bounds(number: Number) -> tuple[Fraction, Fraction]:
    ball = Real("add", number, 0).ball()
    if not ball.is_finite() or not ball.abs_upper() < 2**MAX_PRECISION:
        raise Undecided("a number is too large to be bounded by fractions")
    if ball.abs_upper() * 2**MAX_PRECISION < 1:
        tiny = Fraction(1, 2**MAX_PRECISION)
        return tiny * -(not ball >= 0), tiny * (not ball <= 0)
    return _midpoint(ball.lower()), _midpoint(ball.upper())


sin, cos = certified("sin"), certified("cos")


@_enclosed_by("exp")
def exp(x: Number) -> Number:
    """The exponential function."""
    if isinstance(x, Real) and x.operation == "log":
        return x.operands[0]
    return 1 if _is(_number(x), 0) else Real("exp", x)


@_enclosed_by("log")
def log(x: Number) -> Number:
    """The natural logarithm of a positive number."""
    if isinstance(x, Real) and x.operation == "exp":
        return x.operands[0]
    if _number(x) <= 0:
        raise Undefined(f"the logarithm of {_brief(x)} is undefined: it is not positive")
    return 0 if _is(x, 1) else Real("log", x)


@_enclosed_by(lambda x: x.sqrt())
def sqrt(x: Number) -> Number:
    """The square root of a number that is not negative."""
    if _number(x) < 0:
        raise Undefined(f"the square root of {_brief(x)} is undefined: it is negative")
    root = None if isinstance(x, Real) else _rational_root(x, 2)
    return Real("sqrt", x) if root is None else root


def _rational_root(x: Rational, degree: int) -> Rational | None:
    roots = []
    for part in (x.numerator, x.denominator):
        if part > 1 and degree > part.bit_length():
            return None
        if part <= 1:
            root = part
        else:
            root = math.isqrt(part) if degree == 2 else int(_flint().fmpz(part).root(degree))
            if root**degree != part:
                return None
        roots.append(root)
    return simplest(Fraction(*roots))


@_enclosed_by(operator.pow)
def power(base: Number, exponent: Number) -> Number:
    """`base` to the power `exponent`, with 0**0 = 1."""
    base, exponent = _number(base), _number(exponent)
    if not isinstance(exponent, Real) and exponent.denominator == 1:
        return _whole_power(base, exponent.numerator)
    if base == 0:
        return _whole_power(0, (exponent > 0) - (exponent < 0))
    if base < 0:
        if exponent == (whole := floor(exponent)):
            return _whole_power(base, whole)
        raise Undefined(
            f"{_brief(base)} to the power {_brief(exponent)} is undefined: "
            "a negative number has whole powers only"
        )
    if not isinstance(exponent, Real):
        if not isinstance(base, Real):
            root = _rational_root(base, exponent.denominator)
            if root is not None:
                return _whole_power(root, exponent.numerator)
        elif exponent.denominator == 2:
            return _whole_power(sqrt(base), exponent.numerator)
    return exp(exponent * log(base))


def _whole_power(base: Number, exponent: int) -> Number:
    if exponent < 0:
        if base == 0:
            raise Undefined("a negative power of zero is undefined")
        return _whole_power(divide(1, base), -exponent)
    if isinstance(base, Real):
        if exponent.bit_length() > MAX_PRECISION:
            raise Undecided(f"an exponent of {exponent.bit_length():,} bits is too large")
        result: Number = 1
        for bit in bin(exponent)[2:]:
            result = result * result * (base if bit == "1" else 1)
        return result
    if base in (0, 1, -1):
        return 1 if exponent == 0 else int(base) ** (2 - exponent % 2)
    size = max(abs(base.numerator), base.denominator)
    if (size - 1).bit_length() * exponent > MAX_EXACT_BITS:
        raise Undecided(
            f"{_brief(base)} to the power {_brief(exponent)} is too large to compute exactly "
            f"(the limit is {MAX_EXACT_BITS:,} bits)"
        )
    result = base**exponent
    return result if isinstance(result, Real) else simplest(result)


def floor(x: Number) -> int:
    """The greatest integer that is at most `x`."""
    if not isinstance(x, Real):
        return math.floor(_number(x))
    for precision in _precisions():
        ball = x.ball(precision)
        if ball.is_finite() and ball.rad() * 8 < 1 and ball.abs_upper() < 2**precision:
            nearest = 0 if ball.abs_upper() * 2 < 1 else round(_midpoint(ball))
            return nearest if x >= nearest else nearest - 1
    raise Undecided(f"cannot round {describe(x)} to an integer with {MAX_PRECISION:,} bits")


def ceil(x: Number) -> int:
    """The least integer that is at least `x`."""
    return -floor(-_number(x))


def _midpoint(ball: arb) -> Fraction:
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def describe(number: Number, digits: int = 6) -> str:
    """Write a rational exactly and any other number to six digits, as `≈ 0.123457`."""
    if not isinstance(number, Real):
        return format_exact(number)
    for precision in _precisions():
        ball = number.ball(precision)
        if ball.is_finite() and ball.rel_accuracy_bits() >= 16 + 4 * digits:
            return f"≈ {ball.mid().str(digits, radius=False)}"
    if not ball.is_finite():
        return "a number too large to evaluate"
    if ball.rel_accuracy_bits() > 10:
        return f"≈ {ball.str(digits, radius=False)}"
    return "≈ 0" if ball.abs_upper() < 1 and ball.contains(0) else f"≈ {ball.str(6)}"


def approximately(number: Number, digits: int = 6) -> str:
    """Write any number to six digits."""
    return describe(Real("add", number, 0), digits)


def _brief(number: Number) -> str:
    if isinstance(number, Real):
        return describe(number).removeprefix("≈ ")
    if number.numerator.bit_length() + number.denominator.bit_length() > 200:
        return approximately(number).removeprefix("≈ ")
    return format_exact(number)
