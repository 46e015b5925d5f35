"""Conditions on all exponential moments.

Trying some rates can only refute them. They are confirmed by Hoeffding's lemma, or by covering all
the rates that matter with balls.
"""

from fractions import Fraction
from typing import Any

import pacproof as pp
from pacproof.checks.core.exact.reals import Real, rational_bounds
from pacproof.checks.evaluation.paths import normal_law
from pacproof.theorems.library.chance.finite.algebras import is_of_draws, mean_of
from pacproof.theorems.library.chance.finite.means import Variable, expectation

# The values of a centred variable, with their probabilities.
Law = list[tuple[Any, Any]]

_RATES = [sign * Fraction(2) ** k for k in range(-3, 4) for sign in (1, -1)]
_MOST_BALLS = 400


def _centred(M: Any, X: Variable) -> Law:
    centre = expectation(M, X)
    return [(value - centre, weight) for (value,), weight in mean_of(M).law(X)]


def _width(law: Law) -> Any:
    return max(x for x, _ in law) - min(x for x, _ in law)


def _moment(law: Law, rate: Any) -> Any:
    return sum(weight * pp.reals.exp(rate * x) for x, weight in law)


def _allowed(rate: Any, v: Any) -> Any:
    return pp.reals.exp(rate * rate * v * Fraction(1, 2))


def _failing_rate(law: Law, v: Any) -> Any:
    rates = (pp.reals.divide(4 * each, _width(law)) for each in _RATES)
    return next((rate for rate in rates if _moment(law, rate) > _allowed(rate, v)), None)


def _holds_at_positive_rates(law: Law, v: Any) -> bool:
    """Past 2·max X/v it holds by itself. Below that, the logarithm of the moment has the variance
    under a tilted law as its second derivative, so it holds for as long as that is at most v. And
    between two later rates the moment is at most the larger one's.
    """
    end = rational_bounds(pp.reals.divide(2 * max(x for x, _ in law), v))[1]
    values = [(Real("add", x, 0).ball(), Real("add", w, 0).ball()) for x, w in law]
    start, step, is_flat = Fraction(0), end / 8, True
    for _ in range(_MOST_BALLS):
        rates = Real("add", start, 0).ball().union(Real("add", start + step, 0).ball())
        tilted = [(x, weight * (rates * x).exp()) for x, weight in values]
        second = sum(w * x * x for x, w in tilted) / sum(w for _, w in tilted)
        stays_flat = is_flat and second <= Real("add", v, 0).ball()
        if stays_flat or (start and _moment(law, start + step) < _allowed(start, v)):
            start, step, is_flat = start + step, step * 2, stays_flat
        else:
            step /= 2
        if start >= end:
            return True
    return False


def is_sub_gaussian(M: Any, X: Variable, v: Any) -> pp.Truth:
    if is_of_draws(M) and (normal := normal_law(X)) is not None:
        return bool(normal.variance <= v)
    law = _centred(M, X)
    if _width(law) * _width(law) <= 4 * v:  # Hoeffding's lemma
        return True
    # With too large a variance it fails at small rates.
    if sum(weight * x * x for x, weight in law) > v or _failing_rate(law, v) is not None:
        return False
    sides = law, [(-x, weight) for x, weight in law]
    return all(_holds_at_positive_rates(side, v) for side in sides) or pp.SEEMS_TRUE


def _why_not(M: Any, X: Variable, v: Any) -> str | None:
    if is_of_draws(M) and (normal := normal_law(X)) is not None:
        variance = normal.variance
    else:
        variance = sum(weight * x * x for x, weight in _centred(M, X))
    show = pp.values.show
    if variance > v:
        return f"its variance is {show(variance)}, which exceeds the proxy {show(v)}"
    rate = _failing_rate(_centred(M, X), v)
    return rate and f"its exponential moment at λ = {show(rate)} exceeds exp(λ²·{show(v)}/2)"


is_sub_gaussian.why_not = _why_not  # type: ignore[attr-defined]


def is_centred_sub_gaussian(M: Any, X: Variable, v: Any) -> pp.Truth:
    """With a mean other than 0 it fails at small rates of that sign."""
    return bool(expectation(M, X) == 0) and is_sub_gaussian(M, X, v)


def is_gaussian(M: Any, X: Variable, mu: Any, v: Any) -> bool:
    """With finitely many values, only a constant is."""
    if is_of_draws(M) and (normal := normal_law(X)) is not None:
        return bool(normal == (mu, v))
    # Listing them first leaves another function of normal draws undecided, as it may be normal.
    values = [value for (value,), _ in mean_of(M).law(X)]
    return bool(v == 0) and all(value == mu for value in values)
