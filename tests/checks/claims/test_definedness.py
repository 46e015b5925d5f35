"""Statements that are defined where it matters, however their parts are named."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add

import pytest

import pacproof as pp
from pacproof.checks.claims.examine import examine
from pacproof.checks.claims.verdicts import judge
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import P, Z, empirical, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.factorials import factorial
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import chance, mass
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.library.sums import sum_of, total
from pacproof.theorems.library.tuples import distinct

n, m, i = pp.nats("n m i")
j, k, x = pp.variable("j", pp.INT), pp.variable("k", pp.NAT), pp.variable("x", pp.REAL)
S, T = pp.variables("S T", pp.set_sort(Z))
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))


def result(statement, *by, proved=False, **scope):
    claim = pp.Claim("c", statement=statement).over(**scope)
    if proved or by:
        claim.proof(lambda p: p.qed(*by))
    return judge({"c": examine(claim)})["c"]


def recursion(base, step, **options):
    return pp.define_recursive("g", (n, m), pp.REAL, on=n, base=base, step=step, **options)


series = pp.define("series", (n,), sum_between(0, n, pp.function_of(i, factorial(i) / 6)))
doubles = pp.define("doubles", (n,), pp.tuple_of(n, i, power(2, i)))
powers = pp.define("powers", (), pp.function_of(j, power(2, j)))
ends = pp.define("ends", (n, f), f(1) + f(n))
draws = pp.define("draws", (P, n), iid(P, n))
steady = recursion(power(2, m), lambda g: g(n - 1, m))
falling = recursion(power(2, m), lambda g: g(n - 1, m - 1))
leaking = recursion(power(2, m), lambda g: g(n - 1, m - 1), domain=m >= 0)
stopping = recursion(power(2, -1), lambda g: pp.if_else(n >= 2, g(n - 1, m), 0))


@pytest.mark.parametrize(
    ("term", "verdict"),
    [
        (series(n), "proved"),
        (pp.length(doubles(n)), "proved"),
        (total(n, powers()), "proved"),
        (powers()(n - 1), "undefined"),
        (sum_between(1, n, pp.function_of(j, 1 / j)), "proved"),
        (sum_between(0, n, pp.function_of(j, 1 / j)), "undefined"),
        (sum_between(0, n, pp.function_of(j, 1 / (j - 50))), "undefined"),
        (sum_of(n, i, sum_of(i, j, 1 / (i - j))), "proved"),
        (ends(n + 1, pp.function_of(j, 1 / j)), "proved"),
        (ends(n, pp.function_of(j, 1 / j)), "undefined"),
        (steady(n, n), "proved"),
        (steady(n, n - 1), "undefined"),
        (falling(2, 2), "proved"),
        (falling(2, 1), "undefined"),
        (leaking(2, 1), "undefined"),
        (leaking(n, 50), "undefined"),
        (stopping(3, 0), "proved"),
        (chance(iid(P, n + 1), s, 1 / pp.length(s) > 2), "proved"),
        (chance(draws(P, n + 1), s, 1 / pp.length(s) > 2), "proved"),
        (chance(iid(P, n), s, 1 / pp.length(s) > 2), "undefined"),
        (chance(P, z, log(mass(P, z)) < 0), "proved"),
        (chance(iid(P, n + 1), s, log(mass(P, s[0])) < 0), "proved"),
        (chance(iid(P, n + 1), s, mass(empirical(s), s[0]) > 0), "proved"),
    ],
)
def test_a_function_need_only_be_defined_where_it_is_used(term, verdict):
    statement = pp.for_all((P, n), term <= term + 1)
    assert result(statement, proved=True, carriers={Z: range(2)}).verdict == verdict


def test_a_named_series_keeps_its_verdict():
    assert result(pp.for_all(n, series(n) <= 3), n=range(4)).verdict == "bounded"


def test_a_named_guard_guards():
    positive = pp.define("positive", (x,), x > 0)
    statement = pp.for_all(x, pp.implies(positive(x), log(x) <= log(x) + 1))
    assert result(statement, proved=True).verdict == "proved"


@pytest.mark.parametrize("run", [None, lambda x, n: 1])
def test_a_guard_in_a_body_must_be_defined_too(run):
    one = pp.define("one", (x, n), pp.if_else(log(x) <= 1, 1 + 0 * power(2, n), 1), run=run)
    assert (
        result(pp.for_all((x, n), one(x, n) == 1), one, x=[0, 1], n=[0, 1]).verdict == "undefined"
    )


def test_a_reading_does_not_hide_a_symbol_beyond_its_domain():
    half = pp.define("half", (n,), power(2, n - 1), run=lambda n: Fraction(2) ** (n - 1))
    assert "undefined" in result(pp.for_all(n, half(n) > 0)).reason


def test_a_reading_that_looks_further_than_its_body_refutes_nothing():
    at = pp.define("at", (n, f), f(n), run=lambda n, f: [f(0), f(n)][1])
    statement = pp.for_all(n, at(n + 1, pp.function_of(j, 1 / j)) > 0)
    assert result(statement).verdict == "unknown"


def test_a_proof_of_definedness_from_the_first_release_still_fits():
    term = sum_between(0, n, pp.function_of(j, 1 / (j * j + 1)))
    claim = pp.Claim("c", statement=pp.for_all(n, term <= term + 1)).over()
    claim.proof(lambda p: p.qed())

    @claim.well_defined
    def everywhere(p):
        p.fix()
        for part in p.split():
            () = part.intro()
            part.algebra(part.goal)

    assert judge({"c": examine(claim)})["c"].verdict == "proved"


@pytest.mark.parametrize("quantifier", [pp.exists, lambda j, body: ~pp.for_all(j, ~body)])
def test_an_example_does_not_hide_an_undefined_value(quantifier):
    found = result(quantifier(j, 1 / (j - 2) < 0))
    assert (found.verdict, "undefined" in found.reason) == ("undefined", True)


@pytest.mark.parametrize(
    ("v", "guard"),
    [
        (k, k < n),
        (i, i < n / 2),
        (i, i + 1 < n),
        (i, i * i < 2 * n),
        (j, abs(j) < n),
        (i, i < power(2, n // 5)),
        (i, i * n < 200),
    ],
)
def test_a_finite_range_is_exhausted(v, guard):
    found = result(pp.for_all((n, v), pp.implies(guard, v < 5)), n=[20])
    assert found.evidence.trials.witness == {"n": "20", v.data: "5"}


def test_short_tuples_are_exhausted():
    E = pp.variable("E", pp.set_sort(s.sort))
    short = pp.for_all(s, pp.implies(pp.length(s) <= 1, E(s)))
    statement = pp.for_all(E, pp.implies(short, pp.FALSE))
    assert result(statement, carriers={Z: range(2)}, longest=2).verdict == "refuted"


def test_a_scope_is_for_the_outer_of_two_variables_of_one_name():
    found = result(pp.for_all(n, pp.implies(n >= 2, pp.for_all(n, n < 3))), n=[2])
    assert found.evidence.trials.witness == {"n": "2", "n'": "3"}


@dataclass(frozen=True)
class Above:
    level: Fraction

    def __call__(self, point):
        return point >= self.level


ALIKE = [Above(Fraction(1, 3)), Above(Fraction(2, 3))]


@pytest.mark.parametrize("is_finite", [True, False])
def test_two_callables_that_are_one_set(is_finite):
    sort = Z if is_finite else pp.INT
    A, B = pp.variables("A B", pp.set_sort(sort))
    point = pp.variable("point", sort)
    both = pp.tuple_of(2, j, pp.if_else(j == 0, A, B))
    scope = {"A": ALIKE, "B": ALIKE, "carriers": {Z: range(3)}}
    same = pp.for_all(point, pp.iff(A(point), B(point)))
    assert result(pp.for_all((A, B), pp.implies(same, A == B)), **scope).verdict == "bounded"
    assert result(pp.for_all((A, B), A == B), **scope).verdict == "bounded"
    expected = "bounded" if is_finite else "unknown"
    assert result(pp.for_all((A, B), ~distinct(both)), **scope).verdict == expected


def test_a_set_of_sets_holds_each_form_of_its_members():
    F = pp.variable("F", pp.set_sort(pp.set_sort(Z)))
    statement = pp.for_all((F, S), F(S))
    found = result(statement, F=[{ALIKE[0]}], S=[{1, 2}, ALIKE[1]], carriers={Z: range(3)})
    assert found.verdict == "bounded"


def test_a_wrong_reading_in_a_hypothesis_is_an_error():
    small = pp.define("small", (n,), n < 250, run=lambda n: n <= 250)
    found = result(pp.for_all(n, pp.implies(small(n), n < 250)), n=range(300))
    assert (found.verdict, "two readings of small" in found.reason) == ("error", True)


@pytest.mark.parametrize(("exponent", "is_marked"), [(-1, True), (0, False)])
def test_a_lemma_beyond_a_domain_is_marked(exponent, is_marked):
    @pp.lemma(power(2, exponent) == 1)
    def is_one(p):
        p.qed(pp.opening(power(2, exponent)))

    found = judge({is_one.id: examine(is_one)})[is_one.id]
    assert (found.verdict, "−1 ≥ 0" in (found.reason or "")) == ("proved", is_marked)


def test_a_sum_of_500_terms():
    statement = pp.for_all(x, reduce(add, [x + term for term in range(500)]) == 500 * x + 124750)
    assert result(statement, proved=True).verdict == "proved"
    with pytest.raises(pp.InputError, match="1,000 deep"):
        reduce(add, [x] * 1200)


def test_a_carrier_of_sets():
    statement = pp.for_all((P, S), pp.between(0, chance(P, z, S(z)), 1))
    assert result(statement, carriers={Z: [{1}, {1, 2}]}).verdict == "bounded"
    assert "cannot hash" in result(statement, carriers={Z: [{1: 2}, {}]}).reason
