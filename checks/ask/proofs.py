"""Looks for proofs that a statement is defined and true, and that its hypotheses can hold."""

from collections.abc import Callable
from contextlib import suppress

from pacproof.checks.ask.induction import by_induction
from pacproof.checks.ask.models import Models
from pacproof.checks.ask.trials import Trial
from pacproof.checks.claims.examine import account_of
from pacproof.checks.claims.records import Attempt
from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.formulas import all_of, exists, implies
from pacproof.checks.logic.terms import FALSE, Term
from pacproof.checks.tactics.auto.clock import Clock
from pacproof.checks.tactics.auto.direct import Direct
from pacproof.checks.tactics.auto.solving import Guide
from pacproof.checks.tactics.auto.toolkit import Toolkit

_INDUCTION_ROUNDS = 2


class Proofs:
    def __init__(self, trial: Trial, toolkit: Toolkit, clock: Clock) -> None:
        question = trial.question
        self._trial, self._question = trial, question
        self._toolkit, self._clock = toolkit, clock
        self._goals = {"definedness": question.defined, "proof": question.body}
        self.theorems: dict[str, Theorem] = {}
        self.is_vacuous = False

    @property
    def hypotheses_can_hold(self) -> bool:
        is_shown = self._trial.has_example or "example" in self.theorems
        return is_shown or not self._question.hypotheses

    @property
    def is_complete(self) -> bool:
        return self.theorems.keys() >= self._goals.keys() and self.hypotheses_can_hold

    def directly(self, rounds: int, share: float) -> None:
        direct = self._direct(rounds, share)
        self._attempt(lambda goal: direct.prove(self._question.closed(goal)))
        self._examine_hypotheses(direct)

    def by_induction(self, counter: Term) -> None:
        direct = self._direct(_INDUCTION_ROUNDS, 0.4)
        self._attempt(lambda goal: by_induction(self._question, goal, counter, direct))
        self._examine_hypotheses(direct)

    def of_negation(self) -> None:
        """For a statement without variables, whose numbers are too large to evaluate."""
        with suppress(Rejected):
            self.theorems["refutation"] = self._direct(2, 0.2).prove(~self._question.body)

    def attempts(self) -> dict[str, Attempt]:
        """The record of each theorem, once the kernel has compared it with its goal."""
        goals = {purpose: self._question.closed(goal) for purpose, goal in self._goals.items()}
        goals |= {"example": self._example_goal(), "refutation": ~self._question.statement}
        for purpose, theorem in self.theorems.items():
            rules.require_proof_of(goals[purpose], theorem)
        return {purpose: account_of(theorem) for purpose, theorem in self.theorems.items()}

    def _direct(self, rounds: int, share: float) -> Direct:
        return Direct(self._toolkit, Guide(self._clock.share(share)), rounds)

    def _attempt(self, prove: Callable[[Term], Theorem]) -> None:
        for purpose, goal in self._goals.items():
            if purpose not in self.theorems:
                with suppress(Rejected):
                    self.theorems[purpose] = prove(goal)

    def _examine_hypotheses(self, direct: Direct) -> None:
        """Show that they can hold, or that they cannot."""
        question, trial = self._question, self._trial
        if self.hypotheses_can_hold or "definedness" not in self.theorems:
            return
        hypotheses = all_of(*question.hypotheses)
        with suppress(Rejected):
            goal = question.closed(implies(hypotheses, FALSE))
            rules.require_proof_of(goal, direct.prove(goal))
            self.is_vacuous = True
            return
        clock = self._clock.share(0.3, 5)
        trial.find_example(trial.sample(300), clock)
        if not trial.has_example:
            trial.find_example(Models(question, self._toolkit, Guide(clock)).of(hypotheses), clock)
        if not trial.has_example and "proof" in self.theorems:
            with suppress(Rejected):
                self.theorems["example"] = rules.solve(self._example_goal(), ())

    def _example_goal(self) -> Term:
        question = self._question
        return exists(list(question.variables.values()), all_of(*question.hypotheses))
