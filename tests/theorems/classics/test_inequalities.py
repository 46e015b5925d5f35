"""The standard inequalities: what they cover, and that the search refutes each when spoilt."""

import json
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.logic.substitution import transform
from pacproof.checks.logic.terms import Term
from pacproof.theorems.classics.complexity import massart, rademacher
from pacproof.theorems.classics.concentration import bernstein, hoeffding, mcdiarmid
from pacproof.theorems.classics.information import pac_bayes, pinsker
from pacproof.theorems.classics.information.densities import rho
from pacproof.theorems.classics.moments import chebyshev, jensen
from pacproof.theorems.foundations.probability import E, P, mean, z

ANY = [chebyshev, jensen, hoeffding, bernstein, mcdiarmid, pinsker]
# These two exchange the order of two means, which finitely additive ones do not allow.
DISCRETE = [rademacher, pac_bayes]


def test_only_two_need_a_discrete_distribution(pacproof):
    done = pacproof("check", "--json", *(each.claim.id for each in [*ANY, massart, *DISCRETE]))
    found = {claim["id"]: claim for claim in json.loads(done.stdout)["claims"]}
    assert [claim["verdict"] for claim in found.values()] == ["proved"] * 9
    assert {found[each.claim.id]["distributions"] for each in ANY} == {"any"}
    for id, claim in found.items():
        needed = {"foundations.discrete", "foundations.exchangeable"} & set(claim["foundations"])
        is_discrete = id in [each.claim.id for each in DISCRETE]
        assert needed == ({"foundations.discrete"} if is_discrete else set())


def times(factor):
    return lambda call: Term("mul", (pp.lift(factor, pp.REAL), call))


def to_the_fourth(call):
    return Term("pow", (call,), 4)


def dropped(_):
    return pp.TRUE


def pinsker_for_any_weights():
    """The search does not solve mean(ρ) = 1 for ρ, so it is given weights to normalise."""
    density = pp.function_of(z, rho(z) / mean(P, rho))
    instance = pinsker.claim(P, density, E).statement
    return pp.for_all((P, rho, E), pp.implies(mean(P, rho) > 0, instance))


SPOILT = {
    "chebyshev": (chebyshev.claim.statement, "variance", times(Fraction(1, 10))),
    "jensen": (jensen.claim.statement, "convex_on", dropped),
    "hoeffding": (hoeffding.claim.statement, "hoeffding_bound", to_the_fourth),
    "bernstein": (bernstein.claim.statement, "exp", to_the_fourth),
    "mcdiarmid": (mcdiarmid.claim.statement, "exp", to_the_fourth),
    "mcdiarmid-differences": (mcdiarmid.claim.statement, "has_differences", dropped),
    "massart": (massart.claim.statement, "sqrt", times(Fraction(1, 2))),
    "rademacher": (rademacher.claim.statement, "sqrt", times(Fraction(1, 10))),
    "pinsker": (pinsker_for_any_weights(), "divergence", times(Fraction(1, 2))),
    "pac-bayes": (pac_bayes.claim.statement, "pac_bayes_bound", times(Fraction(1, 10))),
}


@pytest.mark.parametrize("name", SPOILT)
def test_the_search_refutes_it_when_spoilt(name):
    statement, symbol, spoil = SPOILT[name]

    def visit(part, _):
        return spoil(part) if part.op == "call" and part.data.name == symbol else None

    result = pp.check(pp.Claim(f"spoilt.{name}", statement=transform(statement, visit)), jobs=1)
    assert result.verdict == "refuted"
    assert result.witness
