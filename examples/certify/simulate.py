"""Prints a table of made-up monthly returns: `python simulate.py [ROWS] > returns.csv`."""

import random
import sys

# The mean, the share of the market's move, and the spread of the asset's own.
ASSETS = {
    "stocks": (0.008, 0.9, 0.02),
    "bonds": (0.003, -0.1, 0.02),
    "gold": (0.004, -0.2, 0.04),
}


def scenarios(count, seed=1):
    chance = random.Random(seed)
    for _ in range(count):
        market = chance.gauss(0, 0.04)
        yield [chance.gauss(mean + share * market, own) for mean, share, own in ASSETS.values()]


if __name__ == "__main__":
    print(*ASSETS, sep=",")
    for row in scenarios(int(sys.argv[1]) if sys.argv[1:] else 500):
        print(*(f"{value:.6f}" for value in row), sep=",")
