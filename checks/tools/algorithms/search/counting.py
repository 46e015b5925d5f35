"""Counts the tables that meet a goal, without visiting them one by one.

The solver enumerates the entries for small sampled sets, one assignment for each class under
renaming of the constraints. The last entries are run through the circuit all at once, as the bits
of large integers.
"""

from __future__ import annotations

from itertools import groupby, permutations

from pysat.solvers import Cadical195

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.search.circuit import Clause
from pacproof.checks.tools.algorithms.search.conjecture import Goal
from pacproof.checks.tools.algorithms.search.encoding import Encoding
from pacproof.checks.tools.algorithms.search.tables import members

MAX_COUNT = 2_000_000
# A larger count is given too, if it takes no more effort than this, in blocking clauses.
FREE_EFFORT = 140_000
BATCH_EFFORT = 20
BATCH_ENTRIES = 16
# Renamings move this many constraints at most, for there are n! of them.
RENAMED = 5
# A solver is replaced after this many enumerations, whose leftovers slow it down.
SOLVER_USES = 300

# The image of each variable.
Renaming = list[int]


def count_tables(goal: Goal, size: int) -> int:
    return _Counter(Encoding(goal, size, counting=True)).count()


class _Enumerator:
    """A solver for one enumeration at a time, whose blocking clauses end with it."""

    def __init__(self, clauses: list[Clause], variables: int) -> None:
        self.solver = Cadical195()
        # Small satisfied sets demand least of the other entries, so large counts show early.
        self.solver.configure({"phase": 0, "forcephase": 1, "lucky": 0})
        self.solver.append_formula(clauses)
        # The first switch makes known even the entries that no clause mentions.
        self._first_switch = variables + 1
        self.uses = 0

    def begin(self) -> int:
        """A new variable to assume, and to guard this enumeration's clauses with."""
        self.solver.add_clause([-(self._first_switch + self.uses)])
        self.uses += 1
        return self._first_switch + self.uses


def _renamings(encoding: Encoding) -> list[Renaming]:
    size, entries = encoding.size, encoding.entries
    renamings = []
    for moved in permutations(range(min(size, RENAMED))):
        image = (*moved, *range(len(moved), size))
        rows = (entries[sum(1 << image[z] for z in members(s))] for s in range(1 << size))
        renamings.append([0, *(row[z] for row in rows for z in image)])
    return renamings


class _Counter:
    def __init__(self, encoding: Encoding) -> None:
        self._encoding, self._circuit = encoding, encoding.circuit
        self._clauses = list(encoding.clauses())
        self._total = self._effort = 0
        self._forced: list[int] = []
        self._columns: dict[int, list[int]] = {}
        self._enumerators: dict[int, _Enumerator] = {}

    def count(self) -> int:
        solver, _ = self._begin(0)
        if not solver.solve():
            return 0
        self._forced = self._backbone(solver)
        settled = {abs(literal) for literal in self._forced}
        free = [entry for entry in range(1, self._circuit.inputs + 1) if entry not in settled]
        self._extend([], sorted(free, key=self._level), _renamings(self._encoding), 1, 0)
        return self._total

    def _begin(self, depth: int) -> tuple[Cadical195, int]:
        enumerator = self._enumerators.get(depth)
        if enumerator is None or enumerator.uses >= SOLVER_USES:
            enumerator = _Enumerator(self._clauses, self._circuit.variables)
            self._enumerators[depth] = enumerator
        return enumerator.solver, enumerator.begin()

    def _level(self, entry: int) -> int:
        return ((entry - 1) // self._encoding.size).bit_count()

    def _backbone(self, solver: Cadical195) -> list[int]:
        """The entries on which all solutions agree."""
        inputs = self._circuit.inputs
        agreed = set(solver.get_model()[:inputs])
        for literal in sorted(agreed):
            if literal in agreed and solver.solve([-literal]):
                agreed.intersection_update(solver.get_model()[:inputs])
        return sorted(agreed)

    def _next_entries(self, free: list[int], renamings: list[Renaming]) -> list[int]:
        """Entries that the renamings permute among themselves, leaving a batch if they can."""
        chosen: set[int] = set()
        _, level = next(groupby(free, key=self._level))
        for entry in level:
            if len(free) - len(chosen) > BATCH_ENTRIES and entry not in chosen:
                chosen.update(renaming[entry] for renaming in renamings)
        return sorted(chosen)

    def _extend(
        self, fixed: list[int], free: list[int], renamings: list[Renaming], weight: int, depth: int
    ) -> None:
        """Adds the completions of `fixed`, which `renamings` preserve, `weight` times."""
        if len(free) <= BATCH_ENTRIES:
            self._add(weight * self._batch(fixed, free))
            return
        entries = self._next_entries(free, renamings)
        rest = sorted(set(free).difference(entries), key=self._level)
        solver, active = self._begin(depth)
        while solver.solve([active, *fixed]):
            model = solver.get_model()
            chosen = [model[entry - 1] for entry in entries]
            true = frozenset(literal for literal in chosen if literal > 0)
            images = [frozenset(map(renaming.__getitem__, true)) for renaming in renamings]
            orbit = set(images)
            keeping = [r for r, image in zip(renamings, images, strict=True) if image == true]
            self._extend(fixed + chosen, rest, keeping, weight * len(orbit), depth + 1)
            self._effort += len(orbit)
            for image in orbit:
                solver.add_clause([-active, *(-e if e in image else e for e in entries)])

    def _batch(self, fixed: list[int], free: list[int]) -> int:
        if len(free) not in self._columns:
            self._columns[len(free)] = _truth_table(len(free))
        lanes, *columns = self._columns[len(free)]
        values = {}
        for literal in self._forced + fixed:
            values[literal], values[-literal] = lanes, 0
        for entry, column in zip(free, columns, strict=True):
            values[entry], values[-entry] = column, lanes ^ column
        return self._circuit.evaluate(self._encoding.root, values, lanes).bit_count()

    def _add(self, tables: int) -> None:
        self._total += tables
        self._effort += BATCH_EFFORT
        if self._total > MAX_COUNT and self._effort > FREE_EFFORT:
            raise InputError(
                f"more than {MAX_COUNT:,} tables on {self._encoding.size} constraints satisfy the "
                "formula, which is the limit of --count; add a condition or use fewer constraints"
            )


def _truth_table(variables: int) -> list[int]:
    """All ones, then a column for each variable: bit k of the columns is the k-th assignment."""
    lanes = (1 << (1 << variables)) - 1
    return [lanes, *(lanes // ((1 << (1 << i)) + 1) for i in range(variables))]
