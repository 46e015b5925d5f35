"""Statements about chance and gradients: each false one beside the true one that it misquotes."""

from fractions import Fraction
from math import comb

import pytest

import pacproof as pp
from pacproof.checks.refuter.search import Effort, Search

# A statement with a gap, what makes it true, and what makes it false.
TWINS = {
    "markov": (r"Let X be a random variable and t > 0. Then P(X >= t) <= E[@]/t.", "|X|", "X"),
    "sum of variances": (
        r"""Let $X_1, \dots, X_n$ be @ random variables. Then
        $\mathrm{Var}(\sum_{i=1}^n X_i) \le \sum_{i=1}^n \mathrm{Var}(X_i)$.""",
        "pairwise independent",
        "identically distributed",
    ),
    "all moments": (
        r"""Let $s > 0$ and $X$ be a random variable. Assume that $\mathbb{E}[e^{r X}] \le
        e^{r^2 s^2/2}$ for all $r \in \mathbb{R}$. Then for all $t > 0$,
        $\mathbb{P}(X \ge t) \le \exp(-t^2/(@ \cdot s^2))$.""",
        "2",
        "1",
    ),
    "ville": (
        r"""Let $(M_t)_{t \ge 0}$ be a @ with $M_0 = 1$ and $M_t \ge 0$ for all $t$. Let $a > 0$.
        Then $\mathbb{P}(M_t \ge a \text{ for some } t) \le 1/a$.""",
        "supermartingale",
        "submartingale",
    ),
    "jensen": (
        r"""Let $f : \mathbb{R} \to \mathbb{R}$ be @ and $X$ a random variable.
        Then $f(\mathbb{E}[X]) \le \mathbb{E}[f(X)]$.""",
        "convex",
        "concave",
    ),
    "a random maximum": (
        """Let H be a set, Z a set, X a random variable in Z and f : H x Z -> [0, 1].
        Then E[max_{h in H} f(h, X)] @ sup_{h in H} E[f(h, X)].""",
        ">=",
        "<=",
    ),
    "normal moments": (
        r"""Let $G$ be a standard normal random variable and $r \in \mathbb{R}$.
        Then $\mathbb{E}[e^{r G}] \le e^{r^2/@}$.""",
        "2",
        "3",
    ),
    "change of measure": (
        r"""Let $H$ be a finite set, $p, q$ distributions on $H$, and $f : H \to \mathbb{R}$. Then
        $\mathbb{E}_{h \sim p}[f(h)] \le \mathrm{KL}(@) + \log \mathbb{E}_{h \sim q}[e^{f(h)}]$.""",
        r"p \| q",
        r"q \| p",
    ),
    "descent": (
        r"""Let $b > 0$, $f : \mathbb{R}^d \to \mathbb{R}$ and $g : \mathbb{R}^d \to \mathbb{R}^d$.
        Assume that $f(y) \le f(x) + \langle g(x), y - x \rangle + \frac{b}{2} \|y - x\|^2$ for all
        $x, y \in \mathbb{R}^d$. Let $z \in \mathbb{R}^d$.
        Then $f(z - \frac{1}{b} g(z)) \le f(z) - \frac{1}{@ \cdot b} \|g(z)\|^2$.""",
        "2",
        "1",
    ),
}


def searched(text, steps):
    search = Search(pp.formula(text))
    search.descend(Effort(steps))
    return search


@pytest.mark.parametrize("name", TWINS)
def test_the_false_twin_is_refuted(name):
    text, _, wrong = TWINS[name]
    assert searched(text.replace("@", wrong), 1_000_000).result().witness is not None


@pytest.mark.parametrize("name", TWINS)
def test_the_true_twin_has_an_instance_and_no_witness(name):
    text, right, _ = TWINS[name]
    search = searched(text.replace("@", right), 80_000)
    assert search.find_example()
    assert search.result().witness is None


def test_a_witness_with_many_draws_checks_out_by_the_binomial_law():
    text = r"""Let $n \ge 30$ be an integer and $X_1, \dots, X_n$ be i.i.d. Bernoulli($1/2$) random
    variables. Let $t > 0$. Then $\mathbb{P}(\sum_{i=1}^n X_i \ge n/2 + t) \le 1/(4 t^2)$."""
    found = searched(text, 1_000_000).result()
    n, t = found.values["n"], Fraction(found.values["t"])
    tail = Fraction(sum(comb(n, k) for k in range(n + 1) if k >= Fraction(n, 2) + t), 2**n)
    assert tail > 1 / (4 * t * t)
    assert found.account.lines["X"] == ("X₁, …, X₃₀ are independent, each a fair coin, 0 or 1",)


def test_the_table_of_outcomes_is_a_counterexample_by_itself():
    answer = pp.ask("Let A, B be events. Then P(A)P(B) <= P(A ∩ B).")
    rows = [(Fraction(r["probability"]), r["A"] == "yes", r["B"] == "yes") for r in answer.outcomes]
    first, second = (sum(row[0] for row in rows if row[at]) for at in (1, 2))
    assert sum(p for p, _, _ in rows) == 1
    assert first * second > sum(p for p, a, b in rows if a and b)
    told = repr(answer).partition("verdict")[2]
    assert "probability" in told
    assert not any(word in told for word in ("Sigma", "Omega", "M ="))
