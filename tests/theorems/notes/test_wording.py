"""What people forward says what was shown, and fits a terminal."""

import json
import re
from fractions import Fraction

import pytest

from pacproof import evaluate
from pacproof.theorems.classics.limits import strong_law
from pacproof.theorems.notes import (
    code_cost,
    fine_partitions,
    histogram_consistency,
    histogram_consistency_grid,
)
from pacproof.theorems.notes import code_cost_as_printed as cost
from pacproof.theorems.notes.definitions import delta, n


def test_the_remark_on_bits_gives_the_limit_of_the_ratio():
    (figure,) = re.findall(r"\d\.\d{4}", " ".join(cost.claim.remarks))
    values = {cost.m: 10**9, delta: Fraction(1, 20), n: 100}
    ratio = evaluate(cost.penalized_bound / code_cost.repaired_bound, values)
    assert abs(ratio - Fraction(figure)) < Fraction(1, 20000)


def test_the_errata_of_the_notes_have_their_grades(pacproof):
    errata = json.loads(pacproof("errata", "notes", "--json").stdout)["errata"]
    assert {e["claim"]: e["grade"] for e in errata if e["kind"] == "mistake"} == {
        "notes.finite-class.as-printed": "false",
        "notes.histogram-bound.as-printed": "false",
        "notes.histogram-consistency.as-printed": "hypothesis",
    }
    assert {e["grade"] for e in errata if e["kind"] == "slip"} == {"slip"}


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


@pytest.mark.parametrize(
    ("module", "sense"),
    [(histogram_consistency_grid, "in probability"), (strong_law, "almost surely")],
)
def test_the_title_of_a_random_limit_says_in_what_sense_it_holds(module, sense):
    assert sense in module.claim.entry().title
