"""A verdict depends on what a statement means, and not on how or where it is written."""

import runpy
from fractions import Fraction
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest

import pacproof as pp
from pacproof.checks.claims.bounded_checks import run_trials
from pacproof.checks.claims.examine import examine
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.core.errors import Undefined
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.tools.bounds.enclosures import enclose

F = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("_formulas.py"))))
POINTS = [dict(zip(F.SCOPE, each, strict=True)) for each in product(*F.SCOPE.values())]


def outcome(evaluate, *arguments):
    try:
        return evaluate(*arguments)
    except (Undefined, F.NoValue):
        return "undefined"


def exactly(term, point):
    return outcome(pp.evaluate, term, {F.n: point["n"], F.x: point["x"]})


@pytest.mark.parametrize("seeds", [range(start, start + 40) for start in range(0, 160, 40)])
def test_the_evaluator_and_definedness_agree_with_a_naive_evaluator(seeds):
    seen = set()
    for seed in seeds:
        plain = F.Writer(seed).formula([F.n], 2)
        written = F.Writer(seed, style=seed, rename=True, respell=True).formula([F.n], 2)
        for point in POINTS[seed % 5 :: 5]:
            expected = outcome(F.naive, plain, point)
            seen.add(expected)
            assert exactly(plain, point) == expected, (plain, point)
            assert exactly(written, point) == expected, (written, point)
            assert F.naive(definedness(plain), point) == (expected != "undefined"), (plain, point)
    assert seen == {True, False, "undefined"}


def test_a_ball_encloses_the_naive_value():
    enclosed = 0
    for seed in range(150):
        term, point = F.Writer(seed).number([F.n], 3), POINTS[seed % len(POINTS)]
        expected = outcome(F.naive, term, point)
        ball = enclose(term, {F.n: point["n"], F.x: point["x"]})
        if ball.is_finite():
            enclosed += 1
            assert (ball * Fraction(expected).denominator).contains(Fraction(expected).numerator)
    assert enclosed > 80


def verdict(statement):
    found = run_trials(statement, [Scope(F.SCOPE)], (), measure=False).trials
    assert found.instances and not found.undecided
    return "undefined" if found.is_undefined else "bounded" if found.witness is None else "refuted"


@pytest.mark.parametrize("change", ["name", "rename", "respell"])
def test_a_verdict_survives_rewriting(change):
    seen, changed = set(), 0
    for seed in range(45):
        plain, other = F.Writer(seed).statement(), F.Writer(seed, style=seed, **{change: True})
        other = other.statement()
        changed += other is not plain
        seen.add(expected := verdict(plain))
        assert verdict(other) == expected, (plain, other)
    assert (seen, changed > 15) == ({"bounded", "refuted", "undefined"}, True)


MODULE = """
import pacproof as pp
from pacproof.theorems.library.powers import power

n = pp.nat("n")
shifted = pp.define("shifted", (n,), power(2, n - {shift}), domain={domain})
statement = pp.for_all(n, pp.implies(n != 1, n != 0, shifted(n) <= shifted(n) + 1))
claim = pp.Claim("c", statement=statement).over(n=[9])
claim.proof(lambda p: p.qed())
"""


@pytest.mark.parametrize("domain", [None, "n >= 0"])
@pytest.mark.parametrize(("shift", "expected"), [(0, "proved"), (2, "proved"), (5, "undefined")])
def test_a_verdict_survives_moving_the_file(shift, domain, expected):
    for module in ("mine", "__main__", "pacproof.theorems.notes.mine"):
        names = {"__name__": module}
        exec(MODULE.format(shift=shift, domain=domain), names)
        assert judge({"c": examine(names["claim"])})["c"].verdict == expected
