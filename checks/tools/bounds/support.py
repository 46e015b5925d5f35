"""The interval for the risk after k support constraints were observed.

With t = 1 − ε, its ends are the roots of

    C(N,k)·t^(N−k) = β/(2N)·Σ_{i=k}^{N−1} C(i,k)·t^(i−k) + β/(6N)·Σ_{i=N+1}^{4N} C(i,k)·t^(i−k).

The right side over the left is a positive combination of powers of t, and so convex: it is below 1
on one interval only. Each sum is a negative binomial tail, which turns the equation into

    (N + β/6)·ε·P(Bin(N, ε) = k) = (β/3)·P(Bin(N, ε) > k) + (β/6)·P(Bin(4N+1, ε) > k).
"""

from decimal import Decimal
from fractions import Fraction

from flint import arb

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact import tails
from pacproof.checks.tools.bounds import binomial, decimals
from pacproof.checks.tools.bounds.balls import at_most, ball
from pacproof.checks.tools.bounds.bisection import least
from pacproof.checks.tools.bounds.kinds import Interval, Margin, Parameter, Values
from pacproof.checks.tools.bounds.solving import LEAST_EPSILON, expected_violations, on_decimals


def risk_interval(k: int, beta: Fraction, samples: int) -> tuple[Decimal, Decimal]:
    """Both ends, rounded outwards to twelve digits."""
    share = Fraction(k, samples)
    if 0 < k < samples and _outside(k, share, beta, samples).holds:
        raise Undecided("k/N does not lie between the two roots, so they cannot be told apart")

    outside = on_decimals(lambda epsilon: _outside(k, Fraction(epsilon), beta, samples))
    mean, spread = expected_violations(min(k, samples - k), beta)
    width, step = (mean - min(k, samples - k)) / samples, spread / samples
    lower, upper = Decimal(0), Decimal(1)
    if k < samples:
        inner = decimals.index_below(share) if k else LEAST_EPSILON
        start = decimals.index_above(share + width)
        stride = decimals.index_above(share + width + step) - start + 1
        upper = decimals.numbered(least(outside, inner, 0, start, stride))
    if k > 0:
        # The same search, downwards.
        guess = max(share - width, share / 8)
        start = decimals.index_below(guess)
        stride = decimals.index_above(guess + min(step, guess)) - start + 1
        inner = decimals.index_above(share)
        index = -least(lambda i: outside(-i), -inner, -LEAST_EPSILON, -start, stride)
        if index > LEAST_EPSILON:
            lower = decimals.numbered(index)
    return lower, upper


def _outside(k: int, epsilon: Fraction, beta: Fraction, n: int) -> Margin:
    """Whether ε lies outside the open interval between the roots."""
    weight = (6 * n / beta + 1) * epsilon

    def ratio() -> arb:
        both = 2 * binomial.above(n, k, epsilon) + binomial.above(4 * n + 1, k, epsilon)
        return ball(weight) * binomial.mass(n, k, epsilon) / both

    def exactly() -> bool:
        longer = tails.above(4 * n + 1, k, epsilon)
        both = 2 * tails.above(n, k, epsilon) + longer
        return weight * tails.mass(n, k, epsilon) <= both

    return at_most(ratio, exactly, n)


class _Support(Interval):
    def condition(self) -> str:
        return (
            "the ends solve (N + β/6) · ε · P(Bin(N, ε) = k) "
            "= β/3 · P(Bin(N, ε) > k) + β/6 · P(Bin(4N + 1, ε) > k)"
        )

    def interval(self, values: Values, beta: Fraction, samples: int) -> tuple[Decimal, Decimal]:
        return risk_interval(int(values["support"]), beta, samples)

    def ends_by(self, values: Values, epsilon: Fraction, beta: Fraction, samples: int) -> bool:
        k = int(values["support"])
        return epsilon * samples > k and _outside(k, epsilon, beta, samples).holds


SUPPORT = _Support(
    name="support",
    purpose="both ends of the risk, after solving a non-degenerate program",
    parameters=(
        Parameter("support", "k", "the number of support constraints observed", observed=True),
    ),
    assumes="a stable, non-degenerate algorithm, and that k support constraints were observed",
    source="Garatti and Campi (2022)",
)
