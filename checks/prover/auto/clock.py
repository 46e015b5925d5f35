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


# The processor time at which every search of this process ends.
_end_of_all = math.inf


@contextmanager
def searches_within(seconds: float) -> Iterator[None]:
    """No clock in the block runs longer than this, so a search in it raises `OutOfTime`."""
    global _end_of_all
    before, _end_of_all = _end_of_all, min(_end_of_all, time.process_time() + seconds)
    try:
        yield
    finally:
        _end_of_all = before


class Clock:
    """A soft limit, which lets a search stop and report before its process is killed."""

    def __init__(self, seconds: float) -> None:
        self._end = time.process_time() + seconds

    @property
    def left(self) -> float:
        return min(self._end, _end_of_all) - time.process_time()

    @property
    def is_up(self) -> bool:
        return self.left <= 0

    def share(self, part: float, most: float = math.inf) -> Clock:
        return Clock(min(self.left * part, most))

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
