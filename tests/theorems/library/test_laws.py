"""The definitions and main lemmas on laws, on finite σ-algebras that are not the power set."""

from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

import pacproof as pp
from pacproof.checks.claims.mutation import mutants
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.library.laws import pairs as products
from pacproof.theorems.library.laws.definitions import (
    F,
    M,
    Sigma,
    Z,
    is_event,
    is_law,
    is_measurable,
    is_sigma_algebra,
    iterated,
    measure,
    n,
)
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.reordering import measure_of_picked

POINTS = range(3)
PAIRS = list(product(POINTS, repeat=2))
SETS_OF_PAIRS = [set(each) for size in range(10) for each in combinations(PAIRS, size)]
WEIGHTS = {0: Fraction(1, 2), 1: Fraction(1, 3), 2: Fraction(1, 6)}
MEAN = MeanOf(pp.Distribution(WEIGHTS))


def holds(formula, **choices):
    variables = [each for each in (Sigma, M, F) if each.data in choices]
    found = survey(pp.for_all(variables, formula), Scope(choices, {Z: POINTS}))
    assert found.undecided is None
    return found.witness is None


def generated(members):
    """Closes the sets {s | s[i] ∈ E} under complement and union."""
    found = {frozenset(s for s in PAIRS if s[i] in E) for i in range(2) for E in members}
    while True:
        more = {frozenset(PAIRS) - a for a in found} | {a | b for a in found for b in found}
        if more <= found:
            return found
        found |= more


@pytest.mark.parametrize(
    ("blocks", "members", "size"),
    [(((0, 1, 2),), [()], 2), (((1, 2),), [(0,)], 16), (((0, 2),), [(1,)], 16)],
)
def test_the_events_are_the_generated_sigma_algebra(blocks, members, size):
    events = generated(members)
    assert len(events) == size
    others = [each for each in SETS_OF_PAIRS if frozenset(each) not in events]
    assert holds(is_event(Sigma, 2, F), Sigma=[Unsplit(blocks)], F=list(events))
    assert holds(~is_event(Sigma, 2, F), Sigma=[Unsplit(blocks)], F=others)


def test_tuples_of_another_length_do_not_matter():
    assert holds(is_event(Sigma, 2, F), Sigma=[Unsplit(((1, 2),))], F=[{(1,), (0, 0), (1, 1, 1)}])


def test_a_family_without_unions_is_no_sigma_algebra():
    def not_of_two(members):
        return sum(map(members, POINTS)) != 2

    assert holds(~is_sigma_algebra(Sigma), Sigma=[not_of_two])


def test_a_functional_that_is_no_mean_is_not_taken_for_a_law():
    scope = Scope({"Sigma": [Unsplit()], "M": [lambda f: max(f(0), f(1))]}, {Z: POINTS})
    assert survey(pp.for_all((Sigma, M), ~is_law(Sigma, M)), scope).witness is None


@pytest.mark.parametrize("conclusion", [pp.TRUE, pp.FALSE])
def test_the_algebras_of_a_finite_space_are_tried_but_a_law_must_be_listed(conclusion):
    statement = pp.for_all((Sigma, M), pp.implies(is_law(Sigma, M), conclusion))
    coin = MeanOf(pp.Distribution.uniform(range(2)))
    found = survey(statement, Scope({"M": [coin]}, {Z: range(2)}))
    # Two points have two σ-algebras, and the first ends a false statement's survey.
    expected = (2, False) if conclusion is pp.TRUE else (1, True)
    assert (found.instances, found.witness is not None) == expected
    found = survey(statement, Scope({"M": [lambda f: f(0)]}, {Z: range(2)}))
    assert found.witness is None
    assert "must list its laws, as in Sigma=[Unsplit()]" in found.undecided


def test_the_iterated_mean_is_the_product_measure():
    for event in SETS_OF_PAIRS[::37]:
        wanted = sum(WEIGHTS[a] * WEIGHTS[b] for a, b in event)
        assert pp.evaluate(measure(iterated(M, n), F), {M: MEAN, n: 2, F: event}) == wanted


def test_distinct_draws_in_any_order_are_a_sample_and_repeated_ones_are_not():
    choices = {
        "Sigma": [Unsplit(((1, 2),))],
        "M": [MEAN],
        "K": [3],
        "n": [2],
        "positions": list(product(range(3), repeat=2)),
        "F": list(generated([(0,)])),
    }
    scope = Scope(choices, {Z: POINTS})
    found = survey(measure_of_picked.statement, scope)
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances == 16 * len(list(permutations(range(3), 2)))
    (repeats,) = [
        mutant.statement
        for mutant in mutants(measure_of_picked.statement)
        if mutant.change == "hypothesis dropped" and "is_arrangement" in str(mutant.part)
    ]
    assert survey(repeats, scope).witness["positions"] == "(0, 0)"


@pytest.mark.parametrize(
    ("algebra", "mean"),
    [(Unsplit(((0, 7),)), MEAN), (Unsplit(), MeanOf(pp.Distribution.uniform([0, 7])))],
)
def test_a_law_may_not_leave_the_carrier(algebra, mean):
    with pytest.raises(pp.InputError, match="7 is not in the carrier"):
        holds(is_law(Sigma, M), Sigma=[algebra], M=[mean])


@pytest.mark.parametrize(
    ("function", "holds"), [(lambda s: s[0] // 2 + 3 * (s[1] // 2), True), (lambda s: s[1], False)]
)
def test_a_function_of_two_draws_is_measurable_if_it_splits_no_product_of_blocks(function, holds):
    h = pp.variable("h", pp.function_sort(pp.tuple_sort(Z), pp.REAL))
    values = {Sigma: Unsplit(((0, 1),)), h: function}
    assert (
        pp.evaluate(is_measurable(is_event(Sigma, 2), h), values, Universe({Z: range(3)})) is holds
    )


@pytest.mark.parametrize(("pairs", "holds"), [({(0, 2), (1, 2)}, True), ({(2, 0), (0, 1)}, False)])
def test_a_set_of_pairs_is_in_the_product_if_it_splits_no_product_of_blocks(pairs, holds):
    values = {products.T: Unsplit(((0, 1),)), Sigma: Unsplit(), products.F: pairs}
    universe = Universe({products.Y: range(3), Z: range(3)})
    assert pp.evaluate(products.PRODUCT(products.F), values, universe) is holds
