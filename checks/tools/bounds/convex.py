"""The bounds for convex scenario programs, with and without discarded constraints."""

from __future__ import annotations

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import arb

from pacproof.checks.core.exact import tails
from pacproof.checks.tools.bounds import binomial
from pacproof.checks.tools.bounds.balls import at_most, ball, log_binomial
from pacproof.checks.tools.bounds.decimals import to_rational
from pacproof.checks.tools.bounds.kinds import Inequality, Margin, Parameter, Values

if TYPE_CHECKING:
    from pacproof.checks.core.logic.terms import Term


@dataclass(frozen=True)
class ConvexGuarantee:
    """C(k+d−1, k)·P(Bin(N, ε) < k+d) ≤ β."""

    dimension: int
    removed: int = 0

    def test(self, epsilon: Fraction, beta: Fraction | Decimal, samples: int) -> Margin:
        k, j = self.removed, self.complexity()

        def ratio() -> arb:
            tail = binomial.below(samples, j, epsilon) / ball(beta)
            return tail * log_binomial(j - 1, k).exp() if k else tail

        def exactly() -> bool:
            tail = tails.below(samples, j, epsilon)
            return tail * math.comb(j - 1, k) <= to_rational(beta)

        return at_most(ratio, exactly, samples)

    def complexity(self) -> int:
        return self.dimension + self.removed

    def obstacle(self, epsilon: Fraction, samples: int) -> str | None:
        if samples >= self.complexity():
            return None
        return "N ≥ k + d" if self.removed else "N ≥ d"


class _Convex(Inequality):
    def condition(self) -> str:
        return "P(Bin(N, ε) < d) ≤ β"

    def guarantee(self, values: Values) -> ConvexGuarantee:
        return ConvexGuarantee(int(values["dimension"]), int(values.get("removed", 0)))

    def failure_bound(self, values: Values, epsilon: Term, samples: Term) -> Term:
        # Imported here, since the numbers alone need no logic.
        from pacproof.checks.language.reader import parse_expression

        guarantee = self.guarantee(values)
        most = guarantee.complexity() - 1
        tail = f"sum(binomial(N, i) * e^i * (1 - e)^(N - i), i, 0, min({most}, N))"
        text = f"binomial({most}, {guarantee.removed}) * {tail}"
        return parse_expression(text, {"N": samples, "e": epsilon}, what=self.name).term


class _Discard(_Convex):
    def condition(self) -> str:
        return "C(k + d − 1, k) · P(Bin(N, ε) < k + d) ≤ β"


_DIMENSION = Parameter(
    "dimension",
    "d",
    "the number of decision variables (with the extra one for a min-max program's worst cost)",
    minimum=1,
)

CONVEX = _Convex(
    name="convex",
    purpose="a convex program, before the samples are drawn",
    parameters=(_DIMENSION,),
    assumes="a convex program with a unique optimum",
    source="Campi and Garatti (2008)",
)

DISCARD = _Discard(
    name="discard",
    purpose="a convex program that may violate k of its samples",
    parameters=(
        _DIMENSION,
        Parameter("removed", "k", "the number of constraints removed", solvable=True),
    ),
    assumes="a convex program with a unique optimum, which violates the k removed constraints",
    source="Campi and Garatti (2011)",
)
