"""The whole of `pacproof check` on two cores, against importing sympy, z3 and rich."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil
from measure import IMPORTS, PACPROOF, at_most, median_costs

JOBS = 2
MEBIBYTE = 1 << 20


def peak_bytes(command: Sequence[str]) -> int:
    """Of all its processes together, a shared page counted once. It looks 20 times a second."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            time.sleep(0.05)
    return peak


def main() -> int:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    command = (*PACPROOF, "check", "--fresh", "--jobs", str(JOBS))
    check, imports = median_costs(command, IMPORTS, repeats=3)
    (count,) = re.findall(r"([\d,]+) solver obligations", " ".join(check.output.split()))
    thousands = int(count.replace(",", "")) / 1000
    memory = peak_bytes(command) / MEBIBYTE
    fast = at_most(
        f"check, for each 1,000 of {count} obligations / imports",
        check.seconds / thousands,
        imports.seconds,
        5,
    )
    small = at_most("memory of check / limit", memory, 1024, 1, "MiB")
    return 0 if fast and small else 1


if __name__ == "__main__":
    sys.exit(main())
