"""Exact real numbers, for `run=` readings and checks. A comparison is certain, or raises."""

from pacproof.checks.core.exact.numbers import unit_open
from pacproof.checks.core.exact.reals import (
    PI,
    Number,
    approximately,
    ceil,
    certified,
    cos,
    divide,
    exp,
    floor,
    log,
    power,
    sin,
    sqrt,
)

__all__ = [
    "PI",
    "Number",
    "approximately",
    "ceil",
    "certified",
    "cos",
    "divide",
    "exp",
    "floor",
    "log",
    "power",
    "sin",
    "sqrt",
    "unit_open",
]
