"""Makes a confirmed witness simpler by exact evaluation, which sees the ties that floats miss."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any

from pacproof.checks.evaluation.probes import Probes
from pacproof.checks.exact.distribution import Distribution, grid

_STEPS = 60_000
_SIMPLE_DENOMINATORS = range(2, 9)
_MOST_OUTCOMES = 4
# Floats leave a whole number at most this far above a tie.
_SLACK = 3

# Whether the statement still fails with these values changed. If so, they are kept.
Move = Callable[[Mapping[str, Any]], bool]


def shrink(probes: Probes, fixed: Collection[str]) -> None:
    last = probes.steps + _STEPS

    def move(changed: Mapping[str, Any]) -> bool:
        point = {**probes.found.values, **changed}
        return probes.steps < last and bool(probes.at(point, probes.carriers_of_witness).witness)

    def free() -> dict[str, Any]:
        return {name: value for name, value in probes.found.values.items() if name not in fixed}

    for name, value in free().items():
        if type(value) in (int, Fraction):
            _bisect(name, value, move)
        elif type(value) is Distribution:
            _reweigh(name, value, move)
    # An equation may tie whole numbers, so that none can move alone.
    for _ in range(_SLACK):
        lower = {name: n - 1 for name, n in free().items() if type(n) is int and n > 9}
        if len(lower) < 2 or not move(lower):
            break


def _bisect(name: str, number: int | Fraction, move: Move) -> None:
    """Lower a whole number, or the denominator under a 1."""
    is_whole = number.denominator == 1
    low, high = -1 if is_whole else 0, max(abs(number.numerator), number.denominator)
    if 1 not in (abs(number.numerator), number.denominator) or not 9 < high < 10**16:
        return
    while high - low > 1:
        middle = (low + high) // 2
        size = middle if is_whole else Fraction(1, middle)
        low, high = (low, middle) if move({name: size if number > 0 else -size}) else (middle, high)


def _reweigh(name: str, weights: Distribution[Any], move: Move) -> None:
    finest = max(Fraction(weight).denominator for _, weight in weights.items())
    for denominator in _SIMPLE_DENOMINATORS if len(weights.support) <= _MOST_OUTCOMES else ():
        if denominator >= finest or any(
            move({name: each}) for each in grid(weights.support, denominator)
        ):
            return
