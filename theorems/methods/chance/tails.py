"""The standard tail bounds, each fitted to an event by a shift, a scale and a sign."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, factors_of, poly_of
from pacproof.checks.prover.auto.structure.parts import closed_parts, is_aggregate, outer_parts
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    assumed,
    discharged,
    exhibited,
    generalized,
)
from pacproof.checks.prover.facts import Source
from pacproof.theorems.classics.concentration import bennett
from pacproof.theorems.classics.martingales import azuma, ville
from pacproof.theorems.classics.moments import cantelli
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.chance.definitions.independence import independent
from pacproof.theorems.library.chance.definitions.means import (
    expectation,
    is_square_integrable,
    variance_of,
)
from pacproof.theorems.library.chance.definitions.time import history, is_filtration, is_martingale
from pacproof.theorems.library.chance.events.almost_sure import surely_of_always
from pacproof.theorems.library.chance.events.covers import within_event
from pacproof.theorems.library.chance.expectation import inequalities
from pacproof.theorems.library.chance.martingales.ville import ville_by_then
from pacproof.theorems.library.chance.tails import proxies, vanishing
from pacproof.theorems.library.families.lemmas.sums import telescoping
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.real_powers import real_power
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.methods.chance.forms import (
    MINUS,
    Affine,
    Range,
    Total,
    added,
    affine,
    as_total,
    filtrations,
    over_range,
    range_of_values,
    scaled,
)
from pacproof.theorems.methods.chance.moments import (
    by_chernoff,
    centre_of,
    light_above,
    proxy_of,
    two_sided,
)
from pacproof.theorems.methods.chance.scene import Space, calls
from pacproof.theorems.methods.chance.simplify import is_about_chance
from pacproof.theorems.methods.chance.surely import by_outcome


class Way(NamedTuple):
    """`bound` gives that the probability of some wider event is at most some number."""

    name: str
    bound: Callable[[], Step]


def is_exponential(space: Space, term: Term) -> bool:
    """Whether the term or a hypothesis has the look of an exponential bound."""
    stated = (fact.statement for fact in space.context.facts)
    parts = (part for each in (term, *stated) for part in outer_parts(each))
    return any(part.op == "call" and part.data in (exp, log, power, real_power) for part in parts)


def tail_bounds(space: Space, gap: Term, wanted: Term) -> Iterator[Way]:
    """For an event on which the gap is not negative, the likeliest first."""
    form = affine(space, gap)
    if not form.parts:
        return
    value, level = form.random, scaled(MINUS, form.offset)
    groups = [_by_exponents(space, form, value, level, wanted), _by_moments(space, value, level)]
    for group in groups if is_exponential(space, level + wanted) else groups[::-1]:
        yield from group


def _by_exponents(
    space: Space, form: Affine, value: Term, level: Term, wanted: Term
) -> Iterator[Way]:
    total = as_total(space, form)
    yield from _by_named_moments(space, form, level, wanted)
    if total is not None and level.same(ZERO) and len(form.parts) == 1:
        plain = over_range(space, total.low, total.high, form.parts[0][1].args[2])
        yield from vanishing_bounds(space, plain, vanishing.total_vanishes, wanted)
    yield from _for_martingales(space, form, total, level)
    lights = light_above(space, value)
    name = "the sub-Gaussian tail bound" if total is None else "Hoeffding's inequality"
    yield Way(name, partial(_by_lightness, space, value, level, next(lights)))
    yield from (Way("Chernoff's bound", way) for way in by_chernoff(space, value, level))
    if total is not None:
        yield from _by_variances(space, total, level)
    yield from (Way("", partial(_by_lightness, space, value, level, way)) for way in lights)


def _by_named_moments(space: Space, form: Affine, level: Term, wanted: Term) -> Iterator[Way]:
    """Markov's inequality for an exponential whose mean the statement speaks of."""
    stated = (fact.statement for fact in space.context.facts)
    means = (
        e for each in (level, wanted, *stated) for e in outer_parts(each) if calls(e, expectation)
    )
    for mean in {each.key: each for each in means if each.args[0].same(space.mean)}.values():
        if calls(value := mean.args[1](space.point), exp):
            exponent = affine(space, value.args[0])
            if exponent.parts and exponent.parts[0][1].same(form.parts[0][1]):
                rate = space.context.normal(exponent.parts[0][0] / form.parts[0][0])
                height = added([scaled(rate, level), exponent.offset])
                yield Way(
                    "Markov's inequality",
                    partial(
                        space.cite, proxies.markov_for_exponentials, space.rv(value.args[0]), height
                    ),
                )


def _by_lightness(space: Space, value: Term, level: Term, way: Callable[[], Step]) -> Step:
    light = way()
    excess = level - centre_of(space, value, light)
    return _unless_trivial(
        space,
        proxy_of(light),
        lambda inner: inner.cite(
            proxies.light_tail, light.right, proxy_of(light), excess, given=[light]
        ),
    )


def _unless_trivial(space: Space, proxy: Term, bound: Callable[[Space], Step]) -> Step:
    """The bound. If the proxy is not known to be positive, it is under that condition."""
    if space.context.check(proxy > 0):
        return bound(space)
    return discharged(proxy > 0, bound(space.assuming(proxy > 0)))


def vanishing_bounds(space: Space, total: Total, lemma: Source, wanted: Term) -> Iterator[Way]:
    """For the chance that the terms are all 0."""
    mean = total.inner.context.normal(total.inner.E(total.term))
    bases = [1 - e.args[0] for e in outer_parts(wanted) if calls(e, power)]
    least = [*bases, mean, *stated_bounds(total.inner, total.inner.E(total.term), is_upper=False)]
    for chance in (each for each in least if total.typical.at.key not in each.free):
        chance = (
            chance.args[1].args[1]
            if chance.op == "sub"
            and chance.args[1].op == "sub"
            and chance.args[1].args[0].same(ONE)
            else chance
        )
        values = total.variables(total.term), total.low, total.high, chance
        yield Way(
            "the product rule for independent variables",
            partial(space.scene.cite, lemma, total.size, *space.law, *values),
        )


def stated_bounds(space: Space, term: Term, *, is_upper: bool = True) -> Iterator[Term]:
    """Bounds on a mean or a variance that hypotheses give, perhaps for a multiple of it."""
    context = space.context
    own = poly_of(context.normal(term))
    first = next((m for m in own.in_order() if any(map(is_aggregate, factors_of(m)))), None)
    for fact in space.scene.said(term) if first else ():
        if fact.op in ORDERS and fact.args[0].sort is REAL:
            known, bound = fact.args if is_upper else fact.args[::-1]
            if not any(map(is_about_chance, closed_parts(known))) or any(
                map(is_about_chance, closed_parts(bound))
            ):
                continue
            other = poly_of(context.normal(known))
            for monomial, size in other.terms.items():
                factor = own.divided(monomial)[0].scaled(1 / size)
                if monomial and factor and not (own - factor * other):
                    yield scaled(factor.term(), bound)
                    break


def _by_variances(space: Space, total: Total, level: Term) -> Iterator[Way]:
    inner, term = total.inner, total.term
    mean = inner.E(term)
    centred, (low, high) = term - mean, range_of_values(inner, term)
    context = inner.context
    form = affine(inner, term)
    ends = [_times_stated(inner, form), None if high is None else high - mean]
    ends += [] if high is None or low is None else [high - low]
    limits = [context.normal(end) for end in ends if end is not None]
    limits = [each for each in limits if total.typical.at.key not in each.free]
    spread = total.of(inner.E(centred**2))
    spreads = [total.of(each) for each in stated_bounds(inner, inner.E(centred**2))]
    spreads += [*stated_bounds(space, spread), spread]
    if low is not None and high is not None:
        spreads.append(total.of((high - low) * (mean - low)))
    for name, claim in (("Bernstein's inequality", bennett.bernstein), ("", bennett.bennett)):
        for limit in {each.key: each for each in limits}.values():
            for proxy in spreads:
                values = (
                    total.variables(centred),
                    total.low,
                    total.high,
                    limit,
                    proxy,
                    level - total.of(mean),
                )
                yield Way(
                    name, partial(_unless_trivial, space, proxy, partial(_cited, claim, values))
                )


def _cited(claim: Source, values: Sequence[Term], space: Space) -> Step:
    return space.cite_with_law(claim, *values)


def _times_stated(space: Space, form: Affine) -> Term | None:
    """A bound on the deviation from the mean, if one is stated as such."""
    return range_of_values(
        space, form.random - added(scaled(c, space.E(atom)) for c, atom in form.parts)
    )[1]


def _for_martingales(space: Space, form: Affine, total: Total | None, level: Term) -> Iterator[Way]:
    if total is not None:
        yield from azuma_bounds(space, total, level)
    for factor, atom in form.parts:
        member = space.rv(atom)
        for fact in space.scene.holding(is_martingale, member) if member.op == "apply" else ():
            *_, X, first, _ = fact.args
            if X.same(member.args[0]) and not first.same(member.args[1]):
                start = X(first, space.point)
                steps = over_range(
                    space,
                    poly_of(first + 1).term(INT),
                    member.args[1],
                    partial(_increment, space, factor, X),
                )
                rest = space.context.normal(form.random - scaled(factor, atom - start))
                if (high := range_of_values(space, rest)[1]) is not None:
                    for way in azuma_bounds(space, steps, level - high):
                        yield Way(
                            way.name,
                            partial(
                                _telescoped,
                                space,
                                steps,
                                scaled(factor, atom - start),
                                level - high,
                                way.bound,
                            ),
                        )


def _increment(space: Space, factor: Term, family: Term, index: Term) -> Term:
    return scaled(factor, family(index, space.point) - family(index - 1, space.point))


def _telescoped(
    space: Space, steps: Total, value: Term, level: Term, bound: Callable[[], Step]
) -> Step:
    known, family = bound(), steps.typical.family
    member = affine(steps.inner, steps.term).parts[0]
    law = space.scene.cite(
        telescoping, steps.low, steps.high, family(steps.term), family(scaled(*member))
    )
    inner = space.knowing(generalized(space.point, law))
    return widened(inner, level <= value, known, Context.check)


def azuma_bounds(
    space: Space, total: Total, level: Term, *, is_maximal: bool = False
) -> Iterator[Way]:
    def bound(F: Term, low: Term, high: Term) -> Step:
        width = total.typical.family(high - low)
        values = (
            F,
            total.variables(total.term),
            total.variables(low),
            width,
            total.low,
            total.high,
            total.of((high - low) ** 2),
            level,
        )
        growing = space.scene.step(is_filtration(space.law[0], F, total.low - 1, total.high))
        known = space.knowing(growing).cite_with_law(azuma.claim, *values)
        if is_maximal:
            return known
        some = known.statement.args[0].args[1](space.point)
        last = open_binder(some, total.high)
        rise = generalized(
            space.point, discharged(last, exhibited(some, total.high, assumed(last)))
        )
        reached = space.cite(surely_of_always, space.rv(implies(last, some)), given=[rise])
        return space.cite(
            within_event, space.rv(last), space.rv(some), known.right, given=[known, reached]
        )

    families = space.scene.facts(independent, total.high) if is_maximal else ()
    for F in (*filtrations(space, total.high), *(history(*e.args[2:4]) for e in families)):
        low, high = range_of_values(total.inner, total.term)
        if low is not None and high is not None:
            yield Way("the Azuma–Hoeffding inequality", partial(bound, F, low, high))


def widened(space: Space, condition: Term, known: Step, prove: Prove) -> Step:
    """The known bound holds for a narrower event too."""
    wider, bound = known.statement.args[0].args[1], known.right
    if wider.same(space.rv(condition)):
        return known
    inside = by_outcome(space, implies(condition, wider(space.point)), prove)
    return space.cite(within_event, space.rv(condition), wider, bound, given=[known, inside])


def _by_moments(space: Space, value: Term, level: Term) -> Iterator[Way]:
    X, excess = space.rv(value), level - space.E(value)
    if (low := range_of_values(space, value)[0]) is not None:
        shifted = value if low.same(ZERO) else value - low
        yield Way(
            "Markov's inequality",
            partial(
                space.cite,
                inequalities.markov,
                space.rv(shifted),
                added([level, scaled(MINUS, low)]),
            ),
        )
    elif not space.context.check(is_square_integrable(space.mean, X)):
        yield Way("Markov's inequality", partial(space.cite, inequalities.markov, X, level))
    for spread in spreads_of(space, value):
        yield Way(
            "Cantelli's inequality", partial(space.cite_with_law, cantelli.claim, X, spread, excess)
        )
        yield Way("", partial(space.cite, inequalities.chebyshev, X, spread, excess))


def spreads_of(space: Space, value: Term) -> Iterator[Term]:
    spread = variance_of(space.mean, space.rv(value))
    yield from stated_bounds(space, spread)
    yield spread
    with suppress(Rejected):
        yield proxy_of(two_sided(space, value))


def size_bounds(space: Space, inner: Term, level: Term) -> Iterator[Way]:
    """For an event on which |inner| is at least the level."""
    if not space.context.normal(space.E(inner)).same(ZERO):
        yield Way(
            "Markov's inequality",
            partial(space.cite, inequalities.markov, space.rv(abs(inner)), level),
        )
        return
    value = affine(space, inner).random
    for spread in spreads_of(space, value):
        yield Way(
            "Chebyshev's inequality",
            partial(space.cite, inequalities.chebyshev, space.rv(value), spread, level),
        )
    yield Way("", partial(space.cite, inequalities.markov, space.rv(abs(inner)), level))


def maximal_bounds(space: Space, index: Term, ends: Range, gap: Term) -> Iterator[Way]:
    """For an event on which the gap is not negative at some index between the ends."""
    form, (first, last) = affine(space, gap), ends
    if len(form.parts) != 1 or first is None or index.key in (form.offset + form.parts[0][0]).free:
        return
    (factor, atom), level = form.parts[0], scaled(MINUS, form.offset)
    if (
        calls(atom, sum_between)
        and atom.args[1].same(index)
        and last is not None
        and index.key not in atom.args[2].free
    ):
        total = over_range(space, atom.args[0], last, lambda at: scaled(factor, atom.args[2](at)))
        yield from azuma_bounds(space, total, level, is_maximal=True)
    member = space.rv(atom)
    if member.op != "apply" or not member.args[1].same(index):
        return
    for F in filtrations(space, index if last is None else last):
        X, height = member.args[0], level if factor.same(ONE) else level / factor
        starts = [e.args[2] for e in space.scene.facts(is_filtration, index) if e.args[1].same(F)]
        for start in starts[:1]:
            if last is None:
                yield Way(
                    "Ville's inequality",
                    partial(space.cite_with_law, ville.claim, F, X, start, height),
                )
            else:
                yield Way(
                    "Ville's inequality",
                    partial(space.cite_with_law, ville_by_then, F, X, start, last, height),
                )
