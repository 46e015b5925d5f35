"""The rules for side conditions that the prover has beyond those of a written proof."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import combinations

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.symbols import expand
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.arithmetic import by_facts
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO
from pacproof.checks.prover.auto.structure.parts import closed_parts, outer_parts, replaced
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    done,
    opened,
    parts_of,
    restated,
    specialized,
)
from pacproof.checks.prover.facts import Fact
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.conditioning import terms
from pacproof.theorems.library.chance.definitions import independence, named, time
from pacproof.theorems.library.chance.definitions.means import (
    conditional_mean,
    expectation,
    is_conditional_mean,
    is_integrable,
    is_square_integrable,
)
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.expectation import integrable, linearity, same_law, values
from pacproof.theorems.library.chance.independence import families, products
from pacproof.theorems.library.chance.tactics import routine
from pacproof.theorems.library.chance.tactics.means import mean_of
from pacproof.theorems.library.chance.tactics.steps import Rule, Situation, Steps
from pacproof.theorems.library.chance.tactics.steps import restated as by_definition
from pacproof.theorems.library.chance.tails import maxima, proxies, sub_gaussian
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.functions.finite_sets import lists_all
from pacproof.theorems.library.laws.definitions import is_measurable, is_sigma_algebra
from pacproof.theorems.library.products import product_between
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.methods.chance.capped import at_capped_time
from pacproof.theorems.methods.chance.forms import added, affine, over_range, scaled
from pacproof.theorems.methods.chance.moments import moment_of, proxy_of, stated_light, two_sided
from pacproof.theorems.methods.chance.naming import note
from pacproof.theorems.methods.chance.scene import Scene, Space, Unmet, calls, first_of, needed
from pacproof.theorems.methods.chance.surely import bare, by_outcome

Ways = Iterator[Callable[[], Step]]


def scene_of(context: Context) -> Scene:
    return Scene.of(context, STEPS)


def _rule(ways: Callable[[Space, Term], Ways]) -> Rule:
    """For a predicate of a mean and a function. Each way shows it, perhaps among other things."""

    def rule(goal: Term, known: Situation) -> Iterator[Fact]:
        assert isinstance(known, Scene)
        for way in ways(*Space.of(known, goal)):
            with suppress(Rejected):
                yield from (Fact(e.derive()) for e in parts_of(way()) if e.statement.same(goal))

    return rule


def _surely(space: Space, condition: Term) -> Ways:
    yield partial(by_outcome, space, condition, Context.check)


def _by_its_mean(space: Space, way: Callable[[], Step]) -> Step:
    step = way()
    return space.scene.cite(linearity.mean_is_expectation, *step.statement.args, given=[step])


def means_by_law(space: Space, value: Term) -> Ways:
    """Ways to the value of a mean through the laws of its variables, and to its existence."""
    for way in _has_mean(space, value):
        yield partial(_by_its_mean, space, way)


def copies(space: Space, value: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each is a fact that a family has one law, a later index, and the value by that member."""
    for symbol in (independence.identically_distributed, independence.identically_distributed_in):
        for fact in space.scene.facts(symbol, value):
            *_, family, first, _ = fact.args
            for member in closed_parts(value):
                is_member = member.op == "apply" and member.args[0].same(family)
                if is_member and not member.args[1].same(first) and not space.varies(member):
                    outer = by_one_part(space, value, member(space.point))
                    if outer is not None and space.scene.holds(fact):
                        yield fact, member.args[1], outer


def by_one_part(space: Space, value: Term, part: Term) -> Term | None:
    """The function that gives the value from this part of it alone, if there is one."""
    hole = variable("member_", part.sort)
    outer = replaced(value, part, hole)
    return None if space.varies(outer) else bind("lambda", hole, outer)


def _has_mean(space: Space, value: Term) -> Ways:
    scene = space.scene
    for fact in scene.holding(almost_surely, value):
        cases = fact.args[1](space.point)
        if cases.op == "or" and [each.op for each in cases.args] == ["eq", "eq"]:
            (own, a), (_, b) = (each.args for each in cases.args)
            if (
                own.sort is REAL
                and not space.varies(a + b)
                and (outer := by_one_part(space, value, own)) is not None
            ):
                yield partial(space.cite, values.mean_of_two_values, space.rv(own), outer, a, b)
    for fact in scene.holding(named.is_gaussian, value):
        own = fact.args[1](space.point)
        if own.same(value):
            yield lambda: parts_of(scene.cite(sub_gaussian.gaussian_is_light, *fact.args))[1]  # noqa: B023
        elif (
            calls(value, exp)
            and len(parts := affine(space, value.args[0]).parts) == 1
            and parts[0][1].same(own)
        ):
            yield partial(_normal_moment, space, fact, value, parts[0][0])
    for X, light in stated_light(space, value) if value.op == "apply" else ():
        form = affine(space, X(space.point))
        if form.random.same(value) and not any(
            calls(e, expectation) for e in outer_parts(form.offset)
        ):
            yield partial(_centre, space, value, light, form.offset)
    for fact in scene.holding(independence.identically_distributed, value):
        yield from _among_named(space, value, fact)
    for fact, index, outer in copies(space, value):
        lemma = same_law.mean_of_copy if len(fact.args) == 4 else same_law.mean_of_copy_in
        yield partial(scene.cite, lemma, *fact.args, index, outer)
    if value.op == "mul" and all(map(space.varies, value.args)):
        yield from _of_independent_factors(space, value)
    if calls(value, product_between) and not space.varies(value.args[0] + value.args[1]):
        factors = over_range(space, value.args[0], value.args[1], value.args[2])
        yield partial(
            space.cite_with_law,
            families.mean_of_long_product,
            factors.variables(factors.term),
            *value.args[:2],
        )


def _among_named(space: Space, value: Term, fact: Term) -> Ways:
    """Variables with names of their own are a family that a chain of conditionals lists."""

    def member(index: int) -> Term:
        return space.context.normal(fact.args[1](index, space.point))

    def copied(index: int, outer: Term) -> Step:
        step = space.scene.cite(same_law.mean_of_copy, *fact.args, index, outer)
        return _same_mean(space, value, step)

    if fact.args[1].op == "lambda" and fact.args[3].op == "number":
        for index in range(2, fact.args[3].data + 1):
            if (outer := by_one_part(space, value, member(index))) is not None:
                yield partial(copied, index, outer)


def _same_mean(space: Space, value: Term, known: Step) -> Step:
    _, other, mean = known.statement.args
    return space.cite(linearity.same_mean, space.rv(value), other, mean, mean, given=[known])


def _centre(space: Space, value: Term, light: Callable[[], Step], offset: Term) -> Step:
    known = light()
    centred = parts_of(
        space.scene.cite(sub_gaussian.light_is_centred, *known.statement.args, given=[known])
    )[0]
    inner = space.knowing(centred)
    return _same_mean(
        space,
        value,
        done(mean_of(known.right(space.point) - offset, inner.scene, space.mean, space.point)),
    )


def _normal_moment(space: Space, fact: Term, value: Term, rate: Term) -> Step:
    moments = opened(space.scene.step(fact), (named.is_gaussian,))
    return _same_mean(space, value, specialized(moments, rate))


def factors_in(value: Term) -> list[Term]:
    return [e for part in value.args for e in factors_in(part)] if value.op == "mul" else [value]


def _pairs(space: Space, value: Term) -> Iterator[Callable[[], Step]]:
    """Ways to show that two σ-algebras of the value's variables are independent."""
    scene = space.scene
    yield from (
        partial(scene.step, fact) for fact in scene.holding(independence.independent_pair, value)
    )
    for symbol in (independence.independent, independence.pairwise_independent):
        for fact in scene.holding(symbol, value):
            members = (
                e for e in closed_parts(value) if e.op == "apply" and e.args[0].same(fact.args[2])
            )
            for one, other in combinations(members, 2):
                yield partial(
                    scene.cite, families.two_are_independent, *fact.args, one.args[1], other.args[1]
                )


def _of_independent_factors(space: Space, value: Term) -> Ways:
    def product(way: Callable[[], Step]) -> Step:
        pair = way()
        algebra = pair.statement.args[2]
        own: list[Term] = []
        rest: list[Term] = []
        for factor in factors_in(value):
            is_own = space.context.check(is_measurable(algebra, space.rv(factor)))
            (own if is_own else rest).append(factor)
        if not own or not rest:
            raise Unmet(pair.statement)
        sides = [reduce(scaled, each) for each in (own, rest)]
        given = *pair.statement.args, *map(space.rv, sides), *map(space.E, sides)
        return _same_mean(
            space, value, space.scene.cite(products.means_multiply, *given, given=[pair])
        )

    return (partial(product, way) for way in _pairs(space, value))


def _stated_integrable(space: Space, beside: Term) -> Iterator[Term]:
    facts = space.scene.holding(is_integrable, beside)
    return (fact.args[1](space.point) for fact in facts if fact.args[0].same(space.mean))


def _solved_for(space: Space, value: Term, others: Iterable[Term]) -> Iterator[Term]:
    """The value, by each of the others that is an affine function of it alone."""
    for other in others:
        form = affine(space, other)
        if len(form.parts) == 1 and form.parts[0][1].same(value) and not other.same(value):
            yield (other - form.offset) / form.parts[0][0]


def _integrable(space: Space, value: Term, *, is_expanded: bool = True) -> Ways:
    context, X = space.context, space.rv(value)
    stated = list(_stated_integrable(space, value))
    normal = context.normal(value)
    for other in stated:
        if context.normal(other).same(normal):
            yield partial(space.cite, values.proportional_is_integrable, X, space.rv(other), ONE)
    for solved in _solved_for(space, value, stated):
        yield partial(space.cite, values.proportional_is_integrable, X, space.rv(solved), ONE)
    yield from at_capped_time(space, value)
    yield from means_by_law(space, value)
    if calls(value, exp):
        yield lambda: needed(next(moment_of(space, value.args[0]), None), value)
    if value.op == "apply":
        yield partial(space.cite, integrable.square_integrable_is_integrable, X)
    factors = factors_in(
        value.args[0] * value.args[0] if value.op == "pow" and value.data == 2 else value
    )
    if len(factors) == 2 and factors[0].same(factors[1]) and value.op == "mul":
        yield partial(
            space.cite, values.proportional_is_integrable, X, space.rv(factors[0] ** 2), ONE
        )
    for fact in space.scene.facts(lists_all, value):
        members = fact.args[0]
        for chosen in random_members(space, value, members):
            hole = variable("member_", chosen.sort)
            table = bind("lambda", hole, space.rv(replaced(value, chosen, hole)))
            yield partial(space.cite, values.chosen_is_integrable, members, table, space.rv(chosen))
    if is_expanded and not normal.same(value):
        yield partial(space.cite, values.proportional_is_integrable, X, space.rv(normal), ONE)
    if calls(value, max_between):
        entries = over_range(space, *value.args)
        exponents = (
            e.args[0] for e in _stated_integrable(entries.inner, entries.term) if calls(e, exp)
        )
        for rate in (*(e.args[0] for e in exponents if e.op == "mul"), ONE):
            yield partial(
                space.cite,
                maxima.maximum_has_a_mean,
                entries.variables(entries.term),
                *value.args[:2],
                rate,
            )
    if calls(plain := bare(space, value), sqrt):
        stated = [plain.args[0]]
    yield from _dominated(space, value, stated)


def random_members(space: Space, value: Term, members: Term) -> list[Term]:
    """The parts that are members of a finite set and depend on the outcome, the outermost first."""
    return [e for e in closed_parts(value) if e.sort is members.sort.args[0] and space.varies(e)]


def _dominated(space: Space, value: Term, stated: Sequence[Term]) -> Ways:
    """By a variable of the same atoms that is assumed integrable, and by its own negative part."""

    def atoms(term: Term) -> set[str]:
        return {e.key for e in closed_parts(term) if e.op == "apply" and space.varies(e)}

    def below(*others: Term) -> Step:
        limit = added([ONE, *map(abs, others)])
        sure = by_outcome(space, abs(value) <= abs(limit), _by_cases)
        return space.cite(
            integrable.dominated_is_integrable, space.rv(value), space.rv(limit), given=[sure]
        )

    near = [each for each in stated if atoms(each) & atoms(value)]
    if near and frozenset().union(*map(atoms, near)) >= atoms(value):
        yield partial(below, *near[:3])


def _by_cases(context: Context, goal: Term) -> Step | None:
    """A comparison of sizes goes to the solver as it stands."""

    def solved(inner: Context, formula: Term) -> Step | None:
        signs = (inner.check(e.args[0] >= 0) for e in outer_parts(formula) if calls(e, sqrt))
        return by_facts(
            inner, formula, [*inner.facts, *filter(None, signs)], steps=60_000, rounds=2
        )

    return context.within(goal, solved)


def _square_integrable(space: Space, value: Term) -> Ways:
    def by_proxy() -> Step:
        known = two_sided(space, value)
        return space.scene.cite(sub_gaussian.centred_is_light, *known.statement.args, given=[known])

    def by_square() -> Step:
        goal = is_square_integrable(space.mean, space.rv(value))
        plain = expand(goal, [is_square_integrable])
        # To expand it would ask for the squares of its parts, and so on without end.
        ways = _integrable(space, value**2, is_expanded=False)
        step = first_of(ways)
        return restated(parts_of(needed(step, plain))[0], goal, (is_square_integrable,))

    roots = [e.args[0] for e in _stated_integrable(space, value) if e.op == "pow" and e.data == 2]
    for solved in map(space.rv, _solved_for(space, value, roots)):
        yield partial(space.cite, integrable.square_is_dominated, space.rv(value), solved, solved)
    if calls(X := space.rv(value), conditional_mean):
        yield partial(space.scene.cite, terms.given_is_smaller, *X.args)
    if value.op == "apply":
        yield by_proxy
    yield by_square


def _is_sub_gaussian(goal: Term, known: Situation) -> Iterator[Fact]:
    assert isinstance(known, Scene)
    with suppress(Rejected):
        yield Fact(with_proxy(known, goal, Context.check).derive())


def with_proxy(scene: Scene, goal: Term, prove: Prove) -> Step:
    """For a goal that a variable is sub-Gaussian, perhaps centred."""
    space, value = Space.of(scene, goal)
    known, (_, X, wanted) = two_sided(space, value), goal.args
    own = proxy_of(known)
    is_centred = goal.data is named.is_centred_sub_gaussian
    fits = own <= wanted if is_centred else ONE**2 * own <= wanted
    if (step := prove(scene.context, fits)) is None:
        note(scene.context, known, own <= wanted, known.statement)
        raise Unmet(fits)
    if is_centred:
        return space.cite(proxies.without_mean_is_light, X, own, wanted, given=[known, step])
    return space.cite(
        proxies.affine_is_sub_gaussian, X, X, ONE, ZERO, own, wanted, given=[known, step]
    )


def _by_definition(goal: Term, known: Situation) -> Iterator[Fact]:
    yield by_definition(goal, goal.data)


def _in_every_set(goal: Term, known: Situation) -> Iterator[Fact]:
    algebra = goal.args[0]
    if algebra.op == "lambda" and algebra.args[0].op == "true":
        yield by_definition(goal, goal.data)


def _by_its_term(goal: Term, known: Situation) -> Iterator[Fact]:
    assert isinstance(known, Scene)
    yield terms.term_as_relation(known.algebra_of(goal.args[0]), *goal.args)


_MORE = routine.STEPS.extended(
    {
        is_integrable: [_rule(_integrable)],
        is_square_integrable: [_rule(_square_integrable)],
        named.is_sub_gaussian: [_is_sub_gaussian],
        named.is_centred_sub_gaussian: [_is_sub_gaussian],
        is_measurable: [_in_every_set],
        is_sigma_algebra: [_in_every_set],
        is_conditional_mean: [_by_its_term],
        time.are_differences: [_by_definition],
        time.is_stopping_time: [_by_definition],
    },
    named.is_bernoulli,
    named.is_rademacher,
    independence.independent_events,
    independence.independent_events_from,
    independence.independent_in_from,
    independence.identically_distributed_from,
    independence.identically_distributed_in_from,
    time.is_stopping_time_from,
    time.is_submartingale_from,
)
STEPS = Steps({**_MORE.rules, almost_surely.key: [_rule(_surely)]}, _MORE.opened)
