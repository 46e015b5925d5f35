"""Optional stopping at the earlier of a stopping time and a fixed index."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import pacproof as pp
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.parts import outer_parts
from pacproof.checks.prover.auto.structure.steps import Step
from pacproof.checks.prover.facts import Source
from pacproof.theorems.library.chance.definitions.time import is_martingale, is_supermartingale
from pacproof.theorems.library.chance.martingales import stopping
from pacproof.theorems.methods.chance.scene import Space

OPTIONAL_STOPPING = (
    (is_martingale, stopping.stopped_martingale),
    (is_supermartingale, stopping.stopped_supermartingale),
)


def at_capped_time(space: Space, value: Term) -> Iterator[Callable[[], Step]]:
    """Ways to the mean of a process at such a time, and to its existence."""
    for time in (e for e in outer_parts(value) if e.op == "ite" and e.sort is INT):
        last, own = sorted(time.args[1:], key=space.varies)
        if time.same(pp.minimum(*time.args[1:])) and space.varies(own) and not space.varies(last):
            for symbol, lemma in OPTIONAL_STOPPING:
                for fact in space.scene.holding(symbol, last):
                    if fact.args[5].same(last) and fact.args[3](time, space.point).same(value):
                        yield partial(_stopped, space, lemma, fact, own, time)


def _stopped(space: Space, lemma: Source, process: Term, own: Term, time: Term) -> Step:
    _, _, F, _, first, last = process.args
    cite, capped = space.scene.cite, space.rv(time)
    stops = cite(stopping.capped_time_stops, F, space.rv(own), capped, first, last)
    return cite(lemma, *process.args[:4], capped, first, last, given=[stops])
