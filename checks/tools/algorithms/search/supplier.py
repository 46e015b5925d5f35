"""Draws a table on sets that meets a statement's hypotheses about an algorithm."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any

from pysat.solvers import Minisat22

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.logic.sorts import BOOL, INT, set_sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation import values
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.tools.algorithms.search.circuit import Clause
from pacproof.checks.tools.algorithms.search.conjecture import Fact, Goal, at_most, join
from pacproof.checks.tools.algorithms.search.encoding import Encoding, estimated_clauses
from pacproof.checks.tools.algorithms.search.tables import Table, members
from pacproof.checks.tools.algorithms.supplying import Supply

# Drawn from with equal chances, so a repeat makes one more likely.
_SIZES = (1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 6)
_DIMENSIONS = (0, 1, 1, 1, 2, 2, 3)
# The share of constraints that the solver would have satisfied. Bounds are tight where it is low.
_DENSITIES = (0, 0, 0, 0.2, 0.5, 0.5, 0.8)
_TAGS = (0, 0, 1)
_ATTEMPTS = 6
_MOST_CLAUSES = 8_000
_MOST_CONFLICTS = 1_000

_ANYTHING, _NOTHING = join(True, ()), join(False, ())


def supply(hypotheses: Sequence[Term], known: Mapping[str, Any], random: Random) -> Supply | None:
    """The hypotheses that are not about the first algorithm among them are left to the caller."""
    calls = [
        term
        for term in subterms(*hypotheses)
        if term.op == "call" and _notion(term) and term.args[0].op == "var" and not term.loose
    ]
    if not calls:
        return None
    algorithm = calls[0].args[0]
    calls = [call for call in calls if call.args[0] is algorithm]
    samples, decisions = algorithm.sort.args
    constraints = samples.args[0]
    # Decisions are numbered, unless they are the satisfied sets themselves.
    are_numbered = decisions.is_variable and decisions is not constraints
    if not constraints.is_variable or not (are_numbered or decisions is set_sort(constraints)):
        return None
    for _ in range(_ATTEMPTS):
        size, tags = random.choice(_SIZES), random.choice(_TAGS) * are_numbered
        chosen = dict(_parameters(calls, known, size, random))
        reading = _Reading(calls, {**known, **chosen}, size)
        goal = join(True, [reading.goal(each, True) for each in hypotheses])
        if table := _some_table(goal, size, tags, random):
            break
    else:
        return None

    satisfied = {row: values.FiniteSet(members(row % (1 << size))) for row in table}
    names = {row: at if are_numbered else satisfied[row] for at, row in enumerate(satisfied)}
    usual = Counter(table).most_common(1)[0][0]
    entries = {frozenset(members(s)): names[row] for s, row in enumerate(table) if row != usual}
    chosen[algorithm.key] = values.Table(entries, names[usual], "set")
    rest = values.NO_DEFAULT if are_numbered else satisfied[usual]
    meaning = values.Table({names[row]: satisfied[row] for row in names}, rest)
    for call in calls:
        if _notion(call) != "strong_compression" and call.args[1].op == "var":
            chosen[call.args[1].key] = meaning
    carriers = {constraints: tuple(range(size))}
    return carriers | ({decisions: tuple(range(len(names)))} if are_numbered else {}), chosen


def _notion(call: Term) -> str:
    return getattr(call.data.reading.run, "notion", "")


def _further(call: Term) -> tuple[Term, ...]:
    """The arguments after the algorithm and its satisfied sets."""
    return call.args[1 if _notion(call) == "strong_compression" else 2 :]


def _parameters(
    calls: Sequence[Term], known: Mapping[str, Any], size: int, random: Random
) -> Iterator[tuple[str, Any]]:
    """Values for the open dimensions, and for the sets that are to be shattered or not."""
    listed = calls[0].args[0].sort.args[0]
    for term in subterms(*(argument for call in calls for argument in _further(call))):
        if term.op == "var" and term.key not in known:
            if term.sort is INT:
                yield term.key, random.choice(_DIMENSIONS)
            elif term.sort is listed:
                yield term.key, tuple(range(random.randint(1, size)))


class _Reading:
    """Turns formulas into goals. What it cannot express, it lets pass."""

    def __init__(self, calls: Sequence[Term], known: dict[str, Any], size: int) -> None:
        self._calls, self._size = {call.key for call in calls}, size
        self._evaluator = Evaluator()
        self._evaluator.values = known

    def goal(self, formula: Term, positive: bool) -> Goal:
        op, parts = formula.op, formula.args
        if op == "not":
            return self.goal(parts[0], not positive)
        if op in ("and", "or"):
            return join((op == "and") == positive, [self.goal(part, positive) for part in parts])
        if op == "implies":
            return self.goal(~parts[0] | parts[1], positive)
        if op == "eq" and parts[0].sort is BOOL:
            return self.goal((parts[0] & parts[1]) | (~parts[0] & ~parts[1]), positive)
        with suppress(Undecided, Undefined):
            if formula.key in self._calls:
                return self._fact(_notion(formula), positive, *map(self._value, _further(formula)))
            if op in ("le", "lt", "eq") and not parts[0].sort.args:
                return join(bool(self._value(formula)) == positive, ())
        return _ANYTHING

    def _value(self, term: Term) -> Any:
        if not term.free <= self._evaluator.values.keys():
            raise Undecided("it has a variable that is not drawn yet")
        return self._evaluator.value(term)

    def _fact(self, notion: str, positive: bool, given: Any = 0, messages: int = 1) -> Goal:
        if notion in ("vc", "dvc"):
            return at_most(notion, given, self._size, positive)
        if notion in ("shatters", "range_shatters"):
            is_prefix = len(given) <= self._size and given == tuple(range(len(given)))
            return Fact(notion, len(given), positive) if is_prefix else _ANYTHING
        if given < 0 or messages < 1 or given >= self._size:
            return join((given >= 0 and messages >= 1) == positive, ())
        # No scheme with several messages means none with one, and the converse is left to chance.
        return _ANYTHING if positive and messages > 1 else Fact(notion, given, positive)


@lru_cache(maxsize=256)
def _encoded(goal: Goal, size: int, tags: int) -> tuple[Encoding, list[Clause]] | None:
    if goal == _NOTHING or estimated_clauses(goal, size) > _MOST_CLAUSES:
        return None
    encoding = Encoding(goal, size, tags=tags)
    return encoding, list(encoding.clauses())


def _some_table(goal: Goal, size: int, tags: int, random: Random) -> Table | None:
    if (encoded := _encoded(goal, size, tags)) is None:
        return None
    encoding, clauses = encoded
    density = random.choice(_DENSITIES)
    inputs = range(1, encoding.circuit.inputs + 1)
    wishes = [each if random.random() < density else -each for each in inputs]
    # The solver's own order of decisions is fixed, so a few entries are set before it starts.
    first = [random.choice((each, abs(each))) for each in random.sample(wishes, size)]
    # Unlike CaDiCaL, MiniSat tries no assignment of its own before the phases that it is given.
    with Minisat22(bootstrap_with=clauses) as solver:
        solver.set_phases(wishes)
        for insisted in (first, first[:1], []):
            solver.conf_budget(_MOST_CONFLICTS)
            if solver.solve_limited(insisted):
                return encoding.table(solver.get_model())
    return None
