"""Numbers values so that equal ones share a number, whether or not they can be hashed."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
from collections.abc import Hashable, Iterable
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


def equals_itself(value: object) -> bool:
    """False for NaN at any depth, which `==` on a container would excuse as the same object."""
    if isinstance(value, dict):
        return all(map(equals_itself, value.values()))
    if isinstance(value, list | tuple | set | frozenset):
        return all(map(equals_itself, value))
    return equal(value, value)


def _fingerprint(value: Any) -> Hashable:
    """A key that equal values share. Unequal ones may share it too."""
    if _is_hashable(value):
        key: Hashable = value
        return key
    # A subclass with an `==` of its own may call anything equal.
    comparison: Any = type(value).__eq__
    if comparison is list.__eq__:
        return _joined(_LIST, value)
    if comparison is set.__eq__:
        return frozenset(value)
    if comparison is tuple.__eq__:
        parts = tuple(map(_fingerprint, value))
        return _OPAQUE if _has_opaque(parts) else parts
    if comparison is dict.__eq__:
        items = {key: _fingerprint(item) for key, item in value.items()}
        return _OPAQUE if _has_opaque(items.values()) else (_DICT, frozenset(items.items()))
    if comparison is bytearray.__eq__:
        return bytes(value)
    if _is_array(value):
        return _joined(_ARRAY, [value.tolist()])
    if dataclasses.is_dataclass(value) and _is_generated(comparison):
        return _joined(id(type(value)), _compared_fields(value))
    return _OPAQUE


def _has_opaque(fingerprints: Iterable[Hashable]) -> bool:
    """A part that may equal anything lets its container equal one with any other fingerprint."""
    return any(each is _OPAQUE for each in fingerprints)


def _joined(kind: Hashable, parts: Iterable[Any]) -> Hashable:
    fingerprints = tuple(map(_fingerprint, parts))
    return _OPAQUE if _has_opaque(fingerprints) else (kind, fingerprints)


def _is_generated(method: Any) -> bool:
    return hasattr(method, "__code__") and method.__code__.co_filename == "<string>"


def snapshot(value: Any) -> Any:
    """An equal copy, since the caller may go on to change the very object that it returned."""
    if _is_hashable(value):
        return value
    for duplicate in (copy.deepcopy, copy.copy):
        with contextlib.suppress(TypeError, copy.Error):
            if equal(copied := duplicate(value), value):
                return copied
    return value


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
            key = _fingerprint(value)
        if key is _OPAQUE:
            candidates: Iterable[int] = range(len(self.values))
        else:
            candidates = [*self._buckets.get(key, ()), *self._buckets.get(_OPAQUE, ())]
        return next((number for number in candidates if equal(self.values[number], value)), None)

    def add(self, value: Any) -> int:
        """Numbers a value that `find` does not know."""
        number = len(self.values)
        if _is_hashable(value):
            self._hashed[value] = number
        value = snapshot(value)
        self._buckets.setdefault(_fingerprint(value), []).append(number)
        self.values.append(value)
        return number
