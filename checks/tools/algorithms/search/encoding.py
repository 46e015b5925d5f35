"""The definitions, as circuits over the entries of an unknown table.

Write T(S) for the satisfied set, which is also the decision, when the set S is sampled.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import comb

from pacproof.checks.tools.algorithms.search.circuit import Circuit, Clause
from pacproof.checks.tools.algorithms.search.conjecture import Fact, Goal
from pacproof.checks.tools.algorithms.search.tables import Table, members, subsets


def _placed(goal: Goal, renamable: bool) -> Iterator[tuple[Goal, bool]]:
    """The parts of a junction, and whether each may take its set to be {0, ..., k − 1}.

    Renaming constraints changes no fact, so one set that has to exist can be moved there: one in
    each alternative of an `or`, but only one in all the parts of an `and`.
    """
    assert not isinstance(goal, Fact)
    chosen = max(goal.parts, key=_gain, default=None)
    for part in goal.parts:
        yield part, renamable and (goal.kind == "or" or part is chosen)


def _gain(goal: Goal) -> tuple[int, int]:
    if not isinstance(goal, Fact):
        return max(map(_gain, goal.parts), default=(0, 0))
    rank = 0 if goal.positive else {"dvc": 1, "strong_compression": 2, "vc": 3}.get(goal.name, 0)
    return rank, goal.number


def _facts(goal: Goal, renamable: bool) -> Iterator[tuple[Fact, bool]]:
    if isinstance(goal, Fact):
        yield goal, renamable and not goal.positive
    else:
        for part, allowed in _placed(goal, renamable):
            yield from _facts(part, allowed)


def estimated_clauses(goal: Goal, size: int, *, counting: bool = False) -> int:
    """About how many clauses `Encoding` writes, without writing them."""
    total = 0
    for fact, renamed in set(_facts(goal, not counting)):
        k, sets = fact.number, 1 << size
        choices = 1 if renamed else comb(size, k)
        if fact.name == "vc":
            total += choices * 2**k * sets * (1 if fact.positive else k)
        elif fact.name == "dvc":
            total += choices * (2 if fact.positive else 2**k * k)
        elif fact.name != "strong_compression":
            total += size * size * sets * (1 if fact.positive else 2)
        elif fact.positive or counting:
            total += comb(size, k) * (sets >> k) * size * (2 if fact.positive else 4)
        elif renamed:
            total += 2 * size * size * comb(size + 1, k + 1)
        else:
            total += size * (3 * sets + 4 * comb(size, k))
    return total


class Encoding:
    """`root` can be made true for some table exactly when some table meets the goal.

    With `counting`, it is a function of the table, true for every table that meets the goal.
    A decision has `tags` more bits, so that several may satisfy the same constraints.
    """

    def __init__(self, goal: Goal, size: int, *, counting: bool = False, tags: int = 0) -> None:
        self.size, self._counting = size, counting
        self._sets = range(1 << size)
        width = size + tags
        self.circuit = Circuit(width << size)
        # entries[S][z] says that z is in T(S).
        self.entries = [list(range(1 + s * width, 1 + (s + 1) * width)) for s in self._sets]
        self._equalities: dict[tuple[int, int], int] = {}
        self._literals: dict[tuple[Fact, bool], int] = {}
        self.root = self._goal(goal, not counting)

    def clauses(self) -> Iterator[Clause]:
        return self.circuit.clauses(self.root)

    def table(self, model: Sequence[int]) -> Table:
        true = {literal for literal in model[: self.circuit.inputs] if literal > 0}
        return tuple(sum(1 << z for z, e in enumerate(row) if e in true) for row in self.entries)

    def _goal(self, goal: Goal, renamable: bool) -> int:
        if isinstance(goal, Fact):
            key = goal, renamable and not goal.positive
            if key not in self._literals:
                self._literals[key] = self._fact(*key)
            return self._literals[key]
        parts = [self._goal(part, allowed) for part, allowed in _placed(goal, renamable)]
        return self.circuit.all_of(parts) if goal.kind == "and" else self.circuit.any_of(parts)

    def _fact(self, fact: Fact, renamed: bool) -> int:
        k = fact.number
        match fact.name:
            case "consistent":
                clauses = self._consistent()
            case "stable" | "stable_from_empty":
                clauses = self._stable(from_empty=fact.name != "stable")
            case "monotone":
                clauses = self._monotone()
            case "vc" | "dvc":
                shattered = self._range_shatters if fact.name == "vc" else self._table_shatters
                windows = [(1 << k) - 1] if renamed else subsets(self.size, k)
                clauses = ([-shattered(window)] for window in windows)
            case "shatters":
                clauses = iter([[self._table_shatters((1 << k) - 1)]])
            case "range_shatters":
                clauses = iter([[self._range_shatters((1 << k) - 1)]])
            case "scheme":
                clauses = self._compresses(k, self._sets, self._classify_alike)
            case _:
                if renamed:
                    return self._a_prefix_is_least_incompressible(k)
                if not (fact.positive or self._counting):
                    return self._some_set_is_incompressible(k)
                clauses = self._compresses(k, self._sets, self._equal)
        gate = self.circuit.gate(clauses)
        return gate if fact.positive else -gate

    def _same(self, left: Sequence[int], right: Sequence[int]) -> int:
        pairs = list(zip(left, right, strict=True))
        return self.circuit.gate([[-a, b] for a, b in pairs] + [[a, -b] for a, b in pairs])

    def _equal(self, small: int, large: int) -> int:
        if (small, large) not in self._equalities:
            self._equalities[small, large] = self._same(self.entries[small], self.entries[large])
        return self._equalities[small, large]

    def _classify_alike(self, small: int, large: int) -> int:
        return self._same(self.entries[small][: self.size], self.entries[large][: self.size])

    def _extensions(self) -> Iterator[tuple[int, int]]:
        return ((s, z) for s in self._sets for z in range(self.size) if not s >> z & 1)

    def _consistent(self) -> Iterator[Clause]:
        return ([self.entries[s][z]] for s in self._sets for z in members(s))

    def _stable(self, from_empty: bool) -> Iterator[Clause]:
        # A repeat changes nothing, so it has to be satisfied: that is consistency. And then a
        # violated constraint does change the decision, as it is satisfied afterwards.
        yield from self._consistent()
        for s, z in self._extensions():
            if s or from_empty:
                yield [-self.entries[s][z], self._equal(s, s | 1 << z)]

    def _monotone(self) -> Iterator[Clause]:
        for s, z in self._extensions():
            for w in range(self.size):
                yield [-self.entries[s][w], self.entries[s | 1 << z][w]]

    def _pattern(self, row: int, window: int, pattern: int) -> list[int]:
        """Literals that together say: T(row) ∩ window = pattern."""
        entries = self.entries[row]
        return [entries[z] if pattern >> z & 1 else -entries[z] for z in members(window)]

    def _within(self, window: int) -> list[int]:
        return [s for s in range(window + 1) if s & window == s]

    def _range_shatters(self, window: int) -> int:
        never = (
            self.circuit.gate(self._pattern(s, window, ~pattern) for s in self._sets)
            for pattern in self._within(window)
        )
        return self.circuit.all_of(-gate for gate in never)

    def _table_shatters(self, window: int) -> int:
        patterns = (self._pattern(s, window, s) for s in self._within(window))
        return self.circuit.all_of(literal for pattern in patterns for literal in pattern)

    def _compresses(
        self, d: int, sets: Sequence[int], alike: Callable[[int, int], int]
    ) -> Iterator[Clause]:
        # A sample of at most d distinct constraints keeps them all, padded with its repeats. Of
        # the others, one without repeats has the least choice: exactly d distinct constraints.
        kept = subsets(self.size, d)
        for s in sets:
            if s.bit_count() > d:
                yield [alike(r, s) for r in kept if r & s == r]

    def _a_prefix_is_least_incompressible(self, d: int) -> int:
        """Asking for a smallest such set loses nothing, and hands the solver an induction."""
        choices = []
        for count in range(d + 1, self.size + 1):
            whole = (1 << count) - 1
            smaller = [whole ^ 1 << z for z in range(count)]
            differs = [[-self._equal(r, whole)] for r in subsets(count, d) + smaller]
            choices.append(
                self.circuit.gate([*differs, *self._compresses(d, smaller, self._equal)])
            )
        return self.circuit.any_of(choices)

    def _some_set_is_incompressible(self, d: int) -> int:
        """Lets the solver choose the set and copy its decision, in place of comparing all pairs."""
        circuit, constraints = self.circuit, range(self.size)
        inside = [circuit.fresh() for _ in constraints]
        decision = [circuit.fresh() for _ in self.entries[0]]
        choices = [
            circuit.all_of(
                [self._same(decision, self.entries[s])]
                + [inside[z] if s >> z & 1 else -inside[z] for z in constraints]
            )
            for s in self._sets
            if s.bit_count() > d
        ]
        differs = [
            [-inside[z] for z in members(r)] + [-self._same(decision, self.entries[r])]
            for r in subsets(self.size, d)
        ]
        return circuit.gate([choices, *differs])
