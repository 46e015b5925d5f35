"""A consistent, stable algorithm of dVC dimension 1 that is not PAC, against Conjecture 18.

Each point of a circle beats those within the half turn after it. If one sampled point beats all
the others, the decision satisfies it and all that it beats. Otherwise it satisfies only the sample.

    pacproof analyze half_circle.py --samples 3 --epsilon 1/2
"""

from fractions import Fraction

HALF = Fraction(1, 2)


def constraints(size=7):
    """Equally spaced points, as fractions of a turn."""
    return [Fraction(k, size) for k in range(size)]


def covers(point, other):
    """Whether `point` is `other` or beats it. Of two opposite points, the smaller wins."""
    turn = (other - point) % 1
    return turn < HALF or (turn == HALF and point < other)


def decide(sample):
    points = frozenset(sample)
    for point in points:
        if all(covers(point, other) for other in points):
            return "from", point
    return "only", points


def satisfies(decision, constraint):
    kind, value = decision
    return covers(value, constraint) if kind == "from" else constraint in value
