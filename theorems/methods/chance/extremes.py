"""What the standard theorems say of the mean of a maximum, and of the value at a minimiser."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import pacproof as pp
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure import moves
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, poly_of
from pacproof.checks.prover.auto.structure.parts import outer_parts, replaced, size_of
from pacproof.checks.prover.auto.structure.steps import Step, conjoined, generalized, parts_of
from pacproof.theorems.classics.concentration import sub_gaussian_maximum
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.chance.expectation import values
from pacproof.theorems.library.chance.tails import maxima, proxies
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.functions.finite_sets import lists_all
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.methods.chance.arithmetic import plainly
from pacproof.theorems.methods.chance.covering import by_members, minimised
from pacproof.theorems.methods.chance.forms import affine, over_range, range_of_values
from pacproof.theorems.methods.chance.moments import centre_of, light_above, proxy_of, two_sided
from pacproof.theorems.methods.chance.outcomes import chance_in, means_compared
from pacproof.theorems.methods.chance.scene import Scene, Space, calls, needed
from pacproof.theorems.methods.chance.side_conditions import random_members

Ways = Iterator[Callable[[], Step]]


def about_maximum(space: Space, largest: Term) -> Ways:
    low, high, family = largest.args
    members = over_range(space, low, high, family)
    inner, term, index = members.inner, members.term, members.typical.at

    def uniform(term: Term) -> Iterator[Term]:
        """The term, or else bounds on it, that do not depend on the index."""
        normal = inner.context.normal(term)
        if index.key not in normal.free:
            yield normal
            return
        yield from (e for e in bounds_on(inner, normal) if index.key not in e.free)
        if (largest := range_of_values(inner._replace(point=index), term)[1]) is not None:
            yield inner.context.normal(largest)
        yield max_between(low, high, members.typical.family(term))

    def by_lightness(way: Callable[[], Step]) -> Step:
        light = way()
        centre, proxy = next(uniform(centre_of(inner, term, light))), next(uniform(proxy_of(light)))
        values = inner.rv(term - centre), light.right, ONE, proxy_of(light), proxy
        fits = ONE**2 * proxy_of(light) <= proxy
        smaller = needed(plainly(inner.context, fits, partial(moves.prove, 1)), fits)
        each = inner.cite(proxies.smaller_is_light_above, *values, given=[light, smaller])
        return space.cite(
            proxies.mean_of_light_maximum,
            members.variables(term),
            low,
            high,
            centre,
            proxy,
            given=[members.typical.for_each(each)],
        )

    def of_sizes(value: Term) -> Step:
        proxy = next(uniform(proxy_of(two_sided(inner, value))))
        root = (
            proxy.args[0]
            if proxy.op == "mul"
            and proxy.args[0].same(proxy.args[1])
            and space.context.check(proxy.args[0] > 0)
            else sqrt(proxy)
        )
        return conjoined(
            parts_of(
                space.cite_with_law(
                    sub_gaussian_maximum.claim, members.variables(value), low, high, root
                )
            )[2:]
        )

    if (value := size_of(term)) is not None:
        yield partial(of_sizes, value)
    else:
        yield from (partial(by_lightness, way) for way in islice(light_above(inner, term), 2))


def bounds_on(space: Space, term: Term) -> Iterator[Term]:
    """Upper bounds that hypotheses give for a multiple of the term."""
    own = poly_of(term)
    for fact in space.scene.said(term):
        if fact.op in ORDERS and fact.args[0].sort is REAL:
            low, high = fact.args
            low, high = (low.args[0], high**2) if calls(low, sqrt) else (low, high)
            other = poly_of(space.context.normal(low))
            for power_, known in ((1, other), (2, other * other)):
                if len(known.terms) == 1 and (item := next(iter(known.terms.items())))[0]:
                    factor, rest = own.divided(item[0])
                    if factor and not rest:
                        yield space.context.normal(
                            factor.scaled(1 / item[1]).term() * (high if power_ == 1 else high**2)
                        )


def by_each_member(space: Space, value: Term) -> Ways:
    for _, atom in affine(space, value).parts:
        if calls(atom, max_between):
            members = over_range(space, *atom.args)
            yield partial(
                space.cite, values.maximum_of_means, members.variables(members.term), *atom.args[:2]
            )


def by_exponentials(scene: Scene, goal: Term) -> Ways:
    """For the mean of a maximum, at a rate by which the goal divides."""
    rates = [e.args[1] for e in outer_parts(goal) if e.op == "div" and e.args[1].op == "var"]
    for call in chance_in(goal):
        space, value = Space.of(scene, call)
        if calls(value, max_between) and any(calls(e, log) for e in outer_parts(goal)):
            members = over_range(space, *value.args)
            for rate in rates[:1]:
                yield partial(
                    space.cite,
                    maxima.maximum_by_moments,
                    members.variables(members.term),
                    *value.args[:2],
                    rate,
                )


def for_minimisers(space: Space, value: Term) -> Ways:
    """The mean of the least value is at most that of each member's."""

    def at_each(objective: Term, chosen: Term) -> Step:
        inner, member = space.context.fixing(chosen.sort)
        step = means_compared(
            space.at(space.scene.within(inner)),
            objective(chosen) <= objective(member),
            Context.check,
        )
        return generalized(member, step)

    for fact in space.scene.facts(lists_all, value):
        members = fact.args[0]
        for chosen in random_members(space, value, members)[:1]:
            for objective in minimised(space, chosen):
                yield partial(at_each, objective, chosen)
                if not (excess := value - objective(chosen)).args[1].same(value):
                    index = variable("listed_", INT)
                    gaps = bind("lambda", index, replaced(excess, chosen, members[index - 1]))
                    worst = max_between(1, pp.length(members), gaps)
                    yield partial(
                        means_compared, space, value <= objective(chosen) + worst, by_members
                    )
                    yield from about_maximum(space, worst)
