"""What the parts of one proof share: its stock of lemmas, and the steps that it left open."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.substitution import bind_all
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.lemma_stock import Stock
from pacproof.checks.prover.schemas import variables_in

# No unit can have this id, so nothing that borrows it is ever counted as proved.
UNPROVED = "(an open step)"


class OpenStep(NamedTuple):
    """A gap, or a step that failed."""

    problem: str
    goal: Term
    facts: tuple[Theorem, ...]
    frames: traceback.StackSummary
    # Whether the prover has already been tried on it.
    was_searched: bool


@dataclass
class Progress:
    stock: Stock = field(default_factory=Stock)
    # Whether a failed step is left open like a gap, so that the later ones are tried too.
    goes_on: bool = False
    # Whether the prover closes a step that would be left open. If it cannot, the proof fails.
    finishes: bool = False
    open_steps: list[OpenStep] = field(default_factory=list)
    # What each search came to, so that running the proof again does not repeat it.
    searches: dict[Hashable, Theorem | Rejected] = field(default_factory=dict)

    def searched(self, problem: Hashable, search: Callable[[], Theorem]) -> Theorem:
        if problem not in self.searches:
            try:
                self.searches[problem] = search()
            except Rejected as rejection:
                self.searches[problem] = rejection
        if isinstance(outcome := self.searches[problem], Rejected):
            raise Rejected(str(outcome))
        return outcome

    def leave_open(
        self, problem: str, goal: Term, facts: tuple[Theorem, ...], *, was_searched: bool = False
    ) -> Theorem:
        if self.finishes:
            from pacproof.checks.prover.auto.finding import Given, found

            return found(goal, Given(facts, (), (), self.stock))
        frames = traceback.StackSummary.extract(traceback.walk_stack(None), lookup_lines=False)
        frames.reverse()
        self.open_steps.append(OpenStep(problem, goal, facts, frames, was_searched))
        free = variables_in(goal)
        theorem = rules.borrow(UNPROVED, bind_all("forall", free, goal))
        for each in free:
            theorem = rules.specialize(theorem, each)
        return theorem
