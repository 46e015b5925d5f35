"""The tables of a draft, which get their entries as they are asked for them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from pacproof.checks.core.errors import Undecided
from pacproof.checks.evaluation.values import Closure, Table, View, viewed
from pacproof.checks.refuter.edges import Balance
from pacproof.checks.refuter.floats import Circular, NeedsALoop, Weighted, gathered, is_lanes


class Balanced(NamedTuple):
    """How a table was made to meet an equation, at these values of the equation's variables."""

    balance: Balance
    bound: Mapping[str, Any]
    scales: bool
    adjust: Callable[[Any], Any]


class Values(dict[str, Any]):
    """Variables get their values when first needed, so two recursions may use each other."""

    def __init__(self, make: Callable[[str], Any]) -> None:
        super().__init__()
        self._make, self._under_way = make, set[str]()

    def __missing__(self, key: str) -> Any:
        if key in self._under_way:
            raise Circular
        self._under_way.add(key)
        try:
            self[key] = value = self._make(key)
        finally:
            self._under_way.discard(key)
        return value


class Lazy:
    def __init__(self, view: View, entry: Callable[[Hashable, Any], Any], some: Any) -> None:
        self.view, self._entry, self._some = view, entry, some
        # They are kept as drawn, and adjusted when they are looked up.
        self.rows: dict[Hashable, tuple[Any, Any]] = {}
        self.balanced: Balanced | None = None
        # Whether its arguments are integers or elements, and so may be listed.
        self.is_discrete = False
        # Of a family. A sequence has no last index.
        self.first: int | None = None
        self.last: int | None = None
        # A recursion is filled upwards, so that Python's own stays shallow.
        self.next_to_fill: int | None = None
        self._under_way: set[Hashable] = set()

    def __call__(self, argument: Any) -> Any:
        varies = is_lanes(argument)
        if self.is_discrete and (varies or type(argument) is np.float64):
            return gathered(self, argument)
        if varies and argument.ndim > 1:
            raise NeedsALoop
        key = ("lanes", argument.tobytes()) if varies else viewed(self.view, _hashable(argument))
        if key not in self.rows:
            if self.next_to_fill is not None and type(key) is int and not self._under_way:
                while self.next_to_fill < key:
                    self._add(self.next_to_fill, self.next_to_fill)
                    self.next_to_fill += 1
            self._add(key, argument)
        value = self.rows[key][1]
        return self.balanced.adjust(value) if self.balanced else value

    def _add(self, key: Hashable, argument: Any) -> None:
        if key in self.rows:
            return
        if key in self._under_way:
            raise Circular
        varies = is_lanes(argument)
        self._under_way.add(key)
        try:
            value = self._entry(("call", len(self.rows)) if varies else key, argument)
        finally:
            self._under_way.discard(key)
        for earlier, given in (
            self.rows.values() if is_lanes(value) and not self.is_discrete else ()
        ):
            if varies or is_lanes(earlier):
                value = np.where(earlier == argument, given, value)
        self.rows[key] = (argument if varies else key), value

    def indices(self) -> range:
        """Those of a family, or of a sequence as far as it was looked at."""
        assert self.first is not None
        seen = (key for key in self.rows if type(key) is int)
        return range(self.first, (max([self.first, *seen]) if self.last is None else self.last) + 1)

    def fill(self) -> None:
        """What nothing has looked at still needs a value."""
        for index in () if self.first is None else self.indices():
            self(index)
        if not self.rows:
            self(self._some())


def _hashable(argument: Any) -> Any:
    if type(argument) in (Lazy, Closure, Table, Weighted):
        raise Undecided("a function cannot be looked up in a table")
    return argument
