"""Each verdict must be earned."""

from fractions import Fraction

import pytest

from pacproof import (
    BOOL,
    INT,
    REAL,
    Claim,
    Fact,
    InputError,
    define,
    define_recursive,
    exists,
    for_all,
    implies,
    lemma,
    nat,
    sort_variable,
    variable,
    variables,
)
from pacproof.checks.claims.examine import examine
from pacproof.checks.claims.units import Axiom
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.solvers import backends
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, exp_of_log, log
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.sums import sum_of

n, x = nat("n"), variable("x", REAL)
Z = sort_variable("Z")
a, b = variables("a b", Z)
TRUTH, SMALL = for_all(n, n * n >= n), for_all(n, n < 100)


def claim(id, statement, *by, proved=True, **options):
    made = Claim(id, statement=statement, **options).over()
    if proved:
        made.proof(lambda p: p.qed(*by))
    return made


def result(*units):
    return judge({unit.id: examine(unit) for unit in units})[units[0].id]


def test_proved():
    found = result(claim("c", TRUTH))
    assert (found.verdict, found.obligations, found.evidence.trials.instances) == ("proved", 1, 4)


def test_expecting_a_verdict_does_not_give_it():
    found = result(claim("c", SMALL, proved=False, expect="proved"))
    assert (found.verdict, found.as_expected) == ("bounded", False)


def test_a_failed_proof_is_unknown_and_names_its_line():
    found = result(claim("c", SMALL))
    assert found.verdict == "unknown"
    assert found.reason.startswith("test_verdicts.py:")


def test_a_proof_of_something_else():
    made = claim("c", SMALL, proved=False)
    made.proof(lambda p: rules.solve(TRUTH, ()))
    assert result(made).verdict == "unknown"


def test_a_proof_cannot_swap_its_goal():
    def swap(p):
        p.goal = TRUTH

    made = claim("c", SMALL, proved=False)
    made.proof(swap)
    assert result(made).verdict == "unknown"


@pytest.mark.parametrize("cited", [None, "Someone (2000)"])
def test_the_weakest_dependency_shows_through(cited):
    base = claim("base", SMALL, proved=False, cited=cited)

    @lemma(for_all(n, n < 101))
    def middle(p):
        p.qed(base)

    found = result(claim("top", for_all(n, n < 102), middle), middle, base)
    assert (found.verdict, found.assumes, found.depends_on) == ("conditional", ("base",), ("base",))


def test_nothing_rests_on_a_refuted_or_unproved_statement():
    false = claim("false", for_all(n, n < 2), proved=False)
    unproved = lemma(SMALL)(lambda p: None)
    for lender in (false, unproved):
        assert result(claim("top", SMALL, lender), lender).verdict == "unknown"


def test_a_long_fraction_is_rounded_where_tightness_is_shown():
    made = Claim("c", statement=for_all(x, x**30 <= 1)).over(x=[Fraction(99, 100)])
    tightness = examine(made, details=True).trials.tightness
    assert (tightness.value, tightness.bound) == ("≈ 0.739700", "1")


def test_axioms_are_listed():
    found = result(claim("c", exp(1) >= 2, exp_above_tangent(1)), exp_above_tangent)
    assert (found.verdict, found.foundations) == ("proved", ("foundations.exp-above-tangent",))


def test_an_axiom_outside_the_foundations():
    axiom = Axiom("foundations.mine", SMALL).over()
    assert result(axiom).verdict == "error"
    assert result(claim("c", SMALL, axiom), axiom).verdict == "unknown"


@pytest.mark.parametrize("name", ["honest", "nobody", "c"])
def test_borrowing_under_a_false_name(name):
    lie = Fact(rules.borrow(name, SMALL))
    assert result(claim("c", SMALL, lie), claim("honest", TRUTH)).verdict == "error"


def test_a_cycle_is_named():
    one, two = claim("one", SMALL, proved=False), claim("two", SMALL, proved=False)
    one.proof(lambda p: p.qed(two))
    two.proof(lambda p: p.qed(one))
    found = result(one, two)
    assert (found.verdict, found.reason) == ("error", "a cycle: one → two → one")
    assert result(claim("three", SMALL, one), one, two).verdict == "unknown"


@pytest.mark.parametrize("proved", [True, False])
def test_contradictory_hypotheses(proved):
    found = result(claim("c", for_all(x, implies(x > 1, x < 0, x == 7)), proved=proved))
    assert (found.verdict, found.reason) == ("unknown", "the hypotheses cannot all hold")


def test_contradictory_hypotheses_in_one_conjunct():
    found = result(claim("c", TRUTH & for_all(x, implies(x > 1, x < 0, x == 7))))
    assert found.verdict == "unknown"


def test_a_hypothesis_that_only_seems_to_hold():
    found = result(claim("c", for_all(x, implies(SMALL, x == x + 0))))
    assert found.verdict == "unknown"


def test_an_example_shows_that_hypotheses_can_hold():
    grows = define("grows", (x,), for_all(n, (n * n < 10**9) | (exp(x) == 5)))
    made = claim("c", for_all(x, implies(grows(x), x + 1 > x)))
    assert result(made).verdict == "unknown"

    @made.example()
    def level(p):
        p.witness(log(5))
        p.unfold(grows)
        p.intro()
        p.qed(exp_of_log(5))

    assert result(made, exp_of_log).verdict == "proved"


def test_an_empty_scope():
    found = result(claim("c", TRUTH).over(n=range(0)))
    assert found.verdict == "error"
    assert "no instance" in found.reason


def test_a_check_that_skips_everything():
    made = claim("c", TRUTH)
    made.instances(n=range(3))(lambda n: None)
    assert result(made).verdict == "error"


def test_a_cited_claim_with_no_scope_is_searched_and_left_unproved():
    found = result(Claim("c", statement=TRUTH, cited="Anon", expect="cited"))
    assert (found.verdict, found.evidence.trials.is_searched) == ("cited", True)
    assert result(Claim("c", statement=SMALL, cited="Anon", expect="cited")).verdict == "refuted"


def test_a_python_check_alone_earns_nothing():
    made = Claim("c", statement=for_all(n, n < 0))
    made.instances(n=range(3))(lambda n: True)
    assert result(made).verdict == "unknown"


def test_a_failing_python_check_refutes_only_a_false_statement():
    for statement, verdict in [(SMALL, "refuted"), (TRUTH, "error")]:
        made = claim("c", statement, proved=False)
        made.instances(n=[100])(lambda n: False)
        found = result(made)
        assert (found.verdict, found.evidence.trials.witness) == (verdict, {"n": "100"})


def test_a_statement_must_be_defined_everywhere():
    statement = for_all(x, 0 * (1 / (x - 7)) == 0)
    assert "defined" in result(claim("c", statement)).reason
    assert result(claim("c", statement).over(x=[7])).verdict == "undefined"
    assert (
        result(claim("c", for_all(x, implies(x > 0, log(x) / x == log(x) / x)))).verdict == "proved"
    )


def test_a_refutation_needs_one_choice_of_sorts():
    made = claim("c", exists((a, b), a != b) | for_all(n, n < 100), proved=False)
    made.refutation({Z: BOOL})(lambda p: None)
    assert result(made).verdict == "unknown"
    made = claim("c", for_all((a, b), a == b) | SMALL, proved=False)
    made.refutation({Z: BOOL})(lambda p: None)
    assert result(made).verdict == "refuted"


def test_a_refutation_may_not_rest_on_a_bounded_claim():
    base = claim("base", SMALL, proved=False)
    made = claim("c", for_all(n, n < 200) & ~SMALL | for_all(n, n < 50), proved=False)
    made.refutation()(lambda p: p.qed(base))
    assert result(made, base).verdict == "unknown"


def test_a_solver_that_answers_unknown(monkeypatch):
    monkeypatch.setattr(backends, "decide", lambda script: "unknown")
    assert result(claim("c", TRUTH)).verdict == "unknown"


def test_a_proof_and_a_witness_contradict_each_other(monkeypatch):
    monkeypatch.setattr(backends, "decide", lambda script: "unsat")
    assert result(claim("c", for_all(n, n < 2))).verdict == "error"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"id": "a b", "statement": TRUTH}, "not an id"),
        ({"id": "c", "statement": True}, "must be a formula"),
        ({"id": "c", "statement": x > 0}, "does not bind x"),
        ({"id": "c", "statement": TRUTH, "expect": "unknown"}, "expects"),
        ({"id": "c", "statement": define("k", (), 1)() < define("k", (), 2)()}, "two different"),
    ],
)
def test_bad_declarations(options, message):
    with pytest.raises(InputError, match=message):
        Claim(**options)


def test_a_refuted_consequence_of_a_cited_claim():
    cited = claim("cited", SMALL, proved=False, cited="Someone (2000)")
    found = result(claim("c", for_all(n, n < 200), cited).over(n=[200]), cited)
    assert (found.verdict, "follows from cited" in found.reason) == ("error", True)


@pytest.mark.parametrize(("shift", "verdict"), [(1, "proved"), (-7, "undefined")])
def test_a_summand_must_be_defined_where_the_sum_runs(shift, verdict):
    i = variable("i", INT)
    harmonic = sum_of(n, i, 1 / (i + shift))
    assert result(claim("c", for_all(n, harmonic < harmonic + 1))).verdict == verdict


@pytest.mark.parametrize("values", [[0], [0, 1]])
def test_a_definition_does_not_hide_a_symbol_beyond_its_domain(values):
    decay = define("decay", (n,), power(2, -n))
    made = claim("c", for_all(n, decay(n) == 1), proved=False)
    made.scopes.clear()
    made.over(n=values).proof(lambda p: (p.intro(), p.qed(decay, power))[1])
    assert result(made).verdict == "undefined"


def test_a_recursive_definition_inherits_domains_too():
    def summed(exponent):
        return define_recursive(
            "f", (n,), REAL, on=n, base=0, step=lambda f: f(n - 1) + power(2, exponent)
        )

    for symbol, verdict in ((summed(n - 1), "proved"), (summed(n - 2), "undefined")):
        assert result(claim("c", symbol(0) == 0, symbol)).verdict == "proved"
        assert result(claim("c", symbol(3) <= symbol(3) + 1)).verdict == verdict


def test_tightness_looks_into_conjunctions_and_prefers_bounds_below_one():
    statement = for_all(x, (x <= x + Fraction(1, 10)) & (x * x <= x + 1))
    made = Claim("c", statement=statement).over(x=[Fraction(1, 2), 1])
    assert examine(made, details=True).trials.tightness.ratio == "5/6"
