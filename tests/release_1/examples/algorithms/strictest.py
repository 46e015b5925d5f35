"""Follow the strictest sampled constraint if there is one, and otherwise play safe (§3.1).

It is PAC, by strong compression of size 2, although its VC dimension grows without bound:

    pacproof analyze strictest.py --sizes 1..4 --longest 3
"""

from itertools import combinations

# The cautious decision: all of the naturals.
EVERYTHING = "everything"


def constraints(size=3):
    """A constraint is a set of naturals that the decision must contain."""
    return [frozenset(a) for k in range(size + 1) for a in combinations(range(size), k)]


def decide(sample):
    required = frozenset().union(*sample)
    return required if required in sample else EVERYTHING


def satisfies(decision, constraint):
    return decision == EVERYTHING or constraint <= decision
