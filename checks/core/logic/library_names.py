"""The names and notations that the library defines, which no other symbol may pass for.

They are read from its source, since importing all of it would slow every command down.
"""

import ast
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from pacproof.checks.core.logic.symbols import Symbol

_PACKAGE = "pacproof.theorems"
_SHARED = ("foundations", "library")
_DEFINITION = re.compile(rb'(?:define|define_recursive|primitive)\(\s*"(\w+)"')
_NOTATION = re.compile(rb'notation=(r?"[^"\n]*")')


class LibraryNames(NamedTuple):
    # For each name, the modules that define it.
    modules: dict[str, list[str]]
    notations: list[str]


@cache
def library_names() -> LibraryNames:
    root, found = Path(import_module(_PACKAGE).__path__[0]), LibraryNames({}, [])
    for file in sorted(file for folder in _SHARED for file in (root / folder).rglob("*.py")):
        source = file.read_bytes()
        if names := _DEFINITION.findall(source):
            module = ".".join((_PACKAGE, *file.relative_to(root).with_suffix("").parts))
            for name in names:
                found.modules.setdefault(name.decode(), []).append(module)
            found.notations.extend(ast.literal_eval(n.decode()) for n in _NOTATION.findall(source))
    return found


def is_built_in(symbol: Symbol) -> bool:
    return symbol.reading.module.startswith(f"{_PACKAGE}.")


@cache
def original_of(symbol: Symbol) -> Symbol | None:
    """The project's own symbol that this one is, or copies exactly, as a certificate's does."""
    if is_built_in(symbol):
        return symbol
    modules = map(import_module, library_names().modules.get(symbol.name, ()))
    ours = (each for module in modules for each in vars(module).values() if type(each) is Symbol)
    return next((each for each in ours if each.key == symbol.key), None)
