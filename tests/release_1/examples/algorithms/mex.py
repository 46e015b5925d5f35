"""Take the least natural that was not sampled (§3.5).

It is stable and PAC, and has no strong compression map, though one position and one bit are a
compression scheme:

    pacproof analyze mex.py --sizes 1..5 --longest 6
"""


def constraints(size=5):
    """The constraint a asks that the decision is not a."""
    return range(size)


def decide(sample):
    least = 0
    while least in sample:
        least += 1
    return least


def satisfies(decision, constraint):
    return decision != constraint
