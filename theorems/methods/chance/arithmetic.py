"""Leaves the comparison of two bounds to the prover, with logarithms taken where that helps."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random

import pacproof as pp
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import implies, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, literal, poly_of
from pacproof.checks.prover.auto.structure.parts import (
    compares_numbers,
    opaque_parts,
    outer_parts,
    replaced,
)
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    carried,
    carried_back,
    chained,
    congruent,
    follows,
    in_outline,
)
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.exponential import (
    exp_against_log,
    log_monotone,
    log_of_exp,
    log_of_one,
    log_of_power,
    log_of_product,
    log_of_quotient,
    power_below_exp,
)
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.methods.chance.scene import Scene, calls, first_of, needed

_PLAIN = "without the methods of chance"
# Of the steps that are left, for one comparison.
_SHARE = 0.2
_LINEAR = ("not", "and", "or", "implies", "true", "false", "ite", "add", "sub", "neg", "number")
_SAMPLES = 24
_INTEGERS, _REALS = (1, 2, 3, 7, 40, 1_000, 100_000), (3, 11, 23, 47, 71, 93, 170, 430)


def is_plain(context: Context) -> bool:
    return any(each.recalled(_PLAIN) for each in context.chain())


def plainly(context: Context, goal: Term, prove: Prove, *facts: Step) -> Step | None:
    """By the prover alone, to which a mean is a number."""
    inner = context.knowing(*facts)
    inner.kept(_PLAIN, lambda: True)
    return context.attempt(_SHARE, partial(prove, inner, goal))


def at_most(scene: Scene, bound: Term, wanted: Term, prove: Prove) -> Step | None:
    context, goal = scene.context, bound <= wanted
    if bound.same(wanted):
        return follows(goal)
    if context.kept(("seems false", goal.key), partial(_seems_false, context, goal)):
        return None

    def by_exponents() -> Step | None:
        law = scene.cite(exp_against_log, bound.args[0], wanted)
        exponent, most = bound.args[0], log(wanted)
        step = None
        is_spread = (
            exponent.op == "div" and len(poly_of(context.normal(exponent.args[1])).terms) > 1
        )
        if is_spread and _logs_in(exponent) and (positive := context.check(exponent.args[1] > 0)):
            top, bottom = exponent.args
            cleared = with_logarithms(scene, top <= most * bottom, prove)
            step = cleared and by(
                lambda a, b, c: implies(b > 0, a <= c * b, a / b <= c),
                (top, bottom, most),
                positive,
                cleared,
            )
        step = step or with_logarithms(scene, exponent <= most, prove)
        return step and in_outline(goal, is_linear_logic, law, step)

    def by_an_exponential() -> Step | None:
        base, count = bound.args
        larger = scene.cite(power_below_exp, count, base.args[1])
        step = at_most(scene, larger.right, wanted, prove)
        return step and ordered(larger, step)

    def by_its_logarithm() -> Step | None:
        larger = [
            scene.cite(log_monotone, bound, wanted),
            needed(with_logarithms(scene, log(bound) <= log(wanted), prove), goal),
        ]
        return in_outline(goal, is_linear_logic, *larger)

    def by_squares() -> Step | None:
        sign = scene.step(wanted >= 0)
        squares = with_logarithms(scene, bound * bound <= wanted * wanted, prove)
        return squares and by(
            lambda a, b: implies(b >= 0, a * a <= b * b, a <= b), goal.args, sign, squares
        )

    ways: list[Callable[[], Step | None]] = []
    normal = poly_of(context.normal(bound))
    if len(normal.terms) == 1 and any(calls(e, sqrt) for e in normal.unknowns):
        ways = [by_squares]
    elif bound.op == "div" and calls(bound.args[1], exp):
        ways = [by_its_logarithm]
    elif calls(bound, exp):
        ways = [by_exponents]
    elif calls(bound, power) and bound.args[0].op == "sub" and bound.args[0].args[0].same(ONE):
        ways = [by_an_exponential]
    return first_of([*ways, partial(plainly, context, goal, prove)])


def is_linear_logic(term: Term) -> bool:
    if term.op in ("le", "lt", "eq"):
        return term.args[0].sort in (INT, REAL, BOOL)
    return term.op in _LINEAR or (term.op == "mul" and term.args[0].op == "number")


def ordered(first: Step, second: Step) -> Step:
    """From a ≤ b and b ≤ c."""
    terms = (*first.statement.args, second.right)
    return by(lambda a, b, c: implies(a <= b, b <= c, a <= c), terms, first, second)


def with_logarithms(scene: Scene, goal: Term, prove: Prove) -> Step | None:
    """Each logarithm, here and in the facts, is split into those of its factors."""
    context = scene.context
    facts = [
        fact
        for fact in context.facts
        if compares_numbers(fact.statement) and _logs_in(fact.statement)
    ]
    logs = {e.key: e for term in (goal, *(f.statement for f in facts)) for e in _logs_in(term)}
    laws = []
    for call in logs.values():
        with suppress(Rejected):
            if law := _split(scene, call.args[0]):
                laws.append(context.normalised(law))
    laws = [law for law in laws if calls(law.statement.args[0], log)]

    def rewritten(formula: Term) -> Step | None:
        equation = context.rewriting(formula)
        for law in laws:
            now, call = equation.right if equation else formula, law.statement.args[0]
            # Under a root, the whole logarithm shows the sign better.
            is_under_root = any(
                calls(e, sqrt) and any(map(call.same, _logs_in(e))) for e in outer_parts(now)
            )
            if not is_under_root and not replaced(now, call, ZERO).same(now):
                equation = chained(equation, congruent(partial(replaced, now, call), law))
        return equation

    equation = rewritten(goal)
    known = [carried(fact, rewritten(fact.statement)) for fact in facts]
    step = plainly(context, equation.right if equation else goal, prove, *known, *laws)
    return step and carried_back(step, equation)


def _logs_in(term: Term) -> list[Term]:
    return [part for part in outer_parts(term) if calls(part, log)]


def _split(scene: Scene, term: Term) -> Step | None:
    """The logarithm of a term, by those of its parts."""
    op, args, law = term.op, term.args, None
    if op == "mul":
        law = scene.cite(log_of_product, *args)
    elif op == "div":
        law = scene.cite(log_of_quotient, *args)
    elif calls(term, exp):
        return scene.cite(log_of_exp, *args)
    elif calls(term, power):
        law = scene.cite(log_of_power, *args[::-1])
    elif term.same(ONE):
        return scene.cite(log_of_one)
    elif (other := _as_product(scene, term)) is not None:
        law = congruent(log, scene.step(term == other))
    for call in _logs_in(law.right) if law else ():
        if law and (inner := _split(scene, call.args[0])):
            law = chained(law, congruent(partial(replaced, law.right, call), inner))
    return law


def _as_product(scene: Scene, term: Term) -> Term | None:
    if term.op == "pow" and term.data > 1:
        return (term.args[0] ** (term.data - 1) if term.data > 2 else term.args[0]) * term.args[0]
    if term.op == "number":
        top, bottom = Fraction(term.data).as_integer_ratio()
        if bottom > 1:
            return Term("div", (literal(top), literal(bottom)))
        factor = next((k for k in range(2, min(top, 20)) if top % k == 0), None)
        return Term("mul", (literal(factor), literal(top // factor))) if factor else None
    normal = scene.context.normal(term)
    return normal if len(poly_of(normal).terms) == 1 and not normal.same(term) else None


def _seems_false(context: Context, goal: Term) -> bool:
    """Whether it fails at a sample that meets the hypotheses. That saves a hopeless search."""

    def plain(formula: Term) -> Term | None:
        for size in (e for e in opaque_parts(formula) if e.op == "length"):
            formula = replaced(formula, size, variable(f"size{size.key}", INT))
        return None if opaque_parts(formula) or formula.height else formula

    if (wanted := plain(context.normal(goal))) is None:
        return False
    stated = (context.normal(fact.statement) for fact in context.facts)
    comparisons = [each for each in stated if each.op not in ("call", "forall", "apply")]
    # Through a mean or a sum, the hypotheses may say more of these variables than a sample sees.
    if any(
        plain(each) is None and each.free & wanted.free
        for each in comparisons
        if each.op != "le" or each.args[1].op != "var"
    ):
        return False
    given = [each for each in map(plain, comparisons) if each is not None]
    names = {e.key: e for e in subterms(wanted, *given) if e.op == "var"}.values()
    draw = Random(0).choice
    for _ in range(_SAMPLES):
        context.spend(500)
        point = {
            e: draw(_INTEGERS) if e.sort is INT else Fraction(draw(_REALS), 100) for e in names
        }
        with suppress(pp.Undecided, pp.Undefined):
            if all(pp.evaluate(each, point) is True for each in given) and _fails(wanted, point):
                return True
    return False


def _fails(comparison: Term, point: dict[Term, int | Fraction]) -> bool:
    """By a margin, since a tie takes long to decide."""
    low, high = comparison.args
    return (
        pp.evaluate(low > high * literal(Fraction(1001, 1000)), point) is True
        and pp.evaluate(high >= 0, point) is True
    )
