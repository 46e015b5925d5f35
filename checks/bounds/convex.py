"""The bounds for convex scenario programs, with and without discarded constraints."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from flint import arb

from pacproof.checks.bounds import binomial
from pacproof.checks.bounds.balls import Margin, at_most, ball, log_binomial
from pacproof.checks.bounds.decimals import to_fraction


@dataclass(frozen=True)
class ConvexGuarantee:
    """C(k+d−1, k)·B(N, k+d) ≤ β, with B(N, j) the chance that Binomial(N, ε) is below j."""

    dimension: int
    removed: int = 0

    def test(self, epsilon: Fraction, beta: Fraction | Decimal, samples: int) -> Margin:
        k, j = self.removed, self.complexity()

        def ratio() -> arb:
            tail = binomial.below(samples, j, epsilon) / ball(beta)
            return tail * log_binomial(j - 1, k).exp() if k else tail

        def exactly() -> bool:
            tail = binomial.exact_below(samples, j, epsilon)
            return tail * math.comb(j - 1, k) <= to_fraction(beta)

        return at_most(ratio, exactly, samples)

    def complexity(self) -> int:
        return self.dimension + self.removed

    def obstacle(self, epsilon: Fraction, samples: int) -> str | None:
        if samples >= self.complexity():
            return None
        return "N ≥ k + d" if self.removed else "N ≥ d"
