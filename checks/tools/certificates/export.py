"""Writes the kernel's derivations as a certificate."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from pacproof.checks.claims.evidence import Derived
from pacproof.checks.claims.examine import conduct
from pacproof.checks.claims.records import Evidence, Result
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.folders import replace_folder, require_replaceable
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.solvers import smtlib
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.run import Run, gather, summarize
from pacproof.checks.tools.certificates.manifest import (
    FORMAT,
    MANIFEST,
    VERSION,
    files_of,
    obligation_file,
)
from pacproof.checks.tools.certificates.objects import Writer

_COMMAND = "pacproof export"


@dataclass
class _Record:
    """One unit, as its child process hands it over."""

    evidence: Evidence
    term: str
    objects: dict[str, list[Any]]
    proofs: dict[str, Any] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)


def require_free(folder: Path) -> None:
    require_replaceable(folder, files_of, _COMMAND)


def export(selection: Selection, folder: Path) -> tuple[Run, int | None]:
    """Check the selection and write it. Returns the run and the obligations written, if any."""
    evidence, records = gather(
        selection,
        partial(_record, selection.catalog.settings.timeout),
        lambda record: record.evidence,
    )
    run = summarize(selection, evidence)
    if run.bad_input or not records:
        return run, None
    files = {name: text for record in records.values() for name, text in record.files.items()}
    manifest = _manifest(run, records)
    replace_folder(folder, {**files, MANIFEST: manifest}, files_of, _COMMAND)
    return run, len(files)


def _record(seconds: float, unit: Unit) -> _Record:
    (evidence, theorems), writer = conduct(unit, seconds=seconds), Writer()
    record = _Record(evidence, writer.name(unit.statement), writer.rows)
    for purpose, derived in theorems.items():
        if purpose != "proof" or evidence.proof is not None:
            record.proofs[purpose] = _proof(unit.id, purpose, derived, writer, record.files)
    return record


def _proof(id: str, purpose: str, derived: Derived, writer: Writer, files: dict[str, str]) -> Any:
    positions: dict[Theorem, int] = {}

    def encoded(value: Any) -> Any:
        if isinstance(value, Theorem):
            return {"step": positions[value]}
        if isinstance(value, tuple):
            return [encoded(part) for part in value]
        return value if isinstance(value, int | str) else {"object": writer.name(value)}

    steps: list[dict[str, Any]] = []
    solved = 0
    for theorem in rules.history(derived.theorem):
        derivation = rules.derivation(theorem)
        positions[theorem] = len(steps)
        steps.append({"rule": derivation.rule, "inputs": encoded(derivation.inputs)})
        if derivation.rule == "solve":
            solved += 1
            name = steps[-1]["file"] = obligation_file(id, purpose, solved)
            premises = [premise.statement for premise in derivation.premises]
            files[name] = smtlib.obligation(derivation.statement, premises)
    return {"sorts": encoded(tuple(derived.sorts.items())), "steps": steps}


def _unit(result: Result, record: _Record) -> dict[str, Any]:
    return {
        "id": result.entry.id,
        "role": result.entry.role,
        "verdict": result.verdict,
        **({"evaluated": True} if result.is_evaluated else {}),
        "term": record.term,
        "proofs": record.proofs,
    }


def _manifest(run: Run, records: Mapping[str, _Record]) -> str:
    """JSON with one unit, or one object, to a line."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    objects = {name: row for record in records.values() for name, row in record.objects.items()}
    targeted = {result.entry.id: result.verdict for result in run.claims or run.lemmas}
    claims = [id for id in targeted if id in records]
    unfinished = {id: verdict for id, verdict in targeted.items() if id not in records}
    units = ",\n".join(line(_unit(run.results[id], record)) for id, record in records.items())
    rows = ",\n".join(f"{line(name)}: {line(row)}" for name, row in objects.items())
    return (
        f'{{"format": {line(FORMAT)}, "version": {VERSION},\n"claims": {line(claims)},\n'
        f'"unfinished": {line(unfinished)},\n'
        f'"units": [\n{units}\n],\n"objects": {{\n{rows}\n}}}}\n'
    )
