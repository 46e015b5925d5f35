"""Sorts, symbols and terms as a flat JSON table, and back through their checked constructors."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeVar

from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import REAL, Sort
from pacproof.checks.core.logic.symbols import Reading, Symbol
from pacproof.checks.core.logic.terms import Term, digest

Stored = Sort | Symbol | Term
T = TypeVar("T", Sort, Symbol, Term)

_WITH_OWN_SORT = ("var", "bound", "number", "call")


class Writer:
    """A row is named after its content, so the tables of separate writers simply merge."""

    def __init__(self) -> None:
        self.rows: dict[str, list[Any]] = {}
        self._names: dict[Stored, str] = {}

    def name(self, thing: Stored) -> str:
        if thing not in self._names:
            row = self._row(thing)
            self._names[thing] = digest(repr(row))[:12]
            self.rows[self._names[thing]] = row
        return self._names[thing]

    def _row(self, thing: Stored) -> list[Any]:
        if isinstance(thing, Sort):
            return ["sort", thing.name, [self.name(arg) for arg in thing.args]]
        if isinstance(thing, Symbol):
            content = thing.result_sort if thing.body is None else thing.body
            extras = [
                None if part is None else self.name(part) for part in (thing.itself, thing.domain)
            ]
            parameters = [self.name(parameter) for parameter in thing.parameters]
            return [
                "symbol",
                thing.name,
                parameters,
                self.name(content),
                *extras,
                thing.reading.notation,
                thing.reading.well_defined is not None,
            ]
        data = thing.data
        if isinstance(data, Sort | Symbol):
            data = self.name(data)
        elif thing.op == "number":
            # Hexadecimal, since Python limits the length of decimal integers.
            data = f"{data.numerator:#x}/{data.denominator:#x}"
        sort = self.name(thing.sort) if thing.op in _WITH_OWN_SORT else None
        return [thing.op, data, [self.name(arg) for arg in thing.args], sort, thing.hint]


def _recorded(_: object) -> None:
    """Stands for a definition's proof, whose steps are among those of each claim that needs it."""


class Reader:
    def __init__(self, rows: Mapping[str, Any]) -> None:
        self._rows = rows
        self._built: dict[str, Stored] = {}

    def any(self, name: str) -> Stored:
        if name not in self._built:
            self._built[name] = self._build(*self._rows[name])
        return self._built[name]

    def get(self, kind: type[T], name: str) -> T:
        thing = self.any(name)
        if not isinstance(thing, kind):
            raise TypeError(f"the object {name} is not a {kind.__name__}")
        return thing

    def _build(self, op: str, data: Any, names: list[str], *rest: Any) -> Stored:
        if op == "sort":
            return Sort(data, *(self.get(Sort, name) for name in names))
        args = tuple(self.get(Term, name) for name in names)
        if op == "symbol":
            return self._symbol(data, args, *rest)
        sort_name, hint = rest
        sort = None if sort_name is None else self.get(Sort, sort_name)
        if op in BINDERS or op == "call":
            data = self.any(data)
        elif op == "number":
            value = Fraction(*(int(part, 16) for part in data.split("/")))
            data = value if sort is REAL or value.denominator != 1 else value.numerator
        return Term(op, args, data, sort, str(hint))

    def _symbol(
        self,
        name: str,
        parameters: tuple[Term, ...],
        content: str,
        itself: str | None,
        domain: str | None,
        notation: str | None,
        is_well_defined: bool = False,
    ) -> Symbol:
        body = self.any(content)
        if isinstance(body, Symbol):
            raise TypeError(f"the body of {name} is not a term")
        return Symbol(
            name,
            parameters,
            body,
            itself=None if itself is None else self.get(Term, itself),
            domain=None if domain is None else self.get(Term, domain),
            reading=Reading(notation=notation, well_defined=_recorded if is_well_defined else None),
        )
