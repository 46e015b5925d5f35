"""The readings earn nothing that a scope cannot show, and the bounded checks can fail."""

from fractions import Fraction
from itertools import product

import pytest

from pacproof import NAT, REAL, SEEMS_TRUE, Distribution, evaluate, natural, tuple_of
from pacproof.checks.core.exact import reals
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.scenario import (
    disc_geometry,
    readings,
    stable_without_scheme,
    thm_4,
    thm_8_i,
    thm_8_iii,
)
from pacproof.theorems.scenario import prop_14_needs_strips as needs_strips
from pacproof.theorems.scenario.definitions import (
    admits_scheme,
    consistent,
    dvc_at_most,
    finite_dvc,
    finite_vc,
    has_strong_compression,
    i,
    pac,
    range_shatters,
    stable,
    vc_at_most,
)
from pacproof.theorems.scenario.disc import CODE, disc, meets
from pacproof.theorems.scenario.exclusions import avoids
from pacproof.theorems.scenario.growing_gap import a, omits, x
from pacproof.theorems.scenario.half_circle import POINT, contains, half_circle, points
from pacproof.theorems.scenario.mex import mex
from pacproof.theorems.scenario.outputs import has_outputs
from pacproof.theorems.scenario.remark_19 import always_zero
from pacproof.theorems.scenario.small_algorithms import between_extremes, up_to_largest
from pacproof.theorems.scenario.strictest import SET, includes, strictest, subsets

NINE = {NAT: range(9)}


@pytest.mark.parametrize(
    ("statement", "carriers", "limits"),
    [
        (~admits_scheme(mex, avoids), NINE, {"largest": 1, "longest": 2}),
        (pac(half_circle, contains), {POINT: points(3)}, {}),
        (pac(half_circle, contains), {POINT: points(3), REAL: [0]}, {}),
        (finite_vc(strictest, includes), {SET: subsets(3)}, {}),
        (~finite_vc(mex, avoids), NINE, {"largest": 0}),
        (~finite_dvc(mex, avoids), NINE, {"largest": 0}),
        (~dvc_at_most(mex, avoids, 0), NINE, {}),
        (~range_shatters(mex, avoids, tuple_of(1, i, natural(5))), NINE, {"longest": 2}),
    ],
)
def test_a_guess_about_all_sizes_is_undecided(statement, carriers, limits):
    assert "no finite scope" in survey(statement, Scope({}, carriers, **limits)).undecided


@pytest.mark.parametrize("statement", [stable(mex, avoids), vc_at_most(mex, avoids, 1)])
def test_what_a_scope_could_refute_is_no_guess(statement):
    found = survey(statement, Scope({}, {NAT: range(3)}))
    assert (found.instances, found.undecided) == (1, None)


HEIGHT = reals.sqrt(2) / 2
IRRATIONAL = [*map(disc_geometry.strip, (Fraction(3, 5), HEIGHT, HEIGHT)), disc_geometry.hull(2, 1)]


@pytest.mark.parametrize(
    "statement",
    [
        stable(disc, meets),
        consistent(disc, meets),
        vc_at_most(disc, meets, 2),
        has_strong_compression(disc, 2),
    ],
)
def test_a_strip_may_have_an_irrational_height(statement):
    assert evaluate(statement, universe=Universe({CODE: IRRATIONAL}, longest=2)) is SEEMS_TRUE


def test_irrational_heights_are_counted_once_or_left_undecided():
    S, strips = needs_strips.S, IRRATIONAL[:3]
    two = has_outputs(disc, meets, S, 1, 2) & ~has_outputs(disc, meets, S, 1, 3)
    assert evaluate(two, {S: strips}, Universe({CODE: IRRATIONAL})) is True
    assert evaluate(needs_strips.hulls_shatter(2, S), {S: strips[1:]}) is True
    assert "certified real" in survey(pac(disc, meets), Scope({}, {CODE: IRRATIONAL})).undecided


def test_a_decision_of_growing_gap_may_be_any_set():
    assert [evaluate(omits(x, a), {x: lambda n: n > 0, a: n}) for n in (0, 1)] == [True, False]


@pytest.mark.parametrize(("A", "N"), list(product([up_to_largest, between_extremes], range(5))))
def test_grouping_samples_by_their_set_changes_no_probability(A, N):
    P = Distribution({0: "1/2", 1: "1/3", 2: "1/6"})
    rest = (lambda x: x.__contains__, P, Fraction(1, 7), N)
    assert readings.failure(readings.OnSet(A), *rest) == readings.failure(A, *rest) > 0


def test_the_scope_of_theorem_4_reaches_the_explicit_bound():
    found = survey(thm_4.claim.statement, thm_4.claim.scopes[0], measure=True)
    # At N = 80 the bound is above 1, and so is passed over.
    assert found.closest.instance["N"] == "240"
    assert found.closest.value == Fraction(899, 1000) ** 240


def test_the_check_of_theorem_4_fails_for_a_smaller_bound(monkeypatch):
    true_bound = thm_4._bound_at
    monkeypatch.setattr(thm_4, "_bound_at", lambda *values: true_bound(*values) / 10**6)
    (check,) = thm_4.claim.checks
    assert not all(check.function(**values) for values in check.scope.assignments())


@pytest.mark.parametrize("module", [thm_8_i, thm_8_iii, stable_without_scheme])
def test_the_separations_are_checked_on_the_definitions(module, monkeypatch):
    assert module.growing_gap_is_such_an_algorithm(4)
    monkeypatch.setattr(module, "growing_gap", always_zero)
    monkeypatch.setattr(module, "omits", avoids)
    assert not module.growing_gap_is_such_an_algorithm(4)
