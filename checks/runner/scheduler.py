"""Runs a function on claims, lemmas and axioms in child processes.

A user's module gets a child of its own. Built-in modules share children, since forks are costly.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from pacproof.checks.claims.records import Reference
from pacproof.checks.claims.units import Unit
from pacproof.checks.processes.children import Child, Children, Ended, Send, TimedOut
from pacproof.checks.processes.heap import reserve_heap
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.importing import import_units
from pacproof.checks.runner.locations import Location
from pacproof.checks.runner.preloading import preload, shareable_modules

T = TypeVar("T")

_SMALLEST_SHARE = 8
_MANY_SHARES = 4
# Terms live as long as their process, so frequent collections would find next to nothing.
_ALLOCATIONS_PER_COLLECTION = 200_000


@dataclass(frozen=True)
class Stopped:
    """The function gave no value for a unit: it raised, died or ran out of time."""

    reason: str
    timed_out: bool


def visit(
    catalog: Catalog,
    ids: Iterable[str],
    function: Callable[[Unit], T],
    *,
    uses: Callable[[T], Iterable[Reference]] = lambda _: (),
) -> dict[str, T | Stopped]:
    """Call `function` on each unit of `ids`, and on all that `uses` finds in its values.

    Each call has the time limit of the catalog's settings. Values must pickle.
    """
    scheduler = _Scheduler(catalog, function, uses)
    for identifier in ids:
        scheduler.want(identifier)
    try:
        return scheduler.run()
    finally:
        gc.unfreeze()


@dataclass
class _Task:
    ids: list[str]
    current: str | None = None


class _Scheduler(Generic[T]):
    def __init__(
        self,
        catalog: Catalog,
        function: Callable[[Unit], T],
        uses: Callable[[T], Iterable[Reference]],
    ) -> None:
        self._catalog = catalog
        self._settings = catalog.settings
        self._function = function
        self._uses = uses
        self._wanted: set[str] = set()
        self._values: dict[str, T | Stopped] = {}
        # The units that no child has yet: by module for a user's, under None for the built-in.
        self._waiting: dict[Location | None, list[str]] = {}
        self._running: dict[Child, _Task] = {}

    def want(self, identifier: str) -> None:
        if identifier not in self._wanted:
            self._wanted.add(identifier)
            self._queue(identifier)

    def _queue(self, identifier: str) -> None:
        home = self._catalog.homes[identifier]
        self._waiting.setdefault(None if home.name else home, []).append(identifier)

    def run(self) -> dict[str, T | Stopped]:
        with Children() as children:
            while self._waiting or self._running:
                while self._waiting and len(self._running) < self._settings.processes:
                    self._start(children, self._next_task())
                child, event = children.next_event()
                if isinstance(event, Ended):
                    self._end(self._running.pop(child), event)
                else:
                    self._receive(self._running[child], *event.value)
        return self._values

    def _next_task(self) -> _Task:
        # The largest first, so that none is left to run alone at the end.
        home = max(self._waiting, key=lambda each: len(self._waiting[each]))
        ids = self._waiting.pop(home)
        if home is None:
            # Shares that shrink keep the forks few and the cores busy to the end.
            share = max(_SMALLEST_SHARE, len(ids) // (self._settings.processes + 1))
            if ids[share:]:
                self._waiting[None] = ids[share:]
            ids = ids[:share]
        return _Task(ids)

    def _start(self, children: Children, task: _Task) -> None:
        gc.freeze()  # A child's collector would otherwise touch, and so copy, every page.
        work = partial(self._work, task)
        settings = self._settings
        child = children.start(work, seconds=settings.seconds_for_a_unit, echo=settings.echo)
        self._running[child] = task

    def _work(self, task: _Task, send: Send) -> None:
        reserve_heap()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        inherited = shareable_modules()
        declared = [self._catalog.units[identifier] for identifier in task.ids]
        if not (units := {unit.id: unit for unit in declared if isinstance(unit, Unit)}):
            home, names = self._catalog.homes[task.ids[0]], self._catalog.module_names
            units = {unit.id: unit for unit in import_units(home, names)[1]}
        for identifier in task.ids:
            send(("started", identifier))
            if identifier not in units:
                raise LookupError(f"its module no longer declares {identifier}")
            send(("value", self._function(units[identifier])))
        send(("imported", shareable_modules() - inherited))

    def _receive(self, task: _Task, kind: str, content: Any) -> None:
        if kind == "started":
            task.current = content
            self._settings.report(len(self._values), len(self._wanted), content)
        elif kind == "imported":
            # It pays only where many children are still to come, as for a user's modules.
            if len(self._waiting) > 1:
                preload(content)
            elif len(self._waiting.get(None, ())) > _MANY_SHARES * _SMALLEST_SHARE:
                preload(content - {"sympy"})  # Hardly any built-in unit needs it.
        elif task.current is not None:
            identifier, task.current = task.current, None
            self._values[identifier] = content
            for reference in self._uses(content):
                if self._catalog.follow(reference, self._catalog.homes[identifier]):
                    self.want(reference.id)

    def _end(self, task: _Task, event: Ended) -> None:
        left = [identifier for identifier in task.ids if identifier not in self._values]
        if event.failure is not None:
            stopped = Stopped(str(event.failure), isinstance(event.failure, TimedOut))
            # Outside any unit, it was the import that failed, and that would only fail again.
            self._values |= dict.fromkeys(left if task.current is None else [task.current], stopped)
        for identifier in left:
            if identifier not in self._values:
                self._queue(identifier)
