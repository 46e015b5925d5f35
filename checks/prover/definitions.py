"""Introduces symbols, each with its symbolic and its executable reading side by side."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.coercion import Operand, lift
from pacproof.checks.core.logic.formulas import if_else, variable
from pacproof.checks.core.logic.sorts import Sort, function_sort
from pacproof.checks.core.logic.symbols import FloatReading, Reading, Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.spellings import register


def define(
    name: str,
    parameters: Sequence[Term],
    body: Operand,
    *,
    words: str = "",
    run: Callable[..., Any] | None = None,
    notation: str | None = None,
    latex: str | None = None,
    domain: Term | None = None,
    floats: FloatReading | None = None,
    spelled: str | Sequence[str] = (),
    well_defined: Callable[[Any], object] | None = None,
) -> Symbol:
    """An explicit definition. Without `run`, bounded checks evaluate the body.

    It is defined where `domain` holds and its body is defined. `well_defined` is a proof that the
    first gives the second, so that no statement has to show it again.
    """
    reading = Reading(words, notation, latex, run, floats, _listed(spelled), well_defined, _home())
    return _accepted(Symbol(name, parameters, lift(body), domain=domain, reading=reading))


def define_recursive(
    name: str,
    parameters: Sequence[Term],
    sort: Sort,
    *,
    on: Term,
    base: Operand,
    step: Callable[[Term], Operand],
    words: str = "",
    run: Callable[..., Any] | None = None,
    notation: str | None = None,
    latex: str | None = None,
    domain: Term | None = None,
    floats: FloatReading | None = None,
    spelled: str | Sequence[str] = (),
    well_defined: Callable[[Any], object] | None = None,
) -> Symbol:
    """`base` where the parameter `on` is at most 0, and otherwise `step(f)`.

    `f` is the function itself. It may be called at `on - 1`, with any other arguments.
    """
    itself = variable(name, function_sort(*(parameter.sort for parameter in parameters), sort))
    body = if_else(on <= 0, lift(base, sort), lift(step(itself), sort))
    reading = Reading(words, notation, latex, run, floats, _listed(spelled), well_defined, _home())
    return _accepted(Symbol(name, parameters, body, itself=itself, domain=domain, reading=reading))


def _home() -> str:
    frame = inspect.currentframe()
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return "" if frame is None else str(frame.f_globals.get("__name__", ""))


def _accepted(symbol: Symbol) -> Symbol:
    rules.definition(symbol)
    return register(symbol)


def _listed(spelled: str | Sequence[str]) -> tuple[str, ...]:
    return (spelled,) if isinstance(spelled, str) else tuple(spelled)


def primitive(
    name: str,
    parameters: Sequence[Term],
    sort: Sort,
    *,
    words: str,
    run: Callable[..., Any],
    notation: str | None = None,
    latex: str | None = None,
    domain: Term | None = None,
    floats: FloatReading | None = None,
    spelled: str | Sequence[str] = (),
) -> Symbol:
    """A symbol that only the axioms describe."""
    reading = Reading(words, notation, latex, run, floats, _listed(spelled), module=_home())
    return register(Symbol(name, parameters, sort, domain=domain, reading=reading))
