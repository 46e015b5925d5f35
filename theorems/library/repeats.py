"""Collecting values in executable readings. A certified real has comparisons and no hash."""

from collections.abc import Iterable
from typing import TypeVar

import pacproof as pp

T = TypeVar("T")


def without_repeats(values: Iterable[T]) -> tuple[T, ...]:
    """The first of each group of equal values. Raises `Undecided` where `==` does."""
    listed = tuple(values)
    try:
        return tuple(dict.fromkeys(listed))
    except TypeError:
        kept: list[T] = []
        for value in listed:
            if value not in kept:
                kept.append(value)
        return tuple(kept)


def require_hashable(values: tuple[T, ...]) -> tuple[T, ...]:
    """For values that are to be counted, or to be the outcomes of a distribution."""
    try:
        hash(values)
    except TypeError:
        raise pp.Undecided("a certified real cannot be looked up in a finite collection") from None
    return values
