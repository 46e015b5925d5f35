"""What holds almost surely: from the almost sure facts at one outcome, conditional means too."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import permutations

import pacproof as pp
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import conjuncts, implies, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.substitution import bind, open_binder, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, literal, poly_of
from pacproof.checks.prover.auto.structure.parts import outer_parts
from pacproof.checks.prover.auto.structure.steps import Step, by, generalized, parts_of
from pacproof.theorems.library.chance.conditioning import terms
from pacproof.theorems.library.chance.definitions.independence import independent, independent_pair
from pacproof.theorems.library.chance.definitions.means import conditional_mean, is_conditional_mean
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.definitions.time import history, is_martingale
from pacproof.theorems.library.chance.events.almost_sure import (
    surely_both,
    surely_each,
    surely_monotone,
    surely_of_always,
)
from pacproof.theorems.library.chance.independence import families, products
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.methods.chance.forms import Affine, added, affine
from pacproof.theorems.methods.chance.scene import Space, Unmet, calls, needed


def by_outcome(space: Space, condition: Term, prove: Prove) -> Step:
    """That the condition holds almost surely."""
    # The facts at an outcome may mention means, whose signs are again almost sure matters.
    with space.scene.once_at_a_time(space.surely(condition)):
        return _by_outcome(space, condition, prove)


def _by_outcome(space: Space, condition: Term, prove: Prove) -> Step:
    wanted = space.rv(condition)
    facts = [*_stated(space, wanted), *_in_ranges(space, condition), *_given(space, condition)]
    facts += filter(None, (unguarded(space, part) for part in outer_parts(condition)))
    if not facts:
        always = bind("forall", space.point, condition)
        return space.cite(
            surely_of_always, wanted, given=[needed(prove(space.context, always), condition)]
        )
    sure = _together(space, facts)
    follows = bind("forall", space.point, implies(sure.right(space.point), condition))
    step = needed(prove(space.context, follows), condition)
    return space.cite(surely_monotone, sure.right, wanted, given=[sure, step])


def unguarded(space: Space, value: Term) -> Step | None:
    """That a value which is 0 outside an almost sure event is almost surely the other branch."""
    if (
        value.op != "ite"
        or not value.args[2].same(literal(0, value.sort))
        or not space.varies(value.args[1])
    ):
        return None
    guard, plain, _ = value.args
    if value.hint or (sure := space.context.check(space.surely(guard))) is None:
        return None
    law = by(
        lambda c, a, b: Term("and", (implies(c, Term("ite", (c, a, b)) == a), pp.TRUE)), value.args
    )
    always = generalized(space.point, parts_of(law)[0])
    return space.cite(surely_monotone, sure.right, space.rv(value == plain), given=[sure, always])


def bare(space: Space, value: Term) -> Term:
    """Without the guard that keeps it defined."""
    return value.args[1] if unguarded(space, value) else value


def _stated(space: Space, beside: Term) -> list[Step]:
    scene = space.scene
    return [
        scene.step(e) for e in scene.holding(almost_surely, beside) if e.args[0].same(space.mean)
    ]


def _together(space: Space, facts: Sequence[Step]) -> Step:
    def both(one: Step, other: Step) -> Step:
        return space.cite(surely_both, one.right, other.right, given=[one, other])

    unique = {fact.statement.key: fact for fact in facts}
    return space.context.kept(("sure", *unique), lambda: reduce(both, unique.values()))


def _ranges(space: Space, condition: Term) -> Iterator[tuple[Term, Term]]:
    for part in subterms(condition):
        ends: Sequence[Term] = ()
        if part.op == "call" and [arg.sort for arg in part.args[:2]] == [INT, INT]:
            ends = part.args[:2]
        elif part.op in ("forall", "exists") and part.data is INT and not part.loose:
            ends = [end for end in ends_of(space, part) if end is not None]
        if (
            len(ends) == 2
            and space.varies(part)
            and not any(e.loose or space.varies(e) for e in ends)
        ):
            yield ends[0], ends[1]


def ends_of(space: Space, quantified: Term) -> tuple[Term | None, Term | None]:
    """The first and the last index that the guard of a quantifier allows."""
    index = variable("guarded_", INT)
    body = open_binder(quantified, index)
    ends: list[Term | None] = [None, None]
    for part in conjuncts(body.args[0] if body.op == "implies" else body):
        if part.op in ORDERS and not space.varies(part):
            for side, step in enumerate((1, -1)):
                end, other = part.args[side], part.args[1 - side]
                if other.same(index) and index.key not in end.free:
                    ends[side] = end if part.op == "le" else poly_of(end + step).term(INT)
    return ends[0], ends[1]


def _in_ranges(space: Space, condition: Term) -> Iterator[Step]:
    """What holds almost surely at each index of a range holds so at all of them."""
    for low, high in {(a.key, b.key): (a, b) for a, b in _ranges(space, condition)}.values():
        typical = space.scene.at_typical(low, high)
        inner = space.at(typical.scene)
        if own := [e for e in _stated(inner, typical.at) if typical.at.key in e.statement.free]:
            sure = _together(inner, own)
            yield space.cite(
                surely_each, typical.family(sure.right), low, high, given=[typical.for_each(sure)]
            )


def _given(space: Space, condition: Term) -> Iterator[Step]:
    means = [
        e for e in outer_parts(condition) if calls(e, conditional_mean) and not space.varies(e)
    ]
    for mean in means:
        yield from space.context.kept(("given", mean.key), partial(_value_given, space, mean))
    for one, other in permutations(means, 2):
        if one.args[2].same(other.args[2]):
            with suppress(Rejected):
                yield space.scene.cite(terms.given_monotone, *one.args, other.args[3])


def _value_given(space: Space, mean: Term) -> list[Step]:
    """Equations that give a conditional mean by simpler ones, and those by others."""
    for attempt in _ways_given(space, mean):
        with suppress(Rejected):
            step = parts_of(attempt())[-1]
            simpler = step.right(space.point).args[1]
            return [step, *_given(space, simpler)]
    return []


def _ways_given(space: Space, mean: Term) -> Iterator[Callable[[], Step]]:
    scene, (*law, G, X) = space.scene, mean.args
    value, cite = X(space.point), scene.cite

    def combination(one: Term, a: Term, other: Term = ZERO, b: Term = ZERO) -> Step:
        return cite(terms.given_combination, *law, G, X, space.rv(one), space.rv(other), a, b)

    def related(relation: Callable[[], Step]) -> Step:
        step = relation()
        Y = step.statement.args[3]
        if not step.statement.args[1].same(G):
            raise Unmet(step.statement)
        return cite(terms.relation_as_term, *law, G, X, Y, given=[step])

    for fact in scene.holding(is_conditional_mean, mean):
        if fact.args[2].same(X):
            yield partial(related, partial(scene.step, fact))
    if X.op == "apply":
        for fact in scene.holding(is_martingale, mean):
            if fact.args[3].same(X.args[0]):
                yield partial(related, partial(cite, terms.martingale_step, *fact.args, X.args[1]))
    yield partial(cite, terms.given_known, *mean.args)
    if calls(X, conditional_mean):
        yield partial(cite, terms.given_twice, *law, X.args[2], G, X.args[3])
    form = affine(space, value)
    if form.parts and not form.parts[0][1].same(value):
        (factor, atom), *rest = form.parts
        others = added([Affine(tuple(rest), ZERO).random, form.offset])
        yield partial(combination, atom, factor, others, ONE)
    elif value.op == "mul":
        yield partial(cite, terms.given_known_factor, *law, G, *map(space.rv, value.args))
        if space.context.check(
            is_measurable(G, space.rv(value.args[1]))
        ) and not space.context.check(is_measurable(G, space.rv(value.args[0]))):
            yield partial(combination, value.args[1] * value.args[0], ONE)
    for fact in scene.holding(independent_pair, mean):
        if fact.args[2].same(G):
            yield partial(
                related,
                partial(cite, products.independent_mean_given, *fact.args, X, space.E(value)),
            )
    if G.op == "apply" and calls(G.args[0], history):
        index = poly_of(G.args[1] + 1).term(INT)
        for fact in scene.holding(independent, index):
            yield partial(
                related,
                partial(cite, families.mean_given_history, *fact.args, index, X, space.E(value)),
            )
