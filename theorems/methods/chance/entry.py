"""What the prover gets for a goal that has a probability space."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import pacproof as pp
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover import marks
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE
from pacproof.checks.prover.auto.structure.parts import compares_numbers
from pacproof.checks.prover.auto.structure.steps import Step, follows
from pacproof.theorems.library.chance.definitions import independence, named, time
from pacproof.theorems.library.chance.definitions import means as of_means
from pacproof.theorems.library.chance.definitions import space as of_space
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.events.almost_sure import probability_of_complement
from pacproof.theorems.library.chance.tails import proxies
from pacproof.theorems.library.divergences.definitions import (
    has_finite_divergence,
    relative_entropy,
    total_variation,
)
from pacproof.theorems.library.families.ranks import kth_smallest_between
from pacproof.theorems.library.functions.finite_sets import lists_all
from pacproof.theorems.library.laws import definitions as of_laws
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.methods.chance.arithmetic import is_plain, plainly
from pacproof.theorems.methods.chance.covering import by_members
from pacproof.theorems.methods.chance.divergences import divergences_in
from pacproof.theorems.methods.chance.events import Target
from pacproof.theorems.methods.chance.means import by_standard_facts, signs_of
from pacproof.theorems.methods.chance.naming import names_among
from pacproof.theorems.methods.chance.outcomes import by_outcomes, chance_in
from pacproof.theorems.methods.chance.scene import Scene, Space, calls, first_of
from pacproof.theorems.methods.chance.side_conditions import scene_of, with_proxy
from pacproof.theorems.methods.chance.simplify import simplified
from pacproof.theorems.methods.chance.surely import by_outcome


def settled(context: Context, formula: Term) -> Step | None:
    scene = scene_of(context)
    if compares_numbers(formula):
        return (
            by_outcomes(scene, formula, Context.check) if chance_in(formula, is_deep=True) else None
        )
    return scene.settled(formula)


def attacked(context: Context, goal: Term, prove: Prove) -> Step | None:
    return None if is_plain(context) else first_of(_ways(scene_of(context), goal, prove))


def _ways(scene: Scene, goal: Term, prove: Prove) -> Iterator[Callable[[], Step | None]]:
    def plain(context: Context, formula: Term) -> Step | None:
        return plainly(context, formula, prove)

    if calls(goal, almost_surely):
        yield partial(by_outcome, *Space.of(scene, goal), by_members)
        yield partial(by_outcome, *Space.of(scene, goal), plain)
    elif calls(goal, named.is_sub_gaussian) or calls(goal, named.is_centred_sub_gaussian):
        yield partial(with_proxy, scene, goal, plain)
    elif goal.op != "call" and divergences_in(goal):
        yield partial(by_standard_facts, scene, goal, prove)
    elif goal.op != "call" and chance_in(goal, is_deep=True):
        if goal.op == "le":
            inside = [e.args[1](scene.point(e.args[1])) for e in goal.args if calls(e, measure)]
            signs = [step for each in (goal, *inside) for step in signs_of(scene, each)]
            yield from _for_probabilities(scene.within(scene.context.knowing(*signs)), goal, prove)
        if compares_numbers(goal):
            yield partial(by_outcomes, scene, goal, Context.check)
        if compares_numbers(goal) and scene.facts(lists_all, goal):
            yield partial(by_outcomes, scene, goal, prove, by_members)
        yield partial(by_standard_facts, scene, goal, prove)
        if compares_numbers(goal):
            yield partial(by_outcomes, scene, goal, prove)


def _for_probabilities(
    scene: Scene, goal: Term, prove: Prove
) -> Iterator[Callable[[], Step | None]]:
    low, high = goal.args

    def at_least() -> Step | None:
        space, condition = Space.of(scene, high)
        is_complement = low.op == "sub" and low.args[0].same(ONE)
        step = Target(space, ~condition, low.args[1] if is_complement else 1 - low, prove).proof()
        return step and follows(goal, step, space.cite(probability_of_complement, high.args[1]))

    if calls(low, measure):
        yield Target(*Space.of(scene, low), high, prove).proof
    if calls(high, measure):
        yield at_least


marks.method("settle", settled)
marks.method("simplify", simplified)
marks.method("attack", attacked)
marks.method("name", names_among)

# Their lemmas serve better than their definitions. The others are opened at once.
_ABBREVIATIONS = of_space.conditional_probability, of_space.value_where, of_space.holds_where
for _module in (independence, named, time, of_means, of_space, of_laws):
    for _symbol in vars(_module).values():
        if isinstance(_symbol, pp.Symbol) and _symbol not in _ABBREVIATIONS:
            marks.role(_symbol)
for _symbol in (
    proxies.is_light_above,
    kth_smallest_between,
    has_finite_divergence,
    relative_entropy,
    total_variation,
):
    marks.role(_symbol)
