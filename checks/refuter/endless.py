"""Points at which each sequence is a formula. A drafted one is constant from some term on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import Any

from pacproof.checks.core.exact.numbers import Rational
from pacproof.checks.core.logic.sorts import INT, NAT, REAL
from pacproof.checks.evaluation.power_sequences import PowerSequence
from pacproof.checks.refuter import points
from pacproof.checks.refuter.problems import Problem

_HALF = Fraction(1, 2)
# Each as a power and a ratio: those that vanish, swing and grow, slowly and fast.
_SCALES: list[tuple[Rational, Rational]] = [
    (-1, 1), (0, -1), (-_HALF, 1), (1, 1), (0, _HALF), (-2, 1), (-1, -1), (_HALF, 1), (0, 2),
]  # fmt: skip
# Each as a constant and a factor.
_PLACINGS = (0, 1), (0, -1), (1, 1), (1, -1)
_FORMULAS = [
    PowerSequence(*_PLACINGS[i], *_SCALES[j])
    for i, j in sorted(product(range(len(_PLACINGS)), range(len(_SCALES))), key=sum)
]
_MOST_SEQUENCES = 3
_POINTS_OF_NUMBERS = 30


def with_formulas(problem: Problem) -> Iterator[dict[str, Any]]:
    """The simplest first. There are none unless all but its numbers are sequences of reals."""
    numbers = tuple(each for each in problem.variables if each.sort in (INT, NAT, REAL))
    firsts = {
        each.data: int(first.data)
        for each, (first, last) in problem.ranges.items()
        if last is None and first.op == "number" and each.sort.args == (INT, REAL)
    }
    if not 0 < len(firsts) == problem.structures <= _MOST_SEQUENCES:
        return
    small = list(islice(points.in_order(replace(problem, variables=numbers)), _POINTS_OF_NUMBERS))
    for total in range(len(small) + len(firsts) * len(_FORMULAS)):
        for chosen in product(range(min(total + 1, len(_FORMULAS))), repeat=len(firsts)):
            if 0 <= (rest := total - sum(chosen)) < len(small):
                pairs = zip(firsts.items(), chosen, strict=True)
                found = {name: replace(_FORMULAS[at], first=first) for (name, first), at in pairs}
                yield {**small[rest], **found}
