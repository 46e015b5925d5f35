import itertools
import math
from fractions import Fraction
from math import comb, inf, nan

import pytest
from flint import ctx, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.checks.core.exact import tails
from pacproof.checks.tools.bounds import binomial, decimals
from pacproof.checks.tools.bounds.bisection import least
from pacproof.checks.tools.bounds.kinds import Margin

seeded = settings(derandomize=True, deadline=None)
chances = st.fractions(Fraction(1, 1000), Fraction(999, 1000), max_denominator=1000)


@seeded
@given(data=st.data(), n=st.integers(1, 200), p=chances, bits=st.sampled_from([8, 30, 64, 200]))
def test_a_tail_is_enclosed_at_any_precision(data, n, p, bits):
    j = data.draw(st.integers(-1, n + 2))
    true = Fraction(sum(comb(n, i) * p**i * (1 - p) ** (n - i) for i in range(min(j, n + 1))))
    assert tails.below(n, j, p) == true
    with ctx.workprec(bits):
        balls = binomial.below(n, j, p), binomial.above(n, j - 1, p)
    with ctx.workprec(4000):
        for ball, value in zip(balls, (true, 1 - true), strict=True):
            assert ball.contains(fmpq(value.numerator, value.denominator))
            assert bits < 64 or ball.rel_accuracy_bits() > bits - 20


@seeded
@given(st.integers(-(10**14), 0))
def test_decimals_are_numbered_in_order_without_gaps(index):
    here, following = (Fraction(decimals.numbered(i)) for i in (index, index + 1))
    assert decimals.index_above(here) == decimals.index_below(here) == index
    middle = (here + following) / 2
    assert (decimals.index_below(middle), decimals.index_above(middle)) == (index, index + 1)


@pytest.mark.parametrize(
    "advice",
    [lambda x: 0.0, lambda x: float(x), lambda x: -(float(x) ** 3), lambda x: inf, lambda x: nan],
)
@seeded
@given(answer=st.integers(1, 10**30), start=st.integers(-5, 10**31))
def test_misleading_floats_cannot_change_a_search(advice, answer, start):
    probes = []

    def passes(x):
        probes.append(x)
        return Margin(x >= answer, advice(x - answer))

    assert least(passes, 0, 10**30, start, 1) == answer
    assert len(probes) < 500


@pytest.mark.parametrize("p", [0, 1, -2, Fraction(1, 2), Fraction(2, 7), Fraction(5, 3)])
def test_the_exact_readings_are_the_sums_at_any_point(p):
    for n, j in itertools.product(range(8), range(9)):
        terms = (math.comb(n, i) * p**i * (1 - p) ** (n - i) for i in range(min(j, n + 1)))
        assert tails.below(n, j, p) == sum(terms)
        waits = (math.comb(m, j) * p ** (m - j) for m in range(j, n))
        assert tails.waiting_sum(j, n, p) == sum(waits)
