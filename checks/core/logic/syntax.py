"""Python's operators on terms."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn, cast

if TYPE_CHECKING:
    from pacproof.checks.core.logic.coercion import Operand
    from pacproof.checks.core.logic.terms import Term


@cache
def _later(module: str) -> Any:
    # These modules are built on terms, so they cannot be imported before terms exist.
    return import_module(f"{__package__}.{module}")


def _combine(op: str, *operands: object) -> Term:
    return cast("Term", _later("coercion").combine(op, *operands))


class Syntax:
    __slots__ = ()

    # Terms are shared, so hashing by identity never makes a dictionary call `==`.
    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"the formula `{self}` has no Python truth value. Write a & b, a | b and ~a for "
            "`and`, `or` and `not`; between(a, x, b) or (a <= x) & (x < b) for a chained "
            "comparison; S(x) for `x in S`; and if_else(c, a, b) for a conditional"
        )

    def __contains__(self, element: object) -> NoReturn:
        raise TypeError("`x in S` would be a Python truth value; write S(x)")

    def __iter__(self) -> NoReturn:
        raise TypeError(f"Python cannot loop over the term `{self}`; use for_all or exists")

    def __repr__(self) -> str:
        return str(_later("printing").as_text(self))

    def _repr_latex_(self) -> str:
        return f"${_later('printing').as_latex(self)}$"

    def __eq__(self, other: Operand) -> Term:  # type: ignore[override]
        return _combine("eq", self, other)

    def __ne__(self, other: Operand) -> Term:  # type: ignore[override]
        return _combine("not", _combine("eq", self, other))

    def __le__(self, other: Operand) -> Term:
        return _combine("le", self, other)

    def __lt__(self, other: Operand) -> Term:
        return _combine("lt", self, other)

    def __ge__(self, other: Operand) -> Term:
        return _combine("ge", self, other)

    def __gt__(self, other: Operand) -> Term:
        return _combine("gt", self, other)

    def __and__(self, other: Operand) -> Term:
        return _combine("and", self, other)

    def __or__(self, other: Operand) -> Term:
        return _combine("or", self, other)

    def __invert__(self) -> Term:
        return _combine("not", self)

    def __neg__(self) -> Term:
        return _combine("neg", self)

    def __abs__(self) -> Term:
        return _combine("abs", self)

    def __add__(self, other: Operand) -> Term:
        return _combine("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return _combine("add", other, self)

    def __sub__(self, other: Operand) -> Term:
        return _combine("sub", self, other)

    def __rsub__(self, other: Operand) -> Term:
        return _combine("sub", other, self)

    def __mul__(self, other: Operand) -> Term:
        return _combine("mul", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return _combine("mul", other, self)

    def __truediv__(self, other: Operand) -> Term:
        return _combine("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return _combine("div", other, self)

    def __floordiv__(self, divisor: int) -> Term:
        return _combine("quotient", self, divisor)

    def __mod__(self, divisor: int) -> Term:
        return _combine("remainder", self, divisor)

    def __pow__(self, exponent: int) -> Term:
        return _combine("pow", self, exponent)

    def __rpow__(self, base: object) -> NoReturn:
        raise TypeError("`**` takes a literal exponent; write power(base, n) from the library")

    def __getitem__(self, position: Operand) -> Term:
        return _combine("item", self, position)

    def __call__(self, *arguments: Operand) -> Term:
        result = cast("Term", self)
        for argument in arguments:
            result = _combine("apply", result, argument)
        return result
