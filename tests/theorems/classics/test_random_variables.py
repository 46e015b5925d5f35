"""The theorems about random variables: their instances, and what is false or unproved near them."""

from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.substitution import (
    open_binder,
    substitute_sorts,
    subterms,
    transform,
)
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.theorems.classics.concentration import (
    bennett,
    hoeffding_independent,
    sub_gaussian,
    sub_gaussian_maximum,
)
from pacproof.theorems.classics.limits import unions
from pacproof.theorems.classics.martingales import azuma, freedman, optional_stopping, ville
from pacproof.theorems.classics.moments import (
    cantelli,
    cauchy_schwarz,
    chebyshev_general,
    jensen_general,
    markov,
    paley_zygmund,
)
from pacproof.theorems.classics.spaces import HEADS, SIGN, ZERO, sequence, table
from pacproof.theorems.library.chance.definitions.space import Omega, almost_surely
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.library.laws.discrete import (
    EVERY_SET_OF_INTEGERS,
    every_set_is_algebra,
    point_mass,
    point_mass_is_law,
)


def calling(name, change):
    def spoil(statement):
        return transform(
            statement, lambda t, _: change(t) if t.op == "call" and t.data.name == name else None
        )

    return spoil


def without(name):
    """Drops each hypothesis that has this symbol."""

    def spoil(statement):
        if statement.op == "forall":
            bound = pp.variable(statement.hint, statement.data)
            return pp.for_all(bound, spoil(open_binder(statement, bound)))
        kept = [
            each
            for each in conjuncts(statement.args[0])
            if all(part.op != "call" or part.data.name != name for part in subterms(each))
        ]
        return pp.implies(*kept, statement.args[1])

    return spoil


def times(name, factor):
    return calling(name, lambda call: pp.Term("mul", (pp.lift(factor, pp.REAL), call)))


FOURTH_POWER = calling("exp", lambda call: pp.Term("pow", (call,), 4))
ONE_SIGN_TWICE = {"X": [sequence(1, SIGN, SIGN, then=ZERO)]}
BIASED = {"X": [sequence(1, HEADS, then=ZERO)], "v": [2], "b": [2]}
GROWING = {"X": [sequence(0, table(lambda a, b: 1), then=table(lambda a, b: 5))]}

# A claim, how it is spoilt, and what its scope needs for a counterexample.
SPOILT = {
    "markov": (markov.claim, without("almost_surely"), {"X": [SIGN]}),
    "chebyshev": (chebyshev_general.claim, times("variance_of", Fraction(1, 2)), {}),
    "cantelli": (cantelli.claim, times("variance_of", Fraction(1, 2)), {}),
    # The scope's half-line is an interval, which no number of samples would confirm.
    "jensen": (
        jensen_general.claim,
        lambda statement: without("convex_on")(without("is_interval")(statement)),
        {"phi": [lambda u: -u * u]},
    ),
    "cauchy-schwarz": (
        cauchy_schwarz.claim,
        calling("expectation", lambda call: call - 1),
        {"Y": [ZERO]},
    ),
    "paley-zygmund": (paley_zygmund.claim, times("measure", Fraction(1, 2)), {}),
    "hoeffding": (hoeffding_independent.claim, FOURTH_POWER, {}),
    "hoeffding, dependent": (hoeffding_independent.claim, without("independent"), ONE_SIGN_TWICE),
    "bennett": (bennett.bennett, FOURTH_POWER, {}),
    "bernstein": (bennett.bernstein, FOURTH_POWER, {}),
    "sub-Gaussian sum": (sub_gaussian.total, without("independent"), ONE_SIGN_TWICE),
    "sub-Gaussian tail": (sub_gaussian.tail, FOURTH_POWER, {}),
    "sub-Gaussian maximum": (sub_gaussian_maximum.claim, times("sqrt", Fraction(1, 4)), {}),
    "ville": (ville.claim, without("is_supermartingale_from"), GROWING),
    "azuma": (azuma.claim, FOURTH_POWER, {}),
    "azuma, dependent": (azuma.claim, without("are_differences"), ONE_SIGN_TWICE),
    "freedman": (freedman.claim, FOURTH_POWER, {}),
    "freedman, finite": (freedman.finite, FOURTH_POWER, {}),
    "optional stopping": (
        optional_stopping.claim,
        without("is_stopping_time"),
        {"N": [table(lambda a, b: 2 if b > 0 else 1)]},
    ),
    "union": (unions.finite, times("sum_between", Fraction(1, 2)), {}),
    "countable union": (unions.countable, times("series", Fraction(1, 2)), {}),
}


def tried(claim, statement, changes):
    (scope,) = claim.scopes
    return survey(statement, Scope({**scope.choices, **changes}, scope.carriers))


@pytest.mark.parametrize("name", SPOILT)
def test_it_holds_on_its_scope_and_fails_when_spoilt(name):
    claim, spoil, changes = SPOILT[name]
    found = tried(claim, claim.statement, {})
    assert found.instances and found.witness is None
    assert tried(claim, spoil(claim.statement), changes).witness is not None


def test_borel_cantelli_fails_for_events_that_always_occur():
    """No scope can show that events never stop, so this refutation is a proof."""
    spoilt = substitute_sorts(without("summable")(unions.borel_cantelli.statement), {Omega: pp.INT})
    law, always = point_mass(pp.lift(0)), pp.function_of(pp.variables("i j", pp.INT), pp.TRUE)
    p = pp.Proof(~spoilt)
    claimed = p.contradiction()
    p.use(point_mass_is_law(EVERY_SET_OF_INTEGERS, 0), every_set_is_algebra)
    rare = p.use(claimed(EVERY_SET_OF_INTEGERS, law, always, 0))
    rules.require_proof_of(~spoilt, p.qed(rare.unfolded(almost_surely, measure)).theorem)
