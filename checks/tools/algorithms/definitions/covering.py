"""Places items in slots so that every demand is met and the fullest slot holds the fewest.

The problem contains hitting set, and its hard cases are pigeonhole formulas, on which SAT solvers
stall. So a matching gives a lower bound, local search gives a placement, and SAT only closes
what gap is left. Effort is counted in steps, which makes the answer the same on every machine.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

# A step looks at one demand.
MATCHING_STEPS = 2_000_000
SEARCH_STEPS = 4_000_000
SAT_CONFLICTS = 30_000
SAT_COUNTER_CELLS = 10_000

Placement = list[set[int]]


class Demand(NamedTuple):
    """One of `slots` must hold `item`."""

    item: int
    slots: frozenset[int]


def least_load(slots: int, demands: Sequence[Demand]) -> tuple[int, Placement]:
    """A lower bound on the load of the fullest slot, and the best placement found."""
    low = _matching_bound(slots, _disjoint(demands))
    search = _LocalSearch(slots, demands)
    best = search.copy()
    while _load(best) > low and search.shrink_to(_load(best) - 1):
        best = search.copy()
    while _load(best) > low:
        answer = _solve(slots, demands, _load(best) - 1)
        if answer is None:
            break
        if isinstance(answer, list):
            best = answer
        else:
            low = _load(best)
    return low, best


def _load(placement: Placement) -> int:
    return max(map(len, placement), default=0)


def _disjoint(demands: Sequence[Demand]) -> list[frozenset[int]]:
    """Demands of which no two can be met by one copy of an item."""
    taken: dict[int, set[int]] = defaultdict(set)
    chosen = []
    for item, usable in demands:
        if taken[item].isdisjoint(usable):
            taken[item] |= usable
            chosen.append(usable)
    return chosen


def _matching_bound(slots: int, needs: Sequence[frozenset[int]]) -> int:
    """The least capacity at which each need gets a place of its own, or less if effort runs out."""
    capacity, steps = -(-len(needs) // max(slots, 1)), 0
    placed: list[list[int]] = [[] for _ in range(slots)]
    for need, usable in enumerate(needs):
        slot = min(usable, key=lambda slot: len(placed[slot]))
        # For each slot reached: the need that would move into it, and the slot it would leave.
        arrival: dict[int, tuple[int, int | None]] = dict.fromkeys(usable, (need, None))
        queue = deque([slot, *usable])
        while queue and len(placed[queue[0]]) >= capacity:
            full = queue.popleft()
            steps += len(placed[full])
            if steps > MATCHING_STEPS:
                return capacity
            for other in placed[full]:
                for reached in needs[other]:
                    if reached not in arrival:
                        arrival[reached] = (other, full)
                        queue.append(reached)
        if not queue:
            capacity += 1
        target: int | None = queue[0] if queue else slot
        while target is not None:
            mover, source = arrival[target]
            placed[target].append(mover)
            if source is not None:
                placed[source].remove(mover)
            target = source
    return capacity


class _LocalSearch:
    """Meets an open demand, evicting from a full slot the item whose loss matters least."""

    def __init__(self, slots: int, demands: Sequence[Demand]) -> None:
        self._demands = demands
        self._random = Random(0)
        self._steps = 0
        self._held: Placement = [set() for _ in range(slots)]
        self._serves: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, (item, usable) in enumerate(demands):
            for slot in usable:
                self._serves[item, slot].append(number)
        self._copies = [0] * len(demands)
        self._open = list(range(len(demands)))
        # A demand that keeps reopening grows heavier, which drives the search out of dead ends.
        self._weights = [1] * len(demands)
        for number, (item, usable) in enumerate(demands):
            if not self._copies[number]:
                slot = max(usable, key=lambda s: (self._worth(item, s, 0), -len(self._held[s])))
                self._put(item, slot)
        self._steps = 0

    def copy(self) -> Placement:
        return [set(items) for items in self._held]

    def _worth(self, item: int, slot: int, copies: int) -> int:
        counts, weights, served = self._copies, self._weights, self._serves[item, slot]
        # The call itself costs about as much as ten demands.
        self._steps += len(served) + 10
        return sum([weights[d] for d in served if counts[d] == copies])

    def _put(self, item: int, slot: int) -> None:
        self._held[slot].add(item)
        for demand in self._serves[item, slot]:
            self._copies[demand] += 1

    def _evict(self, item: int, slot: int) -> None:
        self._held[slot].remove(item)
        for demand in self._serves[item, slot]:
            self._copies[demand] -= 1
            if not self._copies[demand]:
                self._open.append(demand)

    def _cheapest(self, slot: int) -> tuple[int, int]:
        return min((self._worth(item, slot, 1), item) for item in self._held[slot])

    def shrink_to(self, capacity: int) -> bool:
        for slot, items in enumerate(self._held):
            while len(items) > capacity:
                self._evict(self._cheapest(slot)[1], slot)
        while self._steps < SEARCH_STEPS:
            demand = self._pop_open()
            if demand is None:
                return True
            self._weights[demand] += 1
            item, usable = self._demands[demand]
            moves = []
            for slot in usable:
                loss, victim = (
                    self._cheapest(slot) if len(self._held[slot]) >= capacity else (0, -1)
                )
                moves.append(
                    (loss - self._worth(item, slot, 0), self._random.random(), slot, victim)
                )
            _, _, slot, victim = min(moves)
            if victim >= 0:
                self._evict(victim, slot)
            self._put(item, slot)
        return False

    def _pop_open(self) -> int | None:
        while self._open:
            place = self._random.randrange(len(self._open))
            self._open[place], self._open[-1] = self._open[-1], self._open[place]
            demand = self._open.pop()
            if not self._copies[demand]:
                return demand
        return None


def _solve(slots: int, demands: Sequence[Demand], capacity: int) -> Placement | bool | None:
    """A placement within the capacity, False when there is none, or None when undecided."""
    from pysat.card import CardEnc, EncType
    from pysat.solvers import Cadical195

    variables: dict[tuple[int, int], int] = {}
    clauses = [
        [variables.setdefault((item, slot), len(variables) + 1) for slot in sorted(usable)]
        for item, usable in demands
    ]
    if len(variables) * capacity > SAT_COUNTER_CELLS:
        return None
    by_slot: dict[int, list[int]] = defaultdict(list)
    for (_, slot), variable in variables.items():
        by_slot[slot].append(variable)
    top = len(variables)
    for literals in by_slot.values():
        if len(literals) > capacity:
            counter = CardEnc.atmost(literals, capacity, top_id=top, encoding=EncType.seqcounter)
            top = max(top, counter.nv)
            clauses += counter.clauses
    with Cadical195(bootstrap_with=clauses) as solver:
        solver.conf_budget(SAT_CONFLICTS)
        answer = solver.solve_limited()
        if not answer:
            return None if answer is None else False
        model = solver.get_model()
    placement: Placement = [set() for _ in range(slots)]
    for (item, slot), variable in variables.items():
        if model[variable - 1] > 0:
            placement[slot].add(item)
    return placement
