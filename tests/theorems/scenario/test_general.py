"""The theorems for every distribution: their hypotheses can hold and matter, and users can lift."""

import json
from copy import copy
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.claims.examination import Examination
from pacproof.checks.claims.examine import premises_of
from pacproof.checks.claims.mutation import mutants
from pacproof.checks.claims.scripts import run_script
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.logic.symbols import symbols_in
from pacproof.theorems.foundations.probability import empirical
from pacproof.theorems.library.laws.definitions import M
from pacproof.theorems.library.laws.finite import MeanOf
from pacproof.theorems.library.laws.transfer import transfer
from pacproof.theorems.scenario import (
    disc_general,
    monotone_risk_general,
    strictest_general,
    thm_4_general,
    thm_6_general,
    transfer_general,
)
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    epsilon,
    failure,
    pac,
    risk,
    s,
    satisfies,
)
from pacproof.theorems.scenario.laws import law_failure
from pacproof.theorems.scenario.lifting import lifted
from pacproof.theorems.scenario.small_algorithms import membership, up_to_largest

MODULES = (
    transfer_general,
    thm_4_general,
    thm_6_general,
    monotone_risk_general,
    strictest_general,
    disc_general,
)
each_claim = pytest.mark.parametrize("claim", [m.claim for m in MODULES], ids=lambda c: c.id)


def without(unit, *names):
    """The statement without each hypothesis that speaks of one of these symbols."""
    return [
        mutant.statement
        for mutant in mutants(unit.statement)
        if mutant.change == "hypothesis dropped"
        and {symbol.name for symbol in symbols_in(mutant.part)} & set(names)
    ]


@each_claim
def test_the_kernel_shows_that_the_hypotheses_can_hold(claim):
    examination = Examination.of(claim)
    assert examination.attempt("example", *claim.example_proof) is None
    shown = examination.gathered.theorems["example"].theorem.statement
    assert {"is_law", "measurable"} <= {symbol.name for symbol in symbols_in(shown)}


@each_claim
@pytest.mark.parametrize("name", ["measurable", "is_law"])
def test_the_proof_fails_without_a_hypothesis_on_the_law(claim, name):
    mutant = copy(claim)
    (mutant.statement,) = without(claim, name)
    assert premises_of(claim)
    assert premises_of(mutant) is None


@pytest.mark.parametrize("name", ["jointly_measurable", "is_measurable"])
def test_the_proof_of_the_transfer_fails_without_measurability(name):
    (weakened,) = without(transfer, name)
    tried = [run_script(transfer.script, each, stock_for(transfer), explains=False)
             for each in (transfer.statement, weakened)]  # fmt: skip
    assert [each.theorem is None for each in tried] == [False, True]


def test_the_general_claims_cover_any_distribution(pacproof):
    ids = [module.claim.id for module in MODULES]
    claims = json.loads(pacproof("check", "--json", *ids).stdout)["claims"]
    found = {claim["id"]: (claim["verdict"], claim["distributions"]) for claim in claims}
    assert found == dict.fromkeys(ids, ("proved", "any"))


def test_the_failure_under_a_law_is_what_it_should_be():
    # The largest of three draws has risk above 1/5 unless it is 2, or is 1 at the higher level.
    law = MeanOf(pp.Distribution({0: Fraction(1, 2), 1: Fraction(1, 4), 2: Fraction(1, 4)}))
    values = {A: up_to_largest, satisfies: membership, M: law}
    levels = Fraction(1, 5), Fraction(1, 4), Fraction(1, 2)
    found = [pp.evaluate(law_failure(A, satisfies, M, level, 3), values) for level in levels]
    assert found == [Fraction(27, 64), Fraction(1, 8), 0]


OWN_BOUNDS = """
from fractions import Fraction

import pacproof as pp
from pacproof.theorems.scenario import prop_12
from pacproof.theorems.scenario.bounds import heavy_atoms_bound
from pacproof.theorems.scenario.definitions import (
    A, N, P, Z, consistent, epsilon, failure, satisfies,
)
from pacproof.theorems.scenario.exclusions import avoids
from pacproof.theorems.scenario.lifting import lifted
from pacproof.theorems.scenario.small_algorithms import (
    SORTS, always, constant, membership, only_the_first, some_distribution,
)
from pacproof.theorems.scenario.sum import one_plus_sum

level, bound = pp.between(0, epsilon, 1, "()"), heavy_atoms_bound(epsilon, N)
given = consistent(A, satisfies), prop_12.violates_at_most_one(A, satisfies), level
fails = failure(A, satisfies, P, epsilon, N)

by_example = pp.Claim(
    "mine.by-example",
    statement=pp.for_all((A, satisfies, P, epsilon, N), pp.implies(*given, fails <= bound)),
)
by_example.proof(lambda p: p.qed(prop_12.claim.parts()[3]))


@by_example.example(SORTS)
def a_constant_algorithm(p):
    p.witness(constant, always, some_distribution, Fraction(1, 2), 0)
    p.qed(consistent)


Q = pp.variable("Q", pp.distribution_sort(pp.NAT))
on_naturals = pp.Claim(
    "mine.on-naturals",
    statement=pp.for_all(
        (Q, epsilon, N), pp.implies(level, failure(one_plus_sum, avoids, Q, epsilon, N) <= bound)
    ),
).over(carriers={pp.NAT: range(3)}, epsilon=[Fraction(1, 4)])
on_naturals.proof(lambda p: p.qed(prop_12.claim.parts()[2]))

wrong = pp.Claim(
    "mine.wrong",
    statement=pp.for_all((A, satisfies, P, epsilon, N), pp.implies(level, fails <= bound)),
    expect="refuted",
).over(
    carriers={Z: range(2)}, A=[only_the_first], satisfies=[membership], epsilon=[Fraction(2, 5)],
)

for claim in (by_example, on_naturals, wrong):
    lifted(claim)
"""


def test_a_user_lifts_a_bound_in_one_line(pacproof, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(OWN_BOUNDS, encoding="utf-8")
    claims = json.loads(pacproof("check", path, "--json", "--jobs", 1).stdout)["claims"]
    found = {claim["id"]: claim for claim in claims}
    for id in ("mine.by-example.general", "mine.on-naturals.general"):
        assert (found[id]["verdict"], found[id]["distributions"]) == ("proved", "any"), found[id]
    assert found["mine.wrong.general"]["verdict"] == "refuted"


_fails = failure(A, satisfies, P, epsilon, N)


@pytest.mark.parametrize(
    ("conclusion", "message"),
    [
        (pac(A, satisfies), "write it as"),
        (_fails < 1, "write it as"),
        (_fails >= 0, "write it as"),
        (_fails <= risk(satisfies, P, A(s)), "occurs nowhere else"),
        (pp.implies(risk(satisfies, P, A(s)) == 0, _fails <= 0), "occurs nowhere else"),
        (failure(A, satisfies, empirical(s), epsilon, N) <= 1, "must be a variable"),
    ],
)
def test_what_is_not_a_bound_for_all_distributions_is_not_lifted(conclusion, message):
    statement = pp.for_all((A, satisfies, P, epsilon, N, s), conclusion)
    with pytest.raises(pp.InputError, match=f"mine.other cannot be lifted.*{message}"):
        lifted(pp.Claim("mine.other", statement=statement))
