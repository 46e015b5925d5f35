"""Each axiom holds on concrete models, and the same models expose a wrong one."""

import pkgutil
from importlib import import_module

import pytest

from pacproof import (
    Proof,
    Rejected,
    exists,
    for_all,
    function_of,
    implies,
    length,
    set_of,
    tuple_of,
    variable,
)
from pacproof.checks.claims.units import Axiom, units_of
from pacproof.checks.core.logic.symbols import symbols_in
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.theorems import foundations
from pacproof.theorems.foundations import completeness as r
from pacproof.theorems.foundations import exponential as e
from pacproof.theorems.foundations import probability as p
from pacproof.theorems.foundations import sampling as d
from pacproof.theorems.foundations.exponential import a, b, exp, log
from pacproof.theorems.foundations.probability import E, P, Z, c, epsilon, f, g, i, mean, prob, s, z
from pacproof.theorems.foundations.sampling import iid, n, order
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.samples import all_in, prob_all_in
from pacproof.theorems.library.sums import sum_of
from pacproof.theorems.library.tuples import pick

AXIOMS = [
    unit
    for module in pkgutil.iter_modules(foundations.__path__, f"{foundations.__name__}.")
    for unit in units_of(import_module(module.name))
    if isinstance(unit, Axiom)
]

WRONG = {
    r.completeness: for_all(
        (r.A, r.B), implies(r.is_cut, exists(r.s, r.A(r.s) & r.B(r.s) & r.separates))
    ),
    e.exp_of_sum: for_all((a, b), exp(a + b) == exp(a) + exp(b)),
    e.exp_above_tangent: for_all(a, 1 + a < exp(a)),
    e.exp_of_log: for_all(a, exp(log(a)) == a),
    p.mean_of_constant: for_all((P, c), mean(P, function_of(z, c)) == abs(c)),
    p.mean_linear: for_all(
        (P, f, g, c), mean(P, function_of(z, c * f(z) * g(z))) == c * mean(P, f) * mean(P, g)
    ),
    p.mean_monotone: for_all((P, f, g), implies(exists(z, f(z) <= g(z)), mean(P, f) <= mean(P, g))),
    p.discrete: for_all(
        (P, epsilon), exists(z, prob(P, set_of(w := variable("w", Z), w == z)) > 1 - epsilon)
    ),
    p.empirical_mean: for_all(
        (s, f), implies(length(s) >= 1, mean(p.empirical(s), f) == sum_of(length(s), i, f(s[i])))
    ),
    d.no_draws: for_all((P, d.f, s), mean(iid(P, 0), d.f) == d.f(s)),
    d.one_more_draw: for_all((P, n, d.f), mean(iid(P, n + 1), d.f) == mean(iid(P, n), d.f)),
    d.exchangeable: for_all(
        (P, n, d.f, order),
        mean(iid(P, n), function_of(s, d.f(pick(s, tuple_of(n, i, order[0])))))
        == mean(iid(P, n), d.f),
    ),
}


@pytest.mark.parametrize("axiom", AXIOMS, ids=lambda axiom: axiom.id)
def test_an_axiom_holds_on_its_models_and_a_wrong_one_does_not(axiom):
    surveys = [survey(axiom.statement, scope) for scope in axiom.scopes]
    assert [(found.witness, found.undecided) for found in surveys] == [(None, None)] * len(surveys)
    assert sum(found.instances for found in surveys) > 5
    assert any(survey(WRONG[axiom], scope).witness for scope in axiom.scopes)


def test_the_axioms_name_nothing_of_either_paper():
    names = {symbol.name for axiom in AXIOMS for symbol in symbols_in(axiom.statement)}
    assert names <= {
        "exp", "log", "mean", "prob", "bounded", "empirical", "iid",
        "total", "occurs", "append", "pick", "is_permutation", "distinct",
    }  # fmt: skip


def test_the_product_rule_says_nothing_of_a_negative_sample_size():
    def product_rule(size):
        return prob(iid(P, size), set_of(s, all_in(s, E))) == power(prob(P, E), size)

    Proof(product_rule(2)).qed(prob_all_in(2, P, E))
    with pytest.raises(Rejected):
        Proof(product_rule(-1)).qed(prob_all_in(-1, P, E), power)
    unguarded = for_all((i, P, E), product_rule(i))
    assert survey(unguarded, Scope({"i": range(-1, 3)})).witness["i"] == "-1"
