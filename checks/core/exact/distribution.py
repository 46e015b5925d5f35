"""Finite probability distributions with exact weights."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Generic, TypeVar, overload

from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.exact.numbers import Rational, exact, format_exact
from pacproof.checks.core.exact.reals import Number, Real

MAX_ENUMERATION = 1_000_000
MAX_TOTAL_BITS = 2**31

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class TooLarge(InputError, Undecided):
    """An enumeration that could not finish, refused before it starts."""


class Distribution(Generic[T]):
    """An immutable distribution on finitely many outcomes, such as `Distribution({0: 1})`."""

    __slots__ = ("_denominator", "_hash", "_shares")

    def __init__(self, weights: Mapping[T, Rational | str]) -> None:
        if not isinstance(weights, Mapping):
            raise InputError("a distribution needs a mapping from outcomes to weights")
        checked = {x: exact(weight, f"the weight of {x!r}") for x, weight in weights.items()}
        for x, weight in checked.items():
            if weight < 0:
                raise InputError(
                    f"the weight of {x!r} is {format_exact(weight)}, which is negative"
                )
        if (total := sum(checked.values())) != 1:
            raise InputError(f"the weights sum to {format_exact(total)}; they must sum to 1")
        common = math.lcm(*(weight.denominator for weight in checked.values()))
        self._set({x: w.numerator * (common // w.denominator) for x, w in checked.items()})

    def _set(self, shares: Mapping[T, int]) -> None:
        # Whole shares of one denominator, in lowest terms: sums need no fractions.
        divisor = math.gcd(*shares.values())
        self._shares = {x: share // divisor for x, share in shares.items() if share}
        self._denominator = sum(self._shares.values())
        self._hash: int | None = None

    @staticmethod
    def _from_shares(shares: Mapping[U, int]) -> Distribution[U]:
        distribution: Distribution[U] = Distribution.__new__(Distribution)
        distribution._set(shares)
        return distribution

    @staticmethod
    def uniform(points: Iterable[U]) -> Distribution[U]:
        """Give each entry the same weight; a point listed twice counts twice."""
        shares = Counter(itertools.islice(points, MAX_ENUMERATION + 1))
        if not shares:
            raise InputError("a uniform distribution needs at least one point")
        if shares.total() > MAX_ENUMERATION:
            raise TooLarge(f"a uniform distribution may have at most {MAX_ENUMERATION:,} points")
        return Distribution._from_shares(shares)

    @staticmethod
    def bernoulli(p: Rational | str) -> Distribution[int]:
        """1 with probability `p`, otherwise 0."""
        chance = exact(p, "p")
        if not 0 <= chance <= 1:
            raise InputError(f"p is {format_exact(chance)}; it must lie between 0 and 1")
        return Distribution({0: 1 - chance, 1: chance})

    @property
    def support(self) -> tuple[T, ...]:
        """The outcomes of positive weight, in the order given."""
        return tuple(self._shares)

    def weight(self, outcome: T) -> Fraction:
        return Fraction(self._shares.get(outcome, 0), self._denominator)

    def items(self) -> list[tuple[T, Fraction]]:
        """Each outcome of the support, with its weight."""
        return [(x, self.weight(x)) for x in self._shares]

    def probability(self, predicate: Callable[[T], object]) -> Fraction:
        shares = (share for x, share in self._shares.items() if predicate(x))
        return Fraction(sum(shares), self._denominator)

    @overload
    def mean(self, f: Callable[[T], Rational]) -> Fraction: ...
    @overload
    def mean(self, f: Callable[[T], Number]) -> Number: ...
    def mean(self, f: Callable[[T], Number]) -> Number:
        """The expectation of `f`."""
        total: Number = 0
        for x, share in self._shares.items():
            value = f(x)
            if not isinstance(value, int | Fraction | Real):
                value = exact(value, f"the value at {x!r}")
            total = total + value * share
        return total * Fraction(1, self._denominator)

    def map(self, f: Callable[[T], U]) -> Distribution[U]:
        """The distribution of `f(x)`."""
        shares: Counter[U] = Counter()
        for x, share in self._shares.items():
            shares[f(x)] += share
        return Distribution._from_shares(shares)

    def samples(self, n: int) -> Distribution[tuple[T, ...]]:
        """The distribution of `n` independent draws, in order."""
        size = len(self._shares)
        what = f"the {size}^{_length(n)} ordered samples of length {n}"
        count = size**n if size == 1 or n <= 64 else None
        _refuse_if_large(what, count, n * max(8, self._denominator.bit_length()))
        draws = itertools.product(self._shares, repeat=n)
        shares = map(math.prod, itertools.product(self._shares.values(), repeat=n))
        return Distribution._from_shares(dict(zip(draws, shares, strict=True)))

    def multisets(self, n: int) -> Iterator[tuple[dict[T, int], Fraction]]:
        """Yield (counts, probability) for `n` independent draws, with their order ignored.

        `counts` maps every outcome of the support to the number of times it was drawn.
        """
        draws = self._multiset_shares(n)
        denominator = self._denominator**n
        return ((counts, Fraction(share, denominator)) for counts, share in draws)

    def of_counts(self, n: int, f: Callable[[dict[T, int]], U]) -> Distribution[U]:
        """The distribution of `f(counts)` over `multisets(n)`, quicker than summing those."""
        shares: Counter[U] = Counter()
        for counts, share in self._multiset_shares(n):
            shares[f(counts)] += share
        return Distribution._from_shares(shares)

    def _multiset_shares(self, n: int) -> Iterator[tuple[dict[T, int], int]]:
        size = len(self._shares)
        what = f"the unordered samples of length {_length(n)} from {size} outcomes"
        bits = n * (self._denominator.bit_length() - 1) + 8 * size
        _refuse_if_large(what, _count_splits(n, size), bits)
        support = self.support
        return (
            (dict(zip(support, counts, strict=True)), share)
            for counts, share in _multinomial_terms(list(self._shares.values()), n)
        )

    def __eq__(self, other: object) -> bool:
        return self._shares == other._shares if isinstance(other, Distribution) else NotImplemented

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self._shares.items()))
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Distribution._from_shares, (self._shares,)

    def __repr__(self) -> str:
        weights = ", ".join(f"{x!r}: {format_exact(weight)}" for x, weight in self.items())
        return f"Distribution({{{weights}}})"


bernoulli = Distribution.bernoulli


def grid(outcomes: Iterable[T], denominator: int) -> Iterator[Distribution[T]]:
    """Yield every distribution on `outcomes` whose weights are multiples of 1/`denominator`."""
    points = tuple(dict.fromkeys(outcomes))
    if not points:
        raise InputError("a grid of distributions needs at least one outcome")
    if type(denominator) is not int or denominator < 1:
        raise InputError(f"the denominator is {denominator!r}; it must be a positive integer")
    what = f"the distributions on {len(points)} outcomes in steps of 1/{denominator}"
    _refuse_if_large(what, _count_splits(denominator, len(points)), 8 * len(points))
    return (
        Distribution._from_shares(dict(zip(points, shares, strict=True)))
        for shares in splits(denominator, len(points))
    )


def _length(n: int) -> int:
    if type(n) is not int or n < 0:
        raise InputError(f"the sample length is {n!r}; it must be an integer, 0 or more")
    return n


def _count_splits(total: int, parts: int) -> int | None:
    return math.comb(total + parts - 1, parts - 1) if min(total, parts - 1) <= 64 else None


def _refuse_if_large(what: str, count: int | None, bits_each: int) -> None:
    """`count` is None where it is known to exceed 2**64."""
    if count is None or count > MAX_ENUMERATION:
        size = "more than 10^19" if count is None or count > 10**19 else f"{count:,}"
        raise TooLarge(
            f"cannot enumerate {what}: there are {size} and the limit is {MAX_ENUMERATION:,}"
        )
    if count * bits_each > MAX_TOTAL_BITS:
        raise TooLarge(
            f"cannot enumerate {what}: {count:,} of about {bits_each:,} bits each "
            f"exceed the limit of {MAX_TOTAL_BITS:,} bits"
        )


def splits(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    """Every way to write `total` as an ordered sum of `parts` naturals."""
    counts = [total] + [0] * (parts - 1)
    yield tuple(counts)
    while counts[-1] != total:
        first = next(i for i, count in enumerate(counts) if count)
        left, counts[first] = counts[first] - 1, 0
        counts[0] = left
        counts[first + 1] += 1
        yield tuple(counts)


def _multinomial_terms(shares: list[int], n: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """The terms of (Σ shares)ⁿ. Each comes from the one before by small factors."""
    before = (n,) + (0,) * (len(shares) - 1)
    term = shares[0] ** n
    for counts in splits(n, len(shares)):
        top = bottom = 1
        for share, old, new in zip(shares, before, counts, strict=True):
            if new > old:
                top *= share ** (new - old)
                bottom *= math.perm(new, new - old)
            elif new < old:
                top *= math.perm(old, old - new)
                bottom *= share ** (old - new)
        before, term = counts, term * top // bottom
        yield counts, term
