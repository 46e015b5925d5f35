"""The words and notations that symbols declare for themselves, with `spelled=`.

A spelling is a template in which `$k` stands for parameter k. The library's are indexed from its
source, so that a statement imports only the modules whose spellings it uses.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.library import SHARED
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.language.notations import NOTATIONS, SLOT

_PLACEHOLDER = re.compile(r"\$(\d)")
_NAME = r"\\?(?P<name>[^\W\d]\w*)"
_CALL = re.compile(rf"{_NAME}(?:\(\$\d(?:(?:,| \\\|) \$\d)*\)|(?P<bare> \$\d))?")
_TRAIT = re.compile(r"\$\d (?:is|are) (?:an? )?(?P<words>.*[^\W\d]{2}.*)")
_STRING = r'r?"(?:[^"\\\n]|\\.)*"'
_DECLARED = re.compile(rf"spelled=({_STRING}|\((?:\s*{_STRING},?)+\s*\))")


class Form(NamedTuple):
    """What a template is, whichever symbol it spells."""

    kind: Literal["function", "trait", "notation"]
    # A function's name, a trait's words, or a notation. `SLOT` stands for each argument.
    key: str
    # The parameter that each argument is, in the order written. A trait's subject is the first.
    slots: tuple[int, ...]
    template: str

    @property
    def is_prefix(self) -> bool:
        """Whether the argument may go without brackets, as in `sin x`."""
        return self.kind == "function" and len(self.slots) == 1 and "(" not in self.template


class Local(NamedTuple):
    """In place of a spelling: the symbol is one that a statement's own "Define" made."""

    # How many of its last parameters are its own, and whether the first of those is a subscript.
    own: int
    is_indexed: bool


def local(symbol: Symbol) -> Local | None:
    return next((each for each in symbol.reading.spelled if isinstance(each, Local)), None)


def is_local(symbol: Symbol) -> bool:
    return local(symbol) is not None


@cache
def form_of(template: str) -> Form:
    slots = tuple(map(int, _PLACEHOLDER.findall(template)))
    if (key := _PLACEHOLDER.sub(SLOT, template)) in NOTATIONS:
        return Form("notation", key, slots, template)
    if call := _CALL.fullmatch(template):
        return Form("function", call["name"], slots, template)
    if trait := _TRAIT.fullmatch(template):
        return Form("trait", trait_key(_PLACEHOLDER.sub(SLOT, trait["words"])), slots, template)
    raise InputError(
        f"{template!r} is not a spelling; write a constant such as 'tau', a function such as "
        "'softplus($0)', or a property such as '$0 is convex' or '$1 is $0-smooth'"
    )


def trait_key(words: str) -> str:
    """As the tokens have them: in lower case, and with `sub-Gaussian` as one word."""
    joined = re.sub(r"\b(non|sub|super)-", r"\1", words.lower()).replace("i.i.d.", "iid")
    return " ".join(re.findall(rf"[^\W\d_]+|[-(),{SLOT}]", joined))


def forms_of(symbol: Symbol) -> list[Form]:
    return [form_of(each) for each in symbol.reading.spelled if isinstance(each, str)]


# By key, and then by the symbol's name, so that running a notebook's cell again replaces it.
_registered: dict[str, dict[tuple[str, str], tuple[Symbol, Form]]] = {}


def register(symbol: Symbol) -> Symbol:
    for template in symbol.reading.spelled:
        if not isinstance(template, str):
            raise InputError(f"spelled= of {symbol.name} takes strings, not {template!r}")
    for form in forms_of(symbol):
        count = len(symbol.parameters)
        if len(set(form.slots)) < len(form.slots) or any(at >= count for at in form.slots):
            raise InputError(
                f"the spelling {form.template!r} does not fit {symbol.name}, whose "
                f"{count} parameters count from $0 and can each be written once"
            )
        _registered.setdefault(form.key, {})[symbol.name, form.template] = symbol, form
    return symbol


@cache
def library_index() -> dict[str, dict[Form, list[str]]]:
    """For each key, its forms in the library, each with the modules that declare it."""
    index: dict[str, dict[Form, list[str]]] = {}
    for package in SHARED:
        root = Path(import_module(package).__path__[0])
        for file in sorted(root.rglob("*.py")):
            for source in _DECLARED.findall(file.read_text(encoding="utf-8")):
                module = ".".join((package, *file.relative_to(root).with_suffix("").parts))
                found = ast.literal_eval(source)
                for form in map(form_of, (found,) if isinstance(found, str) else found):
                    index.setdefault(form.key, {}).setdefault(form, []).append(module)
    return index


def forms(key: str, kind: str) -> list[Form]:
    """Imports nothing."""
    found = [*library_index().get(key, ()), *(f for _, f in _registered.get(key, {}).values())]
    return [form for form in dict.fromkeys(found) if form.kind == kind]


def keys(kind: str) -> Iterator[str]:
    return (key for key in {**library_index(), **_registered} if forms(key, kind))


@cache
def _in_library(key: str) -> list[tuple[Symbol, Form]]:
    found = {
        (value.key, form): (value, form)
        for form, modules in library_index().get(key, {}).items()
        for module in modules
        for value in vars(import_module(module)).values()
        if isinstance(value, Symbol) and form in forms_of(value)
    }
    return list(found.values())


def symbols(key: str) -> list[tuple[Symbol, Form]]:
    """All that are spelled so. Those of the library come first."""
    built_in = _in_library(key)
    known = {symbol.key for symbol, _ in built_in}
    others = (each for each in _registered.get(key, {}).values() if each[0].key not in known)
    return [*built_in, *others]
