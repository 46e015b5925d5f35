"""The space on which the theorems about random variables are tried: two fair signs.

One more outcome has probability 0, and breaks every bound that is assumed only almost surely.
"""

from collections.abc import Callable
from typing import Any

import pacproof as pp
from pacproof.theorems.library.chance.definitions.space import Omega
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit

Outcome = tuple[int, int]
_FAIR = [(one, other) for one in (-1, 1) for other in (-1, 1)]
OUTCOMES = [*_FAIR, (9, -9)]

SPACE: dict[str, Any] = {
    "carriers": {Omega: OUTCOMES},
    "Sigma": [Unsplit()],
    "M": [MeanOf(pp.Distribution.uniform(_FAIR))],
}


def table(value: Callable[[int, int], Any]) -> dict[Outcome, Any]:
    """A random variable, from its value at the two signs."""
    return {outcome: value(*outcome) for outcome in OUTCOMES}


def sequence(first: int, *terms: Any, then: Any) -> pp.values.Table:
    return pp.values.tabulated(dict(enumerate(terms, first)), otherwise=then)


ZERO, SIGN, OTHER_SIGN = table(lambda a, b: 0), table(lambda a, b: a), table(lambda a, b: b)
# It is 0, 1 or 2 almost surely.
HEADS = table(lambda a, b: (a + b) // 2 + 1 if abs(a) == 1 else -5)
SIGNS = sequence(1, SIGN, OTHER_SIGN, then=ZERO)
# What is known after no sign, after the first, and after both.
REVEALED = sequence(
    0,
    Unsplit((tuple(OUTCOMES),)),
    Unsplit(tuple(tuple(each for each in _FAIR if each[0] == sign) for sign in (-1, 1))),
    then=Unsplit(),
)
# A stake of 1 that each sign doubles or takes.
STAKE = sequence(
    0, table(lambda a, b: 1), table(lambda a, b: 1 + a), then=table(lambda a, b: (1 + a) * (1 + b))
)
