"""Runs the proofs, scopes and searches of one claim, lemma or axiom, in this process."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.distributions import reach_of
from pacproof.checks.claims.drafts import at_whole_numbers
from pacproof.checks.claims.evidence import Derived
from pacproof.checks.claims.examination import Examination, meanings
from pacproof.checks.claims.inquiry import Inquiry, Limits, search_beyond_scopes
from pacproof.checks.claims.records import Entry, Evidence, Reference
from pacproof.checks.claims.scripts import place_of
from pacproof.checks.claims.units import Axiom, Lemma, Unit
from pacproof.checks.claims.visible_lemmas import offered_by
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.limits import DEFAULT_TIMEOUT
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.proof import Proof


def examine(
    unit: Unit,
    *,
    details: bool = False,
    is_shown: bool = True,
    search_seconds: float | None = None,
    seconds: float = DEFAULT_TIMEOUT,
    with_drafts: bool = False,
    is_bare: bool = False,
) -> Evidence:
    """A lemma that will not be shown is spared the search for its caveat.

    With `is_bare`, its statement is not even written out.
    """
    return conduct(
        unit,
        details=details,
        is_shown=is_shown,
        search_seconds=search_seconds,
        seconds=seconds,
        with_drafts=with_drafts,
        is_bare=is_bare,
    )[0]


def conduct(
    unit: Unit,
    *,
    details: bool = False,
    is_shown: bool = False,
    search_seconds: float | None = None,
    seconds: float = DEFAULT_TIMEOUT,
    with_drafts: bool = False,
    is_bare: bool = False,
) -> tuple[Evidence, Mapping[str, Derived]]:
    """The evidence, and the kernel's theorems behind it, by purpose."""
    started = time.perf_counter()
    if isinstance(unit, Claim) and unit.pending and not (with_drafts and unit.is_stated):
        return Evidence(_with_reading(unit.entry(), unit)), {}
    backends.forget()  # Evaluation asks the solver too, before any proof begins.
    examination = Examination.of(unit, details=details, explains=True, is_bare=is_bare)
    gathered, crash = examination.gathered, None
    gathered.entry = _with_reading(gathered.entry, unit)
    evidence = Evidence(gathered.entry)
    try:
        explained = meanings(unit.statement) if details else ()
        so_far = gathered.evidence
        try:
            if isinstance(unit, Claim):
                limits = Limits.of(seconds, search_seconds)
                inquiry = Inquiry(unit, examination, limits)
                so_far = inquiry.evidence
                inquiry.run()
                if unit.unsorted and (unit.pending or unit.proof_step):
                    so_far = partial(replace, at_whole_numbers(unit, so_far(), limits))
            else:
                _examine_support(unit, examination, is_shown, search_seconds)
        finally:
            evidence = replace(so_far(), meanings=explained, offered=offered_by(examination.stock))
        if isinstance(unit, Claim) or is_shown:
            derived = {purpose: each.theorem for purpose, each in gathered.theorems.items()}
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
    elapsed = time.perf_counter() - started
    return replace(evidence, crash=crash or evidence.crash, seconds=elapsed), gathered.theorems


def _with_reading(entry: Entry, unit: Unit) -> Entry:
    if not (isinstance(unit, Claim) and unit.is_stated):
        return entry
    from pacproof.checks.language.writer import reading  # A check of lemmas has no use for it.

    return replace(entry, reading=reading(unit.statement))


def premises_of(claim: Claim) -> frozenset[Reference] | None:
    """What its script, or else the prover, borrows to derive that the claim is true and defined.

    None if that is not derived.
    """
    examination = Examination.of(claim)
    with suppress(Exception):  # A script for one statement can fail on another in any way.
        failure = examination.attempt("proof", claim.script or Proof.auto)
        if failure is None and examination.show_defined(claim.definedness_proof):
            return frozenset(examination.gathered.evidence().uses)
    return None


def _examine_support(
    unit: Unit, examination: Examination, is_shown: bool, seconds: float | None
) -> None:
    gathered, is_lemma = examination.gathered, isinstance(unit, Lemma)
    if unit.script is not None:
        examination.attempt("proof", unit.script)
    gathered.evaluate(unit.scopes, (), measure=examination.details)
    # A lemma may go beyond a domain, and is marked for it.
    search_beyond_scopes(gathered, seconds, with_domains=not is_lemma)
    if is_lemma and is_shown and "proof" in gathered.theorems and not gathered.is_defined:
        replace(examination, explains=False).attempt("definedness", Proof.qed)
