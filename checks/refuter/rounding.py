"""Rounds the numbers in one lane of a draft to the simplest that will do."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from pacproof.checks.core.exact.numbers import Rational, simplest
from pacproof.checks.refuter.drafts import Draft
from pacproof.checks.refuter.limits import Path
from pacproof.checks.refuter.points import size, values_up_to

CANDIDATES = 128
_SIMPLE = values_up_to("real", 5)


def near(value: float, tolerance: float) -> Rational:
    """A fraction of few digits within this share of the value."""
    exact = Fraction(value)
    if not 1e-3 <= abs(value) <= 1e6:
        return to_digits(value, round(-math.log10(tolerance)) + 1)
    for digits in range(60):
        found = exact.limit_denominator(2**digits)
        if abs(found - exact) <= tolerance * abs(exact):
            break
    return simplest(found)


def to_digits(value: float, digits: int, step: int = 0) -> Rational:
    if not value:
        return 0
    unit = Fraction(10) ** (math.floor(math.log10(abs(value))) + 1 - digits)
    return simplest((round(Fraction(value) / unit) + step) * unit)


def _alternatives(value: float, is_whole: bool) -> list[Rational]:
    """The simplest first."""
    found = [to_digits(value, digits, step) for digits in range(1, 13) for step in (0, 1, -1)]
    if is_whole:
        lower = np.geomspace(1, max(abs(value), 1), CANDIDATES - 50) * np.sign(value)
        found = [*map(round, found), *range(-6, 13), *map(round, lower.tolist())]
    else:
        scale = math.floor(math.log10(abs(value))) if value else 0
        found += [
            Fraction(10) ** round(scale * share / 8) * (-1) ** (value < 0) for share in range(9)
        ]
        found += [*_SIMPLE, *(near(value, 3.0**-power) for power in range(1, 24))]
    ordered = sorted(set(map(simplest, found)), key=lambda each: (size(each), each < 0, each))
    return ordered[: CANDIDATES - 1] if is_whole else ordered[:CANDIDATES]


def pin(
    draft: Draft, lane: int, is_kept: Callable[[], Any], is_up: Callable[[], bool]
) -> dict[Path, Rational]:
    """Set each number in turn to the simplest value at which `is_kept` still marks its lane.

    Numbers that hypotheses tie to it move along.
    """
    draft.genes.keep(lane, CANDIDATES)
    is_kept()
    chosen: dict[Path, Rational] = {}
    for _ in range(2):
        for path in list(draft.numbers):
            if is_up():
                return chosen
            number = draft.numbers.get(path)
            if number is None or not np.isfinite(value := float(number.lanes[-1]) / number.factor):
                continue
            if path in chosen and size(chosen[path]) <= 1:
                continue
            options = _alternatives(value, number.is_whole)
            options = [each for each in options if each >= 0 or not number.is_a_share][
                : CANDIDATES - 1
            ]
            before = draft.pinned.get(path)
            draft.pinned[path] = np.array(
                [*map(float, options), *[value] * (CANDIDATES - len(options))]
            )
            kept = np.flatnonzero(is_kept()[: len(options)])
            is_tied = number.equation is not None
            if len(kept) and not (is_tied and size(options[kept[0]]) > 10**4):
                chosen[path] = options[kept[0]]
                draft.pinned[path] = float(chosen[path])
            elif before is None:
                del draft.pinned[path]
            else:
                draft.pinned[path] = before
            is_kept()
    return chosen
