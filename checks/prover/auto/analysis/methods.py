"""The methods of analysis, by their names in an answer, in the order of their trial."""

from collections.abc import Mapping

from pacproof.checks.prover.auto.analysis.decay import by_decay
from pacproof.checks.prover.auto.analysis.derivative_goals import by_differentiation
from pacproof.checks.prover.auto.analysis.inequalities import by_signs
from pacproof.checks.prover.auto.analysis.whole_powers import by_whole_powers
from pacproof.checks.prover.auto.method import Method

METHODS: Mapping[str, Method] = {
    "the rules of differentiation": by_differentiation,
    "z3 over the integers": by_whole_powers,
    "the bound 1 − u ≤ exp(−u), and calculus": by_decay,
    "calculus": by_signs,
}
