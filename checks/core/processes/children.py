"""Forked children with hard limits on processor time and memory.

A child inherits everything, so any function will do; what it sends back must pickle. It leads a
process group of its own, which is killed when it ends, overruns, or loses its parent.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import pickle
import selectors
import signal
import struct
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn, Self, TypeVar

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.confinement import confine
from pacproof.checks.core.processes.limits import DEFAULT_MEMORY_BYTES
from pacproof.checks.core.processes.progress import Interim, Progress, send_progress_to
from pacproof.checks.core.processes.stopwatch import Stopwatch, own_seconds

T = TypeVar("T")
Send = Callable[[Any], None]

_HEADER = struct.Struct("<Q")
# How soon a death is noticed when a grandchild keeps the pipe open.
_POLL_SECONDS = 0.25

# Pipe ends that belong to this process. A child closes its copies, or no pipe would ever end.
_private_descriptors: set[int] = set()


class TimedOut(Exception):
    """The child was killed at its time limit. `progress` is how far it last said it had got."""

    def __init__(self, seconds: float, progress: str = "") -> None:
        super().__init__(seconds, progress)
        self.seconds, self.progress = seconds, progress

    def __str__(self) -> str:
        after = f", after {self.progress}" if self.progress else ""
        return f"stopped at the time limit of {self.seconds:g} s{after}"


class Died(Exception):
    """The child raised, ran out of memory, exited or was killed. `reason` says which."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Message:
    """A value that a child sent. Each one restarts the child's clock."""

    value: Any
    # The processor time that the child had used by then.
    used: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Ended:
    """A child's last event. `failure` is None when its work returned."""

    failure: TimedOut | Died | InputError | None = None
    # What it passed to `note_interim` since its last message.
    interim: Any = None


@dataclass(eq=False)
class Child:
    pid: int
    pipe: int
    lifeline: int
    seconds: float
    stopwatch: Stopwatch
    unread: bytearray = field(default_factory=bytearray)
    status: int | None = None
    progress: str = ""
    interim: Any = None


class Children:
    """Several children at once. Leaving the `with` block, by any route, kills them all."""

    def __init__(self) -> None:
        self._running: set[Child] = set()
        self._events: deque[tuple[Child, Message | Ended]] = deque()
        self._selector = selectors.PollSelector()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _interrupt_deferred():
            for child in list(self._running):
                self._remove(child)

    def start(
        self,
        work: Callable[[Send], object],
        *,
        seconds: float,
        memory_bytes: int = DEFAULT_MEMORY_BYTES,
        echo: bool = False,
    ) -> Child:
        """Fork a child that runs `work(send)` and may work for `seconds` between two messages.

        What it prints is dropped, or with `echo` goes to standard error.
        """
        with _interrupt_deferred():
            pipe, child_pipe = open_pipe()
            child_lifeline, lifeline = open_pipe()
            _private_descriptors.update((pipe, lifeline))
            pid = os.fork()
            if pid == 0:
                _live(work, child_pipe, child_lifeline, memory_bytes, echo)
            os.close(child_pipe)
            os.close(child_lifeline)
            with contextlib.suppress(OSError):  # Whichever of the two gets there first.
                os.setpgid(pid, pid)
            child = Child(pid, pipe, lifeline, seconds, Stopwatch(pid, seconds))
            self._running.add(child)
            self._selector.register(pipe, selectors.EVENT_READ, child)
        return child

    def next_event(self) -> tuple[Child, Message | Ended]:
        """Wait for the next event of any child. Every child's events end with one `Ended`."""
        while not self._events:
            soonest = min(child.stopwatch.earliest for child in self._running) - time.monotonic()
            patience = max(0.0, min(soonest, _POLL_SECONDS))
            ready = {key.data for key, _ in self._selector.select(patience)}
            for child in list(self._running):
                if child in ready:
                    self._read(child)
                else:
                    self._watch(child)
        return self._events.popleft()

    def _read(self, child: Child) -> None:
        chunk = os.read(child.pipe, 1 << 20)
        if not chunk:
            self._end(child, None)
            return
        child.unread += chunk
        for event in _complete_events(child.unread):
            if isinstance(event, Ended):
                self._end(child, event)
                return
            if isinstance(event, Progress):
                child.progress = event.words
            elif isinstance(event, Interim):
                child.interim = event.value
            else:
                child.stopwatch = Stopwatch(child.pid, child.seconds, event.used)
                child.progress, child.interim = "", None
                self._events.append((child, event))

    def _watch(self, child: Child) -> None:
        if child.status is not None:  # Dead since the last round, so its pipe has been drained.
            self._end(child, None)
        elif child.stopwatch.is_up:
            self._end(child, Ended(TimedOut(child.seconds, child.progress)))
        else:
            child.status = _reap(child.pid, os.WNOHANG)

    def _end(self, child: Child, event: Ended | None) -> None:
        with _interrupt_deferred():
            self._remove(child)
        failure = event.failure if event else Died(_cause_of_death(child.status or 0))
        self._events.append((child, Ended(failure, child.interim)))

    def _remove(self, child: Child) -> None:
        self._running.remove(child)
        self._selector.unregister(child.pipe)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        if child.status is None:
            with contextlib.suppress(ProcessLookupError):  # It may have left its group.
                os.kill(child.pid, signal.SIGKILL)
            child.status = _reap(child.pid, 0)
        for descriptor in (child.pipe, child.lifeline):
            _private_descriptors.discard(descriptor)
            os.close(descriptor)


def run_limited(
    function: Callable[[], T], *, seconds: float, memory_bytes: int = DEFAULT_MEMORY_BYTES
) -> T:
    """Call `function` in a child and return its value.

    Raises `TimedOut`, the child's `InputError`, or `Died` for any other way of not returning.
    """
    with Children() as children:
        children.start(lambda send: send(function()), seconds=seconds, memory_bytes=memory_bytes)
        _, event = children.next_event()
    if isinstance(event, Ended):
        raise event.failure or Died("ended without an answer")
    value: T = event.value
    return value


def describe_exception(error: BaseException) -> str:
    """One line for an exception, whatever its `__str__` does."""
    if isinstance(error, MemoryError):
        return "ran out of memory"
    if isinstance(error, SystemExit):
        return f"called exit({'' if error.code is None else repr(error.code)})"
    try:
        text = str(error)
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def open_pipe() -> tuple[int, int]:
    """Never in the place of a closed standard stream, since a child redirects those three."""
    ends = os.pipe()
    reading, writing = (fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 3) for end in ends)
    for end in ends:
        os.close(end)
    return reading, writing


def _live(
    work: Callable[[Send], object], pipe: int, lifeline: int, memory_bytes: int, echo: bool
) -> NoReturn:
    """The whole life of a child. It never returns into the parent's code."""
    pid = os.getpid()

    def emit(event: Message | Progress | Interim | Ended) -> None:
        if os.getpid() != pid:  # The work forked, and its copy ran on to here.
            os._exit(0)
        payload = pickle.dumps(event, pickle.HIGHEST_PROTOCOL)
        unsent = memoryview(_HEADER.pack(len(payload)) + payload)
        while unsent:
            unsent = unsent[os.write(pipe, unsent) :]

    try:
        failure: Died | InputError | None = None
        try:
            while _private_descriptors:
                os.close(_private_descriptors.pop())
            _private_descriptors.add(pipe)
            confine(lifeline, memory_bytes, echo)
            send_progress_to(emit)
            work(lambda value: emit(Message(value, own_seconds())))
        except InputError as error:
            failure = InputError(str(error))
        except BaseException as error:
            error.__traceback__ = None  # Frees what filled the memory.
            failure = Died(describe_exception(error))
        emit(Ended(failure))
    finally:
        os._exit(1)


def _complete_events(unread: bytearray) -> Iterator[Message | Progress | Interim | Ended]:
    while len(unread) >= _HEADER.size:
        end = _HEADER.size + _HEADER.unpack_from(unread)[0]
        if len(unread) < end:
            return
        payload = bytes(unread[_HEADER.size : end])
        del unread[:end]
        try:
            event = pickle.loads(payload)
        except Exception as error:
            event = Ended(Died(f"its answer could not be read ({describe_exception(error)})"))
        yield event


def _reap(pid: int, options: int) -> int | None:
    try:
        reaped, status = os.waitpid(pid, options)
    except ChildProcessError:  # SIGCHLD is ignored, so the system kept no status.
        return 0
    return status if reaped else None


def _cause_of_death(status: int) -> str:
    if not os.WIFSIGNALED(status):
        return f"its process exited with status {os.WEXITSTATUS(status)}"
    number = os.WTERMSIG(status)
    name = signal.Signals(number).name if number in set(signal.Signals) else f"signal {number}"
    hint = ", perhaps for lack of memory" if number in (signal.SIGKILL, signal.SIGABRT) else ""
    return f"its process was killed by {name}{hint}"


@contextlib.contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """Hold Ctrl-C back while a child exists that is not on the books."""
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)
