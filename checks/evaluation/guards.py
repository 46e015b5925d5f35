"""Finds the values of a quantified variable that its own guards do not rule out.

A value is ruled out only if the body is certainly defined there and certainly does not matter.
"""

from collections.abc import Callable
from functools import cache, reduce
from itertools import product
from typing import Any

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import between, conjuncts
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.substitution import open_binder, subterms, transform
from pacproof.checks.core.logic.symbols import at_call, is_explicit, right_side
from pacproof.checks.core.logic.terms import FALSE, TRUE, Term, number
from pacproof.checks.evaluation.spans import ALL, NONE, Span, coefficients, solutions
from pacproof.checks.evaluation.values import FiniteSet

# Evaluates a term as seen from outside the quantifier.
Value = Callable[[Term], Any]
# None rules nothing out.
Limit = Callable[[Value], Span] | None

_MOST_CASES = 4
_MOST_UNKNOWNS = 12
_MOST_IMPLIED = 32
_COMPARISONS = ("le", "lt", "eq")


def span_of(binder: Term, value: Value) -> Span:
    limit = _limit_of(binder)
    return limit(value) if limit else ALL


@cache
def _limit_of(binder: Term) -> Limit:
    reader = _Reader(binder.free)
    return reader.limit(reader.opened(binder, binder.op == "exists", binder.op == "forall"), 0)


def _size(unknown: Term) -> Term:
    """The number that stands for a value in comparisons."""
    op = {"Nat": "value", "Tuple": "length"}.get(unknown.sort.name)
    return Term(op, (unknown,)) if op else unknown


def _meet(*limits: Limit) -> Limit:
    return _combined(Span.meet, [limit for limit in limits if limit])


def _combined(way: Callable[[Span, Span], Span], limits: list[Limit]) -> Limit:
    known = [limit for limit in limits if limit]
    if not known or len(known) < len(limits):
        return None
    return (lambda value: reduce(way, [each(value) for each in known])) if known[1:] else known[0]


def _provided(condition: Term, limit: Limit) -> Limit:
    def guarded(value: Value) -> Span:
        try:
            return (
                limit(value) if limit and (condition is TRUE or value(condition) is True) else ALL
            )
        except (Undecided, Undefined):
            return ALL

    return limit and guarded


class _Reader:
    def __init__(self, taken: frozenset[str]) -> None:
        self._taken = taken
        # The variable, then those of the quantifiers inside that are read together with it.
        self._unknowns: dict[str, Term] = {}

    @property
    def _variable(self) -> Term:
        return next(iter(self._unknowns.values()))

    def _unknown(self, sort: Sort) -> Term:
        name = f"v{len(self._unknowns)}"
        while (unknown := Term("var", (), name, sort)).key in self._taken:
            name += "'"
        return self._unknowns.setdefault(unknown.key, unknown)

    def _is_outside(self, term: Term) -> bool:
        return term.free.isdisjoint(self._unknowns)

    def opened(self, binder: Term, holds: bool, is_last: bool) -> Term:
        return self._guard(open_binder(binder, self._unknown(binder.data)), holds, is_last)

    def _guard(self, formula: Term, holds: bool, is_last: bool = False) -> Term:
        """What follows if the formula has this truth value, with `not` moved inwards.

        `is_last` marks the conclusion of a ∀. That is what is being tested, so it limits nothing.
        """
        op, args = formula.op, formula.args
        if op == "not":
            return self._guard(args[0], not holds, is_last)
        if op in ("and", "or", "implies") and (op == "and") == holds:
            earlier = [self._guard(arg, op != "or") for arg in args[:-1]]
            return Term("and", (*earlier, self._guard(args[-1], holds, is_last)))
        if not self._is_outside(formula) and len(self._unknowns) < _MOST_UNKNOWNS:
            if op == ("exists" if holds else "forall"):
                return self.opened(formula, holds, is_last)
            if formula.sort is BOOL and _is_abbreviation(formula):
                return self._guard(at_call(formula, right_side(formula.data)), holds, is_last)
        if is_last:
            return TRUE
        if op in ("and", "or", "implies"):
            first = self._guard(args[0], op == "or")
            return Term("or", (first, *(self._guard(arg, holds) for arg in args[1:])))
        if op in ("le", "lt") and not holds:
            return Term("lt" if op == "le" else "le", args[::-1])
        return formula if holds else ~formula

    def limit(self, guard: Term, cases: int) -> Limit:
        """The values at which the guard may hold, or may be undefined."""
        if guard.op == "or":
            return _combined(Span.join, [self.limit(part, cases) for part in guard.args])
        if guard.op == "and":
            return self._all(conjuncts(guard), [], cases)
        needed = definedness(guard)
        if guard is FALSE or guard is ~TRUE:
            return lambda value: NONE
        if self._variable.key not in guard.free or not self._is_outside(needed):
            return None
        return _provided(needed, self._atom(guard, cases))

    def _all(self, guards: list[Term], earlier: list[Term], cases: int) -> Limit:
        for at, guard in enumerate(guards):
            if (needed := definedness(guard)) is not TRUE:
                # It may be undefined at the values that a later guard would rule out.
                later = None
                if self._is_outside(needed):
                    later = self._all(guards[at + 1 :], [*earlier, *guards[: at + 1]], cases)
                before = self._all(guards[:at], earlier, cases)
                return _meet(before, self.limit(guard, cases), _provided(needed, later))
        implied = self._implied([*earlier, *guards])
        return _meet(*(self.limit(guard, cases) for guard in (*guards, *implied)))

    def _implied(self, guards: list[Term]) -> list[Term]:
        """Comparisons without the inner variables, as i ≤ n follows from i < j and j ≤ n."""
        known = [g for g in guards if g.op in _COMPARISONS and g.args[0].sort in (INT, REAL)]
        known += [Term("le", guard.args[::-1]) for guard in known if guard.op == "eq"]
        found = []
        for unknown in list(self._unknowns.values())[:0:-1]:
            size = _size(unknown)
            sides: dict[bool, list[Term]] = {
                False: [] if size is unknown else [number(0)],
                True: [],
            }
            for guard in known:
                form = coefficients(guard.args[0] - guard.args[1], size, {unknown.key})
                if form and len(form) == 2 and form[1].op == "number" and form[1].data:
                    sides[form[1].data > 0].append(-form[0] / form[1])
            pairs = list(product(sides[False], sides[True]))[:_MOST_IMPLIED]
            found += (new := [low <= high for low, high in pairs])
            known = [guard for guard in known if unknown.key not in guard.free] + new
        return found

    def _atom(self, guard: Term, cases: int) -> Limit:
        op, variable = guard.op, self._variable
        if op == "apply" and guard.args[1] is variable and self._is_outside(guard.args[0]):
            return lambda value: _members(value(guard.args[0]))
        if op not in _COMPARISONS:
            return None
        if guard.args[0].sort not in (INT, REAL):
            others = [b for a, b in (guard.args, guard.args[::-1]) if a is variable]
            if others and self._is_outside(others[0]) and variable.sort is not BOOL:
                return lambda value: Span(members=(value(others[0]),))
            return None
        for part in subterms(guard) if cases < _MOST_CASES and not guard.height else ():
            if variable.key in part.free and (same := self._without(part, guard)) is not None:
                return self.limit(self._guard(same, True), cases + 1)
        size = _size(variable)
        form = coefficients(guard.args[0] - guard.args[1], size, self._unknowns)
        if form is None:
            return None
        return lambda value: solutions(op, list(map(value, form)), is_whole=size.sort is INT)

    def _without(self, part: Term, guard: Term) -> Term | None:
        """The same guard with no such conditional, rounding or name in it."""

        def put(other: Term) -> Term:
            return transform(guard, lambda each, _: other if each is part else None)

        if part.op == "ite":
            condition, then, otherwise = part.args
            return Term("or", (condition & put(then), ~condition & put(otherwise)))
        if part.op in ("floor", "quotient"):
            whole, step = self._unknown(INT), part.data or 1
            return between(step * whole, part.args[0], step * whole + step) & put(whole)
        return put(at_call(part, right_side(part.data))) if _is_abbreviation(part) else None


def _is_abbreviation(term: Term) -> bool:
    return term.op == "call" and is_explicit(term.data) and definedness(term) is TRUE


def _members(members: Any) -> Span:
    return Span(members=tuple(members)) if isinstance(members, FiniteSet) else ALL
