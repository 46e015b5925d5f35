"""A kind of bound whose answer is the rank of a score, as in conformal prediction."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from pacproof.checks.core.logic.formulas import nat, variable
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import evaluate
from pacproof.checks.tools.bounds.kinds import Inequality, Kind, Values


@dataclass(frozen=True, kw_only=True, eq=False)
class RankKind(Kind):
    """`rank` is the claim's own term in n and alpha, which holds on average over the samples.

    With a β, the rank is N less the most errors that the kind `tail` allows, by the claim
    `confident_claim`.
    """

    rank: Term
    tail: Inequality
    confident_claim: str

    def condition(self) -> str:
        tail = self.tail.condition()
        return f"rank = {self.rank}, with n = N and α = ε; given β, the least N − k with {tail}"

    def on_average(self, epsilon: Fraction, samples: int) -> int:
        return int(evaluate(self.rank, {nat("n"): samples, variable("alpha", REAL): epsilon}))

    def claim_for(self, values: Values) -> str | None:
        return self.confident_claim if "beta" in values else self.claim
