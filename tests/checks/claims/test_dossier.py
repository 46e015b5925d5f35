"""What the prover and the search hand in is checked again."""

import pytest

import pacproof as pp
from pacproof.checks.claims.evidence import Derived, Dossier
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.core.kernel import rules
from pacproof.checks.refuter.search import Search


def dossier_of(statement):
    return Dossier(pp.Claim("dossier.claim", statement=statement).entry(), statement)


def verdict(dossier):
    return judge({dossier.entry.id: dossier.evidence()})[dossier.entry.id].verdict


def proved(statement):
    return Derived(rules.solve(statement, ()), {})


@pytest.mark.parametrize("purpose", ["proof", "refutation", "example", "definedness"])
def test_a_theorem_of_something_else_is_refused(purpose):
    dossier = dossier_of(pp.formula("1/x > 0", real="x", given="x < 1"))
    with pytest.raises(rules.Rejected):
        dossier.admit(purpose, proved(pp.formula("x <= x", real="x")))


def test_a_witness_against_another_statement_is_refused():
    search = Search(pp.formula("x < x", real="x"))
    search.among_small_points()
    with pytest.raises(ValueError, match="another statement"):
        dossier_of(pp.formula("x <= x", real="x")).take_in(search.probes)


@pytest.mark.parametrize(
    ("line", "expected"),
    [("x <= x", "proved"), ("1/x <= 1/x", "unknown"), ("x < x => x = 1", "unknown")],
)
def test_a_proof_alone_earns_nothing_where_side_conditions_are_open(line, expected):
    dossier = dossier_of(pp.formula(line, real="x"))
    dossier.admit("proof", proved(dossier.statement))
    assert verdict(dossier) == expected
