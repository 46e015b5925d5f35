"""Properties that are written out as formulas, such as that a defined function is convex."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import all_of, floor
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.chance import Chance
from pacproof.checks.language.meaning.kinds import Domain, Indexed, Mapped, Value, plain
from pacproof.checks.language.tree import Description, Node

_ALWAYS = ("even", "odd", "unit", "probability", "log-convex")


def is_written_out(key: str, subject: Value) -> bool:
    """The library's symbols speak of a function on its whole domain, and hide its formula."""
    is_defined = isinstance(subject.kind, Mapped) and subject.kind.is_defined
    return key in _ALWAYS or (is_defined and (key in ("convex", "concave") or "lipschitz" in key))


class WrittenOut(Chance):
    def restricted(self, function: Value, said: Description) -> Value:
        """As in "f is convex on (0, ∞)"."""
        kind, among = function.kind, self.collection(said.domains[0])
        assert isinstance(kind, Mapped)
        if said.domains[1:] or among.sort is not kind.domain.sort:
            raise self.error(said.domains[0], "this is no part of the function's domain")
        if said.traits[1:]:
            advice = "say each property by itself, with its own set"
            raise self.error(said.domains[0], f"this has two readings; {advice}")
        with self.index("x", sort=among.sort) as x:
            term = self.binder("lambda", x, self.at(function, Value(x, among), said).term)
        return Value(term, replace(kind, domain=among, is_defined=True))

    def written_out(self, trait: Node, subject: Value) -> Term:
        key, kind = trait.data, subject.kind
        if isinstance(kind, Indexed):
            return self.of_each_member(
                subject, lambda each, _: self.written_out(trait, each), trait
            )
        if key in ("unit", "probability") and subject.dimension is not None:
            return self._normalised(trait, subject)
        if key in ("even", "odd") and subject.is_number:
            below = 2 * floor(subject.term / 2)
            return subject.term == (below if key == "even" else below + 1)
        is_of_reals = isinstance(kind, Mapped) and (
            kind.domain.sort is REAL or kind.domain.dimension is not None
        )
        if not is_of_reals or key in ("unit", "probability"):
            raise self.error(trait, f"this is not read of {subject.noun} of this kind")
        with self._point("x", subject) as x:
            if key in ("even", "odd"):
                mirrored = self._value(subject, self._scaled(-lift(1), x, trait), trait)
                here = self._value(subject, x, trait)
                return self._for_all(x, mirrored == (here if key == "even" else -here))
            with self._point("y", subject) as y:
                between = self._lipschitz if "lipschitz" in key else self._curved
                found = self._for_all(x, self._for_all(y, between(trait, subject, x, y)))
        if key.startswith("log"):
            return all_of(self.of_each(subject, lambda each: each.term > 0, trait), found)
        return found

    def _normalised(self, trait: Node, vector: Value) -> Term:
        if trait.data == "unit":
            return self.applied(notations.NORMS["2"], trait, vector).term == 1
        assert vector.dimension is not None
        coordinates = self.coordinates(vector, trait)
        ends = plain(lift(1)), plain(vector.dimension)
        total = self.applied(notations.BETWEEN["sum"], trait, *ends, plain(coordinates.term))
        return all_of(self.of_each(coordinates, lambda e: e.term >= 0, trait), total.term == 1)

    def _curved(self, trait: Node, function: Value, x: Value, y: Value) -> Term:
        with self.index("t", sort=REAL) as t:
            parts = self._scaled(t, x, trait), self._scaled(1 - t, y, trait)
            mixed = (
                plain(parts[0].term + parts[1].term)
                if x.is_number
                else self.applied(notations.PLUS, trait, *parts)
            )
            values = [self._value(function, each, trait) for each in (x, y, mixed)]
            if trait.data.startswith("log"):
                values = [self.applied("log", trait, plain(each)).term for each in values]
            chord = t * values[0] + (1 - t) * values[1]
            found = values[2] <= chord if trait.data.endswith("convex") else values[2] >= chord
            return self.for_all(t, [all_of(lift(0) <= t, t <= 1)], found)

    def _lipschitz(self, trait: Node, function: Value, x: Value, y: Value) -> Term:
        if x.is_number:
            distance = abs(x.term - y.term)
        else:
            difference = self.applied(notations.MINUS, trait, x, y)
            distance = self.applied(notations.NORMS["2"], trait, difference).term
        change = self._value(function, x, trait) - self._value(function, y, trait)
        return abs(change) <= self.number(trait.args[0]) * distance

    @contextmanager
    def _point(self, name: str, function: Value) -> Iterator[Value]:
        assert isinstance(function.kind, Mapped)
        with self.index(name, sort=function.kind.domain.sort) as x:
            yield Value(x, function.kind.domain)

    def _for_all(self, point: Value, body: Term) -> Term:
        assert isinstance(point.kind, Domain)
        return self.for_all(point.term, point.kind.conditions(point.term), body)

    def _value(self, function: Value, point: Value, node: Node) -> Term:
        return self.as_number(self.at(function, point, node), node)

    def _scaled(self, factor: Term, point: Value, node: Node) -> Value:
        if point.is_number:
            return plain(-point.term if factor.op == "neg" else factor * point.term)
        return self.applied(notations.TIMES, node, plain(factor), point)
