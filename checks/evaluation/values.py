"""The Python values that terms denote.

Bool, Int, Nat and Real are bool, int, int and an exact or certified number; tuples and pairs are
tuples; a distribution is a `Distribution`; a set or a function is a callable of one argument.
"""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import partial
from itertools import groupby
from types import FunctionType
from typing import Any, Literal, NamedTuple, NoReturn

from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.core.exact.reals import Real, describe
from pacproof.checks.core.exact.spelling import is_brief, spell
from pacproof.checks.core.logic.printing import show_sort
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort
from pacproof.checks.evaluation.bags import Bag, OrderMatters, Samples, is_opaque
from pacproof.checks.evaluation.truth import Leaning, certain

_LISTED = 6
_MOST_RUNS = 24


class FiniteSet(frozenset[Any]):
    def __call__(self, element: object) -> bool:
        try:
            return element in self
        except TypeError:  # A certified real has no hash, only comparisons.
            return any(member == element for member in self)


View = Literal["set", "counts"] | None
NO_DEFAULT: Any = object()


def viewed(view: View, sample: Any) -> Any:
    """What a table that ignores order looks up: a sample's set, or that of its entries' counts."""
    if view is None:
        return sample
    counts = sample.counts if type(sample) is Bag else Counter(sample).items()
    return frozenset(counts if view == "counts" else (entry for entry, _ in counts))


class Table:
    """A function given by its values. Without a default, it is not known anywhere else."""

    def __init__(
        self, entries: Mapping[Any, Any], default: Any = NO_DEFAULT, view: View = None
    ) -> None:
        self.entries, self.default, self.view = dict(entries), default, view

    # Whether the entries and the default are all that there is to it.
    is_written_out = True

    @property
    def has_default(self) -> bool:
        return self.default is not NO_DEFAULT

    def __call__(self, argument: object) -> Any:
        try:
            return self.entries[viewed(self.view, argument)]
        except KeyError:
            if self.has_default:
                return self.default
        except TypeError:  # A certified real has no hash, only comparisons.
            if self.has_default and not self.view:
                return next((v for k, v in self.entries.items() if k == argument), self.default)
        raise Undecided(f"{show(self)} has no known value at {show(argument)}")

    def like(self, entries: Mapping[Any, Any], default: Any) -> Table:
        """A table of the same kind, with other values."""
        other = copy(self)
        other.entries, other.default = dict(entries), default
        return other

    def describe(self) -> str:
        return _show_table(self)

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, Table) and self.entries.keys() == other.entries.keys()
        is_alike = is_alike and self.is_written_out and getattr(other, "is_written_out", False)
        if is_alike and isinstance(other, Table) and self.view == other.view:
            if self.entries == other.entries and self.default == other.default:
                return True
            if self.entries != other.entries:
                return False
        raise Undecided("two functions cannot be compared")

    def __hash__(self) -> NoReturn:
        raise Undecided("a function cannot be looked up in a finite collection")


class Family(Table):
    """Entries at consecutive integers. Those of a sequence go on with the default."""

    def __init__(self, values: Sequence[Any], first: int, default: Any = NO_DEFAULT) -> None:
        super().__init__(dict(enumerate(values, first)), default)
        self.first, self.is_endless = first, self.has_default

    def describe(self) -> str:
        start = f" from index {self.first}" * (self.first != 1)
        listed = in_runs(list(self.entries.values()))
        if not self.is_endless:
            return f"({listed}){start}"
        rest = f"always {spelled(self.default)}"
        return f"({listed}, then {rest}){start}" if listed else rest


class Continued(Table):
    """The start of a sequence, which goes on as a hypothesis of the statement says."""

    is_written_out = False

    def __call__(self, argument: Any) -> Any:
        if argument not in self.entries:
            raise Undecided(f"no hypothesis continues {show(self)} to {show(argument)}")
        return self.entries[argument]


# No `ABC`, whose `isinstance` is slow. The type checker still asks for the abstract methods.
class Explicit:
    """A function given by a formula, which can so be known everywhere."""

    @abstractmethod
    def __call__(self, argument: Any) -> Any: ...

    @abstractmethod
    def describe(self) -> str: ...

    def __str__(self) -> str:
        return self.describe()

    def at_unknown(self, residuals: Any, argument: Any) -> Any:
        """Its value at an argument that is not known, as a graph."""
        return self(argument)

    def checked(self, sort: Sort) -> Explicit:
        """With its numbers in standard form, if it is a value of this sort."""
        return self

    def outputs(self) -> Iterable[Any]:
        """Values that stand for all that it gives, where those are elements of a set."""
        return ()

    def mapped(self, change: Callable[[Any], Any]) -> Explicit:
        """With each of its parts changed."""
        return self

    def arguments(self) -> tuple[str, dict[str, Any]]:
        """The name in `pacproof.values` that makes it, and what that takes."""
        raise Undecided("it has no spelling")


class Source(NamedTuple):
    """The λ that a closure evaluates, and what it sees."""

    evaluator: Any
    term: Any
    stack: tuple[Any, ...]
    within: Any


class Closure:
    """A function known only by calling it. Python's `==` on it would be a guess, so it refuses."""

    __slots__ = ("call", "function", "source")

    def __init__(
        self, call: Callable[[Any], Any], function: object = None, source: Source | None = None
    ) -> None:
        self.call, self.source = call, source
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
    if (
        type(value) is Samples
        or sort.args[0].is_variable
        or (sort.args[0].name == "Tuple" and sort.args[0].args[0].is_variable)
    ):
        return value
    outcomes = {outcome: as_value(sort.args[0], outcome) for outcome in value.support}
    return value.map(outcomes.__getitem__) if "Fun" in sort.key else value


def has_own_equality(function: Any) -> bool:
    """Its `==`, as of a dataclass, shows that two functions are equal, but not that they differ."""
    return inspect.isfunction(type(function).__eq__) and not isinstance(
        function, Closure | Table | Explicit
    )


def _as_function(sort: Sort, value: Any) -> Any:
    domain, result = sort.args
    if isinstance(value, Closure):
        return value
    if isinstance(value, Explicit):
        return value.checked(sort)
    if result is BOOL and isinstance(value, set | frozenset | range):
        return FiniteSet(as_value(domain, element) for element in value)
    if isinstance(value, Mapping | Table):
        return _as_table(sort, value if isinstance(value, Table) else Table(value))
    if not callable(value):
        raise InputError(
            f"{show(value)} is not a value of sort {show_sort(sort)}; "
            "list whole sets or functions, as in [{1, 2}]"
        )
    if has_own_equality(value):
        return value
    if result.name == "Fun" and _arity(value) > 1:
        return Closure(
            lambda argument: _as_function(result, partial(value, plain(argument))), value
        )
    return Closure(lambda argument: as_value(result, value(plain(argument))), value)


def plain(argument: Any) -> Any:
    """An argument for a user's code, which cannot be asked to ignore order."""
    if is_opaque(argument):
        raise OrderMatters
    return argument


def _as_table(sort: Sort, table: Table) -> Table:
    domain, result = sort.args
    if table.view and domain.name != "Tuple":
        raise InputError(f"only a function of tuples can ignore order, not {show_sort(sort)}")

    def key(given: Any) -> Any:
        if table.view == "counts":
            return frozenset((as_value(domain.args[0], entry), count) for entry, count in given)
        if table.view == "set":
            return frozenset(as_value(domain.args[0], entry) for entry in given)
        return as_value(domain, given)

    entries = {key(given): as_value(result, value) for given, value in table.entries.items()}
    default = as_value(result, table.default) if table.has_default else NO_DEFAULT
    return table.like(entries, default)


def tabulated(entries: Mapping[Any, Any], *, otherwise: Any = NO_DEFAULT, by: View = None) -> Table:
    """A function for a scope. `by` makes each key, a tuple, stand for all that are like it."""
    if by not in ("set", "counts", None):
        raise InputError(f"by is {by!r}; choose 'set' or 'counts', or leave it out")
    keyed = {viewed(by, key): value for key, value in entries.items()}
    if len(keyed) < len(entries):
        raise InputError(f"two keys of a table have the same {by}; keep one")
    return Table(keyed, otherwise, by)


def family(values: Sequence[Any], *, first: int = 1) -> Family:
    """The family whose entries, from the index `first` on, are these."""
    return Family(values, first)


def sequence(start: Sequence[Any], *, then: Any, first: int = 1) -> Family:
    """The sequence that starts with these terms, and has the value `then` ever after."""
    return Family(start, first, then)


def continued(start: Mapping[int, Any]) -> Continued:
    """The sequence with these terms, whose others a hypothesis such as x(t + 1) = … gives."""
    return Continued(start)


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


def spelled(value: Any) -> str:
    """As `show`, with irrational numbers exact: a rounded value would be another point."""
    if type(value) is tuple:
        return f"({in_runs(value)})"
    return spell(value) if type(value) is Real and is_brief(value) else show(value)


def in_runs(values: Sequence[Any], text: Callable[[Any], str] = spelled) -> str:
    """A long list counts its repeats, and may leave out its middle."""
    parts = list(map(text, values))
    if len(parts) > _LISTED:
        runs = [(part, len(list(same))) for part, same in groupby(parts)]
        parts = [f"{part} [{n:,} times]" if n > 3 else ", ".join([part] * n) for part, n in runs]
    if len(parts) > _MOST_RUNS:
        return f"{', '.join(parts[:_LISTED])}, …, {parts[-1]}; {len(values):,} in all"
    return ", ".join(parts)


def _show_table(table: Table) -> str:
    def key(given: Any) -> str:
        if table.view != "counts":
            return show(given)
        return "(" + ", ".join(f"{n} × {show(z)}" for z, n in sorted(given, key=show)) + ")"

    rows = [f"{key(given)} ↦ {show(value)}" for given, value in table.entries.items()]
    if table.has_default:
        rows.append(f"{'otherwise' if rows else 'always'} {show(table.default)}")
    view = {"set": "by the set sampled: ", "counts": "in any order: ", None: ""}[table.view]
    return view * bool(table.entries) + "{" + ", ".join(rows) + "}"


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
    if isinstance(value, Table | Explicit):
        return value.describe()
    if isinstance(value, Mapping):
        return _show_table(Table(value))
    if isinstance(value, Closure):
        return "a function" if value.function is None else show(value.function)
    if isinstance(value, partial):
        return (
            f"{show(value.func)}({', '.join(map(show, (*value.args, *value.keywords.values())))})"
        )
    if isinstance(value, FunctionType):
        return "a function" if value.__name__ == "<lambda>" else value.__name__.strip("_")
    return str(value)
