"""A comparison that is linear in sums or means, from the same comparison at each point."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.arithmetic import by_facts
from pacproof.checks.prover.auto.structure.combinations import by_combination
from pacproof.checks.prover.auto.structure.comparisons import Pointwise, Prove, pointwise, range_of
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, Poly, factors_of, poly_of
from pacproof.checks.prover.auto.structure.parts import gap_of, is_aggregate, is_inverse
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    carried,
    congruent,
    follows,
    ring,
)
from pacproof.checks.prover.auto.structure.universals import equations_in

_MOST_RANGES = 2


def from_gap(goal: Term, step: Step) -> Step:
    """A comparison, from the sign of a term that is its gap as a polynomial."""
    gap, op = gap_of(goal), step.statement.op
    signed = carried(step, congruent(lambda hole: Term(op, (ZERO, hole)), ring(step.right, gap)))
    if signed.statement.same(goal):
        return signed
    if goal.args[0].sort is not REAL or gap.same(goal.args[1]):
        return follows(goal, signed)
    return by(
        lambda a, b: implies(Term(op, (ZERO, b - a)), Term(goal.op, (a, b))), goal.args, signed
    )


def to_gap(step: Step) -> Step:
    """The sign of the gap of a comparison."""
    formula, op = step.statement, step.statement.op
    if formula.args[0].same(ZERO):
        return step
    if formula.args[0].sort is not REAL:
        return follows(Term(op, (ZERO, gap_of(formula))), step)
    return by(lambda a, b: implies(Term(op, (a, b)), Term(op, (ZERO, b - a))), formula.args, step)


def linear_parts(
    context: Context, poly: Poly
) -> Iterator[tuple[Term, list[tuple[Poly, Term]], Poly]]:
    """For each range: a call over it, the calls with their coefficients, and the rest."""
    calls = [a for a in poly.unknowns if is_aggregate(a) and a.data in context.laws.functionals]
    ranges = {range_of(call): call for call in calls}
    for key, typical in list(ranges.items())[:_MOST_RANGES]:
        own = [call for call in calls if range_of(call) == key]
        is_nonlinear = any(
            sum(f.key in {c.key for c in own} for f in factors_of(m)) > 1 for m in poly.terms
        )
        for order in (own, own[::-1])[: 1 + (is_nonlinear and len(own) > 1)]:
            parts, rest = [], poly
            for call in order:
                coefficient, rest = rest.divided((call.key,))
                parts += [(coefficient, call)] if coefficient else []
            yield typical, parts, rest


def summand_of(each: Pointwise, parts: list[tuple[Poly, Term]]) -> Poly:
    return sum((c * poly_of(call.args[-1](each.point)) for c, call in parts), Poly())


def termwise(
    context: Context, goal: Term, prove: Prove, *, is_thorough: bool = True
) -> Step | None:
    """For a goal in normal form. What stands outside the sums is shared out among their terms."""
    gap = gap_of(goal)
    poly = poly_of(context.normal(gap))
    for typical, parts, rest in linear_parts(context, poly):
        strict_inside = goal.op == "lt" and not (rest and context.check(rest.term() > 0))
        each = pointwise(
            context, typical, "lt" if strict_inside else "eq" if goal.op == "eq" else "le"
        )
        if each is None:
            continue
        summand = summand_of(each, parts).term()
        for share, outside in _shares(context, each, typical, poly, rest, goal.op, is_thorough):
            inner = prove(
                each.inside,
                Term(each.op, (ZERO, summand + share if share is not ZERO else summand)),
            )
            whole = inner and each.lifted(inner)
            if whole and (step := _concluded(context, goal, context.normalised(whole), outside)):
                return step
    return None


def _shares(
    context: Context,
    each: Pointwise,
    typical: Term,
    poly: Poly,
    rest: Poly,
    op: str,
    is_thorough: bool,
) -> Iterator[tuple[Term, list[Step]]]:
    """What to add to each term, and the facts that then give the goal."""
    if not rest:
        yield ZERO, []
        return
    outside = rest.term()
    if op != "eq" and (
        sign := (op == "lt" and context.check(outside > 0)) or context.check(outside >= 0)
    ):
        yield ZERO, [sign]
    if not is_thorough:
        return
    weights = [e.left for e in equations_in(context) if is_aggregate(e.left)]
    weights += [a.args[1] for a in poly.unknowns if is_inverse(a) and is_aggregate(a.args[1])]
    alike = [w for w in weights if w.data is typical.data and _same_range(context, w, typical)]
    for weight in (*alike, each.at(ONE)):
        total = context.normal(weight)
        if nonzero := context.check(total != 0):
            yield outside * weight.args[-1](each.point) / total, [nonzero]


def _same_range(context: Context, one: Term, other: Term) -> bool:
    pairs = zip(one.args[:-1], other.args[:-1], strict=True)
    return all(context.normal(mine).same(theirs) for mine, theirs in pairs)


def _concluded(context: Context, goal: Term, whole: Step, outside: list[Step]) -> Step | None:
    facts = [whole, *outside]
    return by_combination(context, goal, facts, 0) or by_facts(
        context, goal, facts, steps=400_000, rounds=0
    )
