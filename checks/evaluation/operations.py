"""What the built-in operators compute, for those that need only their arguments' values."""

import operator
from collections.abc import Callable
from typing import Any

from pacproof.checks.errors import Undecided
from pacproof.checks.evaluation.truth import certain, negation
from pacproof.checks.evaluation.universe import MOST_VALUES
from pacproof.checks.exact import reals


def _item(items: tuple[Any, ...], position: int) -> Any:
    if not 0 <= position < len(items):
        raise Undecided(f"a tuple of length {len(items)} has no specified entry {position}")
    return items[position]


def _built(count: int, entry: Callable[[int], Any]) -> tuple[Any, ...]:
    if not 0 <= count <= MOST_VALUES:
        raise Undecided(f"a tuple of length {count} cannot be built")
    return tuple(map(certain, map(entry, range(count))))


def _natural(integer: int) -> int:
    if integer < 0:
        raise Undecided(f"no natural is specified for {integer}")
    return integer


OPERATIONS: dict[str, Callable[..., Any]] = {
    "not": negation, "le": operator.le, "lt": operator.lt, "add": operator.add,
    "sub": operator.sub, "mul": operator.mul, "neg": operator.neg, "div": reals.divide,
    "pow": reals.power, "quotient": operator.floordiv, "remainder": operator.mod,
    "floor": reals.floor, "length": len, "item": _item, "tuple": _built,
    "pair": lambda left, right: (certain(left), certain(right)), "first": operator.itemgetter(0),
    "second": operator.itemgetter(1), "natural": _natural,
}  # fmt: skip
