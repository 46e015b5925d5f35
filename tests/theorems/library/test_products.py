"""A product's executable reading agrees with its definition and with Python's."""

import math
from fractions import Fraction
from itertools import product

import pytest

import pacproof as pp
from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.logic.symbols import at_call, right_side
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.theorems.library.products import product_between

k = pp.variable("k", pp.INT)
FACTOR = pp.function_of(k, k + Fraction(1, 2))


def test_both_readings_give_the_product():
    for first, last in product(range(-2, 3), range(-3, 6)):
        expected = math.prod(at + Fraction(1, 2) for at in range(first, last + 1))
        call = product_between(first, last, FACTOR)
        body = at_call(call, right_side(product_between))
        assert Evaluator().value(call) == Evaluator().value(body) == expected


def test_a_long_product_is_not_computed():
    with pytest.raises(Undecided, match="2,000 factors"):
        Evaluator().value(product_between(1, 10**9, FACTOR))
