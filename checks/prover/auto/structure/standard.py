"""Instances of the `about` lemmas whose patterns are sums, maxima or properties of functions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, islice
from operator import mul
from random import Random
from typing import NamedTuple

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, bind_all, rebuild
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.hints import INDEX, calls_in, found_inside
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, factors_of, poly_of
from pacproof.checks.prover.auto.structure.laws import at_match, schema_for
from pacproof.checks.prover.auto.structure.parts import is_aggregate, unwound
from pacproof.checks.prover.auto.structure.steps import Step, opened
from pacproof.checks.prover.marks import Mark
from pacproof.checks.prover.matching import Match, Pattern, filled, head_of, match
from pacproof.checks.prover.schemas import Schema, variables_in

_MOST_CANDIDATES = 9
_MOST_PER_LEMMA = 8
_MOST_FACTORS = 4
_STEPS_PER_MATCH = 40


class _Rule(NamedTuple):
    schema: Schema
    names: list[Term]
    patterns: list[Pattern]
    values: dict[int, Pattern]
    when: Pattern | None
    # By the terms that the first patterns were tried on. Every context asks about the same ones.
    matches: dict[tuple[Term, ...], Match | None]


@cache
def _rule(mark: Mark) -> _Rule:
    schema = schema_for(mark.source)
    names = [variable(binder.hint, binder.data) for binder in schema.binders]
    # A pattern may have variables of its own, for the sake of `values`.
    own = {each.key: each for term in mark.patterns for each in variables_in(term)}
    names += [each for key, each in own.items() if all(key != name.key for name in names)]

    def pattern(term: Term, count: int = len(names)) -> Pattern:
        closed = bind_all("forall", names[:count], Term("eq", (term, term)))
        for _ in range(count):
            closed = closed.args[0]
        return Pattern(closed.args[0], count)

    values = {
        at: pattern(lift(mark.values[name.data], name.sort))
        for at, name in enumerate(names)
        if name.data in mark.values
    }
    when = None if mark.when is None else pattern(mark.when)
    return _Rule(schema, names, list(map(pattern, mark.patterns)), values, when, {})


@cache
def _spellings(call: Term) -> tuple[Term, ...]:
    """A sum of a monomial, with the monomial written as each product of two parts."""
    function = call.args[-1]
    point = variable("point_", function.sort.args[0])
    body = function(point)
    if body.sort is not REAL or len((poly := poly_of(body)).terms) != 1:
        return (call,)
    ((monomial, scale),) = poly.terms.items()
    if scale != 1 or len(monomial) > _MOST_FACTORS:
        return (call,)
    factors, found = factors_of(monomial), {call.key: call}
    for count in range(len(factors)):
        for chosen in combinations(range(len(factors)), count):
            left = [factors[at] for at in chosen] or [ONE]
            right = [each for at, each in enumerate(factors) if at not in chosen]
            product = bind("lambda", point, reduce(mul, left) * reduce(mul, right))
            spelled = rebuild(call, (*call.args[:-1], product))
            found[spelled.key] = spelled
    return tuple(found.values())


def _is_a_product(pattern: Term) -> bool:
    return (
        is_aggregate(pattern) and (f := pattern.args[-1]).op == "lambda" and f.args[0].op == "mul"
    )


def _matches(
    context: Context, rule: _Rule, terms: dict[str, list[Term]]
) -> Iterator[tuple[tuple[str, ...], Match]]:
    def extended(
        matched: tuple[Term, ...], used: tuple[str, ...], known: Match
    ) -> Iterator[tuple[tuple[str, ...], Match]]:
        if len(matched) == len(rule.patterns):
            yield used, known.copy()
            return
        pattern = rule.patterns[len(matched)]
        candidates = terms.get(head_of(pattern.term), [])
        if pattern.term.op == "apply":
            function = filled(Pattern(pattern.term.args[0], pattern.scope), known)
            candidates = [each for each in candidates if each.args[0].same(function)]
        for term in (each for each in candidates[:_MOST_CANDIDATES] if each.key not in used):
            for spelled in _spellings(term) if _is_a_product(pattern.term) else (term,):
                context.spend(_STEPS_PER_MATCH)
                if (tried := (*matched, spelled)) not in rule.matches:
                    rule.matches[tried] = match(pattern, spelled, known)
                if (found := rule.matches[tried]) is not None:
                    yield from extended(tried, (*used, term.key), found)

    return extended((), (), rule.schema.nothing_known)


def _with_the_inside(mark: Mark, rule: _Rule, found: Match) -> Iterator[Match]:
    """The patterns must stand for all the calls in the term of the sum that vary."""
    if not mark.inside:
        yield found
        return
    call = filled(rule.patterns[0], found)
    if sum(INDEX.key in part.free for part in calls_in(call.args[-1](INDEX))) != len(mark.inside):
        return
    known = {rule.names[at]: value for at, value in found.values.items()}
    for bindings in found_inside(mark.inside, call, known):
        named = {name.key: value for name, value in bindings.items()}
        values = {at: named[name.key] for at, name in enumerate(rule.names) if name.key in named}
        if all(INDEX.key not in value.free for value in values.values()):
            yield Match(values, found.sorts)


def instances(
    context: Context, mark: Mark, terms: dict[str, list[Term]], needed: set[str] | None
) -> Iterator[Step]:
    """`terms` has the problem's, by their heads. An instance is about one of `needed`, if given."""
    if not all(head_of(pattern) in terms for pattern in mark.patterns):
        return
    if isinstance(mark.source, Symbol):
        facts = (context.stated.get(call.key) for call in terms[head_of(mark.patterns[0])])
        yield from (opened(fact, (mark.source,)) for fact in facts if fact)
        return
    rule = _rule(mark)
    fitting = (
        found
        for used, outside in _matches(context, rule, terms)
        if needed is None or not needed.isdisjoint(used)
        for found in _with_the_inside(mark, rule, outside)
        if rule.when is None or _seems_true(filled(rule.when, found))
    )
    for found in islice(fitting, _MOST_PER_LEMMA):
        found.values.update({at: filled(value, found) for at, value in rule.values.items()})
        for at in range(len(rule.schema.binders), len(rule.names)):
            del found.values[at]
        identity = mark, *(value.key for _, value in sorted(found.values.items()))
        step = context.proved(identity, lambda: at_match(rule.schema, found, context.check))  # noqa: B023
        if step is not None:
            yield step


def _seems_true(equation: Term) -> bool:
    try:
        left, right = map(_sample, equation.args)
    except (ArithmeticError, ValueError):
        return False
    return math.isclose(left, right, rel_tol=1e-9)


_FUNCTIONS = {"sqrt": math.sqrt, "exp": math.exp, "log": math.log}


@cache
def _sample(term: Term) -> float:
    """A value that terms share if they are equal by algebra. It only chooses what is tried."""
    op = term.op
    if op == "number":
        return float(term.data)
    if op == "item" and term.args[0].op == "tuple":
        return _sample(term.args[0].args[1](term.args[1]))
    if op == "ite" and term.args[0].op in ("le", "lt"):
        low, high = map(_sample, term.args[0].args)
        return _sample(term.args[1 if low <= high else 2])
    if is_aggregate(term) and term.data.name == "sum_between":
        first, last, summand = term.args
        if poly_of(last).offset > 0 and poly_of(last).offset < _MOST_FACTORS:
            shorter = term.data(first, poly_of(last - 1).term(INT), summand)
            return _sample(shorter) + _sample(summand(last))
        inside = _sample(summand(variable(f"sample{term.height}_", INT)))
        return inside * _noise("range", [_sample(first), _sample(last)])
    if op in ("add", "sub", "mul", "div", "neg", "pow", "real"):
        parts = list(map(_sample, term.args))
        first_part, last_part = parts[0], parts[-1]
        match op:
            case "add":
                return first_part + last_part
            case "sub":
                return first_part - last_part
            case "mul":
                return first_part * last_part
            case "div":
                return first_part / last_part
        return -first_part if op == "neg" else first_part ** (term.data or 1)
    if op == "call" and term.data.name in _FUNCTIONS:
        return _FUNCTIONS[term.data.name](_sample(term.args[0]))
    head, arguments = unwound(term)
    if op == "call" and not is_aggregate(term):
        return _noise(term.data.key, list(map(_sample, term.args)))
    return _noise(head.key, list(map(_sample, arguments)))


def _noise(name: str, values: Sequence[float]) -> float:
    return Random(f"{name}{[round(value, 7) for value in values]}").uniform(0.6, 1.6)
