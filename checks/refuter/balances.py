"""Meets an equation about a whole table, such as a mean of 1, by scaling or shifting the table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pacproof.checks.evaluation.values import Closure


def adjusted(value: Any, amount: Any, scales: bool) -> Any:
    return value * amount if scales else value + amount


def balancing_amount(
    table: Callable[[Any], Any],
    scales: bool,
    excess: Callable[[Closure], Any],
    divide: Callable[[Any, Any], Any],
) -> Any:
    """The factor or the shift that brings the excess to 0, if that is linear in the table."""

    def excess_at(amount: int) -> Any:
        return excess(Closure(lambda argument: adjusted(table(argument), amount, scales)))

    first = excess_at(0)
    return divide(first, first - excess_at(1))
