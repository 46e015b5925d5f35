"""The printer knows the project's symbols by key. Run this file to update the register."""

import json
import pkgutil
from importlib import import_module

import pacproof.theorems
from pacproof.checks.core.logic.names import REGISTER, Registered, registered
from pacproof.checks.core.logic.symbols import Symbol, symbols_in


def symbols_of(*folders):
    modules = pkgutil.walk_packages(pacproof.theorems.__path__, "pacproof.theorems.")
    chosen = [m.name for m in modules if not folders or m.name.split(".")[2] in folders]
    values = [value for name in chosen for value in vars(import_module(name)).values()]
    return symbols_in(*(value.as_term() for value in values if isinstance(value, Symbol)))


def current():
    """The library's symbols, and those of a paper that have a notation or a name of the library."""
    library = {symbol.key: symbol.name for symbol in symbols_of("foundations", "library")}
    return {
        s.key: Registered(s.name, s.reading.notation, s.reading.latex, s.key in library)
        for s in symbols_of()
        if s.reading.notation or s.name in library.values()
    }


def test_the_register_is_up_to_date():
    assert [row.name for key, row in current().items() if registered().get(key) != row] == []


if __name__ == "__main__":
    # Earlier keys stay, since certificates hold the symbols of the release that wrote them.
    rows = sorted((registered() | current()).items(), key=lambda item: (item[1].name, item[0]))
    lines = (f'"{key}": {json.dumps(row, ensure_ascii=False)}' for key, row in rows)
    REGISTER.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
