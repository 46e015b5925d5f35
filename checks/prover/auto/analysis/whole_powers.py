"""Restates a linear problem over the integers, where powers of integers are among its unknowns.

The solver decides such a problem, but may not once a single unknown of it is a real.
"""

import math
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import floor, implies, variable
from pacproof.checks.core.logic.polynomials import difference, shape
from pacproof.checks.core.logic.sorts import BOOL, INT
from pacproof.checks.core.logic.substitution import substitute, subterms
from pacproof.checks.core.logic.terms import TRUE, Term, number
from pacproof.checks.prover.algebra import by_arithmetic
from pacproof.checks.prover.auto.derived_rules import by_schema
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.hints import Hints, calls_in
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.parts import compares_numbers

_STEPS = 150_000
_STEPS_PER_HINT = 2_000


def _as_integer(term: Term) -> Term | None:
    if term.op == "real":
        return term.args[0]
    if term.op == "number":
        return number(int(term.data)) if term.data.denominator == 1 else None
    parts = [part for arg in term.args if (part := _as_integer(arg)) is not None]
    is_whole = term.op in ("add", "sub", "mul", "neg", "pow") and len(parts) == len(term.args)
    return Term(term.op, tuple(parts), term.data) if is_whole else None


def _has_whole_base(call: Term, search: Search) -> bool:
    return call.data in (roles.power, roles.integer_power) and _as_integer(call.args[0]) is not None


class _Integers:
    """Formulas with an integer variable for each part that is known to be whole."""

    def __init__(self, facts: Sequence[Theorem], search: Search) -> None:
        self._facts, self._search = facts, search
        self._unknowns: dict[Hashable, Term] = {}
        self.values: dict[Term, Term] = {}
        # For the unknown of a power, that the power equals its value.
        self.equations: dict[Term, Theorem] = {}

    def __call__(self, formula: Term) -> Term:
        if not compares_numbers(formula):
            if formula.op not in ("not", "and", "or", "implies", "eq", "true", "false") or any(
                arg.sort is not BOOL for arg in formula.args
            ):
                raise Rejected(f"`{formula}` is not arithmetic")
            return Term(formula.op, tuple(map(self, formula.args)))
        parts = {shape(part): part for part in subterms(formula) if not part.loose}
        terms = dict(difference(*formula.args))
        scale = math.lcm(*(each.denominator for each in terms.values()))
        total = number(int(terms.pop(frozenset(), 0) * scale))
        # In the order of the formula, which no hashing changes.
        for key, part in parts.items():
            if factor := terms.pop(frozenset({(key, 1)}), None):
                total += int(factor * scale) * self._unknown(key, part)
        if terms:
            raise Rejected(f"`{formula}` is not linear")
        return Term(formula.op, (total, number(0)))

    def _unknown(self, key: Hashable, part: Term) -> Term:
        if key not in self._unknowns:
            unknown = variable(f"u{len(self._unknowns)}", INT)
            if part.sort is not INT:
                self.equations[unknown] = self._wholeness(part)
            self._unknowns[key] = unknown
            self.values[unknown] = (
                part if part.sort is INT else self.equations[unknown].statement.args[1].args[0]
            )
        return self._unknowns[key]

    def _wholeness(self, call: Term) -> Theorem:
        if call.op != "call" or not _has_whole_base(call, self._search):
            raise Rejected(f"`{call}` may not be an integer")
        (base, exponent) = call.args
        integer = _as_integer(base)
        assert integer is not None
        known = [
            self._search.prove(exponent >= 0, self._facts, rounds=0),
            roles.power_of_integer(exponent, integer, base).theorem,
            roles.natural_exponent(exponent, base).theorem,
        ]
        return by_arithmetic(call == floor(roles.power(*call.args)), known)


def by_whole_powers(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    plain = [fact for fact in facts if not fact.statement.height]
    formulas = [goal, *(fact.statement for fact in plain)]
    if not any(_has_whole_base(call, search) for each in formulas for call in calls_in(each)):
        raise Rejected(f"`{goal}` has no power of an integer")
    integers = _Integers(plain, search)
    wanted, offered = integers(goal), []
    hints = Hints(search.rulebook, formulas).round(0)
    search.spend(_STEPS_PER_HINT * len(hints))
    for hint in (*(Hint(fact.statement, partial(_same, fact)) for fact in plain), *hints):
        with suppress(Rejected):
            offered.append((integers(hint.formula), hint))
    if (core := search.guide.core(wanted, [each for each, _ in offered], _STEPS)) is None:
        raise Rejected(f"`{goal}` does not follow by linear arithmetic")
    step = implies(TRUE, *(offered[at][0] for at in core), wanted)
    unknowns = list(integers.values)
    lemma = by_schema(lambda *new: substitute(step, unknowns, new), list(integers.values.values()))
    equations = [each for unknown, each in integers.equations.items() if unknown.key in step.free]
    return by_arithmetic(goal, [lemma, *equations, *(offered[at][1].derive() for at in core)])


def _same(fact: Theorem) -> Theorem:
    return fact
