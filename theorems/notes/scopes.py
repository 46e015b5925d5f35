"""The small learning problems on which the notes' claims are checked."""

from collections.abc import Iterator
from fractions import Fraction

import pacproof as pp
from pacproof.theorems.notes.definitions import X
from pacproof.theorems.notes.learners import Example, Minimiser, worst_first, worst_histogram

ONE_INPUT, TWO_INPUTS = {X: range(1)}, {X: range(2)}

# The two constant classifiers on one input, and all four classifiers on two.
CONSTANTS = (pp.values.FiniteSet(), pp.values.FiniteSet({0}))
ALL_FOUR = (*CONSTANTS, pp.values.FiniteSet({1}), pp.values.FiniteSet({0, 1}))


def coin(p: Fraction) -> pp.Distribution[Example]:
    """One input, whose label is true with probability p."""
    return pp.Distribution({(0, True): p, (0, False): 1 - p})


def _two_input_grid(denominator: int) -> Iterator[pp.Distribution[Example]]:
    return pp.values.grid([(x, label) for x in range(2) for label in (False, True)], denominator)


def noiseless(p: Fraction) -> pp.Distribution[Example]:
    """Input 0 has the probability p and the label true; input 1 has the label false."""
    return pp.Distribution({(0, True): p, (1, False): 1 - p})


COINS = pp.Described(
    "the label is true with probability 1/2, 1/3 or 1/6",
    lambda: [coin(Fraction(1, k)) for k in (2, 3, 6)],
)
THIRDS = pp.Described("weights in multiples of 1/3", lambda: _two_input_grid(3))
NOISELESS = pp.Described(
    "(0, true) with probability 1/2, 1/3 or 1/8, and otherwise (1, false)",
    lambda: [noiseless(Fraction(1, k)) for k in (2, 3, 8)],
)
NOISY = pp.Described(
    "two equally likely inputs, each with its own label 19 times in 20",
    lambda: [
        pp.Distribution(
            {(0, True): "19/40", (0, False): "1/40", (1, False): "19/40", (1, True): "1/40"}
        )
    ],
)
WORST_MINIMISER = pp.Described(
    "the minimiser that breaks ties towards the highest risk",
    lambda P, F: [Minimiser(worst_first(P, F))],
)
WORST_HISTOGRAM = pp.Described(
    "the majority vote that breaks ties towards the highest risk",
    lambda P, cell: [worst_histogram(P, cell.__getitem__)],
)

# A bound as printed and its repair are searched over these same values.
SEARCHED_SIZES = (1, 2, 11, 20, 31, 40)
SEARCHED_DELTAS = (Fraction(1, 20), Fraction(1, 1000), Fraction(1, 120_000))

# Costs for the two constant classifiers: equal, and as unequal as Σ exp(−c) ≤ 1 nearly allows.
COSTS = [
    dict(zip(CONSTANTS, costs, strict=True))
    for costs in ((Fraction(7, 10), Fraction(7, 10)), (Fraction(12, 5), Fraction(1, 10)))
]
