"""Writes an exact number as a line would."""

from pacproof.checks.core.exact.numbers import format_exact
from pacproof.checks.core.exact.reals import Number, Operation, Real

_SIGNS = {"add": " + ", "sub": " - ", "mul": "*", "div": "/"}
_MOST_PARTS = 400


def is_brief(number: Number) -> bool:
    """Whether it can be written out. A recursion doubles the text of its result at every step."""
    waiting, parts = [number], 0
    while waiting and (parts := parts + 1) <= _MOST_PARTS:
        if isinstance(part := waiting.pop(), Real):
            if isinstance(part.operation, Operation):
                return False
            waiting += part.operands
    return not waiting


def spell(number: Number, *, nested: bool = False) -> str:
    """An exact value, in the syntax of statements."""
    if not isinstance(number, Real):
        text = format_exact(number)
        return f"({text})" if nested and not text.isdecimal() else text
    if number.operation == "pi":
        return "pi"
    match number:
        case Real(operation="exp", operands=(Real(operation="mul", operands=(inner, exponent)),)):
            if isinstance(inner, Real) and inner.operation == "log":
                base = spell(inner.operands[0], nested=True)
                text = f"{base}^{spell(exponent, nested=True)}"
                return f"({text})" if nested else text
    if number.operation not in (*_SIGNS, "neg"):
        return f"{number.operation}({', '.join(map(spell, number.operands))})"
    is_sum = number.operation in ("add", "sub")
    parts = [
        spell(operand, nested=not is_sum or isinstance(operand, Real) or operand < 0)
        for operand in number.operands
    ]
    text = f"-{parts[0]}" if number.operation == "neg" else _SIGNS[number.operation].join(parts)
    return f"({text})" if nested else text
