from fractions import Fraction

from pacproof.checks.runner.discovery import discover
from pacproof.theorems.notes import figures


def curves(panel):
    return {series.label: dict(series.points) for series in panel.series}


def test_the_figures_name_claims_that_exist():
    named = {id for figure in figures.FIGURES for id in figure.claims}
    assert named <= set(discover(["notes"]).claims)


def test_only_the_printed_finite_class_bound_fails():
    one_coin, hard = map(curves, figures.finite_class_failure())
    assert one_coin["above δ"][31] == Fraction(38476186746388537, 4605706660848611622912)
    assert one_coin["as printed"][30] == one_coin["repaired"][31] == 0
    assert max(one_coin["repaired"].values()) < Fraction(1, 120_000)
    assert max(hard["repaired"].values()) < Fraction(1, 1000) < hard["as printed"][231]


def test_the_other_bounds():
    realizable, chernoff, occam = map(curves, figures.bounds_beside_probabilities())
    # One of the two inputs is never drawn; four or five heads in five.
    assert realizable["exact"][5] == Fraction(3, 4) ** 5 + Fraction(1, 4) ** 5
    assert chernoff["exact"][5] == Fraction(6, 32)
    # The penalty at n = 10 is 0.548, so "true" must be right nine times or ten.
    assert occam["exact"][10] == Fraction(21, 3**10)
    assert not any(each["the bound fails"] for each in (realizable, chernoff, occam))


def test_no_histogram_on_lopsided_cells_beats_one_half():
    (panel,) = figures.lopsided_cells()
    assert panel.reading.endswith("has the risk 1/2.")
    assert sum(series.look == "outline" for series in panel.series) == 2 + 3 + 5 + 9
