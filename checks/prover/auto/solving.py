"""z3 as a guide. Nothing that it answers here is believed."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from typing import Any

from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.core.solvers import smtlib
from pacproof.checks.prover.auto.clock import Clock
from pacproof.checks.prover.auto.effort import Effort

_FEWEST_STEPS_PER_SECOND = 100_000
_STEPS_TO_START = 6_000


def fraction_of(numeral: Any) -> Fraction:
    # Decimal is free of the limit that `int` puts on the digits that it reads.
    top, _, bottom = numeral.as_string().partition("/")
    return Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))


class Guide:
    """It works until the clock or the effort is used up, whichever it is given."""

    def __init__(self, clock: Clock | None = None, effort: Effort | None = None) -> None:
        self.z3 = import_module("z3")
        self.clock = clock or Clock(math.inf)
        self.effort = effort or Effort(math.inf)
        self._parsed: dict[Term, Any] = {}
        self._counted = 0

    @cached_property
    def _context(self) -> Any:
        return self.z3.Context()

    def close(self) -> None:
        """Free z3's memory now. Left to the collector, it makes the next context dear."""
        vars(self).pop("_context", None)
        self._parsed.clear()
        self._counted = 0

    def read(self, formulas: Sequence[Term]) -> list[Any]:
        """z3's form of formulas without a λ."""
        new = [formula for formula in dict.fromkeys(formulas) if formula not in self._parsed]
        if new:
            self._parsed.update(zip(new, self._parse(new)[1], strict=True))
        return [self._parsed[formula] for formula in formulas]

    def solve(self, formulas: Sequence[Term], engines: Sequence[tuple[str, int]]) -> Any:
        """A model, False if there is none, or None if no engine can tell within its steps."""
        assertions = self.read(formulas)
        for engine, steps in engines:
            solver = self._solver(engine, assertions)
            answer = self._check(solver, steps)
            if answer != self.z3.unknown:
                return solver.model() if answer == self.z3.sat else False
        return None

    def core(
        self, goal: Term, formulas: Sequence[Term], steps: int, **options: object
    ) -> list[int] | None:
        """The positions of formulas that suffice for the goal, if the solver finds any."""
        z3 = self.z3
        closures, (denial, *parsed) = self._parse([~goal, *formulas])
        switches = [z3.Bool(f"use{at}", self._context) for at in range(len(parsed))]
        guarded = [
            z3.BoolRef(z3.Z3_mk_implies(self._context.ref(), on.ast, each.ast), self._context)
            for on, each in zip(switches, parsed, strict=True)
        ]
        solver = self._solver("smt", [*closures, denial, *guarded])
        solver.set(**options)
        if self._check(solver, steps, switches) != z3.unsat:
            return None
        used = {each.get_id() for each in solver.unsat_core()}
        return [at for at, switch in enumerate(switches) if switch.get_id() in used]

    def _parse(self, formulas: Sequence[Term]) -> tuple[list[Any], list[Any]]:
        """The axioms of the λs, and the formulas."""
        script = smtlib.obligation(TRUE, formulas)
        self.effort.spend(len(script))
        *parsed, _ = self.z3.parse_smt2_string(script, ctx=self._context)
        return parsed[: -len(formulas)], parsed[-len(formulas) :]

    def _solver(self, engine: str, assertions: Sequence[Any]) -> Any:
        z3 = self.z3
        if engine == "smt":
            solver = z3.SimpleSolver(self._context)
        else:
            solver = z3.Tactic(engine, self._context).solver()
        for assertion in assertions:
            z3.Z3_solver_assert(self._context.ref(), solver.solver, assertion.ast)
        return solver

    def _check(self, solver: Any, steps: int, switches: Sequence[Any] = ()) -> Any:
        self.clock.check()
        self.effort.spend(_STEPS_TO_START)
        steps = int(min(steps, self.effort.left + 1))
        solver.set(ctrl_c=False, rlimit=steps)
        # Some of z3's work counts no steps, and its own timeout is on the wall clock.
        clock = self.clock.share(1, steps / _FEWEST_STEPS_PER_SECOND)
        try:
            with clock.interrupting(solver.interrupt):
                answer = solver.check(*switches)
        except self.z3.Z3Exception:  # It was stopped while it took the assertions in.
            self.effort.spend(steps)
            return self.z3.unknown
        before, statistics = self._counted, solver.statistics()
        if "rlimit count" in statistics.keys():  # noqa: SIM118  (there is none before any work)
            self._counted = statistics.get_key_value("rlimit count")
        was_stopped = answer == self.z3.unknown and "incomplete" not in solver.reason_unknown()
        if answer != self.z3.unsat:
            self.effort.spend(steps if was_stopped else self._counted - before)
        return answer

    def fails(self, model: Any, formula: Term) -> bool:
        self.effort.spend(100)
        return not self.z3.is_true(model.eval(self.read([formula])[0], model_completion=True))

    def value(self, model: Any, term: Term) -> Any:
        return model.eval(self.read([term == term])[0].arg(0), model_completion=True)

    def rational(self, model: Any, term: Term) -> Fraction:
        """The value of a term, rounded if it is irrational."""
        value = self.value(model, term)
        if term.sort is REAL and self.z3.is_algebraic_value(value):
            value = value.approx(20)
        return fraction_of(value)
