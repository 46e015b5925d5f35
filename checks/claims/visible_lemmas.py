"""Which lemmas and claims the prover may use for a unit.

A unit sees what its module imports and what comes before it there. Outside the library it also
sees the library, and a user's sees the built-in papers too. So no search can make a cycle, and
none depends on what else has been imported.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from inspect import getclosurevars
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.imports import PACKAGE, is_built_in, modules_under
from pacproof.checks.claims.records import Verdict
from pacproof.checks.claims.units import Script, Unit, unit_named, units_of
from pacproof.checks.prover.auto.lemma_stock import Stock

_GROUNDWORK = ("foundations", "library")
_shunned: frozenset[str] = frozenset()


@contextmanager
def shunning(ids: frozenset[str]) -> Iterator[None]:
    """In the block, no search uses the lemmas and claims with these ids."""
    global _shunned
    before, _shunned = _shunned, ids
    try:
        yield
    finally:
        _shunned = before


def stock_for(unit: Unit | None) -> Stock:
    """Without a unit, all that is built in."""
    if unit is None:
        return Stock(
            far=partial(_built_in, papers=True), citation=partial(_citation, None), has_papers=True
        )
    folder = unit.module.split(".")[2] if is_built_in(unit.module) else None
    far = None if folder in _GROUNDWORK else partial(_built_in, papers=folder is None)
    subject = unit.read if isinstance(unit, Claim) and unit.read else unit.statement
    return Stock(
        partial(_near, unit, folder),
        far,
        partial(_citation, unit),
        subject=subject,
        has_papers=folder is None,
    )


def library_stock() -> Stock:
    return Stock(far=partial(_built_in, papers=False), citation=partial(_citation, None))


def offered_by(stock: Stock) -> tuple[str, ...]:
    """The ids of a user's units, if a search has looked at them."""
    near = vars(stock).get("near_ones", ())
    return tuple(each.id for each in near if not is_built_in(each.module))


def is_usable(unit: Unit) -> bool:
    """A claim that may well be false would only spoil the proofs that lean on it."""
    if isinstance(unit, Claim):
        return unit.script is not None and unit.expect is Verdict.PROVED and not unit.pending
    return unit.role == "lemma" or is_built_in(unit.module)


def _near(unit: Unit, folder: str | None) -> list[Unit]:
    """Those of its own module first, the latest foremost."""
    # In a notebook each cell is a file, and running one again declares its units again.
    beside = (
        u
        for u in units_of(ModuleType(unit.module))
        if u.file == unit.file or u.module == "__main__"
    )
    ordered = _in_order(list({each.id: each for each in beside}.values()))
    # A variant of a claim, such as a mutant, stands where the claim does.
    places = [at for at, each in enumerate(ordered) if each.id == unit.id]
    found = ordered[: places[0]][::-1] if places else []
    for module in modules_under(unit.file):
        home = module.__name__.split(".")[2] if is_built_in(module.__name__) else None
        if folder in _GROUNDWORK or home == folder:
            found += units_of(module)[::-1]
    return [each for each in found if is_usable(each) and each.id not in _shunned]


def _in_order(units: Sequence[Unit]) -> list[Unit]:
    """In the order of their proofs, except that each comes after those that its proofs name."""
    placed: dict[Unit, None] = {}
    entered: set[Unit] = set()
    members = set(units)

    def place(unit: Unit) -> None:
        if unit not in entered:
            entered.add(unit)
            for script in _scripts(unit):
                for named in _named(script, set()):
                    if named in members:
                        place(named)
            placed[unit] = None

    files = list(dict.fromkeys(unit.file for unit in units))
    for unit in sorted(units, key=lambda unit: (files.index(unit.file), _line_of_proof(unit))):
        place(unit)
    return list(placed)


def _scripts(unit: Unit) -> list[Script]:
    scripts = [unit.script]
    if isinstance(unit, Claim):
        sided = (unit.disproof, unit.example_proof)
        scripts += [unit.definedness_proof, *(each.script for each in sided if each)]
    return [script for script in scripts if script is not None]


def _line_of_proof(unit: Unit) -> int:
    code = getattr(unit.script, "__code__", None)
    is_beside = isinstance(unit, Claim) and code is not None and code.co_filename == unit.file
    return max(unit.line, code.co_firstlineno) if code and is_beside else unit.line


def named_by(script: Script) -> list[Unit]:
    return list(dict.fromkeys(_named(script, set())))


def _named(value: object, seen: set[object]) -> Iterator[Unit]:
    """The units that a function names, itself or through the functions of its module."""
    if isinstance(value, Unit):
        yield value
    elif isinstance(value, list | tuple):
        yield from (each for each in value if isinstance(each, Unit))
    elif isinstance(value, FunctionType) and value not in seen:
        seen.add(value)
        names = value.__globals__
        held = [*getclosurevars(value).nonlocals.values(), *(value.__defaults__ or ())]
        for found in (*map(names.get, _names(value.__code__)), *held):
            if not isinstance(found, FunctionType) or found.__globals__ is names:
                yield from _named(found, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


@cache
def _built_in(*, papers: bool) -> list[Unit]:
    root = Path(import_module(PACKAGE).__path__[0])
    found: list[Unit] = []
    for file in sorted(root.glob("*/**/*.py")):
        parts = file.relative_to(root).with_suffix("").parts
        declares = re.search(r"\b(lemma|Claim|Axiom)\(", file.read_text(encoding="utf-8"))
        if declares and (papers or parts[0] in _GROUNDWORK):
            found += filter(is_usable, units_of(import_module(".".join((PACKAGE, *parts)))))
    return found


def _citation(user: Unit | None, id: str) -> tuple[str, str]:
    unit = unit_named(id)
    if unit is None:
        return "", id
    module = sys.modules.get(unit.module)
    names = (name for name, value in vars(module).items() if value is unit) if module else iter(())
    name = next(names, id.rpartition(".")[2] if unit.role == "lemma" else "claim")
    if user is not None and unit.module == user.module:
        return "", name
    package, _, stem = unit.module.rpartition(".")
    if package.endswith(".foundations"):
        # Their modules have the names of some of the library's.
        return f"from {unit.module} import (\n    {name},\n)", name
    return f"from {package} import {stem}" if package else f"import {stem}", f"{stem}.{name}"
