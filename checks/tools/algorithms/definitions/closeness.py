"""Compares decisions that hold floats, and says where two decisions differ."""

from __future__ import annotations

import dataclasses
import math
import numbers
from collections.abc import Iterator, Mapping
from inspect import getattr_static
from typing import Any

from pacproof.checks.tools.algorithms.definitions.equality import equal
from pacproof.checks.tools.algorithms.definitions.labels import label

# What a solver's own tolerances usually stay within.
ROUNDING = 1e-6
ROUNDING_ADVICE = (
    "give --tolerance 1e-6 or define same_decision(first, second), "
    "and allow for rounding in satisfies too"
)


def close(left: object, right: object, tolerance: float) -> bool:
    """Equal, but for floats within the tolerance: absolute up to a size of 1, and then relative."""
    return all(_gap(*pair) <= tolerance for _, *pair in _differences(left, right, ""))


def contrast(left: object, right: object) -> str:
    """Where they differ most, in words. It is empty if a reader would see that at once."""
    differences = _differences(left, right, "")
    place, one, other = max(differences, key=lambda each: _gap(*each[1:]), default=("", 0, 1))
    only = " only by rounding" * (_gap(one, other) <= ROUNDING)
    if not place:
        return only and f"they differ{only}"
    return f"they differ{only} at {place}, {label(one)} against {label(other)}"


def held_state(value: Any) -> list[Any]:
    """The attributes of its parts that are equal only to themselves, which `==` does not see."""
    if parts := _parts(value):
        return [each for part in parts.values() for each in held_state(part)]
    is_opaque = getattr_static(value, "__eq__") is object.__eq__ and not callable(value)
    return list(getattr(value, "__dict__", {}).values()) if is_opaque else []


def _differences(left: Any, right: Any, place: str) -> Iterator[tuple[str, Any, Any]]:
    """The innermost parts that are not equal, each with the way to it."""
    if equal(left, right):
        return
    ours, theirs = _parts(left), _parts(right)
    if ours and type(left) is type(right) and ours.keys() == theirs.keys():
        for step, part in ours.items():
            yield from _differences(part, theirs[step], place + step)
    else:
        yield place, left, right


def _parts(value: Any) -> dict[str, Any]:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = (field.name for field in dataclasses.fields(value) if field.compare)
        return {f".{name}": getattr(value, name) for name in fields}
    if isinstance(value, Mapping):
        return {f"[{key!r}]": part for key, part in value.items()}
    if getattr(value, "ndim", 0) and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return {f"[{i}]": part for i, part in enumerate(value)}
    return {}


def _gap(left: Any, right: Any) -> float:
    """Infinite unless they are numbers of which one is a float: exact numbers carry no noise."""
    pair = left, right
    if not all(isinstance(each, numbers.Real) for each in pair):
        return math.inf
    if all(isinstance(each, numbers.Rational) for each in pair):
        return math.inf
    try:
        gap = abs(float(left) - float(right)) / max(1.0, abs(float(left)), abs(float(right)))
    except OverflowError:
        return math.inf
    return math.inf if math.isnan(gap) else gap
