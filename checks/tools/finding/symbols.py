"""What there is to say about a symbol: its meaning, its domain and its main lemmas."""

import sys
from functools import partial
from typing import NamedTuple

from pacproof.checks.claims.examination import meanings
from pacproof.checks.claims.imports import is_built_in
from pacproof.checks.claims.records import Formula, Meaning
from pacproof.checks.claims.statements import typeset
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.printing import show_sort
from pacproof.checks.core.logic.symbols import symbols_in
from pacproof.checks.core.logic.terms import TRUE
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.tools.finding.index import Card, Home, cards_of, for_each, home_in
from pacproof.checks.tools.finding.words import words_of


class Description(NamedTuple):
    # How Python calls it, with the sorts.
    signature: str
    written: Formula
    meaning: Meaning
    # None if it is defined everywhere.
    domain: Formula | None
    home: Home | None
    # The units that speak of it, the main ones first.
    units: list[Card]


def describe(catalog: Catalog, name: str) -> list[Description]:
    """One for each symbol of this name that some statement rests on."""
    keys = for_each(catalog, catalog.units, partial(_key, name))
    users = {key: id for id, key in reversed(keys.items()) if key is not None}
    if not users:
        return []

    def rank(card: Card) -> tuple[int, ...]:
        is_named = set(words_of(name)) <= set(words_of(card.id.rpartition(".")[2]))
        return card.role == "claim", not is_named, card.role != "axiom", card.size

    cards = sorted((card for card in cards_of(catalog) if name in card.symbols), key=rank)
    return [
        found._replace(units=[card for card in cards if keys[card.id] == keys[id]])
        for id, found in for_each(catalog, users.values(), partial(_description, name)).items()
    ]


def _key(name: str, unit: Unit) -> str | None:
    return next((each.key for each in symbols_in(unit.statement) if each.name == name), None)


def _description(name: str, unit: Unit) -> Description:
    symbol = next(each for each in symbols_in(unit.statement) if each.name == name)
    call = symbol(*symbol.parameters)
    parameters = ", ".join(f"{each.data}: {show_sort(each.sort)}" for each in symbol.parameters)
    # A module is listed once its import has ended, so the one that defines a name is the first.
    modules = sorted(sys.modules, key=lambda module: not is_built_in(module))
    homes = (home_in(module, symbol) for module in modules if not module.startswith("_"))
    domain = definedness(call == variable("value", call.sort))
    return Description(
        f"{name}({parameters}): {show_sort(symbol.result_sort)}",
        typeset(call),
        meanings(call)[0],
        None if domain is TRUE else typeset(domain),
        next(filter(None, homes), None),
        [],
    )
