"""What a method of proof is given, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import Rulebook
from pacproof.checks.prover.auto.solving import Guide


class Nearest(NamedTuple):
    """A standard theorem that would have given a goal, and what it lacked."""

    theorem: str
    # A hypothesis that was not shown; or, with `gives`, the comparison of the two bounds.
    lacks: Term
    gives: Term | None = None


class Search(Protocol):
    """The prover, as a method sees it. Its proofs raise `Rejected` when they fail."""

    @property
    def rulebook(self) -> Rulebook: ...

    @property
    def guide(self) -> Guide: ...

    def prove(self, goal: Term, facts: Sequence[Theorem] = (), rounds: int = 2) -> Theorem:
        """By instances of lemmas, up to `rounds` away from the goal's own terms."""

    def spend(self, steps: int) -> None:
        """Count work that no solver counts. Raises `Exhausted` when the effort is used up."""


# It takes a goal that starts with no ∀, ⇒ or ∧, and the facts in force. It may raise `Rejected`.
Method: TypeAlias = Callable[[Term, Sequence[Theorem], Search], Theorem]
