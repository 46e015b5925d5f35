"""What a search knows of each lemma, claim and axiom, as plain data."""

import json
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from pacproof.checks.claims.imports import PACKAGE, is_built_in
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.scheduler import Stopped, visit

T = TypeVar("T")


class Home(NamedTuple):
    """Where a name is imported from."""

    module: str
    name: str

    @property
    def line(self) -> str:
        return f"from {self.module} import {self.name}"

    @property
    def is_public(self) -> bool | None:
        """None for a user's own, about which no release promises anything."""
        if not is_built_in(self.module):
            return None
        return self.name in _public().get(self.module.removeprefix(f"{PACKAGE}."), "").split()


class Card(NamedTuple):
    id: str
    role: str
    # The title, and for a claim its kind and its source.
    prose: str
    # The words of each symbol that the statement calls, by its name.
    symbols: dict[str, str]
    size: int
    home: Home | None


@cache
def _public() -> dict[str, str]:
    return dict(json.loads(Path(__file__).with_name("public.json").read_text(encoding="utf-8")))


def home_in(module: str, value: object) -> Home | None:
    held = getattr(sys.modules.get(module), "__dict__", {})
    return next((Home(module, name) for name, each in held.items() if each is value), None)


def called_in(term: Term) -> dict[str, Symbol]:
    return {part.data.name: part.data for part in subterms(term) if part.op == "call"}


def for_each(catalog: Catalog, ids: Iterable[str], function: Callable[[Unit], T]) -> dict[str, T]:
    """The built-in units are at hand. A user's are visited in children."""
    declared = {id: catalog.units[id] for id in ids}
    values = {id: function(unit) for id, unit in declared.items() if isinstance(unit, Unit)}
    for id, value in visit(catalog, [id for id in declared if id not in values], function).items():
        if isinstance(value, Stopped):
            raise InputError(f"{id} could not be read: {value.reason}")
        values[id] = value
    return values


def cards_of(catalog: Catalog) -> list[Card]:
    return list(for_each(catalog, catalog.units, _card).values())


def _card(unit: Unit) -> Card:
    place = getattr(unit, "place", None)
    return Card(
        unit.id,
        unit.role,
        " ".join([unit.title, getattr(unit, "kind", ""), place.source if place else ""]),
        {name: symbol.reading.words for name, symbol in called_in(unit.statement).items()},
        len({part.key for part in subterms(unit.statement)}),
        home_in(unit.module, unit),
    )
