"""A stable PAC algorithm with no compression scheme, which fills the open cell of Table 1.

With m the least natural not sampled, the decision is the first 1 + ⌊√m⌋ naturals not sampled.

    pacproof analyze growing_gap.py --sizes 2..8
"""

from itertools import count, islice
from math import isqrt


def constraints(size=6):
    """The constraint a asks that a is not in the decision."""
    return range(size)


def decide(sample):
    unsampled = (a for a in count() if a not in sample)
    least = next(unsampled)
    return frozenset([least, *islice(unsampled, isqrt(least))])


def satisfies(decision, constraint):
    return constraint not in decision
