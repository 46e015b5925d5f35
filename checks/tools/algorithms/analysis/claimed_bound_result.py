"""What the hunt against a claimed bound found."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Point:
    samples: int
    epsilon: Fraction
    probabilities: tuple[Fraction, ...]
    failure: Fraction
    bound: str


@dataclass(frozen=True)
class Hunt:
    fewest: int
    most: int
    # The distributions that were tried, in floats or exactly, counted anew at each N.
    trials: int
    # Pairs of N and a listed ε at which the bound is undefined or out of reach.
    skipped: int
    counterexample: Point | None
    # Without a counterexample: where failure / bound was largest, if anything ever failed.
    closest: Point | None
