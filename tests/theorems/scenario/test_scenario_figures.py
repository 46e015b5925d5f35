from fractions import Fraction
from math import comb

from pacproof.checks.runner.discovery import discover
from pacproof.theorems.scenario import figures


def curves(panel):
    return {series.label: dict(series.points) for series in panel.series}


def test_the_figures_name_claims_that_exist():
    named = {id for figure in figures.FIGURES for id in figure.claims}
    assert named <= set(discover(["scenario"]).claims)


def test_half_circle():
    quarter, half = map(curves, figures.half_circle_failure())
    assert (half["M = 7"][3], half["M = 7"][5]) == (Fraction(12, 49), Fraction(300, 2401))
    assert [quarter["M = 11"][N] for N in range(1, 7)] == [1] * 6


def test_outputs():
    first_two, of_sum, growing_gap = map(curves, figures.outputs_against_capacity())
    assert first_two["outputs"] == {k: comb(k + 1, 2) for k in first_two["outputs"]}
    # Three of 1, 2 and 4 add up to 3, 4, …, 10 or 12.
    assert of_sum["outputs"][3] == 9
    assert (growing_gap["outputs"][6], growing_gap["outputs"][10]) == (17, 67)


def test_figure_1():
    spread, true = figures.hulls_and_strip()
    assert "decides τ({1,2}). It lies in σ(3, i) for i ∈ {1,2} alone" in spread.reading
    dots = true.series[-1]
    assert dots.points[dots.names.index("{1}")] == (Fraction(5, 13), Fraction(12, 13))
    dots = spread.series[-1]
    names = dict(zip(dots.points, dots.names, strict=True))
    hull = next(series for series in spread.series if series.label == "σ(3, 2)")
    assert [names.get(at) for at in hull.points] == ["{2}", "{1,2}", "{2,3}", "{1,2,3}", None]


def test_bounds():
    vc, compression, heavy_atoms = map(curves, figures.bounds_beside_probabilities())
    # The risk exceeds 1/6 exactly when the largest of the five constraints is not drawn.
    assert vc["exact"][48] == compression["exact"][48] == Fraction(4, 5) ** 48
    assert compression["bound"][48] == 48 * Fraction(5, 6) ** 47
    assert heavy_atoms["bound"][48] == 6 * Fraction(5, 6) ** 48
    assert not any(each["the bound fails"] for each in (vc, compression, heavy_atoms))


def test_what_half_circle_decides():
    led, unled = figures.half_circle_decisions()
    # A point and the five after it; or the three samples alone.
    assert (len(led.series[1].points), len(unled.series[1].points)) == (6, 3)
