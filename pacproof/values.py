"""The values that a scope holds, and that a `run=` reading takes and gives."""

from collections.abc import Mapping as _Mapping
from typing import Any as _Any

from pacproof.checks.core import errors as _errors
from pacproof.checks.core.exact.distribution import TooLarge, grid
from pacproof.checks.core.logic.sorts import Sort as _Sort
from pacproof.checks.core.logic.terms import Term as _Term
from pacproof.checks.evaluation.pieces import gradient, piecewise
from pacproof.checks.evaluation.power_sequences import power_sequence
from pacproof.checks.evaluation.spaces import (
    Draw,
    Draws,
    History,
    IndependentDraws,
    MeanOf,
    Normal,
    Unsplit,
)
from pacproof.checks.evaluation.truth import rank
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.evaluation.values import Closure as _Closure
from pacproof.checks.evaluation.values import (
    FiniteSet,
    Table,
    continued,
    family,
    sequence,
    show,
    tabulated,
)

__all__ = [
    "Draw",
    "Draws",
    "FiniteSet",
    "History",
    "IndependentDraws",
    "MeanOf",
    "Normal",
    "Table",
    "TooLarge",
    "Universe",
    "Unsplit",
    "as_given",
    "continued",
    "family",
    "gradient",
    "grid",
    "piecewise",
    "power_sequence",
    "rank",
    "sequence",
    "show",
    "tabulated",
    "worst_instance",
]

_STEPS = 200_000


def as_given(function: object) -> object:
    """The object that a scope supplied, for a reading that can do more with it than call it."""
    return function.function if isinstance(function, _Closure) else function


def worst_instance(
    statement: _Term,
    choices: _Mapping[str, _Any],
    carriers: _Mapping[_Sort, _Any] | None = None,
    first: _Mapping[str, _Any] | None = None,
) -> tuple[bool, dict[str, _Any]]:
    """Whether a short search finds the statement false, and at which values.

    If not, they are those at which it came closest, or none. `choices` and `carriers` are as for
    a scope. `first` lists values of the other variables, to try before the search picks its own.
    A listed instance at which the statement is undefined counts as false.
    """
    from pacproof.checks.refuter.search import Effort, search

    found = search(
        statement,
        Effort(steps=_STEPS),
        first=first,
        choices=choices,
        carriers=carriers,
        with_domains=False,
    )
    if found.witness is not None:
        return True, found.values
    if found.undecided is not None:
        raise _errors.Undecided(found.undecided)
    return False, found.closest.values if found.closest else {}
