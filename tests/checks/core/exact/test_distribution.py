import math
import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.exact.distribution import Distribution, bernoulli, grid
from pacproof.checks.core.exact.reals import log

DIE = Distribution.uniform(range(1, 7))


def test_a_die():
    assert DIE.probability(lambda x: x > 4) == Fraction(1, 3)
    assert DIE.mean(lambda x: x) == Fraction(7, 2)
    assert DIE.mean(log) == log(720) / 6
    assert DIE.map(lambda x: x % 2) == bernoulli("1/2")
    assert DIE.samples(2).map(sum).weight(7) == Fraction(1, 6)
    assert DIE.samples(0).items() == [((), 1)]


def test_equality_ignores_order_and_outcomes_of_no_weight():
    one, other = (
        Distribution({"a": "1/3", "b": "2/3"}),
        Distribution({"c": 0, "b": "4/6", "a": "1/3"}),
    )
    assert len({one, other, pickle.loads(pickle.dumps(one))}) == 1
    assert other.support == ("b", "a")
    assert other.weight("c") == 0


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Distribution({"a": -1, "b": 2}), "'a' is -1, which is negative"),
        (lambda: Distribution({"a": "1/2", "b": "1/3"}), "sum to 5/6"),
        (lambda: Distribution({"a": 0.5, "b": 0.5}), "'a' is the float"),
        (lambda: Distribution({}), "sum to 0"),
        (lambda: Distribution.uniform([]), "at least one"),
        (lambda: bernoulli(2), "p is 2"),
        (lambda: DIE.mean(lambda x: x / 2), "float"),
        (lambda: DIE.samples(-1), "length is -1"),
        (lambda: grid("ab", 0), "denominator"),
    ],
)
def test_bad_input_is_refused_by_name(make, words):
    with pytest.raises(InputError, match=words):
        make()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=9), st.integers(0, 4))
def test_multisets_are_ordered_samples_summed(points, n):
    p = Distribution.uniform(points)
    ordered = p.samples(n).map(lambda sample: tuple(map(sample.count, p.support)))
    summed = [(tuple(counts.values()), chance) for counts, chance in p.multisets(n)]
    assert sorted(summed) == sorted(ordered.items())
    assert p.of_counts(n, lambda counts: tuple(counts.values())) == ordered


def test_two_outcomes_and_a_thousand_draws():
    p = Fraction(19, 56)
    chances = {counts[1]: chance for counts, chance in bernoulli(p).multisets(1000)}
    assert len(chances) == 1001
    assert chances[400] == math.comb(1000, 400) * p**400 * (1 - p) ** 600


def test_the_grid_has_each_distribution_once():
    found = list(grid("abc", 4))
    assert len(found) == len(set(found)) == 15
    assert all((4 * weight).denominator == 1 for p in found for _, weight in p.items())


@pytest.mark.parametrize(
    ("start", "size"),
    [
        (lambda: DIE.samples(10), "60,466,176"),
        (lambda: DIE.samples(10**12), "more than"),
        (lambda: DIE.multisets(100), "96,560,646"),
        (lambda: bernoulli("1/3").multisets(500_000), "500,001"),
        (lambda: grid(range(6), 100), "96,560,646"),
    ],
)
def test_a_huge_enumeration_is_refused_before_it_starts(start, size):
    with pytest.raises(InputError, match=size) as refusal:
        start()
    assert isinstance(refusal.value, Undecided)
