"""The checks of the data. `benchmarks/certify_data.py` measures their rates on many more tables."""

from itertools import combinations
from math import comb

import numpy
import pytest
from numpy.lib.stride_tricks import sliding_window_view as windows

from pacproof.checks.tools.certify.independence import _runs_tail, evidence_against
from pacproof.checks.tools.certify.rows import Scenarios, columns_of


def evidence(data):
    return "; ".join(each.text for each in evidence_against(Scenarios(columns_of(data))))


def lagged(chance, correlation, size=500):
    values = chance.normal(size=size)
    for row in range(1, size):
        values[row] += correlation * values[row - 1]
    return values


def lagged_after_rare_events(chance):
    """Every column begins with the same fifty cells."""
    events = chance.random((2_000, 41)) < 0.01
    events[:50] = events[-5:] = False
    return numpy.column_stack([events, numpy.roll(events[:, -1], 5)])


SOUND = {
    "heavy tails": lambda g, n: g.standard_cauchy((n, 3)),
    "rounded": lambda g, n: g.normal(size=(n, 2)).round(1),
    "equal by chance": lambda g, n: g.normal(1, 0.0005, n).round(6),
    "single precision": lambda g, n: g.normal(1e3, 0.01, n).astype("f4"),
    "thirds": lambda g, n: g.integers(0, 9, n) / 3,
    "rare events": lambda g, n: g.random(n) < 0.01,
    "many rare events": lambda g, n: g.random((n, 40)) < 1 / n,
    "equal columns": lambda g, n: g.normal(size=(n, 4)).repeat(2, axis=1),
    "mostly zero": lambda g, n: g.random(n) * (g.random(n) < 0.2),
    "cut off": lambda g, n: g.normal(size=n).clip(-numpy.e / 2, numpy.pi / 3),
    "prices": lambda g, n: g.choice([4.95, 19.99, 149.99], (n, 4)),
    "distinct integers": lambda g, n: g.integers(0, 10**9, n),
    "labels": lambda g, n: g.choice(["a", "b", "c"], n),
}


@pytest.mark.parametrize("law", SOUND)
def test_independent_rows_pass(law):
    chance = numpy.random.default_rng(0)
    assert {evidence(SOUND[law](chance, size)) for size in (12, 40, 200, 1_000) * 3} == {""}


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (lambda g: numpy.sort(g.random(12))[::-1], "is sorted"),
        (lambda g: numpy.arange(500) / 1_000 + g.random(500), "drifts: its level has a rank"),
        (lambda g: g.normal(size=500) * numpy.linspace(1, 4, 500), "changes its spread"),
        (lambda g: g.normal(size=500) * numpy.exp(lagged(g, 0.9)), "its distance from the median"),
        (lambda g: lagged(g, -0.5), "depends on its neighbours"),
        (lambda g: g.normal(size=700) + 2 * (numpy.arange(700) % 7 == 0), "has a period"),
        (lambda g: [3, 9, 4] * 100, "with that 3 rows on"),
        (lambda g: [0] * 700 + [1] * 6 + [0] * 300, "form 1 run"),
        (lambda g: numpy.repeat(g.choice(["a", "b", "c"], 30), 10), "depends on its neighbours"),
        (lambda g: windows(g.normal(size=560), 60), "column 1 always repeats column 2 of the row"),
        (lambda g: windows(g.integers(0, 2, 300), 2)[:, ::-1], "column 2 always repeats column 1"),
        (lambda g: windows(g.normal(size=2_000), 24)[::6], "repeats column 7 of the row before"),
        (lambda g: windows(g.normal(size=300), 8)[:, ::7], "repeats column 2 of 7 rows before"),
        (lambda g: lagged_after_rare_events(g), "column 42 always repeats column 41 of 5 rows"),
        (lambda g: numpy.delete(numpy.arange(100), 77), "only counts the rows"),
        (lambda g: g.permutation(100) + 5_000, "only counts the rows"),
        (lambda g: g.permutation(numpy.tile(g.random(12), 60)), "708 of the 720 rows are copies"),
        (lambda g: g.choice(g.random((200, 2)).round(6), 200), "are copies"),
        (lambda g: g.permutation(numpy.tile(g.random((200, 3)).round(4), (2, 1))), "200 of the"),
    ],
)
def test_the_evidence_names_the_cause(table, words):
    assert words in evidence(table(numpy.random.default_rng(0)))


def test_a_correlation_of_a_half_is_found():
    chance = numpy.random.default_rng(0)
    assert all(evidence(lagged(chance, 0.5).round(places)) for places in (0, 1, 9) * 7)


def test_the_tail_of_runs_is_at_least_the_share_of_all_arrangements():
    size, count = 14, 6
    runs = [sum(i - 1 not in ones for i in ones) for ones in combinations(range(size), count)]
    usual = sum(runs) / comb(size, count)
    for seen in range(1, count + 1):
        share = sum(r >= seen if seen > usual else r <= seen for r in runs) / len(runs)
        assert share <= _runs_tail(seen, count, size - count, usual) * (1 + 1e-9) <= 1.5 * share
