"""A bound that comes from a claim computes with that claim's own formula."""

from fractions import Fraction

import pytest
from flint import ctx

from pacproof.checks.core.exact.reals import Real
from pacproof.checks.core.logic.symbols import symbols_in
from pacproof.checks.evaluation.evaluator import evaluate
from pacproof.checks.runner.discovery import discover
from pacproof.checks.tools.bounds.balls import ball
from pacproof.checks.tools.bounds.catalogue import all_kinds
from pacproof.checks.tools.bounds.claimed import StatedKind
from pacproof.checks.tools.bounds.enclosures import enclose

KINDS = [kind for kind in all_kinds().values() if isinstance(kind, StatedKind)]
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)


def test_every_kind_names_a_claim_and_is_built_from_a_term():
    assert all(kind.claim for kind in all_kinds().values())
    assert set(all_kinds()) - {kind.name for kind in KINDS} == {"conformal"}


def test_the_conformal_rank_is_a_term_of_its_claim():
    kind = all_kinds()["conformal"]
    statement = discover([kind.claim]).catalog.units[kind.claim].statement
    assert str(kind.rank) in str(statement)


@each_kind
def test_the_claim_is_stated_with_the_symbol(kind):
    statement = discover([kind.claim]).catalog.units[kind.claim].statement
    assert kind.symbol.key in {symbol.key for symbol in symbols_in(statement)}


@each_kind
@pytest.mark.parametrize(("size", "samples"), [(1, 7), (3, 40), (70, 500)])
def test_the_balls_enclose_what_bounded_checks_compute(kind, size, samples):
    numbers = {"epsilon": Fraction(1, 7), "beta": Fraction(2, 9), "samples": samples}
    formula = kind.holds_when.args[0]
    values = kind.by_variable(numbers | {p.name: size for p in kind.parameters}, formula)
    expected = evaluate(formula, values)
    with ctx.workprec(100):
        found = enclose(formula, values)
    with ctx.workprec(400):
        assert found.overlaps(expected.ball(400) if isinstance(expected, Real) else ball(expected))
    assert found.rel_accuracy_bits() > 70


@each_kind
def test_a_kind_names_the_measurability_that_its_claim_assumes(kind):
    statement = discover([kind.claim]).catalog.units[kind.claim].statement
    needs_it = "measurable" in {symbol.name for symbol in symbols_in(statement)}
    assert ("measurable" in kind.assumes) == needs_it


@pytest.mark.parametrize("kind", ["test-set", "subsample", "observed"])
def test_a_beta_from_an_observed_count_comes_with_a_caution(kind):
    assert "fixed before k is seen" in all_kinds()[kind].caution


def test_a_kind_points_to_the_general_form_of_its_claim():
    units = discover().catalog.units
    forms = {kind: units.get(f"{kind.claim}.general") for kind in KINDS}
    assert [kind.general for kind in KINDS] == [form and form.id for form in forms.values()]
    assert all(kind.symbol in symbols_in(form.statement) for kind, form in forms.items() if form)
