"""Looks for proofs that a statement is defined and true, and that its hypotheses can hold."""

from contextlib import suppress

from pacproof.checks.ask.trials import Trial
from pacproof.checks.claims.examine import account_of
from pacproof.checks.claims.records import Attempt
from pacproof.checks.claims.stocks import stock_for
from pacproof.checks.counterexamples.search import Search
from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.formulas import all_of, exists, implies
from pacproof.checks.logic.terms import FALSE, Term
from pacproof.checks.tactics.auto.clock import Clock
from pacproof.checks.tactics.auto.effort import USUAL_STEPS
from pacproof.checks.tactics.auto.prover import Prover

# A longer time limit buys more steps, about as many as fit into it.
_STEPS_PER_SECOND = 1_000_000


class Proofs:
    def __init__(self, trial: Trial, search: Search, clock: Clock, seconds: float) -> None:
        question = trial.question
        self._trial, self._question = trial, question
        self._search = search
        self._goals = {"definedness": question.defined, "proof": question.body}
        self.theorems: dict[str, Theorem] = {}
        self.is_vacuous = False
        steps = max(USUAL_STEPS, seconds * _STEPS_PER_SECOND)
        self._prover = Prover(stock_for(None), steps=steps, clock=clock)
        self._methods: dict[str, str] = {}

    @property
    def hypotheses_can_hold(self) -> bool:
        is_shown = self._trial.has_example or "example" in self.theorems
        return is_shown or not self._question.hypotheses

    @property
    def is_complete(self) -> bool:
        return self.theorems.keys() >= self._goals.keys() and self.hypotheses_can_hold

    def search(self, depth: int) -> None:
        """At depth 0 it takes only a glance."""
        for purpose, goal in self._goals.items():
            if purpose not in self.theorems:
                with suppress(Rejected):
                    self.theorems[purpose] = self._prove(self._question.closed(goal), depth)
                    self._methods[purpose] = self._prover.method
        self._examine_hypotheses(min(depth, 1))

    def of_negation(self) -> None:
        """For a statement without variables, whose numbers are too large to evaluate."""
        with suppress(Rejected):
            self.theorems["refutation"] = self._prove(~self._question.body, 1, share=0.2)

    @property
    def method(self) -> str:
        """What the proof took beyond instances of lemmas, if anything."""
        return self._methods.get("proof", "")

    @property
    def tried(self) -> list[str]:
        return list(self._prover.tried)

    def attempts(self) -> dict[str, Attempt]:
        """The record of each theorem, once the kernel has compared it with its goal."""
        goals = {purpose: self._question.closed(goal) for purpose, goal in self._goals.items()}
        goals |= {"example": self._example_goal(), "refutation": ~self._question.statement}
        for purpose, theorem in self.theorems.items():
            rules.require_proof_of(goals[purpose], theorem)
        return {purpose: account_of(theorem) for purpose, theorem in self.theorems.items()}

    def _prove(self, goal: Term, depth: int, share: float = 0.9) -> Theorem:
        with self._prover.effort.share(share if depth else 0.15):
            return self._prover.search(goal, depth=depth)

    def _examine_hypotheses(self, depth: int) -> None:
        """Show that they can hold, or that they cannot."""
        question, trial = self._question, self._trial
        if self.hypotheses_can_hold or "definedness" not in self.theorems:
            return
        hypotheses = all_of(*question.hypotheses)
        with suppress(Rejected):
            goal = question.closed(implies(hypotheses, FALSE))
            rules.require_proof_of(goal, self._prove(goal, depth, share=0.3))
            self.is_vacuous = True
            return
        self._search.find_example()
        trial.take_in(self._search.result())
        if not trial.has_example and "proof" in self.theorems:
            with suppress(Rejected):
                self.theorems["example"] = rules.solve(self._example_goal(), ())

    def _example_goal(self) -> Term:
        question = self._question
        return exists(list(question.variables.values()), all_of(*question.hypotheses))
