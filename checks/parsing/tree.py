"""The tree that a statement is parsed into."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from pacproof.checks.exact.numbers import Rational

COMPARISONS = frozenset({"lt", "le", "gt", "ge", "eq", "ne"})
CONNECTIVES = frozenset({"and", "or", "not", "implies", "iff"})


@dataclass(frozen=True)
class Node:
    """One operation and its operands.

    Numbers: `number` (with `value`), `name`, `pi`, `add`, `sub`, `mul`, `div`, `pow`, `neg`, and
    each function under its own name. A `sum` has the operands term, first and last, and its index
    as `name`. Formulas: `atom` (with `name`), the comparisons and the connectives. `and`, `or`,
    `min` and `max` have two operands each, and a chained comparison is an `and`.
    """

    op: str
    args: tuple[Node, ...] = ()
    name: str = ""
    value: Rational = 0
    # The text that it was read from, and where that starts.
    source: str = field(default="", compare=False)
    start: int = field(default=0, compare=False)
    depth: int = field(default=1, compare=False)
    size: int = field(default=1, compare=False)

    @property
    def is_formula(self) -> bool:
        return self.op == "atom" or self.op in COMPARISONS or self.op in CONNECTIVES

    def walk(self) -> Iterator[Node]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def names(self) -> set[str]:
        """The variables and atoms that occur free."""
        if self.op in ("name", "atom"):
            return {self.name}
        inside = [arg.names() for arg in self.args]
        if self.op == "sum":
            inside[0].discard(self.name)
        return set().union(*inside)
