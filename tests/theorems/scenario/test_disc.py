"""§3.4: the hulls, the strips and the decision, against geometry worked out another way."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from pacproof import Undecided, evaluate, finite
from pacproof.checks.core.exact.reals import sqrt
from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.theorems.library.plane import POINT
from pacproof.theorems.library.regions import half_plane, on_segment, overlap
from pacproof.theorems.scenario import disc, prop_14, prop_14_needs_strips
from pacproof.theorems.scenario.disc_geometry import (
    DISC,
    TOP,
    decision,
    hull,
    hull_corners,
    hull_region,
    hulls_up_to,
    meets,
    region,
    strip,
    tau,
    tau_of_number,
)
from pacproof.theorems.scenario.prop_14_needs_strips import (
    decisions_on_hulls,
    is_shattered_by_hulls,
)

HALF = Fraction(1, 2)
POINTS = [*product((-1, 0, HALF, 1), repeat=2), *map(tau_of_number, range(16))]


def test_tau_climbs_the_arc_in_the_order_of_footnote_5():
    assert tau([]) == (1, 0)
    assert tau({0, 2}) == tau_of_number(5) == (Fraction(11, 61), Fraction(60, 61))
    points = [tau_of_number(n) for n in range(40)]
    assert all(x * x + y * y == 1 and x > 0 for x, y in points)
    assert [y for _, y in points] == sorted({y for _, y in points})


def test_the_corners_of_a_hull_are_the_sets_that_contain_its_index():
    assert hull_corners(3, 1) == [tau({1}), tau({1, 2}), tau({1, 3}), tau({1, 2, 3}), TOP]


def test_sigma_is_one_to_one_only_from_index_1():
    assert hull_corners(2, 0) == hull_corners(3, 0) == [TOP]
    assert len({tuple(hull_corners(*indices)) for indices, _ in hulls_up_to(5)}) == 16


def in_triangle(x, a, b, c):
    def area(p, q, r):
        return abs((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]))

    return area(x, a, b) + area(x, b, c) + area(x, c, a) == area(a, b, c)


@pytest.mark.parametrize(("m", "i"), [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (3, 3)])
def test_a_hull_is_the_union_of_the_triangles_on_its_corners(m, i):
    corners, others = hull_corners(m, i), [TOP, *map(tau_of_number, range(0, 16, 2))]
    means = [
        tuple(Fraction(sum(each), 3) for each in zip(*three, strict=True))
        for three in combinations([*others, TOP], 3)
    ]
    for x in [*POINTS, *means]:
        expected = on_segment(x, corners[0], TOP) or any(
            in_triangle(x, *three) for three in combinations(corners, 3)
        )
        assert hull_region(m, i)(x) == expected


@pytest.mark.parametrize(
    ("statement", "choices"),
    [
        (rules.definition(disc.tau).statement, {"n": range(9)}),
        (rules.definition(disc.strip).statement, {"y": [-2, 0, HALF, 1]}),
        (rules.definition(disc.region).statement, {"z": [hull(2, 0), ((-1, 3), HALF), strip(2)]}),
        (rules.definition(disc.meets).statement, {"z": disc.SOME_CONSTRAINTS}),
        (
            rules.definition(prop_14_needs_strips.only_hulls).statement,
            {"m": range(4), "s": list(combinations(disc.SOME_CONSTRAINTS, 2))},
        ),
        (prop_14.corners_of_hull.statement, {"m": [3], "i": range(4), "n": range(20)}),
    ],
)
def test_the_two_readings_agree(statement, choices):
    found = survey(statement, Scope(choices, {POINT: POINTS}))
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances


def test_a_strip_meets_the_circle_at_an_exact_irrational_point():
    x = decision([strip(HALF), strip(Fraction(1, 3))])
    assert x == (sqrt(3) / 2, HALF)
    assert meets(x, strip(HALF))
    assert not meets(x, strip(HALF + Fraction(1, 10**30)))
    assert not meets(x, hull(1, 1))


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ([], (1, 0)),
        ([strip(-5)], (1, 0)),
        ([strip(1)], TOP),
        ([strip(7), hull(2, 1)], TOP),
        ([hull(4, 0)], TOP),
        ([hull(1, 1)], (Fraction(5, 13), Fraction(12, 13))),
        ([hull(1, 1), strip(Fraction(25, 26))], (Fraction(5, 26), Fraction(25, 26))),
        ([hull(1, 1), hull(2, 2)], TOP),
        ([hull(1, 1), strip(sqrt(Fraction(9, 10)))], (5 - 15 / sqrt(10), 3 / sqrt(10))),
    ],
)
def test_decisions_worked_by_hand(sample, expected):
    assert decision(sample) == expected
    assert evaluate(disc.disc(disc.s), {disc.s: sample}) == expected


def test_no_feasible_direction_improves_the_decision():
    random = Random(2)
    constraints = [*hulls_up_to(5), *(strip(1 - Fraction(1, k)) for k in (1, 3, 20, 90, 700))]
    for _ in range(200):
        sample = random.choices(constraints, k=random.randint(0, 5))
        assert overlap([DISC, *map(region, sample)]).is_maximised_at(decision(sample), (1, 0))


def test_two_hulls_give_the_whole_range():
    # σ(m, i) grows with m, so at most one hull for each i matters.
    choices = [[None, *(hull(m, i) for m in range(i, 6))] for i in range(1, 6)]
    every = {decision(list(filter(None, sample))) for sample in product(*choices)}
    assert every | {TOP} == set(decisions_on_hulls(5))


def test_without_strips_three_hulls_are_shattered_and_up_to_7_no_four():
    assert is_shattered_by_hulls(4, (hull(3, 1), hull(4, 2), hull(4, 3)))
    assert not any(is_shattered_by_hulls(7, S) for S in combinations(hulls_up_to(7), 4))


def test_the_strips_raise_the_vc_dimension():
    strips = [strip(tau_of_number(n)[1]) for n in range(0, 32, 2)]
    assert finite.vc(finite.FiniteAlgorithm(hulls_up_to(4), decision, meets), 2) == 3
    with_strips = finite.FiniteAlgorithm([*hulls_up_to(4), *strips], decision, meets)
    assert finite.range_shatters(with_strips, [hull(4, i) for i in range(1, 5)], 1)


def test_two_constraints_need_not_keep_a_maximiser_unique():
    sides = [half_plane((1, 0), 0), half_plane((0, 1), 0), half_plane((0, -1), 0)]

    def maximisers(part):
        return [
            x for x in product((-1, 0, 1), repeat=2) if overlap(part).is_maximised_at(x, (1, 0))
        ]

    assert maximisers(sides) == [(0, 0)]
    assert [len(maximisers(two)) for two in combinations(sides, 2)] == [2, 2, 0]


def test_a_huge_hull_is_refused():
    with pytest.raises(Undecided, match="too many corners"):
        decision([hull(10**9, 1)])
