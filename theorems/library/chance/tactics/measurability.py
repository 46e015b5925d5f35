"""Steps that see from a term's shape that it is measurable, in any σ-algebra."""

from collections.abc import Iterator

import pacproof as pp
from pacproof.checks.core.logic.substitution import rebuild
from pacproof.checks.core.logic.symbols import is_explicit
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.matching import head_of
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.chance.definitions.space import (
    BOREL,
    is_random_in,
    is_subalgebra,
    joined,
    sigma_in,
    sigma_of,
)
from pacproof.theorems.library.chance.events import generated, operations
from pacproof.theorems.library.chance.events.comparisons import same_variable
from pacproof.theorems.library.chance.tactics import events
from pacproof.theorems.library.chance.tactics.events import opened
from pacproof.theorems.library.chance.tactics.steps import MEMBER, Situation, restated
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.functions import properties
from pacproof.theorems.library.laws.algebras import same_members
from pacproof.theorems.library.laws.definitions import is_measurable, is_sigma_algebra
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.products import product_between
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.library.sums import total

# Each takes the σ-algebra and the operands.
_OPERATIONS = {
    "neg": operations.negative_is_measurable,
    "add": operations.sum_is_measurable,
    "sub": operations.difference_is_measurable,
    "mul": operations.product_is_measurable,
    "div": operations.quotient_is_measurable,
    "ite": operations.cases_are_measurable,
    exp.key: operations.exp_is_measurable,
    log.key: operations.log_is_measurable,
    sqrt.key: operations.root_is_measurable,
}
_OVER_RANGES = {
    sum_between.key: operations.total_is_measurable,
    product_between.key: operations.long_product_is_measurable,
    max_between.key: operations.maximum_is_measurable,
}
_SHAPES = {
    properties.convex_on: operations.convex_is_measurable,
    properties.concave_on: operations.concave_is_measurable,
    properties.nondecreasing_on: operations.nondecreasing_is_measurable,
    properties.nonincreasing_on: operations.nonincreasing_is_measurable,
    properties.lipschitz_on: operations.lipschitz_is_measurable,
}


def family_of(point: pp.Term, terms: pp.Term) -> pp.Term:
    """The terms of a sum that mention the outcome, as a family of random variables."""
    index = pp.variable("index", pp.INT)
    while index.key in terms.free:
        index = pp.variable(index.data + "'", pp.INT)
    return pp.function_of((index, point), terms(index))


def by_definition(goal: pp.Term, value: pp.Term, known: Situation) -> Iterator[Fact]:
    """The goal from its form with the symbol at the head of the value opened."""
    while value.op == "apply":
        value = value.args[0]
    symbol = value.data if value.op == "call" else None
    if symbol and is_explicit(symbol) and symbol.body.op != "choose":
        yield restated(goal, symbol)


def _by_operation(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, X = goal.args
    point, value = opened(X, known)
    head, parts = head_of(value), value.args
    if head in _OPERATIONS:
        yield _OPERATIONS[head](G, *(pp.function_of(point, part) for part in parts))
    elif head == "pow":
        lesser = parts[0] ** (value.data - 1) * parts[0] if value.data > 1 else parts[0]
        yield same_variable(G, X, pp.function_of(point, lesser))
    elif head == "real" and parts[0].op == "floor":
        yield operations.floor_is_measurable(G, pp.function_of(point, parts[0].args[0]))
    elif head == power.key and point.key not in parts[1].free:
        yield operations.power_is_measurable(parts[1], G, pp.function_of(point, parts[0]))
    elif head == total.key and point.key not in parts[0].free:
        yield operations.initial_total_is_measurable(parts[0], G, family_of(point, parts[1]))
    elif head in _OVER_RANGES and point.key not in parts[0].free | parts[1].free:
        yield _OVER_RANGES[head](G, family_of(point, parts[2]), *parts[:2])
    elif head not in _OVER_RANGES:
        yield from by_definition(goal, value, known)


def _by_composition(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    """A function that is known to be measurable, monotone, convex or Lipschitz."""
    G, X = goal.args
    point, value = opened(X, known)
    own = [is_random_in(G, *G.args)] if head_of(G) == sigma_in.key else []
    for formula in (*own, *known.facts(is_random_in, X)):
        _, T, U = formula.args
        if U.sort.args[0] is not point.sort:
            continue
        if U.same(X):
            yield generated.random_is_measurable(G, X)
        elif (outer := _outside(U(point), value, point)) is not None:
            yield generated.composition_is_measurable(G, T, U, outer)
    if value.op != "apply" or point.key in value.args[0].free or value.args[1].sort is not pp.REAL:
        return
    outer, inner = value.args[0], pp.function_of(point, value.args[1])
    for symbol, lemma in _SHAPES.items():
        for formula in known.facts(symbol, X):
            if formula.args[0].same(outer):
                yield lemma(G, inner, *formula.args)
    if not value.args[1].same(point):
        yield generated.composition_is_measurable(G, BOREL, inner, outer)


def _replaced(term: pp.Term, old: pp.Term, new: pp.Term) -> pp.Term:
    if term.same(old):
        return new
    return (
        rebuild(term, tuple(_replaced(part, old, new) for part in term.args)) if term.args else term
    )


def _outside(inner: pp.Term, whole: pp.Term, point: pp.Term) -> pp.Term | None:
    """The function that gives the whole from the inner term alone, if there is one."""
    value = pp.variable(f"{point.data}_value", inner.sort)
    outer = _replaced(whole, inner, value)
    return (
        None if point.key in outer.free or value.key in whole.free else pp.function_of(value, outer)
    )


def _at_random_index(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, X = goal.args
    point, value = opened(X, known)
    is_sum = head_of(value) in _OVER_RANGES
    is_member = value.op == "apply" and value.args[0].op == "apply"
    index = value.args[1] if is_sum else value.args[0].args[1] if is_member else None
    if index is not None and index.sort is pp.INT and point.key in index.free:
        at = pp.variable(f"{point.data}_index", pp.INT)
        members = pp.function_of((at, point), _replaced(value, index, at))
        yield operations.chosen_is_measurable(G, members, pp.function_of(point, index))


def _within_domains(term: pp.Term, point: pp.Term) -> pp.Term:
    """With 1 for each divisor, or argument of a logarithm or a root, that is out of its domain."""
    if point.key not in term.free or not term.args:
        return term
    parts = [_within_domains(part, point) for part in term.args]
    last = parts[-1]
    if (head := head_of(term)) in ("div", log.key, sqrt.key) and point.key in last.free:
        allowed = last != 0 if head == "div" else last > 0 if head == log.key else last >= 0
        parts[-1] = (
            last
            if last.hint == "safe"
            else pp.Term("ite", (allowed, last, pp.lift(1, pp.REAL)), hint="safe")
        )
    return rebuild(term, tuple(parts))


def _where_guarded(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    """A conditional that keeps a partial operation within its domain."""
    G, X = goal.args
    point, value = opened(X, known)
    if value.op == "ite" and not (safe := _within_domains(value, point)).same(value):
        yield same_variable(G, X, pp.function_of(point, safe))


def _event_where_guarded(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, members = goal.args
    point, condition = opened(members, known)
    if condition.op == "and" and not (safe := _within_domains(condition, point)).same(condition):
        yield same_members(G, members, pp.function_of(point, safe))
    yield from by_definition(goal, condition, known)
    for formula in known.facts(is_random_in, members):
        _, T, U = formula.args
        if (
            U.sort.args[0] is point.sort
            and (outer := _outside(U(point), condition, point)) is not None
        ):
            yield generated.preimage_is_event(G, T, U, outer)


def _in_own_algebra(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, X = goal.args
    if G.same(sigma_of(X)):
        yield generated.measurable_in_own_algebra(X)
    elif G.same(sigma_in(BOREL, X)):
        yield generated.random_is_measurable(G, X)
    elif G.same(BOREL) and X.same(generated.identity_is_borel.statement.args[1]):
        yield generated.identity_is_borel.fact


def _algebra_by_shape(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    (G,) = goal.args
    head = head_of(G)
    if G.same(BOREL):
        yield generated.borel_is_algebra.fact
    elif head == sigma_of.key:
        yield generated.measurable_in_own_algebra(*G.args)
    elif head == sigma_in.key:
        yield generated.preimages_form_algebra(*G.args)
    elif head == joined.key:
        yield generated.join_is_algebra(*G.args)


def _generated_within(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, smaller = goal.args
    lemmas = {
        sigma_of.key: generated.algebra_of_measurable,
        sigma_in.key: generated.own_algebra_is_least,
        joined.key: generated.join_is_least,
    }
    if lemma := lemmas.get(head_of(smaller)):
        yield lemma(G, *smaller.args)


def _random_by_shape(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, T, U = goal.args
    if G.same(sigma_in(T, U)):
        yield generated.random_in_own_algebra(T, U)
    for formula in known.facts(is_random_in, U):
        if formula.args[2].same(U) and formula.args[1].same(T) and not formula.same(goal):
            yield generated.random_in_larger(G, formula.args[0], T, U)
    if T.same(BOREL):
        yield generated.measurable_is_random(G, U)


STEPS = events.STEPS.extended(
    {
        is_measurable: [
            _in_own_algebra,
            _by_operation,
            _by_composition,
            _at_random_index,
            _where_guarded,
        ],
        MEMBER: [_event_where_guarded],
        is_sigma_algebra: [_algebra_by_shape],
        is_subalgebra: [_generated_within],
        is_random_in: [_random_by_shape],
    },
    is_random_in,
)
have, use, qed, algebra = STEPS.have, STEPS.use, STEPS.qed, STEPS.algebra
