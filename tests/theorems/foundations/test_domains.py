"""What the project's definitions say of their domains, and how the printer learns their names."""

import pkgutil
from importlib import import_module

import pytest

import pacproof as pp
from pacproof import theorems
from pacproof.checks.claims.domains import domain_suffices
from pacproof.checks.core.logic.library_names import library_names
from pacproof.checks.core.logic.names import reserved_names, words_in
from pacproof.checks.core.logic.symbols import symbols_in


@pytest.fixture(scope="module")
def symbols():
    found = pkgutil.walk_packages(theorems.__path__, f"{theorems.__name__}.")
    values = [value for each in found for value in vars(import_module(each.name)).values()]
    return symbols_in(*(value.as_term() for value in values if isinstance(value, pp.Symbol)))


def test_each_domain_that_is_said_to_be_enough_is(symbols):
    promising = [each for each in symbols if each.reading.well_defined]
    assert len(promising) > 40
    failures = []
    for symbol in promising:
        try:
            domain_suffices(symbol)
        except pp.InputError as failure:
            failures.append(str(failure))
    assert failures == []


def test_the_source_shows_every_name_and_notation_of_the_library(symbols):
    shared = [s for s in symbols if s.reading.module.split(".")[2] in ("foundations", "library")]
    modules = library_names().modules
    assert [s.name for s in shared if s.reading.module not in modules.get(s.name, ())] == []
    words = frozenset().union(*(words_in(s.reading.notation or "") for s in shared))
    assert {word for word in words - reserved_names() if len(word) > 1} == set()
