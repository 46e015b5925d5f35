"""Tails of the binomial distribution as balls, at a cost that does not grow with n."""

from fractions import Fraction

from flint import arb, ctx

from pacproof.checks.core.errors import Undecided
from pacproof.checks.tools.bounds.balls import ball, log_binomial

_MAX_TERMS = 3_000_000
_GUARD_BITS = 24


def mass(n: int, k: int, p: Fraction) -> arb:
    """P(X = k) for X binomial with n trials of chance p, where 0 ≤ k ≤ n and 0 < p < 1."""
    return (log_binomial(n, k) + k * ball(p).log() + (n - k) * ball(1 - p).log()).exp()


def below(n: int, j: int, p: Fraction) -> arb:
    """P(X < j)."""
    if j <= 0 or j > n:
        return arb(int(j > n))
    if j * p.denominator <= (n + 1) * p.numerator:
        return _falling_tail(n, j - 1, p)
    # The other tail is the one away from the mode. It is small, so subtracting it loses little.
    return 1 - _falling_tail(n, n - j, 1 - p)


def above(n: int, k: int, p: Fraction) -> arb:
    """P(X > k)."""
    return below(n, n - k, 1 - p)


def waiting_sum(k: int, n: int, t: Fraction) -> arb:
    """The sum of C(m, k)·t^(m − k) over k ≤ m < n, as a tail."""
    return above(n, k, 1 - t) / ball(1 - t) ** (k + 1)


def _falling_tail(n: int, k: int, p: Fraction) -> arb:
    """P(X ≤ k), for k ≤ (n + 1)·p, so that the terms fall from k downwards.

    The terms are summed relative to the first, in fixed point. Each step multiplies by a ratio of
    at most 1 and rounds down, so after s steps a term is short by at most s units.
    """
    bits = ctx.prec + _GUARD_BITS
    success, failure = p.numerator, p.denominator - p.numerator
    top, bottom = k * failure, (n - k + 1) * success
    term = total = 1 << bits
    negligible = 1 << _GUARD_BITS
    for _ in range(_MAX_TERMS):
        if term < negligible or not top:
            break
        term = term * top // bottom
        total += term
        top -= failure
        bottom += success
    else:
        raise Undecided(f"a binomial tail needs more than {_MAX_TERMS:,} terms")
    steps = k - top // failure
    # The ratios keep falling, so the rest is at most a geometric series.
    rest = (term + steps) * top // (bottom - top) + 1
    error = steps * steps + rest
    return mass(n, k, p) * (total + error * arb(0.5, 0.5)) / (1 << bits)
