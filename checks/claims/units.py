"""What a module can declare: the common part of claims, lemmas and axioms."""

from __future__ import annotations

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from types import ModuleType
from typing import Any, ClassVar, Self, TypeAlias

from pacproof.checks.claims.records import Entry, Formula, Reference, Role
from pacproof.checks.claims.statements import is_id, require_statement, typeset
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.printing import as_latex, show_sort
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.scopes import Choices, Scope
from pacproof.checks.prover.facts import Fact, Source
from pacproof.checks.prover.proof import Proof

# It fills in the proof that it is given, or returns a fact or a theorem of its own making.
Script: TypeAlias = Callable[[Proof], object]

_BY_MODULE: defaultdict[str, list[Unit]] = defaultdict(list)
_BY_DEBT: dict[tuple[str, str], Unit] = {}


class Unit(Source):
    """A named statement. Citing it borrows it; the runner checks it and settles the debt."""

    role: ClassVar[Role]

    def __init__(self, id: str, statement: Term, title: str = "") -> None:
        if not is_id(id):
            raise InputError(f"{id!r} is not an id: use words and hyphens, joined by dots")
        require_statement(id, statement)
        self.id = id
        self.statement = statement
        self.script: Script | None = None
        self.scopes: list[Scope] = []
        self.module, self.file, self.line, summary = self._declare()
        self.title = " ".join((title or summary).split("\n\n")[0].split())

    def _declare(self) -> tuple[str, str, int, str]:
        site = declaration_site()
        _BY_MODULE[site[0]].append(self)
        _BY_DEBT.setdefault((self.id, self.statement.key), self)
        return site

    @property
    def fact(self) -> Fact:
        _BY_DEBT[self.id, self.statement.key] = self  # A notebook may have declared it twice.
        return Fact(rules.borrow(self.id, self.statement), self.id, is_general=True)

    def over(
        self,
        by_name: Mapping[str, Choices] | None = None,
        /,
        *,
        carriers: Mapping[Sort, Iterable[Any]] | None = None,
        largest: int = 3,
        longest: int = 3,
        **choices: Choices,
    ) -> Self:
        """Evaluate the statement itself on these values of its variables.

        Other variables range over `carriers`, integers up to `largest` and tuples up to `longest`.
        A dictionary can give values to a variable that has one of those three names.
        """
        self.scopes.append(Scope({**(by_name or {}), **choices}, carriers or {}, largest, longest))
        return self

    def entry(self) -> Entry:
        return replace(self.bare_entry(), statement=typeset(self.statement))

    def bare_entry(self) -> Entry:
        """Without the statement's text, which takes longer to make than many a proof."""
        formula, key = Formula("", ""), self.statement.key
        place = self.module, self.file, self.line
        sorts = tuple(sorted(map(show_sort, self.statement.sort_variables)))
        return Entry(self.id, self.role, formula, key, *place, self.role, self.title, sorts=sorts)

    def __repr__(self) -> str:
        return f"{self.id}: {self.statement}"

    def _repr_latex_(self) -> str:
        return f"${as_latex(self.statement)}$"


class Lemma(Unit):
    role = "lemma"


class Axiom(Unit):
    """Counts only in `theorems/foundations`. Its scopes are the models that it is tested on."""

    role = "axiom"


def lemma(statement: Term) -> Callable[[Script], Lemma]:
    """Declare a lemma, named after the function that proves it."""

    def declare(script: Script) -> Lemma:
        module = declaration_site()[0].removeprefix("pacproof.theorems.")
        id = re.sub(r"[^\w.-]", "_", f"{module}.{script.__name__}")
        declared = Lemma(id, statement, script.__doc__ or script.__name__.replace("_", " "))
        declared.script = script
        return declared

    return declare


def declaration_site() -> tuple[str, str, int, str]:
    """The name, file, current line and docstring of the module that is being imported."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame is None:
        return "__main__", "", 0, ""
    names = frame.f_globals
    summary = "__file__" in names and names.get("__doc__")  # A notebook's is not its author's.
    return names.get("__name__", ""), frame.f_code.co_filename, frame.f_lineno, summary or ""


def units_of(module: ModuleType) -> list[Unit]:
    return list(_BY_MODULE.get(module.__name__, ()))


def unit_named(id: str) -> Unit | None:
    return next((unit for unit in reversed(_BY_DEBT.values()) if unit.id == id), None)


def reference(name: str, digest: str) -> Reference:
    """Where a borrowed statement is declared. A debt that nothing declares has no module."""
    unit = _BY_DEBT.get((name, digest))
    return (
        Reference(name, digest, unit.module, unit.file) if unit else Reference(name, digest, "", "")
    )
