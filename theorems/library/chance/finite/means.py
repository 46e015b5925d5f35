"""Means, and means given a σ-algebra, as finite sums."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import pacproof as pp
from pacproof.checks.core.errors import Unspecified
from pacproof.checks.evaluation.paths import normal_law
from pacproof.checks.evaluation.pieces import select
from pacproof.checks.evaluation.spaces import Constant, Generated, Normal, Unsplit
from pacproof.checks.evaluation.unknowns import Open
from pacproof.theorems.library.chance.finite.algebras import (
    distribution,
    drawn,
    is_of_draws,
    labelling,
    mean_of,
    outcomes,
)

Variable = Callable[[Any], Any]


def expectation(M: Any, X: Variable) -> Any:
    return mean_of(M)(X)


def _positive_mean(M: Any, X: Variable) -> Any:
    return mean_of(M).mean(X, of=lambda x: select(x >= 0, x, 0))


def mean_at_most(M: Any, X: Variable, c: Any) -> bool:
    return bool(_positive_mean(M, X) <= c)


def has_positive_mean(M: Any, X: Variable, a: Any) -> bool:
    return bool(_positive_mean(M, X) == a)


def is_integrable(M: Any, X: Variable) -> bool:
    """A distribution with finitely many outcomes gives every variable a mean."""
    if is_of_draws(mean_of(M)) and not _has_few_values(X):
        _positive_mean(M, X), expectation(M, X)
    return True


def is_essentially_bounded(M: Any, X: Variable) -> Any:
    """Of a function of normal draws, only the definition can tell."""
    if not is_of_draws(mean_of(M)) or _has_few_values(X):
        return True
    return NotImplemented if normal_law(X) is None else False


def _has_few_values(X: Variable) -> bool:
    with suppress(pp.Undecided):
        return all(type(draw.law) is not Normal for draw in Generated.by(X).draws)
    return False


def _has_few_values_throughout(residuals: Any, M: Any, X: Any) -> bool:
    """For a variable with an unknown number in it."""
    residuals.at(mean_of(M), X)
    return True


is_integrable.on_unknowns = _has_few_values_throughout  # type: ignore[attr-defined]
is_essentially_bounded.on_unknowns = _has_few_values_throughout  # type: ignore[attr-defined]
expectation.on_unknowns = lambda residuals, M, X: residuals.at(mean_of(M), X)  # type: ignore[attr-defined]


def has_mean(M: Any, X: Variable, c: Any) -> bool:
    return bool(expectation(M, X) == c)


def covariance(M: Any, X: Variable, Y: Variable) -> Any:
    a, b = expectation(M, X), expectation(M, Y)
    return mean_of(M).mean(X, Y, of=lambda x, y: (x - a) * (y - b))


def variance(M: Any, X: Variable) -> Any:
    return covariance(M, X, X)


def _mean_apart(M: Any, G: Any, X: Variable) -> Any:
    """Among independent draws, a conditional mean is known where G tells nothing about X."""
    drawn(G).is_apart_from(Generated.by(X))
    return expectation(M, X)


def _excesses(M: Any, G: Any, X: Variable, Y: Variable, context: pp.Context) -> Iterator[Any]:
    """On each atom of G the mean of X − Y, or None if Y varies there."""
    if is_of_draws(M):
        drawn(G).holds(Generated.by(Y))
        mean = _mean_apart(M, G, X)
        yield from (mean - y for (y,), _ in mean_of(M).law(Y))
        return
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
    if is_of_draws(M):
        return Constant(_mean_apart(M, G, X))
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


def _given_throughout(residuals: Any, Sigma: Any, M: Any, G: Any, X: Any) -> Open:
    """For a variable with an unknown number in it."""
    weights = distribution(M)
    if type(G) is not Unsplit:
        raise pp.Undecided("a σ-algebra is not given by its blocks")

    def at(outcome: Any) -> Any:
        label = labelling(G, [outcome, *weights.support])
        block = [(point, w) for point, w in weights.items() if label(point) == label(outcome)]
        if not block:
            raise Unspecified("a conditional mean is arbitrary on an event of probability 0")
        mass = sum(w for _, w in block)
        return residuals.mean([(residuals.at(X, point), w / mass) for point, w in block])

    return Open(at)


conditional_mean.on_unknowns = _given_throughout  # type: ignore[attr-defined]
