"""Avoid the sampled naturals by taking one more than their sum (§3.2).

It is PAC, and has no compression scheme: at each size d the information set keeps growing.

    pacproof analyze one_plus_sum.py --sizes 2..8
"""


def constraints(size=5):
    """The constraint a asks that the decision is not a."""
    return range(size)


def decide(sample):
    return 1 + sum(sample)


def satisfies(decision, constraint):
    return decision != constraint
