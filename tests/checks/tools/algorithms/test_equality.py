from collections import Counter, OrderedDict
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
import pytest

from pacproof.checks.tools.algorithms.definitions.equality import Numbering


@dataclass
class Plan:
    amounts: object
    note: str = field(default="", compare=False)


class Rounded:
    def __init__(self, value):
        self.value = value

    def __eq__(self, other):
        return isinstance(other, Rounded) and round(self.value) == round(other.value)


TOKEN = object()

GROUPS = [
    [1, 1.0, Fraction(1), np.int64(1)],
    [[1, 2], [1.0, 2]],
    [(1, 2)],
    [[2, 1]],
    [{1, 2}, frozenset({2, 1})],
    [({1}, 2), (frozenset({1}), 2)],
    [{"a": [1]}, OrderedDict(a=[1])],
    [Counter(a=1), Counter(a=1, b=0)],
    [np.array([1, 2]), np.array([1.0, 2.0])],
    [np.array([[1, 2]])],
    [np.array([1])],
    [np.array([1, 1])],
    [(np.array([1, 2]), 3), (np.array([1, 2]), 3)],
    [{"x": np.array([1, 2])}, {"x": np.array([1, 2])}],
    [Plan([1], "one"), Plan([1], "other")],
    [Plan(np.array([1, 2])), Plan(np.array([1, 2]))],
    [Plan(np.array([1, 3]))],
    [Rounded(0.9), Rounded(1.1)],
    [[TOKEN], [TOKEN]],
    [None],
]


@pytest.mark.parametrize("direction", [1, -1])
def test_values_share_a_number_just_when_they_are_equal(direction):
    numbering = Numbering()
    for number, group in enumerate(GROUPS[::direction]):
        first, *others = group[::direction]
        assert numbering.find(first) is None, first
        assert numbering.add(first) == number
        assert [numbering.find(other) for other in others] == [number] * len(others)


def test_a_value_that_changes_later_keeps_its_old_number():
    numbering, buffer = Numbering(), [0]
    numbering.add(buffer)
    buffer[0] = 1
    assert (numbering.find([0]), numbering.find(buffer)) == (0, None)
