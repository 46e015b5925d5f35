"""The default limits of a child."""

import os

# Seconds of processor time for one claim.
DEFAULT_TIMEOUT = 60.0
# Writable memory that a child may add to what it inherits.
DEFAULT_MEMORY_BYTES = 2 << 30


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
