"""What a search reports, with a witness and without one."""

from dataclasses import dataclass
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.claims.examine import examine
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.refuter.search import Search, search
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, z
from pacproof.theorems.library.factorials import factorial
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.scenario import definitions as scenario

n, m = pp.nats("n m")
i = pp.variable("i", pp.INT)
x = pp.variable("x", pp.REAL)
w = pp.variable("w", Z)
whole_x = pp.variable("x", pp.INT)
EXAMPLE = pp.pair_sort(Z, pp.BOOL)
POSITIVE_ONLY = {Z: range(2), EXAMPLE: [(0, True), (1, True)]}
A, satisfies = scenario.A, scenario.satisfies

FALSE = {
    "a root": pp.for_all(x, x * x != 2),
    "a mean": pp.for_all(
        (P, f), pp.implies(bounded(f), mean_of(P, z, f(z) ** 2) <= mean(P, f) ** 2)
    ),
    "an algorithm": pp.for_all(
        (A, satisfies), pp.implies(scenario.consistent(A, satisfies), scenario.stable(A, satisfies))
    ),
    "a sort of one element": pp.exists((z, w), z != w),
    "one name at two sorts": pp.for_all(whole_x, whole_x * whole_x >= whole_x)
    & pp.for_all(x, x * x >= x),
}


def result(claim):
    return judge({claim.id: examine(claim)})[claim.id]


@pytest.mark.parametrize("name", FALSE)
def test_a_witness_is_shown_whole_and_its_line_replays_it(name):
    found = search(FALSE[name])
    assert not any("a function" in text or "≈" in text for text in found.witness.values())
    claim = pp.Claim("replayed", statement=FALSE[name])
    eval(found.replay, {"claim": claim, "pp": pp, "Fraction": Fraction})
    again = result(claim)
    assert (again.verdict, again.evidence.trials.is_searched) == ("refuted", False)


def test_a_tie_is_shown_as_one():
    assert search(FALSE["a root"]).violation == "the conclusion would say 2 ≠ 2"


def test_weights_are_simple():
    weights = search(FALSE["a mean"]).values["P"]
    assert all(Fraction(weight).denominator <= 8 for _, weight in weights.items())


def test_the_least_whole_number_is_found():
    assert search(pp.for_all(n, n * n < 10**8)).witness == {"n": "10000"}


def test_the_same_effort_gives_the_same_account():
    statement = pp.formula("log(1 + x) <= x", real="x", given="x > -1")
    assert search(statement).description == search(statement).description


def test_only_decided_points_are_counted():
    found = search(pp.for_all(n, (n <= 3) | (factorial(n * 20_000) >= 5)))
    assert found.description.startswith("a search: 4 points evaluated exactly")
    assert "more that could not be" in found.description


def test_a_cut_off_is_named():
    found = search(pp.for_all(n, (n < 0) | pp.for_all(m, m * m * m <= 1000 + n)))
    assert "cut off" in found.description


def test_a_definition_is_undefined_where_its_body_is():
    inverse = pp.define("inverse", (x,), 1 / x)
    claim = pp.Claim("c", statement=pp.for_all(x, x * inverse(x) == 1))
    assert result(claim).verdict == "undefined"


@pytest.mark.parametrize("length", [2, 9, 30])
def test_a_sample_of_a_finite_sort_refutes_no_existence(length):
    t = pp.variable("t", pp.tuple_sort(EXAMPLE))
    negative = pp.for_all(i, pp.implies(pp.below(i, n), ~pp.second(t[i])))
    claim = pp.Claim("c", statement=pp.for_all(n, pp.exists(t, (pp.length(t) == n) & negative)))
    assert result(claim.over(n=[length], carriers=POSITIVE_ONLY)).verdict == "unknown"


def test_functions_that_agree_on_a_sample_stay_apart():
    @dataclass(frozen=True)
    class Loss:
        on_negative: int

        def __call__(self, example):
            return 0 if example[1] else self.on_negative

    g, h = pp.variables("g h", pp.function_sort(EXAMPLE, pp.REAL))
    negative = pp.pair(z, pp.FALSE)
    statement = pp.for_all((g, h, z), pp.implies(g(negative) == 1, h(negative) == 2))
    claim = pp.Claim("c", statement=statement)
    assert result(claim.over(g=[Loss(1)], h=[Loss(2)], carriers=POSITIVE_ONLY)).verdict == "bounded"


def test_values_beyond_the_default_carrier_are_not_passed_over():
    die = pp.Distribution.uniform(range(6))
    small = pp.for_all(z, f(z) <= 1) & (mean(P, f) >= 0)
    assert pp.evaluate(small, {P: die, f: lambda side: side}) is pp.UNDECIDED


@pytest.mark.parametrize("exponent", [10**18, 10**30])
def test_a_point_too_large_for_a_reading_is_only_undecided(exponent):
    k = pp.nat("k")
    doubled = pp.define_recursive(
        f"doubled_{exponent}",
        (k,),
        pp.INT,
        on=k,
        base=1,
        step=lambda doubled: 2 * doubled(k - 1),
        domain=k >= 0,
        run=lambda k: 1 << k,
    )
    found = Search(pp.for_all(k, doubled(k) > k)).probes.at({"k": exponent})
    assert found.witness is None
    assert "too large to evaluate" in found.undecided
