"""Small algorithms that decide the set of satisfied constraints, for the checks of the bounds."""

from collections.abc import Callable

from pacproof import BOOL, TRUE, distribution_sort, function_of, set_of, tuple_sort, variable
from pacproof.theorems.scenario.definitions import X, Z

Sample = tuple[int, ...]


def membership(x: Callable[[int], bool]) -> Callable[[int], bool]:
    return x


def up_to_largest(s: Sample) -> frozenset[int]:
    """It has VC dimension 1, and the largest sample compresses it."""
    return frozenset(range(max(s, default=0) + 1))


def only_the_sampled(s: Sample) -> frozenset[int]:
    """It shatters every set of constraints."""
    return frozenset(s)


def only_the_first(s: Sample) -> frozenset[int]:
    """It is not consistent, and the bounds fail for it."""
    return frozenset(s[:1])


ALGORITHMS = [up_to_largest, only_the_sampled, only_the_first]

# An algorithm whose one decision satisfies everything shows that the hypotheses can hold.
SORTS = {Z: BOOL, X: BOOL}
_s, _x = variable("s", tuple_sort(BOOL)), variable("x", BOOL)
constant, always = function_of(_s, TRUE), function_of(_x, set_of(_x, TRUE))
some_distribution = variable("P", distribution_sort(BOOL))
