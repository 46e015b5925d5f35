"""Writes a drafted probability space down exactly: as independent draws, or as a small table."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.core.logic.sorts import BOOL, INT, Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.approximate import Known
from pacproof.checks.evaluation.spaces import (
    OUTCOMES,
    Draw,
    Draws,
    History,
    IndependentDraws,
    MeanOf,
    Normal,
    Unsplit,
)
from pacproof.checks.evaluation.values import Closure, FiniteSet, Table, family, sequence, show
from pacproof.checks.refuter.chance import ALGEBRA, Chance, Chosen, values_of
from pacproof.checks.refuter.laws import Random

# From a value of a draft to its exact one.
Exact = Callable[[Any], Any]

_MOST_OUTCOMES = 512


def distribution_of(outcomes: Sequence[Any], shares: Sequence[Any]) -> Distribution[Any]:
    weights: Counter[Any] = Counter()
    for outcome, share in zip(outcomes, shares, strict=True):
        weights[outcome] += share
    whole = sum(weights.values())
    return Distribution({outcome: Fraction(share) / whole for outcome, share in weights.items()})


class AsDraws:
    """Where each random variable has a coordinate of its own."""

    carriers: dict[Sort, Sequence[Any]]

    def __init__(self, chance: Chance, exact: Exact) -> None:
        self._chance, self._exact = chance, exact
        self.carriers = {}

    @staticmethod
    def fits(chance: Chance) -> bool:
        members = [
            chance.member(each, i) for each, indices in chance.indices.items() for i in indices
        ]
        if any(type(each) is not Random or len(each.scope) != 1 for each in members):
            return False
        is_apart = len({each.scope for each in members}) == len(members)
        return is_apart and chance.null_point is None and bool(members)

    def inner(self, each: Term, value: Any) -> Any:
        chance = self._chance
        if value is chance.space:
            return IndependentDraws()
        if each.sort is ALGEBRA and value.scope is None:
            return Unsplit()
        if each.sort.args == (INT, ALGEBRA):
            clock = next((v for v in chance.indices if v in chance.identical), None)
            if clock is not None:
                return History(self.inner(clock, None), chance.indices[clock][0])
        if each not in chance.indices:
            raise Undecided("a σ-algebra is not that of the draws")
        indices, is_endless = chance.indices[each], chance.is_endless(each)
        if each in chance.identical and each.sort.args[0] is INT and (indices[1:] or is_endless):
            return Draws(
                each.data,
                self._law(each, indices[0]),
                (chance.space.floats.universe.largest + 1) * is_endless,
            )
        draws = {index: Draw(each.data, self._law(each, index), index) for index in indices}
        if each.sort.args[0] is OUTCOMES:
            return draws[None]
        if each.sort.args[0] is not INT:
            return Table(draws)
        if is_endless:
            raise Undecided("a sequence that stands still is no sequence of draws")
        return family(list(draws.values()), first=indices[0])

    def _law(self, each: Term, index: Any) -> Any:
        member = self._chance.member(each, index)
        coordinate = self._chance.space.coordinates[member.scope[0]]
        if coordinate.levels is not None:
            return Normal(*map(self._exact, self._chance.arguments(each, index)))
        values = [self._exact(member.at(point)) for point in member.points()]
        return distribution_of(values, list(map(self._exact, coordinate.shares)))

    def written(self, values: dict[Term, Any]) -> dict[Term, Any]:
        return values


class AsTable:
    """Its outcomes are first the points of the coordinates, and in the end 1, 2, 3, …"""

    def __init__(self, chance: Chance, exact: Exact) -> None:
        self._chance, self._exact = chance, exact
        self._outcomes = chance.space.outcomes()
        self.carriers: dict[Sort, Sequence[Any]] = {OUTCOMES: self._outcomes}

    @staticmethod
    def fits(chance: Chance) -> bool:
        is_finite = all(each.levels is None for each in chance.space.coordinates)
        is_endless = any(map(chance.is_endless, chance.identical))
        return is_finite and not is_endless and chance.space.size() <= _MOST_OUTCOMES

    def inner(self, each: Term, value: Any) -> Any:
        if value is self._chance.space:
            shares = [list(map(self._exact, c.shares)) for c in self._chance.space.coordinates]
            weights = [math.prod(map(list.__getitem__, shares, each)) for each in self._outcomes]
            return MeanOf(distribution_of(self._outcomes, weights))
        if type(value) is Known:
            return Unsplit() if value.scope is None else self._partition(value.scope)
        if type(value) is Chosen:
            return Closure(lambda outcome: int(np.ravel(value(outcome))[-1]))
        if type(value) is Random:
            return Closure(lambda outcome: self._exact(value(outcome)))
        return Closure(lambda index: self.inner(each, value(index)))

    def _partition(self, coordinates: frozenset[int]) -> Unsplit:
        blocks: dict[Any, list[Any]] = {}
        for outcome in self._outcomes:
            blocks.setdefault(tuple(outcome[at] for at in sorted(coordinates)), []).append(outcome)
        return Unsplit(tuple(map(tuple, blocks.values())))

    def _members(self, each: Term, value: Any) -> dict[Any, Any]:
        """With one more past the horizon of a sequence, which stands for all the later ones."""
        chance = self._chance
        if each.sort.args == (INT, ALGEBRA):
            times = [0, *chance.times]
            return {
                at: value(at)
                for at in range(min(times) - (min(chance.times, default=1) <= 0), max(times) + 1)
            }
        if each not in chance.indices or each.sort.args[0] is OUTCOMES:
            return {None: value}
        later = [chance.indices[each][-1] + 1] if chance.is_endless(each) else []
        return {index: value(index) for index in (*chance.indices[each], *later)}

    def written(self, values: dict[Term, Any]) -> dict[Term, Any]:
        """Outcomes that nothing tells apart become one."""
        law = next(each.distribution for each in values.values() if type(each) is MeanOf)
        members = {each: self._members(each, value) for each, value in values.items()}
        columns = self._columns(members)
        null = self._chance.null_point
        kept = [o for o in self._outcomes if law.weight(o) or (null is not None and not o[null])]
        rows: dict[Any, int] = {}
        number = {
            o: rows.setdefault(tuple(show(c(o)) for c in columns), len(rows) + 1) for o in kept
        }
        chosen = list({at: outcome for outcome, at in number.items()}.values())
        self.carriers = {OUTCOMES: range(1, len(chosen) + 1)}

        def renumbered(each: Term, member: Any) -> Any:
            if type(member) is MeanOf:
                return MeanOf(law.map(number.__getitem__))
            if type(member) is Unsplit:
                blocks = (
                    tuple(sorted({number[o] for o in b if o in number})) for b in member.blocks
                )
                return Unsplit(tuple(block for block in blocks if block[1:]))
            if values_of(each.sort) is BOOL:
                return FiniteSet(number[outcome] for outcome in chosen if member(outcome))
            return family(list(map(member, chosen)))

        found = {}
        for each, own in members.items():
            entries = {index: renumbered(each, member) for index, member in own.items()}
            terms, first = list(entries.values()), next(iter(entries), 1)
            if each.sort.args[0] is not INT:
                found[each] = entries[None] if None in entries else Table(entries)
            elif each.sort.args[1] is ALGEBRA or self._chance.is_endless(each):
                found[each] = sequence(terms[:-1], then=terms[-1], first=first)
            else:
                found[each] = family(terms, first=first)
        return found

    def _columns(self, members: dict[Term, dict[Any, Any]]) -> list[Callable[[Any], Any]]:
        columns: list[Callable[[Any], Any]] = []
        for member in (member for each in members.values() for member in each.values()):
            if type(member) is Unsplit:
                columns.append({o: at for at, block in enumerate(member.blocks) for o in block}.get)
            elif type(member) is not MeanOf:
                columns.append(member)
        return columns
