"""The risk V of a decision, and the exact probability that an algorithm's risk exceeds ε."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import comb, factorial, lcm, prod
from typing import Any, Literal

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Indices

# One for each constraint, in proportion to its probability. None is uniform.
Weights = Sequence[Fraction | int] | None

# What the caller vouches that a decision depends on. Anything but `order` saves calls.
Dependence = Literal["order", "counts", "set"]


def whole_weights(weights: Weights, count: int) -> list[int]:
    """Integers in the same proportions."""
    if weights is None:
        weights = [1] * count
    if len(weights) != count:
        raise InputError(f"there are {len(weights)} weights for {count} constraints; give one each")
    if any(weight < 0 for weight in weights) or not any(weights):
        raise InputError("weights must be 0 or more, and not all 0")
    scale = lcm(*(weight.denominator for weight in weights))
    return [int(weight * scale) for weight in weights]


def violated_weight(mask: int, weights: Sequence[int]) -> int:
    return sum([weight for i, weight in enumerate(weights) if not mask >> i & 1])


def calls_needed(constraints: int, samples: int, depends_on: Dependence) -> int:
    if depends_on == "order":
        return int(constraints**samples)
    if depends_on == "counts":
        return comb(constraints + samples - 1, samples)
    return sum(comb(constraints, size) for size in range(min(constraints, samples) + 1))


def orderings(sample: Indices) -> int:
    return factorial(len(sample)) // prod(map(factorial, Counter(sample).values()))


def _weighted_samples(
    weights: Sequence[int], samples: int, depends_on: Dependence
) -> Iterator[tuple[Indices, int]]:
    """One sample for each class that `depends_on` cannot tell apart, with the class's weight."""
    support = [i for i, weight in enumerate(weights) if weight]
    if depends_on == "order" or samples == 0:
        factors = product([weights[i] for i in support], repeat=samples)
        yield from zip(product(support, repeat=samples), map(prod, factors), strict=True)
    elif depends_on == "counts":
        for sample in combinations_with_replacement(support, samples):
            yield sample, orderings(sample) * prod(weights[i] for i in sample)
    else:
        for size in range(1, min(samples, len(support)) + 1):
            for members in combinations(support, size):
                # Inclusion and exclusion over the members that the sample may miss.
                signs = Counter({0: (-1) ** size})
                for i in members:
                    for total, sign in list(signs.items()):
                        signs[total + weights[i]] -= sign
                yield members, sum(sign * total**samples for total, sign in signs.items())


def outcome_lookup(algorithm: FiniteAlgorithm[Any, Any]) -> Callable[[Indices], int]:
    """Reuses the decisions that are known and stores no more, for there may be millions."""
    known, run = algorithm.outcomes.get, algorithm.run

    def outcome_of(sample: Indices) -> int:
        outcome = known(sample)
        return run(sample) if outcome is None else outcome

    return outcome_of


def risk_distribution(
    algorithm: FiniteAlgorithm[Any, Any],
    samples: int,
    weights: Weights = None,
    *,
    depends_on: Dependence = "order",
) -> dict[Fraction, Fraction]:
    """Each risk that the decision on `samples` independent draws can have, and its probability."""
    whole = whole_weights(weights, len(algorithm.constraints))
    outcome_of = outcome_lookup(algorithm)
    by_outcome: Counter[int] = Counter()
    for sample, weight in _weighted_samples(whole, samples, depends_on):
        by_outcome[outcome_of(sample)] += weight
    by_risk: Counter[int] = Counter()
    for outcome, weight in by_outcome.items():
        by_risk[violated_weight(algorithm.masks[outcome], whole)] += weight
    total = sum(whole)
    return {Fraction(v, total): Fraction(by_risk[v], total**samples) for v in sorted(by_risk)}


def failure_probability(
    algorithm: FiniteAlgorithm[Any, Any],
    samples: int,
    epsilon: Fraction | int,
    weights: Weights = None,
    *,
    depends_on: Dependence = "order",
) -> Fraction:
    """P(V > ε), the left side of Definition 2."""
    return tail(risk_distribution(algorithm, samples, weights, depends_on=depends_on), epsilon)


def tail(risks: dict[Fraction, Fraction], epsilon: Fraction | int) -> Fraction:
    return sum((chance for risk, chance in risks.items() if risk > epsilon), Fraction(0))
