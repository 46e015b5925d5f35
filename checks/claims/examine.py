"""Gathers the evidence for one claim, lemma or axiom, in this process."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pacproof.checks.claims import conditions
from pacproof.checks.claims.claim import AtSorts, Claim
from pacproof.checks.claims.distributions import reach_of
from pacproof.checks.claims.records import Attempt, Evidence, Formula, Meaning, Step
from pacproof.checks.claims.scripts import place_of, run_script
from pacproof.checks.claims.stocks import stock_for
from pacproof.checks.claims.trials import Outcome, run_trials
from pacproof.checks.claims.units import Axiom, Lemma, Script, Unit, reference, typeset
from pacproof.checks.counterexamples.search import Effort, Search
from pacproof.checks.errors import InputError
from pacproof.checks.evaluation import instances
from pacproof.checks.evaluation.instances import Survey
from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.definedness import definedness
from pacproof.checks.logic.printing import Printer, show_sort
from pacproof.checks.logic.sorts import Sort
from pacproof.checks.logic.substitution import subterms
from pacproof.checks.logic.symbols import Symbol, right_side, symbols_in
from pacproof.checks.logic.terms import TRUE, Term
from pacproof.checks.tactics.auto.stock import Stock
from pacproof.checks.tactics.proof import Line, Proof


class Derived(NamedTuple):
    theorem: Theorem
    sorts: Mapping[Sort, Sort]


@dataclass
class Examination:
    """The evidence, and the kernel's theorems behind it, by purpose."""

    evidence: Evidence
    details: bool = False
    theorems: dict[str, Derived] = field(default_factory=dict)
    stock: Stock = field(default_factory=Stock)
    # Whether to say why each failed step fails.
    explains: bool = False

    def note(self, **found: Any) -> None:
        self.evidence = replace(self.evidence, **found)

    def attempt(
        self,
        purpose: str,
        statement: Term,
        script: Script,
        sorts: Mapping[Sort, Sort] | None = None,
    ) -> Attempt:
        *earlier, goal = conditions.goals_for(purpose, statement, sorts or {})
        for other in earlier if script is not Proof.auto else ():
            with suppress(Exception):  # A script for one goal can fail on another in any way.
                if (attempt := self._attempt(purpose, other, script, {})).failure is None:
                    return attempt
        explains = self.explains and script is not _unaided
        return self._attempt(purpose, goal, script, sorts or {}, explains)

    def _attempt(
        self,
        purpose: str,
        goal: Term,
        script: Script,
        sorts: Mapping[Sort, Sort],
        explains: bool = False,
    ) -> Attempt:
        theorem, failure, lines = run_script(script, goal, self.stock, explains=explains)
        chosen = [f"let {show_sort(name)} be {show_sort(sort)}" for name, sort in sorts.items()]
        steps = self._steps([*(Line(0, each, None, (), "") for each in chosen), *lines])
        if theorem is None:
            return Attempt(failure, steps=steps)
        self.theorems[purpose] = Derived(theorem, sorts)
        return replace(account_of(theorem), steps=steps)

    def _steps(self, lines: list[Line]) -> tuple[Step, ...]:
        return tuple(
            Step(depth, action, None if formula is None else typeset(formula), by, note)
            for depth, action, formula, by, note in (lines if self.details else ())
        )


def account_of(theorem: Theorem) -> Attempt:
    """What a theorem borrowed, and how many obligations went into it."""
    return Attempt(
        uses=tuple(reference(*debt) for debt in sorted(rules.derivation(theorem).borrowed)),
        obligations=sum(rules.derivation(each).rule == "solve" for each in rules.history(theorem)),
    )


def examine(
    unit: Unit, *, details: bool = False, is_shown: bool = True, search_seconds: float | None = None
) -> Evidence:
    """A lemma that will not be shown is spared the search for its caveat."""
    return conduct(unit, details=details, is_shown=is_shown, search_seconds=search_seconds).evidence


def conduct(
    unit: Unit,
    *,
    details: bool = False,
    is_shown: bool = False,
    search_seconds: float | None = None,
) -> Examination:
    started = time.perf_counter()
    examination = Examination(Evidence(unit.entry()), details, stock=stock_for(unit), explains=True)
    if examination.evidence.entry.pending is not None:
        return examination
    try:
        if details:
            examination.note(meanings=meanings(unit.statement))
        if unit.script is not None:
            examination.note(proof=examination.attempt("proof", unit.statement, unit.script))
        if isinstance(unit, Claim):
            _examine_claim(unit, examination, search_seconds)
        elif isinstance(unit, Axiom) or unit.scopes or search_seconds:
            _run_trials(unit, examination, search_seconds)
        if isinstance(unit, Lemma) and is_shown and "proof" in examination.theorems:
            examination.note(caveat=_caveat(unit, examination))
        if isinstance(unit, Claim) or is_shown:
            derived = {purpose: each.theorem for purpose, each in examination.theorems.items()}
            examination.note(reach=reach_of(unit, derived, examination.stock))
    except KeyboardInterrupt:
        raise
    except MemoryError:
        examination.note(crash="it ran out of memory")
    except BaseException as error:
        kind = "InputError" if isinstance(error, InputError) else type(error).__name__
        examination.note(crash=f"{place_of(error)}{kind}: {error}")
    examination.note(seconds=time.perf_counter() - started)
    return examination


def is_derivable(claim: Claim) -> bool:
    """Whether the claim's scripts derive its statement, and that the statement is defined."""
    examination = Examination(Evidence(claim.entry()), stock=stock_for(claim))
    try:
        return (
            claim.script is not None
            and examination.attempt("proof", claim.statement, claim.script).failure is None
            and _undefinedness(claim, examination) is None
        )
    except Exception:  # A script that was written for another statement can fail in any way.
        return False


def _run_trials(unit: Unit, examination: Examination, seconds: float | None) -> Outcome:
    checks, outcome = unit.checks if isinstance(unit, Claim) else [], Outcome()
    if unit.scopes or checks:
        outcome = run_trials(unit.statement, unit.scopes, checks, measure=examination.details)
    elif isinstance(unit, Axiom):
        examination.note(crash="it has no bounded check; give it a scope with .over(...)")
        return outcome
    is_settled = outcome.fault or any(each.witness is not None for each in outcome.surveys)
    if not outcome.surveys and isinstance(unit, Claim):
        outcome = outcome.with_search(_search_and_prove(unit, examination, seconds))
    elif seconds and not is_settled:
        # A lemma may go beyond a domain, and is marked for it.
        search = Search(unit.statement, with_domains=not isinstance(unit, Lemma))
        outcome = outcome.with_search(search.for_a_while(Effort(seconds=seconds)))
    examination.note(trials=outcome.trials, crash=outcome.fault)
    return outcome


def _search_and_prove(claim: Claim, examination: Examination, seconds: float | None) -> Survey:
    """For a claim with no scope. A proof, written or found, cuts the search short."""
    search = Search(claim.statement)
    search.among_small_points()
    search.at_first_sight()
    if not (search.is_over or claim.script or claim.disproof or claim.cited):
        aside = Examination(examination.evidence, examination.details, stock=examination.stock)
        attempt = aside.attempt("proof", claim.statement, Proof.auto)
        if attempt.failure is None and _undefinedness(claim, aside) is None:
            examination.theorems |= aside.theorems
            examination.note(proof=attempt, side_proofs=aside.evidence.side_proofs)
    if seconds or "proof" not in examination.theorems:
        search.descend(Effort())
    if seconds:
        search.descend(Effort(seconds=seconds))
    return search.result()


def _examine_claim(claim: Claim, examination: Examination, seconds: float | None) -> None:
    if claim.disproof is not None:
        attempt = examination.attempt("refutation", claim.statement, *claim.disproof)
        examination.note(refutation=attempt)
    outcome = _run_trials(claim, examination, seconds)
    if outcome.trials.witness is not None or "refutation" in examination.theorems:
        return
    doubt = _vacuity(claim, outcome.reached, examination)
    if doubt is None and "proof" in examination.theorems:
        doubt = _undefinedness(claim, examination)
    has_only_checks = claim.checks and not (claim.script or claim.disproof or claim.scopes)
    if doubt is None and has_only_checks:
        doubt = "it has no proof, and no scope evaluates the statement itself; add .over(...)"
    examination.note(doubt=doubt)


def _side_proof(
    examination: Examination, purpose: str, claim: Claim, how: AtSorts | None
) -> str | None:
    """Without a script, one call of the solver and the search are both tried."""
    ways = [how] if how else [AtSorts(_unaided, {}), AtSorts(Proof.auto, {})]
    failures = {}
    # With a λ the one call seldom succeeds, and can run away.
    has_function = any(part.op == "lambda" for part in subterms(claim.statement))
    for way in ways[::-1] if has_function else ways:
        attempt = examination.attempt(purpose, claim.statement, *way)
        if attempt.failure is None:
            examination.note(side_proofs=(*examination.evidence.side_proofs, attempt))
            return None
        failures[way.script] = attempt.failure
    return failures[ways[-1].script]


def _unaided(proof: Proof) -> None:
    """A name may hide nothing from the solver, so it gets the definitions if it needs them."""
    try:
        proof.qed()
    except Rejected:
        if not (named := [each for each in symbols_in(proof.goal) if each.body is not None]):
            raise
        proof.qed(*named)


def _vacuity(claim: Claim, reached: set[instances.Path], examination: Examination) -> str | None:
    if dict(conditions.hypotheses(claim.statement)).keys() <= reached:
        return None
    failure = _side_proof(examination, "example", claim, claim.example_proof)
    if failure is None:
        return None
    impossible = ~conditions.goal_for("example", claim.statement, {})
    if Examination(examination.evidence).attempt("proof", impossible, _unaided).failure is None:
        # That is also why the scope is empty, and the better thing to report.
        examination.note(crash=None)
        return "the hypotheses cannot all hold"
    return f"the hypotheses were not shown to hold on an instance (see @claim.example): {failure}"


def _undefinedness(claim: Claim, examination: Examination) -> str | None:
    if definedness(claim.statement) is TRUE or "definedness" in examination.theorems:
        return None
    how = AtSorts(claim.definedness_proof, {}) if claim.definedness_proof else None
    failure = _side_proof(examination, "definedness", claim, how)
    if failure is None:
        return None
    return f"the statement was not shown to be defined (see @claim.well_defined): {failure}"


def _caveat(lemma: Lemma, examination: Examination) -> str | None:
    """Lemmas may speak of a symbol beyond its domain, which spares side conditions, but say so."""
    needed = definedness(lemma.statement)
    aside = Examination(examination.evidence)
    if needed is TRUE or aside._attempt("definedness", needed, Proof.qed, {}).failure is None:
        return None
    return f"it may use a value beyond a symbol's domain, since this was not shown: {needed}"


def meanings(statement: Term) -> tuple[Meaning, ...]:
    printer = Printer(statement)

    def equation(symbol: Symbol) -> Formula | None:
        if symbol.body is None:
            return None
        return Formula.of(printer.show(symbol(*symbol.parameters) == right_side(symbol)))

    return tuple(Meaning(s.name, s.reading.words, equation(s)) for s in symbols_in(statement))
