"""Introduces symbols, each with its symbolic and its executable reading side by side."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from pacproof.checks.kernel import rules
from pacproof.checks.logic.coercion import Operand, lift
from pacproof.checks.logic.definedness import definedness
from pacproof.checks.logic.formulas import all_of, if_else, implies, variable
from pacproof.checks.logic.sorts import Sort, function_sort
from pacproof.checks.logic.substitution import bind_all
from pacproof.checks.logic.symbols import Reading, Symbol
from pacproof.checks.logic.terms import TRUE, Term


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
) -> Symbol:
    """An explicit definition. Without `run`, bounded checks evaluate the body."""
    reading = Reading(words, notation, latex, run)
    domain = _with_inherited(domain, definedness(lift(body), in_body=True))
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
) -> Symbol:
    """`base` where the parameter `on` is at most 0, and otherwise `step(f)`.

    `f` is the function itself. It may be called at `on - 1`, with any other arguments.
    """
    itself = variable(name, function_sort(*(parameter.sort for parameter in parameters), sort))
    body = if_else(on <= 0, lift(base, sort), lift(step(itself), sort))
    reading = Reading(words, notation, latex, run)
    if (needed := definedness(body, in_body=True)) is not TRUE:
        # The recursion may reach any arguments, so the body must be in order at all of them.
        needed = needed if domain is None else implies(domain, needed)
        domain = _with_inherited(domain, bind_all("forall", (*parameters, itself), needed))
    return _accepted(Symbol(name, parameters, body, itself=itself, domain=domain, reading=reading))


def _with_inherited(domain: Term | None, needed: Term) -> Term | None:
    """A definition means something only where the defined symbols in its body do.

    The project's own definitions spell out their domains, which keeps them readable.
    """
    caller = sys._getframe(2).f_globals.get("__name__", "")
    if needed is TRUE or caller.startswith("pacproof.theorems."):
        return domain
    return needed if domain is None else all_of(domain, needed)


def _accepted(symbol: Symbol) -> Symbol:
    rules.definition(symbol)
    return symbol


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
) -> Symbol:
    """A symbol that only the axioms describe."""
    return Symbol(
        name, parameters, sort, domain=domain, reading=Reading(words, notation, latex, run)
    )
