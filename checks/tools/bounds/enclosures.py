"""Balls as the arithmetic of the evaluator."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from flint import arb

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.arithmetic import OPERATIONS, Arithmetic
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.truth import UNDECIDED, Truth
from pacproof.checks.tools.bounds.balls import ball


def _on_balls(function: Callable[..., Any], *, always: bool = False) -> Callable[..., Any]:
    """Rationals stay exact until they meet a ball, so 1 − ε loses nothing."""

    def computed(*operands: Any) -> Any:
        if always or any(isinstance(each, arb) for each in operands):
            return function(*(each if isinstance(each, arb) else ball(each) for each in operands))
        return function(*operands)

    return computed


def _certain(holds: Callable[..., Any], fails: Callable[..., Any]) -> Callable[..., Truth]:
    return _on_balls(lambda a, b: bool(holds(a, b)) or (not fails(a, b) and UNDECIDED))


def _floor(value: Any) -> int:
    whole = value.floor().unique_fmpz() if isinstance(value, arb) else math.floor(value)
    if whole is None:
        raise Undecided("a ball holds an integer, so it cannot be rounded")
    return int(whole)


_POWER = _on_balls(operator.pow, always=True)
# Where a term is undefined, its ball decides nothing.
BALLS = Arithmetic(
    OPERATIONS
    | {op: _on_balls(OPERATIONS[op]) for op in ("add", "sub", "mul")}
    | {
        "div": _on_balls(lambda a, b: a / b if isinstance(a, arb) else reals.divide(a, b)),
        "pow": lambda base, k: base**k if type(base) is int else _POWER(base, k),
        "le": _certain(operator.le, operator.gt),
        "lt": _certain(operator.lt, operator.ge),
        "eq": _certain(operator.eq, operator.ne),
        "floor": _floor,
    },
    lambda run: getattr(run, "on_balls", None),
)


def enclose(term: Term, values: Mapping[Term, int | Fraction | Decimal]) -> arb:
    """A ball around the value of `term`, where exact powers and binomials would be enormous."""
    evaluator = _evaluator()
    evaluator.values = {x.key: ball(v) if isinstance(v, Decimal) else v for x, v in values.items()}
    try:
        value = evaluator.value(term)
    except (Undecided, Undefined):
        return arb("nan")
    return value if isinstance(value, arb) else ball(value)


@cache
def _evaluator() -> Evaluator:
    return Evaluator(arithmetic=BALLS)
