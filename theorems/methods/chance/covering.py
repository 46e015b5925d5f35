"""Wider events: those that hypotheses bound, and those that range over a finite class."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import conjuncts, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, open_binder, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.lemma_stock import fact_of
from pacproof.checks.prover.auto.rulebook import conclusion_of
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import poly_of
from pacproof.checks.prover.auto.structure.laws import cited, instance
from pacproof.checks.prover.auto.structure.parts import (
    closed_parts,
    compares_numbers,
    gap_of,
    is_aggregate,
    outer_parts,
    replaced,
)
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    assumed,
    carried_back,
    discharged,
    done,
    exhibited,
    follows,
    in_outline,
    parts_of,
    specialized,
    symmetric,
)
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.events.almost_sure import probability_of_complement
from pacproof.theorems.library.chance.expectation.limits import vanishes_with_mean
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.families.lemmas.extremes import max_is_attained
from pacproof.theorems.library.functions.finite_sets import lists_all
from pacproof.theorems.library.functions.lemmas.finite_sets import max_over_bounds
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.methods.chance.arithmetic import is_linear_logic
from pacproof.theorems.methods.chance.forms import affine
from pacproof.theorems.methods.chance.scene import Scene, Space, calls, needed
from pacproof.theorems.methods.chance.side_conditions import random_members

_MOST_MEMBERS = 4

Cover = tuple[Space, Term, Step | None]


def bounded_events(space: Space, condition: Term) -> Iterator[Callable[[], Step]]:
    """Ways to an upper bound on a probability, from a hypothesis about it or its complement."""
    scene = space.scene

    def bound(fact: Callable[[], Step], side: int) -> Step:
        step = fact()
        own, other = step.statement.args[side], step.statement.args[1 - side]
        if side == 0:
            return follows(own <= other, step)
        whole = space.cite(probability_of_complement, own.args[1])
        return follows(whole.statement.args[0] <= 1 - other, step, whole)

    def ways(formula: Term, fact: Callable[[], Step]) -> Iterator[Callable[[], Step]]:
        for side, own in enumerate(formula.args if compares_numbers(formula) else ()):
            is_near = calls(own, measure) and not _functions(own.args[1]).isdisjoint(
                _functions(condition)
            )
            if is_near and own.args[0].same(space.mean):
                yield partial(bound, fact, side)
                if formula.op == "eq":
                    yield partial(bound, lambda: symmetric(fact()), 1 - side)

    for formula in {each.key: each for each in scene.said(condition)}.values():
        if formula.op != "forall":
            yield from ways(formula, partial(scene.step, formula))
        elif formula.data is REAL and (level := _level_for(space, formula, condition)) is not None:
            yield from ways(
                conclusion_of(open_binder(formula, level)),
                partial(_at_level, scene, formula, level),
            )


def _functions(term: Term) -> set[str]:
    return {e.key for e in subterms(term) if e.op == "var" and e.sort.name == "Fun"}


def _at_level(scene: Scene, fact: Term, level: Term) -> Step:
    return needed(instance(scene.step(fact), [level], scene.context.check), fact)


def _level_for(space: Space, fact: Term, condition: Term) -> Term | None:
    """The value of its variable at which a hypothesis about all levels is about this event."""
    level = variable("level_", REAL)
    events = [
        e.args[1](space.point)
        for e in conclusion_of(open_binder(fact, level)).args
        if calls(e, measure)
    ]
    if not events or events[0].op not in ORDERS or condition.op not in ORDERS:
        return None
    theirs, mine = (poly_of(space.context.normal(gap_of(e))) for e in (events[0], condition))
    for other in (mine, -mine):
        slope, rest = (theirs - other).divided((level.key,))
        value = rest.scaled(-1 / slope.constant).term() if slope.constant else None
        if value is not None and not space.varies(value) and level.key not in value.free:
            return value
    return None


def minimised(space: Space, chosen: Term) -> Iterator[Term]:
    """The functions of which a random member is said to be a minimiser."""
    for fact in space.scene.holding(almost_surely, chosen):
        for part in conjuncts(fact.args[1](space.point)):
            if part.op == "forall" and part.data is chosen.sort:
                member = variable("member_", chosen.sort)
                best = conclusion_of(open_binder(part, member))
                for own, other in (best.args, best.args[::-1]) if best.op == "le" else ():
                    if replaced(other, member, chosen).same(own) and member.key in other.free:
                        yield bind("lambda", member, other if best.args[0] is own else -other)


def covers_by_members(space: Space, condition: Term) -> Iterator[Callable[[], Cover]]:
    """For an event about a member of a finite class that the outcome chooses."""
    for fact in space.scene.facts(lists_all, condition):
        for chosen in random_members(space, condition, fact.args[0])[:1]:
            member = variable("member_", chosen.sort)
            case = replaced(condition, chosen, member)
            some = bind("exists", member, case)
            if space.varies(case):
                inclusion = discharged(condition, exhibited(some, chosen, assumed(condition)))
                yield partial(_as_it_is, space, some, inclusion)
            for objective in minimised(space, chosen):
                yield partial(_by_consistency, space, member, case, objective)
                yield partial(_by_deviations, space, condition, member, objective(member))


def _as_it_is(space: Space, wider: Term, inclusion: Step) -> Cover:
    return space, wider, inclusion


def _by_deviations(space: Space, condition: Term, member: Term, objective: Term) -> Cover:
    """A minimiser is worse than the best by a slack only if some member deviates by half that."""
    while condition.op in ("exists", "not", "forall"):
        condition = condition.args[0] if condition.op == "not" else open_binder(condition, member)
    if condition.op not in ORDERS:
        raise Rejected("the event compares nothing")
    gap = poly_of(gap_of(condition))
    slack = gap.where(
        lambda factors: (
            not any(e.sort.is_variable or is_aggregate(e) for f in factors for e in closed_parts(f))
        )
    )
    half = slack.term() / 2
    half = half if space.context.check(half >= 0) else -half
    value = affine(space, objective).random
    return space, bind("exists", member, abs(value - space.E(value)) >= half), None


def _by_consistency(space: Space, member: Term, case: Term, objective: Term) -> Cover:
    """If some member makes no loss on average, a minimiser makes none on the sample."""
    stated = [e for fact in space.context.facts for e in outer_parts(fact.statement)]
    attained = (_about_largest(space.context, e, ()) for e in stated if calls(e, max_between))
    space = space.knowing(*(fact for each in attained for fact in each))
    facts = (fact.statement for fact in space.context.facts)
    named = (e for fact in facts for e in closed_parts(fact) if e.sort is member.sort)
    for best in {each.key: each for each in named}.values():
        loss = objective(best)
        if space.context.check(space.E(loss) <= 0):
            none = space.cite_with_law(vanishes_with_mean, space.rv(loss), space.E(loss))
            return (
                space.knowing(none),
                bind("exists", member, case & (objective(member) <= 0)),
                None,
            )
    raise Rejected("no member is known to make no loss")


def by_members(context: Context, goal: Term) -> Step | None:
    """By linear reasoning about the members that are named, chosen, or attain a maximum."""
    if goal.op in ("forall", "implies"):
        return context.within(goal, by_members)
    listings = [
        fact.statement.args[0] for fact in context.facts if calls(fact.statement, lists_all)
    ]
    facts = [fact for fact in context.facts if fact.statement.op != "call"]
    formulas = [goal, *(fact.statement for fact in facts)]
    for part in {e.key: e for formula in formulas for e in outer_parts(formula)}.values():
        if calls(part, max_between):
            facts += _about_largest(context, part, listings)
    sorts = {each.sort.args[0] for each in listings}
    formulas = [goal, *(fact.statement for fact in facts)]
    named = {e.key: e for formula in formulas for e in closed_parts(formula) if e.sort in sorts}
    given = [fact for fact in facts if compares_numbers(fact.statement)]
    for member in list(named.values())[:_MOST_MEMBERS]:
        for fact in facts:
            if fact.statement.op == "forall" and fact.statement.data is member.sort:
                given += parts_of(specialized(fact, member))
        if goal.op == "exists" and goal.data is member.sort:
            case = open_binder(goal, member)
            given.append(discharged(case, exhibited(goal, member, assumed(case))))
    if not named:
        return None
    normal = [context.normalised(fact) for fact in given if fact.statement.op != "forall"]
    equation = context.rewriting(goal)
    step = in_outline(equation.right if equation else goal, is_linear_logic, *normal)
    return done(carried_back(step, equation).derive())


def _about_largest(context: Context, largest: Term, listings: Sequence[Term]) -> list[Step]:
    """It is attained, and over a finite class it bounds the value at every member."""
    facts = parts_of(needed(cited(max_is_attained, largest.args, context.check), largest))
    index = variable("listed_", INT)
    for members in listings:
        member = variable("member_", members.sort.args[0])
        value = replaced(largest.args[2](index), members[index - 1], member)
        if index.key not in value.free:
            general = done(fact_of(max_over_bounds)(members, bind("lambda", member, value)).theorem)
            facts += filter(None, [instance(general, (), context.check)])
    return facts
