"""A definition is listed as settled only if the kernel derives that its domain is enough."""

import pkgutil
from importlib import import_module

import pytest

import pacproof as pp
from pacproof import theorems
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.definedness import _further, of_body
from pacproof.checks.core.logic.substitution import bind_all, subterms
from pacproof.theorems.foundations.domains import SETTLED
from pacproof.theorems.library.exponential import log_sign


@pytest.fixture(scope="module")
def symbols():
    found = pkgutil.walk_packages(theorems.__path__, f"{theorems.__name__}.")
    values = [value for each in found for value in vars(import_module(each.name)).values()]
    return {value.key: value for value in values if isinstance(value, pp.Symbol)}


def by_the_signs_of_logarithms(p, given):
    logarithms = [part for part in subterms(p.goal) if part.op == "call"]
    p.algebra(p.goal, *given, *(log_sign(each.args[0]) for each in logarithms))


def derive(symbol):
    domain = pp.TRUE if symbol.domain is None else symbol.domain
    enough = pp.implies(domain, of_body(symbol))
    goal = bind_all("forall", (*symbol.parameters, *_further(symbol)), enough)
    p = pp.Proof(goal)
    given = p.intro()
    if symbol.name in ("finite_class_bound", "histogram_bound", "occam_bound"):
        by_the_signs_of_logarithms(p, given)
    rules.require_proof_of(goal, p.qed().theorem)
    return {name for name, _ in rules.derivation(p.fact.theorem).borrowed}


@pytest.mark.parametrize("name", SETTLED)
def test_a_settled_domain_is_enough(symbols, name):
    symbol = symbols[SETTLED[name]]
    assert symbol.name == name
    assert derive(symbol) <= {log_sign.id}


def test_a_domain_that_is_not_enough_is_not_derived(symbols):
    (unsettled,) = [each for each in symbols.values() if each.name == "essential"]
    with pytest.raises(pp.Rejected):
        derive(unsettled)
