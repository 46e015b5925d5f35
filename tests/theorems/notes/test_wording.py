"""What people forward says what was shown, and fits a terminal."""

import re
from fractions import Fraction

import pytest

from pacproof import evaluate
from pacproof.theorems.notes import code_cost_as_printed as cost
from pacproof.theorems.notes import fine_partitions, histogram_consistency
from pacproof.theorems.notes.definitions import delta, n


def test_the_erratum_on_the_code_gives_the_ratios_at_its_witness():
    repair = cost.claim.errata[0].repair
    figures = [Fraction(each) for each in re.findall(r"\d\.\d{4}", repair)]
    for figure, bound in zip(figures[:2], (cost.printed_bound, cost.repaired_bound), strict=True):
        ratio = evaluate(cost.penalized_bound / bound, {cost.m: 7, delta: Fraction(1, 20), n: 100})
        assert abs(ratio - figure) < Fraction(1, 20000)


def test_the_notes_are_listed_in_their_order_and_in_full(pacproof):
    listing = pacproof("list").stdout
    assert "…" not in listing
    ids = re.findall(r"(?m)^  notes\.(\S+)", listing)
    landmarks = ["decomposition", "realizable", "chernoff", "finite-class.as-printed"]
    landmarks += ["histogram-bound.as-printed", "kraft", "occam", "penalized-erm"]
    assert [each for each in ids if each in landmarks] == landmarks
    assert ids[-1] == "code-cost.as-printed"


@pytest.mark.parametrize("module", [fine_partitions, histogram_consistency])
def test_the_titles_of_the_limits_name_their_setting(module):
    assert "discrete distributions" in module.claim.entry().title


def test_a_bound_says_which_distributions_its_proof_covers(pacproof):
    done = pacproof(
        "bound", "realizable", "--classifiers", "8", "--epsilon", "0.1", "--beta", "0.1"
    )
    assert "notes.realizable: proved for any distribution" in done.stdout
