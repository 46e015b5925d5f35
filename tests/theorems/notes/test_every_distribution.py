"""Which of the notes' claims cover a density, and the definitions that the general ones add."""

import json
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.notes import histogram_selection as selection
from pacproof.theorems.notes.definitions import A, P, X, delta, f, n
from pacproof.theorems.notes.histogram_consistency_general import is_regular
from pacproof.theorems.notes.learners import Minimiser
from pacproof.theorems.notes.partitions import cell, distance, unit_distance
from pacproof.theorems.notes.scopes import ALL_FOUR

LABELS = {
    "notes.occam": "any",
    "notes.penalized-erm": "any",
    "notes.large-numbers": "any",
    "notes.histogram-selection": "any",
    "notes.histogram-consistency.general": "any",
    "notes.histogram-consistency.grid": "any",
    # No axiom of discreteness is under this one, but it speaks of point masses.
    "notes.prior-weights": "discrete",
    "notes.decomposition": "discrete",
    "notes.union-bound": "discrete",
    "notes.kraft": None,
}


def test_the_labels_of_the_notes(pacproof):
    claims = json.loads(pacproof("check", "--json", *LABELS).stdout)["claims"]
    assert {claim["id"]: claim["distributions"] for claim in claims} == LABELS


def leans_true(formula, values, reals=(1,)):
    truth = pp.evaluate(formula, values, Universe({X: range(2), pp.REAL: reals}))
    return truth is True or truth is pp.SEEMS_TRUE


@pytest.mark.parametrize(
    ("apart", "classifier", "regular"),
    [(unit_distance, {0}, True), (lambda x, y: 0, {0}, False), (lambda x, y: 0, {0, 1}, True)],
)
def test_a_classifier_is_regular_unless_it_parts_heavy_points_at_distance_zero(
    apart, classifier, regular
):
    values = {P: pp.Distribution.uniform([(0, True), (1, False)]), distance: apart, f: classifier}
    assert leans_true(is_regular(P, distance, f), values, [Fraction(1, 4)]) == regular


@pytest.mark.parametrize(
    ("classifiers", "selects"), [(ALL_FOUR[::3], True), ((*ALL_FOUR[::3], *ALL_FOUR[1:3]), False)]
)
def test_selection_pays_for_each_cell(classifiers, selects):
    """On three examples a second cell saves at most 1/3, and costs √(4/3) − √(2/3) ≈ 0.338."""
    values = {A: Minimiser(classifiers), cell: selection.own_cell_from_two, delta: 1, n: 3}
    assert leans_true(selection.selects_histogram(A, cell, delta, n), values) == selects
