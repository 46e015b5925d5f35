"""The executable geometry against the symbolic definitions, and against plain enumeration."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from pacproof import Undecided, evaluate
from pacproof.checks.core.exact.reals import sqrt
from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.library import digits, inscribed, plane, regions
from pacproof.theorems.library.regions import Region, half_plane, inner, overlap, polygon

HALF = Fraction(1, 2)
GRID = list(product((-1, 0, HALF, 1), repeat=2))
SQUARE = polygon([(0, 0), (1, 0), (1, 1), (0, 1)])
DISC = Region(in_disc=True)
SHAPES = [SQUARE, DISC, half_plane((1, 1), 0)]


@pytest.mark.parametrize(
    ("symbol", "choices"),
    [
        (plane.half_plane, {"n": [(1, 2), (0, -1)], "c": [0, HALF]}),
        (plane.line, {"n": [(1, 1), (0, -1)], "c": [0, 1]}),
        (plane.unit_disc, {}),
        (plane.overlap, {"C": SHAPES, "D": [*SHAPES, {(0, 0), (-1, 1)}]}),
        (plane.common, {"F": [(), tuple(SHAPES), (SQUARE, {(0, 0), (-1, 1)})]}),
        (inscribed.arc, {"u": [0, HALF, 1, -3]}),
        (digits.has_digit, {"n": range(20), "i": range(5)}),
    ],
)
def test_a_reading_agrees_with_its_definition(symbol, choices):
    found = survey(rules.definition(symbol).statement, Scope(choices, {plane.POINT: GRID}))
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances


def test_a_segment_holds_the_weighted_means_of_its_ends():
    shares = {Fraction(top, bottom) for bottom in (3, 4) for top in range(bottom + 1)}
    for start, end in product(GRID, repeat=2):
        means = {tuple(a + t * (b - a) for a, b in zip(start, end, strict=True)) for t in shares}
        assert {w for w in GRID if regions.on_segment(w, start, end)} == means & set(GRID)


def test_a_set_with_a_dent_is_not_convex():
    universe = Universe({plane.POINT: GRID})
    assert evaluate(plane.convex(plane.C), {plane.C: {(-1, 0), (1, 0)}}, universe) is False
    assert evaluate(plane.convex(plane.C), {plane.C: SQUARE}, universe) is True


def test_one_or_two_corners_make_a_point_or_a_segment():
    assert list(filter(polygon([(0, 1)]), GRID)) == [(0, 1)]
    assert list(filter(polygon([(0, 0), (1, 1)]), GRID)) == [(0, 0), (HALF, HALF), (1, 1)]


def corners_of(region):
    crossings = {
        (Fraction(c * e - b * f, a * e - b * d), Fraction(a * f - c * d, a * e - b * d))
        for (a, b, c), (d, e, f) in combinations(region.sides, 2)
        if a * e != b * d
    }
    return list(filter(region, crossings))


def test_the_maximisers_of_a_polygon_are_its_best_corners():
    random = Random(1)
    for _ in range(60):
        cuts = [
            half_plane((random.randint(-2, 2), random.randint(-2, 2)), random.randint(0, 2))
            for _ in range(3)
        ]
        region = overlap([SQUARE, *cuts])
        corners = corners_of(region)
        assert regions.rightmost(region.sides) == max(corners, key=lambda x: (x[0], -x[1]))
        for objective in product((-1, 0, 2), repeat=2):
            best = max(inner(objective, x) for x in corners)
            for x in [*corners, *GRID]:
                expected = region(x) and inner(objective, x) == best
                assert region.is_maximised_at(x, objective) == expected


def test_maximisers_on_the_circle():
    assert DISC.is_maximised_at((Fraction(3, 5), Fraction(4, 5)), (3, 4))
    assert not DISC.is_maximised_at((0, 1), (1, 0))
    assert (DISC & half_plane((0, -1), -1)).is_maximised_at((0, 1), (1, 0))
    cap = DISC & half_plane((0, -1), -HALF)
    assert cap.is_maximised_at((sqrt(3) / 2, HALF), (1, 0))
    assert not cap.is_maximised_at((-sqrt(3) / 2, HALF), (1, 0))


def test_regions_that_are_written_differently_are_not_called_different():
    with pytest.raises(Undecided):
        assert SQUARE != SQUARE & SQUARE
