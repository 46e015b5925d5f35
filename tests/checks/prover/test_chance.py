"""The prover on statements about chance: the theorems it names, and those that come nearest."""

import json

import pytest

import pacproof as pp
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.prover.auto.prover import Prover
from pacproof.theorems.classics.moments import markov

UNIT = "Let X_1, ..., X_n be independent random variables with values in [0, 1]."
SUM = "sum_{i=1}^n (X_i - E[X_i])"
CLASS = (
    "Let H be a finite set, W a set and l : H x W -> [0, 1]. "
    "Let Z_1, ..., Z_n be i.i.d. random variables in W, and d in (0, 1). "
    "Define R(h) = E[l(h, Z_1)] and r(h) = (1/n) sum_{i=1}^n l(h, Z_i)."
).replace(" x ", r" \times ")
LIKELY = "Then with probability at least 1 - d,"

# By a name that the proof must give.
TRUE = {
    "Markov's inequality": (
        "Let X be a random variable with values in [0, 1] and E[X] >= 1/4. Then P(X >= 1/8) >= 1/7."
    ),
    "Chebyshev's inequality": (
        "Let t > 0 and let X_1, ..., X_n be i.i.d. random variables. "
        "Then P(|(1/n) sum_{i=1}^n X_i - E[X_1]| >= t) <= Var(X_1)/(n t^2)."
    ),
    "Hoeffding's inequality": f"{UNIT} Let d in (0, 1). {LIKELY} |{SUM}| <= sqrt(n log(2/d)/2).",
    "the union bound": f"{CLASS} {LIKELY} for all h in H, if r(h) = 0, then R(h) <= log(|H|/d)/n.",
    "the transportation inequality": (
        "Let W be a set, let p and q be distributions on W and let g : W -> [-1, 1]. "
        r"Then E_{x \sim p}[g(x)] - E_{x \sim q}[g(x)] <= sqrt(2 KL(p \| q))."
    ),
    "Bernstein's inequality": (
        "Let p, u in (0, 1) and let X_1, ..., X_n be i.i.d. Bernoulli(p) random variables. "
        "Then P(sum_{i=1}^n X_i >= (1 + u) n p) <= exp(-n p u^2/3)."
    ),
    "the Azuma–Hoeffding inequality": (
        "Let x > 0 and let M_0, ..., M_n be a martingale with |M_t - M_{t-1}| <= 2 for all t. "
        "Then P(M_n <= M_0 - x) <= exp(-x^2/(8 n))."
    ),
    "the mean of a sub-Gaussian maximum": (
        "Let G_1, ..., G_n be standard normal random variables. "
        "Then E[max_{i=1}^n G_i] <= sqrt(2 log(n))."
    ),
    "Jensen's inequality": "Let X be a random variable with X >= 0. Then E[sqrt(X)] <= sqrt(E[X]).",
}

# The theorem that comes nearest, and what it lacks.
NEAR = {
    f"{UNIT} Let t > 0. Then P({SUM} >= t) <= exp(-3 t^2/n).": (
        "Hoeffding's inequality",
        "exp(−2·t^2/n) ≤ exp(−3·t^2/n)",
    ),
    f"{UNIT} Let t > 0. Then P({SUM} >= t) <= exp(-2 t^2/n).".replace(
        "be ind", "be pairwise ind"
    ): (
        "Hoeffding's inequality",
        "independent(X, 1, n)",
    ),
    "Let X be a random variable and t > 0. Then P(X >= t) <= E[X]/t.": (
        "Markov's inequality",
        "almost_surely(X ≥ 0)",
    ),
}

# Each is true on every finite space, and false for a variable with heavy tails.
WITHOUT_MEANS = (
    "Let X be a random variable. Then there is s > 0 such that E[exp(s X)] <= 2.",
    "Let X be a random variable with E[X] = 0. Then X is square-integrable.",
    "Let X, Y be random variables with E[X] = 0 and E[Y] = 0. Then X Y is integrable.",
)


def searched(text, steps=16_000_000, unit=None):
    prover, goal = Prover(stock_for(unit), steps=steps), pp.formula(text)
    try:
        rules.require_proof_of(goal, prover.search(goal))
    except Rejected:
        return False, prover
    return True, prover


@pytest.mark.parametrize("name", TRUE)
def test_a_proof_names_its_standard_theorem(name):
    is_proved, prover = searched(TRUE[name])
    assert is_proved and name in prover.method.split(", ")


def test_a_martingale_keeps_its_mean_up_to_a_capped_stopping_time():
    is_proved, prover = searched(
        "Let (F_t)_{t >= 0} be a filtration, let (X_t)_{t >= 0} be a martingale and let S be a "
        "stopping time with S >= 0. Then for every natural number m, E[X_{min(S, m)}] = E[X_0]."
    )
    assert is_proved and "stopping" in prover.method


def test_a_sure_bound_on_all_terms_bounds_each():
    is_proved, prover = searched(
        "Let D_1, ..., D_n be a martingale difference sequence and b, x > 0. "
        "Assume that |D_i| <= b almost surely for all i. "
        "Then P(sum_{i=1}^n D_i >= x) <= exp(-x^2/(2 n b^2))."
    )
    assert is_proved and "Azuma" in prover.method


@pytest.mark.parametrize("text", NEAR)
def test_a_near_miss_names_the_theorem_and_what_it_lacks(text):
    is_proved, prover = searched(text, steps=1_000_000)
    assert not is_proved
    assert (prover.nearest.theorem, str(prover.nearest.lacks)) == NEAR[text]


@pytest.mark.parametrize("text", WITHOUT_MEANS)
def test_no_mean_is_taken_to_exist(text):
    assert not searched(text, steps=600_000)[0]


def test_a_built_in_claim_cannot_be_proved_by_the_methods_that_cite_it():
    _, prover = searched(TRUE["Markov's inequality"], steps=300_000, unit=markov.claim)
    assert not prover.rulebook.of_kind("attack")


def test_an_open_question_is_answered_with_the_nearest_theorem(pacproof):
    text = "Let G be a standard normal random variable and t >= 0. Then P(G >= t) <= exp(-t^2/2)/2."
    (answer,) = json.loads(pacproof("ask", "--json", "--timeout", "5", text).stdout)["claims"]
    assert answer["verdict"] == "unknown"
    assert answer["nearest"] == {
        "theorem": "the sub-Gaussian tail bound",
        "gives": "Pr[G ≥ t] ≤ exp(−t^2/2)",
        "lacks": "exp(−t^2/2) ≤ exp(−t^2/2)/2",
    }
