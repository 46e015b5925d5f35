from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import exact, format_exact, parse_exact, unit_open


@pytest.mark.parametrize("text", ["0.05", "5%", "5 %", "1/20", "5e-2", "5E-2", ".05", " +0.050 "])
def test_every_spelling_is_read_exactly(text):
    assert parse_exact(text, "ε") == Fraction(1, 20)


def test_underscores_and_a_pasted_minus():
    assert parse_exact("10_000", "N") == 10000
    assert parse_exact("−1e−3", "x") == Fraction(-1, 1000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,05", "comma"),
        ("1/0", "divides by zero"),
        ("1e-999999999", "exponent"),
        ("1" * 5000, "characters"),
        *((text, "not a number") for text in ["", "nan", "inf", "1__0", "0x10", "5%%", "²"]),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=f"ε.*{cause}"):
        parse_exact(text, "ε")


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (0.1, "float"),
        (numpy.float32(0.5), "float"),
        (True, "truth value"),
        (None, "NoneType"),
        (Decimal("NaN"), "not a number"),
    ],
)
def test_inexact_values_are_refused_by_name(value, cause):
    with pytest.raises(InputError, match=f"weight.*{cause}"):
        exact(value, "weight")


def test_exact_types_are_accepted():
    values = [3, Fraction(3), Decimal("3.0"), "3", numpy.int64(3)]
    assert [exact(value, "x") for value in values] == [3] * 5


@pytest.mark.parametrize("value", [0, 1, "-0.1", "150%"])
def test_unit_open_excludes_the_ends(value):
    with pytest.raises(InputError, match=r"δ.*between 0 and 1"):
        unit_open(value, "δ")


def test_huge_integers_are_written_in_full():
    assert format_exact(Fraction(-1, 10**9000)) == "-1/1" + "0" * 9000


@settings(derandomize=True, deadline=None)
@given(st.fractions())
def test_what_is_written_reads_back(value):
    assert parse_exact(format_exact(value), "x") == value
