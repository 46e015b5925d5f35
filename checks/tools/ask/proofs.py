"""Looks for proofs that a statement is defined and true, and that its hypotheses can hold."""

from contextlib import suppress

from pacproof.checks.claims.conditions import goal_for
from pacproof.checks.claims.evidence import Derived
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import all_of, implies
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover.auto.clock import Clock
from pacproof.checks.prover.auto.effort import USUAL_STEPS
from pacproof.checks.prover.auto.prover import Prover
from pacproof.checks.refuter.search import Search
from pacproof.checks.tools.ask.dossier import QuestionDossier

# A longer time limit buys more steps, about as many as fit into it.
_STEPS_PER_SECOND = 1_000_000


class Proofs:
    def __init__(
        self, dossier: QuestionDossier, search: Search, clock: Clock, seconds: float
    ) -> None:
        self._dossier, self._search = dossier, search
        steps = max(USUAL_STEPS, seconds * _STEPS_PER_SECOND)
        self._prover = Prover(stock_for(None), steps=steps, clock=clock)
        # What the proof took beyond instances of lemmas, if anything.
        self.method = ""

    def search(self, depth: int) -> None:
        """At depth 0 it takes only a glance."""
        if not self._dossier.is_defined:
            self._attempt("definedness", depth)
        if "proof" not in self._dossier.theorems and self._attempt("proof", depth):
            self.method = self._prover.method
        self._examine_hypotheses(min(depth, 1))

    def of_negation(self) -> None:
        """For a statement without variables, whose numbers are too large to evaluate."""
        self._attempt("refutation", 1, share=0.2)

    @property
    def tried(self) -> list[str]:
        return list(self._prover.tried)

    def _attempt(self, purpose: str, depth: int, share: float = 0.9) -> bool:
        with suppress(Rejected):
            goal = goal_for(purpose, self._dossier.statement, {})
            self._dossier.admit(purpose, Derived(self._prove(goal, depth, share), {}))
        return purpose in self._dossier.theorems

    def _prove(self, goal: Term, depth: int, share: float = 0.9) -> Theorem:
        with self._prover.effort.share(share if depth else 0.15):
            return self._prover.search(goal, depth=depth)

    def _examine_hypotheses(self, depth: int) -> None:
        """Show that they can hold, or that they cannot."""
        dossier, question = self._dossier, self._dossier.question
        if dossier.has_example or not dossier.is_defined:
            return
        with suppress(Rejected):
            self._prove(question.closed(implies(all_of(*question.hypotheses), FALSE)), depth, 0.3)
            dossier.is_vacuous = True
            return
        self._search.find_example()
        self._search.result()
        dossier.take_in(self._search.probes)
        if not dossier.has_example and "proof" in dossier.theorems:
            with suppress(Rejected):
                found = rules.solve(goal_for("example", dossier.statement, {}), ())
                dossier.admit("example", Derived(found, {}))
