"""What a phrase can stand for: a term, and the kind of thing that it is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pacproof.checks.core.logic.formulas import all_of, variable
from pacproof.checks.core.logic.sorts import (
    BOOL,
    INT,
    REAL,
    Sort,
    function_sort,
    set_sort,
    sort_variable,
    tuple_sort,
)
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.symbols import at_call
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.spellings import is_local

VECTOR = tuple_sort(REAL)
# The one probability space. A phrase about random variables is a term in which OUTCOME is free.
OUTCOMES = sort_variable("Omega")
OUTCOME = variable("omega", OUTCOMES)
ALGEBRA = set_sort(set_sort(OUTCOMES))
EVENTS = variable("Sigma", ALGEBRA)
MEAN = variable("M", function_sort(function_sort(OUTCOMES, REAL), REAL))


def _nothing(_: Term) -> list[Term]:
    return []


@dataclass(frozen=True, eq=False)
class Domain:
    """A set. As the kind of a value, only its sort and its dimension matter."""

    sort: Sort
    # What it takes for a term of that sort to be a member.
    conditions: Callable[[Term], list[Term]] = _nothing
    dimension: Term | None = None
    # For a declared set: the tuple that lists it if it is finite, and its measurable subsets.
    members: Term | None = None
    algebra: Term | None = None

    def as_set(self) -> Term:
        member = variable("member'", self.sort)
        return renamed(bind("lambda", member, all_of(*self.conditions(member))), "x")


@dataclass(frozen=True, eq=False)
class Mapped:
    """A function. One of several arguments gives a function of the rest."""

    domain: Domain
    values: Kind
    # Whether a symbol's own domain guards its calls, as after "Define".
    is_defined: bool = False

    @property
    def sort(self) -> Sort:
        return function_sort(self.domain.sort, self.values.sort)


@dataclass(frozen=True, eq=False)
class Indexed:
    """A family. A sequence has no last index, and a defined family no first one either."""

    first: Term | None
    last: Term | None
    values: Kind
    # Whether a subscript is to be held to those ends.
    is_declared: bool = True

    @property
    def sort(self) -> Sort:
        return function_sort(INT, self.values.sort)


@dataclass(frozen=True, eq=False)
class Random:
    values: Domain

    @property
    def sort(self) -> Sort:
        return function_sort(OUTCOMES, self.values.sort)


@dataclass(frozen=True, eq=False)
class Law:
    """A distribution, as the mean that it gives each function."""

    on: Domain

    @property
    def sort(self) -> Sort:
        return function_sort(function_sort(self.on.sort, REAL), REAL)


@dataclass(frozen=True, eq=False)
class Subset:
    of: Domain

    @property
    def sort(self) -> Sort:
        return set_sort(self.of.sort)


Kind: TypeAlias = Domain | Mapped | Indexed | Random | Law | Subset


class Value(NamedTuple):
    term: Term
    kind: Kind

    @property
    def dimension(self) -> Term | None:
        return self.kind.dimension if isinstance(self.kind, Domain) else None

    @property
    def is_number(self) -> bool:
        return self.term.sort in (INT, REAL)

    @property
    def noun(self) -> str:
        """For a message."""
        if isinstance(self.kind, Domain):
            nouns = {BOOL: "true or false", VECTOR: "a vector", ALGEBRA: "a σ-algebra"}
            element = f"an element of {self.kind.sort}"
            return "a number" if self.is_number else nouns.get(self.kind.sort, element)
        by_kind = {Mapped: "a function", Indexed: "a family", Law: "a distribution"}
        return by_kind.get(type(self.kind), "a set")


def plain(term: Term) -> Value:
    return Value(term, Domain(term.sort))


def value_of(term: Term, kind: Kind) -> Value:
    """A random variable stands for its value at the outcome."""
    return Value(term(OUTCOME), kind.values) if isinstance(kind, Random) else Value(term, kind)


def innermost(kind: Kind) -> Kind:
    return innermost(kind.values) if isinstance(kind, Mapped | Indexed | Random) else kind


def is_random(term: Term) -> bool:
    return OUTCOME.key in term.free


def renamed(binder: Term, name: str) -> Term:
    """With another name for its variable. A λ that only passed it on has none."""
    is_binder = binder.op in ("lambda", "forall", "exists")
    return Term(binder.op, binder.args, binder.data, hint=name) if is_binder else binder


def is_natural(term: Term) -> bool:
    """Whether an integer term is plainly not negative."""
    if term.sort is not INT:
        return False
    if term.op == "number":
        return bool(term.data >= 0)
    if term.op in ("add", "mul", "pow"):
        return all(map(is_natural, term.args))
    if term.op == "call" and is_local(term.data):
        return term.data.body.op in ("add", "mul", "number") and is_natural(opened(term))
    return term.op == "length" or (term.op == "var" and term.hint == "natural")


def opened(call: Term) -> Term:
    return at_call(call, call.data.body)
