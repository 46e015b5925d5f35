"""Runs a proof's function, and reports each of its steps that fails."""

import sysconfig
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pacproof.checks.claims.units import Script
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.attempts import UNPROVED, OpenStep, Progress
from pacproof.checks.prover.auto.lemma_stock import Stock
from pacproof.checks.prover.facts import Source
from pacproof.checks.prover.proof import Line, Proof

_ENGINE = Path(__file__).parent.parent
# An explanation takes a search. Further steps are only named.
_MOST_EXPLAINED = 5


class Outcome(NamedTuple):
    theorem: Theorem | None
    failure: str | None
    lines: list[Line]


def run_script(script: Script, goal: Term, stock: Stock, *, explains: bool) -> Outcome:
    """The first run decides. If it fails, a second goes on past each failure, only to report.

    A script may catch a rejection and try something else, so the first run must raise them.
    """
    progress = Progress(stock)
    theorem, stop, lines = _run(script, goal, progress)
    if theorem is not None and not progress.open_steps:
        if any(id == UNPROVED for id, _ in rules.derivation(theorem).borrowed):
            return Outcome(None, "it uses a fact whose proof has a gap", lines)
        return Outcome(theorem, None, lines)
    steps = progress.open_steps
    if stop is not None and explains:
        again = replace(progress, goes_on=True, open_steps=[])
        try:
            _, last, lines = _run(script, goal, again)
        except Exception:  # Past a failure, a script can go wrong in any way.
            last = None
        # What comes before the rejection that ended the first run was caught by the script.
        found = [at for at, step in enumerate(again.open_steps) if _heading(step) == stop]
        if found:
            steps, stop = [*steps, *again.open_steps[found[0] :]], last
    reports = [
        _report(step, stock) if explains and at < _MOST_EXPLAINED else _heading(step)
        for at, step in enumerate(steps)
    ]
    return Outcome(None, "\n".join([*reports, *filter(None, [stop])]), lines)


def finished(script: Script, goal: Term, stock: Stock) -> Theorem | None:
    """The script's theorem, with the prover to close each step that fails or is left open."""
    for progress in (Progress(stock), Progress(stock, goes_on=True, finishes=True)):
        theorem = _run(script, goal, progress)[0]
        if theorem and all(id != UNPROVED for id, _ in rules.derivation(theorem).borrowed):
            return theorem
    return None


def _run(
    script: Script, goal: Term, progress: Progress
) -> tuple[Theorem | None, str | None, list[Line]]:
    backends.forget()
    proof = Proof(goal, progress=progress)
    try:
        theorem = _theorem(script(proof), proof)
        rules.require_proof_of(goal, theorem)
    except Rejected as rejection:
        return None, f"{place_of(rejection)}{rejection}", proof.lines
    return theorem, None, proof.lines


def _theorem(returned: object, proof: Proof) -> Theorem:
    if isinstance(returned, Theorem):
        return returned
    if returned is None or isinstance(returned, Source):
        return (proof if returned is None else returned).fact.theorem
    raise Rejected(f"a proof must return nothing, a fact or a theorem, not {returned!r}")


def _heading(step: OpenStep) -> str:
    frames = step.frames
    start = max(at for at, frame in enumerate(frames) if frame.filename == __file__)
    return f"{_place(frames[start:])}{step.problem}"


def _report(step: OpenStep, stock: Stock) -> str:
    from pacproof.checks.claims.diagnosis import explanation

    with suppress(Exception):  # The user's executable readings run here, on values of ours.
        return "\n  ".join([_heading(step), *explanation(step, stock)])
    return _heading(step)


def place_of(error: BaseException) -> str:
    return _place(traceback.extract_tb(error.__traceback__))


def _place(frames: Sequence[traceback.FrameSummary]) -> str:
    """The innermost line outside the engine and the libraries."""
    libraries = {Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")}
    for frame in reversed(frames):
        path = Path(frame.filename)
        is_mathematics = _ENGINE.with_name("theorems") in path.parents
        if is_mathematics or {_ENGINE, *libraries}.isdisjoint(path.parents):
            return f"{path.name}:{frame.lineno}: "
    return ""
