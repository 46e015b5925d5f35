"""Writes a witness, and says why a statement is false there."""

from functools import partial
from typing import Any

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.reals import Number, Real
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.refuter.points import Point, magnitude, size
from pacproof.checks.tools.ask.question import Question, sides

# The evaluator would name the library's symbols and their parameters, which nobody typed.
_UNDEFINED = {
    "log": "the logarithm of a number that is not positive",
    "log_to_base": "a logarithm whose number or base is not positive, or whose base is 1,",
    "sqrt": "the square root of a negative number",
    "integer_power": "a negative power of zero",
    "real_power": "a negative power of zero, or a fractional power of a negative number,",
    "factorial": "the factorial of a negative number",
    "binomial": "the binomial coefficient of a negative number",
    "whole": "a factorial, binomial coefficient or limit of a sum at a non-integer",
}


def value_at(point: Point, term: Term, question: Question, evaluator: Evaluator) -> Any:
    """The number or the truth value of a part of the question."""
    evaluator.values.update({question.variables[name].key: point[name] for name in point})
    evaluator.obstacle = ""
    found = evaluator.value(term)
    # An undecided part may be undefined, even where the other parts settle the whole.
    if evaluator.obstacle:
        raise Undecided(evaluator.obstacle)
    return found


def why_undefined(question: Question, error: Undefined) -> str:
    part = error.term
    if part is None:
        return str(error)
    cause = _UNDEFINED.get(part.data.name) if part.op == "call" else None
    why = f"{cause} is undefined" if cause else str(error)
    return f"in {question.source(part)}, {why}"


def why_false(question: Question, point: Point, evaluator: Evaluator) -> str:
    value = partial(value_at, point, question=question, evaluator=evaluator)
    formula = question.conclusion
    while formula.op in ("and", "implies"):
        parts = formula.args[formula.op == "implies" :]
        formula = next(part for part in parts if not value(part))
    source, compared = question.source(formula), sides(formula)
    if not compared:
        return f"{source} is false"
    left_side, right_side = map(value, compared)
    shown = _brief(left_side), _brief(right_side)
    if left_side == right_side:
        return f"{source} is false: both sides are {shown[isinstance(left_side, Real)]}"
    reason = f"{source} is false: the left side is {shown[0]} and the right {shown[1]}"
    if "≈" in shown[0] + shown[1] and _is_close(left_side, right_side):
        return f"{reason}; their difference is {_brief(left_side - right_side)}"
    return reason


def _is_close(left: Number, right: Number) -> bool:
    try:
        return magnitude(left - right) * 10_000 < magnitude(left)
    except Undecided:
        return False


def _brief(number: Number) -> str:
    is_long = not isinstance(number, Real) and size(number) > 10**24
    return reals.approximately(number) if is_long else reals.describe(number)
