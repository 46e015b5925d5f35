from dataclasses import dataclass
from fractions import Fraction

import pytest

from pacproof import (
    BOOL,
    INT,
    NAT,
    REAL,
    SEEMS_FALSE,
    SEEMS_TRUE,
    Described,
    Distribution,
    InputError,
    Undecided,
    below,
    define,
    define_recursive,
    distribution_sort,
    evaluate,
    exists,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    length,
    nats,
    pair,
    set_of,
    set_sort,
    sort_variable,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.checks.core.errors import Undefined
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.library.tuples import distinct

m, n = nats("m n")
i, x = variable("i", INT), variable("x", REAL)
Z = sort_variable("Z")
z, w = variables("z w", Z)
E, P, s = (
    variable("E", set_sort(Z)),
    variable("P", distribution_sort(Z)),
    variable("s", tuple_sort(Z)),
)


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        (for_all(i, implies(below(i, 50), i * i < 2500)), True),
        (for_all(i, implies(below(i, 51), i * i < 2500)), False),
        (for_all(n, n < 100), SEEMS_TRUE),
        (exists(n, n * n == 10000), True),
        (exists(n, n * n == 10001), False),
        (exists(n, exp(n) > 10000), SEEMS_FALSE),
        (~exists(n, exp(n) > 10000), SEEMS_TRUE),
        (exists(n, n * n == 4), True),
        (for_all(n, exists(m, m * m > n * n)), SEEMS_FALSE),
        (for_all(n, n < 100) & (exp(1) < 2), False),
        (for_all(n, n < 100) | (exp(1) < 3), True),
        (function_of(i, i * i * i) == function_of(i, i), False),
        (set_of(n, n < 100) == set_of(n, n < 200), SEEMS_TRUE),
        (for_all(s, implies(length(s) == 5, length(s) > 4)), True),
    ],
)
def test_only_an_exhausted_quantifier_is_certain(formula, truth):
    assert evaluate(formula) is truth


def test_an_uncertain_condition_gives_no_value():
    with pytest.raises(Undecided):
        evaluate(if_else(for_all(n, n < 100), 1, 0))


def test_guards_come_before_what_they_guard():
    assert evaluate(implies(x != 0, x / x == 1), {x: 0}) is True
    with pytest.raises(Undefined):
        evaluate((x / x == 1) | (x == 0), {x: 0})
    with pytest.raises(Undefined, match="log"):
        evaluate(log(x) > 0, {x: -1})


def test_a_definition_without_an_executable_reading_is_unfolded():
    factorial = define_recursive("factorial", (n,), INT, on=n, base=1, step=lambda f: n * f(n - 1))
    assert evaluate(factorial(10)) == 3628800


def test_an_executable_reading_may_not_return_a_float():
    half = define("half", (x,), x / 2, run=lambda x: x / 2)
    with pytest.raises(InputError, match="float"):
        evaluate(half(1))


def test_the_first_counterexample_is_the_witness():
    found = survey(
        for_all((m, n), implies(m < n, m * m + 3 < n * n)), Scope({"m": range(9), "n": range(9)})
    )
    assert found.witness == {"m": "0", "n": "1"}
    assert found.violation == "the conclusion would say 3 < 1"


def test_instances_that_miss_the_hypotheses_do_not_count():
    scope = Scope({"n": range(5), "m": Described("below 2n", lambda n: range(2 * n))})
    found = survey(for_all((n, m), implies(m > n, m > 0)), scope)
    assert found.instances == 0 + 0 + 1 + 2 + 3
    assert found.description == "0 ≤ n ≤ 4, m: below 2n"


def test_an_unconfirmed_hypothesis_refutes_nothing():
    found = survey(for_all(m, implies(for_all(n, n < 100), m < 0)), Scope({"m": [1]}))
    assert found.witness is None
    assert "not confirmed" in found.undecided


def test_values_must_lie_in_a_complete_carrier():
    statement = for_all((P, E), implies(for_all(z, E(z)), prob(P, E) == 1))
    choices = {"P": [Distribution.uniform(range(3))], "E": [{0, 1}]}
    with pytest.raises(InputError, match="2 is not in the carrier of Z"):
        survey(statement, Scope(choices, {Z: range(2)}))
    assert "carriers" in survey(statement, Scope(choices)).undecided


@pytest.mark.parametrize(
    ("choices", "message"),
    [({"x": [0.5]}, "float"), ({"y": [1]}, "names y"), ({"x": range(10**30)}, "limit")],
)
def test_bad_scopes_are_refused(choices, message):
    with pytest.raises(InputError, match=message):
        survey(for_all(x, x == x), Scope(choices))


def test_the_tightest_instance_is_found():
    found = survey(
        for_all(x, 2 * x <= x * x + 2), Scope({"x": [1, Fraction(3, 2), 2]}), measure=True
    )
    assert (found.closest.instance, found.closest.ratio) == ({"x": "3/2"}, Fraction(12, 17))


@pytest.mark.parametrize("sort", [INT, NAT])
def test_a_printed_carrier_is_the_one_that_was_tried(sort):
    found = survey(for_all(n, n < 10), Scope({}, {sort: range(100)}))
    assert found.witness == {"n": "10"}


def test_a_hypothesis_that_only_seems_false_hides_no_instance():
    found = survey(for_all(n, implies(exists(m, n <= exp(m) / 3), n <= 6)), Scope({"n": range(20)}))
    assert found.witness == {"n": "7"}  # No m that is listed meets it, but m = 4 does.


@pytest.mark.parametrize(
    ("carriers", "message"),
    [
        ({Z: [0, 0]}, "twice"),
        ({Z: [0], tuple_sort(Z): [(5,)]}, "not in the carrier"),
        ({Z: []}, "empty"),
    ],
)
def test_bad_carriers_are_refused(carriers, message):
    with pytest.raises(InputError, match=message):
        survey(for_all(s, s == s), Scope({}, carriers))


def test_a_compound_carrier_does_not_make_its_elements_complete():
    statement = for_all(s, implies(length(s) >= 1, exists(z, z == s[0])))
    assert survey(statement, Scope({}, {tuple_sort(Z): [("a",)]})).witness is None


def test_a_function_that_a_definition_returns_is_undefined_where_its_body_is():
    inverse = define("inverse", (), function_of(x, 1 / x))
    assert evaluate(inverse(2)) * 2 == 1
    with pytest.raises(Undefined):
        evaluate(inverse(0))


@pytest.mark.parametrize("wrap", [lambda b: pair(b, 1), lambda b: tuple_of(1, i, b)])
def test_an_uncertain_truth_is_not_stored(wrap):
    with pytest.raises(Undecided):
        evaluate(wrap(for_all(n, n + 1 > n)) == wrap(True))


def test_a_float_from_any_kind_of_callable_is_refused():
    @dataclass(frozen=True)
    class Tenth:
        def __call__(self, value):
            return value / 10

    f = variable("f", function_sort(INT, REAL))
    with pytest.raises(InputError, match="float"):
        evaluate(f(1), {f: Tenth()})


def test_an_executable_reading_that_differs_from_its_body():
    half = define("half", (n,), n / 2, run=lambda n: n // 2)
    with pytest.raises(InputError, match=r"two readings of half differ at \(1001\)"):
        survey(for_all(n, 2 * half(n) == n), Scope({"n": [*range(0, 1000, 2), 1001]}))


def test_one_set_in_two_forms_is_not_two_sets():
    sets = variable("sets", tuple_sort(set_sort(BOOL)))
    with pytest.raises(Undecided):
        evaluate(distinct(sets), {sets: ({True}, {True: True, False: False})})


def test_a_certified_real_can_be_looked_up():
    S = variable("S", set_sort(REAL))
    assert evaluate(S(exp(1)), {S: {2, 3}}) is False


def test_a_largest_number_in_the_scope_is_no_evidence():
    assert "all sizes" in survey(exists(n, for_all(m, m * m <= n * n)), Scope({})).undecided
    assert survey(~exists(n, n * n == 2), Scope({})).undecided is None


def test_a_false_conclusion_is_shown_in_figures():
    found = survey(for_all(n, (n >= 0) & ((n < 2) | (n == 3))), Scope({"n": [2]}))
    assert found.violation == "the conclusion would say 2 < 2 or 2 = 3"


def test_the_members_of_a_given_set_are_tried():
    S = variable("S", set_sort(INT))
    assert evaluate(S == set_of(i, i * i < 0), {S: {100}}) is False


def test_a_later_guard_does_not_hide_an_undefined_point():
    found = survey(for_all(i, implies(log(i) >= 0, i >= 1, i <= 3, i > 0)), Scope({}))
    assert found.witness == {"i": "0"}
    found = survey(for_all(i, implies(i >= 1, i <= 3, log(i) >= 0)), Scope({}))
    assert (found.description, found.instances) == ("every value that the hypotheses allow", 3)
