"""What there is to say about a symbol: its meaning, its domain and its main lemmas."""

import inspect
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from pacproof.checks.claims.examination import meanings
from pacproof.checks.claims.imports import is_built_in
from pacproof.checks.claims.records import Formula, Meaning
from pacproof.checks.claims.statements import typeset
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.printing import show_sort
from pacproof.checks.core.logic.symbols import Symbol, symbols_in
from pacproof.checks.core.logic.terms import TRUE
from pacproof.checks.language.spellings import symbols, trait_key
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


class Helper(NamedTuple):
    """A Python function that builds terms or proofs, and is no symbol itself."""

    signature: str
    words: str
    home: Home


def describe(catalog: Catalog, name: str) -> list[Description]:
    """One for each symbol of this name, or that a statement spells so."""
    spelled = [symbol.name for key in (name, trait_key(name)) for symbol, _ in symbols(key)]
    return [found for each in dict.fromkeys([name, *spelled]) for found in _named(catalog, each)]


def helpers(name: str) -> list[Helper]:
    """The built-in functions and classes of this name that are written in Python."""
    return [
        Helper(
            f"{name}({', '.join(_parameters(value))})",
            inspect.getdoc(value) or "",
            Home(module, name),
        )
        for module, value in _held(name)
        if inspect.isroutine(value) or inspect.isclass(value)
        if value.__module__ == module
    ]


def _parameters(function: Callable[..., object]) -> Iterator[str]:
    for each in inspect.signature(function).parameters.values():
        yield "*" * (each.kind is each.VAR_POSITIONAL) + each.name


def _held(name: str) -> list[tuple[str, Any]]:
    modules = (
        (module, vars(sys.modules[module])) for module in filter(is_built_in, [*sys.modules])
    )
    return [(module, held[name]) for module, held in modules if name in held and name[0] != "_"]


def _named(catalog: Catalog, name: str) -> list[Description]:
    keys = for_each(catalog, catalog.units, partial(_key, name))
    users = {key: id for id, key in reversed(keys.items()) if key is not None}
    if not users:
        unused = {value.key: value for _, value in _held(name) if isinstance(value, Symbol)}
        return list(map(_described, unused.values()))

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
    return _described(next(each for each in symbols_in(unit.statement) if each.name == name))


def _described(symbol: Symbol) -> Description:
    call = symbol(*symbol.parameters)
    parameters = ", ".join(f"{each.data}: {show_sort(each.sort)}" for each in symbol.parameters)
    # A module is listed once its import has ended, so the one that defines a name is the first.
    modules = sorted(sys.modules, key=lambda module: not is_built_in(module))
    homes = (home_in(module, symbol) for module in modules if not module.startswith("_"))
    domain = definedness(call == variable("value", call.sort))
    return Description(
        f"{symbol.name}({parameters}): {show_sort(symbol.result_sort)}",
        typeset(call),
        meanings(call)[0],
        None if domain is TRUE else typeset(domain),
        next(filter(None, homes), None),
        [],
    )
