"""Finds the two ends of an interval for the risk, after k of N samples were counted."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from pacproof.checks.tools.bounds import decimals
from pacproof.checks.tools.bounds.bisection import least
from pacproof.checks.tools.bounds.kinds import Margin
from pacproof.checks.tools.bounds.solving import LEAST_EPSILON, expected_violations, on_decimals


def risk_interval(
    is_outside: Callable[[Fraction], Margin], k: int, beta: Fraction, samples: int
) -> tuple[Decimal, Decimal]:
    """Both ends, rounded outwards to twelve digits. The interval holds k/N."""
    share = Fraction(k, samples)
    outside = on_decimals(lambda epsilon: is_outside(Fraction(epsilon)))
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
