"""A reading is certain only where its scope is complete, and the bounded checks can fail."""

from fractions import Fraction

import pytest

from pacproof import (
    INT,
    NAT,
    SEEMS_TRUE,
    Distribution,
    Undecided,
    evaluate,
    for_all,
    function_of,
    nat,
    set_of,
)
from pacproof.checks.claims.mutation import mutants
from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.substitution import substitute_sorts
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.notes import fine_partitions, histogram_consistency, union_bound
from pacproof.theorems.notes.costs import is_penalized_erm
from pacproof.theorems.notes.definitions import (
    EXAMPLE,
    A,
    F,
    P,
    X,
    empirical_risk,
    f,
    g,
    is_erm,
    meets_kraft,
    minimises,
    risk,
    s,
    x,
)


def test_a_penalized_minimiser_is_not_denied_from_the_listed_inputs():
    only_f = is_penalized_erm(
        function_of(s, f), set_of(g, g == f), function_of(g, Fraction(1)), Fraction(1, 2), 1
    )
    assert evaluate(only_f, {f: {0}}) is True
    on_integers = {substitute_sorts(f, {X: INT}): {0, 100}}
    with pytest.raises(Undecided, match="every classifier"):
        evaluate(substitute_sorts(only_f, {X: INT}), on_integers, Universe(largest=1))


def test_a_sample_of_the_examples_does_not_confirm_a_minimiser():
    given = {A: lambda s: {0}, F: ({0}, set())}
    some = Universe({X: [0], EXAMPLE: [(0, True)]})
    assert evaluate(is_erm(A, F, 1), given, some) is SEEMS_TRUE
    assert evaluate(is_erm(A, F, 1), given, Universe({X: [0]})) is False


SEEMS_EVERYTHING = set_of(x, for_all(nat("k"), nat("k") >= 0))


@pytest.mark.parametrize(
    "term",
    [
        risk(P, SEEMS_EVERYTHING),
        empirical_risk(s, SEEMS_EVERYTHING),
        minimises(F, s, SEEMS_EVERYTHING),
    ],
)
def test_a_label_that_only_seems_true_is_not_counted_as_wrong(term):
    with pytest.raises(Undecided):
        evaluate(term, {P: Distribution({(0, True): 1}), s: [(0, True)], F: [{0, 1}]})


def test_a_member_that_is_listed_twice_is_weighed_once():
    free = meets_kraft(set_of(x, True), function_of(x, Fraction(1, 2)))
    on_naturals = substitute_sorts(free, {X: NAT})
    assert evaluate(on_naturals, universe=Universe({NAT: [0, 0]})) is SEEMS_TRUE
    assert evaluate(on_naturals, universe=Universe({NAT: [0, 1]})) is False


def test_an_irrational_input_is_undecided():
    with pytest.raises(Undecided, match="certified real"):
        evaluate(empirical_risk(s, f), {s: [(reals.sqrt(2), True)], f: set()})


def test_the_scope_of_the_union_bound_refutes_its_mutants():
    claim = union_bound.claim
    false = {m.change for m in mutants(claim.statement) if survey(m[2], claim.scopes[0]).witness}
    assert false >= {"turned round", "strictness changed", "hypothesis dropped"}


@pytest.mark.parametrize("module", [fine_partitions, histogram_consistency])
def test_the_limits_are_evaluated(module):
    found = survey(module.claim.statement, module.claim.scopes[0])
    assert (found.instances, found.witness) == (1, None)
