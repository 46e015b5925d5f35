"""Bounds a sum whose terms are, or are bounded by, the differences of a potential."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from pacproof.checks.core.logic.formulas import implies, variable
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.substitution import bind, substitute
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.closed_forms import STEPS_PER_GUESS, integral
from pacproof.checks.prover.auto.structure.comparisons import Prove, pointwise
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.examples import seems_false
from pacproof.checks.prover.auto.structure.laurent import ZERO, poly_of
from pacproof.checks.prover.auto.structure.laws import cited
from pacproof.checks.prover.auto.structure.parts import gap_of, opaque_parts, replaced
from pacproof.checks.prover.auto.structure.pointwise import from_gap, linear_parts, summand_of
from pacproof.checks.prover.auto.structure.potentials import Potential, potentials
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
)


def by_telescoping(context: Context, goal: Term, each_term: Prove, then: Prove) -> Step | None:
    gap = gap_of(goal)
    for typical, parts, outside in linear_parts(context, poly_of(gap)):
        if typical.data is not roles.sum_between or not (each := pointwise(context, typical, "le")):
            continue
        index, summand = each.point, summand_of(each, parts).term()
        for after, rest in chain(
            potentials(each.inside, summand, index), _integrals(context, summand, index)
        ):
            before = substitute(after, [index], [index - 1])
            difference, left = after - before, each.inside.normal(rest + before)
            first, last = (
                substitute(after, [index], [at]) for at in (typical.args[0] - 1, typical.args[1])
            )
            if seems_false(context, last - first + each.at(left) + outside.term() >= 0):
                continue
            bound = each_term(each.inside, difference + left <= summand)
            summed = bound and each.lifted(bound)
            values = *typical.args[:2], *(bind("lambda", index, f) for f in (difference, after))
            telescoped = summed and cited(roles.telescoping, values, context.check)
            if summed is None or telescoped is None:
                continue
            smaller = telescoped.right + each.at(left) + outside.term()
            if reached := then(context, Term(goal.op, (ZERO, smaller))):
                return from_gap(goal, _combined(context, gap, reached, summed, telescoped))
    return None


def _integrals(context: Context, summand: Term, index: Term) -> Iterator[Potential]:
    """A monotone term lies between the integrals over the steps before it and after it."""
    x = variable("clock_", REAL)
    density = replaced(summand, Term("real", (index,)), x)
    if index.key in density.free or x.key not in density.free or opaque_parts(summand):
        return
    context.spend(STEPS_PER_GUESS)
    if (whole := integral(density, x, to_infinity=False)) is not None:
        for ahead in (0, 1):
            after = substitute(whole, [x], [Term("real", (index,)) + ahead])
            yield Potential(after, -substitute(after, [index], [index - 1]))


def _combined(context: Context, gap: Term, reached: Step, summed: Step, telescoped: Step) -> Step:
    """The gap is the smaller one, plus the gap of `summed`, plus that of `telescoped`."""
    op = reached.statement.op

    def law(s: Term, low: Term, high: Term, whole: Term, ends: Term) -> Term:
        total = s + (high - low) + (whole - ends)
        return implies(Term(op, (ZERO, s)), low <= high, whole == ends, Term(op, (ZERO, total)))

    values = reached.right, *summed.statement.args, *telescoped.statement.args
    return context.normalised(by(law, values, reached, summed, telescoped))
