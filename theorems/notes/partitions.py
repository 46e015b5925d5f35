"""Sequences of partitions and learners: for a sample of size n, cell(n) has m(n) cells."""

from fractions import Fraction
from functools import partial
from typing import Any

from pacproof import (
    BOOL,
    INT,
    REAL,
    TRUE,
    Distribution,
    Proof,
    Term,
    between,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    lemma,
    pair,
    some,
    tuple_of,
    variable,
    variables,
)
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

cell = variable("cell", function_sort(INT, X, INT))
m = variable("m", function_sort(INT, INT))
A = variable("A", function_sort(INT, SAMPLE, CLASSIFIER))
distance = variable("distance", function_sort(X, X, REAL))
x, y = variables("x y", X)
r = variable("r", REAL)

separates_points = for_all((x, y), implies(x != y, distance(x, y) > 0))
cells_shrink = for_all(
    r,
    implies(
        r > 0, eventually(for_all((x, y), implies(cell(n, x) == cell(n, y), distance(x, y) <= r)))
    ),
)
few_cells = for_all(r, implies(r > 0, eventually(m(n) <= r * n)))


def are_partitions(cell: Term) -> Term:
    return for_all(n, is_partition(cell(n), m(n)))


def are_majority_votes(A: Term, cell: Term) -> Term:
    return for_all(n, votes_by_majority(A(n), cell(n), n))


def tends_to_bayes_risk(P: Term, A: Term) -> Term:
    """In probability. No risk is below the Bayes risk, so one side is enough."""
    rarely_above = eventually(failure(P, n, A(n), bayes_risk(P) + epsilon) <= delta)
    return for_all((epsilon, delta), implies(epsilon > 0, between(0, delta, 1, "(]"), rarely_above))


_cell, _m = histograms.cell, variable("count", INT)


@lemma(for_all((_cell, _m), implies(is_partition(_cell, _m), _m >= 1)))
def there_is_a_cell(p: Proof) -> None:
    (partition,) = p.intro()
    p.qed(partition.unfolded(is_partition)(some(x, TRUE)))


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
    "carriers": {X: range(2), REAL: [Fraction(1, 2), 1]},
    "P": [Distribution.uniform([(0, True), (1, False)])],
    "distance": [unit_distance],
    "cell": [one_cell_then_two],
    "m": [cells_in_use],
    "epsilon": [Fraction(1, 4)],
    "largest": 4,
}

# Two inputs with a cell each show that the hypotheses can hold together.
_u, _v = variables("u v", BOOL)
OWN_CELLS = function_of(i, function_of(_u, if_else(_u, 1, 0)))
TWO_INPUT_EXAMPLE = (
    empirical(tuple_of(1, i, pair(True, True))),
    function_of(_u, function_of(_v, if_else(_u == _v, Fraction(0), 1))),
    OWN_CELLS,
    function_of(i, 2),
)
