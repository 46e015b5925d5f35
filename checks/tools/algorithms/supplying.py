"""Marks the readings whose hypotheses SAT can meet, for the search for counterexamples."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Literal, TypeVar, get_args

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.terms import Term

Run = TypeVar("Run", bound=Callable[..., Any])
Notion = Literal[
    "consistent", "stable", "monotone", "vc", "dvc", "strong_compression", "scheme", "shatters",
    "range_shatters",
]  # fmt: skip
# The carriers, and the values of some variables by key.
Supply = tuple[dict[Sort, tuple[Any, ...]], dict[str, Any]]


def supplied_as(notion: Notion) -> Callable[[Run], Run]:
    """Only proposes algorithms: the reading still decides whether one has the property."""
    if notion not in get_args(Notion):
        raise InputError(f"{notion!r} is not one of {', '.join(get_args(Notion))}")

    def mark(reading: Run) -> Run:
        vars(reading).update(supplier=_supply, notion=notion)
        return reading

    return mark


def _supply(hypotheses: Sequence[Term], known: Mapping[str, Any], random: Random) -> Supply | None:
    # Every scenario claim imports this module, and few of them need the solver.
    from pacproof.checks.tools.algorithms.search.supplier import supply

    return supply(hypotheses, known, random)
