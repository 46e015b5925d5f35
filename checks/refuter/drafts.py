"""A draft of a counterexample: one discrete structure, with numbers that vary from lane to lane."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.values import Closure, FiniteSet, Table, View, viewed
from pacproof.checks.refuter.balances import adjusted, balancing_amount
from pacproof.checks.refuter.edges import Atom, Balance, Edge, Functions, Plan
from pacproof.checks.refuter.floats import (
    Floats,
    TooCostly,
    Weighted,
    as_float,
    is_lanes,
)
from pacproof.checks.refuter.genes import FAR, Genes

T = TypeVar("T")
Path = tuple[Hashable, ...]
# The edges that bear on a value, and the arguments that lead to it.
Bounds = tuple[Sequence[Edge | Balance], tuple[Any, ...]]

_FLOATS = Functions(np.divide, np.float_power, np.exp, np.log)
_SIZES = (0, 1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 30, 45, 70, 100, 150, 220, 330, 500)
_INTEGERS = (0, 1, 2, 3, -1, 4, -2, 5)
_MOST_OPTIONS = 64
_STEPS_OF_A_NUMBER = 15


class Choices:
    """The discrete decisions of a draft. Each is an index, and the lower the simpler."""

    def __init__(self, random: Random, made: Mapping[Path, int] | None = None) -> None:
        self.random, self.made = random, dict(made or {})
        self.used: dict[Path, int] = {}

    def pick(self, path: Path, options: Sequence[T], mean: float | None = None) -> T:
        """With `mean`, early options are preferred, and that is the usual index."""
        if path not in self.made:
            index = self.random.randrange(len(options))
            self.made[path] = (
                index if mean is None else int(self.random.expovariate(1 / mean) + 0.5)
            )
        self.used[path] = min(self.made[path], len(options) - 1)
        return options[self.used[path]]


@dataclass(eq=False)
class Number:
    """A number that varies. `edge` is the equation that fixes it, if one does."""

    lanes: Any
    is_whole: bool
    edge: Edge | None = None
    is_a_share: bool = False


class Balanced(NamedTuple):
    """How a table was made to meet an equation, at these values of the equation's variables."""

    balance: Balance
    bound: Mapping[str, Any]
    scales: bool
    adjust: Callable[[Any], Any]


class Lazy:
    """A table that gets an entry when it is first asked for one."""

    def __init__(self, view: View, entry: Callable[[Hashable, Any], Any], some: Any) -> None:
        self.view, self._entry, self._some = view, entry, some
        # They are kept as drawn, and adjusted when they are looked up.
        self.rows: dict[Hashable, tuple[Any, Any]] = {}
        self.balanced: Balanced | None = None

    def __call__(self, argument: Any) -> Any:
        varies = is_lanes(argument)
        key = ("lanes", argument.tobytes()) if varies else viewed(self.view, _hashable(argument))
        if key not in self.rows:
            name = ("call", len(self.rows)) if varies else key
            value = self._entry(name, argument)
            for earlier, given in self.rows.values() if is_lanes(value) else ():
                if varies or is_lanes(earlier):
                    value = np.where(earlier == argument, given, value)
            self.rows[key] = (argument if varies else key), value
        value = self.rows[key][1]
        return self.balanced.adjust(value) if self.balanced else value

    def fill(self) -> None:
        """A table that nothing has looked at still needs a value."""
        self(self._some())


def _hashable(argument: Any) -> Any:
    if type(argument) in (Lazy, Closure, Table, Weighted):
        raise Undecided("a function cannot be looked up in a table")
    return argument


class Scale(NamedTuple):
    """How large a draft's integers tend to be, and how many steps one generation may take."""

    size: float
    steps: int


SCALES = Scale(0, 4_000), Scale(3, 8_000), Scale(10, 30_000), Scale(14, 100_000)


class Given(NamedTuple):
    """What the caller of the search fixes."""

    carriers: Mapping[Sort, Sequence[Any]]
    choices: Mapping[str, Sequence[Any]]


class Draft:
    def __init__(
        self,
        floats: Floats,
        plan: Plan,
        choices: Choices,
        genes: Genes,
        scale: Scale,
        given: Given,
        in_lanes: bool,
        supply: Callable[[Mapping[str, Any], Random], Any] | None,
    ) -> None:
        self.floats, self.plan, self.choices, self.genes = floats, plan, choices, genes
        self.scale = scale
        self._given, self._in_lanes, self.supply = given, in_lanes, supply
        self.carriers: dict[Sort, Sequence[Any]] = {}
        # Values that are set, in the place of what the genes say.
        self.pinned: dict[Path, Any] = {}
        # No integer variable is to exceed this.
        self.largest: dict[Term, int] = {}
        self.numbers: dict[Path, Number] = {}
        self._supplied: tuple[Mapping[Sort, Sequence[Any]], Mapping[str, Any]] | None = None
        # The values that came from outside, as they came.
        self.listed: dict[Term, Any] = {}
        self._decided: dict[Path, Any] = {}

    def lay_out(self, sorts: Sequence[Sort]) -> None:
        """Give every variable its value in the evaluator."""
        self.numbers = {}
        if self.supply and self._supplied is None:
            seed = self.choices.pick(("supply",), range(10**6))
            self._supplied = self.supply({}, Random(seed)) or ({}, {})
        fixed, values = self._supplied or ({}, {})
        sizes = [range(size) for size in range(1, 7)]
        self.carriers = {**fixed, **self._given.carriers}
        for sort in sorts:
            if sort not in self.carriers:
                self.carriers[sort] = self.choices.pick((sort.key,), sizes, 1.3)
        self.floats.start(self.carriers)
        for each in self.plan.order:
            path = (each.data,)
            if each.data in self._given.choices:
                self.listed[each] = self.choices.pick(path, self._given.choices[each.data])
            elif each.key in values:
                self.listed[each] = values[each.key]
            if each in self.listed:
                if path not in self._decided:
                    self._decided[path] = self.floats.universe.admit(each.sort, self.listed[each])
                value = as_float(self._decided[path])
            elif (value := self._decided.get(path)) is None:
                value = self._value(each.sort, path, (self.plan.edges.get(each, ()), ()), each)
                if not self._in_lanes and not re.search("Real|Dist", each.sort.key):
                    self._decided[path] = value
            self.floats.assign(each, value)

    def _value(self, sort: Sort, path: Path, bounds: Bounds, owner: Term | None = None) -> Any:
        pick = self.choices.pick
        self.floats.spend(3)
        if sort is REAL or (sort in (INT, NAT) and owner is not None and self._in_lanes):
            return self._number(sort, path, bounds, owner)
        if sort in (INT, NAT):
            return self._integer(path, bounds, owner, is_natural=sort is NAT)
        if sort is BOOL or sort.is_variable:
            return pick(path, self.floats.universe.domain(sort).values)
        if sort.name == "Pair":
            return tuple(
                self._value(arg, (*path, at), ((), ())) for at, arg in enumerate(sort.args)
            )
        if sort.name == "Tuple":
            count = self._integer(path, bounds, None, is_natural=True)
            if count > self.scale.steps / 100:
                raise TooCostly
            return tuple(self._value(sort.args[0], (*path, at), ((), ())) for at in range(count))
        if sort.name == "Dist":
            return self._distribution(sort.args[0], path)
        return self._function(sort, path, bounds, owner)

    def _range(self, bounds: Bounds, step: float) -> tuple[Any, Any, Edge | None]:
        """`step` is the least distance from a strict edge: 1 for integers, and else 0."""
        low: Any = -np.inf
        high: Any = np.inf
        edges, arguments = bounds
        for edge in (each for each in edges if isinstance(each, Edge)):
            for is_guarded in self._instances(edge, arguments):
                value, sign = edge.solved(lambda term: self.floats.of(term) * 1.0, _FLOATS)
                if edge.op == "eq" and not edge.atom.guards:
                    return value, value, edge
                slack = (1e-9 if edge.op == "lt" else -1e-9) * step
                slack += 1e-9 * np.abs(value) * (edge.op == "lt" and not step)
                is_tied = edge.op == "eq"
                high = np.fmin(
                    high, np.where(is_guarded & ((sign > 0) | is_tied), value - slack, np.inf)
                )
                low = np.fmax(
                    low, np.where(is_guarded & ((sign < 0) | is_tied), value + slack, -np.inf)
                )
        return (np.ceil(low), np.floor(high), None) if step else (low, high, None)

    def _instances(self, edge: Edge | Balance, arguments: tuple[Any, ...]) -> Iterator[Any]:
        """Set the variables of the edge's atom in each way that bears on the unknown."""
        unknown = edge.unknown
        bound: list[Term] = []
        while unknown.op == "apply":
            unknown, bound = unknown.args[0], [unknown.args[1], *bound]
        if len(bound) == len(arguments):
            with self._with(dict(zip(bound, arguments, strict=True))):
                yield from self._ways(edge.atom, () if bound else edge.atom.binders)

    def _ways(self, atom: Atom, binders: Sequence[tuple[Term, Term]]) -> Iterator[Any]:
        if not binders:
            holds: Any = True
            for guard in atom.guards:
                holds = holds & (self.floats.margin(guard) > 0)
                if holds is False:
                    return
            yield holds
            return
        binder, each = binders[0]
        values = self.floats.candidates(binder, ()).values
        self.floats.spend(len(values))
        for value in values:
            with self._with({each: value}):
                yield from self._ways(atom, binders[1:])

    @contextmanager
    def _with(self, values: Mapping[Term, Any]) -> Iterator[None]:
        before = self.floats.values
        self.floats.values = before | {each.key: value for each, value in values.items()}
        try:
            yield
        finally:
            self.floats.values = before

    def _number(self, sort: Sort, path: Path, bounds: Bounds, owner: Term | None) -> Any:
        is_whole = sort is not REAL
        self.floats.spend(_STEPS_OF_A_NUMBER * (1 + len(bounds[0])))
        low, high, edge = self._range(bounds, is_whole)
        low = np.fmax(low, 0) if sort is NAT else low
        if path in self.pinned:
            value = self.pinned[path]
        elif edge is not None:
            value = np.rint(low) if is_whole else low
        else:
            value = self._between(path, low, high, is_whole)
        if owner in self.largest:
            value = np.clip(value, -self.largest[owner], self.largest[owner])
        value = np.broadcast_to(value * 1.0, self.genes.lanes).copy()
        self.numbers[path] = Number(value, is_whole, edge if not bounds[1] else None)
        return value

    def _between(self, path: Path, low: Any, high: Any, is_whole: bool) -> Any:
        has_low, has_high = np.isfinite(low), np.isfinite(high)
        value: Any = 0.0
        if not np.all(has_low | has_high):
            value = np.sinh(self.genes.gene(path, is_signed=True)) * (1 + is_whole)
        if np.any(has_low | has_high):
            position = self.genes.gene(path, is_signed=False)
            # A range with one end has nothing at the other, so that stands for a distance of 1.
            distance = np.where(position == -FAR, 0, np.exp(np.where(position == FAR, 0, position)))
            edge = np.where(has_low, low, high)
            distance = distance * (
                4 + np.abs(edge) / 8 if is_whole else np.maximum(1, np.abs(edge))
            )
            share = np.where(position <= -FAR, 0, 1 / (1 + np.exp(-position)))
            one_sided = np.where(
                has_low, low + distance, np.where(has_high, high - distance, value)
            )
            value = np.where(has_low & has_high, low + (high - low) * share, one_sided)
        return np.rint(value) if is_whole else value

    def _integer(self, path: Path, bounds: Bounds, owner: Term | None, *, is_natural: bool) -> int:
        low, high, _ = self._range(bounds, 1)
        low, high = float(np.median(low)), float(np.median(high))
        low = max(low, 0) if is_natural else low
        if low == -np.inf:
            step = self.choices.pick(path, _INTEGERS, 2)
            return step if high == np.inf else int(high) - abs(step)
        # Only a variable of the statement is likely to be a sample size.
        random = self.choices.random
        if owner is not None and self.scale.size and random.random() < 0.7:
            self.choices.made.setdefault(path, round(self.scale.size * random.uniform(0.6, 1.3)))
        wanted = int(low) + self.choices.pick(path, _SIZES, 0.8 if owner is not None else 1.5)
        return int(min(wanted, high, max(low, self.largest.get(owner, wanted))))  # type: ignore[arg-type]

    def _distribution(self, sort: Sort, path: Path) -> Weighted:
        count = self.choices.pick(path, (1, 2, 2, 2, 3, 3, 4, 5, 6), 3)
        universe = self.floats.universe
        if universe.is_finite(sort) and "Real" not in sort.key:
            rest, outcomes = list(universe.domain(sort).values), []
            # Weights can fall to 0, so the whole carrier stands for every support.
            if self.choices.pick(("is spread",), (False, True, True)):
                rest, outcomes = [], rest[:_MOST_OPTIONS]
            for at in range(min(count, len(rest))):
                outcomes.append(rest.pop(self.choices.pick((*path, at), range(len(rest)))))
        elif sort in (INT, NAT):
            gaps = [self.choices.pick((*path, at), range(4), 0.5) for at in range(count)]
            outcomes = [at + sum(gaps[: at + 1]) for at in range(count)]
        else:
            outcomes = [self._value(sort, (*path, at), ((), ())) for at in range(count)]
        names = [(*path, "share", at) for at in range(len(outcomes))]
        positions = [self.genes.gene(name, is_signed=False) for name in names[1:]]
        sizes = [
            np.ones(self.genes.lanes),
            *(np.exp(np.clip(p, -FAR / 2, FAR / 2)) for p in positions),
        ]
        largest, shares = np.maximum.reduce(sizes), []
        for name, size in zip(names, sizes, strict=True):
            shares.append(self.pinned.get(name, size / largest) * sizes[0])
            self.numbers[name] = Number(shares[-1], False, is_a_share=True)
        whole = sum(shares)
        return Weighted(outcomes, [share / whole for share in shares], shares)

    def _function(self, sort: Sort, path: Path, bounds: Bounds, owner: Term | None) -> Any:
        domain, result = sort.args
        universe, pick = self.floats.universe, self.choices.pick
        wishes = self.plan.choices.get(owner, []) if owner is not None else []
        if result is BOOL and universe.is_finite(domain):
            points = universe.domain(domain).values
            self.floats.spend(len(points))
            return FiniteSet(z for at, z in enumerate(points) if pick((*path, at), (False, True)))
        if result is BOOL and domain in (INT, NAT) and pick(path, (True, True, False)):
            return FiniteSet(z for z in range(6) if pick((*path, z), (False, True)))
        view: View = None
        if domain.name == "Tuple" and universe.is_finite(domain.args[0]):
            view = pick(path, ("counts", "counts", None) if wishes else (None, "set", "counts"))

        def entry(key: Hashable, argument: Any) -> Any:
            if not wishes:
                return self._value(result, (*path, key), (bounds[0], (*bounds[1], argument)))
            return self._wished(result, path, wishes, argument)

        table = Lazy(view, entry, lambda: universe.domain(domain).values[0])
        if view == "set" and len(points := universe.domain(domain.args[0]).values) <= 4:
            # All of it, so that hypotheses about every sample can be decided.
            for members in range(2 ** len(points)):
                table(tuple(z for at, z in enumerate(points) if members >> at & 1))
        self._balance(table, path, bounds)
        return table

    def _balance(self, table: Lazy, path: Path, bounds: Bounds) -> None:
        """Scaling suits weights, and shifting a mean of 0. The table may also be left to chance."""
        for balance in (each for each in bounds[0] if isinstance(each, Balance)):
            for _ in self._instances(balance, bounds[1]):
                scales = self.choices.pick((path[0], "scales"), (True, True, False, None))
                if scales is not None and not table.balanced:
                    table.balanced = self._balanced(table, balance, scales)

    def _balanced(self, table: Lazy, balance: Balance, scales: bool) -> Balanced:
        def excess(values: Closure) -> Any:
            with self._with({balance.table: values}):
                return self.floats.of(balance.excess) * 1.0

        bound = {each.key: self.floats.values[each.key] for _, each in balance.atom.binders}
        amount = balancing_amount(table, scales, excess, np.divide)
        return Balanced(
            balance, bound, scales, lambda value: adjusted(value, amount * self.floats.tilt, scales)
        )

    def _wished(
        self, sort: Sort, path: Path, wishes: Sequence[tuple[Atom, Term]], argument: Any
    ) -> Any:
        """The first value, in an order of the draft's own, that the hypotheses allow here."""
        options = list(self.floats.universe.domain(sort).values[:_MOST_OPTIONS])
        Random(self.choices.pick((*path, "order"), range(24))).shuffle(options)
        for option in options:
            for atom, call in wishes:
                constant = Closure(lambda _, option=option: option)  # type: ignore[misc]
                with self._with({call.args[0]: constant, call.args[1]: argument}):
                    ways = self._ways(atom, atom.binders[1:])
                    if any(np.mean(self.floats.margin(atom.formula)) < 0 for _ in ways):
                        break
            else:
                return option
        return options[0]
