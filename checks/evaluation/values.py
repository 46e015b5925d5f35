"""The Python values that terms denote.

Bool, Int, Nat and Real are bool, int, int and an exact or certified number; tuples and pairs are
tuples; a distribution is a `Distribution`; a set or a function is a callable of one argument.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from types import FunctionType
from typing import Any, NoReturn

from pacproof.checks.errors import InputError, Undecided
from pacproof.checks.evaluation.truth import Leaning, certain
from pacproof.checks.exact.distribution import Distribution
from pacproof.checks.exact.reals import Real, describe
from pacproof.checks.logic.printing import show_sort
from pacproof.checks.logic.sorts import BOOL, INT, NAT, REAL, Sort

_LISTED = 6


class FiniteSet(frozenset[Any]):
    def __call__(self, element: object) -> bool:
        try:
            return element in self
        except TypeError:  # A certified real has no hash, only comparisons.
            return any(member == element for member in self)


class Table:
    """A function given by its values. It is not known anywhere else."""

    def __init__(self, entries: Mapping[Any, Any]) -> None:
        self.entries = dict(entries)

    def __call__(self, argument: object) -> Any:
        try:
            return self.entries[argument]
        except (KeyError, TypeError):
            raise Undecided(f"{show(self)} has no known value at {show(argument)}") from None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Table) and self.entries.keys() == other.entries.keys():
            return self.entries == other.entries
        raise Undecided("two functions cannot be compared")

    def __hash__(self) -> NoReturn:
        raise Undecided("a function cannot be looked up in a finite collection")


class Closure:
    """A function known only by calling it. Python's `==` on it would be a guess, so it refuses."""

    __slots__ = ("call", "function")

    def __init__(self, call: Callable[[Any], Any], function: object = None) -> None:
        self.call = call
        # The object that a scope supplied, for an executable reading that can use more of it.
        self.function = function

    def __call__(self, argument: object) -> Any:
        return self.call(argument)

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        raise Undecided("two functions cannot be compared")

    def __hash__(self) -> NoReturn:
        raise Undecided("a function cannot be looked up in a finite collection")


def as_value(sort: Sort, value: Any) -> Any:
    """Check a value that comes from Python code against its sort, and put it in standard form."""
    kind = type(value)
    if sort is BOOL:
        fits = kind is bool or kind is Leaning
    elif sort is INT or sort is NAT:
        fits = kind is int and (sort is INT or value >= 0)
    elif sort is REAL:
        fits = kind is int or kind is Fraction or kind is Real
    elif sort.name == "Fun":
        return _as_function(sort, value)
    elif sort.name == "Tuple" and kind in (tuple, list):
        return tuple([certain(as_value(sort.args[0], item)) for item in value])
    elif sort.name == "Pair" and kind in (tuple, list) and len(value) == 2:
        return tuple(map(certain, map(as_value, sort.args, value)))
    elif sort.name == "Dist" and isinstance(value, Distribution):
        return _as_distribution(sort, value)
    elif sort.is_variable:
        return _frozen(value) if kind is set or kind is tuple else value
    else:
        fits = False
    if not fits:
        advice = ": a float is not exact, so write a Fraction" if kind is float else ""
        raise InputError(f"{show(value)} is not a value of sort {show_sort(sort)}{advice}")
    return value


def _frozen(value: Any) -> Any:
    """Elements are looked up and counted, which Python does not do with a `set`."""
    if type(value) is tuple:
        return tuple(map(_frozen, value))
    return frozenset(value) if type(value) is set else value


def _as_distribution(sort: Sort, value: Distribution[Any]) -> Distribution[Any]:
    if sort.args[0].is_variable or (
        sort.args[0].name == "Tuple" and sort.args[0].args[0].is_variable
    ):
        return value
    outcomes = {outcome: as_value(sort.args[0], outcome) for outcome in value.support}
    return value.map(outcomes.__getitem__) if "Fun" in sort.key else value


def has_own_equality(function: Any) -> bool:
    """Its `==`, as of a dataclass, shows that two functions are equal, but not that they differ."""
    return inspect.isfunction(type(function).__eq__) and type(function) not in (Closure, Table)


def _as_function(sort: Sort, value: Any) -> Any:
    domain, result = sort.args
    if isinstance(value, Closure):
        return value
    if result is BOOL and isinstance(value, set | frozenset | range):
        return FiniteSet(as_value(domain, element) for element in value)
    if isinstance(value, Mapping | Table):
        entries = value.entries if isinstance(value, Table) else value
        return Table({as_value(domain, k): as_value(result, v) for k, v in entries.items()})
    if not callable(value):
        raise InputError(
            f"{show(value)} is not a value of sort {show_sort(sort)}; "
            "list whole sets or functions, as in [{1, 2}]"
        )
    if has_own_equality(value):
        return value
    if result.name == "Fun" and _arity(value) > 1:
        return Closure(lambda argument: _as_function(result, partial(value, argument)), value)
    return Closure(lambda argument: as_value(result, value(argument)), value)


def _arity(function: Any) -> int:
    if isinstance(function, partial):
        return _arity(function.func) - len(function.args)
    if isinstance(function, FunctionType):
        return function.__code__.co_argcount - len(function.__defaults__ or ())
    return sum(p.default is p.empty for p in inspect.signature(function).parameters.values())


def listing(values: Iterable[Any]) -> str:
    shown = [show(value) for value in values]
    if len(shown) > _LISTED:
        return f"{{{shown[0]}, {shown[1]}, …, {shown[-1]}}} ({len(shown)} values)"
    return "{" + ", ".join(shown) + "}"


def show(value: Any) -> str:
    """A value as exact text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | Fraction | Real):
        return describe(value)
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        return f"({', '.join(map(show, value))})"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(show, value), key=lambda text: (len(text), text))) + "}"
    if isinstance(value, Distribution):
        return "{" + ", ".join(f"{show(k)}: {show(v)}" for k, v in value.items()) + "}"
    if isinstance(value, Table | Mapping):
        entries = value.entries if isinstance(value, Table) else value
        return "{" + ", ".join(f"{show(k)} ↦ {show(v)}" for k, v in entries.items()) + "}"
    if isinstance(value, Closure):
        return "a function" if value.function is None else show(value.function)
    if isinstance(value, partial):
        return (
            f"{show(value.func)}({', '.join(map(show, (*value.args, *value.keywords.values())))})"
        )
    if isinstance(value, FunctionType):
        return "a function" if value.__name__ == "<lambda>" else value.__name__.strip("_")
    return str(value)
