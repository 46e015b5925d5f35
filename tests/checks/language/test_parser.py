"""Statements mean what they mean on paper, and a wrong one is pointed at."""

from fractions import Fraction

import pytest

import pacproof as pp
from pacproof import InputError
from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.evaluation.arithmetic import exact
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.language.reader import parse_expression, parse_formula

NAMES = {"n": pp.nat("n"), **{name: pp.variable(name, pp.REAL) for name in ("epsilon", "x1")}}
VALUES = {"n": 3, "epsilon": Fraction(1, 4), "x1": -2}


def value(text, parse=parse_expression):
    evaluator = Evaluator(arithmetic=exact(most_terms=1_000))
    evaluator.values.update({NAMES[name].key: VALUES[name] for name in NAMES})
    return evaluator.value(parse(text, NAMES).term)


def holds(text):
    return value(text, parse_formula)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2", "3/10"),
        ("1e-6", "1/1000000"),
        ("10_000 * .5", "5000"),
        ("7/2", "7/2"),
        ("2 - n", "-1"),
        ("10 - 3 - 2", "5"),
        ("12/2/3", "2"),
        ("1/2*n", "3/2"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-1*4", "2"),
        ("2^-n^2", "1/512"),
        ("0**0", "1"),
        ("8^(2/3)", "4"),
        ("(-2)^(6/2)", "-8"),
        ("2^n!", "64"),
        ("-n!", "-6"),
        ("n² + 2⁻¹ + 2ⁿ", "35/2"),
        ("(1 − ε)·4 × 2 ÷ 3", "2"),
        ("ϵ + 𝜀 + epsilon", "3/4"),
        ("2ⁿ⁺¹ + 2⁽ⁿ⁻¹⁾ + nⁿ", "47"),
        ("√4*n + √(n + 1)", "8"),
        ("|x₁| + ||x1| - 5|", "5"),
        ("⌊-1/2⌋ + 10*⌈1/2⌉", "9"),
        ("min(4, n, 5) + max(x1, 0)", "3"),
        ("[n + 1]*2^{n}", "32"),
        ("binomial(5, 2) + binomial(n, 4) + binomial(n, -1)", "10"),
        ("sum(k, k, 1, 0)", "0"),
        ("sum(n, n, 1, n) + n", "9"),
        ("sum(sum(j, j, 1, k), k, 1, n)", "10"),
        ("\ufeff1\u00a0+\r\n1", "2"),
    ],
)
def test_an_expression_has_its_value_on_paper(text, expected):
    assert value(text) == Fraction(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 <= n <= 1", False),
        ("4 > n >= 3 = n != 2", True),
        ("n!=3", False),
        ("n! = 6", True),
        ("not n = 3 or n = 3", True),
        ("n = 3 or n = 1 and n = 2", True),
        ("n = 1 -> n = 2 -> n = 4", True),
        ("n ≥ 3 ∧ ¬(n ≠ 3) ⇒ n ≤ 2", False),
        ("n = 1 <-> n = 2", True),
        ("n != 3 -> 1/(n - 3) = 0", True),
        ("n = 3 or 1/(n - 3) = 0", True),
        ("n != 3 and 1/(n - 3) = 0", False),
        ("log2(8) = log10(1000) = ln(exp(n)) = log(27, 3)", True),
        ("3.14159 < π < 3.1416", True),
        ("(1 - 1e-6)^(10^7) <= exp(-10)", True),
        ("(-1.5)^1000001 < 0", True),
    ],
)
def test_a_formula_has_its_truth_on_paper(text, expected):
    assert holds(text) is expected


def test_atoms_are_truth_values():
    vc, (stable, monotone) = pp.nat("vc"), pp.variables("stable monotone", pp.BOOL)
    names = {"stable": stable, "monotone": monotone, "vc": vc}
    parsed = parse_formula("stable and vc <= 1 -> monotone", names)
    assert parsed.term is pp.implies(stable & (vc <= 1), monotone)
    with pytest.raises(InputError, match="where a number is needed"):
        parse_formula("stable < 1", names)


@pytest.mark.parametrize(
    "text",
    [
        *("1/(n - 3)", "log(0)", "log(2, 1)", "log(2, -2)", "sqrt(x1)", "0^-1", "0^(-1/2)"),
        *("x1^(1/3)", "x1!", "epsilon!", "binomial(x1, 1)", "binomial(n, 1/2)", "0*(1/0)"),
        *("sum(1, k, 0, 1/2)", "sum(1/k, k, 0, n)", "1/(sqrt(2)^2 - 2)", "min(0, 1/0)"),
    ],
)
def test_an_undefined_expression_says_so(text):
    with pytest.raises(Undefined, match="undefined"):
        value(text)


@pytest.mark.parametrize(
    "text", ["2^2^2^2^2^2", "(10^9)!", "binomial(10^9, 10^8)", "sum(k, k, 0, 10^12)"]
)
def test_a_huge_value_is_not_computed(text):
    with pytest.raises(Undecided, match="too l"):
        value(text)


@pytest.mark.parametrize(
    ("text", "marked", "message"),
    [
        ("n + * 2 > 0", "*", "where a number"),
        ("n 2 > 1", "2", r"write \* to multiply"),
        ("(n + 1 > 0", "(", "never closed"),
        ("n + 1) > 0", ")", "found"),
        ("n > m", "m", "not a known name"),
        ("epsilom > 0", "epsilom", "did you mean epsilon"),
        ("sum(k, k, 0, k + 1) > 0", "k", "not a known name"),
        ("print(1) = 1", "print", "no such function"),
        ("n.real > 0", ".", "no meaning"),
        ("max n > 0", "max", "needs brackets"),
        ("sqrt(1, 2) > 0", "sqrt", "wrong number"),
        ("sum(n, 2, 0, n) > 0", "2", "must be a name"),
        ("n + 1", "n + 1", "where a statement is needed"),
        ("(n > 1) + 1 > 0", "(n > 1)", "where a number is needed"),
        ("n > 0,5", ",", "decimals with a point"),
        ("n > 0 & n < 1", "&", "write `and`"),
        ("√n^2 > 0", "^", "add brackets"),
        ("n!=n*(n-1)!", "!=", "two readings"),
        ("n!= 6", "!=", "two readings"),
        ("n!==6", "!=", "two readings"),
        ("n = 1 <-> n = 2 ⇔ n = 3", "⇔", "two readings"),
        ("2ⁿ! > 0", "ⁿ", "add brackets"),
        ("n²^3 > 0", "²", "add brackets"),
        ("pᵢ > 3", "pᵢ", "not a known name"),
        ("nˣ > 0", "ˣ", "not a known name"),
        ("max(n, 1,000) > 0", ",", "without commas"),
        ("sum(n, 𝐧, 1, 2) > 0", "n", "rename the index"),
        ("n!! > 0", "!", "double factorial"),
        ("n > 1e99999", "1e99999", "the limit"),
        ("n > \x1b[31m", "?", "U\\+001B"),
        ("n + " * 30 + "m > 0", "m", "not a known name"),
    ],
)
def test_a_caret_marks_the_fault(text, marked, message):
    with pytest.raises(InputError, match=message) as raised:
        parse_formula(text, NAMES)
    _, line, carets = str(raised.value).splitlines()
    assert line[carets.index("^") : len(carets)] == marked


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("1" * 10_001, "at most 10,000"),
        ("(" * 900 + "1" + ")" * 900, "60 deep"),
        ("-" * 1900 + "1", "60 deep"),
        ("√" * 1900 + "1", "where a number"),
        ("not " * 400 + "1 = 1", "60 deep"),
        ("+".join("1" * 900), "500 levels"),
    ],
)
def test_input_past_a_limit_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_formula(text, {})


def test_cases_that_multiply_are_refused():
    with pytest.raises(InputError, match="nest fewer"):
        holds("abs(" * 30 + "1" + ")" * 30 + " = 1")
    assert holds(f"max{tuple(range(41))} = 40")


def test_a_long_sum_is_read():
    assert holds("+".join(map(str, range(1, 401))) + " = 80200")


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("1 + 2/(n - 3)", ["2/(n - 3)"]),
        ("(n - 3)⁻²", ["(n - 3)⁻²"]),
        ("1 + epsilon!", ["epsilon!"]),
        ("2*sum(1, k, 0, 1/2)", ["sum(1, k, 0, 1/2)"]),
        ("1/n + sum(1/n, n, 0, 1)", ["1/n"]),
        ("sum(k + sum(j/k + log(k - j), j, 1, k), k, 1, 2)", ["log(k - j)"]),
        ("sum(1/k, k, 1, 2) + sum(1/j, j, 0, 2)", ["1/k", "1/j"]),
    ],
)
def test_the_part_without_a_value_has_its_place(text, sources):
    with pytest.raises(Undefined) as raised:
        value(text)
    places = parse_expression(text, NAMES).places[raised.value.term]
    assert [place.source for place in places] == sources


def test_an_index_has_its_own_places():
    parsed = parse_expression("1/n + sum(1/n, n, 0, 1)", NAMES)
    outside, total = parsed.term.args
    inside = total.args[2].args[0]
    assert [[at.start for at in parsed.places[part]] for part in (outside, inside)] == [[0], [10]]
