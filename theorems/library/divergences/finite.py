"""Divergences between distributions with finitely many outcomes, as sums over atoms."""

from typing import Any

import pacproof as pp
from pacproof.checks.core.errors import Unspecified
from pacproof.theorems.library.chance.finite.algebras import distribution, value_labelling


def _masses(T: Any, p: Any, q: Any, context: pp.Context) -> list[tuple[Any, Any]]:
    """What p and q give to each atom of T that either of them weighs."""
    label = value_labelling(T, context)
    left, right = (distribution(each).map(label) for each in (p, q))
    atoms = dict.fromkeys((*left.support, *right.support))
    return [(left.weight(atom), right.weight(atom)) for atom in atoms]


def has_finite_divergence(T: Any, p: Any, q: Any, *, context: pp.Context) -> bool:
    return all(right > 0 for _, right in _masses(T, p, q, context))


def relative_entropy(T: Any, p: Any, q: Any, *, context: pp.Context) -> Any:
    if not has_finite_divergence(T, p, q, context=context):
        raise Unspecified("the divergence is infinite")
    masses = _masses(T, p, q, context)
    return sum(a * pp.reals.log(pp.reals.divide(a, b)) for a, b in masses if a > 0)


def total_variation(T: Any, p: Any, q: Any, *, context: pp.Context) -> Any:
    return sum(max(left - right, 0) for left, right in _masses(T, p, q, context))
