"""The binomial law, exactly. It is refused where the fractions are too large to finish."""

import math
from fractions import Fraction

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact.combinatorics import binomial, series
from pacproof.checks.core.exact.reals import MAX_EXACT_BITS, Number, Real, power

_MAX_WORK = 2**33


def mass(n: int, k: int, p: Fraction) -> Fraction:
    """P(X = k) for X binomial with n trials of chance p."""
    _refuse_if_large(n, 1, p)
    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def below(n: int, j: int, p: Number) -> Number:
    """P(X < j). As a polynomial, it has a value at every p."""
    if j <= 0 or j > n:
        return int(j > n)
    if isinstance(p, Real) or p == 1:
        return series(0, j - 1, lambda i: binomial(n, i) * power(p, i) * power(1 - p, n - i))
    return _below(n, j, Fraction(p))


def above(n: int, k: int, p: Fraction) -> Number:
    """P(X > k)."""
    return below(n, n - k, 1 - p)


def waiting_sum(k: int, n: int, t: Number) -> Number:
    """The sum of C(m, k)·t^(m − k) over k ≤ m < n, which is P(X > k)/p^(k + 1) at p = 1 − t."""
    if isinstance(t, Real) or t == 1:
        return series(k, n - 1, lambda m: binomial(m, k) * power(t, m - k))
    return above(n, k, Fraction(1 - t)) * power(1 - t, -k - 1)


def _below(n: int, j: int, p: Fraction) -> Fraction:
    if 2 * j == n + 1 and 2 * p == 1:
        return p  # by symmetry, at any size
    if 2 * j > n + 1 and p:
        return 1 - _below(n, n - j + 1, 1 - p)
    _refuse_if_large(n, j, p)
    success, failure = p.numerator, p.denominator - p.numerator
    term = total = failure**n
    for i in range(1, j):
        term = term * ((n - i + 1) * success) // (i * failure)
        total += term
    return Fraction(total, p.denominator**n)


def _refuse_if_large(n: int, terms: int, p: Fraction) -> None:
    bits = n * max(abs(p.numerator), p.denominator).bit_length()
    if bits > MAX_EXACT_BITS or bits * terms > _MAX_WORK:
        raise Undecided("a binomial tail is too large to sum exactly")
