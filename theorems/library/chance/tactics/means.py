"""Steps that see that a term is integrable, and take the mean of a pointwise comparison."""

from collections.abc import Iterator
from functools import reduce
from operator import add

import pacproof as pp
from pacproof.checks.claims.units import Lemma
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.matching import head_of
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.means import (
    conditional_at_most,
    has_mean,
    is_conditional_mean,
    is_essentially_bounded,
    is_integrable,
    is_square_integrable,
)
from pacproof.theorems.library.chance.definitions.space import M, almost_surely, omega
from pacproof.theorems.library.chance.expectation import integrable, linearity
from pacproof.theorems.library.chance.tactics import measurability
from pacproof.theorems.library.chance.tactics.events import opened
from pacproof.theorems.library.chance.tactics.measurability import by_definition, family_of
from pacproof.theorems.library.chance.tactics.steps import Reason, Situation, Steps, restated
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.series import sum_between

# For each predicate, the lemmas that take the mean and the operands of an operation.
_CLOSURES = {
    is_essentially_bounded.key: {
        "neg": integrable.negative_is_bounded,
        "add": integrable.sum_is_bounded,
        "sub": integrable.difference_is_bounded,
        "mul": integrable.product_is_bounded,
        "ite": integrable.cases_are_bounded,
        exp.key: integrable.exp_is_bounded,
        sum_between.key: integrable.total_is_bounded,
    },
    is_integrable.key: {
        "neg": integrable.negative_is_integrable,
        "add": integrable.sum_is_integrable,
        "sub": integrable.difference_is_integrable,
        "ite": integrable.cases_are_integrable,
        sum_between.key: integrable.total_is_integrable,
        max_between.key: integrable.maximum_is_integrable,
    },
    is_square_integrable.key: {
        "neg": integrable.negative_is_square_integrable,
        "add": integrable.sum_is_square_integrable,
        "sub": integrable.difference_is_square_integrable,
        "ite": integrable.cases_are_square_integrable,
        sum_between.key: integrable.total_is_square_integrable,
    },
}


def _by_closure(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    mean, X = goal.args
    point, value = opened(X, known)
    lemma, parts = _CLOSURES[goal.data.key].get(head_of(value)), value.args
    if lemma and parts[-1].sort.name != "Fun":
        yield lemma(mean, *(pp.function_of(point, part) for part in parts))
    elif lemma and point.key not in parts[0].free | parts[1].free:
        yield lemma(mean, family_of(point, parts[2]), *parts[:2])
    elif not lemma:
        yield from by_definition(goal, value, known)


def _as_product(value: pp.Term, point: pp.Term) -> pp.Term | None:
    """A power, or a quotient by a constant, as the product that it equals."""
    if value.op == "pow":
        (base,) = value.args
        return (
            base
            if value.data == 1
            else (base ** (value.data - 1) if value.data > 2 else base) * base
        )
    if value.op == "div" and point.key not in value.args[1].free:
        return value.args[0] * (1 / value.args[1])
    return None


def _bounded(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    mean, X = goal.args
    point, value = opened(X, known)
    if point.key not in value.free:
        yield integrable.constant_is_bounded(mean, value)
        return
    yield from _by_closure(goal, known)
    if (product := _as_product(value, point)) is not None:
        yield integrable.smaller_is_bounded(mean, X, pp.function_of(point, product))
    # The sizes of the constants beside it in what is known add up to a guess at a bound.
    said = [
        each.args[1](point) for each in known.facts(almost_surely, X) if each.args[0].same(mean)
    ]
    said += known.said_of(value)
    about = [each for each in said if _stands_alone(value, each)]
    sides = (side for each in about for side in _constants_in(each, point))
    if sizes := [abs(side) for side in {side.key: side for side in sides}.values()]:
        limit = reduce(add, sizes)
        yield integrable.bounded_between(mean, X, -limit, limit)


def _stands_alone(value: pp.Term, term: pp.Term) -> bool:
    """Whether the value occurs outside all products and functions."""
    is_open = term.op not in ("mul", "div", "pow", "call", "apply")
    return term.same(value) or (is_open and any(_stands_alone(value, part) for part in term.args))


def _constants_in(term: pp.Term, point: pp.Term) -> Iterator[pp.Term]:
    if point.key not in term.free:
        yield from [term] * (term.sort is pp.REAL and not term.loose)
    elif term.op not in ("apply", "call"):
        for part in term.args:
            yield from _constants_in(part, point)


def _factors(product: pp.Term, point: pp.Term) -> list[pp.Term]:
    """A constant one comes first."""
    ordered = sorted(product.args, key=lambda factor: point.key in factor.free)
    return [pp.function_of(point, factor) for factor in ordered]


def _integrable(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    mean, X = goal.args
    point, value = opened(X, known)
    for formula in known.facts(has_mean, X):
        if formula.args[1].same(X):
            yield linearity.mean_is_expectation(*formula.args)
    if point.key in value.free:
        yield from _by_closure(goal, known)
        if value.op == "mul":
            factors = _factors(value, point)
            yield integrable.multiple_is_integrable(mean, *factors)
            yield integrable.multiple_is_integrable(mean, *factors[::-1])
            yield integrable.product_is_integrable(
                mean, *(pp.function_of(point, each) for each in value.args)
            )
        elif (product := _as_product(value, point)) is not None:
            yield integrable.dominated_is_integrable(mean, X, pp.function_of(point, product))
        if any(each.args[1].same(X) for each in known.facts(is_square_integrable, X)):
            yield integrable.square_integrable_is_integrable(mean, X)
    if X.op != "call":
        yield integrable.bounded_is_integrable(mean, X)


def _square_integrable(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    mean, X = goal.args
    point, value = opened(X, known)
    plain = is_integrable(mean, pp.function_of(point, value**2))
    if any(each.same(plain) for each in known.facts(is_integrable, X)):
        yield restated(goal, is_square_integrable)
    if point.key in value.free:
        yield from _by_closure(goal, known)
        if value.op == "mul":
            factors = _factors(value, point)
            yield integrable.multiple_is_square_integrable(mean, *factors)
            yield integrable.multiple_is_square_integrable(mean, *factors[::-1])
        elif (product := _as_product(value, point)) is not None:
            same = pp.function_of(point, product)
            yield integrable.square_is_dominated(mean, X, same, same)
    yield integrable.bounded_is_square_integrable(mean, X)


def mean_of(value: pp.Term, known: Situation, mean: pp.Term = M, point: pp.Term = omega) -> Theorem:
    """That the value has a mean, which is the same combination of the means of its parts."""

    def variable(part: pp.Term) -> pp.Term:
        return pp.function_of(point, part)

    def is_constant(part: pp.Term) -> bool:
        return point.key not in part.free

    def through(lemma: Lemma, operands: tuple[pp.Term, ...], *constants: pp.Term) -> Theorem:
        means = [mean_of(each, known, mean, point) for each in operands]
        values = (each.statement.args[2] for each in means)
        instance = lemma(mean, *map(variable, operands), *values, *constants)
        return known.knowing(means).detached(instance.theorem)

    op, parts = head_of(value), value.args
    for formula in known.facts(has_mean, value):
        if (
            formula.args[1].same(variable(value))
            and formula.args[0].same(mean)
            and known.holds(formula)
        ):
            return known.prove(formula)
    if is_constant(value):
        return known.detached(linearity.mean_of_constant(mean, value).theorem)
    if op in _LINEAR:
        return through(_LINEAR[op], parts)
    if op == "mul" and is_constant(parts[0]):
        return through(linearity.mean_scaled, parts[1:], parts[0])
    if op in ("mul", "div") and is_constant(parts[1]):
        lemma = linearity.mean_times_constant if op == "mul" else linearity.mean_of_quotient
        return through(lemma, parts[:1], parts[1])
    if op == "ite" and is_constant(parts[1]) and parts[2].same(pp.lift(0, pp.REAL)):
        if parts[1].same(pp.lift(1, pp.REAL)):
            return known.detached(linearity.mean_of_indicator(mean, variable(parts[0])).theorem)
        return known.detached(linearity.mean_on_event(mean, variable(parts[0]), parts[1]).theorem)
    if op == sum_between.key and is_constant(parts[0]) and is_constant(parts[1]):
        index = known.arbitrary(pp.for_all(_index, parts[2](_index) == 0))
        within = pp.between(parts[0], index, parts[1])
        one = mean_of(parts[2](index), known.knowing([rules.assume(within)]), mean, point)
        members = rules.generalize(index, rules.discharge(within, one))
        means = pp.function_of(index, one.statement.args[2])
        instance = linearity.mean_of_total(mean, family_of(point, parts[2]), means, *parts[:2])
        return known.knowing([members]).detached(instance.theorem)
    return known.detached(linearity.expectation_is_mean(mean, variable(value)).theorem)


_index = pp.variable("i'", pp.INT)
_LINEAR = {
    "add": linearity.mean_of_sum,
    "sub": linearity.mean_of_difference,
    "neg": linearity.mean_of_negative,
}


def _has_mean(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    mean, X, wanted = goal.args
    point, value = opened(X, known)
    found = mean_of(value, known, mean, point)
    if found.statement.same(goal):
        yield Fact(found)
    else:
        same = linearity.same_mean(mean, X, X, found.statement.args[2], wanted)
        yield Fact(known.knowing([found]).detached(same.theorem))


STEPS = measurability.STEPS.extended(
    {
        is_essentially_bounded: [_bounded],
        is_integrable: [_integrable],
        is_square_integrable: [_square_integrable],
        has_mean: [_has_mean],
    },
    is_square_integrable,
    conditional_at_most,
    is_conditional_mean,
)
have, use, qed, algebra = STEPS.have, STEPS.use, STEPS.qed, STEPS.algebra


def take_means(
    p: pp.Proof, comparison: pp.Term, *by: Reason, steps: Steps = STEPS, mean: pp.Term = M
) -> Fact:
    """From a `<=` or `==` that holds almost surely at ω, the same between the means of its sides.

    The mean goes through sums and constant factors, and an indicator becomes a probability.
    """
    known = steps.situation(p, by)
    sides = [pp.lift(side, pp.REAL) for side in comparison.args]
    found = [mean_of(side, known, mean) for side in sides]
    known, (low, high) = known.knowing(found), (each.statement.args for each in found)
    lemma = {"le": linearity.means_in_order, "eq": linearity.means_agree}[comparison.op]
    result = Fact(known.detached(lemma(mean, low[1], high[1], low[2], high[2]).theorem), lemma.id)
    return p.have(result.statement, result, only=True)


def mean_as(
    p: pp.Proof,
    value: pp.Term,
    combination: pp.Term | None = None,
    *by: Reason,
    steps: Steps = STEPS,
    mean: pp.Term = M,
) -> Fact:
    """E[value] by the parts of a combination that almost surely equals it, or by its own parts.

    That the value is integrable becomes a fact too.
    """
    known = steps.situation(p, by)
    found = mean_of(value if combination is None else pp.lift(combination, pp.REAL), known, mean)
    X, (_, Y, result) = pp.function_of(omega, value), found.statement.args
    if not X.same(Y):
        found = known.knowing([found]).detached(
            linearity.same_mean(mean, X, Y, result, result).theorem
        )
    both = known.knowing([found]).detached(linearity.mean_is_expectation(mean, X, result).theorem)
    return p.have(both.statement, Fact(both), only=True).parts()[1]
