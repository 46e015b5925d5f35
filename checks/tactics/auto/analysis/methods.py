"""The methods of analysis, in the order of their trial."""

from collections.abc import Sequence

from pacproof.checks.tactics.auto.analysis.binomial_sums import by_moments, by_tilting
from pacproof.checks.tactics.auto.analysis.derivative_goals import by_differentiation
from pacproof.checks.tactics.auto.analysis.inequalities import by_signs
from pacproof.checks.tactics.auto.analysis.tails import by_tail
from pacproof.checks.tactics.auto.analysis.whole_powers import by_whole_powers
from pacproof.checks.tactics.auto.method import Method

METHODS: Sequence[Method] = (
    by_differentiation,
    by_whole_powers,
    by_signs,
    by_moments,
    by_tilting,
    by_tail,
)
