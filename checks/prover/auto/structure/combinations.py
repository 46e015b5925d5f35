"""Proves a comparison as a sum of facts, each perhaps times a product of terms of known sign."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from operator import mul

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import as_real
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.inequalities import Row, conflict, rows_of
from pacproof.checks.prover.auto.structure.laurent import (
    ZERO,
    Monomial,
    Poly,
    factors_of,
    poly_of,
    product_of,
)
from pacproof.checks.prover.auto.structure.parts import compares_numbers, gap_of, is_inverse
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    carried,
    carried_back,
    congruent,
    in_outline,
    ring,
)

_MOST_PRODUCTS = 60
_STEPS_PER_ROW = 25
_STEPS_PER_PRODUCT = 600


def _as_sign(formula: Term) -> Step:
    """That a comparison of reals says the same as the sign of its gap, written in order."""
    op, (low, high) = formula.op, formula.args
    same = by(lambda a, b: Term(op, (a, b)) == Term(op, (ZERO, b - a)), (low, high))
    ordered = ring(high - low, poly_of(high - low).term())
    return carried(same, congruent(lambda gap: formula == Term(op, (ZERO, gap)), ordered))


@cache
def signed(step: Step) -> Step:
    """A comparison, as the sign of a polynomial."""
    op, sides = step.statement.op, step.statement.args
    if sides[0].sort is INT:

        def law(i: Term, j: Term) -> Term:
            weak = Term(
                "le" if op == "lt" else op, (as_real(i + 1 if op == "lt" else i), as_real(j))
            )
            return implies(Term(op, (i, j)), weak)

        return signed(by(law, sides, step))
    ordered = Term(op, (ZERO, poly_of(sides[1] - sides[0]).term()))
    return Step(ordered, lambda: carried(step, _as_sign(step.statement)).derive())


def _is_linear(term: Term) -> bool:
    if term.op == "mul":
        return term.args[0].op == "number"
    is_real = term.op in (*ORDERS, "eq") and term.args[0].sort is REAL
    return is_real or term.op in ("add", "number", "and", "implies", "false")


def _denials(goal: Term) -> list[list[Row]]:
    """The ways in which the goal could fail."""
    if goal is FALSE:
        return [[]]
    gap = poly_of(gap_of(goal))
    sides = (gap, -gap) if goal.op == "eq" else (gap,)
    return [rows_of(-side, "le" if goal.op == "lt" else "lt") for side in sides]


def by_sums(context: Context, goal: Term, facts: Sequence[Step]) -> Step | None:
    """With each monomial an unknown of its own. The facts are signs of polynomials."""
    rows = [
        row
        for at, fact in enumerate(facts)
        for row in rows_of(poly_of(fact.right), fact.statement.op, at)
    ]
    used: set[int] = set()
    for denial in _denials(goal):
        core, work = conflict([*denial, *rows])
        context.spend(_STEPS_PER_ROW * work)
        if core is None:
            return None
        used |= core
    needed = [facts[at] for at in sorted(used)]
    if goal is FALSE:
        return in_outline(goal, _is_linear, *needed)
    same = _as_sign(goal)
    return carried_back(in_outline(same.right, _is_linear, *needed), same)


def comparisons(facts: Sequence[Step]) -> list[Step]:
    found = (signed(fact) for fact in facts if compares_numbers(fact.statement))
    return list({each.statement.key: each for each in found}.values())


def _signs(context: Context, monomials: Sequence[Monomial]) -> Iterator[Step]:
    for monomial in monomials:
        if monomial and (weak := _sign(context, monomial, "le")):
            yield _sign(context, monomial, "lt") or weak


def _sign(context: Context, monomial: Monomial, op: str) -> Step | None:
    """By the signs of its factors. One that stands twice needs none."""
    factors = factors_of(monomial)
    if len(factors) == 1:
        return context.check(Term(op, (ZERO, factors[0])))
    counts = Counter(monomial)
    odd = [key for key, count in counts.items() if count % 2 or op == "lt"]
    if not all(_sign(context, (key,), op) for key in odd):
        return None
    return context.by_shape(Term(op, (ZERO, product_of(monomial))))


def _exponents(monomial: Monomial) -> Counter[Term]:
    powers: Counter[Term] = Counter()
    for factor in factors_of(monomial):
        is_simple = is_inverse(factor) and factor.args[0].op == "number"
        if (
            is_simple
            and len(inner := poly_of(factor.args[1]).unknowns) == 1
            and inner[0].same(factor.args[1])
        ):
            powers[inner[0]] -= 1
        else:
            powers[factor] += 1
    return powers


def _multiplier(wanted: Monomial, own: Monomial) -> Term | None:
    """What turns a monomial of a fact into one that is wanted, if they have a factor in common."""
    mine, theirs = _exponents(wanted), _exponents(own)
    if wanted == own or not any(mine[atom] * power > 0 for atom, power in theirs.items()):
        return None
    mine.subtract(theirs)
    factors = [a if power > 0 else 1 / a for a, power in mine.items() for _ in range(abs(power))]
    return poly_of(reduce(mul, factors)).term() if factors else None


def _products(
    context: Context, wanted: Sequence[Monomial], facts: Sequence[Step], seen: set[object]
) -> Iterator[Step]:
    options: list[tuple[float, int, Step, Term]] = []
    for fact in facts:
        own = poly_of(fact.right).terms
        for monomial in wanted if len(own) > 1 else ():
            for weight in (w for each in own if (w := _multiplier(monomial, each)) is not None):
                if (fact, weight.key) not in seen:
                    seen.add((fact, weight.key))
                    options.append((weight.depth + len(own) / 4, len(options), fact, weight))
    for *_, fact, weight in sorted(options, key=lambda each: each[:2])[:_MOST_PRODUCTS]:
        context.spend(_STEPS_PER_PRODUCT)
        with suppress(Rejected):
            if product := times(context, weight, fact):
                yield signed(context.normalised(product))


def times(context: Context, weight: Term, fact: Step) -> Step | None:
    """The sign of a polynomial, multiplied by a term that is not negative."""
    op, values = fact.statement.op, (weight, fact.right)
    if op == "eq":
        return by(lambda w, a: implies(ZERO == a, ZERO == w * a), values, fact)
    if op == "lt" and (sign := context.by_shape(weight > 0) or context.check(weight > 0)):
        return by(lambda w, a: implies(w > 0, a > 0, w * a > 0), values, sign, fact)
    monomials = list(poly_of(weight).terms.items())
    is_monomial = len(monomials) == 1 and product_of(monomials[0][0]).same(weight)
    sign = _sign(context, monomials[0][0], "le") if is_monomial else context.check(weight >= 0)
    return sign and by(
        lambda w, a: implies(w >= 0, Term(op, (ZERO, a)), w * a >= 0), values, sign, fact
    )


def by_combination(context: Context, goal: Term, facts: Sequence[Step], rounds: int) -> Step | None:
    """`rounds` says how often the facts are multiplied to reach the monomials that are wanted."""
    if goal is not FALSE and not (compares_numbers(goal) and goal.args[0].sort is REAL):
        return None
    given = comparisons(facts)
    usable = list(given)
    gap = Poly() if goal is FALSE else poly_of(gap_of(goal))
    wanted, seen, is_signed = [m for m in gap.in_order() if m], set[object](), set[Monomial]()
    for round_number in range(rounds + 1):
        if step := by_sums(context, goal, usable):
            return step
        if not rounds:
            return None
        present = {m: None for fact in usable for m in poly_of(fact.right).in_order() if m}
        new = [
            m
            for m in dict.fromkeys([*wanted, *present])
            if m not in is_signed and (len(m) > 1 or m in wanted)
        ]
        is_signed.update(new)
        usable += _signs(context, new)
        if step := by_sums(context, goal, usable):
            return step
        if round_number < rounds:
            touching = (
                poly_of(f.right)
                for f in usable
                if not poly_of(f.right).terms.keys().isdisjoint(wanted)
            )
            further = [m for poly in touching for m in poly.in_order() if m] if round_number else []
            wanted = list(dict.fromkeys([*wanted, *further]))
            usable += _products(context, wanted, given, seen)
    return None
