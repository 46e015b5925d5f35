"""Compares decisions that hold floats, and says where two decisions differ."""

from __future__ import annotations

import dataclasses
import math
import numbers
from collections.abc import Callable, Iterator, Mapping
from inspect import getattr_static
from typing import Any, NamedTuple

from pacproof.checks.tools.algorithms.definitions.equality import equal
from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.algorithms.definitions.models import is_model, model_parts

# What a solver's own tolerances usually stay within.
ROUNDING = 1e-6
ROUNDING_ADVICE = (
    "give --tolerance 1e-6 or define same_decision(first, second), "
    "and allow for rounding in satisfies too"
)


class Difference(NamedTuple):
    place: str
    left: Any
    right: Any
    # The largest entry of the array that they are in, which sets the size of a solver's noise.
    size: float = 0.0
    is_in_model: bool = False


# The size against which a difference between two floats is measured.
Scale = Callable[[Difference], float]


def _at_least_one(found: Difference) -> float:
    return max(1.0, abs(float(found.left)), abs(float(found.right)))


def gap(left: object, right: object, scale: Scale = _at_least_one) -> float:
    """The largest difference between their floats. It is infinite if anything else differs."""
    found = _differences(Difference("", left, right))
    return max((_gap(each, scale) for each in found), default=0.0)


def close(left: object, right: object, tolerance: float) -> bool:
    """Equal, but for floats within the tolerance: absolute up to a size of 1, and then relative."""
    return all(_gap(each) <= tolerance for each in _differences(Difference("", left, right)))


def contrast(left: object, right: object, scale: Scale = _at_least_one) -> str:
    """Where they differ most, in words. It is empty if a reader would see that at once."""
    differences = _differences(Difference("", left, right))
    most = max(differences, key=lambda each: _gap(each, scale), default=Difference("", 0, 1))
    only = " only by rounding" * (_gap(most, scale) <= ROUNDING)
    if not most.place:
        return only and f"they differ{only}"
    return f"they differ{only} at {most.place}, {label(most.left)} against {label(most.right)}"


def leaves(value: Any) -> list[Any]:
    """Its innermost parts."""
    parts = _parts(value)
    return [leaf for part in parts.values() for leaf in leaves(part)] if parts else [value]


def held_state(value: Any) -> list[Any]:
    """The attributes of its parts that are equal only to themselves, which `==` does not see."""
    if parts := _parts(value):
        return [each for part in parts.values() for each in held_state(part)]
    is_opaque = getattr_static(value, "__eq__") is object.__eq__ and not callable(value)
    return list(getattr(value, "__dict__", {}).values()) if is_opaque else []


def _differences(pair: Difference) -> Iterator[Difference]:
    """The innermost parts that are not equal, each with the way to it."""
    place, left, right, size, is_in_model = pair
    if equal(left, right):
        return
    if is_model(left) and type(left) is type(right):
        ours, theirs, is_in_model = model_parts(left, right), model_parts(right, left), True
        if not (ours or theirs):
            return
    else:
        ours, theirs = _parts(left), _parts(right)
    if not (ours and type(left) is type(right) and ours.keys() == theirs.keys()):
        yield pair
        return
    if getattr(getattr(left, "dtype", None), "kind", "") == "f":
        size = float(abs(left).max())
    for step, part in ours.items():
        yield from _differences(Difference(place + step, part, theirs[step], size, is_in_model))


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


def _gap(found: Difference, scale: Scale = _at_least_one) -> float:
    """Infinite unless they are numbers of which one is a float: exact numbers carry no noise."""
    pair = [_plain(found.left), _plain(found.right)]
    if not all(isinstance(each, numbers.Real) for each in pair):
        return math.inf
    if all(isinstance(each, numbers.Rational) for each in pair):
        return math.inf
    try:
        share = abs(float(pair[0]) - float(pair[1])) / scale(found)
    except (OverflowError, ZeroDivisionError):
        return math.inf
    return math.inf if math.isnan(share) else share


def _plain(value: Any) -> Any:
    """The value of a scalar variable of cvxpy is an array with no axes."""
    return value.tolist() if getattr(value, "shape", None) == () else value
