"""Confirms a certificate with cvc5. It imports no claim module and never calls z3."""

from __future__ import annotations

import os
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.folders import contents
from pacproof.checks.core.processes.children import Child, Children, Ended, Send
from pacproof.checks.core.solvers import backends
from pacproof.checks.runner.settings import Settings
from pacproof.checks.tools.certificates.manifest import (
    MANIFEST,
    Invalid,
    obligations_of,
    read_manifest,
)
from pacproof.checks.tools.certificates.objects import Reader
from pacproof.checks.tools.certificates.replay import Replay, Replayed, Unconfirmed

_UNITS_PER_CHILD = 12


@dataclass
class Verification:
    """`unconfirmed` and `failed` hold one message each, which starts with a file."""

    confirmed: int = 0
    unconfirmed: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    # The exported claims whose verdict was derived again.
    claims: list[Result] = field(default_factory=list)
    # The recorded verdict of each exported claim that has no derivation to replay.
    not_replayed: dict[str, str] = field(default_factory=dict)
    replayed: dict[str, Replayed] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return not self.unconfirmed and not self.failed


def verify(folder: Path, settings: Settings) -> Verification:
    if not (os.access(folder, os.R_OK) and folder.is_dir()):
        raise InputError(
            f"{folder} is not a folder that can be read; `pacproof export DIR` writes a certificate"
        )
    found = Verification()
    with backends.using("cvc5"):
        try:
            manifest = read_manifest(folder)
        except Invalid as damage:
            found.failed.append(str(damage))
            return found
        _replay(folder, manifest, settings, found)
    listed = {name for unit in manifest["units"] for name in obligations_of(unit)}
    present = {p.relative_to(folder).as_posix() for p in contents(folder) if p.suffix == ".smt2"}
    found.failed += [f"{name}: {MANIFEST} does not list it" for name in present - listed]
    _compare(manifest, found)
    if found.passed and not found.claims:
        found.failed.append(f"{MANIFEST}: it holds no proof, so nothing was confirmed")
    found.failed.sort()
    found.unconfirmed.sort()
    return found


def _compare(manifest: dict[str, Any], found: Verification) -> None:
    """Each recorded verdict must be the one that the replayed derivations earn."""
    results = judge({id: each.evidence for id, each in sorted(found.replayed.items())})
    recorded = {unit["id"]: unit.get("verdict") for unit in manifest["units"]}
    # A unit that failed takes down all that rest on it, and those need no message of their own.
    is_whole = found.passed
    agreeing = set()
    for id, verdict in manifest["unfinished"].items():
        found.unconfirmed.append(f"{MANIFEST}: {id} was exported as {verdict}")
    for id, result in results.items():
        if recorded[id] in (Verdict.UNKNOWN, Verdict.ERROR):
            found.unconfirmed.append(f"{MANIFEST}: {id} was exported as {recorded[id]}")
        elif result.verdict == recorded[id]:
            agreeing.add(id)
        elif is_whole:
            why = result.reason or f"its derivation makes it {result.verdict}"
            found.failed.append(f"{MANIFEST}: {id} is recorded as {recorded[id]}, but {why}")
    for id in filter(agreeing.__contains__, manifest["claims"]):
        result = results[id]
        is_refuted = result.verdict is Verdict.REFUTED
        derivation = result.evidence.refutation if is_refuted else result.evidence.proof
        if derivation and result.verdict is not Verdict.UNDEFINED:
            found.claims.append(result)
        else:
            found.not_replayed[id] = result.verdict


@dataclass
class _Batch:
    units: deque[dict[str, Any]]
    obligation: str | None = None


def _replay(
    folder: Path, manifest: dict[str, Any], settings: Settings, found: Verification
) -> None:
    reader, units = Reader(manifest["objects"]), manifest["units"]
    total = sum(len(obligations_of(unit)) for unit in units)
    starts = range(0, len(units), _UNITS_PER_CHILD)
    waiting = deque(_Batch(deque(units[at : at + _UNITS_PER_CHILD])) for at in starts)

    def work(batch: _Batch, send: Send) -> None:
        for unit in batch.units:
            try:
                send(Replay(folder, reader, manifest["version"], unit, send).run())
            except (Invalid, Unconfirmed) as problem:
                send(problem)

    running: dict[Child, _Batch] = {}
    with Children() as children:
        while waiting or running:
            while waiting and len(running) < settings.processes:
                batch = waiting.popleft()
                running[children.start(partial(work, batch), seconds=settings.timeout)] = batch
            child, event = children.next_event()
            if not isinstance(event, Ended):
                batch = running[child]
                _record(event.value, batch, found)
                if isinstance(event.value, str):
                    settings.report(found.confirmed, total, batch.units[0]["id"])
            elif (batch := running.pop(child)).units:
                id = batch.units.popleft()["id"]
                place = batch.obligation or f"{MANIFEST}: {id}"
                found.unconfirmed.append(f"{place}: {event.failure}")
                if batch.units:
                    waiting.append(_Batch(batch.units))


def _record(news: str | Replayed | Exception | None, batch: _Batch, found: Verification) -> None:
    batch.obligation = news if isinstance(news, str) else None
    if news is None:
        found.confirmed += 1
    elif isinstance(news, Replayed):
        found.replayed[batch.units.popleft()["id"]] = news
    elif isinstance(news, Exception):
        batch.units.popleft()
        problems = found.failed if isinstance(news, Invalid) else found.unconfirmed
        problems.append(str(news))
