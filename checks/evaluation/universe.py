"""The values over which a bounded check lets a quantifier range."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb
from typing import Any, NamedTuple

from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.exact.distribution import grid, splits
from pacproof.checks.core.logic.printing import show_sort
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort
from pacproof.checks.evaluation.bags import Bag, Samples, are_few, is_opaque
from pacproof.checks.evaluation.spans import ALL, Span
from pacproof.checks.evaluation.values import (
    Closure,
    Explicit,
    FiniteSet,
    Table,
    as_value,
    has_own_equality,
    listing,
    show,
)

MOST_VALUES = 20_000
DEFAULT_CARRIER = range(2)
DEFAULT_REALS = (0, 1, Fraction(1, 2), -1, Fraction(1, 4), 2)
WEIGHT_DENOMINATOR = 4


class Domain(NamedTuple):
    values: tuple[Any, ...]
    # Whether these are all the values of the sort.
    is_complete: bool


class Universe:
    """A carrier is the whole of a sort variable, and only a sample of any other sort."""

    def __init__(
        self,
        carriers: Mapping[Sort, Iterable[Any]] | None = None,
        largest: int = 3,
        longest: int = 3,
    ) -> None:
        if not all(type(limit) is int and limit >= 0 for limit in (largest, longest)):
            raise InputError(f"largest and longest must be naturals, not {largest} and {longest}")
        self.largest = largest
        self.longest = longest
        self.carriers = {sort: tuple(values) for sort, values in (carriers or {}).items()}
        # The sort variables that have values from the scope and no carrier to range over.
        self.unlisted = {v for sort in self.carriers for v in sort.variables} - self.carriers.keys()
        # What the description of a scope must say: each carrier and cut-off that mattered.
        self.remarks: dict[str, None] = {}
        # Set when a leaning comes from an ∃ and a ∀ that are both cut off, as in ∃n. ∀m. m ≤ n.
        self.has_guessed = False
        self._domains: dict[Sort, tuple[Domain, dict[str, None]]] = {}
        self._forms: dict[Sort, list[tuple[list[Any], Any]]] = {}
        for sort, values in self.carriers.items():
            if sort.is_variable:
                self.carriers[sort] = tuple(as_value(sort, value) for value in values)
        for sort, values in self.carriers.items():
            if not values:
                raise InputError(f"the carrier of {sort} is empty")
            if sort.is_variable and any(v in values[:at] for at, v in enumerate(values)):
                raise InputError(f"the carrier of {sort} lists an element twice")
            self.carriers[sort] = tuple(self.admit(sort, value) for value in values)
        for sort in self.carriers:
            if sort.is_variable:
                self.domain(sort)

    def set_carrier(self, sort: Sort, values: Iterable[Any]) -> None:
        self.carriers[sort] = tuple(values)
        self._domains = {
            key: each for key, each in self._domains.items() if sort not in key.variables
        }

    def admit(self, sort: Sort, value: Any) -> Any:
        """A scope's value in standard form. It may not stray from a carrier that is complete."""
        return self.standard(sort, self._confined(sort, as_value(sort, value)))

    def standard(self, sort: Sort, value: Any) -> Any:
        """One object for each function on a finite set, so that Python's `==` is exact on them."""
        if "Fun(" not in sort.key or type(value) is Samples or is_opaque(value):
            return value
        if sort.name in ("Tuple", "Pair"):
            return tuple(map(self.standard, sort.args * len(value), value))
        if sort.name == "Dist":
            return value.map(partial(self.standard, sort.args[0]))
        if isinstance(value, FiniteSet):
            return FiniteSet(self.standard(sort.args[0], member) for member in value)
        if not (has_own_equality(value) and self.is_listed(sort.args[0]) and not sort.args[1].args):
            return value
        with self.unremarked():
            points = self.domain(sort.args[0]).values
        table = [as_value(sort.args[1], value(point)) for point in points]
        forms = self._forms.setdefault(sort, [])
        for other, form in forms:
            if other == table:
                return form
        forms.append((table, value))
        return value

    @contextmanager
    def unremarked(self) -> Iterator[None]:
        before = self.remarks, self.has_guessed
        self.remarks = {}
        try:
            yield
        finally:
            self.remarks, self.has_guessed = before

    def _confined(self, sort: Sort, value: Any) -> Any:
        if sort.variables.isdisjoint(self.carriers):
            return value
        if sort.is_variable and value not in self.carriers[sort]:
            raise InputError(f"{show(value)} is not in the carrier of {sort}")
        if sort.name == "Pair":
            return tuple(map(self._confined, sort.args, value))
        if sort.name == "Tuple":
            return tuple([self._confined(sort.args[0], item) for item in value])
        if sort.name == "Dist" or isinstance(value, FiniteSet):
            for element in value.support if sort.name == "Dist" else value:
                self._confined(sort.args[0], element)
        elif isinstance(value, Explicit):
            for result in value.outputs():
                self._confined(sort.args[1], result)
        elif isinstance(value, Table):
            for result in (*value.entries.values(), *[value.default] * value.has_default):
                self._confined(sort.args[1], result)
        elif sort.name == "Fun" and not sort.args[1].variables.isdisjoint(self.carriers):
            origin = value.function if isinstance(value, Closure) else value
            return Closure(lambda argument: self._confined(sort.args[1], value(argument)), origin)
        return value

    def domain(self, sort: Sort) -> Domain:
        if sort not in self._domains:
            with self.unremarked():
                domain = self._domain(sort)
                remarks = [*self.remarks, self._remark(sort, domain.values)]
            self._domains[sort] = domain, dict.fromkeys(filter(None, remarks))
        domain, said = self._domains[sort]
        self.remarks.update(said)
        return domain

    def count_of_tables(self, sort: Sort) -> int:
        """How many functions `domain` is about to build: none if it has them, or would refuse."""
        if sort.name != "Fun" or sort in self.carriers or sort in self._domains:
            return 0
        places, choices = (len(self.domain(arg).values) for arg in sort.args)
        count: int = choices ** min(places, 64)
        return count if count <= MOST_VALUES else 0

    def within(self, sort: Sort, span: Span) -> Domain:
        low, high, members = span
        if members is not None:
            return Domain(members, True)
        if sort is INT or (sort is NAT and span != ALL):
            return self.integers(max(low or 0, 0) if sort is NAT else low, high)
        if sort.name == "Tuple" and high is not None:
            lengths, element = range(max(low or 0, 0), high + 1), sort.args[0]
            if not lengths[1:] or (self.is_finite(element) and self._are_few(element, high)):
                each = [self.tuples(element, length) for length in lengths]
                values = tuple(value for domain in each for value in domain.values)
                return Domain(values, all(domain.is_complete for domain in each))
        return self.domain(sort)

    def bags(self, sort: Sort, span: Span) -> list[Bag] | None:
        """The tuples of one length, without their order, where that is a saving."""
        length = span.high
        if sort.name != "Tuple" or length is None or span.low != length or length < 0:
            return None
        entries = self.domain(sort.args[0]).values if self.is_listed(sort.args[0]) else ()
        if not entries or are_few(len(entries), length):
            return None
        if comb(length + len(entries) - 1, min(length, len(entries) - 1, 64)) > MOST_VALUES:
            return None
        return [Bag(list(zip(entries, each, strict=True))) for each in splits(length, len(entries))]

    def some_vectors(self, sort: Sort, span: Span) -> list[tuple[Any, ...]]:
        """A few tuples of reals of one length, where a grid of them would be too many."""
        length = span.high
        if sort.args != (REAL,) or REAL in self.carriers or sort in self.carriers:
            return []
        if length is None or span.low != length or not 2 <= length <= MOST_VALUES:
            return []
        self.remarks["vectors sampled at a few points"] = None
        rest = (0,) * (length - 1)
        signs = tuple((-1) ** at for at in range(length))
        return [*((each,) * length for each in (0, 1, -1)), (2, *rest), (*rest, -1), signs]

    def _are_few(self, element: Sort, longest: int) -> bool:
        size = len(self.domain(element).values)
        return longest < 200 and sum(size**length for length in range(longest + 1)) <= MOST_VALUES

    def integers(self, low: int | None, high: int | None) -> Domain:
        """Those from `low` to `high`, where None is no limit."""
        if low is not None and high is not None and high - low < MOST_VALUES:
            return Domain(tuple(range(low, high + 1)), True)
        sort = NAT if low is not None and low >= 0 and NAT in self.carriers else INT
        values = self.domain(sort).values
        if sort not in self.carriers and (low is not None or high is not None):
            start, step = (high or 0, -1) if low is None else (low, 1)
            values = tuple(start + step * k for k in range(self.largest + 1))
        inside = (k for k in values if (low is None or low <= k) and (high is None or k <= high))
        return Domain(tuple(inside), False)

    def _remark(self, sort: Sort, values: tuple[Any, ...]) -> str | None:
        if sort.is_variable:
            return f"{show_sort(sort)} = {listing(values)}"
        if sort in self.carriers or sort is REAL:
            return f"{show_sort(sort)} sampled at {listing(values)}"
        if sort is INT or sort is NAT:
            return f"other integers cut off {self.largest} past their start"
        return {
            "Tuple": f"tuples up to length {self.longest}",
            "Dist": f"weights in multiples of 1/{WEIGHT_DENOMINATOR}",
        }.get(sort.name)

    def is_finite(self, sort: Sort) -> bool:
        if sort.name in ("Fun", "Pair"):
            return all(map(self.is_finite, sort.args))
        return sort is BOOL or (sort.is_variable and sort not in self.unlisted)

    def is_listed(self, sort: Sort) -> bool:
        """Whether its domain has all its values. A scope may give a sample of a finite sort."""
        is_sampled = sort in self.carriers and not sort.is_variable
        return self.is_finite(sort) and not is_sampled and all(map(self.is_listed, sort.args))

    def tuples(self, element: Sort, length: int) -> Domain:
        entries = self.domain(element)
        _require_few(len(entries.values), length, f"tuples of {element}")
        return Domain(tuple(product(entries.values, repeat=length)), entries.is_complete)

    def _domain(self, sort: Sort) -> Domain:
        if sort in self.carriers:
            return Domain(self.carriers[sort], sort.is_variable)
        if sort in self.unlisted:
            raise Undecided(f"a quantifier ranges over {sort}; give its elements in `carriers`")
        if sort.is_variable:
            return Domain(tuple(DEFAULT_CARRIER), True)
        if sort is BOOL:
            return Domain((False, True), True)
        if sort is NAT:
            return Domain(tuple(range(self.largest + 1)), False)
        if sort is INT:
            return Domain(tuple(sorted(range(self.largest, -self.largest - 1, -1), key=abs)), False)
        if sort is REAL:
            return Domain(DEFAULT_REALS, False)
        if sort.name == "Tuple":
            each = [self.tuples(sort.args[0], length) for length in range(self.longest + 1)]
            return Domain(tuple(value for domain in each for value in domain.values), False)
        parts = [self.domain(arg) for arg in sort.args]
        if sort.name != "Pair" and not all(isinstance(v, Hashable) for v in parts[0].values):
            raise Undecided(
                f"the values of {show_sort(sort)} cannot be listed, since Python cannot hash those "
                f"of {show_sort(sort.args[0])}; use numbers, strings, tuples or sets"
            )
        if sort.name == "Dist":
            return Domain(tuple(grid(parts[0].values, WEIGHT_DENOMINATOR)), False)
        is_complete = all(part.is_complete for part in parts)
        left, right = (part.values for part in parts)
        if sort.name == "Pair":
            return Domain(tuple(product(left, right)), is_complete)
        _require_few(len(right), len(left), f"values of {sort}")
        rows = (dict(zip(left, row, strict=True)) for row in product(right, repeat=len(left)))
        if sort.args[1] is BOOL:
            return Domain(tuple(FiniteSet(filter(row.get, row)) for row in rows), is_complete)
        return Domain(tuple(map(Table, rows)), is_complete)


def _require_few(choices: int, places: int, what: str) -> None:
    if choices ** min(places, 64) > MOST_VALUES:
        raise Undecided(f"there are {choices}^{places} {what}; the limit is {MOST_VALUES}")


class Context(NamedTuple):
    """What an executable reading gets if it has a keyword-only parameter named `context`."""

    universe: Universe
    # What the symbol's own sort variables stand for in this call.
    sorts: Mapping[Sort, Sort]

    def domain(self, sort: Sort) -> Domain:
        return self.universe.domain(sort.substitute(self.sorts))

    def is_finite(self, sort: Sort) -> bool:
        """Whether the sort is certainly finite here, without listing it."""
        return self.universe.is_finite(sort.substitute(self.sorts))

    def guess(self) -> None:
        """Declare that the leaning to be returned is about all sizes, so no scope bears it out."""
        self.universe.has_guessed = True

    def remark(self, words: str) -> None:
        """Add to the printed scope what a reading left unchecked."""
        self.universe.remarks[words] = None
