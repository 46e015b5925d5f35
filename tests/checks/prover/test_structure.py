"""The prover by structure: one statement for each method, and a false neighbour of several."""

import pytest

import pacproof as pp
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.evaluation.rough import Unreadable
from pacproof.checks.prover.auto.prover import Prover
from pacproof.checks.prover.auto.structure.worlds import World
from pacproof.theorems.library.series import sum_between

REALS = "Let a_1, ..., a_n be real numbers."
SHRINKS = "Let (x_t)_{t >= 0} be a sequence of real numbers and q in (0, 1)."

# By a lemma that the proof must use.
ROW = "Let m, n be natural numbers and 0 < x < 1."
LAW = "binomial(n, k) x^k (1 - x)^(n - k)"

TRUE = {
    "cauchy_schwarz": (
        f"{REALS} Let b_1, ..., b_n > 0. "
        "Then (sum_{i=1}^n a_i)^2 <= (sum_{i=1}^n b_i) * (sum_{i=1}^n a_i^2/b_i)."
    ),
    "max_is_attained": f"{REALS} Then max_{{i=1}}^n a_i <= sum_{{i=1}}^n |a_i|.",
    "termwise_below": f"{REALS} Then n a_i >= sum_{{j=1}}^n a_j for some i.",
    "finite_jensen": (
        f"{REALS} Let f : R -> R be convex. "
        "Then n f((1/n) sum_{i=1}^n a_i) <= sum_{i=1}^n f(a_i)."
    ),
    "above_its_chords": (
        "Let f : R -> R be concave with f(0) = 0, and let a, b > 0. Then f(a + b) <= f(a) + f(b)."
    ),
    "recursion_unrolled": (
        f"{SHRINKS} Assume that x_{{t+1}} <= q x_t for all t. "
        "Let T be a natural number with q^T x_0 <= 1. Then x_T <= 1."
    ),
    "sum_with_its_tail": "Let n be a natural number. Then sum(1/k^4, k, 1, n) <= 1.1.",
    "factorial_from_below": "Let n be a natural number. Then sum(1/factorial(k), k, 0, n) < 2.75.",
    "telescoping": "Let n be a natural number. Then sum(k/3^k, k, 0, n) < 3/4.",
    "ratio_test": "Let q in (0, 1). Then lim_{n -> oo} n q^n = 0.",
    "compound_interest": "Then lim_{n -> oo} (1 - 1/n)^n = exp(-1).",
    "sqrt_squared": (
        "Let a, b > 0 and let r be a real number. "
        "Assume that r <= a/s + b s for all s > 0. Then r <= 2 sqrt(a b)."
    ),
    "contractions_converge": (
        f"{SHRINKS} Assume that x_{{t+1}} = q x_t + 1 for all t. "
        "Then lim_{t -> oo} x_t = 1/(1 - q)."
    ),
    "length_of_built": (
        "Let f : R^d -> R and g in R^d. "
        "Assume that 0 <= f(y) <= 1 + <g, y> + ||y||^2 for all y in R^d. Then ||g||^2 <= 4."
    ),
    "norm_of_a_sum": (
        "Let x_1, ..., x_n in R^d and p_1, ..., p_n >= 0 with sum_{i=1}^n p_i = 1. "
        "Assume that ||x_i|| <= 1 for all i. Then ||sum_{i=1}^n p_i x_i|| <= 1."
    ),
    "young_inequality": (
        "Let x, y >= 0 and p, q > 1 with 1/p + 1/q = 1. Then x y <= x^p/p + y^q/q."
    ),
    "jensen_for_vectors": (
        "Let f : R^d -> R be convex and x_1, ..., x_n in R^d. "
        "Then f(sum_{i=1}^n ((2 i - 1)/n^2) x_i) <= sum_{i=1}^n ((2 i - 1)/n^2) f(x_i)."
    ),
    "holder_for_extremes": (
        "Let u, v, y in R^d with ||u||_1 <= 2, ||v||_1 <= 1 and ||y||_oo <= 3. "
        "Then <u + v, y> >= -9."
    ),
    "recursion_decays": (
        f"{SHRINKS} Assume that 0 <= x_{{t+1}} <= (1 - q) x_t for all t. "
        "Then for all t, x_t <= exp(-q t) x_0."
    ),
    "polynomial_bound": (
        "Let n, d be natural numbers. Then sum(binomial(n, k), k, 0, d) <= (n + 2)^d."
    ),
    "binomial_moments": f"{ROW} Then sum((k - n x)^2 {LAW}, k, 0, n) = n x (1 - x).",
    "upper_tail_as_poisson": f"{ROW} Then sum({LAW}, k, m, n) <= exp(n x)/2^m.",
    "binomial_at_most": (
        "Let n, k be natural numbers with 1 <= k <= n. Then binomial(n, k) <= (exp(1) n/k)^k."
    ),
}

FALSE = (
    f"{ROW} Then sum(k {LAW}, k, 0, n) = n x + 1.",
    f"{ROW} Then sum({LAW}, k, m, n) <= 1/2^m.",
    f"{REALS} Then max_{{i=1}}^n a_i <= sum_{{i=1}}^n a_i.",
    f"{SHRINKS} Assume that x_{{t+1}} <= q x_t + 1 for all t. Then for all t, x_t <= q^t x_0 + 1.",
    "Let n be a natural number. Then sum(1/k, k, 1, n) <= 1000.",
    "Let n be a natural number. Then sum(1/k^2, k, 1, n) <= 1.6449.",
)


def proved(text, steps=16_000_000):
    goal = pp.formula(text)
    theorem = Prover(stock_for(None), steps=steps).search(goal)
    rules.require_proof_of(goal, theorem)
    return {id.rpartition(".")[2] for id, _ in rules.derivation(theorem).borrowed}


@pytest.mark.parametrize("lemma", TRUE)
def test_a_proof_is_found_and_names_its_standard_result(lemma):
    assert lemma in proved(TRUE[lemma])


@pytest.mark.parametrize("text", FALSE)
def test_a_false_neighbour_is_not_proved(text):
    with pytest.raises(Rejected):
        proved(text, steps=1_500_000)


def test_what_plain_z3_proves_is_proved():
    given = "Let i, j, k be natural numbers with i != j, j != k, k != i and i j k = 2001."
    assert proved(f"{given} Then i + j + k <= 671.") == set()


def test_a_sample_size_pays_for_a_factor_before_its_power():
    given = "Let n be a natural number and p in (0, 1) with n >= (2/p) log(4/p)."
    prover = Prover(stock_for(None))
    prover.search(pp.formula(f"{given} Then n (1 - p)^n <= 1/2."))
    assert "1 − u ≤ exp(−u)" in prover.method


def test_a_squared_norm_in_a_recursion_has_its_sign():
    given = (
        "Let z in R^d, q in (0, 1) and let (x_t)_{t >= 1} be a sequence in R^d. "
        "Assume that ||x_{t+1} - z||^2 <= q ||x_t - z||^2 for all t >= 1."
    )
    assert "sqrt_squared" in proved(f"{given} Then ||x_3 - z||^2 <= q^2 ||x_1 - z||^2.")


def test_an_equation_between_squares_gives_a_variable():
    text = "Let x, y >= 0 with y^2 = 1 + x^2. Then (x + y)^3 <= exp(3 x)."
    assert "sqrt_squared" in proved(text)


def test_a_world_meets_a_recursion_and_a_constraint_on_a_sum():
    t = pp.variable("t", pp.INT)
    x, p = pp.variables("x p", pp.function_sort(pp.INT, pp.REAL))
    facts = pp.all_of(
        x(0) == 8,
        pp.for_all(t, pp.implies(t >= 0, x(t + 1) == x(t) / 2)),
        sum_between(1, 3, p) == 1,
    )
    world = next(each for each in map(World, range(6)) if each.settle(list(conjuncts(facts))))
    assert world.value(x(3)) == pytest.approx(1)
    assert world.value(p(1) + p(2) + p(3)) == pytest.approx(1)
    # The recursion was met only at the first indices, so a later entry must say nothing.
    assert world.value(x(50) <= x(49)) is None


def test_a_world_does_not_take_a_small_number_for_zero():
    assert World(0).value(pp.lift(1, pp.REAL) / 10**12 != 0) is True


def test_a_world_does_not_pretend_to_meet_a_fact_about_all_reals():
    y = pp.variable("y", pp.REAL)
    f = pp.variable("f", pp.function_sort(pp.REAL, pp.REAL))
    with pytest.raises(Unreadable):
        World(0).settle([pp.for_all(y, f(y) >= 0)])


def test_a_world_finds_counts_that_must_differ():
    m, n = pp.variables("m n", pp.INT)
    x = pp.variable("x", pp.REAL)
    facts = [x > 0, x < 1, m >= 1, m <= n * x]
    world = next(each for each in map(World, range(14)) if each.settle(facts))
    assert 1 <= world.value(m) < world.value(n)


def test_a_world_leaves_a_near_tie_open_either_way():
    close = pp.lift(1, pp.REAL) + pp.lift(1, pp.REAL) / 10**12
    assert World(0).value(close <= 1) is World(0).value(~(close <= 1)) is True
    assert World(0).value(close + 1 <= 1) is False
