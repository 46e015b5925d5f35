import itertools
import pickle
import random
from fractions import Fraction

import mpmath
import pytest
from flint import ctx

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact.reals import (
    PI,
    Real,
    ceil,
    describe,
    divide,
    exp,
    floor,
    log,
    power,
    sqrt,
)

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def test_comparisons_see_past_a_float():
    digits = Fraction("3.14159265358979323846264338327950288419716939937510")
    assert digits < PI < digits + Fraction(1, 10**50)
    assert 1 + exp(-1000) > 1
    assert exp(PI * sqrt(163)) < 262537412640768744


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (sqrt(Fraction(9, 4)), Fraction(3, 2)),
        (exp(log(THIRD)), THIRD),
        (log(1), 0),
        (exp(0), 1),
        (power(0, 0), 1),
        (power(0, HALF), 0),
        (power(8, -2 * THIRD), Fraction(1, 4)),
        (power(-1, 10**100 + 1), -1),
        (divide(1, 3), THIRD),
        (PI - PI, 0),
    ],
)
def test_rational_results_stay_exact(value, expected):
    assert isinstance(value, int | Fraction)
    assert value == expected


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (sqrt(2) * sqrt(2), 2),
        (sqrt(2) * sqrt(3), sqrt(6)),
        (sqrt(2) + sqrt(3), sqrt(5 + 2 * sqrt(6))),
        (log(6), log(2) + log(3)),
        (exp(1) * exp(2), exp(3)),
        (exp(-3 * log(2)), Fraction(1, 8)),
        (power(power(2, THIRD), 3), 2),
        (sqrt(2 * log(3) + 2) / sqrt(log(3) + 1), sqrt(2)),
        (power(sqrt(log(5) / 7), 2) * 7, log(5)),
        (power(PI + log(2) + 1, 200), power(PI + log(2) + 1, 200)),
    ],
)
def test_ties_are_recognised(left, right):
    assert left == right
    assert left <= right <= left
    assert not left < right
    assert left < right + Fraction(1, 10**3000)


def test_a_tie_beyond_the_algebra_is_undecided():
    with pytest.raises(Undecided, match="16,384 bits"):
        _ = power(sqrt(5) + 2, THIRD) - power(sqrt(5) - 2, THIRD) == 1


def test_opposites_have_equal_squares_and_are_not_equal():
    tiny = (1 + exp(-20_000)) - 1
    with pytest.raises(Undecided):
        _ = tiny == -tiny


def _random_expression(rng, depth):
    """The same expression as a number of the product and of mpmath."""
    if depth == 0:
        value = Fraction(rng.choice([1, 2, 3, 4, 6, -1, -2]), rng.choice([1, 1, 2, 3]))
        return value, mpmath.mpf(value.numerator) / value.denominator
    (x, a), (y, b) = (_random_expression(rng, rng.randrange(depth)) for _ in range(2))
    options = [lambda: (x + y, a + b), lambda: (x - y, a - b), lambda: (x * y, a * b)]
    options += [lambda: (abs(x), abs(a)), lambda: (x * x, a * a)]
    if abs(b) > 1e-9:
        options.append(lambda: (divide(x, y), a / b))
    if a > 1e-9:
        options += [lambda: (log(x), mpmath.log(a)), lambda: (sqrt(x), mpmath.sqrt(a))] * 2
    if abs(a) < 9:
        options.append(lambda: (exp(x), mpmath.exp(a)))
    return rng.choice(options)()


def test_algebra_and_order_agree_with_mpmath():
    rng = random.Random(1)
    ties = 0
    with mpmath.workdps(80):
        found = sorted((_random_expression(rng, 5) for _ in range(4000)), key=lambda pair: pair[1])
        for (x, a), (y, b) in itertools.pairwise(found):
            difference = x - y
            if isinstance(difference, Real) and (value := difference.rational()) is not None:
                ties += 1
                assert abs(a - b - mpmath.mpf(value.numerator) / value.denominator) < 1e-50
            if b - a > 1e-50:
                assert x < y
    assert ties > 100


def test_floor_and_ceil():
    assert floor(log(2**31 - 1) / log(2)) == 30
    assert floor(log(2**31) / log(2)) == ceil(log(2**31) / log(2)) == 31
    assert (floor(-PI), ceil(-PI), floor(-exp(-(10**30)))) == (-4, -3, -1)
    assert floor(exp(100)) == 26881171418161354484126255515800135873611118


@pytest.mark.parametrize(
    ("compute", "words"),
    [
        (lambda: log(0), "logarithm of 0"),
        (lambda: sqrt(3 - PI), "square root of -0.14"),
        (lambda: divide(1, 0), "division by zero"),
        (lambda: PI / (sqrt(2) * sqrt(2) - 2), "division by zero"),
        (lambda: power(0, -1), "negative power of zero"),
        (lambda: power(-8, THIRD), "negative number"),
    ],
)
def test_what_is_undefined_is_named(compute, words):
    with pytest.raises(Undefined, match=words):
        compute()


@pytest.mark.parametrize(
    "compute", [lambda: power(3, 10**12), lambda: floor(exp(10**9)), lambda: power(HALF, 10**9)]
)
def test_nothing_huge_is_computed(compute):
    with pytest.raises(Undecided):
        compute()


@pytest.mark.parametrize(
    "compute",
    [lambda: PI + 0.5, lambda: 0.5 * PI, lambda: PI < 3.2, lambda: PI == 3.0, lambda: exp(0.5)],
)
def test_floats_are_refused(compute):
    with pytest.raises(InputError, match="float"):
        compute()


def test_a_long_sum_needs_no_recursion():
    assert sum(log(Fraction(n + 1, n)) for n in range(1, 3000)) == log(3000)


def test_describe():
    assert describe(Fraction(12, 49)) == "12/49"
    assert describe(log(2)) == "≈ 0.693147"
    assert describe((1 + exp(-100)) - 1) == "≈ 3.72008e-44"


def test_a_real_crosses_a_process_boundary_and_leaves_the_precision_alone():
    before, value = ctx.prec, log(2)
    assert value > 0
    assert pickle.loads(pickle.dumps(value)) == value
    assert ctx.prec == before
