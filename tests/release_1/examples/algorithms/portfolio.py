"""The portfolio of Example 1, as a linear program in two variables that is solved exactly.

Put the shares a and b of a budget into the stocks A and B, and keep the rest as cash. Maximise the
expected gain, while losing at most half of the budget in each market that was sampled. The markets
and their probabilities are made up.

Two constraints fix the optimum of a convex program in the plane, and the bound for that is

    pacproof analyze portfolio.py --bound '(1 - epsilon)^N + N * epsilon * (1 - epsilon)^(N - 1)'

The bound for one variable is false here:

    pacproof analyze portfolio.py --bound '(1 - epsilon)^N'
"""

from fractions import Fraction
from itertools import combinations

# What becomes of 100 in A and of 100 in B, and the market's probability in percent.
MARKETS = {
    "boom": (190, 160, 55),
    "calm": (105, 110, 20),
    "A falls": (30, 100, 8),
    "B falls": (90, 20, 7),
    "slump": (35, 55, 6),
    "crash": (10, 40, 4),
}

constraints = list(MARKETS)
weights = [Fraction(percent, 100) for _, _, percent in MARKETS.values()]

# An inequality (p, q, r) reads p·a + q·b ≤ r. There is no short selling and no borrowing.
BUDGET = [(-1, 0, 0), (0, -1, 0), (1, 1, 1)]
GAIN_A = sum((a - 100) * percent for a, _, percent in MARKETS.values())
GAIN_B = sum((b - 100) * percent for _, b, percent in MARKETS.values())


def loss_limit(market):
    a, b, _ = MARKETS[market]
    return 100 - a, 100 - b, 50


def holds(inequality, portfolio):
    (p, q, r), (a, b) = inequality, portfolio
    return p * a + q * b <= r


def corners(inequalities):
    for (p, q, r), (s, t, u) in combinations(inequalities, 2):
        if determinant := p * t - q * s:
            point = Fraction(r * t - q * u, determinant), Fraction(p * u - r * s, determinant)
            if all(holds(inequality, point) for inequality in inequalities):
                yield point


def decide(sample):
    """The best corner of the feasible polygon. A tie goes to the larger share of A, then of B."""
    feasible = corners(BUDGET + [loss_limit(market) for market in set(sample)])
    return max(feasible, key=lambda point: (GAIN_A * point[0] + GAIN_B * point[1], point))


def satisfies(decision, constraint):
    return holds(loss_limit(constraint), decision)
