"""A draft of a counterexample: one discrete structure, with numbers that vary from lane to lane."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.evaluation.approximate import Known
from pacproof.checks.evaluation.pieces import Gradient
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.checks.evaluation.values import Closure, FiniteSet, View
from pacproof.checks.refuter import fillings
from pacproof.checks.refuter.balances import adjusted, balancing_amount
from pacproof.checks.refuter.chance import HORIZON, Chance
from pacproof.checks.refuter.edges import (
    VECTOR,
    Atom,
    Balance,
    Edge,
    Property,
    Scaling,
    placeholder,
)
from pacproof.checks.refuter.floats import Circular, Floats, TooCostly, Weighted, as_float
from pacproof.checks.refuter.functions import SHAPES, drafted_function
from pacproof.checks.refuter.genes import FAR, Genes
from pacproof.checks.refuter.laws import Listed
from pacproof.checks.refuter.limits import Limit, Limits, Path, Slot, assigned, range_of
from pacproof.checks.refuter.plans import Plan
from pacproof.checks.refuter.tables import Balanced, Lazy, Values

T = TypeVar("T")

# How far an integer is from its least value, and how many elements a sort has.
SIZES = (0, 1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 30, 45, 70, 100, 150, 220, 330, 500, 1000, 2000, 4000)
CARRIERS = (1, 2, 3, 4, 5, 6, 8, 16, 32, 64, 128, 256)
IS_SHAPED: Path = ("is shaped",)
_SMALL_CARRIERS = 6
_INTEGERS = (0, 1, 2, 3, -1, 4, -2, 5)
_ALL = -np.inf, np.inf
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
    """A number that varies, or any value that an equation gives."""

    lanes: Any
    is_whole: bool = False
    limits: Sequence[Limit] = ()
    path: Path = ()
    factor: float = 1
    is_a_share: bool = False

    @property
    def equation(self) -> Limit | None:
        return self.limits[0] if self.limits and self.limits[0].is_equation else None


class Scaled(NamedTuple):
    """A vector, and the bounds that it was scaled to meet."""

    lanes: tuple[Any, ...]
    bounds: Sequence[tuple[Scaling, Mapping[str, Any]]]


class Derived(NamedTuple):
    """A number that is a function of others, which exact numbers can be put into as well."""

    lanes: Any
    function: Callable[..., Any]
    inputs: Sequence[Any]


class Scale(NamedTuple):
    """How large a draft's integers tend to be, and how many steps one generation may take."""

    size: float
    steps: int


SCALES = Scale(0, 4_000), Scale(3, 8_000), Scale(10, 30_000), Scale(14, 100_000)


class Given(NamedTuple):
    """What the caller of the search fixes."""

    carriers: Mapping[Sort, Sequence[Any]]
    choices: Mapping[str, Sequence[Any]]


def is_a_class(sort: Sort) -> bool:
    """Whether it has a function for each element of a set, as a loss does."""
    is_of_two = sort.name == "Fun" and sort.args[1].name == "Fun"
    is_of_two = is_of_two and (sort.args[0] is INT or sort.args[0].is_variable)
    sets = (sort.args[0], sort.args[1].args[0]) if is_of_two else ()
    return any(each.is_variable for each in sets) and all(each is not OUTCOMES for each in sets)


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
        self.scale, self.limits = scale, Limits(floats)
        self._given, self._in_lanes, self.supply = given, in_lanes, supply
        self.carriers: dict[Sort, Sequence[Any]] = {}
        # Values that are set, in the place of what the genes say.
        self.pinned: dict[Path, Any] = {}
        # No integer variable is to exceed this.
        self.largest: dict[Term, int] = {}
        # One number for each path. And how every value came about, by its id, the earliest first.
        self.numbers: dict[Path, Number] = {}
        self.origins: dict[int, Number | Scaled | Derived] = {}
        self._shared: dict[Any, Any] = {}
        self._supplied: tuple[Mapping[Sort, Sequence[Any]], Mapping[str, Any]] | None = None
        # The values that came from outside, as they came.
        self.listed: dict[Term, Any] = {}
        self.chance: Chance | None = None
        self._decided: dict[Path, Any] = {}
        self._variables = {each.key: each for each in plan.order}

    @property
    def is_shaped(self) -> bool:
        self.choices.made.setdefault(IS_SHAPED, 0)
        return self.choices.pick(IS_SHAPED, (False, True))

    def lay_out(self, sorts: Sequence[Sort]) -> None:
        """Give every variable its value in the evaluator."""
        self.numbers, self.origins, self._shared, self.limits = {}, {}, {}, Limits(self.floats)
        if self.supply and self._supplied is None:
            seed = self.choices.pick(("supply",), range(10**6))
            self._supplied = self.supply({}, Random(seed)) or ({}, {})
        sizes = CARRIERS if self.is_shaped else CARRIERS[:_SMALL_CARRIERS]
        self.carriers = {**(self._supplied or ({}, {}))[0], **self._given.carriers}
        for sort in sorts:
            if sort not in self.carriers and not (sort is OUTCOMES and self._has_chance):
                self.carriers[sort] = range(self.choices.pick((sort.key,), sizes, 1.3))
        self.floats.start(self.carriers, Values(self._value_of))
        self.floats.lanes, self.chance = self.genes.lanes, None
        values, problem = self.floats.values, self.plan.problem
        if problem.has_a_sequence:
            # What a hypothesis says of all terms is checked a little past those that matter.
            reach = [values[each.key] for each in self.plan.order if each.sort is INT]
            reach += [self.choices.pick(HORIZON, SIZES, 1)] * self._has_chance
            self.floats.universe.largest = 2 + max([1, *reach])
            self.floats.horizon = self.floats.universe.largest + 7 if self._has_chance else np.inf
        if self._has_chance:
            self.chance = Chance(self)
        for each in self.plan.order:
            values[each.key]

    @property
    def _has_chance(self) -> bool:
        return self.plan.problem.has_chance and OUTCOMES not in self._given.carriers

    def ends_of(self, family: Term) -> tuple[int, int | None]:
        first, last = self.plan.problem.ranges.get(family, (number(1), None))
        return int(self.floats.of(first)), None if last is None else int(self.floats.of(last))

    def derived(self, function: Callable[..., Any], *inputs: Any) -> Any:
        self.floats.spend(3 * len(inputs))
        made = Derived(
            np.full(self.genes.lanes, function(*[x * 1.0 for x in inputs])), function, inputs
        )
        self.origins[id(made.lanes)] = made
        return made.lanes

    def _value_of(self, key: str) -> Any:
        each, supplied = self._variables[key], (self._supplied or ({}, {}))[1]
        path = (each.data,)
        if each.data in self._given.choices:
            self.listed[each] = self.choices.pick(path, self._given.choices[each.data])
        elif each.key in supplied:
            self.listed[each] = supplied[each.key]
        if each in self.listed:
            if path not in self._decided:
                self._decided[path] = self.floats.universe.admit(each.sort, self.listed[each])
            return as_float(self._decided[path])
        if self.chance is not None and (value := self.chance.value_of(each)) is not None:
            return value
        if (value := self._decided.get(path)) is None:
            value = self.value(each.sort, Slot(path, self.plan.edges.get(each, ()), (), each))
            is_ruled = each.sort.name == "Fun" and each in self.plan.edges
            if not (self._in_lanes or is_ruled or re.search("Real|Dist", each.sort.key)):
                self._decided[path] = value
        return value

    def value(self, sort: Sort, slot: Slot) -> Any:
        self.floats.spend(3)
        if sort is REAL or (sort in (INT, NAT) and slot.owner is not None and self._in_lanes):
            return self.number(sort, slot, self.limits.on(slot))
        if sort in (INT, NAT):
            return self._integer(slot, self.limits.on(slot), is_natural=sort is NAT)
        if sort is BOOL or sort.is_variable:
            return self.choices.pick(slot.path, self.floats.universe.domain(sort).values)
        if (limits := self.limits.on(slot)) and limits[0].is_equation:
            value = limits[0].value
            self.origins.setdefault(id(value), Number(value, limits=limits))
            return value
        if sort.name == "Pair":
            return tuple(self.value(arg, slot.part(at)) for at, arg in enumerate(sort.args))
        if sort.name == "Tuple":
            return self._tuple(sort.args[0], slot)
        if sort.name == "Dist":
            return self._distribution(sort.args[0], slot)
        return self._function(sort, slot)

    def entry(self, slot: Slot, key: Hashable, argument: Any, at: int | None, count: int) -> Slot:
        """`at` is the position among so many, if the entries are in a row."""
        arguments = (*slot.arguments, argument)
        if at is None or not self.is_shaped:
            return slot._replace(path=(*slot.path, key), arguments=arguments)
        options = fillings.OF_A_LIST if slot.position is None else fillings.OF_A_ROW
        if slot.variable is not None and is_a_class(slot.variable.sort):
            options = (fillings.EQUAL,) if slot.position is None else fillings.OF_A_CLASS
        shape = self.choices.pick((slot.path[0], "shape", len(arguments)), options)
        group, factor = shape(fillings.Position(at, count, slot.position or 0))
        path = (*slot.path, ("class", group))
        return Slot(path, slot.constraints, arguments, slot.variable, at, slot.factor * factor)

    def number(self, sort: Sort, slot: Slot, limits: Sequence[Limit]) -> Any:
        is_whole, path = sort is not REAL, slot.path
        # The entries of a class are one number, unless their limits differ.
        same = (path, slot.factor, *(id(each.value) for each in limits))
        if same in self._shared and all(each.is_guarded is True for each in limits):
            return self._shared[same]
        self.floats.spend(_STEPS_OF_A_NUMBER * (1 + len(limits)))
        made = Number(None, is_whole, limits, path, slot.factor)
        if made.equation is not None and slot.owner is None:
            value = made.equation.value
        else:
            self.numbers.setdefault(path, made)
            value = self._free_number(sort, made)
        if slot.owner in self.largest:
            value = np.clip(value, -self.largest[slot.owner], self.largest[slot.owner])
        made.lanes = self._shared[same] = np.full(self.genes.lanes, value * 1.0)
        self.origins[id(made.lanes)] = made
        return made.lanes

    def _free_number(self, sort: Sort, made: Number) -> Any:
        if made.path in self.pinned:
            return self.pinned[made.path] * made.factor
        if made.equation is not None:
            return np.rint(made.equation.value) if made.is_whole else made.equation.value
        low, high = range_of(made.limits, made.is_whole)
        value = self._between(
            made.path, np.fmax(low, 0) if sort is NAT else low, high, made.is_whole
        )
        if sum(each.edge.atom.is_an_end for each in made.limits) == 2:
            return np.where(2 * value < low + high, low, high)
        return value if made.factor == 1 else np.clip(value * made.factor, low, high)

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
            share = np.where(position == -FAR, 0, 1 / (1 + np.exp(-position)))
            one_sided = np.where(
                has_low, low + distance, np.where(has_high, high - distance, value)
            )
            within = np.where(share == 1, high, low + (high - low) * share)
            value = np.where(has_low & has_high, within, one_sided)
        return np.rint(value) if is_whole else value

    def _integer(self, slot: Slot, limits: Sequence[Limit], *, is_natural: bool) -> int:
        path, owner = slot.path, slot.owner
        low, high = (float(np.median(end)) for end in range_of(limits, 1)) if limits else _ALL
        low = max(low, 0) if is_natural else low
        if low == -np.inf:
            step = self.choices.pick(path, _INTEGERS, 2)
            return step if high == np.inf else int(high) - abs(step)
        if low == high:
            return int(low)
        if sum(each.edge.atom.is_an_end for each in limits) == 2:
            return int(self.choices.pick(path, (low, high)))
        # Only a variable of the statement is likely to be a sample size.
        random = self.choices.random
        if owner is not None and self.scale.size and random.random() < 0.7:
            self.choices.made.setdefault(path, round(self.scale.size * random.uniform(0.6, 1.3)))
        wanted = int(low) + self.choices.pick(path, SIZES, 0.8 if owner is not None else 1.5)
        if self.is_shaped and high < np.inf:
            wanted = self.choices.pick((*path, "end"), (wanted, wanted, high, (low + high) // 2))  # type: ignore[assignment]
        wanted = max(int(low), round(wanted * slot.factor))
        return int(min(wanted, high, max(low, self.largest.get(owner, wanted))))  # type: ignore[arg-type]

    def _tuple(self, sort: Sort, slot: Slot) -> tuple[Any, ...]:
        if any(
            each.kind == "listing" for each, _, _ in list(self.limits.instances(slot, Property))
        ):
            return self.floats.universe.domain(sort).values
        limits = self.limits.on(slot, of_length=True)
        count = self._integer(Slot(slot.path), limits, is_natural=True)
        if count > self.scale.steps / 100:
            raise TooCostly
        entries = (self.entry(slot, at, at, at, count) for at in range(count))
        found = tuple(self.value(sort, entry) for entry in entries)
        return self._scaled(found, slot) if sort is REAL else found

    def _scaled(self, vector: tuple[Any, ...], slot: Slot) -> tuple[Any, ...]:
        def size(each: Scaling, factor: int) -> Any:
            with assigned(
                self.floats, {placeholder(VECTOR).key: tuple(factor * x for x in vector)}
            ):
                return self.floats.of(each.size)

        bounds = []
        for each, bound, _ in self.limits.instances(slot, Scaling):
            with suppress(Circular):
                wanted, actual = self.floats.of(each.bound), size(each, 1)
                degree = np.log2(size(each, 2) / actual)
                # A little further, so that rounding leaves a strict bound met.
                factor = (wanted / actual) ** (1 / degree) * (
                    1 - 1e-9 * each.sign * (each.op == "lt")
                )
                is_needed = np.isfinite(factor) & (
                    (each.op == "eq") | (each.sign * (actual - wanted) >= 0)
                )
                vector = tuple(np.where(is_needed, factor * x, x) for x in vector)
                bounds.append((each, bound))
        if bounds:
            self.origins[id(vector)] = Scaled(vector, bounds)
        return vector

    def dimension(self, slot: Slot) -> int:
        """Of the vectors that a function is applied to: its hypotheses say, or another vector."""
        for each in slot.constraints:
            if isinstance(each, Property) and each.kind in SHAPES:
                return int(self.floats.of(each.atom.formula.args[0]))
        for each in (each for edges in self.plan.edges.values() for each in edges):
            is_a_length = isinstance(each, Edge) and each.unknown.op == "length" and each.op == "eq"
            if isinstance(each, Edge) and is_a_length and each.is_uniform:
                return int(self.limits.solved(each)[0])
        sizes = [each for each in self.plan.problem.variables if each.sort is INT]
        return int(self.floats.values[sizes[0].key]) if sizes else 1

    def _distribution(self, sort: Sort, slot: Slot, *, is_spread: bool = False) -> Weighted:
        path, universe = slot.path, self.floats.universe
        count = self.choices.pick(path, (1, 2, 2, 2, 3, 3, 4, 5, 6), 3)
        if universe.is_finite(sort) and "Real" not in sort.key:
            rest, outcomes = list(universe.domain(sort).values), []
            # Weights can fall to 0, so the whole carrier stands for every support.
            if is_spread or self.choices.pick(("is spread",), (False, True, True)):
                rest, outcomes = [], rest[:_MOST_OPTIONS]
            for at in range(min(count, len(rest))):
                outcomes.append(rest.pop(self.choices.pick((*path, at), range(len(rest)))))
        elif sort in (INT, NAT):
            gaps = [self.choices.pick((*path, at), range(4), 0.5) for at in range(count)]
            outcomes = [at + sum(gaps[: at + 1]) for at in range(count)]
        else:
            outcomes = [self.value(sort, slot.part(at)) for at in range(count)]
        shares = self.shares(path, len(outcomes))
        whole = sum(shares)
        return Weighted(outcomes, [share / whole for share in shares], shares)

    def shares(self, path: Path, count: int) -> list[Any]:
        """Weights, up to a factor. In a shaped draft they are equal but for the first."""
        groups = range(count)
        if self.is_shaped:
            is_uniform = self.choices.pick((*path, "is uniform"), (True, False))
            groups = [min(at, 0 if is_uniform else 1) for at in groups]  # type: ignore[assignment]
        names = [(*path, "share", at) for at in range(max(groups) + 1)]
        positions = [self.genes.gene(name, is_signed=False) for name in names[1:]]
        sizes = [
            np.ones(self.genes.lanes),
            *(np.exp(np.clip(p, -FAR / 2, FAR / 2)) for p in positions),
        ]
        largest, shares = np.maximum.reduce(sizes), []
        for name, size in zip(names, sizes, strict=True):
            shares.append(self.pinned.get(name, size / largest) * sizes[0])
            made = Number(shares[-1], path=name, is_a_share=True)
            self.numbers[name] = self.origins[id(made.lanes)] = made
        return [shares[group] for group in groups]

    def _function(self, sort: Sort, slot: Slot) -> Any:
        domain, result = sort.args
        universe, pick, path = self.floats.universe, self.choices.pick, slot.path
        if (
            any(isinstance(each, Property) and each.kind == "law" for each in slot.constraints)
            and domain is not INT
        ):
            return Listed(self.floats, self._distribution(domain.args[0], slot, is_spread=True))
        if slot.owner is not None and self.plan.is_an_algebra(slot.owner):
            return Known()
        if domain is VECTOR is result:
            return Gradient(drafted_function(self, domain, slot))
        if result is REAL and (domain is VECTOR or (domain is REAL and self._is_a_formula(slot))):
            return drafted_function(self, domain, slot)
        if result is BOOL and universe.is_finite(domain):
            points = universe.domain(domain).values
            self.floats.spend(len(points))
            is_named = slot.owner is not None or (
                slot.variable is not None and is_a_class(slot.variable.sort)
            )
            if is_named and domain.is_variable and self.is_shaped:
                shape = pick((path[0], "members"), fillings.OF_A_CLASS)
                places = (
                    fillings.Position(at, len(points), slot.position or 0)
                    for at in range(len(points))
                )
                return FiniteSet(points[p.at] for p in places if shape(p)[0])
            entries = (self.entry(slot, at, z, at, len(points)) for at, z in enumerate(points))
            return FiniteSet(e.arguments[-1] for e in entries if pick(e.path, (False, True)))
        if result is BOOL and domain in (INT, NAT) and pick(path, (True, True, False)):
            return FiniteSet(z for z in range(6) if pick((*path, z), (False, True)))
        return self._table(domain, result, slot)

    def _is_a_formula(self, slot: Slot) -> bool:
        if any(isinstance(each, Property) and each.kind in SHAPES for each in slot.constraints):
            return True
        return slot.variable is not None and self.plan.needs_a_formula(slot.variable)

    def _table(self, domain: Sort, result: Sort, slot: Slot) -> Lazy:
        universe, path = self.floats.universe, slot.path
        wishes = self.plan.choices.get(slot.owner, []) if slot.owner is not None else []
        view: View = None
        if domain.name == "Tuple" and universe.is_finite(domain.args[0]):
            views: list[View] = ["counts", "counts", None] if wishes else [None, "set", "counts"]
            view = self.choices.pick(path, views)

        def entry(key: Hashable, argument: Any) -> Any:
            if wishes:
                return self._wished(result, path, wishes, argument)
            at, count = None, 0
            if table.is_discrete and type(argument) is int:
                at = max(argument - (table.first or 0), 0)
                count = len(self.carriers[domain]) if domain.is_variable else universe.largest
                count = count if table.last is None else table.last - (table.first or 0) + 1
            return self.value(result, self.entry(slot, key, argument, at, max(count, 1)))

        table = Lazy(view, entry, lambda: universe.domain(domain).values[0])
        table.is_discrete = domain is INT or domain.is_variable
        if slot.owner is not None and slot.owner in self.plan.problem.ranges:
            table.first, table.last = self.ends_of(slot.owner)
            if any(isinstance(each, Edge) and each.is_recursive for each in slot.constraints):
                table.next_to_fill = table.first
        if view == "set" and len(points := universe.domain(domain.args[0]).values) <= 4:
            # All of it, so that hypotheses about every sample can be decided.
            for members in range(2 ** len(points)):
                table(tuple(z for at, z in enumerate(points) if members >> at & 1))
        self._balance(table, slot)
        return table

    def _balance(self, table: Lazy, slot: Slot) -> None:
        """Scaling suits weights, and shifting a mean of 0. The table may also be left to chance."""
        for balance, bound, _ in self.limits.instances(slot, Balance):
            scales = self.choices.pick((slot.path[0], "scales"), (True, True, False, None))
            if scales is not None and not table.balanced:
                with suppress(Circular):
                    table.balanced = self._balanced(table, balance, bound, scales)

    def _balanced(
        self, table: Lazy, balance: Balance, bound: Mapping[str, Any], scales: bool
    ) -> Balanced:
        def excess(values: Closure) -> Any:
            with assigned(self.floats, {balance.table.key: values}):
                return self.floats.of(balance.excess) * 1.0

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
                with assigned(
                    self.floats, {call.args[0].key: constant, call.args[1].key: argument}
                ):
                    with closing(self.limits.ways(atom, atom.binders[1:])) as ways:
                        if any(np.mean(self.floats.margin(atom.formula)) < 0 for _ in ways):
                            break
            else:
                return option
        return options[0]
