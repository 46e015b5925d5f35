"""Unrolls a recursion whose rate and whose increment do not change from step to step."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import between
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.substitution import bind, substitute
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.knowledge import SIDE, known
from pacproof.checks.prover.auto.structure.laurent import ONE, Poly, literal, poly_of
from pacproof.checks.prover.auto.structure.laws import cited
from pacproof.checks.prover.auto.structure.parts import arguments_in, closed_parts
from pacproof.checks.prover.auto.structure.potentials import measures_of, offsets_in
from pacproof.checks.prover.auto.structure.reductions import by_elimination, eliminations
from pacproof.checks.prover.auto.structure.steps import Step, carried_back
from pacproof.checks.prover.auto.structure.universals import equations_in, universals_of

_MOST_ELIMINATED = 3
_MOST_KEPT = 4
_MOST_QUANTITIES = 8


def by_unrolling(context: Context, goal: Term, each_step: Prove, then: Prove) -> Step | None:
    """The goal, once each recursion in its families is carried to the index that it has."""
    bounds = [
        bound
        for (family, place), end in arguments_in(goal)
        if place == 1 and end.sort is INT and end.free
        for bound in _bounds(context, family, end, each_step)
        if bound.statement.key not in context.stated
    ]
    if not bounds:
        return None
    inner, equation = context.knowing(*bounds), context.rewriting(goal)
    facts = list(map(inner.normalised, bounds))
    step = by_elimination(inner, equation.right if equation else goal, facts, then)
    if step := carried_back(step, equation) if step else each_step(inner, goal):
        context.shared.prover.method = "the recursion, unrolled"
    return step


def _bounds(context: Context, family: str, end: Term, prove: Prove) -> list[Step]:
    def work() -> list[Step]:
        counting, k = context.fixing(INT)
        found = []
        for quantity in islice(_quantities(context, family, k), _MOST_QUANTITIES):
            for start in (literal(0, INT), literal(1, INT)):
                inside = counting.assuming(between(start, k, end - 1))
                with suppress(Rejected):
                    if step := _unrolled(
                        context, inside, bind("lambda", k, quantity), k, (start, end), prove
                    ):
                        found.append(step)
                        break
        return found

    return context.once(("unrolled", family, end.key), work, [])


def _quantities(context: Context, family: str, k: Term) -> Iterator[Term]:
    """Terms in entry k of the family, of which the facts may bound the growth."""
    for universal in (each for fact in context.facts for each in universals_of(fact)):
        body, (index, *others) = universal.body, universal.variables
        if others or index.sort is not INT or body.op not in ORDERS or body.args[0].sort is INT:
            continue
        low, high = (offsets_in(side, index).get(family, ()) for side in body.args)
        for own, other, side in ((low, high, body.args[0]), (high, low, -body.args[1])):
            if own and other and min(own) > max(other):
                yield substitute(side, [index], [poly_of(k - max(own)).term(INT)])
    for equation in equations_in(context):
        if equation.head.key == family and equation.is_recursive and len(equation.arguments) == 1:
            state = equation.head(k)
            parts = (p for formula in context.shared.originals for p in closed_parts(formula))
            fixed = list(
                {p.key: p for p in parts if p.op == "var" and p.sort is state.sort}.values()
            )
            for measure in measures_of(context, state, fixed, with_products=True):
                yield from (measure, -measure)


def _unrolled(
    context: Context,
    inside: Context,
    quantity: Term,
    k: Term,
    ends: tuple[Term, Term],
    prove: Prove,
) -> Step | None:
    for rate, increment in rates_of(inside, quantity(k), quantity(k + 1), k):
        if rate.same(ONE):
            decaying = quantity(k) - increment * k
        elif context.check(rate < 1) or context.check(rate > 1):
            decaying = quantity(k) - context.normal(increment / (1 - rate))
        else:
            continue
        values = *ends, bind("lambda", k, decaying), rate
        laws = [roles.recursion_unrolled]
        if any(part.data is roles.exp for part in closed_parts(context.shared.originals[0])):
            # The goal has an exponential where the power would stand.
            laws.insert(0, roles.recursion_decays)
        return next(
            filter(None, (cited(law, values, partial(prove, context)) for law in laws)), None
        )
    return None


def rates_of(inside: Context, now: Term, following: Term, k: Term) -> Iterator[tuple[Term, Term]]:
    """Each q and c for which the facts seem to give that the next value is at most q·now + c."""

    def varies(part: Term) -> bool:
        return k.key in part.free

    present = poly_of(inside.normal(now))
    groups = present.grouped(varies)
    if (leading := next(filter(None, groups), None)) is None:
        return
    facts = known(inside, [following, now], SIDE)
    level = [-poly_of(inside.normal(following))]
    for _ in range(_MOST_ELIMINATED + 1):
        for lower in level:
            share = (-lower).grouped(varies).get(leading, Poly())
            rate = inside.normal(share.term() / groups[leading].term())
            increment = inside.normal((-lower).term() - rate * present.term())
            if share and not varies(increment):
                yield rate, increment
        reduced = (
            poly_of(inside.normal(lower.term() - product.right / positive.right))
            for lower in level
            for part, positive, product, _ in eliminations(inside, lower, facts)
            if varies(part) and not any(part.key in monomial for monomial in present.terms)
        )
        level = list(islice(reduced, _MOST_KEPT))
