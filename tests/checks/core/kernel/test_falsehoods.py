"""Attempts to get a falsehood past the kernel. Each must fail."""

import copy
import pickle

import pytest

from pacproof import (
    BOOL,
    FALSE,
    INT,
    REAL,
    TRUE,
    Fact,
    Proof,
    Rejected,
    Symbol,
    Term,
    define,
    define_recursive,
    exists,
    extensionality,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    length,
    nat,
    natural,
    sort_variable,
    tuple_of,
    variable,
    variables,
)
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.laws import LAWS
from pacproof.checks.core.logic.sorts import SortError
from pacproof.checks.core.solvers import backends
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope

n = nat("n")
i, j, k = variables("i j k", INT)
x = variable("x", REAL)
Z = sort_variable("Z")
a, b = variables("a b", Z)
f = variable("f", function_sort(INT, INT))


def solved(goal, *premises):
    return rules.solve(goal, premises)


def test_a_false_goal_is_rejected():
    with pytest.raises(Rejected, match="does not follow"):
        solved(for_all(i, i * i > 0))


def test_a_proof_of_a_different_statement():
    with pytest.raises(Rejected, match="needed"):
        rules.require_proof_of(for_all(n, n > 0), solved(for_all(n, n >= 0)))


def test_a_proof_that_still_has_a_hypothesis():
    with pytest.raises(Rejected, match="still assumes"):
        rules.require_proof_of(FALSE, rules.assume(FALSE))


class Lookalike:
    statement = FALSE


@pytest.mark.parametrize(
    "forge",
    [
        lambda: rules.Theorem(FALSE),
        lambda: object.__new__(rules.Theorem),
        lambda: type("Mine", (rules.Theorem,), {"statement": FALSE})(),
        lambda: copy.copy(solved(TRUE)),
        lambda: pickle.loads(pickle.dumps(solved(TRUE))),
        Lookalike,
    ],
)
def test_a_forged_theorem(forge):
    with pytest.raises(Rejected):
        solved(FALSE, forge())


def test_theorems_and_terms_cannot_be_edited():
    theorem = rules.assume(i > 0)
    with pytest.raises(AttributeError):
        object.__setattr__(theorem, "statement", FALSE)
    with pytest.raises(AttributeError):
        theorem.statement.args = ()
    with pytest.raises(AttributeError):
        rules.derivation(theorem).hypotheses.clear()


def test_editing_a_fact_does_not_edit_its_theorem():
    fact = Fact(solved(TRUE))
    fact.statement = FALSE
    with pytest.raises(Rejected):
        rules.require_proof_of(FALSE, Proof(FALSE).qed(fact).theorem)


@pytest.mark.parametrize(
    "step",
    [
        lambda g: g(n) + 1,
        lambda g: g(n + 1) + 1,
        lambda g: g(g(n - 1)) + 1,
        lambda g: g(n - 1 + 1) + 1,
        lambda g: if_else(exists(i, g(i) > g(n - 1)), 0, 1),
        lambda g: if_else(g == function_of(i, 0), 1, 0),
    ],
)
def test_a_definition_that_may_not_terminate(step):
    with pytest.raises(Rejected, match="terminate"):
        define_recursive("g", (n,), INT, on=n, base=0, step=step)


def test_recursion_must_descend_in_its_own_counter():
    with pytest.raises(Rejected, match="terminate"):
        define_recursive("g", (i, n), INT, on=n, base=0, step=lambda g: g(n - 1, n) + 1)


@pytest.mark.parametrize("body", [f(n) + 1, f(n - 1) + 1, if_else(n <= 0, f(n - 1) + 1, 0)])
def test_a_circular_definition(body):
    with pytest.raises(Rejected):
        rules.definition(Symbol("f", (n,), body, itself=f))


def test_a_definition_with_a_stray_variable():
    with pytest.raises(Rejected, match="not among its parameters"):
        define("g", (i,), i + j)


def test_defining_a_name_twice_makes_two_symbols():
    one, two = define("c", (), 1), define("c", (), 2)
    with pytest.raises(Rejected):
        solved(FALSE, rules.definition(one), rules.definition(two))


def test_restating_needs_the_same_meaning():
    positive = define("positive", (i,), i > 0)
    with pytest.raises(Rejected, match="does not restate"):
        rules.restate(solved(TRUE), positive(0), (positive,))
    stray = Symbol("stray", (), i > 0)
    with pytest.raises(Rejected):
        rules.restate(rules.assume(i > 0), stray(), (stray,))


def test_induction_without_its_base():
    goal = for_all(n, n > 5)
    step = solved(rules.induction_cases(goal)[1])
    with pytest.raises(Rejected):
        rules.induct(goal, solved(TRUE), step)
    with pytest.raises(Rejected):
        rules.induct(goal, step, step)


def test_induction_does_not_reach_negative_integers():
    with pytest.raises(Rejected, match="∀ n ∈ ℕ"):
        rules.induction_cases(for_all(i, i > -1))


def test_induction_on_a_variable_that_a_hypothesis_fixes():
    # Under n = 5 the step for "n ≠ 3" holds at n, but not for every n.
    step = solved(implies(n >= 0, implies(n != 3, n + 1 != 3)), rules.assume(n == 5))
    with pytest.raises(Rejected, match="not arbitrary"):
        rules.generalize(n, step)


def test_the_step_of_an_induction_does_not_capture_a_free_variable():
    inner = rules.specialize(rules.assume(for_all((i, n), n <= i)), n)
    base, step = rules.induction_cases(inner.statement)
    assert (str(base), str(step)) == ("0 ≤ n", "∀ n' ∈ ℕ. n' ≤ n ⇒ n' + 1 ≤ n")


def test_a_witness_name_used_twice():
    positive, negative = solved(exists(i, i > 0)), solved(exists(i, i < 0))
    absurd = solved(FALSE, rules.assume(k > 0), rules.assume(k < 0))
    with pytest.raises(Rejected, match="not arbitrary"):
        rules.name_witness(positive, k, absurd)
    proof = Proof(FALSE)
    proof.obtain("k", Fact(positive))
    with pytest.raises(Rejected, match="already in use"):
        proof.obtain("k", Fact(negative))


def test_a_witness_cannot_escape_into_the_conclusion():
    with pytest.raises(Rejected, match="not arbitrary"):
        rules.name_witness(solved(exists(i, i > 0)), k, rules.assume(k > 0))


def test_a_witness_cannot_be_a_variable_of_the_existence():
    with pytest.raises(Rejected, match="not arbitrary"):
        rules.name_witness(solved(exists(i, i > k)), k, solved(FALSE, rules.assume(k > k)))


def test_variable_capture():
    instance = rules.specialize(solved(for_all(i, exists(j, j > i))), j)
    assert str(instance.statement) == "∃ j' ∈ ℤ. j' > j"
    with pytest.raises(Rejected):
        solved(FALSE, instance)


def test_a_definition_whose_body_has_a_sort_variable_that_its_signature_lacks():
    with pytest.raises(Rejected, match="sort variable"):
        define("is_a_point", (), for_all((a, b), a == b))


def test_a_sort_that_a_hypothesis_fixes():
    with pytest.raises(Rejected, match="fixes a sort"):
        rules.choose_sorts(rules.assume(for_all((a, b), a == b)), ((Z, BOOL),))


def test_a_tuple_of_negative_length():
    odd = tuple_of(-1, i, i)
    Proof(length(odd) >= 0).qed()
    for goal in (length(odd) == -1, length(odd) < 0):
        with pytest.raises(Rejected):
            Proof(goal).qed()


def test_equal_tuples_say_nothing_beyond_their_length():
    zeros, counting = tuple_of(1, i, 0), tuple_of(1, i, i)
    proof = Proof(function_of(i, 0)(1) == function_of(i, i)(1))
    proof.have(zeros == counting, extensionality(zeros, counting))
    with pytest.raises(Rejected):
        proof.qed()


def test_no_natural_is_negative():
    with pytest.raises(Rejected):
        Proof(natural(-1) == -1).qed()


def test_different_functions_do_not_share_a_closure():
    g = variable("g", function_sort(function_sort(INT, INT), INT))
    for left, right in [(i + j, i + k), (i - j, j - i), (i + j, i + i)]:
        with pytest.raises(Rejected):
            solved(g(function_of(i, left)) == g(function_of(i, right)))


def test_one_name_at_two_sorts_is_two_variables():
    with pytest.raises(Rejected):
        solved(variable("x", INT) == x)


def test_division_is_exact_and_by_zero_gives_no_value():
    solved(for_all(i, i / 2 * 2 == i))
    for goal in (x / 0 == 0, x / x == 1):
        with pytest.raises(Rejected):
            solved(goal)


@pytest.mark.parametrize("answer", ["unknown", "sat", "", None, "unsat ", True])
def test_only_unsat_makes_a_theorem(monkeypatch, answer):
    monkeypatch.setattr(backends, "decide", lambda script: answer)
    with pytest.raises(Rejected):
        solved(TRUE)


def test_a_real_obligation_that_the_solver_cannot_decide():
    with pytest.raises(Rejected, match="undecided"):
        solved(i**3 + j**3 + k**3 != 42)


def test_a_borrowed_statement_marks_all_that_follows():
    lie = rules.borrow("lie", FALSE)
    theorem = rules.generalize(i, rules.discharge(i > 0, solved(i > 1, lie)))
    assert rules.derivation(theorem).borrowed == {("lie", FALSE.key)}


def test_ill_formed_terms_do_not_exist():
    with pytest.raises(SortError):
        Term("forall", (Term("bound", (), 0, BOOL),), INT)
    with pytest.raises(SortError):
        Term("apply", (function_of(i, i + 1), j))
    with pytest.raises(SortError):
        Term("number", (), 0.5, REAL)
    with pytest.raises(SortError):
        variable("x) (assert false", BOOL)
    with pytest.raises(Rejected):
        rules.assume(Term("bound", (), 0, BOOL))


@pytest.mark.parametrize("name", LAWS)
def test_each_law_holds_in_a_model(name):
    choices = {"S": [{0}, {1}]} if name == "choice" else {}
    carriers = {sort: range(2) for sort in LAWS[name].sort_variables}
    found = survey(LAWS[name], Scope(choices, carriers, largest=2, longest=2))
    assert found.witness is None
    assert found.instances > 0
