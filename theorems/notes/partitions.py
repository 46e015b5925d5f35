"""Sequences of partitions and learners: for a sample of size n, cell(n) has m(n) cells."""

from fractions import Fraction
from functools import partial
from typing import Any

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical
from pacproof.theorems.library.limits import eventually
from pacproof.theorems.notes import histograms
from pacproof.theorems.notes.definitions import (
    CLASSIFIER,
    SAMPLE,
    X,
    bayes_risk,
    delta,
    epsilon,
    failure,
    i,
    n,
)
from pacproof.theorems.notes.histograms import is_partition, votes_by_majority
from pacproof.theorems.notes.learners import Histogram

cell = pp.variable("cell", pp.function_sort(pp.INT, X, pp.INT))
m = pp.variable("m", pp.function_sort(pp.INT, pp.INT))
A = pp.variable("A", pp.function_sort(pp.INT, SAMPLE, CLASSIFIER))
distance = pp.variable("distance", pp.function_sort(X, X, pp.REAL))
x, y = pp.variables("x y", X)
r = pp.variable("r", pp.REAL)

separates_points = pp.for_all((x, y), pp.implies(x != y, distance(x, y) > 0))
cells_shrink = pp.for_all(
    r,
    pp.implies(
        r > 0,
        eventually(pp.for_all((x, y), pp.implies(cell(n, x) == cell(n, y), distance(x, y) <= r))),
    ),
)
few_cells = pp.for_all(r, pp.implies(r > 0, eventually(m(n) <= r * n)))


def are_partitions(cell: pp.Term) -> pp.Term:
    return pp.for_all(n, is_partition(cell(n), m(n)))


def are_majority_votes(A: pp.Term, cell: pp.Term) -> pp.Term:
    return pp.for_all(n, votes_by_majority(A(n), cell(n), n))


def tends_to_bayes_risk(P: pp.Term, A: pp.Term) -> pp.Term:
    """No risk is below the Bayes risk, so one side is enough."""
    return comes_down_to(P, A, bayes_risk(P))


def comes_down_to(P: pp.Term, A: pp.Term, level: pp.Term) -> pp.Term:
    """In the limit, and in probability, the risk is at most the level."""
    rarely_above = eventually(failure(P, n, A(n), level + epsilon) <= delta)
    return pp.for_all(
        (epsilon, delta), pp.implies(epsilon > 0, pp.between(0, delta, 1, "(]"), rarely_above)
    )


_cell, _m = histograms.cell, pp.variable("count", pp.INT)


@pp.lemma(pp.for_all((_cell, _m), pp.implies(is_partition(_cell, _m), _m >= 1)))
def there_is_a_cell(p: pp.Proof) -> None:
    (partition,) = p.intro()
    p.qed(partition.unfolded(is_partition)(pp.some(x, pp.TRUE)))


def unit_distance(x: int, y: int) -> int:
    return int(x != y)


def one_cell_then_two(n: int, x: int) -> int:
    return x if n >= 1 else 0


def cells_in_use(n: int) -> int:
    return 2 if n >= 1 else 1


def majority_votes(n: int) -> Histogram:
    return Histogram(partial(one_cell_then_two, n))


# A scope on which the limits are reached early.
TWO_INPUTS: dict[str, Any] = {
    "carriers": {X: range(2), pp.REAL: [Fraction(1, 2), 1]},
    "P": [pp.Distribution.uniform([(0, True), (1, False)])],
    "distance": [unit_distance],
    "cell": [one_cell_then_two],
    "m": [cells_in_use],
    "epsilon": [Fraction(1, 4)],
    "largest": 4,
}

# Two inputs with a cell each show that the hypotheses can hold together.
_u, _v = pp.variables("u v", pp.BOOL)
OWN_CELLS = pp.function_of(i, pp.function_of(_u, pp.if_else(_u, 1, 0)))
TWO_INPUT_EXAMPLE = (
    empirical(pp.tuple_of(1, i, pp.pair(True, True))),
    pp.function_of(_u, pp.function_of(_v, pp.if_else(_u == _v, Fraction(0), 1))),
    OWN_CELLS,
    pp.function_of(i, 2),
)
