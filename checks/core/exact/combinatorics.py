"""Sums, products, factorials and binomials, refused where they are too large to finish."""

import math
from collections.abc import Callable, Iterator

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact.reals import Number

MAX_FACTORIAL = 50_000
MAX_BINOMIAL_BITS = 2**18
MAX_FACTORS = 2_000


def series(first: int, last: int, term: Callable[[int], Number]) -> Number:
    return _added_in_halves(map(term, range(first, last + 1)), last - first + 1)


def total(count: int, term: Callable[[int], Number]) -> Number:
    return series(0, count - 1, term)


def count(size: int, members: Callable[[int], object]) -> int:
    return len(list(filter(members, range(size))))


def _added_in_halves(terms: Iterator[Number], count: int) -> Number:
    """One by one, fractions would take quadratic time."""
    if count <= 8:
        return sum([next(terms) for _ in range(count)])
    return _added_in_halves(terms, count // 2) + _added_in_halves(terms, count - count // 2)


def product(first: int, last: int, factor: Callable[[int], Number]) -> Number:
    if last - first >= MAX_FACTORS:
        raise Undecided(f"a product is too long: the limit is {MAX_FACTORS:,} factors")
    if last <= first:
        return factor(first) if last == first else 1
    middle = (first + last) // 2
    return product(first, middle, factor) * product(middle + 1, last, factor)


def largest(first: int, last: int, term: Callable[[int], Number]) -> Number:
    return max(map(term, range(first, last + 1)))


def smallest(first: int, last: int, term: Callable[[int], Number]) -> Number:
    return min(map(term, range(first, last + 1)))


def factorial(n: int) -> int:
    if n > MAX_FACTORIAL:
        raise Undecided(f"a factorial is too large to evaluate: the limit is {MAX_FACTORIAL:,}!")
    return math.factorial(n)


def binomial(n: int, k: int) -> int:
    if not 0 <= k <= n:
        return 0
    if min(n, min(k, n - k) * n.bit_length()) > MAX_BINOMIAL_BITS:
        raise Undecided(
            f"a binomial coefficient is too large: the limit is {MAX_BINOMIAL_BITS:,} bits"
        )
    return math.comb(n, k)
