"""What the hypotheses ask of one value of a draft, given the values that are already there."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pacproof.checks.core.logic.sorts import INT, NAT, REAL
from pacproof.checks.core.logic.terms import TRUE, Term, number
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.recurrences import as_shift
from pacproof.checks.refuter.edges import Atom, Constraint, Edge, Functions, indices_of, placeholder
from pacproof.checks.refuter.floats import Circular, Floats

C = TypeVar("C", bound=Constraint)
Path = tuple[Hashable, ...]

_FLOATS = Functions(np.divide, np.float_power, np.exp, np.log)


class Slot(NamedTuple):
    """The place of a value in a draft. Slots with one path share their genes and choices."""

    path: Path
    constraints: Sequence[Constraint] = ()
    # The arguments that lead to it from its variable.
    arguments: tuple[Any, ...] = ()
    variable: Term | None = None
    # From the shape of the table that it is in: its position there, and a factor on its value.
    position: int | None = None
    factor: float = 1

    @property
    def owner(self) -> Term | None:
        """The variable, if this is its whole value."""
        return None if self.arguments else self.variable

    def part(self, *names: Hashable) -> Slot:
        """A part of the value that no hypothesis is solved for."""
        return Slot((*self.path, *names))


class Limit(NamedTuple):
    """An edge at some values of its atom's variables. It is an upper one where `sign` > 0."""

    edge: Edge
    bound: Mapping[str, Any]
    value: Any
    sign: Any
    is_guarded: Any = True

    @property
    def is_equation(self) -> bool:
        return self.edge.op == "eq" and bool(np.all(self.is_guarded))


@contextmanager
def assigned(evaluator: Evaluator, values: Mapping[str, Any]) -> Iterator[None]:
    known = evaluator.values
    before = {key: known[key] for key in values if key in known}
    known.update(values)
    try:
        yield
    finally:
        for key in values:
            del known[key]
        known.update(before)


class Limits:
    def __init__(self, floats: Floats) -> None:
        self._floats = floats
        self._uniform: dict[Edge, tuple[Any, Any]] = {}

    def instances(
        self, slot: Slot, kind: type[C], *, of_length: bool = False
    ) -> Iterator[tuple[C, dict[str, Any], Any]]:
        """Each constraint on the slot, with the values of its variables and where its guards hold.

        Those values are assigned while it is being looked at.
        """
        for each in slot.constraints:
            is_about_it = isinstance(each, kind) and (each.unknown.op == "length") == of_length
            if is_about_it and (bound := self._matched(each, slot.arguments)) is not None:
                rest = [binder for binder in each.atom.binders if binder[1].key not in bound]
                with assigned(self._floats, bound):
                    for more, is_guarded in self.ways(each.atom, rest):
                        yield each, bound | more, is_guarded  # type: ignore[misc]

    def _matched(self, each: Constraint, arguments: tuple[Any, ...]) -> dict[str, Any] | None:
        indices = indices_of(each.unknown)
        if len(indices) != len(arguments):
            return None
        names, bound = {name.key for _, name in each.atom.binders}, dict[str, Any]()
        for index, argument in zip(indices, arguments, strict=True):
            base, offset = as_shift(index)
            if base.key in names and base.key not in bound:
                bound[base.key] = argument - offset if offset else argument
                continue
            try:
                with assigned(self._floats, bound):
                    if not np.all(self._floats.of(index) == argument):
                        return None
            except Circular:
                return None
        return bound

    def ways(
        self, atom: Atom, binders: Sequence[tuple[Term, Term]]
    ) -> Generator[tuple[dict[str, Any], Any], None, None]:
        if not binders:
            holds: Any = True
            for guard in atom.guards:
                holds = holds & (self._floats.margin(guard) > 0)
                if holds is False:
                    return
            yield {}, holds
            return
        binder, each = binders[0]
        values = self._floats.candidates(binder, ()).values
        self._floats.spend(len(values))
        for value in values:
            with assigned(self._floats, {each.key: value}):
                for more, holds in self.ways(atom, binders[1:]):
                    yield {each.key: value, **more}, holds

    def on(self, slot: Slot, *, of_length: bool = False) -> list[Limit]:
        """An equation comes alone."""
        found = []
        for edge, bound, is_guarded in self.instances(slot, Edge, of_length=of_length):
            try:
                limit = Limit(edge, bound, *self.solved(edge), is_guarded)
            except Circular:
                # Whichever of the two values is made later will take the hypothesis in.
                if edge.op == "eq" and not edge.is_recursive and slot.arguments and not of_length:
                    raise
                continue
            found.append(limit)
        return [each for each in found if each.is_equation][:1] or found

    def at_least_zero(self) -> list[Limit]:
        zero = number(0, REAL)
        return [Limit(Edge(Atom(TRUE), placeholder(REAL), "le", zero, (), -1), {}, 0.0, -1)]

    def solved(self, edge: Edge) -> tuple[Any, Any]:
        if edge in self._uniform:
            return self._uniform[edge]
        if edge.unknown.sort in (INT, NAT, REAL):
            found = edge.solved(lambda term: self._floats.of(term) * 1.0, _FLOATS)
        else:
            found = self._floats.of(edge.start), 1
        if edge.is_uniform:
            self._uniform[edge] = found
        return found


def range_of(limits: Sequence[Limit], step: float) -> tuple[Any, Any]:
    """`step` is the least distance from a strict edge: 1 for integers, and else 0."""
    low: Any = -np.inf
    high: Any = np.inf
    for edge, _, value, sign, is_guarded in limits:
        slack = (1e-9 if edge.op == "lt" else -1e-9) * step
        if edge.op == "lt" and not step:
            slack = 1e-9 * np.abs(value)
        is_tied = edge.op == "eq"
        high = np.fmin(high, np.where(is_guarded & ((sign > 0) | is_tied), value - slack, np.inf))
        low = np.fmax(low, np.where(is_guarded & ((sign < 0) | is_tied), value + slack, -np.inf))
    return (np.ceil(low), np.floor(high)) if step else (low, high)
