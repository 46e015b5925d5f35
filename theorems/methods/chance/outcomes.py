"""Compares means outcome by outcome."""

from __future__ import annotations

from functools import partial

import pacproof as pp
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO
from pacproof.checks.prover.auto.structure.parts import compares_numbers, outer_parts, replaced
from pacproof.checks.prover.auto.structure.steps import Step, done
from pacproof.theorems.library.chance.definitions.means import covariance, expectation, variance_of
from pacproof.theorems.library.chance.definitions.space import Omega
from pacproof.theorems.library.chance.expectation import linearity
from pacproof.theorems.library.chance.tactics.means import mean_of
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.methods.chance.arithmetic import plainly
from pacproof.theorems.methods.chance.scene import Scene, Space, calls, first_of
from pacproof.theorems.methods.chance.simplify import is_about_chance
from pacproof.theorems.methods.chance.surely import by_outcome


def chance_in(formula: Term, *, is_deep: bool = False) -> list[Term]:
    """The means, variances and probabilities that stand outside all binders, or else anywhere."""
    parts = subterms(formula) if is_deep else outer_parts(formula)
    return list({e.key: e for e in parts if is_about_chance(e)}.values())


def _at_outcome(space: Space, term: Term) -> Term:
    """A random variable whose mean is the term: the means that enter it linearly are opened."""
    op, args = term.op, term.args
    if is_about_chance(term) and args[0].same(space.mean) and term.data is not covariance:
        value = args[1](space.point)
        if term.data is variance_of:
            return (value - space.E(value)) ** 2
        return value if term.data is expectation else pp.if_else(value, ONE, ZERO)
    if op in ("add", "sub", "neg"):
        return Term(op, tuple(_at_outcome(space, arg) for arg in args))
    if op in ("mul", "div"):
        if space.varies(left := _at_outcome(space, args[0])):
            return Term(op, (left, args[1]))
        return args[0] * _at_outcome(space, args[1]) if op == "mul" else term
    if calls(term, sum_between):
        index = variable(f"opened{term.height}_", INT)
        return sum_between(*args[:2], bind("lambda", index, _at_outcome(space, args[2](index))))
    return term


def means_compared(space: Space, comparison: Term, prove: Prove) -> Step:
    """The means of the two sides of a comparison that holds almost surely."""
    sure = by_outcome(space, comparison, prove)
    sides = [done(mean_of(side, space.scene, space.mean, space.point)) for side in comparison.args]
    lemma = linearity.means_agree if comparison.op == "eq" else linearity.means_in_order
    values = *(side.right for side in sides), *(side.statement.args[2] for side in sides)
    return space.cite(lemma, *values, given=[sure, *sides])


def by_outcomes(
    scene: Scene, goal: Term, prove: Prove, pointwise: Prove | None = None
) -> Step | None:
    """A goal that is linear in means, also with a hypothesis's mean in the place of its bound."""
    context = scene.context
    mean, function = chance_in(goal, is_deep=True)[0].args[:2]
    space = Space(
        scene, mean, scene.point(bind("lambda", variable("any_", function.sort.args[0]), goal))
    )
    if any(e.sort is space.point.sort for e in outer_parts(goal)) and space.point.sort is Omega:
        return None
    forms = [goal]
    for fact in context.facts:
        sides = fact.statement.args if compares_numbers(fact.statement) else ()
        for name, term in (sides, sides[::-1]) if sides else ():
            if name.op == "var" and name.key in goal.free and chance_in(term):
                forms += [replaced(form, name, term) for form in forms]

    def at_outcomes(form: Term) -> Step | None:
        sides = tuple(_at_outcome(space, lift(side, REAL)) for side in form.args)
        step = means_compared(
            space,
            Term("eq" if goal.op == "eq" else "le", sides),
            pointwise or partial(_plain, prove),
        )
        return plainly(context, goal, prove, step)

    return first_of(partial(at_outcomes, form) for form in forms[:4][::-1])


def _plain(prove: Prove, context: Context, goal: Term) -> Step | None:
    return plainly(context, goal, prove)
