"""Numbers values so that equal ones share a number, whether or not they can be hashed."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Hashable
from typing import Any

_LIST, _DICT, _ARRAY, _OPAQUE = object(), object(), object(), object()


def _is_array(value: object) -> bool:
    return hasattr(value, "shape") and hasattr(value, "tolist") and not _is_hashable(value)


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _compared_fields(value: Any) -> list[Any]:
    return [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]


def equal(left: Any, right: Any) -> bool:
    """`==`, reading arrays at any depth as equal when their shapes and entries are."""
    if _is_array(left) or _is_array(right):
        both = _is_array(left) and _is_array(right)
        return both and left.shape == right.shape and equal(left.tolist(), right.tolist())
    try:
        if not (isinstance(left, list | tuple | dict) and _holds_array((left, right))):
            return bool(left == right)
    except ValueError:
        if not dataclasses.is_dataclass(left):
            raise
        return type(left) is type(right) and equal(_compared_fields(left), _compared_fields(right))
    if isinstance(left, dict):
        same_keys = isinstance(right, dict) and left.keys() == right.keys()
        return same_keys and all(equal(left[key], right[key]) for key in left)
    same_kind = isinstance(right, list if isinstance(left, list) else tuple)
    return same_kind and len(left) == len(right) and all(map(equal, left, right))


def _holds_array(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_array, value.values()))
    if isinstance(value, list | tuple):
        return any(map(_holds_array, value))
    return _is_array(value)


def _fingerprint(value: Any) -> Hashable:
    """A key that equal values share. Unequal ones may share it too."""
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, tuple):
        return tuple(map(_fingerprint, value))
    if isinstance(value, list):
        return _LIST, tuple(map(_fingerprint, value))
    if isinstance(value, dict):
        return _DICT, frozenset((key, _fingerprint(item)) for key, item in value.items())
    if isinstance(value, bytearray):
        return bytes(value)
    if _is_array(value):
        return _ARRAY, _fingerprint(value.tolist())
    return value if _is_hashable(value) else _OPAQUE


class Numbering:
    """Gives 0, 1, 2, ... to values in order of first appearance."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._hashed: dict[Any, int] = {}
        self._buckets: dict[Hashable, list[int]] = {}

    def find(self, value: Any) -> int | None:
        try:
            return self._hashed[value]
        except (KeyError, TypeError):
            bucket = self._buckets.get(_fingerprint(value), ())
            return next((number for number in bucket if equal(self.values[number], value)), None)

    def add(self, value: Any) -> int:
        """Numbers a value that `find` does not know."""
        number = len(self.values)
        if _is_hashable(value):
            self._hashed[value] = number
        else:
            # The caller may go on to change the very object that it returned.
            value = copy.deepcopy(value)
        self._buckets.setdefault(_fingerprint(value), []).append(number)
        self.values.append(value)
        return number
