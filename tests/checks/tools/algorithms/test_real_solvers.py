"""`analyze` on decisions that carry noise, on data frames, and against a kind of bound."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb, inf

import numpy
import pandas
import pytest

import pacproof as pp
from pacproof.checks.tools.algorithms.analysis.request import read_bound
from pacproof.checks.tools.algorithms.definitions.closeness import close, contrast
from pacproof.checks.tools.algorithms.expressions import BOUND_VARIABLES, value_of

FRAME = pandas.DataFrame({"x": [0.1, 0.7, 0.4], "y": [0.9, 0.2, 0.5]})


def noisy(sample):
    return numpy.max([(0, 0), *sample], axis=0) + numpy.array([0, 1e-13 * len(sample)])


def analyze(decide=noisy, slack=1e-9, **options):
    return pp.analyze(
        constraints=FRAME,
        decide=decide,
        satisfies=lambda decision, row: all(decision[:2] + slack >= row),
        **{"longest": 3} | options,
    )


def test_a_witness_of_rounding_is_not_called_final():
    found = analyze()
    shown = " ".join(str(found).split())
    assert not found.stable
    assert "(#1) gives [0.1, 0.9000000000001], which satisfies #1, yet (#1, #1) gives" in shown
    assert "differ only by rounding at [1], 0.9000000000001 against 0.9000000000002" in shown
    assert "#1 (0.1, 0.9)" in shown
    assert "--tolerance" in shown
    assert "is final" not in shown


@pytest.mark.parametrize("way", [{"tolerance": 1e-9}, {"same_decision": numpy.allclose}])
def test_noise_can_be_allowed_for(way):
    found = analyze(**way)
    # No rows, each of the three, and the three pairs; all three give what two of them do.
    assert (found.stable, found.strong_compression, found.outputs) == (True, 2, 7)


def test_a_tolerance_hides_no_real_instability():
    found = analyze(lambda sample: numpy.append(noisy(sample), len(sample) / 100), tolerance=1e-9)
    assert "they differ at [2], 0.01 against 0.02" in found.as_json()["witnesses"]["stable"]["text"]
    assert "is final" in found.as_json()["caveats"][0]


def test_a_tolerance_hides_no_violation():
    def decide(sample):
        return numpy.max([(0, 0), *sample], axis=0) - 1e-13 * (len(sample) == 2)

    assert not analyze(decide, slack=0, tolerance=1e-9).consistent


def test_a_comparison_must_answer_true_or_false():
    with pytest.raises(pp.InputError, match="comparing the decision returned None"):
        analyze(same_decision=lambda first, second: None)


@dataclass
class Plan:
    shares: object
    floor: float


@pytest.mark.parametrize(
    ("left", "right", "is_close", "words"),
    [
        (0.3, 0.1 + 0.2, True, "they differ only by rounding"),
        (1e12, 1e12 + 1, True, "they differ only by rounding"),
        (10**12, 10**12 + 1, False, ""),
        (inf, 1e308, False, ""),
        ((1.0, 2.0), (1.0,), False, ""),
        ({"a": [0, 1.0]}, {"a": [1e-9, 2.0]}, False, "they differ at ['a'][1], 1.0 against 2.0"),
        (
            Plan(numpy.ones(2), 0),
            Plan(numpy.ones(2), 1),
            False,
            "they differ at .floor, 0 against 1",
        ),
    ],
)
def test_closeness(left, right, is_close, words):
    assert (close(left, right, 1e-6), contrast(left, right)) == (is_close, words)


E, T = Fraction(1, 4), Fraction(3, 4)


@pytest.mark.parametrize(
    ("kind", "samples", "expected"),
    [
        ("heavy-atoms", 9, T**9 / E),
        ("convex --dimension 2", 9, T**9 + 9 * E * T**8),
        ("convex --dimension=5", 3, 1),
        ("discard --dimension 2 --removed 1", 4, 2 * (1 - 4 * E**3 * T - E**4)),
        ("compression --size 2", 30, comb(30, 2) * T**28),
        ("compression --size 2", 1, 1),
        ("stable --size 2", 30, Fraction(comb(30, 2), comb(8, 2)) * T**22),
    ],
)
def test_a_kind_of_bound_is_its_formula(kind, samples, expected):
    assert value_of(read_bound(kind), BOUND_VARIABLES)({"N": samples, "epsilon": E}) == expected


@pytest.mark.parametrize(("dimension", "refuted"), [(1, True), (2, False)])
def test_a_hunt_against_a_kind(dimension, refuted):
    found = analyze(tolerance=1e-9, bound=f"convex --dimension {dimension}")
    assert found.as_json()["bound"]["refuted"] == refuted


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("convex", "convex needs --dimension .* like 'convex --dimension 2'"),
        ("convex 2", "'2' is not a parameter with its value"),
        ("convex --dimension 2 --beta 0.1", "--beta is not a parameter"),
        ("convx --dimension 2", "did you mean convex"),
        ("observed --support 2", "known before the samples are drawn"),
        ("hoeffding", "is no bound on P"),
    ],
)
def test_a_kind_that_cannot_be_hunted_is_named(kind, words):
    with pytest.raises(pp.InputError, match=words):
        read_bound(kind)
