"""Solves a guarantee for ε, β or N.

Every probe is a certified comparison. So the guarantee holds at the answer, and fails at the
integer or the twelve-digit decimal just before it (but see `on_decimals`).
"""

from __future__ import annotations

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from pacproof.checks.core.errors import Undecided
from pacproof.checks.tools.bounds import decimals
from pacproof.checks.tools.bounds.balls import TooClose
from pacproof.checks.tools.bounds.bisection import least
from pacproof.checks.tools.bounds.kinds import Guarantee, Margin

# An answer below these is rounded up to them.
LEAST_EPSILON = -400 * decimals.PER_DECADE
LEAST_BETA = (decimal.MIN_EMIN + decimals.DIGITS) * decimals.PER_DECADE
SAMPLES_LIMIT = 10**400


def least_samples(guarantee: Guarantee, epsilon: Fraction, beta: Fraction) -> int:
    if obstacle := guarantee.obstacle(epsilon, SAMPLES_LIMIT):
        raise Undecided(f"no number of samples is enough: the bound needs {obstacle}")
    mean, spread = expected_violations(guarantee.complexity(), beta)
    samples = least(
        lambda n: guarantee.test(epsilon, beta, n),
        low=0,
        high=SAMPLES_LIMIT,
        start=math.ceil(mean / epsilon),
        step=math.ceil(spread / epsilon),
    )
    if samples == SAMPLES_LIMIT:
        raise Undecided("the guarantee needs more than 10^400 samples")
    return samples


def least_epsilon(guarantee: Guarantee, beta: Fraction, samples: int) -> Decimal:
    """The least ε of twelve digits, which is 1 where the guarantee is empty."""
    mean, spread = expected_violations(guarantee.complexity(), beta)
    start = decimals.index_above(mean / samples)
    index = least(
        on_decimals(lambda epsilon: guarantee.test(Fraction(epsilon), beta, samples)),
        low=LEAST_EPSILON - 1,
        high=0,
        start=start,
        step=decimals.index_above((mean + spread) / samples) - start + 1,
    )
    return decimals.numbered(index)


def least_beta(guarantee: Guarantee, epsilon: Fraction, samples: int) -> Decimal:
    """The least β of twelve digits, which is 1 where the guarantee is empty."""
    test = on_decimals(lambda beta: guarantee.test(epsilon, beta, samples))
    holds, log_ratio = test(-1)
    if not holds:
        return Decimal(1)
    # Where the guarantee reads "failure ≤ β", that ratio is nearly the answer.
    decade, rest = divmod(max(log_ratio, -1e30) / math.log(10), 1)
    start = 0
    if math.isfinite(decade):
        start = int(decade) * decimals.PER_DECADE + decimals.index_above(Fraction(10**rest))
    return decimals.numbered(least(test, low=LEAST_BETA - 1, high=-1, start=start, step=1))


def largest_count(test: Callable[[int], Margin], guess: int, limit: int) -> int | None:
    """The largest count that passes, or None if not even 0 does."""

    def fails(count: int) -> Margin:
        holds, log_ratio = test(count)
        return Margin(not holds, -log_ratio)

    first = least(fails, low=-1, high=limit + 2, start=guess, step=math.isqrt(guess) + 1)
    if first > limit + 1:
        raise Undecided(f"the guarantee allows more than {limit:,}, which is the limit")
    return first - 1 if first else None


def on_decimals(test: Callable[[Decimal], Margin]) -> Callable[[int], Margin]:
    """A test of the decimals by their numbers. A tie too large to confirm counts as a failure.

    That moves the answer one unit of its last digit to the safe side.
    """

    def by_number(index: int) -> Margin:
        try:
            return test(decimals.numbered(index))
        except TooClose:
            return Margin(False, 0.0)

    return by_number


def expected_violations(complexity: int, beta: Fraction) -> tuple[Fraction, Fraction]:
    """A guess at N·ε, from the Poisson tail, and at how far off that guess may be."""
    surprise = max(math.log(beta.denominator) - math.log(beta.numerator), 0.01)
    excess = math.sqrt(2 * complexity * surprise) + surprise / 2
    return Fraction(complexity + excess), Fraction(excess / 5)
