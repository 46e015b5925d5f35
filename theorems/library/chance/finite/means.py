"""Means, and means given a σ-algebra, as finite sums."""

from collections.abc import Callable, Iterator
from typing import Any

import pacproof as pp
from pacproof.checks.core.errors import Unspecified
from pacproof.theorems.library.chance.finite.algebras import distribution, labelling, outcomes

Variable = Callable[[Any], Any]


def expectation(M: Any, X: Variable) -> Any:
    return distribution(M).mean(X)


def _positive_mean(M: Any, X: Variable) -> Any:
    return expectation(M, lambda point: max(X(point), 0))


def mean_at_most(M: Any, X: Variable, c: Any) -> bool:
    return bool(_positive_mean(M, X) <= c)


def has_positive_mean(M: Any, X: Variable, a: Any) -> bool:
    return bool(_positive_mean(M, X) == a)


def is_integrable(M: Any, X: Variable) -> bool:
    """A distribution with finitely many outcomes gives every variable a mean."""
    return bool(distribution(M).support)


def has_mean(M: Any, X: Variable, c: Any) -> bool:
    return bool(expectation(M, X) == c)


def covariance(M: Any, X: Variable, Y: Variable) -> Any:
    a, b = expectation(M, X), expectation(M, Y)
    return expectation(M, lambda point: (X(point) - a) * (Y(point) - b))


def variance(M: Any, X: Variable) -> Any:
    return covariance(M, X, X)


def _excesses(M: Any, G: Any, X: Variable, Y: Variable, context: pp.Context) -> Iterator[Any]:
    """On each atom of G the mean of X − Y, or None if Y varies there."""
    points, weights = outcomes(context), distribution(M)
    label = labelling(G, points)
    for atom in dict.fromkeys(map(label, points)):
        block = [point for point in points if label(point) == atom]
        if any(Y(point) != Y(block[0]) for point in block[1:]):
            yield None
        else:
            heavy = [point for point in block if weights.weight(point)]
            yield sum((X(point) - Y(point)) * weights.weight(point) for point in heavy)


def conditional_at_most(M: Any, G: Any, X: Variable, Y: Variable, *, context: pp.Context) -> bool:
    return all(each is not None and each <= 0 for each in _excesses(M, G, X, Y, context))


def is_conditional_mean(M: Any, G: Any, X: Variable, Y: Variable, *, context: pp.Context) -> bool:
    return all(each is not None and each == 0 for each in _excesses(M, G, X, Y, context))


def conditional_mean(Sigma: Any, M: Any, G: Any, X: Variable, *, context: pp.Context) -> Variable:
    label, weights = labelling(G, outcomes(context)), distribution(M)
    means: dict[Any, Any] = {}

    def at(outcome: Any) -> Any:
        if (atom := label(outcome)) not in means:
            block = [(point, w) for point, w in weights.items() if label(point) == atom]
            if not block:
                raise Unspecified("a conditional mean is arbitrary on an event of probability 0")
            mass = sum(w for _, w in block)
            means[atom] = sum(X(point) * (w / mass) for point, w in block)
        return means[atom]

    return at
