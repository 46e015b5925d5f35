"""Proves that something exists: a large or a small constant, a term of the problem, or an index."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import mul

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import floor, for_all, implies, variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover import tautologies
from pacproof.checks.prover.algebra import by_arithmetic
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.knowledge import SIDE, gathered
from pacproof.checks.prover.auto.structure.laurent import literal
from pacproof.checks.prover.auto.structure.parts import outer_parts
from pacproof.checks.prover.auto.structure.steps import Step, discharged, exhibited
from pacproof.checks.prover.auto.witnesses import candidates

_MOST_TRIED = 7
_LARGE = 100


def constants(context: Context, term: Term, *apart: Term) -> Iterator[Term]:
    """A bound that holds with some constant mostly holds with every larger one."""
    variables = (p for p in subterms(term) if p.op == "var" and p.sort in (INT, REAL))
    parameters = [lift(each, REAL) for each in variables if not any(map(each.same, apart))]
    if parameters:
        yield _LARGE * reduce(mul, (_size(context, each) for each in parameters))
    yield literal(_LARGE)


def _values(context: Context, goal: Term) -> Iterator[Term]:
    stated = [fact.statement for fact in context.facts]
    usual = list(islice(candidates(goal, stated), _MOST_TRIED))
    is_constant = any(part.op == "forall" for part in subterms(goal))
    if goal.data in (REAL, INT) and is_constant:
        large = list(constants(context, goal))
        if goal.data is INT:
            yield from (floor(each) if each.free else literal(_LARGE, INT) for each in large)
        else:
            yield from (each for constant in large for each in (constant, 1 / constant))
    facts = gathered(context, [goal], SIDE).stated
    parts = (part for fact in facts for part in outer_parts(fact.statement))
    yield from (part for part in parts if part.op == "choose" and part.sort is goal.data)
    yield from usual


def _size(context: Context, parameter: Term) -> Term:
    """At least 1, and large wherever the parameter nears an end of its range."""
    ends = [each for each in (parameter, 1 - parameter, parameter - 1) if context.check(each > 0)]
    return reduce(mul, [1 + 1 / each for each in ends], 1 + abs(parameter))


def by_witness(context: Context, goal: Term, prove: Prove) -> Step | None:
    values = {value.key: value for value in _values(context, goal)}
    for value in islice(values.values(), _MOST_TRIED + 2):
        step = context.attempt(0.4, lambda: prove(context, open_binder(goal, value)))  # noqa: B023
        if step is not None:
            return exhibited(goal, value, step)
    return None


def by_contradiction(context: Context, goal: Term, prove: Prove) -> Step | None:
    """If nothing had the property, some sum or maximum would be impossible."""
    point = variable("point_", goal.data)
    body = open_binder(goal, point)
    *guards, last = body.args if body.op == "and" else (body,)
    if last.op not in ("le", "lt"):
        return None
    opposite = Term("lt" if last.op == "le" else "le", last.args[::-1])
    denial = for_all(point, implies(*guards, opposite) if guards else opposite)
    if (absurd := prove(context.assuming(denial), FALSE)) is None:
        return None

    def derive() -> Theorem:
        nothing = rules.assume(~goal)
        holds = rules.discharge(body, rules.exhibit(goal, point, rules.assume(body)))
        fails = by_arithmetic(open_binder(denial, point), [nothing, holds])
        refuted = rules.detach(discharged(denial, absurd).derive(), rules.generalize(point, fails))
        return rules.detach(tautologies.absurdity(goal), rules.discharge(~goal, refuted))

    return Step(goal, derive)
