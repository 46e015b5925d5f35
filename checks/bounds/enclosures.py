"""Evaluates an arithmetic term on balls, where exact powers and binomials would be enormous."""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from flint import arb

from pacproof.checks.bounds.balls import ball, log_binomial
from pacproof.checks.logic.terms import Term

# Rationals stay exact until they meet a ball, so 1 − ε loses nothing.
Value: TypeAlias = int | Fraction | arb

_OPERATORS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
}


def _binomial(n: int, k: int) -> Value:
    return log_binomial(n, k).exp() if 0 <= k <= n else 0


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "exp": lambda x: _as_ball(x).exp(),
    "log": lambda x: _as_ball(x).log(),
    "sqrt": lambda x: _as_ball(x).sqrt(),
    "power": lambda base, exponent: _as_ball(base) ** _as_ball(exponent),
    "binomial": _binomial,
}


def _as_ball(value: Value) -> arb:
    return value if isinstance(value, arb) else ball(value)


def enclose(term: Term, values: Mapping[Term, int | Fraction | Decimal]) -> arb:
    """A ball around the value of `term`. Where that is undefined, the ball decides nothing."""
    by_key = {x.key: ball(v) if isinstance(v, Decimal) else v for x, v in values.items()}
    return _as_ball(_value(term, by_key))


def _value(term: Term, values: Mapping[str, Value]) -> Value:
    if term.op == "var":
        return values[term.key]
    operands = [_value(operand, values) for operand in term.args]
    if term.op == "number":
        return Fraction(term.data) if isinstance(term.data, Fraction) else int(term.data)
    if term.op == "real":
        return operands[0]
    if term.op == "pow":
        return _FUNCTIONS["power"](operands[0], term.data)
    if term.op in _OPERATORS:
        if term.op == "div" or any(isinstance(operand, arb) for operand in operands):
            operands = [_as_ball(operand) for operand in operands]
        result: Value = _OPERATORS[term.op](*operands)
        return result
    if term.op == "call" and term.data.name in _FUNCTIONS:
        return _FUNCTIONS[term.data.name](*operands)
    if term.op == "call" and term.data.body is not None and term.data.itself is None:
        keys = (parameter.key for parameter in term.data.parameters)
        return _value(term.data.body, dict(zip(keys, operands, strict=True)))
    raise TypeError(f"`{term}` is not arithmetic, so a bound cannot use it")
