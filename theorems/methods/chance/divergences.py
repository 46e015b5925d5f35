"""What the standard theorems say of the divergences in a goal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.laws import instance
from pacproof.checks.prover.auto.structure.parts import outer_parts
from pacproof.checks.prover.auto.structure.steps import Step, conjoined, parts_of
from pacproof.theorems.classics.information import bretagnolle_huber, pinsker_general
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.means import expectation
from pacproof.theorems.library.divergences import transport, variation, variational
from pacproof.theorems.library.divergences.definitions import relative_entropy, total_variation
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.methods.chance.moments import centre_of, light_above, proxy_of
from pacproof.theorems.methods.chance.scene import Scene, Space, calls
from pacproof.theorems.methods.chance.simplify import is_about_chance


def divergences_in(formula: Term) -> list[Term]:
    return [
        e for e in outer_parts(formula) if calls(e, relative_entropy) or calls(e, total_variation)
    ]


def about_divergences(scene: Scene, goal: Term) -> Iterator[Callable[[], Step]]:
    stated = (fact.statement for fact in scene.context.facts)
    found = {e.key: e for formula in (goal, *stated) for e in divergences_in(formula)}
    for call in found.values():
        laws = call.args[1:]
        means = [
            e for e in outer_parts(goal) if is_about_chance(e) and any(map(e.args[0].same, laws))
        ]
        events = [e.args[1] for e in means if e.data is measure]
        yield partial(_variation, scene, call.args, events)
        yield partial(scene.cite, variation.variation_is_symmetric, *call.args)
        if call.data is relative_entropy:
            yield partial(scene.cite, variational.divergence_is_nonnegative, *call.args)
            yield partial(scene.cite, pinsker_general.claim, *call.args)

            yield from (partial(scene.cite, bretagnolle_huber.claim, *call.args, e) for e in events)
            for mean in (e for e in means if e.data is expectation and e.args[0].same(laws[1])):
                space, value = Space.of(scene, mean)
                yield partial(_transported, space, call, value)
                if calls(value, exp):
                    yield partial(
                        scene.cite,
                        variational.donsker_varadhan,
                        *call.args,
                        space.rv(value.args[0]),
                    )


def _transported(space: Space, divergence: Term, value: Term) -> Step:
    """Under the other law, the mean of a value with a light tail is little larger."""
    light = next(light_above(space, value))()
    values = space.rv(value), light.right, centre_of(space, value, light), proxy_of(light)
    return space.scene.cite(transport.mean_moves_little, *divergence.args, *values, given=[light])


def _variation(scene: Scene, laws: Sequence[Term], events: Sequence[Term]) -> Step:
    """It lies between 0 and 1, and bounds the difference on each of these events."""
    on_each, _, *ends = parts_of(scene.cite(variation.variation_is_least_bound, *laws))
    gaps = (instance(on_each, [event], scene.context.check) for event in events)
    return conjoined([*ends, *filter(None, gaps)])
