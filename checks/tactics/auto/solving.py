"""z3 as a guide. Nothing that it answers here is believed."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from typing import Any

from pacproof.checks.logic.sorts import REAL
from pacproof.checks.logic.terms import TRUE, Term
from pacproof.checks.solvers import smtlib
from pacproof.checks.tactics.auto.clock import Clock

_STEPS_PER_SECOND = 100_000


def fraction_of(numeral: Any) -> Fraction:
    # Decimal is free of the limit that `int` puts on the digits that it reads.
    top, _, bottom = numeral.as_string().partition("/")
    return Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))


class Guide:
    def __init__(self, clock: Clock) -> None:
        self.z3 = import_module("z3")
        self.clock = clock
        self._context = self.z3.Context()
        self._parsed: dict[Term, Any] = {}

    def read(self, formulas: Sequence[Term]) -> list[Any]:
        """z3's form of formulas without a λ."""
        new = [formula for formula in dict.fromkeys(formulas) if formula not in self._parsed]
        if new:
            parsed = self.z3.parse_smt2_string(smtlib.obligation(TRUE, new), ctx=self._context)
            self._parsed.update((formula, parsed[at]) for at, formula in enumerate(new))
        return [self._parsed[formula] for formula in formulas]

    def solve(self, formulas: Sequence[Term], engines: Sequence[tuple[str, int]]) -> Any:
        """A model, False if there is none, or None if no engine can tell within its steps."""
        z3, assertions = self.z3, self.read(formulas)
        for engine, steps in engines:
            self.clock.check()
            if engine == "smt":
                solver = z3.SimpleSolver(self._context)
            else:
                solver = z3.Tactic(engine, self._context).solver()
            solver.set(ctrl_c=False, rlimit=steps)
            for assertion in assertions:
                z3.Z3_solver_assert(self._context.ref(), solver.solver, assertion.ast)
            # Some of z3's work counts no steps, and its own timeout is on the wall clock.
            with self.clock.share(1, steps / _STEPS_PER_SECOND).interrupting(solver.interrupt):
                answer = solver.check()
            if answer != z3.unknown:
                return solver.model() if answer == z3.sat else False
        return None

    def fails(self, model: Any, formula: Term) -> bool:
        return not self.z3.is_true(model.eval(self.read([formula])[0], model_completion=True))

    def value(self, model: Any, term: Term) -> Any:
        return model.eval(self.read([term == term])[0].arg(0), model_completion=True)

    def rational(self, model: Any, term: Term) -> Fraction:
        """The value of a term, rounded if it is irrational."""
        value = self.value(model, term)
        if term.sort is REAL and self.z3.is_algebraic_value(value):
            value = value.approx(20)
        return fraction_of(value)
