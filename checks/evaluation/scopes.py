"""A scope: the instances on which a bounded check runs, and their description."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.names import variable_names
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.evaluation.values import listing, show

MOST_INSTANCES = 2_000_000

# A collection, or a function that makes one from the values of earlier variables, by name.
Choices: TypeAlias = "Iterable[Any] | Callable[..., Iterable[Any]] | Described"


@dataclass(frozen=True)
class Described:
    """Choices, with the words that stand for them in the printed scope."""

    words: str
    choices: Choices


@dataclass
class Scope:
    choices: Mapping[str, Choices]
    carriers: Mapping[Sort, Iterable[Any]] = field(default_factory=dict)
    largest: int = 3
    longest: int = 3

    def __post_init__(self) -> None:
        self.choices = {name: _repeatable(name, each) for name, each in self.choices.items()}
        self.carriers = {sort: tuple(values) for sort, values in self.carriers.items()}

    def universe(self) -> Universe:
        return Universe(self.carriers, self.largest, self.longest)

    def values(self, name: str, earlier: Mapping[str, Any]) -> Iterable[Any]:
        choices = self.choices[name]
        choices = choices.choices if isinstance(choices, Described) else choices
        if isinstance(choices, Iterable):
            return choices
        assert callable(choices)
        needed = [
            each.name
            for each in inspect.signature(choices).parameters.values()
            if each.default is each.empty
        ]
        if missing := [each for each in needed if each not in earlier]:
            raise InputError(f"the values of {name} need {missing[0]}, which comes later or never")
        return choices(**{each: earlier[each] for each in needed})

    def assignments(self, earlier: dict[str, Any] | None = None) -> Iterator[dict[str, Any]]:
        earlier = earlier or {}
        if len(earlier) == len(self.choices):
            yield earlier
            return
        name = list(self.choices)[len(earlier)]
        for value in self.values(name, earlier):
            yield from self.assignments({**earlier, name: value})

    def require_feasible(self) -> None:
        size = 1
        for name, choices in self.choices.items():
            choices = choices.choices if isinstance(choices, Described) else choices
            size *= _size(choices) if isinstance(choices, range | tuple) else 1
            if size > MOST_INSTANCES:
                raise InputError(
                    f"with {name} the scope has {size} instances; the limit is {MOST_INSTANCES}"
                )

    def describe(self, universe: Universe | None = None, *, otherwise: str = "one instance") -> str:
        parts = list(map(_describe, variable_names(self.choices), self.choices.values()))
        parts += universe.remarks if universe else ()
        return ", ".join(dict.fromkeys(parts)) or otherwise


def _size(values: range | tuple[Any, ...]) -> int:
    if isinstance(values, range):
        return max(0, -((values.start - values.stop) // values.step))
    return len(values)


def _repeatable(name: str, choices: Choices) -> Choices:
    if isinstance(choices, Described):
        return Described(choices.words, _repeatable(name, choices.choices))
    if isinstance(choices, Iterable) and not isinstance(choices, str):
        return choices if isinstance(choices, range) else tuple(choices)
    if not callable(choices):
        raise InputError(f"the values of {name} must be a collection, such as [{show(choices)}]")
    return choices


def _describe(name: str, choices: Choices) -> str:
    if isinstance(choices, Described):
        return f"{name}: {choices.words}"
    if isinstance(choices, range) and choices.step == 1 and _size(choices) > 2:
        return f"{choices[0]} ≤ {name} ≤ {choices[-1]}"
    if not isinstance(choices, Iterable):
        return f"{name}: computed values"
    values = list(choices)
    return f"{name} = {show(values[0])}" if len(values) == 1 else f"{name} ∈ {listing(values)}"
