"""Named functions: the primitives of the foundations, and definitions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, TypeAlias

from pacproof.checks.core.logic.coercion import Operand, lift
from pacproof.checks.core.logic.sorts import BOOL, Sort, SortError, difference
from pacproof.checks.core.logic.substitution import (
    apply,
    bind_all,
    shift,
    substitute,
    substitute_sorts,
    subterms,
    transform,
)
from pacproof.checks.core.logic.terms import Signature, Term, digest


class Construction(Protocol):
    """In the place of a reading in floats, for a notion that the search meets by construction."""

    @property
    def kind(self) -> str: ...


FloatReading: TypeAlias = Callable[..., Any] | Construction


@dataclass(frozen=True)
class Reading:
    """How a symbol is shown and run. The kernel reads none of this."""

    words: str = ""
    # Templates: $0 is an argument, in brackets where its place needs them; $(0) asks for them.
    # For an argument that is a function, $v0 is its variable and $b0 or $(b0) its body.
    notation: str | None = None
    latex: str | None = None
    run: Callable[..., Any] | None = None
    # The same in floats, with which the search chooses where to look.
    floats: FloatReading | None = None
    # The ways in which a statement may write it.
    spelled: tuple[Any, ...] = ()
    # A proof that the domain, or no condition at all, is enough for the body to be defined.
    well_defined: Callable[[Any], object] | None = None
    # The module that declares it.
    module: str = ""


class Symbol(Signature):
    """A symbol is its content: two with one name and different bodies are different symbols.

    A body exists before its symbol does, so definitions cannot be circular. In a recursive
    body the function variable `itself` stands for the symbol.
    """

    parameters: tuple[Term, ...]
    body: Term | None
    itself: Term | None
    # Where the symbol means something. Elsewhere it has some value, which nothing specifies.
    domain: Term | None
    reading: Reading

    def __new__(
        cls,
        name: str,
        parameters: Sequence[Term],
        body_or_sort: Term | Sort,
        *,
        itself: Term | None = None,
        domain: Term | None = None,
        reading: Reading | None = None,
    ) -> Symbol:
        if type(name) is not str or not name.isidentifier():
            raise SortError(f"the name {name!r} must be a Python identifier")
        parameters = tuple(parameters)
        keys = {parameter.key for parameter in parameters if parameter.op == "var"}
        if len(keys) != len(parameters):
            raise SortError(f"the parameters of {name} must be distinct variables")
        if domain is not None and (domain.sort is not BOOL or not domain.free <= keys):
            raise SortError(f"the domain of {name} must be a formula about its parameters")
        body = None if isinstance(body_or_sort, Sort) else body_or_sort
        result = body_or_sort if isinstance(body_or_sort, Sort) else body_or_sort.sort
        content = ["" if part is None else part.key for part in (body, itself, domain)]
        symbol = object.__new__(Symbol)
        symbol._fill(
            name=name,
            parameters=parameters,
            parameter_sorts=tuple(parameter.sort for parameter in parameters),
            result_sort=result,
            body=body,
            itself=itself,
            domain=domain,
            reading=reading or Reading(),
            key=digest(name, result.key, *content, *(parameter.key for parameter in parameters)),
        )
        return symbol

    def __repr__(self) -> str:
        return self.name

    def as_term(self) -> Term:
        return self()

    def __call__(self, *arguments: Operand, sorts: Mapping[Sort, Sort] | None = None) -> Term:
        """Fewer arguments than parameters give a function of the rest; more are applied."""
        assignment = dict(sorts or {})
        given = []
        for parameter, argument in zip(self.parameters, arguments, strict=False):
            wanted = parameter.sort
            if wanted.variables <= assignment.keys():
                wanted = wanted.substitute(assignment)
            term = lift(argument, wanted)
            if not parameter.sort.match(term.sort, assignment):
                raise SortError(
                    f"{self.name} takes {wanted} for {parameter.data}, "
                    f"but `{term}` has sort {term.sort}"
                    + difference(parameter.sort, term.sort, assignment)
                )
            given.append(term)
        rest = [substitute_sorts(p, assignment) for p in self.parameters[len(given) :]]
        passed = [Term("bound", (), len(rest) - 1 - i, p.sort) for i, p in enumerate(rest)]
        args = (*(shift(term, len(rest)) for term in given), *passed)
        result = Term("call", args, self, self.result_sort.substitute(assignment))
        for parameter in reversed(rest):
            result = Term("lambda", (result,), parameter.sort, hint=parameter.data)
        return result(*arguments[len(given) :])


def is_explicit(symbol: Symbol) -> bool:
    """Whether it has a body, in which it does not call itself."""
    return symbol.body is not None and symbol.itself is None


def sorts_of_call(call: Term) -> dict[Sort, Sort]:
    symbol: Symbol = call.data
    return symbol.assignment(tuple(arg.sort for arg in call.args), call.sort)


def at_call(call: Term, formula: Term) -> Term:
    """A term about the parameters of a symbol, said of the arguments of one call."""
    closed = bind_all("lambda", call.data.parameters, formula)
    result = substitute_sorts(closed, sorts_of_call(call))
    for argument in call.args:
        result = apply(result, argument)
    return result


@cache
def right_side(symbol: Symbol) -> Term:
    """The body of a definition, with the symbol in the place of `itself`."""
    if symbol.body is None:
        raise SortError(f"{symbol.name} is primitive: it has no definition to open")
    if symbol.itself is None:
        return symbol.body
    return substitute(symbol.body, [symbol.itself], [symbol.as_term()])


def expand(term: Term, symbols: Collection[Symbol]) -> Term:
    """Replace every call of the symbols, none of them recursive, by its definition."""
    keys = {symbol.key for symbol in symbols}

    def visit(part: Term, depth: int) -> Term | None:
        if part.op == "call" and part.data.key in keys:
            return transform(at_call(part, right_side(part.data)), visit)
        return None

    return transform(term, visit)


def symbols_in(*terms: Term) -> list[Symbol]:
    """The symbols that the terms call, directly or through definitions, nearest first."""
    found: dict[str, Symbol] = {}
    while terms:
        calls = {part.data.key: part.data for part in subterms(*terms) if part.op == "call"}
        new = {key: symbol for key, symbol in calls.items() if key not in found}
        found |= new
        terms = tuple(symbol.body for symbol in new.values() if symbol.body is not None)
    return list(found.values())
