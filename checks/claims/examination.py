"""Runs proofs about one statement, written or searched for, and files what they derive."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from pacproof.checks.claims import conditions
from pacproof.checks.claims.claim import AtSorts
from pacproof.checks.claims.evidence import Derived, GatheredEvidence
from pacproof.checks.claims.records import Formula, Meaning, NearMiss, Step
from pacproof.checks.claims.scripts import finished, run_script
from pacproof.checks.claims.statements import typeset
from pacproof.checks.claims.units import Script, Unit, reference
from pacproof.checks.claims.visible_lemmas import named_by, stock_for
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.printing import Printer, show_sort
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, right_side, symbols_in
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.auto.clock import OutOfTime
from pacproof.checks.prover.auto.lemma_stock import Stock
from pacproof.checks.prover.proof import Line, Proof

LEMMAS = "z3 with the library's lemmas"


@dataclass(frozen=True)
class Examination:
    gathered: GatheredEvidence
    stock: Stock
    details: bool = False
    # Whether to say why each failed step fails.
    explains: bool = False
    # The methods that were tried without a script, in order.
    tried: dict[str, None] = field(default_factory=dict)
    # For each goal that was not proved, the standard theorem that came nearest.
    nearest: dict[str, NearMiss] = field(default_factory=dict)

    @classmethod
    def of(
        cls, unit: Unit, *, details: bool = False, explains: bool = False, is_bare: bool = False
    ) -> Examination:
        entry = unit.bare_entry() if is_bare else unit.entry()
        gathered = GatheredEvidence(entry, unit.statement, reference)
        return cls(gathered, stock_for(unit), details, explains)

    def attempt(
        self, purpose: str, script: Script, sorts: Mapping[Sort, Sort] | None = None
    ) -> str | None:
        """Returns why it fails, if it does."""
        sorts, explains = sorts or {}, self.explains and script is not _unaided
        goal = conditions.goal_for(purpose, self.gathered.statement, sorts)
        theorem, failure, lines = run_script(script, goal, self.stock, explains=explains)
        chosen = [f"let {show_sort(name)} be {show_sort(sort)}" for name, sort in sorts.items()]
        steps = self._steps([*(Line(0, each, None, (), "") for each in chosen), *lines])
        if theorem is None:
            self.gathered.reject(purpose, failure or "", steps)
            return failure or ""
        self.gathered.admit(purpose, Derived(theorem, sorts), steps)
        return None

    def search(self, purpose: str, steps: float) -> bool:
        """Have the prover look for a proof. To find none is no failure, and leaves no trace."""
        from pacproof.checks.prover.auto.finding import Given, lemmas_behind, worth_citing

        if purpose in self.gathered.theorems:
            return True
        goal = conditions.goal_for(purpose, self.gathered.statement, {})
        if (found := self.found(goal, steps)) is None:
            return False
        theorem, method = found
        used = lemmas_behind(theorem, ())
        pasted = self.stock.pasted(worth_citing(used, goal, Given((), (), (), self.stock)))
        note = f"found by search; to paste:\n{pasted}" if used else ""
        lines = self._steps([Line(0, "conclude", goal, tuple(used), note)])
        self.gathered.admit(purpose, Derived(theorem, {}), lines, method=method, pasted=pasted)
        return True

    def found(self, goal: Term, steps: float) -> tuple[Theorem, str] | None:
        """A proof of any formula, and the method that gave it."""
        # Importing the prover would slow down every command that runs no search.
        from pacproof.checks.prover.auto.finding import Given

        backends.forget()
        self.tried[LEMMAS] = None
        with suppress(Rejected), Given((), (), (), self.stock).prover(steps) as prover:
            try:
                return prover.search(goal), prover.method or LEMMAS
            finally:
                self.tried.update(prover.tried)
                if near := prover.nearest:
                    gives = None if near.gives is None else typeset(near.gives)
                    self.nearest[goal.key] = NearMiss(near.theorem, typeset(near.lacks), gives)
        return None

    def show_defined(self, script: Script | None) -> bool:
        if self.gathered.is_defined or script is None:
            return self.gathered.is_defined or self.side_proof("definedness", None)
        goal = definedness(self.gathered.statement)
        for each in (script, partial(_with_hints, named_by(script))):
            try:
                theorem = finished(each, goal, self.stock)
            except OutOfTime:
                raise
            except Exception:  # A script that was written for another goal can fail in any way.
                continue
            if theorem is not None:
                self.gathered.admit("definedness", Derived(theorem, {}))
                return True
        return self.attempt("definedness", script) is None

    def side_proof(self, purpose: str, how: AtSorts | None) -> bool:
        """Without a script, one call of the solver and the search are both tried."""
        ways = [how] if how else [AtSorts(_unaided, {}), AtSorts(Proof.auto, {})]
        failures = {}
        # With a λ the one call seldom succeeds, and can run away.
        has_function = any(part.op == "lambda" for part in subterms(self.gathered.statement))
        for way in ways[::-1] if has_function else ways:
            if (failure := self.attempt(purpose, *way)) is None:
                return True
            failures[way.script] = failure
        self.gathered.reject(purpose, failures[ways[-1].script])
        return False

    def is_vacuous(self, steps: float = 0) -> bool:
        """Whether the kernel derives that the hypotheses cannot all hold."""
        impossible = ~conditions.goal_for("example", self.gathered.statement, {})
        if run_script(_unaided, impossible, Stock(), explains=False).theorem is not None:
            return True
        return bool(steps) and self.found(impossible, steps) is not None

    def _steps(self, lines: list[Line]) -> tuple[Step, ...]:
        def step(line: Line) -> Step:
            formula = None if line.formula is None else typeset(line.formula)
            cited = line.symbols if self.gathered.entry.role == "claim" else ()
            opened = (each for symbol in cited for each in meanings(symbol(*symbol.parameters)))
            return Step(line.depth, line.action, formula, line.by, line.note, tuple(opened))

        return tuple(map(step, lines if self.details else ()))


def _with_hints(hints: list[Unit], proof: Proof) -> None:
    proof.auto(*hints)


def _unaided(proof: Proof) -> None:
    """A name may hide nothing from the solver, so it gets the definitions if it needs them."""
    try:
        proof.qed()
    except Rejected:
        if not (named := [each for each in symbols_in(proof.goal) if each.body is not None]):
            raise
        proof.qed(*named)


def meanings(statement: Term) -> tuple[Meaning, ...]:
    printer = Printer(statement)

    def equation(symbol: Symbol) -> Formula | None:
        if symbol.body is None:
            return None
        return Formula.of(printer.show(symbol(*symbol.parameters) == right_side(symbol)))

    def uses(symbol: Symbol) -> tuple[str, ...]:
        parts = () if symbol.body is None else subterms(symbol.body)
        return tuple(dict.fromkeys(part.data.name for part in parts if part.op == "call"))

    symbols = symbols_in(statement)
    return tuple(Meaning(s.name, s.reading.words, equation(s), uses(s)) for s in symbols)
