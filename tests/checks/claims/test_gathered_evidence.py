"""What the prover and the search hand in is checked again."""

import pytest

import pacproof as pp
from pacproof.checks.claims.evidence import Derived, GatheredEvidence
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.core.kernel import rules
from pacproof.checks.refuter.search import Search


def gathered_for(statement):
    return GatheredEvidence(pp.Claim("gathered.claim", statement=statement).entry(), statement)


def verdict(gathered):
    return judge({gathered.entry.id: gathered.evidence()})[gathered.entry.id].verdict


def proved(statement):
    return Derived(rules.solve(statement, ()), {})


@pytest.mark.parametrize("purpose", ["proof", "refutation", "example", "definedness"])
def test_a_theorem_of_something_else_is_refused(purpose):
    gathered = gathered_for(pp.formula("1/x > 0", real="x", given="x < 1"))
    with pytest.raises(rules.Rejected):
        gathered.admit(purpose, proved(pp.formula("x <= x", real="x")))


def test_a_witness_against_another_statement_is_refused():
    search = Search(pp.formula("x < x", real="x"))
    search.among_small_points()
    with pytest.raises(ValueError, match="another statement"):
        gathered_for(pp.formula("x <= x", real="x")).take_in(search.probes)


@pytest.mark.parametrize(
    ("line", "expected"),
    [("x <= x", "proved"), ("1/x <= 1/x", "unknown"), ("x < x => x = 1", "unknown")],
)
def test_a_proof_alone_earns_nothing_where_side_conditions_are_open(line, expected):
    gathered = gathered_for(pp.formula(line, real="x"))
    gathered.admit("proof", proved(gathered.statement))
    assert verdict(gathered) == expected
