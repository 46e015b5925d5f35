"""What a user is told about a failed step, and which lemmas a search may use."""

import textwrap
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.theorems.library import means, probability
from pacproof.theorems.notes import chernoff

PRELUDE = """\
import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
x, y = pp.variables("x y", pp.REAL)
"""


@pytest.fixture
def checked(tmp_path):
    """The text starts at line 4."""

    def check(text, **others):
        for name, body in {**others, "mine": text}.items():
            (tmp_path / f"{name}.py").write_text(PRELUDE + textwrap.dedent(body).lstrip("\n"))
        return pp.check(tmp_path / "mine.py")

    return check


def test_each_failing_step_is_reported_with_its_cause(checked):
    result = checked("""
        claim = pp.Claim("c", statement=pp.for_all(x, pp.implies(x > 5, x > 4))).over(x=[6])
        @claim.proof
        def proof(p):
            p.intro()
            p.have(exp(-x) > 0)
            p.have(x > 1)
            p.have(x * x > 100)
    """)["c"]
    assert result.verdict == "unknown"
    lacking, false = result.reason.split("\nmine.py:10: ")
    assert lacking.startswith("mine.py:8: ")
    assert "goal: exp(−x) > 0\n  fact: x > 5\n  it is true, and this proves it:" in lacking
    assert lacking.endswith("p.auto(exponential.exp_positive)")
    assert 5 < Fraction(false.rpartition("it is false at x = ")[2].partition(":")[0]) <= 10


@pytest.mark.parametrize("step", ["p.gap()", "p.show(x > 0).gap()", "p.have(x > 0)"])
def test_no_open_step_is_ever_proved_even_if_unused(checked, step):
    results = checked(f"""
        claim = pp.Claim("c", statement=pp.for_all(x, x + 1 > x)).over(x=[0])
        @claim.proof
        def proof(p):
            p.intro()
            {step}
        user = pp.Claim("d", statement=pp.for_all(x, x + 1 > x)).over(x=[0])
        user.proof(lambda p: p.qed(claim))
    """)
    assert (results["c"].verdict, results["d"].verdict) == ("unknown", "unknown")
    assert results["c"].reason.startswith("mine.py:8: ")


def test_a_gap_in_a_proof_made_by_hand_proves_nothing(checked):
    result = checked("""
        claim = pp.Claim("c", statement=pp.for_all(x, x < 100)).over(x=[0])
        claim.proof(lambda p: pp.Proof(p.goal).gap())
    """)["c"]
    assert result.verdict == "unknown"


def test_a_script_may_catch_a_rejection(checked):
    result = checked("""
        claim = pp.Claim("c", statement=pp.for_all(x, x + 1 > x)).over(x=[0])
        @claim.proof
        def proof(p):
            try:
                p.have(pp.FALSE)
            except pp.Rejected:
                p.qed()
    """)["c"]
    assert result.verdict == "proved"


def test_a_bare_statement_is_proved_only_if_defined_and_not_vacuous(checked):
    results = checked("""
        pp.Claim("true", statement=pp.for_all(x, pp.implies(x > 0, log(1 + exp(x)) > 0)))
        pp.Claim("vacuous", statement=pp.for_all(x, pp.implies(x * x < 0, x > 1)))
        pp.Claim("undefined", statement=pp.for_all(x, log(x) + 1 > log(x)))
    """)
    assert results["true"].verdict == "proved"
    assert results["vacuous"].verdict == "unknown"
    assert results["undefined"].verdict == "undefined"


SECRET = """
    secret = pp.define("secret", (x,), pp.some(y, (y > x) & (y < x + 1)))
    @pp.lemma(pp.for_all(x, secret(x) > x))
    def above(p):
        p.intro()
        near = pp.set_of(y, (y > x) & (y < x + 1))
        p.qed(pp.choice(near)(x + pp.lift(1) / 2), secret)
"""


def test_the_lemmas_of_an_imported_module_are_used(checked):
    result = checked(
        """
        from notions import secret
        pp.Claim("c", statement=pp.for_all(x, secret(secret(x)) > x))
        """,
        notions=SECRET,
    )["c"]
    assert result.verdict == "proved"


def test_no_search_makes_a_cycle(checked):
    results = checked("""
        goal = pp.for_all(x, exp(x) + exp(2 * x) > 0)
        @pp.lemma(goal)
        def early(p):
            p.qed(late)
        claim = pp.Claim("c", statement=goal).over(x=[0])
        @pp.lemma(goal)
        def late(p):
            p.auto()
        claim.proof(lambda p: p.qed(early))
    """)
    assert results["c"].verdict == "proved"


def test_a_built_in_unit_sees_only_what_cannot_rest_on_it():
    def seen(unit):
        return set(stock_for(unit).everything)

    before = seen(means.bounded_sum)
    assert means.bounded_between in before
    assert not before & {means.bounded_sum, means.bounded_product, probability.markov}
    assert probability.markov in seen(chernoff.claim)
    assert not any(
        unit.id.startswith(("scenario.", "notes.chernoff")) for unit in seen(chernoff.claim)
    )
