"""Values for the means and probabilities that the normal form has left: each is of a monomial."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

import pacproof as pp
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, factors_of, poly_of
from pacproof.checks.prover.auto.structure.parts import closed_parts
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    chained,
    congruent,
    parts_of,
    symmetric,
)
from pacproof.theorems.library.chance.conditioning import relations, terms
from pacproof.theorems.library.chance.definitions.independence import independent_pair
from pacproof.theorems.library.chance.definitions.means import (
    conditional_mean,
    covariance,
    expectation,
    is_conditional_mean,
    variance_of,
)
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.definitions.time import is_martingale
from pacproof.theorems.library.chance.events.almost_sure import probability_of_complement
from pacproof.theorems.library.chance.events.covers import same_event
from pacproof.theorems.library.chance.expectation import linearity, values
from pacproof.theorems.library.chance.expectation.rules import (
    expectation_congruent,
    expectation_of_indicator,
    expectation_of_total,
)
from pacproof.theorems.library.chance.independence import families
from pacproof.theorems.library.chance.independence.products import probabilities_multiply
from pacproof.theorems.library.chance.martingales.ville import mean_of_martingale
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.methods.chance.forms import (
    affine,
    as_total,
    filtrations,
    range_of_values,
    scaled,
)
from pacproof.theorems.methods.chance.scene import Space, calls, first_of, needed
from pacproof.theorems.methods.chance.side_conditions import (
    by_one_part,
    copies,
    factors_in,
    means_by_law,
    scene_of,
)
from pacproof.theorems.methods.chance.surely import unguarded


def simplified(context: Context, call: Term) -> Step | None:
    if call.data is expectation:
        return first_of(_for_mean(*Space.of(scene_of(context), call)))
    if call.data is measure:
        return first_of(_for_probability(*Space.of(scene_of(context), call)))
    return None


def _is_plain(term: Term) -> bool:
    return not any(map(is_about_chance, closed_parts(term)))


def is_about_chance(term: Term) -> bool:
    return term.op == "call" and term.data in (expectation, measure, variance_of, covariance)


def _stated(space: Space, symbol: Symbol, value: Term) -> Iterator[Callable[[], Step]]:
    """The hypotheses that give the symbol, at this value, by terms without a mean."""
    context = space.context

    def applied(fact: Term, side: int) -> Step:
        step = space.scene.step(fact)
        step, call = (symmetric(step) if side else step), fact.args[side]
        wanted = symbol(space.mean, space.rv(value))
        if call.same(wanted):
            return step
        lemma = {expectation: expectation_congruent, measure: same_event}.get(
            symbol, values.same_variance
        )
        return needed(chained(space.cite(lemma, wanted.args[1], call.args[1]), step), fact)

    for fact in space.scene.said(value):
        for side in (0, 1) if fact.op == "eq" else ():
            call = fact.args[side]
            is_like = calls(call, symbol) and call.args[0].same(space.mean)
            if (
                is_like
                and _is_plain(fact.args[1 - side])
                and not space.varies(call)
                and context.normal(call.args[1](space.point)).same(context.normal(value))
            ):
                yield partial(applied, fact, side)


def _for_mean(space: Space, value: Term) -> Iterator[Callable[[], Step | None]]:
    scene, X = space.scene, space.rv(value)
    if not space.varies(value):
        return
    yield from _stated(space, expectation, value)
    if calls(value, sum_between) and (total := as_total(space, affine(space, value))) is not None:
        yield partial(
            space.cite, expectation_of_total, total.variables(total.term), total.low, total.high
        )
    for way in means_by_law(space, value):
        yield lambda: parts_of(way())[1]  # noqa: B023
    if value.op == "mul" and value.args[0].same(root := value.args[1]):
        for way in _variances(space, root):
            yield partial(_by_variance, space, root, way)
    factors = factors_in(value)
    for at, factor in enumerate(factors if len(factors) > 1 else ()):
        if calls(given := space.rv(factor), conditional_mean):
            rest = reduce(scaled, factors[:at] + factors[at + 1 :])
            yield partial(_with_known_factor, space, value, given, rest)
    if (plain := _without_guard(space, value)) is not None:
        yield partial(space.cite, values.surely_same_mean, X, space.rv(plain))
    for fact in scene.holding(is_conditional_mean, value):
        if fact.args[2].same(X) and not space.varies(fact.args[3](space.point)):
            yield partial(scene.cite, relations.equal_in_mean, *fact.args)
    for fact in scene.holding(is_martingale, value) if X.op == "apply" else ():
        if fact.args[3].same(X.args[0]) and not fact.args[4].same(X.args[1]):
            yield partial(scene.cite, mean_of_martingale, *fact.args, X.args[1])
    if value.op == "apply":
        low, high = range_of_values(space, value)
        if low is not None and high is not None and low.same(high):
            yield partial(space.cite, values.surely_same_mean, X, space.rv(low))


def _with_known_factor(space: Space, value: Term, given: Term, rest: Term) -> Step:
    *law, G, X = given.args
    known = space.scene.cite(terms.mean_with_known_factor, *law, G, space.rv(rest), X)
    mean = known.statement.args[2]
    same = space.cite(linearity.same_mean, space.rv(value), known.right, mean, mean, given=[known])
    return parts_of(
        space.scene.cite(linearity.mean_is_expectation, *same.statement.args, given=[same])
    )[1]


def _without_guard(space: Space, value: Term) -> Term | None:
    """A value that is 0 outside an almost sure event, or a product of indicators, in short."""
    factors = factors_of(next(iter(poly_of(value).terms), ()))
    is_indicator = [e.op == "ite" and e.args[1].same(ONE) and e.args[2].same(ZERO) for e in factors]
    if len(factors) > 1 and all(is_indicator) and len(poly_of(value).terms) == 1:
        conditions = {each.args[0].key: each.args[0] for each in factors}
        return pp.if_else(pp.all_of(*conditions.values()), ONE, ZERO)
    return value.args[1] if unguarded(space, value) else None


def _variances(space: Space, value: Term) -> Iterator[Callable[[], Step]]:
    yield from _stated(space, variance_of, value)
    if calls(value, sum_between) and (total := as_total(space, affine(space, value))) is not None:
        yield partial(
            space.cite_with_law,
            families.variances_add,
            total.variables(total.term),
            total.low,
            total.high,
        )
        for F in filtrations(space, total.high):
            yield partial(
                space.cite_with_law,
                terms.variances_of_differences,
                F,
                total.variables(total.term),
                total.low,
                total.high,
            )


def _by_variance(space: Space, value: Term, way: Callable[[], Step]) -> Step | None:
    variance = way()
    rest = space.E(value) ** 2
    return chained(
        space.cite(values.second_moment, space.rv(value)),
        congruent(lambda hole: hole + rest, variance),
    )


def _for_probability(space: Space, condition: Term) -> Iterator[Callable[[], Step | None]]:
    yield from _stated(space, measure, condition)
    if condition.op == "not":
        yield partial(space.cite, probability_of_complement, space.rv(condition.args[0]))
    indicator = pp.if_else(condition, ONE, ZERO)

    def through_means(way: Callable[[], Step]) -> Step | None:
        plain = space.cite(expectation_of_indicator, space.rv(condition))
        return chained(symmetric(plain), parts_of(way())[1])

    if next(copies(space, indicator), None) or _has_two_values(space, condition):
        for way in means_by_law(space, indicator):
            yield partial(through_means, way)
    if condition.op == "and" and len(condition.args) == 2:
        for fact in space.scene.holding(independent_pair, condition):
            for order in (condition.args, condition.args[::-1]):
                yield partial(_both, space, condition, fact, order)


def _has_two_values(space: Space, condition: Term) -> bool:
    """Whether a variable with two values settles it, and it is not the event that the law gives."""
    for fact in space.scene.holding(almost_surely, condition):
        cases = fact.args[1](space.point)
        if (
            cases.op == "or"
            and cases.args[0].op == "eq"
            and not cases.args[-1].same(condition)
            and by_one_part(space, condition, cases.args[0].args[0]) is not None
        ):
            return True
    return False


def _both(space: Space, condition: Term, fact: Term, order: Sequence[Term]) -> Step | None:
    product = space.scene.cite(probabilities_multiply, *fact.args, *map(space.rv, order))
    same = space.cite(same_event, space.rv(condition), product.statement.args[0].args[1])
    return chained(same, product)
