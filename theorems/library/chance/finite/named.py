"""Conditions on all exponential moments. Trying some rates can only refute them."""

from fractions import Fraction
from typing import Any

import pacproof as pp
from pacproof.theorems.library.chance.finite.algebras import distribution
from pacproof.theorems.library.chance.finite.means import Variable, expectation, variance

_RATES = [sign * Fraction(2) ** k for k in range(-3, 4) for sign in (1, -1)]


def is_sub_gaussian(M: Any, X: Variable, v: Any) -> pp.Truth:
    values = [X(point) for point in distribution(M).support]
    width = max(values) - min(values)
    if width * width <= 4 * v:  # Hoeffding's lemma
        return True
    if variance(M, X) > v:  # It fails at small rates.
        return False
    centre = expectation(M, X)

    def fails_at(rate: Any) -> bool:
        moment = expectation(M, lambda point: pp.reals.exp(rate * (X(point) - centre)))
        return bool(moment > pp.reals.exp(rate * rate * v * Fraction(1, 2)))

    return not any(fails_at(pp.reals.divide(4 * r, width)) for r in _RATES) and pp.SEEMS_TRUE


def is_centred_sub_gaussian(M: Any, X: Variable, v: Any) -> pp.Truth:
    """With a mean other than 0 it fails at small rates of that sign."""
    return bool(expectation(M, X) == 0) and is_sub_gaussian(M, X, v)


def is_gaussian(M: Any, X: Variable, mu: Any, v: Any) -> bool:
    """With finitely many values, only a constant is."""
    return bool(v == 0) and all(X(point) == mu for point in distribution(M).support)
