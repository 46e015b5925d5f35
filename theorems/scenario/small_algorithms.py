"""Small algorithms that decide the set of satisfied constraints, for the checks of the bounds."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations

import pacproof as pp
from pacproof.theorems.scenario.definitions import X, Z

_Sample = tuple[int, ...]
Algorithm = Callable[[_Sample], frozenset[int]]


def membership(x: Callable[[int], bool]) -> Callable[[int], bool]:
    return x


def up_to_largest(s: _Sample) -> frozenset[int]:
    return frozenset(range(max(s, default=0) + 1))


def between_extremes(s: _Sample) -> frozenset[int]:
    """It is consistent, stable and monotone, with dVC dimension 2."""
    return frozenset(range(min(s, default=0), max(s, default=-1) + 1))


def only_the_sampled(s: _Sample) -> frozenset[int]:
    """It shatters every set of constraints."""
    return frozenset(s)


def only_the_first(s: _Sample) -> frozenset[int]:
    """It is not consistent, and the bounds fail for it."""
    return frozenset(s[:1])


ALGORITHMS = [up_to_largest, only_the_sampled, only_the_first]

# The VC dimension on the naturals, which is also the size of a scheme without information.
DIMENSION: dict[Algorithm, int] = {up_to_largest: 1, between_extremes: 2}
QUARTERS = pp.Described(
    "weights in multiples of 1/4 on {0, 1, 2}", lambda: pp.values.grid(range(3), 4)
)


def exact_failure(A: Algorithm, P: pp.Distribution[int], epsilon: Fraction, N: int) -> Fraction:
    """The failure probability at any N, for an algorithm that ignores order and repeats."""
    drawing_just: dict[frozenset[int], Fraction] = {}
    for size in range(len(P.support) + 1):
        for seen in map(frozenset, combinations(P.support, size)):
            fewer = sum(chance for part, chance in drawing_just.items() if part < seen)
            drawing_just[seen] = P.probability(seen.__contains__) ** N - fewer
    failing = (
        seen for seen in drawing_just if 1 - P.probability(A(tuple(seen)).__contains__) > epsilon
    )
    return sum((drawing_just[seen] for seen in failing), Fraction(0))


# An algorithm whose one decision satisfies everything shows that the hypotheses can hold.
SORTS = {Z: pp.BOOL, X: pp.BOOL}
_s, _x = pp.variable("s", pp.tuple_sort(pp.BOOL)), pp.variable("x", pp.BOOL)
constant, always = pp.function_of(_s, pp.TRUE), pp.function_of(_x, pp.set_of(_x, pp.TRUE))
some_distribution = pp.variable("P", pp.distribution_sort(pp.BOOL))
