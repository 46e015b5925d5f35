"""Drafts a probability space on which the hypotheses hold by construction.

Independent variables get coordinates of their own. Time is a tree whose steps are centred. An
exchangeable family is an orbit, and a pairwise independent one a vertex of a linear programme.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, permutations
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort, set_sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.approximate import Known
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.checks.evaluation.values import Closure
from pacproof.checks.refuter.edges import (
    Atom,
    Centring,
    Edge,
    Property,
    atoms_of,
    built_in,
    head_of,
    roots_of,
)
from pacproof.checks.refuter.floats import Circular, NotInLanes, gathered
from pacproof.checks.refuter.laws import Coordinate, Random, Space
from pacproof.checks.refuter.limits import Limit, Path, Slot, assigned, range_of
from pacproof.checks.refuter.problems import MEAN, Problem

if TYPE_CHECKING:
    from pacproof.checks.refuter.drafts import Draft

ALGEBRA = set_sort(set_sort(OUTCOMES))
HORIZON: Path = ("horizon",)
_TIMED = {"adapted", "martingale", "supermartingale", "submartingale", "differences"}
# How a step's mean compares with the value before it.
_DRIFTS = {"martingale": 0, "supermartingale": 1, "submartingale": -1}
_JOINT = {"independent", "pairwise", "identical", "exchangeable"}
_NAMED = {"bernoulli", "rademacher", "gaussian"}
_MOST_CELLS = 128
_LARGEST_ORBIT, _LARGEST_PROGRAMME = 5, 7
_FINE_LEVELS = np.linspace(-9, 9, 720)
_COARSE_LEVELS = np.array([NormalDist().inv_cdf((k + 0.5) / 32) for k in range(32)])


def values_of(sort: Sort) -> Sort | None:
    """What a random variable, or each member of a family of them, takes its values in."""
    if sort.name != "Fun" or sort is ALGEBRA:
        return None
    if sort.args[0] is OUTCOMES:
        return sort.args[1]
    is_a_family = sort.args[0] is INT or sort.args[0].is_variable
    return sort.args[1].args[1] if is_a_family and sort.args[1].args[:1] == (OUTCOMES,) else None


class _Said(NamedTuple):
    kind: str
    subjects: list[Term]


@cache
def _said_in(problem: Problem) -> list[_Said]:
    """Each notion that the hypotheses use, with the variables that it is said of."""
    found = []
    variables = [each for each in problem.variables if OUTCOMES in each.sort.variables]
    atoms = [atom for formula in problem.hypotheses for atom in atoms_of(formula)]
    wholes = [a.formula.args[0] for a in atoms if (b := built_in(a.formula)) and b.kind == "law"]
    for atom in atoms:
        if (built := built_in(atom.formula)) is not None:
            if built.kind == "measurable" and any(atom.formula.args[0] is each for each in wholes):
                continue
            args = atom.formula.args[built.subject :]
            if built.kind in _JOINT:
                subjects = [v for v in variables if any(v.key in arg.free for arg in args)]
            else:
                subjects = [each for each in variables if head_of(args[0]) is each]
            found.append(_Said(built.kind, subjects))
    return found


class _Seat(NamedTuple):
    """The coordinates of a variable, and which of their points it cannot tell apart."""

    scope: tuple[int, ...]
    label: Callable[[tuple[int, ...]], Hashable] = tuple
    is_own: bool = False


@dataclass(eq=False)
class Chosen:
    """A random element that is picked, at each outcome, to meet its hypotheses."""

    pick: Callable[[Any], Any]
    latest: tuple[Any, Any] | None = None

    def __call__(self, outcome: Any) -> Any:
        if self.latest is None or self.latest[0] is not outcome:
            self.latest = outcome, self.pick(outcome)
        return self.latest[1]


class Chance:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._floats, self._pick = draft, draft.floats, draft.choices.pick
        self.space = Space(draft.floats, draft.genes.lanes)
        problem = draft.plan.problem
        self._roles = {
            each: set[str]() for each in problem.variables if OUTCOMES in each.sort.variables
        }
        # For variables with one law, the first of them.
        self._leaders: dict[Term, Term] = {}
        for kind, subjects in _said_in(problem):
            for each in subjects:
                self._roles[each].add(kind)
                if kind in ("identical", "exchangeable"):
                    self._leaders[each] = self._leaders.get(subjects[0], subjects[0])
        self._places: dict[Hashable, int] = {}
        self._seats: dict[tuple[Term, Any], _Seat] = {}
        self._members: dict[tuple[Term, Any], Any] = {}
        self._shares: dict[Hashable, Any] = {}
        self._fixed: dict[Hashable, Any] = {}
        self.indices: dict[Term, Sequence[Any]] = {}
        # The families whose members have one law, and the coordinate of each moment of time.
        self.identical: set[Term] = set()
        self.times: dict[int, int] = {}
        self.null_point: int | None = None
        self._lay_out([each for each in self._roles if values_of(each.sort) is not None])

    def _lay_out(self, variables: Sequence[Term]) -> None:
        for each in variables:
            self.indices[each] = self._indices_of(each)
        free = [each for each in variables if not self._seat_apart(each)]
        has_time = any(
            roles & {*_TIMED, "filtration", "stopping time"} for roles in self._roles.values()
        )
        if has_time:
            self._lay_out_time(free)
        unseated = [each for each in free if not self._roles[each] & {*_TIMED, "stopping time"}]
        for each in (each for each in unseated if not self._wishes(each)):
            self._seat_freely(each)
        if "subalgebra" in set().union(*self._roles.values()):
            self._base(1)
        listed = self.space.size() <= _MOST_CELLS
        ends = [tuple(min(at, each.size - 1) for each in self.space.coordinates) for at in range(4)]
        self._floats.universe.set_carrier(
            OUTCOMES, self.space.outcomes() if listed else dict.fromkeys(ends)
        )

    def _indices_of(self, each: Term) -> Sequence[Any]:
        if each.sort.args[0] is OUTCOMES:
            return [None]
        if each.sort.args[0] is not INT:
            return self._floats.universe.domain(each.sort.args[0]).values
        first, last = self._draft.ends_of(each)
        if last is not None:
            return range(first, last + 1)
        roles, universe = self._roles[each], self._floats.universe
        may_repeat = bool(roles & {"independent", "differences"})
        if may_repeat and (
            "identical" in roles or self._pick((each.data, "repeats"), (False, True))
        ):
            self.identical.add(each)
            return range(first, first + universe.largest + 10)
        count = 1 + self._pick((each.data, "settles"), range(1, 7), 1.5)
        universe.largest = max(universe.largest, count)
        return range(first, first + count)

    def is_endless(self, each: Term) -> bool:
        return each.sort.args[0] is INT and self._draft.ends_of(each)[1] is None

    def _coordinate(self, name: Hashable, size: int, path: Path) -> int:
        """Coordinates with one path have the same weights."""

        def shares() -> Any:
            if path not in self._shares:
                self._shares[path] = self._draft.shares(path, size)
            return self._shares[path]

        return self._placed(name, Coordinate(size, shares))

    def _placed(self, name: Hashable, coordinate: Coordinate) -> int:
        if name not in self._places:
            self._places[name] = len(self.space.coordinates)
            self.space.coordinates.append(coordinate)
        return self._places[name]

    def _seat_apart(self, each: Term) -> bool:
        """On coordinates of its own, if the hypotheses ask for that or the draft prefers it."""
        roles, indices, name = self._roles[each], self.indices[each], each.data
        leader = self._leaders.get(each, each)
        if "independent" not in roles and not roles & _NAMED:
            if "pairwise" in roles and self._seat_pairwise(each):
                return True
            if "exchangeable" in roles and self._seat_in_an_orbit(each):
                return True
            if roles & {*_TIMED, "stopping time", "measurable"} or self._wishes(each):
                return False
            is_needed = roles & {"pairwise", "exchangeable", "identical"}
            if not is_needed and not self._pick((name, "is apart"), (False, False, True)):
                return False
        is_shaped, is_endless = self._draft.is_shaped, self.is_endless(each)
        if roles & {"identical", "exchangeable"} or (
            not is_endless and self._pick((name, "is identical"), (True, True, False))
        ):
            self.identical.add(each)
        are_copies = not roles & {"independent", "pairwise"} and bool(
            roles & {*_NAMED, "identical", "exchangeable"}
        )
        are_copies = are_copies and self._pick(("are copies",), (True, False))
        for index in indices:
            place = (
                ("copies", values_of(each.sort), *sorted(roles & _NAMED))
                if are_copies
                else (name, index)
            )
            if roles & _NAMED:
                at = self._placed(place, self._named(each, index))
            else:
                at = self._coordinate(
                    place,
                    self._size(leader),
                    (leader.data, None if is_shaped or each in self.identical else index),
                )
            self._seats[each, index] = _Seat((at,), is_own=True)
        return True

    def _size(self, each: Term) -> int:
        sort = values_of(each.sort)
        if sort is not None and (sort is BOOL or sort.is_variable):
            return len(self._floats.universe.domain(sort).values)
        return self._pick(
            (each.data, "points"), (2, 2, 3, 4, 6), 0.5 if self._draft.is_shaped else 1
        )

    def arguments(self, each: Term, index: Any) -> tuple[Any, ...]:
        """What the hypothesis that names its law is given, after the variable itself."""
        for said, _, _ in self._draft.limits.instances(self._slot(each, index), Property):
            if said.kind in _NAMED:
                return tuple(self._floats.of(arg) * 1.0 for arg in said.atom.formula.args[2:])
        raise NotInLanes

    def _named(self, each: Term, index: Any) -> Coordinate:
        roles = self._roles[each]
        if "gaussian" in roles:
            count = sum(len(self.indices[v]) for v in self.indices if "gaussian" in self._roles[v])
            levels = _FINE_LEVELS if count == 1 else _COARSE_LEVELS / _COARSE_LEVELS.std()
            heights = self._shares.setdefault(
                "normal", list(np.exp(-(levels**2) / 2 * (count == 1)))
            )
            return Coordinate(len(levels), lambda: heights, levels)
        if "rademacher" in roles:
            return Coordinate(2, lambda: (1, 1))

        def shares() -> Any:
            (p,) = self.arguments(each, self.indices[each][0] if each in self.identical else index)
            if (key := np.asarray(p).tobytes()) not in self._shares:
                self._shares[key] = self._draft.derived(lambda p: 1 - p, p), p
            return self._shares[key]

        return Coordinate(2, shares)

    def _seat_in_an_orbit(self, each: Term) -> bool:
        """The members are some values in a random order."""
        indices = self.indices[each]
        count, form = len(indices), self._pick((each.data, "orbit"), ("all", "one", None))
        if form is None or not 1 < count <= _MOST_CELLS or self.is_endless(each):
            return False
        if form == "all" and count <= _LARGEST_ORBIT:
            orders = list(permutations(range(count)))
        else:
            orders = [tuple(int(i == j) for j in range(count)) for i in range(count)]
        at = self._placed(each.data, Coordinate(len(orders), lambda: (1,) * len(orders)))
        self._seat_by_rows(each, at, orders)
        return True

    def _seat_by_rows(self, each: Term, at: int, rows: Sequence[Sequence[Hashable]]) -> None:
        self.identical.add(each)
        for place, index in enumerate(self.indices[each]):
            self._seats[each, index] = _Seat(
                (at,), partial(lambda place, point: (rows[point[0]][place],), place)
            )

    def _seat_pairwise(self, each: Term) -> bool:
        """Bits whose order does not matter are pairwise independent if their number S has the first
        two moments of a binomial. That is a linear programme in the law of S with three equations,
        so each of its vertices gives weight to three values of S.
        """
        count = len(self.indices[each])
        if not 3 <= count <= _LARGEST_PROGRAMME or self.is_endless(each):
            return False
        vertex = self._pick((each.data, "vertex"), list(combinations(range(count + 1), 3)))
        rows = [
            [i in ones for i in range(count)]
            for k in vertex
            for ones in combinations(range(count), k)
        ]

        def weight(k: int, one: Any, other: Any) -> Any:
            a, b = (value for value in vertex if value != k)
            whole = one + other
            # E[(S − a)(S − b)] at p = one/whole, times whole².
            moment = (
                count * (count - 1) * one * one
                + (1 - a - b) * count * one * whole
                + a * b * whole * whole
            )
            return moment / ((k - a) * (k - b) * math.comb(count, k))

        def shares() -> Any:
            odds = self._draft.shares((each.data,), 2)
            weights = {k: self._draft.derived(partial(weight, k), *odds) for k in vertex}
            return [weights[sum(row)] for row in rows]

        self._seat_by_rows(
            each,
            self._placed(each.data, Coordinate(len(rows), shares)),
            [list(map(int, row)) for row in rows],
        )
        return True

    def _lay_out_time(self, free: Sequence[Term]) -> None:
        """An independent family keeps the time, if there is one."""
        for (each, index), seat in self._seats.items():
            if each.sort.args[0] is INT and seat.is_own:
                self.times.setdefault(index, seat.scope[0])
        timed = [each for each in free if self._roles[each] & _TIMED]
        moments = [
            i for v in timed for i in self.indices[v][bool(self._roles[v] & _DRIFTS.keys()) :]
        ]
        if not moments and not self.times:
            moments = list(range(1, 1 + self._pick(("moments",), (1, 2, 3), 1)))
        size = self._pick(("branches",), (2, 2, 2, 3), 1)
        for moment in sorted(set(moments) - self.times.keys()):
            path = ("time", None if self._draft.is_shaped or self.identical else moment)
            self.times[moment] = self._coordinate(("time", moment), size, path)
        for each in timed:
            is_only_adapted = self.indices[each] and self._roles[each] & _TIMED == {"adapted"}
            if is_only_adapted and self._pick((each.data, "is stale"), (False, False, False, True)):
                # All that it will ever be is known from the start.
                start = _Seat((self.times[self.indices[each][0]],))
                self._seats |= {(each, index): start for index in self.indices[each]}
                continue
            is_small = self.space.size(self.times.values()) <= _MOST_CELLS
            has_memory = is_small and self._pick((each.data, "has memory"), (False, True, True))
            has_memory &= each not in self.identical
            has_memory |= bool(self._roles[each] & _DRIFTS.keys())
            if (
                not has_memory
                and self._draft.is_shaped
                and self._draft.ends_of(each)[1] is not None
            ):
                self.identical.add(each)
            for index in self.indices[each]:
                scope = self.past(index) if has_memory else (self.times[index],)
                self._seats[each, index] = _Seat(scope, is_own=not has_memory)

    def past(self, moment: int) -> tuple[int, ...]:
        return tuple(at for index, at in sorted(self.times.items()) if index <= moment)

    def _base(self, which: int) -> int:
        """A coordinate for the variables of which no independence is asked."""
        longest = max(map(len, self.indices.values()), default=1)
        sizes = (2, longest, longest + 1) if self._draft.is_shaped else (1, 2, 2, 3, 4, 5, 6, 8)
        size = (
            2
            if which
            else min(
                self._pick(("points",), sizes, None if self._draft.is_shaped else 2), _MOST_CELLS
            )
        )
        at = self._coordinate(("base", which), size, ("base", which))
        if (
            not which
            and self.null_point is None
            and self._pick(("has a null point",), (False,) * 7 + (True,))
        ):
            coordinate, self.null_point = self.space.coordinates[at], at
            self.space.coordinates[at] = Coordinate(size + 1, lambda: [0, *coordinate.shares])
        return at

    def _seat_freely(self, each: Term) -> None:
        others = tuple(
            at for name, at in self._places.items() if name not in (("base", 0), ("base", 1))
        )
        ways = ["base", "base", "base", "two"]
        if others:
            ways = ["all"] * 3 * (self.space.size(others) <= _MOST_CELLS) + [
                "first",
                "last",
                "base",
            ]
        elif any("subalgebra" in roles for roles in self._roles.values()):
            ways = ["two"]
        way = self._pick((each.data, "depends on"), ways)
        scope = {"all": others, "first": others[:1], "last": others[-1:]}.get(way)
        scope = scope or (self._base(0), *([self._base(1)] if way == "two" else []))
        for index in self.indices[each]:
            self._seats[each, index] = _Seat(scope)

    def _slot(self, each: Term, index: Any) -> Slot:
        slot = Slot((each.data,), self._draft.plan.edges.get(each, ()), (), each)
        if index is None:
            return slot
        indices = self.indices[each]
        return self._draft.entry(slot, index, index, indices.index(index), len(indices))

    def fill(self) -> None:
        """What nothing has looked at still needs a value."""
        members = (
            self.member(each, at) for each, indices in self.indices.items() for at in indices
        )
        for member in (each for each in members if type(each) is Random):
            if all(self.space.coordinates[at].levels is None for at in member.scope):
                list(map(member.at, member.points()))
        for coordinate in self.space.coordinates:
            len(coordinate.shares)

    def value_of(self, each: Term) -> Any:
        """None for a variable that has nothing to do with the outcome."""
        if each not in self._roles:
            return None
        if each.sort is MEAN:
            return self.space
        if each.sort is ALGEBRA:
            return Known(frozenset([self._base(1)]) if "subalgebra" in self._roles[each] else None)
        if each.sort.args == (INT, ALGEBRA):
            return Closure(lambda moment: Known(frozenset(self.past(moment))))
        if each not in self.indices:
            return None
        return (
            self.member(each, None)
            if self.indices[each] == [None]
            else Closure(partial(self.member, each))
        )

    def member(self, each: Term, index: Any) -> Any:
        if isinstance(index, np.ndarray):
            return gathered(partial(self.member, each), index)
        if (each, index) not in self._members:
            self._members[each, index] = self._member(each, index)
        return self._members[each, index]

    def _member(self, each: Term, index: Any) -> Any:
        roles, indices = self._roles[each], self.indices[each]
        if index not in indices:
            if each in self.identical or not indices or index < indices[0]:
                raise NotInLanes
            # Past its horizon, a sequence stands still.
            if not roles & {"differences", "independent", "pairwise"}:
                return self.member(each, indices[-1])
            is_zero = "differences" in roles or self._pick((each.data, "ends at 0"), (True, False))
            is_zero &= values_of(each.sort) is REAL
            level = 0 if is_zero else self.member(each, indices[-1]).at((0,))
            return Random(self.space, (), lambda *_: level)
        if wishes := self._wishes(each):
            return Chosen(partial(self._chosen, each, wishes))
        slot = self._slot(each, index)
        if "stopping time" in roles:
            return self._stopping_time(slot)
        seat = self._seats[each, index]
        leader = self._leaders.get(each, each)
        if each in self.identical and (leader is not each or index != indices[0]):
            first = self.member(leader, self.indices[leader][0])
            return Random(self.space, seat.scope, first.make, seat.label, first.cells)
        for said, _, _ in (
            list(self._draft.limits.instances(slot, Property)) if not seat.is_own else ()
        ):
            if said.kind == "measurable":
                seat = self._measurable(slot, said) or seat
        if self.space.size(seat.scope) > _MOST_CELLS and "gaussian" not in roles:
            raise NotInLanes
        variable = Random(
            self.space,
            seat.scope,
            lambda *cell: self._cell(variable, each, index, seat, *cell),
            seat.label,
        )
        return variable

    def _measurable(self, slot: Slot, said: Property) -> _Seat | None:
        for each, _, _ in self._draft.limits.instances(slot, Property):
            if each is said:
                known = self._floats.of(said.atom.formula.args[0]).scope
                return None if known is None else _Seat(tuple(sorted(known)))
        return None

    def _cell(
        self,
        variable: Random,
        each: Term,
        index: Any,
        seat: _Seat,
        label: Any,
        outcome: tuple[int, ...],
    ) -> Any:
        roles, sort, draft = self._roles[each], values_of(each.sort), self._draft
        assert sort is not None
        if "gaussian" in roles:
            if (each, index) not in self._fixed:
                self._fixed[each, index] = self.arguments(each, index)
            mean, variance = self._fixed[each, index]
            return mean + np.sqrt(variance) * self.space.coordinates[seat.scope[0]].levels[label[0]]
        if roles & _NAMED:
            return label[0] if "bernoulli" in roles else 2 * label[0] - 1
        if seat.is_own and (sort is BOOL or sort.is_variable):
            return self._floats.universe.domain(sort).values[label[0]]
        of_member = self._slot(each, index)
        if seat.is_own or seat.label is not tuple:
            slot = of_member._replace(
                path=(*of_member.path, label), arguments=(*of_member.arguments, outcome)
            )
        else:
            points = variable.points()
            slot = draft.entry(of_member, label, outcome, points.index(label), len(points))
        if self.null_point in seat.scope and not outcome[self.null_point or 0]:
            return draft.value(sort, Slot((*of_member.path, "null", label)))
        if sort is not REAL:
            return draft.value(sort, slot)
        limits = draft.limits.on(slot)
        if limits and limits[0].is_equation:
            return draft.number(REAL, slot, limits)
        if (
            seat.scope
            and seat.label is tuple
            and label[-1] == self.space.coordinates[seat.scope[-1]].size - 1
        ):
            target = self._target(each, index, of_member, slot, outcome)
            if target is not None:
                return self._centred(variable, label, target)
        for said, bound, _ in draft.limits.instances(of_member, Property):
            if said.kind in ("sub-gaussian", "centred sub-gaussian"):
                # Hoeffding's lemma.
                edges = roots_of(said.atom, said.atom.formula.args[-1])
                limits = [*limits, *(Limit(e, bound, *draft.limits.solved(e)) for e in edges)]
        return draft.number(REAL, slot, limits)

    def _target(
        self, each: Term, index: Any, of_member: Slot, slot: Slot, outcome: tuple[int, ...]
    ) -> Any:
        """The mean that a variable must have over its last coordinate, given the others."""
        roles, draft = self._roles[each], self._draft
        name = Slot((*slot.path, "mean"))
        if roles & {"differences", "centred", "centred sub-gaussian"}:
            return 0
        for kind in roles & _DRIFTS.keys() if index != self.indices[each][0] else ():
            before = self.member(each, index - 1)(outcome)
            if not _DRIFTS[kind]:
                return before
            drift = draft.number(REAL, name, draft.limits.at_least_zero())
            return draft.derived(lambda a, b, sign=_DRIFTS[kind]: a - sign * b, before, drift)
        for said, bound, _ in draft.limits.instances(of_member, Centring):
            bound = bound | {v.key: outcome for _, v in said.atom.binders if v.sort is OUTCOMES}
            edge = Edge(said.atom, said.level, said.op, said.level, (), said.sign)
            try:
                with assigned(self._floats, bound):
                    limit = Limit(edge, bound, self._floats.of(said.level) * 1.0, said.sign)
            except Circular:
                continue
            return draft.number(REAL, name, [limit])
        return None

    def _centred(self, variable: Random, point: tuple[int, ...], target: Any) -> Any:
        shares = self.space.coordinates[variable.scope[-1]].shares
        others = [variable.at((*point[:-1], at)) for at in range(point[-1])]

        def last(target: Any, *numbers: Any) -> Any:
            values, weights = numbers[: len(others)], numbers[len(others) :]
            excess = sum(w * (x - target) for w, x in zip(weights, values, strict=False))
            return target - excess / weights[-1]

        return self._draft.derived(last, target, *others, *shares)

    def _stopping_time(self, slot: Slot) -> Random:
        """At each moment, what has happened decides whether to stop."""
        moments = sorted(self.times)
        scope = self.past(moments[-1])
        if self.space.size(scope) > _MOST_CELLS:
            raise NotInLanes
        rule = self._pick((*slot.path, "stops at"), (1, 0, None))

        def make(point: Any, outcome: tuple[int, ...]) -> int:
            limits = self._draft.limits.on(slot._replace(arguments=(outcome,)))
            low, high = (float(np.median(end)) for end in range_of(limits, 1))
            last = int(min(high, max(low, moments[-1])))
            for at, moment in enumerate(moments):
                history = (*slot.path, point[: at + 1])
                if low <= moment < last and (
                    self._pick(history, (False, True)) if rule is None else point[at] == rule
                ):
                    return moment
            return last

        return Random(self.space, scope, make)

    def _wishes(self, each: Term) -> list[Atom]:
        """What is asked of a random element at every outcome, such as that it be a minimiser."""
        sort = values_of(each.sort)
        if sort is None or not sort.is_variable or each.sort.args[0] is not OUTCOMES:
            return []
        if "independent" in self._roles[each]:
            return []
        atoms = (a for formula in self._draft.plan.problem.hypotheses for a in atoms_of(formula))
        return [
            a
            for a in atoms
            if each.key in a.formula.free
            and a.binders
            and a.binders[0][1].sort is OUTCOMES
            # That a supremum has a bound or a maximiser singles out no value of its variable.
            and a.formula.op != "exists"
        ]

    def _chosen(self, each: Term, wishes: Sequence[Atom], outcome: Any) -> Any:
        options = self._floats.universe.domain(each.sort.args[1]).values
        options = options[:: self._pick((each.data, "order"), (1, -1))]
        found: Any = options[-1]
        for option in options[-2::-1]:
            holds: Any = True
            for atom in wishes:
                constant = Closure(lambda _, option=option: option)  # type: ignore[misc]
                with assigned(self._floats, {each.key: constant, atom.binders[0][1].key: outcome}):
                    for _, is_guarded in self._draft.limits.ways(atom, atom.binders[1:]):
                        margin = self._floats.margin(atom.formula)
                        holds = holds & ((margin > 0) | np.logical_not(is_guarded))
            found = np.where(holds, option, found) * 1.0
        return found if np.ndim(found) else int(found)
