"""What a freshly forked child does to itself before it runs anything."""

from __future__ import annotations

import contextlib
import fcntl
import os
import resource
import signal
import sys
from pathlib import Path

# Kept alive, because collecting a stream would flush the parent's pending text a second time.
_inherited_streams: list[object] = []


def confine(lifeline: int, memory_bytes: int, echo: bool) -> None:
    """Leave the terminal's process group, bind this one to the parent's life, and set limits.

    SIGINT is blocked across the fork and stays so: z3 would report it as `unknown`.
    """
    os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    _die_with_parent(lifeline)
    _detach_streams(echo)
    _limit_memory(memory_bytes)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _die_with_parent(lifeline: int) -> None:
    """Have the system signal this whole group when the parent's end of the pipe closes."""
    if sys.platform == "linux":
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    else:
        signal.signal(signal.SIGIO, lambda *_: os.killpg(0, signal.SIGKILL))
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
    with contextlib.suppress(BlockingIOError):
        os.read(lifeline, 1)
        os._exit(1)  # The parent died before the signal was armed.


def _detach_streams(echo: bool) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    if not echo:
        os.dup2(nothing, 2)
    os.dup2(2, 1)
    _inherited_streams.extend((sys.stdin, sys.stdout, sys.stderr))
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = sys.stderr = os.fdopen(
        2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
    )
    if "faulthandler" in sys.modules:  # It may write to a copy of the parent's standard error.
        sys.modules["faulthandler"].disable()


def _limit_memory(memory_bytes: int) -> None:
    """Counts writable memory. Address space would count the 64 MiB that each thread reserves."""
    # NumPy maps a buffer for a thread per core, which a large machine could not afford.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform != "linux":  # Elsewhere the limit does not cover mapped memory.
        return
    limit = _writable_bytes() + memory_bytes
    inherited, _ = resource.getrlimit(resource.RLIMIT_DATA)
    if inherited != resource.RLIM_INFINITY:
        limit = min(limit, inherited)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def _writable_bytes() -> int:
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
    except OSError:
        return 0
