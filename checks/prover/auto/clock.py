"""Budgets of processor time, so that the load of the machine does not change an answer."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_POLL_SECONDS = 0.005


class OutOfTime(Exception):
    """The search has used its time."""


class Clock:
    """A soft limit, which lets a search stop and report before its process is killed.

    A share of it counts processor time, and has the deadline of the whole on the wall clock.
    """

    def __init__(self, seconds: float, deadline: float | None = None) -> None:
        self._end = time.process_time() + seconds
        self._deadline = time.monotonic() + seconds if deadline is None else deadline

    @property
    def left(self) -> float:
        return min(self._end - time.process_time(), self._deadline - time.monotonic())

    @property
    def is_up(self) -> bool:
        return self.left <= 0

    def share(self, part: float, most: float = math.inf) -> Clock:
        return Clock(min((self._end - time.process_time()) * part, most), self._deadline)

    def check(self) -> None:
        if self.is_up:
            raise OutOfTime

    @contextmanager
    def interrupting(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """Once time is up, another thread calls `interrupt` until the block ends."""
        ended = threading.Event()

        def watch() -> None:
            while not ended.wait(min(max(self.left, _POLL_SECONDS), 1)):
                if self.is_up:
                    interrupt()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()
