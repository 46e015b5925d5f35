"""Bounds a convergent sum by its first terms, and the rest by an integral or a ratio."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial

from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, substitute
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure import closed_forms
from pacproof.checks.prover.auto.structure.comparisons import Pointwise, Prove, pointwise
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.examples import Example, seems_false
from pacproof.checks.prover.auto.structure.laurent import poly_of
from pacproof.checks.prover.auto.structure.laws import cited
from pacproof.checks.prover.auto.structure.parts import aggregates_in, opaque_parts, replaced
from pacproof.checks.prover.auto.structure.steps import Step
from pacproof.checks.prover.auto.structure.worlds import World

# How many terms are kept as they are, and how far beyond them a ratio is sampled.
_KEPT = (0, 1, 2, 3, 5, 8, 12)
_AHEAD = (1, 2, 3, 6, 12, 24)
_GRAIN = 10
_MOST_TRIED = 2


def by_tails(context: Context, goal: Term, each_term: Prove, then: Prove) -> Step | None:
    for call in aggregates_in(goal):
        if call.data is not roles.sum_between or not (each := pointwise(context, call, "le")):
            continue
        tried = 0
        for last, tail in _guesses(context, each, call.args[0]):
            rest = bind("lambda", each.point, tail)
            bound = call.data(call.args[0], last, call.args[2]) + rest(last)
            if seems_false(context, replaced(goal, call, bound), call <= bound):
                continue
            values = *call.args[:2], last, call.args[2], rest
            step = cited(roles.sum_with_its_tail, values, lambda needed: each_term(context, needed))
            if step and (reached := then(context.knowing(step), goal)):
                context.shared.prover.method = "a bound on the tail of a sum"
                return reached
            if (tried := tried + 1) == _MOST_TRIED:
                break
    return None


def _guesses(context: Context, each: Pointwise, first: Term) -> Iterator[tuple[Term, Term]]:
    """The last index that is kept, and what the terms after any index may add up to."""
    k, body = each.point, each.body
    if body.op == "call" and body.data is roles.log:
        # The logarithm of a factor of a convergent product is close to its tangent at 1.
        body = each.inside.normal(body.args[0] - 1)
    integral_of = cache(partial(_integral, context, each, body))
    is_explicit = not any(k.key in part.free for part in opaque_parts(body))
    for kept in _KEPT if is_explicit else _KEPT[:1]:
        last = poly_of(first + (kept - 1)).term(INT)
        if last.op == "number" and body.free == k.free and (ratio := _ratio(body, k, last.data)):
            yield last, substitute(body, [k], [k + 1]) / (1 - ratio)
        elif (integral := integral_of()) is None:
            continue
        elif context.check(substitute(integral, [k], [last]) >= 0):
            yield last, integral


def _integral(context: Context, each: Pointwise, body: Term) -> Term | None:
    """Over the index, or over a running sum whose latest term is a factor of the summand."""
    k, x = each.point, variable("clock_", REAL)
    running = [c for c in aggregates_in(body) if c.data is roles.sum_between and c.args[1].same(k)]
    clock = running[0] if running else Term("real", (k,))
    if running:
        increment = each.inside.normal(clock.args[2](k))
        monomial = next(iter(poly_of(increment).terms), ())
        quotient, rest = poly_of(body).divided(monomial)
        if rest:
            return None
        body = quotient.term()
    if k.key in (density := replaced(body, clock, x)).free or x.key not in density.free:
        return None
    context.spend(closed_forms.STEPS_PER_GUESS)
    integral = closed_forms.integral(density, x, to_infinity=True)
    return None if integral is None else substitute(integral, [x], [clock])


def _ratio(body: Term, k: Term, last: int) -> Fraction | None:
    """A simple fraction below 1 that the ratios of neighbouring terms seem not to exceed."""
    world, ratios = World(0), []
    for at in (last + ahead for ahead in _AHEAD):
        this, following = (Example(world, {k.key: each}).value(body) for each in (at, at + 1))
        if this is None or following is None or this < 0:
            return None
        ratios.append(following / this if this else 0)
    is_rising = ratios[-1] > ratios[0] + 1 / _GRAIN / 2
    ratio = Fraction(math.ceil(max(ratios) * _GRAIN - 1e-9), _GRAIN)
    return ratio if ratio < 1 and not is_rising else None
