"""Derives that a variable is sub-Gaussian, on both sides or on one, from the way it is built."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import conjuncts, variable
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.checks.core.logic.symbols import Symbol, at_call
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import conclusion_of
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, poly_of
from pacproof.checks.prover.auto.structure.laws import instance
from pacproof.checks.prover.auto.structure.parts import outer_parts, replaced
from pacproof.checks.prover.auto.structure.steps import Step, follows, parts_of, restated
from pacproof.theorems.foundations.exponential import exp, exp_of_log, log
from pacproof.theorems.library.chance.definitions.independence import independent, independent_pair
from pacproof.theorems.library.chance.definitions.means import expectation, is_essentially_bounded
from pacproof.theorems.library.chance.definitions.named import (
    is_centred_sub_gaussian,
    is_gaussian,
    is_sub_gaussian,
)
from pacproof.theorems.library.chance.expectation.values import mean_is_positive
from pacproof.theorems.library.chance.tails import proxies, sub_gaussian
from pacproof.theorems.library.chance.tails.moments import chernoff_bound
from pacproof.theorems.library.exponential import exp_monotone
from pacproof.theorems.methods.chance.forms import (
    MINUS,
    Affine,
    Total,
    added,
    affine,
    as_total,
    range_of_values,
    scaled,
)
from pacproof.theorems.methods.chance.scene import Space, Unmet, calls, needed


def proxy_of(step: Step) -> Term:
    return step.statement.args[2]


def two_sided(space: Space, value: Term) -> Step:
    """That the value is sub-Gaussian, with the proxy that comes out."""

    def derived() -> Step | Rejected:
        reason: Rejected = Unmet(is_essentially_bounded(space.mean, space.rv(value)))
        for attempt in _ways(space, value):
            try:
                return attempt()
            except Rejected as rejection:
                reason = reason if is_telling(reason) and not is_telling(rejection) else rejection
        return reason

    found = space.context.kept(("sub-Gaussian", space.rv(value).key), derived)
    if isinstance(found, Rejected):
        raise found
    return found


def is_telling(reason: Rejected) -> bool:
    return isinstance(reason, Unmet) and calls(reason.formula, independent)


def _ways(space: Space, value: Term) -> Iterator[Callable[[], Step]]:
    yield from _as_stated(space, value)
    form = affine(space, value)
    if (total := as_total(space, form)) is not None:
        yield partial(_by_terms, space, value, form, total)
        return
    if len(form.parts) == 1 and not (atom := form.parts[0][1]).same(value):
        factor = form.parts[0][0]
        yield lambda: _affine(space, value, two_sided(space, atom), factor, form.offset)
    if len(form.parts) > 1:
        one, rest = scaled(*form.parts[0]), Affine(form.parts[1:], form.offset)
        sides = one, added([rest.random, rest.offset])
        for fact in space.scene.holding(independent_pair, value):
            for ordered in (sides, sides[::-1]):
                yield partial(_by_two, space, value, ordered, fact.args[2:])
    low, high = range_of_values(space, value)
    if low is not None and high is not None:
        yield partial(space.cite, proxies.bounded_is_sub_gaussian, space.rv(value), low, high)
    if len(form.parts) > 1:
        yield partial(_by_two, space, value, sides, ())


def _affine(space: Space, value: Term, known: Step, factor: Term, offset: Term) -> Step:
    if known.right.same(space.rv(value)):
        return known
    proxy = proxy_of(known)
    wanted = proxy if factor.same(ONE) or factor.same(MINUS) else factor**2 * proxy
    values = space.rv(value), known.right, factor, offset, proxy, wanted
    return space.cite(proxies.affine_is_sub_gaussian, *values, given=[known])


def _as_stated(space: Space, value: Term) -> Iterator[Callable[[], Step]]:
    """From a hypothesis about the value, or about it with another sign or offset."""
    scene, own = space.scene, affine(space, value)

    def like(X: Term, known: Callable[[], Step]) -> Iterator[Callable[[], Step]]:
        other = affine(space, X(space.point))
        for sign in (ONE, MINUS):
            if not poly_of(own.random - scaled(sign, other.random)):
                offset = own.offset - scaled(sign, other.offset)
                yield lambda: _affine(space, value, known(), sign, offset)  # noqa: B023

    def of_light(light: Callable[[], Step]) -> Step:
        step = light()
        return scene.cite(proxies.light_is_sub_gaussian, *step.statement.args, given=[step])

    for fact in scene.holding(is_sub_gaussian, value):
        yield from like(fact.args[1], partial(scene.step, fact))
    for fact in scene.holding(is_gaussian, value):
        normal = partial(scene.cite, sub_gaussian.gaussian_is_light, *fact.args)
        yield from like(fact.args[1], lambda: parts_of(normal())[2])  # noqa: B023
    for X, light in stated_light(space, value):
        yield from like(X, partial(of_light, light))


def stated_light(space: Space, beside: Term) -> Iterator[tuple[Term, Callable[[], Step]]]:
    """The variables that hypotheses may make centred and sub-Gaussian."""
    for fact in space.scene.holding(is_centred_sub_gaussian, beside):
        yield fact.args[1], partial(space.scene.step, fact)
    for bound in _moment_bounds(space, beside):
        yield space.rv(bound.value), partial(_by_moments, space, bound, is_centred_sub_gaussian)


class _MomentBound(NamedTuple):
    """A hypothesis that bounds E exp(λ·value) for many λ, as if by this proxy."""

    fact: Term
    value: Term
    proxy: Term


def _moment_bounds(space: Space, beside: Term) -> Iterator[_MomentBound]:
    rate = variable("rate_", REAL)
    for fact in space.scene.said(beside):
        if fact.op != "forall" or fact.data is not REAL:
            continue
        for part in conjuncts(conclusion_of(open_binder(fact, rate))):
            if part.op == "le" and (moment := _moment_in(space, part.args[0])) is not None:
                bound = part.args[1]
                cost = bound.args[0] if calls(bound, exp) else bound
                value, proxy = (
                    poly_of(replaced(each, rate, ONE)).term() for each in (moment, 2 * cost)
                )
                yield _MomentBound(
                    fact,
                    moment.args[1] if moment.op == "mul" and moment.args[0].same(rate) else value,
                    proxy,
                )


def _moment_in(space: Space, term: Term) -> Term | None:
    """The exponent of E exp(…), or of its logarithm."""
    term = term.args[0] if calls(term, log) else term
    is_moment = calls(term, expectation) and calls(inside := term.args[1](space.point), exp)
    return inside.args[0] if is_moment else None


def _by_moments(space: Space, bound: _MomentBound, symbol: Symbol) -> Step:
    goal = symbol(space.mean, space.rv(bound.value), bound.proxy)
    general = space.scene.step(bound.fact)
    rate = variable("rate_", REAL)

    def at_one_rate(context: Context, wanted: Term) -> Step:
        inner, (_, moment, limit) = space.at(space.scene.within(context)), wanted.args
        (own,) = (e for e in outer_parts(limit.args[0].args[0].args[0]) if e.op == "var")
        said = needed(instance(general, [own], context.check), open_binder(bound.fact, rate))
        exponents = (
            _moment_in(inner, e.statement.args[0]) for e in parts_of(said) if e.statement.op == "le"
        )
        stated = next(each for each in exponents if each is not None)
        values = inner.rv(moment(inner.point).args[0]), inner.rv(stated), limit.args[0]
        given = parts_of(said)
        for part in (e for e in parts_of(said) if e.statement.op == "le"):
            if calls(part.statement.args[0], log):
                given.append(_exponentiated(inner.knowing(said), part))
        return inner.knowing(*given).cite(proxies.moment_of_smaller, *values, given=given)

    assert symbol.body is not None
    with space.scene.once_at_a_time(bound.fact):
        step = space.context.within(at_call(goal, symbol.body), at_one_rate)
    return restated(needed(step, goal), goal, (symbol,))


def _exponentiated(space: Space, bound: Step) -> Step:
    """For a bound on the logarithm of a moment."""
    logarithm, cost = bound.statement.args
    (moment,) = logarithm.args
    positive = space.cite_with_law(mean_is_positive, moment.args[1])
    inverse = space.scene.cite(exp_of_log, moment, given=[positive])
    rising = space.scene.cite(exp_monotone, logarithm, cost)
    return follows(moment <= exp(cost), bound, inverse, rising)


def _by_terms(space: Space, value: Term, form: Affine, total: Total) -> Step:
    each = two_sided(total.inner, total.term)
    values = (
        total.variables(total.term),
        total.typical.family(proxy_of(each)),
        total.low,
        total.high,
    )
    whole = space.cite_with_law(
        proxies.total_is_sub_gaussian, *values, given=[total.typical.for_each(each)]
    )
    return _affine(space, value, whole, ONE, form.offset)


def _by_two(space: Space, value: Term, sides: Sequence[Term], algebras: Sequence[Term]) -> Step:
    """Independent in these σ-algebras, or of any dependence."""
    both = [two_sided(space, side) for side in sides]
    values = *map(space.rv, sides), *map(proxy_of, both)
    if algebras:
        whole = space.cite_with_law(proxies.two_are_sub_gaussian, *algebras, *values, given=both)
    else:
        whole = space.cite(proxies.dependent_are_sub_gaussian, *values, given=both)
    return _affine(space, value, whole, ONE, ZERO)


def light_above(space: Space, value: Term) -> Iterator[Callable[[], Step]]:
    """Ways to show that the value, less some centre, has a light right tail."""

    def by_both_sides() -> Step:
        known = two_sided(space, value)
        return space.cite(
            proxies.sub_gaussian_is_light_above, known.right, proxy_of(known), given=[known]
        )

    yield by_both_sides
    form = affine(space, value)
    for bound in _moment_bounds(space, value):
        other = affine(space, bound.value)
        if len(form.parts) == len(other.parts) == 1 and form.parts[0][1].same(other.parts[0][1]):
            factor = space.context.normal(form.parts[0][0] / other.parts[0][0])
            yield partial(
                _multiple, space, partial(_by_moments, space, bound, proxies.is_light_above), factor
            )
    if (total := as_total(space, form)) is not None:
        for way in islice(light_above(total.inner, total.term), 1, None):
            yield partial(_light_total, space, total, way)
    elif (high := range_of_values(space, value)[1]) is not None:
        for proxy in second_moments(space, high - value):
            yield partial(
                space.cite, proxies.nonnegative_is_light_below, space.rv(high - value), proxy
            )


def second_moments(space: Space, value: Term) -> Iterator[Term]:
    """Likely bounds on the mean square of a value that is not negative."""
    if (high := range_of_values(space, value)[1]) is not None:
        yield scaled(space.context.normal(high), space.E(value))
    yield space.E(value**2)


def _multiple(space: Space, way: Callable[[], Step], factor: Term) -> Step:
    known = way()
    if factor.same(ONE):
        return known
    value, proxy = known.right(space.point), proxy_of(known)
    values = space.rv(factor * value), known.right, factor, proxy, factor**2 * proxy
    return space.cite(proxies.smaller_is_light_above, *values, given=[known])


def _light_total(space: Space, total: Total, way: Callable[[], Step]) -> Step:
    each, family = way(), total.typical.family
    values = family(each.right), family(proxy_of(each)), total.low, total.high
    return space.cite_with_law(
        proxies.total_is_light_above, *values, given=[total.typical.for_each(each)]
    )


def centre_of(space: Space, value: Term, light: Step) -> Term:
    """What `light_above` took away from the value."""
    centre = space.context.normal(value - light.right(space.point))
    if space.varies(centre):
        raise Rejected("the two differ by more than a constant")
    return centre


def moment_of(space: Space, exponent: Term) -> Iterator[Step]:
    """That exp of the exponent is integrable, with a bound on its mean."""
    for way in light_above(space, exponent):
        with suppress(Rejected):
            light = way()
            values = (
                space.rv(exponent),
                light.right,
                centre_of(space, exponent, light),
                proxy_of(light),
            )
            yield space.cite(proxies.moment_of_light, *values, given=[light])


def by_chernoff(space: Space, value: Term, level: Term) -> Iterator[Callable[[], Step]]:
    """For a hypothesis about some rates only: at the best rate, or at an end of their range."""

    def at_rate(bound: _MomentBound, rate: Term, sign: Term) -> Step:
        said = needed(
            instance(space.scene.step(bound.fact), [scaled(sign, rate)], space.context.check),
            bound.fact,
        )
        exponent = scaled(sign, rate) * bound.value
        cost = rate**2 * bound.proxy / 2
        moment = space.knowing(said).cite(
            proxies.moment_of_smaller, space.rv(exponent), space.rv(exponent), cost
        )
        height = rate * (level + scaled(sign, affine(space, bound.value).offset))
        values = space.rv(exponent), space.rv(level <= value), cost, height, cost - height
        return space.cite(chernoff_bound, *values, given=[moment])

    for bound in _moment_bounds(space, value):
        own, body = affine(space, bound.value), open_binder(bound.fact, variable("rate_", REAL))
        guards = conjuncts(body.args[0]) if body.op == "implies" else ()
        ends = [
            e.args[1]
            for e in guards
            if e.op == "le" and not e.args[1].free & variable("rate_", REAL).free
        ]
        for sign in (ONE, MINUS):
            if guards and not poly_of(value - scaled(sign, own.random)):
                best = (level + scaled(sign, own.offset)) / bound.proxy
                yield from (partial(at_rate, bound, rate, sign) for rate in (best, *ends))
