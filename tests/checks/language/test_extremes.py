"""What is taken for granted of a maximum, a supremum and the variable of a limit."""

import pytest

import pacproof as pp
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.language.writer import reading

H = "Let H be a set, X a random variable and f : H x R -> [0, 1]. "


@pytest.mark.parametrize(
    "text",
    [
        "Then E[max_{h in H} f(h, X)] <= sup_{h in H} E[f(h, X)].",
        "Then min_{x in [0, 1]} (x - X)^2 >= Var(X).",
        "Assume P(max_{h in H} f(h, X) > 1/2) = 1. Then X > 0.",
        "Then sup_{h in H : f(h, X) = 0} f(h, X) <= 0.",
    ],
)
def test_the_member_that_a_random_extreme_needs_may_depend_on_the_outcome(text):
    statement = pp.formula(H + text)
    shown = reading(statement)
    assert shown.count("there is") == shown.count("almost surely, there is") == 1
    assert pp.formula(shown).same(statement)


def test_a_supremum_over_an_empty_set_refutes_no_upper_bound():
    text = "Let H be a finite set, A a subset of H and f : H -> [0, 1]. Then max_{h in A} f(h) <= "
    true, false = pp.formula(text + "1."), pp.formula(text + "1/2.")
    assert pp.formula(reading(true)).same(true)
    scope = Scope(
        {"H": [(0, 1)], "A": [set(), {1}], "f": [{0: 0, 1: 1}]}, {pp.sort_variable("H"): (0, 1)}
    )
    assert survey(true, scope).witness is None
    assert survey(false, scope).witness["A"] == "{1}"


F = "Let f : R -> R and let (b_n)_{n >= 1} be a real sequence. Define g(y) = y - floor(y). "


@pytest.mark.parametrize(
    "term", ["f(x)", "f(2^x)", "floor(x) - x", "ceil(x) - x", "g(x)", "sin(pi x)"]
)
def test_a_limit_that_could_differ_along_the_reals_is_refused(term):
    with pytest.raises(pp.InputError, match="two readings"):
        pp.formula(F + f"Then lim_{{x -> inf}} ({term}) = 0.")
    along_integers = F + f"Define a_x = {term}. Then lim_{{n -> inf}} a_n = 0."
    assert "a_n" in reading(pp.formula(along_integers))


@pytest.mark.parametrize("term", ["f(b_n)", "f(n) b_n", "sin(n)/n", "f(1)/n", r"\sqrt[n]{n}"])
def test_a_limit_with_one_reading_is_read(term):
    statement = pp.formula(F + rf"Then $\lim_{{n \to \infty}} ({term}) = 0$.")
    assert pp.formula(reading(statement)).same(statement)


@pytest.mark.parametrize(
    "text",
    [
        "Let n be an integer. Then lim_{n -> inf} floor(n x)/n = x.",
        "Then floor(n x)/n -> x as n -> inf, where n is an integer.",
        "Then lim_{n -> inf, n in N} floor(n x)/n = x.",
        r"Then $\lim_{n \to \infty, n \in \mathbb{Z}} \lfloor n x \rfloor / n = x$.",
    ],
)
def test_a_limit_that_is_said_to_be_along_the_integers_is_read(text):
    statement = pp.formula("Let x be real. " + text)
    assert r"\to \infty, " in reading(statement)
    assert pp.formula(reading(statement)).same(statement)
    assert statement.same(
        pp.formula("Let x be real. Then lim_{k -> inf, k in Z} floor(k x)/k = x.")
    )


@pytest.mark.parametrize(
    "text",
    ["Let n > 0. Then lim_{n -> inf} floor(n)/n = 1.", "Then lim_{n -> inf, n in R} 1/n = 0."],
)
def test_a_limit_of_a_real_variable_is_not_taken_for_one_of_an_integer(text):
    with pytest.raises(pp.InputError, match=r"mathbb\{Z\}"):
        pp.formula(text)
