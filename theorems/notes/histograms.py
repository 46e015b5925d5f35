"""Histograms. A partition is a map from the inputs to the cells 0, …, m − 1."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pacproof as pp
from pacproof.theorems.library.counting import count
from pacproof.theorems.notes.definitions import (
    A,
    F,
    X,
    as_far_as_inputs_go,
    f,
    i,
    n,
    on_every_sample,
    s,
    x,
)
from pacproof.theorems.notes.learners import (
    Classifier,
    Counts,
    Histogram,
    Learner,
    Sample,
    counts_of,
    margins,
)

cell = pp.variable("cell", pp.function_sort(X, pp.INT))
m, j, y, label = (
    pp.nat("m"),
    pp.variable("j", pp.INT),
    pp.variable("y", X),
    pp.variable("label", pp.BOOL),
)

is_partition = pp.define(
    "is_partition",
    (cell, m),
    pp.for_all(x, pp.below(cell(x), m)),
    words="every input lies in one of the cells 0, …, m − 1",
)

is_histogram = pp.define(
    "is_histogram",
    (cell, f),
    pp.for_all((x, y), pp.implies(cell(x) == cell(y), f(x) == f(y))),
    words="f gives one label to each cell",
)

with_and_without = pp.define(
    "with_and_without",
    (F, f),
    pp.tuple_of(
        2 * pp.length(F),
        i,
        pp.if_else(i < pp.length(F), F[i], pp.set_of(x, F[i - pp.length(F)](x) | f(x))),
    ),
    words="the sets of F, and then each of them joined with f",
)

_MOST_CELLS = 14


def _histograms(cell: Callable[[Any], int], m: int) -> tuple[Classifier, ...]:
    if m > _MOST_CELLS:
        raise pp.Undecided(f"there are 2^{m} histograms; the limit is 2^{_MOST_CELLS}")

    def labelled(bits: int, x: Any) -> bool:
        return (at := cell(x)) >= 0 and bits >> at & 1 == 1

    return tuple(partial(labelled, bits) for bits in range(2 ** max(m, 0)))


histograms = pp.define_recursive(
    "histograms",
    (cell, m),
    F.sort,
    on=m,
    base=pp.tuple_of(1, i, pp.set_of(x, False)),
    step=lambda histograms: with_and_without(
        histograms(cell, m - 1), pp.set_of(x, cell(x) == m - 1)
    ),
    words="the 2^m classifiers that give one label to each of the cells 0, …, m − 1",
    run=_histograms,
)

votes = pp.define(
    "votes",
    (cell, s, j, label),
    count(pp.length(s), pp.set_of(i, (cell(pp.first(s[i])) == j) & (pp.second(s[i]) == label))),
    words="how many examples of s lie in cell j and have the label",
    run=lambda cell, s, j, label: sum(cell(x) == j and y == label for x, y in s),
)


def _majority_test(
    cell: Callable[[Any], int], context: pp.Context
) -> Callable[[Counts, Classifier], bool]:
    cells = [(x, cell(x)) for x in context.domain(X).values]

    def holds(counts: Counts, f: Classifier) -> bool:
        lead = margins(counts.items(), cell)
        given = {(at, bool(f(x))) for x, at in cells}
        return all(
            (at, not label) not in given and (lead[at] >= 0 if label else lead[at] <= 0)
            for at, label in given
        )

    return holds


def _is_majority(
    cell: Callable[[Any], int], s: Sample, f: Classifier, *, context: pp.Context
) -> pp.Truth:
    return as_far_as_inputs_go(_majority_test(cell, context)(counts_of(s), f), context)


def _votes_by_majority(
    A: Learner, cell: Callable[[Any], int], n: int, *, context: pp.Context
) -> pp.Truth:
    return on_every_sample(A, n, _majority_test(cell, context), context)


is_majority = pp.define(
    "is_majority",
    (cell, s, f),
    is_histogram(cell, f)
    & pp.for_all(x, votes(cell, s, cell(x), ~f(x)) <= votes(cell, s, cell(x), f(x))),
    words="f gives each cell a label that at least half of the cell's examples in s have",
    run=_is_majority,
)

votes_by_majority = pp.define(
    "votes_by_majority",
    (A, cell, n),
    pp.for_all(s, pp.implies(pp.length(s) == n, is_majority(cell, s, A(s)))),
    words="on samples of length n the learner A takes a majority vote in each cell, "
    "breaking ties in any way",
    run=_votes_by_majority,
)

histogram = pp.define(
    "histogram",
    (cell,),
    pp.function_of(s, pp.set_of(x, votes(cell, s, cell(x), True) > votes(cell, s, cell(x), False))),
    words="the learner that takes a majority vote in each cell, and says false on a tie",
    run=Histogram,
)
