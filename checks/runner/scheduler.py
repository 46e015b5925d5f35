"""Runs a function on claims, lemmas and axioms, each module in a child of its own."""

from __future__ import annotations

import gc
from collections import deque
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
    location: Location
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
        # Per module, the units that are wanted and have no value yet.
        self._pending: dict[Location, list[str]] = {}
        self._idle: set[Location] = set()
        self._running: dict[Child, _Task] = {}

    def want(self, identifier: str) -> None:
        if identifier in self._wanted:
            return
        self._wanted.add(identifier)
        home = self._catalog.homes[identifier]
        if home not in self._pending:
            self._idle.add(home)
        self._pending.setdefault(home, []).append(identifier)

    def run(self) -> dict[str, T | Stopped]:
        with Children() as children:
            while self._pending:
                self._start(children)
                child, event = children.next_event()
                if isinstance(event, Ended):
                    self._end(self._running.pop(child), event)
                else:
                    self._receive(self._running[child], *event.value)
        return self._values

    def _start(self, children: Children) -> None:
        while self._idle and len(self._running) < self._settings.processes:
            # The largest first, so that none is left to run alone at the end.
            location = max(self._idle, key=lambda each: len(self._pending[each]))
            self._idle.remove(location)
            task = _Task(location, list(self._pending[location]))
            gc.freeze()  # A child's collector would otherwise touch, and so copy, every page.
            child = children.start(
                partial(self._work, task), seconds=self._settings.timeout, echo=self._settings.echo
            )
            self._running[child] = task

    def _work(self, task: _Task, send: Send) -> None:
        """In the child. It also takes on what its units borrow from their own module."""
        reserve_heap()
        inherited = shareable_modules()
        units = {unit.id: unit for unit in import_units(task.location)[1]}
        queue = deque(task.ids)
        taken = set(self._wanted)
        while queue:
            identifier = queue.popleft()
            send(("started", identifier))
            if identifier not in units:
                raise LookupError(f"{task.location.label} no longer declares {identifier}")
            value = self._function(units[identifier])
            send(("value", value))
            for reference in self._uses(value):
                if reference.id in units and reference.id not in taken:
                    taken.add(reference.id)
                    queue.append(reference.id)
        send(("imported", shareable_modules() - inherited))

    def _receive(self, task: _Task, kind: str, content: Any) -> None:
        if kind == "started":
            task.current = content
            self._settings.report(len(self._values), len(self._wanted), content)
        elif kind == "imported":
            preload(content)
        elif task.current is not None:
            self._record(task.location, task.current, content)
            task.current = None
            for reference in self._uses(content):
                if self._catalog.follow(reference, task.location):
                    self.want(reference.id)

    def _end(self, task: _Task, event: Ended) -> None:
        if event.failure is not None:
            stopped = Stopped(str(event.failure), isinstance(event.failure, TimedOut))
            # Outside any unit, it was the import that failed, and that would only fail again.
            for identifier in task.ids if task.current is None else [task.current]:
                self._record(task.location, identifier, stopped)
        if self._pending[task.location]:
            self._idle.add(task.location)
        else:
            del self._pending[task.location]

    def _record(self, location: Location, identifier: str, value: T | Stopped) -> None:
        if identifier in self._pending[location]:
            self._pending[location].remove(identifier)
            self._values[identifier] = value
