"""Hunts for a distribution, a sample size and an ε at which a claimed failure bound is false.

A counterexample is exact and certified. Finding none shows nothing: distributions are a continuum.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, combinations, combinations_with_replacement, count, islice
from math import gcd, prod
from random import Random
from typing import Any

from pacproof.checks.algorithms.definitions.algorithm import FiniteAlgorithm, Indices
from pacproof.checks.algorithms.definitions.probability import (
    Dependence,
    Weights,
    failure_probability,
    orderings,
    outcome_lookup,
    violated_weight,
    whole_weights,
)
from pacproof.checks.errors import InputError, Undecided, Undefined
from pacproof.checks.exact.reals import Number, Real, describe

Bound = Callable[[int, Fraction], Number]
Shares = tuple[int, ...]

# For each sample size: monomials to evaluate, and the range of distributions that buys.
EFFORT = 400_000
FEWEST_TRIALS, MOST_TRIALS = 60, 3_000
# Local search moves weight in multiples of about one part in this many.
RESOLUTION = 1_000

EPSILONS = sorted(
    {Fraction(k, q) for q in (*range(2, 13), 100) for k in range(1, q)}
    | {Fraction(1, 1000), Fraction(999, 1000)}
)


@dataclass(frozen=True)
class Point:
    samples: int
    epsilon: Fraction
    probabilities: tuple[Fraction, ...]
    failure: Fraction
    bound: str


@dataclass(frozen=True)
class Hunt:
    fewest: int
    most: int
    epsilons: int
    trials: int
    # Pairs of N and ε at which the bound is undefined or out of reach.
    skipped: int
    counterexample: Point | None
    # Without a counterexample: where failure / bound was largest, if anything ever failed.
    closest: Point | None


def _rough(value: Number) -> Fraction:
    """Only steers the search. A counterexample is confirmed against the value itself."""
    if not isinstance(value, Real):
        return Fraction(value)
    ball = value.ball()
    if not ball.is_finite():
        raise Undecided("the value is too large to enclose")
    mantissa, exponent = map(int, ball.mid().man_exp())
    return mantissa * Fraction(2) ** max(-20_000, min(exponent, 20_000))


class _Landscape:
    """The ratio of the failure probability to the bound at one N, as the weights vary."""

    def __init__(
        self,
        algorithm: FiniteAlgorithm[Any, Any],
        samples: int,
        depends_on: Dependence,
        bounds: dict[Fraction, Number],
    ) -> None:
        self._samples = samples
        self._epsilons = list(bounds)
        # For each ε, the least bound at it or below, and where that is.
        self._lowest = list(accumulate(((_rough(b), e) for e, b in bounds.items()), min))
        self._terms: dict[int, list[tuple[Indices, int, int]]] = defaultdict(list)
        tally = _tally(algorithm, samples, depends_on)
        for (sample, mask), ways in tally.items():
            self._terms[sum(1 << i for i in set(sample))].append((sample, mask, ways))
        self.size = len(tally)

    def worst(self, shares: Shares) -> tuple[Fraction, Fraction]:
        """The largest ratio, and its ε."""
        absent = sum(1 << i for i, share in enumerate(shares) if not share)
        by_mask: dict[int, int] = defaultdict(int)
        for support, terms in self._terms.items():
            if not support & absent:
                for sample, mask, ways in terms:
                    by_mask[mask] += ways * prod(map(shares.__getitem__, sample))
        by_risk: dict[int, int] = defaultdict(int)
        for mask, weight in by_mask.items():
            by_risk[violated_weight(mask, shares)] += weight
        total, tail = sum(shares), 0
        lowest, at = self._lowest[-1]
        best = Fraction(2 if lowest < 0 else 0), at
        for violated in sorted(by_risk, reverse=True):
            tail += by_risk[violated]
            if below := bisect_left(self._epsilons, Fraction(violated, total)):
                lowest, at = self._lowest[below - 1]
                ratio = Fraction(tail, total**self._samples) / lowest if lowest > 0 else Fraction(2)
                best = max(best, (ratio, at))
        return best


def _tally(
    algorithm: FiniteAlgorithm[Any, Any], samples: int, depends_on: Dependence
) -> Counter[tuple[Indices, int]]:
    """How many orderings of each sorted sample give each classifier."""
    outcome_of, masks = outcome_lookup(algorithm), algorithm.masks
    if depends_on == "order":
        return Counter((tuple(sorted(s)), masks[outcome_of(s)]) for s in algorithm.samples(samples))
    tally: Counter[tuple[Indices, int]] = Counter()
    for s in combinations_with_replacement(range(len(algorithm.constraints)), samples):
        outcome = (
            algorithm.outcomes[tuple(sorted(set(s)))] if depends_on == "set" else outcome_of(s)
        )
        tally[s, masks[outcome]] = orderings(s)
    return tally


def _grid(size: int) -> Iterator[Shares]:
    """Every distribution with rational weights, by increasing denominator."""
    for total in count(1) if size > 1 else (1,):
        for draws in combinations_with_replacement(range(size), total):
            shares = tuple(map(draws.count, range(size)))
            if gcd(*shares) == 1:
                yield shares


def _lopsided(size: int) -> Iterator[Shares]:
    """One likely constraint and some rare ones, the usual worst case of a sample bound."""
    for rare in range(1, size):
        for members in combinations(range(size), rare + 1):
            for heavy in members:
                for share in (4 * rare, 15 * rare):
                    yield tuple(share if i == heavy else int(i in members) for i in range(size))


def _neighbour(shares: Shares, random: Random) -> Shares:
    moved = [share * max(1, RESOLUTION // sum(shares)) for share in shares]
    source = random.choice([i for i, share in enumerate(moved) if share])
    step = min(moved[source], max(1, sum(moved) // random.choice((5, 20, 100, RESOLUTION))))
    moved[source] -= step
    moved[random.randrange(len(moved))] += step
    return tuple(moved)


def _trials(landscape: _Landscape, given: Shares) -> Iterator[tuple[Fraction, Fraction, Shares]]:
    """Ratios with their ε and weights: simple distributions first, then a climb from the best."""
    size = len(given)
    third = max(FEWEST_TRIALS, min(EFFORT // landscape.size, MOST_TRIALS)) // 3
    prefixes = [(1,) * k + (0,) * (size - k) for k in range(size, 1, -1)][:third]
    simple = [given, *prefixes, *islice(_grid(size), third), *islice(_lopsided(size), third)]
    best, summit = Fraction(-1), given
    for shares in dict.fromkeys(simple):
        ratio, epsilon = landscape.worst(shares)
        yield ratio, epsilon, shares
        if ratio > best:
            best, summit = ratio, shares
    random = Random(0)
    for _ in range(third if size > 1 else 0):
        shares = _neighbour(summit, random)
        ratio, epsilon = landscape.worst(shares)
        yield ratio, epsilon, shares
        if ratio >= best:
            best, summit = ratio, shares


def _values(
    bound: Bound, samples: int, epsilons: Sequence[Fraction], skipped: list[str]
) -> dict[Fraction, Number]:
    """The bound at each ε where it says something, which takes a value below 1."""
    values = {}
    for epsilon in epsilons:
        try:
            if _rough(value := bound(samples, epsilon)) < 1:
                values[epsilon] = value
        except (Undefined, Undecided) as error:
            skipped.append(str(error))
    return values


def _certainly_exceeds(failure: Fraction, bound: Number) -> bool:
    try:
        return bool(bound < failure)
    except Undecided:
        return False


def hunt(
    algorithm: FiniteAlgorithm[Any, Any],
    bound: Bound,
    sample_sizes: range,
    *,
    epsilon: Fraction | None = None,
    weights: Weights = None,
    depends_on: Dependence = "order",
) -> Hunt:
    """Tries the sizes in order, each with `epsilon` or else with all of `EPSILONS`."""
    epsilons = EPSILONS if epsilon is None else [epsilon]
    given = tuple(whole_weights(weights, len(algorithm.constraints)))
    trials = 0
    skipped: list[str] = []
    closest: tuple[Fraction, int, Fraction, Shares] | None = None

    def point(samples: int, at: Fraction, shares: Shares) -> Point:
        # Computed afresh from the definition, apart from the polynomial that led here.
        failure = failure_probability(algorithm, samples, at, shares, depends_on=depends_on)
        probabilities = tuple(Fraction(share, sum(shares)) for share in shares)
        return Point(samples, at, probabilities, failure, describe(bound(samples, at)))

    for samples in sample_sizes:
        values = _values(bound, samples, epsilons, skipped)
        if not values:
            continue
        for ratio, at, shares in _trials(_Landscape(algorithm, samples, depends_on, values), given):
            trials += 1
            if ratio > 1:
                found = point(samples, at, shares)
                if _certainly_exceeds(found.failure, values[at]):
                    return Hunt(
                        sample_sizes[0], samples, len(epsilons), trials, len(skipped), found, None
                    )
            if ratio > (closest[0] if closest else 0):
                closest = ratio, samples, at, shares
    if len(skipped) == len(sample_sizes) * len(epsilons):
        raise InputError(
            f"--bound has no value at any N and epsilon tried ({skipped[0]}); restate it"
        )
    nearest = point(*closest[1:]) if closest else None
    return Hunt(
        sample_sizes[0], sample_sizes[-1], len(epsilons), trials, len(skipped), None, nearest
    )
