"""Steps that follow an event's formula down to comparisons of measurable variables."""

from collections.abc import Iterator

import pacproof as pp
from pacproof.checks.prover.facts import Fact
from pacproof.theorems.library.chance.definitions.space import is_subalgebra
from pacproof.theorems.library.chance.events import comparisons
from pacproof.theorems.library.chance.tactics import almost_sure
from pacproof.theorems.library.chance.tactics.steps import MEMBER, Situation
from pacproof.theorems.library.laws.algebras import by_closure, holds_all_and_nothing, same_members
from pacproof.theorems.library.laws.definitions import is_measurable, is_sigma_algebra
from pacproof.theorems.library.laws.measurable import constant_is_measurable

_COMPARISONS = {
    "lt": comparisons.less_is_event,
    "le": comparisons.at_most_is_event,
    "eq": comparisons.equal_is_event,
}


def opened(function: pp.Term, known: Situation) -> tuple[pp.Term, pp.Term]:
    """A new outcome, and the value of the function there."""
    point = known.point(function)
    return point, function(point)


def _by_connectives(goal: pp.Term, known: Situation, point: pp.Term, condition: pp.Term) -> Fact:
    def atom(q: pp.Proof, part: pp.Term) -> None:
        within = known.knowing(fact.theorem for fact in q._in_force())
        q.qed(Fact(within.prove(q.goal)), only=True)

    scratch, needed = pp.Proof(goal), is_sigma_algebra(goal.args[0])
    scratch.have(needed, Fact(known.prove(needed)), only=True)
    return by_closure(scratch, goal.args[0], point, condition, atom)


def _event_by_shape(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, members = goal.args
    point, condition = opened(members, known)
    op, parts = condition.op, condition.args
    is_countable = op in ("forall", "exists") and condition.data in (pp.INT, pp.NAT)
    other = None
    if point.key not in condition.free:
        yield holds_all_and_nothing(G, condition)
    elif op in ("not", "and", "or", "implies") or is_countable:
        yield _by_connectives(goal, known, point, condition)
    elif op in _COMPARISONS and parts[0].sort is pp.REAL:
        yield _COMPARISONS[op](G, *(pp.function_of(point, side) for side in parts))
    elif op in _COMPARISONS and parts[0].sort is pp.INT:
        other = pp.Term(op, tuple(pp.lift(side, pp.REAL) for side in parts))
    elif op == "eq" and parts[0].sort is pp.BOOL:
        other = pp.all_of(pp.implies(*parts), pp.implies(*parts[::-1]))
    elif op == "ite":
        other = pp.all_of(pp.implies(*parts[:2]), pp.implies(~parts[0], parts[2]))
    if other is not None:
        yield same_members(G, members, pp.function_of(point, other))


def _event_of_smaller(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, members = goal.args
    for formula in known.facts(MEMBER, goal):
        if formula.args[1].same(members) and not formula.same(goal):
            yield comparisons.event_of_larger(G, formula.args[0], members)


def _measurable_in_smaller(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, X = goal.args
    point, value = opened(X, known)
    if point.key not in value.free:
        yield constant_is_measurable(G, value)
    for formula in known.facts(is_measurable, X):
        if formula.args[1].same(X) and not formula.same(goal):
            yield comparisons.measurable_in_larger(G, formula.args[0], X)


def _within(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    larger, smaller = goal.args
    if larger.same(smaller):
        yield comparisons.within_itself(larger)
    for formula in known.facts(is_subalgebra, smaller):
        if formula.args[1].same(smaller) and not formula.same(goal):
            yield comparisons.within_larger(larger, formula.args[0], smaller)


STEPS = almost_sure.STEPS.extended(
    {
        MEMBER: [_event_of_smaller, _event_by_shape],
        is_measurable: [_measurable_in_smaller],
        is_subalgebra: [_within],
    }
)
have, use, qed, algebra = STEPS.have, STEPS.use, STEPS.qed, STEPS.algebra
