"""A formula that is offered to a proof before it is derived."""

from collections.abc import Callable
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.terms import Term


class Hint(NamedTuple):
    """A formula that may help a proof. The kernel derives it only if the proof needs it."""

    formula: Term
    derive: Callable[[], Theorem]
    # The round of the search from which it is offered.
    level: int = 0
    # Whether it is a step in the evaluation of a call, all of which are needed if one is.
    unrolls: bool = False
