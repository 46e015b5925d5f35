"""The marked lemmas that bear on a problem, loaded by the symbols that it has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.symbols import Symbol, symbols_in
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.lemma_stock import fact_of
from pacproof.checks.prover.facts import Source
from pacproof.checks.prover.marks import CODE, Kind, Mark, marks_in, modules_about
from pacproof.checks.prover.schemas import variables_in

_LIBRARY = "pacproof.theorems.library"


@cache
def _imported(name: str) -> tuple[str, ...]:
    """The module, or all those of the package."""
    path = getattr(import_module(name), "__path__", ())
    inside = [import_module(each.name).__name__ for each in walk_packages(path, f"{name}.")]
    return name, *inside


@cache
def _groundwork(subject: str) -> tuple[str, ...]:
    names = import_module(_LIBRARY).GROUNDWORK[subject]
    return tuple(module for name in names for module in _imported(f"{_LIBRARY}.{name}"))


@cache
def _modules_for(formula: Term, has_papers: bool) -> frozenset[str]:
    names = {name for symbol in symbols_in(formula) for name in modules_about(symbol)}
    names = {name for name in names if has_papers or name.startswith(_LIBRARY)}
    return frozenset(module for name in sorted(names) for module in _imported(name))


def modules_for(
    formulas: Iterable[Term], *subjects: str, has_papers: bool = False
) -> frozenset[str]:
    """Those about the formulas' symbols, and the groundwork on numbers and on these subjects."""
    groups = map(_groundwork, ("numbers", *subjects))
    return frozenset(module for group in groups for module in group).union(
        *(_modules_for(formula, has_papers) for formula in formulas)
    )


def marks_of(modules: Iterable[str]) -> list[Mark]:
    return [mark for module in sorted(modules) for mark in marks_in(module)]


def groundwork(subject: str) -> list[Mark]:
    return marks_of(_groundwork(subject))


def statement_of(mark: Mark) -> Term:
    source = mark.source
    return source(*source.parameters) if isinstance(source, Symbol) else fact_of(source).statement


def conclusion_of(formula: Term) -> Term:
    return conclusion_of(formula.args[-1]) if formula.op in ("forall", "implies") else formula


def takes_a_function(call: Term) -> bool:
    return any(arg.sort.name == "Fun" for arg in call.args)


@cache
def is_instance_rule(mark: Mark) -> bool:
    """Whether its patterns are plain calls on numbers, and settle all its variables."""
    calls = mark.patterns
    if any(call.op not in ("call", "floor") or call.height or call.sort is BOOL for call in calls):
        return False
    if any(map(takes_a_function, calls)) and not (mark.unrolls or mark.restates):
        return False
    if isinstance(mark.source, Symbol):
        return True
    named = {each.data for term in (*calls, *mark.inside) for each in variables_in(term)}
    formula = statement_of(mark)
    while formula.op == "forall" or (formula.op == "implies" and formula.args[1].op == "forall"):
        if formula.op == "forall" and formula.hint not in {*named, *mark.values}:
            return False
        formula = formula.args[-1]
    return not formula.sort_variables


class Rulebook:
    def __init__(self, marks: Sequence[Mark]) -> None:
        self.marks = marks

    def of_kind(self, kind: Kind) -> list[Mark]:
        return self._by_kind.get(kind, [])

    @cached_property
    def _by_kind(self) -> dict[Kind, list[Mark]]:
        found: dict[Kind, list[Mark]] = {}
        for mark in self.marks:
            found.setdefault(mark.kind, []).append(mark)
        return found

    @cached_property
    def instance_rules(self) -> list[Mark]:
        return list(filter(is_instance_rule, self.of_kind("about")))

    @cached_property
    def derivatives(self) -> dict[Symbol | str, Source]:
        """By the symbol or the operator that each differentiates."""
        marks = [*groundwork("derivatives"), *self.marks]
        found: dict[Symbol | str, Source] = {}
        for mark in (each for each in marks if each.kind == "derivative"):
            body = conclusion_of(statement_of(mark)).args[0].args[0]
            found[body.data if body.op == "call" else body.op] = mark.source
        return found

    def estimate(self, call: Term, value: Fraction) -> Hint | None:
        found = (mark.source(call, value) for mark in self.of_kind("estimate"))
        return next((hint for hint in found if hint is not None), None)

    @cached_property
    def numeric_symbols(self) -> set[Symbol]:
        patterns = (pattern for mark in self.instance_rules for pattern in mark.patterns)
        return {pattern.data for pattern in patterns if pattern.op == "call"}

    @cached_property
    def symbols(self) -> set[Symbol]:
        """Those that some mark is about. Their lemmas serve better than their definitions."""
        return {call.data for mark in self.marks for call in _subjects(mark) if call.op == "call"}


def _subjects(mark: Mark) -> Iterator[Term]:
    if mark.kind == "about":
        yield from mark.patterns
    elif mark.kind == "role" and isinstance(mark.source, Symbol):
        yield statement_of(mark)
    elif mark.kind not in ("role", *CODE):
        conclusion = conclusion_of(statement_of(mark))
        is_compared = conclusion.op in ("eq", "le", "lt")
        sides = conclusion.args[: 1 if mark.kind == "rewrite" else 2] if is_compared else ()
        for side in sides or (conclusion,):
            yield side.args[0] if side.op == "real" else side


@cache
def rulebook_of(modules: frozenset[str]) -> Rulebook:
    return Rulebook(marks_of(modules))


def rulebook_for(formulas: Iterable[Term]) -> Rulebook:
    """The library's, with no regard to who may cite what."""
    return rulebook_of(modules_for(formulas))


class _Roles:
    """The lemmas and symbols that are marked `role`, by name. Each is imported on first use."""

    def __getattr__(self, name: str) -> Any:
        for subject in import_module(_LIBRARY).GROUNDWORK:
            for mark in groundwork(subject):
                if mark.kind == "role" and _name_of(mark.source) == name:
                    setattr(self, name, mark.source)
                    return mark.source
        raise AttributeError(f"no lemma or symbol of the library has the role {name}")


def _name_of(source: Any) -> str:
    name = source.name if isinstance(source, Symbol) else fact_of(source).name
    return str(name).rpartition(".")[2].replace("-", "_")


roles = _Roles()
