"""Independence and exchangeability, read off a joint distribution."""

from collections.abc import Hashable, Sequence
from functools import partial
from math import prod
from typing import Any

import pacproof as pp
from pacproof.checks.evaluation.spaces import Draw, Generated
from pacproof.theorems.library.chance.finite.algebras import (
    Labelling,
    distribution,
    drawn,
    is_of_draws,
    is_random_in,
    is_subalgebra,
    labelling,
    outcomes,
    value_labelling,
)


def _multiply(M: Any, labels: Sequence[Labelling]) -> bool:
    """Whether the joint distribution of the labels is the product of their own."""
    weights = distribution(M)
    margins = [weights.map(label) for label in labels]
    joint = weights.map(lambda point: tuple(label(point) for label in labels))
    # These weights sum to 1, so the products leave nothing for the other combinations.
    return all(
        weight == prod(margin.weight(atom) for margin, atom in zip(margins, row, strict=True))
        for row, weight in joint.items()
    )


def _are_independent(Sigma: Any, M: Any, algebras: Sequence[Any], context: pp.Context) -> bool:
    are_within = all(is_subalgebra(Sigma, each, context=context) for each in algebras)
    if is_of_draws(M):
        return are_within and Generated().is_apart_from(*map(drawn, algebras))
    return are_within and _multiply(M, [labelling(each, outcomes(context)) for each in algebras])


def independent_in(
    Sigma: Any, M: Any, T: Any, U: Any, first: int, last: int, *, context: pp.Context
) -> bool:
    members, label = [U(i) for i in range(first, last + 1)], value_labelling(T, context)
    are_random = all(is_random_in(Sigma, T, each, context=context) for each in members)
    if is_of_draws(M):
        return are_random and Generated().is_apart_from(*map(Generated.by, members))
    return are_random and _multiply(M, [partial(_label_of, label, each) for each in members])


def _label_of(label: Labelling, variable: Any, point: Any) -> Hashable:
    return label(variable(point))


def independent_pair(Sigma: Any, M: Any, G: Any, H: Any, *, context: pp.Context) -> bool:
    return _are_independent(Sigma, M, (G, H), context)


def independent_algebras(
    Sigma: Any, M: Any, F: Any, first: int, last: int, *, context: pp.Context
) -> bool:
    return _are_independent(Sigma, M, [F(i) for i in range(first, last + 1)], context)


def exchangeable_in(
    Sigma: Any, M: Any, T: Any, U: Any, first: int, last: int, *, context: pp.Context
) -> bool:
    members = [U(i) for i in range(first, last + 1)]
    if not all(is_random_in(Sigma, T, each, context=context) for each in members):
        return False
    if is_of_draws(M):
        if not all(type(each) is Draw and each.law == members[0].law for each in members):
            raise pp.Undecided("only draws with one law are known to be exchangeable")
        return Generated().is_apart_from(*map(Generated.by, members))
    label = value_labelling(T, context)
    joint = distribution(M).map(lambda point: tuple(label(each(point)) for each in members))
    # Swaps of neighbours generate every permutation.
    return all(
        joint.weight((*row[:at], row[at + 1], row[at], *row[at + 2 :])) == weight
        for row, weight in joint.items()
        for at in range(len(members) - 1)
    )
