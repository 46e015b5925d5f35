"""Checks the claims that some targets name."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from pacproof.checks.claims.examine import examine
from pacproof.checks.claims.records import (
    Entry,
    Evidence,
    Formula,
    Reference,
    Result,
    Table,
    Verdict,
)
from pacproof.checks.claims.units import Unit
from pacproof.checks.claims.verdicts import SOUND, judge
from pacproof.checks.claims.visible_lemmas import shunning
from pacproof.checks.core.solvers import backends
from pacproof.checks.runner.catalog import Slip
from pacproof.checks.runner.discovery import Selection, claims_of
from pacproof.checks.runner.listing import Broken
from pacproof.checks.runner.locations import has_built_in_prefix, is_built_in_name
from pacproof.checks.runner.memory import Memory
from pacproof.checks.runner.order import reading_order
from pacproof.checks.runner.scheduler import Stopped, visit

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    # The targeted claims in reading order. A module that failed to import counts as one.
    claims: tuple[Result, ...]
    # The targeted lemmas and axioms.
    lemmas: tuple[Result, ...]
    # Everything that was examined, targeted or borrowed, by id.
    results: dict[str, Result]
    # The tables whose claims were all targeted.
    tables: tuple[Table, ...] = ()
    slips: tuple[Slip, ...] = ()
    # Faults in how a targeted file is written, such as a syntax error.
    bad_input: tuple[str, ...] = ()
    # What the verdicts were computed from, by id.
    evidence: Mapping[str, Evidence] = field(default_factory=dict)

    @property
    def with_steps(self) -> tuple[Result, ...]:
        """The claims, each followed by the steps of its paper's proof."""
        return tuple(each for claim in self.claims for each in (claim, *claim.proof_steps))

    @property
    def unexpected(self) -> tuple[Result, ...]:
        return tuple(
            result for result in (*self.with_steps, *self.lemmas) if not result.as_expected
        )


def check_selection(
    selection: Selection,
    *,
    details: bool | Collection[str] = False,
    solver: str = "z3",
    recall: Callable[[str], Evidence | None] = lambda _: None,
    is_brief: bool = False,
) -> Run:
    """`details`, for all or for the ids in it, adds proof steps, definitions and tightness.

    With `is_brief`, a library lemma that passes and is not listed comes without its statement.
    """

    listed = set() if selection.claims else set(selection.ids)

    def examined(unit: Unit) -> Evidence:
        wanted = details if isinstance(details, bool) else unit.id in details
        seconds = selection.catalog.settings.search if unit.id in selection.ids else None
        is_shown = wanted or unit.id in listed
        run = partial(
            examine,
            unit,
            details=wanted,
            is_shown=is_shown,
            search_seconds=seconds,
            seconds=settings.timeout,
            with_drafts=settings.drafts and unit.id in selected,
        )
        if _is_library_lemma(unit):
            # Its proof is known to pass alone, so what ran before it can only save time.
            with backends.unforgetting():
                found = run(is_bare=is_brief and not is_shown)
            if found.proof and not found.proof.failure:
                return found
        return run()

    settings, selected = selection.catalog.settings, set(selection.ids)
    memory = Memory((solver, details is True, is_brief, settings.timeout))

    def is_remembered(id: str) -> bool:
        return settings.remembers and id not in selected and has_built_in_prefix(id)

    def recalled(id: str) -> Evidence | None:
        return recall(id) or (memory.recall(id) if is_remembered(id) else None)

    with backends.using(solver):
        evidence, _ = gather(selection, examined, lambda found: found, recalled)
    borrowed = (each for id, each in evidence.items() if is_remembered(id))
    memory.keep([each for each in borrowed if is_built_in_name(each.entry.module)])
    return summarize(selection, evidence)


def _is_library_lemma(unit: Unit) -> bool:
    return unit.role == "lemma" and is_built_in_name(unit.module)


def summarize(selection: Selection, evidence: dict[str, Evidence]) -> Run:
    results = judge(evidence)
    ids = set(selection.ids)
    chosen = _with_steps_folded([results[identifier] for identifier in selection.ids], ids)
    results |= {result.entry.id: result for result in chosen}
    claims = [result for result in chosen if result.entry.role == "claim"]
    claims.sort(key=lambda result: reading_order(result.entry))
    return Run(
        claims=(*claims, *map(_broken_result, selection.broken)),
        lemmas=tuple(result for result in chosen if result.entry.role != "claim"),
        results=results,
        tables=tuple(t for t in selection.catalog.tables.values() if ids.issuperset(claims_of(t))),
        slips=tuple(selection.slips),
        bad_input=tuple(dict.fromkeys(each.reason for each in selection.broken if each.bad_input)),
        evidence=evidence,
    )


def _with_steps_folded(chosen: list[Result], ids: Collection[str]) -> list[Result]:
    steps: dict[str, list[Result]] = {}
    others: list[Result] = []
    for result in chosen:
        step = result.entry.step
        (steps.setdefault(step.of, []) if step and step.of in ids else others).append(result)
    return [replace(each, proof_steps=tuple(steps.get(each.entry.id, ()))) for each in others]


def gather(
    selection: Selection,
    function: Callable[[Unit], T],
    evidence_in: Callable[[T], Evidence],
    recall: Callable[[str], T | None] = lambda _: None,
) -> tuple[dict[str, Evidence], dict[str, T]]:
    """The evidence for the selection and all that it borrows, and the values that held it."""
    catalog = selection.catalog
    backends.preload()
    # For each unit, the neighbours that its search must do without.
    shunned: dict[str, frozenset[str]] = {}

    def examined(unit: Unit) -> T:
        with shunning(shunned.get(unit.id, frozenset())):
            return function(unit)

    def needs(value: T | Stopped) -> tuple[Reference, ...]:
        found = value.interim if isinstance(value, Stopped) else evidence_in(value)
        return found.needs if found else ()

    evidence: dict[str, Evidence] = {}
    values: dict[str, T] = {}

    def known(id: str) -> T | None:
        return None if id in again else values.get(id) or recall(id)

    again: dict[str, frozenset[str]] = {}
    ids = selection.ids
    while True:
        for id, value in visit(catalog, ids, examined, uses=needs, recall=known).items():
            if isinstance(value, Stopped):
                limit = catalog.settings.seconds_for_a_unit
                evidence[id] = _stopped_evidence(catalog.entry(id), value, limit)
                values.pop(id, None)
            else:
                evidence[id], values[id] = evidence_in(value), value
        if not (again := _misled(evidence, shunned)):
            return dict(sorted(evidence.items())), dict(sorted(values.items()))
        shunned |= again
        ids = list(again)


def _misled(
    evidence: Mapping[str, Evidence], shunned: Mapping[str, frozenset[str]]
) -> dict[str, frozenset[str]]:
    """The units whose search took up a neighbour that then failed, with all such neighbours."""
    offered = {id for found in evidence.values() for id in found.offered}
    if not offered:
        return {}
    results = judge(evidence)
    failed = {id for id in offered if id in results and results[id].verdict not in SOUND}
    leaning = {
        id: culprits
        for id, found in evidence.items()
        if (culprits := failed.intersection(found.offered, (use.id for use in found.needs)))
        - shunned.get(id, frozenset())
    }
    # A neighbour that is itself to be tried again may yet be proved.
    first = [id for id, culprits in leaning.items() if culprits.isdisjoint(leaning)] or leaning
    settled = failed - leaning.keys()
    return {id: shunned.get(id, frozenset()) | leaning[id] | settled for id in first}


def _stopped_evidence(entry: Entry, stopped: Stopped, limit: float) -> Evidence:
    if stopped.interim is not None:
        found: Evidence = stopped.interim
        return replace(found, interruption=stopped.reason, seconds=limit * stopped.timed_out)
    if stopped.timed_out:
        return Evidence(entry, timeout=stopped.reason, seconds=limit)
    return Evidence(entry, crash=stopped.reason)


def _broken_result(broken: Broken) -> Result:
    location = broken.location
    entry = Entry(
        id=location.label,
        role="claim",
        statement=Formula("", ""),
        digest="",
        module=location.name or "",
        file=str(location.file),
        line=1,
        kind="module",
        paper="Modules that could not be imported",
    )
    if broken.timed_out:
        return Result(Evidence(entry, timeout=broken.reason), Verdict.UNKNOWN, broken.reason)
    return Result(Evidence(entry, crash=broken.reason), Verdict.ERROR, broken.reason)
