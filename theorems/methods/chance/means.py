"""Compares means by what the standard theorems say of each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from itertools import combinations

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, factors_of, literal, poly_of
from pacproof.checks.prover.auto.structure.parts import outer_parts, replaced, size_of
from pacproof.checks.prover.auto.structure.steps import Step, conjoined, parts_of
from pacproof.theorems.classics.moments import jensen_general, paley_zygmund
from pacproof.theorems.classics.validation import conformal_exchangeable
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.chance.conditioning import terms
from pacproof.theorems.library.chance.definitions.independence import exchangeable
from pacproof.theorems.library.chance.definitions.means import (
    conditional_mean,
    covariance,
    expectation,
    variance_of,
)
from pacproof.theorems.library.chance.events.almost_sure import probability_monotone
from pacproof.theorems.library.chance.expectation import linearity, values, variance
from pacproof.theorems.library.chance.martingales import stopping
from pacproof.theorems.library.chance.tails import moments, proxies
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.families.ranks import kth_smallest_between
from pacproof.theorems.library.functions.properties import concave_on, convex_on
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.methods.chance.arithmetic import at_most, ordered, plainly
from pacproof.theorems.methods.chance.capped import OPTIONAL_STOPPING, at_capped_time
from pacproof.theorems.methods.chance.divergences import about_divergences
from pacproof.theorems.methods.chance.extremes import (
    about_maximum,
    by_each_member,
    by_exponentials,
    for_minimisers,
)
from pacproof.theorems.methods.chance.forms import (
    Total,
    affine,
    as_total,
    over_range,
    range_of_values,
)
from pacproof.theorems.methods.chance.moments import (
    moment_of,
    two_sided,
)
from pacproof.theorems.methods.chance.naming import names_behind, note
from pacproof.theorems.methods.chance.outcomes import chance_in, means_compared
from pacproof.theorems.methods.chance.scene import Scene, Space, calls, needed
from pacproof.theorems.methods.chance.surely import bare

Ways = Iterator[Callable[[], Step]]


def by_standard_facts(scene: Scene, goal: Term, prove: Prove) -> Step | None:
    facts = standard_facts(scene, goal)
    for fact in facts if goal.op == "le" else ():
        for bound in parts_of(fact):
            if (
                bound.statement.op == "le"
                and bound.statement.args[0].same(goal.args[0])
                and names_behind(fact)
            ):
                if fits := at_most(
                    scene.within(scene.context.knowing(*signs_of(scene, goal))),
                    bound.right,
                    goal.args[1],
                    prove,
                ):
                    return ordered(bound, fits)
                note(scene.context, fact, bound.right <= goal.args[1], bound.statement)
    return plainly(scene.context, goal, prove, *facts) if facts else None


def standard_facts(scene: Scene, goal: Term) -> list[Step]:
    def gathered() -> list[Step]:
        found = []
        for way in _ways(scene, goal):
            with suppress(Rejected):
                found.append(way())
        return found

    return scene.context.kept(("standard facts", goal.key), gathered)


def _ways(scene: Scene, goal: Term) -> Ways:
    yield from about_divergences(scene, goal)
    squares = [(*Space.of(scene, e),) for e in chance_in(goal) if e.data is expectation]
    roots = [(space, e.args[0]) for space, e in squares if e.op == "pow" and e.data == 2]
    for (space, one), (_, other) in combinations(roots[:3], 2):
        yield partial(means_compared, space, ZERO <= (one - other) ** 2, Context.check)
    yield from by_exponentials(scene, goal)
    for call in chance_in(goal):
        space, value = Space.of(scene, call)
        if call.data is expectation:
            yield from _about_mean(space, bare(space, value), value)
            if not (call.same(goal.args[0]) and calls(value, max_between)):
                yield from by_each_member(space, value)
        elif call.data is variance_of:
            yield from _about_variance(space, value)
        elif call.data is covariance:
            centred = (e(space.point) - expectation(space.mean, e) for e in call.args[1:])
            yield partial(space.cite, variance.cauchy_schwarz, *map(space.rv, centred))
        else:
            yield from _about_event(space, value)


def _about_variance(space: Space, value: Term) -> Ways:
    def by_proxy() -> Step:
        known = two_sided(space, value)
        return space.scene.cite(proxies.variance_within_proxy, *known.statement.args, given=[known])

    yield partial(space.cite, variance.variance_is_nonnegative, space.rv(value))
    yield by_proxy
    low, high = range_of_values(space, value)
    if low is not None and high is not None:
        yield partial(means_compared, space, ZERO <= (value - low) * (high - value), Context.check)


def _about_event(space: Space, condition: Term) -> Ways:
    if condition.op in ORDERS and condition.args[0].sort is REAL:
        level, value = condition.args
        share = replaced(level, space.E(value), ONE)
        if not space.varies(level) and (level.same(ZERO) or not share.same(level)):
            yield partial(_above_its_share, space, condition, share)
    for rank in (e for e in outer_parts(condition) if calls(e, kth_smallest_between)):
        _, count, _, position = rank.args
        for fact in space.scene.holding(exchangeable, condition):
            for level in (e for e in subterms(position) if e.op == "var" and e.sort is REAL):
                yield partial(
                    space.cite_with_law, conformal_exchangeable.claim, fact.args[2], count, level
                )


def _about_mean(space: Space, value: Term, whole: Term) -> Ways:
    """`whole` is the variable, and almost surely equals the value."""
    X, cite = space.rv(whole), space.cite
    low, high = range_of_values(space, value)
    if low is not None:
        yield partial(means_compared, space, low <= whole, Context.check)
    if high is not None:
        yield partial(means_compared, space, whole <= high, Context.check)
    inner = size_of(value)
    if low is not None and low.same(ZERO):
        yield partial(space.cite_with_law, values.mean_is_positive, X)
    if calls(value, exp):
        yield partial(cite, values.exp_of_mean, X, space.rv(value.args[0]))
        yield lambda: needed(next(moment_of(space, value.args[0]), None), value)
        yield from _about_moment(space, value)
    elif calls(value, log):
        yield partial(cite, values.mean_of_log, X, space.rv(value.args[0]))
    elif calls(value, sqrt):
        yield partial(cite, values.mean_below_root, X, space.rv(value.args[0]))
        yield partial(cite, values.square_of_mean, X, space.rv(value.args[0]))
    elif inner is not None:
        yield partial(cite, values.mean_below_root, X, space.rv(inner * inner))
        yield partial(cite, values.square_of_mean, X, space.rv(inner * inner))
        yield from (
            partial(means_compared, space, e <= whole, Context.check) for e in (inner, -inner)
        )
        yield from _about_variance(space, inner)
    elif value.op == "div" and not space.varies(value.args[0]):
        yield partial(space.cite_with_law, values.mean_is_positive, space.rv(value.args[1]))
        yield partial(_reciprocal, space, X, value)
    elif value.op == "pow" and value.data % 2 == 0:
        root = value.args[0] if value.data == 2 else value.args[0] ** (value.data // 2)
        yield from _about_variance(space, root)
        if calls(given := space.rv(root), conditional_mean):
            yield partial(space.scene.cite, terms.given_is_smaller, *given.args)
    elif value.op == "mul" and all(map(space.varies, value.args)):
        yield partial(cite, variance.cauchy_schwarz, *map(space.rv, value.args))
    elif value.op == "apply":
        yield from _by_convexity(space, value)
    if inner is not None and inner.op == "mul":
        yield partial(cite, variance.cauchy_schwarz, *(space.rv(abs(e)) for e in inner.args))
    for _, atom in affine(space, value).parts:
        if calls(atom, max_between):
            yield from about_maximum(space, atom)
    yield from _at_stopping_time(space, value, whole)
    yield from for_minimisers(space, value)


def _about_moment(space: Space, value: Term) -> Ways:
    form = affine(space, value.args[0])

    def of_total(total: Total) -> Step:
        known = space.cite_with_law(
            values.moments_multiply, total.variables(total.term), total.low, total.high
        )
        return space.scene.cite(linearity.mean_is_expectation, *known.statement.args, given=[known])

    def by_bennett(rate: Term, atom: Term, high: Term) -> Step:
        bound = space.cite(moments.bennett_moment, space.rv(atom), high, rate)
        exponent, cost = space.rv(rate * atom), bound.statement.args[2].args[0]
        return space.cite(moments.moment_is_finite, exponent, cost, given=[bound])

    if (total := as_total(space, form)) is not None:
        yield partial(of_total, total)
    elif len(form.parts) == 1:
        ((rate, atom),), (low, high) = form.parts, range_of_values(space, form.parts[0][1])
        if high is not None:
            yield partial(by_bennett, rate, atom, high)
        if low is not None and high is not None:
            yield partial(space.cite, proxies.moment_below_chord, space.rv(atom), low, high, rate)


def _reciprocal(space: Space, X: Term, value: Term) -> Step:
    Y = space.rv(value.args[1])
    positive = space.cite_with_law(values.mean_is_positive, Y)
    return space.cite(values.mean_of_reciprocal, X, Y, given=[positive])


def _by_convexity(space: Space, value: Term) -> Ways:
    function, argument = value.args
    for symbol, claim in (
        (convex_on, jensen_general.claim),
        (concave_on, jensen_general.for_concave),
    ):
        for fact in space.scene.holding(symbol, value):
            if fact.args[0].same(function):
                yield partial(space.cite_with_law, claim, space.rv(argument), *fact.args)


def _at_stopping_time(space: Space, value: Term, whole: Term) -> Ways:
    scene = space.scene
    times = [
        e
        for e in outer_parts(value)
        if e.op == "apply" and e.sort is INT and e.args[1].same(space.point)
    ]

    def through(known: Callable[[], Step]) -> Step:
        step = known()
        if whole.same(value):
            return step
        same = space.knowing(step).cite(values.surely_same_mean, space.rv(whole), space.rv(value))
        return conjoined([step, same])

    yield from (partial(through, way) for way in at_capped_time(space, value))
    for time in times[:1]:
        N, (_, high) = time.args[0], range_of_values(space, lift(time, REAL))
        last = None if high is None else as_integer(high)
        if last is None:
            continue
        if calls(value, sum_between):
            first, _, summand = value.args
            terms_ = over_range(space, first, last, summand)
            mean = terms_.inner.context.normal(terms_.inner.E(terms_.term))
            if terms_.typical.at.key not in mean.free:
                yield partial(
                    through,
                    partial(
                        space.cite_with_law,
                        stopping.wald,
                        terms_.variables(terms_.term),
                        N,
                        first,
                        last,
                        mean,
                    ),
                )
        for symbol, lemma in OPTIONAL_STOPPING:
            for fact in scene.holding(symbol, last):
                yield partial(
                    through, partial(scene.cite, lemma, *fact.args[:4], N, *fact.args[4:])
                )


def as_integer(term: Term) -> Term | None:
    poly = poly_of(term)
    if any(e.op != "real" for e in poly.unknowns) or any(
        c.denominator > 1 for c in poly.terms.values()
    ):
        return None
    summands = (
        reduce(lambda a, b: a * b.args[0], factors_of(m), literal(c, INT))
        for m, c in poly.terms.items()
    )
    return poly_of(sum(summands, literal(0, INT))).term(INT)


def _above_its_share(space: Space, condition: Term, share: Term) -> Step:
    known = space.cite_with_law(paley_zygmund.claim, space.rv(condition.args[1]), share)
    return conjoined(
        [known, space.cite(probability_monotone, known.right.args[1], space.rv(condition))]
    )


def signs_of(scene: Scene, goal: Term) -> list[Step]:
    """What the normal form would lose: a variance is not negative, and a moment is positive."""

    def gathered() -> Iterator[Step]:
        for call in chance_in(goal):
            space, value = Space.of(scene, call)
            with suppress(Rejected):
                if call.data is variance_of:
                    yield space.cite(variance.variance_is_nonnegative, call.args[1])
                elif call.data is expectation and calls(value, exp):
                    yield space.cite_with_law(values.mean_is_positive, call.args[1])

    return scene.context.kept(("signs", goal.key), lambda: list(gathered()))
