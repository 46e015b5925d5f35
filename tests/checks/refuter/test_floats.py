"""Sums whose lengths differ from lane to lane, against their closed forms."""

import math

import numpy as np
import pytest

import pacproof as pp
from pacproof.checks.evaluation.instances import Survey
from pacproof.checks.refuter.floats import Floats
from pacproof.checks.refuter.problems import problems_of
from pacproof.checks.refuter.search import Effort, Search

LENGTHS = [0, 7, 1, 60, 2, 0, 31]


def in_lanes(expression, lengths):
    statement = pp.formula(f"{expression} <= x", nat="n", real="x")
    (problem,) = problems_of(statement, with_domains=False)
    floats = Floats({})
    floats.work.most_steps = 4_000
    values = {"n": np.array(lengths, float), "x": np.arange(1, len(lengths) + 1) / 20}
    for each in problem.variables:
        floats.assign(each, values[each.data])
    with np.errstate(all="ignore"):
        return floats.of(problem.conclusion.args[0]), values["x"]


@pytest.mark.parametrize(
    ("expression", "closed"),
    [
        ("sum(i, i, 1, n)", lambda n, x: n * (n + 1) / 2),
        ("sum(x, i, 3, n)", lambda n, x: x * max(n - 2, 0)),
        ("sum(1, i, n, 2*n)", lambda n, x: n + 1),
        ("sum(x^i, i, 0, n)", lambda n, x: (1 - x ** (n + 1)) / (1 - x)),
        ("sum(i*binomial(n,i)*x^i*(1-x)^(n-i), i, 0, n)", lambda n, x: n * x),
        ("sum(sum(j*x, j, 1, i), i, 1, n)", lambda n, x: x * math.comb(n + 2, 3)),
        ("sum(sum(i*n, j, 1, 3), i, 1, n)", lambda n, x: 3 * n * n * (n + 1) / 2),
    ],
)
def test_each_lane_gets_its_own_sum(expression, closed):
    found, xs = in_lanes(expression, LENGTHS)
    assert list(found) == pytest.approx([closed(n, x) for n, x in zip(LENGTHS, xs, strict=True)])


def test_a_sum_that_is_too_long_has_no_value_and_holds_up_no_other():
    found, _ = in_lanes("sum(i, i, 1, n)", [4, 1e12, math.inf, 300])
    assert list(found) == pytest.approx([10, math.nan, math.nan, 45_150], nan_ok=True)


def test_empty_sums_alone_are_zero():
    assert list(in_lanes("sum(x^i, i, 1, n)", [0, 0])[0]) == [0, 0]


@pytest.mark.parametrize("bound", ["1", "1.1"])
def test_a_long_sum_that_does_not_fail_is_not_evaluated_exactly(monkeypatch, bound):
    total = f"sum(binomial(n,k)*p^k*(1-p)^(n-k), k, 0, n) <= {bound}"
    search = Search(pp.formula(total, nat="n", real="p", given=["0 < p < 0.01", "n >= 4000"]))
    proposed = []
    monkeypatch.setattr(search.probes, "at", lambda *point, **_: proposed.append(point) or Survey())
    search.descend(Effort())
    assert search.steps > 200_000
    assert proposed == []
