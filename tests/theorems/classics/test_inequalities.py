"""The standard inequalities: what they cover, and that the search refutes each when spoilt."""

import json
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.core.logic.terms import Term
from pacproof.theorems.classics.complexity import massart, rademacher
from pacproof.theorems.classics.concentration import bernstein, hoeffding, mcdiarmid
from pacproof.theorems.classics.information import pac_bayes, pinsker
from pacproof.theorems.classics.moments import chebyshev, jensen

ANY = [chebyshev, jensen, hoeffding, bernstein, mcdiarmid, pinsker]
# These two exchange the order of two means, which finitely additive ones do not allow.
DISCRETE = [rademacher, pac_bayes]


def test_only_two_need_a_discrete_distribution(pacproof):
    ids = [each.claim.id for each in [*ANY, massart, *DISCRETE]]
    claims = json.loads(pacproof("check", "--json", *ids).stdout)["claims"]
    found = {claim["id"]: claim for claim in claims if claim["id"] in ids}
    assert {claim["distributions"] for claim in claims if claim["id"] not in ids} == {"any"}
    assert [claim["verdict"] for claim in found.values()] == ["proved"] * 9
    assert {found[each.claim.id]["distributions"] for each in ANY} == {"any"}
    for id, claim in found.items():
        needed = {"foundations.discrete", "foundations.exchangeable"} & set(claim["foundations"])
        is_discrete = id in [each.claim.id for each in DISCRETE]
        assert bool(needed) == is_discrete


def times(factor):
    return lambda call: Term("mul", (pp.lift(factor, pp.REAL), call))


def to_the_fourth(call):
    return Term("pow", (call,), 4)


def dropped(_):
    return pp.TRUE


SPOILT = {
    "chebyshev": (chebyshev, "variance", times(Fraction(1, 10))),
    "jensen": (jensen, "convex_on", dropped),
    "hoeffding": (hoeffding, "hoeffding_bound", to_the_fourth),
    "bernstein": (bernstein, "exp", to_the_fourth),
    "mcdiarmid": (mcdiarmid, "exp", to_the_fourth),
    "mcdiarmid-differences": (mcdiarmid, "has_differences", dropped),
    "massart": (massart, "sqrt", times(Fraction(1, 2))),
    "rademacher": (rademacher, "sqrt", times(Fraction(1, 10))),
    "pinsker": (pinsker, "divergence", times(Fraction(1, 2))),
    "pac-bayes": (pac_bayes, "pac_bayes_bound", times(Fraction(1, 10))),
}


@pytest.mark.parametrize("name", SPOILT)
def test_the_search_refutes_it_when_spoilt(name):
    module, symbol, spoil = SPOILT[name]

    def visit(part, _):
        return spoil(part) if part.op == "call" and part.data.name == symbol else None

    statement = transform(module.claim.statement, visit)
    result = pp.check(pp.Claim(f"spoilt.{name}", statement=statement), jobs=1)
    assert result.verdict == "refuted"
    assert result.witness
