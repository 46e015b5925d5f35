"""Runs the proofs, scopes and searches of one claim, lemma or axiom, in this process."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from pacproof.checks.claims import conditions
from pacproof.checks.claims.claim import AtSorts, Claim
from pacproof.checks.claims.distributions import reach_of
from pacproof.checks.claims.domains import domains_suffice
from pacproof.checks.claims.evidence import Derived, Dossier
from pacproof.checks.claims.records import Evidence, Formula, Meaning, Reference, Step
from pacproof.checks.claims.scripts import finished, place_of, run_script
from pacproof.checks.claims.statements import typeset
from pacproof.checks.claims.units import Axiom, Lemma, Script, Unit, reference
from pacproof.checks.claims.visible_lemmas import named_by, stock_for
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.printing import Printer, show_sort
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, right_side, symbols_in
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.clock import OutOfTime, searches_within
from pacproof.checks.prover.auto.stock import Stock
from pacproof.checks.prover.proof import Line, Proof
from pacproof.checks.refuter.search import Effort, Search


@dataclass(frozen=True)
class Examination:
    dossier: Dossier
    stock: Stock
    details: bool = False
    # Whether to say why each failed step fails.
    explains: bool = False

    @classmethod
    def of(cls, unit: Unit, *, details: bool = False, explains: bool = False) -> Examination:
        dossier = Dossier(unit.entry(), unit.statement, reference)
        return cls(dossier, stock_for(unit), details, explains)

    def attempt(
        self, purpose: str, script: Script, sorts: Mapping[Sort, Sort] | None = None
    ) -> str | None:
        """Returns why it fails, if it does."""
        goal = conditions.goal_for(purpose, self.dossier.statement, sorts or {})
        explains = self.explains and script is not _unaided
        return self.attempt_goal(purpose, goal, script, sorts or {}, explains)

    def attempt_goal(
        self,
        purpose: str,
        goal: Term,
        script: Script,
        sorts: Mapping[Sort, Sort],
        explains: bool = False,
    ) -> str | None:
        theorem, failure, lines = run_script(script, goal, self.stock, explains=explains)
        chosen = [f"let {show_sort(name)} be {show_sort(sort)}" for name, sort in sorts.items()]
        steps = self._steps([*(Line(0, each, None, (), "") for each in chosen), *lines])
        if theorem is None:
            self.dossier.reject(purpose, failure or "", steps)
            return failure or ""
        self.dossier.admit(purpose, Derived(theorem, sorts), steps)
        return None

    def _steps(self, lines: list[Line]) -> tuple[Step, ...]:
        def step(line: Line) -> Step:
            formula = None if line.formula is None else typeset(line.formula)
            cited = line.symbols if self.dossier.entry.role == "claim" else ()
            opened = (each for symbol in cited for each in meanings(symbol(*symbol.parameters)))
            return Step(line.depth, line.action, formula, line.by, line.note, tuple(opened))

        return tuple(map(step, lines if self.details else ()))


def examine(
    unit: Unit, *, details: bool = False, is_shown: bool = True, search_seconds: float | None = None
) -> Evidence:
    """A lemma that will not be shown is spared the search for its caveat."""
    return conduct(unit, details=details, is_shown=is_shown, search_seconds=search_seconds)[0]


def conduct(
    unit: Unit,
    *,
    details: bool = False,
    is_shown: bool = False,
    search_seconds: float | None = None,
) -> tuple[Evidence, Mapping[str, Derived]]:
    """The evidence, and the kernel's theorems behind it, by purpose."""
    started = time.perf_counter()
    if isinstance(unit, Claim) and (entry := unit.entry()).pending is not None:
        return Evidence(entry), {}
    examination = Examination.of(unit, details=details, explains=True)
    dossier, crash = examination.dossier, None
    evidence = Evidence(dossier.entry)
    try:
        explained = meanings(unit.statement) if details else ()
        try:
            _examine(unit, examination, is_shown, search_seconds)
        finally:
            evidence = replace(dossier.evidence(), meanings=explained)
        if isinstance(unit, Claim) or is_shown:
            derived = {purpose: each.theorem for purpose, each in dossier.theorems.items()}
            evidence = replace(evidence, reach=reach_of(unit, derived, examination.stock))
        if isinstance(unit, Axiom) and not unit.scopes:
            crash = "it has no bounded check; give it a scope with .over(...)"
    except KeyboardInterrupt:
        raise
    except MemoryError:
        crash = "it ran out of memory"
    except BaseException as error:
        kind = "InputError" if isinstance(error, InputError) else type(error).__name__
        crash = f"{place_of(error)}{kind}: {error}"
    seconds = time.perf_counter() - started
    return replace(evidence, crash=crash or evidence.crash, seconds=seconds), dossier.theorems


def premises_of(claim: Claim) -> frozenset[Reference] | None:
    """What its script, or else the prover, borrows to derive that the claim is true and defined.

    None if that is not derived.
    """
    examination = Examination.of(claim)
    with suppress(Exception):  # A script for one statement can fail on another in any way.
        failure = examination.attempt("proof", claim.script or Proof.auto)
        if failure is None and _show_defined(claim, examination):
            return frozenset(examination.dossier.evidence().uses)
    return None


def _examine(unit: Unit, examination: Examination, is_shown: bool, seconds: float | None) -> None:
    dossier = examination.dossier
    if unit.script is not None:
        examination.attempt("proof", unit.script)
    if isinstance(unit, Claim):
        _examine_claim(unit, examination, seconds)
        return
    dossier.evaluate(unit.scopes, (), measure=examination.details)
    # A lemma may go beyond a domain, and is marked for it.
    _search_beyond_scopes(dossier, seconds, with_domains=not isinstance(unit, Lemma))
    if (
        isinstance(unit, Lemma)
        and is_shown
        and "proof" in dossier.theorems
        and not dossier.is_defined
    ):
        examination.attempt_goal("definedness", definedness(unit.statement), Proof.qed, {})


def _examine_claim(claim: Claim, examination: Examination, seconds: float | None) -> None:
    dossier = examination.dossier
    if (sufficient := domains_suffice(claim.statement)) is not None:
        dossier.admit("domains", Derived(sufficient, {}))
    if claim.disproof is not None:
        examination.attempt("refutation", *claim.disproof)
    if claim.scopes or claim.checks:
        dossier.evaluate(claim.scopes, claim.checks, measure=examination.details)
        _search_beyond_scopes(dossier, seconds, with_domains=True)
    else:
        _search_and_prove(claim, examination, seconds)
    if dossier.has_witness or "refutation" in dossier.theorems:
        return
    if not (dossier.has_example or _side_proof(examination, "example", claim.example_proof)):
        impossible = ~conditions.goal_for("example", claim.statement, {})
        shown = run_script(_unaided, impossible, Stock(), explains=False)
        dossier.is_vacuous = shown.theorem is not None
    elif "proof" in dossier.theorems:
        _show_defined(claim, examination)


def _search_beyond_scopes(dossier: Dossier, seconds: float | None, *, with_domains: bool) -> None:
    if seconds and not (dossier.has_faulty_checks or dossier.has_witness):
        search = Search(dossier.statement, with_domains=with_domains)
        search.for_a_while(Effort(seconds=seconds))
        dossier.take_in(search.probes)


def _search_and_prove(claim: Claim, examination: Examination, seconds: float | None) -> None:
    """For a claim with no scope. A proof, written or found, cuts the search short."""
    dossier, search = examination.dossier, Search(claim.statement)
    search.among_small_points()
    search.at_first_sight()
    if not (search.is_over or claim.script or claim.disproof or claim.cited):
        quiet = replace(examination, explains=False)
        is_proved = False
        with suppress(OutOfTime), searches_within(30):
            is_proved = quiet.attempt("proof", Proof.auto) is None and _show_defined(claim, quiet)
        if not is_proved:
            dossier.withdraw("proof")
    if seconds or "proof" not in dossier.theorems:
        search.descend(Effort())
    if seconds:
        search.descend(Effort(seconds=seconds))
    search.result()
    dossier.take_in(search.probes)


def _show_defined(claim: Claim, examination: Examination) -> bool:
    dossier, script = examination.dossier, claim.definedness_proof
    if dossier.is_defined or script is None:
        return dossier.is_defined or _side_proof(examination, "definedness", None)
    goal = definedness(dossier.statement)
    for each in (script, partial(_with_hints, named_by(script))):
        with suppress(Exception):  # A script for another goal can fail in any way.
            if theorem := finished(each, goal, examination.stock):
                dossier.admit("definedness", Derived(theorem, {}))
                return True
    return examination.attempt("definedness", script) is None


def _with_hints(hints: list[Unit], proof: Proof) -> None:
    proof.auto(*hints)


def _side_proof(examination: Examination, purpose: str, how: AtSorts | None) -> bool:
    """Without a script, one call of the solver and the search are both tried."""
    ways = [how] if how else [AtSorts(_unaided, {}), AtSorts(Proof.auto, {})]
    failures = {}
    # With a λ the one call seldom succeeds, and can run away.
    has_function = any(part.op == "lambda" for part in subterms(examination.dossier.statement))
    for way in ways[::-1] if has_function else ways:
        if (failure := examination.attempt(purpose, *way)) is None:
            return True
        failures[way.script] = failure
    examination.dossier.reject(purpose, failures[ways[-1].script])
    return False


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
