"""Lines that are easy to misread, that need a method of their own, or that fail only far out."""

import math

import pytest

import pacproof as pp
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.prover.auto.prover import Prover
from pacproof.checks.refuter.search import search


@pytest.mark.parametrize(
    ("typed", "meant", "names"),
    [
        ("(n - n_0)^2 <= n^2_0", "(n - n_0)^2 <= (n_0)^2", {"nat": "n n_0"}),
        (r"{a}_{k}^2 \ge 0", "(a_k)^2 >= 0", {"real": "a_k"}),
        (r"\exp(-3(0.02)^2 (500)) \le 1", "exp(-(3*0.02^2*500)) <= 1", {}),
    ],
)
def test_a_line_is_read_as_it_is_printed(typed, meant, names):
    assert pp.formula(typed, **names).same(pp.formula(meant, **names))


@pytest.mark.parametrize(
    ("typed", "names", "cause"),
    [
        (r"\ln{2}x \ge x/2", {"real": "x"}, "two readings"),
        (r"n^2 \underset{n\to\infty}{\le} 2^n", {"nat": "n"}, "may change what is said"),
        ("E[X^2] <= E[X]^2", {"real": "X E"}, "E is declared as a number"),
    ],
)
def test_a_line_that_may_mean_something_else_is_refused(typed, names, cause):
    with pytest.raises(pp.InputError, match=cause):
        pp.formula(typed, **names)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $n$ be a natural number. Then $\sqrt[2n+1]{-1} = -1$.",
        "Let x, y >= 0 with y^2 = 4 + x^2. Then (2 + x^2 + x y)/2 <= exp(x).",
        "Let n be a positive integer. Then prod(1 + 1/3^k, k, 1, n) < 2.",
        "Let n be a natural number and c > 0. Then sum(c/(2 k^2), k, 1, n) <= c.",
    ],
)
def test_a_true_line_is_proved(text):
    goal = pp.formula(text)
    rules.require_proof_of(goal, Prover(stock_for(None), steps=16_000_000).search(goal))


def witness(text):
    (value,) = search(pp.formula(text)).values.values()
    return value


def test_a_sum_fails_only_after_thousands_of_terms():
    n = witness("Let n be a natural number. Then sum(1/sqrt(k), k, 1, n) <= 100.")
    assert math.fsum(k**-0.5 for k in range(1, n + 1)) > 100


def test_a_line_fails_only_below_the_precision_of_floats():
    assert 0 < witness("Let 0 < p < 1. Then p log(1/p) <= 40 p.") < math.exp(-40)


def test_a_line_fails_only_near_its_limit():
    n = witness("Let n be a positive integer. Then n! >= 2.5067 sqrt(n) (n/exp(1))^n.")
    assert math.lgamma(n + 1) < math.log(2.5067) + (n + 0.5) * math.log(n) - n
