"""Runs a user's code in a child process, and names the call in which it hangs or dies."""

from __future__ import annotations

import contextlib
import mmap
import os
import signal
import struct
import threading
import time
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import partial
from typing import TypeVar

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import Children, Message, Send, TimedOut
from pacproof.checks.tools.algorithms.definitions.labels import sample_text

T = TypeVar("T")

LONGEST_SAMPLE = 1_000
# Importing a large library from a cold disk is no hang.
LOADING_PATIENCE = 3

# The words of the shared page.
ACTIVITY, CALLS, CONSTRAINT, LENGTH = range(4)
_WORD = struct.calcsize("Q")


class Activity(IntEnum):
    NONE = 0
    LOADING = 1
    DECIDE = 2
    COMPARING = 3
    SATISFIES = 4
    LISTING = 5


class Trace:
    """What the child is doing, in memory that the parent can read whatever happens to the child."""

    # How to get within the time limit.
    remedy = "use fewer constraints or shorter samples"

    def __init__(self) -> None:
        self._page = mmap.mmap(-1, _WORD * (LENGTH + 1 + LONGEST_SAMPLE))
        self.words = memoryview(self._page).cast("Q")
        self.labels: Sequence[str] = ()
        self.send: Send = lambda value: None

    def watch(self) -> None:
        """Called in the parent, many times a second, while the child runs."""

    def sample_writer(self, length: int) -> Callable[..., None]:
        """A function of (length, *indices), which makes those the current sample."""
        return partial(struct.Struct(f"{length + 1}Q").pack_into, self._page, _WORD * LENGTH)

    def name_constraints(self, labels: Sequence[str]) -> None:
        self.labels = labels
        self.send(("labels", labels))

    def begin(self, activity: Activity) -> None:
        self.words[CALLS] += 1
        self.words[ACTIVITY] = activity

    def sample(self) -> str:
        indices = self.words[LENGTH + 1 : LENGTH + 1 + self.words[LENGTH]]
        return f"the sample {sample_text(self.labels[i] for i in indices)}"

    def constraint(self) -> str:
        return f"the constraint {self.labels[self.words[CONSTRAINT]]}"

    def describe(self, outcome: str) -> str:
        """A sentence saying that the current call had this outcome."""
        match self.words[ACTIVITY]:
            case Activity.LOADING:
                return f"loading the file {outcome}"
            case Activity.LISTING:
                return f"listing `constraints` and `weights` {outcome}"
            case Activity.DECIDE:
                return f"on {self.sample()}, decide {outcome}"
            case Activity.COMPARING:
                return f"on {self.sample()}, comparing the decision {outcome}"
            case Activity.SATISFIES:
                both = f"the decision on {self.sample()} and {self.constraint()}"
                return f"for {both}, satisfies {outcome}"
        return f"the analysis {outcome}"


class _Watchdog(threading.Thread):
    """Kills the child when one call of the user's code outlasts its limit."""

    def __init__(self, trace: Trace, pid: int, seconds: float) -> None:
        super().__init__(daemon=True)
        self._trace, self._pid, self._seconds = trace, pid, seconds
        self.finished = threading.Event()
        self.overrun: float | None = None

    def run(self) -> None:
        seen, since = None, time.monotonic()
        while not self.finished.wait(0.05):
            self._trace.watch()
            activity, calls = self._trace.words[ACTIVITY], self._trace.words[CALLS]
            is_loading = activity in (Activity.LOADING, Activity.LISTING)
            limit = self._seconds * (LOADING_PATIENCE if is_loading else 1)
            if activity == Activity.NONE or calls != seen:
                seen, since = calls, time.monotonic()
            elif time.monotonic() - since > limit:
                self.overrun = limit
                with contextlib.suppress(ProcessLookupError):
                    os.kill(self._pid, signal.SIGKILL)
                return


def supervise(work: Callable[[], T], trace: Trace, *, seconds: float, call_seconds: float) -> T:
    """The value of `work`. Every way of not returning becomes an InputError."""

    def live(send: Send) -> None:
        trace.send = send
        send(("answer", work()))

    with Children() as children:
        watchdog = _Watchdog(trace, children.start(live, seconds=seconds).pid, call_seconds)
        watchdog.start()
        try:
            while isinstance(event := children.next_event()[1], Message):
                kind, value = event.value
                if kind == "answer":
                    answer: T = value
                    return answer
                trace.labels = value
        finally:
            watchdog.finished.set()
            watchdog.join()
    if isinstance(event.failure, InputError):
        raise event.failure
    if watchdog.overrun is not None:
        hang = trace.describe(f"did not return within {watchdog.overrun:g} s")
        raise InputError(f"{hang}; look for an endless loop, or raise --call-timeout")
    if isinstance(event.failure, TimedOut):
        raise InputError(
            f"{trace.describe('was still running')} at the time limit of {seconds:g} s; "
            f"{trace.remedy}, or raise --timeout"
        )
    raise InputError(trace.describe(f"did not finish: {event.failure}"))
