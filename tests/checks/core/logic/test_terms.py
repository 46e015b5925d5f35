from fractions import Fraction
from itertools import product

import pytest

from pacproof import (
    BOOL,
    INT,
    NAT,
    REAL,
    Term,
    between,
    define,
    exists,
    floor,
    for_all,
    function_of,
    function_sort,
    if_else,
    iff,
    implies,
    length,
    maximum,
    minimum,
    nat,
    set_of,
    set_sort,
    tuple_sort,
    variable,
    variables,
)
from pacproof.checks.core.logic.printing import as_latex
from pacproof.checks.core.logic.sorts import SortError
from pacproof.checks.core.logic.substitution import bind, bind_all
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.sums import sum_of

n, i = nat("n"), variable("i", INT)
x, y, epsilon = variables("x y epsilon", REAL)
a, b, c = variables("a b c", BOOL)
S, s = variable("S", set_sort(REAL)), variable("s", tuple_sort(NAT))
double = define("double", (x,), 2 * x)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (for_all((n, epsilon), between(0, epsilon, n, "(]")), "∀ n ∈ ℕ, ε ∈ ℝ. 0 < ε ≤ n"),
        (x - (y - 1), "x − (y − 1)"),
        (x - y - 1, "x − y − 1"),
        (x / (y * 2), "x/(y·2)"),
        (x / y * 2, "(x/y)·2"),
        (x / Fraction(1, 2), "x/(1/2)"),
        ((-x) ** 2, "(−x)^2"),
        (-(x**2), "−x^2"),
        (power(-1, n + 1), "(−1)^(n + 1)"),
        (power(power(x, n), n), "(x^n)^n"),
        (sqrt(x + 1) * sqrt(x), "√(x + 1)·√x"),
        (implies(implies(a, b), c), "(a ⇒ b) ⇒ c"),
        (implies(a, implies(b, c)), "a ⇒ (b ⇒ c)"),
        ((a | b) & c, "(a ∨ b) ∧ c"),
        (~(a & b), "¬ (a ∧ b)"),
        (iff(a, iff(b, c)), "a ⇔ (b ⇔ c)"),
        (exists(i, i > 0) & a, "(∃ i ∈ ℤ. i > 0) ∧ a"),
        (implies(a, exists(i, i > 0)) & b, "(a ⇒ ∃ i ∈ ℤ. i > 0) ∧ b"),
        (if_else(a, x, y) + 1, "(if a then x else y) + 1"),
        (abs(x) + minimum(n, x) + maximum(n, 1) + floor(x), "|x| + min(n, x) + max(n, 1) + ⌊x⌋"),
        (~S(x), "x ∉ S"),
        (set_of(n, n < length(s)), "{n ∈ ℕ | n < |s|}"),
        (sum_of(n, i, i + x) + 1, "(Σ[i < n] (i + x)) + 1"),
        (double.as_term(), "double"),
        (for_all(variable("x", INT), variable("x", INT) < x), "∀ x' ∈ ℤ. x' < x"),
        (for_all(variable("ε", REAL), variable("ε", REAL) < epsilon), "∀ ε' ∈ ℝ. ε' < ε"),
        (Term("ite", (x <= y, y, y), hint="min"), "if x ≤ y then y else y"),
    ],
)
def test_text(term, text):
    assert str(term) == text


def test_latex():
    formula = for_all(epsilon, sqrt(epsilon) / 2 <= 1)
    assert (
        as_latex(formula)
        == r"\forall {\varepsilon} \in \mathbb{R}.\; \frac{\sqrt{{\varepsilon}}}{2} \leq 1"
    )


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: a and b,
        lambda: a or b,
        lambda: not a,
        lambda: 0 <= x <= 1,
        lambda: x in [y, 1],
        lambda: max(x, y),
    ],
)
def test_python_logic_is_refused_with_what_to_write(mistake):
    with pytest.raises(TypeError, match="a & b"):
        mistake()


def test_membership_and_loops_are_refused():
    with pytest.raises(TypeError, match=r"write S\(x\)"):
        _ = x in S
    with pytest.raises(TypeError, match="cannot loop"):
        list(s)


def test_a_float_is_refused():
    with pytest.raises(SortError, match=r"Fraction\('0\.1'\)"):
        x + 0.1


@pytest.mark.parametrize(
    "mistake",
    [lambda: a + 1, lambda: S(a), lambda: x == S, lambda: s[x], lambda: x**n, lambda: double(a)],
)
def test_ill_sorted_terms_are_refused(mistake):
    with pytest.raises(SortError):
        mistake()


def test_bound_names_do_not_matter():
    assert for_all(x, x > 0).same(for_all(y, 0 < y))
    assert not for_all(x, x > y).same(for_all(y, y > y))


def test_applying_a_function_substitutes():
    f = variable("f", function_sort(REAL, REAL))
    assert function_of(f, function_of(x, f(f(x))))(function_of(y, y + x))(1).same(1 + x + x)


def test_a_product_in_a_notation_is_bracketed_as_one():
    assert str(1 / define("f", (x,), 2 * x, notation="2·$0")(y)) == "1/(2·y)"


def test_a_variable_does_not_print_like_a_notation():
    e = variable("e", REAL)
    assert str(exists(e, e < define("euler", (), 3, notation="e")())) == "∃ e' ∈ ℝ. e' < e"


def test_a_function_shows_its_domain():
    assert str(function_of(n, abs(n))) == "n ∈ ℤ ↦ |n|"


def test_a_key_is_what_the_first_release_made_it():
    x, n, f = variable("x", REAL), variable("n", INT), variable("f", function_sort(REAL, REAL))
    double = define("double", (x,), 2 * x)
    statement = for_all((f, x), exists(n, double(f(x)) ** 2 <= n + Fraction(1, 3)))
    assert statement.key == "5900828e67a258a2338554b36e19aca8"


@pytest.mark.parametrize("op", ["forall", "exists", "lambda"])
def test_variables_are_bound_together_as_they_are_one_by_one(op):
    a, b, c = variables("a b c", REAL)
    related = variable("related", function_sort(REAL, REAL, BOOL))
    bodies = related(a, b), related(b, a), exists(b, related(a, b) & (c < a)) & (b < c)
    for body, bound in product(bodies, product((a, b, c), repeat=3)):
        expected = body
        for each in reversed(bound):
            expected = bind(op, each, expected)
        assert bind_all(op, bound, body) is expected
