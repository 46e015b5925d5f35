"""Tells when a child has had its time, whatever else the machine is doing."""

import os
import time
from contextlib import suppress

# A child that is not waiting for a processor, and works less than this part of the time, hangs.
_LEAST_ACTIVITY = 0.05


def own_seconds() -> float:
    """The processor time of this process, and of the children that it has waited for."""
    used = os.times()
    return time.process_time() + used.children_user + used.children_system


class Stopwatch:
    """Allows `seconds` of processor time from `used` on, and as long again for a single sleep."""

    def __init__(self, pid: int, seconds: float, used: float = 0.0) -> None:
        self._pid, self._seconds = pid, seconds
        self._allowed = used + seconds
        # When it was last seen at work, and what it had used by then.
        self._awake, self._used = time.monotonic(), used
        # The time cannot be up before this moment, so most children are never measured.
        self.earliest = self._awake + seconds

    @property
    def is_up(self) -> bool:
        now = time.monotonic()
        if now < self.earliest:
            return False
        used, wants_a_processor = _measured(self._pid)
        if wants_a_processor or used - self._used > _LEAST_ACTIVITY * (now - self._awake):
            self._awake, self._used = now, used
        self.earliest = now + min(self._allowed - used, self._awake + self._seconds - now, 1)
        return used >= self._allowed - 0.01 or now >= self._awake + self._seconds


def _measured(pid: int) -> tuple[float, bool]:
    """Of a process and all its descendants."""
    import psutil

    used, wants_a_processor = 0.0, False
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                used += sum(each.cpu_times()[:4])
                wants_a_processor |= each.status() == psutil.STATUS_RUNNING
    return used, wants_a_processor
