"""Changes a statement a little, in every mechanical way, and tries its evidence on each result."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.examine import premises_of
from pacproof.checks.claims.imports import is_built_in
from pacproof.checks.claims.records import Reference, Verdict
from pacproof.checks.claims.units import unit_named
from pacproof.checks.claims.variants import rewritten, with_argument
from pacproof.checks.claims.visible_lemmas import is_usable
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.substitution import rebuild
from pacproof.checks.core.logic.terms import TRUE, Term, number
from pacproof.checks.core.processes.children import Died, TimedOut, run_limited
from pacproof.checks.evaluation.instances import Survey, survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.refuter.search import search

Change = Literal[
    "hypothesis dropped", "strictness changed", "turned round", "constant moved", "negated"
]

# A mutant has this long, and so many times what the claim's own proof took. A written proof takes
# the same steps again, while the prover may have to find another way.
_SPARE_SECONDS, _SPARE_SECONDS_OF_THE_PROVER = 2.0, 10.0
_SLOWDOWN = 5
# For a counterexample to an accepted mutant, if its claim has no scope.
_SECONDS_TO_SEARCH = 2.0


class Mutant(NamedTuple):
    change: Change
    # The part of the statement that was changed.
    part: Term
    statement: Term


@dataclass(frozen=True)
class Survivor:
    """A mutant that earns the claim's verdict. If it has a witness, that is a soundness bug."""

    change: Change
    part: str
    statement: str
    witness: dict[str, str] | None


@dataclass(frozen=True)
class MutationReport:
    id: str
    mutants: int
    survivors: tuple[Survivor, ...]
    verdict: Verdict = Verdict.PROVED
    # The mutants whose proof overran or died, and so was neither accepted nor rejected.
    stopped: int = 0

    @property
    def unsound(self) -> list[Survivor]:
        return [each for each in self.survivors if each.witness is not None]

    @property
    def unneeded_hypotheses(self) -> list[str]:
        """Only a proof shows that."""
        sound = (each for each in self.survivors if each.witness is None)
        dropped = [each.part for each in sound if each.change == "hypothesis dropped"]
        return dropped if self.verdict is Verdict.PROVED else []


def mutants(term: Term) -> Iterator[Mutant]:
    def changes(part: Term, is_asserted: bool) -> Iterator[tuple[Mutant, Term]]:
        return ((each, each.statement) for each in _at_root(part, is_asserted))

    return (each._replace(statement=changed) for each, changed in rewritten(term, changes))


def _at_root(term: Term, is_asserted: bool) -> Iterator[Mutant]:
    if term.op == "implies" and is_asserted:
        # `true` takes the place of the hypothesis, so that the proof's script still fits.
        given = term.args[0]
        for position, part in enumerate(given.args if given.op == "and" else [given]):
            rest = with_argument(given, position, TRUE) if given.op == "and" else TRUE
            yield Mutant("hypothesis dropped", part, with_argument(term, 0, rest))
    elif term.op in ("le", "lt"):
        other = Term("lt" if term.op == "le" else "le", term.args, hint=term.hint)
        yield Mutant("strictness changed", term, other)
        yield Mutant("turned round", term, rebuild(term, term.args[::-1]))
    elif term.op == "number":
        for step in (1, -1):
            yield Mutant("constant moved", term, number(term.data + step, term.sort))
    elif term.op == "not":
        yield Mutant("negated", term, term.args[0])
    elif term.op in ("call", "eq") and term.sort is BOOL and is_asserted:
        yield Mutant("negated", term, ~term)


def mutate(claim: Claim) -> MutationReport:
    """A claim whose own proof fails has no mutants to try."""
    started = time.process_time()
    if (own := premises_of(claim)) is None:
        return MutationReport(claim.id, 0, ())
    tried = list(mutants(claim.statement))
    spare = _SPARE_SECONDS if claim.script else _SPARE_SECONDS_OF_THE_PROVER
    seconds = spare + _SLOWDOWN * (time.process_time() - started)
    survivors, stopped = [], 0
    for change, part, statement in tried:
        mutant = copy(claim)
        mutant.statement = statement
        try:
            # On a step that does not hold, z3 can work on ever longer numbers and count no steps.
            premises = run_limited(partial(premises_of, mutant), seconds=seconds)
        except (Died, TimedOut):
            stopped += 1
            continue
        if premises is not None and all(map(_is_known_true, premises - own)):
            survivors.append(Survivor(change, str(part), str(statement), _witness(mutant)))
    return MutationReport(claim.id, len(tried), tuple(survivors), stopped=stopped)


def _is_known_true(premise: Reference) -> bool:
    """The proof of a user's claim may have failed, and some built-in claims are false."""
    unit = unit_named(premise.id)
    return unit is not None and is_built_in(premise.module) and is_usable(unit)


def mutate_bounded(claim: Claim) -> MutationReport:
    """A survivor is true as well, or else the scope is too small to show that it is not."""
    tried = list(mutants(claim.statement))
    survivors = tuple(
        Survivor(change, str(part), str(statement), None)
        for change, part, statement in tried
        if _is_borne_out(statement, claim.scopes)
    )
    return MutationReport(claim.id, len(tried), survivors, Verdict.BOUNDED)


def _surveys(statement: Term, scopes: Sequence[Scope]) -> Iterator[Survey]:
    if not scopes:
        yield search(statement)
    for scope in scopes:
        try:
            yield survey(statement, scope)
        except Exception:
            # Without a hypothesis, a scope can outgrow its limit, and its own code can fail.
            yield Survey()


def _is_borne_out(statement: Term, scopes: Sequence[Scope]) -> bool:
    surveys = _surveys(statement, scopes)
    try:
        return all(s.instances and s.witness is None and s.undecided is None for s in surveys)
    except Exception:  # A mutant may be past what the search can take.
        return False


def _witness(claim: Claim) -> dict[str, str] | None:
    def first() -> dict[str, str] | None:
        witnesses = (each.witness for each in _surveys(claim.statement, claim.scopes))
        return next((each for each in witnesses if each is not None), None)

    try:
        return first() if claim.scopes else run_limited(first, seconds=_SECONDS_TO_SEARCH)
    except TimedOut:
        return None
