"""Finds where a monotone test starts to hold. Floats choose the probes and decide nothing."""

import math
from collections.abc import Callable
from fractions import Fraction

from pacproof.checks.tools.bounds.kinds import Margin


def least(test: Callable[[int], Margin], low: int, high: int, start: int, step: int) -> int:
    """The least integer strictly between `low` and `high` that passes `test`, or else `high`.

    Whatever passes must be followed only by what passes. The search walks from `start` in growing
    steps until the test changes its answer, then closes in by secants, halving where they stall.
    """
    probes: list[tuple[int, float]] = []
    answers: set[bool] = set()
    growth = 2
    moves = [math.inf, math.inf]
    probe = start
    while high - low > 1:
        probe = min(max(probe, low + 1), high - 1)
        holds, log_ratio = test(probe)
        low, high = (low, probe) if holds else (probe, high)
        probes.append((probe, log_ratio))
        answers.add(holds)
        if len(answers) == 1:
            probe += -step if holds else step
            step, growth = step * growth, growth * 2
            continue
        target = _secant(*probes[-2], *probes[-1])
        if target is None or not low <= target <= high or 2 * abs(target - probe) >= moves[-2]:
            target = (low + high) // 2
        moves.append(abs(target - probe))
        probe = target
    return high


def _secant(x0: int, y0: float, x1: int, y1: float) -> int | None:
    if y0 == y1 or not math.isfinite(y0 - y1):
        return None
    return x1 + math.ceil((x0 - x1) * Fraction(y1 / (y1 - y0)))
