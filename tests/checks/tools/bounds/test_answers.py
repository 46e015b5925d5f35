"""The Python function: its inputs, its results and its verdicts."""

import itertools
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from scipy.stats import beta as beta_law

from pacproof.checks.cli.bound import bound
from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.tools.bounds.claim_verdicts import verdicts_of

CONVEX = {"dimension": 10, "epsilon": "0.05", "beta": "1e-6"}


@pytest.mark.parametrize("epsilon", ["5%", "1/20", "5e-2", Fraction(1, 20), Decimal("0.05"), 0.05])
def test_exact_inputs_of_any_type(epsilon):
    assert bound("convex", dimension="1e1", epsilon=epsilon, delta="1e-6").samples == 643


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"epsilon": float("nan")}, "epsilon is 'nan', which is not a number"),
        ({"dimension": 2.5}, "whole number"),
        ({"epsilon": "0,05"}, "comma"),
        ({"epsilon": 1}, "between 0 and 1"),
        ({"epsilon": "1e-101"}, "too close to 0"),
        ({"epsilon": "0." + "9" * 101}, "too close to 1"),
        ({"beta": None}, "only epsilon was given"),
        ({"delta": "0.1"}, "are the same"),
        ({"beta": None, "delta": 2}, "delta is 2"),
        ({"dimension": None}, "convex needs dimension"),
        ({"dimension": 0}, "at least 1"),
        ({"dimension": "2.5"}, "whole number"),
        ({"dimension": True}, "truth value"),
        ({"dimension": 10**5000}, "at most 1e9"),
        ({"dimension": []}, "empty list"),
        ({"dimension": itertools.count(1)}, "the limit is 2,000"),
        ({"dimention": 3}, "does not take dimention; it takes dimension"),
    ],
)
def test_bad_input_is_named(changes, words):
    with pytest.raises(InputError, match=words):
        bound("convex", **CONVEX | changes)


def test_a_confidence_is_one_less_beta():
    # 0.99⁴⁵⁹ is the first power below 0.01.
    assert bound("convex", dimension=1, epsilon="0.01", confidence=0.99).samples == 459
    rows = bound("convex", dimension=1, epsilon="0.01", confidence=["90%", "99%"])
    assert [row.beta for row in rows] == [Decimal("0.1"), Decimal("0.01")]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"beta": "95%"}, "not the confidence; give 0.95 as confidence"),
        ({"delta": 0.51}, "delta is 0.51, which is above 1/2"),
        ({"confidence": 0.05}, "below 1/2; if that is the probability of failure"),
        ({"confidence": 99}, "confidence is 99; it must lie strictly between"),
        ({"confidence": 0.99, "beta": 0.01}, "give one of them"),
    ],
)
def test_beta_and_the_confidence_cannot_be_mixed_up(given, words):
    with pytest.raises(InputError, match=words):
        bound("convex", dimension=1, epsilon="0.01", **given)


@pytest.mark.parametrize(("samples", "rank"), [(9, 9), (19, 18), (99, 90), (100, 91), (8, None)])
def test_the_conformal_rank_on_average(samples, rank):
    found = bound("conformal", samples=samples, epsilon=0.1)
    assert (found.rank, found.empty) == (rank, rank is None)
    assert found.claim == "classics.conformal.general"


@pytest.mark.parametrize("samples", [20, 29, 100, 1000])
def test_the_conformal_rank_with_a_confidence(samples):
    """The chance below the j-th of N uniform scores has the law Beta(j, N + 1 − j)."""
    safe = (j for j in range(1, samples + 1) if beta_law.cdf(0.9, j, samples + 1 - j) <= 0.05)
    found = bound("conformal", samples=samples, epsilon=0.1, beta=0.05)
    assert (found.rank, found.claim) == (next(safe, None), "classics.conformal.confidence")


def test_a_table_over_removed_has_the_figure_for_a_later_choice():
    problem = {"dimension": 2, "samples": 500}
    rows = bound("discard", removed=range(4), beta="0.04", **problem)
    alone = [bound("discard", removed=k, beta="0.01", **problem) for k in range(4)]
    assert [row.if_chosen for row in rows] == [row.epsilon for row in alone]
    assert alone[0].if_chosen is None
    rows = bound("discard", removed=[0, 40], epsilon="0.05", **problem)
    assert [row.if_chosen for row in rows] == [pytest.approx(2 * rows[0].beta), 1]


def test_a_support_of_zero_cites_the_claim_that_covers_it():
    none, one = bound("observed", support=[0, 1], samples=100, beta=0.01)
    assert none.epsilon < one.epsilon
    assert none.claim == "classics.observed-violations"
    assert one.claim == "classics.observed-support.general"


def test_a_given_fraction_is_shown_on_the_safe_side_and_kept_exactly():
    found = bound("convex", dimension=1, epsilon="1/3", beta="4/9")
    assert found.samples == 2
    assert (found.epsilon, found.beta) == (Decimal("0.333333333334"), Decimal("0.444444444445"))
    assert found.given["epsilon"] == Fraction(1, 3)


@pytest.mark.parametrize(
    ("kind", "given", "reason"),
    [
        ("convex", {"dimension": 10, "samples": 9, "beta": "0.1"}, "N ≥ d"),
        ("compression", {"size": 10, "samples": 3, "epsilon": "0.1"}, "N ≥ d"),
        ("vc", {"dimension": 1, "samples": 79, "epsilon": "0.1"}, "N ≥ 8"),
        ("occam", {"cost": 10, "samples": 5, "beta": "0.1"}, "no ε"),
        ("heavy-atoms", {"samples": 5, "epsilon": "0.1"}, "no β"),
        ("subsample", {"support": 5, "samples": 5, "beta": "0.1"}, "k < N"),
        ("test-set", {"errors": 5, "samples": 5, "beta": "0.1"}, "k < N"),
        ("support", {"support": 1, "samples": 1, "beta": "1e-6"}, "[0, 1]"),
    ],
)
def test_an_empty_guarantee_says_why(kind, given, reason):
    found = bound(kind, **given)
    assert found.empty
    assert getattr(found, found.solved) == 1
    assert reason in found.reason


def test_lists_give_every_combination():
    rows = bound("convex", dimension=range(1, 3), epsilon=["0.5", "0.75"], beta="1/16")
    assert [(row.given["dimension"], row.samples) for row in rows] == [
        (1, 4),
        (1, 2),
        (2, 7),
        (2, 4),
    ]


def test_compare_puts_the_tightest_of_the_suggested_kinds_first():
    rows = bound("compare", size=10, **CONVEX)
    assert [(row.kind, row.samples, row.suggested) for row in rows] == [
        ("convex", 643, True),
        ("stable", 724, True),
        ("compression", 1396, True),
        ("vc", 5451, True),
        ("heavy-atoms", 328, False),
        ("hoeffding", 2764, False),
    ]


def test_compare_takes_a_support_of_zero_but_no_dimension_of_zero():
    rows = bound("compare", support=0, samples=100, beta="1e-6")
    assert {row.kind for row in rows if row.suggested} >= {"observed", "support", "subsample"}
    with pytest.raises(InputError, match="dimension is 0"):
        bound("compare", dimension=0, samples=100, beta="1e-6")


@pytest.mark.parametrize("tenth", [0.1, numpy.float32(0.1), numpy.float64(0.1)])
def test_a_float_is_the_decimal_that_it_prints_as(tenth):
    # A tie, which the binary fraction nearest to 0.1 would break.
    found = bound("convex", dimension=1.0, epsilon=0.9, beta=tenth)
    assert (found.samples, found.given["beta"]) == (1, Fraction(1, 10))


def test_all_three_are_checked():
    short, enough = bound("convex", samples=[642, 643], **CONVEX)
    assert (short.met, short.empty, short.reason) == (False, False, "the bound needs N ≥ 643")
    assert (enough.met, enough.solved, enough.reason) == (True, None, None)


def test_an_interval_is_checked_at_its_upper_end():
    ends = ["1e-9", "0.00168666338798", "0.00168666338799"]
    rows = bound("support", support=100, samples=10**5, beta="1e-6", epsilon=ends)
    assert [row.met for row in rows] == [False, False, True]


def test_the_largest_count():
    rows = bound("discard", dimension=5, epsilon="0.05", beta="1e-6", samples=[998, 999, 100])
    assert [(row.solved, row.largest) for row in rows] == [("removed", k) for k in (9, 10, None)]
    assert rows[2].empty
    assert "even with k = 0" in rows[2].reason


def test_no_sample_size_brings_the_risk_below_the_average_loss():
    with pytest.raises(Undecided, match="no number of samples is enough: the bound needs r < ε"):
        bound("pac-bayes", empirical="0.2", kl=1, epsilon="0.1", beta="0.1")
    assert not bound("pac-bayes", empirical="0.2", kl=1, epsilon="0.1", beta="0.1", samples=9).met


def test_compare_refuses_a_parameter_that_no_kind_would_use():
    with pytest.raises(InputError, match="removed is for discard, which needs dimension"):
        bound("compare", removed=3, epsilon="0.1", beta="0.1")


def test_a_bound_from_the_literature_names_its_source_and_its_claim():
    found = bound("convex", **CONVEX)
    assert (found.claim, found.source) == ("classics.convex-program", "Campi and Garatti (2008)")


def test_the_verdict_is_that_of_the_claim():
    found = bound("heavy-atoms", epsilon="0.1", beta="0.01")
    assert (found.claim, found.verdict) == ("scenario.prop-12", "proved")


def test_a_claim_that_nothing_declares_is_unknown():
    assert verdicts_of(["scenario.absent"])["scenario.absent"].verdict == "unknown"


def test_numbers_alone_load_no_solver():
    script = (
        "import sys; from pacproof.checks.cli.bound import bound;"
        "bound('vc', dimension=3, epsilon='0.1', beta='0.1');"
        "print({'z3', 'sympy', 'pacproof.checks.runner.run'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "set()\n"
