"""Chooses, among the instances of any lemmas, those that speak of a problem's own terms."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.substitution import open_binder, shift, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.effort import Effort
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.matching import Match, Pattern, head_of, match
from pacproof.checks.prover.schemas import GENERAL, Instance, Schema, is_general, variables_in

_COMPARISONS = ("le", "lt", "eq")
# Operators that say as much about a term as a symbol does, and those that say little.
_TELLING = ("call", "choose", "pair", "tuple")
_COMMON = ("apply", "item", "length", "first", "second", "floor", *_COMPARISONS)

_WIDTH = 10
_MOST_CANDIDATES = 14
_MOST_PATTERNS = 9
_MOST_PER_LEMMA = 8
_HIGHEST_COST = 5.0
_STEPS_PER_MATCH = 70
_STEPS_PER_INSTANCE = 1_500


@cache
def schema_of(fact: Fact) -> Schema:
    return Schema(fact)


@cache
def telling_heads(term: Term) -> frozenset[str]:
    own = frozenset([head_of(term)] if term.op in _TELLING else [])
    return own.union(*map(telling_heads, term.args))


class _Trigger(NamedTuple):
    pattern: Pattern
    unknowns: frozenset[int]
    # What an instance loses if the problem does not have this term.
    weight: float
    is_telling: bool
    # What it gains if the problem does: the more of it is spelled out, the less that is chance.
    bonus: float


@cache
def _triggers(schema: Schema) -> list[_Trigger]:
    found: dict[tuple[str, int], _Trigger] = {}

    def collect(part: Term, scope: int, depth: int, weight: float) -> None:
        if part.op in (*_TELLING, *_COMMON) and all(index >= depth for index, _ in part.loose):
            pattern = Pattern(shift(part, -depth), scope)
            is_telling = part.op in _TELLING
            own = weight if is_telling else weight / 4
            spelled = sum(bool(each.args) for each in subterms(part)) - 1
            bonus = own * min(0.25 * spelled, 2) if is_telling else 0
            trigger = _Trigger(pattern, pattern.unknowns, own, is_telling, bonus)
            found.setdefault((pattern.term.key, scope), trigger)
            weight = weight / 3 if is_telling else weight
        for arg in part.args:
            collect(arg, scope, depth + (part.op in BINDERS), weight)

    collect(*schema.conclusion, 0, 1.0)
    for condition in schema.conditions:
        if condition.term.op not in _COMPARISONS or len(condition.unknowns) > 1:
            collect(*condition, 0, 0.9)
    ranked = sorted(found.values(), key=lambda each: (-each.weight, -len(each.unknowns)))
    return ranked[:_MOST_PATTERNS]


class _Partial(NamedTuple):
    cost: float
    found: Match
    used: tuple[str, ...]
    is_anchored: bool


class Instances:
    """The terms of a problem, each with a cost that grows with its distance from the goal."""

    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._terms: defaultdict[str, list[tuple[float, Term]]] = defaultdict(list)
        self._seen: set[str] = set()
        self._offered: set[str] = set()

    def add(self, formulas: Iterable[Term], cost: float) -> None:
        for formula in formulas:
            self._add(formula, cost, 0)

    def _add(self, term: Term, cost: float, depth: int) -> None:
        if term.key in self._seen:
            return
        self._seen.add(term.key)
        self._effort.spend(_STEPS_PER_MATCH)
        if term.op in BINDERS:
            # What is said under a binder is matched at an arbitrary value of its variable.
            point = Term("var", (), f"v{depth}{GENERAL}", term.data)
            self._add(open_binder(term, point), cost, depth + 1)
            return
        if term.op in (*_TELLING, *_COMMON):
            vagueness = sum(map(is_general, variables_in(term))) if depth else 0
            self._terms[head_of(term)].append((cost + 0.5 * vagueness, term))
        for arg in term.args:
            self._add(arg, cost, depth)

    def best(self, schemas: Sequence[tuple[Schema, float]], count: int) -> list[Hint]:
        """New instances. Each lemma comes with a cost of its own."""
        for terms in self._terms.values():
            terms.sort(key=lambda each: each[0])
        ranked = [
            (own + cost + 0.15 * at, instance)
            for schema, own in schemas
            for at, (cost, instance) in enumerate(self.of(schema))
        ]
        hints: list[Hint] = []
        for cost, instance in sorted(ranked, key=lambda each: each[0]):
            if len(hints) == count or cost > _HIGHEST_COST:
                break
            self._effort.spend(_STEPS_PER_INSTANCE)
            formula = instance.formula
            if formula.key not in self._offered:
                self._offered.add(formula.key)
                hints.append(
                    Hint(formula, cache(instance.derive), level=int(cost > 1 and len(hints) > 3))
                )
        return hints

    def of(self, schema: Schema) -> list[tuple[float, Instance]]:
        """The instances of one lemma, the cheapest first."""
        heads = telling_heads(schema.fact.statement)
        foreign = sum(head not in self._terms for head in heads)
        if heads and (foreign == len(heads) or foreign > 2):
            return []
        # A lemma of pure algebra fits almost anywhere, and seldom helps.
        start = 0.5 * foreign + (2 if schema.fact.is_general and not heads else 0)
        beam = [_Partial(start, schema.nothing_known, (), not schema.binders)]
        for trigger in _triggers(schema):
            options = [more for each in beam for more in self._extended(schema, each, trigger)]
            beam = sorted(options, key=lambda each: each.cost)[:_WIDTH]
        complete = {
            tuple(sorted((at, value.key) for at, value in each.found.values.items())): (
                each.cost + 1.2 * len(schema.unsettled(each.found)),
                Instance(schema, each.found),
            )
            for each in reversed(beam)
            if each.is_anchored and not schema.lacks_a_sort(each.found)
        }
        return sorted(complete.values(), key=lambda each: each[0])[:_MOST_PER_LEMMA]

    def _extended(self, schema: Schema, known: _Partial, trigger: _Trigger) -> Iterator[_Partial]:
        term = trigger.pattern.term
        is_own = not schema.fact.is_general or not telling_heads(schema.fact.statement)
        anchors = trigger.is_telling or (is_own and (term.op not in _COMPARISONS or not known.used))
        is_settled = trigger.unknowns <= known.found.values.keys()
        if (anchors or known.is_anchored) and (trigger.is_telling or not is_settled):
            for cost, candidate in self._terms.get(head_of(term), [])[:_MOST_CANDIDATES]:
                self._effort.spend(_STEPS_PER_MATCH)
                found = match(trigger.pattern, candidate, known.found)
                if found and candidate.key not in known.used:
                    total = (
                        known.cost - trigger.bonus + cost * trigger.weight / (1 + len(known.used))
                    )
                    yield _Partial(total, found, (*known.used, candidate.key), True)
                    if is_settled:
                        return
        # A missing hypothesis may well be provable, whereas a missing term is a detour.
        is_free = is_settled and not trigger.is_telling
        penalty = trigger.weight * (0.6 if term.sort is BOOL and is_settled else 1.2)
        yield known._replace(cost=known.cost + (0 if is_free else penalty))
