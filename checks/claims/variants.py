"""Statements that are made from a claim's own: its links, and what it says where it is defined."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import (
    all_of,
    conjuncts,
    implies,
    is_over_naturals,
    unused_variable,
)
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import INT, NAT, REAL
from pacproof.checks.core.logic.substitution import bind, open_binder, rebuild
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.instances import forks

T = TypeVar("T")
# For a part of a formula, and whether the formula asserts it: a label and a term for each change.
Changes = Callable[[Term, bool], Iterator[tuple[T, Term]]]


def rewritten(
    term: Term, changes: Changes[T], is_asserted: bool = True
) -> Iterator[tuple[T, Term]]:
    """With one part changed, in every way. Only an asserted implication has a hypothesis."""
    if term.op in BINDERS:
        variable = unused_variable(term, term.free)
        body = open_binder(term, variable)
        # "n ∈ ℕ" is the variable's range and not a hypothesis.
        has_guard = is_over_naturals(term)
        for label, changed in rewritten(body.args[1] if has_guard else body, changes, is_asserted):
            changed = with_argument(body, 1, changed) if has_guard else changed
            yield label, bind(term.op, variable, changed)
        return
    yield from changes(term, is_asserted)
    for position, arg in enumerate(term.args):
        is_kept = term.op in ("and", "or") or (term.op == "implies" and position == 1)
        for label, changed in rewritten(arg, changes, is_asserted and is_kept):
            yield label, with_argument(term, position, changed)


def with_argument(term: Term, position: int, argument: Term) -> Term:
    return rebuild(term, (*term.args[:position], argument, *term.args[position + 1 :]))


class Link(NamedTuple):
    comparison: Term
    # The comparison under the hypotheses of the whole.
    statement: Term


def links_of(formula: Term) -> list[Link]:
    """Empty unless the conclusion is a chain, in which neighbouring comparisons share a side."""
    if formula.op == "forall":
        variable = unused_variable(formula, formula.free)
        body = open_binder(formula, variable)

        def closed(inner: Term) -> Term:
            rest = inner.args[1] if is_over_naturals(formula) else inner
            return bind("forall", variable, inner) if variable.key in rest.free else rest

        return [Link(part, closed(inner)) for part, inner in links_of(body)]
    if formula.op == "implies":
        given, rest = formula.args
        return [Link(part, implies(given, inner)) for part, inner in links_of(rest)]
    parts = conjuncts(formula)
    is_chain = len(parts) > 1 and all(_sides(a) & _sides(b) for a, b in pairwise(parts))
    return [Link(part, part) for part in parts] if is_chain else []


def _sides(formula: Term) -> set[str]:
    compared = formula.args[0] if formula.op == "not" else formula
    if compared.op not in ("eq", "le", "lt") or compared.args[0].sort not in (INT, NAT, REAL):
        return set()
    # As printed, since one side may be an integer in one link and a real in the next.
    return set(map(str, compared.args))


class Guarded(NamedTuple):
    statement: Term
    missing: Term


def _conditions(formula: Term) -> Iterator[Term]:
    """Its conjuncts, with each outside the quantifiers that it does not mention."""
    for part in conjuncts(formula):
        if part.op != "forall":
            yield part
            continue
        variable = unused_variable(part, part.free)
        for inner in _conditions(open_binder(part, variable)):
            yield bind("forall", variable, inner) if variable.key in inner.free else inner


def guarded(statement: Term, is_derivable: Callable[[Term], bool]) -> Guarded:
    """With each condition of definedness that does not follow already, just where it is needed."""
    missing: list[Term] = []

    def lacking(formula: Term, known: list[Term]) -> Iterator[Term]:
        for condition in _conditions(definedness(formula)):
            is_known = condition is TRUE or any(map(condition.same, known))
            if not is_known and not is_derivable(implies(all_of(*known), condition)):
                missing.append(condition)
                known.append(condition)
                yield condition

    def guard(formula: Term, known: list[Term], taken: frozenset[str]) -> Term:
        if formula.op == "forall":
            variable = unused_variable(formula, taken)
            body = guard(open_binder(formula, variable), known, taken | {variable.key})
            return bind("forall", variable, body)
        if formula.op == "implies":
            given = []
            for part in conjuncts(formula.args[0]):
                given += [*lacking(part, known), part]
                known.append(part)
            return implies(*given, guard(formula.args[1], known, taken))
        if forks(formula):
            return all_of(*(guard(part, list(known), taken) for part in formula.args))
        conditions = list(lacking(formula, known))
        return implies(*conditions, formula) if conditions else formula

    return Guarded(guard(statement, [], frozenset()), all_of(*dict.fromkeys(missing)))
