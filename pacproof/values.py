"""The values that a scope holds, and that a `run=` reading takes and gives."""

from pacproof.checks.evaluation.truth import rank
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.evaluation.values import Closure as _Closure
from pacproof.checks.evaluation.values import FiniteSet, Table, show, tabulated
from pacproof.checks.exact.distribution import TooLarge, grid

__all__ = [
    "FiniteSet",
    "Table",
    "TooLarge",
    "Universe",
    "as_given",
    "grid",
    "rank",
    "show",
    "tabulated",
]


def as_given(function: object) -> object:
    """The object that a scope supplied, for a reading that can do more with it than call it."""
    return function.function if isinstance(function, _Closure) else function
