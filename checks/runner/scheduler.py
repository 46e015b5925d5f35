"""Runs a function on claims, lemmas and axioms in child processes.

A user's module gets a child of its own. Built-in units are dealt in shares to children that come
back for more, since a new child has to build again the terms that an old one has.
"""

from __future__ import annotations

import gc
import os
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from pacproof.checks.claims.records import Reference
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.processes.children import (
    Child,
    Children,
    Ended,
    Send,
    TimedOut,
    open_pipe,
)
from pacproof.checks.core.processes.heap import reserve_heap
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.importing import import_units
from pacproof.checks.runner.locations import Location, built_in_location, is_built_in_name
from pacproof.checks.runner.preloading import preload, shareable_modules
from pacproof.checks.runner.reads import Reads, record_reads

T = TypeVar("T")

_SMALLEST_SHARE = 4
# A child keeps every term that it has made, so one that has had this many units gets no more.
_ENOUGH_UNITS = 450
# Terms live as long as their process, so frequent collections would find next to nothing.
_ALLOCATIONS_PER_COLLECTION = 200_000


@dataclass(frozen=True)
class Stopped:
    """The function gave no value for a unit: it raised, died or ran out of time."""

    reason: str
    timed_out: bool
    # What it last said that it had found.
    interim: Any = None


def visit(
    catalog: Catalog,
    ids: Iterable[str],
    function: Callable[[Unit], T],
    *,
    uses: Callable[[T | Stopped], Iterable[Reference]] = lambda _: (),
    recall: Callable[[str], T | None] = lambda _: None,
) -> dict[str, T | Stopped]:
    """Call `function` on each unit of `ids`, and on all that `uses` finds in its values.

    Each call has the time limit of the catalog's settings. Values must pickle. No call is made
    for a unit whose value `recall` has.
    """
    scheduler = _Scheduler(catalog, function, uses, recall)
    for identifier in ids:
        scheduler.want(identifier)
    try:
        return scheduler.run()
    finally:
        gc.unfreeze()


@dataclass
class _Task:
    ids: list[str]
    # The pipe that takes further shares to the child, if it has built-in units.
    feed: int | None = None
    # The units that had been read when the child was forked.
    inherited: frozenset[str] = frozenset()
    current: str | None = None


class _Scheduler(Generic[T]):
    def __init__(
        self,
        catalog: Catalog,
        function: Callable[[Unit], T],
        uses: Callable[[T | Stopped], Iterable[Reference]],
        recall: Callable[[str], T | None],
    ) -> None:
        self._catalog = catalog
        self._settings = catalog.settings
        self._function = function
        self._uses = uses
        self._recall = recall
        # The units with a value, whose own borrowings are still to be followed.
        self._unfollowed: list[tuple[T | Stopped, Location]] = []
        self._wanted: set[str] = set()
        self._values: dict[str, T | Stopped] = {}
        # The units that no child has yet: by module for a user's, under None for the built-in.
        self._waiting: dict[Location | None, list[str]] = {}
        self._running: dict[Child, _Task] = {}

    def want(self, identifier: str) -> None:
        if not self._is_at_hand(identifier, self._catalog.homes[identifier]):
            self._wanted.add(identifier)
            self._queue(identifier)

    def _is_at_hand(self, identifier: str, home: Location) -> bool:
        if identifier not in self._wanted and (value := self._recall(identifier)) is not None:
            self._wanted.add(identifier)
            self._take(identifier, value, home)
        return identifier in self._wanted

    def _take(self, identifier: str, value: T | Stopped, home: Location) -> None:
        self._values[identifier] = value
        self._unfollowed.append((value, home))

    def _follow_borrowings(self) -> None:
        while self._unfollowed:
            value, home = self._unfollowed.pop()
            for reference in self._uses(value):
                # A built-in module need not even be imported for a value that is recalled.
                is_built_in = is_built_in_name(reference.module)
                if is_built_in and self._is_at_hand(
                    reference.id, built_in_location(reference.module)
                ):
                    continue
                if self._catalog.follow(reference, home):
                    self.want(reference.id)

    def _queue(self, identifier: str) -> None:
        home = self._catalog.homes[identifier]
        self._waiting.setdefault(None if home.name else home, []).append(identifier)

    def run(self) -> dict[str, T | Stopped]:
        self._follow_borrowings()
        try:
            with Children() as children:
                while self._waiting or self._running:
                    while self._waiting and len(self._running) < self._settings.processes:
                        self._start(children)
                    child, event = children.next_event()
                    if isinstance(event, Ended):
                        self._end(self._running.pop(child), event)
                    else:
                        self._receive(self._running[child], *event.value)
        finally:
            for task in self._running.values():
                _stop_feeding(task)
        return self._values

    def _take_share(self) -> list[str]:
        """Shares that shrink keep a module's units together, and the cores busy to the end."""
        ids = self._waiting.pop(None)
        share = max(_SMALLEST_SHARE, len(ids) // (2 * self._settings.processes + 2))
        if ids[share:]:
            self._waiting[None] = ids[share:]
        return ids[:share]

    def _start(self, children: Children) -> None:
        # The largest first, so that none is left to run alone at the end.
        home = max(self._waiting, key=lambda each: len(self._waiting[each]))
        if home is None:
            shares, feed = open_pipe()
            task = _Task(self._take_share(), feed, frozenset(self._catalog.units))
        else:
            shares, task = None, _Task(self._waiting.pop(home))
        gc.freeze()  # A child's collector would otherwise touch, and so copy, every page.
        work = partial(self._work, task.ids, shares)
        settings = self._settings
        child = children.start(work, seconds=settings.seconds_for_a_unit, echo=settings.echo)
        self._running[child] = task
        if shares is not None:
            os.close(shares)

    def _work(self, ids: list[str], shares: int | None, send: Send) -> None:
        reserve_heap()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        inherited = shareable_modules()
        is_tracked = self._catalog.tracks_reads and shares is None
        self._examine(ids, send, record_reads() if is_tracked else {})
        if shares is not None:
            with os.fdopen(shares, "rb") as dealt:
                while ids:
                    send(("idle", None))
                    if ids := pickle.load(dealt):
                        self._examine(ids, send, {})
        send(("imported", shareable_modules() - inherited))

    def _examine(self, ids: list[str], send: Send, reads: Reads) -> None:
        declared = [self._catalog.units[identifier] for identifier in ids]
        if not (units := {unit.id: unit for unit in declared if isinstance(unit, Unit)}):
            home, names = self._catalog.homes[ids[0]], self._catalog.module_names
            units = {unit.id: unit for unit in import_units(home, names)[1]}
        for identifier in ids:
            send(("started", identifier))
            if identifier not in units:
                raise LookupError(f"its module no longer declares {identifier}")
            value = self._function(units[identifier])
            if reads:
                send(("read", reads))
            send(("value", value))
            if isinstance(declared[0], Unit) and is_built_in_name(declared[0].module):
                # What is left is mostly terms, which a collection would walk in vain.
                gc.freeze()

    def _deal(self, task: _Task, feed: int) -> None:
        """An empty share tells the child to end."""
        waiting = self._waiting.get(None)
        goes_on = waiting and task.inherited.issuperset(waiting) and len(task.ids) < _ENOUGH_UNITS
        share = self._take_share() if goes_on else []
        task.ids += share
        with suppress(BrokenPipeError), os.fdopen(feed, "wb", closefd=False) as pipe:
            pickle.dump(share, pipe)

    def _receive(self, task: _Task, kind: str, content: Any) -> None:
        if kind == "started":
            task.current = content
            self._settings.report(len(self._values), len(self._wanted), content)
        elif kind == "idle" and task.feed is not None:
            self._deal(task, task.feed)
        elif kind == "read":
            reads = self._catalog.reads.setdefault(self._catalog.homes[task.ids[0]], {})
            reads |= content | reads
        elif kind == "imported":
            # It pays only where many children are still to come, as for a user's modules.
            if len(self._waiting) > 1:
                preload(content)
        elif task.current is not None:
            identifier, task.current = task.current, None
            self._take(identifier, content, self._catalog.homes[identifier])
            self._follow_borrowings()

    def _end(self, task: _Task, event: Ended) -> None:
        _stop_feeding(task)
        left = [identifier for identifier in task.ids if identifier not in self._values]
        # No unit is to blame if the child was lost while it waited for a share.
        was_idle = task.current is None and task.feed is not None and len(left) < len(task.ids)
        if event.failure is not None and not was_idle:
            stopped = Stopped(
                str(event.failure), isinstance(event.failure, TimedOut), event.interim
            )
            # Outside any unit, it was the import that failed, and that would only fail again.
            for identifier in left if task.current is None else [task.current]:
                self._take(identifier, stopped, self._catalog.homes[identifier])
            self._follow_borrowings()
        for identifier in left:
            if identifier not in self._values:
                self._queue(identifier)


def _stop_feeding(task: _Task) -> None:
    if task.feed is not None:
        os.close(task.feed)
